//! The part of the page that a piece or some words cover.

use sandtable_table::Angle;

/// A point of the page.
pub(super) type Spot = (f64, f64);

pub(super) fn between(a: Spot, b: Spot) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn dot(a: Spot, b: Spot) -> f64 {
    a.0 * b.0 + a.1 * b.1
}

/// A rectangle at any angle, or a disc.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) middle: Spot,
    /// Half its width and height, or its radius twice.
    pub(super) half: Spot,
    /// A step of one pixel along its width.
    across: Spot,
    is_round: bool,
}

impl Patch {
    pub(super) fn level(middle: Spot, half: Spot) -> Self {
        Self { middle, half, across: (1.0, 0.0), is_round: false }
    }

    pub(super) fn round(middle: Spot, radius: f64) -> Self {
        Self { is_round: true, ..Self::level(middle, (radius, radius)) }
    }

    /// A thin line.
    pub(super) fn along([from, to]: [Spot; 2]) -> Self {
        let (sin, cos) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        Self { across: (cos, sin), ..Self::level(middle, (between(from, to) / 2.0, 1.0)) }
    }

    pub(super) fn turned(self, clockwise: Angle) -> Self {
        let (sin, cos) = f64::from(clockwise.as_degrees()).to_radians().sin_cos();
        Self { across: (cos, sin), ..self }
    }

    /// No part of it is further than this from its middle.
    pub(super) fn reach(&self) -> f64 {
        self.half.0 + self.half.1
    }

    fn axes(&self) -> [Spot; 2] {
        [self.across, (-self.across.1, self.across.0)]
    }

    /// The point of it that is nearest to another.
    pub(super) fn nearest(&self, to: Spot) -> Spot {
        let ((x, y), [across, down]) = (self.middle, self.axes());
        let off = (to.0 - x, to.1 - y);
        if self.is_round {
            let share = (self.half.0 / between(self.middle, to)).min(1.0);
            return (x + off.0 * share, y + off.1 * share);
        }
        let right = dot(off, across).min(self.half.0).max(-self.half.0);
        let below = dot(off, down).min(self.half.1).max(-self.half.1);
        (x + right * across.0 + below * down.0, y + right * across.1 + below * down.1)
    }

    /// Two rectangles are apart only if they are so along the side of one of them.
    pub(super) fn meets(&self, other: &Self) -> bool {
        let disc = [(self, other), (other, self)].into_iter().find(|it| it.0.is_round);
        if let Some((disc, rest)) = disc {
            return between(rest.nearest(disc.middle), disc.middle) < disc.half.0;
        }
        let off = (other.middle.0 - self.middle.0, other.middle.1 - self.middle.1);
        let shadow = |it: &Self, axis| {
            let [across, down] = it.axes();
            it.half.0 * dot(across, axis).abs() + it.half.1 * dot(down, axis).abs()
        };
        let mut axes = self.axes().into_iter().chain(other.axes());
        axes.all(|axis| dot(off, axis).abs() < shadow(self, axis) + shadow(other, axis))
    }
}
