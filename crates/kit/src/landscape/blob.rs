//! The shape of something natural: longer one way than the other, and lopsided.

use sandtable_table::{Angle, Length, Point};

use super::chance::Chance;
use super::shapes::{Wave, scaled};

/// A full turn round the shape, and its greatest radius, as the waves measure them.
const WHOLE: Length = Length::mils(3600);

pub(super) struct Blob([Wave; 3]);

impl Blob {
    pub(super) fn new(chance: &mut Chance) -> Self {
        Self([(2, 16), (3, 7), (5, 3)].map(|(lobes, percent)| Wave {
            height: WHOLE * chance.number(percent / 2, percent) / 100,
            length: WHOLE / lobes,
            phase: chance.bearing(),
        }))
    }

    /// Its outline, which keeps within `radius` of `middle`.
    pub(super) fn outline(&self, middle: Point, radius: Length, corners: i32) -> Vec<Point> {
        let corner = |count: i32| {
            let round = WHOLE * count / corners;
            let reach =
                self.0.iter().fold(WHOLE, |reach, wave| reach + wave.at(round) - wave.height);
            middle
                .ahead(Angle::degrees((360 * count / corners).into()), scaled(radius, reach, WHOLE))
        };
        (0..corners).map(corner).collect()
    }
}
