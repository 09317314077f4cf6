//! Figures, guns and units.

use sandtable_engine::looks::Body;
use sandtable_engine::scene::{Piece, Symbol};
use sandtable_table::{Level, Point};

use super::livery::{Liveries, Livery};
use super::{tokens, units};
use crate::draw;
use crate::svg::{INK, Svg};

pub(super) const GOLD: &str = "#ffd23f";
/// The width that the glyphs below are drawn at.
const BASE: f64 = 500.0;
/// Of a loose group, no more men are drawn than this.
const MOST_DRAWN: u16 = 60;

/// Draws from the bottom up, so that a man on a roof covers the man in the room beneath, and the
/// badges that reach beyond a base are not covered by its neighbours.
pub(super) fn draw_all(svg: &mut Svg, pieces: &[Piece], liveries: &Liveries) {
    let mut pieces: Vec<&Piece> = pieces.iter().collect();
    pieces.sort_by_key(|piece| {
        let look = piece.symbol.look();
        (
            piece.at.level != Level::Indoors,
            look.layer,
            look.body != Body::Model,
            piece.symbol != Symbol::Soldier,
        )
    });
    for piece in &pieces {
        draw(svg, piece, liveries.of((!piece.is_neutral).then_some(piece.seat)));
    }
}

pub(super) fn is_hull(piece: &Piece) -> bool {
    matches!(piece.symbol, Symbol::Ship | Symbol::Tank | Symbol::Rider)
        && piece.stands.is_none()
        && piece.depth > piece.width
}

/// How far the drawing of a round piece reaches from its middle, in widths of the piece.
pub(super) fn reach(piece: &Piece) -> f64 {
    match piece.symbol {
        _ if piece.figures.is_some() => 0.52,
        Symbol::Gun => 1.9,
        Symbol::Hero => 1.1,
        _ if piece.hidden => 1.1,
        Symbol::Officer | Symbol::Engineer => 0.95,
        Symbol::Marksman | Symbol::Vehicle => 0.8,
        _ => 0.7,
    }
}

/// A loose group's men stand as a sunflower's seeds do, on a patch of their seat's colour.
fn draw_group(svg: &mut Svg, piece: &Piece, men: u16, livery: &Livery) {
    let (Point { x, y }, radius) = (piece.at.point, piece.width.as_mils() / 2);
    let (x, y, colour) = (x.as_mils(), y.as_mils(), livery.colour);
    let edge = if piece.engaged { "#fff200" } else { colour };
    let dashes = if piece.hidden { " stroke-dasharray='200 160'" } else { "" };
    draw!(
        svg,
        "<g class='piece' transform='translate({x} {y})'><circle r='{radius}' fill='{colour}' \
         fill-opacity='.25' stroke='{edge}' stroke-width='70'{dashes}/>"
    );
    let men = men.min(MOST_DRAWN);
    for man in 0..men {
        let out = f64::from(radius - 350) * (f64::from(man) / f64::from(men - 1).max(1.0)).sqrt();
        let (across, down) = (f64::from(man) * 2.4).sin_cos();
        draw!(svg, "<g transform='translate({:.0} {:.0}) scale(1.2)'>", out * across, out * down);
        draw_figure(svg, Symbol::Soldier, livery);
        svg.markup("</g>");
    }
    svg.markup("</g>");
}

pub(super) fn draw(svg: &mut Svg, piece: &Piece, livery: &Livery) {
    if let Some(men) = piece.figures {
        return draw_group(svg, piece, men, livery);
    }
    let (x, y) = (piece.at.point.x.as_mils(), piece.at.point.y.as_mils());
    if matches!(piece.symbol, Symbol::Smoke | Symbol::Wire | Symbol::Mines) {
        draw!(svg, "<g class='piece' transform='translate({x} {y})'>");
        draw_hazard(svg, piece, livery);
        return svg.markup("</g>");
    }
    let is_hull = is_hull(piece);
    let (formed, token) = (units::is_formed(piece), tokens::is_token(piece.symbol));
    let scale = match piece.symbol {
        Symbol::Block => 1.0,
        _ if formed || token || is_hull => 1.0,
        _ => f64::from(piece.width.as_mils()) / BASE,
    };
    let scale = if scale == 1.0 { String::new() } else { format!(" scale({scale:.3})") };
    let dim = if piece.at.level == Level::Indoors { " opacity='.5'" } else { "" };
    draw!(svg, "<g class='piece' transform='translate({x} {y}){scale}'{dim}>");
    match (formed, token) {
        (true, _) => units::draw(svg, piece, livery),
        (_, true) => tokens::draw(svg, piece, livery),
        _ if is_hull => draw_hull(svg, piece, livery),
        _ => draw_single(svg, piece, livery),
    }
    svg.markup("</g>");
}

/// Smoke, wire and mines cover their true ground.
fn draw_hazard(svg: &mut Svg, piece: &Piece, Livery { colour, .. }: &Livery) {
    let (half, facing) = (piece.width.as_mils() / 2, piece.facing.unwrap_or_default().as_degrees());
    match piece.symbol {
        Symbol::Smoke => draw!(
            svg,
            "<circle r='{half}' fill='#f4f4f4' fill-opacity='.85' stroke='#999' stroke-width='60'/>"
        ),
        Symbol::Wire => draw!(
            svg,
            "<path transform='rotate({facing})' d='M-{half} 0H{half}' stroke='{INK}' stroke-width='600' stroke-dasharray='90 210'/>"
        ),
        _ => draw!(
            svg,
            "<circle r='{half}' fill='{colour}' fill-opacity='.15' stroke='{colour}' stroke-width='160' stroke-dasharray='160 340'/>"
        ),
    }
}

fn draw_single(svg: &mut Svg, piece: &Piece, livery: &Livery) {
    if piece.engaged {
        svg.markup("<circle r='350' fill='#fff200' opacity='.8'/>");
    }
    if piece.hidden {
        let dashes = "stroke-width='50' stroke-dasharray='130 90'";
        draw!(svg, "<circle r='520' fill='none' stroke='{INK}' {dashes}/>");
    }
    let facing = piece.facing.unwrap_or_default().as_degrees();
    match piece.symbol {
        Symbol::Gun => draw_gun(svg, facing, livery),
        Symbol::Block => draw_block(svg, piece, facing, livery),
        symbol => draw_figure(svg, symbol, livery),
    }
}

fn draw_figure(svg: &mut Svg, symbol: Symbol, Livery { shape, colour, letter, .. }: &Livery) {
    let outlined = format!("stroke='{INK}' stroke-width='35' stroke-linejoin='round'");
    match symbol {
        Symbol::Hero => draw!(
            svg,
            "<path d='M0-560L165-227L533-173L266 87L329 453L0 280L-329 453L-266 87L-533-173\
             L-165-227Z' fill='{GOLD}' {outlined}/>"
        ),
        Symbol::Officer => {
            draw!(svg, "<path d='M-290-130L0-480L290-130Z' fill='{GOLD}' {outlined}/>");
        }
        Symbol::Marksman => {
            draw!(svg, "<path d='M0-370V370M-370 0H370' stroke='{INK}' stroke-width='85'/>");
        }
        Symbol::Engineer => draw!(
            svg,
            "<path d='M-320-320L320 320M320-320L-320 320' stroke='{INK}' stroke-width='110'/>"
        ),
        _ => {}
    }
    let (fill, edge, ink) = match symbol {
        Symbol::Marker => ("#fff", *colour, *colour),
        Symbol::Soldier => (*colour, "#fff", "#fff"),
        _ => (*colour, INK, "#fff"),
    };
    draw!(svg, "<path d='{shape}' fill='{fill}' stroke='{edge}' stroke-width='35'/>");
    draw_letter(svg, letter, ink);
}

pub(super) fn draw_letter(svg: &mut Svg, letter: &str, ink: &str) {
    let style = "text-anchor='middle' font-family='sans-serif' font-weight='bold'";
    svg.text((0.0, 115.0), 320.0, &format!("{style} fill='{ink}'"), letter);
}

/// The carriage is the side's base in the seat's colour, so a captured gun shows whose it now is.
fn draw_gun(svg: &mut Svg, facing: u16, Livery { shape, colour, .. }: &Livery) {
    draw!(
        svg,
        "<g transform='rotate({facing}) scale(1.25)' stroke='#fff' stroke-width='30'>\
         <path d='{shape}' fill='{colour}'/>\
         <path d='M-370-270h130v540h-130ZM240-270h130v540h-130Z' fill='#4a2f16'/>\
         <path d='M-115 130a115 115 0 0 0 230 0L75-680h30v-100h-210v100h30Z' fill='#151515'/></g>"
    );
}

/// A formed unit covers its true ground, with a point on its front edge.
fn draw_block(svg: &mut Svg, piece: &Piece, facing: u16, livery: &Livery) {
    let (half, front) = (piece.width.as_mils() / 2, -piece.depth.as_mils() / 2);
    draw!(
        svg,
        "<path transform='rotate({facing})' d='M{} {front}H-150l150-200l150 200H{half}V{}H{}Z' \
         fill='{}' stroke='{INK}' stroke-width='40'/>",
        -half,
        -front,
        -half,
        livery.colour
    );
    draw_figure(svg, Symbol::Soldier, livery);
}

/// A ship, a vehicle or a horse covers its true ground, and comes to a point ahead.
fn draw_hull(svg: &mut Svg, piece: &Piece, Livery { colour, letter, .. }: &Livery) {
    let (half, stern) = (piece.width.as_mils() / 2, piece.depth.as_mils() / 2);
    let (facing, shoulder) = (piece.facing.unwrap_or_default().as_degrees(), stern / 3);
    draw!(
        svg,
        "<path transform='rotate({facing})' d='M0-{stern}L{half}-{shoulder}V{stern}H-{half}V-{shoulder}Z' \
         fill='{colour}' stroke='{INK}' stroke-width='50'/>"
    );
    draw_letter(svg, letter, "#fff");
}
