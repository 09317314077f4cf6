//! How a unit gets over the table: its wheels and steps, what they cost, and what stops them.

mod routes;

use sandtable_table::{Angle, Block, Edge, Length, Point};

use super::Tma6;
use super::battle::{Battle, UnitId, Who};
use super::ground::{CELL, Going};
use super::scenario::Kind;
use super::units::is_wading;

/// A wheel is tried this many degrees at a time, in which no corner can pass a stand.
const WHEEL_STEP: i64 = 3;

/// One part of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    /// Degrees clockwise, about a front corner.
    Wheel(i64),
    /// A free turn about the flag.
    Pivot(Angle),
    About,
    /// Straight on, with that edge leading.
    Go(Edge, Length),
}

/// Why a move ended short of its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Spent,
    Piece(Who),
    River,
    TableEdge,
}

/// A move, as far as it has gone.
#[derive(Clone, Debug)]
pub(crate) struct Trek {
    pub block: Block,
    pub spent: Length,
    pub allowance: Length,
    pub stop: Option<Stop>,
    /// The legs as they were made, each with where it ended.
    pub legs: Vec<(Leg, Block)>,
    /// The ground that the flag has been on, where any of it was slow, wet or a crossing.
    pub passed: Going,
    /// Whether woods or rough ground cost it anything.
    pub hindered: bool,
    /// Whether it had a column's allowance for the road.
    pub by_road: bool,
}

struct Obstacle {
    who: Who,
    block: Block,
    /// How near the mover may come.
    margin: Length,
}

/// A unit about to move, with what is near enough to be in its way.
pub(crate) struct Mover<'a> {
    game: &'a Tma6,
    start: Block,
    kind: Kind,
    allowance: Length,
    /// What turning about costs.
    about: Length,
    /// Whether the move ends where the flag would leave the road.
    keeps_to_road: bool,
    obstacles: Vec<Obstacle>,
}

impl<'a> Mover<'a> {
    /// For a charge, which may come as near the enemy as it likes, and rides down lone leaders.
    pub(crate) fn charging(
        game: &'a Tma6,
        battle: &Battle,
        unit: UnitId,
        allowance: Length,
    ) -> Self {
        let start = battle[unit].block;
        let reach = allowance + start.width.max(start.depth) + game.settings.keep_off;
        let near =
            |&other: &UnitId| other != unit && !start.is_far_from(&battle[other].block, reach);
        let obstacle = |other: UnitId| Obstacle {
            who: other.into(),
            block: battle[other].block,
            margin: Length::ZERO,
        };
        Self {
            game,
            start,
            kind: game.kind(&battle[unit]),
            allowance,
            about: Length::MAX,
            keeps_to_road: false,
            obstacles: battle.standing().filter(near).map(obstacle).collect(),
        }
    }

    /// For any other move. A unit that is already too near an enemy may go no nearer to it.
    /// `whole` is its whole move, of which `allowance` is what it has left.
    pub(crate) fn marching(
        game: &'a Tma6,
        battle: &Battle,
        unit: UnitId,
        (allowance, whole): (Length, Length),
    ) -> Self {
        let mut mover = Self::charging(game, battle, unit, allowance);
        let (seat, keep_off, start) = (battle[unit].seat, game.settings.keep_off, mover.start);
        let leaders = battle.lone().filter(|&leader| battle[leader].seat != seat).map(Who::Leader);
        let obstacle = |who| Obstacle { who, block: game.block_of(battle, who), margin: keep_off };
        mover.obstacles.extend(leaders.map(obstacle));
        for enemy in mover.obstacles.iter_mut().filter(|it| battle.seat_of(it.who) != seat) {
            let near = start.is_within(&enemy.block, keep_off);
            enemy.margin = if near { start.gap(&enemy.block) } else { keep_off };
        }
        Self { about: whole * game.settings.manoeuvre_percent / 100, ..mover }
    }

    pub(crate) fn keeping_to_road(self) -> Self {
        Self { keeps_to_road: true, ..self }
    }

    /// Leaves out units that move with this one.
    pub(crate) fn ignoring(mut self, units: &[UnitId]) -> Self {
        self.obstacles.retain(|it| !matches!(it.who, Who::Unit(unit) if units.contains(&unit)));
        self
    }

    /// Makes the legs in turn, until one is stopped. A free turn is made even then.
    pub(crate) fn follow(&self, legs: &[Leg]) -> Trek {
        let mut trek = Trek {
            block: self.start,
            spent: Length::ZERO,
            allowance: self.allowance,
            stop: None,
            legs: Vec::new(),
            passed: Going::default(),
            hindered: false,
            by_road: self.keeps_to_road,
        };
        for &leg in legs {
            let before = trek.block;
            let made = match leg {
                Leg::Pivot(facing) => self.pivot(&mut trek, facing),
                _ if trek.stop.is_some() => continue,
                Leg::About => self.turn_about(&mut trek),
                Leg::Wheel(degrees) => self.wheel(&mut trek, degrees),
                Leg::Go(edge, distance) => self.go(&mut trek, edge, distance),
            };
            if trek.block != before {
                trek.legs.push((made, trek.block));
            }
        }
        trek
    }

    fn obstruction(&self, block: &Block) -> Option<Stop> {
        let crowded = self.obstacles.iter().find(|it| block.crowds(&it.block, it.margin));
        let off_table = || (!block.is_on(self.game.ground.size)).then_some(Stop::TableEdge);
        crowded.map(|it| Stop::Piece(it.who)).or_else(off_table)
    }

    /// What each inch costs with the flag and the stands on that ground, if it can be entered.
    fn rate(&self, trek: &mut Trek, flag: Going, stands: Going) -> Result<i32, Stop> {
        // A unit that a lost stand has left overhanging the bank must be able to get away.
        let stranded = || !flag.has(Going::WATER) && self.game.is_in_river(&self.start);
        if is_wading(flag, stands) && !stranded() {
            return Err(Stop::River);
        }
        if self.keeps_to_road && !flag.has(Going::ROAD) {
            return Err(Stop::Spent);
        }
        let hindered = stands.has(Going::SLOW) && self.kind != Kind::LooseFoot;
        trek.passed |= flag;
        trek.hindered |= hindered;
        Ok(if hindered { self.game.settings.rough_cost } else { 1 })
    }

    /// How far its flag can go from there, any way, with no need to look at the ground.
    fn plain_run(&self, flag: Point) -> Length {
        let wing = self.start.width.max(self.start.depth) / 2;
        if self.keeps_to_road { Length::ZERO } else { self.game.ground.leeway(flag) - wing }
    }

    fn rate_at(&self, trek: &mut Trek, block: &Block) -> Result<i32, Stop> {
        match self.obstruction(block) {
            Some(stop) => Err(stop),
            None if self.plain_run(block.centre) > Length::ZERO => Ok(1),
            None => {
                self.rate(trek, self.game.ground.at(block.centre), self.game.going_under(block))
            }
        }
    }

    fn pivot(&self, trek: &mut Trek, facing: Angle) -> Leg {
        let turned = Block { facing, ..trek.block };
        if turned != trek.block {
            match self.rate_at(trek, &turned) {
                Ok(_) => trek.block = turned,
                Err(stop) => trek.stop = Some(stop),
            }
        }
        Leg::Pivot(facing)
    }

    fn turn_about(&self, trek: &mut Trek) -> Leg {
        if self.about <= trek.allowance - trek.spent {
            (trek.block, trek.spent) = (trek.block.turned(180), trek.spent + self.about);
        } else {
            trek.stop = Some(Stop::Spent);
        }
        Leg::About
    }

    fn wheel(&self, trek: &mut Trek, degrees: i64) -> Leg {
        let (from, mut done, mut step) = (trek.block, 0, WHEEL_STEP);
        while done < degrees.abs() {
            let next = (done + step).min(degrees.abs());
            let block = from.wheeled(next * degrees.signum());
            let cost = self.rate_at(trek, &block).and_then(|rate| {
                let cost = (arc(from.width, next) - arc(from.width, done)) * rate;
                if trek.spent + cost <= trek.allowance { Ok(cost) } else { Err(Stop::Spent) }
            });
            match cost {
                Ok(cost) => (trek.block, trek.spent, done) = (block, trek.spent + cost, next),
                Err(_) if step > 1 => step = 1,
                Err(stop) => {
                    trek.stop = Some(stop);
                    break;
                }
            }
        }
        Leg::Wheel(done * degrees.signum())
    }

    fn go(&self, trek: &mut Trek, edge: Edge, wanted: Length) -> Leg {
        let runner = trek.block.faced(edge);
        let effort = if edge == Edge::Front { 1 } else { self.game.settings.sidestep_cost };
        let (room, stop) = self.room(&runner, wanted, (trek.allowance - trek.spent) / effort);
        let stands: Vec<_> = self.game.stands_of(&runner).collect();
        let going_at = |distance: Length| {
            let flag = runner.point(Length::ZERO, distance);
            let (east, south) = (flag.x - runner.centre.x, flag.y - runner.centre.y);
            let under = |at: &Point| self.game.ground.at(Point::new(at.x + east, at.y + south));
            (
                self.game.ground.at(flag),
                stands.iter().map(under).fold(Going::default(), |a, b| a | b),
            )
        };
        let mut gone = Length::ZERO;
        trek.stop = loop {
            let plain = self.plain_run(runner.point(Length::ZERO, gone)).as_mils() / CELL.as_mils();
            let step = (CELL * plain.max(1)).min(room - gone);
            if step <= Length::ZERO {
                break stop;
            }
            let (flag, under) = if plain > 0 { Default::default() } else { going_at(gone + step) };
            let rate = match self.rate(trek, flag, under) {
                Ok(rate) => rate * effort,
                Err(stop) => break Some(stop),
            };
let paid_for = step.min((trek.allowance - trek.spent) / rate);
            (gone, trek.spent) = (gone + paid_for, trek.spent + paid_for * rate);
            if paid_for < step {
                break Some(Stop::Spent);
            }
        };
        trek.block.centre = runner.point(Length::ZERO, gone);
        Leg::Go(edge, gone)
    }

    /// How far it could go over open ground, and what would stop it there.
    fn room(&self, runner: &Block, wanted: Length, afforded: Length) -> (Length, Option<Stop>) {
        let mut room = (wanted.min(afforded), (afforded < wanted).then_some(Stop::Spent));
        for obstacle in &self.obstacles {
            let run = runner.clear_run(&obstacle.block, obstacle.margin, room.0);
            if run < room.0 {
                room = (run, Some(Stop::Piece(obstacle.who)));
            }
        }
        match runner.run_within(self.game.ground.size, room.0) {
            run if run < room.0 => (run, Some(Stop::TableEdge)),
            _ => room,
        }
    }
}

/// How far the outer corner of a wheel travels.
pub(crate) fn arc(frontage: Length, degrees: i64) -> Length {
    const MILLIONTHS_OF_A_RADIAN: i64 = 17_453;
    let millionths = i64::from(frontage.as_mils()) * degrees.abs() * MILLIONTHS_OF_A_RADIAN;
    Length::mils((millionths / 1_000_000) as i32)
}

impl Trek {
    /// The ground that its straight legs passed over.
    pub(crate) fn lanes(&self) -> impl Iterator<Item = Block> {
        self.legs.iter().filter_map(|&(leg, end)| match leg {
            Leg::Go(edge, distance) => Some(end.faced(edge).advanced(-distance).lane(distance)),
            _ => None,
        })
    }
}
