//! Splits a state among the arms of a branch, and puts it together again.

use std::rc::Rc;

use smallvec::SmallVec;

use super::state::Vars;
use super::{Factor, Solver, State};
use crate::solve::algebra::{Row, Share, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::{Block, Step, Term, Var};

/// The rows by which an arm is entered.
pub(super) type Rows = SmallVec<[usize; 8]>;

/// A branch, and the steps that follow it in its block.
pub(super) struct Fork<'a> {
    pub(super) step: &'a Step,
    pub(super) selector: &'a Term,
    pub(super) arms: &'a [Block],
    pub(super) outs: &'a [Var],
    pub(super) rest: &'a [Step],
}

impl<W: Weight> Factor<W> {
    fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.table(), other.table())
            && self.law.copies == other.law.copies
            && self.vars == other.vars
    }
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn branch(&mut self, fork: &Fork, mut state: State<W>) -> Solved<Option<State<W>>> {
        let &Fork { step, selector, arms, outs, .. } = fork;
        let factors = state.take(&step.reads);
        if factors.is_empty() {
            return self.block(&arms[selector.value(&self.frame.env)? as usize], state);
        }
        let joint = self.joint(&factors)?;
        self.spend(joint.table().len() * (12 + step.cost) + 10 * arms.len())?;
        let mut rows = vec![Rows::new(); arms.len()];
        for (index, (row, _)) in joint.table().rows().enumerate() {
            joint.load(row, &mut self.frame.env);
            rows[selector.value(&self.frame.env)? as usize].push(index);
        }
        let mut only = rows.iter().position(|rows| rows.len() == joint.table().len());
        if only.is_none() && factors.iter().any(|factor| factor.law.copies > 1) {
            only = self.past_idle_guard(fork, &joint, &rows, &state);
            if only.is_none() {
                only = self.past_rare_guard(fork, &joint, &rows, &state)?;
            }
        }
        if let Some(arm) = only {
            state.factors.extend(factors);
            return self.block(&arms[arm], state);
        }

        // Any of these may come out of an arm certain, with a value that the next arm overwrites.
        let uncertain = state.factors.iter().chain([&joint]).flat_map(|factor| &factor.vars);
        let varying: Vars =
            uncertain.filter(|var| !step.frees.contains(var)).chain(outs).copied().collect();
        let mut ends = Vec::new();
        for (arm, rows) in arms.iter().zip(rows).filter(|(_, rows)| !rows.is_empty()) {
            self.spend(200 + 20 * varying.len())?;
            let entry = self.entering(arm, &joint, &rows, state.clone())?;
            if let Some(end) = self.block(arm, entry)? {
                ends.push((end, varying.iter().map(|&var| self.frame.env[var as usize]).collect()));
            }
        }
        self.merge(ends, &varying)
    }

    /// The state in which an arm is entered by some rows. Often all that it needs is their weight.
    pub(super) fn entering(
        &mut self,
        arm: &Block,
        joint: &Factor<W>,
        rows: &[usize],
        mut state: State<W>,
    ) -> Solved<State<W>> {
        let table = joint.table();
        if joint.vars.iter().all(|var| arm.frees.contains(var)) {
            let weight = W::sum(rows.iter().map(|&row| &table.weights[row]));
            let limbs = weight.limbs();
            self.spend(
                rows.len() * W::cost(limbs, 1) + W::cost(limbs, state.share.weight.limbs()),
            )?;
            let mut share = Share { weight, scale: table.scale.clone() };
            if limbs <= 4 {
                self.algebra.reduce(std::slice::from_mut(&mut share.weight), &mut share.scale);
            }
            state.share.multiply(&share);
        } else {
            let part = Factor::new(joint.vars.clone(), self.algebra.select(table, rows)?);
            self.install(part, &mut state)?;
        }
        Ok(state)
    }

    /// Factors that no arm touched stay apart. The rest become one.
    fn merge(
        &mut self,
        mut ends: Vec<(State<W>, Row)>,
        varying: &[Var],
    ) -> Solved<Option<State<W>>> {
        let restore = |values: &Row, env: &mut [i64]| {
            varying.iter().zip(values).for_each(|(&var, &value)| env[var as usize] = value);
        };
        if ends.len() <= 1 {
            ends.iter().for_each(|end| restore(&end.1, &mut self.frame.env));
            return Ok(ends.pop().map(|end| end.0));
        }
        self.spend(ends.len() * varying.len() * varying.len())?;
        let mut merged = State::certain();
        let in_all = |factor: &&Factor<W>| {
            ends.iter().all(|end| end.0.factors.iter().any(|own| own.is(factor)))
        };
        merged.factors.extend(ends[0].0.factors.iter().filter(in_all).cloned());
        let untouched = |var: Var| merged.factors.iter().any(|factor| factor.touches(&[var]));
        let vars: Vars = varying.iter().copied().filter(|&var| !untouched(var)).collect();
        let mut parts = Vec::with_capacity(ends.len());
        for (mut end, values) in ends {
            restore(&values, &mut self.frame.env);
            end.factors.retain(|factor| factor.touches(&vars));
            parts.push((end.share, self.flatten(&end.factors, &vars)?));
        }
        let table = self.algebra.mix(vars.len(), &parts)?;
        self.install(Factor::new(vars, table), &mut merged)?;
        Ok(Some(merged))
    }
}
