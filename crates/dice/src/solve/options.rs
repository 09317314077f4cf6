//! How to solve.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// How a roll is solved. By default: in floats, to a tail of 1e-12, on the default budget.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    pub(super) exact: bool,
    pub(super) play: bool,
    pub(super) tail: f64,
    pub(super) budget: u64,
    pub(super) cancel: Option<Arc<AtomicBool>>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { exact: false, play: false, tail: 1e-12, budget: Self::DEFAULT_BUDGET, cancel: None }
    }
}

impl SolveOptions {
    /// The work allowed unless told otherwise: some seconds' worth.
    pub const DEFAULT_BUDGET: u64 = 6_000_000_000;

    /// Whether to work in whole-number weights of any size, instead of floats.
    #[must_use]
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Whether to put the best play into [tables](crate::Distribution::play), where there are choices.
    #[must_use]
    pub fn play(self, play: bool) -> Self {
        Self { play, ..self }
    }

    /// Where outcomes have no end, solving stops once the probability still open is under this.
    /// It must be above 0 and below 1.
    #[must_use]
    pub fn tail(self, tail: f64) -> Self {
        Self { tail, ..self }
    }

    /// The work allowed, in units that are about a nanosecond each but are counted, not timed. A
    /// budget above the default allows more memory in proportion.
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// A flag that another thread may set to make solving stop with an error.
    #[must_use]
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }
}
