//! Counts work and memory against the budget, and says why solving stopped.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sandtable_text::Span;

use super::SolveOptions;
use crate::Diagnostic;
use crate::fault::Fault;

/// The bytes of tables that may be alive at once on the default budget. Growing vectors and the
/// allocator add up to half as much again.
const DEFAULT_MEMORY: f64 = 600e6;

/// The work between looks at the cancel flag.
const CHECKPOINT: u64 = 1 << 20;

pub(super) type Solved<T> = Result<T, Box<Stop>>;

#[derive(Debug)]
pub(super) struct Stop {
    pub(super) cause: Cause,
    /// The text at fault, once a step that knows it has been passed on the way out.
    pub(super) span: Option<Span>,
    /// What the loop at fault was doing.
    pub(super) note: Option<String>,
}

#[derive(Debug)]
pub(super) enum Cause {
    Fault(Fault),
    Failed(Diagnostic),
    Work,
    Memory,
    /// A loop shows no sign of ending within the budget.
    Unending,
    Cancelled,
    /// Something on which the answer depends is beyond the range of floats.
    Imprecise,
}

impl Cause {
    #[cold]
    pub(super) fn stop(self) -> Box<Stop> {
        Box::new(Stop { cause: self, span: None, note: None })
    }
}

impl Stop {
    pub(super) fn is_over_budget(&self) -> bool {
        matches!(self.cause, Cause::Work | Cause::Memory | Cause::Unending)
    }

    /// Gives it a place, unless it has one.
    pub(super) fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        self.span.get_or_insert(span);
        self
    }
}

impl From<Fault> for Box<Stop> {
    #[cold]
    fn from(fault: Fault) -> Self {
        Cause::Fault(fault).stop()
    }
}

/// A handle on one solve's counters. A unit of work is meant to be about a nanosecond.
#[derive(Clone)]
pub(super) struct Meter(Rc<Counters>);

struct Counters {
    work: Cell<u64>,
    checkpoint: Cell<u64>,
    budget: u64,
    /// The budget, or less during a side attempt.
    limit: Cell<u64>,
    bytes: Cell<usize>,
    memory: usize,
    cancel: Option<Arc<AtomicBool>>,
}

impl Meter {
    pub(super) fn new(options: &SolveOptions) -> Self {
        let raised = (options.budget as f64 / SolveOptions::DEFAULT_BUDGET as f64).max(1.0);
        Self(Rc::new(Counters {
            work: Cell::new(0),
            checkpoint: Cell::new(0),
            budget: options.budget,
            limit: Cell::new(options.budget),
            bytes: Cell::new(0),
            memory: ((DEFAULT_MEMORY * raised) as usize).min(usize::MAX / 8),
            cancel: options.cancel.clone(),
        }))
    }

    #[inline]
    pub(super) fn spend(&self, work: usize) -> Solved<()> {
        let total = self.0.work.get().saturating_add(work as u64);
        self.0.work.set(total);
        if total > self.0.checkpoint.get() { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&self) -> Solved<()> {
        let Counters { work, checkpoint, limit, cancel, .. } = &*self.0;
        if cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Cause::Cancelled.stop());
        }
        if work.get() > limit.get() {
            return Err(Cause::Work.stop());
        }
        checkpoint.set(work.get().saturating_add(CHECKPOINT).min(limit.get()));
        Ok(())
    }

    /// Refuses at once what is sure to be refused later. Nothing is spent.
    pub(super) fn foresee(&self, work: f64, bytes: f64) -> Solved<()> {
        if self.0.bytes.get() as f64 + bytes > self.0.memory as f64 {
            return Err(Cause::Memory.stop());
        }
        if self.0.work.get() as f64 + work > self.0.limit.get() as f64 {
            return Err(Cause::Work.stop());
        }
        Ok(())
    }

    /// Tries something that solving can do without, on a ration of work. Gives nothing if it fails
    /// in any way, or if another attempt is under way.
    pub(super) fn attempt<T>(&self, ration: usize, run: impl FnOnce() -> Solved<T>) -> Option<T> {
        let Counters { work, checkpoint, budget, limit, .. } = &*self.0;
        let end = work.get().saturating_add(ration as u64);
        if limit.get() < *budget || end >= *budget {
            return None;
        }
        limit.set(end);
        checkpoint.set(0);
        let result = run();
        limit.set(*budget);
        // Work is paid for before it is done, so what was refused was never done.
        work.set(work.get().min(end));
        result.ok()
    }

    /// The share of the work budget that is spent.
    pub(super) fn work_used(&self) -> f64 {
        self.0.work.get() as f64 / self.0.budget as f64
    }

    /// Whether so much memory is in use that nothing more should be kept just to save time.
    pub(super) fn is_crowded(&self) -> bool {
        self.0.bytes.get() > self.0.memory / 3
    }

    pub(super) fn empty_lease(&self) -> Lease {
        Lease { meter: self.clone(), bytes: 0 }
    }

    pub(super) fn lease(&self, bytes: usize) -> Solved<Lease> {
        let mut lease = self.empty_lease();
        lease.grow(bytes)?;
        Ok(lease)
    }
}

/// Memory that counts against the budget until this is dropped.
pub(super) struct Lease {
    pub(super) meter: Meter,
    bytes: usize,
}

impl Lease {
    #[inline]
    pub(super) fn grow(&mut self, bytes: usize) -> Solved<()> {
        let counters = &self.meter.0;
        let total = counters.bytes.get().saturating_add(bytes);
        if total > counters.memory {
            return Err(Cause::Memory.stop());
        }
        counters.bytes.set(total);
        self.bytes += bytes;
        Ok(())
    }

    pub(super) fn resize(&mut self, bytes: usize) -> Solved<()> {
        self.release();
        self.grow(bytes)
    }

    fn release(&mut self) {
        let counters = &self.meter.0;
        counters.bytes.set(counters.bytes.get() - std::mem::take(&mut self.bytes));
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
    }
}
