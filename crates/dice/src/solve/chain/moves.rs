//! Where one round may take a state.
//!
//! A round often changes its variables independently, as when two sides fire at once. Its weights
//! are then an outer product, kept as the two short rows. Such moves are cheap to make again, so
//! large ones are not kept.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Chain;
use crate::fault::Fault;
use crate::solve::algebra::{Row, Scale, Share, Table, Weight};
use crate::solve::meter::{Lease, Solved};
use crate::solve::run::{Factor, State};

/// An outer product with no more entries than this is kept like any other.
const FEW_MOVES: usize = 256;

/// One of the two independent parts of what a round does.
pub(super) struct Part<W> {
    /// The column of the state that each column of the table gives, or adds to.
    pub(super) columns: SmallVec<[usize; 4]>,
    pub(super) table: Rc<Table<W>>,
    /// The table's weights, over the round's scale.
    pub(super) weights: Vec<W>,
}

/// What one round does, given the columns that control it.
pub(super) struct Round<W> {
    /// The carried values and the additions to totals that are certain; zero in other columns.
    certain: Row,
    /// Has no weights if no path goes round again.
    pub(super) outer: Part<W>,
    pub(super) inner: Part<W>,
    /// The weight of leaving the loop, or zero.
    pub(super) exit: W,
    pub(super) returns: Vec<(usize, W)>,
    pub(super) scale: Scale,
    pub(super) cut: f64,
    _room: Lease,
}

pub(super) struct Moves<W> {
    pub(super) round: Rc<Round<W>>,
    /// The next state for each outer row and, within that, each inner row.
    pub(super) targets: Vec<u32>,
    /// The end that leaving the loop comes to.
    pub(super) exit: Option<usize>,
    _room: Lease,
}

impl<W: Weight> Moves<W> {
    pub(super) fn weight(&self, edge: usize) -> W {
        let Round { outer, inner, .. } = &*self.round;
        outer.weights[edge / inner.weights.len()].times(&inner.weights[edge % inner.weights.len()])
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = (usize, &W)> {
        let returns = self.round.returns.iter().map(|(end, weight)| (*end, weight));
        returns.chain(self.exit.map(|end| (end, &self.round.exit)))
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&*self.round, &*other.round);
        self.targets == other.targets
            && (&a.outer.weights, &a.inner.weights) == (&b.outer.weights, &b.inner.weights)
            && (&a.scale, a.cut) == (&b.scale, b.cut)
            && self.ends().eq(other.ends())
    }

    /// Whether there is any way on but to its targets.
    pub(super) fn leaks(&self) -> bool {
        self.ends().next().is_some() || self.round.cut > 0.0
    }
}

impl<W: Weight> Round<W> {
    /// The lowest and highest value that the round gives, or adds to, each column.
    pub(super) fn bounds(&self) -> SmallVec<[(i64, i64); 4]> {
        let mut bounds: SmallVec<_> = self.certain.iter().map(|&value| (value, value)).collect();
        for part in [&self.outer, &self.inner] {
            for (own, &column) in part.columns.iter().enumerate() {
                bounds[column] = part.table.bounds(own);
            }
        }
        bounds
    }
}

impl<W: Weight> Chain<'_, '_, W> {
    /// With `again`, they are wanted so often that even large ones are worth keeping.
    #[inline]
    pub(super) fn moves(&mut self, state: usize, again: bool) -> Solved<Rc<Moves<W>>> {
        match &self.moves[state] {
            Some(moves) => Ok(moves.clone()),
            None => self.new_moves(state, again),
        }
    }

    fn new_moves(&mut self, state: usize, again: bool) -> Solved<Rc<Moves<W>>> {
        let round = self.round(state)?;
        let edges = round.outer.weights.len() * round.inner.weights.len();
        let room = self.room.meter.lease(130 + 4 * edges)?;
        self.room.meter.spend(250)?;
        let targets = if edges == 0 { Vec::new() } else { self.targets(state, &round)? };
        let exit = if round.exit.is_zero() { None } else { Some(self.exit_from(state)?) };
        let wanted = again || edges <= FEW_MOVES || round.outer.weights.len() == 1;
        let moves = Rc::new(Moves { round, targets, exit, _room: room });
        if wanted && !self.room.meter.is_crowded() {
            self.moves[state] = Some(moves.clone());
        }
        Ok(moves)
    }

    fn targets(&mut self, state: usize, round: &Round<W>) -> Solved<Vec<u32>> {
        let mut base = Row::from_slice(self.states.row(state));
        base[..self.layout.carried].fill(0);
        let mut bounds = round.bounds();
        for ((base, (low, high)), certain) in base.iter_mut().zip(&mut bounds).zip(&round.certain) {
            *low = base.checked_add(*low).ok_or(Fault::Overflow)?;
            *high = base.checked_add(*high).ok_or(Fault::Overflow)?;
            *base += certain;
        }
        let (outer, inner) = (&round.outer, &round.inner);
        let (mut key, width) = (Row::from_slice(&base), inner.weights.len());
        let mut target = |chain: &mut Self, outer_row: usize, inner_row: usize| {
            for (part, row) in [(outer, outer_row), (inner, inner_row)] {
                for (&column, value) in part.columns.iter().zip(part.table.row(row)) {
                    key[column] = base[column] + value;
                }
            }
            chain.state(&key)
        };
        let mut targets = Vec::with_capacity(outer.weights.len() * width);
        if targets.capacity() <= FEW_MOVES || outer.weights.len() == 1 || !self.grid.cover(&bounds)
        {
            for edge in 0..outer.weights.len() * width {
                targets.push(target(self, edge / width, edge % width)?);
            }
            return Ok(targets);
        }
        let (origin, outer_cells, inner_cells) =
            (self.grid.cell(&base), self.grid.offsets(outer), self.grid.offsets(inner));
        for (outer_row, offset) in outer_cells.into_iter().enumerate() {
            self.room.meter.spend(10 + width)?;
            let (start, origin) = (targets.len(), origin.wrapping_add(offset));
            if self.grid.read(origin, &inner_cells, &mut targets) {
                continue;
            }
            for (inner_row, &offset) in inner_cells.iter().enumerate() {
                if targets[start + inner_row] == super::grid::UNKNOWN {
                    targets[start + inner_row] = target(self, outer_row, inner_row)?;
                    self.grid.write(origin.wrapping_add(offset), targets[start + inner_row]);
                }
            }
        }
        Ok(targets)
    }

    fn round(&mut self, state: usize) -> Solved<Rc<Round<W>>> {
        if self.layout.control == self.layout.vars.len() {
            return self.new_round(state).map(Rc::new);
        }
        let control = self.controls.intern(&self.states.row(state)[..self.layout.control]);
        self.rounds.resize(self.controls.len(), None);
        if let Some(round) = &self.rounds[control] {
            return Ok(round.clone());
        }
        let round = Rc::new(self.new_round(state)?);
        self.rounds[control] = Some(round.clone()).filter(|_| !self.room.meter.is_crowded());
        Ok(round)
    }

    fn new_round(&mut self, state: usize) -> Solved<Round<W>> {
        let Self { layout, states, solver, .. } = self;
        for (&var, &value) in layout.vars[..layout.control].iter().zip(states.row(state)) {
            solver.frame.env[var as usize] = value;
        }
        let (mut next, out) = self.solver.trial(&self.planned.body)?;
        if let Some(next) = &mut next {
            self.solver.release(&self.planned.totals[self.layout.totals..], next)?;
        }
        let returned = match &out.returns[..] {
            [] => None,
            laws => Some(self.solver.mixture(laws, self.solver.frame.width)?),
        };
        let (certain, [mut outer, mut inner], mut going) = self.parts(next)?;
        going.scale = going.scale.times(&outer.table.scale).times(&inner.table.scale);
        let mut scale = going.scale.clone();
        let others = out
            .exit
            .iter()
            .map(|exit| &exit.scale)
            .chain(returned.iter().map(|table| &table.scale));
        others.for_each(|other| scale.cover(other));

        let algebra = &self.solver.algebra;
        going.weight.multiply(&algebra.lift(&going.scale, &scale)?);
        let lifted = if outer.weights.len() == 1 { &mut inner } else { &mut outer };
        lifted.weights.iter_mut().for_each(|weight| weight.multiply(&going.weight));
        let exit = out.exit.map_or(Ok(W::zero()), |exit| {
            algebra.lift(&exit.scale, &scale).map(|lift| lift.times(&exit.weight))
        })?;
        let mut returns = Vec::new();
        if let Some(table) = returned {
            let lift = algebra.lift(&table.scale, &scale)?;
            for (row, weight) in table.rows() {
                returns.push((self.return_of(row)?, weight.times(&lift)));
            }
        }
        let weights =
            outer.weights.iter().chain(&inner.weights).chain(returns.iter().map(|end| &end.1));
        let bytes: usize = weights.map(|weight| W::bytes(weight.limbs())).sum();
        self.room.meter.spend(500 + bytes / 2)?;
        let _room = self.room.meter.lease(500 + bytes)?;
        Ok(self.reduced(Round { certain, outer, inner, exit, returns, scale, cut: out.cut, _room }))
    }

    /// Every round multiplies the denominator by its own, so that is worth keeping small.
    fn reduced(&self, mut round: Round<W>) -> Round<W> {
        if W::EXACT && round.outer.weights.len() <= 1 && round.inner.weights.len() <= FEW_MOVES {
            let Round { inner: Part { weights, .. }, exit, returns, scale, .. } = &mut round;
            let moves = weights.len();
            weights.extend(returns.iter_mut().map(|end| end.1.take()).chain([exit.take()]));
            self.solver.algebra.reduce(weights, scale);
            let ends = returns.iter_mut().map(|end| &mut end.1).chain([exit]);
            ends.zip(weights.drain(moves..)).for_each(|(end, weight)| *end = weight);
        }
        round
    }

    /// Splits what goes round again into what is certain, its largest factor, and all the others.
    fn parts(&mut self, next: Option<State<W>>) -> Solved<(Row, [Part<W>; 2], Share<W>)> {
        let (factors, share) =
            next.map_or((Vec::new(), None), |next| (next.factors, Some(next.share)));
        let summed = factors.chunks(1).map(|factor| self.solver.joint(factor));
        let mut factors = summed.collect::<Solved<Vec<_>>>()?;
        factors.sort_by_key(|factor| factor.table().len());
        let (others, largest) = factors.split_at(factors.len().saturating_sub(1));
        let (outer, inner) = (self.solver.joint(others)?, self.solver.joint(largest)?);
        let (vars, totals) = (&self.layout.vars, self.layout.vars.len() - self.layout.totals);
        let certain = vars.iter().enumerate().map(|(column, &var)| {
            let set = column < self.layout.carried || column >= totals;
            let uncertain = outer.column(var).or(inner.column(var)).is_some();
            if set && !uncertain { self.solver.frame.env[var as usize] } else { 0 }
        });
        let part = |factor: &Factor<W>| Part {
            columns: factor
                .vars
                .iter()
                .filter_map(|var| vars.iter().position(|own| own == var))
                .collect(),
            weights: if share.is_some() { factor.table().weights.clone() } else { Vec::new() },
            table: factor.table().clone(),
        };
        Ok((certain.collect(), [part(&outer), part(&inner)], share.unwrap_or_else(Share::certain)))
    }
}
