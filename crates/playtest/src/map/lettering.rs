//! The words on the map itself.

use sandtable_engine::scene::{Piece, Symbol};
use sandtable_table::Angle;

use super::frame::Frame;
use super::{Map, guides, tokens, units};
use crate::draw;
use crate::svg::{PAPER, Svg, text_width};

pub(super) fn size(frame: &Frame) -> f64 {
    frame.pixels(700.0).clamp(12.0, 20.0)
}

pub(super) fn name_places(svg: &mut Svg, map: &Map, frame: &Frame) {
    let (size, style) = (size(frame), "font-style='italic'");
    for label in &map.backdrop.labels {
        draw_words(svg, frame.place(label.at), label.turned, size, style, &label.text);
    }
    for (words, at) in guides::captions(&map.scene.guides) {
        draw_words(svg, frame.place(at), Angle::default(), size, style, words);
    }
}

/// Names heroes, and then each unit and counter whose name would cover no other, and no stand.
pub(super) fn name_pieces(svg: &mut Svg, pieces: &[Piece], frame: &Frame) {
    let size = size(frame) * 0.85;
    for hero in pieces.iter().filter(|piece| piece.symbol == Symbol::Hero) {
        let (x, y) = frame.place(hero.at.point);
        let below = y + frame.pixels(f64::from(hero.width.as_mils())) + size * 0.47;
        draw_words(svg, (x, below), Angle::default(), size, "font-weight='bold'", &hero.name);
    }
    // Each is a middle and half a width.
    let mut taken: Vec<((f64, f64), f64)> = pieces
        .iter()
        .filter(|piece| units::is_formed(piece))
        .flat_map(units::stands)
        .map(|at| (frame.place(at), frame.pixels(400.0)))
        .collect();
    for (piece, words) in pieces.iter().filter_map(|piece| Some((piece, caption(piece)?))) {
        let half = text_width(words, size) / 2.0;
        let is_clear = |&(x, y): &(f64, f64)| {
            taken
                .iter()
                .all(|(at, other)| (at.0 - x).abs() > other + half || (at.1 - y).abs() > size)
        };
        let suits = |at: &(f64, f64)| is_clear(at) && is_nearest(piece, pieces, frame, *at);
        let place = places_by(piece, frame, size).into_iter().find(suits);
        if let Some(place) = place {
            taken.push((place, half));
            draw_words(svg, place, Angle::default(), size, "", words);
        }
    }
}

/// A name that is nearer to another unit would be taken for that one's.
fn is_nearest(piece: &Piece, pieces: &[Piece], frame: &Frame, (x, y): (f64, f64)) -> bool {
    let gap = |unit: &Piece| {
        let stands = units::stands(unit).into_iter().map(|at| frame.place(at));
        stands.map(|at| (at.0 - x).hypot(at.1 - y)).fold(f64::INFINITY, f64::min)
    };
    let own = gap(piece);
    pieces.iter().filter(|other| units::is_formed(other)).all(|other| gap(other) >= own)
}

/// A unit's or counter's name, or how a marker is engaged.
fn caption(piece: &Piece) -> Option<&String> {
    if units::is_formed(piece) || matches!(piece.symbol, Symbol::Counter | Symbol::Vehicle) {
        return Some(&piece.name);
    }
    piece.notes.first().filter(|_| piece.engaged && tokens::is_token(piece.symbol))
}

/// The places just below a piece and just above it, the one behind it first.
fn places_by(piece: &Piece, frame: &Frame, size: f64) -> [(f64, f64); 2] {
    let (x, y) = frame.place(piece.at.point);
    let (sin, cos) =
        f64::from(piece.facing.unwrap_or_default().as_degrees()).to_radians().sin_cos();
    let [width, depth] = [piece.width, piece.depth].map(|it| frame.pixels(it.as_mils().into()));
    let clear = (width * sin.abs() + depth * cos.abs()) / 2.0 + size * 0.8;
    // A flag stands up the page, and the name goes over its top.
    let above = clear.max(frame.pixels(1300.0) + size * 0.6);
    let (over, under) = ((x, y - above), (x, y + clear));
    if cos < -0.1 { [over, under] } else { [under, over] }
}

/// The halo is a second copy of the words, because not every viewer knows `paint-order`.
pub(super) fn draw_words(
    svg: &mut Svg,
    (x, y): (f64, f64),
    turned: Angle,
    size: f64,
    style: &str,
    words: &str,
) {
    let place = format!("translate({x:.1} {y:.1}) rotate({})", turned.as_degrees());
    draw!(svg, "<g transform='{place}' text-anchor='middle' {style}>");
    let halo = format!("stroke='{PAPER}' stroke-width='3.5' stroke-linejoin='round' opacity='.85'");
    svg.text((0.0, size * 0.33), size, &halo, words);
    svg.text((0.0, size * 0.33), size, "", words);
    svg.markup("</g>");
}
