//! What kind of ground lies where.

use std::ops::{BitOr, BitOrAssign};

use sandtable_table::{Length, Point, Polygon};

use super::scenario::TerrainKind;

/// Terrain is known to this fineness, and moves and sight lines are tried in such steps.
pub(super) const CELL: Length = Length::mils(250);

/// The nearest point of a table with that south-east corner.
pub(crate) fn clamped(at: Point, table: Point) -> Point {
    Point::new(at.x.clamp(Length::ZERO, table.x), at.y.clamp(Length::ZERO, table.y))
}

/// Some kinds of ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Going(u8);

impl Going {
    pub(crate) const WOODS: Self = Self(1);
    /// Woods or rough ground, with no road through it.
    pub(crate) const SLOW: Self = Self(2);
    pub(crate) const HILL: Self = Self(4);
    /// A river, with no bridge or ford.
    pub(crate) const WATER: Self = Self(8);
    pub(crate) const ROAD: Self = Self(16);
    /// A bridge or ford.
    pub(crate) const CROSSING: Self = Self(32);
    /// On or near a bridge or ford.
    pub(crate) const APPROACH: Self = Self(64);

    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn under(self, kind: TerrainKind) -> Self {
        let (added, cleared) = match kind {
            TerrainKind::Field => return self,
            TerrainKind::Hill => (Self::HILL, Self::default()),
            TerrainKind::Rough => (Self::SLOW, Self::default()),
            TerrainKind::Woods => (Self::WOODS | Self::SLOW, Self::default()),
            TerrainKind::River => (Self::WATER, Self::default()),
            TerrainKind::Road => (Self::ROAD, Self::SLOW),
            TerrainKind::Ford => (Self::CROSSING, Self::WATER),
            TerrainKind::Bridge => (Self::CROSSING | Self::ROAD, Self::WATER | Self::SLOW),
        };
        Self(self.0 & !cleared.0) | added
    }
}

impl BitOr for Going {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Going {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The table, in cells that are counted outward from its middle. So the cell across the middle
/// from the `n`th is the `n`th from the end, and mirrored terrain is the same for both sides.
pub(crate) struct Ground {
    pub size: Point,
    /// The middle of each bridge and ford.
    pub crossings: Vec<Point>,
    /// Every kind of ground that there is.
    pub kinds: Going,
    columns: i32,
    rows: i32,
    cells: Vec<Going>,
    /// For each cell, how many cells away the nearest is that a move must heed.
    leeway: Vec<u8>,
}

impl Ground {
    pub(super) fn new(
        size: Point,
        shapes: &[(TerrainKind, Polygon)],
        mirrored: bool,
        crossing_reach: Length,
    ) -> Self {
        let count = |side: Length| 2 * (side.as_mils() / (2 * CELL.as_mils()) + 1);
        let (columns, rows) = (count(size.x), count(size.y));
        let cells = vec![Going::default(); (columns * rows) as usize];
        let mut ground = Self {
            size,
            crossings: Vec::new(),
            kinds: Going::default(),
            columns,
            rows,
            cells,
            leeway: Vec::new(),
        };
        for (kind, outline) in shapes {
            let (low, high) = outline.bounds();
            ground.paint((low, high), mirrored, |at| outline.contains(at), |it| it.under(*kind));
            if matches!(kind, TerrainKind::Ford | TerrainKind::Bridge) {
                let middle = Point::new((low.x + high.x) / 2, (low.y + high.y) / 2);
                let across = Point::new(size.x - middle.x, size.y - middle.y);
                ground.crossings.extend([middle].into_iter().chain(mirrored.then_some(across)));
                let grown = |at: Point, by: Length| Point::new(at.x + by, at.y + by);
                let near = (grown(low, -crossing_reach), grown(high, crossing_reach));
                ground.paint(near, mirrored, |_| true, |it| it | Going::APPROACH);
            }
        }
        ground.kinds = ground.cells.iter().fold(Going::default(), |all, &cell| all | cell);
        ground.leeway = ground.measure_leeway();
        ground
    }

    /// Two sweeps from opposite corners, each looking at the neighbours that it has passed.
    fn measure_leeway(&self) -> Vec<u8> {
        let heeded = Going::SLOW | Going::WATER | Going::CROSSING;
        let mut leeway: Vec<_> =
            self.cells.iter().map(|it| if it.has(heeded) { 0 } else { u8::MAX }).collect();
        let columns = self.columns as usize;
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
        leeway
    }

    /// There is no slow going, river or crossing within this distance of the point.
    pub(crate) fn leeway(&self, point: Point) -> Length {
        let (column, row) = self.cell(point);
        CELL * (i32::from(self.leeway[(row * self.columns + column) as usize]) - 2)
    }

    fn paint(
        &mut self,
        (low, high): (Point, Point),
        mirrored: bool,
        inside: impl Fn(Point) -> bool,
        change: impl Fn(Going) -> Going,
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

    pub(crate) fn at(&self, point: Point) -> Going {
        let (column, row) = self.cell(point);
        self.cells[(row * self.columns + column) as usize]
    }

    /// The ground in the middle of each step of about a [`CELL`] along a line.
    pub(crate) fn along(&self, from: Point, to: Point) -> impl Iterator<Item = Going> {
        let steps = i64::from((from.distance(to) + CELL / 2).as_mils() / CELL.as_mils());
        let part = move |from: Length, to: Length, step: i64| {
            let whole = i64::from((to - from).as_mils());
            from + Length::mils((whole * (2 * step + 1) / (2 * steps)) as i32)
        };
        (0..steps).map(move |n| self.at(Point::new(part(from.x, to.x, n), part(from.y, to.y, n))))
    }

    /// Whether the terrain lets one point be seen from another. A hill hides what lies beyond it,
    /// but not from those who stand on it, and nobody sees further through woods than `woods`.
    pub(crate) fn lets_see(&self, from: Point, to: Point, woods: Length) -> bool {
        let (mut wooded, mut been_low, mut rose) = (Length::ZERO, false, false);
        for going in [self.at(from)].into_iter().chain(self.along(from, to)).chain([self.at(to)]) {
            match going.has(Going::HILL) {
                true => rose = been_low,
                false if rose => return false,
                false => been_low = true,
            }
        }
        self.along(from, to).filter(|going| going.has(Going::WOODS)).all(|_| {
            wooded += CELL;
            wooded <= woods
        })
    }
}
