//! The generator's choices, all drawn from one seed.

use sandtable_dice::{Faces, SeededFaces};
use sandtable_table::{Angle, Length, Point};

pub(super) struct Chance(SeededFaces);

impl Chance {
    pub(super) fn new(seed: u64) -> Self {
        Self(SeededFaces::new(seed))
    }

    /// From `least` to `most`, both included; `least` if there is no such number.
    pub(super) fn number(&mut self, least: i32, most: i32) -> i32 {
        let sides = (most - least).max(0) as u64 + 1;
        least + self.0.face(sides, 1).map_or(0, |face| face as i32 - 1)
    }

    pub(super) fn percent(&mut self, percent: i32) -> bool {
        self.number(1, 100) <= percent
    }

    pub(super) fn length(&mut self, least: Length, most: Length) -> Length {
        Length::mils(self.number(least.as_mils(), most.as_mils()))
    }

    pub(super) fn bearing(&mut self) -> Angle {
        Angle::degrees(self.number(0, 359).into())
    }

    /// Up to `degrees` either side of a bearing.
    pub(super) fn about(&mut self, bearing: Angle, degrees: i32) -> Angle {
        super::shapes::turned(bearing, self.number(-degrees, degrees))
    }

    /// A point on a table, no nearer to an edge than this percentage of the way across.
    pub(super) fn point(&mut self, size: Point, margin: i32) -> Point {
        let mut across =
            |side: Length| self.length(side / 100 * margin, side / 100 * (100 - margin));
        Point::new(across(size.x), across(size.y))
    }

    /// One of some things, of which there must be at least one.
    pub(super) fn one_of<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.number(0, things.len() as i32 - 1) as usize]
    }

    /// The same, each as often as its share.
    pub(super) fn by_share<T: Copy>(&mut self, shares: &[(T, i32)]) -> T {
        let mut left = self.number(1, shares.iter().map(|&(_, share)| share).sum());
        let drawn = shares.iter().find(|&&(_, share)| {
            left -= share;
            left <= 0
        });
        drawn.unwrap_or(&shares[0]).0
    }
}
