//! The army's advance: each unit's part in it, and the line that it keeps.

use sandtable_table::{Block, Length, Point};

use super::Sketch;
use crate::tma6::battle::{UnitId, enemy_of};
use crate::tma6::ground::Going;
use crate::tma6::scenario::Kind;

/// Units that face within so many degrees of each other can make a line.
const ALIGNED: i64 = 15;

/// In the order that they move, so that those in front have made way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Light troops who shoot. They go ahead of the line, and leave its front when it closes.
    Screen,
    /// Horse and monsters, who keep level with the line until there is something to charge.
    Shock,
    Line,
    Guns,
}

/// How far forward the line is to be after this move, while the enemy is still far off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advance {
    depth: Length,
    /// A unit behind this is a straggler, for whom the line does not wait.
    rear: Length,
    /// Where the enemy's main body is.
    enemy: Length,
}

impl Sketch<'_> {
    pub(super) fn role(&self, unit: UnitId) -> Role {
        let shoots = self.range(unit) > Length::ZERO;
        match self.kind(unit) {
            Kind::Guns => Role::Guns,
            Kind::LooseFoot | Kind::LightHorse if shoots => Role::Screen,
            Kind::HeavyFoot | Kind::LooseFoot => Role::Line,
            Kind::HeavyHorse | Kind::LightHorse | Kind::Monster => Role::Shock,
        }
    }

    /// The middle of the table, facing as the army first did.
    fn axis(&self) -> Block {
        let table = self.game.ground.size;
        self.game.stand_at(self.seat, Point::new(table.x / 2, table.y / 2))
    }

    /// How far past the middle of the table the unit is, as this army sees it.
    pub(super) fn depth(&self, unit: UnitId) -> Length {
        self.axis().locate(self.battle.place_of(unit)).1
    }

    fn median_depth(&self, units: impl Iterator<Item = UnitId>) -> Option<Length> {
        let mut depths: Vec<_> = units.map(|unit| self.depth(unit)).collect();
        depths.sort_unstable();
        depths.get(depths.len() / 2).copied()
    }

    /// Whether it is one of a line: a friend is beside it, facing its way, or will be after a move.
    pub(super) fn is_in_line(&self, unit: UnitId) -> bool {
        let block = self.battle[unit].block;
        let is_beside = |friend: UnitId| {
            let (right, ahead) = block.locate(self.battle.place_of(friend));
            self.role(friend) == Role::Line
                && block.turn_to(self.battle[friend].block.facing).abs() <= ALIGNED
                && right.max(-right) <= block.width + self.game.settings.group_gap
                && ahead.max(-ahead) <= self.pace(unit) + Length::INCH
        };
        let mut friends = self.battle.army(self.seat).filter(|&friend| friend != unit);
        self.style.dresses && self.role(unit) == Role::Line && friends.any(is_beside)
    }

    /// None once the lines are closing: when one more move would bring a charge or a volley.
    pub(super) fn advance(&self) -> Option<Advance> {
        let in_line = |&unit: &UnitId| self.role(unit) == Role::Line && !self.battle[unit].column;
        let line = self.battle.army(self.seat).filter(in_line);
        let enemies = self.battle.army(enemy_of(self.seat));
        let enemy = self
            .median_depth(enemies.clone().filter(in_line))
            .or_else(|| self.median_depth(enemies))?;
        let (middle, pace) =
            (self.median_depth(line.clone())?, line.clone().map(|it| self.pace(it)).min()?);
        let reach = line.clone().map(|unit| self.range(unit)).max()?.max(pace);
        let rear = middle - pace * 3 / 4;
        let hindmost = line.map(|unit| self.depth(unit)).filter(|&depth| depth > rear).min()?;
        let is_far = enemy - middle > pace + reach + self.game.settings.stand_size;
        is_far.then_some(Advance { depth: hindmost + pace, rear, enemy })
    }

    /// Its place in the advance: straight ahead, level with the rest. There is none for a unit that
    /// must find its own way, such as over a river.
    pub(super) fn place_in_line(&self, unit: UnitId, advance: Advance) -> Option<Block> {
        let (axis, block) = (self.axis(), self.battle[unit].block);
        let (across, depth) = axis.locate(block.centre);
        let keeps_step = matches!(self.role(unit), Role::Line | Role::Shock)
            && !self.battle[unit].column
            && !self.battle[unit].hasted;
        let is_level = advance.rear < depth && depth <= advance.depth + self.pace(unit);
        let ground = &self.game.ground;
        let is_dry = || {
            let mut way = ground.along(block.centre, axis.point(across, advance.enemy));
            !ground.kinds.has(Going::WATER) || !way.any(|it| it.has(Going::WATER | Going::CROSSING))
        };
        let centre = axis.point(across, advance.depth.max(depth));
        (self.style.dresses && keeps_step && is_level && is_dry()).then_some(Block {
            centre,
            facing: axis.facing,
            ..block
        })
    }
}
