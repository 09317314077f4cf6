//! Steps that give variables their values by chance.

use std::rc::Rc;

use smallvec::SmallVec;

use super::state::Vars;
use super::{Factor, Law, Solver, State};
use crate::fault::{self, Fault};
use crate::limits::POOL_DICE;
use crate::solve::algebra::{Keys, Row, Scale, Table, Weight, any_of};
use crate::solve::meter::Solved;
use crate::solve::plan::{Chance, Draw, Step};

impl Draw {
    /// A parameter that cannot be worked out belongs to a question that fails where it is put, or
    /// is never put, so any value will do.
    fn params(&self, env: &[i64]) -> Row {
        let mut values = Row::new();
        self.params.iter().for_each(|param| values.push(param.value(env).unwrap_or(0)));
        values
    }

    /// The number of copies, or of one copy's part in it.
    fn copies(&self, env: &[i64], shift: i64) -> Solved<u64> {
        let Some(term) = &self.copies else { return Ok(1) };
        let copies = term.value(env)? + shift;
        match self.source {
            Chance::Pools(_) => Ok(fault::pool_size(copies)? as u64),
            _ => Ok(copies.max(0) as u64),
        }
    }
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn draw(&mut self, step: &Step, draw: &Draw, state: &mut State<W>) -> Solved<()> {
        let factors = state.take(&step.reads);
        let (factor, cut) = if factors.is_empty() {
            let (params, copies) = (draw.params(&self.frame.env), draw.copies(&self.frame.env, 0)?);
            let law = self.law(draw, &params, copies)?;
            let cut = law.cut();
            (Factor { vars: Vars::from_slice(&draw.outs), law }, cut)
        } else if let Some(drawn) = self.draw_for_one_copy(step, draw, &factors)? {
            drawn
        } else {
            let joint = self.joint(&factors)?;
            match self.draw_for_all_counts(step, draw, &joint)? {
                Some(factor) => (factor, 0.0),
                None => self.draw_by_rows(step, draw, &joint, 0)?,
            }
        };
        self.leave_open(cut, state)?;
        self.install(factor, state)
    }

    fn law(&mut self, draw: &Draw, params: &[i64], copies: u64) -> Solved<Law<W>> {
        if copies == 0 {
            return self.algebra.point(&vec![0; draw.outs.len()]).map(Law::of);
        }
        let law = match &draw.source {
            Chance::Routine(routine) => self.routine(*routine, params),
            Chance::Face => {
                self.remembered(0, params, |solver| solver.algebra.die(params[0]).map(Law::of))
            }
            Chance::Pools(question) => self
                .remembered(draw.id, params, |solver| solver.answer(question, params).map(Law::of)),
            Chance::Round(body) => self.remembered(draw.id, params, |solver| {
                let (state, mut out) = solver.trial(body)?;
                if let Some(state) = state {
                    out.returns.push((state.share, solver.law_of(&state.factors, &draw.outs)?));
                }
                solver.returned(out, draw.outs.len())
            }),
        }?;
        let copies = law.copies.checked_mul(copies).filter(|&copies| copies <= i64::MAX as u64);
        let copies = copies.filter(|&copies| law.table.fits(copies)).ok_or(Fault::Overflow)?;
        Ok(Law { copies, ..law })
    }

    /// A draw whose number of copies is itself a sum of copies, such as a roll to wound for each
    /// hit, is made for one of those copies. The sum is still left undone.
    fn draw_for_one_copy(
        &mut self,
        step: &Step,
        draw: &Draw,
        factors: &[Factor<W>],
    ) -> Solved<Option<(Factor<W>, f64)>> {
        let Some(count) = &draw.copies else { return Ok(None) };
        let Some(joint) = self.joint_of_one_copy(factors)? else { return Ok(None) };
        if draw.params.iter().any(|param| joint.touches(&param.vars())) {
            return Ok(None);
        }
        let Some(shift) = joint.shift_for_one_copy(count, &mut self.frame.env) else {
            return Ok(None);
        };
        let copies = joint.law.copies;
        for (row, _) in joint.table().rows() {
            joint.load(row, &mut self.frame.env);
            if !(0..=POOL_DICE / copies as i64).contains(&(count.value(&self.frame.env)? + shift)) {
                return Ok(None);
            }
        }
        let (factor, lost) = self.draw_by_rows(step, draw, &joint, shift)?;
        if !factor.table().fits(copies) {
            return Err(Fault::Overflow.into());
        }
        let cut = (1.0 - joint.law.cut()) * any_of(copies, lost / (1.0 - joint.table().cut));
        Ok(Some((factor, cut)))
    }

    /// A draw that depends on the rows only for its number of copies, and is the last to need them.
    fn draw_for_all_counts(
        &mut self,
        step: &Step,
        draw: &Draw,
        joint: &Factor<W>,
    ) -> Solved<Option<Factor<W>>> {
        let table = joint.table();
        let varies = draw.params.iter().any(|param| joint.touches(&param.vars()));
        let needed = joint.vars.iter().any(|var| !step.frees.contains(var));
        if draw.copies.is_none() || varies || needed || draw.outs.len() != 1 {
            return Ok(None);
        }
        self.spend(table.len() * (8 + step.cost))?;
        let mut counts = self.algebra.tally(1, table.len());
        for (row, weight) in table.rows() {
            joint.load(row, &mut self.frame.env);
            counts.add(&[draw.copies(&self.frame.env, 0)? as i64], weight)?;
        }
        let counts = counts.finish(table.scale.clone())?.with_cut(table.cut);
        if counts.len() == 1 {
            return Ok(None);
        }
        let each = self.law(draw, &draw.params(&self.frame.env), 1)?;
        let each = self.summed(&each)?;
        let sum = self.algebra.compound(&counts, &each)?;
        Ok(sum.map(|table| Factor::new(Vars::from_slice(&draw.outs), table)))
    }

    /// Gives the new factor, and the probability that the draw leaves open.
    fn draw_by_rows(
        &mut self,
        step: &Step,
        draw: &Draw,
        joint: &Factor<W>,
        shift: i64,
    ) -> Solved<(Factor<W>, f64)> {
        let table = joint.table();
        let (laws, law_of_row) = self.laws_by_row(step, draw, joint, shift)?;
        let mut scale = Scale::default();
        laws.iter().for_each(|law| scale.cover(&law.scale));
        let lifts = laws.iter().map(|law| self.algebra.lift(&law.scale, &scale));
        let lifts = lifts.collect::<Solved<Vec<_>>>()?;
        let rows: usize = law_of_row.iter().map(|&law| laws[law].len()).sum();
        self.algebra.meter.foresee(15.0 * rows as f64, 0.0)?;

        let kept = joint.columns_without(&step.frees);
        let outs = (0..draw.outs.len()).filter(|&out| !step.frees.contains(&draw.outs[out]));
        let outs: SmallVec<[usize; 4]> = outs.collect();
        let mut tally = self.algebra.tally(kept.len() + outs.len(), rows);
        let mut key = Row::from_elem(0, kept.len() + outs.len());
        let (key, mut lost) = (&mut key[..], 0.0);
        let whole = laws
            .iter()
            .any(|law| law.cut > 0.0)
            .then(|| self.algebra.whole(&table.scale))
            .transpose()?;
        for ((row, weight), &law) in table.rows().zip(&law_of_row) {
            self.spend(W::cost(weight.limbs(), lifts[law].limbs()))?;
            let lifted = weight.times(&lifts[law]);
            key.iter_mut().zip(&kept).for_each(|(key, &column)| *key = row[column]);
            for (drawn, chance) in laws[law].rows() {
                key[kept.len()..].iter_mut().zip(&outs).for_each(|(key, &out)| *key = drawn[out]);
                tally.add_product(key, &lifted, chance)?;
            }
            lost += whole.as_ref().map_or(0.0, |whole| weight.over(whole) * laws[law].cut);
        }
        let kept = kept.iter().map(|&column| joint.vars[column]);
        let vars = kept.chain(outs.iter().map(|&out| draw.outs[out])).collect();
        let table = Rc::new(tally.finish(table.scale.times(&scale))?.with_cut(table.cut + lost));
        Ok((Factor { vars, law: Law { table, copies: joint.law.copies } }, lost))
    }

    /// The distinct laws that the rows call for, and which each calls for.
    fn laws_by_row(
        &mut self,
        step: &Step,
        draw: &Draw,
        joint: &Factor<W>,
        shift: i64,
    ) -> Solved<(Tables<W>, Vec<usize>)> {
        let (mut seen, mut laws) = (Keys::new(draw.params.len() + 1), Vec::new());
        let mut law_of_row = Vec::with_capacity(joint.table().len());
        for (row, _) in joint.table().rows() {
            self.spend(30 + step.cost + seen.cost())?;
            joint.load(row, &mut self.frame.env);
            let (mut key, copies) =
                (draw.params(&self.frame.env), draw.copies(&self.frame.env, shift)?);
            key.push(copies as i64);
            law_of_row.push(seen.intern(&key));
            if seen.len() > laws.len() {
                let law = self.law(draw, &key[..draw.params.len()], copies)?;
                laws.push(self.summed(&law)?);
            }
        }
        Ok((laws, law_of_row))
    }
}

type Tables<W> = Vec<Rc<Table<W>>>;
