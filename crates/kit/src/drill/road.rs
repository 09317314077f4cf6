//! Marching along a road, and round its bends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use sandtable_table::{Angle, Block, Edge, Length, Point};

use super::routes::HERE;
use super::{Leg, March, Marcher};
use crate::field::OPEN;
use crate::route::NEIGHBOURS;

/// A road is searched in steps of this length, ahead and to the right of the block.
const STEP: Length = Length::mils(500);
/// No more of it is searched than this many steps.
const MOST_STEPS: usize = 4000;
const MOST_ROWS: usize = 40;

impl Marcher<'_> {
    /// The same, with its middle kept to some kinds of terrain.
    pub fn keeping_to(&self, road: u64) -> Self {
        Self { road, ..*self }
    }

    /// Whether any of its road that is in reach, as the crow flies, is so near to a goal.
    pub fn has_road_near(&self, goal: Point, near: Length) -> bool {
        let (from, reach) = (self.start.centre, self.afforded(Length::ZERO, self.cheapest()));
        let (line, far) =
            (Block { facing: Angle::bearing(from, goal), ..self.start }, from.distance(goal));
        if far - near >= reach {
            return false;
        }
        let (near, reach) = (near + STEP, reach + STEP);
        let steps = |length: Length| length.as_mils() / STEP.as_mils();
        let across = |radius: Length, along: Length| {
            (i64::from(steps(radius)).pow(2) - i64::from(steps(along)).pow(2)).max(0).isqrt() as i32
        };
        let is_road = |ahead: Length| {
            let wide = across(reach, ahead).min(across(near, far - ahead));
            (-wide..=wide).any(|right| self.land.has(self.road, line.point(STEP * right, ahead)))
        };
        let rows = steps((far - near).max(-reach))..=steps((far + near).min(reach));
        // It is not worth looking over more ground than the search for a way would.
        rows.clone().count() > MOST_ROWS || rows.into_iter().any(|ahead| is_road(STEP * ahead))
    }

    /// Follows the road that it keeps to, as far as the point of that which is nearest to a goal. A
    /// column snakes round a bend, so it pays only for the distance.
    pub fn round_bends(&self, goal: Point, facing: Option<Angle>) -> March {
        let (way, mut march) = (self.way_by_road(goal), self.follow(&[]));
        let mut left = &way[..];
        while march.stop.is_none() {
            let from = march.block.centre;
            let hop = |to: Point| {
                let mut hop = march.clone();
                if from.distance(to) >= HERE {
                    self.make(&mut hop, Leg::Pivot(Angle::bearing(from, to)));
                    self.make(&mut hop, Leg::Go(Edge::Front, from.distance(to)));
                }
                // A line may clip the corner of a bend between the points at which it was tried.
                let has_strayed = hop.is_spent() && self.afforded(hop.spent, OPEN) > HERE;
                (!has_strayed).then_some(hop)
            };
            let mut straight = (0..left.len()).rev().filter(|&at| self.is_all_road(from, left[at]));
            let Some((last, hop)) = straight.find_map(|at| Some((at, hop(left[at])?))) else {
                break;
            };
            (march, left) = (hop, &left[last + 1..]);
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
            self.land.has(self.road, from.toward(end, far / 2))
                && steps.all(|point| self.land.has(self.road, point))
        };
        far <= STEP * 2
            || [-1, 1].into_iter().all(|off| is_road(from.ahead(Angle::degrees(way + off), far)))
    }

    /// How dear a step to a point seems; 0 off the road. A block that hugged the verge would stray over it.
    fn effort_at(&self, point: Point) -> i32 {
        let is_road =
            |x, y| self.land.has(self.road, Point::new(point.x + HERE * x, point.y + HERE * y));
        if !is_road(0, 0) || self.cost_at(point) <= 0 {
            return 0;
        }
        if [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().all(|(x, y)| is_road(x, y)) {
            1
        } else {
            2
        }
    }

    /// Dijkstra's search over the road, for the steps to the point of it that is nearest to a goal.
    fn way_by_road(&self, goal: Point) -> Vec<Point> {
        let place = |(right, ahead): (i32, i32)| self.start.point(STEP * right, STEP * ahead);
        // How far each step is, from which it is come to, and how dear it is. One that is off the road is no way at all.
        let mut known = FxHashMap::from_iter([((0, 0), (Length::ZERO, (0, 0), 1))]);
        known.reserve(MOST_STEPS / 8);
        let mut open = BinaryHeap::from([Reverse((Length::ZERO, (0, 0)))]);
        let (mut best, mut searched) = ((Length::MAX, (0, 0)), 0);
        while let Some(Reverse((far, here))) = open.pop() {
            if searched == MOST_STEPS || far > self.allowance * 2 {
                break;
            }
            if known[&here].0 < far {
                continue;
            }
            searched += 1;
            best = best.min((place(here).distance(goal), here));
            let mut is_road = [[false; 3]; 3];
            for (right, ahead) in NEIGHBOURS {
                let (column, row) = ((right + 1) as usize, (ahead + 1) as usize);
                let next = (here.0 + right, here.1 + ahead);
                // The straight steps come first, and a slanting one must not cut a corner between two of them.

                if right * ahead != 0 && !(is_road[column][1] && is_road[1][row]) {
                    continue;
                }
                let old = known.entry(next).or_insert_with(|| {
                    let effort = self.effort_at(place(next));
                    (if effort > 0 { Length::MAX } else { Length::ZERO }, next, effort)
                });
                is_road[column][row] = old.2 > 0;
                let way = far + if right * ahead == 0 { STEP } else { STEP * 99 / 70 } * old.2;
                if way < old.0 {
                    open.push(Reverse((way, next)));
                    (old.0, old.1) = (way, here);
                }
            }
        }
        let back =
            std::iter::successors(Some(best.1), |at| Some(known[at].1).filter(|it| it != at));
        let mut way = Vec::from_iter(back.map(place));
        way.reverse();
        way.extend((best.0 <= STEP).then_some(goal));
        way
    }
}
