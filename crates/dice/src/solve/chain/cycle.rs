//! A real cycle of a chain.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Chain;
use super::finite::Visits;
use super::lazy_weights::LazyWeights;
use super::moves::Moves;
use crate::solve::algebra::{Elimination, Weight};
use crate::solve::meter::Solved;

impl<W: Weight> Chain<'_, '_, W> {
    /// States found last are taken out first. They lie farthest in, so this makes few new moves.
    pub(super) fn solve_cycle(
        &mut self,
        states: &[u32],
        waiting: &mut LazyWeights<W>,
    ) -> Solved<Visits<W>> {
        let meter = self.room.meter.clone();
        let (all_moves, ranks) = self.kinds(states)?;
        let count = all_moves.len() as u32;
        let rank = |state: u32| states.binary_search(&state).ok().map(|place| ranks[place]);
        let mut lines = Vec::new();
        for (own, moves) in (0..).zip(&all_moves) {
            meter.spend(200 + 40 * moves.targets.len())?;
            let inside = moves.targets.iter().enumerate();
            let mut inside: Vec<_> =
                inside.filter_map(|(edge, &to)| Some((rank(to)?, moves.weight(edge)))).collect();
            let leak = self.leak(moves, &W::sum(inside.iter().map(|entry| &entry.1)), |to| {
                rank(to).is_some()
            })?;
            inside.retain(|entry| entry.0 != own);
            inside.push((count, leak));
            lines.push(inside);
        }
        let inflow = states.iter().map(|&state| waiting.take(state as usize));
        lines.push(ranks.iter().copied().zip(inflow).collect());
        let (visits, divisor) =
            Elimination::of(&mut self.solver.algebra, lines, false)?.visits()?;
        let scale = self.solver.algebra.reciprocal(&divisor)?.scale;
        Ok(Visits { states: all_moves.into_iter().zip(visits).collect(), scale })
    }

    /// States with the same moves count as one, as do all the throws that fail in "throw again
    /// until". Gives the moves of each kind, last found first, and each state's kind.
    fn kinds(&mut self, states: &[u32]) -> Solved<(Kinds<W>, Vec<u32>)> {
        let (mut kinds, mut ranks) = (Kinds::new(), vec![0; states.len()]);
        let mut by_targets = FxHashMap::default();
        for (rank, &state) in ranks.iter_mut().zip(states).rev() {
            let moves = self.moves(state as usize, false)?;
            self.room.meter.spend(100 + 5 * moves.targets.len())?;
            let alike =
                by_targets.entry(FxBuildHasher.hash_one(&moves.targets)).or_insert(kinds.len());
            if !kinds.get(*alike).is_some_and(|kind| kind.is_like(&moves)) {
                *alike = kinds.len();
                kinds.push(moves);
            }
            *rank = *alike as u32;
        }
        Ok((kinds, ranks))
    }
}

type Kinds<W> = Vec<Rc<Moves<W>>>;
