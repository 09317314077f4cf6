//! Plays the same games under several versions of the rules, on many threads.
//!
//! Games are handed out and gathered in order: game 0 of every version, then game 1. So whenever a
//! run stops, every version has played the same games, and only those in progress are lost.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use sandtable_engine::{Outcome, Setup};
use sandtable_text::Diagnostic;

use crate::findings::Trace;
use crate::{Playtest, Record, Uses};

/// Room for the most deeply nested roll that the dice language admits.
const STACK_BYTES: usize = 16 << 20;

/// How games are to be run, and what is kept of them. None of it changes a result.
#[derive(Clone, Copy, Default)]
pub struct Running<'a> {
    /// How many games are played at a time; `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Something to call, from any thread, each time that a game has been played.
    pub progress: Option<&'a (dyn Fn() + Sync)>,
    /// Something to call with the number of games that are still to be played, when a run finds that
    /// it needs more or fewer than it had planned.
    pub replanned: Option<&'a (dyn Fn(u64) + Sync)>,
    /// A flag that another thread may set, to stop with the games that have been played.
    pub cancel: Option<&'a AtomicBool>,
    /// Whether to follow the games closely enough for a report's course, maps and rules.
    pub report: bool,
    /// Whether to keep each game's [`Record`].
    pub records: bool,
}

impl Running<'_> {
    pub(crate) fn replan(&self, games_left: u64) {
        self.replanned.inspect(|replanned| replanned(games_left));
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|cancel| cancel.load(Relaxed))
    }
}

/// One version's part in a run.
pub(crate) struct Lane<'a> {
    pub(crate) playtest: &'a Playtest,
    pub(crate) traced: bool,
}

/// One game, until it has been counted.
pub(crate) struct Played {
    pub(crate) record: Record,
    pub(crate) outcome: Option<Outcome>,
    /// How often it used each rule.
    pub(crate) uses: Vec<u32>,
    pub(crate) trace: Option<Trace>,
}

/// The first game that went wrong.
pub(crate) struct Fault {
    /// Its lane and its number, unless the fault was in no game.
    pub(crate) place: Option<(usize, u64)>,
    pub(crate) error: Diagnostic,
}

pub(crate) struct Lockstep<'a> {
    pub(crate) lanes: &'a [Lane<'a>],
    pub(crate) games: Range<u64>,
    /// The first game of the run that these are part of.
    pub(crate) first_game: u64,
    pub(crate) running: &'a Running<'a>,
}

/// Games that are over, waiting for earlier ones. A ticket numbers one game in one lane.
struct Queue<F> {
    next_ticket: u64,
    /// The number of the game that `row` is of.
    game: u64,
    early: BTreeMap<u64, Result<Played, Diagnostic>>,
    row: Vec<Played>,
    fault: Option<Fault>,
    count_row: F,
}

impl<F: FnMut(&mut Vec<Played>)> Queue<F> {
    fn hand_in(&mut self, ticket: u64, played: Result<Played, Diagnostic>, lanes: usize) {
        self.early.insert(ticket, played);
        while let Some(played) = self.early.remove(&self.next_ticket) {
            match played {
                Ok(played) => self.row.push(played),
                Err(error) => {
                    self.fault = Some(Fault { place: Some((self.row.len(), self.game)), error });
                    return;
                }
            }
            self.next_ticket += 1;
            if self.row.len() == lanes {
                (self.count_row)(&mut self.row);
                self.row.clear();
                self.game += 1;
            }
        }
    }
}

impl Lockstep<'_> {
    /// Gives `count_row` each game in order, as it went in every lane.
    pub(crate) fn run(&self, count_row: impl FnMut(&mut Vec<Played>) + Send) -> Result<(), Fault> {
        let (early, row, game) = (BTreeMap::new(), Vec::new(), self.games.start);
        let queue = Mutex::new(Queue { next_ticket: 0, game, early, row, fault: None, count_row });
        let (tickets, first_failed) = (AtomicU64::new(0), AtomicU64::new(u64::MAX));
        let work = || {
            loop {
                let ticket = tickets.fetch_add(1, Relaxed);
                let unwanted =
                    || first_failed.load(Relaxed) < ticket || self.running.is_cancelled();
                let Some(played) = self.play(ticket, unwanted).transpose() else { return };
                match &played {
                    Ok(_) => _ = self.running.progress.inspect(|progress| progress()),
                    Err(_) => _ = first_failed.fetch_min(ticket, Relaxed),
                }
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                queue.hand_in(ticket, played, self.lanes.len());
            }
        };
        let threads = self.running.threads.or_else(|| thread::available_parallelism().ok());
        thread::scope(|scope| {
            let spawn = || thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let first = spawn().map(drop);
            // If the system will not give more threads, fewer play the same games.
            (1..threads.map_or(1, NonZeroUsize::get)).for_each(|_| _ = spawn());
            first
        })
        .map_err(|error| Fault {
            place: None,
            error: Diagnostic::new(format!("the threads would not start: {error}")),
        })?;
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).fault.map_or(Ok(()), Err)
    }

    /// Gives `None` past the last game, and for a game that is no longer wanted.
    fn play(&self, ticket: u64, unwanted: impl Fn() -> bool) -> Result<Option<Played>, Diagnostic> {
        let lanes = self.lanes.len() as u64;
        let (nth, Lane { playtest, traced }) =
            (ticket / lanes, &self.lanes[(ticket % lanes) as usize]);
        let game = self.games.start.saturating_add(nth);
        if game >= self.games.end || unwanted() {
            return Ok(None);
        }
        let mut play = playtest.start(game, Setup::playtest(playtest.seed(), game))?;
        let (mut trace, mut dropped) = (traced.then(|| Trace::new(game - self.first_game)), false);
        playtest.play_on(game, &mut *play, |play| {
            if let Some(trace) = &mut trace {
                trace.watch(play);
            }
            dropped = unwanted();
            if dropped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if dropped {
            return Ok(None);
        }
        if let Some(trace) = &mut trace {
            trace.finish(&*play, playtest.scenario());
        }
        let record = Record::of(game, &*play, playtest.scenario().about());
        let uses = Uses::in_game(&*play, playtest.scenario().about());
        Ok(Some(Played { record, outcome: play.outcome(), uses, trace }))
    }
}
