//! Turns the straight lines of the plan into the curves of a real place.
//!
//! The plan is pushed east and west by a wave that runs down the table, and then north and south by
//! one that runs along it. Each push fades to nothing at the edges that it pushes towards, and is
//! too gentle to fold the ground. So what touches on the plan touches on the table, what is apart
//! stays apart, and the table's edges stay where they are.

use sandtable_table::{Length, Point};

use super::chance::Chance;
use super::shapes::{Wave, clamped, scaled, sides, steps, tenths};

pub(super) struct Bend {
    size: Point,
    eastward: Wave,
    southward: Wave,
    /// How far apart the points of a curve are.
    pub(super) step: Length,
}

impl Bend {
    /// `winding` is a percentage of the greatest bend.
    pub(super) fn new(size: Point, winding: i32, chance: &mut Chance) -> Self {
        let step = tenths(25).max(size.x.max(size.y) / 60);
        let mut wave = |side: Length| Wave {
            height: (side / 20).min(tenths(26)) * winding / 100,
            length: chance.length(step * 17, step * 25),
            phase: chance.bearing(),
        };
        Self { size, eastward: wave(size.x), southward: wave(size.y), step }
    }

    /// Where a point of the plan is on the table.
    pub(super) fn point(&self, point: Point) -> Point {
        let Point { x, y } = clamped(point, self.size);
        let x = pushed(x, self.size.x, self.eastward.at(y));
        Point::new(x, pushed(y, self.size.y, self.southward.at(x)))
    }

    /// Where a point of the table is on the plan.
    pub(super) fn undo(&self, Point { x, y }: Point) -> Point {
        let y = before_push(y, self.size.y, self.southward.at(x));
        Point::new(before_push(x, self.size.x, self.eastward.at(y)), y)
    }

    pub(super) fn path(&self, from: Point, to: Point) -> Vec<Point> {
        steps(from, to, self.step).chain([to]).map(|point| self.point(point)).collect()
    }

    pub(super) fn outline(&self, corners: &[Point]) -> Vec<Point> {
        let points = sides(corners).flat_map(|(from, to)| steps(from, to, self.step));
        points.map(|point| self.point(point)).collect()
    }
}

fn pushed(at: Length, side: Length, push: Length) -> Length {
    at + scaled(push * 4, scaled(at, side - at, side), side)
}

/// A push changes by at most a fifth of any change in place, so each guess is five times better.
fn before_push(at: Length, side: Length, push: Length) -> Length {
    (0..6).fold(at, |guess, _| guess + at - pushed(guess, side, push))
}
