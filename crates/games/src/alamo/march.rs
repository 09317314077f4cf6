//! Taking one piece toward its goal: by which way, how far, and where it ends up standing.
//!
//! A piece is never lifted until it has somewhere to stand, so a move can always be made, if only
//! by staying put.

use sandtable_engine::{Halt, PieceId, Seat, Side};
use sandtable_table::{Angle, Exit, Length, PortalId, RegionId, Route, Spot};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Step, TEXIAN, enemy_of};
use super::orders::{March, Sealed};
use super::passages::Umpire;
use super::scenario::PassageKind;

// These weigh one way against another, and are no part of the rules.
/// The detour that a Mexican would make to avoid a shut door.
const SHUT_DOOR: Length = Length::inches(8);
/// The detour that he would make to use a standing ladder and not raise another.
const NEW_LADDER: Length = Length::inches(2);
/// The detour that anyone would make to avoid a passage that is full, and for each man waiting.
const FULL_PASSAGE: Length = Length::inches(3);
const EACH_WAITING: Length = Length::mils(400);

/// How far from where it would stop a piece looks for room, and how many spots it tries.
const ELBOW_ROOM: Length = Length::inches(4);
const TRIES: usize = 6;

/// What one seat's moves came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub moved: usize,
    pub held: usize,
    pub inside: usize,
    pub engaged: usize,
}

/// Carries out the moves of one step.
pub(super) struct Marcher<'a> {
    alamo: &'a Alamo,
    /// For each passage, how many have come to it in this step and had to wait.
    waiting: Vec<u16>,
    /// The guns that had a crew when the step began, and so may move though their crew goes first.
    crewed: Vec<PieceId>,
    /// The figures that an obstacle has stopped in this step.
    held: Vec<(PieceId, u8)>,
    progress: Progress,
    group: Group,
}

/// The pieces that are going to one goal.
#[derive(Default)]
struct Group {
    seat: Seat,
    goal: Option<Spot>,
    facing: Option<Angle>,
    /// For men and for guns. Each is searched only when a piece has to leave its region.
    routes: [Option<Route>; 2],
    /// The ways out of the region that was last asked about, for men or for guns.
    exits: (Option<(RegionId, bool)>, Vec<Exit>),
}

/// One piece on its way.
struct Walker {
    piece: PieceId,
    side: Side,
    gun: bool,
    start: Spot,
    /// The obstacles that do not stop it.
    past: [u8; 2],
    at: Spot,
    left: Length,
    /// The furthest place yet found where it could stand.
    rest: Spot,
    /// The inner end of the last wall or door that it came in by.
    came_by: Option<Spot>,
}

/// Why a straight walk ended.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Arrived,
    /// Out of distance, or up against something.
    Short,
    Contact,
    Obstacle(u8),
}

/// The end of a straight walk from the walker's place.
struct Stride {
    stop: Stop,
    end: Spot,
    /// The last spot from which it could have gone on.
    pivot: Spot,
}

impl<'a> Marcher<'a> {
    pub(super) fn new<'o>(
        alamo: &'a Alamo,
        battle: &Battle,
        orders: impl Iterator<Item = &'o Sealed>,
    ) -> Self {
        let marches = orders.filter_map(|order| match order {
            Sealed::Moves { marches, .. } => Some(marches),
            _ => None,
        });
        let has_crew = |&piece: &PieceId| {
            battle.gun_of(piece).is_some_and(|gun| alamo.crew(battle, gun, |_| false).is_some())
        };
        let pieces = marches.flatten().flat_map(|march| &march.pieces).copied();
        Self {
            alamo,
            waiting: vec![0; battle.ways.len()],
            crewed: pieces.filter(has_crew).collect(),
            held: Vec::new(),
            progress: Progress::default(),
            group: Group::default(),
        }
    }

    pub(super) fn take_progress(&mut self) -> Progress {
        std::mem::take(&mut self.progress)
    }

    /// An obstacle is crossed freely on the turn after it stops a man, and only then.
    pub(super) fn release_the_idle(&self, battle: &mut Battle) {
        battle.figures[self.alamo.forces.garrison..]
            .iter_mut()
            .for_each(|figure| figure.held_by = 0);
        for &(id, obstacle) in &self.held {
            battle.figures[id.index()].held_by = obstacle;
        }
    }

    /// Begins a march, and gives its pieces in the order that they go: the nearest first, so that
    /// those behind find the room that they leave.
    pub(super) fn form_up(&mut self, battle: &Battle, seat: Seat, march: &March) -> Vec<PieceId> {
        (self.group.seat, self.group.goal, self.group.facing) =
            (seat, Some(march.goal), march.facing);
        (self.group.routes, self.group.exits.0) = Default::default();
        let ground = &self.alamo.map.ground;
        let on_table =
            march.pieces.iter().filter_map(|&piece| Some((piece, battle.spot_of(piece)?)));
        let mut file: Vec<_> =
            on_table.map(|(piece, spot)| (ground.distance(spot, march.goal), piece)).collect();
        file.sort_unstable();
        file.into_iter().map(|(_, piece)| piece).collect()
    }

    /// Moves one piece of the march that was last formed up.
    pub(super) fn advance(
        &mut self,
        battle: &mut Battle,
        piece: PieceId,
        umpire: &mut Umpire,
    ) -> Result<(), Halt> {
        let (Some(mut walker), Some(goal)) = (self.set_out(battle, piece), self.group.goal) else {
            return Ok(());
        };
        let ground = &self.alamo.map.ground;
        // Every exit leads nearer the goal, but a queue can make a man try a roundabout one.
        for _ in 0..ground.regions().len() {
            let there = ground.region(walker.at) == ground.region(goal);
            let exit = if there { None } else { self.choose_exit(battle, &walker, goal) };
            let stride = self.walk(battle, &mut walker, exit.map_or(goal, |exit| exit.mouth));
            if let Some(exit) =
                exit.filter(|exit| stride.end == exit.mouth && stride.stop == Stop::Arrived)
            {
                match self.cross(battle, &mut walker, exit, umpire)? {
                    Some(Stop::Arrived) => continue,
                    Some(_) => break,
                    None => self.waiting[self.alamo.map.passage_of(exit.portal)] += 1,
                }
            }
            self.settle(battle, &mut walker, &stride);
            if let Stop::Obstacle(obstacle) = stride.stop {
                self.held.push((piece, obstacle));
                self.progress.held += 1;
                umpire.note(Rule::Obstacle.id(), self.group.seat, ground.point(stride.end));
            }
            break;
        }
        self.arrive(battle, &walker, umpire);
        Ok(())
    }

    fn set_out(&self, battle: &Battle, piece: PieceId) -> Option<Walker> {
        let (alamo, start) = (self.alamo, battle.spot_of(piece)?);
        let (gun, reach) = (battle.gun_of(piece).is_some(), battle.reach[self.group.seat.index()]);
        let able =
            if gun { self.crewed.contains(&piece) } else { alamo.is_free(battle, (piece, start)) };
        able.then(|| Walker {
            piece,
            side: alamo.side_of(self.group.seat),
            gun,
            start,
            past: [
                alamo.map.hazard(start).obstacle,
                if gun { 0 } else { battle.figure(piece).held_by },
            ],
            at: start,
            left: if gun { reach / alamo.settings.gun_slowness as i32 } else { reach },
            rest: start,
            came_by: None,
        })
    }

    fn arrive(&mut self, battle: &mut Battle, walker: &Walker, umpire: &mut Umpire) {
        let (alamo, &Walker { piece, side, start, rest, .. }) = (self.alamo, walker);
        let (ground, seat) = (&alamo.map.ground, self.group.seat);
        if rest != start {
            alamo.set_down(battle, piece, rest);
        }
        if let Some(gun) = battle.gun_of(piece) {
            let gun = &mut battle.guns[gun];
            let facing = self.group.facing.unwrap_or(gun.facing);
            if rest != start || facing != gun.facing {
                (gun.facing, gun.moved) = (facing, true);
                umpire.note(Rule::GunMoved.id(), seat, ground.point(rest));
            }
        } else if rest != start {
            let near = |mouth: Spot| {
                ground.region(mouth) == ground.region(rest)
                    && ground.distance(mouth, rest) <= alamo.settings.cover_depth
            };
            let figure = &mut battle.figures[piece.index()];
            (figure.moved, figure.came_over) = (true, walker.came_by.is_some_and(near));
            self.progress.moved += 1;
            self.progress.engaged += usize::from(alamo.is_engaged(battle, side, rest));
            if battle.step == Step::ReactionMove {
                umpire.note(Rule::Reaction.id(), seat, ground.point(rest));
            }
        }
    }

    /// What a portal weighs in a route, if the group can use it at all.
    fn toll(&self, battle: &Battle, portal: PortalId, gun: bool, goal: Spot) -> Option<Length> {
        let (alamo, seat) = (self.alamo, self.group.seat);
        let passage = alamo.map.passage_of(portal);
        let (kind, open) = (alamo.map.passages[passage].kind, battle.ways[passage].open);
        let lane = || alamo.map.ground.portals()[portal.index()].lanes[0];
        let extra = match (kind, alamo.side_of(seat)) {
            _ if gun && !kind.takes_guns() => return None,
            (PassageKind::Ladder, TEXIAN) => return None,
            (PassageKind::Ladder, _) if !open => {
                let (ground, top) = (&alamo.map.ground, lane()[1]);
                let wanted = ground.distance(top, goal) <= alamo.settings.ladder_spread
                    && ground.region(top) == ground.region(goal);
                (wanted && alamo.can_raise(battle, seat, passage)).then_some(NEW_LADDER)?
            }
            (_, MEXICAN) if !open => SHUT_DOOR,
            _ => Length::ZERO,
        };
        Some(alamo.crossing_cost(passage, lane()) + extra)
    }

    /// The best way out of the walker's region, allowing for queues.
    fn choose_exit(&mut self, battle: &Battle, walker: &Walker, goal: Spot) -> Option<Exit> {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        self.list_exits(battle, walker, goal);
        let mut best = (Length::MAX, None);
        for exit in &self.group.exits.1 {
            // No walk is shorter than the straight line, so most exits need no more than that.
            if exit.onward + ground.distance(walker.at, exit.mouth) >= best.0 {
                continue;
            }
            let passage = alamo.map.passage_of(exit.portal);
            let (way, side) = (&battle.ways[passage], walker.side.index());
            let no_ladder = !way.open && alamo.map.passages[passage].kind == PassageKind::Ladder;
            if no_ladder && !exit.inward {
                continue;
            }
            let full = way.allowance[side] == Some(way.passed[side])
                || (way.open && self.waiting[passage] > 0)
                || (no_ladder && !alamo.can_raise(battle, self.group.seat, passage));
            let queue = EACH_WAITING * self.waiting[passage].into() + FULL_PASSAGE * full.into();
            if exit.onward + queue + ground.distance(walker.at, exit.mouth) < best.0 {
                let cost = exit.onward + queue + ground.walk(walker.at, exit.mouth).0;
                if cost < best.0 {
                    best = (cost, Some(*exit));
                }
            }
        }
        best.1
    }

    /// Lists the exits from the walker's region, the likeliest first.
    fn list_exits(&mut self, battle: &Battle, walker: &Walker, goal: Spot) {
        let ground = &self.alamo.map.ground;
        let (region, gun) = (ground.region(walker.at), walker.gun);
        if self.group.exits.0 == Some((region, gun)) {
            return;
        }
        let route = self.group.routes[usize::from(gun)].take().unwrap_or_else(|| {
            let mut route = ground.route(|portal| self.toll(battle, portal, gun, goal));
            route.aim(ground, goal);
            route
        });
        let (listed, exits) = &mut self.group.exits;
        *listed = Some((region, gun));
        exits.clear();
        exits.extend(route.exits(region));
        exits.sort_by_key(|exit| exit.onward + ground.distance(walker.at, exit.mouth));
        self.group.routes[usize::from(gun)] = Some(route);
    }

    /// Walks from corner to corner toward `target`, leaving the walker at the last corner turned.
    /// With no way to the target's region, it goes straight toward it as far as it can.
    fn walk(&self, battle: &Battle, walker: &mut Walker, target: Spot) -> Stride {
        let ground = &self.alamo.map.ground;
        loop {
            let reachable = ground.region(walker.at) == ground.region(target);
            let turn = if reachable { ground.walk(walker.at, target).1 } else { target };
            let (stride, last_free) = self.stride(battle, walker, walker.at, turn, walker.left);
            walker.rest = last_free.unwrap_or(walker.rest);
            if stride.stop != Stop::Arrived || turn == target {
                return stride;
            }
            walker.left -= ground.distance(walker.at, turn);
            walker.at = turn;
        }
    }

    /// Goes straight from `from` toward `to`, for `left` at most. Also gives the last free spot.
    #[inline]
    fn stride(
        &self,
        battle: &Battle,
        walker: &Walker,
        from: Spot,
        to: Spot,
        left: Length,
    ) -> (Stride, Option<Spot>) {
        let (map, enemy) = (&self.alamo.map, enemy_of(walker.side).index());
        let (mut end, mut last_free) = (from, None);
        for spot in map.ground.straight(from, to) {
            let (hazard, contact) = (map.hazard(spot), battle.crowd.touches(enemy, spot));
            let barred =
                walker.side == TEXIAN && hazard.near_corner && !map.hazard(from).near_corner;
            if barred || map.ground.distance(from, spot) > left {
                break;
            }
            let pivot = std::mem::replace(&mut end, spot);
            if battle.crowd.is_free(spot) {
                last_free = Some(spot);
            }
            if contact {
                return (Stride { stop: Stop::Contact, end, pivot }, last_free);
            }
            if hazard.obstacle != 0
                && walker.side == MEXICAN
                && !walker.past.contains(&hazard.obstacle)
            {
                return (Stride { stop: Stop::Obstacle(hazard.obstacle), end, pivot }, last_free);
            }
        }
        (
            Stride { stop: if end == to { Stop::Arrived } else { Stop::Short }, end, pivot: end },
            last_free,
        )
    }

    /// Finds the free spot nearest the stride's end that the walker could have gone to instead.
    fn settle(&self, battle: &Battle, walker: &mut Walker, stride: &Stride) -> bool {
        let ground = &self.alamo.map.ground;
        let settled = ground.region(walker.rest) == ground.region(stride.end);
        let to_beat = if settled { ground.distance(walker.rest, stride.end) } else { Length::MAX };
        let near = self.alamo.map.beside(stride.end, ELBOW_ROOM.min(to_beat - Length::mils(1)));
        let open = near.filter(|&spot| {
            battle.crowd.is_free(spot) && ground.distance(walker.at, spot) <= walker.left
        });
        let found = open.take(TRIES).find(|&spot| {
            self.stride(battle, walker, stride.pivot, spot, Length::MAX).0.end == spot
                && ground.is_clear(walker.at, spot)
        });
        walker.rest = found.unwrap_or(walker.rest);
        found.is_some()
    }

    /// Takes the walker, who has come to the exit's mouth, through it. Gives how that left it, or
    /// none if it must wait.
    fn cross(
        &mut self,
        battle: &mut Battle,
        walker: &mut Walker,
        exit: Exit,
        umpire: &mut Umpire,
    ) -> Result<Option<Stop>, Halt> {
        let (alamo, seat, ground) = (self.alamo, self.group.seat, &self.alamo.map.ground);
        let passage = alamo.map.passage_of(exit.portal);
        let kind = alamo.map.passages[passage].kind;
        let passable = battle.ways[passage].open
            || match kind {
                PassageKind::Ladder => alamo.raise_ladder(battle, seat, passage, umpire)?,
                _ => walker.side == TEXIAN,
            };
        let (way, side) = (&battle.ways[passage], walker.side.index());
        if !passable || way.allowance[side] == Some(way.passed[side]) {
            return Ok(None);
        }
        let lanes = ground.portals()[exit.portal.index()].lanes.iter();
        let Some((beyond, stop)) =
            lanes.into_iter().find_map(|&lane| self.land(battle, walker, passage, lane, exit))
        else {
            return Ok(None);
        };
        if !alamo.take_allowance(battle, seat, passage, exit.inward, umpire)? {
            return Ok(None);
        }
        if walker.side == MEXICAN && !walker.gun {
            battle.searched[ground.region(beyond.at).index()] = true;
            if alamo.map.is_field(exit.mouth) && alamo.map.is_field(walker.start) {
                self.progress.inside += 1;
                umpire.note(Rule::WallCrossed.id(), seat, ground.point(beyond.at));
            }
        }
        *walker =
            Walker { came_by: (exit.inward && kind.gives_cover()).then_some(beyond.at), ..beyond };
        Ok(Some(stop))
    }

    /// The walker as it would be at the far end of a lane, if it can get there and find room.
    fn land(
        &self,
        battle: &Battle,
        walker: &Walker,
        passage: usize,
        lane: [Spot; 2],
        exit: Exit,
    ) -> Option<(Walker, Stop)> {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let (near, far) = (lane[usize::from(!exit.inward)], lane[usize::from(exit.inward)]);
        let approach = ground.distance(walker.at, exit.mouth).max(ground.distance(walker.at, near));
        let left = walker.left - approach - alamo.crossing_cost(passage, lane);
        let enemy = enemy_of(walker.side);
        if left < Length::ZERO || battle.man_at(far, enemy).is_some() {
            return None;
        }
        let mut beyond = Walker { at: far, left, ..*walker };
        let obstacle = alamo.map.hazard(far).obstacle;
        let ditch = walker.side == MEXICAN && obstacle != 0 && !walker.past.contains(&obstacle);
        if ditch || battle.crowd.touches(enemy.index(), far) {
            // The move ends here, at the mouth or shoulder to shoulder with the friend who is in it.
            let mut beside = std::iter::once(far).chain(ground.neighbours(far));
            beyond.rest = beside
                .find(|&spot| battle.crowd.is_free(spot) && ground.distance(far, spot) <= left)?;
            return Some((beyond, Stop::Contact));
        }
        beyond.rest = exit.mouth;
        let stride = Stride { stop: Stop::Arrived, end: far, pivot: far };
        self.settle(battle, &mut beyond, &stride).then_some((beyond, Stop::Arrived))
    }
}
