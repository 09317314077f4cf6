//! What one block is to another: what it could do to it in this turn, in its next, and in time.

use sandtable_table::{Block, Edge, Length, Point};

use super::attacks::Look;
use super::{Opening, Openings};
use crate::bots::appraisal::{Seen, nearness};
use crate::bots::harm::Meeting;
use crate::bots::threats::{Threat, Threats};
use crate::code::{Class, RoutineId};
use crate::kinds::{mils, row};
use crate::machine::Machine;
use crate::memo::mixed;

/// Degrees to each side that a shot is taken to cover, unless it covers all.
const ARC: i64 = 45;

/// A block that is driven back is taken to go anything up to this far.
const RETREAT: Length = Length::inches(10);

/// The best shot that a unit can take later in this turn.
#[derive(Clone, Copy, Default)]
pub(in crate::bots) struct Shot {
    pub(in crate::bots) harm: i64,
    pub(in crate::bots) target: usize,
}

/// Whether two units are enemies in contact.
#[inline]
pub(in crate::bots) fn touch(a: &Seen, b: &Seen) -> bool {
    let gap = Length::mils(50);
    a.team != b.team
        && a.fights
        && b.fights
        && !a.base.block.is_far_from(&b.base.block, gap)
        && a.base.is_within(&b.base, gap)
}

/// How far off an enemy must have been for a block's move or losses to make no odds to him: out of its reach
/// by a move, and not among its nearest. `threats` are the block's as it `was`.
pub(in crate::bots) fn horizon(threats: &[Threat], was: &Seen, now: &Seen) -> i32 {
    if !was.fights || !now.fights || was.is_engaged || now.is_engaged || was.troop == 0 {
        return i32::MAX;
    }
    let armed = threats.iter().filter(|it| it.is_armed);
    let (nearest, reach) =
        armed.fold((i32::MAX, 0), |(gap, reach), it| (it.gap.min(gap), it.reach.max(reach)));
    nearest.max(reach).saturating_add(now.gait.pace as i32)
}

/// About how far a target is from a block's front, and by how many degrees it is not ahead of it.
#[inline]
pub(super) fn lie_of(from: &Block, target: &Block, is_near: bool) -> (i64, i64) {
    let (right, ahead) = from.locate(match is_near {
        true => target.nearest(from.nearest(target.nearest(from.centre))),
        false => target.centre,
    });
    let (aside, ahead) =
        ((mils(right).abs() - mils(from.width) / 2).max(0), mils(ahead) - mils(from.depth) / 2);
    let degrees = 90 * aside / (aside + ahead.abs()).max(1);
    let far = ((aside * aside + ahead * ahead) as f64).sqrt() as i64;
    (far, if ahead < -20 { 180 - degrees } else { degrees })
}

impl Threat {
    /// Takes in an attack, with the percentage of it that can be made next turn, and the thousandths of a turn
    /// until it can be made and until it is near.
    #[inline(always)]
    fn heed(&mut self, harm: i64, [next, short, to_go]: [i64; 3], best_gap: i32) {
        let near = nearness(short.max(0) + 250);
        let soon = (harm * near * near / 1_000_000) as i32;
        if soon > self.soon || !self.is_armed {
            (self.soon, self.best_gap) = (soon, best_gap);
        }
        self.next = self.next.max((harm * next / 100) as i32);
        self.nearness = self.nearness.max(nearness(to_go) as i32);
        self.is_armed = true;
    }
}

impl Threats<'_> {
    /// What a unit could do next turn to a whole one of another's type. That will do for a target that is far off.
    #[inline(always)]
    fn usual_openings(&mut self, values: &[i64], pair @ [a, b]: [&Seen; 2]) -> Openings {
        let key = a.keys[1] ^ b.troop.rotate_left(29);
        self.known
            .usual_openings
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.learn_usual_openings(key, values, pair))
    }

    #[cold]
    fn learn_usual_openings(&mut self, key: u64, values: &[i64], pair: [&Seen; 2]) -> Openings {
        *self.known.usual_openings.entry(key).or_insert_with(|| {
            let pair = pair.map(|it| &values[self.book.table.row(Class::Piece, it.index)..]);
            let best = |is_a_charge| self.book.best_opening(pair, is_a_charge, Look::AFAR);
            Openings { charge: best(true), shot: best(false) }
        })
    }

    /// Its best charge on an edge of the other as he is, or with none its best shot. `now` is its own key, if
    /// it is not to be taken as it will be next turn.
    #[inline]
    fn opening(
        &mut self,
        values: &[i64],
        pair @ [a, b]: [&Seen; 2],
        edge: Option<Edge>,
        now: Option<u64>,
    ) -> Opening {
        let how = edge.map_or(4, |it| it as u64)
            | u64::from(b.ground) << 8
            | u64::from(b.is_engaged) << 24;
        let key = mixed(now.unwrap_or(a.keys[1]) ^ b.keys[2].rotate_left(29), how);
        *self.known.openings.entry(key).or_insert_with(|| {
            let meeting = Meeting {
                is_fresh: now.is_none(),
                edge: edge.map_or(0, |it| it as u8),
                grounds: [0, b.ground, 0],
            };
            let pair = pair.map(|it| &values[self.book.table.row(Class::Piece, it.index)..]);
            let look = Look { meeting, is_engaged: b.is_engaged, are_whole: [false; 2] };
            if edge.is_some() {
                self.book.best_charge(pair, look)
            } else {
                self.book.best_opening(pair, false, look)
            }
        })
    }

    /// The share of a block that would go off the table if it were driven that way, in thousandths.
    pub(in crate::bots) fn lack_of_room(&self, block: &Block, way: Edge) -> i64 {
        let size = self.book.table.land.size();
        let Point { x, y } = block.centre;
        if x.min(y).min(size.x - x).min(size.y - y) > RETREAT + block.width {
            return 0;
        }
        let heading = block.faced(way);
        // Each corner goes the same way, and the first to come to an edge decides.
        let far = heading.advanced(RETREAT).centre;
        let run = |at: Length, by: Length, side: Length| match mils(by) {
            0 => mils(RETREAT),
            by => mils(if by > 0 { side - at } else { at }).max(0) * mils(RETREAT) / by.abs(),
        };
        let room = heading
            .corners()
            .into_iter()
            .map(|it| run(it.x, far.x - x, size.x).min(run(it.y, far.y - y, size.y)))
            .min();
        1000 * (mils(RETREAT) - room.unwrap_or(0)).max(0) / mils(RETREAT)
    }

    /// `others` may be in the way of a charge.
    pub(in crate::bots) fn of_blocks(
        &mut self,
        values: &[i64],
        pair @ [from, to]: [&Seen; 2],
        others: &[Seen],
    ) -> Threat {
        if from.is_engaged {
            return Threat { nearness: 1000, is_armed: true, gap: i32::MAX, ..Threat::default() };
        }
        let (own, mark, pace) = (&from.base.block, &to.base.block, from.gait.pace);
        let Openings { mut charge, mut shot } = self.usual_openings(values, pair);
        shot.range *= i32::from(!to.is_engaged);
        let reach = charge.range.max(if shot.range > 0 { shot.range + pace as i32 } else { 0 });
        let is_near =
            !own.is_far_from(mark, Length::mils(shot.range.max(charge.range) + pace as i32));
        let (far, degrees) = lie_of(own, mark, is_near);
        // A wheel costs what its outer corner travels, or else the block turns about.
        let wheel = |degrees: i64| match from.gait.turns_freely {
            true => 0,
            false => {
                let arc = |degrees: i64| mils(own.width) * degrees.max(0) * 7 / 400;
                arc(degrees).min(pace / 2 + arc(180 - degrees))
            }
        };
        let to_face = wheel(degrees);
        let run = far + to_face - if degrees <= 60 { to_face } else { wheel(60) } / 2;
        if charge.range > 0 && run <= i64::from(charge.range) + pace / 4 {
            // One flank is taken to be as good as the other.
            let edge = mark.edge_toward(own.centre);
            charge = self.opening(
                values,
                pair,
                Some(if edge == Edge::Left { Edge::Right } else { edge }),
                None,
            );
            let lack = if edge == Edge::Front {
                to.lack_of_room
            } else {
                self.lack_of_room(mark, edge.opposite())
            };
            charge.harm += (self.edge * to.worth * lack / 100_000) as i32;
        }
        if shot.range > 0 && far <= i64::from(shot.range) + pace {
            shot = self.opening(values, pair, None, None);
        }
        let (mut threat, mut charging) =
            (Threat { gap: far as i32, reach, ..Threat::default() }, 0);
        if shot.range > 0 {
            let turn = if shot.is_all_round { 0 } else { degrees - ARC };
            let short =
                (far - i64::from(shot.range)).max(0) + if turn > 0 { wheel(turn) } else { 0 };
            let next = if far <= shot.range.into() && turn <= 0 {
                100
            } else {
                70 * i64::from(short <= pace)
            };
            let detour = if short > 0 { from.prospects.detour } else { 0 };
            let turns =
                [next, (short + detour) * 1000 / pace, (short + detour + to_face / 4) * 500 / pace];
            threat.heed(i64::from(shot.harm).clamp(0, to.worth), turns, shot.range);
        }
        if charge.range > 0 {
            let is_screen = |it: &Seen| {
                it.fights
                    && it.index != from.index
                    && it.index != to.index
                    && !it.base.block.is_far_from(own, Length::mils(charge.range))
                    && it.base.block.is_crossed_by(own.centre, mark.nearest(own.centre))
            };
            let is_open =
                run <= charge.range.into() && charge.harm > 0 && !others.iter().any(is_screen);
            charging = i32::from(is_open) * charge.harm;
            let run = run + from.prospects.detour;
            let turns = [
                100 * i64::from(is_open),
                (run - i64::from(charge.range)) * 1000 / pace,
                (run + to_face / 4) * 500 / pace,
            ];
            threat.heed(i64::from(charge.harm).clamp(0, to.worth), turns, 0);
        }
        Threat { direct: charging, ..threat }
    }

    /// Of some attacks, the best that the rules allow a unit as it stands. Its `threats` are on all the pieces.
    pub(in crate::bots) fn shot(
        &mut self,
        machine: &mut Machine,
        attacks: &[RoutineId],
        (by, seen): (&Seen, &[Seen]),
        threats: &[Threat],
    ) -> Shot {
        let (book, mut shots) = (self.book, Vec::new());
        let row = |it: &Seen| book.table.row(Class::Piece, it.index);
        let mut now = None;
        for (target, threat) in
            seen.iter().zip(threats).filter(|it| it.1.is_armed && !it.0.is_engaged)
        {
            let values = &machine.world.values;
            if threat.gap > self.usual_openings(values, [by, target]).shot.range + 250 {
                continue;
            }
            let now = *now.get_or_insert_with(|| {
                mixed(book.key(&values[row(by)..], &book.insight.of_attacker, false), 1)
            });
            let Opening { harm, action, is_all_round, .. } =
                self.opening(values, [by, target], None, Some(now));
            let may_bear =
                is_all_round || lie_of(&by.base.block, &target.base.block, true).1 <= ARC + 20;
            shots.extend((harm > 0 && may_bear && attacks.contains(&action)).then_some((
                -harm,
                threat.gap,
                target.index,
                action,
            )));
        }
        shots.sort_unstable();
        let side = machine.world.values[row(by) + row::SIDE];
        let best = shots.into_iter().take(3).find(|it| {
            machine.check(it.3, side, &[row(by) as i64, row(&seen[it.2]) as i64]).is_ok()
        });
        best.map_or(Shot::default(), |it| Shot { harm: (-it.0).into(), target: it.2 })
    }
}
