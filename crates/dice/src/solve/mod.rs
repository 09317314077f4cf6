//! Works out the chance of every outcome of a roll. `docs/solver.md` describes the methods.
//!
//! `plan` turns a roll and its arguments into steps, and `run` carries the joint distribution of
//! the variables forward through them. It hands questions about pools to `pool` and loops to
//! `chain`. All of them compute with the tables of `algebra`, in floats or in whole numbers.

mod algebra;
mod chain;
mod meter;
mod options;
mod plan;
mod pool;
mod run;

use crate::code::Code;
use crate::natural::Natural;
use crate::{Diagnostic, Distribution, Program, RollId};
use algebra::{Table, Weight};
use meter::{Cause, Meter, Solved, Stop};
pub use options::SolveOptions;
use plan::Routine;
use run::Solver;

/// Enough stack for the deepest program that the limits admit. Only what is used is touched.
const DEEP_STACK: usize = 64 << 20;

/// The finest tolerance that is tried before a roll is given up as having no end.
const FINEST: f64 = 1e-240;

impl Program {
    /// Works out the chance of every outcome of a roll.
    pub fn solve(
        &self,
        id: RollId,
        args: &[i64],
        options: &SolveOptions,
    ) -> Result<Distribution, Diagnostic> {
        self.check_arguments(id, args)?;
        if !(options.tail > 0.0 && options.tail < 1.0) {
            return Err(
                Diagnostic::new("the tail must be above 0 and below 1").help("the usual is 1e-12")
            );
        }
        let work = || {
            let problem =
                Problem { program: self, id, args, tail: options.tail, meter: Meter::new(options) };
            problem.distribution(options.exact).map_err(|stop| report(*stop, self, id, options))
        };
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
    tail: f64,
    meter: Meter,
}

impl Problem<'_> {
    fn distribution(&self, exact: bool) -> Solved<Distribution> {
        if !exact {
            match self.table::<f64>() {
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
        let (Table { width, values, weights, cut, .. }, whole) = self.table::<Natural>()?;
        if exact {
            return Ok(Distribution::from_weights(width, values, weights, whole, cut > 0.0));
        }
        let probabilities = weights.iter().map(|weight| weight.over(&whole)).collect();
        Ok(Distribution::from_floats(width, values, probabilities, cut))
    }

    /// Each endless part is cut off at a tolerance. Many such parts may together leave more than
    /// the tail open, and then it is all done again more finely.
    fn table<W: Weight>(&self) -> Solved<(Table<W>, W)> {
        let mut tolerance = self.tail;
        loop {
            let mut solver = Solver::<W>::new(self.program, self.meter.clone(), tolerance);
            let law = solver.routine(Routine::Roll(self.id), self.args)?;
            let cut = law.cut();
            if cut < self.tail {
                return solver.finish(law);
            }
            if tolerance <= FINEST {
                let error = Diagnostic::new(format!(
                    "a chance of {cut:.3e} that this roll has not ended is left open"
                ));
                return Err(Cause::Failed(error.help("look for a loop that can never end")).stop());
            }
            let finer = if cut > 0.01 { tolerance } else { 0.25 * self.tail / cut };
            tolerance = (tolerance * finer.min(0.25)).max(FINEST);
        }
    }
}

fn report(stop: Stop, program: &Program, id: RollId, options: &SolveOptions) -> Diagnostic {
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
    let mut error = Diagnostic::new(format!("this {lacking}")).at(source, span).over_budget();
    if let Some(note) = stop.note {
        error = error.help(note);
    }
    if options.exact {
        error = error.help("without `--exact`, solving takes much less");
    }
    error
        .help("raise the budget with `--budget`")
        .help("or estimate the odds by throwing it many times: `sandtable roll --times N`")
}
