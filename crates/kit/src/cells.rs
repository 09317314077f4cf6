//! The table in small squares, on which terrain is painted.

use sandtable_table::{Length, Point};

/// Terrain is known to this fineness, and moves and sight lines are tried in such steps.
pub const CELL: Length = Length::mils(250);

/// The nearest point of a table with that south-east corner.
#[inline]
pub fn clamped(at: Point, table: Point) -> Point {
    Point::new(at.x.clamp(Length::ZERO, table.x), at.y.clamp(Length::ZERO, table.y))
}

/// The table, in cells that are counted outward from its middle. So the cell across the middle
/// from the `n`th is the `n`th from the end, and mirrored terrain is the same for both sides.
pub struct Cells<T> {
    size: Point,
    columns: i32,
    rows: i32,
    cells: Vec<T>,
    /// For each cell, how many cells away the nearest is that a move must heed.
    leeway: Vec<u8>,
}

impl<T: Copy + Default> Cells<T> {
    /// A bare table with that south-east corner.
    pub fn new(size: Point) -> Self {
        let count = |side: Length| 2 * (side.as_mils() / (2 * CELL.as_mils()) + 1);
        let (columns, rows) = (count(size.x), count(size.y));
        let cells = vec![T::default(); (columns * rows) as usize];
        Self { size, columns, rows, cells, leeway: Vec::new() }
    }

    /// Every cell, row by row.
    pub fn all(&self) -> &[T] {
        &self.cells
    }

    /// Changes each cell within some bounds whose middle is `inside` and, if the table is
    /// `mirrored`, the one across the middle from it.
    pub fn paint(
        &mut self,
        (low, high): (Point, Point),
        mirrored: bool,
        inside: impl Fn(Point) -> bool,
        change: impl Fn(T) -> T,
    ) {
        let ((west, north), (east, south)) = (self.cell(low), self.cell(high));
        let middle = |at: i32, count: i32, side: Length| side / 2 + CELL * (2 * at + 1 - count) / 2;
        for row in north..=south {
            for column in west..=east {
                let x = middle(column, self.columns, self.size.x);
                if inside(Point::new(x, middle(row, self.rows, self.size.y))) {
                    let at = (row * self.columns + column) as usize;
                    let across = if mirrored { self.cells.len() - 1 - at } else { at };
                    self.cells[at] = change(self.cells[at]);
                    self.cells[across] = change(self.cells[across]);
                }
            }
        }
    }

    /// Works out the [leeway](Self::leeway), once all is painted. `heeded` is given each cell, and
    /// those to its west and north.
    ///
    /// There are two sweeps from opposite corners, each looking at the neighbours that it has passed.
    pub fn heed(&mut self, heeded: impl Fn(T, [T; 2]) -> bool) {
        let (columns, cells) = (self.columns as usize, &self.cells);
        let before = |at: usize| [1, columns].map(|back| cells[at.checked_sub(back).unwrap_or(at)]);
        let first = |at: usize| if heeded(cells[at], before(at)) { 0 } else { u8::MAX };
        let mut leeway = Vec::from_iter((0..cells.len()).map(first));
        for _ in 0..2 {
            for at in 0..leeway.len() {
                // A row's end is taken to touch the next row's start, which errs on the safe side.
                let passed =
                    [1, columns - 1, columns, columns + 1].map(|back| at.checked_sub(back));
                let nearest = passed.into_iter().flatten().map(|it| leeway[it]).min();
                leeway[at] = leeway[at].min(nearest.unwrap_or(u8::MAX).saturating_add(1));
            }
            leeway.reverse();
        }
        self.leeway = leeway;
    }

    /// There is no cell to be heeded within this distance of the point.
    #[inline]
    pub fn leeway(&self, point: Point) -> Length {
        CELL * (i32::from(self.leeway[self.index(point)]) - 2)
    }

    /// What lies at a point.
    #[inline]
    pub fn at(&self, point: Point) -> T {
        self.cells[self.index(point)]
    }

    /// What lies at a point, and how many steps from it are sure to meet nothing to be heeded.
    #[inline]
    pub(crate) fn look(&self, point: Point) -> (T, i64) {
        let at = self.index(point);
        (self.cells[at], (i64::from(self.leeway[at]) - 2).max(0) * 7 / 8)
    }

    /// The ground in the middle of each step of about a [`CELL`] along a line.
    pub fn along(&self, from: Point, to: Point) -> impl Iterator<Item = T> {
        let line = Steps::new(from, to);
        (0..line.count).map(move |step| self.at(line.middle(step)))
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let (column, row) = self.cell(point);
        (row * self.columns + column) as usize
    }

    #[inline]
    fn cell(&self, point: Point) -> (i32, i32) {
        let off_middle = |at: Length, side: Length| (at * 2 - side).as_mils();
        let (x, y) = (off_middle(point.x, self.size.x), off_middle(point.y, self.size.y));
        // A point on a middle line goes by its other offset, which its mirror image has reversed.
        let along = |offset: i32, other: i32, count: i32| {
            let out = (offset.saturating_abs() / (2 * CELL.as_mils())).min(count / 2 - 1);
            if (offset, other) > (0, 0) { count / 2 + out } else { count / 2 - 1 - out }
        };
        (along(x, y, self.columns), along(y, x, self.rows))
    }
}

/// A line, in steps of about a [`CELL`].
pub(crate) struct Steps {
    from: Point,
    to: Point,
    pub(crate) length: Length,
    pub(crate) count: i64,
}

impl Steps {
    pub(crate) fn new(from: Point, to: Point) -> Self {
        let length = from.distance(to);
        Self { from, to, length, count: i64::from((length + CELL / 2).as_mils() / CELL.as_mils()) }
    }

    #[inline]
    pub(crate) fn middle(&self, step: i64) -> Point {
        let part = |from: Length, to: Length| {
            let whole = i64::from((to - from).as_mils());
            from + Length::mils((whole * (2 * step + 1) / (2 * self.count)) as i32)
        };
        Point::new(part(self.from.x, self.to.x), part(self.from.y, self.to.y))
    }
}
