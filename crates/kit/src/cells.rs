//! The table in small squares, on which terrain is painted.

use sandtable_table::{Length, Point, Polygon};

use crate::plane::sides;

/// Terrain is known to this fineness, and moves and sight lines are tried in such steps.
pub const CELL: Length = Length::mils(250);

/// A cell is two to this power, in the measure that places are found in.
const FINENESS: u32 = 24;

/// The nearest point of a table with that south-east corner.
#[inline]
pub fn clamped(at: Point, table: Point) -> Point {
    Point::new(at.x.clamp(Length::ZERO, table.x), at.y.clamp(Length::ZERO, table.y))
}

/// The table, in cells that are counted outward from its middle. So the cell across the middle
/// from the `n`th is the `n`th from the end, and mirrored terrain is the same for both sides.
pub(crate) struct Cells<T> {
    size: Point,
    columns: i32,
    rows: i32,
    cells: Vec<T>,
    /// For each cell, how many cells away the nearest is that a move must heed.
    leeway: Vec<u8>,
}

impl<T: Copy + Default> Cells<T> {
    /// A bare table with that south-east corner.
    pub(crate) fn new(size: Point) -> Self {
        let count = |side: Length| 2 * (side.as_mils() / (2 * CELL.as_mils()) + 1);
        let (columns, rows) = (count(size.x), count(size.y));
        let cells = vec![T::default(); (columns * rows) as usize];
        Self { size, columns, rows, cells, leeway: Vec::new() }
    }

    /// The same table, with each cell changed.
    pub(crate) fn map<U>(&self, change: impl Fn(T) -> U) -> Cells<U> {
        let cells = self.cells.iter().copied().map(change).collect();
        Cells { size: self.size, columns: self.columns, rows: self.rows, cells, leeway: Vec::new() }
    }

    /// Changes each cell in or by an outline whose middle is `inside`.
    pub(crate) fn paint(
        &mut self,
        outline: &Polygon,
        inside: impl Fn(Point) -> bool,
        change: impl Fn(T) -> T,
    ) {
        let (low, high) = outline.bounds();
        let ((west, north), (east, south)) = (self.cell(low), self.cell(high));
        let middle = |at: i32, count: i32, side: Length| side / 2 + CELL * (2 * at + 1 - count) / 2;
        for row in north..=south {
            // A hedge or a road fills little of its bounds, so only what the sides by this row span is tried.
            let y = middle(row, self.rows, self.size.y);
            let near = sides(outline.corners())
                .filter(|(a, b)| a.y.min(b.y) - CELL <= y && y <= a.y.max(b.y) + CELL);
            let (least, most) = near.fold((high.x, low.x), |(least, most), (a, b)| {
                (least.min(a.x).min(b.x), most.max(a.x).max(b.x))
            });
            let column = |x: Length| self.cell(Point::new(x, y)).0;
            for column in column(least - CELL).max(west)..=column(most + CELL).min(east) {
                let x = middle(column, self.columns, self.size.x);
                if inside(Point::new(x, y)) {
                    let at = (row * self.columns + column) as usize;
                    self.cells[at] = change(self.cells[at]);
                }
            }
        }
    }

    /// Works out the [leeway](Self::leeway), once all is painted. `heeded` is given each cell, and
    /// those to its west and north.
    ///
    /// There are two sweeps from opposite corners, each looking at the neighbours that it has passed.
    pub(crate) fn heed(&mut self, heeded: impl Fn(T, [T; 2]) -> bool) {
        let (columns, cells) = (self.columns as usize, &self.cells);
        let before = |at: usize| [1, columns].map(|back| cells[at.checked_sub(back).unwrap_or(at)]);
        let first = |at: usize| if heeded(cells[at], before(at)) { 0 } else { u8::MAX };
        // The margin at each end stands for what is off the table.
        let margin = std::iter::repeat_n(u8::MAX, columns + 1);
        let mut leeway =
            Vec::from_iter(margin.clone().chain((0..cells.len()).map(first)).chain(margin));
        for _ in 0..2 {
            for at in columns + 1..=columns + cells.len() {
                // A row's end is taken to touch the next row's start, which errs on the safe side.
                let above = &leeway[at - columns - 1..=at - columns + 1];
                let nearest = leeway[at - 1].min(above[0]).min(above[1]).min(above[2]);
                leeway[at] = leeway[at].min(nearest.saturating_add(1));
            }
            leeway.reverse();
        }
        self.leeway = leeway[columns + 1..][..cells.len()].to_vec();
    }

    /// There is no cell to be heeded within this distance of the point.
    #[inline]
    pub(crate) fn leeway(&self, point: Point) -> Length {
        CELL * (i32::from(self.leeway[self.index(point)]) - 2)
    }

    /// What lies at a point.
    #[inline]
    pub(crate) fn at(&self, point: Point) -> T {
        self.cells[self.index(point)]
    }

    /// The ground along a line of so many steps.
    #[inline(always)]
    pub(crate) fn strides(&self, from: Point, to: Point, count: i64) -> Strides<'_, T> {
        let ((x, y), (to_x, to_y)) = (self.off_middle(from), self.off_middle(to));
        let along = |from: i64, to: i64, other: i64, cells: i32| {
            let half = (to - from) / (4 * count).max(1) * 2;
            // An odd place is never on the edge of a cell, so the line's mirror image meets the same.
            let odd = from / 2 * 2 + if (from, other) > (0, 0) { 1 } else { -1 };
            (odd + half + (i64::from(cells / 2) << FINENESS), 2 * half)
        };
        let (east, south) = (along(x, to_x, y, self.columns), along(y, to_y, x, self.rows));
        Strides { cells: self, east, south, step: 0, count }
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let (column, row) = self.cell(point);
        (row * self.columns + column) as usize
    }

    #[inline]
    fn cell(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.off_middle(point);
        let along = |offset: i64, other: i64, count: i32| {
            // A point on a middle line goes by its other offset, which its mirror image has reversed.
            let sign = if offset == 0 { other - 1 } else { offset };
            let out = ((offset + (sign >> 63)) >> FINENESS) as i32;
            (count / 2 + out).max(0).min(count - 1)
        };
        (along(x, y, self.columns), along(y, x, self.rows))
    }

    /// How far a point is from the middle, east and south. Its mirror image is as far the other way.
    #[inline]
    fn off_middle(&self, point: Point) -> (i64, i64) {
        let along = |at: Length, side: Length| {
            let twice = 2 * i64::from(at.as_mils()) - i64::from(side.as_mils());
            (twice << FINENESS) / i64::from(2 * CELL.as_mils())
        };
        (along(point.x, self.size.x), along(point.y, self.size.y))
    }
}

/// The ground along a line, in strides that are sure to meet nothing that is [heeded](Cells::heed).
/// Each is given with the number of steps that have then been taken.
pub(crate) struct Strides<'a, T> {
    cells: &'a Cells<T>,
    /// The middle of the first step, from the north-west corner, and what each step adds.
    east: (i64, i64),
    south: (i64, i64),
    step: i64,
    count: i64,
}

impl<T: Copy> Iterator for Strides<'_, T> {
    type Item = (T, i64);

    #[inline(always)]
    fn next(&mut self) -> Option<(T, i64)> {
        if self.step >= self.count {
            return None;
        }
        let Cells { columns, rows, cells, leeway, .. } = self.cells;
        let along = |(first, each): (i64, i64), count: i32| {
            ((first + each * self.step) >> FINENESS).max(0).min(i64::from(count) - 1) as usize
        };
        let at = along(self.south, *rows) * *columns as usize + along(self.east, *columns);
        let clear = u32::from(leeway[at].saturating_sub(2)) * 7 / 8;
        self.step = self.count.min(self.step + 1 + i64::from(clear));
        Some((cells[at], self.step))
    }
}

/// How many steps of about a [`CELL`] a line has.
#[inline]
pub(crate) fn steps(length: Length) -> i64 {
    i64::from((length + CELL / 2).as_mils() / CELL.as_mils())
}
