//! Which way out of its region a piece takes.

use sandtable_engine::Seat;
use sandtable_table::{Exit, Length, PortalId, Route, Spot};

use super::walker::Walker;
use crate::alamo::Alamo;
use crate::alamo::battle::{Battle, MEXICAN};
use crate::alamo::scenario::{Entrance, PassageKind};

// These weigh one way against another, and are no part of the rules.
/// The detour that a Mexican would make to avoid a shut door.
const SHUT_DOOR: Length = Length::inches(8);
/// The detour that a Texian would make to stay within the walls.
const SALLY: Length = Length::inches(24);

/// The detour that anyone would make to avoid a passage that is full, and for each man waiting.
const FULL_PASSAGE: Length = Length::inches(8);
const EACH_WAITING: Length = Length::mils(600);

/// A way straight into the goal's region is taken with no search for a better, if it adds no more
/// than this to a straight line.
const DIRECT: Length = Length::inches(6);
/// No queue is worth a longer detour than this.
const LONGEST_DETOUR: Length = Length::inches(12);
/// Men this near each other have the same ways to choose from.
const TOGETHER: Length = Length::inches(8);
/// On a long march, a man follows the one before him if they are this close.
const IN_FILE: Length = Length::inches(3);

const USUAL_EXITS: usize = 48;

/// The routes and queues of one side's move.
pub(super) struct Ways<'a> {
    alamo: &'a Alamo,
    /// For each passage, how many have come to it in this step and had to wait.
    waiting: Vec<u16>,
    /// For men and for guns: the portals that they can use.
    routes: [Option<Route>; 2],
    /// How many ladders had been placed when the routes were made.
    ladders_placed: u32,
    /// One for each place that the march has had to find a way on from.
    signposts: Vec<Signpost>,
}

/// An exit, and where the walk to it first turns, if that was measured in choosing it.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub exit: Exit,
    pub first_turn: Option<Spot>,
}

/// The ways toward the march's goal from one part of a region.
struct Signpost {
    at: Spot,
    for_guns: bool,
    /// Each with the least that it could cost from `at`, cheapest first.
    exits: Vec<(Length, Exit)>,
    /// Whether they include ways through other regions.
    searched: bool,
    /// The last exit that was chosen, and from where.
    taken: Option<(Exit, Spot)>,
}

impl<'a> Ways<'a> {
    pub(super) fn new(alamo: &'a Alamo, battle: &Battle) -> Self {
        Self {
            alamo,
            waiting: vec![0; battle.ways.len()],
            routes: [None, None],
            ladders_placed: battle.tally.ladders_placed,
            signposts: Vec::new(),
        }
    }

    /// Gets ready for another march, which may use the ladders that the last ones raised.
    pub(super) fn begin_march(&mut self, battle: &Battle) {
        self.signposts.clear();
        if self.ladders_placed != battle.tally.ladders_placed {
            (self.ladders_placed, self.routes[0]) = (battle.tally.ladders_placed, None);
        }
    }

    pub(super) fn join_queue(&mut self, exit: Exit) {
        self.waiting[self.alamo.map.passage_of(exit.portal)] += 1;
    }

    /// The best way out of the walker's region, allowing for queues.
    pub(super) fn choose(&mut self, battle: &Battle, walker: &Walker, goal: Spot) -> Option<Way> {
        let ground = &self.alamo.map.ground;
        let serves = |sign: &Signpost| {
            (ground.region(sign.at), sign.for_guns) == (ground.region(walker.at), walker.gun)
                && ground.distance(sign.at, walker.at) <= TOGETHER
        };
        let sign = self.signposts.iter().position(serves).unwrap_or_else(|| {
            self.signposts.push(self.direct_ways(battle, walker, goal));
            self.signposts.len() - 1
        });
        if let Some((exit, from)) = self.signposts[sign].taken
            && ground.distance(from, walker.at) <= IN_FILE
            && ground.distance(walker.at, exit.mouth) > walker.left + IN_FILE
        {
            return Some(Way { exit, first_turn: None });
        }
        let (cost, mut way) = self.cheapest(battle, walker, &self.signposts[sign]);
        if !self.signposts[sign].searched
            && cost > ground.distance(walker.at, goal) + LONGEST_DETOUR
        {
            self.search(battle, walker, goal, sign);
            way = self.cheapest(battle, walker, &self.signposts[sign]).1;
        }
        self.signposts[sign].taken = way.map(|way| (way.exit, walker.at));
        way
    }

    fn cheapest(&self, battle: &Battle, walker: &Walker, sign: &Signpost) -> (Length, Option<Way>) {
        let ground = &self.alamo.map.ground;
        let apart = ground.distance(walker.at, sign.at);
        let mut best = (Length::MAX, None);
        for &(least, exit) in &sign.exits {
            if least - apart >= best.0 {
                break;
            }
            // No walk is shorter than the straight line, so most exits need no more than that.
            let unhindered = exit.onward + ground.distance(walker.at, exit.mouth);
            if unhindered >= best.0 {
                continue;
            }
            let queue = self.queue_at(battle, walker, exit);
            if unhindered + queue < best.0 {
                let (walk, turn) = ground.walk(walker.at, exit.mouth);
                let cost = exit.onward + queue + walk;
                if cost < best.0 {
                    best = (cost, Some(Way { exit, first_turn: Some(turn) }));
                }
            }
        }
        best
    }

    fn queue_at(&self, battle: &Battle, walker: &Walker, exit: Exit) -> Length {
        let passage = self.alamo.map.passage_of(exit.portal);
        let (way, side, waiting) =
            (&battle.ways[passage], walker.side.index(), self.waiting[passage]);
        let full = match self.alamo.map.passages[passage].kind {
            _ if way.open => waiting > 0 || way.allowance[side] == Some(way.passed[side]),
            PassageKind::Ladder => !self.alamo.can_raise(battle, walker.seat, passage),
            _ => way.allowance[side] == Some(way.passed[side]),
        };
        EACH_WAITING * waiting.into() + FULL_PASSAGE * full.into()
    }

    /// The ways straight into the goal's region that are little out of the walker's way, and the
    /// empty places near the goal where he could raise a ladder.
    fn direct_ways(&self, battle: &Battle, walker: &Walker, goal: Spot) -> Signpost {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let has_ladder = !walker.gun && alamo.has_ladder(battle, walker.seat);
        let bound = ground.distance(walker.at, goal) + DIRECT;
        let entrances = alamo.map.entrances(ground.region(walker.at), ground.region(goal));
        let mut exits = Vec::with_capacity(entrances.len());
        for &Entrance { portal, inward, lane: [mouth, far], .. } in entrances {
            let (before, beyond) = (ground.distance(walker.at, mouth), ground.distance(far, goal));
            let toll = if self.is_empty_place(battle, portal) {
                (has_ladder && inward && beyond <= alamo.settings.ladder_spread)
                    .then_some(alamo.settings.ladder_climb)
            } else {
                self.toll(battle, walker.seat, walker.gun, portal)
                    .filter(|&toll| before + toll + beyond <= bound)
            };
            if let Some(toll) = toll {
                let onward = toll + ground.walk(far, goal).0;
                exits.push((before + onward, Exit { portal, inward, mouth, onward }));
            }
        }
        exits.sort_unstable_by_key(cheapest_first);
        Signpost { at: walker.at, for_guns: walker.gun, exits, searched: false, taken: None }
    }

    /// Adds to a signpost the exits that lead to the goal by a roundabout way.
    fn search(&mut self, battle: &Battle, walker: &Walker, goal: Spot, sign: usize) {
        let (ground, gun) = (&self.alamo.map.ground, walker.gun);
        let mut route = self.routes[usize::from(gun)]
            .take()
            .unwrap_or_else(|| ground.route(|portal| self.toll(battle, walker.seat, gun, portal)));
        let Signpost { at, exits, searched, .. } = &mut self.signposts[sign];
        route.aim_from(ground, goal, *at, LONGEST_DETOUR);
        let least = |exit: Exit| (exit.onward + ground.distance(*at, exit.mouth), exit);
        exits.reserve(USUAL_EXITS);
        exits.extend(route.exits(ground.region(*at)).map(least));
        exits.sort_unstable_by_key(cheapest_first);
        exits.dedup();
        (*searched, self.routes[usize::from(gun)]) = (true, Some(route));
    }

    fn is_empty_place(&self, battle: &Battle, portal: PortalId) -> bool {
        let passage = self.alamo.map.passage_of(portal);
        self.alamo.map.passages[passage].kind == PassageKind::Ladder && !battle.ways[passage].open
    }

    /// What a portal weighs in a route, if it can be used at all.
    #[inline(always)]
    fn toll(&self, battle: &Battle, seat: Seat, gun: bool, portal: PortalId) -> Option<Length> {
        let alamo = self.alamo;
        let passage = alamo.map.passage_of(portal);
        let (kind, open) = (alamo.map.passages[passage].kind, battle.ways[passage].open);
        let mexican = alamo.side_of(seat) == MEXICAN;
        if (gun && !kind.takes_guns()) || (kind == PassageKind::Ladder && !(open && mexican)) {
            return None;
        }
        let lane = alamo.map.ground.portals()[portal.index()].lanes[0];
        let reluctance = match mexican {
            true if !open => SHUT_DOOR,
            false if alamo.map.is_field(lane[0]) => SALLY,
            _ => Length::ZERO,
        };
        Some(alamo.crossing_cost(passage, lane) + reluctance)
    }
}

/// Cost and then portal, as one number.
fn cheapest_first(&(least, exit): &(Length, Exit)) -> i64 {
    i64::from(least.as_mils()) << 16 | i64::from(exit.portal.0)
}
