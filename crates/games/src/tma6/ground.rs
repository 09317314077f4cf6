//! What kind of ground lies where.

use std::ops::{BitOr, BitOrAssign};

use sandtable_kit::Cells;
pub(crate) use sandtable_kit::{CELL, clamped};
use sandtable_table::{Length, Point, Polygon};

use super::scenario::TerrainKind;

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

/// The table.
pub(crate) struct Ground {
    pub size: Point,
    /// The middle of each bridge and ford.
    pub crossings: Vec<Point>,
    /// Every kind of ground that there is.
    pub kinds: Going,
    cells: Cells<Going>,
}

impl Ground {
    pub(super) fn new(
        size: Point,
        shapes: &[(TerrainKind, Polygon)],
        mirrored: bool,
        crossing_reach: Length,
    ) -> Self {
        let (mut cells, mut crossings) = (Cells::<Going>::new(size), Vec::new());
        let image = |at: Point| Point::new(size.x - at.x, size.y - at.y);
let paint = |cells: &mut Cells<Going>, (low, high), inside: &dyn Fn(Point) -> bool, change: &dyn Fn(Going) -> Going| {
    cells.paint((low, high), inside, change);
    if mirrored { cells.paint((image(high), image(low)), |at| inside(image(at)), change); }
};
for (kind, outline) in shapes {
            let (low, high) = outline.bounds();
            paint(&mut cells, (low, high), &|at| outline.contains(at), &|it| it.under(*kind));
            if matches!(kind, TerrainKind::Ford | TerrainKind::Bridge) {
                let middle = Point::new((low.x + high.x) / 2, (low.y + high.y) / 2);
                let across = Point::new(size.x - middle.x, size.y - middle.y);
                crossings.extend([middle].into_iter().chain(mirrored.then_some(across)));
                let grown = |at: Point, by: Length| Point::new(at.x + by, at.y + by);
                let near = (grown(low, -crossing_reach), grown(high, crossing_reach));
                paint(&mut cells, near, &|_| true, &|it| it | Going::APPROACH);
            }
        }
        cells.heed(|it, _| it.has(Going::SLOW | Going::WATER | Going::CROSSING));
        let kinds = cells.all().iter().fold(Going::default(), |all, &cell| all | cell);
        Self { size, crossings, kinds, cells }
    }

    /// There is no slow going, river or crossing within this distance of the point.
    pub(crate) fn leeway(&self, point: Point) -> Length {
        self.cells.leeway(point)
    }

    pub(crate) fn at(&self, point: Point) -> Going {
        self.cells.at(point)
    }

    /// The ground in the middle of each step of about a [`CELL`] along a line.
    pub(crate) fn along(&self, from: Point, to: Point) -> impl Iterator<Item = Going> {
        self.cells.along(from, to)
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
