//! The sequence of play. A step with nothing to decide passes by itself.

use sandtable_dice::Diagnostic;
use sandtable_engine::{Context, Halt, Seat, Stage, Throw, Weight};
use sandtable_table::Length;

use super::Tma6;
use super::about::Rule;
use super::agenda::{Question, Task};
use super::battle::{BLUE, Battle, RED, SIDES, Step, Who, enemy_of};
use super::charges::Answer;
use super::movement::turn_about;
use super::orders::Plan;
use super::riding::Errand;
use super::words::side_name;

/// A `roll_off` that ties this often is taken to be unable to do anything else.
const MOST_TIES: usize = 100;

impl Battle {
    pub(super) fn stage(&self) -> Stage {
        let [red, blue] = match self.step {
            Step::RollOff => ["Roll-off"; 2],
            Step::Magic => ["Red's magic", "Blue's magic"],
            Step::Movement => ["Red's movement", "Blue's movement"],
            Step::SecondMove => ["Red's second move", "Blue's second move"],
            Step::Shooting => ["Red's shooting", "Blue's shooting"],
            Step::Melee => ["Melee, in Red's turn", "Melee, in Blue's turn"],
            Step::Risk => ["Risk to generals"; 2],
            Step::Over => ["Game over"; 2],
        };
        Stage { turn: self.turn, step: (if self.active == RED { red } else { blue }).into() }
    }

    /// The side that the game waits for.
    pub(crate) fn asked(&self) -> Option<Seat> {
        Some(match self.question? {
            Question::Orders => self.active,
            Question::Charged(onset) => self[onset.defender].seat,
            Question::Retreating(retreat) => self[retreat.unit].seat,
            Question::Pursuing(unit) => self[unit].seat,
        })
    }
}

impl Tma6 {
    pub(super) fn roll_off(&self, battle: &mut Battle, cx: &mut Context) -> Result<(), Halt> {
        for _ in 0..MOST_TIES {
            let rolls =
                cx.throw_all(SIDES.map(|seat| Throw::new(self.rolls.roll_off, seat, [])))?;
            for (seat, rolled) in SIDES.into_iter().zip(&rolls) {
                let words =
                    || format!("{} rolled {} for the first turn.", side_name(seat), rolled.value());
                cx.tell_throw(Weight::Story, rolled, words);
            }
            if rolls[0].value() != rolls[1].value() {
                battle.first = if rolls[0].value() > rolls[1].value() { RED } else { BLUE };
                cx.tell(Weight::Headline, || format!("{} goes first.", side_name(battle.first)));
                return self.play_on(battle, cx);
            }
        }
        let message = format!("`roll_off` in rules.dice has tied {MOST_TIES} times running");
        Err(Halt::Fault(Diagnostic::new(message).help("it must be able to give different numbers")))
    }

    pub(super) fn obey(
        &self,
        battle: &mut Battle,
        plan: Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        battle.question = None;
        match plan {
            Plan::Spells(tasks) | Plan::Moves(tasks, _) => battle.agenda.extend(tasks),
            Plan::Shots(shots) => self.shoot(battle, &shots, cx)?,
            Plan::Answer(onset, Answer::StandAndFire) => self.stand_and_fire(battle, onset, cx)?,
            Plan::Answer(onset, Answer::Countercharge) => self.countercharge(battle, onset, cx),
            Plan::Retreat(retreat, change) => self.fall_back(battle, retreat, change, cx),
            Plan::Pursue(unit, distance) => self.pursue(battle, unit, distance, cx)?,
        }
        self.play_on(battle, cx)
    }

    /// Plays until someone must be asked, or the game is over.
    pub(super) fn play_on(&self, battle: &mut Battle, cx: &mut Context) -> Result<(), Halt> {
        while !self.end_if_decided(battle) {
            if battle.question.is_some() {
                battle.prompt.0 = battle.prompt.0.wrapping_add(1);
                return Ok(());
            }
            match battle.agenda.pop_front() {
                Some(task) => self.perform(battle, task, cx)?,
                None => self.next_step(battle, cx)?,
            }
        }
        self.tell_the_end(battle, cx);
        Ok(())
    }

    /// What has happened since a task was set may have left nothing of it to do.
    fn perform(&self, battle: &mut Battle, task: Task, cx: &mut Context) -> Result<(), Halt> {
        let is_free = |unit| !battle.is_gone(Who::Unit(unit)) && !battle.is_engaged(unit);
        let is_here = |who: Who| !battle.is_gone(who);
        match task {
            Task::Cast(cast) if is_here(cast.caster.into()) && is_here(cast.target) => {
                self.cast(battle, cast, cx)?
            }
            Task::Cast(cast) => cx.tell(Weight::Story, || {
                format!(
                    "{} had no target left, and spent no points.",
                    self.name(battle, cast.caster)
                )
            }),
            Task::March { unit, to, facing, share } if is_free(unit) => {
                self.march(battle, unit, (to, facing), share, cx)?
            }
            Task::Group { units, distance }
                if units.iter().all(|&unit| is_free(unit)) && self.is_group(battle, &units) =>
            {
                self.march_together(battle, &units, distance, cx)?;
            }
            Task::Reform { unit } if is_free(unit) => self.reform(battle, unit, cx),
            Task::TurnAbout { unit } if is_free(unit) => {
                turn_about(&mut battle[unit]);
                self.note(cx, Rule::TurnAbout, battle, unit);
                cx.tell(Weight::Story, || format!("{} turned about.", self.name(battle, unit)));
            }
            Task::Charge { unit, target, share } if is_free(unit) => {
                self.charge(battle, (unit, target), share, cx)?
            }
            Task::Ride { leader, to } if is_here(leader.into()) => {
                self.ride(battle, leader, Errand::To(to), cx)?
            }
            Task::Join { leader, unit } if is_here(leader.into()) && is_here(unit.into()) => {
                self.ride(battle, leader, Errand::Join(unit), cx)?;
            }
            Task::Retreat { unit, away } if is_here(unit.into()) => {
                self.roll_retreat(battle, unit, away, cx)?
            }
            Task::Pursue { unit } if is_here(unit.into()) && self.may_pursue(battle, unit) => {
                battle.question = Some(Question::Pursuing(unit));
            }
            _ => {}
        }
        Ok(())
    }

    fn next_step(&self, battle: &mut Battle, cx: &mut Context) -> Result<(), Halt> {
        wear_off(battle);
        battle.step = match battle.step {
            Step::Magic => Step::Movement,
            Step::Movement => Step::SecondMove,
            Step::SecondMove => Step::Shooting,
            Step::Shooting => Step::Melee,
            Step::Melee => Step::Risk,
            Step::RollOff | Step::Risk | Step::Over => self.change_sides(battle),
        };
        let second_half = u8::from(battle.active != battle.first);
        cx.begin_step(battle.turn, second_half * 8 + battle.step as u8);
        match battle.step {
            Step::Magic => {
                cx.tell(Weight::Story, || format!("{}'s turn.", side_name(battle.active)))
            }
            Step::Melee => self.fight(battle, cx)?,
            Step::Risk if self.is_risk_due(battle) => self.risk_generals(battle, cx)?,
            _ => {}
        }
        battle.question = self.has_orders_to_give(battle).then_some(Question::Orders);
        Ok(())
    }

    /// Gives the step that comes next: the other side's first, unless the last turn is over.
    fn change_sides(&self, battle: &mut Battle) -> Step {
        let next = if battle.turn == 0 { battle.first } else { enemy_of(battle.active) };
        if next == battle.first {
            if battle.turn >= self.settings.turn_limit {
                return Step::Over;
            }
            battle.turn += 1;
        }
        if self.is_risk_due(battle) {
            battle.leaders.iter_mut().for_each(|leader| leader.fought = false);
        }
        battle.active = next;
        for unit in &mut battle.units {
            (unit.fired, unit.charged) = (false, false);
            unit.moved &= unit.seat != next;
        }
        Step::Magic
    }

    /// Whether the active side's turn ends with the risk to generals.
    fn is_risk_due(&self, battle: &Battle) -> bool {
        !self.settings.risk_once_a_round || battle.active != battle.first
    }

    fn has_orders_to_give(&self, battle: &Battle) -> bool {
        let (mut army, mut staff) = (battle.army(battle.active), battle.staff(battle.active));
        match battle.step {
            Step::Magic => staff.any(|caster| self.spell_targets(battle, caster).next().is_some()),
            Step::Movement | Step::SecondMove => {
                self.movers(battle).next().is_some() || self.riders(battle).next().is_some()
            }
            Step::Shooting => army.any(|unit| self.shots_of(battle, unit).next().is_some()),
            _ => false,
        }
    }
}

/// Spells on movement last through their side's next one, whether it moved or not.
fn wear_off(battle: &mut Battle) {
    for unit in battle.units.iter_mut().filter(|unit| unit.seat == battle.active) {
        match battle.step {
            Step::Movement => unit.slower = Length::ZERO,
            Step::SecondMove => (unit.faster, unit.hasted) = (Length::ZERO, false),
            _ => {}
        }
    }
}
