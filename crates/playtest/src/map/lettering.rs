//! The words on the map itself.

use sandtable_engine::scene::{Piece, Symbol};
use sandtable_table::Angle;

use super::frame::Frame;
use super::{Map, guides, units};
use crate::draw;
use crate::svg::{PAPER, Svg, text_width};

fn size(frame: &Frame) -> f64 {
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

/// Names heroes, and then each unit and counter whose name would cover no other name.
pub(super) fn name_pieces(svg: &mut Svg, pieces: &[Piece], frame: &Frame) {
    let size = size(frame) * 0.85;
    for hero in pieces.iter().filter(|piece| piece.symbol == Symbol::Hero) {
        let (x, y) = frame.place(hero.at.point);
        let below = y + frame.pixels(f64::from(hero.width.as_mils())) + size * 0.47;
        draw_words(svg, (x, below), Angle::default(), size, "font-weight='bold'", &hero.name);
    }
    let named = |piece: &&Piece| {
        units::is_formed(piece) || matches!(piece.symbol, Symbol::Counter | Symbol::Vehicle)
    };
    let mut taken: Vec<(f64, f64, f64)> = Vec::new();
    for piece in pieces.iter().filter(named) {
        let ((x, y), half) = (behind(piece, frame, size), text_width(&piece.name, size) / 2.0);
        if taken.iter().all(|it| (it.0 - x).abs() > it.2 + half || (it.1 - y).abs() > size) {
            taken.push((x, y, half));
            draw_words(svg, (x, y), Angle::default(), size, "", &piece.name);
        }
    }
}

/// A place just clear of a piece: below it, or above it if it faces down the page.
fn behind(piece: &Piece, frame: &Frame, size: f64) -> (f64, f64) {
    let (x, y) = frame.place(piece.at.point);
    let (sin, cos) =
        f64::from(piece.facing.unwrap_or_default().as_degrees()).to_radians().sin_cos();
    let [width, depth] = [piece.width, piece.depth].map(|it| frame.pixels(it.as_mils().into()));
    let clear = (width * sin.abs() + depth * cos.abs()) / 2.0 + size * 0.8;
    // A flag stands up the page, and the name goes over its top.
    let above = clear.max(frame.pixels(1300.0) + size * 0.6);
    (x, if cos < -0.1 { y - above } else { y + clear })
}

/// The halo is a second copy of the words, because not every viewer knows `paint-order`.
fn draw_words(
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
