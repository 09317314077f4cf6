//! Which way out of its region a piece takes.

use sandtable_engine::Seat;
use sandtable_table::{Exit, Length, PortalId, RegionId, Route, Spot};

use super::walker::Walker;
use crate::alamo::Alamo;
use crate::alamo::battle::{Battle, MEXICAN};
use crate::alamo::scenario::PassageKind;

// These weigh one way against another, and are no part of the rules.
/// The detour that a Mexican would make to avoid a shut door.
const SHUT_DOOR: Length = Length::inches(8);
/// The detour that a Texian would make to stay within the walls.
const SALLY: Length = Length::inches(24);

/// The detour that anyone would make to avoid a passage that is full, and for each man waiting.
const FULL_PASSAGE: Length = Length::inches(8);
const EACH_WAITING: Length = Length::mils(600);

/// The routes and queues of one side's move.
pub(super) struct Ways<'a> {
    alamo: &'a Alamo,
    /// For each passage, how many have come to it in this step and had to wait.
    waiting: Vec<u16>,
    /// For men and for guns: the portals that they can use, and the goal last searched from.
    routes: [Option<(Route, Spot)>; 2],
    /// How many ladders had been placed when the routes were made.
    ladders_placed: u32,
    /// The region that `exits` lead out of, and whether they are for guns.
    listed: Option<(RegionId, bool)>,
    /// Each with the least that it could cost the piece for which it was listed, cheapest first.
    exits: Vec<(Length, Exit)>,
    listed_from: Option<Spot>,
}

impl<'a> Ways<'a> {
    pub(super) fn new(alamo: &'a Alamo, battle: &Battle) -> Self {
        Self {
            alamo,
            waiting: vec![0; battle.ways.len()],
            routes: [None, None],
            ladders_placed: battle.tally.ladders_placed,
            listed: None,
            exits: Vec::new(),
            listed_from: None,
        }
    }

    /// Gets ready for another march, which may use the ladders that the last ones raised.
    pub(super) fn begin_march(&mut self, battle: &Battle) {
        self.listed = None;
        if self.ladders_placed != battle.tally.ladders_placed {
            (self.ladders_placed, self.routes[0]) = (battle.tally.ladders_placed, None);
        }
    }

    pub(super) fn join_queue(&mut self, exit: Exit) {
        self.waiting[self.alamo.map.passage_of(exit.portal)] += 1;
    }

    /// The best way out of the walker's region, allowing for queues.
    pub(super) fn choose(&mut self, battle: &Battle, walker: &Walker, goal: Spot) -> Option<Exit> {
        let ground = &self.alamo.map.ground;
        if self.listed != Some((ground.region(walker.at), walker.gun)) {
            self.list_exits(battle, walker, goal);
        }
        let apart = ground.distance(walker.at, self.listed_from?);
        let mut best = (Length::MAX, None);
        for &(least, exit) in &self.exits {
            if least - apart >= best.0 {
                break;
            }
            // No walk is shorter than the straight line, so most exits need no more than that.
            let onward = exit.onward + self.queue_at(battle, walker, exit);
            if onward + ground.distance(walker.at, exit.mouth) < best.0 {
                let cost = onward + ground.walk(walker.at, exit.mouth).0;
                if cost < best.0 {
                    best = (cost, Some(exit));
                }
            }
        }
        best.1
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

    fn list_exits(&mut self, battle: &Battle, walker: &Walker, goal: Spot) {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let (region, gun) = (ground.region(walker.at), walker.gun);
        let (mut route, aimed) = match self.routes[usize::from(gun)].take() {
            Some((route, aimed)) => (route, Some(aimed)),
            None => (ground.route(|portal| self.toll(battle, walker.seat, gun, portal)), None),
        };
        if aimed != Some(goal) {
            route.aim(ground, goal);
        }
        let ladders = alamo.ladders_to_raise(battle, walker.seat, region, goal).filter(|_| !gun);
        let least = |exit: Exit| (exit.onward + ground.distance(walker.at, exit.mouth), exit);
        self.exits.clear();
        self.exits.extend(route.exits(region).chain(ladders).map(least));
        self.exits.sort_unstable_by_key(|&(least, exit)| (least, exit.portal));
        (self.listed, self.listed_from) = (Some((region, gun)), Some(walker.at));
        self.routes[usize::from(gun)] = Some((route, goal));
    }

    /// What a portal weighs in a route, if it can be used at all.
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

impl Alamo {
    /// The empty places near the goal where the seat could raise a ladder from this region.
    fn ladders_to_raise(
        &self,
        battle: &Battle,
        seat: Seat,
        from: RegionId,
        goal: Spot,
    ) -> impl Iterator<Item = Exit> {
        let ground = &self.map.ground;
        let places = if self.has_ladder(battle, seat) {
            self.map.ladder_places(ground.region(goal))
        } else {
            &[]
        };
        places.iter().filter_map(move |&(portal, [foot, top])| {
            let passage = self.map.passage_of(portal);
            let wanted = ground.distance(top, goal) <= self.settings.ladder_spread
                && ground.region(foot) == from
                && !battle.ways[passage].open;
            let onward = || self.settings.ladder_climb + ground.walk(top, goal).0;
            wanted.then(|| Exit { portal, inward: true, mouth: foot, onward: onward() })
        })
    }
}
