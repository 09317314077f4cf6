//! The moves of generals and casters, who go through friends and over any ground but a river.

use sandtable_engine::{Context, Halt, Weight};
use sandtable_table::{Angle, Block, Length, Point};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, Leader, LeaderId, Step, UnitId};
use super::ground::{CELL, Going};
use super::leaders::join;
use super::scenario::Pace;
use super::words::{Tense, inches};

/// Where a general or caster is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    To(Point),
    Join(UnitId),
}

/// Where he gets to.
#[derive(Clone, Debug)]
pub(crate) struct Ride {
    /// From where he starts to where he stops.
    pub path: Vec<Point>,
    pub spent: Length,
    pub allowance: Length,
    pub with: Option<UnitId>,
}

impl Ride {
    pub(crate) fn end(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    pub(crate) fn make(&self, battle: &mut Battle, leader: LeaderId) {
        match self.with {
            Some(unit) => join(battle, leader, unit),
            None => (battle[leader].with, battle[leader].at) = (None, self.end()),
        }
    }
}

impl Tma6 {
    pub(crate) fn leaders_pace(&self) -> Pace {
        let roll = self.settings.variable_movement.then_some(self.rolls.general_rolled_move);
        Pace { usual: self.settings.general_move, roll }
    }

    /// Why a general or caster of the active side can be given no order in this step, if he cannot.
    pub(crate) fn leaders_hindrance(
        &self,
        battle: &Battle,
        leader: LeaderId,
    ) -> Option<&'static str> {
        if battle.step == Step::SecondMove {
            Some("cannot move a second time")
        } else if battle[leader].with.is_some_and(|unit| battle.is_engaged(unit)) {
            Some("cannot leave a melee")
        } else {
            None
        }
    }

    /// The active side's generals and casters who may be given an order.
    pub(crate) fn riders(&self, battle: &Battle) -> impl Iterator<Item = LeaderId> {
        battle.staff(battle.active).filter(|&it| self.leaders_hindrance(battle, it).is_none())
    }

    /// The most that a general's or caster's move can turn out to be.
    pub(crate) fn leaders_reach(&self) -> Length {
        let pace = self.leaders_pace();
        pace.roll.map_or(pace.usual, |_| Length::inches(self.lore.leaders_move.most()))
    }

    /// Straight there, or by a bridge or ford if a river is in the way and that ends nearer.
    pub(crate) fn plan_ride(
        &self,
        battle: &Battle,
        leader: LeaderId,
        errand: Errand,
        allowance: Length,
    ) -> Ride {
        // His unit may have charged since he was given the order.
        let Leader { at, with, .. } = battle[leader];
        if with.is_some_and(|unit| battle.is_engaged(unit)) {
            return Ride { path: vec![at], spent: Length::ZERO, allowance, with };
        }
        let direct = self.ride_by(battle, leader, None, errand, allowance);
        let goal = match errand {
            Errand::To(point) => point,
            Errand::Join(unit) => battle.place_of(unit),
        };
        let mut way = self.ground.along(battle[leader].at, goal);
        if !self.ground.kinds.has(Going::WATER) || !way.any(|going| going.has(Going::WATER)) {
            return direct;
        }
        let near =
            self.ground.crossings.iter().filter(|it| it.distance(battle[leader].at) < allowance);
        let detours = near.map(|&via| self.ride_by(battle, leader, Some(via), errand, allowance));
        detours.fold(direct, |best, ride| {
            let miss = |ride: &Ride| {
                (ride.with.map(Errand::Join) != Some(errand), ride.end().distance(goal))
            };
            if miss(&ride) < miss(&best) { ride } else { best }
        })
    }

    fn ride_by(
        &self,
        battle: &Battle,
        leader: LeaderId,
        via: Option<Point>,
        errand: Errand,
        allowance: Length,
    ) -> Ride {
        let (seat, start, keep_off) =
            (battle[leader].seat, battle[leader].at, self.settings.keep_off);
        let stay =
            Ride { path: vec![start], spent: Length::ZERO, allowance, with: battle[leader].with };
        let mut ride = Ride { with: None, ..stay.clone() };
        if let Some(via) = via {
            let run = self.free_run(battle, leader, (start, via), keep_off, allowance);
            if run < start.distance(via) {
                return stay;
            }
            (ride.spent, ride.path) = (run, vec![start, via]);
        }
        let (from, left) = (ride.end(), allowance - ride.spent);
        let goal = match errand {
            Errand::To(point) => point,
            Errand::Join(unit) => {
                // He may go as near the enemy as the unit is, and has arrived when he touches it.
                let edge = battle[unit].block.nearest(from);
                let needed = (from.distance(edge) - self.settings.stand_size / 2).max(Length::ZERO);
                if self.free_run(battle, leader, (from, edge), Length::ZERO, left.min(needed))
                    >= needed
                {
                    ride.path.push(battle.place_of(unit));
                    return Ride { spent: ride.spent + needed, with: Some(unit), ..ride };
                }
                edge
            }
        };
        let mut run = self.free_run(battle, leader, (from, goal), keep_off, left);
        while run > Length::ZERO {
            let end = self.stand_at(seat, from.toward(goal, run));
            if self.is_vacant(battle, seat, Some(leader.into()), &end) {
                ride.path.push(end.centre);
                return Ride { spent: ride.spent + run, ..ride };
            }
            run -= CELL;
        }
        stay
    }

    /// How far he can go along a line before he comes to a river, or within `margin` of an enemy.
    fn free_run(
        &self,
        battle: &Battle,
        leader: LeaderId,
        (from, to): (Point, Point),
        margin: Length,
        most: Length,
    ) -> Length {
        let seat = battle[leader].seat;
        let rider = Block { facing: Angle::bearing(from, to), ..self.stand_at(seat, from) };
        let mut run = most.min(from.distance(to));
        for enemy in self.enemy_blocks(battle, seat) {
            if !rider.is_far_from(&enemy, run + margin) {
                run = rider.clear_run(&enemy, margin.min(rider.gap(&enemy)), run);
            }
        }
        let bank =
            self.ground.along(from, from.toward(to, run)).position(|it| it.has(Going::WATER));
        bank.map_or(run, |steps| CELL * steps as i32)
    }

    pub(super) fn ride(
        &self,
        battle: &mut Battle,
        leader: LeaderId,
        errand: Errand,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let rider = (battle[leader].seat, battle[leader].at);
        let rate = self.roll_rate(self.leaders_pace(), rider, cx, || self.name(battle, leader))?;
        let ride = self.plan_ride(battle, leader, errand, rate);
        let joins = ride.with.is_some() && ride.with != battle[leader].with;
        cx.tell(Weight::Story, || self.ride_in_words(battle, leader, &ride, Tense::Did));
        ride.make(battle, leader);
        if joins {
            self.note(cx, Rule::LeaderJoins, battle, leader);
        }
        Ok(())
    }

    pub(super) fn ride_in_words(
        &self,
        battle: &Battle,
        leader: LeaderId,
        ride: &Ride,
        tense: Tense,
    ) -> String {
        let moves = format!("{} {}", tense.verb("move", "moved"), inches(ride.spent));
        let deed = match (battle[leader].with, ride.with) {
            (before, Some(unit)) if before != Some(unit) => {
                format!("{} {}", tense.verb("join", "joined"), self.name(battle, unit))
            }
            (Some(unit), None) => {
                format!("{} {} and {moves}", tense.verb("leave", "left"), self.name(battle, unit))
            }
            (None, None) if ride.spent > Length::ZERO => moves,
            _ => tense.verb("stand still", "stood still").to_owned(),
        };
        tense.sentence(&self.name(battle, leader), &deed)
    }
}
