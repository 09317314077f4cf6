//! Weights over one shared denominator that keeps growing.
//!
//! Each weight catches up with the growth only when it is next touched.

use super::moves::Moves;
use crate::solve::algebra::Weight;
use crate::solve::meter::{Lease, Meter, Solved};

pub(super) struct LazyWeights<W> {
    weights: Vec<W>,
    /// For each weight, how many of the factors it has been multiplied by.
    epochs: Vec<u32>,
    factors: Vec<W>,
    /// The work done and not yet spent.
    work: usize,
    limbs: usize,
    room: Lease,
}

impl<W: Weight> LazyWeights<W> {
    pub(super) fn new(meter: &Meter) -> Self {
        let room = meter.empty_lease();
        Self {
            weights: Vec::new(),
            epochs: Vec::new(),
            factors: Vec::new(),
            work: 0,
            limbs: 0,
            room,
        }
    }

    /// Makes room for so many weights, and accounts for what has been done since the last time.
    #[inline]
    pub(super) fn prepare(&mut self, length: usize) -> Solved<()> {
        if self.weights.len() < length {
            self.weights.resize(length, W::zero());
            self.epochs.resize(length, 0);
        }
        self.room.meter.spend(std::mem::take(&mut self.work))?;
        self.room.resize(self.weights.len() * (4 + size_of::<W>()) + 10 * self.limbs)
    }

    pub(super) fn grow(&mut self, factor: &W) {
        if !factor.is_one() {
            self.limbs += factor.limbs() + 4;
            self.factors.push(factor.clone());
        }
    }

    #[inline]
    fn catch_up(&mut self, index: usize) {
        let epoch = std::mem::replace(&mut self.epochs[index], self.factors.len() as u32) as usize;
        let weight = &mut self.weights[index];
        if epoch < self.factors.len() && !weight.is_zero() {
            for factor in &self.factors[epoch..] {
                self.work += W::cost(weight.limbs(), factor.limbs());
                weight.multiply(factor);
            }
        }
    }

    #[inline]
    pub(super) fn add(&mut self, index: usize, a: &W, b: &W) {
        if !W::EXACT {
            return self.weights[index].add_product(a, b);
        }
        let before = self.weights[index].limbs();
        if !self.factors.is_empty() {
            self.catch_up(index);
        }
        let weight = &mut self.weights[index];
        weight.add_product(a, b);
        self.limbs += weight.limbs() - before;
        self.work += 12 + W::cost(a.limbs(), b.limbs());
    }

    /// Adds some weight times each of a state's moves to its target.
    #[inline]
    pub(super) fn scatter(&mut self, weight: &W, moves: &Moves<W>) {
        let (outer, inner) = (&moves.round.outer.weights, &moves.round.inner.weights);
        self.work += 10 + moves.targets.len();
        for (outer, targets) in outer.iter().zip(moves.targets.chunks_exact(inner.len().max(1))) {
            let product;
            let weight = if outer.is_one() {
                weight
            } else {
                product = weight.times(outer);
                &product
            };
            self.work += W::cost(weight.limbs(), outer.limbs());
            for (&target, inner) in targets.iter().zip(inner) {
                self.add(target as usize, weight, inner);
            }
        }
    }

    pub(super) fn is_empty(&self, index: usize) -> bool {
        self.weights[index].is_zero()
    }

    #[inline]
    pub(super) fn take(&mut self, index: usize) -> W {
        if W::EXACT {
            self.limbs -= self.weights[index].limbs();
            if !self.factors.is_empty() {
                self.catch_up(index);
            }
        }
        self.weights[index].take()
    }

    /// Going from the newest weights to the oldest, each needs only one product to catch up.
    pub(super) fn finish(mut self) -> Solved<Vec<W>> {
        let mut order: Vec<usize> =
            (0..self.weights.len()).filter(|&index| W::EXACT && !self.is_empty(index)).collect();
        order.sort_unstable_by_key(|&index| std::cmp::Reverse(self.epochs[index]));
        let mut missed = W::one();
        for index in order {
            for factor in self.factors.drain(self.epochs[index] as usize..) {
                self.room.meter.spend(W::cost(missed.limbs(), factor.limbs()))?;
                missed.multiply(&factor);
            }
            self.room.meter.spend(W::cost(self.weights[index].limbs(), missed.limbs()))?;
            self.room.grow(9 * missed.limbs())?;
            self.weights[index].multiply(&missed);
        }
        Ok(self.weights)
    }
}
