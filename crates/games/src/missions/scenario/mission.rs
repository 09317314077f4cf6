//! A mission, as the umpire plays it.

use std::ops::RangeInclusive;

use sandtable_engine::Clause;
use sandtable_table::{Length, Point};
use serde::Deserialize;

use super::Procedure;
use crate::missions::role::{Each, Role};
use sandtable_kit::zone::{Edge, Zone};

pub(crate) struct Mission {
    pub name: String,
    pub briefing: String,
    /// Its own rules, in its author's words.
    pub rules: Vec<Clause>,
    /// Whether those are a built-in mission's, though the keys that they tell of have been changed.
    pub has_outrun_its_words: bool,
    /// Who moves first in the patrol phase, whatever the Force Morale.
    pub first: Option<Role>,
    pub tie: Tie,
    pub forces: Each<Allowance>,
    pub objectives: Objectives,
    /// Whether the Attacker wins by getting a unit to the Defender's edge.
    pub breakthrough: bool,
    pub countdown: Vec<CountdownRule>,
    /// Across and then along, or just one of them.
    pub layouts: Vec<Layout>,
}

/// Who moves first when Force Morale is equal.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tie {
    #[default]
    Attacker,
    Defender,
    Dice,
}

/// What a mission gives one side.
pub(crate) struct Allowance {
    pub points: Option<Procedure>,
    /// In each of its chains.
    pub markers: RangeInclusive<usize>,
    /// The Jump-Off Points that it places behind markers.
    pub jump_offs: usize,
    pub support: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Objectives {
    pub count: usize,
    pub apart: Length,
    /// Whether each must stand on a notable feature.
    pub notable: bool,
    /// Whether the objective is the Defender's last Jump-Off Point.
    pub jump_off: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountdownRule {
    pub side: Role,
    pub when: When,
}

/// What lets a side start the Final Countdown.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum When {
    ObjectiveCaptured,
    HoldsObjective,
    HoldsAtEndOfTurn(u32),
    EnemyHasLostADie,
    /// Its Chain of Command dice must close Turns, and this many start the Countdown unasked.
    ClosesTurns(u32),
}

/// A mission's ground, for one way of playing the table.
pub(crate) struct Layout {
    pub along: bool,
    pub homes: Each<Home>,
    /// Where objectives may be.
    pub objective_zone: Zone,
    /// A legal place for each.
    pub objective_sites: Vec<Point>,
}

/// One side's part of the table.
pub(crate) struct Home {
    /// There is at least one.
    pub edges: Vec<Edge>,
    /// Where each of its chains starts.
    pub starts: Vec<Zone>,
    /// Where its Jump-Off Points may be: the table, less what is behind its line.
    pub bounds: Zone,
    pub has_line: bool,
    pub free_moves: Option<Procedure>,
}

impl Home {
    /// Which of its own edges of `zone` is nearest to the point.
    pub(crate) fn nearest_edge(&self, zone: Zone, point: Point) -> Edge {
        let edges = self.edges.iter().copied();
        edges.min_by_key(|&edge| zone.side(edge).distance(point)).unwrap_or(Edge::North)
    }

    /// How far the point is from the nearest of its edges.
    pub(crate) fn forward(&self, table: Zone, point: Point) -> Length {
        table.side(self.nearest_edge(table, point)).distance(point)
    }
}

impl Mission {
    /// The conditions on which this side may start the Final Countdown.
    pub(crate) fn conditions(&self, role: Role) -> impl Iterator<Item = When> {
        self.countdown.iter().filter(move |rule| rule.side == role).map(|rule| rule.when)
    }
}

impl Objectives {
    /// The distance between the two nearest, if it is too small.
    pub(crate) fn crowding(self, places: &[Point]) -> Option<Length> {
        let gaps = places
            .iter()
            .enumerate()
            .flat_map(|(nth, a)| places[..nth].iter().map(move |b| a.distance(*b)));
        gaps.min().filter(|&gap| gap < self.apart)
    }
}
