//! Steps with no chance in them.

use std::rc::Rc;

use smallvec::smallvec;

use super::state::Vars;
use super::{Factor, Law, Solver, State};
use crate::arithmetic::Binary;
use crate::fault::{self, Fault};
use crate::solve::algebra::{Row, Weight};
use crate::solve::meter::{Cause, Solved};
use crate::solve::plan::{Complaint, Operator, Step, Term, Var};

/// From this many pairs on, an operator is worth a method of its own.
const MANY_PAIRS: usize = 64;

impl<W: Weight> Factor<W> {
    /// If a term is linear in this sum of copies, its value when all of them are zero.
    fn intercept(&self, term: &Term, env: &mut [i64]) -> Option<i64> {
        let reach = |var| {
            let (low, high) = self.table().bounds(self.column(var)?);
            Some(low.unsigned_abs().max(high.unsigned_abs()) as f64 * self.law.copies as f64)
        };
        self.vars.iter().for_each(|&var| env[var as usize] = 0);
        term.linear_reach(env, &reach).and_then(|_| term.value(env).ok())
    }

    /// The least and greatest value of a linear term, which it has when all the copies are alike.
    fn extremes(&self, term: &Term, env: &mut [i64]) -> Option<(i64, i64)> {
        self.intercept(term, env)?;
        self.table().rows().try_fold((i64::MAX, i64::MIN), |(low, high), (row, _)| {
            self.load_all_alike(row, env);
            term.value(env).ok().map(|value| (low.min(value), high.max(value)))
        })
    }

    /// Puts in hand the sum in which every copy has one row.
    fn load_all_alike(&self, row: &[i64], env: &mut [i64]) {
        for (&var, value) in self.vars.iter().zip(row) {
            env[var as usize] = value * self.law.copies as i64;
        }
    }

    /// Of a `min` or `max` that always takes the same side, as `max(0, hits - saves)` does, that side.
    fn without_idle_limits<'t>(&self, term: &'t Term, env: &mut [i64]) -> &'t Term {
        if let Term::Apply(application) = term
            && let Operator::Binary(op @ (Binary::Min | Binary::Max)) = application.operator
            && let [a, b] = &application.operands[..]
            && let (Some(of_a), Some(of_b)) = (self.extremes(a, env), self.extremes(b, env))
            && (of_a.1 <= of_b.0 || of_b.1 <= of_a.0)
        {
            return if (of_a.1 <= of_b.0) == (op == Binary::Min) { a } else { b };
        }
        term
    }

    /// If a term is itself a sum over the copies, what to add to its value for one copy's row to get
    /// that copy's part. So with `n` dice, `n - hits` is the sum of `1 - hit`.
    pub(super) fn shift_for_one_copy(&self, term: &Term, env: &mut [i64]) -> Option<i64> {
        let (intercept, copies) = (self.intercept(term, env)?, self.law.copies as i64);
        (intercept % copies == 0).then(|| intercept / copies - intercept)
    }
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn set(
        &mut self,
        step: &Step,
        var: Var,
        term: &Term,
        state: &mut State<W>,
    ) -> Solved<()> {
        let mut factors = state.take(&step.reads);
        if factors.is_empty() {
            self.frame.env[var as usize] = term.value(&self.frame.env)?;
            return Ok(());
        }
        if let &Term::Var(from) = term
            && step.frees.contains(&from)
        {
            factors[0].vars.iter_mut().filter(|own| **own == from).for_each(|own| *own = var);
            state.factors.extend(factors);
            return Ok(());
        }
        if let Some(joint) = self.joint_of_one_copy(&factors)?
            && let term = joint.without_idle_limits(term, &mut self.frame.env)
            && let Some(shift) = joint.shift_for_one_copy(term, &mut self.frame.env)
        {
            let factor = self.with_column(step, var, term, shift, &joint)?;
            return self.install(factor, state);
        }
        let factor = match self.pairwise(step, term, &factors)? {
            Some(law) => Factor { vars: smallvec![var], law },
            None if self.relabel(step, var, term, &mut factors)? => factors.swap_remove(0),
            None => {
                let joint = self.joint(&factors)?;
                self.with_column(step, var, term, 0, &joint)?
            }
        };
        self.install(factor, state)
    }

    /// Where a term only shifts or stretches a lone variable that is not needed afterward, no rows
    /// can merge, so the table can keep its weights. Tells whether that was so.
    fn relabel(
        &mut self,
        step: &Step,
        var: Var,
        term: &Term,
        factors: &mut [Factor<W>],
    ) -> Solved<bool> {
        let [factor] = factors else { return Ok(false) };
        let ([from], 1) = (&factor.vars[..], factor.law.copies) else { return Ok(false) };
        if !step.frees.contains(from) || Rc::strong_count(factor.table()) > 1 {
            return Ok(false);
        }
        self.spend(factor.table().len() * 2 * (4 + step.cost))?;
        let stretches =
            factor.extremes(term, &mut self.frame.env).is_some_and(|(low, high)| low < high);
        let Some(table) = Rc::get_mut(&mut factor.law.table).filter(|_| stretches) else {
            return Ok(false);
        };
        for value in &mut table.values {
            self.frame.env[*from as usize] = *value;
            *value = term.value(&self.frame.env)?;
        }
        factor.vars[0] = var;
        Ok(true)
    }

    /// Adds a column for a term, and drops those that the step frees.
    fn with_column(
        &mut self,
        step: &Step,
        var: Var,
        term: &Term,
        shift: i64,
        joint: &Factor<W>,
    ) -> Solved<Factor<W>> {
        let (table, kept) = (joint.table(), joint.columns_without(&step.frees));
        self.spend(table.len() * (8 + step.cost))?;
        let mut tally = self.algebra.tally(kept.len() + 1, table.len());
        let mut key: Row = smallvec![0; kept.len() + 1];
        let key = &mut key[..];
        for (row, weight) in table.rows() {
            joint.load(row, &mut self.frame.env);
            key.iter_mut().zip(&kept).for_each(|(key, &column)| *key = row[column]);
            key[kept.len()] = term.value(&self.frame.env)? + shift;
            tally.add(key, weight)?;
        }
        let vars: Vars = kept.iter().map(|&column| joint.vars[column]).chain([var]).collect();
        let table = Rc::new(tally.finish(table.scale.clone())?.with_cut(table.cut));
        Ok(Factor { vars, law: Law { table, copies: joint.law.copies } })
    }

    /// An operator on two independent variables that are not needed afterward.
    fn pairwise(
        &mut self,
        step: &Step,
        term: &Term,
        factors: &[Factor<W>],
    ) -> Solved<Option<Law<W>>> {
        let (Term::Apply(application), [first, second]) = (term, factors) else { return Ok(None) };
        let (&Operator::Binary(op), &[Term::Var(left), Term::Var(right)]) =
            (&application.operator, &application.operands[..])
        else {
            return Ok(None);
        };
        let (a, b) = if first.vars[..] == [left] { (first, second) } else { (second, first) };
        let alone = a.vars[..] == [left] && b.vars[..] == [right];
        if !alone || !step.frees.contains(&left) || !step.frees.contains(&right) {
            return Ok(None);
        }
        match op {
            Binary::Add => return self.add(&a.law, &b.law).map(Some),
            Binary::Subtract => {
                let negated = self.algebra.negated(b.table())?.filter(|it| it.fits(b.law.copies));
                let law = negated.map(|table| Law { table: Rc::new(table), copies: b.law.copies });
                return law.map(|law| self.add(&a.law, &law)).transpose();
            }
            _ => {}
        }
        let (a, b) = (self.summed(&a.law)?, self.summed(&b.law)?);
        if a.len() * b.len() < MANY_PAIRS {
            return Ok(None);
        }
        Ok(self.algebra.operate(op, &a, &b)?.map(Law::of))
    }

    /// Two sums of the same thing are one longer sum, which may still be left undone. Two single
    /// tables are not, since a branch may have left only part of each.
    fn add(&mut self, a: &Law<W>, b: &Law<W>) -> Solved<Law<W>> {
        let copies = a.copies + b.copies;
        self.spend(a.table.len())?;
        if (3..=i64::MAX as u64).contains(&copies)
            && a.table.is_like(&b.table)
            && a.table.fits(copies)
        {
            return Ok(Law { table: a.table.clone(), copies });
        }
        self.algebra.sum_of_powers((&a.table, a.copies), (&b.table, b.copies)).map(Law::of)
    }

    /// Leaves the state as it is, so that what was independent stays so.
    pub(super) fn check(
        &mut self,
        step: &Step,
        term: &Term,
        (low, high): (i64, i64),
        complaint: &Complaint,
        state: &State<W>,
    ) -> Solved<()> {
        let judge = |solver: &Self| match term.value(&solver.frame.env)? {
            value if (low..=high).contains(&value) => Ok(()),
            value => Err(solver.complain(complaint, value, step).stop()),
        };
        let factors = state.factors.iter().filter(|factor| factor.touches(&step.reads));
        let factors: Vec<_> = factors.cloned().collect();
        if factors.is_empty() {
            return judge(self);
        }
        // A linear term is at its extremes when all the copies are alike.
        let one_copy = self.joint_of_one_copy(&factors)?;
        let joint =
            match one_copy.filter(|joint| joint.intercept(term, &mut self.frame.env).is_some()) {
                Some(joint) => joint,
                None => self.joint(&factors)?,
            };
        self.spend(joint.table().len() * (8 + step.cost))?;
        for (row, _) in joint.table().rows() {
            joint.load_all_alike(row, &mut self.frame.env);
            judge(self)?;
        }
        Ok(())
    }

    #[cold]
    fn complain(&self, complaint: &Complaint, value: i64, step: &Step) -> Cause {
        let source = self.program.source();
        match complaint {
            Complaint::Argument(roll, index) => {
                let param = &self.program.signature(*roll).params[*index as usize];
                Cause::Failed(fault::bad_argument(source, step.span, param, value))
            }
            Complaint::Negative(what) => Cause::Fault(Fault::Negative(what, value)),
            Complaint::EmptyPool => Cause::Fault(Fault::EmptyPool),
            Complaint::Require(message) => Cause::Failed(source.error(step.span, message)),
            Complaint::None => Cause::Fault(Fault::Overflow),
        }
    }
}
