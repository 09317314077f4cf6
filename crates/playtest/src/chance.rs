//! Random choices that are no game's dice, such as which armies to try.

use sandtable_dice::{Faces, SeededFaces};

pub(crate) struct Chance(SeededFaces);

impl Chance {
    /// Each `stream` of a seed is apart from the others, and from the games' own.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0xC4; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(SeededFaces::keyed(key, stream))
    }

    /// A number from 0 up to but not including `limit`; 0 if there is none.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0.face(limit.max(1) as u64, 1).map_or(0, |face| face as usize - 1)
    }

    /// A number from `-reach` to `reach`.
    pub(crate) fn within(&mut self, reach: f64) -> f64 {
        reach * (self.below(2001) as f64 / 1000.0 - 1.0)
    }

    /// The numbers below `count`, in any order.
    pub(crate) fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..count);
        (1..count).for_each(|at| numbers.swap(at, self.below(at + 1)));
        numbers
    }
}
