//! The roster beside the map, and the key beneath it.

use sandtable_engine::scene::{Counter, Feature, Look, Piece, Symbol, Terrain};
use sandtable_engine::{FeatureId, PieceId, Seat};
use sandtable_table::{Angle, Length, Level, Place, Point, Polygon};

use super::frame::{self, Frame};
use super::livery::Liveries;
use super::{Map, features, pieces, terrain};
use crate::draw;
use crate::svg::{INK, Svg, fitted};

const ROSTER_WIDTH: f64 = 290.0;
const GAP: f64 = 26.0;
const LINE: f64 = 21.0;
const KEY_CELL: (f64, f64) = (170.0, 32.0);

/// The map's right edge, or further for a narrow map, so that the key has room.
fn key_right(frame: &Frame) -> f64 {
    frame.far_corner().0.max(frame::LEFT + 3.0 * KEY_CELL.0)
}

pub(super) fn page_width(frame: &Frame) -> f64 {
    key_right(frame) + ROSTER_WIDTH + 2.0 * GAP
}

/// Draws something in the table's units about a point of the page, at so many pixels to the inch.
fn inset(svg: &mut Svg, (x, y): (f64, f64), inch: f64, inside: impl FnOnce(&mut Svg)) {
    draw!(svg, "<g transform='translate({x:.1} {y:.1}) scale({})'>", inch / 1000.0);
    inside(svg);
    svg.markup("</g>");
}

fn specimen(symbol: Symbol) -> Piece {
    let size = Length::mils(500);
    Piece {
        id: PieceId(0),
        name: String::new(),
        seat: Seat(0),
        unit: None,
        symbol,
        at: Place::default(),
        facing: (symbol == Symbol::Gun).then_some(Angle::degrees(45)),
        width: if symbol == Symbol::Block { Length::INCH } else { size },
        depth: size,
        engaged: false,
        hidden: false,
        stands: None,
        notes: Vec::new(),
    }
}

/// A column of lines, each a name and a number.
struct Roster<'a> {
    svg: &'a mut Svg,
    left: f64,
    y: f64,
}

impl Roster<'_> {
    fn heading(&mut self, words: &str) {
        self.y += LINE * 1.5;
        let (left, y) = (self.left, self.y);
        self.svg.text((left, y), 16.0, "font-weight='bold'", &fitted(words, 18.0, ROSTER_WIDTH));
        let rule = format!("M{left:.1} {:.1}h{ROSTER_WIDTH}", y + 6.0);
        draw!(self.svg, "<path d='{rule}' stroke='{INK}' stroke-width='.7'/>");
        self.y += 4.0;
    }

    fn line(&mut self, indent: f64, size: f64, words: &str, number: &str) {
        self.y += size * 1.5;
        let words = fitted(words, size, ROSTER_WIDTH - indent - 36.0);
        self.svg.text((self.left + indent, self.y), size, "", &words);
        self.svg.text((self.left + ROSTER_WIDTH, self.y), size, "text-anchor='end'", number);
    }

    fn counter(&mut self, indent: f64, size: f64, Counter { label, value, goals, .. }: &Counter) {
        let goals: Vec<String> = goals.iter().map(i64::to_string).collect();
        let goals =
            if goals.is_empty() { String::new() } else { format!(" ({})", goals.join(", ")) };
        self.line(indent, size, &format!("{label}{goals}"), &value.to_string());
    }
}

/// Lists each seat with its strength and its counters. Gives how far down the page it reached.
pub(super) fn draw_roster(svg: &mut Svg, map: &Map, frame: &Frame, liveries: &Liveries) -> f64 {
    let mut roster = Roster { svg, left: key_right(frame) + GAP, y: frame::TOP - LINE };
    let counters = |seat| map.scene.counters.iter().filter(move |counter| counter.seat == seat);
    if counters(None).next().is_some() {
        roster.heading("The battle");
        counters(None).for_each(|counter| roster.counter(0.0, 14.0, counter));
    }
    for (index, side) in map.about.sides.iter().enumerate() {
        roster.heading(&side.name);
        let seats = map.about.all_seats().zip(&map.about.seats);
        for (seat, info) in seats.filter(|(_, info)| info.side.index() == index) {
            let troops = |piece: &&Piece| {
                piece.seat == seat && !matches!(piece.symbol, Symbol::Gun | Symbol::Marker)
            };
            let strength = map.scene.pieces.iter().filter(troops).count();
            roster.y += 3.0;
            roster.line(26.0, 14.0, &info.name, &strength.to_string());
            inset(roster.svg, (roster.left + 9.0, roster.y - 5.0), 38.0, |svg| {
                pieces::draw(svg, &specimen(Symbol::Soldier), liveries.of(Some(seat)));
            });
            counters(Some(seat)).for_each(|counter| roster.counter(38.0, 12.0, counter));
        }
    }
    roster.y
}

/// One thing that the key explains.
enum Entry {
    Piece(Piece),
    Feature(Look),
    Terrain(Terrain),
}

/// Whatever is on this table, once each.
fn entries(Map { scene, backdrop, .. }: &Map) -> Vec<(&'static str, Entry)> {
    let symbols = [
        ("Soldier", Symbol::Soldier),
        ("Marksman", Symbol::Marksman),
        ("Officer", Symbol::Officer),
        ("Engineer", Symbol::Engineer),
        ("Hero", Symbol::Hero),
        ("Gun", Symbol::Gun),
        ("Unit", Symbol::Block),
        ("Marker", Symbol::Marker),
    ];
    let any = |test: &dyn Fn(&Piece) -> bool| scene.pieces.iter().any(test);
    let man = || specimen(Symbol::Soldier);
    let indoors = Place { level: Level::Indoors, ..Place::default() };
    let states = [
        ("Indoors", any(&|it| it.at.level == Level::Indoors), Piece { at: indoors, ..man() }),
        ("In melee", any(&|it| it.engaged), Piece { engaged: true, ..man() }),
        ("Hidden", any(&|it| it.hidden), Piece { hidden: true, ..man() }),
    ];
    let symbols = symbols.map(|(name, kind)| (name, any(&|it| it.symbol == kind), specimen(kind)));
    let pieces = symbols.into_iter().chain(states).filter(|(_, present, _)| *present);
    let pieces = pieces.map(|(name, _, piece)| (name, Entry::Piece(piece)));
    let looks = scene.features.iter().map(|it| (features::name(it.look), Entry::Feature(it.look)));
    let surfaces = backdrop.terrain.iter().map(|&Terrain { surface, .. }| {
        let outline = Polygon::rectangle(Point::mils(-700, -450), Point::mils(700, 450));
        (terrain::name(surface), Entry::Terrain(Terrain { surface, outline }))
    });
    let mut entries = Vec::new();
    for entry in pieces.chain(looks).chain(surfaces) {
        if entries.iter().all(|(name, _)| *name != entry.0) {
            entries.push(entry);
        }
    }
    entries
}

fn draw_entry(svg: &mut Svg, at: (f64, f64), entry: &Entry, liveries: &Liveries) {
    match entry {
        Entry::Piece(piece) => {
            inset(svg, at, 26.0, |svg| pieces::draw(svg, piece, liveries.of(None)))
        }
        Entry::Terrain(shape) => inset(svg, at, 22.0, |svg| terrain::draw(svg, shape)),
        &Entry::Feature(look) => {
            let from = match look {
                Look::Flag => Point::mils(-350, 650),
                Look::FallenFlag => Point::mils(-750, 50),
                _ => Point::mils(0, 0),
            };
            let width = Length::mils(match look {
                Look::Gate => 1600,
                Look::Window => 500,
                _ => 1000,
            });
            let (id, name) = (FeatureId(0), String::new());
            let feature = Feature { id, name, look, from, to: from, width, seat: None };
            inset(svg, at, 19.0, |svg| features::draw(svg, &feature, liveries));
        }
    }
}

/// Draws the scale and the key. Gives how far down the page they reached.
pub(super) fn draw_key(svg: &mut Svg, map: &Map, frame: &Frame, liveries: &Liveries) -> f64 {
    let top = frame.far_corner().1.round() + 18.0;
    frame.draw_scale(svg, (frame::LEFT, top));
    let across = ((key_right(frame) - frame::LEFT) / KEY_CELL.0) as usize;
    let mut y = top + 8.0;
    for row in entries(map).chunks(across.max(1)) {
        y += KEY_CELL.1;
        for (column, (name, entry)) in row.iter().enumerate() {
            let x = frame::LEFT + KEY_CELL.0 * column as f64;
            draw_entry(svg, (x + 16.0, y), entry, liveries);
            svg.text((x + 42.0, y + 4.5), 13.0, "", name);
        }
    }
    y + KEY_CELL.1 / 2.0
}
