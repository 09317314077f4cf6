use super::{Ground, Spot};

/// The squares on the straight line between two, one for each step along its longer axis.
///
/// Rounding is of the exact point, so the line is the same squares from either end.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) steps: i32,
    /// The first square's index, less its part along the shorter axis.
    origin: i32,
    long_stride: i32,
    short_stride: i32,
    /// The shorter coordinate after `i` steps is `(start + i * slope) / (2 * steps)`.
    start: i32,
    slope: i32,
}

impl Line {
    /// The line in `from`'s layer.
    #[inline]
    pub(super) fn new(ground: &Ground, from: Spot, to: Spot) -> Self {
        let ((x, y), (to_x, to_y)) = (ground.xy(from), ground.xy(to));
        let (dx, dy) = (to_x - x, to_y - y);
        let (steps, long_stride, short_stride, short, slope) = if dx.abs() >= dy.abs() {
            (dx.abs(), dx.signum(), ground.stride(), y, dy)
        } else {
            (dy.abs(), dy.signum() * ground.stride(), 1, x, dx)
        };
        let origin = from.0 as i32 - short * short_stride;
        let start = (2 * short + 1) * steps.max(1);
        Self { steps, origin, long_stride, short_stride, start, slope: 2 * slope }
    }

    #[inline]
    pub(super) fn at(&self, step: i32) -> Spot {
        let short = (self.start + step * self.slope) as u32 / (2 * self.steps.max(1)) as u32;
        Spot((self.origin + step * self.long_stride + short as i32 * self.short_stride) as u32)
    }

    /// The two squares that a diagonal step from `before` squeezes between.
    #[inline]
    pub(super) fn flanks(&self, before: Spot, after: Spot) -> [Spot; 2] {
        let stride = self.long_stride;
        [Spot(before.0.wrapping_add_signed(stride)), Spot(after.0.wrapping_add_signed(-stride))]
    }
}
