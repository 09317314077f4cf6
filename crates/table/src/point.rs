use derive_more::Display;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Angle, Length};

/// A point on the table, measured from its north-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Display)]
#[display("({x}, {y})")]
pub struct Point {
    /// How far east.
    pub x: Length,
    /// How far south.
    pub y: Length,
}

impl Point {
    /// The point `x` east and `y` south of the north-west corner.
    #[inline]
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    /// The same, in thousandths of an inch.
    pub const fn mils(x: i32, y: i32) -> Self {
        Self::new(Length::mils(x), Length::mils(y))
    }

    /// What a tape would read, rounded up, so that "within 12 inches" is exact.
    ///
    /// ```
    /// use sandtable_table::{Length, Point};
    /// assert_eq!(Point::mils(0, 0).distance(Point::mils(3000, 4000)), Length::inches(5));
    /// ```
    #[inline]
    pub fn distance(self, other: Self) -> Length {
        let (dx, dy) = self.offset_to(other);
        let square = dx.unsigned_abs().pow(2).saturating_add(dy.unsigned_abs().pow(2));
        let root = root(square);
        Length::saturating((root + u64::from(root * root < square)) as i64)
    }

    /// The point `distance` along the line to `goal`, or `goal` if that is nearer.
    pub fn toward(self, goal: Self, distance: Length) -> Self {
        let whole = self.distance(goal);
        if whole <= distance || whole == Length::ZERO {
            return goal;
        }
        let (dx, dy) = self.offset_to(goal);
        let part = |d: i64| d * i64::from(distance.as_mils()) / i64::from(whole.as_mils());
        self.shifted(part(dx), part(dy))
    }

    /// The point `distance` away on that bearing.
    pub fn ahead(self, bearing: Angle, distance: Length) -> Self {
        let (east, south) = bearing.step(distance);
        self.shifted(east, south)
    }

    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i64, i64) {
        let gap = |from: Length, to: Length| i64::from(to.as_mils()) - i64::from(from.as_mils());
        (gap(self.x, other.x), gap(self.y, other.y))
    }

    fn shifted(self, east: i64, south: i64) -> Self {
        Self::new(self.x + Length::saturating(east), self.y + Length::saturating(south))
    }
}

/// The square root, rounded down. The processor's own is exact for any square that a table can have.
#[inline]
pub(crate) fn root(square: u64) -> u64 {
    if square < 1 << 52 { (square as i64 as f64).sqrt() as i64 as u64 } else { square.isqrt() }
}

/// How high a figure stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// In the open, on the ground.
    #[default]
    Ground,
    /// In a room.
    Indoors,
    /// On a wall or a roof, possibly above a room.
    Top,
}

/// A point and a level: a roof and the room beneath it are different places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Place {
    /// Where, seen from above.
    pub point: Point,
    /// How high.
    #[serde(default)]
    pub level: Level,
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self { point, level: Level::Ground }
    }
}
