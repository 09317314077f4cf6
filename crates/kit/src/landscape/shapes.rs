//! Lines, and the outlines that are built on them.

use sandtable_table::{Angle, Length, Point};

pub(super) use crate::plane::sides;

/// What a direction's length is stored as.
const UNIT: i32 = 1 << 24;

pub(super) const fn tenths(tenths: i32) -> Length {
    Length::mils(tenths * 100)
}

pub(super) fn abs(length: Length) -> Length {
    length.max(-length)
}

/// `length` times `part` over `whole`; nothing, if the whole is nothing.
pub(super) fn scaled(length: Length, part: Length, whole: Length) -> Length {
    let product = i64::from(length.as_mils()) * i64::from(part.as_mils());
    let mils = product.checked_div(whole.as_mils().into()).unwrap_or(0);
    Length::mils(mils.clamp((-i32::MAX).into(), i32::MAX.into()) as i32)
}

pub(super) fn turned(bearing: Angle, degrees: i32) -> Angle {
    Angle::degrees(i64::from(bearing.as_degrees()) + i64::from(degrees))
}

/// The point `part` over `whole` of the way from one point to another.
pub(super) fn between(from: Point, to: Point, part: Length, whole: Length) -> Point {
    Point::new(
        from.x + scaled(to.x - from.x, part, whole),
        from.y + scaled(to.y - from.y, part, whole),
    )
}

/// An endless straight line, from which points are measured along it and across to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) origin: Point,
    pub(super) bearing: Angle,
    east: i64,
    south: i64,
}

impl Line {
    pub(super) fn new(origin: Point, bearing: Angle) -> Self {
        let unit = Point::default().ahead(bearing, Length::mils(UNIT));
        Self { origin, bearing, east: unit.x.as_mils().into(), south: unit.y.as_mils().into() }
    }

    /// The edges of a table, each with the table on its right.
    pub(super) fn table_edges(size: Point) -> [Self; 4] {
        let (north_east, south_west) =
            (Point::new(size.x, Length::ZERO), Point::new(Length::ZERO, size.y));
        [(Point::default(), 90), (north_east, 180), (size, 270), (south_west, 0)]
            .map(|(corner, degrees)| Self::new(corner, Angle::degrees(degrees)))
    }

    pub(super) fn along(self, point: Point) -> Length {
        self.measure(point, self.east, self.south)
    }

    pub(super) fn across(self, point: Point) -> Length {
        self.measure(point, -self.south, self.east)
    }

    fn measure(self, point: Point, east: i64, south: i64) -> Length {
        let (x, y) = (point.x - self.origin.x, point.y - self.origin.y);
        from_units(i64::from(x.as_mils()) * east + i64::from(y.as_mils()) * south)
    }

    pub(super) fn point(self, along: Length, across: Length) -> Point {
        let (along, across) = (i64::from(along.as_mils()), i64::from(across.as_mils()));
        Point::new(
            self.origin.x + from_units(along * self.east - across * self.south),
            self.origin.y + from_units(along * self.south + across * self.east),
        )
    }

    pub(super) fn at(self, along: Length) -> Point {
        self.point(along, Length::ZERO)
    }

    pub(super) fn reversed(self) -> Self {
        Self { bearing: turned(self.bearing, 180), east: -self.east, south: -self.south, ..self }
    }

    /// The parallel line that far to the right.
    pub(super) fn shifted(self, across: Length) -> Self {
        Self { origin: self.point(Length::ZERO, across), ..self }
    }

    /// The line at right angles that far along, which has what lies further along on its right.
    pub(super) fn square_at(self, along: Length) -> Self {
        Self::new(self.at(along), turned(self.bearing, -90))
    }

    /// The angle at which two lines meet, from 0 to 90 degrees.
    pub(super) fn slant(self, other: Self) -> u16 {
        let apart = self.bearing.as_degrees().abs_diff(other.bearing.as_degrees()) % 180;
        apart.min(180 - apart)
    }

    /// How far along this line another crosses it.
    pub(super) fn meets(self, other: Self) -> Option<Length> {
        let closing = from_units(self.east * other.south - self.south * other.east);
        (self.slant(other) > 0)
            .then(|| scaled(other.across(self.origin), Length::mils(UNIT), closing))
    }

    pub(super) fn rectangle(self, along: (Length, Length), across: (Length, Length)) -> Vec<Point> {
        [(along.0, across.0), (along.1, across.0), (along.1, across.1), (along.0, across.1)]
            .map(|(along, across)| self.point(along, across))
            .to_vec()
    }
}

fn from_units(units: i64) -> Length {
    Length::mils((units + i64::from(UNIT / 2)).div_euclid(UNIT.into()) as i32)
}

/// The part of an outline that is on the right of a line. Each corner carries a mark for the side
/// that follows it, and the new side gets `mark`.
pub(super) fn right_of<T: Copy>(corners: &[(Point, T)], line: Line, mark: T) -> Vec<(Point, T)> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for ((from, side), (to, _)) in sides(corners) {
        let (start, end) = (line.across(from), line.across(to));
        let (starts_within, ends_within) = (start > Length::ZERO, end > Length::ZERO);
        if starts_within {
            kept.push((from, side));
        }
        if starts_within != ends_within {
            kept.push((
                between(from, to, start, start - end),
                if starts_within { mark } else { side },
            ));
        }
    }
    kept
}

/// The part of an outline that is on the table.
pub(super) fn on_table(outline: &[Point], size: Point) -> Vec<Point> {
    let marked = outline.iter().map(|&corner| (corner, ())).collect();
    let edges = Line::table_edges(size).into_iter();
    let kept = edges.fold(marked, |kept: Vec<_>, edge| right_of(&kept, edge, ()));
    kept.into_iter().map(|(corner, ())| clamped(corner, size)).collect()
}

pub(super) fn clamped(point: Point, size: Point) -> Point {
    Point::new(point.x.clamp(Length::ZERO, size.x), point.y.clamp(Length::ZERO, size.y))
}

/// Points from one towards another, at most `step` apart. The last is left out.
pub(super) fn steps(from: Point, to: Point, step: Length) -> impl Iterator<Item = Point> {
    let count = from.distance(to).as_mils() / step.as_mils() + 1;
    (0..count).map(move |taken| between(from, to, Length::mils(taken), Length::mils(count)))
}

/// The outline of something that follows a path.
pub(super) fn strip(path: &[Point], width: Length) -> Vec<Point> {
    let beside = |at: usize, degrees| {
        let (before, after) = (path[at.saturating_sub(1)], path[(at + 1).min(path.len() - 1)]);
        path[at].ahead(turned(Angle::bearing(before, after), degrees), width / 2)
    };
    let left = (0..path.len()).map(|at| beside(at, -90));
    left.chain((0..path.len()).rev().map(|at| beside(at, 90))).collect()
}

/// An outline with its corners cut off.
pub(super) fn rounded(outline: &[Point]) -> Vec<Point> {
    let quarters =
        |(from, to)| [1, 3].map(|part| between(from, to, Length::mils(part), Length::mils(4)));
    sides(outline).flat_map(quarters).collect()
}

/// A sine wave.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub(super) height: Length,
    pub(super) length: Length,
    pub(super) phase: Angle,
}

impl Wave {
    pub(super) fn at(self, along: Length) -> Length {
        // Sines are known for whole degrees only, and a wave in steps would make roads ragged.
        let fine = scaled(Length::mils(360_000), along, self.length).as_mils();
        let sine = |degrees| Point::default().ahead(turned(self.phase, degrees), self.height).x;
        let (low, high) = (sine(fine.div_euclid(1000)), sine(fine.div_euclid(1000) + 1));
        low + (high - low) * fine.rem_euclid(1000) / 1000
    }
}
