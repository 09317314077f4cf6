//! Remembers walks, since figures stand on the same spots and make for the same places turn after
//! turn and game after game. An answer is the same whether or not it was remembered.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Spot;
use crate::Length;

/// The bits that hold a spot of the largest table, a slot's number, a corner and a length.
const SPOT: u32 = 22;
const SLOT: u32 = 17;
const CORNER: u32 = 10;
const LENGTH: u32 = 64 - CORNER - (2 * SPOT - SLOT);

/// A slot holds the last walk that fell in it, in one number so that threads can share it unlocked.
pub(super) struct WalkMemo(Vec<AtomicU64>);

impl WalkMemo {
    pub(super) fn new() -> Self {
        Self((0..1 << SLOT).map(|_| AtomicU64::new(0)).collect())
    }

    /// A walk's length and first corner, as `measure` gives them.
    #[inline]
    pub(super) fn recall(
        &self,
        from: Spot,
        to: Spot,
        measure: impl FnOnce() -> (Length, u16),
    ) -> (Length, u16) {
        // An odd factor mixes the pair one to one, so the slot and the rest together name it exactly.
        let pair = u64::from(from.0) << SPOT | u64::from(to.0);
        let mixed = pair.wrapping_mul(0x9E3_779B_97F5 << (64 - 2 * SPOT));
        let (slot, rest) = (&self.0[(mixed >> (64 - SLOT)) as usize], mixed << SLOT);
        let found = slot.load(Ordering::Relaxed) ^ rest;
        if (1..1 << LENGTH).contains(&(found >> CORNER)) {
            return (Length::mils((found >> CORNER) as i32), (found % (1 << CORNER)) as u16);
        }
        let (length, corner) = measure();
        if length.as_mils() < 1 << LENGTH {
            let walk = (length.as_mils() as u64) << CORNER | u64::from(corner);
            slot.store(rest | walk, Ordering::Relaxed);
        }
        (length, corner)
    }
}
