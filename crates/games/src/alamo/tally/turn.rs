//! The sequence of play, and taking it back.

use sandtable_engine::{Context, Halt, Outcome, Seat, Weight};

use super::counts::{Book, Column, Counts, Fate, TallyStep};
use super::dead::take_texian_dead;
use super::rolls::TallyRoll;
use super::{State, Tally, seat_of};
use crate::alamo::battle::TEXIAN;
use crate::alamo::reserves::Dead;
use crate::alamo::victory::{self, Ending, Score};

/// An order that has been found legal.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    Next,
    /// Goes straight to the reserves.
    Skip,
    TakeBack,
    /// Says whether the game stops after this turn.
    LastTurn(bool),
    /// A column's units do not come on after all.
    HoldBack(usize),
    Seal(usize),
    /// The room that a Mexican has entered; none if the Texians own that Bowie has been found.
    Search(Option<usize>),
    Dead {
        column: usize,
        dead: Dead,
        sappers: usize,
    },
    TexianDead(usize),
    /// A flag, and the column that takes it; none if it was reported in error.
    Flag(usize, Option<usize>),
    /// A Hero, and his fate. He is alive if he was reported in error.
    Hero(usize, Fate),
    BigShot(usize),
    /// A roll, and a seat for each throw of it.
    Roll(TallyRoll, Vec<Seat>),
}

impl Tally {
    pub(super) fn carry_out(
        &self,
        state: &mut State,
        plan: Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let (book, envelope) = (&mut state.open, &mut state.secrets[TEXIAN.index()]);
        book.prompt.0 = book.prompt.0.wrapping_add(1);
        let (before, now) = (book.now.clone(), &mut book.now);
        // Each entry says what taking it back would undo.
        let what = match plan {
            Plan::TakeBack => {
                take_back(book, cx);
                return Ok(());
            }
            Plan::Next => self.begin(now, self.step_after(now), book.era, cx)?,
            Plan::Skip => self.begin(now, TallyStep::Reserves, book.era, cx)?,
            Plan::LastTurn(last) => call_time(now, last, cx),
            Plan::HoldBack(column) => self.hold_back(now, column, cx),
            Plan::Seal(room) => {
                self.begin(now, TallyStep::Deployment, book.era, cx)?;
                self.seal(now, envelope, room, cx)
            }
            Plan::Search(entered) => self.search(now, envelope, entered, cx),
            Plan::Dead { column, dead, sappers } => self.take_dead(now, column, dead, sappers, cx),
            Plan::TexianDead(men) => take_texian_dead(now, men, cx),
            Plan::Flag(flag, by) => self.set_flag(now, flag, by, cx),
            Plan::Hero(hero, fate) => self.set_fate(now, hero, fate, cx),
            Plan::BigShot(gun) => self.count_big_shot(now, gun, cx),
            Plan::Roll(cast, seats) => self.cast(now, cast, &seats, cx)?,
        };
        if now.step == TallyStep::Over {
            self.open_envelope_at_the_end(now, envelope, cx);
            cx.tell(Weight::Headline, || self.result(now).text);
        }
        book.enter(what, before);
        Ok(())
    }

    pub(super) fn step_after(&self, now: &Counts) -> TallyStep {
        match now.step {
            TallyStep::Gathering if self.roster.patient.is_some() => TallyStep::BowiesRoom,
            TallyStep::Gathering | TallyStep::BowiesRoom => TallyStep::Deployment,
            TallyStep::Reserves if self.is_last_turn(now) => TallyStep::Over,
            TallyStep::Deployment | TallyStep::Reserves => TallyStep::TexianMove,
            TallyStep::TexianMove => TallyStep::MexicanMove,
            TallyStep::MexicanMove => TallyStep::ReactionMove,
            TallyStep::ReactionMove => TallyStep::TexianFire,
            TallyStep::TexianFire => TallyStep::MexicanFire,
            TallyStep::MexicanFire => TallyStep::Melee,
            TallyStep::Melee => TallyStep::Reserves,
            TallyStep::Over => TallyStep::Over,
        }
    }

    /// Opens a step, and says what taking that back would undo.
    fn begin(
        &self,
        now: &mut Counts,
        step: TallyStep,
        era: u8,
        cx: &mut Context,
    ) -> Result<String, Halt> {
        now.step = step;
        now.news.clear();
        now.columns.iter_mut().for_each(|column| column.just_on = None);
        match step {
            TallyStep::BowiesRoom => {
                self.roll_for_bowie(now, cx)?;
                return Ok(format!("the roll for {}", self.patient_name()));
            }
            TallyStep::TexianMove => {
                (now.turn, now.quiet_turns) = (now.turn + 1, now.quiet_turns + 1);
                now.reaction_dice = None;
                now.big_guns.iter_mut().for_each(|gun| gun.fired = false);
                cx.begin_step(now.turn, era);
                return Ok(format!("the start of turn {}", now.turn));
            }
            TallyStep::Reserves => self.bring_reserves(now, cx)?,
            _ => {}
        }
        Ok(format!("the call of {}", step.name()))
    }

    pub(super) fn is_last_turn(&self, now: &Counts) -> bool {
        now.last_turn || self.has_fallen(now) || victory::is_relieved(&self.settings, now.turn)
    }

    pub(super) fn has_fallen(&self, now: &Counts) -> bool {
        victory::has_fallen(&now.flags, now.heroes.iter().map(|&fate| fate == Fate::Alive))
    }

    pub(super) fn score_of(&self, now: &Counts, column: usize) -> Score<'_> {
        let Column { points, markers, waiting, .. } = now.columns[column];
        Score { seat: seat_of(column), name: self.column_name(column), points, markers, waiting }
    }

    pub(super) fn ending(&self, now: &Counts) -> Ending<'_> {
        let scores = (0..now.columns.len()).map(|column| self.score_of(now, column));
        let (turn, fallen) = (now.turn, self.has_fallen(now));
        Ending { turn, fallen, texian_seats: 1, columns: scores.collect() }
    }

    pub(super) fn result(&self, now: &Counts) -> Outcome {
        let mut outcome = self.ending(now).outcome(&self.settings);
        // The game master has a seat, and scores nothing.
        outcome.points.push(0);
        outcome
    }
}

fn call_time(now: &mut Counts, last: bool, cx: &mut Context) -> String {
    now.last_turn = last;
    let (text, what) = match last {
        true => ("The players agree to stop.", "the stop"),
        false => ("The players play on after all.", "playing on"),
    };
    cx.tell(Weight::Headline, || text.to_owned());
    what.to_owned()
}

/// Unlike a player's undo this may cross a roll, so everyone is told.
fn take_back(book: &mut Book, cx: &mut Context) {
    let Some(entry) = book.entries.pop() else { return };
    if entry.before.turn != book.now.turn {
        // The last step of all is kept for the players' own throws.
        book.era = book.era.wrapping_add(1) % u8::MAX;
        cx.begin_step(entry.before.turn, book.era);
    }
    book.now = entry.before;
    cx.tell(Weight::Story, || format!("The game master takes back {}.", entry.what));
}
