//! The tiles that terrain is filled with.

use sandtable_engine::scene::Surface;

use crate::draw;
use crate::svg::Svg;

/// A surface, the side of its tile, and the marks on it.
const PATTERNS: [(Surface, u32, &str); 16] = [
    (
        Surface::Sand,
        5000,
        "<path d='M400 700h1M1700 300h1M3100 1000h1M4400 500h1M900 2100h1M2400 1800h1M3900 2500h1\
         M300 3600h1M1900 3300h1M3200 4000h1M4600 3700h1M1200 4600h1M2700 4800h1' \
         stroke='#c9b27c' stroke-width='80' stroke-linecap='round'/>\
         <path d='M1300 1400l-110-170m110 170v-220m0 220l110-170M3700 3300l-110-170m110 170v-220\
         m0 220l110-170' stroke='#b5ab72' stroke-width='35' fill='none'/>",
    ),
    (
        Surface::Masonry,
        800,
        "<path d='M0 15H800M0 415H800M200 15V415M600 415V800' stroke='#6f5e4b' stroke-width='35'/>",
    ),
    (
        Surface::LowWall,
        500,
        "<path d='M0 12H500M0 262H500M125 12V262M375 262V500' stroke='#9a8970' stroke-width='25'/>",
    ),
    (Surface::Timber, 260, "<circle cx='130' cy='130' r='108' fill='#b98549'/>"),
    (
        Surface::Ditch,
        360,
        "<path d='M-90 90L90-90M0 360L360 0M270 450L450 270' stroke='#76603a' stroke-width='55'/>",
    ),
    (
        Surface::Abatis,
        560,
        "<path d='M40 60L520 500M500 40L70 520M170 180l-20 150M390 150l140 40M380 370l20 170' \
         stroke='#55562a' stroke-width='48' stroke-linecap='round'/>",
    ),
    (
        Surface::Water,
        1200,
        "<path d='M100 300q120-130 240 0t240 0M650 900q120-130 240 0t240 0' fill='none' \
         stroke='#d9ecf0' stroke-width='45'/>",
    ),
    (
        Surface::Grass,
        4200,
        "<path d='M700 900l-110-170m110 170v-220m0 220l110-170M3000 1700l-110-170m110 170v-220\
         m0 220l110-170M1700 3400l-110-170m110 170v-220m0 220l110-170' stroke='#98aa68' \
         stroke-width='40' fill='none'/>",
    ),
    (
        Surface::Snow,
        4200,
        "<path d='M300 900q400-200 800 0M2400 2100q400-200 800 0M1100 3500q300-160 600 0' \
         stroke='#d3dee6' stroke-width='60' fill='none'/>",
    ),
    (Surface::Field, 420, "<path d='M0 210H420' stroke='#bda653' stroke-width='80'/>"),
    (Surface::Bridge, 280, "<path d='M140 0V280' stroke='#8d6b3e' stroke-width='40'/>"),
    (
        Surface::Orchard,
        1500,
        "<circle cx='750' cy='750' r='480' fill='#6b8747' stroke='#4f6534' stroke-width='50'/>",
    ),
    (
        Surface::Rough,
        1700,
        "<path d='M200 450l130-260l280 40l60 260l-250 110ZM1000 1250l200-190l240 150l-70 230\
         l-280 10ZM1150 400l110-110l130 120l-120 90Z' fill='#cfc9ba' stroke='#655b48' \
         stroke-width='45'/>",
    ),
    (
        Surface::Marsh,
        1500,
        "<path d='M100 600h600M850 1300h550' stroke='#5f93a3' stroke-width='90'/>\
         <path d='M400 520l-170-260m170 260v-340m0 340l170-260M1120 1220l-170-260m170 260v-340\
         m0 340l170-260' stroke='#3f5a30' stroke-width='45' fill='none'/>",
    ),
    (
        Surface::Ford,
        700,
        "<g fill='#e9e0c6' stroke='#6f7f78' stroke-width='35'><circle cx='170' cy='190' r='100'/>\
         <circle cx='510' cy='520' r='120'/></g>",
    ),
    (
        Surface::Trees,
        1800,
        "<g fill='#738c4c' stroke='#4f6534' stroke-width='40'><circle cx='480' cy='480' r='420'/>\
         <circle cx='1380' cy='760' r='330'/><circle cx='800' cy='1370' r='380'/></g>",
    ),
];

/// Other looks of a field: a pattern's name, its background, and the colour of its furrows.
const FIELDS: [(&str, &str, &str); 2] =
    [("plough", "#bda378", "#9c8157"), ("stubble", "#e4e6e4", "#c1bdb3")];

/// A surface's pattern, or its plain colour if it has none.
pub(super) fn fill(surface: Surface) -> String {
    match PATTERNS.iter().any(|pattern| pattern.0 == surface) {
        true => format!("url(#{surface:?})"),
        false => surface.look().fill.to_owned(),
    }
}

pub(super) fn define(svg: &mut Svg) {
    let tile = |svg: &mut Svg, name: &str, side: u32, background: &str, marks: &str| {
        let size = format!("width='{side}' height='{side}'");
        draw!(svg, "<pattern id='{name}' {size} patternUnits='userSpaceOnUse'>");
        draw!(svg, "<rect {size} fill='{background}'/>{marks}</pattern>");
    };
    svg.markup("<defs>");
    for (surface, side, marks) in PATTERNS {
        tile(svg, &format!("{surface:?}"), side, surface.look().fill, marks);
    }
    for (name, background, furrows) in FIELDS {
        let marks = format!("<path d='M0 210H420' stroke='{furrows}' stroke-width='80'/>");
        tile(svg, name, 420, background, &marks);
    }
    svg.markup("</defs>");
}
