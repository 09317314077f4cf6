//! The harm that one piece could do another, found by trying the game's own actions with the two of
//! them alone on open ground, at each range and from each edge.

use crate::memo::{kept, mixed};
use sandtable_table::Angle;
use std::sync::Arc;

use sandtable_kit::Form;
use sandtable_table::{Length, Point};

use super::insight::{Insight, Read};
use super::mind::{Judge, Mind};
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Ty, mils, pack, row};
use crate::machine::{Choices, Machine};
use crate::rehearsal::MIDDLING;
use crate::table::Values;

/// The ranges that are tried, in inches. Most games' own are among them.
const RANGES: [i64; 20] = [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 14, 16, 18, 20, 24, 30, 36, 48, 72];

/// No weapon is looked for that does nothing this near.
const DEAD_GROUND: i64 = 12;

/// What is kept is forgotten when there is this much of it.
pub(super) const MOST_KEPT: usize = 100_000;

/// Where the target stands, in the middle of the blank table.
const MIDDLE: i32 = 100_000;

/// The pace of a piece that no action is found to move, in thousandths of an inch.
const USUAL_PACE: i64 = 6000;

/// Each harm, with the greatest gap at which it is done, the nearest first.
pub(super) type ByRange = Vec<(i64, i32)>;

#[derive(Default)]
pub(super) struct Harm {
    /// By its actions, less what they would cost it, from each of its edges.
    pub(super) chosen: [ByRange; 4],
    /// By what will happen anyway.
    pub(super) certain: [ByRange; 4],
    /// Each edge and range that does more than any further off from that edge.
    pub(super) peaks: Vec<(usize, i64, i32)>,
    /// The greatest gap at which any is done; less than 0 if none is.
    pub(super) reach: i64,
    /// The same for any that depends on the ground under the attacker.
    pub(super) footing_reach: i64,
}

#[inline]
pub(super) fn at_gap(harms: &ByRange, gap: i64) -> i64 {
    harms.iter().find(|it| gap <= it.0).map_or(0, |it| it.1.into())
}

/// How a piece moves.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// How far it goes in a turn, with middling dice.
    pub(super) pace: i64,
    /// A bit for each kind of terrain on the table that it cannot enter.
    pub(super) barred: u64,
    /// Whether it goes as far to one side as ahead.
    pub(super) turns_freely: bool,
}

/// How two pieces stand, as far as it matters to harm.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// Whether the attacker is taken as he will be next turn.
    pub(super) is_fresh: bool,
    /// The target's edge that the attacker is off.
    pub(super) edge: u8,
    /// The terrain under each, and that just in front of the target, as the first that is like it.
    pub(super) grounds: [u16; 3],
}

impl Book {
    /// A key for all that matters of a piece: as an attacker now, as one next turn, as a target, and
    /// as a mover.
    pub(super) fn keys(&self, values: &[i64]) -> [u64; 4] {
        let Insight { of_attacker, of_target, of_mover, formed, .. } = &self.insight;
        let (fresh, is_formed) = (self.key(values, of_attacker, true), formed.is_some());
        let now = if is_formed { fresh } else { self.key(values, of_attacker, false) };
        [now, fresh, self.key(values, of_target, is_formed), self.key(values, of_mover, true)]
    }

    /// A key for a piece's troop type and some of its fields.
    #[inline]
    pub(super) fn key(&self, values: &[i64], fields: &[Read], is_fresh: bool) -> u64 {
        let side = if self.insight.are_sides_alike { 0 } else { values[row::SIDE] };
        let first = mixed(mixed(1, values[row::TROOP] as u64), side as u64);
        fields.iter().fold(first, |key, field| mixed(key, field.of(values, is_fresh) as u64))
    }

    /// The attacker is due south of his target, off which is one of his edges, at a gap in thousandths of an inch.
    pub(super) fn arrange(
        &self,
        machine: &mut Machine,
        [a, b]: [usize; 2],
        meeting: Meeting,
        (edge, gap): (usize, i64),
    ) {
        let values = &mut machine.world.values;
        let half = |piece: usize, edge: usize| {
            values[piece + if edge.is_multiple_of(2) { row::DEPTH } else { row::WIDTH }] / 2
        };
        let apart = half(a, edge) + half(b, meeting.edge.into()) + gap;
        values[a + row::AT] = pack(Point::mils(MIDDLE, MIDDLE + apart as i32));
        values[a + row::FACING] = (360 - 90 * edge as i64) % 360;
        values[b + row::FACING] = (540 - 90 * i64::from(meeting.edge)) % 360;
        let [under_a, under_b, screen] =
            meeting.grounds.map(|patch| self.table.row(Class::Area, patch.into()) as i64);
        let screen = if meeting.grounds[2] == 0 { 0 } else { screen };
        machine.stage =
            Some([(values[a + row::AT], under_a, 0), (values[b + row::AT], under_b, screen)]);
    }

    /// A machine with no piece, on the blank table, in the first turn.
    pub(super) fn bare(&self) -> Machine<'_> {
        let mut machine = self.machine(self.table.world.clone());
        machine.world.values.resize(self.table.row(Class::Piece, 0));
        for field in self
            .rules
            .fields
            .iter()
            .filter(|it| it.class != Class::Piece && matches!(it.ty.item(), Ty::Piece(_)))
        {
            self.table
                .rows(field.class, 0)
                .for_each(|at| machine.world.values[at + field.offset] = 0);
        }
        (machine.world.turn, machine.is_a_trial, machine.stage) = (1, true, Some([(0, 0, 0); 2]));
        machine.unwatched = Some(false);
        machine
    }

    /// Sets down a piece of the same troop type as another, with only some of its fields.
    pub(super) fn stand_in(
        &self,
        machine: &mut Machine,
        like: &[i64],
        fields: &[Read],
        is_fresh: bool,
    ) -> usize {
        let nth = machine.world.pieces(&self.table).len();
        let side = match self.insight.are_sides_alike {
            true => self.table.row(Class::Side, nth) as i64,
            false => like[row::SIDE],
        };
        let piece = machine.add_piece(like[row::TROOP] as usize - 1, side, &Values::new());
        for field in fields {
            machine.world.values[piece + field.offset] = field.of(like, is_fresh);
        }
        machine.world.values[piece + row::STATUS] = row::ON_TABLE;
        machine.world.values[piece + row::AT] = pack(Point::mils(MIDDLE, MIDDLE));
        machine.reshape(piece);
        piece
    }

    pub(super) fn gait(&self, key: u64, values: &[i64]) -> Gait {
        kept(&self.insight.gaits, (key, MOST_KEPT), || {
            let mut machine = self.bare();
            let piece = self.stand_in(&mut machine, values, &self.insight.of_mover, true);
            machine.world.values[piece + row::FACING] = 0;
            let (before, from) = (machine.world.clone(), machine.centre(piece));
            let (costs, areas) = (machine.costs_for(piece), self.table.painted()[1..].iter());
            let barred =
                areas.filter(|it| costs[it.kind] == 0).fold(0, |all, it| all | 1 << it.kind);
            let mut gone = |action, way| {
                machine.copy(&before);
                let goals = [24, 12, 6, 3]
                    .map(|far| pack(from.ahead(Angle::degrees(way), Length::inches(far))));
                let args = goals
                    .into_iter()
                    .find_map(|goal| aimed(&mut machine, action, piece, goal).pop())?;
                machine
                    .enter(action, before.values[piece + row::SIDE], &args)
                    .then(|| self.play_through(&mut machine, 0, MIDDLING))?;
                Some(mils(machine.centre(piece).distance(from))).filter(|&far| far > 0)
            };
            let mut pace =
                |way| self.insight.moves.iter().filter_map(|&action| gone(action, way)).max();
            let (pace, aside) = (pace(0), self.insight.formed.as_ref().and_then(|_| pace(90)));
            Gait {
                pace: pace.unwrap_or(USUAL_PACE).max(1000),
                barred,
                turns_freely: aside >= pace.map(|it| it * 19 / 20),
            }
        })
    }

    /// `key` stands for the two rows and the meeting.
    pub(super) fn harm(
        &self,
        key: u64,
        attacker: &[i64],
        target: &[i64],
        meeting: Meeting,
    ) -> Arc<Harm> {
        kept(&self.insight.harms, (key, MOST_KEPT), || {
            let mut machine = self.bare();
            let a =
                self.stand_in(&mut machine, attacker, &self.insight.of_attacker, meeting.is_fresh);
            let b = self.stand_in(&mut machine, target, &self.insight.of_target, false);
            machine.world.values.mark();
            let is_round = machine.base_of(a).form == Form::Round && !self.insight.heeds_facing;
            let side = machine.world.values[a + row::SIDE];
            let judge = Judge::stakes(self, &mut machine, Vec::new(), 0);
            let mind = Mind::new(self, machine, side, judge, 0);
            let mut trial = Trial { mind, pieces: [a, b], meeting, footing_reach: -1 };
            let mut harm = Harm::default();
            for edge in 0..if is_round { 1 } else { 4 } {
                [harm.chosen[edge], harm.certain[edge]] = trial.by_range(edge);
                let mut furthest_first =
                    Vec::from_iter(harm.chosen[edge].iter().chain(&harm.certain[edge]).copied());
                furthest_first.sort_by_key(|it| -it.0);
                let mut best = 0;
                for (gap, done) in furthest_first {
                    if done > best {
                        harm.peaks.push((edge, gap, done));
                        best = done;
                    }
                }
            }
            harm.reach = harm.peaks.iter().map(|it| it.1).max().unwrap_or(-1);
            harm.footing_reach = trial.footing_reach;
            Arc::new(harm)
        })
    }
}

/// A few legal ways to do an action with a piece, in which every other piece or point is `aim`.
pub(super) fn aimed<'a>(
    machine: &mut Machine<'a>,
    action: usize,
    piece: usize,
    aim: i64,
) -> Vec<Vec<i64>> {
    let (params, side) =
        (&machine.rules.routines[action].params, machine.world.values[piece + row::SIDE]);
    let first =
        if params[0].ty.is_long() { machine.world.list([piece as i64]) } else { piece as i64 };
    let mut sampler = |machine: &mut Machine<'a>, action, args: &[i64], choices| match (
        choices,
        &params[args.len()].ty,
    ) {
        (Choices::Point(region), _) => Vec::from_iter(
            Some(machine.middle(aim)).filter(|&it| machine.is_in(&region, it)).map(pack),
        ),
        (Choices::Range(low, high), _) if high.saturating_sub(low) > 4 => vec![low, high],
        (Choices::Facing, _) => vec![machine.usual_facing(action, args)],
        // What the text would give, such as a move that has been thrown, is taken to be middling.
        (Choices::Listed(none), Ty::Length) if none.is_empty() => vec![USUAL_PACE],
        (Choices::Listed(none), Ty::Number | Ty::Die) if none.is_empty() => vec![3],
        (choices, _) => machine.plain_values(action, args, choices),
    };
    let mut found = Vec::new();
    machine.search(action, side, &mut vec![first], &mut sampler, &mut |_, args| {
        found.push(args.to_vec());
        found.len() == 4
    });
    machine.renew();
    found
}

struct Trial<'a> {
    mind: Mind<'a>,
    pieces: [usize; 2],
    meeting: Meeting,
    footing_reach: i64,
}

impl Trial<'_> {
    /// Where two ranges give the same, those between are taken to as well.
    fn by_range(&mut self, edge: usize) -> [ByRange; 2] {
        let mut found = [None::<[i32; 2]>; RANGES.len()];
        let mut reached = None;
        for (at, range) in RANGES.into_iter().enumerate() {
            self.arrange(edge, range);
            if self.is_any_attack() {
                reached = Some(at);
            } else if at > 0 && (reached.is_some_and(|last| last > 0) || range >= DEAD_GROUND) {
                break;
            }
        }
        let last = if self.mind.book.insight.clashes.is_empty() {
            reached.unwrap_or(0)
        } else {
            RANGES.len() - 1
        };
        let mut open = vec![(0, 0), (1.min(last), last)];
        while let Some((near, far)) = open.pop() {
            let [first, second] = [near, far].map(|at| match found[at] {
                Some(harms) => harms,
                None => *found[at].insert(self.try_at(edge, RANGES[at])),
            });
            if first == second && (first != [0; 2] || reached.is_none_or(|last| last < near)) {
                found[near..=far].fill(Some(first));
            } else if far > near + 1 {
                open.extend([(near, near.midpoint(far)), (near.midpoint(far), far)]);
            }
        }
        [0, 1].map(|part| {
            let mut harms = Vec::from_iter(
                RANGES
                    .iter()
                    .zip(found)
                    .map(|(range, it)| ((range * 1000).max(50), it.map_or(0, |it| it[part]))),
            );
            harms.reverse();
            harms.dedup_by_key(|it| it.1);
            harms
                .into_iter()
                .skip_while(|it| it.1 == 0)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect()
        })
    }

    /// The attacker is just within the range.
    fn arrange(&mut self, edge: usize, range: i64) {
        self.mind.book.arrange(
            &mut self.mind.machine,
            self.pieces,
            self.meeting,
            (edge, (range * 1000 - 20).max(0)),
        );
    }

    fn is_any_attack(&mut self) -> bool {
        let [a, b] = self.pieces;
        self.mind
            .book
            .insight
            .attacks
            .iter()
            .any(|&(action, _)| !aimed(&mut self.mind.machine, action, a, b as i64).is_empty())
    }

    /// The harm that the attacker can choose to do, and that which he does anyway.
    fn try_at(&mut self, edge: usize, range: i64) -> [i32; 2] {
        self.arrange(edge, range);
        let (book, [a, b], mind) = (self.mind.book, self.pieces, &mut self.mind);
        let (before, side) = (mind.machine.world.clone(), mind.side);

        let mut expect = |counts_own| {
            mind.judge = Judge::stakes(
                book,
                &mut mind.machine,
                vec![(a, 100 * i64::from(counts_own)), (b, -100)],
                0,
            );
            let value = mind.try_out(&book.insight.clashes);
            mind.machine.copy(&before);
            mind.machine.renew();
            value
        };
        let [certain, idle] = [false, true]
            .map(|counts_own| if book.insight.clashes.is_empty() { 0 } else { expect(counts_own) });
        let mut best = 0;
        for &(action, _) in &book.insight.attacks {
            mind.machine.copy(&before);
            let ways = aimed(&mut mind.machine, action, a, b as i64);
            let aimed_world = mind.machine.world.clone();
            for args in ways {
                mind.judge = Judge::stakes(book, &mut mind.machine, vec![(a, 100), (b, -100)], 0);
                mind.machine.enter(action, side, &args);
                best = best.max(mind.try_out(&book.insight.clashes) - idle);
                mind.machine.copy(&aimed_world);
                mind.machine.renew();
            }
        }
        mind.machine.copy(&before);
        if mind.machine.has_looked_down.take() {
            self.footing_reach = self.footing_reach.max((range * 1000).max(50));
        }
        [best, certain.max(0)].map(|harm| harm.min(i32::MAX.into()) as i32)
    }
}
