//! How far each attack reaches and what it is worth, found by trying it with two units on open ground.

use sandtable_table::Edge;

use crate::book::Book;
use crate::bots::harm::{MOST_KEPT, Meeting, aimed};
use crate::bots::insight::Read;
use crate::bots::mind::{Judge, Mind};
use crate::code::RoutineId;
use crate::kinds::row;
use crate::machine::Machine;
use crate::memo::{kept, mixed};

/// The longest range that is looked for, and how closely, in thousandths of an inch.
const FURTHEST: i64 = 96_000;
const NEAR_ENOUGH: i64 = 50;

/// An action that one unit does to another.
pub(crate) struct Attack {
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

/// How an attack is tried.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) meeting: Meeting,
    /// A charge on a unit that is engaged is taken to cost nothing, since it would have struck at somebody.
    pub(super) is_engaged: bool,
    /// Whether the attacker, and the target, are taken for whole units of their troop types.
    pub(super) are_whole: [bool; 2],
}

impl Look {
    /// On a whole unit, from its front, in the open.
    pub(super) const AFAR: Self =
        Self { meeting: IN_THE_OPEN, is_engaged: false, are_whole: [false, true] };
}

const IN_THE_OPEN: Meeting = Meeting { is_fresh: true, edge: Edge::Front as u8, grounds: [0; 3] };

impl Book {
    /// There are too many ways for two units to meet to try a charge in each. So what the edge, the ground and a
    /// melee add to it is taken to be what they add between whole units.
    pub(super) fn best_charge(&self, pair: [&[i64]; 2], look: Look) -> Opening {
        let plain = |are_whole| self.best_opening(pair, true, Look { are_whole, ..Look::AFAR });
        let (charge, so) = (
            plain(look.are_whole),
            self.best_opening(pair, true, Look { are_whole: [true; 2], ..look }),
        );
        Opening { harm: charge.harm.saturating_add(so.harm - plain([true; 2]).harm), ..charge }
    }

    /// The best of the attacks that are charges, or of those that are not.
    pub(super) fn best_opening(&self, pair: [&[i64]; 2], is_a_charge: bool, look: Look) -> Opening {
        let attacks =
            self.insight.formed.iter().flatten().filter(|it| it.is_a_charge == is_a_charge);
        let openings =
            attacks.map(|attack| self.opening(attack, pair, look)).filter(|it| it.range > 0);
        openings.min_by_key(|it| -i64::from(it.harm)).unwrap_or_default()
    }

    fn opening(&self, attack: &Attack, [attacker, target]: [&[i64]; 2], look: Look) -> Opening {
        let Look { meeting, is_engaged, are_whole } = look;
        let [of_attacker, of_target] =
            are_whole.map(|is_whole| if is_whole { &[] } else { &attack.reads[..] });
        let key = |values: &[i64], reads: &[Read], is_fresh| self.key(values, reads, is_fresh);
        let own = mixed(key(attacker, of_attacker, meeting.is_fresh), attack.action as u64);
        let set_up = |target: &[i64], reads: &[Read]| {
            let mut machine = self.bare();
            let pieces = [
                self.stand_in(&mut machine, attacker, of_attacker, meeting.is_fresh),
                self.stand_in(&mut machine, target, reads, true),
            ];
            (machine, pieces)
        };

        let known = &self.insight.openings;
        let reach_to = |target: &[i64], likely: &dyn Fn() -> Option<Opening>| {
            kept(known, (mixed(own, key(target, &[], true)), MOST_KEPT), || {
                let (mut machine, pieces) = set_up(target, &[]);
                self.reach_of(&mut machine, attack.action, pieces, likely())
            })
        };
        // It most likely reaches any unit as far as it does one of its own type.
        let is_alike = !self.insight.are_sides_alike || attacker[row::TROOP] == target[row::TROOP];
        let reach = reach_to(target, &|| (!is_alike).then(|| reach_to(attacker, &|| None)));
        if reach.range == 0 {
            return reach;
        }

        // Only a charge is taken to depend on the edge that it strikes.
        let meeting =
            Meeting { edge: if attack.is_a_charge { meeting.edge } else { 0 }, ..meeting };
        let is_free = is_engaged && attack.is_a_charge;
        let how = u64::from(meeting.edge)
            | u64::from(meeting.grounds[1]) << 8
            | u64::from(is_free) << 24
            | 1 << 32;
        kept(known, (mixed(mixed(own, key(target, of_target, true)), how), MOST_KEPT), || {
            let (mut machine, [a, b]) = set_up(target, of_target);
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

    fn reach_of(
        &self,
        machine: &mut Machine,
        action: RoutineId,
        pieces: [usize; 2],
        likely: Option<Opening>,
    ) -> Opening {
        let mut reaches = |edge: Edge, gap: i64| {
            self.arrange(machine, pieces, IN_THE_OPEN, (edge as usize, gap));
            !aimed(machine, action, pieces[0], pieces[1] as i64).is_empty()
        };
        if let Some(likely) = likely
            && likely.range > 0
            && reaches(Edge::Front, i64::from(likely.range) - NEAR_ENOUGH)
            && !reaches(Edge::Front, likely.range.into())
        {
            return likely;
        }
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
