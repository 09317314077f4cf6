//! From "go there, facing that way" to the wheels and steps that do it.

use sandtable_table::{Angle, Block, Edge, Length, Point};

use super::{Leg, Mover, Stop, Trek, arc};

/// A goal this near is where the unit already stands.
const HERE: Length = Length::mils(100);

type Route = Vec<Leg>;

impl Mover<'_> {
    /// Goes by the cheapest route, as far as the allowance lets it. If something is in the way,
    /// it takes whichever route ends nearest.
    pub(crate) fn toward(&self, goal: Point, facing: Option<Angle>) -> Trek {
        let mut routes = self.routes(goal, facing);
        routes.sort_by_key(|route| self.price(route));
        let miss = |trek: &Trek| {
            let turn = facing.map_or(0, |facing| trek.block.turn_to(facing));
            trek.block.centre.distance(goal) + arc(trek.block.width, turn) / 2
        };
        let is_clear = |trek: &Trek| matches!(trek.stop, None | Some(Stop::Spent));
        let mut treks = routes.iter().map(|route| self.follow(route));
        let cheapest = treks.next().unwrap_or_else(|| self.follow(&[]));
        if is_clear(&cheapest) {
            return cheapest;
        }
        treks
            .fold(cheapest, |best, trek| if miss(&trek) + HERE < miss(&best) { trek } else { best })
    }

    /// The leg that points its flag at a place, if one can.
    pub(crate) fn aim(&self, at: Point) -> Option<Leg> {
        match self.kind.is_light() {
            true => Some(Leg::Pivot(Angle::bearing(self.start.centre, at))),
            false => wheel_toward(&self.start, at).map(Leg::Wheel),
        }
    }

    /// The leg that gives it a facing.
    pub(crate) fn face(&self, facing: Angle) -> Leg {
        if self.kind.is_light() {
            Leg::Pivot(facing)
        } else {
            Leg::Wheel(self.start.turn_to(facing))
        }
    }

    fn routes(&self, goal: Point, facing: Option<Angle>) -> Vec<Route> {
        let start = self.start;
        let distance = start.centre.distance(goal);
        if self.kind.is_light() {
            let mut routes = vec![Vec::new()];
            if distance >= HERE {
                let way = Leg::Pivot(Angle::bearing(start.centre, goal));
                routes = vec![vec![way, Leg::Go(Edge::Front, distance)]];
                routes.extend(sidesteps(&start, goal).map(Vec::from));
            }
            routes.iter_mut().for_each(|route| route.extend(facing.map(Leg::Pivot)));
            return routes;
        }
        let mut routes = drill(&start, goal, facing);
        let behind = facing.map_or(start.locate(goal).1 < -HERE, |it| start.turn_to(it).abs() > 90);
        if behind && self.about <= self.allowance {
            let about = drill(&start.turned(180), goal, facing).into_iter();
            routes.extend(about.map(|route| [vec![Leg::About], route].concat()));
        }
        routes
    }

    /// What a route would cost over open ground.
    fn price(&self, route: &[Leg]) -> Length {
        route.iter().fold(Length::ZERO, |price, leg| {
            price
                + match *leg {
                    Leg::Wheel(degrees) => arc(self.start.width, degrees),
                    Leg::Pivot(_) => Length::ZERO,
                    Leg::About => self.about,
                    Leg::Go(Edge::Front, distance) => distance,
                    Leg::Go(_, distance) => distance * self.game.settings.sidestep_cost,
                }
        })
    }
}

/// The ways for formed troops to get there without turning about.
fn drill(start: &Block, goal: Point, facing: Option<Angle>) -> Vec<Route> {
    let turn = facing.map_or(0, |facing| start.turn_to(facing));
    if start.centre.distance(goal) < HERE {
        return vec![vec![Leg::Wheel(turn)]];
    }
    let wheel_first = sidesteps(&start.wheeled(turn), goal);
    let mut routes: Vec<_> = wheel_first.map(|[a, b]| vec![Leg::Wheel(turn), a, b]).into();
    if turn != 0 {
        let wheel_last = sidesteps(start, before_wheel(start, turn, goal));
        routes.extend(wheel_last.map(|[a, b]| vec![a, b, Leg::Wheel(turn)]));
    }
    routes.extend(wheel_and_advance(start, goal, facing));
    routes
}

/// Ahead or back and then sideways, or the other way round.
fn sidesteps(start: &Block, goal: Point) -> [[Leg; 2]; 2] {
    let (right, ahead) = start.locate(goal);
    let leg = |distance: Length, edge: Edge| match distance < Length::ZERO {
        true => Leg::Go(edge.opposite(), -distance),
        false => Leg::Go(edge, distance),
    };
    let (along, across) = (leg(ahead, Edge::Front), leg(right, Edge::Right));
    [[along, across], [across, along]]
}

/// Wheels toward the goal, advances, and wheels again to the facing.
fn wheel_and_advance(start: &Block, goal: Point, facing: Option<Angle>) -> Option<Route> {
    let (mut first, mut last, mut halt) = (wheel_toward(start, goal)?, 0, goal);
    if let Some(facing) = facing {
        // The last wheel shifts the flag, which changes the first. A few rounds settle both.
        for _ in 0..3 {
            let marching = start.wheeled(first);
            halt = before_wheel(&marching, marching.turn_to(facing), goal);
            first = wheel_toward(start, halt)?;
        }
        last = start.wheeled(first).turn_to(facing);
    }
    let (wide, ahead) = start.wheeled(first).locate(halt);
    let arrives = ahead >= Length::ZERO && wide.max(-wide) <= HERE + ahead / 30;
    arrives.then(|| vec![Leg::Wheel(first), Leg::Go(Edge::Front, ahead), Leg::Wheel(last)])
}

/// Where a block's flag must be for a wheel to bring it to the goal.
fn before_wheel(block: &Block, degrees: i64, goal: Point) -> Point {
    let (from, to) = (block.centre, block.wheeled(degrees).centre);
    Point::new(goal.x - (to.x - from.x), goal.y - (to.y - from.y))
}

/// The wheel after which the goal is straight ahead of the flag. The flag's line always passes
/// half a frontage from the pivot, so this is the tangent from the goal to that circle.
fn wheel_toward(block: &Block, goal: Point) -> Option<i64> {
    let (right, ahead) = block.locate(goal);
    let (side, half) = (if right < Length::ZERO { -1 } else { 1 }, block.width / 2);
    let from_pivot = Point::new(right * side - half, block.depth / 2 - ahead);
    let square = |length: Length| i64::from(length.as_mils()).pow(2);
    let tangent = (square(from_pivot.x) + square(from_pivot.y) - square(half)).checked_isqrt()?;
    let bearing = |to| i64::from(Angle::bearing(Point::default(), to));
    let degrees = bearing(from_pivot) + bearing(Point::new(half, -Length::mils(tangent as i32)));
    // Two roundings can leave a goal that is dead ahead just short of a whole turn.
    let degrees = if right == Length::ZERO && ahead > Length::ZERO { 0 } else { degrees % 360 };
    (degrees <= 180 || degrees == 359).then(|| degrees % 359 * i64::from(side))
}
