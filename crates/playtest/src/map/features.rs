//! Doors, stairs, ladders, flags and casualty markers.

use sandtable_engine::scene::{Feature, Look, Surface};
use sandtable_table::Angle;

use super::livery::Liveries;
use crate::draw;
use crate::svg::{INK, Svg};

const WOOD: &str = "#a85a1c";

/// Each is drawn about its middle, turned so that the way through leads up the page.
pub(super) fn draw(svg: &mut Svg, feature: &Feature, liveries: &Liveries) {
    let Feature { from, to, look, .. } = *feature;
    let x = from.x.as_mils().midpoint(to.x.as_mils());
    let y = from.y.as_mils().midpoint(to.y.as_mils());
    let turned = if from == to { 0 } else { Angle::bearing(from, to).as_degrees() };
    let half = (feature.width.as_mils() / 2).max(200);
    let reach = (from.distance(to).as_mils() / 2).max(400);
    let colour = liveries.of(feature.seat).colour;
    draw!(
        svg,
        "<g transform='translate({x} {y}) rotate({turned})' stroke='{INK}' stroke-width='40' \
         stroke-linejoin='round'>"
    );
    match look {
        Look::Door => {
            draw_slab(svg, half, 170, WOOD);
            draw!(svg, "<circle cx='{}' r='60' fill='#ffd23f' stroke='none'/>", half * 3 / 5);
        }
        Look::Gate => {
            draw_slab(svg, half, 270, WOOD);
            let braces = format!("M-{half}-270L0 270L{half}-270M-{half} 270L0-270L{half} 270");
            draw!(svg, "<path d='{braces}M0-270V270' fill='none'/>");
        }
        Look::Window => {
            draw_slab(svg, half, 250, "#bfe6f5");
            draw!(svg, "<path d='M0-250V250M-{half} 0H{half}'/>");
        }
        Look::Breach => draw_breach(svg, half),
        Look::Stairs => {
            draw_slab(svg, half, reach, "#ddd5c6");
            draw!(svg, "<path d='{}'/>", rungs(half, reach, 200));
        }
        Look::Ramp => draw_ramp(svg, half, reach),
        Look::Ladder => {
            let (half, reach) = (200, reach.max(700));
            let rails = format!("M-{half}-{reach}V{reach}M{half}-{reach}V{reach}");
            let ladder = rails + &rungs(half, reach, 250);
            draw!(svg, "<path d='{ladder}' stroke='#fff3d1' stroke-width='150'/>");
            draw!(svg, "<path d='{ladder}' stroke='#4a2a0c' stroke-width='75'/>");
        }
        Look::Flag => {
            let hoist = if feature.seat.is_some() { colour } else { "#1d5fae" };
            draw_flag(svg, 0, "#fff", &format!("<path d='M0-1350H300V-780H0Z' fill='{hoist}'/>"));
        }
        Look::FallenFlag => {
            let cross =
                "<path d='M170-1270L680-860M680-1270L170-860' stroke='#fff' stroke-width='90'/>";
            draw_flag(svg, 65, colour, cross);
        }
        Look::Casualty => draw!(
            svg,
            "<path d='M-70-310H70V-150H220V-10H70V310H-70V-10H-220V-150H-70Z' fill='{colour}' \
             stroke='#fff' stroke-width='30'/>"
        ),
    }
    svg.markup("</g>");
}

fn draw_slab(svg: &mut Svg, half: i32, reach: i32, fill: &str) {
    draw!(svg, "<path d='M-{half}-{reach}H{half}V{reach}H-{half}Z' fill='{fill}'/>");
}

/// Lines across, `gap` apart; further apart on a flight so long that they would never end.
fn rungs(half: i32, reach: i32, gap: i32) -> String {
    let gap = gap.max(reach / 50);
    let heights = (gap - reach..reach - gap / 3).step_by(gap as usize);
    heights.map(|y| format!("M-{half} {y}H{half}")).collect()
}

/// Bare ground between two ragged edges, strewn with rubble.
fn draw_breach(svg: &mut Svg, half: i32) {
    let sand = Surface::Sand.look().fill;
    draw!(svg, "<path d='M-{half}-330H{half}V330H-{half}Z' fill='{sand}' stroke='none'/>");
    let ragged = "l110 160l-130 150l140 170l-120 180";
    for side in [1, -1] {
        draw!(
            svg,
            "<g transform='scale({side} 1)'><path d='M-{half}-330{ragged}' fill='none' \
             stroke='#a3150c' stroke-width='80'/><path d='M{} {}l130-50l50 120l-140 50Z' \
             fill='#8f7c66' stroke-width='25'/></g>",
            -half / 2,
            side * 150 - 60
        );
    }
}

/// A bank of earth that widens to its foot, with arrows pointing up it.
fn draw_ramp(svg: &mut Svg, half: i32, reach: i32) {
    let foot = half + 150;
    draw!(svg, "<path d='M-{half}-{reach}H{half}L{foot} {reach}H-{foot}Z' fill='#cdae78'/>");
    let wing = half * 3 / 5;
    for y in [-reach / 2, 0, reach / 2] {
        let (tip, ends) = (y - 110, y + 110);
        draw!(svg, "<path d='M-{wing} {ends}L0 {tip}L{wing} {ends}' fill='none'/>");
    }
}

fn draw_flag(svg: &mut Svg, lean: i32, fill: &str, device: &str) {
    draw!(
        svg,
        "<g transform='rotate({lean})'><path d='M0-1350H850V-780H0Z' fill='{fill}'/>{device}\
         <path d='M0 0V-1430' stroke-width='75'/><circle r='80'/></g>"
    );
}
