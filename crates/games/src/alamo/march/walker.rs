//! One piece on its way across a region: how far it gets, and where it finds room to stand.

use sandtable_engine::{Seat, Side};
use sandtable_table::{Lane, Length, Spot, Straight};

use crate::alamo::Alamo;
use crate::alamo::battle::{Battle, MEXICAN, TEXIAN, enemy_of};

/// How far from where it would stop a piece looks for room, and how many spots it tries.
const ELBOW_ROOM: Length = Length::inches(4);
const TRIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub alamo: &'a Alamo,
    pub seat: Seat,
    pub side: Side,
    pub gun: bool,
    /// The obstacles that do not stop it.
    pub past: [u8; 2],
    /// Where its last straight stretch began, and how much of its move was left there.
    pub at: Spot,
    pub left: Length,
    /// The furthest place yet found where it could stand.
    pub rest: Spot,
}

/// Why a straight walk ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Arrived,
    /// Out of distance, or up against something.
    Short,
    Contact,
    Obstacle(u8),
}

/// The end of a straight walk.
pub(super) struct Stride {
    pub stop: Stop,
    pub end: Spot,
    /// The last spot from which it could have gone on.
    pivot: Spot,
    last_free: Option<Spot>,
}

impl Walker<'_> {
    /// Walks from corner to corner toward `target`. If that is in another region, it goes straight
    /// toward it as far as it can. Its first turn is given if that has been worked out already.
    pub(super) fn walk(
        &mut self,
        battle: &Battle,
        target: Spot,
        mut known: Option<Spot>,
    ) -> Stride {
        let ground = &self.alamo.map.ground;
        loop {
            let turn = known.take().unwrap_or_else(|| {
                let reachable = ground.region(self.at) == ground.region(target);
                if reachable { ground.walk(self.at, target).1 } else { target }
            });
            let stride = self.stride(battle, self.at, turn, self.left);
            self.rest = stride.last_free.unwrap_or(self.rest);
            if stride.stop != Stop::Arrived || turn == target {
                return stride;
            }
            self.left -= ground.distance(self.at, turn);
            self.at = turn;
        }
    }

    /// What stops the walker on a spot, if anything does.
    #[inline]
    fn stop_on(&self, battle: &Battle, spot: Spot) -> Option<Stop> {
        if battle.crowd.touches(enemy_of(self.side).index(), spot) {
            return Some(Stop::Contact);
        }
        let obstacle = self.alamo.map.hazard(spot).obstacle;
        (obstacle != 0 && self.side == MEXICAN && !self.past.contains(&obstacle))
            .then_some(Stop::Obstacle(obstacle))
    }

    /// Goes straight from `from` toward `to`, for `left` at most.
    fn stride(&self, battle: &Battle, from: Spot, to: Spot, left: Length) -> Stride {
        let (way, (steps, end), stop) = self.walk_straight(battle, from, to, left);
        let is_free = |spot: &Spot| steps > 0 && battle.crowd.is_free(*spot);
        let mut passed = (1..steps).rev().map(|step| way.spot(step));
        Stride {
            stop: stop.unwrap_or(if end == to { Stop::Arrived } else { Stop::Short }),
            end,
            pivot: if stop.is_some() { way.spot(steps - 1) } else { end },
            last_free: Some(end).filter(is_free).or_else(|| passed.find(is_free)),
        }
    }

    /// Whether it must keep away from the columns' corners, and whether it is alone: with no enemy about
    /// and no corner to shun, only an obstacle can stop it in the open.
    #[inline(always)]
    fn cares(&self, battle: &Battle, from: Spot) -> (bool, bool) {
        let map = &self.alamo.map;
        let shuns_corners = self.side == TEXIAN && !map.hazard(from).near_corner;
        let enemies = battle.crowd.within(enemy_of(self.side).index(), map.ground.region(from));
        (shuns_corners, enemies == 0 && !(shuns_corners && map.is_field(from)))
    }

    /// Gives the way, the step and spot at which it ends, and what stopped the walker there.
    #[inline(always)]
    fn walk_straight(
        &self,
        battle: &Battle,
        from: Spot,
        to: Spot,
        left: Length,
    ) -> (Straight<'_>, (i32, Spot), Option<Stop>) {
        let map = &self.alamo.map;
        let (shuns_corners, alone) = self.cares(battle, from);
        let way = map.ground.straight(from, to, left);
        let (mut at, mut stop) = ((0, from), None);
        while stop.is_none()
            && let Some(next) = way.leap(at, if alone { map.hazard(at.1).steps_off } else { 1 })
            && !(shuns_corners && map.hazard(next.1).near_corner)
        {
            (at, stop) = (next, self.stop_on(battle, next.1));
        }
        (way, at, stop)
    }

    /// Makes its rest the free spot nearest the stride's end that it could have gone to instead.
    pub(super) fn settle(&mut self, battle: &Battle, stride: &Stride) {
        let ground = &self.alamo.map.ground;
        let settled = ground.region(self.rest) == ground.region(stride.end);
        let to_beat = if settled { ground.distance(self.rest, stride.end) } else { Length::MAX };
        let within = ELBOW_ROOM.min(to_beat - Length::mils(1));
        self.rest = self.find_room(battle, stride.end, stride.pivot, within).unwrap_or(self.rest);
    }

    fn find_room(&self, battle: &Battle, near: Spot, pivot: Spot, within: Length) -> Option<Spot> {
        let ground = &self.alamo.map.ground;
        let mut tries = 0;
        for spot in battle.crowd.free_beside(ground, near, within) {
            if ground.distance(self.at, spot) <= self.left {
                tries += 1;
                if self.can_reach(battle, pivot, spot) {
                    return Some(spot);
                } else if tries == TRIES {
                    break;
                }
            }
        }
        None
    }

    /// Kept apart, so that the search for room runs in registers.
    #[inline(never)]
    fn can_reach(&self, battle: &Battle, pivot: Spot, spot: Spot) -> bool {
        let (map, (shuns_corners, alone)) = (&self.alamo.map, self.cares(battle, pivot));
        let most = if alone { map.hazard(pivot).steps_off } else { 1 };
        let is_a_leap = map.ground.is_a_leap(pivot, spot, most)
            && !(shuns_corners && map.hazard(spot).near_corner);
        (is_a_leap || self.walk_straight(battle, pivot, spot, Length::MAX).1.1 == spot)
            && (pivot == self.at || map.ground.is_clear(self.at, spot))
    }

    /// The walker as it would be beyond a lane, given from its near end, if it can get there and
    /// find room; and what stops it there, if anything does.
    pub(super) fn land(
        &self,
        battle: &Battle,
        [near, far]: Lane,
        cost: Length,
    ) -> Option<(Self, Option<Stop>)> {
        let ground = &self.alamo.map.ground;
        let left = self.left - ground.distance(self.at, near) - cost;
        let barred = self.side == TEXIAN && self.alamo.map.hazard(far).near_corner;
        if left < Length::ZERO || barred || battle.man_at(far, enemy_of(self.side)).is_some() {
            return None;
        }
        let (beyond, stop) = (Self { at: far, left, ..*self }, self.stop_on(battle, far));
        let rest = if stop.is_some() {
            // The move ends in the mouth, or shoulder to shoulder with the friend who is in it.
            let mut beside = std::iter::once(far).chain(ground.neighbours(far));
            beside.find(|&spot| battle.crowd.is_free(spot) && ground.distance(far, spot) <= left)
        } else {
            beyond.find_room(battle, far, far, ELBOW_ROOM.min(left))
        };
        Some((Self { rest: rest?, ..beyond }, stop))
    }
}
