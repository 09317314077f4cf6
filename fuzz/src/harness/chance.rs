//! Seeded choices.

use sandtable_dice::{Faces, SeededFaces};

/// The powers of two at which our whole numbers, or their squares, run out.
const BITS: [u32; 10] = [7, 8, 15, 16, 21, 24, 31, 32, 62, 63];

pub(crate) struct Chance(SeededFaces);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(SeededFaces::new(seed))
    }

    /// Always the same for the same input.
    pub(super) fn of(input: &[u8]) -> Self {
        Self::new(input.iter().fold(0, |sum: u64, &byte| sum.wrapping_mul(31) ^ u64::from(byte)))
    }

    /// 0 if `limit` is.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0.face(limit.max(1) as u64, 1).map_or(0, |face| face as usize - 1)
    }

    pub(crate) fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Near `old`, small, round, or at the end of some type's range.
    pub(super) fn number(&mut self, old: i128) -> i128 {
        let number = match self.below(8) {
            0 => old.saturating_add(self.below(5) as i128 - 2),
            1 => old.saturating_mul(self.below(12) as i128),
            2 => self.below(2) as i128,
            3 => self.below(13) as i128,
            4 => self.below(400) as i128,
            5 => 10_i128.pow(self.below(10) as u32),
            _ => (1 << BITS[self.below(BITS.len())]) - self.below(3) as i128,
        };
        if self.one_in(10) { number.saturating_neg() } else { number }
    }
}
