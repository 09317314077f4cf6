//! The part of an appraisal that is only for blocks: contacts, shots still to be taken, and next turn's attacks.

use crate::bots::threats::Outlook;
use sandtable_table::{Block, Length};

use super::forecast::Melees;
use super::{Shot, touch};
use crate::book::Book;
use crate::bots::UNIT;
use crate::bots::appraisal::{Appraisal, Seen, nearness};
use crate::code::{Class, Op, RoutineId, Sort};
use crate::kinds::{mils, row};
use crate::machine::Machine;
use crate::world::World;

/// A friend that is so close behind a block would be in the way of its retreat.
const ROOM: Length = Length::inches(4);

#[derive(Default)]
pub(in crate::bots) struct Army {
    /// The attacks that the team will be offered later in this turn, and is not offered now.
    later: Vec<RoutineId>,
    /// The position that changes are reckoned from, if the game has blocks.
    world: Option<World>,
    melees: Melees,
    /// The pieces whose melees the change in hand may bear on.
    concerned: Vec<usize>,
}

impl Army {
    pub(in crate::bots) fn new(book: &Book, machine: &Machine, team: usize) -> Self {
        let Some(attacks) = &book.insight.formed else { return Self::default() };
        let (rules, world) = (&book.rules, &machine.world);
        let is_own = |it: &&crate::world::Frame| {
            it.me != 0 && world.values[it.me as usize + row::TEAM] == team as i64
        };
        let phases = world
            .frames
            .iter()
            .filter(is_own)
            .filter(|it| rules.routines[it.routine].sort == Sort::Phase);
        let to_come = Vec::from_iter(
            phases.flat_map(|it| &rules.routines[it.routine].steps[it.step..]).filter_map(|step| {
                match step.op {
                    Op::Call { routine, .. } => Some(routine),
                    _ => None,
                }
            }),
        );
        let is_now = |action| {
            machine.question().is_some_and(|it| it.options.iter().any(|it| it.action == action))
        };
        let later = attacks
            .iter()
            .filter(|it| !is_now(it.action) && it.offered_in.iter().any(|it| to_come.contains(it)));
        Self {
            later: later.map(|it| it.action).collect(),
            world: Some(World::default()),
            ..Self::default()
        }
    }

    pub(in crate::bots) fn take_in(&mut self, now: &World) {
        if let Some(world) = &mut self.world {
            world.copy_the_table(now);
        }
    }
}

impl Appraisal<'_> {
    pub(in crate::bots) fn find_contacts(&mut self, pieces: impl Iterator<Item = usize>) {
        for piece in pieces.filter(|_| self.army.world.is_some()) {
            self.seen[piece].is_engaged = self.seen.iter().any(|it| touch(it, &self.seen[piece]));
        }
    }

    /// Counts as changed whoever is or was in contact with a piece that has.
    pub(in crate::bots) fn follow_contacts(&mut self) {
        if self.army.world.is_none() {
            return;
        }
        let count = self.changed.len();
        for at in 0..count {
            let (was, mut is_engaged) = (self.replaced.pieces[at], false);
            for other in &self.seen {
                let touches = touch(other, &self.seen[was.index]);
                is_engaged |= touches;
                if (touches || was.is_engaged && touch(other, &was))
                    && !self.changed.contains(&other.index)
                {
                    self.changed.push(other.index);
                    self.replaced.pieces.push(*other);
                }
            }
            self.seen[was.index].is_engaged = is_engaged;
        }
        let others = self.changed[count..].to_vec();
        self.find_contacts(others.into_iter());
    }

    pub(in crate::bots) fn find_shot(&mut self, machine: &mut Machine, piece: usize) {
        let (by, count) = (&self.seen[piece], self.seen.len());
        let may_shoot =
            !self.army.later.is_empty() && by.team == self.team && by.fights && !by.is_engaged;
        self.seen[piece].shot = match may_shoot {
            true => self.finder.shot(
                machine,
                &self.army.later,
                (by, &self.seen),
                &self.threats[piece * count..][..count],
            ),
            false => Shot::default(),
        };
    }

    /// Looks again at the shots of the pieces that have changed, those at them, and those past them.
    pub(in crate::bots) fn follow_shots(&mut self, machine: &mut Machine) {
        for piece in 0..if self.army.later.is_empty() { 0 } else { self.seen.len() } {
            let by = &self.seen[piece];
            let is_concerned = |&it: &usize| {
                let (from, to) =
                    (by.base.block.centre, self.seen[by.shot.target].base.block.centre);
                it == by.shot.target
                    || self.seen[it].fights && self.seen[it].base.block.is_crossed_by(from, to)
            };
            if !self.changed.contains(&piece) {
                if by.shot.harm == 0 || !self.changed.iter().any(is_concerned) {
                    continue;
                }
                self.replaced.pieces.push(*by);
            }
            self.find_shot(machine, piece);
        }
    }

    /// What the melees of the pieces that have changed are worth in a world, or else at the question.
    pub(in crate::bots) fn melees(&mut self, world: Option<&World>) -> i64 {
        let Some(before) = self.army.world.as_ref().filter(|_| self.book.rules.forecast.is_some())
        else {
            return 0;
        };
        // A marker that has come or gone changes the melee of its unit, at either end.
        let hosts = self.changed.iter().flat_map(|&it| {
            [before, world.unwrap_or(before)]
                .map(|world| world.values[self.book.table.row(Class::Piece, it) + row::HOST])
        });
        if world.is_some() {
            self.army.concerned.clone_from(&self.changed);
            self.army.concerned.extend(
                hosts
                    .filter(|&it| it != 0)
                    .map(|it| self.book.table.index(Class::Piece, it as usize)),
            );
        }
        let table = (world.unwrap_or(before), &self.seen[..]);
        self.army.melees.worth(
            self.book,
            table,
            &self.army.concerned,
            (self.team, self.weights.caution),
        ) * self.weights.melee
            / 100
    }

    /// The best charge is ordered first, so that others can join in; then the blocks that are nearest the
    /// enemy, so as not to be in the way; and markers last. The highest goes first.
    pub(in crate::bots) fn urgency(&self, piece: usize) -> (i32, i32) {
        let (count, index) = (self.seen.len(), self.book.table.index(Class::Piece, piece));
        let threats = self.threats.iter().skip(index * count).take(count).filter(|it| it.is_armed);
        threats.fold((0, i32::MIN), |(charge, near), it| (charge.max(it.direct), near.max(-it.gap)))
    }

    /// Whether the enemy is all to a block's front, or at least his nearest unit and any that could attack it next.
    pub(in crate::bots) fn faces_the_enemy(&self, piece: usize) -> bool {
        let Some(own) = self.seen.get(self.book.table.index(Class::Piece, piece)) else {
            return false;
        };
        let enemies = self.seen.iter().filter(|it| it.fights && it.team != own.team);
        let nearest = enemies.clone().min_by_key(|it| self.threat(own.index, it.index).gap);
        let is_ahead = |it: &Seen| own.base.block.locate(it.base.block.centre).1 > Length::ZERO;
        nearest.is_some_and(is_ahead)
            && enemies.filter(|it| self.threat(it.index, own.index).next > 0).all(is_ahead)
    }

    /// What it is worth, in thousandths, for a marker to be with a unit or on its way there.
    pub(super) fn escort(&self, marker: &Seen, unit: &Seen) -> i64 {
        let threats = &self.threats[unit.index * self.seen.len()..][self.foes[unit.team].clone()];
        let near = i64::from(threats.iter().map(|it| it.nearness).max().unwrap_or(0));
        let far = || marker.base.block.centre.distance(unit.base.block.centre) + Length::inches(6);
        if marker.host == Some(unit.index) { near } else { near * nearness(mils(far()) / 6) / 1000 }
    }

    /// Looks whether a friend stands close behind one of its own blocks.
    pub(in crate::bots) fn look_behind(&mut self, piece: usize) {
        let is_own = |it: &&Seen| it.fights && it.team == self.team;
        if self.army.world.is_some() && self.weights.room != 0 && is_own(&&self.seen[piece]) {
            let block = &self.seen[piece].base.block;
            let behind = block.turned(180).lane(ROOM);
            let mut friends = self.seen.iter().filter(is_own).filter(|it| it.index != piece);
            self.seen[piece].is_hemmed_in =
                friends.any(|it| behind.crowds(&it.base.block, Length::ZERO));
        }
    }

    /// Looks again behind each of its blocks that is or was near one that has moved.
    pub(in crate::bots) fn follow_room(&mut self) {
        for at in 0..if self.army.world.is_some() { self.changed.len() } else { 0 } {
            let was = &self.replaced.pieces[at];
            let now = &self.seen[was.index];
            if was.team != self.team || (was.fights, was.base) == (now.fights, now.base) {
                continue;
            }
            let (was, now) = (was.base.block, now.base.block);
            for piece in 0..self.seen.len() {
                let own = &self.seen[piece];
                let is_far = |it: &Block| it.is_far_from(&own.base.block, ROOM);
                if own.team == self.team && !(is_far(&was) && is_far(&now)) {
                    self.replaced.pieces.push(*own);
                    self.look_behind(piece);
                }
            }
        }
    }

    /// What a block's next turn and its room are worth, or a marker's company, in hundredths.
    #[inline]
    pub(in crate::bots) fn of_a_block(&self, seen: &Seen, outlook: &Outlook) -> i64 {
        let (weights, (best, rest)) = (&self.weights, outlook.next);
        let next = best + rest * weights.choice / 100;
        if seen.team != self.team {
            return -weights.exposure * next;
        }
        if !seen.fights {
            let is_fit = |it: &&Seen| {
                it.fights && it.team == seen.team && seen.host.is_none_or(|host| host == it.index)
            };
            let best = (seen.worth > 0)
                .then(|| self.seen.iter().filter(is_fit).map(|it| self.escort(seen, it)).max());
            return weights.escort * best.flatten().unwrap_or(0) * UNIT / 1000;
        }
        // In thousandths, how near it is to a fight, from nothing at so many inches.
        let near =
            |inches: i64| if seen.is_engaged { 1000 } else { (1000 - outlook.gap / inches).max(0) };
        let mut worth = weights.opening * next + weights.next_step * seen.shot.harm;
        if seen.lack_of_room > 0 && !seen.is_engaged {
            worth -= weights.edge * (seen.worth * seen.lack_of_room / 1000) * near(30) / 2000;
        }
        if seen.is_hemmed_in {
            worth -= weights.room * UNIT * near(12) / 1000;
        }
        worth
    }
}
