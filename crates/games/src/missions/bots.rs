//! Bots for the set-up and the patrol phase. In the battle they only let their phases pass.
//!
//! A bot tries each free marker in every direction, and makes the move that gains most by its style.

use sandtable_engine::{Act, Luck, Term};
use sandtable_table::{Angle, Length, Point};

use super::patrol::Course;
use super::pieces::{Thing, placing};
use super::situation::{Situation, Step};
use super::{Role, Umpire};
use sandtable_kit::landscape::gives_cover;

/// What a bot cares for. Each weight is the worth of an inch, in tenths of an inch gained.
struct Style {
    key: &'static str,
    text: &'static str,
    /// Between a marker and its nearest friend, up to a link's length.
    frontage: i32,
    /// That an enemy marker is kept from the middle of the table by being locked.
    denial: i32,
    /// Between a marker that locks and the best place for its Jump-Off Point.
    cover: i32,
}

const STYLES: [Style; 3] = [
    Style {
        key: "scout",
        text: "gains ground, and locks its markers with cover behind them",
        frontage: 3,
        denial: 3,
        cover: 6,
    },
    Style {
        key: "thrust",
        text: "drives deep on a narrow front",
        frontage: 0,
        denial: 0,
        cover: 0,
    },
    Style {
        key: "screen",
        text: "keeps a wide front, and locks the enemy early",
        frontage: 12,
        denial: 10,
        cover: 0,
    },
];

/// The worth of an inch of ground.
const GROUND: i32 = 10;

/// The degrees between the directions that are tried.
const BEARING_STEP: usize = 15;

/// Cover is costly to look for, so it is looked for behind this many of the best moves.
const SHORT_LIST: usize = 8;

/// A move that gains less than this much ground is not worth making.
const LEAST_GAIN: Length = Length::mils(500);

/// How often a set-up is drawn by lot before the one that is offered is taken.
const TRIES: usize = 20;

pub(super) fn styles() -> Vec<Term> {
    STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
}

impl Umpire {
    pub(super) fn bot_order(
        &self,
        now: &Situation,
        role: Role,
        style: usize,
        luck: &mut Luck,
    ) -> Vec<Act> {
        match now.step {
            Step::Objectives => self.scatter_objectives(now, luck, |_| true),
            Step::LastJumpOff => self.scatter_objectives(now, luck, |at| {
                let mut cover = now.terrain.iter().filter(|shape| gives_cover(shape.surface));
                cover.any(|shape| shape.outline.contains(at))
            }),
            Step::Markers => Vec::new(),
            Step::Patrol => self.best_move(now, role, &STYLES[style], luck),
            Step::JumpOff => self.best_jump_off(now, role),
            Step::Briefing | Step::Terrain | Step::Battle => self.ask(now, role).default,
        }
    }

    /// Draws lots among the legal places that suit.
    fn scatter_objectives(
        &self,
        now: &Situation,
        luck: &mut Luck,
        suits: impl Fn(Point) -> bool,
    ) -> Vec<Act> {
        let zone = self.layout(now).objective_zone;
        let mut between = |low: Length, high: Length| {
            // The sum of two draws keeps most of them away from the table's sides.
            let half = (high - low).whole_inches() as usize / 2 + 1;
            low + Length::inches((luck.below(half) + luck.below(half)) as i64)
        };
        let mut draw = |nth| {
            let (x, y) = (between(zone.low.x, zone.high.x), between(zone.low.y, zone.high.y));
            placing(Thing::Objective(nth), Point::new(x, y))
        };
        let mut orders =
            (0..TRIES).map(|_| Vec::from_iter((0..now.objectives.len()).map(&mut draw)));
        let sound = |places: Vec<Point>| places.into_iter().all(&suits);
        orders.find(|acts| self.check_objectives(now, acts).is_ok_and(sound)).unwrap_or_default()
    }

    fn best_move(&self, now: &Situation, role: Role, style: &Style, luck: &mut Luck) -> Vec<Act> {
        let mut moves = Vec::new();
        let first = luck.below(BEARING_STEP);
        // Markers that stand together give the same wedge, and so crowd the Jump-Off Points.
        let elbow_room = self.settings.chain_link / 3;
        for marker in self.unlocked(now, role) {
            let from = now.forces[role].markers[marker].at;
            for bearing in (first..360).step_by(BEARING_STEP) {
                let goal = from.ahead(Angle::degrees(bearing as i64), self.settings.patrol_move);
                let goal = self.table.nearest(goal);
                let course = self.course(now, role, marker, goal);
                let advance = self.advance(now, role, course);
                if advance >= LEAST_GAIN && self.room(now, role, marker, course.to) >= elbow_room {
                    moves.push((
                        advance * GROUND + self.tactics(now, role, course, style),
                        course,
                        goal,
                    ));
                }
            }
        }
        moves.sort_by_key(|&(gain, ..)| -gain);
        moves.truncate(SHORT_LIST);
        let worth = |&(gain, course, _): &(Length, Course, Point)| match style.cover {
            0 => gain,
            weight => gain - self.ground_given_up(now, role, course.to) * weight,
        };
        let best = moves.into_iter().rev().max_by_key(worth).map(|(_, course, goal)| Act::Move {
            pieces: vec![Thing::Marker(role, course.marker).id()],
            to: goal.into(),
            facing: None,
        });
        best.into_iter().collect()
    }

    fn advance(&self, now: &Situation, role: Role, course: Course) -> Length {
        let home = self.home(now, role);
        home.forward(self.table, course.to) - home.forward(self.table, course.from)
    }

    /// How far a marker would be from its nearest friend, up to a link's length.
    fn room(&self, now: &Situation, role: Role, marker: usize, at: Point) -> Length {
        let friends = now.forces[role].markers.iter().enumerate().filter(|&(nth, _)| nth != marker);
        friends.map(|(_, it)| it.at.distance(at)).fold(self.settings.chain_link, Length::min)
    }

    /// What a move is worth besides the ground that it gains.
    fn tactics(&self, now: &Situation, role: Role, course: Course, style: &Style) -> Length {
        let room = |at| self.room(now, role, course.marker, at);
        let (enemy, mut denied) = (role.enemy(), Length::ZERO);
        let depth = |at| self.home(now, enemy).forward(self.table, at);
        for nth in self.unlocked(now, enemy) {
            let at = now.forces[enemy].markers[nth].at;
            if at.distance(course.to) <= self.settings.lock_distance {
                denied += (depth(self.table.middle()) - depth(at)).max(Length::ZERO);
            }
        }
        (room(course.to) - room(course.from)) * style.frontage + denied * style.denial
    }

    /// How much further back than it need be the Jump-Off Point would lie, if a marker locks there.
    fn ground_given_up(&self, now: &Situation, role: Role, at: Point) -> Length {
        if !self.locked_at(now, role, at) {
            return Length::ZERO;
        }
        let forward = |at| self.home(now, role).forward(self.table, at);
        let best = self.ground(now, role, at).spots(Length::MAX).into_iter().map(forward).max();
        forward(at) - self.settings.jump_off_back - best.unwrap_or_default()
    }
}
