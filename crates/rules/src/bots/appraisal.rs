//! What a position is worth to a team: its score, its strength, the harm that each side could do next,
//! and progress toward what scores.
//!
//! The position at the question is appraised in full. One that follows from it is appraised by
//! working out afresh only what concerns the pieces that have changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_kit::{Base, Form};
use sandtable_table::{Angle, Edge, Length, Point};

use super::harm::{Harm, Meeting, at_gap, mixed};
use super::{UNIT, Weights};
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Ty, mils, row};
use crate::machine::Machine;

/// Only so many goals are heeded.
const MOST_GOALS: usize = 12;

/// What a victory is worth, in units.
const VICTORY: i64 = 6;

/// Harm that must wait for the next turn counts so much, in hundredths.
const LATER: i64 = 75;

/// A piece, as far as it is of any account.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// Whether it is a unit on the table.
    pub(super) fights: bool,
    pub(super) team: usize,
    pub(super) base: Base,
    pub(super) pace: i64,
    worth: i64,
    hint: i64,
    keys: [u64; 4],
    /// The share of a whole unit's harm that it does, in thousandths.
    vigour: i64,
    ground: u16,
    /// How near it is to each goal, in thousandths.
    nearness: [i16; MOST_GOALS],
}

/// What one piece is to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    /// What it could do soon, discounted by the turns needed to come in reach.
    pub(super) soon: i32,
    /// What it could do from where it stands.
    pub(super) direct: i32,
    /// What it will do anyway.
    certain: i32,
    /// How near it is to being able to do anything, in thousandths.
    nearness: i16,
    /// Whether the terrain lets it see, and what screens the other; 0 until that has been looked for.
    sight: i8,
    screen: u16,
    /// The gap from which it would do most.
    pub(super) best_gap: i32,
}

/// What has been written over, and where.
type Replaced<T> = Vec<(usize, T)>;

pub(super) struct Appraisal {
    pub(super) team: usize,
    pub(super) weights: Weights,
    /// The values that it was made from.
    values: Vec<i64>,
    pub(super) seen: Vec<Seen>,
    /// By attacker, and then by target.
    threats: Vec<Threat>,
    /// Each place that is worth being near, and how near.
    pub(super) goals: Vec<(i64, Length)>,
    harms: FxHashMap<u64, Arc<Harm>>,
    undo: (Replaced<Seen>, Replaced<Threat>),
}

/// Falls from 1,000 as the turns needed rise, which are in thousandths too.
#[inline]
fn nearness(turns: i64) -> i64 {
    1_000_000 / (1000 + turns)
}

impl Book {
    pub(super) fn worth(&self, machine: &mut Machine, piece: usize) -> i64 {
        machine.strength(piece)
            * self.insight.worth[machine.world.values[piece + row::TROOP] as usize - 1]
    }

    fn hint(&self, machine: &mut Machine, at: usize) -> i64 {
        let (class, kind) = (self.table.class_of(at), machine.world.values[at + row::KIND]);
        let hints =
            self.rules.hints.iter().filter(|&&hint| match self.rules.routines[hint].params[0].ty {
                Ty::Piece(kinds) => class == Class::Piece && kinds & 1 << kind != 0,
                _ => class == Class::Side,
            });
        hints
            .map(|&hint| machine.work_out(hint, &[at as i64]).clamp(-100_000, 100_000) * UNIT / 100)
            .sum()
    }
}

impl Appraisal {
    pub(super) fn new(book: &Book, machine: &mut Machine, team: usize, weights: Weights) -> Self {
        let mut appraisal = Self::empty(team, weights);
        appraisal.take_in(book, machine);
        appraisal
    }

    /// Appraises the machine's position in full, and goes by that from now on.
    pub(super) fn take_in(&mut self, book: &Book, machine: &mut Machine) {
        self.values.clone_from(&machine.world.values);
        self.goals = goals(book, &machine.world.values);
        self.seen =
            machine.world.pieces(&book.table).map(|piece| self.see(book, machine, piece)).collect();
        let count = self.seen.len();
        self.threats = vec![Threat::default(); count * count];
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            self.meet(book, machine, a, b, false);
        }
        machine.renew();
    }

    pub(super) fn threat(&self, attacker: usize, target: usize) -> &Threat {
        &self.threats[attacker * self.seen.len() + target]
    }

    fn see(&self, book: &Book, machine: &mut Machine, piece: usize) -> Seen {
        let (values, base) = (&machine.world.values[piece..], machine.base_of(piece));
        let (status, side, is_unit) = (
            values[row::STATUS],
            values[row::SIDE],
            !book.rules.kinds[values[row::KIND] as usize].is_marker,
        );
        let team = if side == 0 {
            usize::MAX
        } else {
            machine.world.values[side as usize + row::TEAM] as usize
        };
        let mut seen = Seen {
            fights: is_unit && status == row::ON_TABLE,
            team,
            base,
            pace: 1,
            worth: 0,
            hint: 0,
            keys: [0; 4],
            vigour: 1000,
            ground: 0,
            nearness: [0; MOST_GOALS],
        };
        if seen.fights {
            seen.keys = book.keys(values);
            seen.pace = book.pace(seen.keys[3], values);
            seen.ground = book
                .table
                .land
                .area_at(base.block.centre)
                .map_or(0, |area| book.insight.first_alike[area + 1]);
            for (near, &(goal, reach)) in seen.nearness.iter_mut().zip(&self.goals) {
                let beyond = mils(machine.distance(piece as i64, goal) - reach);
                *near =
                    if beyond <= 0 { 1000 } else { nearness(beyond * 1000 / seen.pace) * 7 / 10 }
                        as i16;
            }
        }
        seen.worth = if is_unit { book.worth(machine, piece) } else { 0 };
        if book.insight.heeds_numbers {
            let whole = book.insight.whole[machine.world.values[piece + row::TROOP] as usize - 1];
            seen.vigour = (1000 * seen.worth / whole).min(4000);
        }
        seen.hint = if status == row::ON_TABLE && side != 0 && !book.rules.hints.is_empty() {
            book.hint(machine, piece)
        } else {
            0
        };
        seen
    }

    /// Works out what two pieces are to each other. If neither has moved, they see as they did.
    fn meet(&mut self, book: &Book, machine: &Machine, a: usize, b: usize, are_still: bool) {
        let (count, one, other) = (self.seen.len(), &self.seen[a], &self.seen[b]);
        let places = [a * count + b, b * count + a];
        if !one.fights || !other.fights || one.team == other.team {
            return places.into_iter().for_each(|at| self.threats[at] = Threat::default());
        }
        let gap = mils(one.base.gap(&other.base));
        let mut sight = if are_still {
            self.threats[places[0]].sight | self.threats[places[1]].sight
        } else {
            0
        };
        for (at, pair) in places.into_iter().zip([[a, b], [b, a]]) {
            let screen =
                (are_still && self.threats[at].sight != 0).then(|| self.threats[at].screen);
            self.threats[at] = self.menace(book, machine, pair, gap, (&mut sight, screen));
        }
    }

    fn look_up(
        &mut self,
        book: &Book,
        machine: &Machine,
        [a, b]: [usize; 2],
        meeting: Meeting,
    ) -> &Harm {
        let [under, ground, screen] = meeting.grounds.map(u64::from);
        let how = u64::from(meeting.edge) | under << 8 | ground << 24 | screen << 40;
        let key = mixed(
            mixed(self.seen[a].keys[usize::from(meeting.is_fresh)], self.seen[b].keys[2]),
            how,
        );
        let row = |piece| &machine.world.values[book.table.row(Class::Piece, piece)..];
        self.harms.entry(key).or_insert_with(|| book.harm(key, row(a), row(b), meeting))
    }

    fn menace(
        &mut self,
        book: &Book,
        machine: &Machine,
        pair: [usize; 2],
        gap: i64,
        (sight, screen): (&mut i8, Option<u16>),
    ) -> Threat {
        let (
            Seen { base: from, pace, ground: under, keys, vigour, .. },
            Seen { base: to, worth, ground, .. },
        ) = (self.seen[pair[0]], self.seen[pair[1]]);
        let has_edges = |base: &Base| book.insight.heeds_facing || base.form != Form::Round;
        let edge = if has_edges(&from) { from.edge_toward(to.block.centre) as usize } else { 0 };
        let struck =
            if book.insight.heeds_facing { to.edge_toward(from.block.centre) as u8 } else { 0 };
        // One flank is taken to be as good as the other.
        let struck = if struck == Edge::Left as u8 { Edge::Right as u8 } else { struck };
        let mut meeting = Meeting { is_fresh: true, edge: struck, grounds: [0, ground, 0] };
        if under != 0 && self.look_up(book, machine, pair, meeting).heeds_footing {
            meeting.grounds[0] = under;
        }
        let mut threat = Threat::default();
        let reach = self
            .look_up(book, machine, pair, meeting)
            .peaks
            .iter()
            .map(|it| it.1)
            .max()
            .unwrap_or(-1);
        if gap <= reach {
            if *sight == 0 {
                *sight = if !book.insight.heeds_sight || book.table.land.lets_see_base(&from, &to) {
                    1
                } else {
                    -1
                };
            }
            let is_screened = book.insight.heeds_screens && *sight > 0 && ground == 0;
            meeting.grounds[2] = screen.unwrap_or_else(|| {
                if is_screened { self.screen(book, &to, from.block.centre) } else { 0 }
            });
            (threat.sight, threat.screen) = (*sight, meeting.grounds[2]);
        }
        let (harm, sees) = (self.look_up(book, machine, pair, meeting), threat.sight > 0);
        let (later, certain) = (at_gap(&harm.chosen[edge], gap), at_gap(&harm.certain[edge], gap));
        let way = if has_edges(&from) && !harm.peaks.is_empty() {
            from.block.turn_to(Angle::bearing(from.block.centre, to.block.centre))
        } else {
            0
        };
        let (mut soon, mut least_turns) = (0, gap * 1000 / pace);
        for &(peak_edge, range, done) in &harm.peaks {
            // A right angle takes about three quarters of a turn.
            let off = (180 - (180 - way + 90 * peak_edge as i64).rem_euclid(360)).abs();
            let turning = if has_edges(&from) && from.form != Form::Round {
                (off - 30).max(0) * 8
            } else {
                0
            };
            let turns = (gap - range).max(0) * 1000 / pace
                + turning
                + if gap <= range && !sees { 500 } else { 0 };
            let is_there = gap <= range && sees && peak_edge == edge;
            let near = if is_there { nearness(turning / 4) } else { nearness(turns + 250) };
            let value = (i64::from(done) * vigour / 1000).min(worth) * near * near / 1_000_000;
            if value > soon {
                (soon, threat.best_gap) = (value, range as i32);
            }
            least_turns = least_turns.min(turns);
        }
        threat.nearness = nearness(least_turns / 2) as i16;
        let now = if !sees || keys[0] == keys[1] {
            later
        } else {
            at_gap(
                &self.look_up(book, machine, pair, Meeting { is_fresh: false, ..meeting }).chosen
                    [edge],
                gap,
            )
        };
        let [now, later, certain] = [now, later, certain]
            .map(|harm| if sees { (harm * vigour / 1000).min(worth) } else { 0 });
        let clamped = |harm: i64| harm.min(i32::MAX.into()) as i32;
        Threat {
            soon: clamped(now.max(soon * LATER / 100)),
            direct: clamped(now.max(later * i64::from(keys[0] == keys[1]))),
            certain: clamped(certain),
            ..threat
        }
    }

    /// The first terrain within two inches of a piece, on the line to another, that it does not stand in.
    fn screen(&self, book: &Book, piece: &Base, other: Point) -> u16 {
        let (land, centre) = (&book.table.land, piece.block.centre);
        let (under, end) =
            (land.area_at(centre), centre.toward(other, piece.block.width / 2 + Length::inches(2)));
        let areas =
            land.runs(centre, end).filter_map(|run| run.area.filter(|&area| Some(area) != under));
        areas.map(|area| book.insight.first_alike[area + 1]).find(|&it| it != 0).unwrap_or(0)
    }

    /// What the machine's position is worth. `armed` is a piece that is about to be offered an attack.
    pub(super) fn value(
        &mut self,
        book: &Book,
        machine: &mut Machine,
        armed: Option<usize>,
    ) -> i64 {
        self.with(book, machine, |appraisal, machine| {
            let row = |piece: usize| {
                &appraisal.threats[piece * appraisal.seen.len()..][..appraisal.seen.len()]
            };
            let shot = armed.map(|piece| {
                row(book.table.index(Class::Piece, piece))
                    .iter()
                    .map(|it| it.direct)
                    .max()
                    .unwrap_or(0)
            });
            appraisal.total(book, machine) + i64::from(shot.unwrap_or(0))
        })
    }

    /// Looks at the machine's position, and then goes back to the one that it was made from.
    pub(super) fn with<T>(
        &mut self,
        book: &Book,
        machine: &mut Machine,
        look: impl FnOnce(&Self, &mut Machine) -> T,
    ) -> T {
        let (table, width) = (&book.table, book.table.width(Class::Piece));
        let (first, values) = (table.row(Class::Piece, 0), &machine.world.values);
        let rows =
            values[first..].chunks_exact(width).zip(self.values[first..].chunks_exact(width));
        let changed =
            Vec::from_iter(rows.enumerate().filter(|(_, (now, was))| now != was).map(|it| it.0));
        let is_a_goal = |&piece: &usize| {
            book.rules.kinds[values[first + piece * width + row::KIND] as usize].goal.is_some()
        };
        if values.len() != self.values.len() || changed.iter().any(is_a_goal) {
            let mut whole = Self {
                harms: std::mem::take(&mut self.harms),
                ..Self::empty(self.team, self.weights)
            };
            whole.take_in(book, machine);
            let seen = look(&whole, machine);
            self.harms = whole.harms;
            return seen;
        }
        let (mut pieces, mut threats) = std::mem::take(&mut self.undo);
        for &piece in &changed {
            let seen = self.see(book, machine, first + piece * width);
            pieces.push((piece, std::mem::replace(&mut self.seen[piece], seen)));
        }
        let count = self.seen.len();
        let has_moved = |appraisal: &Self, piece: usize| {
            pieces.iter().any(|(it, was)| {
                *it == piece
                    && (was.base.block.centre != appraisal.seen[piece].base.block.centre
                        || !was.fights)
            })
        };
        for &(a, was) in &pieces {
            let now = &self.seen[a];
            if (was.fights, was.team, was.base, was.keys, was.worth)
                == (now.fights, now.team, now.base, now.keys, now.worth)
            {
                continue;
            }
            for b in (0..count).filter(|&b| b != a) {
                let (one, other) = (&self.seen[a], &self.seen[b]);
                if other.fights && (one.team != other.team || was.team != one.team)
                    || changed.contains(&b)
                {
                    threats.extend([a * count + b, b * count + a].map(|at| (at, self.threats[at])));
                    self.meet(book, machine, a, b, !has_moved(self, a) && !has_moved(self, b));
                }
            }
        }
        let seen = look(self, machine);
        pieces.drain(..).for_each(|(piece, was)| self.seen[piece] = was);
        threats.drain(..).rev().for_each(|(at, was)| self.threats[at] = was);
        self.undo = (pieces, threats);
        seen
    }

    fn empty(team: usize, weights: Weights) -> Self {
        let (values, seen, threats, goals, harms, undo) = Default::default();
        Self { team, weights, values, seen, threats, goals, harms, undo }
    }

    fn total(&self, book: &Book, machine: &mut Machine) -> i64 {
        let (weights, count, rivals) =
            (&self.weights, self.seen.len(), book.table.teams.len() as i64 - 1);
        let late = 100
            + weights.lateness * i64::from(machine.world.turn).min(2 * book.insight.turns)
                / book.insight.turns;
        let (mut own, mut theirs, mut pull, mut claims) = (0, 0, 0, [[0; MOST_GOALS]; 2]);
        for (piece, seen) in
            self.seen.iter().enumerate().filter(|(_, seen)| seen.team != usize::MAX)
        {
            let is_own = seen.team == self.team;
            let (mut best, mut all, mut certain, mut near) = (0, 0, 0, 0);
            for threat in self.threats[piece * count..][..count].iter().take(if seen.fights {
                count
            } else {
                0
            }) {
                (best, all) = (best.max(threat.soon), all + i64::from(threat.soon));
                (certain, near) = (certain.max(threat.certain), near.max(threat.nearness));
            }
            // A unit has only one target at a time, though it is something to have a choice.
            let menace = i64::from(best) + (all - i64::from(best)) / 8;
            let claim = &mut claims[usize::from(!is_own)];
            claim
                .iter_mut()
                .zip(seen.nearness)
                .take(self.goals.len())
                .for_each(|(claim, near)| *claim = near.max(*claim));
            if is_own {
                own += seen.worth * weights.caution / 100
                    + seen.hint
                    + i64::from(certain)
                    + menace * weights.threat / 100;
                pull += weights.advance
                    * (i64::from(near) + i64::from(seen.nearness.into_iter().max().unwrap_or(0)));
                own += if weights.cohesion != 0 && self.has_company(piece) {
                    weights.cohesion * UNIT / 100
                } else {
                    0
                };
            } else {
                theirs += seen.worth
                    + seen.hint
                    + i64::from(certain)
                    + menace * weights.danger * rivals / 100;
            }
        }
        // A goal that the enemy is as near to is half lost, and one that only he is near to is his.
        let held = claims[0]
            .iter()
            .zip(claims[1])
            .map(|(&own, theirs)| i64::from(own) - i64::from(theirs) / 2);
        pull += weights.goal * held.sum::<i64>();
        own - theirs / rivals + pull * late * UNIT / 10_000_000 + self.of_sides(book, machine)
    }

    fn has_company(&self, piece: usize) -> bool {
        let own = &self.seen[piece];
        let is_friend = |(other, seen): (usize, &Seen)| {
            other != piece
                && seen.fights
                && seen.team == own.team
                && seen.base.is_within(&own.base, Length::inches(3))
        };
        own.fights && self.seen.iter().enumerate().any(is_friend)
    }

    fn of_sides(&self, book: &Book, machine: &mut Machine) -> i64 {
        let (mut own, mut best_rival) = (0, None::<i64>);
        for side in book.table.rows(Class::Side, 0) {
            let score = book.rules.score.map_or(0, |score| {
                machine.work_out(score, &[side as i64]).clamp(-100_000, 100_000)
            });
            let in_hand = book.insight.spent.iter().map(|&field| {
                let (field, value) = (
                    &book.rules.fields[field],
                    machine.world.values[side + book.rules.fields[field].offset],
                );
                if field.ty.is_long() {
                    machine.world.items(value).len() as i64
                } else {
                    value.clamp(-1000, 1000)
                }
            });
            let value = (score * self.weights.score + in_hand.sum::<i64>() * self.weights.in_hand)
                * UNIT
                / 100;
            let value =
                value + if book.rules.hints.is_empty() { 0 } else { book.hint(machine, side) };
            match machine.world.values[side + row::TEAM] == self.team as i64 {
                true => own += value,
                false => best_rival = best_rival.max(Some(value)),
            }
        }
        let result = machine.world.ending.as_ref().map_or(0, |ending| match ending.winners {
            0 => 0,
            winners => {
                if winners & 1 << self.team != 0 {
                    VICTORY
                } else {
                    -VICTORY
                }
            }
        });
        own - best_rival.unwrap_or(0) + result * UNIT
    }

    pub(super) fn initiative(&self) -> i64 {
        self.weights.initiative * UNIT / 100
    }
}

/// The markers and the terrain whose kinds have a `goal`. One that is being carried is none.
fn goals(book: &Book, values: &[i64]) -> Vec<(i64, Length)> {
    let is_there = |&piece: &usize| {
        values[piece + row::STATUS] == row::ON_TABLE && values[piece + row::HOST] == 0
    };
    let rows = book
        .table
        .rows(Class::Piece, values.len())
        .filter(is_there)
        .chain(book.table.rows(Class::Area, 0));
    rows.filter_map(|at| Some((at as i64, book.rules.kinds[values[at + row::KIND] as usize].goal?)))
        .take(MOST_GOALS)
        .collect()
}
