//! How far each attack reaches and what it is worth, found by trying it with two units on open ground.

use sandtable_table::Edge;

use crate::book::Book;
use crate::bots::harm::{MOST_KEPT, Meeting, aimed, kept, mixed};
use crate::bots::insight::Read;
use crate::bots::mind::{Judge, Mind};
use crate::code::RoutineId;
use crate::kinds::row;
use crate::machine::Machine;

/// The longest range that is looked for, and how closely, in thousandths of an inch.
const FURTHEST: i64 = 96_000;
const NEAR_ENOUGH: i64 = 50;

/// An action that one unit does to another.
pub(in crate::bots) struct Attack {
    pub(in crate::bots) action: RoutineId,
    /// Whether the attacker moves in making it.
    pub(in crate::bots) is_a_charge: bool,
    /// The phases in which it is offered, however indirectly.
    pub(in crate::bots) offered_in: Vec<RoutineId>,
    /// The fields that it reads, of either unit.
    pub(in crate::bots) reads: Vec<Read>,
}

/// An attack by one unit on another.
#[derive(Clone, Copy, Default)]
pub(in crate::bots) struct Opening {
    /// The greatest gap, straight ahead; 0 if it cannot be made.
    pub(super) range: i32,
    /// Whether it reaches as far to the side.
    pub(super) is_all_round: bool,
    /// The harm done, less that taken.
    pub(super) harm: i32,
    pub(super) action: RoutineId,
}

/// The best attack in which a unit moves, and the best in which it does not.
#[derive(Clone, Copy, Default)]
pub(in crate::bots) struct Openings {
    pub(super) charge: Opening,
    pub(super) shot: Opening,
}

impl Book {
    /// A charge on a unit that `is_engaged` is taken to cost nothing, since it would have struck at somebody.
    pub(super) fn openings(
        &self,
        pair: [&[i64]; 2],
        meeting: Meeting,
        is_engaged: bool,
    ) -> Openings {
        let mut best = Openings::default();
        for attack in self.insight.formed.iter().flatten() {
            let opening = self.opening(attack, pair, meeting, is_engaged);
            let best = if attack.is_a_charge { &mut best.charge } else { &mut best.shot };
            if opening.range > 0 && (best.range == 0 || opening.harm > best.harm) {
                *best = opening;
            }
        }
        best
    }

    fn opening(
        &self,
        attack: &Attack,
        [attacker, target]: [&[i64]; 2],
        meeting: Meeting,
        is_engaged: bool,
    ) -> Opening {
        let key = |values: &[i64], reads: &[Read], is_fresh| self.key(values, reads, is_fresh);
        let own = mixed(key(attacker, &attack.reads, meeting.is_fresh), attack.action as u64);
        let set_up = |reads: &[Read]| {
            let mut machine = self.bare();
            let pieces = [
                self.stand_in(&mut machine, attacker, &attack.reads, meeting.is_fresh),
                self.stand_in(&mut machine, target, reads, true),
            ];
            (machine, pieces)
        };

        let known = &self.insight.openings;
        let reach = kept(known, (mixed(own, key(target, &[], true)), MOST_KEPT), || {
            let (mut machine, pieces) = set_up(&[]);
            self.reach_of(&mut machine, attack.action, pieces)
        });
        if reach.range == 0 {
            return reach;
        }

        // Only a charge is taken to depend on the edge that it strikes.
        let meeting =
            Meeting { edge: if attack.is_a_charge { meeting.edge } else { 0 }, ..meeting };
        let is_free = is_engaged && attack.is_a_charge;
        let how =
            u64::from(meeting.edge) | u64::from(meeting.grounds[1]) << 8 | u64::from(is_free) << 24;
        kept(known, (mixed(mixed(own, key(target, &attack.reads, true)), how), MOST_KEPT), || {
            let (mut machine, [a, b]) = set_up(&attack.reads);
            self.arrange(&mut machine, [a, b], meeting, (0, i64::from(reach.range) * 2 / 3));
            let (ways, side) = (
                aimed(&mut machine, attack.action, a, b as i64),
                machine.world.values[a + row::SIDE],
            );
            let judge = Judge::stakes(
                self,
                &mut machine,
                vec![(a, if is_free { 0 } else { 100 }), (b, -100)],
                self.rules.styles[0].weights.melee,
            );
            let (before, mut mind) =
                (machine.world.clone(), Mind::new(self, machine, side, judge, 0));
            let harms = ways.iter().map(|args| {
                mind.machine.copy(&before);
                mind.machine.renew();
                mind.machine.enter(attack.action, side, args);
                mind.try_out(if self.rules.forecast.is_some() {
                    &[]
                } else {
                    &self.insight.clashes
                })
            });
            harms.max().map_or(Opening::default(), |harm| Opening {
                harm: harm.min(i32::MAX.into()) as i32,
                ..reach
            })
        })
    }

    fn reach_of(&self, machine: &mut Machine, action: RoutineId, pieces: [usize; 2]) -> Opening {
        let meeting = Meeting { is_fresh: true, edge: Edge::Front as u8, grounds: [0; 3] };
        let mut reaches = |edge: Edge, gap: i64| {
            self.arrange(machine, pieces, meeting, (edge as usize, gap));
            !aimed(machine, action, pieces[0], pieces[1] as i64).is_empty()
        };
        let Some(mut near) =
            [1000, 3000, 6000, 12_000].into_iter().find(|&gap| reaches(Edge::Front, gap))
        else {
            return Opening::default();
        };
        let mut far = FURTHEST;
        while far - near > NEAR_ENOUGH {
            let middle = near.midpoint(far);
            *if reaches(Edge::Front, middle) { &mut near } else { &mut far } = middle;
        }
        Opening {
            range: far as i32,
            is_all_round: reaches(Edge::Rear, near * 2 / 3),
            harm: 0,
            action,
        }
    }
}
