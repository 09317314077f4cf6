//! Finds guards that change nothing, such as `if hits == 0 { return 0 }`.
//!
//! A branch on a sum of copies needs that sum done, and all that follows then costs far more. But if
//! one row alone takes the guard's arm, both arms can be tried on that row. Where both are certain
//! to give the same, every row may as well take the main arm, and the sum can stay undone.

use super::branch::{Fork, Rows};
use super::{Factor, Frame, Solver, State};
use crate::solve::algebra::{Row, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::Step;

/// The work that trying a guard may take: this much, and some more for each row at stake.
const RATION: usize = 30_000;
const RATION_FOR_A_ROW: usize = 200;

/// What is certain to come of an arm.
#[derive(PartialEq)]
enum Upshot {
    Returns(Row),
    /// It ends normally, with these values for the branch's `outs`.
    GoesOn(Row),
}

impl<W: Weight> Solver<'_, W> {
    /// The arm that all the rows may take, if the other is a guard that changes nothing. The state
    /// holds the factors that the selector does not read.
    pub(super) fn past_idle_guard(
        &mut self,
        fork: &Fork,
        joint: &Factor<W>,
        rows: &[Rows],
        state: &State<W>,
    ) -> Option<usize> {
        let (guard, main) = match rows {
            [a, b] if a.len() == 1 && b.len() > 1 => (0, 1),
            [a, b] if b.len() == 1 && a.len() > 1 => (1, 0),
            _ => return None,
        };
        let meter = self.algebra.meter.clone();
        let idle = meter.attempt(RATION + RATION_FOR_A_ROW * rows[main].len(), || {
            let mut upshot = |arm: usize, rest: &[Step]| {
                meter.spend(100 + self.frame.env.len())?;
                let mut aside = Frame::new(self.frame.env.clone(), self.frame.width);
                joint.load(joint.table().row(rows[guard][0]), &mut aside.env);
                self.in_frame(aside, |solver| solver.upshot(fork, arm, rest, state.clone()))
            };
            let Some(guarded) = upshot(guard, &[])? else { return Ok(false) };
            let rest = if matches!(guarded, Upshot::Returns(_)) { fork.rest } else { &[] };
            Ok(upshot(main, rest)? == Some(guarded))
        })?;
        idle.then_some(main)
    }

    /// Runs an arm and then some steps. Gives nothing unless the upshot is certain.
    fn upshot(
        &mut self,
        fork: &Fork,
        arm: usize,
        rest: &[Step],
        state: State<W>,
    ) -> Solved<Option<Upshot>> {
        let end = match self.block(&fork.arms[arm], state)? {
            Some(state) => self.steps(rest, state)?,
            None => None,
        };
        if self.frame.out.exit.is_some() || self.frame.out.cut > 0.0 {
            return Ok(None);
        }
        if let Some(end) = end {
            let certain = self.frame.out.returns.is_empty()
                && !end.factors.iter().any(|factor| factor.touches(fork.outs));
            let outs = fork.outs.iter().map(|&var| self.frame.env[var as usize]);
            return Ok(certain.then(|| Upshot::GoesOn(outs.collect())));
        }
        let returns = std::mem::take(&mut self.frame.out.returns);
        let returned = self.mixture(&returns, self.frame.width)?;
        Ok((returned.len() == 1).then(|| Upshot::Returns(Row::from_slice(returned.row(0)))))
    }
}
