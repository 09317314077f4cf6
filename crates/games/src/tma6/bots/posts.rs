//! Where each unit is making for: a place off some edge of an enemy, to shoot or charge from.

use std::cmp::Reverse;

use sandtable_table::{Block, Edge, Length, Point};

use super::Sketch;
use super::line::Role;
use super::position::HINDRANCE;
use super::worth::HIT;
use crate::tma6::battle::{Unit, UnitId};

/// How many of the nearest enemies a unit thinks of attacking.
const MOST_TARGETS: usize = 4;

/// What is taken off a post that another unit has, or from which the target cannot be seen.
const SPOILED: i64 = 2 * HIT;

/// How many times over a unit in the line counts movement that is not straight ahead.
const COHESION: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Dress,
    Shoot(UnitId),
    Charge(UnitId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    pub block: Block,
    pub purpose: Purpose,
    /// Where to make for first.
    pub via: Option<Point>,
}

impl Post {
    pub(super) fn target(&self) -> Option<UnitId> {
        match self.purpose {
            Purpose::Dress => None,
            Purpose::Shoot(target) | Purpose::Charge(target) => Some(target),
        }
    }
}

impl Sketch<'_> {
    /// What that much of the unit's movement is worth.
    pub(super) fn time_worth(&self, unit: UnitId, effort: Length) -> i64 {
        let pace = self.game.troop(&self.battle[unit]).pace.usual.max(Length::INCH);
        self.style.drive * i64::from(effort.as_mils()) / i64::from(pace.as_mils())
    }

    /// The post that is worth most, less the time that it takes to get there. `claimed` are those
    /// that friends are making for.
    pub(super) fn best_post(
        &mut self,
        unit: UnitId,
        enemies: &[UnitId],
        claimed: &[Block],
        closing: bool,
    ) -> Option<Post> {
        let from = self.battle[unit].block;
        let may_outflank = closing || self.role(unit) != Role::Screen;
        let cohesion = if self.is_in_line(unit) { COHESION } else { 0 };
        let mut hopes = Vec::new();
        for &target in enemies.iter().take(MOST_TARGETS) {
            let mark = self.battle[target].block;
            for (edge, purpose, worth) in self.attacks_on(unit, target) {
                let post =
                    Post { block: self.stance(unit, target, edge, purpose), purpose, via: None };
                let effort = self.effort(unit, &from, &post.block);
                // An enemy who is free to move will not leave a flank where it is for long.
                let patience = self.pace(unit) * if self.battle.is_engaged(target) { 3 } else { 2 };
                let is_at_hand = edge == Edge::Front || edge == mark.edge_toward(from.centre);
                if is_at_hand || (may_outflank && effort <= patience) {
                    let swerve = effort - from.locate(post.block.centre).1.max(Length::ZERO);
                    let worth = worth - self.time_worth(unit, swerve) * cohesion;
                    hopes.push((worth - self.time_worth(unit, effort), worth, post));
                }
            }
        }
        // A closer look only lowers a post's worth, so most need none.
        hopes.sort_by_key(|(hope, ..)| Reverse(*hope));
        let mut best: Option<(i64, Post)> = None;
        for (hope, worth, post) in hopes {
            let beats = |score: i64| best.is_none_or(|(best, _)| score > best);
            if !beats(hope) {
                break;
            }
            let drawbacks = self.drawbacks(unit, &post, claimed, closing);
            if beats(hope - drawbacks) {
                let via = self.detour(unit, from.centre, post.block.centre);
                let score = worth
                    - drawbacks
                    - self.time_worth(unit, self.effort_by(unit, &from, via, &post.block));
                if beats(score) {
                    best = Some((score, Post { via, ..post }));
                }
            }
        }
        best.map(|(_, post)| post)
    }

    /// What it would do off each edge of the target, and what a turn of that is worth.
    fn attacks_on(&mut self, unit: UnitId, target: UnitId) -> Vec<(Edge, Purpose, i64)> {
        let shoots = self.range(unit) > Length::ZERO && !self.battle.is_engaged(target);
        let volley = shoots.then(|| self.steady_volley_worth(unit, target));
        let is_answered = shoots && self.range(target) >= self.range(unit);
        let answer = if is_answered {
            self.steady_volley_worth(target, unit) * self.caution() / 200
        } else {
            0
        };
        let charges = self.game.can_charge(&self.battle, unit).then(|| {
            [Edge::Front, Edge::Rear]
                .map(|edge| self.threat_worth(unit, target, edge) + self.zeal())
        });
        let attack = |edge: Edge| {
            let is_flank = edge != Edge::Front;
            let (answer, liking) = if is_flank { (0, self.style.flanking) } else { (answer, 0) };
            let shoot = volley.map(|volley| (Purpose::Shoot(target), volley - answer));
            let charge =
                charges.map(|worths| (Purpose::Charge(target), worths[usize::from(is_flank)]));
            let (purpose, worth) =
                shoot.into_iter().chain(charge).max_by_key(|(_, worth)| *worth)?;
            Some((edge, purpose, worth + liking))
        };
        [Edge::Front, Edge::Left, Edge::Right, Edge::Rear].into_iter().filter_map(attack).collect()
    }

    /// In line, square to that edge of the target, and as little out of its way as may be.
    fn stance(&self, unit: UnitId, target: UnitId, edge: Edge, purpose: Purpose) -> Block {
        let (rules, wall) = (&self.game.settings, self.battle[target].block.faced(edge));
        let line = self.game.footprint(&Unit { column: false, ..self.battle[unit].clone() });
        let (right, ahead) = wall.locate(line.centre);
        let (touching, nearest) = ((wall.depth + line.depth) / 2, rules.keep_off * 3 / 2);
        let furthest = match purpose {
            Purpose::Shoot(_) => self.range(unit) * 7 / 8,
            _ => self.pace(unit) / 3,
        };
        let gap = (ahead - touching).min(furthest).max(nearest);
        let leeway = match purpose {
            Purpose::Shoot(_) => (wall.width + gap) / 2,
            _ if edge == Edge::Front => (wall.width + line.width) / 2 - rules.stand_size,
            _ => wall.width / 2 + rules.stand_size,
        };
        let place = |slide: i32| {
            let right = right.min(leeway).max(-leeway) + rules.stand_size * slide;
            Block {
                centre: wall.point(right, touching + gap),
                facing: wall.turned(180).facing,
                ..line
            }
        };
        let slides = self.role(unit) == Role::Screen
            && edge == Edge::Front
            && purpose == Purpose::Shoot(target);
        let mut places = [0, -2, 2, -4, 4, -6, 6].into_iter().filter(|_| slides).map(place);
        places.find(|it| !self.hinders(unit, it)).unwrap_or_else(|| place(0))
    }

    fn drawbacks(&self, unit: UnitId, post: &Post, claimed: &[Block], closing: bool) -> i64 {
        let (game, battle, block) = (self.game, &self.battle, &post.block);
        let Some(target) = post.target() else { return 0 };
        let mark = &battle[target].block;
        let is_barred = match post.purpose {
            Purpose::Charge(_) => {
                let lane = block.lane(block.gap(mark));
                let lane = Block { width: lane.width - game.settings.stand_size / 2, ..lane };
                battle
                    .standing()
                    .any(|it| it != unit && it != target && battle[it].block.overlaps(&lane))
            }
            _ => !game.sees(
                battle,
                block.front(),
                mark.nearest(block.centre),
                [Some(unit), Some(target)],
            ),
        };
        let is_taken = !game.has_room(battle, Some(unit), block)
            || claimed.iter().any(|it| it.overlaps(block));
        let screens = !closing && self.role(unit) == Role::Screen && self.covers_the_line(block);
        let when = |applies: bool, cost: i64| if applies { cost } else { 0 };
        when(is_barred || is_taken, SPOILED)
            + when(self.hinders(unit, block), HINDRANCE)
            + when(!closing && !screens, HIT / 8)
            + self.bogging(unit, block)
    }

    /// Whether a unit there would be between part of the line and the enemy.
    fn covers_the_line(&self, block: &Block) -> bool {
        let mut line = self.battle.army(self.seat).filter(|&unit| self.role(unit) == Role::Line);
        line.any(|unit| {
            let (right, ahead) = self.battle[unit].block.locate(block.centre);
            ahead > Length::ZERO && right.max(-right) <= block.width
        })
    }
}
