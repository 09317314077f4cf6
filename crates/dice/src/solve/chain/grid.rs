//! Finds states by their place in a box, which is many times quicker than by hashing.
//!
//! It only remembers what the chain has already numbered, so it may be thrown away at any time.

use super::moves::Part;
use crate::solve::algebra::Weight;
use crate::solve::meter::{Lease, Meter};

pub(super) const UNKNOWN: u32 = u32::MAX;

const MOST_CELLS: i128 = 1 << 23;

pub(super) struct Grid {
    /// For each column, the lowest and highest value in the box.
    bounds: Vec<(i64, i64)>,
    strides: Vec<usize>,
    cells: Vec<u32>,
    too_large: bool,
    room: Lease,
}

impl Grid {
    pub(super) fn new(meter: &Meter) -> Self {
        let room = meter.empty_lease();
        Self { bounds: Vec::new(), strides: Vec::new(), cells: Vec::new(), too_large: false, room }
    }

    /// Grows the box to hold some bounds, with room to spare. False if it would be too large.
    pub(super) fn cover(&mut self, wanted: &[(i64, i64)]) -> bool {
        let inside =
            |(own, wanted): (&(i64, i64), &(i64, i64))| own.0 <= wanted.0 && wanted.1 <= own.1;
        if self.too_large || !self.cells.is_empty() && self.bounds.iter().zip(wanted).all(inside) {
            return !self.too_large;
        }
        if self.cells.is_empty() {
            self.bounds = wanted.to_vec();
        }
        let mut cells: i128 = 1;
        self.strides.clear();
        for (own, wanted) in self.bounds.iter_mut().zip(wanted) {
            let spare = own.1.saturating_sub(own.0) / 2;
            own.0 = if wanted.0 < own.0 { wanted.0.saturating_sub(spare) } else { own.0 };
            own.1 = if wanted.1 > own.1 { wanted.1.saturating_add(spare) } else { own.1 };
            self.strides.push(cells as usize);
            cells = (cells * (i128::from(own.1) - i128::from(own.0) + 1)).min(MOST_CELLS + 1);
        }
        self.too_large = cells > MOST_CELLS || self.room.resize(4 * cells as usize).is_err();
        self.cells = if self.too_large { Vec::new() } else { vec![UNKNOWN; cells as usize] };
        !self.too_large
    }

    /// Cells are counted with wrapping, since only their sum with offsets need be in the box.
    pub(super) fn cell(&self, row: &[i64]) -> usize {
        let places =
            row.iter().zip(&self.bounds).map(|(value, bounds)| value.wrapping_sub(bounds.0));
        places.zip(&self.strides).fold(0, |cell, (place, &stride)| step(cell, place, stride))
    }

    /// How far each row of a part moves a cell.
    pub(super) fn offsets<W: Weight>(&self, part: &Part<W>) -> Vec<usize> {
        let offset = |(row, _): (&[i64], _)| {
            row.iter()
                .zip(&part.columns)
                .fold(0, |cell, (&value, &column)| step(cell, value, self.strides[column]))
        };
        part.table.rows().map(offset).collect()
    }

    /// Appends the states at some offsets, and tells whether all were known.
    pub(super) fn read(&self, origin: usize, offsets: &[usize], states: &mut Vec<u32>) -> bool {
        let (start, cells) = (states.len(), &self.cells[..]);
        states.extend(offsets.iter().map(|&offset| cells[origin.wrapping_add(offset)]));
        !states[start..].contains(&UNKNOWN)
    }

    pub(super) fn write(&mut self, cell: usize, state: u32) {
        self.cells[cell] = state;
    }
}

fn step(cell: usize, places: i64, stride: usize) -> usize {
    cell.wrapping_add((places as usize).wrapping_mul(stride))
}
