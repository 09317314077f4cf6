//! How a formed block gets over the table: its wheels and steps, what they cost, and what stops them.

mod contact;
mod road;
mod routes;

use sandtable_table::{Angle, Block, Edge, Length, Point};

use crate::field::OPEN;
use crate::{CELL, Land};

/// A wheel is tried this many degrees at a time, in which no corner can pass a stand.
const WHEEL_STEP: i64 = 3;

/// What a block can do, and at what price.
#[derive(Clone, Copy, Debug)]
pub struct Drill {
    /// The side of one of its stands. The ground under the middle of each is what counts.
    pub stand: Length,
    /// Whether it turns about its middle for nothing, and so never wheels.
    pub turns_freely: bool,
    /// How many times as dear it is to go sideways or back.
    pub sidestep: i32,
    /// What it costs to turn about.
    pub about: Length,
}

/// A piece that is in the way.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// The ground that it covers.
    pub block: Block,
    /// How near to it the mover may come.
    pub margin: Length,
}

/// One part of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Leg {
    /// Degrees clockwise, about a front corner.
    Wheel(i64),
    /// A free turn about the middle.
    Pivot(Angle),
    About,
    /// Straight on, with that edge leading.
    Go(Edge, Length),
}

/// Why a move ended short of its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stop {
    Spent,
    Piece,
    Ground,
}

/// A move, as far as it has gone.
#[derive(Clone, Debug)]
pub struct March {
    /// Where the block stands.
    pub block: Block,
    /// What it has cost.
    pub spent: Length,
    /// Where its middle was after each wheel or run.
    pub path: Vec<Point>,
    stop: Option<Stop>,
}

/// A block about to move, with what is near enough to be in its way.
#[derive(Clone, Copy)]
pub struct Marcher<'a> {
    land: &'a Land,
    costs: &'a [i64],
    obstacles: &'a [Obstacle],
    start: Block,
    drill: Drill,
    allowance: Length,
    /// A bit for each kind of terrain that its middle must keep to; none if it may go anywhere.
    road: u64,
    /// How far east, west, north or south its middle can go with only ground as good as open beneath it.
    open: Length,
}

/// The middle of each stand of a block.
pub fn stands_of(block: &Block, stand: Length) -> impl Iterator<Item = Point> + use<> {
    let block = *block;
    let offsets = move |size: Length| {
        let count = (size.as_mils() / stand.as_mils().max(1)).clamp(1, 60);
        (0..count).map(move |nth| size * (2 * nth + 1 - count) / (2 * count))
    };
    offsets(block.depth)
        .flat_map(move |ahead| offsets(block.width).map(move |right| block.point(right, ahead)))
}

/// How far the outer corner of a wheel travels.
fn arc(frontage: Length, degrees: i64) -> Length {
    const MILLIONTHS_OF_A_RADIAN: i64 = 17_453;
    let millionths = i64::from(frontage.as_mils()) * degrees.abs() * MILLIONTHS_OF_A_RADIAN;
    Length::mils((millionths / 1_000_000) as i32)
}

/// A length at a rate in thousandths.
fn at_rate(length: Length, rate: i64) -> Length {
    Length::mils((i64::from(length.as_mils()) * rate / OPEN).min(i64::from(i32::MAX / 2)) as i32)
}

impl<'a> Marcher<'a> {
    /// `costs` are what an inch of each kind of terrain costs it, in thousandths; 0 where it cannot go.
    pub fn new(
        (land, costs): (&'a Land, &'a [i64]),
        obstacles: &'a [Obstacle],
        start: Block,
        (drill, allowance): (Drill, Length),
    ) -> Self {
        let (from, mut open) =
            (start.centre, if costs[0] == OPEN { Length::inches(1000) } else { Length::ZERO });
        for (_, (low, high)) in land.extents().iter().filter(|it| costs[it.0] != OPEN) {
            open = open.min(
                (low.x - from.x).max(from.x - high.x).max(low.y - from.y).max(from.y - high.y),
            );
        }
        let open = open - (start.width + start.depth) / 2 - CELL;
        Self { land, costs, obstacles, start, drill, allowance, road: 0, open }
    }

    /// How far it gets straight ahead.
    pub fn run(&self, far: Length) -> Length {
        self.go(&mut self.follow(&[]), Edge::Front, far)
    }

    /// Whether it could stand so: on the table, on ground that it can enter, and clear of all in its way.
    pub fn has_room(&self, block: &Block) -> bool {
        self.obstruction(block).is_none() && !self.is_wading(block)
    }

    /// Makes the legs in turn, until one is stopped. A free turn is made even then.
    fn follow(&self, legs: &[Leg]) -> March {
        let mut march =
            March { block: self.start, spent: Length::ZERO, path: Vec::new(), stop: None };
        legs.iter().for_each(|&leg| self.make(&mut march, leg));
        march
    }

    #[inline]
    fn make(&self, march: &mut March, leg: Leg) {
        let before = march.block.centre;
        match leg {
            Leg::Pivot(facing) => self.pivot(march, facing),
            _ if march.stop.is_some() => return,
            Leg::Wheel(0) | Leg::Go(_, Length::ZERO) => return,
            Leg::About => self.turn_about(march),
            Leg::Wheel(degrees) => self.wheel(march, degrees),

            Leg::Go(edge, distance) => _ = self.go(march, edge, distance),
        }
        if march.block.centre != before {
            march.path.push(march.block.centre);
        }
    }

    fn obstruction(&self, block: &Block) -> Option<Stop> {
        match self.obstacles.iter().any(|it| block.crowds(&it.block, it.margin)) {
            true => Some(Stop::Piece),
            false => (!block.is_on(self.land.size())).then_some(Stop::Ground),
        }
    }

    #[inline]
    fn cost_at(&self, point: Point) -> i64 {
        self.costs[self.land.area_at(point).map_or(0, |area| self.land.areas()[area].kind)]
    }

    /// A block files over a bridge or a ford, so its wings may overhang while its middle is near one.
    fn is_wading(&self, block: &Block) -> bool {
        let is_barred = |point| self.cost_at(point) <= 0;
        self.plain_run(block.centre) <= Length::ZERO
            && (is_barred(block.centre)
                || stands_of(block, self.drill.stand).any(is_barred)
                    && !self.land.is_an_approach(block.centre))
    }

    /// What each inch costs a block that stands so, in thousandths, if it can be there.
    fn rate(&self, block: &Block) -> Result<i64, Stop> {
        let costs = stands_of(block, self.drill.stand).map(|stand| self.cost_at(stand));
        let (least, most) = match self.open_run(block.centre) > Length::ZERO {
            true if self.road == 0 => return Ok(OPEN),
            true => (OPEN, OPEN),
            false => costs.fold((OPEN, 0), |(low, high), it| (it.min(low), it.max(high))),
        };
        // One that a lost stand has left overhanging the bank must be able to get away.
        let overhangs = || !self.land.is_an_approach(block.centre) && !self.is_wading(&self.start);
        match () {
            () if self.cost_at(block.centre) <= 0 || least <= 0 && overhangs() => Err(Stop::Ground),
            () if self.road != 0 && !self.land.has(self.road, block.centre) => Err(Stop::Spent),
            () => Ok(if most > 0 { most } else { OPEN }),
        }
    }

    /// How far its middle can go from there, any way, with no need to look at the ground.
    fn plain_run(&self, middle: Point) -> Length {
        if self.road != 0 {
            return Length::ZERO;
        }
        match self.open_run(middle) {
            run if run >= CELL => run,
            _ if self.cost_at(middle) != OPEN => Length::ZERO,
            _ => self.land.leeway(middle) - self.start.width.max(self.start.depth) / 2,
        }
    }

    /// The same, as far as can be told from where it began.
    #[inline]
    fn open_run(&self, Point { x, y }: Point) -> Length {
        let from = self.start.centre;
        self.open - (x - from.x).max(from.x - x).max(y - from.y).max(from.y - y)
    }

    fn rate_at(&self, block: &Block) -> Result<i64, Stop> {
        match self.obstruction(block) {
            Some(stop) => Err(stop),
            None if self.plain_run(block.centre) > Length::ZERO => Ok(OPEN),
            None => self.rate(block),
        }
    }

    fn pivot(&self, march: &mut March, facing: Angle) {
        let turned = Block { facing, ..march.block };
        if turned != march.block {
            match self.rate_at(&turned) {
                Ok(_) => march.block = turned,
                Err(stop) => march.stop = Some(stop),
            }
        }
    }

    fn turn_about(&self, march: &mut March) {
        if self.drill.about <= self.allowance - march.spent {
            (march.block, march.spent) = (march.block.turned(180), march.spent + self.drill.about);
        } else {
            march.stop = Some(Stop::Spent);
        }
    }

    fn wheel(&self, march: &mut March, degrees: i64) {
        let (from, mut done, mut step) = (march.block, 0, WHEEL_STEP);
        while done < degrees.abs() {
            let next = (done + step).min(degrees.abs());
            let block = from.wheeled(next * degrees.signum());
            let cost = self.rate_at(&block).and_then(|rate| {
                let cost = at_rate(arc(from.width, next) - arc(from.width, done), rate);
                if march.spent + cost <= self.allowance { Ok(cost) } else { Err(Stop::Spent) }
            });
            match cost {
                Ok(cost) => (march.block, march.spent, done) = (block, march.spent + cost, next),
                Err(_) if step > 1 => step = 1,
                Err(stop) => return march.stop = Some(stop),
            }
        }
    }

    /// How much further it can go at a rate.
    fn afforded(&self, spent: Length, rate: i64) -> Length {
        let left = i64::from((self.allowance - spent).as_mils());
        Length::mils((left * OPEN / rate).min(10_000_000) as i32)
    }

    fn cheapest(&self) -> i64 {
        self.costs.iter().copied().filter(|&cost| cost > 0).fold(OPEN, i64::min)
    }

    /// Gives how far it went.
    fn go(&self, march: &mut March, edge: Edge, wanted: Length) -> Length {
        let runner = march.block.faced(edge);
        let effort = i64::from(if edge == Edge::Front { 1 } else { self.drill.sidestep });
        let afforded = |spent: Length, rate: i64| self.afforded(spent, rate * effort);
        let (room, stop) = self.room(&runner, wanted, afforded(march.spent, self.cheapest()));
        let mut gone = Length::ZERO;
        march.stop = loop {
            let plain = self.plain_run(runner.advanced(gone).centre).as_mils() / CELL.as_mils();
            let step = (CELL * plain.max(1)).min(room - gone);
            if step <= Length::ZERO {
                break stop;
            }
            let rate =
                match if plain > 0 { Ok(OPEN) } else { self.rate(&runner.advanced(gone + step)) } {
                    Ok(rate) => rate,
                    Err(stop) => break Some(stop),
                };
            let paid_for = step.min(afforded(march.spent, rate));
            (gone, march.spent) = (gone + paid_for, march.spent + at_rate(paid_for, rate * effort));
            if paid_for < step {
                break Some(Stop::Spent);
            }
        };
        march.block.centre = runner.advanced(gone).centre;
        gone
    }

    /// How far it could go over open ground, and what would stop it there.
    fn room(&self, runner: &Block, wanted: Length, afforded: Length) -> (Length, Option<Stop>) {
        let mut room = (wanted.min(afforded), (afforded < wanted).then_some(Stop::Spent));
        for obstacle in self.obstacles {
            let run = runner.clear_run(&obstacle.block, obstacle.margin, room.0);
            if run < room.0 {
                room = (run, Some(Stop::Piece));
            }
        }
        match runner.run_within(self.land.size(), room.0) {
            run if run < room.0 => (run, Some(Stop::Ground)),
            _ => room,
        }
    }
}
