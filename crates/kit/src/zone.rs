//! The table's edges, and upright rectangles of ground measured from them.

use sandtable_engine::scene::Shape;
use sandtable_table::{Length, Point, Polygon};
use serde::Deserialize;

/// An edge of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The one across the table.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Such as "north".
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A rectangle that includes its edges. It may be as thin as a line, or as small as a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    /// The north-west corner.
    pub low: Point,
    /// The south-east corner.
    pub high: Point,
}

impl Zone {
    /// The part of it from `near` to `far` in from that edge.
    pub fn band(self, edge: Edge, near: Length, far: Length) -> Self {
        let Self { mut low, mut high } = self;
        match edge {
            Edge::North => (low.y, high.y) = (low.y + near, high.y.min(low.y + far)),
            Edge::South => (low.y, high.y) = (low.y.max(high.y - far), high.y - near),
            Edge::West => (low.x, high.x) = (low.x + near, high.x.min(low.x + far)),
            Edge::East => (low.x, high.x) = (low.x.max(high.x - far), high.x - near),
        }
        Self { low, high }
    }

    /// One of its sides, as a line.
    pub fn side(self, edge: Edge) -> Self {
        self.band(edge, Length::ZERO, Length::ZERO)
    }

    /// Wider by `by` all round; narrower if that is less than nothing.
    pub fn grown(self, by: Length) -> Self {
        let Self { low, high } = self;
        Self { low: Point::new(low.x - by, low.y - by), high: Point::new(high.x + by, high.y + by) }
    }

    /// The ground that is in both.
    pub fn within(self, other: Self) -> Self {
        Self {
            low: Point::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y)),
            high: Point::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y)),
        }
    }

    /// Whether it has no ground at all.
    pub fn is_empty(self) -> bool {
        self.low.x > self.high.x || self.low.y > self.high.y
    }

    /// Whether a point is in it, or on its edge.
    pub fn holds(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    /// Its nearest point to another.
    pub fn nearest(self, Point { x, y }: Point) -> Point {
        Point::new(x.max(self.low.x).min(self.high.x), y.max(self.low.y).min(self.high.y))
    }

    /// How far a point is outside it.
    pub fn distance(self, point: Point) -> Length {
        self.nearest(point).distance(point)
    }

    /// Its middle.
    pub fn middle(self) -> Point {
        Point::new((self.low.x + self.high.x) / 2, (self.low.y + self.high.y) / 2)
    }

    /// The points at which `count` things stand `gap` apart about the middle of its diagonal, or
    /// as far apart as they can.
    pub fn row(self, count: usize, gap: Length) -> Vec<Point> {
        let (length, gaps) = (self.low.distance(self.high), count.saturating_sub(1) as i32);
        let gap = gap.min(length / gaps.max(1));
        let first = (length - gap * gaps) / 2;
        (0..count as i32).map(|nth| self.low.toward(self.high, first + gap * nth)).collect()
    }

    /// If it is a line so short that `count` things at least `gap` apart cannot use all of it, the
    /// stretch on which each of them must stand.
    pub fn stretches(self, count: usize, gap: Length) -> Option<Vec<Self>> {
        let is_line = self.low.x == self.high.x || self.low.y == self.high.y;
        let slack = self.low.distance(self.high) - gap * (count as i32 - 1);
        let along = |distance| self.low.toward(self.high, distance);
        let stretch = |nth| Self { low: along(gap * nth), high: along(gap * nth + slack) };
        (is_line && count > 1 && slack < gap).then(|| (0..count as i32).map(stretch).collect())
    }

    /// Its four corners.
    pub fn outline(self) -> Polygon {
        Polygon::rectangle(self.low, self.high)
    }

    /// As it is chalked on the table.
    pub fn shape(self) -> Shape {
        if self.low.x == self.high.x || self.low.y == self.high.y {
            Shape::Line { points: vec![self.low, self.high] }
        } else {
            Shape::Area { outline: self.outline() }
        }
    }

    /// Which ninth of it the point is in, such as "north-east" or "centre".
    pub fn quarter(self, point: Point) -> &'static str {
        let third = |at: Length, low: Length, high: Length| {
            ((at - low).as_mils() / ((high - low).as_mils() / 3).max(1)).clamp(0, 2) as usize
        };
        let names = [
            ["north-west", "north", "north-east"],
            ["west", "centre", "east"],
            ["south-west", "south", "south-east"],
        ];
        names[third(point.y, self.low.y, self.high.y)][third(point.x, self.low.x, self.high.x)]
    }
}
