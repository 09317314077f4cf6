//! The places that are worth being near, and how far a piece has to go to each.

use std::sync::Arc;

use sandtable_kit::{Field, Ways};
use sandtable_table::{Length, Point};

use super::appraisal::{Seen, nearness};
use super::harm::{kept, mixed};
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{mils, pack, row};
use crate::machine::Machine;

/// Only so many goals are heeded.
pub(super) const MOST_GOALS: usize = 16;

/// The ways that are kept are forgotten when there are this many.
const MOST_WAYS: usize = 1000;

/// The ways to whatever moves are found to the nearest point of a grid that is so coarse.
const COARSE: i32 = 4000;

#[derive(Default)]
pub(super) struct Goals {
    pub(super) each: Vec<Goal>,
    /// The team that is appraising. Only its own pieces' ways round the terrain are looked for.
    team: usize,
    /// Where its enemies stood at the question.
    enemies: Vec<Point>,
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
            let is_fixed =
                !is_a_piece || table.world.values.get(at + row::AT) == Some(&values[at + row::AT]);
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
        Self { each, team, enemies: enemies.map(|piece| machine.centre(piece)).collect() }
    }

    /// How near a unit is to each goal, and how far out of its way it must go to get at the enemy.
    pub(super) fn nearness(
        &self,
        book: &Book,
        machine: &Machine,
        seen: &Seen,
    ) -> ([i16; MOST_GOALS], i64) {
        let (piece, from) = (book.table.row(Class::Piece, seen.index), seen.base.block.centre);
        let goes_round = seen.gait.barred != 0 && seen.team == self.team;
        let detour = |to: Point, is_fixed| match goes_round {
            true => mils(book.ways(seen.gait.barred, to, is_fixed).detour(&book.table.land, from)),
            false => 0,
        };
        let mut each = [0; MOST_GOALS];
        for (near, goal) in each.iter_mut().zip(&self.each) {
            *near = match mils(machine.distance(piece as i64, goal.place) - goal.reach) {
                _ if goal.team.is_some_and(|team| team != seen.team) => 0,
                ..=0 => 1000,
                beyond => {
                    nearness((beyond + detour(goal.middle, goal.is_fixed)) * 1000 / seen.gait.pace)
                        * 7
                        / 10
                }
            } as i16;
        }
        let enemy =
            self.enemies.iter().filter(|_| goes_round).min_by_key(|enemy| from.distance(**enemy));
        (each, enemy.map_or(0, |&enemy| detour(enemy, false)))
    }

    /// Where a unit should make for, on its way to a point.
    pub(super) fn first_turn(&self, book: &Book, seen: &Seen, to: Point) -> Point {
        let is_fixed = self.each.iter().any(|goal| goal.is_fixed && goal.middle == to);
        let ways = (seen.gait.barred != 0).then(|| book.ways(seen.gait.barred, to, is_fixed));
        ways.and_then(|ways| ways.first_turn(&book.table.land, seen.base.block.centre))
            .unwrap_or(to)
    }
}

impl Book {
    /// The ways to a point for a piece that cannot enter some kinds of terrain.
    fn ways(&self, barred: u64, to: Point, is_fixed: bool) -> Arc<Ways> {
        let (land, size) = (&self.table.land, self.table.land.size());
        let coarse = |at: Length, side: Length| {
            let off = (at - side / 2).as_mils();
            side / 2 + Length::mils((off + off.signum() * COARSE / 2) / COARSE * COARSE)
        };
        let to = if is_fixed { to } else { Point::new(coarse(to.x, size.x), coarse(to.y, size.y)) };
        kept(&self.insight.ways, (mixed(mixed(1, barred), pack(to) as u64), MOST_WAYS), || {
            let costs =
                Vec::from_iter((0..u64::BITS).map(|kind| i64::from(barred >> kind & 1 == 0)));
            Arc::new(Field { land, costs: &costs, others: &[] }.ways_to(to))
        })
    }
}
