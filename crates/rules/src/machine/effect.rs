//! The built-in functions that move, make and remove pieces.

use super::FirstMove;
use crate::code::RoutineId;
use crate::memo::{kept, mixed};
use sandtable_kit::March;
use sandtable_kit::{Base, Field, Other, Walk, clamped};
use sandtable_table::{Angle, Length, Point};
use sandtable_text::Span;
use std::sync::{Arc, PoisonError};

use super::Machine;
use crate::code::{Class, Node, Op};
use crate::kinds::{Shape, apart, facing, length, mils, pack, row, unpack};
use crate::native::Effect;
use crate::table::{MOST_PIECES, Values, add_row};
use crate::world::Change;

/// A piece that is set down goes no further than this to find room.
const SETTLING: Length = Length::inches(12);

/// The costs of terrain that are kept are forgotten when there are this many.
const MOST_COSTS: usize = 1000;

/// The room that a man takes in a loose group, and in all the smallest piece.
const MAN: i64 = 700;
const LEAST_SIZE: i64 = 250;
const GREATEST_SIZE: i64 = 60_000;

impl<'a> Machine<'a> {
    /// Looks at the table as a piece finds it, as far as `reach` from it, and leaving one other out.
    pub(crate) fn in_field<T>(
        &mut self,
        piece: usize,
        reach: Length,
        but: usize,
        look: impl FnOnce(&Field, &Base) -> T,
    ) -> T {
        let base = self.base_of(piece);
        self.in_field_at(piece, &base, reach, but, look)
    }

    fn in_field_at<T>(
        &mut self,
        piece: usize,
        base: &Base,
        reach: Length,
        but: usize,
        look: impl FnOnce(&Field, &Base) -> T,
    ) -> T {
        let has_own_costs = reach > Length::ZERO && self.work_out_costs(piece);
        let costs = if has_own_costs { &self.costs.1[..] } else { &self.table.costs };
        let mut others = std::mem::take(&mut self.others);
        others.clear();
        let values = &self.world.values[..];
        let is_unit =
            |piece: usize| !self.rules.kinds[values[piece + row::KIND] as usize].is_marker;
        let team = |piece: usize| values[values[piece + row::SIDE] as usize + row::TEAM];
        // A road may take a piece further than its allowance, though not more than four times as far.
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0).fold(1000, i64::min).max(250);
        let takes_room = is_unit(piece);
        let (centre, far) =
            (pack(base.block.centre), mils(reach) * 1000 / cheapest + mils(base.span()));
        let (mut other, width) = (self.table.row(Class::Piece, 0), self.table.width(Class::Piece));
        while let Some(own) = values.get(other..=other + row::HOST).filter(|_| takes_room) {
            let is_near = apart(own[row::AT], centre) <= far + own[row::WIDTH].max(own[row::DEPTH]);
            let is_there = || own[row::STATUS] == row::ON_TABLE && own[row::HOST] == 0;
            if is_near && other != piece && other != but && is_there() && is_unit(other) {
                others.push(Other {
                    base: self.base_of(other),
                    is_enemy: team(other) != team(piece),
                });
            }
            other += width;
        }
        self.steps += 8 + (self.world.values.len() / 64) as u64;
        let seen = look(&Field { land: self.land(), costs, others: &others }, base);
        self.others = others;
        seen
    }

    /// What each kind of terrain costs a piece.
    pub(crate) fn costs_for(&mut self, piece: usize) -> Vec<i64> {
        if self.work_out_costs(piece) { self.costs.1.to_vec() } else { self.table.costs.clone() }
    }

    /// Leaves a piece's costs in `self.costs`, if the rules have made them its own affair.
    pub(super) fn work_out_costs(&mut self, piece: usize) -> bool {
        let Some(rule) = self.rules.move_cost else { return false };
        let key = self.rules.move_cost_reads.as_ref().map(|offsets| {
            let own = &self.world.values[piece..];
            offsets.iter().fold(1, |key, &offset| mixed(key, own[offset] as u64))
        });
        let Some(key) = key else {
            self.costs.1 = self.own_costs(rule, piece);
            return true;
        };
        if self.costs.0 != key {
            let table = self.table;
            self.costs =
                (key, kept(&table.own_costs, (key, MOST_COSTS), || self.own_costs(rule, piece)));
            // Costs that have failed must fail for the next to ask too.
            if self.fault.is_some() {
                table.own_costs.write().unwrap_or_else(PoisonError::into_inner).remove(&key);
                self.costs.0 = 0;
            }
        }
        true
    }

    fn own_costs(&mut self, rule: RoutineId, piece: usize) -> Arc<[i64]> {
        let steps = self.steps;
        let (log, totals) = (self.log.take(), self.totals.take());
        // One that is being set down is taken to be there already, so that it is among its kind.
        let before = (self.world.values[piece + row::STATUS] != row::ON_TABLE)
            .then(|| std::mem::replace(&mut self.world.values[piece + row::STATUS], row::ON_TABLE));
        let mut costs = vec![-1; self.table.costs.len()];
        for (index, patch) in self.table.painted().iter().enumerate() {
            if costs[patch.kind] < 0 {
                costs[patch.kind] = self
                    .work_out(rule, &[piece as i64, self.table.row(Class::Area, index) as i64])
                    .clamp(0, 1_000_000);
            }
        }
        before.inspect(|&status| self.world.values[piece + row::STATUS] = status);
        // A bot's work is counted the same whoever has worked them out first.
        (self.log, self.totals, self.steps) = (log, totals, steps);
        costs.into()
    }

    pub(super) fn charge(&mut self, piece: usize, target: usize, reach: Length) -> Option<Base> {
        let struck = self.base_of(target);
        let is_there = piece != target && self.world.values[target + row::STATUS] == row::ON_TABLE;
        let is_near = is_there && !self.base_of(piece).is_far_from(&struck, reach * 4);
        is_near.then(|| {
            self.in_field(piece, reach + struck.span() * 2, target, |field, base| {
                field.charge(base, &struck, reach)
            })
        })?
    }

    pub(super) fn effect(&mut self, effect: Effect, args: &'a [Node], span: Span) -> i64 {
        let mut given = [0; 12];
        for (value, arg) in given.iter_mut().zip(args) {
            *value = self.eval(arg);
        }
        let ([a, b, c, d, e, ..], piece) = (given, given[0] as usize);
        let needed = match effect {
            Effect::Stride | Effect::Slide | Effect::Rush | Effect::Manoeuvre | Effect::RunAt => {
                &given[..2]
            }
            Effect::Put | Effect::Place => &given[1..2],
            Effect::Attach if b != 0 => &given[1..2],
            _ => &[],
        };
        if effect == Effect::SetTurn {
            self.world.turn = a.clamp(0, 100_000) as u32;
            return 1;
        }
        if effect == Effect::Generate {
            return self.generate(a, b, span);
        }
        if a == 0 {
            return self.nothing(span);
        }
        if !needed.iter().all(|&place| self.is_placed(place, span)) {
            return 0;
        }
        let is_there =
            effect == Effect::Make || self.world.values[piece + row::STATUS] == row::ON_TABLE;
        match effect {
            Effect::Stride | Effect::Slide | Effect::Rush | Effect::Manoeuvre | Effect::RunAt
                if !is_there =>
            {
                return 0;
            }
            Effect::Stride | Effect::Manoeuvre if self.stops_at_a_move => {
                let reach =
                    if effect == Effect::Stride || given[9] == 0 { c } else { c.max(given[10]) };
                self.note_move(piece, length(reach), None);
                self.world.frames.clear();
                return 0;
            }
            Effect::Manoeuvre | Effect::RunAt => {
                let Some((march, reach)) = (match effect {
                    Effect::RunAt => {
                        self.run_at(piece, b as usize, length(c), d != 0).map(|it| (it, length(c)))
                    }
                    _ => Some(self.manoeuvre(given)),
                }) else {
                    return 0;
                };
                let (block, spent) = (march.block, mils(march.spent));
                self.note_move(piece, reach, Some(march));
                self.set_down(piece, &Base { block, ..self.base_of(piece) }, span);
                return if effect == Effect::RunAt { 1 } else { spent };
            }
            Effect::Stride => {
                let walk = Walk {
                    goal: unpack(b),
                    reach: length(c),
                    facing: facing(d),
                    keep: length(e).max(Length::ZERO),
                };
                self.note_move(piece, walk.reach, None);
                let end = self.in_field(piece, walk.reach + walk.keep, 0, |field, base| {
                    field.walk(base, &walk)
                });
                self.set_down(piece, &end, span);
            }
            Effect::Slide => {
                let (from, keep) = (self.centre(piece), length(d).max(Length::ZERO));
                let reach = length(c).min(from.distance(unpack(b)));
                let end = self.in_field(piece, reach + keep, 0, |field, base| {
                    field.slide(base, unpack(b), length(c), keep)
                });
                end.inspect(|(end, _)| self.set_down(piece, end, span));
                return end.map_or(0, |(end, _)| mils(from.distance(end.block.centre)));
            }
            Effect::Rush => {
                let Some(end) = self.charge(piece, b as usize, length(c)) else { return 0 };
                self.set_down(piece, &end, span);
            }
            Effect::Put => self.set_down(piece, &self.moved(piece, unpack(b), facing(c)), span),
            Effect::Place => return self.place(piece, unpack(b), facing(c), d, span).into(),
            Effect::SetTurn | Effect::Generate => {}
            Effect::Lift => self.take_off(piece, row::IN_RESERVE, span),
            Effect::Remove => self.take_off(piece, row::GONE, span),
            Effect::Make => {
                return self.make(a as usize - 1, b, (c != 0).then(|| unpack(c)), facing(d), span)
                    as i64;
            }
            Effect::Attach if b == 0 => self.set(piece, row::HOST, 0, span),
            Effect::Attach if a == b || self.world.values[b as usize + row::HOST] != 0 => return 0,
            Effect::Attach => {
                self.set(piece, row::HOST, b, span);
                self.ride(piece, &self.base_of(b as usize), span);
            }
        }
        1
    }

    fn note_move(&mut self, piece: usize, reach: Length, march: Option<March>) {
        self.first_move.get_or_insert(FirstMove { piece, reach, march });
    }

    fn moved(&self, piece: usize, to: Point, facing: Option<Angle>) -> Base {
        let base = self.base_of(piece).at(clamped(to, self.land().size()));
        facing.map_or(base, |facing| base.facing(facing))
    }

    /// Sets a piece down at a point, or as near as there is room, and says whether there was any.
    pub(crate) fn place(
        &mut self,
        piece: usize,
        at: Point,
        facing: Option<Angle>,
        inside: i64,
        span: Span,
    ) -> bool {
        let wanted = self.moved(piece, at, facing);
        let outlines = (inside != 0).then(|| Vec::from_iter(self.outlines(inside).cloned()));
        let allowed =
            |point| outlines.as_ref().is_none_or(|it| it.iter().any(|it| it.contains(point)));
        let found = self
            .in_field_at(piece, &wanted, SETTLING, 0, |field, base| field.settle(base, allowed));
        // With no room it is set down all the same, since a deployment must be able to end.
        self.set(piece, row::HOST, 0, span);
        self.set_down(piece, &found.unwrap_or(wanted), span);
        found.is_some()
    }

    fn set(&mut self, row: usize, offset: usize, value: i64, span: Span) {
        self.change(Change { row, field: Err(offset), sign: 0, value }, span);
    }

    fn set_down(&mut self, piece: usize, base: &Base, span: Span) {
        self.set(piece, row::AT, pack(base.block.centre), span);
        self.set(piece, row::FACING, base.block.facing.into(), span);
        self.set(piece, row::STATUS, row::ON_TABLE, span);
        for rider in self.riders(piece) {
            self.ride(rider, base, span);
        }
    }

    fn riders(&self, host: usize) -> Vec<usize> {
        let pieces =
            self.world.pieces(self.table).take(if self.rules.attaches { usize::MAX } else { 0 });
        pieces.filter(|piece| self.world.values[piece + row::HOST] == host as i64).collect()
    }

    /// A piece that is attached is measured from the middle of its host. A unit faces as its host does.
    fn ride(&mut self, rider: usize, host: &Base, span: Span) {
        self.set(rider, row::AT, pack(host.block.centre), span);
        if !self.rules.kinds[self.world.values[rider + row::KIND] as usize].is_marker {
            self.set(rider, row::FACING, host.block.facing.into(), span);
        }
        self.set(rider, row::STATUS, row::ON_TABLE, span);
    }

    pub(crate) fn take_off(&mut self, piece: usize, status: i64, span: Span) {
        self.set(piece, row::STATUS, status, span);
        for freed in self.riders(piece).into_iter().chain([piece]) {
            self.set(freed, row::HOST, 0, span);
        }
    }

    fn make(
        &mut self,
        troop: usize,
        side: i64,
        at: Option<Point>,
        facing: Option<Angle>,
        span: Span,
    ) -> usize {
        if self.world.pieces(self.table).len() >= MOST_PIECES {
            return self.fail(
                span,
                format!("this makes more than the limit of {MOST_PIECES} pieces"),
                "",
            ) as usize;
        }
        if side == 0 && !self.rules.kinds[self.table.troops[troop].kind].is_marker {
            return self.fail(span, "a unit must have a side", "write `make(Squad, side, point)`")
                as usize;
        }
        let piece = self.add_piece(troop, side, &Values::new());
        if let Some(at) = at {
            self.place(piece, at, facing, 0, span);
        }
        piece
    }

    /// Adds a piece in reserve, with its troop type's fields and then these.
    pub(crate) fn add_piece(&mut self, troop: usize, side: i64, own: &Values) -> usize {
        let of_troop = &self.table.troops[troop];
        let values = Vec::from_iter(of_troop.values.iter().chain(own).cloned());
        let piece = add_row(&mut self.world, self.rules, Class::Piece, of_troop.kind, &values);
        let (facing, seat) = if side == 0 {
            (0, 0)
        } else {
            (self.table.side(side).facing.into(), self.table.side(side).seat.0.into())
        };
        let built_in = [
            (row::KIND, of_troop.kind as i64),
            (row::SIDE, side),
            (row::FACING, facing),
            (row::TROOP, troop as i64 + 1),
            (row::SEAT, seat),
        ];
        built_in.into_iter().for_each(|(offset, value)| self.world.values[piece + offset] = value);
        self.reshape(piece);
        self.world.is_judged = false;
        piece
    }

    /// The numbers in a piece's `shape`.
    pub(crate) fn dimensions(&mut self, piece: usize) -> Option<(Shape, [i64; 4])> {
        let (shape, sizes) =
            self.rules.kinds[self.world.values[piece + row::KIND] as usize].shape.as_ref()?;
        let mut numbers = [1, 1, 1000, 0];
        for (number, &size) in numbers.iter_mut().zip(sizes) {
            *number = match &self.rules.routines[size].steps[0].op {
                Op::Return(Node::Const(value)) => *value,
                _ => self.work_out(size, &[piece as i64]),
            };
            *number = (*number).clamp(1, GREATEST_SIZE);
        }
        Some((*shape, numbers))
    }

    /// A unit that shrinks closes up on the first enemy that it touched, and any others close up on it.
    pub(super) fn reshape_in_contact(&mut self, piece: usize, span: Span) {
        let was = self.base_of(piece);
        self.reshape(piece);
        let is_there = self.world.values[piece + row::STATUS] == row::ON_TABLE;
        if !is_there || self.rules.squares_up || was == self.base_of(piece) {
            return;
        }
        let values = &self.world.values;
        let team = |piece: usize| values[values[piece + row::SIDE] as usize + row::TEAM];
        let is_engaged = |&other: &usize| {
            values[other + row::SIDE] != values[piece + row::SIDE]
                && values[other + row::STATUS] == row::ON_TABLE
                && !self.are_plainly_apart(
                    piece as i64,
                    other as i64,
                    mils(was.span() + Base::TOUCH),
                )
                && self.base_of(other).is_within(&was, Base::TOUCH)
                && [piece, other]
                    .iter()
                    .all(|it| !self.rules.kinds[values[it + row::KIND] as usize].is_marker)
                && team(other) != team(piece)
        };
        for (nth, enemy) in
            Vec::from_iter(self.world.pieces(self.table).filter(is_engaged)).into_iter().enumerate()
        {
            let (mover, still) = if nth == 0 { (piece, enemy) } else { (enemy, piece) };
            let end = self.base_of(mover).closed_on(&self.base_of(still));
            self.set_down(mover, &end, span);
        }
    }

    pub(crate) fn reshape(&mut self, piece: usize) {
        let (width, depth) = match self.dimensions(piece) {
            None => (1000, 1000),
            // Men stand as closely as in a square, and the circle goes round its corners.
            Some((Shape::Figures, [men, ..])) => {
                [1000.max((men * MAN * MAN * 2).isqrt()); 2].into()
            }
            Some((Shape::Circle, [across, ..])) => (across, across),
            Some((Shape::Stands, [files, ranks, wide, deep])) => {
                (files * wide, ranks * if deep == 0 { wide } else { deep })
            }
            Some((Shape::Hull, [long, beam, ..])) => (beam, long),
        };
        self.world.values[piece + row::WIDTH] = width.clamp(LEAST_SIZE, GREATEST_SIZE);
        self.world.values[piece + row::DEPTH] = depth.clamp(LEAST_SIZE, GREATEST_SIZE);
    }
}
