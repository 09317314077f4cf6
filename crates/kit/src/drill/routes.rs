//! From "go there, facing that way" to the wheels and steps that do it.

use sandtable_table::{Angle, Block, Edge, Length, Point};

use super::{Leg, March, Marcher, Stop, arc};

/// A goal this near is where the block already stands.
pub(super) const HERE: Length = Length::mils(100);

/// The first leg is kept for turning about.
type Route = [Leg; 4];

/// Fills the rest of a route.
const STAY: Leg = Leg::Wheel(0);

impl March {
    /// How far short of a goal it has ended, counting what it has still to wheel.
    pub fn miss(&self, goal: Point, facing: Option<Angle>) -> Length {
        let turn = facing.map_or(0, |facing| self.block.turn_to(facing));
        self.block.centre.distance(goal) + arc(self.block.width, turn) / 2
    }

    /// Whether it ended for want of allowance.
    pub fn is_spent(&self) -> bool {
        self.stop == Some(Stop::Spent)
    }
}

impl Marcher<'_> {
    /// Goes by the cheapest route, as far as the allowance lets it. If something is in the way,
    /// it takes whichever route ends nearest.
    pub fn toward(&self, goal: Point, facing: Option<Angle>) -> March {
        let mut routes = self.routes(goal, facing);
        routes.sort_by_key(|route| self.price(route));
        let mut marches = routes.iter().map(|route| self.follow(route));
        let cheapest = marches.next().unwrap_or_else(|| self.follow(&[]));
        if cheapest.stop.is_none() || cheapest.is_spent() {
            return cheapest;
        }
        marches.fold(cheapest, |best, march| {
            if march.miss(goal, facing) + HERE < best.miss(goal, facing) { march } else { best }
        })
    }

    /// The leg that points its middle at a place, if one can.
    pub(super) fn aim(&self, at: Point) -> Option<Leg> {
        match self.drill.turns_freely {
            true => Some(Leg::Pivot(Angle::bearing(self.start.centre, at))),
            false => wheel_toward(&self.start, at).map(Leg::Wheel),
        }
    }

    /// The leg that gives it a facing.
    pub(super) fn face(&self, facing: Angle) -> Leg {
        match self.drill.turns_freely {
            true => Leg::Pivot(facing),
            false => Leg::Wheel(self.start.turn_to(facing)),
        }
    }

    fn routes(&self, goal: Point, facing: Option<Angle>) -> Vec<Route> {
        let (start, (right, ahead)) = (self.start, self.start.locate(goal));
        let distance = start.centre.distance(goal);
        if right == Length::ZERO && ahead >= HERE && facing.is_none_or(|it| it == start.facing) {
            return vec![[STAY, Leg::Go(Edge::Front, ahead), STAY, STAY]];
        }
        if self.drill.turns_freely {
            let (mut routes, last) = (vec![[STAY; 2]], facing.map_or(STAY, Leg::Pivot));
            if distance >= HERE {
                let way = Leg::Pivot(Angle::bearing(start.centre, goal));
                let [a, b] = sidesteps(&start, goal);
                routes = vec![[way, Leg::Go(Edge::Front, distance)], a, b];
            }
            return routes.into_iter().map(|[a, b]| [STAY, a, b, last]).collect();
        }
        let mut routes = by_wheels(&start, goal, facing);
        let behind = facing.map_or(ahead < -HERE, |it| start.turn_to(it).abs() > 90);
        if behind && self.drill.about <= self.allowance {
            let about = by_wheels(&start.turned(180), goal, facing).into_iter();
            routes.extend(about.map(|[_, a, b, c]| [Leg::About, a, b, c]));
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
                    Leg::About => self.drill.about,
                    Leg::Go(Edge::Front, distance) => distance,
                    Leg::Go(_, distance) => distance * self.drill.sidestep,
                }
        })
    }
}

/// The ways for formed troops to get there without turning about.
fn by_wheels(start: &Block, goal: Point, facing: Option<Angle>) -> Vec<Route> {
    let turn = facing.map_or(0, |facing| start.turn_to(facing));
    if start.centre.distance(goal) < HERE {
        return vec![[STAY, Leg::Wheel(turn), STAY, STAY]];
    }
    let wheel_first = sidesteps(&start.wheeled(turn), goal);
    let mut routes = Vec::with_capacity(10);
    routes.extend(wheel_first.into_iter().map(|[a, b]| [STAY, Leg::Wheel(turn), a, b]));
    if turn != 0 {
        let wheel_last = sidesteps(start, before_wheel(start, turn, goal));
        routes.extend(wheel_last.into_iter().map(|[a, b]| [STAY, a, b, Leg::Wheel(turn)]));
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
        // The last wheel shifts the middle, which changes the first. A few rounds settle both.
        for _ in 0..3 {
            let marching = start.wheeled(first);
            halt = before_wheel(&marching, marching.turn_to(facing), goal);
            first = wheel_toward(start, halt)?;
        }
        last = start.wheeled(first).turn_to(facing);
    }
    let (wide, ahead) = start.wheeled(first).locate(halt);
    let arrives = ahead >= Length::ZERO && wide.max(-wide) <= HERE + ahead / 30;
    arrives.then_some([STAY, Leg::Wheel(first), Leg::Go(Edge::Front, ahead), Leg::Wheel(last)])
}

/// Where a block's middle must be for a wheel to bring it to the goal.
fn before_wheel(block: &Block, degrees: i64, goal: Point) -> Point {
    let (from, to) = (block.centre, block.wheeled(degrees).centre);
    Point::new(goal.x - (to.x - from.x), goal.y - (to.y - from.y))
}

/// The wheel after which the goal is straight ahead of the middle. The middle's line always passes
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
