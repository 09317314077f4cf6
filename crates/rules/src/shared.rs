//! A world's values, which are not copied until they are changed, and then only in part.
//!
//! To check an order or to look for one changes none. A bot tries many orders from one position, each
//! of which changes a few rows, so values remember which parts may differ from that position's.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};
use std::slice::SliceIndex;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

static LAST_ORIGIN: AtomicU64 = AtomicU64::new(0);

/// A part has at least two to this power of values.
const LEAST_PART: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    values: Arc<[i64]>,
    /// The position that changes are counted from; 0 if there is none.
    origin: u64,
    /// A bit for each part that may have changed since.
    changed: u64,
    /// Each part has two to this power of values.
    part: u32,
}

impl Shared {
    pub(crate) fn resize(&mut self, count: usize) {
        let mut values = Vec::with_capacity(count);
        values.extend_from_slice(&self[..count.min(self.len())]);
        values.resize(count, 0);
        *self = Self { values: values.into(), ..Self::default() };
    }

    /// Counts changes from now, here and in whatever is copied from here.
    pub(crate) fn mark(&mut self) {
        self.part = self.len().div_ceil(64).next_power_of_two().ilog2().max(LEAST_PART);
        (self.origin, self.changed) = (LAST_ORIGIN.fetch_add(1, Ordering::Relaxed) + 1, 0);
    }

    /// The same, unless they are being counted already.
    pub(crate) fn mark_once(&mut self) {
        if self.origin == 0 {
            self.mark();
        }
    }

    fn is_akin(&self, other: &Self) -> bool {
        self.origin != 0 && self.origin == other.origin
    }

    /// A bit for each part that some values are in.
    #[inline]
    fn parts_of(&self, values: &Range<usize>) -> u64 {
        let [first, last] = [values.start >> self.part, values.end.saturating_sub(1) >> self.part];
        u64::MAX.wrapping_shl(first as u32) & !(u64::MAX - 1).wrapping_shl(last as u32)
    }

    /// Whether some of its values are not the same as those of another.
    #[inline]
    pub(crate) fn differs(&self, other: &Self, values: Range<usize>) -> bool {
        (!self.is_akin(other) || (self.changed | other.changed) & self.parts_of(&values) != 0)
            && self[values.clone()] != other[values]
    }

    /// Becomes a copy of others: in its own room if it has any, so that it can be changed at once.
    pub(crate) fn copy(&mut self, other: &Self) {
        let (is_akin, mut parts) = (self.is_akin(other), self.changed | other.changed);
        match Arc::get_mut(&mut self.values).filter(|own| own.len() == other.len()) {
            Some(own) if is_akin && parts != u64::MAX => {
                while parts != 0 {
                    let first = (parts.trailing_zeros() as usize) << self.part;
                    let part = first..own.len().min(first + (1 << self.part));
                    own[part.clone()].copy_from_slice(&other[part]);
                    parts &= parts - 1;
                }
            }
            Some(own) => own.copy_from_slice(other),
            None => self.values = Arc::clone(&other.values),
        }
        (self.origin, self.changed, self.part) = (other.origin, other.changed, other.part);
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values.hash(hasher);
    }
}

impl Deref for Shared {
    type Target = [i64];

    #[inline(always)]
    fn deref(&self) -> &[i64] {
        &self.values
    }
}

impl DerefMut for Shared {
    fn deref_mut(&mut self) -> &mut [i64] {
        self.changed = u64::MAX;
        Arc::make_mut(&mut self.values)
    }
}

impl<I: SliceIndex<[i64]>> Index<I> for Shared {
    type Output = I::Output;

    #[inline(always)]
    fn index(&self, at: I) -> &I::Output {
        &self.values[at]
    }
}

impl IndexMut<usize> for Shared {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut i64 {
        self.changed |= 1u64.wrapping_shl((at >> self.part) as u32);
        &mut Arc::make_mut(&mut self.values)[at]
    }
}

impl IndexMut<Range<usize>> for Shared {
    fn index_mut(&mut self, values: Range<usize>) -> &mut [i64] {
        self.changed |= self.parts_of(&values);
        &mut Arc::make_mut(&mut self.values)[values]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_whole_whatever_either_has_changed() {
        for count in [1, 31, 32, 33, 2048, 2049, 9000] {
            let mut first = Shared::default();
            first.resize(count);
            first.mark();
            let mut all = [first.clone(), first.clone(), first];
            let mut plain = [vec![0; count], vec![0; count], vec![0; count]];
            for step in 1..600usize {
                let (to, from, at) = (step * 7 / 5 % 3, step * 11 / 7 % 3, step * 7919 % count);
                let some = at..count.min(at + 70);
                match step % 23 {
                    0 => all[to].mark(),
                    1 => [&mut all[to][some.clone()], &mut plain[to][some.clone()]]
                        .iter_mut()
                        .for_each(|it| it.fill(step as i64)),
                    2..12 => (all[to][at], plain[to][at]) = (step as i64, step as i64),
                    _ => {
                        let other = all[from].clone();
                        all[to].copy(&other);
                        plain[to] = plain[from].clone();
                    }
                }
                assert_eq!(all[to][..], plain[to][..]);
                let differs = plain[to][some.clone()] != plain[from][some.clone()];
                assert_eq!(all[to].differs(&all[from], some), differs);
            }
        }
    }
}
