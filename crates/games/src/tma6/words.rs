//! Names and phrases for the players.
//!
//! A user may name a piece anything, so nothing says whether "Archers" is one or many. A name is
//! therefore the subject only of verbs that are the same for both: the log is in the past tense,
//! a preview says "would", and a refusal says "cannot".

use sandtable_engine::Seat;
use sandtable_table::{Edge, Length};
pub(super) use sandtable_text::words::capital;
use sandtable_text::words::{counted_as, in_a_list};

use super::Tma6;
use super::battle::{Battle, RED, Who};

/// Whether a deed is told in the log, or foreseen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tense {
    Did,
    Would,
}

impl Tense {
    /// One of a verb's two forms, such as "wheel" or "wheeled".
    pub(super) fn verb<'a>(self, plain: &'a str, past: &'a str) -> &'a str {
        if self == Self::Did { past } else { plain }
    }

    /// Joins a name to deeds whose verbs are in this tense.
    pub(super) fn sentence(self, name: &str, deeds: &str) -> String {
        format!("{name} {}{deeds}.", self.verb("would ", ""))
    }
}

pub(super) fn side_key(seat: Seat) -> &'static str {
    if seat == RED { "red" } else { "blue" }
}

pub(super) fn side_name(seat: Seat) -> &'static str {
    if seat == RED { "Red" } else { "Blue" }
}

/// Such as "no hits", "1 hit" or "3 hits".
pub(super) fn counted(count: i64, thing: &str) -> String {
    if count == 0 { format!("no {thing}s") } else { counted_as(count, thing, &format!("{thing}s")) }
}

pub(super) fn dice(count: i64) -> String {
    counted_as(count, "die", "dice")
}

/// To the nearest tenth, with its sign.
pub(super) fn inches(length: Length) -> String {
    format!("{}\"", (length - Length::mils(49)).to_tenths())
}

/// Such as "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    in_a_list(&Vec::from_iter(items))
}

/// The names, with a number after each that is shared.
pub(super) fn numbered(names: Vec<String>) -> Vec<String> {
    let alike = |among: &[String], name: &String| among.iter().filter(|it| *it == name).count();
    let distinct = |(at, name): (usize, &String)| match alike(&names, name) {
        1 => name.clone(),
        _ => format!("{name} {}", alike(&names[..=at], name)),
    };
    names.iter().enumerate().map(distinct).collect()
}

pub(super) fn edge_name(edge: Edge) -> &'static str {
    match edge {
        Edge::Front => "front",
        Edge::Right | Edge::Left => "flank",
        Edge::Rear => "rear",
    }
}

impl Tma6 {
    /// Without its side.
    pub(super) fn short_name(&self, battle: &Battle, who: impl Into<Who>) -> String {
        let unit = match who.into() {
            Who::Leader(leader) => return self.leader_names[usize::from(leader.0)].clone(),
            Who::Unit(unit) => unit,
        };
        self.unit_names.get(usize::from(unit.0)).cloned().unwrap_or_else(|| {
            let summoned = &battle.units[self.unit_names.len()..=usize::from(unit.0)];
            let nth = summoned.iter().filter(|other| other.seat == battle[unit].seat).count();
            format!("{} {nth}", self.troop(&battle[unit]).name)
        })
    }

    pub(crate) fn name(&self, battle: &Battle, who: impl Into<Who>) -> String {
        let who = who.into();
        format!("{} {}", side_name(battle.seat_of(who)), self.short_name(battle, who))
    }
}
