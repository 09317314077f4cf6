//! A part of the graph in which a walk can come back to where it was.

use rustc_hash::FxHashMap;

use super::forks::Odds;
use super::graph::Graph;
use crate::solve::algebra::Weight;
use crate::solve::meter::{Meter, Solved};

pub(super) struct Cycle<'a> {
    pub(super) states: &'a [u32],
    ranks: FxHashMap<u32, u32>,
}

impl<'a> Cycle<'a> {
    pub(super) fn new(states: &'a [u32]) -> Self {
        Self { states, ranks: states.iter().copied().zip(0..).collect() }
    }

    pub(super) fn rank(&self, target: u32) -> Option<u32> {
        self.ranks.get(&target).copied()
    }

    /// Marks the states from which the cycle can be left. `find` is told which have been marked so far,
    /// and says whether a state has a way to one of those, or out.
    pub(super) fn escapes(
        &self,
        meter: &Meter,
        mut find: impl FnMut(u32, &dyn Fn(u32) -> bool) -> (bool, usize),
    ) -> Solved<Vec<bool>> {
        let (mut marked, mut changed) = (vec![false; self.states.len()], true);
        let mut order = Vec::from_iter(0..self.states.len());
        while std::mem::take(&mut changed) {
            for &rank in &order {
                let leads_out =
                    |target: u32| self.rank(target).is_none_or(|it| marked[it as usize]);
                let (found, ways) = find(self.states[rank], &leads_out);
                meter.spend(20 + 15 * ways)?;
                (marked[rank], changed) = (found, changed || found);
            }
            order.retain(|&rank| !marked[rank]);
            order.reverse();
        }
        Ok(marked)
    }

    /// The same, by the ways that are taken.
    pub(super) fn escapes_in_play<W: Weight>(
        &self,
        graph: &Graph,
        odds: &[Odds<W>],
        meter: &Meter,
    ) -> Solved<Vec<bool>> {
        self.escapes(meter, |state, leads_out| {
            let (ways, own) = graph.taken(state);
            (odds[own as usize].cut > 0.0 || ways.iter().any(|&it| leads_out(it)), ways.len())
        })
    }

    /// A state's moves to the others, by their ranks, and then its weight of leaving.
    pub(super) fn moves<W: Weight>(
        &self,
        state: u32,
        ways: &[u32],
        odds: &Odds<W>,
    ) -> Vec<(u32, W)> {
        let (mut moves, mut leak, mut staying) = (Vec::new(), W::zero(), W::zero());
        for (&target, weight) in ways.iter().zip(&odds.weights) {
            let Some(rank) = self.rank(target) else {
                leak.add(weight);
                continue;
            };
            staying.add(weight);
            moves.extend((target != state).then(|| (rank, weight.clone())));
        }
        if odds.cut > 0.0 {
            let mut lost = odds.total.clone();
            match (lost.exact_mut(), W::sum([&leak, &staying]).exact()) {
                (Some(lost), Some(listed)) => lost.subtract(listed),
                _ => lost.discount(odds.cut),
            }
            leak.add(&lost);
        }
        moves.push((self.states.len() as u32, leak));
        moves
    }
}
