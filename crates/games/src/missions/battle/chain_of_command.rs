//! Chain of Command points, and what a whole die of them buys.

use sandtable_engine::scene::{Shape, Tone};
use sandtable_engine::{Act, Context, Halt, Offer, Prompt, Refusal, Weight, refuse};
use sandtable_table::Point;

use super::Report;
use crate::missions::buttons::{Group, provided};
use crate::missions::orders::Plan;
use crate::missions::pieces::Thing;
use crate::missions::scene::guide;
use crate::missions::situation::{Holding, MOST, Matter, Situation};
use crate::missions::words::{count_of, inches, spot};
use crate::missions::{Role, Umpire};

#[derive(Clone, Copy)]
pub(crate) enum Purchase {
    EndTurn,
    Interrupt,
    Ambush,
    /// The die is spent only when the point is moved.
    Shift,
    /// Not a die, but one point, for something in the players' own book.
    Point,
}

impl Situation {
    pub(super) fn gain_points(&mut self, role: Role, points: i64) {
        self.forces[role].points = (self.forces[role].points + points).min(MOST);
    }

    /// The Jump-Off Points that are neither captured nor removed.
    pub(super) fn own_jump_offs(&self, role: Role) -> impl Iterator<Item = (usize, Point)> {
        let own =
            move |&(nth, _): &(usize, _)| self.forces[role].jump_offs[nth].state == Holding::Own;
        self.jump_offs(role).filter(own)
    }
}

impl Umpire {
    pub(super) fn has_die(&self, now: &Situation, role: Role) -> bool {
        now.forces[role].points >= self.settings.points_per_die
    }

    /// Whether the side has a die that it may spend as it likes.
    pub(super) fn may_spend_die(&self, now: &Situation, role: Role) -> Result<(), Refusal> {
        if !self.has_die(now, role) {
            let (needed, has) = (self.settings.points_per_die, now.forces[role].points);
            refuse!("A Chain of Command die takes {needed} points, and you have {has}.");
        }
        let free = self.turns_to_close(now, role).is_none();
        provided(free, "In this mission your Chain of Command die must close the Turn.")
    }

    pub(super) fn spend_die(&self, now: &mut Situation, role: Role) {
        now.forces[role].points -= self.settings.points_per_die;
    }

    pub(super) fn purchases(&self, now: &Situation, role: Role) -> Group {
        let die = || self.may_spend_die(now, role);
        let running = self.sixes_to_end_game(now.battle.clock).is_some();
        let end_turn = die()
            .and(provided(!running, "No die can end the Turn once the Final Countdown has begun."))
            .and(provided(!now.battle.turn_ends, "The Turn ends after this phase already."));
        let movable = now.own_jump_offs(role).next().is_some();
        let shift = die().and(provided(movable, "You have no Jump-Off Point that can be moved."));
        let point = provided(now.forces[role].points > 0, "You have no Chain of Command points.");
        let text = if die().is_ok() { "Spend a CoC die" } else { "Spend CoC points" };
        let left = count_of(now.forces[role].points - 1, "point");
        let buy = Report::Spend;
        Group::folded("chain_of_command", text)
            .with_if(die(), "interrupt", "Interrupt", buy(Purchase::Interrupt))
            .with_if(die(), "ambush", "Ambush", buy(Purchase::Ambush))
            .with_if(
                end_turn,
                "end_turn",
                "End the Turn (after this phase)",
                buy(Purchase::EndTurn),
            )
            .with_if(shift, "move_jump_off", "Move a Jump-Off Point", buy(Purchase::Shift))
            .with_if(
                point,
                "point",
                format!("Spend 1 point (leaving {left})"),
                buy(Purchase::Point),
            )
    }

    pub(super) fn buy(&self, now: &mut Situation, role: Role, what: Purchase, cx: &mut Context) {
        let deed = match what {
            Purchase::Shift => return now.battle.matters.push_back(Matter::Shift(role)),
            Purchase::Point => {
                now.forces[role].points -= 1;
                return cx.tell(Weight::Story, || format!("The {role} spends a CoC point."));
            }
            Purchase::EndTurn => {
                now.battle.turn_ends = true;
                "to end the Turn after this phase"
            }
            Purchase::Interrupt => "to interrupt",
            Purchase::Ambush => "on an ambush",
        };
        self.spend_die(now, role);
        cx.tell(Weight::Story, || format!("The {role} spends a CoC die {deed}."));
    }

    /// Adds the moving of a Jump-Off Point to the prompt that asks for it.
    pub(super) fn offer_shift(&self, now: &Situation, role: Role, prompt: &mut Prompt) {
        if self.may_spend_die(now, role).is_err() {
            return;
        }
        let reach = self.settings.jump_off_move;
        let pieces = now.own_jump_offs(role).map(|(nth, _)| Thing::JumpOff(role, nth).id());
        prompt.offers.insert(0, Offer::Move { pieces: pieces.collect(), reach, most: Some(1) });
        prompt.guides.extend(now.own_jump_offs(role).map(|(_, centre)| {
            guide(&inches(reach), Shape::Ring { centre, radius: reach }, Tone::Allowed, role)
        }));
    }

    /// The point stops at the end of its reach, and never goes behind its side's line.
    pub(crate) fn check_shift(
        &self,
        now: &Situation,
        role: Role,
        acts: &[Act],
    ) -> Result<Plan, Refusal> {
        self.may_spend_die(now, role)?;
        let own =
            |thing| now.own_jump_offs(role).find(|&(nth, _)| thing == Thing::JumpOff(role, nth));
        let wishes = now.wishes(acts, |thing| match thing {
            Thing::Objective(_) => refuse!("An objective can never be moved."),
            _ => provided(own(thing).is_some(), "That is not a Jump-Off Point that you hold."),
        })?;
        let moves: Vec<_> = wishes.iter().filter_map(|&(it, to)| Some((own(it)?, to))).collect();
        let [((nth, from), goal)] = moves[..] else { refuse!("Move just one Jump-Off Point.") };
        let goal = self.home(now, role).bounds.nearest(goal);
        Ok(Plan::Shift(nth, from.toward(goal, self.settings.jump_off_move)))
    }

    pub(crate) fn shift(
        &self,
        now: &mut Situation,
        role: Role,
        nth: usize,
        to: Point,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let point = Thing::JumpOff(role, nth);
        self.spend_die(now, role);
        cx.tell(Weight::Story, || {
            format!("The {role} spends a CoC die to move {} to {}.", now.name_of(point), spot(to))
        });
        for news in self.rearrange(now, |now| now.put(point, to)) {
            cx.tell(Weight::Headline, || news);
        }
        now.battle.matters.pop_front();
        now.ask_anew();
        self.carry_on(now, cx)
    }
}
