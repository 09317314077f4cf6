//! Formed units: a stand for each part of them, with the sign of their arm.

use sandtable_engine::looks::{Body, FLAGS};
use sandtable_engine::scene::{Piece, Stands, Symbol};
use sandtable_table::{Angle, Length, Point};

use super::livery::Livery;
use super::pieces::{GOLD, draw_letter};
use crate::draw;
use crate::svg::{INK, Svg};

pub(super) fn is_formed(piece: &Piece) -> bool {
    piece.stands.is_some() || matches!(piece.symbol.look().body, Body::Troops | Body::Leader)
}

/// A stand's frontage and depth, and the middle of each: so far right of the unit's, and behind it.
fn grid(piece: &Piece) -> ((i32, i32), Vec<(i32, i32)>) {
    let Stands { files, ranks } = piece.stands.unwrap_or(Stands { files: 1, ranks: 1 });
    let (files, ranks) = (i32::from(files.max(1)), i32::from(ranks.max(1)));
    let (width, depth) = (piece.width.as_mils().max(0), piece.depth.as_mils().max(0));
    let (across, along) = (width / files, depth / ranks);
    let middle = |nth: i32| {
        let (file, rank) = (nth % files, nth / files);
        (across * file + across / 2 - width / 2, along * rank + along / 2 - depth / 2)
    };
    ((across, along), (0..files * ranks).map(middle).collect())
}

/// Where on the table each stand is.
pub(super) fn stands(piece: &Piece) -> Vec<Point> {
    let facing = piece.facing.unwrap_or_default();
    let rightward = Angle::degrees(i64::from(facing.as_degrees()) + 90);
    let place = |(right, behind): (i32, i32)| {
        piece.at.point.ahead(rightward, Length::mils(right)).ahead(facing, Length::mils(-behind))
    };
    grid(piece).1.into_iter().map(place).collect()
}

/// Draws a unit about its middle.
pub(super) fn draw(svg: &mut Svg, piece: &Piece, livery: &Livery) {
    let (size, middles) = grid(piece);
    let [half, back] = [piece.width, piece.depth].map(|it| it.as_mils().max(0) / 2);
    let facing = piece.facing.unwrap_or_default();
    draw!(svg, "<g transform='rotate({})' stroke-linejoin='round'>", facing.as_degrees());
    let base = format!("d='M-{half}-{back}H{half}V{back}H-{half}Z' fill='none'");
    if piece.engaged {
        draw!(svg, "<path {base} stroke='#fff200' stroke-width='700' stroke-opacity='.8'/>");
    }
    if piece.hidden {
        draw!(svg, "<path {base} stroke='{INK}' stroke-width='400' stroke-dasharray='90 130'/>");
    }
    middles.iter().for_each(|&middle| draw_stand(svg, piece.symbol, middle, size, livery));
    if piece.facing.is_some() && !is_leader(piece.symbol) {
        let edge = format!("M-{half}-{back}H-260l260-280l260 280H{half}v110H-{half}Z");
        draw!(svg, "<path d='{edge}' fill='{GOLD}' stroke='{INK}' stroke-width='30'/>");
    }
    svg.markup("</g>");
    if middles.len() > 1 {
        draw_flag(svg, livery);
    }
}

fn is_leader(symbol: Symbol) -> bool {
    symbol.look().body == Body::Leader
}

fn draw_stand(
    svg: &mut Svg,
    symbol: Symbol,
    (x, y): (i32, i32),
    size: (i32, i32),
    livery: &Livery,
) {
    let (across, along) = size;
    let rounding = if is_leader(symbol) { across / 2 } else { 0 };
    draw!(
        svg,
        "<g class='stand' transform='translate({x} {y})'><rect x='{}' y='{}' width='{across}' \
         height='{along}' rx='{rounding}' fill='{}' stroke='{INK}' stroke-width='50'/>",
        -across / 2,
        -along / 2,
        livery.colour
    );
    let (path, width) = symbol.look().sign;
    let ink = if symbol == Symbol::General { GOLD } else { "#fff" };
    let paint = match width {
        0 => format!("fill='{ink}'"),
        _ => format!("fill='none' stroke='{ink}' stroke-width='{width}' stroke-linecap='round'"),
    };
    let scale = f64::from(across.min(along)) / 1000.0;
    draw!(svg, "<path transform='scale({scale:.3})' d='{path}' {paint}/></g>");
}

/// The flag stays upright, in the middle of the unit.
fn draw_flag(svg: &mut Svg, livery: &Livery) {
    let (cloth, colour) = (FLAGS[livery.side % FLAGS.len()], livery.colour);
    draw!(
        svg,
        "<g class='flag'><path d='M0 0V-1250' stroke='{INK}' stroke-width='90'/>\
         <path d='{cloth}' fill='#fff' stroke='{colour}' stroke-width='80'/>\
         <g transform='translate(380 -940) scale(1.6)'>"
    );
    draw_letter(svg, &livery.letter, colour);
    svg.markup("</g></g>");
}
