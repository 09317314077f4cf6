//! Finds the best way at every choice, by working back from the ends.
//!
//! A state's worth is the mean of each aim from there on. Aims are measured from their worst outcome,
//! so no worth is negative, and never ending is worth nothing to anyone. Of ways that are equally
//! good the first is taken. In a cycle the players start from ways that lead out, and one at a time
//! change those that they can improve, until nobody can.

use std::cmp::Ordering;
use std::ops::Range;

use super::cycle::Cycle;
use super::forks::Odds;
use super::glance;
use super::graph::{Graph, Parts, lone};
use super::scales::{ONE, Scales};
use crate::Diagnostic;
use crate::code::{End, Player};
use crate::solve::algebra::{Algebra, Elimination, Weight};
use crate::solve::meter::{Cause, Lease, Solved};

/// How often the play in one cycle may be changed before it is taken never to settle.
const MOST_CHANGES: usize = 500;

struct Judge<'a, W> {
    graph: &'a mut Graph,
    odds: &'a [Odds<W>],
    algebra: &'a mut Algebra<W>,
    /// The columns of each player's aims, and how many there are in all.
    players: Vec<Range<usize>>,
    aims: usize,
    /// A row for each state, then each end, then the cut; and the denominator of each row.
    worths: Vec<W>,
    over: Vec<u32>,
    scales: Scales<W>,
    room: Lease,
}

/// Sets the way that is taken at every choice, and gives the mean of each aim. The ends have the aims
/// from column `first` on.
pub(super) fn choose<W: Weight>(
    graph: &mut Graph,
    odds: &[Odds<W>],
    algebra: &mut Algebra<W>,
    players: &[Player],
    first: usize,
) -> Solved<Vec<f64>> {
    let ends = Vec::from_iter(players.iter().flat_map(|player| &player.aims).map(|aim| aim.0));
    let columns = players
        .iter()
        .scan(0, |next, player| Some(std::mem::replace(next, *next + player.aims.len())..*next));
    let (players, mut gains, mut worst) = (Vec::from_iter(columns), Vec::new(), Vec::new());
    for (aim, &end) in ends.iter().enumerate() {
        let values = || (0..graph.ends.len()).map(|end| graph.ends.row(end)[first + aim]);
        worst.push(if end == End::High { values().min() } else { values().max() }.unwrap_or(0));
        gains.push(Vec::from_iter(values().map(|value| value.abs_diff(worst[aim]))));
    }
    let mean = |(aim, gain): (usize, f64)| {
        worst[aim] as f64 + if ends[aim] == End::High { gain } else { -gain }
    };
    let parts = Parts::of(graph.states.len(), |state| graph.ways(state));
    if W::EXACT
        && let Some(gains) =
            glance::choose(graph, (odds, &parts), &players, &gains, &algebra.meter)?
    {
        return Ok(gains.into_iter().enumerate().map(mean).collect());
    }
    let (aims, rows) = (ends.len(), graph.rows());
    let room = algebra.meter.lease(rows * aims * W::bytes(1))?;
    let (mut worths, scales) = (vec![W::zero(); rows * aims], Scales::new(algebra));
    for (aim, gains) in gains.iter().enumerate() {
        (graph.states.len()..)
            .zip(gains)
            .for_each(|(row, &gain)| worths[row * aims + aim] = W::of(gain));
    }
    let mut judge =
        Judge { graph, odds, algebra, players, aims, worths, over: vec![ONE; rows], scales, room };
    for part in parts.iter() {
        match lone(part, |state| judge.graph.ways(state)) {
            Some(state) => judge.settle(state)?,
            None => judge.settle_cycle(&Cycle::new(part))?,
        }
    }
    let whole = judge.algebra.whole(judge.scales.get(judge.over[0]))?;
    Ok(judge.worths[..aims].iter().map(|it| it.over(&whole)).enumerate().map(mean).collect())
}

impl<W: Weight> Judge<'_, W> {
    fn set(&mut self, state: u32, worths: impl IntoIterator<Item = W>, over: u32) -> Solved<()> {
        self.over[state as usize] = over;
        for (cell, worth) in self.worths[state as usize * self.aims..].iter_mut().zip(worths) {
            self.room.grow(W::bytes(worth.limbs()).saturating_sub(W::bytes(cell.limbs())))?;
            *cell = worth;
        }
        Ok(())
    }

    fn settle(&mut self, state: u32) -> Solved<()> {
        self.improve(state)?;
        let common = self.common(state, |_| true)?;
        let worths = self.gains(state, common, |_| true)?;
        let own = match W::EXACT {
            true => {
                self.scales.of_odds(self.odds, self.graph.taken(state).1, false, self.algebra)?
            }
            false => ONE,
        };
        self.scales.times(common, own).and_then(|over| self.set(state, worths, over))
    }

    /// A denominator for the worths of some of the targets that a state leads to.
    #[inline]
    fn common(&mut self, state: u32, counts: impl Fn(u32) -> bool) -> Solved<u32> {
        let mut common = ONE;
        for &target in self.graph.taken(state).0.iter().filter(|&&it| W::EXACT && counts(it)) {
            common = self.scales.cover(common, self.over[self.graph.row(target)])?;
        }
        Ok(common)
    }

    /// The worths of those targets, each times its weight.
    #[inline]
    fn gains(
        &mut self,
        state: u32,
        common: u32,
        counts: impl Fn(u32) -> bool,
    ) -> Solved<smallvec::SmallVec<[W; 2]>> {
        let (ways, odds) = self.graph.taken(state);
        let (mut gains, mut work) = (smallvec::smallvec![W::zero(); self.aims], 40);
        for (&target, weight) in
            ways.iter().zip(&self.odds[odds as usize].weights).filter(|it| counts(*it.0))
        {
            let row = self.graph.row(target);
            let lifted;
            let weight = if self.over[row] == common {
                weight
            } else {
                lifted = self.scales.lifted(weight, self.over[row], common, self.algebra)?;
                &lifted
            };
            for (gain, worth) in <[W]>::iter_mut(&mut gains).zip(&self.worths[row * self.aims..]) {
                work += 15 + W::cost(worth.limbs(), weight.limbs());
                gain.add_product(worth, weight);
            }
        }
        self.room.meter.spend(work).map(|()| gains)
    }

    /// Takes a better way at a choice, if there is one. Tells whether there was.
    fn improve(&mut self, state: u32) -> Solved<bool> {
        let Some((player, before)) = self.graph.fork(state).choice else { return Ok(false) };
        let mut best = before;
        for way in 0..self.graph.ways(state).len() as u32 {
            let [own, other] =
                [way, best].map(|it| self.graph.row(self.graph.ways(state)[it as usize]));
            if own != other && self.compare(own, other, player.into())? == Ordering::Greater {
                best = way;
            }
        }
        self.graph.forks[state as usize].choice = Some((player, best));
        Ok(best != before)
    }

    #[inline]
    fn compare(&mut self, a: usize, b: usize, player: usize) -> Solved<Ordering> {
        self.room.meter.spend(30)?;
        let common = self.scales.cover(self.over[a], self.over[b])?;
        for aim in self.players[player].clone() {
            let [of_a, of_b] = [a, b].map(|row| {
                self.scales.lifted(
                    &self.worths[row * self.aims + aim],
                    self.over[row],
                    common,
                    self.algebra,
                )
            });
            match of_a?.compare(&of_b?) {
                Ordering::Equal => {}
                order => return Ok(order),
            }
        }
        Ok(Ordering::Equal)
    }

    fn settle_cycle(&mut self, cycle: &Cycle) -> Solved<()> {
        let (graph, odds) = (&mut *self.graph, self.odds);
        cycle.escapes(&self.room.meter, |state, leads_out| {
            let (fork, ways) = (graph.fork(state), graph.ways(state).len());
            let way = graph.ways(state).iter().position(|&target| leads_out(target));
            if let Some(((player, _), way)) = fork.choice.zip(way) {
                graph.forks[state as usize].choice = Some((player, way as u32));
            }
            (way.is_some() || odds[fork.odds as usize].cut > 0.0, ways)
        })?;
        for _ in 0..MOST_CHANGES {
            self.evaluate(cycle)?;
            let mut changed = false;
            for player in 0..self.players.len() as u16 {
                for &state in cycle.states {
                    changed |= self.graph.fork(state).choice.is_some_and(|it| it.0 == player)
                        && self.improve(state)?;
                }
                if changed {
                    break;
                }
            }
            if !changed {
                return Ok(());
            }
        }
        let error = Diagnostic::new(
            "there is no steady best play: each player's best answer changes the other's",
        );
        Err(Cause::Failed(error.help("give them opposite aims, or put a limit on the rounds"))
            .stop())
    }

    /// The worth of each state of a cycle, by the ways that are taken now.
    fn evaluate(&mut self, cycle: &Cycle) -> Solved<()> {
        let (count, is_outside) =
            (cycle.states.len() as u32, |target| cycle.rank(target).is_none());
        let escapes = cycle.escapes_in_play(self.graph, self.odds, &self.room.meter)?;
        let mut common = ONE;
        for &state in cycle.states {
            common =
                self.common(state, is_outside).and_then(|own| self.scales.cover(common, own))?;
        }
        let mut lines = Vec::with_capacity(cycle.states.len() + 1);
        for (&state, escapes) in cycle.states.iter().zip(escapes) {
            let gains = self.gains(state, common, is_outside)?;
            let (ways, odds) = self.graph.taken(state);
            let mut moves = if escapes {
                cycle.moves(state, ways, &self.odds[odds as usize])
            } else {
                vec![(count, W::one())]
            };
            moves.extend((count + 1..).zip(gains));
            lines.push(moves);
        }
        lines.push(Vec::new());
        let (mut worths, divisor) =
            Elimination::of(self.algebra, lines, true)?.worths(self.aims)?;
        let mut scale = self.algebra.reciprocal(&divisor)?.scale.times(self.scales.get(common));
        if worths.iter().any(|worth| !worth.is_zero()) {
            self.algebra.reduce(&mut worths, &mut scale);
        }
        let over = self.scales.number(scale)?;
        let mut rows = cycle.states.iter().zip(worths.chunks_exact_mut(self.aims));
        rows.try_for_each(|(&state, row)| self.set(state, row.iter_mut().map(W::take), over))
    }
}
