//! What a position is worth to a team: its score, its strength, the harm that each side could do next,
//! and progress toward what scores.
//!
//! The position at the question is appraised in full. One that follows from it is appraised by
//! working out afresh only what concerns the pieces that have changed.

use super::formed::{Army, Shot, horizon};
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};
use sandtable_kit::Base;
use sandtable_table::{Edge, Length};

use super::goals::{Goals, MOST_GOALS, Prospects, WHOLE_WAY};
use super::harm::Gait;
use super::threats::{Outlook, Threat, Threats, screened_from};
use super::{UNIT, Weights};
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Ty, row};
use crate::machine::Machine;
use crate::shared::Shared;

/// What a victory is worth, in units.
const VICTORY: i64 = 6;

/// The team of a piece that has no side.
const NOBODYS: usize = usize::MAX;

/// The gap of an outlook that is about to be worked out again.
const STALE: i64 = i64::MIN;

/// A piece, as far as it is of any account.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// Its place among the pieces.
    pub(super) index: usize,
    /// Whether it is a unit on the table.
    pub(super) fights: bool,
    pub(super) team: usize,
    pub(super) base: Base,
    pub(super) gait: Gait,
    pub(super) worth: i64,
    hint: i64,
    pub(super) keys: [u64; 4],
    /// The share of a whole unit's harm that it does, in thousandths.
    pub(super) vigour: i64,
    pub(super) ground: u16,
    pub(super) may_be_screened: bool,
    pub(super) prospects: Prospects,
    /// The piece that it is attached to.
    pub(super) host: Option<usize>,
    /// These are known only of blocks.
    pub(super) is_engaged: bool,
    pub(super) shot: Shot,
    /// A key for its troop type.
    pub(super) troop: u64,
    /// The share of it that a retreat would take off the table, in thousandths.
    pub(super) lack_of_room: i64,
    /// Whether a friend stands close behind it.
    pub(super) is_hemmed_in: bool,
}

/// What has been written over.
#[derive(Default)]
pub(super) struct Replaced {
    pub(super) pieces: Vec<Seen>,
    threats: Vec<(usize, Threat)>,
    outlooks: Vec<(usize, Outlook)>,
}

pub(super) struct Appraisal<'a> {
    pub(super) book: &'a Book,
    pub(super) team: usize,
    pub(super) weights: Weights,
    /// The values that it was made from, and how many items its lists had.
    values: Shared,
    items: usize,
    pub(super) seen: Vec<Seen>,
    /// For each team, the stretch of the pieces that holds all its enemies.
    pub(super) foes: Vec<Range<usize>>,
    /// By attacker, and then by target.
    pub(super) threats: Vec<Threat>,
    /// Each piece's threats, taken together.
    outlooks: Vec<Outlook>,
    /// Whether any of its units is known to be able to do harm. Those that are not then keep out of it.
    is_armed: bool,
    pub(super) goals: Goals,
    pub(super) finder: Threats<'a>,
    pub(super) army: Army,
    /// What each position has come to, by a hash of how it differs. Many throws end alike.
    appraised: FxHashMap<u64, i64>,
    pub(super) changed: Vec<usize>,
    pub(super) replaced: Replaced,
}

/// Falls from 1,000 as the turns needed rise, which are in thousandths too.
#[inline]
pub(super) fn nearness(turns: i64) -> i64 {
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

impl<'a> Appraisal<'a> {
    pub(super) fn new(
        book: &'a Book,
        machine: &mut Machine,
        team: usize,
        weights: Weights,
    ) -> Self {
        let (values, seen, foes, threats, goals, appraised, changed, replaced) = Default::default();
        let finder = Threats::new(book, weights.edge);
        let mut appraisal = Self {
            book,
            team,
            weights,
            values,
            items: 0,
            outlooks: Vec::new(),
            is_armed: false,
            seen,
            foes,
            threats,
            goals,
            finder,
            army: Army::new(book, machine, team),
            appraised,
            changed,
            replaced,
        };
        appraisal.take_in(machine);
        appraisal
    }

    /// Appraises the machine's position in full, and goes by that from now on.
    pub(super) fn take_in(&mut self, machine: &mut Machine) {
        let (table, count) = (&self.book.table, machine.world.pieces(&self.book.table).len());
        machine.world.values.mark();
        self.finder.country.copy(&machine.world.country);
        self.values = machine.world.values.clone();
        (self.items, self.goals) =
            (machine.world.lists.len(), Goals::new(self.book, machine, self.team));
        self.appraised.clear();
        self.seen = (0..count).map(|piece| self.see(machine, piece, None)).collect();
        let foes = |team: usize| {
            let is_foe = |it: &Seen| ![team, NOBODYS].contains(&it.team);
            self.seen.iter().position(is_foe).unwrap_or(0)
                ..self.seen.iter().rposition(is_foe).map_or(0, |last| last + 1)
        };
        self.foes = (0..table.teams.len()).map(foes).collect();
        self.threats = vec![Threat::default(); count * count];
        self.find_contacts(0..count);
        for (a, seen) in self.seen.iter().enumerate().filter(|it| it.1.fights) {
            for b in self.foes[seen.team].clone().take_while(|&b| b < a) {
                [self.threats[a * count + b], self.threats[b * count + a]] = self.finder.between(
                    &self.values,
                    [seen, &self.seen[b]],
                    Default::default(),
                    &self.seen,
                );
            }
        }
        self.outlooks = self.seen.iter().map(|it| self.outlook(it)).collect();
        let own = self.seen.iter().filter(|it| it.team == self.team);
        self.is_armed =
            own.flat_map(|it| &self.threats[it.index * count..][..count]).any(|it| it.is_armed);
        (0..count).for_each(|piece| self.find_shot(machine, piece));
        (0..count).for_each(|piece| self.look_behind(piece));
        self.army.take_in(&machine.world);
        machine.renew();
    }

    /// The same, for a position that follows from the last. Of blocks, only what has changed is looked at.
    pub(super) fn move_on(&mut self, machine: &mut Machine) {
        if self.book.insight.formed.is_none() || self.find_changes(machine, None).is_none() {
            return self.take_in(machine);
        }
        self.take_in_changes(machine);
        self.replaced.pieces.clear();
        self.replaced.threats.clear();
        self.replaced.outlooks.clear();
        self.values.copy(&machine.world.values);
        self.items = machine.world.lists.len();
        self.appraised.clear();
        self.army.take_in(&machine.world);
        machine.renew();
    }

    /// Looks again at a block's shot, which the orders before its own may have masked or cleared.
    pub(super) fn turn_to(&mut self, machine: &mut Machine, piece: usize) {
        self.find_shot(machine, self.book.table.index(Class::Piece, piece));
        self.appraised.clear();
    }

    pub(super) fn threat(&self, attacker: usize, target: usize) -> &Threat {
        &self.threats[attacker * self.seen.len() + target]
    }

    fn threats_of(&self, seen: &Seen) -> &[Threat] {
        let foes = if seen.fights { self.foes[seen.team].clone() } else { 0..0 };
        &self.threats[seen.index * self.seen.len()..][foes]
    }

    #[inline]
    fn outlook(&self, seen: &Seen) -> Outlook {
        Outlook::new(self.threats_of(seen), seen.team == self.team)
    }

    /// `before` is how it was seen at the question.
    fn see(&self, machine: &mut Machine, index: usize, before: Option<&Seen>) -> Seen {
        let (book, piece) = (self.book, self.book.table.row(Class::Piece, index));
        let (values, base) = (&machine.world.values[piece..], machine.base_of(piece));
        let (is_placed, side) = (values[row::STATUS] == row::ON_TABLE, values[row::SIDE] as usize);
        let (is_unit, troop) = (
            !book.rules.kinds[values[row::KIND] as usize].is_marker,
            values[row::TROOP] as usize - 1,
        );
        let host = Some(values[row::HOST] as usize)
            .filter(|&it| it != 0 && is_placed)
            .map(|it| book.table.index(Class::Piece, it));
        let mut seen = Seen {
            index,
            fights: is_unit && is_placed,
            team: if side == 0 { NOBODYS } else { machine.world.values[side + row::TEAM] as usize },
            base,
            gait: Gait { pace: 1, barred: 0, turns_freely: false },
            worth: 0,
            hint: 0,
            keys: [0; 4],
            vigour: 1000,
            ground: 0,
            may_be_screened: false,
            prospects: Prospects::default(),
            host,
            is_engaged: before.is_some_and(|it| it.is_engaged),
            shot: Shot::default(),
            troop: 0,
            lack_of_room: 0,
            is_hemmed_in: false,
        };
        if seen.fights {
            let (keys, before) = (book.keys(values), before.filter(|it| it.fights));
            match before.filter(|it| it.base == base && it.keys[3] == keys[3]) {
                Some(still) => seen = Seen { keys, host, ..*still },
                None => {
                    let country = &self.finder.country;
                    let (land, centre) = (country.land(&book.table), base.block.centre);
                    let same = before.filter(|it| it.keys[3] == keys[3]).map(|it| it.gait);
                    (seen.keys, seen.gait) =
                        (keys, same.unwrap_or_else(|| book.gait(keys[3], values)));
                    seen.ground = land
                        .area_at(centre)
                        .map_or(0, |it| book.insight.first_alike[country.patch(it)]);
                    seen.may_be_screened = book.insight.heeds_screens
                        && seen.ground == 0
                        && land.leeway(centre) < screened_from(base.block.width);
                    seen.prospects = self.goals.prospects(book, machine, &seen);
                    if book.insight.formed.is_some() {
                        seen.troop = book.key(values, &[], true);
                        seen.lack_of_room = self.finder.lack_of_room(&base.block, Edge::Rear);
                    }
                }
            }
        }
        seen.worth = if book.insight.worth[troop] == 0 { 0 } else { book.worth(machine, piece) };
        if book.insight.heeds_numbers {
            seen.vigour = (1000 * seen.worth / book.insight.whole[troop]).min(4000);
        }
        seen.hint = if is_placed && side != 0 { book.hint(machine, piece) } else { 0 };
        // One that goes off at its destination is not lost, and has done better than to stand there.
        if let Some(was) = before
            .filter(|it| it.fights && !is_placed && self.goals.has_arrived(machine, piece, it.team))
        {
            (seen.worth, seen.hint, seen.prospects.progress) =
                (was.worth, was.hint, WHOLE_WAY + 3000);
        }
        seen
    }

    /// What the machine's position is worth. `armed` is a piece that is about to be offered an attack.
    pub(super) fn value(&mut self, machine: &mut Machine, armed: Option<usize>) -> i64 {
        let Some(key) = self.find_changes(machine, armed) else {
            machine.judge();
            return Appraisal::new(self.book, machine, self.team, self.weights)
                .total(machine, armed);
        };
        if let Some(&value) = self.appraised.get(&key) {
            return value;
        }
        machine.judge();
        self.take_in_changes(machine);
        let value = self.total(machine, armed) + self.melees(Some(&machine.world));
        let Replaced { pieces, threats, outlooks } = &mut self.replaced;
        outlooks.drain(..).for_each(|(at, was)| self.outlooks[at] = was);
        pieces.drain(..).rev().for_each(|was| self.seen[was.index] = was);
        threats.drain(..).rev().for_each(|(at, was)| self.threats[at] = was);
        let value = value - self.melees(None);
        self.appraised.insert(key, value);
        value
    }

    /// What the position that it was made from is worth, with all the melees that are still to be fought.
    pub(super) fn whole(&mut self, machine: &mut Machine) -> i64 {
        self.changed = (0..self.seen.len()).collect();
        self.total(machine, None) + self.melees(Some(&machine.world))
    }

    /// Lists the pieces that have changed, and gives a hash of all that has; or nothing, if too much has.
    fn find_changes(&mut self, machine: &Machine, armed: Option<usize>) -> Option<u64> {
        let (table, world, mut hasher) = (&self.book.table, &machine.world, FxHasher::default());
        let (first, width) = (table.row(Class::Piece, 0), table.width(Class::Piece));
        if world.values.len() != self.values.len() || world.country != self.finder.country {
            return None;
        }
        self.changed.clear();
        for index in 0..self.seen.len() {
            let row = first + index * width..first + (index + 1) * width;
            if !world.values.differs(&self.values, row.clone()) {
                continue;
            }
            let (now, was) = (&world.values[row.clone()], &self.values[row]);
            let is_a_goal = self.book.rules.kinds[now[row::KIND] as usize].goal.is_some();
            if now[row::SIDE] != was[row::SIDE]
                || is_a_goal && now[..=row::HOST] != was[..=row::HOST]
            {
                return None;
            }
            (index, now).hash(&mut hasher);
            self.changed.push(index);
        }
        let others = world.values.differs(&self.values, 0..first).then(|| &world.values[..first]);
        (others, world.lists.get(self.items..), world.turn, &world.ending, armed).hash(&mut hasher);
        Some(hasher.finish())
    }

    fn take_in_changes(&mut self, machine: &mut Machine) {
        for at in 0..self.changed.len() {
            let (piece, was) = (self.changed[at], self.seen[self.changed[at]]);
            self.seen[piece] = self.see(machine, piece, Some(&was));
            self.replaced.pieces.push(was);
        }
        self.follow_contacts();
        let (Replaced { pieces, threats, outlooks }, seen) = (&mut self.replaced, &self.seen);
        let mut put_by = |piece: usize| {
            let outlook = &mut self.outlooks[piece];
            if outlook.gap != STALE {
                outlooks.push((piece, *outlook));
                outlook.gap = STALE;
            }
        };
        let has_moved =
            |was: &Seen| !was.fights || was.base.block.centre != seen[was.index].base.block.centre;
        for was in pieces.iter().filter(|was| was.team != NOBODYS) {
            let (a, now) = (was.index, &seen[was.index]);
            if (was.fights, was.base, was.keys, was.worth, was.is_engaged)
                == (now.fights, now.base, now.keys, now.worth, now.is_engaged)
                || !was.fights && !now.fights
            {
                continue;
            }
            put_by(a);
            // Losses alone only make it less of a threat, and less of a prize.
            let is_only_weaker = self.book.insight.formed.is_none()
                && now.fights
                && now.worth <= was.worth
                && was.keys == now.keys
                && !has_moved(was)
                && was.base.block.facing == now.base.block.facing;
            let horizon =
                horizon(&self.threats[a * seen.len()..][self.foes[now.team].clone()], was, now);
            for b in self.foes[now.team].clone() {
                let (there, back) = (a * seen.len() + b, b * seen.len() + a);
                let before = [self.threats[there], self.threats[back]];
                if before[0].gap > horizon
                    && before[1].gap > before[1].reach + now.gait.pace as i32
                    && !pieces.iter().any(|it| it.index == b)
                {
                    continue;
                }
                threats.extend([(there, before[0]), (back, before[1])]);
                put_by(b);
                if is_only_weaker && !pieces.iter().any(|it| it.index == b) {
                    self.threats[there].change(|harm| harm * now.vigour / was.vigour.max(1));
                    self.threats[back].change(|harm| harm.min(now.worth));
                    continue;
                }
                let is_still =
                    !has_moved(was) && !pieces.iter().any(|it| it.index == b && has_moved(it));
                [self.threats[there], self.threats[back]] = self.finder.between(
                    &machine.world.values,
                    [now, &seen[b]],
                    if is_still { before } else { Default::default() },
                    seen,
                );
            }
        }
        for &(piece, _) in &self.replaced.outlooks {
            self.outlooks[piece] = self.outlook(&self.seen[piece]);
        }
        self.follow_room();
        self.follow_shots(machine);
    }

    fn total(&self, machine: &mut Machine, armed: Option<usize>) -> i64 {
        let (Book { table, insight, .. }, weights) = (self.book, &self.weights);
        // Its own, and then the enemy's.
        let (mut worth, mut menace, mut rest, mut claims) =
            ([0; 2], [0; 2], [0; 2], [[0; MOST_GOALS]; 2]);
        let (mut pull, mut of_blocks) = (0, 0);
        for seen in self.seen.iter().filter(|seen| seen.team != NOBODYS) {
            let whose = usize::from(seen.team != self.team);
            let outlook = &self.outlooks[seen.index];
            // A unit has only one target at a time, though it is something to have a choice.
            menace[whose] += outlook.soon.0 + outlook.soon.1 / 8;
            of_blocks += if insight.formed.is_some() { self.of_a_block(seen, outlook) } else { 0 };
            worth[whose] += seen.worth;
            rest[whose] += seen.hint + outlook.certain;
            for (claim, &near) in
                claims[whose].iter_mut().zip(&seen.prospects.nearness[..self.goals.each.len()])
            {
                *claim = near.max(*claim);
            }
            if whose == 0 {
                let near = if self.is_armed { outlook.armed_nearness } else { outlook.nearness };
                pull += weights.advance * (near + i64::from(seen.prospects.nearest));
                pull += weights.goal * seen.prospects.progress / 3;
                if weights.cohesion != 0 && self.has_company(seen.index) {
                    rest[0] += weights.cohesion * UNIT / 100;
                }
            }
        }
        // A goal that the enemy is as near to is half lost, and one that only he is near to is his.
        let claimed = |whose: usize| i64::from(claims[whose].iter().sum::<i16>());
        pull += weights.goal * (claimed(0) - claimed(1) / 2);
        let late = 100
            + weights.lateness * i64::from(machine.world.turn).min(2 * insight.turns)
                / insight.turns;
        let shot =
            armed.map(|piece| &self.seen[table.index(Class::Piece, piece)]).map_or(0, |seen| {
                let shot = self.threats_of(seen).iter().map(|it| it.direct).max().unwrap_or(0);
                if seen.team == self.team { shot } else { -shot }
            });
        (worth[0] * weights.caution + menace[0] * weights.threat - menace[1] * weights.danger) / 100
            + rest[0]
            - (worth[1] + rest[1]) / (table.teams.len() as i64 - 1)
            + pull * late * UNIT / 10_000_000
            + i64::from(shot)
            + self.of_sides(machine)
            + of_blocks / 100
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

    fn of_sides(&self, machine: &mut Machine) -> i64 {
        let book = self.book;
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
            let value = value + book.hint(machine, side);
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
