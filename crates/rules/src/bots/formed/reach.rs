//! What one block is to another: what it could do to it in this turn, in its next, and in time.

use sandtable_table::{Block, Edge, Length, Point};

use super::{Opening, Openings};
use crate::bots::appraisal::{Seen, nearness};
use crate::bots::harm::{Meeting, mixed};
use crate::bots::threats::{Threat, Threats};
use crate::code::{Class, RoutineId};
use crate::kinds::{mils, row};
use crate::machine::Machine;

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

/// About how far a target is from a block's front, and by how many degrees it is not ahead of it.
#[inline]
pub(super) fn lie_of(from: &Block, target: &Block, is_near: bool) -> (i64, i64) {
    let mut nearest = if is_near { target.nearest(from.centre) } else { target.centre };
    if is_near {
        nearest = target.nearest(from.nearest(nearest));
    }
    let (right, ahead) = from.locate(nearest);
    let (aside, ahead) =
        ((mils(right).abs() - mils(from.width) / 2).max(0), mils(ahead) - mils(from.depth) / 2);
    let degrees = 90 * aside / (aside + ahead.abs()).max(1);
    let far = ((aside * aside + ahead * ahead) as f64).sqrt() as i64;
    (far, if ahead < -20 { 180 - degrees } else { degrees })
}

impl Threats<'_> {
    #[inline]
    pub(super) fn openings(
        &mut self,
        values: &[i64],
        [a, b]: [&Seen; 2],
        edge: Edge,
        now: Option<u64>,
    ) -> Openings {
        let how = edge as u64 | u64::from(b.ground) << 8 | u64::from(b.is_engaged) << 24;
        let key = mixed(now.unwrap_or(a.keys[1]) ^ b.keys[2].rotate_left(29), how);
        *self.known.openings.entry(key).or_insert_with(|| {
            let meeting =
                Meeting { is_fresh: now.is_none(), edge: edge as u8, grounds: [0, b.ground, 0] };
            self.book.openings(
                [a, b].map(|it| &values[self.book.table.row(Class::Piece, it.index)..]),
                meeting,
                b.is_engaged,
            )
        })
    }

    /// The share of a block's worth that would go off the table, if it were driven that way.
    #[inline]
    pub(super) fn lack_of_room(&self, seen: &Seen, way: Edge) -> i64 {
        let (size, block) = (self.book.table.land.size(), &seen.base.block);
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
        seen.worth * (mils(RETREAT) - room.unwrap_or(0)).max(0) / mils(RETREAT)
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
        let mut openings = self.openings(values, pair, Edge::Front, None);
        let furthest = Length::mils(openings.shot.range.max(openings.charge.range) + pace as i32);
        let is_near = !own.is_far_from(mark, furthest);
        let edge = if is_near { mark.edge_toward(own.centre) } else { Edge::Front };
        if edge != Edge::Front {
            // One flank is taken to be as good as the other.
            openings = self.openings(
                values,
                pair,
                if edge == Edge::Left { Edge::Right } else { edge },
                None,
            );
        }
        let Openings { mut charge, mut shot } = openings;
        if is_near {
            charge.harm += (self.edge * self.lack_of_room(to, edge.opposite()) / 100) as i32;
        }
        shot.range *= i32::from(!to.is_engaged);

        let (far, degrees) = lie_of(own, mark, is_near);
        // A wheel costs what its outer corner travels, or else the block turns about.
        let wheel = |degrees: i64| match from.gait.turns_freely {
            true => 0,
            false => {
                let arc = |degrees: i64| mils(own.width) * degrees.max(0) * 7 / 400;
                arc(degrees).min(pace / 2 + arc(180 - degrees))
            }
        };
        let (mut threat, mut charging) = (Threat { gap: far as i32, ..Threat::default() }, 0);
        // It would do so much, next turn and in time, and is so far short of being able to.
        let mut heed = |opening: Opening, next: i64, short: i64, to_go: i64| {
            let (harm, near) = (
                i64::from(opening.harm).clamp(0, to.worth),
                nearness(short.max(0) * 1000 / pace + 250),
            );
            let soon = (harm * near * near / 1_000_000) as i32;
            if soon > threat.soon || !threat.is_armed {
                (threat.soon, threat.best_gap) =
                    (soon, if opening.action == shot.action { shot.range } else { 0 });
            }
            threat.next = threat.next.max((harm * next / 100) as i32);
            threat.nearness = threat.nearness.max(nearness(to_go * 500 / pace) as i32);
            threat.is_armed = true;
        };
        if shot.range > 0 {
            let turn = if shot.is_all_round { 0 } else { degrees - ARC };
            let short = (far - i64::from(shot.range)).max(0) + wheel(turn);
            let next = if far <= shot.range.into() && turn <= 0 {
                100
            } else {
                70 * i64::from(short <= pace)
            };
            let detour = if short > 0 { from.prospects.detour } else { 0 };
            heed(shot, next, short + detour, short + detour + wheel(degrees) / 4);
        }
        if charge.range > 0 {
            let run = far + wheel(degrees) - wheel(degrees.min(60)) / 2;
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
            heed(
                charge,
                100 * i64::from(is_open),
                run - i64::from(charge.range),
                run + wheel(degrees) / 4,
            );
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
            if threat.gap > self.openings(values, [by, target], Edge::Front, None).shot.range + 250
            {
                continue;
            }
            let now = *now.get_or_insert_with(|| {
                mixed(book.key(&values[row(by)..], &book.insight.of_attacker, false), 1)
            });
            let Opening { harm, action, is_all_round, .. } =
                self.openings(values, [by, target], Edge::Front, Some(now)).shot;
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
