//! The ground that a piece covers.

use sandtable_table::{Angle, Block, Edge, Length, Point};

/// What sort of ground a piece covers, which decides how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A circle, for a figure or a loose group. It goes any way.
    Round,
    /// A formed block, which pays to wheel and to go sideways or back.
    Formed,
    /// A ship or a vehicle, which turns freely and goes ahead.
    Hull,
}

/// The ground that a piece covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base {
    /// The rectangle that holds it.
    pub block: Block,
    /// Its form.
    pub form: Form,
}

impl Base {
    /// Pieces that are no further apart than this are in contact.
    pub const TOUCH: Length = Length::mils(50);

    /// A circle that faces north.
    #[inline]
    pub fn round(centre: Point, across: Length) -> Self {
        let block = Block { centre, facing: Angle::degrees(0), width: across, depth: across };
        Self { block, form: Form::Round }
    }

    /// The same, with its middle elsewhere.
    #[inline]
    pub fn at(&self, centre: Point) -> Self {
        Self { block: Block { centre, ..self.block }, ..*self }
    }

    /// The same, facing another way.
    #[inline]
    pub fn facing(&self, facing: Angle) -> Self {
        Self { block: Block { facing, ..self.block }, ..*self }
    }

    /// No part of it is further than this from its middle.
    #[inline]
    pub fn span(&self) -> Length {
        let Block { width, depth, .. } = self.block;
        if self.form == Form::Round { width / 2 } else { (width + depth) / 2 }
    }

    /// The shortest distance between them; less than nothing is how deep circles overlap.
    #[inline]
    fn clearance(&self, other: &Self) -> Length {
        let (a, b) = (&self.block, &other.block);
        match (self.form == Form::Round, other.form == Form::Round) {
            (true, true) => a.centre.distance(b.centre) - a.width / 2 - b.width / 2,
            (true, false) => b.distance_to(a.centre) - a.width / 2,
            (false, true) => a.distance_to(b.centre) - b.width / 2,
            (false, false) => a.gap(b),
        }
    }

    /// The shortest distance between them, as a tape would find it.
    #[inline]
    pub fn gap(&self, other: &Self) -> Length {
        self.clearance(other).max(Length::ZERO)
    }

    /// A quick test that is true only of bases further apart than `distance`.
    #[inline]
    pub fn is_far_from(&self, other: &Self, distance: Length) -> bool {
        let (a, b) = (self.block.centre, other.block.centre);
        let apart =
            a.x.as_mils().abs_diff(b.x.as_mils()).max(a.y.as_mils().abs_diff(b.y.as_mils()));
        i64::from(apart) > i64::from((self.span() + other.span() + distance).as_mils())
    }

    /// Whether they are no further apart than `distance`.
    #[inline]
    pub fn is_within(&self, other: &Self, distance: Length) -> bool {
        !self.is_far_from(other, distance) && self.gap(other) <= distance
    }

    /// Whether they share ground. Bases that only touch do not.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        match self.form == Form::Round || other.form == Form::Round {
            true => !self.is_far_from(other, Length::ZERO) && self.clearance(other) < -Block::SLACK,
            false => self.block.overlaps(&other.block),
        }
    }

    /// Its point that is nearest to another.
    pub fn nearest(&self, point: Point) -> Point {
        match self.form {
            Form::Round => self.block.centre.toward(point, self.block.width / 2),
            _ => self.block.nearest(point),
        }
    }

    /// The edge that a point lies off. A circle is taken for the square round it.
    #[inline]
    pub fn edge_toward(&self, point: Point) -> Edge {
        self.block.edge_toward(point)
    }

    /// Whether any part of another lies within `half` degrees of straight out from one of its edges.
    /// A block's arc spreads from the corners of that edge.
    pub fn has_in_arc(&self, other: &Self, edge: Edge, half: i64) -> bool {
        let (block, half) = (self.block.faced(edge), half.clamp(0, 180));
        let spread = if self.form == Form::Round { Length::ZERO } else { block.width / 2 };
        let out = if self.form == Form::Round { Length::ZERO } else { block.depth / 2 };
        let covers = |point: Point| {
            let right = block.locate(point).0.clamp(-spread, spread);
            block.facing.covers(2 * half as u16, block.point(right, out), point)
        };
        covers(other.block.centre)
            || covers(other.nearest(block.point(Length::ZERO, out)))
            || other.form != Form::Round && other.block.corners().into_iter().any(covers)
    }

    /// Whether the straight line between two points touches it.
    pub fn is_crossed_by(&self, from: Point, to: Point) -> bool {
        match self.form {
            Form::Round => passes_within(from, to, self.block.centre, self.block.width / 2),
            _ => self.block.is_crossed_by(from, to),
        }
    }

    /// How far it is from the nearest edge of a table with that south-east corner; less than nothing
    /// if it hangs over.
    pub fn margin(&self, table: Point) -> Length {
        let inside = |at: Point| at.x.min(at.y).min(table.x - at.x).min(table.y - at.y);
        match self.form {
            Form::Round => inside(self.block.centre) - self.block.width / 2,
            _ => self.block.corners().into_iter().map(inside).fold(Length::MAX, Length::min),
        }
    }
}

/// Whether the line between two points comes within `distance` of a third.
#[inline]
pub(crate) fn passes_within(from: Point, to: Point, point: Point, distance: Length) -> bool {
    let offset =
        |a: Point, b: Point| (i64::from((b.x - a.x).as_mils()), i64::from((b.y - a.y).as_mils()));
    let ((dx, dy), (px, py), limit) =
        (offset(from, to), offset(from, point), i64::from(distance.as_mils()));
    let (along, length) = (dx * px + dy * py, dx * dx + dy * dy);
    match () {
        () if along <= 0 => px * px + py * py <= limit * limit,
        () if along >= length => (px - dx).pow(2) + (py - dy).pow(2) <= limit * limit,
        () => {
            i128::from(dx * py - dy * px).pow(2) <= i128::from(limit * limit) * i128::from(length)
        }
    }
}
