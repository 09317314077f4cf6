//! Patrol markers, Jump-Off Points, objectives and counters.

use sandtable_engine::looks::Body;
use sandtable_engine::scene::{Piece, Symbol};

use super::livery::Livery;
use super::pieces::{GOLD, draw_letter};
use crate::draw;
use crate::svg::{INK, Svg};

pub(super) fn is_token(symbol: Symbol) -> bool {
    symbol.look().body == Body::Token
}

/// Draws a token about its middle, from a picture that is an inch across.
pub(super) fn draw(svg: &mut Svg, piece: &Piece, livery: &Livery) {
    let Livery { shape, colour, letter, .. } = livery;
    let scale = f64::from(piece.width.as_mils()) / 1000.0;
    let outlined = format!("stroke='{INK}' stroke-width='50'");
    let tile = format!(
        "<path transform='scale(2.1)' d='{shape}' fill='{colour}' stroke='#fff' stroke-width='28'/>"
    );
    draw!(svg, "<g transform='scale({scale:.3})' stroke-linejoin='round'>");
    match piece.symbol {
        Symbol::Patrol => draw!(
            svg,
            "{tile}<path d='M-310 70l80-300h150l20 110h120l20-110h150l80 300Z' fill='#fff'/>\
             <g fill='{colour}' stroke='#fff' stroke-width='65'><circle cx='-170' cy='90' r='118'/>\
             <circle cx='170' cy='90' r='118'/></g>"
        ),
        Symbol::JumpOff => draw!(
            svg,
            "<path d='M-540 0l270-470h540l270 470l-270 470h-540Z' fill='#fff' stroke='{colour}' \
             stroke-width='110'/><path d='M0-380L330 10H190V330H-190V10H-330Z' fill='{colour}'/>"
        ),
        Symbol::Objective => draw!(
            svg,
            "<circle r='500' fill='{GOLD}' stroke='{colour}' stroke-width='130'/>\
             <path d='M-330-10h340v260h-340ZM-230-290h380v240h-380Z' fill='#6f7a42' {outlined}/>\
             <circle cx='200' cy='130' r='140' fill='#9a4a2a' {outlined}/>"
        ),
        Symbol::Vehicle => draw!(
            svg,
            "<g transform='rotate({})' {outlined}><path d='M-500-620h1000V620H-500Z' fill='#4a4640'/>\
             <path d='M-320-580h640V580H-320ZM-50-820h100V0H-50Z' fill='{colour}'/>\
             <circle r='250' fill='{colour}'/></g>",
            piece.facing.unwrap_or_default().as_degrees()
        ),
        _ => svg.markup(tile),
    }
    if !matches!(piece.symbol, Symbol::Patrol | Symbol::Objective) {
        svg.markup("<g transform='scale(1.3)'>");
        draw_letter(svg, letter, "#fff");
        svg.markup("</g>");
    }
    svg.markup("</g>");
}
