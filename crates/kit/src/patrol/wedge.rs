//! The ground behind a marker, between the lines drawn through it from two enemy markers.

use sandtable_table::{Angle, Length, Point, Polygon};

use crate::plane::{HalfPlane, Offset, paces, sides};
use crate::zone::{Edge, Zone};

/// A place this near to a line is on it. Without it, a wedge with no width would hold no place.
pub(super) const SLACK: Length = Length::mils(12);

/// The degrees between places that are tried on the arc behind the marker.
const ARC_STEP: usize = 5;

/// Far enough that rounding leaves a place beyond the arc.
const CLEAR: Length = Length::mils(3);

pub(super) struct Wedge {
    marker: Point,
    enemies: [Point; 2],
    /// The directions of its two lines, the anticlockwise one first.
    lines: [Offset; 2],
    planes: Vec<HalfPlane>,
    /// Nothing nearer to the marker than this is in it.
    back: Length,
    bounds: Zone,
}

impl Wedge {
    /// `rear` says which way is back, where the enemy's lines do not.
    pub(super) fn new(
        marker: Point,
        enemies: [Point; 2],
        rear: Offset,
        back: Length,
        bounds: Zone,
    ) -> Self {
        let [mut a, mut b] = enemies
            .map(|enemy| if enemy == marker { rear } else { Offset::between(enemy, marker) });
        let turn = a.right().dot(b);
        if turn < 0 || (turn == 0 && a.right().dot(rear) < 0) {
            (a, b) = (b, a);
        }
        let mut planes = vec![HalfPlane::new(marker, a.right()), HalfPlane::new(marker, b.left())];
        if a.dot(b) > 0 {
            // Lines that all but coincide would otherwise hold the ground in front as well.
            planes.push(HalfPlane::new(marker, a));
        }
        Self { marker, enemies, lines: [a, b], planes, back, bounds }
    }

    pub(super) fn is_between_lines(&self, point: Point) -> bool {
        self.planes.iter().all(|plane| plane.holds(point, SLACK))
    }

    pub(super) fn is_far_enough(&self, point: Point) -> bool {
        self.marker.distance(point) >= self.back
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.is_between_lines(point) && self.bounds.holds(point) && self.is_far_enough(point)
    }

    /// The part of an outline that is between the lines and in bounds, if any of it is far enough
    /// back. The furthest part of an outline is a corner, so only corners need be tried.
    pub(super) fn clip(&self, outline: &[Point]) -> Option<Vec<Point>> {
        let outside = |plane: &HalfPlane| !outline.iter().any(|&at| plane.holds(at, SLACK / 2));
        if self.planes.iter().any(outside) {
            return None;
        }
        let mut corners = outline.to_vec();
        for plane in &self.planes {
            corners = plane.clip(&corners, SLACK / 2);
        }
        if !corners.iter().all(|&corner| self.bounds.holds(corner)) {
            for edge in Edge::ALL {
                let plane = HalfPlane::new(self.bounds.side(edge).low, inward(edge));
                corners = plane.clip(&corners, Length::ZERO);
            }
            corners.iter_mut().for_each(|corner| *corner = self.bounds.nearest(*corner));
        }
        corners.iter().any(|&corner| self.holds(corner)).then_some(corners)
    }

    /// Places round the marker that are only just far enough back, in the wedge or not.
    pub(super) fn arc(&self) -> impl Iterator<Item = Point> {
        let radius = self.back + CLEAR;
        let round = (0..360).step_by(ARC_STEP).map(Angle::degrees);
        let round = round.map(move |bearing| self.marker.ahead(bearing, radius));
        round.chain(self.lines.map(|line| line.sized(radius).added_to(self.marker)))
    }

    /// The point, pushed straight away from the marker if it is too near.
    pub(super) fn pushed_back(&self, point: Point) -> Point {
        if self.is_far_enough(point) {
            return point;
        }
        Offset::between(self.marker, point).sized(self.back + CLEAR).added_to(self.marker)
    }

    /// The lines that make it, each from its enemy marker to where the wedge begins.
    pub(super) fn construction(&self) -> [Vec<Point>; 2] {
        self.enemies.map(|enemy| {
            let beyond = Offset::between(enemy, self.marker).sized(self.back).added_to(self.marker);
            vec![enemy, if self.bounds.holds(beyond) { beyond } else { self.marker }]
        })
    }

    /// A clipped outline as it is drawn, with the ground that is too near the marker left out.
    pub(super) fn shading(&self, corners: &[Point]) -> Polygon {
        // Once takes off the wedge's tip along a straight line, and twice bends that into the arc.
        Polygon::new(self.pushed_clear(&self.pushed_clear(corners)))
    }

    fn pushed_clear(&self, corners: &[Point]) -> Vec<Point> {
        let mut drawn = Vec::new();
        for (from, to) in sides(corners) {
            let steps = paces(from, to, Length::INCH / 2).enumerate();
            let kept = steps.filter(|&(nth, at)| nth == 0 || !self.is_far_enough(at));
            // A place at the marker itself has no direction to be pushed in.
            let kept = kept.filter(|(_, at)| at.distance(self.marker) > Length::INCH / 4);
            drawn.extend(kept.map(|(_, at)| self.bounds.nearest(self.pushed_back(at))));
        }
        drawn
    }
}

/// The direction from an edge into the table.
pub(super) fn inward(edge: Edge) -> Offset {
    let (east, south) = match edge {
        Edge::North => (0, 1),
        Edge::East => (-1, 0),
        Edge::South => (0, -1),
        Edge::West => (1, 0),
    };
    Offset::between(Point::default(), Point::mils(east, south))
}
