//! The zones, lines and rings that a game chalks on the table.

use itertools::Itertools;
use sandtable_engine::looks::{ALLOWED, BARRED};
use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_table::{Angle, Point};

use super::livery::Liveries;
use super::outline::{halfway, listed};
use crate::draw;
use crate::svg::{INK, Svg};

pub(super) fn draw(svg: &mut Svg, guide: &Guide, liveries: &Liveries) {
    let (colour, dashes) = match (guide.tone, guide.seat) {
        (Tone::Allowed, _) => (ALLOWED, "400 200"),
        (Tone::Barred, _) => (BARRED, "120 160"),
        (_, None) => (INK, "none"),
        (_, seat) => (liveries.of(seat).colour, "none"),
    };
    let shape = match &guide.shape {
        Shape::Area { outline } => {
            let points = listed(outline.corners());
            format!("polygon points='{points}' fill='{colour}' fill-opacity='.13'")
        }
        Shape::Line { points } => format!("polyline points='{}' fill='none'", listed(points)),
        Shape::Ring { centre, radius } => {
            let (x, y) = (centre.x.as_mils(), centre.y.as_mils());
            format!("circle cx='{x}' cy='{y}' r='{}' fill='none'", radius.as_mils())
        }
    };
    draw!(
        svg,
        "<{shape} class='guide' stroke='{colour}' stroke-width='90' stroke-dasharray='{dashes}'/>"
    );
}

/// The guides' words, and where they go. Words that several of a seat's guides share come once.
pub(super) fn captions(guides: &[Guide]) -> impl Iterator<Item = (&str, Point)> {
    let worded = guides.iter().filter(|guide| !guide.text.is_empty());
    let firsts = worded.unique_by(|&guide| (guide.seat, &guide.text));
    firsts.filter_map(|guide| Some((&*guide.text, post(&guide.shape)?)))
}

fn post(shape: &Shape) -> Option<Point> {
    let (from, to) = match shape {
        Shape::Area { outline } => outline.bounds(),
        Shape::Line { points } => {
            (*points.get(points.len().checked_sub(1)? / 2)?, *points.get(points.len() / 2)?)
        }
        Shape::Ring { centre, radius } => return Some(centre.ahead(Angle::degrees(0), *radius)),
    };
    Some(halfway(from, to))
}
