//! The roster beside the map.

use itertools::Itertools;
use sandtable_engine::scene::{Counter, Held, Holding, Piece, Symbol};

use super::frame::{self, Frame};
use super::key::{self, inset, specimen};
use super::livery::Liveries;
use super::{Map, labels, pieces};
use crate::draw;
use crate::svg::{INK, Svg, fitted, text_width};

const ROSTER_WIDTH: f64 = 290.0;
const GAP: f64 = 26.0;
const LINE: f64 = 21.0;
/// Of the pieces whose labels found no room, no more are listed than this.
const MOST_CROWDED: usize = 16;
const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

pub(super) fn page_width(frame: &Frame) -> f64 {
    key::right(frame) + ROSTER_WIDTH + 2.0 * GAP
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

    /// Small words, on as many lines as they need.
    fn small_print(&mut self, indent: f64, items: &[String]) {
        let fits = |line: &str| text_width(line, 12.0) <= ROSTER_WIDTH - indent - 36.0;
        let lines = items.iter().cloned().coalesce(|line, item| {
            let longer = format!("{line}{}{item}", labels::BETWEEN_MARKS);
            if fits(&longer) { Ok(longer) } else { Err((line, item)) }
        });
        lines.for_each(|line| self.line(indent, 12.0, &line, ""));
    }

    fn holding(&mut self, indent: f64, size: f64, Holding { label, held, .. }: &Holding) {
        let (count, items) = match held {
            Held::Arrow { toward } => {
                let degrees = toward.as_degrees();
                let point = COMPASS[(usize::from(degrees) * 2 + 45) / 90 % COMPASS.len()];
                self.y += 4.0;
                self.line(indent, size, &format!("{label}: toward the {point}"), "");
                let (x, y) = (self.left + ROSTER_WIDTH - 11.0, self.y - 5.0);
                return draw!(
                    self.svg,
                    "<path class='arrow' transform='translate({x:.1} {y:.1}) rotate({degrees})' \
                     d='M0-12L7 0H2V12H-2V0H-7Z'/>"
                );
            }
            Held::Cards { names, face_down } => (names.len() + *face_down as usize, names.clone()),
            Held::Dice { faces } => (faces.len(), faces.iter().map(u8::to_string).collect()),
            Held::Reserves { pieces } => {
                (pieces.len(), pieces.iter().map(|it| it.name.clone()).collect())
            }
        };
        self.line(indent, size, label, &count.to_string());
        if items.len() <= MOST_CROWDED {
            self.small_print(indent + 12.0, &items);
        }
    }

    fn crowded(&mut self, pieces: &[&Piece]) {
        if !pieces.is_empty() {
            self.heading("No room on the map");
        }
        for piece in pieces.iter().take(MOST_CROWDED) {
            let [x, y] = [piece.at.point.x, piece.at.point.y].map(|it| (it.as_mils() + 500) / 1000);
            self.line(0.0, 13.0, &piece.name, &format!("{x}″, {y}″"));
            self.small_print(12.0, &piece.marks);
        }
        if pieces.len() > MOST_CROWDED {
            self.line(0.0, 13.0, &format!("and {} more", pieces.len() - MOST_CROWDED), "");
        }
    }
}

/// Lists each seat with its strength and its counters. Gives how far down the page it reached.
pub(super) fn draw(
    svg: &mut Svg,
    map: &Map,
    frame: &Frame,
    liveries: &Liveries,
    crowded: &[&Piece],
) -> f64 {
    let mut roster = Roster { svg, left: key::right(frame) + GAP, y: frame::TOP - LINE };
    let counters = |seat| map.scene.counters.iter().filter(move |counter| counter.seat == seat);
    let holdings = |seat| map.scene.holdings.iter().filter(move |holding| holding.seat == seat);
    if counters(None).next().is_some() || holdings(None).next().is_some() {
        roster.heading("The battle");
        counters(None).for_each(|counter| roster.counter(0.0, 14.0, counter));
        holdings(None).for_each(|holding| roster.holding(0.0, 14.0, holding));
    }
    for (index, side) in map.about.sides.iter().enumerate() {
        roster.heading(&side.name);
        let seats = map.about.all_seats().zip(&map.about.seats);
        for (seat, info) in seats.filter(|(_, info)| info.side.index() == index) {
            let troops = |piece: &&Piece| {
                let crewed = piece.symbol != Symbol::Gun || piece.stands.is_some();
                piece.seat == seat
                    && !piece.is_neutral
                    && crewed
                    && !matches!(piece.symbol, Symbol::Marker | Symbol::Objective | Symbol::Loot)
            };
            let is_general = |piece: &&Piece| map.labels_all && piece.symbol == Symbol::General;
            let generals = map.scene.pieces.iter().filter(troops).filter(is_general).count();
            let strength = map.scene.pieces.iter().filter(troops).count() - generals;
            roster.y += 3.0;
            roster.line(26.0, 14.0, &info.name, &strength.to_string());
            inset(roster.svg, (roster.left + 9.0, roster.y - 5.0), 38.0, |svg| {
                pieces::draw(svg, &specimen(Symbol::Soldier), liveries.of(Some(seat)));
            });
            if generals > 0 {
                roster.line(38.0, 12.0, "Generals", &generals.to_string());
            }
            counters(Some(seat)).for_each(|counter| roster.counter(38.0, 12.0, counter));
            holdings(Some(seat)).for_each(|holding| roster.holding(38.0, 12.0, holding));
        }
    }
    roster.crowded(crowded);
    roster.y
}
