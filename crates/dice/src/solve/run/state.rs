//! The joint distribution of the variables, as a product of independent factors.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Law, Solver};
use crate::solve::algebra::{Share, Table, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::Var;

pub(super) type Vars = SmallVec<[Var; 4]>;

/// Sums whose copies would together have more rows than this are better done apart.
const MOST_ROWS_IN_A_COPY: f64 = 1000.0;

/// Some variables that depend on each other and on no others, one for each column.
#[derive(Clone)]
pub(in crate::solve) struct Factor<W> {
    pub(in crate::solve) vars: Vars,
    pub(super) law: Law<W>,
}

impl<W: Weight> Factor<W> {
    pub(in crate::solve) fn new(vars: Vars, table: Table<W>) -> Self {
        Self { vars, law: Law::of(table) }
    }

    /// The table of one copy, which is the whole unless the factor is a sum left undone.
    pub(in crate::solve) fn table(&self) -> &Rc<Table<W>> {
        &self.law.table
    }

    pub(in crate::solve) fn column(&self, var: Var) -> Option<usize> {
        self.vars.iter().position(|&own| own == var)
    }

    pub(super) fn touches(&self, vars: &[Var]) -> bool {
        self.vars.iter().any(|var| vars.contains(var))
    }

    /// The columns that are still needed once some variables are not.
    pub(super) fn columns_without(&self, frees: &[Var]) -> SmallVec<[usize; 4]> {
        (0..self.vars.len()).filter(|&column| !frees.contains(&self.vars[column])).collect()
    }

    /// Makes a row the one in hand.
    #[inline]
    pub(in crate::solve) fn load(&self, row: &[i64], env: &mut [i64]) {
        for (&var, &value) in self.vars.iter().zip(row) {
            env[var as usize] = value;
        }
    }
}

/// The chance of being at some step with some values is the share times each factor's weight.
#[derive(Clone)]
pub(in crate::solve) struct State<W> {
    pub(in crate::solve) factors: Vec<Factor<W>>,
    pub(in crate::solve) share: Share<W>,
}

impl<W: Weight> State<W> {
    pub(super) fn certain() -> Self {
        Self { factors: Vec::new(), share: Share::certain() }
    }

    /// Takes out the factors that hold any of some variables.
    pub(in crate::solve) fn take(&mut self, vars: &[Var]) -> SmallVec<[Factor<W>; 2]> {
        let mut taken = SmallVec::new();
        self.factors.extract_if(.., |factor| factor.touches(vars)).for_each(|own| taken.push(own));
        taken
    }
}

impl<W: Weight> Solver<'_, W> {
    /// One factor for all of some, with their sums done.
    pub(in crate::solve) fn joint(&mut self, factors: &[Factor<W>]) -> Solved<Factor<W>> {
        let (mut joint, mut vars) = (None::<Rc<Table<W>>>, Vars::new());
        for factor in factors {
            vars.extend_from_slice(&factor.vars);
            let table = self.summed(&factor.law)?;
            joint = Some(match joint {
                Some(so_far) => Rc::new(self.algebra.join(&so_far, &table)?),
                None => table,
            });
        }
        let table = joint.map_or_else(|| self.algebra.unit(), Ok)?;
        Ok(Factor { vars, law: Law { table, copies: 1 } })
    }

    /// One factor for sums of equally many copies, with the sum still undone.
    pub(super) fn joint_of_one_copy(&mut self, factors: &[Factor<W>]) -> Solved<Option<Factor<W>>> {
        let copies = factors[0].law.copies;
        if copies == 1 || factors.iter().any(|factor| factor.law.copies != copies) {
            return Ok(None);
        }
        let rows: f64 = factors.iter().map(|factor| factor.table().len() as f64).product();
        if factors.len() > 1 && rows > MOST_ROWS_IN_A_COPY {
            return Ok(None);
        }
        let mut joint = factors[0].clone();
        for factor in &factors[1..] {
            joint.law.table = Rc::new(self.algebra.join(joint.table(), factor.table())?);
            joint.vars.extend_from_slice(&factor.vars);
        }
        Ok(Some(joint))
    }

    /// The table of some variables, among which are all those of the factors.
    pub(super) fn flatten(&mut self, factors: &[Factor<W>], vars: &[Var]) -> Solved<Table<W>> {
        let joint = self.joint(factors)?;
        let (table, env) = (joint.table(), &self.frame.env[..]);
        debug_assert!(joint.vars.iter().all(|var| vars.contains(var)));
        self.algebra.make_room(table.len() as f64, vars.len(), 0.75 * table.limbs() as f64)?;
        let columns: SmallVec<[_; 4]> = vars.iter().map(|&var| (var, joint.column(var))).collect();
        let mut values = Vec::with_capacity(table.len() * vars.len());
        for (row, _) in table.rows() {
            let value = |&(var, column): &(Var, Option<usize>)| {
                column.map_or(env[var as usize], |c| row[c])
            };
            values.extend(columns.iter().map(value));
        }
        self.algebra.table(vars.len(), values, table.weights.clone(), table.scale.clone())
    }

    /// Adds a factor to a state. Columns with only one value become certain.
    pub(in crate::solve) fn install(
        &mut self,
        mut factor: Factor<W>,
        state: &mut State<W>,
    ) -> Solved<()> {
        let table = factor.table().clone();
        if table.len() == 0 {
            state.share.weight = W::zero();
            return Ok(());
        }
        let mut certain = Vars::new();
        for (column, (&var, &first)) in factor.vars.iter().zip(table.row(0)).enumerate() {
            if table.column(column).all(|value| value == first) {
                self.frame.env[var as usize] = first.wrapping_mul(factor.law.copies as i64);
                certain.push(var);
            }
        }
        if certain.len() == factor.vars.len() {
            return self.absorb(&factor, &mut state.share);
        }
        if !certain.is_empty() {
            factor = self.without(&factor, &certain)?;
        }
        state.factors.push(factor);
        Ok(())
    }

    fn without(&self, factor: &Factor<W>, vars: &[Var]) -> Solved<Factor<W>> {
        let columns = factor.columns_without(vars);
        let table = Rc::new(self.algebra.project(factor.table(), &columns)?);
        let vars = columns.iter().map(|&column| factor.vars[column]).collect();
        Ok(Factor { vars, law: Law { table, copies: factor.law.copies } })
    }

    /// Forgets variables, merging the rows that differed only in them.
    pub(in crate::solve) fn release(&mut self, frees: &[Var], state: &mut State<W>) -> Solved<()> {
        if !state.factors.iter().any(|factor| factor.touches(frees)) {
            return Ok(());
        }
        for factor in state.take(frees) {
            if factor.vars.iter().all(|var| frees.contains(var)) {
                self.absorb(&factor, &mut state.share)?;
            } else {
                let rest = self.without(&factor, frees)?;
                self.install(rest, state)?;
            }
        }
        Ok(())
    }

    /// Multiplies a share by all of a factor's weight, which is most often exactly one.
    fn absorb(&self, factor: &Factor<W>, share: &mut Share<W>) -> Solved<()> {
        let (table, copies) = (factor.table(), factor.law.copies);
        self.spend(20 + table.len() * W::cost(table.limbs(), 1))?;
        let mut mass = table.mass();
        if copies > 1 && table.cut == 0.0
            || W::EXACT && mass.weight.exact() == self.algebra.whole(&mass.scale)?.exact()
        {
            return Ok(());
        }
        if mass.weight.limbs() <= 4 {
            self.algebra.reduce(std::slice::from_mut(&mut mass.weight), &mut mass.scale);
        }
        if copies > 1 {
            mass.scale = mass.scale.pow(copies);
            self.algebra.whole(&mass.scale)?;
            mass.weight = mass.weight.pow(copies);
        }
        self.spend(W::cost(share.weight.limbs(), mass.weight.limbs()))?;
        share.multiply(&mass);
        Ok(())
    }

    /// The chance of being in a state at all.
    pub(in crate::solve) fn mass(&self, state: &State<W>) -> Solved<Share<W>> {
        let mut share = state.share.clone();
        state.factors.iter().try_for_each(|factor| self.absorb(factor, &mut share))?;
        Ok(share)
    }

    /// Notes that some of a factor's probability was left open. The state holds the other factors.
    pub(in crate::solve) fn leave_open(&mut self, cut: f64, state: &State<W>) -> Solved<()> {
        if cut > 0.0 {
            let mut open = cut * self.algebra.probability(&state.share)?;
            for Factor { law, .. } in &state.factors {
                self.spend(law.table.len() * W::cost(law.table.limbs(), 1))?;
                open *= self.algebra.probability(&law.table.mass())?.powf(law.copies as f64);
            }
            self.frame.out.cut += open;
        }
        Ok(())
    }
}
