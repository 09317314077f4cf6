//! Remembers walks and lines of sight, since figures stand on the same spots, make for the same places
//! and aim at the same men, turn after turn. An answer is the same whether or not it was remembered.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Spot;

/// The bits that hold a spot of the largest table.
const SPOT: u32 = 22;

/// It has two to the power of `SLOT` slots. Each holds the last answer that fell in it, in one number
/// so that threads can share it unlocked.
pub(super) struct Memo<const SLOT: u32>(Vec<AtomicU64>);

impl<const SLOT: u32> Memo<SLOT> {
    /// What can be kept beside the pair that it is about.
    const KEPT: std::ops::Range<u64> = 1..1 << (64 - (2 * SPOT - SLOT));

    pub(super) fn new() -> Self {
        Self((0..1 << SLOT).map(|_| AtomicU64::new(0)).collect())
    }

    /// What `find` gives for two spots.
    #[inline]
    pub(super) fn recall(&self, from: Spot, to: Spot, find: impl FnOnce() -> u64) -> u64 {
        // An odd factor mixes the pair one to one, so the slot and the rest together name it exactly.
        let pair = u64::from(from.0) << SPOT | u64::from(to.0);
        let mixed = pair.wrapping_mul(0x9E3_779B_97F5 << (64 - 2 * SPOT));
        let (slot, rest) = (&self.0[(mixed >> (64 - SLOT)) as usize], mixed << SLOT);
        let known = slot.load(Ordering::Relaxed) ^ rest;
        if Self::KEPT.contains(&known) {
            return known;
        }
        let found = find();
        if Self::KEPT.contains(&found) {
            slot.store(rest | found, Ordering::Relaxed);
        }
        found
    }
}
