//! The places that are worth being near, and how far a piece has to go to each.

use std::sync::Arc;

use sandtable_kit::{Field, Land, Ways};
use sandtable_table::{Block, Length, Point};

use super::appraisal::{Seen, nearness};
use crate::book::Book;
use crate::code::Class;
use crate::country::Country;
use crate::kinds::{mils, pack, row};
use crate::machine::Machine;
use crate::memo::{kept, mixed};

/// Only so many goals are heeded.
pub(super) const MOST_GOALS: usize = 16;

/// The ways that are kept are forgotten when there are this many.
const MOST_WAYS: usize = 1000;

/// The ways to whatever moves are found to the nearest point of a grid that is so coarse.
const COARSE: i32 = 4000;

/// No way to a destination is taken to be longer than this, in thousandths of a turn.
pub(super) const WHOLE_WAY: i64 = 30_000;

/// How a unit stands toward the goals.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospects {
    /// How near it is to each, and to the nearest, in thousandths.
    pub(super) nearness: [i16; MOST_GOALS],
    pub(super) nearest: i16,
    /// How much of the [`WHOLE_WAY`] to its team's destination is behind it.
    pub(super) progress: i64,
    /// How much further the enemy is, for the ground that it must go round.
    pub(super) detour: i64,
}

#[derive(Default)]
pub(super) struct Goals {
    pub(super) each: Vec<Goal>,
    /// The team that is appraising. Only its own pieces' ways round the terrain are looked for.
    team: usize,
    /// Where its enemies stood at the question.
    enemies: Vec<Point>,
    country: Country,
}

pub(super) struct Goal {
    /// A marker or some terrain.
    place: i64,
    pub(super) middle: Point,
    /// How near to it a unit must be.
    reach: Length,
    /// The only team that wants it, if it belongs to a side.
    pub(super) team: Option<usize>,
    is_fixed: bool,
}

impl Goals {
    /// The markers and the terrain whose kinds have a `goal`. One that is being carried is none.
    pub(super) fn new(book: &Book, machine: &Machine, team: usize) -> Self {
        let (table, values) = (&book.table, &machine.world.values);
        let kind = |at: usize| &book.rules.kinds[values[at + row::KIND] as usize];
        let pieces =
            machine.world.pieces(table).filter(|it| values[it + row::STATUS] == row::ON_TABLE);
        let team_of = |piece: usize| {
            let side = values[piece + row::SIDE] as usize;
            (side != 0).then(|| values[side + row::TEAM] as usize)
        };
        let goal = |at: usize| {
            let (reach, is_a_piece) = (kind(at).goal?, table.class_of(at) == Class::Piece);
            // With other armies than the scenario's, a marker has another row.
            let was_there = |it| table.world.values[it + row::AT] == values[at + row::AT];
            let is_fixed = !is_a_piece || table.world.pieces(table).rev().any(was_there);
            let team = (is_a_piece && kind(at).is_own_goal).then(|| team_of(at)).flatten();
            Some(Goal {
                place: at as i64,
                middle: machine.middle(at as i64),
                reach,
                team,
                is_fixed,
            })
        };
        let free = pieces.clone().filter(|piece| values[piece + row::HOST] == 0);
        let each =
            free.chain(table.rows(Class::Area, 0)).filter_map(goal).take(MOST_GOALS).collect();
        let enemies = pieces.filter(|&it| !kind(it).is_marker && team_of(it) != Some(team));
        Self {
            each,
            team,
            country: machine.world.country.clone(),
            enemies: enemies.map(|piece| machine.centre(piece)).collect(),
        }
    }

    pub(super) fn prospects(&self, book: &Book, machine: &Machine, seen: &Seen) -> Prospects {
        let (piece, Block { centre: from, width, depth, .. }) =
            (book.table.row(Class::Piece, seen.index), seen.base.block);
        let land = self.country.land(&book.table);
        let goes_round = seen.gait.barred != 0 && seen.team == self.team;
        let detour = |to: Point, is_fixed| {
            let ways = goes_round
                .then(|| book.ways(land, seen.gait.barred, [from, to], is_fixed))
                .flatten();
            ways.map_or(0, |ways| mils(ways.detour(land, from)))
        };
        let (mut prospects, mut to_destination) = (Prospects::default(), None::<i64>);
        for (near, goal) in prospects.nearness.iter_mut().zip(&self.each) {
            let beyond = |place: i64| mils(machine.distance(place, goal.place) - goal.reach);
            let turns = match beyond(piece as i64) {
                ..=0 => 0,
                far if width == depth => far + detour(goal.middle, goal.is_fixed),
                // A line that stood end-on to its goal would seem the nearer for it.
                far => {
                    far.max(beyond(pack(from)) - mils(width.min(depth) / 2))
                        + detour(goal.middle, goal.is_fixed)
                }
            } * 1000
                / seen.gait.pace;
            match goal.team {
                None => *near = if turns == 0 { 1000 } else { nearness(turns) * 7 / 10 } as i16,
                Some(team) if team == seen.team => {
                    to_destination = Some(to_destination.map_or(turns, |it| it.min(turns)))
                }
                Some(_) => {}
            }
        }
        let enemy =
            self.enemies.iter().filter(|_| goes_round).min_by_key(|enemy| from.distance(**enemy));
        Prospects {
            nearest: prospects.nearness.into_iter().fold(0, i16::max),
            progress: to_destination.map_or(0, |turns| (WHOLE_WAY - turns).max(0)),
            detour: enemy.map_or(0, |&enemy| detour(enemy, false)),
            ..prospects
        }
    }

    /// Whether a piece that has left the table did so at its team's destination.
    pub(super) fn has_arrived(&self, machine: &Machine, piece: usize, team: usize) -> bool {
        let mut own = self.each.iter().filter(|goal| goal.team == Some(team));
        machine.world.values[piece + row::AT] != 0
            && own.any(|goal| machine.distance(piece as i64, goal.place) <= goal.reach)
    }

    /// Where a unit should make for, on its way to a point.
    pub(super) fn first_turn(&self, book: &Book, seen: &Seen, to: Point) -> Point {
        let is_fixed = self.each.iter().any(|goal| goal.is_fixed && goal.middle == to);
        let land = self.country.land(&book.table);
        let ways = book.ways(land, seen.gait.barred, [seen.base.block.centre, to], is_fixed);
        ways.and_then(|ways| ways.first_turn(land, seen.base.block.centre)).unwrap_or(to)
    }
}

impl Book {
    /// The ways to a point for a piece that cannot enter some kinds of terrain, if any of that is near its line.
    fn ways(
        &self,
        land: &Land,
        barred: u64,
        [from, to]: [Point; 2],
        is_fixed: bool,
    ) -> Option<Arc<Ways>> {
        let size = land.size();
        let coarse = |at: Length, side: Length| {
            let off = (at - side / 2).as_mils();
            side / 2 + Length::mils((off + off.signum() * COARSE / 2) / COARSE * COARSE)
        };
        let to = if is_fixed { to } else { Point::new(coarse(to.x, size.x), coarse(to.y, size.y)) };
        if !land.may_lie_between(barred, from, to) {
            return None;
        }
        Some(kept(
            &self.insight.ways,
            (mixed(mixed(land.id(), barred), pack(to) as u64), MOST_WAYS),
            || {
                let costs =
                    Vec::from_iter((0..u64::BITS).map(|kind| i64::from(barred >> kind & 1 == 0)));
                Arc::new(Field { land, costs: &costs, others: &[] }.ways_to(to))
            },
        ))
    }
}
