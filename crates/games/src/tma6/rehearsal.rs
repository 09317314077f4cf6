//! Trying out a move on a copy of the table, with no dice: for previews, checks and bots.

use super::Tma6;
use super::agenda::Task;
use super::battle::{Battle, LeaderId, UnitId, Who};
use super::contact::Attack;
use super::march::Trek;
use super::movement::turn_about;
use super::riding::{Errand, Ride};

/// What a task came to.
pub(crate) enum Rehearsal {
    Marches(Vec<(UnitId, Trek)>),
    Charge(UnitId, Attack),
    Ride(LeaderId, Ride),
    /// Whether there was room for it.
    Drill(bool),
    Nothing,
}

impl Tma6 {
    /// Carries out a task of the movement step as if every move were rolled at its best, and every
    /// charge struck home.
    pub(crate) fn rehearse(&self, battle: &mut Battle, task: &Task) -> Rehearsal {
        let treks = match *task {
            Task::March { unit, to, facing, share } => {
                vec![(
                    unit,
                    self.route(battle, unit, (to, facing), (self.best_rate(&battle[unit]), share)),
                )]
            }
            Task::Group { ref units, distance } => {
                let rate = self.slowest(battle, units).map(|unit| self.best_rate(&battle[unit]));
                self.group_route(battle, units, distance, rate.unwrap_or_default())
            }
            Task::Charge { unit, target, share } => {
                return self.rehearse_charge(battle, unit, target, share);
            }
            Task::Ride { leader, to } => return self.rehearse_ride(battle, leader, Errand::To(to)),
            Task::Join { leader, unit } => {
                return self.rehearse_ride(battle, leader, Errand::Join(unit));
            }
            Task::Reform { unit } => return Rehearsal::Drill(self.change_formation(battle, unit)),
            Task::TurnAbout { unit } => {
                turn_about(&mut battle[unit]);
                return Rehearsal::Drill(true);
            }
            Task::Cast(_) | Task::Retreat { .. } | Task::Pursue { .. } => {
                return Rehearsal::Nothing;
            }
        };
        treks.iter().for_each(|(unit, trek)| drop(self.travel(battle, *unit, trek)));
        Rehearsal::Marches(treks)
    }

    fn rehearse_ride(&self, battle: &mut Battle, leader: LeaderId, errand: Errand) -> Rehearsal {
        let ride = self.plan_ride(battle, leader, errand, self.leaders_reach());
        ride.make(battle, leader);
        Rehearsal::Ride(leader, ride)
    }

    fn rehearse_charge(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        target: Who,
        share: i32,
    ) -> Rehearsal {
        if !self.quarry(battle).any(|who| who == target) {
            return Rehearsal::Nothing;
        }
        let Some(attack) = self.best_attack(battle, unit, target, share) else {
            let trek =
                self.fall_short(battle, (unit, target), self.best_rate(&battle[unit]), share);
            self.travel(battle, unit, &trek);
            return Rehearsal::Marches(vec![(unit, trek)]);
        };
        self.rehearse_attack(battle, unit, &attack);
        Rehearsal::Charge(unit, attack)
    }

    /// Sends in a charge or a pursuit, with no answer from the defender.
    pub(crate) fn rehearse_attack(&self, battle: &mut Battle, unit: UnitId, attack: &Attack) {
        self.ride_down(battle, unit, &attack.trek);
        battle[unit].moved = true;
        match attack.onset {
            Some(onset) => self.engage(battle, onset, false),
            None => self.travel(battle, unit, &attack.trek),
        };
    }
}
