//! The way to a post, round units and over rivers, and about how much movement it takes.

use sandtable_table::{Angle, Block, Length, Point};

use super::Sketch;
use crate::tma6::battle::UnitId;
use crate::tma6::ground::Going;
use crate::tma6::march::arc;

/// The room that is left in passing another unit.
const ELBOW_ROOM: Length = Length::mils(300);

impl Sketch<'_> {
    /// The movement that it takes to get from one place and facing to another over open ground.
    pub(super) fn effort(&self, unit: UnitId, from: &Block, to: &Block) -> Length {
        let distance = from.centre.distance(to.centre);
        if self.kind(unit).is_light() {
            return distance;
        }
        let rules = &self.game.settings;
        let about = self.pace(unit) * rules.manoeuvre_percent / 100;
        let turn = |block: &Block, facing| {
            let degrees = block.turn_to(facing).abs();
            arc(from.width, degrees).min(about + arc(from.width, 180 - degrees))
        };
        // A wheel also shifts the flag, which at the end of the way must be made good.
        let last_turn = |block: &Block| turn(block, to.facing) * 2;
        let marching = Block { facing: bearing(from, from.centre, to.centre), ..*from };
        let by_wheels = turn(from, marching.facing) + distance + last_turn(&marching);
        let (right, ahead) = from.locate(to.centre);
        let awkward = right.max(-right) + (-ahead).max(Length::ZERO);
        let by_steps = ahead.max(Length::ZERO) + awkward * rules.sidestep_cost + last_turn(from);
        by_wheels.min(by_steps)
    }

    /// The same, by way of a place where it need face no particular way.
    pub(super) fn effort_by(
        &self,
        unit: UnitId,
        from: &Block,
        via: Option<Point>,
        to: &Block,
    ) -> Length {
        let Some(via) = via else { return self.effort(unit, from, to) };
        let by = |facing| {
            let halt = Block { centre: via, facing, ..*from };
            self.effort(unit, from, &halt) + self.effort(unit, &halt, to)
        };
        by(from.facing).min(by(bearing(from, from.centre, via)))
    }

    /// Where to make for first, if a river or a unit is in the way.
    pub(super) fn detour(&self, unit: UnitId, from: Point, to: Point) -> Option<Point> {
        let crossing = self.crossing(unit, from, to);
        let to = crossing.unwrap_or(to);
        let Some(obstacle) = self.obstacle(unit, from, to) else { return crossing };
        let (table, width) = (self.game.ground.size, self.battle[unit].block.width);
        let corners = grown(&obstacle, ELBOW_ROOM, ELBOW_ROOM).corners().into_iter();
        let corners = corners.filter(|&corner| {
            let is_on_table =
                Block { centre: corner, width, depth: width, ..obstacle }.is_on(table);
            is_on_table
                && !obstacle.is_crossed_by(from, corner)
                && from.distance(corner) > Length::INCH
        });
        let length = |&corner: &Point| {
            let mut others = self.battle.standing().filter(|&other| other != unit);
            let is_taken =
                others.any(|it| self.berth(unit, it).distance_to(corner) == Length::ZERO);
            let further =
                if obstacle.is_crossed_by(corner, to) { obstacle.depth } else { Length::ZERO };
            (is_taken, from.distance(corner) + corner.distance(to) + further)
        };
        corners.min_by_key(length).or(crossing)
    }

    /// Whether the straight way is free of units and rivers.
    pub(super) fn is_open(&self, unit: UnitId, from: Point, to: Point) -> bool {
        self.obstacle(unit, from, to).is_none() && !self.is_over_water(from, to)
    }

    /// The ground about another unit that this one's flag must keep out of to get past it.
    fn berth(&self, unit: UnitId, other: UnitId) -> Block {
        let own = &self.battle[unit].block;
        grown(
            &self.battle[other].block,
            own.width / 2 - Block::SLACK,
            own.width.min(own.depth) / 2 - Block::SLACK,
        )
    }

    /// The berth of the nearest unit in the way.
    fn obstacle(&self, unit: UnitId, from: Point, to: Point) -> Option<Block> {
        let span = |a: Length, b: Length| (a - b).max(b - a);
        let middle = Point::new((from.x + to.x) / 2, (from.y + to.y) / 2);
        let (way, half) = (
            Block { centre: middle, ..self.battle[unit].block },
            span(from.x, to.x).max(span(from.y, to.y)) / 2,
        );
        let others = self
            .battle
            .standing()
            .filter(|&it| it != unit && !way.is_far_from(&self.battle[it].block, half));
        let crossed =
            others.map(|other| self.berth(unit, other)).filter(|it| it.is_crossed_by(from, to));
        let outside = |berth: &Block| {
            berth.distance_to(from) > Length::ZERO && berth.distance_to(to) > Length::ZERO
        };
        crossed.filter(outside).min_by_key(|berth| berth.distance_to(from))
    }

    fn is_over_water(&self, from: Point, to: Point) -> bool {
        let ground = &self.game.ground;
        ground.kinds.has(Going::WATER) && ground.along(from, to).any(|it| it.has(Going::WATER))
    }

    /// The near end of the best bridge or ford, or its far end for a unit that is lined up on it.
    /// A line must cross squarely, or its wings would be in the water.
    fn crossing(&self, unit: UnitId, from: Point, to: Point) -> Option<Point> {
        let ground = &self.game.ground;
        let wet =
            if self.battle[unit].column { Going::WATER } else { Going::WATER | Going::CROSSING };
        if !ground.kinds.has(Going::WATER) || !ground.along(from, to).any(|going| going.has(wet)) {
            return None;
        }
        let length = |&&at: &&Point| from.distance(at) + at.distance(to);
        let mut span = self.span(*ground.crossings.iter().min_by_key(length)?);
        if span.locate(to).1 < Length::ZERO {
            span = span.turned(180);
        }
        let (right, ahead) = span.locate(from);
        let is_lined_up = right.max(-right) <= span.width / 2 || ahead > Length::ZERO;
        Some(span.point(Length::ZERO, if is_lined_up { span.depth / 2 } else { -span.depth / 2 }))
    }

    /// A strip over a bridge or ford, laid square to the water on either hand.
    fn span(&self, centre: Point) -> Block {
        let rules = &self.game.settings;
        let frontage = rules.stand_size * rules.stands as i32;
        let strip = Block {
            depth: frontage + rules.stand_size * 2,
            ..self.game.stand_at(self.seat, centre)
        };
        let water_abreast = |strip: &Block| {
            let [left, right] = [-frontage, frontage].map(|side| strip.point(side, Length::ZERO));
            self.game.ground.along(left, right).filter(|it| it.has(Going::WATER)).count()
        };
        let turns = [90, -75, 75, -60, 60, -45, 45, -30, 30, -15, 15, 0];
        turns.map(|turn| strip.turned(turn)).into_iter().max_by_key(water_abreast).unwrap_or(strip)
    }
}

/// From a point to itself there is no bearing, and north would favour one side: the unit's own
/// facing stands in for it.
pub(super) fn bearing(unit: &Block, from: Point, to: Point) -> Angle {
    if from == to { unit.facing } else { Angle::bearing(from, to) }
}

fn grown(block: &Block, wider: Length, deeper: Length) -> Block {
    Block { width: block.width + wider * 2, depth: block.depth + deeper * 2, ..*block }
}
