//! The roster beside the map.

use sandtable_engine::scene::{Counter, Piece, Symbol};

use super::frame::{self, Frame};
use super::key::{self, inset, specimen};
use super::livery::Liveries;
use super::{Map, pieces};
use crate::draw;
use crate::svg::{INK, Svg, fitted};

const ROSTER_WIDTH: f64 = 290.0;
const GAP: f64 = 26.0;
const LINE: f64 = 21.0;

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
}

/// Lists each seat with its strength and its counters. Gives how far down the page it reached.
pub(super) fn draw(svg: &mut Svg, map: &Map, frame: &Frame, liveries: &Liveries) -> f64 {
    let mut roster = Roster { svg, left: key::right(frame) + GAP, y: frame::TOP - LINE };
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
                let crewed = piece.symbol != Symbol::Gun || piece.stands.is_some();
                piece.seat == seat
                    && !piece.is_neutral
                    && crewed
                    && !matches!(piece.symbol, Symbol::Marker | Symbol::Objective)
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
