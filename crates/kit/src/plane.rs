//! Lines and outlines, in whole numbers.

use sandtable_table::{Length, Point, Polygon};

/// How far east and south, in thousandths of an inch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset(i64, i64);

impl Offset {
    /// From one point to another.
    pub fn between(from: Point, to: Point) -> Self {
        Self((to.x - from.x).as_mils().into(), (to.y - from.y).as_mils().into())
    }

    /// Above 0 if the two point the same way, more or less.
    pub fn dot(self, other: Self) -> i64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// A quarter turn clockwise, as the table is drawn.
    pub fn right(self) -> Self {
        Self(-self.1, self.0)
    }

    pub(crate) fn left(self) -> Self {
        Self(self.1, -self.0)
    }

    /// The same direction at another length; nothing, if it has no direction.
    pub fn sized(self, length: Length) -> Self {
        let (old, new) = (self.dot(self).isqrt().max(1), i64::from(length.as_mils()));
        Self(self.0 * new / old, self.1 * new / old)
    }

    /// The point that is so far from another.
    pub fn added_to(self, point: Point) -> Point {
        Point::new(point.x + Length::mils(self.0 as i32), point.y + Length::mils(self.1 as i32))
    }
}

/// How far along the line from `from` to `to` it comes nearest to `point`.
pub(crate) fn nearest_along(from: Point, to: Point, point: Point) -> Length {
    let length = i64::from(from.distance(to).as_mils());
    let along = Offset::between(from, to).dot(Offset::between(from, point)) / length.max(1);
    Length::mils(along.clamp(0, length) as i32)
}

/// Each side of an outline, as its two ends.
pub(crate) fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether the point is inside the outline, or within `slack` of it.
pub fn touches(outline: &Polygon, point: Point, slack: Length) -> bool {
    let near = |(a, b): (Point, Point)| a.toward(b, nearest_along(a, b, point)).distance(point);
    outline.contains(point) || sides(outline.corners()).any(|side| near(side) <= slack)
}

/// Points `step` apart on the way from `from`, which is the first of them, to `to`.
pub(crate) fn paces(from: Point, to: Point, step: Length) -> impl Iterator<Item = Point> {
    let count = (from.distance(to).as_mils() - 1).max(0) / step.as_mils();
    (0..=count).map(move |nth| from.toward(to, step * nth))
}

/// The ground on one side of a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfPlane {
    through: Point,
    /// Points inward, and is [`Self::UNIT`] long.
    normal: Offset,
}

impl HalfPlane {
    /// Long enough to keep a direction true to a thousandth of an inch across any table.
    const UNIT: i32 = 1 << 20;

    pub(crate) fn new(through: Point, inward: Offset) -> Self {
        Self { through, normal: inward.sized(Length::mils(Self::UNIT)) }
    }

    /// How far inside the point is, counting `slack` outside the line as on it.
    fn depth(self, point: Point, slack: Length) -> i64 {
        let slack = i64::from(slack.as_mils()) * i64::from(Self::UNIT);
        self.normal.dot(Offset::between(self.through, point)) + slack
    }

    pub(crate) fn holds(self, point: Point, slack: Length) -> bool {
        self.depth(point, slack) >= 0
    }

    /// The part of an outline that is inside (Sutherland and Hodgman). Where a hollow outline is
    /// cut in two, the halves stay joined along the line.
    pub(crate) fn clip(self, corners: &[Point], slack: Length) -> Vec<Point> {
        let mut kept = Vec::new();
        for (a, b) in sides(corners) {
            let (depth_a, depth_b) = (self.depth(a, slack), self.depth(b, slack));
            if depth_a >= 0 {
                kept.push(a);
            }
            if (depth_a >= 0) != (depth_b >= 0) {
                let Offset(east, south) = Offset::between(a, b);
                let part = |whole: i64| whole * depth_a / (depth_a - depth_b);
                kept.push(Offset(part(east), part(south)).added_to(a));
            }
        }
        kept
    }
}
