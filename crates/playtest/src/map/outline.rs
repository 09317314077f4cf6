//! Ways of writing a shape's edge as an SVG path.

use sandtable_table::{Angle, Length, Point, Polygon};

/// A corner is rounded over no more than this, so that a shape stays true to the ground it covers.
const ROUNDING: Length = Length::mils(1500);
/// A side that touches the table's edge, and whose middle is this near it, is an end.
const BRINK: Length = Length::mils(450);
const RUN_OFF: Length = Length::mils(4000);

/// Points as the `points` of a polygon, or as what follows a path's `M`.
pub(super) fn listed(points: &[Point]) -> String {
    let pairs = points.iter().map(|at| format!("{},{}", at.x.as_mils(), at.y.as_mils()));
    pairs.collect::<Vec<_>>().join(" ")
}

pub(super) fn halfway(from: Point, to: Point) -> Point {
    from.toward(to, from.distance(to) / 2)
}

fn edges(outline: &Polygon) -> impl Iterator<Item = (Point, Point)> {
    let corners = outline.corners();
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The attribute of a path that has the shape's own corners.
pub(super) fn sharp(outline: &Polygon) -> String {
    format!("d='M{}Z'", listed(outline.corners()))
}

/// The attribute of a path whose corners are rounded off, as nature makes them.
pub(super) fn flowing(outline: &Polygon) -> String {
    let near =
        |corner: Point, other| corner.toward(other, ROUNDING.min(corner.distance(other) / 2));
    let Some((from, to)) = edges(outline).last() else { return String::new() };
    let bends = edges(outline).map(|(corner, next)| {
        let (curve, line) = ([corner, near(corner, next)], [near(next, corner)]);
        format!("Q{}L{}", listed(&curve), listed(&line))
    });
    format!("d='M{}{}Z'", listed(&[near(to, from)]), bends.collect::<String>())
}

/// The attributes of a path whose pattern runs along its longest side. A pattern turns with its
/// shape, so the shape is written turned back and then turned into place.
pub(super) fn aligned(outline: &Polygon) -> String {
    let longest = edges(outline).max_by_key(|(from, to)| from.distance(*to));
    let Some((pivot, end)) = longest else { return String::new() };
    let turn = i32::from(Angle::bearing(pivot, end).as_degrees()) - 90;
    let (sin, cos) = f64::from(turn).to_radians().sin_cos();
    let turned_back = |corner: &Point| {
        let [x, y] = [corner.x - pivot.x, corner.y - pivot.y].map(|it| f64::from(it.as_mils()));
        Point::mils((x * cos + y * sin).round() as i32, (y * cos - x * sin).round() as i32)
    };
    let corners: Vec<Point> = outline.corners().iter().map(turned_back).collect();
    format!("transform='translate({}) rotate({turn})' d='M{}Z'", listed(&[pivot]), listed(&corners))
}

/// A stream or road that meets the table's edge goes on beyond it, and so has no end to be seen.
pub(super) fn running_off(outline: &Polygon, size: Point) -> Polygon {
    let is_within =
        |at: Point, margin: Length| at.x.min(at.y).min(size.x - at.x).min(size.y - at.y) > margin;
    let run = |(from, to): (Point, Point)| {
        let (middle, along) = (halfway(from, to), i64::from(Angle::bearing(from, to).as_degrees()));
        let mut ways = [90, 270].into_iter().map(|turn| Angle::degrees(along + turn));
        let touches = !is_within(from, Length::ZERO) || !is_within(to, Length::ZERO);
        let is_end = touches && !is_within(middle, BRINK);
        let outward =
            ways.find(|&way| is_end && !is_within(middle.ahead(way, RUN_OFF), Length::ZERO));
        let beyond = outward.map(|way| [from.ahead(way, RUN_OFF), to.ahead(way, RUN_OFF)]);
        [from].into_iter().chain(beyond.into_iter().flatten())
    };
    Polygon::new(edges(outline).flat_map(run).collect())
}

/// The half of a four-cornered roof that lies to one side of its ridge.
pub(super) fn slope(outline: &Polygon) -> Option<Polygon> {
    let &[a, b, c, d] = outline.corners() else { return None };
    let [a, b, c, d] = if a.distance(b) >= b.distance(c) { [a, b, c, d] } else { [b, c, d, a] };
    let lower = |from: Point, to| halfway(from, to).y;
    let [a, b, c, d] = if lower(a, b) >= lower(c, d) { [a, b, c, d] } else { [c, d, a, b] };
    Some(Polygon::new(vec![a, b, halfway(b, c), halfway(d, a)]))
}
