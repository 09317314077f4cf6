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
    (scaled + ONE / 2 + (scaled >> 63)) >> ONE.ilog2()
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
        let (x, y) = self.offset((mils(right), mils(ahead)));
        let part = |from: Length, by: i64| Length::saturating(mils(from) + by);
        Point::new(part(self.centre.x, x), part(self.centre.y, y))
    }

    /// From so far to its right and ahead, to so far east and south.
    #[inline(always)]
    fn offset(&self, (right, ahead): (i64, i64)) -> (i64, i64) {
        let (east, south) = heading(self.facing);
        (unscaled(ahead * east - right * south), unscaled(ahead * south + right * east))
    }

    /// The other way about.
    #[inline(always)]
    fn located(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let (east, south) = heading(self.facing);
        (unscaled(y * east - x * south), unscaled(x * east + y * south))
    }

    /// Half its width, and half its depth.
    #[inline(always)]
    fn halves(&self) -> (i64, i64) {
        (mils(self.width) / 2, mils(self.depth) / 2)
    }

    /// How far a point is to the right of its middle, and how far ahead of it.
    #[inline]
    pub fn locate(&self, point: Point) -> (Length, Length) {
        let (right, ahead) = self.located(self.centre.offset_to(point));
        (Length::saturating(right), Length::saturating(ahead))
    }

    /// The middle of its front.
    pub fn front(&self) -> Point {
        self.point(Length::ZERO, self.depth / 2)
    }

    /// Its corners, clockwise from the left of its front.
    pub fn corners(&self) -> [Point; 4] {
        let (right, ahead) = (self.width / 2, self.depth / 2);
        [
            self.point(-right, ahead),
            self.point(right, ahead),
            self.point(right, -ahead),
            self.point(-right, -ahead),
        ]
    }

    /// Its outline.
    pub fn outline(&self) -> Polygon {
        Polygon::new(self.corners().to_vec())
    }

    /// Moved straight ahead.
    #[inline]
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
    #[inline]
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
    #[inline]
    pub fn lane(&self, distance: Length) -> Self {
        // An odd depth would lose its last thousandth when it is halved.
        let depth = distance + Length::mils(distance.as_mils() % 2);
        Self { depth, ..self.advanced((self.depth + depth) / 2) }
    }

    /// The edge that a point lies off, going by lines at 45 degrees from the corners. A point on
    /// such a line is to the front or the rear.
    pub fn edge_toward(&self, point: Point) -> Edge {
        let (right, ahead) = self.located(self.centre.offset_to(point));
        let (wide, deep) = self.beyond((right, ahead));
        match (wide > deep, right > 0, ahead >= 0) {
            (true, true, _) => Edge::Right,
            (true, false, _) => Edge::Left,
            (false, _, true) => Edge::Front,
            (false, _, false) => Edge::Rear,
        }
    }

    /// How far a located point is outside the flanks, and outside the front or rear.
    #[inline(always)]
    fn beyond(&self, (right, ahead): (i64, i64)) -> (i64, i64) {
        let (wide, deep) = self.halves();
        (right.abs() - wide, ahead.abs() - deep)
    }

    /// Its point that is nearest to another.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        let ((right, ahead), (wide, deep)) =
            (self.located(self.centre.offset_to(point)), self.halves());
        let within = |offset: i64, half: i64| Length::mils(offset.min(half).max(-half) as i32);
        self.point(within(right, wide), within(ahead, deep))
    }

    /// How far a point is from it; nothing if the point is inside.
    pub fn distance_to(&self, point: Point) -> Length {
        root(self.square_to(self.centre.offset_to(point)))
    }

    /// The square of that, for a point so far east and south of its middle.
    #[inline(always)]
    fn square_to(&self, offset: (i64, i64)) -> i64 {
        let (wide, deep) = self.beyond(self.located(offset));
        let square = |beyond: i64| beyond.clamp(0, i32::MAX.into()).pow(2);
        square(wide) + square(deep)
    }

    /// The widest clear strip between two blocks that runs along a side of either. Less than
    /// nothing is how deep they overlap.
    fn separation(&self, other: &Self) -> i64 {
        // Only their sizes are wanted, which are the same for a turn either way.
        let (sine, cosine) =
            HEADINGS[usize::from(self.facing.as_degrees().abs_diff(other.facing.as_degrees()))];
        let (turn, offset) = ((sine.abs(), cosine.abs()), self.centre.offset_to(other.centre));
        self.strip_before(other, offset, turn).max(other.strip_before(self, offset, turn))
    }

    /// The same, along its own sides only.
    #[inline(always)]
    fn strip_before(&self, other: &Self, offset: (i64, i64), (sine, cosine): (i64, i64)) -> i64 {
        let (wide, deep) = self.beyond(self.located(offset));
        let half = |along, across| unscaled((mils(along) * cosine + mils(across) * sine) >> 1);
        (wide - half(other.width, other.depth)).max(deep - half(other.depth, other.width))
    }

    /// A quick test that is true only of blocks further apart than `distance`.
    #[inline]
    pub fn is_far_from(&self, other: &Self, distance: Length) -> bool {
        let (x, y) = self.centre.offset_to(other.centre);
        let sizes = mils(self.width) + mils(self.depth) + mils(other.width) + mils(other.depth);
        x.abs().max(y.abs()) > (sizes >> 1) + mils(distance)
    }

    /// Whether they share ground. Blocks that only touch do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.is_far_from(other, Length::ZERO) && self.separation(other) < -mils(Self::SLACK)
    }

    /// The shortest distance between them.
    pub fn gap(&self, other: &Self) -> Length {
        self.gap_at(other, self.separation(other))
    }

    fn gap_at(&self, other: &Self, separation: i64) -> Length {
        if separation <= 0 {
            return Length::ZERO;
        }
        root(self.square_to_corners(other).min(other.square_to_corners(self)))
    }

    /// The square of the distance to the nearest of another's corners.
    #[inline(always)]
    fn square_to_corners(&self, other: &Self) -> i64 {
        let ((x, y), (wide, deep)) = (self.centre.offset_to(other.centre), other.halves());
        let mut least = i64::MAX;
        for (east, south) in [other.offset((wide, deep)), other.offset((-wide, deep))] {
            least = least
                .min(self.square_to((x + east, y + south)))
                .min(self.square_to((x - east, y - south)));
        }
        least
    }

    /// Whether they are no further apart than `distance`.
    #[inline]
    pub fn is_within(&self, other: &Self, distance: Length) -> bool {
        if self.is_far_from(other, distance) {
            return false;
        }
        let separation = self.separation(other);
        separation <= mils(distance) && self.gap_at(other, separation) <= distance
    }

    /// Whether they are nearer than `margin` by more than a graze; with no margin, overlapping.
    #[inline]
    pub fn crowds(&self, other: &Self, margin: Length) -> bool {
        self.is_nearer(other, margin - GRAZE)
    }

    #[inline]
    fn is_nearer(&self, other: &Self, limit: Length) -> bool {
        if self.is_far_from(other, limit) {
            return false;
        }
        let separation = self.separation(other);
        separation < mils(limit)
            && (limit <= Length::ZERO || self.gap_at(other, separation) < limit)
    }

    /// How far it can advance, up to `most`, before its front is within `margin` of another.
    pub fn clear_run(&self, other: &Self, margin: Length, most: Length) -> Length {
        let ((right, ahead), (wide, deep)) =
            (self.located(self.centre.offset_to(other.centre)), self.halves());
        let reach =
            (mils(other.width) + mils(other.depth)) / 2 + mils(margin).max(0) + mils(Self::SLACK);
        let is_aside = right.abs() > wide + reach || ahead + reach < deep;
        if is_aside || !self.lane(most).crowds(other, margin) {
            return most;
        }
        let passes = |distance| !self.lane(distance).is_nearer(other, margin);
        furthest(most, self.rough_run(other, margin), passes)
    }

    /// About how far it can advance before its front is within `margin` of another: either a corner of that
    /// comes to its front, or a corner of its front to a side of that.
    fn rough_run(&self, other: &Self, margin: Length) -> Length {
        let (wide, deep, margin) = (self.halves().0 as f64, self.halves().1, mils(margin) as f64);
        let corners = other.corners().map(|it| self.located(self.centre.offset_to(it)));
        let mut least = f64::MAX;
        for nth in 0..4 {
            let at = |nth: usize| (corners[nth % 4].0 as f64, (corners[nth % 4].1 - deep) as f64);
            let ((x, y), (to_x, to_y)) = (at(nth), at(nth + 1));
            let aside = (x.abs() - wide).max(0.0);
            if aside <= margin {
                least = least.min(y - (margin * margin - aside * aside).sqrt());
            }
            // The corners go clockwise, so a side that runs to the left is one that faces it.
            let (run, rise) = (to_x - x, to_y - y);
            if run < 0.0 {
                let out = margin / (run * run + rise * rise).sqrt();
                for corner in [-wide, wide] {
                    let along = (corner - x + rise * out) / run;
                    if (0.0..=1.0).contains(&along) {
                        least = least.min(y + run * out + along * rise);
                    }
                }
            }
        }
        Length::mils(least as i32)
    }

    /// How far it can advance, up to `most`, and stay on a table with that south-east corner.
    pub fn run_within(&self, table: Point, most: Length) -> Length {
        let fits = |distance| self.advanced(distance).is_on(table);
        if fits(most) { most } else { furthest(most, Length::ZERO, fits) }
    }

    /// Whether it is wholly on a table with that south-east corner.
    #[inline]
    pub fn is_on(&self, table: Point) -> bool {
        let (right, ahead) = self.halves();
        let [x, y] = [(self.centre.x, table.x), (self.centre.y, table.y)];
        let room = |(at, side): (Length, Length)| mils(at).min(mils(side) - mils(at));
        let fits = |corner| {
            let (east, south) = self.offset(corner);
            east.abs() <= room(x) && south.abs() <= room(y)
        };
        room(x).min(room(y)) >= right + ahead + mils(Self::SLACK)
            || fits((right, ahead)) && fits((-right, ahead))
    }

    /// Whether the straight line between two points touches it.
    pub fn is_crossed_by(&self, from: Point, to: Point) -> bool {
        let located = |end: Point| self.located(self.centre.offset_to(end));
        let ((ax, ay), (bx, by), (wide, deep)) = (located(from), located(to), self.halves());
        let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let spans = |a: i64, b: i64, half: i64| a.min(b) <= half && a.max(b) >= -half;
        spans(ax, bx, wide)
            && spans(ay, by, deep)
            && (times(ax, by) - times(ay, bx)).abs()
                <= times(wide, by - ay).abs() + times(deep, bx - ax).abs()
    }
}

fn root(square: i64) -> Length {
    Length::saturating(crate::point::root(square as u64) as i64)
}

/// The greatest length short of `most` that passes a test which all shorter ones pass, or nothing.
/// It is found the sooner if it is about the `guess`.
fn furthest(most: Length, guess: Length, passes: impl Fn(Length) -> bool) -> Length {
    let (mut low, mut high) = (0, most.as_mils());
    let guess = guess.as_mils().min(high).max(0);
    for near in [guess.saturating_add(2), guess - 2] {
        if low < near && near < high {
            if passes(Length::mils(near)) { low = near } else { high = near }
        }
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if passes(Length::mils(middle)) { low = middle } else { high = middle }
    }
    Length::mils(low)
}
