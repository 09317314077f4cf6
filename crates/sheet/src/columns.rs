//! Pours slices into columns.

use std::ops::Range;

use crate::ink::Ink;

/// The most that is added above a heading to make columns end level, in points.
const MOST_STRETCH: f32 = 7.0;

/// A line of text or a row of a table.
pub(crate) struct Slice {
    pub(crate) ink: Ink,
    /// The space above it, unless it is the first in its column.
    pub(crate) gap: f32,
    /// Whether the next must be in the same column.
    pub(crate) holds_next: bool,
    /// Whether its gap may grow.
    pub(crate) stretches: bool,
    /// What goes above it if it is the first in its column.
    pub(crate) head: Option<Ink>,
}

impl Slice {
    pub(crate) fn new(ink: Ink, gap: f32) -> Self {
        Self { ink, gap, holds_next: false, stretches: false, head: None }
    }
}

fn height(column: &[Slice]) -> f32 {
    let Some(first) = column.first() else { return 0.0 };
    let head = first.head.as_ref().map_or(0.0, |head| head.height);
    head - first.gap + column.iter().map(|slice| slice.gap + slice.ink.height).sum::<f32>()
}

/// Which slices go in each column, if they all go in columns of these heights.
fn breaks(slices: &[Slice], heights: &[f32]) -> Option<Vec<Range<usize>>> {
    let (mut columns, mut start) = (Vec::new(), 0);
    for &room in heights {
        let ends =
            (start + 1..=slices.len()).take_while(|&end| height(&slices[start..end]) <= room);
        let end = ends.filter(|&end| end == slices.len() || !slices[end - 1].holds_next).last();
        columns.push(start..end.unwrap_or(start));
        start = end.unwrap_or(start);
    }
    (start == slices.len()).then_some(columns)
}

fn draw(column: &[Slice], room: f32) -> Ink {
    let gaps = column.iter().skip(1).filter(|slice| slice.stretches).count();
    let stretch = ((room - height(column)) / gaps.max(1) as f32).clamp(0.0, MOST_STRETCH);
    let mut ink = column.first().and_then(|slice| slice.head.clone()).unwrap_or_default();
    for (at, slice) in column.iter().enumerate() {
        let gap = slice.gap + if slice.stretches { stretch } else { 0.0 };
        ink.append(if at == 0 { 0.0 } else { gap }, &slice.ink);
    }
    ink
}

/// Fills columns of these heights in turn.
pub(crate) fn fill(slices: &[Slice], heights: &[f32]) -> Option<Vec<Ink>> {
    Some(breaks(slices, heights)?.into_iter().map(|part| draw(&slices[part], 0.0)).collect())
}

/// So many columns, as short as they can be.
pub(crate) fn balance(slices: &[Slice], count: usize) -> Vec<Ink> {
    let (mut low, mut high) = (0.0, height(slices) + 1.0);
    let mut best = Vec::from_iter(std::iter::once(0..slices.len()));
    while high - low > 0.25 {
        let room = (low + high) / 2.0;
        match breaks(slices, &vec![room; count]) {
            Some(columns) => (high, best) = (room, columns),
            None => low = room,
        }
    }
    let room = best.iter().map(|part| height(&slices[part.clone()])).fold(0.0, f32::max);
    best.into_iter().map(|part| draw(&slices[part], room)).collect()
}
