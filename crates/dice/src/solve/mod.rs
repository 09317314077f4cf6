//! Works out the chance of every outcome of a roll. `docs/solver.md` describes the methods.
//!
//! `plan` turns a roll and its arguments into steps, and `run` carries the joint distribution of
//! the variables forward through them. It hands questions about pools to `pool` and loops to
//! `chain`. Rolls with lists, choices or questions about each face go to `walk` instead. All of them compute with the tables of `algebra`, in floats or in whole numbers.

mod algebra;
mod chain;
mod meter;
mod options;
mod plan;
mod pool;
mod run;
mod walk;

use crate::choice::Strategy;
use crate::code::Code;
use crate::list::Value;
use crate::natural::Natural;
use crate::{Diagnostic, Distribution, History, PlayTable, Program, RollId, Roller, SeededFaces};
use algebra::{Table, Weight};
use meter::{Cause, Meter, Solved, Stop};
pub use options::SolveOptions;
use plan::Routine;
use run::Solver;

/// Enough stack for the deepest program that the limits admit. Only what is used is touched.
const DEEP_STACK: usize = 64 << 20;

/// The finest tolerance that is tried before a roll is given up as having no end.
const FINEST: f64 = 1e-240;

/// When whole numbers are over the budget, floats are tried on one part in so many of it.
const TRIAL_SHARE: u64 = 4;

/// The steps in which one throw must end, for many throws to be advised.
const TRIAL_STEPS: u64 = 5_000_000;

impl Program {
    /// Works out the chance of every outcome of a roll.
    pub fn solve(
        &self,
        id: RollId,
        args: &[i64],
        options: &SolveOptions,
    ) -> Result<Distribution, Diagnostic> {
        if History::within(self, id, args).is_some() {
            return Err(Diagnostic::new("a throw that is half done cannot be solved"));
        }
        self.check_arguments(id, args)?;
        if !(options.tail > 0.0 && options.tail < 1.0) {
            return Err(
                Diagnostic::new("the tail must be above 0 and below 1").help("the usual is 1e-12")
            );
        }
        self.with_stack_for(id, || {
            let solve = |options: &SolveOptions| {
                Problem { program: self, id, args, options, meter: Meter::new(options) }
                    .distribution()
            };
            solve(options).map_err(|stop| {
                let error = report(*stop, self, id);
                if !error.is_over_budget() {
                    return error;
                }
                let floats = options.clone().exact(false).budget(options.budget / TRIAL_SHARE);
                self.with_advice(error, id, args, options.exact && solve(&floats).is_ok())
            })
        })
    }

    /// Only what has been seen to work is advised.
    #[cold]
    fn with_advice(
        &self,
        mut error: Diagnostic,
        id: RollId,
        args: &[i64],
        floats_do: bool,
    ) -> Diagnostic {
        if floats_do {
            error = error.help("without `--exact`, this is solved to within 1e-12");
        }
        error = error.help("raise the budget with `--budget`");
        let mut roller = Roller::with_budget(TRIAL_STEPS);
        // A throw that comes to a choice would have to solve it all.
        match !self.has_choices(id)
            && roller.throw(self, id, args, &mut SeededFaces::new(0)).is_ok()
        {
            true => error
                .help("or estimate the odds by throwing it many times: `sandtable roll --times N`"),
            false => error,
        }
    }

    /// The best play in a roll that has choices, in every case that can arise.
    pub(crate) fn find_strategy(&self, id: RollId, args: &[Value]) -> Result<Strategy, Diagnostic> {
        self.with_stack_for(id, || {
            let options = SolveOptions::default();
            let mut solver = Solver::<f64>::new(self, Meter::new(&options), options.tail);
            solver.strategy(id, args).map_err(|stop| {
                report(*stop, self, id)
                    .help("to make a choice in the best way, the roll has to be solved")
            })
        })
    }

    fn with_stack_for<T: Send>(
        &self,
        id: RollId,
        work: impl FnOnce() -> Result<T, Diagnostic> + Send,
    ) -> Result<T, Diagnostic> {
        if is_shallow(&self.code, id) {
            return work();
        }
        std::thread::scope(|scope| {
            match std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, work) {
                Ok(thread) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(error) => Err(Diagnostic::new(format!("cannot start solving: {error}"))),
            }
        })
    }
}

/// Whether any thread has stack enough. Besides nesting, solving recurses through `else if`s and
/// through pools that are named one from another.
fn is_shallow(code: &Code, id: RollId) -> bool {
    code.rolls[id.index()].depth <= 40 && code.else_ifs <= 40 && code.pool_slots <= 100
}

struct Problem<'a> {
    program: &'a Program,
    id: RollId,
    args: &'a [i64],
    options: &'a SolveOptions,
    meter: Meter,
}

impl Problem<'_> {
    fn distribution(&self) -> Solved<Distribution> {
        let mut play = Vec::new();
        let mut distribution = self.odds(&mut play)?;
        distribution.play = play;
        Ok(distribution)
    }

    fn odds(&self, play: &mut Vec<PlayTable>) -> Solved<Distribution> {
        let exact = self.options.exact;
        if !exact {
            match self.table::<f64>(play) {
                Ok((Table { width, values, mut weights, cut, .. }, _)) => {
                    // Rounding drifts over many rounds of a loop, but the true total is known.
                    debug_assert!((weights.iter().sum::<f64>() + cut - 1.0).abs() < 1e-8);
                    algebra::scale_to(&mut weights, 1.0 - cut);
                    return Ok(Distribution::from_floats(width, values, weights, cut));
                }
                Err(stop) if matches!(stop.cause, Cause::Imprecise) => {}
                Err(stop) => return Err(stop),
            }
        }
        let (Table { width, values, weights, cut, .. }, whole) = self.table::<Natural>(play)?;
        if exact {
            return Ok(Distribution::from_weights(width, values, weights, whole, cut > 0.0));
        }
        let probabilities = weights.iter().map(|weight| weight.over(&whole)).collect();
        Ok(Distribution::from_floats(width, values, probabilities, cut))
    }

    /// Each endless part is cut off at a tolerance. Many such parts may together leave more than
    /// the tail open, and then it is all done again more finely.
    fn table<W: Weight>(&self, play: &mut Vec<PlayTable>) -> Solved<(Table<W>, W)> {
        let mut tolerance = self.options.tail;
        loop {
            let mut solver = Solver::<W>::new(self.program, self.meter.clone(), tolerance);
            solver.notes_play = self.options.play;
            let has_lists = !self.program.code.rolls[self.id.index()].lists.is_empty();
            let handles = has_lists.then(|| solver.handles(self.id, self.args)).transpose()?;
            let law =
                solver.routine(Routine::Roll(self.id), handles.as_deref().unwrap_or(self.args))?;
            let cut = law.cut();
            if cut < self.options.tail {
                *play = solver.play_tables();
                return solver.finish(law);
            }
            if tolerance <= FINEST {
                let error = Diagnostic::new(format!(
                    "a chance of {cut:.3e} that this roll has not ended is left open"
                ));
                return Err(Cause::Failed(error.help("look for a loop that can never end")).stop());
            }
            let finer = if cut > 0.01 { tolerance } else { 0.25 * self.options.tail / cut };
            tolerance = (tolerance * finer.min(0.25)).max(FINEST);
        }
    }
}

fn report(stop: Stop, program: &Program, id: RollId) -> Diagnostic {
    let (source, whole) = (program.source(), program.signature(id).span.clone());
    let span = stop.span.map_or(whole, |span| span.range());
    let lacking = match stop.cause {
        Cause::Fault(fault) => {
            return fault.at(source, sandtable_text::Span::new(span.start, span.end));
        }
        Cause::Failed(error) if error.place().is_some() => return error,
        Cause::Failed(error) => return error.at(source, span),
        Cause::Cancelled => return Diagnostic::new("solving was cancelled"),
        Cause::Unending => "loop may never end: it shows no sign of doing so within the budget",
        Cause::Memory => "has too many possibilities to keep within the budget for memory",
        Cause::Work | Cause::Imprecise => "takes more work to solve than the budget allows",
    };
    let error = Diagnostic::new(format!("this {lacking}")).at(source, span).over_budget();
    stop.note.into_iter().fold(error, Diagnostic::help)
}
