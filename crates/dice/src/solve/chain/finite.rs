//! Solves a finite chain exactly, however long it may run, by visiting each state once.
//!
//! A state that can come back to itself passes its probability on in proportion to its other moves.
//! That divides by their total, which joins the shared denominator. No path meets two components of
//! one height, so the denominator takes each of their divisors only once.

use std::rc::Rc;

use super::lazy_weights::LazyWeights;
use super::moves::Moves;
use super::order::Component;
use super::{Chain, Entry, Outcome};
use crate::fault::Fault;
use crate::solve::algebra::{Scale, Share, Weight};
use crate::solve::meter::Solved;

/// What each state of a component passes on for each unit of a move's weight, over a scale.
pub(super) struct Visits<W> {
    pub(super) states: Vec<(Rc<Moves<W>>, W)>,
    pub(super) scale: Scale,
}

impl<W: Weight> Chain<'_, '_, W> {
    pub(super) fn solve_finite(
        &mut self,
        components: &[Component],
        entries: Vec<Entry<W>>,
        scale: &Scale,
    ) -> Solved<Outcome<W>> {
        let meter = self.room.meter.clone();
        let (mut waiting, mut ends) = (LazyWeights::new(&meter), LazyWeights::new(&meter));
        waiting.prepare(self.states.len())?;
        ends.prepare(self.ends.len())?;
        entries.iter().for_each(|entry| waiting.add(entry.state, &entry.weight, &W::one()));
        let (mut whole, mut scale, mut cut) =
            (self.solver.algebra.whole(scale)?, scale.clone(), 0.0);
        for layer in components.chunk_by(|a, b| W::EXACT && a.height == b.height) {
            let visits = layer.iter().map(|component| self.visit(component, &mut waiting));
            let visits = visits.collect::<Solved<Vec<_>>>()?;
            let algebra = &self.solver.algebra;
            let mut common = Scale::default();
            visits.iter().for_each(|visits| common.cover(&visits.scale));
            let growth = algebra.whole(&common)?;
            meter.spend(100 + W::cost(whole.limbs(), growth.limbs()))?;
            waiting.grow(&growth);
            ends.grow(&growth);
            whole.multiply(&growth);
            scale.multiply(&common);
            for (component, visits) in layer.iter().zip(visits) {
                let lift = algebra.lift(&visits.scale, &common)?;
                for (moves, mut weight) in visits.states {
                    meter.spend(100 + W::cost(weight.limbs(), lift.limbs()))?;
                    weight.multiply(&lift);
                    waiting.scatter(&weight, &moves);
                    moves.ends().for_each(|(end, chance)| ends.add(end, &weight, chance));
                    if moves.round.cut > 0.0 {
                        cut += weight.times(&algebra.whole(&moves.round.scale)?).over(&whole)
                            * moves.round.cut;
                    }
                    waiting.prepare(0)?;
                    ends.prepare(0)?;
                }
                // What went round within the component has been allowed for.
                component.states.iter().for_each(|&state| drop(waiting.take(state as usize)));
            }
        }
        Ok(Outcome { ends: ends.finish()?, scale, cut })
    }

    fn visit(&mut self, component: &Component, waiting: &mut LazyWeights<W>) -> Solved<Visits<W>> {
        let [state] = component.states[..] else {
            return self.solve_cycle(&component.states, waiting);
        };
        let (moves, mut weight) =
            (self.moves(state as usize, false)?, waiting.take(state as usize));
        self.moves[state as usize] = None;
        let Some(edge) = moves.targets.iter().position(|&target| target == state) else {
            let scale = moves.round.scale.clone();
            return Ok(Visits { states: vec![(moves, weight)], scale });
        };
        if moves.targets.len() == 1 && !moves.leaks() {
            return Err(Fault::EndlessLoop.into());
        }
        let leak = self.leak(&moves, &moves.weight(edge), |target| target == state)?;
        let Share { weight: factor, scale } = self.solver.algebra.reciprocal(&leak)?;
        weight.multiply(&factor);
        Ok(Visits { states: vec![(moves, weight)], scale })
    }

    /// The weight of all but the moves that `stay`, whose weight is `staying`. Floats may subtract
    /// only while that costs no precision.
    pub(super) fn leak(
        &self,
        moves: &Moves<W>,
        staying: &W,
        stays: impl Fn(u32) -> bool,
    ) -> Solved<W> {
        let mut leak = self.solver.algebra.whole(&moves.round.scale)?;
        if let (Some(leak), Some(staying)) = (leak.exact_mut(), staying.exact()) {
            leak.subtract(staying);
        } else if staying.over(&W::one()) < 0.5 {
            leak.discount(1.0 - staying.over(&W::one()));
        } else {
            self.room.meter.spend(10 * moves.targets.len())?;
            leak.discount(moves.round.cut);
            moves.ends().for_each(|(_, weight)| leak.add(weight));
            let leaving = (0..moves.targets.len()).filter(|&edge| !stays(moves.targets[edge]));
            leaving.for_each(|edge| leak.add(&moves.weight(edge)));
        }
        Ok(leak)
    }
}
