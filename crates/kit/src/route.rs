//! Ways round ground that a piece cannot enter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_table::{Length, Point};

use crate::{Base, Field, Land, clamped};

/// The grid has no more than so many squares to the table's longer side.
const MOST_SQUARES: i32 = 48;
const COLUMNS: i32 = MOST_SQUARES + 3;

pub(crate) const NEIGHBOURS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The shortest ways to one goal, from the corners of a grid. That is laid from the goal, so both
/// sides of a table fare alike.
pub struct Ways {
    goal: Point,
    square: Length,
    /// The goal's column and row.
    origin: (i32, i32),
    /// Whether each area cannot be entered. One that the goal is in can, so that ways lead to its edge.
    is_barred: Vec<bool>,
    /// For each corner, how far it is to the goal, and the next corner on the way.
    corners: Vec<(Length, i32)>,
}

impl Field<'_> {
    /// The point to make for on the way to a goal: the goal itself if the line to it is open or there
    /// is no way at all, and otherwise the first turn of the shortest way round.
    pub fn way_to(&self, from: Point, goal: Point) -> Point {
        let mut ways = Ways::unexplored(self, goal);
        if !ways.is_open(self.land, from, ways.goal) {
            ways.explore(self.land, Some(from));
        }
        ways.first_turn(self.land, from).unwrap_or(goal)
    }

    /// The ways to a goal from all over the table.
    pub fn ways_to(&self, goal: Point) -> Ways {
        let mut ways = Ways::unexplored(self, goal);
        ways.explore(self.land, None);
        ways
    }
}

impl Ways {
    fn unexplored(Field { land, costs, .. }: &Field, goal: Point) -> Self {
        let (goal, size) = (clamped(goal, land.size()), land.size());
        let square = (size.x.max(size.y) / MOST_SQUARES + Length::mils(1)).max(Length::INCH);
        let origin =
            (1 + goal.x.as_mils() / square.as_mils(), 1 + goal.y.as_mils() / square.as_mils());
        let areas = land.areas().iter().enumerate();
        let is_barred =
            areas.map(|(at, area)| costs[area.kind] <= 0 && land.area_at(goal) != Some(at));
        Self { goal, square, origin, is_barred: is_barred.collect(), corners: Vec::new() }
    }

    fn point(&self, corner: i32) -> Point {
        let (east, south) = (corner % COLUMNS - self.origin.0, corner / COLUMNS - self.origin.1);
        Point::new(self.goal.x + self.square * east, self.goal.y + self.square * south)
    }

    fn is_open(&self, land: &Land, from: Point, to: Point) -> bool {
        let is_barred = |area: Option<usize>| area.is_some_and(|area| self.is_barred[area]);
        !is_barred(land.area_at(to))
            && (land.leeway(to) >= from.distance(to)
                || !land.runs(from, to).any(|run| is_barred(run.area)))
    }

    /// Dijkstra's search outward from the goal, which is A* if only the way from one point is wanted.
    fn explore(&mut self, land: &Land, until: Option<Point>) {
        let start = self.origin.1 * COLUMNS + self.origin.0;
        self.corners = vec![(Length::MAX, start); (COLUMNS * COLUMNS) as usize];
        self.corners[start as usize].0 = Length::ZERO;
        let left = |point: Point| until.map_or(Length::ZERO, |until| point.distance(until));
        let mut open = BinaryHeap::from([Reverse((left(self.goal), start))]);
        while let Some(Reverse((hope, corner))) = open.pop() {
            let (here, far) = (self.point(corner), self.corners[corner as usize].0);
            if hope > far + left(here) {
                continue;
            }
            if until.is_some_and(|it| left(here) <= self.square && self.is_open(land, it, here)) {
                return;
            }
            for (east, south) in NEIGHBOURS {
                let next = corner + south * COLUMNS + east;
                let far = far + if east * south == 0 { self.square } else { self.square * 99 / 70 };
                if self.corners.get(next as usize).is_none_or(|known| known.0 <= far) {
                    continue;
                }
                let there = self.point(next);
                // No piece can stand on the very edge of the table.
                let margin = Base::round(there, Length::INCH / 2).margin(land.size());
                if margin >= Length::ZERO && self.is_open(land, here, there) {
                    self.corners[next as usize] = (far, corner);
                    open.push(Reverse((far + left(there), next)));
                }
            }
        }
    }

    /// The best of the corners round a point that can be reached from it.
    fn corner_by(&self, land: &Land, from: Point) -> Option<i32> {
        let along =
            |at: Length, goal: Length| (at - goal).as_mils().div_euclid(self.square.as_mils());
        let first = (self.origin.1 + along(from.y, self.goal.y)) * COLUMNS
            + self.origin.0
            + along(from.x, self.goal.x);
        let mut round = [0, 1, COLUMNS, COLUMNS + 1].map(|step| {
            (self.corners.get((first + step) as usize).map_or(Length::MAX, |it| it.0), first + step)
        });
        round.sort_unstable();
        let mut reached = round.into_iter().filter(|it| it.0 < Length::MAX).map(|it| it.1);
        reached.find(|&corner| self.is_open(land, from, self.point(corner)))
    }

    /// How much longer the way from a point is than it would be over open ground.
    pub fn detour(&self, land: &Land, from: Point) -> Length {
        self.corner_by(land, from).map_or(Length::ZERO, |corner| {
            let (east, south) = (
                (corner % COLUMNS - self.origin.0).abs(),
                (corner / COLUMNS - self.origin.1).abs(),
            );
            let straight =
                self.square * (east - south).abs() + self.square * 99 / 70 * east.min(south);
            self.corners[corner as usize].0 - straight
        })
    }

    /// The furthest point on the way that is in an open line from another, if the way has a turn.
    pub fn first_turn(&self, land: &Land, from: Point) -> Option<Point> {
        let next = |&corner: &i32| Some(self.corners[corner as usize].1).filter(|&it| it != corner);
        let way = std::iter::successors(self.corner_by(land, from), next).map(|it| self.point(it));
        way.take_while(|&turn| self.is_open(land, from, turn)).last().filter(|&it| it != self.goal)
    }
}
