//! Real dice: who throws them, what is called for, and what is entered.
//!
//! Each entry is saved in a snapshot, and an order that stops for dice can be taken back only while
//! it has told nobody anything. So no player can learn a secret from what he is asked to throw, or
//! see how a die falls, and then think again.

use sandtable_dice::Handful;
use sandtable_engine::{DiceWanted, Refusal, Scenario, Seat, Weight, refuse};

use super::orders::not_taken;
use super::throws::{shown, unusual};
use super::{Engine, Game};
use crate::protocol::{Call, CalledField, Fall};
use crate::store::{GivenBy, JournalEntry};

/// A number with more values than this is typed, and not chosen.
const MOST_CHOICES: usize = 12;

impl Game {
    fn wanted_of(&self, seat: Seat) -> impl Iterator<Item = &DiceWanted> {
        let all = self.play().map_or(&[][..], |play| play.dice_wanted());
        all.iter().filter(move |wanted| wanted.seat == seat)
    }

    pub(crate) fn owes_dice(&self, seat: Seat) -> bool {
        self.wanted_of(seat).next().is_some()
    }

    pub(super) fn is_halted(&self) -> bool {
        self.play().is_ok_and(|play| !play.dice_wanted().is_empty())
    }

    /// Whether the order that waits for dice can be taken back. A scorekeeper plays against nobody,
    /// so his always can.
    pub(super) fn can_withdraw_a_roll(&self) -> bool {
        let Ok(Engine { scenario, play }) = &self.engine else { return false };
        let untold = scenario.hides_nothing() && !play.has_begun_to_throw();
        self.is_halted() && (untold || scenario.about().scorekeeper.is_some())
    }

    pub(super) fn withdraw_the_roll(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.engine_mut()?.play.withdraw()?;
        self.standing.rolling = None;
        self.unsaved.journal.push(JournalEntry::Undo { seat });
        let mut draft = self.draft_frame();
        draft.tell(Weight::Story, format!("{} cancels a roll.", self.seat_name(seat)));
        self.record(draft, true);
        Ok(())
    }

    fn call_id(&self, wanted: &DiceWanted) -> String {
        format!("{}.{}.{}", self.standing.era, wanted.id, wanted.thrown.len())
    }

    /// The first of the throws that a seat owes.
    pub(crate) fn call(&self, seat: Seat) -> Option<Call> {
        let (scenario, wanted) =
            (&self.engine.as_ref().ok()?.scenario, self.wanted_of(seat).next()?);
        let program = scenario.program();
        let (mut dice, DiceWanted { count, sides, .. }) = (wanted.handfuls(program), wanted);
        if dice.first().is_none_or(|first| (first.count, first.sides) != (*count, *sides)) {
            dice = vec![Handful { count: *count, sides: *sides, name: None, reading: None }];
        }
        let arguments =
            || program.roll(&wanted.roll).map(|roll| unusual(program, roll, &wanted.args));
        Some(Call {
            id: self.call_id(wanted),
            roll: wanted.roll.clone(),
            purpose: wanted.purpose.clone().or_else(arguments).unwrap_or_default(),
            thrown: wanted.thrown.clone(),
            dice,
            result: result_fields(scenario, wanted).unwrap_or_default(),
            more: self.wanted_of(seat).count() as u32 - 1,
        })
    }

    /// `by` is the seat's person or the game master.
    pub(crate) fn enter_dice(
        &mut self,
        seat: Seat,
        call: &str,
        fall: Fall,
        by: GivenBy,
    ) -> Result<(), Refusal> {
        if self.wanted_of(seat).next().is_none_or(|wanted| self.call_id(wanted) != call) {
            refuse!("Those dice are not wanted now.");
        }
        self.settle(seat, fall, by)
    }

    /// Answers the seat's call, whichever it is.
    pub(crate) fn settle(&mut self, seat: Seat, fall: Fall, by: GivenBy) -> Result<(), Refusal> {
        let Some(id) = self.wanted_of(seat).next().map(|wanted| wanted.id) else { return Ok(()) };
        let play = &mut self.engine_mut()?.play;
        let taken = match &fall {
            Fall::Faces { faces } => play.enter_dice(id, faces),
            Fall::Result { values } => play.enter_result(id, values),
            Fall::Server => play.throw_for(seat),
        };
        taken.map_err(not_taken)?;
        let mut draft = self.draft_frame();
        draft.in_mid_roll = self.is_halted();
        if !self.can_withdraw_a_roll() {
            self.standing.rolling = None;
        }
        let name = self.seat_name(seat);
        match (by, &fall) {
            (GivenBy::Clock, _) => {
                draft.tell(
                    Weight::Story,
                    format!("Time is up for {name}, so Sandtable throws the dice."),
                );
            }
            (GivenBy::Master, Fall::Server) => {
                draft.tell(
                    Weight::Story,
                    format!("The game master has Sandtable throw for {name}."),
                );
            }
            (GivenBy::Master, _) => {
                draft.tell(Weight::Detail, format!("The game master enters dice for {name}."));
            }
            _ => {}
        }
        self.unsaved.journal.push(JournalEntry::Dice { seat, fall, by });
        self.record(draft, true);
        Ok(())
    }

    /// A seat that gives up real dice has what it owes thrown for it.
    pub(crate) fn set_real_dice(
        &mut self,
        seat: Seat,
        real: bool,
        by: GivenBy,
    ) -> Result<(), Refusal> {
        self.check_is_not_over()?;
        self.play()?;
        let was_real = self.chair_mut(seat)?.real_dice;
        if !real {
            self.settle(seat, Fall::Server, by)?;
        }
        if was_real == real {
            return Ok(());
        }
        self.chair_mut(seat)?.real_dice = real;
        let seats = self.standing.real_dice();
        self.engine_mut()?.play.set_real_dice(&seats);
        self.unsaved.journal.push(JournalEntry::RealDice { seats });
        let (name, dice) =
            (self.seat_name(seat), if real { "real dice" } else { "Sandtable's dice" });
        let text = match by {
            GivenBy::Master => format!("The game master has {name} use {dice}."),
            _ => format!("{name} will use {dice}."),
        };
        self.announce(Weight::Story, text);
        Ok(())
    }
}

fn result_fields(scenario: &Scenario, wanted: &DiceWanted) -> Option<Vec<CalledField>> {
    let (program, results) = (scenario.program(), scenario.results(wanted)?);
    let fields = program.signature(program.roll(&wanted.roll)?).result.fields();
    let fields = fields.into_iter().enumerate().map(|(at, field)| {
        let values: Vec<_> = results.field(at).outcomes().map(|(value, _)| value[0]).collect();
        let few = values.len() <= MOST_CHOICES || field.kind != sandtable_dice::Kind::Number;
        let choices = values.iter().filter(|_| few).map(|&it| (it, shown(program, field.kind, it)));
        let (least, most) = (*values.iter().min()?, *values.iter().max()?);
        Some(CalledField { least, most, choices: choices.collect(), name: field.name })
    });
    fields.collect()
}
