//! Many games at once.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use sandtable_dice::Diagnostic;
use sandtable_engine::Setup;

use crate::{Playtest, Record, Results};

/// Games that each thread plays between packings of the results. Enough that little time is lost
/// waiting for a round's last game, and few enough that unpacked records take no room to speak of.
const ROUND: usize = 256;

/// Room for the most deeply nested roll that the dice language admits.
const STACK_BYTES: usize = 16 << 20;

/// A run of consecutive games of a [`Playtest`].
pub struct Batch<'a> {
    playtest: &'a Playtest,
    games: Range<u64>,
    threads: Option<NonZeroUsize>,
    progress: Option<&'a (dyn Fn() + Sync)>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Batch<'a> {
    /// Those games, on all cores.
    pub fn new(playtest: &'a Playtest, games: Range<u64>) -> Self {
        Self { playtest, games, threads: None, progress: None, cancel: None }
    }

    /// How many games are played at a time; `None` is one for each core.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Something to call, from any thread, each time that a game has been played.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn() + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// A flag that another thread may set to stop the run. The results then hold the games up to
    /// the first one that was not played out.
    #[must_use]
    pub fn cancel(self, cancel: &'a AtomicBool) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Plays the games. If any go wrong, the error is that of the lowest-numbered.
    pub fn run(&self) -> Result<Results, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| Diagnostic::new(format!("the threads would not start: {error}")))?;
        let round = ROUND * pool.current_num_threads();
        let mut results = Results::new(self.playtest.scenario().about(), self.games.start);
        let first_failed = AtomicU64::new(u64::MAX);
        for start in self.games.clone().step_by(round) {
            let length = (self.games.end - start).min(round as u64) as usize;
            let games = (0..length).into_par_iter().with_max_len(1).map(|nth| start + nth as u64);
            let played: Vec<_> =
                pool.install(|| games.map(|game| self.play(game, &first_failed)).collect());
            for record in played {
                let Some(record) = record? else { return Ok(results) };
                results.push(&record);
            }
        }
        Ok(results)
    }

    /// Gives `None` for a game that is no longer wanted.
    fn play(&self, game: u64, first_failed: &AtomicU64) -> Result<Option<Record>, Diagnostic> {
        let unwanted =
            || first_failed.load(Relaxed) < game || self.cancel.is_some_and(|it| it.load(Relaxed));
        if unwanted() {
            return Ok(None);
        }
        let failed = |_: &Diagnostic| _ = first_failed.fetch_min(game, Relaxed);
        let setup = Setup::playtest(self.playtest.seed(), game);
        let mut play = self.playtest.start(game, setup).inspect_err(failed)?;
        let mut dropped = false;
        let played = self.playtest.play_on(game, &mut *play, |_| {
            dropped = unwanted();
            if dropped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        played.inspect_err(failed)?;
        if dropped {
            return Ok(None);
        }
        self.progress.inspect(|progress| progress());
        Ok(Some(Record::of(game, &*play)))
    }
}
