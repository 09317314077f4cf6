//! What is drawn. Lengths are in points, across and down from a top left corner.

use crate::font::Weight;

pub(crate) const INCH: f32 = 72.0;

/// What A4 and Letter paper have in common, less a margin of over 10 mm.
pub(crate) const WIDTH: f32 = 535.0;
pub(crate) const HEIGHT: f32 = 720.0;

pub(crate) const BLACK: f32 = 0.0;
/// Light enough to read through on any printer.
pub(crate) const TINT: f32 = 0.9;
pub(crate) const WHITE: f32 = 1.0;

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) width: f32,
    pub(crate) grey: f32,
    pub(crate) dashed: bool,
}

impl Pen {
    pub(crate) const FAINT: Self = Self { grey: 0.55, ..Self::black(0.25) };

    pub(crate) const fn black(width: f32) -> Self {
        Self { width, grey: BLACK, dashed: false }
    }
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// From the left end of its baseline.
    Text {
        text: String,
        size: f32,
        weight: Weight,
        grey: f32,
    },
    Line {
        by: Point,
        pen: Pen,
    },
    Fill {
        size: Point,
        grey: f32,
    },
    Frame {
        size: Point,
        pen: Pen,
    },
}

/// Shapes in the order that they are drawn, which is also the order that they are read in.
#[derive(Clone, Default)]
pub(crate) struct Ink {
    pub(crate) shapes: Vec<(Point, Shape)>,
    pub(crate) height: f32,
}

impl Ink {
    pub(crate) fn line(&mut self, at: Point, by: Point, pen: Pen) {
        self.shapes.push((at, Shape::Line { by, pen }));
    }

    pub(crate) fn fill(&mut self, at: Point, size: Point, grey: f32) {
        self.shapes.push((at, Shape::Fill { size, grey }));
    }

    pub(crate) fn frame(&mut self, at: Point, size: Point, pen: Pen) {
        self.shapes.push((at, Shape::Frame { size, pen }));
    }

    /// Draws another at a place, growing to hold it.
    pub(crate) fn place(&mut self, (x, y): Point, other: &Self) {
        let moved = other.shapes.iter().map(|(at, shape)| ((at.0 + x, at.1 + y), shape.clone()));
        self.shapes.extend(moved);
        self.height = self.height.max(y + other.height);
    }

    /// Draws another below all that is here, after a gap.
    pub(crate) fn append(&mut self, gap: f32, other: &Self) {
        self.place((0.0, self.height + gap), other);
    }
}
