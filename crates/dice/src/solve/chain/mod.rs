//! Loops, as Markov chains over the values that they carry from round to round.
//!
//! `explore` lists the states. If they are finite, `finite` solves the chain exactly. If not, or if
//! the rounds are counted, `stepping` pushes the probability on one round at a time.

mod cycle;
mod explore;
mod finite;
mod grid;
mod lazy_weights;
mod moves;
mod order;
mod stepping;

use std::rc::Rc;

use super::algebra::{Keys, Row, Scale, Table, Weight};
use super::meter::{Lease, Solved};
use super::plan::{Loop, Step, Var};
use super::run::{Factor, Law, Solver, State};
use grid::Grid;
use moves::{Moves, Round};

/// The first value of an end's row says what kind it is.
const EXIT: i64 = 0;
const RETURN: i64 = 1;

/// The columns of a state. Only the first `control` affect what a round does.
#[derive(Clone)]
struct Layout {
    /// Those that are carried, those read from outside, those only tied to these, and the totals.
    vars: Vec<Var>,
    carried: usize,
    control: usize,
    /// How many of the last columns are totals.
    totals: usize,
    /// The columns that are needed after the loop.
    kept: Vec<usize>,
    /// The width of an end: its kind, and room for the kept columns or for what is returned.
    end_width: usize,
}

struct Chain<'a, 'p, W> {
    solver: &'a mut Solver<'p, W>,
    planned: &'a Loop,
    layout: Layout,
    states: Keys,
    /// The ways of leaving.
    ends: Keys,
    moves: Vec<Option<Rc<Moves<W>>>>,
    /// Rounds by their controlling columns, where states have others.
    controls: Keys,
    rounds: Vec<Option<Rc<Round<W>>>>,
    grid: Grid,
    room: Lease,
}

/// Some probability that comes to a state from before the loop.
struct Entry<W> {
    state: usize,
    weight: W,
    /// How many rounds it goes, in a `repeat`.
    rounds: i64,
}

/// The weight of each end, and the probability left open.
struct Outcome<W> {
    ends: Vec<W>,
    scale: Scale,
    cut: f64,
}

impl Layout {
    fn new(step: &Step, planned: &Loop, uncertain: &[Var], result_width: usize) -> Self {
        let mut vars = planned.carried.clone();
        vars.extend(uncertain.iter().filter(|var| planned.reads.contains(var)));
        let control = vars.len();
        let tied = uncertain.iter().filter(|var| !vars.contains(var) && !step.frees.contains(var));
        vars.extend(tied.copied().collect::<Vec<_>>());
        vars.extend(&planned.totals);
        let kept: Vec<_> =
            (0..vars.len()).filter(|&column| !step.frees.contains(&vars[column])).collect();
        let end_width = 1 + kept.len().max(result_width);
        Self {
            vars,
            carried: planned.carried.len(),
            control,
            totals: planned.totals.len(),
            kept,
            end_width,
        }
    }
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn run_loop(
        &mut self,
        step: &Step,
        planned: &Loop,
        state: &mut State<W>,
    ) -> Solved<()> {
        let joint = self.joint(&state.take(&step.reads))?;
        let layout = Layout::new(step, planned, &joint.vars, self.frame.width);
        let mut chain = Chain::new(self, planned, layout);
        let entries = chain.enter(&joint)?;
        let outcome = chain.solve(entries, &joint.table().scale).map_err(|mut stop| {
            // What runs out of budget in the end is seldom what used it up.
            if stop.is_over_budget() && stop.note.is_none() && chain.states.len() > 100 {
                stop.span = Some(step.span);
                stop.note =
                    Some(format!("this loop had reached {} different states", chain.states.len()));
            }
            stop.at(step.span)
        })?;
        let (layout, cut) = (chain.layout.clone(), outcome.cut);
        let [exits, returns] = chain.tables(outcome)?;
        self.leave_open(cut, state)?;
        if returns.len() > 0 {
            self.frame.out.returns.push((self.mass(state)?, Law::of(returns)));
        }
        let vars = layout.kept.iter().map(|&column| layout.vars[column]).collect();
        self.install(Factor::new(vars, exits), state)
    }
}

impl<'a, 'p, W: Weight> Chain<'a, 'p, W> {
    fn new(solver: &'a mut Solver<'p, W>, planned: &'a Loop, layout: Layout) -> Self {
        Self {
            states: Keys::new(layout.vars.len()),
            ends: Keys::new(layout.end_width),
            moves: Vec::new(),
            controls: Keys::new(layout.control),
            rounds: Vec::new(),
            grid: Grid::new(&solver.algebra.meter),
            room: solver.algebra.meter.empty_lease(),
            solver,
            planned,
            layout,
        }
    }

    fn enter(&mut self, joint: &Factor<W>) -> Solved<Vec<Entry<W>>> {
        let mut entries = Vec::with_capacity(joint.table().len());
        self.room.grow(joint.table().len() * (16 + W::bytes(joint.table().limbs())))?;
        self.planned.totals.iter().for_each(|&var| self.solver.frame.env[var as usize] = 0);
        for (row, weight) in joint.table().rows() {
            joint.load(row, &mut self.solver.frame.env);
            let env = &self.solver.frame.env;
            let rounds = self.planned.count.as_ref().map_or(Ok(0), |count| count.value(env))?;
            let key: Row = self.layout.vars.iter().map(|&var| env[var as usize]).collect();
            entries.push(Entry {
                state: self.state(&key)? as usize,
                weight: weight.clone(),
                rounds,
            });
        }
        Ok(entries)
    }

    fn solve(&mut self, entries: Vec<Entry<W>>, scale: &Scale) -> Solved<Outcome<W>> {
        if self.planned.count.is_some() {
            return self.repeat(entries, scale);
        }
        match self.explore()? {
            Some(trend) => {
                let components = self.components(&trend)?;
                self.solve_finite(&components, entries, scale)
            }
            None => self.step_until_unlikely(entries, scale),
        }
    }

    /// The number of a state, which may be new.
    #[inline]
    fn state(&mut self, row: &[i64]) -> Solved<u32> {
        self.room.meter.spend(self.states.cost())?;
        let id = self.states.intern(row);
        if id == self.moves.len() {
            // This allows for what ordering and solving the chain keep for each state.
            self.room.grow(self.states.row_bytes() + 120)?;
            self.room.meter.spend(150)?;
            self.moves.push(None);
        }
        Ok(id as u32)
    }

    fn return_of(&mut self, values: &[i64]) -> Solved<usize> {
        let mut row = Row::from_elem(0, self.layout.end_width);
        row[1..=values.len()].copy_from_slice(values);
        row[0] = RETURN;
        self.end(&row)
    }

    fn end(&mut self, row: &[i64]) -> Solved<usize> {
        self.room.meter.spend(20 + self.ends.cost())?;
        let (known, id) = (self.ends.len(), self.ends.intern(row));
        self.room.grow(if id == known { self.ends.row_bytes() } else { 0 })?;
        Ok(id)
    }

    /// The end at which the loop is left from a state.
    fn exit_from(&mut self, state: usize) -> Solved<usize> {
        let (mut row, state) = (Row::from_elem(0, self.layout.end_width), self.states.row(state));
        row[1..].iter_mut().zip(&self.layout.kept).for_each(|(cell, &from)| *cell = state[from]);
        row[0] = EXIT;
        self.end(&row)
    }

    /// What goes on after the loop, and what is returned from within it.
    fn tables(self, outcome: Outcome<W>) -> Solved<[Table<W>; 2]> {
        let widths = [self.layout.kept.len(), self.solver.frame.width];
        let mut parts = [EXIT, RETURN].map(|kind| {
            let rows = (0..self.ends.len()).filter(|&end| self.ends.row(end)[0] == kind).count();
            (Vec::with_capacity(rows * widths[kind as usize]), Vec::with_capacity(rows))
        });
        for (end, weight) in outcome.ends.into_iter().enumerate().filter(|end| !end.1.is_zero()) {
            let row = self.ends.row(end);
            let kind = row[0] as usize;
            parts[kind].0.extend_from_slice(&row[1..=widths[kind]]);
            parts[kind].1.push(weight);
        }
        let table = |width, (values, weights)| {
            self.solver.algebra.table(width, values, weights, outcome.scale.clone())
        };
        let [exits, returns] = parts;
        Ok([table(widths[0], exits)?, table(widths[1], returns)?])
    }
}
