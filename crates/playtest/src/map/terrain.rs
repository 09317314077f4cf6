//! The ground and what is built on it.

use sandtable_engine::scene::{Surface, Terrain};
use sandtable_table::Point;

use crate::draw;
use crate::svg::Svg;

pub(super) const SAND: &str = "#e6d3a3";

/// A pattern's name, the side of its tile, its background, and the marks on it.
const PATTERNS: [(&str, u32, &str, &str); 8] = [
    (
        "sand",
        5000,
        SAND,
        "<path d='M400 700h1M1700 300h1M3100 1000h1M4400 500h1M900 2100h1M2400 1800h1M3900 2500h1\
         M300 3600h1M1900 3300h1M3200 4000h1M4600 3700h1M1200 4600h1M2700 4800h1' \
         stroke='#c9b27c' stroke-width='80' stroke-linecap='round'/>\
         <path d='M1300 1400l-110-170m110 170v-220m0 220l110-170M3700 3300l-110-170m110 170v-220\
         m0 220l110-170' stroke='#b5ab72' stroke-width='35' fill='none'/>",
    ),
    (
        "masonry",
        800,
        "#8f7c66",
        "<path d='M0 15H800M0 415H800M200 15V415M600 415V800' stroke='#6f5e4b' stroke-width='35'/>",
    ),
    (
        "low-wall",
        500,
        "#bfae92",
        "<path d='M0 12H500M0 262H500M125 12V262M375 262V500' stroke='#9a8970' stroke-width='25'/>",
    ),
    ("timber", 260, "#5e3d1e", "<circle cx='130' cy='130' r='108' fill='#b98549'/>"),
    (
        "ditch",
        360,
        "#b79f6c",
        "<path d='M-90 90L90-90M0 360L360 0M270 450L450 270' stroke='#76603a' stroke-width='55'/>",
    ),
    (
        "abatis",
        560,
        "#cfc68f",
        "<path d='M40 60L520 500M500 40L70 520M170 180l-20 150M390 150l140 40M380 370l20 170' \
         stroke='#55562a' stroke-width='48' stroke-linecap='round'/>",
    ),
    (
        "water",
        1200,
        "#9cc3cf",
        "<path d='M100 300q120-130 240 0t240 0M650 900q120-130 240 0t240 0' fill='none' \
         stroke='#d9ecf0' stroke-width='45'/>",
    ),
    (
        "trees",
        1800,
        "#a9b478",
        "<g fill='#738c4c' stroke='#4f6534' stroke-width='40'><circle cx='480' cy='480' r='420'/>\
         <circle cx='1380' cy='760' r='330'/><circle cx='800' cy='1370' r='380'/></g>",
    ),
];

pub(super) fn define_patterns(svg: &mut Svg) {
    svg.markup("<defs>");
    for (name, side, background, marks) in PATTERNS {
        let size = format!("width='{side}' height='{side}'");
        draw!(svg, "<pattern id='{name}' {size} patternUnits='userSpaceOnUse'>");
        draw!(svg, "<rect {size} fill='{background}'/>{marks}</pattern>");
    }
    svg.markup("</defs>");
}

/// What the key calls a surface, then its fill and its edge.
fn paint(surface: Surface) -> (&'static str, &'static str, &'static str) {
    match surface {
        Surface::Masonry => ("Wall", "url(#masonry)", "#3d3126"),
        Surface::LowWall => ("Low wall", "url(#low-wall)", "#6f5e4b"),
        Surface::Timber => ("Timber", "url(#timber)", "#3d2712"),
        Surface::Yard => ("Yard", "#f0e3bf", "#6f5e4b"),
        Surface::Floor => ("Room", "#f4ead6", "#3d3126"),
        Surface::Roof => ("Roof or wall top", "#c4703f", "#5c3118"),
        Surface::Ditch => ("Ditch", "url(#ditch)", "#76603a"),
        Surface::Abatis => ("Abatis", "url(#abatis)", "#8b8a52"),
        Surface::Road => ("Road", "#d3b985", "#b89d68"),
        Surface::Water => ("Water", "url(#water)", "#5f93a3"),
        Surface::Trees => ("Trees", "url(#trees)", "#7c8b55"),
        _ => ("Scenery", "#b3a58f", "#5d5142"),
    }
}

pub(super) fn name(surface: Surface) -> &'static str {
    paint(surface).0
}

pub(super) fn draw_ground(svg: &mut Svg, size: Point) {
    let (width, height) = (size.x.as_mils(), size.y.as_mils());
    draw!(svg, "<rect width='{width}' height='{height}' fill='url(#sand)'/>");
}

pub(super) fn draw(svg: &mut Svg, Terrain { surface, outline }: &Terrain) {
    let corners = outline.corners().iter();
    let corners = corners.map(|at| format!("{},{}", at.x.as_mils(), at.y.as_mils()));
    let points = corners.collect::<Vec<_>>().join(" ");
    let (_, fill, edge) = paint(*surface);
    let see_through = if *surface == Surface::Roof { " fill-opacity='.3'" } else { "" };
    draw!(
        svg,
        "<polygon points='{points}' fill='{fill}'{see_through} stroke='{edge}' stroke-width='50' \
         stroke-linejoin='round'/>"
    );
}
