use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Length, Point};

/// A bearing, in whole degrees clockwise from north.
///
/// ```
/// use sandtable_table::{Angle, Point};
/// let (gun, target) = (Point::mils(0, 0), Point::mils(5000, 1000));
/// assert_eq!(Angle::bearing(gun, target), Angle::degrees(101));
/// assert!(Angle::degrees(90).covers(90, gun, target));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(from = "i64", into = "i64")]
pub struct Angle(u16);

/// What a sine of 1 is stored as.
const ONE: i64 = 1 << 24;

/// Sines of the half degrees from 0 to 90. Halves, because an arc is split either side of a facing.
const SINES: [i64; 181] = sines();

/// Sums the power series in fixed point, so the table is the same on every machine.
const fn sines() -> [i64; 181] {
    const UNIT: i128 = 1 << 60;
    const PI: i128 = 0x3243_F6A8_885A_308D;
    let mut table = [0; 181];
    let mut half_degrees = 0;
    while half_degrees <= 180 {
        let x = PI * half_degrees as i128 / 360;
        let (mut term, mut sum, mut power) = (x, x, 1);
        while term != 0 {
            term = -(term * x / UNIT * x / UNIT) / ((power + 1) * (power + 2));
            sum += term;
            power += 2;
        }
        table[half_degrees] = ((sum * ONE as i128 + UNIT / 2) / UNIT) as i64;
        half_degrees += 1;
    }
    table
}

const fn sine(half_degrees: i64) -> i64 {
    let turned = half_degrees.rem_euclid(720) as usize;
    let folded = turned % 360;
    let size = SINES[if folded <= 180 { folded } else { 360 - folded }];
    if turned < 360 { size } else { -size }
}

/// The unit vector of each half degree, east and south.
static HEADINGS: [(i64, i64); 720] = {
    let (mut headings, mut at) = ([(0, 0); 720], 0);
    while at < 720 {
        headings[at as usize] = (sine(at), -sine(at + 180));
        at += 1;
    }
    headings
};

#[inline]
const fn heading(half_degrees: i64) -> (i64, i64) {
    HEADINGS[(half_degrees + 720) as usize % 720]
}

/// Whether `offset` lies on the bearing or within half a turn clockwise of it.
#[inline]
fn clockwise_of(half_degrees: i64, offset: (i64, i64)) -> bool {
    let (east, south) = heading(half_degrees);
    east * offset.1 - south * offset.0 >= 0
}

impl Angle {
    /// That many degrees; whole turns are dropped.
    #[inline]
    pub const fn degrees(degrees: i64) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }

    /// From 0 to 359.
    #[inline]
    pub const fn as_degrees(self) -> u16 {
        self.0
    }

    /// The bearing of `to` from `from`, to the nearest degree; north if they are one point.
    pub fn bearing(from: Point, to: Point) -> Self {
        let offset = from.offset_to(to);
        if offset == (0, 0) {
            return Self(0);
        }
        let (mut low, mut high) = if clockwise_of(-1, offset) { (0, 180) } else { (180, 360) };
        while high - low > 1 {
            let middle = (low + high) / 2;
            if clockwise_of(2 * middle - 1, offset) { low = middle } else { high = middle }
        }
        Self::degrees(low)
    }

    /// Whether `target` is within an arc `width` degrees wide, edges included, about this facing.
    pub fn covers(self, width: u16, from: Point, target: Point) -> bool {
        let (facing, half) = (2 * i64::from(self.0), i64::from(width.min(360)));
        let offset = from.offset_to(target);
        let past_left = clockwise_of(facing - half, offset);
        let before_right = || clockwise_of(facing + half + 360, offset);
        let in_front = || {
            let (east, south) = heading(facing);
            east * offset.0 + south * offset.1 >= 0
        };
        match width {
            0..=180 => past_left && before_right() && in_front(),
            181..360 => past_left || before_right(),
            _ => true,
        }
    }

    pub(crate) const fn step(self, distance: Length) -> (i64, i64) {
        let ((east, south), mils) = (heading(2 * self.0 as i64), distance.as_mils() as i64);
        ((east * mils + ONE / 2).div_euclid(ONE), (south * mils + ONE / 2).div_euclid(ONE))
    }
}

impl From<i64> for Angle {
    #[inline]
    fn from(degrees: i64) -> Self {
        Self::degrees(degrees)
    }
}

impl From<Angle> for i64 {
    #[inline]
    fn from(angle: Angle) -> Self {
        angle.0.into()
    }
}
