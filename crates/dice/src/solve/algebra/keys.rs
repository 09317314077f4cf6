//! Numbers rows of values in the order that they are first seen.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// A row being put together.
pub(in crate::solve) type Row = SmallVec<[i64; 8]>;

const EMPTY: u32 = u32::MAX;

/// Up to this many rows are searched one by one, which spares most tables an index.
const FEW: usize = 8;

/// The rows lie end to end, and an open-addressed index points into them. Rows that come in rising
/// or falling order need no index, so it is made only once one comes out of order.
pub(in crate::solve) struct Keys {
    width: usize,
    len: usize,
    values: Vec<i64>,
    index: Vec<u32>,
    /// How each row compares with the one before, if all do so alike. `Equal` until that is known.
    order: Option<Ordering>,
}

impl Keys {
    pub(in crate::solve) fn new(width: usize) -> Self {
        Self::with_capacity(width, 0)
    }

    pub(super) fn with_capacity(width: usize, rows: usize) -> Self {
        let values = Vec::with_capacity(rows * width);
        Self { width, len: 0, values, index: Vec::new(), order: Some(Ordering::Equal) }
    }

    #[inline]
    pub(in crate::solve) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(in crate::solve) fn row(&self, id: usize) -> &[i64] {
        &self.values[id * self.width..][..self.width]
    }

    pub(super) fn into_values(self) -> Vec<i64> {
        self.values
    }

    /// The work of one look-up. A large index misses the cache.
    #[inline]
    pub(in crate::solve) fn cost(&self) -> usize {
        2 * self.width + if self.len < 1 << 17 { 12 } else { 90 }
    }

    /// The bytes that one more row takes.
    #[inline]
    pub(in crate::solve) fn row_bytes(&self) -> usize {
        8 * self.width + 16
    }

    #[inline]
    fn home(&self, row: &[i64]) -> usize {
        let mix = |hash: u64, &value: &i64| {
            (hash.rotate_left(26) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (row.iter().fold(0, mix) >> (64 - self.index.len().trailing_zeros())) as usize
    }

    #[inline]
    fn holds(&self, id: usize, row: &[i64]) -> bool {
        self.row(id).iter().zip(row).all(|(a, b)| a == b)
    }

    /// The row's number, which is the old length if it is new.
    #[inline]
    pub(in crate::solve) fn intern(&mut self, row: &[i64]) -> usize {
        debug_assert_eq!(row.len(), self.width);
        if let Some(order) = self.order.filter(|_| self.len > 0) {
            match row.iter().cmp(self.row(self.len - 1)) {
                Ordering::Equal => return self.len - 1,
                own if own == order || self.len == 1 => self.order = Some(own),
                _ => self.order = None,
            }
        }
        if self.order.is_none()
            && let Some(id) = self.find_or_note(row)
        {
            return id;
        }
        self.values.extend(row.iter().copied());
        self.len += 1;
        self.len - 1
    }

    /// Adds a row that is known to be new. Any later look-up makes the index afresh.
    #[inline]
    pub(super) fn push(&mut self, row: &[i64]) {
        self.order = None;
        self.index.clear();
        self.values.extend(row.iter().copied());
        self.len += 1;
    }

    /// The row's number if it is known. If not, the index is made ready for it to be the next.
    #[inline]
    fn find_or_note(&mut self, row: &[i64]) -> Option<usize> {
        if self.len <= FEW {
            return (0..self.len).find(|&id| self.holds(id, row));
        }
        if self.len >= self.index.len() / 2 {
            self.reindex();
        }
        let mut place = self.home(row);
        while self.index[place] != EMPTY {
            if self.holds(self.index[place] as usize, row) {
                return Some(self.index[place] as usize);
            }
            place = (place + 1) & (self.index.len() - 1);
        }
        self.index[place] = self.len as u32;
        None
    }

    #[cold]
    fn reindex(&mut self) {
        let expected = (self.values.capacity() / self.width).min(4096);
        self.index = vec![EMPTY; (2 * expected.max(self.len + 1)).next_power_of_two().max(128)];
        for id in 0..self.len {
            let mut place = self.home(self.row(id));
            while self.index[place] != EMPTY {
                place = (place + 1) & (self.index.len() - 1);
            }
            self.index[place] = id as u32;
        }
    }
}
