use serde::{Deserialize, Serialize};

use crate::{Angle, Length, Point, Polygon};

/// What a sine of 1 is here: fine enough for any table, and coarse enough to multiply.
const ONE: i64 = 1 << 20;

/// Less than this is a graze, and stops no advance. It is well within [`Block::SLACK`].
const GRAZE: Length = Length::mils(4);

/// A rectangle that faces some way: the ground that a formed unit covers.
///
/// Every answer is the same for the table turned half round, so geometry favours neither side.
///
/// ```
/// use sandtable_table::{Angle, Block, Length, Point};
/// let (width, depth) = (Length::inches(5), Length::INCH);
/// let line = Block { centre: Point::mils(9000, 9000), facing: Angle::degrees(0), width, depth };
/// let enemy = line.advanced(Length::inches(7)).turned(180);
/// assert_eq!(line.gap(&enemy), Length::inches(6));
/// assert_eq!(line.clear_run(&enemy, Length::INCH, Length::inches(8)), Length::inches(5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// Its middle.
    pub centre: Point,
    /// Which way its front looks.
    pub facing: Angle,
    /// Its frontage.
    pub width: Length,
    /// From front to rear.
    pub depth: Length,
}

/// One side of a [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// The side that it faces.
    Front,
    /// Its right flank.
    Right,
    /// Its back.
    Rear,
    /// Its left flank.
    Left,
}

impl Edge {
    /// The side across from this one.
    pub fn opposite(self) -> Self {
        [Self::Rear, Self::Left, Self::Front, Self::Right][self as usize]
    }
}

#[inline]
fn mils(length: Length) -> i64 {
    length.as_mils().into()
}

/// Rounds halves away from zero, so that opposite directions round alike.
#[inline]
fn unscaled(scaled: i64) -> i64 {
    (scaled + scaled.signum() * (ONE / 2)) / ONE
}

/// The unit vector of each facing, east and south. Opposite facings give exact opposites.
static HEADINGS: [(i64, i64); 360] = {
    let (mut headings, mut degrees) = ([(0, 0); 360], 0);
    while degrees < 180 {
        let (east, south) = Angle::degrees(degrees as i64).step(Length::mils(ONE as i32));
        (headings[degrees], headings[degrees + 180]) = ((east, south), (-east, -south));
        degrees += 1;
    }
    headings
};

#[inline]
fn heading(facing: Angle) -> (i64, i64) {
    HEADINGS[usize::from(facing.as_degrees())]
}

impl Block {
    /// How far rounding may push blocks that touch into each other, or apart.
    pub const SLACK: Length = Length::mils(10);

    /// The point so far to the right of its middle, and so far ahead of it.
    #[inline]
    pub fn point(&self, right: Length, ahead: Length) -> Point {
        let ((east, south), right, ahead) = (heading(self.facing), mils(right), mils(ahead));
        let part = |scaled| Length::saturating(unscaled(scaled));
        let (x, y) = (part(ahead * east - right * south), part(ahead * south + right * east));
        Point::new(self.centre.x + x, self.centre.y + y)
    }

    /// How far a point is to the right of its middle, and how far ahead of it.
    #[inline]
    pub fn locate(&self, point: Point) -> (Length, Length) {
        let ((east, south), (x, y)) = (heading(self.facing), self.centre.offset_to(point));
        let part = |scaled| Length::saturating(unscaled(scaled));
        (part(y * east - x * south), part(x * east + y * south))
    }

    /// The middle of its front.
    pub fn front(&self) -> Point {
        self.point(Length::ZERO, self.depth / 2)
    }

    /// Its corners, clockwise from the left of its front.
    pub fn corners(&self) -> [Point; 4] {
        let (right, ahead) = (self.width / 2, self.depth / 2);
        [(-right, ahead), (right, ahead), (right, -ahead), (-right, -ahead)]
            .map(|(right, ahead)| self.point(right, ahead))
    }

    /// Its outline.
    pub fn outline(&self) -> Polygon {
        Polygon::new(self.corners().to_vec())
    }

    /// Moved straight ahead.
    pub fn advanced(&self, distance: Length) -> Self {
        Self { centre: self.point(Length::ZERO, distance), ..*self }
    }

    /// Turned clockwise about its middle.
    pub fn turned(&self, degrees: i64) -> Self {
        let facing = Angle::degrees(i64::from(self.facing) + degrees % 360);
        Self { facing, ..*self }
    }

    /// Wheeled clockwise about its right front corner, or for less than 0 about its left.
    pub fn wheeled(&self, degrees: i64) -> Self {
        let (right, ahead) = (self.width / 2 * degrees.signum() as i32, self.depth / 2);
        let pivoted = Self { centre: self.point(right, ahead), ..self.turned(degrees) };
        Self { centre: pivoted.point(-right, -ahead), ..pivoted }
    }

    /// The shorter turn to a facing, in degrees clockwise: from -179 to 180.
    pub fn turn_to(&self, facing: Angle) -> i64 {
        180 - (180 + i64::from(self.facing) - i64::from(facing)).rem_euclid(360)
    }

    /// The same ground, with that edge as its front.
    pub fn faced(&self, edge: Edge) -> Self {
        let turned = self.turned(90 * edge as i64);
        match edge {
            Edge::Front | Edge::Rear => turned,
            Edge::Right | Edge::Left => Self { width: self.depth, depth: self.width, ..turned },
        }
    }

    /// The ground that its front passes over in an advance.
    pub fn lane(&self, distance: Length) -> Self {
        // An odd depth would lose its last thousandth when it is halved.
        let depth = distance + Length::mils(distance.as_mils() % 2);
        Self { depth, ..self.advanced((self.depth + depth) / 2) }
    }

    /// The edge that a point lies off, going by lines at 45 degrees from the corners. A point on
    /// such a line is to the front or the rear.
    pub fn edge_toward(&self, point: Point) -> Edge {
        let (right, ahead) = self.locate(point);
        let (wide, deep) = self.beyond(right, ahead);
        match (wide > deep, right > Length::ZERO, ahead >= Length::ZERO) {
            (true, true, _) => Edge::Right,
            (true, false, _) => Edge::Left,
            (false, _, true) => Edge::Front,
            (false, _, false) => Edge::Rear,
        }
    }

    /// How far a located point is outside the flanks, and outside the front or rear.
    #[inline]
    fn beyond(&self, right: Length, ahead: Length) -> (Length, Length) {
        (right.max(-right) - self.width / 2, ahead.max(-ahead) - self.depth / 2)
    }

    /// Its point that is nearest to another.
    pub fn nearest(&self, point: Point) -> Point {
        let (right, ahead) = self.locate(point);
        let within = |offset: Length, size: Length| offset.min(size / 2).max(-size / 2);
        self.point(within(right, self.width), within(ahead, self.depth))
    }

    /// How far a point is from it; nothing if the point is inside.
    pub fn distance_to(&self, point: Point) -> Length {
        root(self.square_to(point))
    }

    fn square_to(&self, point: Point) -> i64 {
        let (right, ahead) = self.locate(point);
        let (wide, deep) = self.beyond(right, ahead);
        mils(wide).max(0).pow(2) + mils(deep).max(0).pow(2)
    }

    /// The widest clear strip between two blocks that runs along a side of either. Less than
    /// nothing is how deep they overlap.
    fn separation(&self, other: &Self) -> Length {
        let (sine, cosine) = heading(Angle::degrees(self.turn_to(other.facing)));
        let (sine, cosine) = (sine.abs(), cosine.abs());
        let along_sides_of = |a: &Self, b: &Self| {
            let (right, ahead) = a.locate(b.centre);
            let (wide, deep) = a.beyond(right, ahead);
            let half = |along, across| unscaled((mils(along) * cosine + mils(across) * sine) / 2);
            (mils(wide) - half(b.width, b.depth)).max(mils(deep) - half(b.depth, b.width))
        };
        Length::saturating(along_sides_of(self, other).max(along_sides_of(other, self)))
    }

    /// A quick test that is true only of blocks further apart than `distance`.
    #[inline]
    pub fn is_far_from(&self, other: &Self, distance: Length) -> bool {
        let (x, y) = self.centre.offset_to(other.centre);
        let sizes = self.width + self.depth + other.width + other.depth;
        x.abs().max(y.abs()) > mils(sizes / 2 + distance)
    }

    /// Whether they share ground. Blocks that only touch do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.is_far_from(other, Length::ZERO) && self.separation(other) < -Self::SLACK
    }

    /// The shortest distance between them.
    pub fn gap(&self, other: &Self) -> Length {
        if self.separation(other) <= Length::ZERO {
            return Length::ZERO;
        }
        let nearest = |a: &Self, b: &Self| {
            b.corners().into_iter().fold(i64::MAX, |least, corner| least.min(a.square_to(corner)))
        };
        root(nearest(self, other).min(nearest(other, self)))
    }

    /// Whether they are no further apart than `distance`.
    pub fn is_within(&self, other: &Self, distance: Length) -> bool {
        !self.is_far_from(other, distance)
            && self.separation(other) <= distance
            && self.gap(other) <= distance
    }

    /// Whether they are nearer than `margin` by more than a graze; with no margin, overlapping.
    pub fn crowds(&self, other: &Self, margin: Length) -> bool {
        self.is_nearer(other, margin - GRAZE)
    }

    fn is_nearer(&self, other: &Self, limit: Length) -> bool {
        !self.is_far_from(other, limit)
            && self.separation(other) < limit
            && (limit <= Length::ZERO || self.gap(other) < limit)
    }

    /// How far it can advance, up to `most`, before its front is within `margin` of another.
    pub fn clear_run(&self, other: &Self, margin: Length, most: Length) -> Length {
        if self.lane(most).crowds(other, margin) {
            furthest(most, |distance| !self.lane(distance).is_nearer(other, margin))
        } else {
            most
        }
    }

    /// How far it can advance, up to `most`, and stay on a table with that south-east corner.
    pub fn run_within(&self, table: Point, most: Length) -> Length {
        let fits = |distance| self.advanced(distance).is_on(table);
        if fits(most) { most } else { furthest(most, fits) }
    }

    /// Whether it is wholly on a table with that south-east corner.
    pub fn is_on(&self, table: Point) -> bool {
        let inside =
            |at: Point, by: Length| by <= at.x.min(at.y).min(table.x - at.x).min(table.y - at.y);
        inside(self.centre, (self.width + self.depth) / 2 + Self::SLACK)
            || self.corners().into_iter().all(|at| inside(at, Length::ZERO))
    }

    /// Whether the straight line between two points touches it.
    pub fn is_crossed_by(&self, from: Point, to: Point) -> bool {
        let [(ax, ay), (bx, by)] = [from, to].map(|end| {
            let (right, ahead) = self.locate(end);
            (i128::from(right.as_mils()), i128::from(ahead.as_mils()))
        });
        let [wide, deep] = [self.width, self.depth].map(|size| i128::from(size.as_mils()) / 2);
        let spans = |a: i128, b: i128, half: i128| a.min(b) <= half && a.max(b) >= -half;
        spans(ax, bx, wide)
            && spans(ay, by, deep)
            && (ax * by - ay * bx).abs() <= wide * (by - ay).abs() + deep * (bx - ax).abs()
    }
}

fn root(square: i64) -> Length {
    Length::saturating(crate::point::root(square as u64) as i64)
}

/// The greatest length short of `most` that passes a test which all shorter ones pass, or nothing.
fn furthest(most: Length, passes: impl Fn(Length) -> bool) -> Length {
    let (mut low, mut high) = (0, most.as_mils());
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if passes(Length::mils(middle)) { low = middle } else { high = middle }
    }
    Length::mils(low)
}
