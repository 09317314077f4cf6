//! Formed units: a stand for each part of them, with the sign of their arm.

use sandtable_engine::scene::{Piece, Stands, Symbol};
use sandtable_table::{Angle, Length, Point};

use super::livery::Livery;
use super::pieces::{GOLD, draw_letter};
use crate::draw;
use crate::svg::{INK, Svg};

/// Square for one side and swallow-tailed for the next.
const CLOTHS: [&str; 2] = ["M0-1250h800v620H0Z", "M0-1250h950l-240 310l240 310H0Z"];

/// A sign for a stand an inch square: its path, and the width of its lines, or 0 if it is solid.
fn sign(symbol: Symbol) -> Option<(&'static str, u32)> {
    Some(match symbol {
        Symbol::Foot => CROSS,
        Symbol::Skirmishers => ("M0-170h1M-220 200h1M220 200h1", 250),
        Symbol::Archers => ("M-310 130Q0-370 310 130M0-280V320", 110),
        Symbol::Horse => ("M370-350V370H-370Z", 0),
        Symbol::LightHorse => ("M290-270L-290 310", 140),
        Symbol::General => {
            ("M0-430L126-174L409-133L204 66L253 348L0 215L-253 348L-204 66L-409-133L-126-174Z", 0)
        }
        Symbol::Caster => ("M0-400Q50-50 400 0Q50 50 0 400Q-50 50-400 0Q-50-50 0-400Z", 0),
        Symbol::Monster => (
            "M-360-360L-130-140H130L360-360L300 60L0 380L-300 60ZM-210-30l30 140l130-70Z\
             M210-30l-160 70l130 70Z",
            0,
        ),
        _ => return None,
    })
}

const CROSS: (&str, u32) = ("M-270-250L270 290M270-250L-270 290", 120);
const GUN: (&str, u32) = ("M-290-60V280M290-60V280M-290 110H290M-40-280V250M40-280V250", 110);

pub(super) fn is_formed(piece: &Piece) -> bool {
    piece.stands.is_some() || sign(piece.symbol).is_some()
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
    matches!(symbol, Symbol::General | Symbol::Caster)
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
    let (path, width) = sign(symbol).unwrap_or(if symbol == Symbol::Gun { GUN } else { CROSS });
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
    let (cloth, colour) = (CLOTHS[livery.side % CLOTHS.len()], livery.colour);
    draw!(
        svg,
        "<g class='flag'><path d='M0 0V-1250' stroke='{INK}' stroke-width='90'/>\
         <path d='{cloth}' fill='#fff' stroke='{colour}' stroke-width='80'/>\
         <g transform='translate(380 -940) scale(1.6)'>"
    );
    draw_letter(svg, &livery.letter, colour);
    svg.markup("</g></g>");
}
