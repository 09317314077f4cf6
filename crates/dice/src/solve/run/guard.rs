//! Finds guards that change nothing, such as `if hits == 0 { return 0 }`.
//!
//! A branch on a sum of copies needs that sum done, and all that follows then costs far more. But if
//! one row alone takes the guard's arm, both arms can be tried on that row. Where both are certain
//! to give the same, every row may as well take the main arm, and the sum can stay undone.
//!
//! Where they give different things, whole numbers can still let every row take the main arm. What
//! the guard's few rows then wrongly give is worked out apart, and taken off at the end.

use super::branch::{Fork, Rows};
use super::{Factor, Frame, Law, Solver, State};
use crate::solve::algebra::{Row, Share, Table, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::{Action, Step};

/// The work that trying a guard may take: this much, and some more for each row at stake.
const RATION: usize = 30_000;
const RATION_FOR_A_ROW: usize = 200;

/// A guard is rare if there are this many rows for each that takes it.
const RARE: usize = 8;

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

    /// The arm that all the rows may take, once a guard that returns for a few has been allowed for.
    pub(super) fn past_rare_guard(
        &mut self,
        fork: &Fork,
        joint: &Factor<W>,
        rows: &[Rows],
        state: &State<W>,
    ) -> Solved<Option<usize>> {
        let returns =
            |steps: &[Step]| steps.last().is_some_and(|it| matches!(it.action, Action::Return(_)));
        let is_rare = |&guard: &usize| {
            RARE * rows[guard].len() <= rows[1 - guard].len() && returns(&fork.arms[guard].steps)
        };
        let can_subtract =
            W::EXACT && self.frame.trials == 1 && joint.table().cut == 0.0 && returns(fork.rest);
        let Some(guard) = (0..2).filter(|_| can_subtract && rows.len() == 2).find(is_rare) else {
            return Ok(None);
        };
        let (main, meter) = (&fork.arms[1 - guard], self.algebra.meter.clone());
        let wrong = meter.attempt(
            rows[guard].len() * (RATION + RATION_FOR_A_ROW * rows[1 - guard].len()),
            || {
                self.in_frame(Frame::new(self.frame.env.clone(), self.frame.width), |solver| {
                    let entry = solver.entering(main, joint, &rows[guard], state.clone())?;
                    solver
                        .block(main, entry)?
                        .map(|state| solver.steps(fork.rest, state))
                        .transpose()?;
                    Ok(std::mem::take(&mut solver.frame.out))
                })
            },
        );
        let Some(wrong) = wrong.filter(|out| out.cut == 0.0) else { return Ok(None) };
        self.frame.out.wrong.extend(wrong.returns);
        let entry = self.entering(&fork.arms[guard], joint, &rows[guard], state.clone())?;
        self.block(&fork.arms[guard], entry).map(|_| Some(1 - guard))
    }

    /// A table less what was wrongly returned.
    pub(super) fn corrected(
        &mut self,
        all: Table<W>,
        wrong: &[(Share<W>, Law<W>)],
    ) -> Solved<Table<W>> {
        let wrong = self.mixture(wrong, all.width)?;
        let mut scale = all.scale.clone();
        scale.cover(&wrong.scale);
        let [own_lift, wrong_lift] = [&all, &wrong].map(|it| self.algebra.lift(&it.scale, &scale));
        let (own_lift, wrong_lift, mut all) = (own_lift?, wrong_lift?, all.sorted());
        self.spend(all.len() * W::cost(all.limbs(), own_lift.limbs()))?;
        all.weights.iter_mut().for_each(|weight| weight.multiply(&own_lift));
        let rows = Vec::from_iter(all.values.chunks_exact(all.width));
        for (row, weight) in wrong.rows() {
            let (Ok(at), weight) = (rows.binary_search(&row), weight.times(&wrong_lift)) else {
                continue;
            };
            match (
                all.weights[at].compare(&weight).is_gt(),
                all.weights[at].exact_mut().zip(weight.exact()),
            ) {
                (true, Some((own, weight))) => own.subtract(weight),
                _ => all.weights[at] = W::zero(),
            }
        }
        all.scale = scale;
        let left = Vec::from_iter((0..all.len()).filter(|&row| !all.weights[row].is_zero()));
        if left.len() == all.len() { Ok(all) } else { self.algebra.select(&all, &left) }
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
