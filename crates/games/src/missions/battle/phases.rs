//! Command Dice, whose phase it is, and the end of a Turn.

use sandtable_engine::{Context, Halt, Throw, Weight};

use super::Setback;
use crate::missions::pieces::Thing;
use crate::missions::situation::{
    Clock, CommandDice, End, Holding, MOST, Matter, Situation, Step, Victory,
};
use crate::missions::words::sixes_in_words;
use crate::missions::{Role, Umpire};

impl Umpire {
    pub(crate) fn begin_battle(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        if now.playtest {
            self.finish(now, End::Deployed, cx);
            return Ok(());
        }
        now.begin(Step::Battle, now.higher_morale().unwrap_or(now.patrol.first));
        cx.tell(Weight::Headline, || "The patrol markers are taken off. Play begins.".to_owned());
        begin_turn(now, cx);
        self.open_phase(now, cx)
    }

    /// Once the dice can end the game, a player throws them himself, having seen the odds.
    fn open_phase(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        now.battle.phase = now.battle.phase.saturating_add(1);
        now.battle.dice = None;
        match self.sixes_to_end_game(now.battle.clock) {
            Some(_) => Ok(()),
            None => self.throw_command_dice(now, cx),
        }
    }

    pub(super) fn throw_command_dice(
        &self,
        now: &mut Situation,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let (role, roll, settings) = (now.active, &self.rolls.command_dice, &self.settings);
        let throw = Throw::new(roll.roll, role.seat(), [self.command_dice(now, role)]);
        let (rolled, faces) = cx.throw_showing(throw)?;
        let (fives, sixes) = (roll.read(&rolled, 0, 0..=MOST)?, roll.read(&rolled, 1, 0..=MOST)?);
        let faces = faces.into_iter().filter(|face| (1..=6).contains(face)).take(MOST as usize);
        let mut faces: Vec<_> = faces.map(|face| face as u8).collect();
        faces.sort_unstable();
        now.battle.dice = Some(CommandDice { faces, fives, sixes });
        now.ask_anew();

        if self.sixes_to_end_game(now.battle.clock).is_some_and(|needed| sixes >= needed) {
            let words = || format!("The {role} throws {}, and time is up.", sixes_in_words(sixes));
            cx.tell_throw(Weight::Headline, &rolled, words);
            self.finish(now, End::Won(now.leader(), Victory::Time), cx);
            return Ok(());
        }
        now.battle.turn_ends |= sixes >= settings.sixes_to_end_turn;
        now.gain_points(role, fives);
        now.gain_points(role.enemy(), (sixes >= settings.sixes_for_enemy_point).into());
        cx.tell_throw(Weight::Story, &rolled, || {
            format!("The {role}'s phase. {}", self.dice_in_words(now).join(" "))
        });
        self.compel(now, cx);
        Ok(())
    }

    /// Whose the next phase will be, once this one's dice are thrown.
    pub(super) fn next_to_play(&self, now: &Situation) -> Role {
        let sixes = now.battle.dice.as_ref().map_or(0, |dice| dice.sixes);
        if sixes >= self.settings.sixes_to_play_on() { now.active } else { now.active.enemy() }
    }

    pub(super) fn end_phase(&self, now: &mut Situation, cx: &mut Context) {
        self.compel(now, cx);
        if now.battle.turn_ends {
            self.end_turn(now, cx);
        }
        now.battle.matters.push_back(Matter::NextPhase);
    }

    /// The side whose phase it was takes its tests first.
    fn end_turn(&self, now: &mut Situation, cx: &mut Context) {
        cx.tell(Weight::Headline, || format!("Turn {} ends.", now.battle.turn));
        for role in [now.active, now.active.enemy()] {
            for nth in 0..now.forces[role].jump_offs.len() {
                if now.forces[role].jump_offs[nth].state == Holding::Captured {
                    now.forces[role].jump_offs[nth].state = Holding::Removed;
                    let point = Thing::JumpOff(role, nth);
                    cx.tell(Weight::Story, || format!("The enemy removes {}.", now.mention(point)));
                    now.battle.matters.push_back(Matter::Test(role, Setback::JumpOffPointLost));
                }
            }
            let ticking = now.ticking_against(role).count();
            let test = Matter::Test(role, Setback::ObjectiveLost);
            now.battle.matters.extend(std::iter::repeat_n(test, ticking));
        }
        self.note_who_held_out(now);
    }

    pub(super) fn next_phase(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        now.active = self.next_to_play(now);
        now.ask_anew();
        if let Some(role) = now.battle.closed_by.take() {
            self.count_closed_turn(now, role, cx);
        }
        if std::mem::take(&mut now.battle.turn_ends) {
            begin_turn(now, cx);
        }
        self.tick(now, cx);
        self.open_phase(now, cx)
    }

    /// How many 6s end the game at that point on the clock, if any do.
    pub(super) fn sixes_to_end_game(&self, clock: Clock) -> Option<i64> {
        match clock {
            Clock::Stopped | Clock::Called(_) => None,
            Clock::Countdown(_) => Some(self.settings.countdown_sixes),
            Clock::SuddenDeath => Some(self.settings.sudden_death_sixes),
        }
    }
}

fn begin_turn(now: &mut Situation, cx: &mut Context) {
    now.battle.turn = now.battle.turn.saturating_add(1);
    cx.begin_step(now.battle.turn, 0);
}
