use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Point;

/// A closed outline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(transparent)]
pub struct Polygon(Vec<Point>);

impl Polygon {
    /// The outline through these corners, in order.
    pub fn new(corners: Vec<Point>) -> Self {
        Self(corners)
    }

    /// The upright rectangle with these opposite corners.
    pub fn rectangle(a: Point, b: Point) -> Self {
        Self(vec![a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)])
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[Point] {
        &self.0
    }

    /// The north-west and south-east corners of the upright rectangle that holds it.
    pub fn bounds(&self) -> (Point, Point) {
        let first = self.0.first().copied().unwrap_or_default();
        self.0.iter().fold((first, first), |(low, high), p| {
            (
                Point::new(low.x.min(p.x), low.y.min(p.y)),
                Point::new(high.x.max(p.x), high.y.max(p.y)),
            )
        })
    }

    /// The point of its edge that is nearest to another.
    pub fn nearest_on_edge(&self, point: Point) -> Point {
        let on_edge = |(&a, &b): (&Point, &Point)| {
            let (edge, offset, length) = (a.offset_to(b), a.offset_to(point), a.distance(b));
            let along =
                (edge.0 * offset.0 + edge.1 * offset.1) / i64::from(length.as_mils()).max(1);
            a.toward(b, crate::Length::saturating(along.max(0)))
        };
        let edges = self.0.iter().zip(self.0.iter().cycle().skip(1));
        edges.map(on_edge).min_by_key(|near| near.distance(point)).unwrap_or(point)
    }

    /// Whether the point is inside. A point on an edge belongs to the shape east or south of it,
    /// so shapes that share an edge never share a point.
    pub fn contains(&self, point: Point) -> bool {
        let edges = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let crossings = edges.filter(|&(&a, &b)| {
            if (a.y > point.y) == (b.y > point.y) {
                return false;
            }
            let (north, south) = if a.y < b.y { (a, b) } else { (b, a) };
            let (edge, offset) = (north.offset_to(south), north.offset_to(point));
            i128::from(offset.0) * i128::from(edge.1) < i128::from(edge.0) * i128::from(offset.1)
        });
        crossings.count() % 2 == 1
    }
}
