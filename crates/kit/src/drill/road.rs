//! Marching along a road, and round its bends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use sandtable_table::{Angle, Edge, Length, Point};

use super::routes::HERE;
use super::{Leg, March, Marcher};

/// A road is searched in steps of this length, ahead and to the right of the block.
const STEP: Length = Length::mils(500);
/// No more of it is searched than this many steps.
const MOST_STEPS: usize = 4000;

impl Marcher<'_> {
    /// The same, with its middle kept to some kinds of terrain.
    pub fn keeping_to(&self, road: u64) -> Self {
        Self { road, ..*self }
    }

    /// Follows the road that it keeps to, as far as the point of that which is nearest to a goal. A
    /// column snakes round a bend, so it pays only for the distance.
    pub fn round_bends(&self, goal: Point, facing: Option<Angle>) -> March {
        let (way, mut march) = (self.way_by_road(goal), self.follow(&[]));
        let mut left = &way[..];
        while march.stop.is_none() {
            let from = march.block.centre;
            let Some(last) = left.iter().rposition(|&to| self.is_all_road(from, to)) else { break };
            if from.distance(left[last]) >= HERE {
                self.make(&mut march, Leg::Pivot(Angle::bearing(from, left[last])));
                self.make(&mut march, Leg::Go(Edge::Front, from.distance(left[last])));
            }
            left = &left[last + 1..];
        }
        let turn = facing.map_or(0, |facing| march.block.turn_to(facing));
        self.make(&mut march, Leg::Wheel(turn));
        march
    }

    /// Facings are whole degrees, so a line must keep a little way in from the verge.
    fn is_all_road(&self, from: Point, to: Point) -> bool {
        let (way, far) = (i64::from(Angle::bearing(from, to)), from.distance(to));
        let is_road = |end: Point| {
            let mut steps =
                (1..=far.as_mils() / HERE.as_mils()).map(|nth| from.toward(end, HERE * nth));
            steps.all(|point| self.land.has(self.road, point))
        };
        far <= STEP * 2
            || [-1, 1].into_iter().all(|off| is_road(from.ahead(Angle::degrees(way + off), far)))
    }

    /// Dijkstra's search over the road, for the steps to the point of it that is nearest to a goal.
    fn way_by_road(&self, goal: Point) -> Vec<Point> {
        let place = |(right, ahead): (i32, i32)| self.start.point(STEP * right, STEP * ahead);
        let mut came_from = FxHashMap::default();
        let mut open = BinaryHeap::from([Reverse((Length::ZERO, (0, 0), (0, 0)))]);
        let mut best = (Length::MAX, (0, 0));
        while let Some(Reverse((far, here, before))) = open.pop() {
            if came_from.len() == MOST_STEPS || far > self.allowance * 2 {
                break;
            }
            if came_from.contains_key(&here) {
                continue;
            }
            came_from.insert(here, before);
            best = best.min((place(here).distance(goal), here));
            for (right, ahead) in
                (-1..=1).flat_map(|right| (-1..=1).map(move |ahead| (right, ahead)))
            {
                let next = (here.0 + right, here.1 + ahead);
                let step = if right * ahead == 0 { STEP } else { STEP * 99 / 70 };
                let is_road =
                    || self.land.has(self.road, place(next)) && self.cost_at(place(next)) > 0;
                if !came_from.contains_key(&next) && is_road() {
                    open.push(Reverse((far + step, next, here)));
                }
            }
        }
        let back = std::iter::successors(Some(best.1), |at| {
            came_from.get(at).copied().filter(|it| it != at)
        });
        let mut way = Vec::from_iter(back.map(place));
        way.reverse();
        way.extend((best.0 <= STEP).then_some(goal));
        way
    }
}
