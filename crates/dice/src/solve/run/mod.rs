//! Carries the joint distribution of a plan's variables forward through its steps.

mod branch;
mod draw;
mod guard;
mod set;
mod state;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::algebra::{Algebra, Row, Share, Table, Weight, any_of};
use super::meter::{Lease, Meter, Solved};
use super::plan::{Action, Block, Planning, Routine, Step, Var};
use super::pool::PoolCache;
use super::walk::Walks;
use crate::Program;
use crate::fault::Fault;
use branch::Fork;
pub(super) use state::{Factor, State};

/// Room for each outcome's chance, and its chances of at least and at most, which callers will want.
const ANSWER_ROW_BYTES: usize = 250;

/// The distribution of something: that of the sum of so many independent copies of a table.
///
/// Leaving the sum undone lets a chain of counts be worked out for one die, and then summed once.
#[derive(Clone)]
pub(super) struct Law<W> {
    table: Rc<Table<W>>,
    copies: u64,
}

impl<W> Law<W> {
    pub(super) fn of(table: Table<W>) -> Self {
        Self { table: Rc::new(table), copies: 1 }
    }

    pub(super) fn cut(&self) -> f64 {
        any_of(self.copies, self.table.cut)
    }
}

/// One attempt at a solve.
pub(super) struct Solver<'p, W> {
    pub(super) program: &'p Program,
    pub(super) algebra: Algebra<W>,
    /// Each endless part stops once the probability that it leaves open is under this.
    pub(super) tolerance: f64,
    pub(super) pool_cache: PoolCache<W>,
    /// Whether the best play is to be put into tables.
    pub(super) notes_play: bool,
    /// Made when a roll is first walked through.
    pub(super) walks: Option<Box<Walks<W>>>,
    /// The run of the innermost routine.
    pub(super) frame: Frame<W>,
    planning: Planning<'p>,
    /// The laws worked out so far, by a number for the routine or draw, and then its parameters.
    laws: FxHashMap<Row, Law<W>>,
    laws_room: Lease,
}

/// One run of a plan.
pub(super) struct Frame<W> {
    /// The variables that are certain. The others' places hold the row in hand, or nothing useful.
    pub(super) env: Vec<i64>,
    /// The width of the plan's result.
    pub(super) width: usize,
    pub(super) out: Outflow<W>,
    /// How many blocks are being run apart: the plan's own, and then those of loops.
    trials: usize,
}

impl<W> Frame<W> {
    fn new(env: Vec<i64>, width: usize) -> Self {
        Self { env, width, out: Outflow::default(), trials: 0 }
    }
}

/// Where probability has gone, other than on to the next step.
pub(super) struct Outflow<W> {
    pub(super) returns: Vec<(Share<W>, Law<W>)>,
    /// The part of those that a guard should have kept from being returned.
    wrong: Vec<(Share<W>, Law<W>)>,
    pub(super) exit: Option<Share<W>>,
    pub(super) cut: f64,
}

impl<W> Default for Outflow<W> {
    fn default() -> Self {
        Self { returns: Vec::new(), wrong: Vec::new(), exit: None, cut: 0.0 }
    }
}

impl<'p, W: Weight> Solver<'p, W> {
    pub(super) fn new(program: &'p Program, meter: Meter, tolerance: f64) -> Self {
        Self {
            program,
            tolerance,
            pool_cache: PoolCache::new(&meter),
            notes_play: false,
            walks: None,
            frame: Frame::new(Vec::new(), 0),
            planning: Planning::new(program, meter.clone()),
            laws: FxHashMap::default(),
            laws_room: meter.empty_lease(),
            algebra: Algebra::new(meter),
        }
    }

    pub(super) fn spend(&self, work: usize) -> Solved<()> {
        self.algebra.meter.spend(work)
    }

    pub(super) fn summed(&mut self, law: &Law<W>) -> Solved<Rc<Table<W>>> {
        self.algebra.power(&law.table, law.copies)
    }

    /// The law's outcomes in rising order, and their denominator.
    pub(super) fn finish(mut self, law: Law<W>) -> Solved<(Table<W>, W)> {
        let table = self.summed(&law)?;
        drop((law, self.laws, self.pool_cache, self.walks));
        self.algebra.forget_powers();
        let table = Rc::into_inner(table).expect("nothing else is left to hold the table").sorted();
        let each = ANSWER_ROW_BYTES + 16 * table.width + 12 * table.limbs();
        self.algebra.meter.foresee(0.0, table.len() as f64 * each as f64)?;
        let whole = self.algebra.whole(&table.scale)?;
        Ok((table, whole))
    }

    fn remembered(
        &mut self,
        id: i64,
        params: &[i64],
        work_out: impl FnOnce(&mut Self) -> Solved<Law<W>>,
    ) -> Solved<Law<W>> {
        let mut key = Row::from_slice(params);
        key.push(id);
        self.spend(40 + 2 * key.len())?;
        if let Some(law) = self.laws.get(&key) {
            return Ok(law.clone());
        }
        let law = work_out(self)?;
        if self.algebra.meter.is_crowded() && self.laws.len() > 1000 {
            self.laws = FxHashMap::default();
            self.laws_room.resize(0)?;
        }
        self.laws_room.grow(200 + 8 * key.len())?;
        self.spend(300)?;
        self.laws.insert(key, law.clone());
        Ok(law)
    }

    /// Routines are numbered below zero, apart from draws.
    pub(super) fn routine(&mut self, routine: Routine, args: &[i64]) -> Solved<Law<W>> {
        let id = match routine {
            Routine::Roll(roll) => -1 - 2 * roll.index() as i64,
            Routine::Value(id) => -2 - 2 * i64::from(id.0),
        };
        self.remembered(id, args, |solver| {
            let code = &solver.program.code;
            let (listed, conditional) = match routine {
                Routine::Roll(roll) => {
                    (code.rolls[roll.index()].listed, code.rolls[roll.index()].conditional)
                }
                Routine::Value(_) => (false, false),
            };
            let plan = if listed { None } else { solver.planning.plan(routine, args)? };
            let law = match plan {
                Some(plan) => {
                    solver.in_frame(Frame::new(vec![0; plan.vars], plan.width), |solver| {
                        let (_, out) = solver.trial(&plan.body)?;
                        solver.returned(out, plan.width)
                    })?
                }
                None => Law::of(solver.walk(routine, args)?),
            };
            if conditional { solver.on_condition(&law).map(Law::of) } else { Ok(law) }
        })
    }

    /// The outcomes whose last column says that what was given was so, scaled up to be the whole.
    #[cold]
    fn on_condition(&mut self, law: &Law<W>) -> Solved<Table<W>> {
        let all = self.summed(law)?;
        let width = all.width - 1;
        let (held, failed): (Vec<_>, Vec<_>) =
            (0..all.len()).partition(|&row| all.row(row)[width] != 0);
        if held.is_empty() && all.cut == 0.0 {
            return Err(Fault::NeverGiven.into());
        }
        let mut table =
            self.algebra.project(&self.algebra.select(&all, &held)?, &Vec::from_iter(0..width))?;
        let whole = self.algebra.whole(&all.scale)?;
        let mut rest = whole.clone();
        match (rest.exact_mut(), W::sum(failed.iter().map(|&row| &all.weights[row])).exact()) {
            (Some(rest), Some(failed)) => rest.subtract(failed),
            _ => {
                rest.discount(all.cut);
                rest.add(&W::sum(&table.weights));
            }
        }
        let Share { weight, scale } = self.algebra.reciprocal(&rest)?;
        table.weights.iter_mut().for_each(|own| own.multiply(&weight));
        table.scale = scale;
        Ok(table.with_cut(if all.cut > 0.0 { (all.cut / rest.over(&whole)).min(1.0) } else { 0.0 }))
    }

    /// Sets the frame in hand aside meanwhile, and takes it up again even after a failure.
    fn in_frame<T>(&mut self, frame: Frame<W>, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = run(self);
        self.frame = outer;
        result
    }

    /// The law of all that was returned.
    fn returned(&mut self, mut out: Outflow<W>, width: usize) -> Solved<Law<W>> {
        if let [(share, law)] = &mut out.returns[..]
            && share.is_certain()
        {
            if let (1, Some(table)) = (law.copies, Rc::get_mut(&mut law.table)) {
                table.cut = out.cut;
            }
            if (law.cut() - out.cut).abs() <= 1e-9 * out.cut {
                return Ok(law.clone());
            }
        }
        let mut table = self.mixture(&out.returns, width)?.with_cut(out.cut);
        if !out.wrong.is_empty() {
            table = self.corrected(table, &out.wrong)?;
        }
        if table.limbs() <= 4 {
            self.algebra.reduce(&mut table.weights, &mut table.scale);
        }
        Ok(Law::of(table))
    }

    pub(super) fn mixture(
        &mut self,
        laws: &[(Share<W>, Law<W>)],
        width: usize,
    ) -> Solved<Table<W>> {
        let parts = laws.iter().map(|(share, law)| Ok((share.clone(), self.summed(law)?)));
        let parts = parts.collect::<Solved<Vec<_>>>()?;
        self.algebra.mix(width, &parts)
    }

    /// Runs a block from certainty, apart from whatever the frame was doing.
    pub(super) fn trial(&mut self, block: &Block) -> Solved<(Option<State<W>>, Outflow<W>)> {
        let outer = std::mem::take(&mut self.frame.out);
        self.frame.trials += 1;
        let state = self.block(block, State::certain())?;
        self.frame.trials -= 1;
        Ok((state, std::mem::replace(&mut self.frame.out, outer)))
    }

    /// Gives what reaches the end of the block, if anything does.
    fn block(&mut self, block: &Block, mut state: State<W>) -> Solved<Option<State<W>>> {
        self.release(&block.frees, &mut state)?;
        self.steps(&block.steps, state)
    }

    fn steps(&mut self, mut steps: &[Step], mut state: State<W>) -> Solved<Option<State<W>>> {
        while let Some(step) = steps.split_off_first() {
            match self.step(step, steps, state).map_err(|stop| stop.at(step.span))? {
                Some(next) if !next.share.weight.is_zero() => state = next,
                _ => return Ok(None),
            }
        }
        Ok(Some(state))
    }

    /// `rest` is what follows the step in its block.
    fn step(
        &mut self,
        step: &Step,
        rest: &[Step],
        mut state: State<W>,
    ) -> Solved<Option<State<W>>> {
        self.spend(30 + step.cost + 4 * state.factors.len() * (1 + step.reads.len()))?;
        match &step.action {
            Action::Set { var, term, .. } => self.set(step, *var, term, &mut state)?,
            Action::Check { term, bounds, complaint } => {
                self.check(step, term, *bounds, complaint, &state)?;
            }
            Action::Draw(draw) => self.draw(step, draw, &mut state)?,
            Action::Loop(planned) => self.run_loop(step, planned, &mut state)?,
            Action::Branch { selector, arms, outs } => {
                return self.branch(&Fork { step, selector, arms, outs, rest }, state);
            }
            Action::Exit => {
                self.frame.out.exit = Some(self.mass(&state)?);
                return Ok(None);
            }
            Action::Return(vars) => {
                let law = self.law_of(&state.factors, vars)?;
                self.frame.out.returns.push((state.share, law));
                return Ok(None);
            }
            Action::Pending(_) => {}
        }
        self.release(&step.frees, &mut state)?;
        Ok(Some(state))
    }

    /// The joint law of some variables, among which are all those of the factors.
    fn law_of(&mut self, factors: &[Factor<W>], vars: &[Var]) -> Solved<Law<W>> {
        if let [factor] = factors {
            let columns = vars.iter().map(|&var| factor.column(var));
            match columns.collect::<Option<Vec<_>>>() {
                Some(_) if factor.vars[..] == *vars => return Ok(factor.law.clone()),
                Some(columns) => {
                    let table = Rc::new(self.algebra.project(&factor.law.table, &columns)?);
                    return Ok(Law { table, copies: factor.law.copies });
                }
                None => {}
            }
        }
        self.flatten(factors, vars).map(Law::of)
    }
}
