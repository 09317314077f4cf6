//! The outlines of terrain, from the few points that a scenario gives.

use sandtable_table::{Angle, Length, Point, Polygon};

use crate::clamped;

const MOST_BENDS: usize = 50;

/// A piece of terrain as a scenario draws it: a shape, or else a line and its width.
pub struct Drawn {
    /// Its corners.
    pub shape: Option<Polygon>,
    /// The points that it runs through.
    pub line: Option<Vec<Point>>,
    /// How wide the line is.
    pub width: Option<Length>,
    /// Whether it grew, as a wood or a river does, and so has its corners rounded off.
    pub natural: bool,
}

impl Drawn {
    /// Its outline on a table with that south-east corner, or what is wrong with it.
    pub fn outline(self, table: Point) -> Result<Polygon, String> {
        let Self { shape, line, width, natural } = self;
        let on_table = |points: &[Point]| match points.iter().find(|&&at| clamped(at, table) != at)
        {
            Some(at) => Err(format!("{at} is off the table, which is {} by {}", table.x, table.y)),
            None => Ok(()),
        };
        match (shape, line, width) {
            (Some(shape), None, None) => {
                let corners = shape.corners();
                on_table(corners)?;
                let rounded = natural && (5..=MOST_BENDS).contains(&corners.len());
                Ok(if rounded {
                    Polygon::new(cut(&cut(corners, true), true))
                } else {
                    shape.clone()
                })
            }
            (None, Some(line), Some(width)) => {
                let mut points = line;
                points.dedup();
                on_table(&points)?;
                if !(2..=MOST_BENDS).contains(&points.len()) {
                    return Err(format!("a line runs through 2 to {MOST_BENDS} different points"));
                }
                if width < Length::INCH / 2 || width > table.x.max(table.y) {
                    return Err(
                        "a line is from half an inch wide to as wide as the table".to_owned()
                    );
                }
                let points = if natural { cut(&cut(&points, false), false) } else { points };
                Ok(ribbon(&points, width, table))
            }
            _ => {
                Err("a piece of terrain has either a `shape`, or a `line` and its `width`"
                    .to_owned())
            }
        }
    }
}

/// An outline's image across the middle of a table with that south-east corner.
pub fn mirrored(outline: &Polygon, table: Point) -> Polygon {
    let across = |at: &Point| Point::new(table.x - at.x, table.y - at.y);
    Polygon::new(outline.corners().iter().map(across).collect())
}

/// Cuts off each corner a quarter of the way along its sides. An open line keeps its ends.
fn cut(points: &[Point], closed: bool) -> Vec<Point> {
    let quarter = |a: Point, b: Point| Point::new((a.x * 3 + b.x) / 4, (a.y * 3 + b.y) / 4);
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    let sides = sides.take(points.len() - usize::from(!closed));
    let mut cut: Vec<_> = sides.flat_map(|(&a, &b)| [quarter(a, b), quarter(b, a)]).collect();
    if !closed {
        let last = cut.len() - 1;
        (cut[0], cut[last]) = (points[0], points[points.len() - 1]);
    }
    cut
}

fn ribbon(points: &[Point], width: Length, table: Point) -> Polygon {
    let bank = |at: usize, turn: i64| {
        let (before, after) =
            (points[at.saturating_sub(1)], points[(at + 1).min(points.len() - 1)]);
        let across = Angle::degrees(i64::from(Angle::bearing(before, after)) + turn);
        let bank = points[at].ahead(across, width / 2);
        // An end on the table's edge lies along that edge, so that no gap is left beside it.
        let flush =
            |own: Length, bank, side| if own == Length::ZERO || own == side { own } else { bank };
        let (x, y) = (flush(points[at].x, bank.x, table.x), flush(points[at].y, bank.y, table.y));
        clamped(if at == 0 || at + 1 == points.len() { Point::new(x, y) } else { bank }, table)
    };
    let (left, right) = (0..points.len(), (0..points.len()).rev());
    Polygon::new(left.map(|at| bank(at, -90)).chain(right.map(|at| bank(at, 90))).collect())
}
