//! The tiles that terrain is filled with.

use crate::draw;
use crate::svg::Svg;

pub(super) const SAND: &str = "#e6d3a3";

/// A pattern's name, the side of its tile, its background, and the marks on it.
const PATTERNS: [(&str, u32, &str, &str); 18] = [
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
        "grass",
        4200,
        "#bcc88a",
        "<path d='M700 900l-110-170m110 170v-220m0 220l110-170M3000 1700l-110-170m110 170v-220\
         m0 220l110-170M1700 3400l-110-170m110 170v-220m0 220l110-170' stroke='#98aa68' \
         stroke-width='40' fill='none'/>",
    ),
    (
        "snow",
        4200,
        "#f3f6f7",
        "<path d='M300 900q400-200 800 0M2400 2100q400-200 800 0M1100 3500q300-160 600 0' \
         stroke='#d3dee6' stroke-width='60' fill='none'/>",
    ),
    ("corn", 420, "#dcc97c", "<path d='M0 210H420' stroke='#bda653' stroke-width='80'/>"),
    ("plough", 420, "#bda378", "<path d='M0 210H420' stroke='#9c8157' stroke-width='80'/>"),
    ("stubble", 420, "#e4e6e4", "<path d='M0 210H420' stroke='#c1bdb3' stroke-width='80'/>"),
    ("planks", 280, "#c9a871", "<path d='M140 0V280' stroke='#8d6b3e' stroke-width='40'/>"),
    (
        "orchard",
        1500,
        "#a3b672",
        "<circle cx='750' cy='750' r='480' fill='#6b8747' stroke='#4f6534' stroke-width='50'/>",
    ),
    (
        "rocks",
        1700,
        "#b9ac82",
        "<path d='M200 450l130-260l280 40l60 260l-250 110ZM1000 1250l200-190l240 150l-70 230\
         l-280 10ZM1150 400l110-110l130 120l-120 90Z' fill='#cfc9ba' stroke='#655b48' \
         stroke-width='45'/>",
    ),
    (
        "reeds",
        1500,
        "#9bb59a",
        "<path d='M100 600h600M850 1300h550' stroke='#5f93a3' stroke-width='90'/>\
         <path d='M400 520l-170-260m170 260v-340m0 340l170-260M1120 1220l-170-260m170 260v-340\
         m0 340l170-260' stroke='#3f5a30' stroke-width='45' fill='none'/>",
    ),
    (
        "shallows",
        700,
        "#c3d9d0",
        "<g fill='#e9e0c6' stroke='#6f7f78' stroke-width='35'><circle cx='170' cy='190' r='100'/>\
         <circle cx='510' cy='520' r='120'/></g>",
    ),
    (
        "trees",
        1800,
        "#a9b478",
        "<g fill='#738c4c' stroke='#4f6534' stroke-width='40'><circle cx='480' cy='480' r='420'/>\
         <circle cx='1380' cy='760' r='330'/><circle cx='800' cy='1370' r='380'/></g>",
    ),
];

pub(super) fn define(svg: &mut Svg) {
    svg.markup("<defs>");
    for (name, side, background, marks) in PATTERNS {
        let size = format!("width='{side}' height='{side}'");
        draw!(svg, "<pattern id='{name}' {size} patternUnits='userSpaceOnUse'>");
        draw!(svg, "<rect {size} fill='{background}'/>{marks}</pattern>");
    }
    svg.markup("</defs>");
}
