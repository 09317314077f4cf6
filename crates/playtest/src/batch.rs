//! Many games at once.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use sandtable_text::Diagnostic;

use crate::lockstep::{Lane, Lockstep};
use crate::{Playtest, Results, Running};

/// A run of consecutive games of a [`Playtest`].
pub struct Batch<'a> {
    playtest: &'a Playtest,
    games: Range<u64>,
    running: Running<'a>,
}

impl<'a> Batch<'a> {
    /// Those games, on all cores.
    pub fn new(playtest: &'a Playtest, games: Range<u64>) -> Self {
        Self { playtest, games, running: Running::default() }
    }

    /// How many games are played at a time; `None` is one for each core.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { running: Running { threads, ..self.running }, ..self }
    }

    /// Something to call, from any thread, each time that a game has been played.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn() + Sync)) -> Self {
        Self { running: Running { progress: Some(progress), ..self.running }, ..self }
    }

    /// A flag that another thread may set to stop the run. The results then hold the games up to
    /// the first one that was not played out.
    #[must_use]
    pub fn cancel(self, cancel: &'a AtomicBool) -> Self {
        Self { running: Running { cancel: Some(cancel), ..self.running }, ..self }
    }

    /// Plays the games. If any go wrong, the error is that of the lowest-numbered.
    pub fn run(&self) -> Result<Results, Diagnostic> {
        let mut results = Results::new(self.playtest.scenario().about(), self.games.start);
        let lanes = [Lane { playtest: self.playtest, traced: false }];
        let (games, first_game) = (self.games.clone(), self.games.start);
        let lockstep = Lockstep { lanes: &lanes, games, first_game, running: &self.running };
        lockstep.run(|row| results.push(&row[0].record)).map_err(|fault| fault.error)?;
        Ok(results)
    }
}
