//! Taking pieces toward their goals, one at a time.
//!
//! A piece is never lifted until it has somewhere to stand, so a move can always be made, if only
//! by staying put.

mod walker;
mod ways;

use sandtable_engine::{Halt, PieceId, Seat};
use sandtable_table::{Exit, Spot};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Step, TEXIAN};
use super::figures::Ranked;
use super::orders::{March, Sealed};
use super::passages::Umpire;
use super::scenario::PassageKind;
use walker::{Stop, Walker};
use ways::{Way, Ways};

/// What one seat's moves came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub moved: usize,
    pub guns: usize,
    pub ladders_up: usize,
    pub ladders_kept_off: usize,
    pub held: usize,
    pub inside: usize,
    pub engaged: usize,
}

/// Carries out the moves of one step.
pub(super) struct Marcher<'a> {
    alamo: &'a Alamo,
    ways: Ways<'a>,
    /// The guns that had a crew when the step began, and so may move though their crew goes first.
    crewed: Vec<PieceId>,
    /// The figures that an obstacle has stopped in this step.
    held: Vec<(PieceId, u8)>,
    pub progress: Progress,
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
        let pieces = marches.flatten().flat_map(|march| &march.pieces).copied();
        let has_crew =
            |&piece: &PieceId| battle.gun_of(piece).is_some_and(|gun| alamo.has_crew(battle, gun));
        let (ways, crewed) = (Ways::new(alamo, battle), pieces.filter(has_crew).collect());
        Self { alamo, ways, crewed, held: Vec::new(), progress: Progress::default() }
    }

    /// An obstacle is crossed freely on the turn after it stops a man, and only then.
    pub(super) fn remember_obstacles(&self, battle: &mut Battle) {
        battle.figures[self.alamo.forces.garrison..]
            .iter_mut()
            .for_each(|figure| figure.held_by = 0);
        for &(id, obstacle) in &self.held {
            if let Some(figure) = battle.figures.get_mut(id.index()) {
                figure.held_by = obstacle;
            }
        }
    }

    /// Begins a march, and gives its pieces in the order that they go: the nearest first, so that
    /// those behind find the room that they leave.
    pub(super) fn form_up(
        &mut self,
        battle: &Battle,
        march: &March,
    ) -> impl Iterator<Item = PieceId> + use<> {
        self.ways.begin_march(battle);
        let ground = &self.alamo.map.ground;
        let mut file = Vec::with_capacity(march.pieces.len());
        file.extend(march.pieces.iter().filter_map(|&piece| {
            Some(Ranked::new(ground.distance(battle.spot_of(piece)?, march.goal).as_mils(), piece))
        }));
        file.sort_unstable();
        file.into_iter().map(Ranked::piece)
    }

    /// Moves one piece of the march that was last formed up.
    pub(super) fn advance(
        &mut self,
        battle: &mut Battle,
        seat: Seat,
        march: &March,
        piece: PieceId,
        umpire: &mut Umpire,
    ) -> Result<(), Halt> {
        let Some(mut walker) = self.set_out(battle, seat, piece) else { return Ok(()) };
        let (map, ground) = (&self.alamo.map, &self.alamo.map.ground);
        let (start, mut came_by) = (walker.at, None);
        let mut stop = Stop::Short;
        // Every exit leads nearer the goal, but a queue can make a man try a roundabout one.
        for _ in ground.regions() {
            let there = ground.region(walker.at) == ground.region(march.goal);
            let way = if there { None } else { self.ways.choose(battle, &walker, march.goal) };
            let stride = match way {
                Some(way) => walker.walk(battle, way.exit.mouth, way.first_turn),
                None => walker.walk(battle, march.goal, None),
            };
            if let Some(Way { exit, .. }) = way.filter(|_| stride.stop == Stop::Arrived) {
                if let Some((beyond, stopped)) = self.cross(battle, &walker, exit, umpire)? {
                    let kind = map.passages[map.passage_of(exit.portal)].kind;
                    (walker, came_by) =
                        (beyond, (exit.inward && kind.gives_cover()).then_some(beyond.at));
                    let Some(stopped) = stopped else { continue };
                    stop = stopped;
                    break;
                }
                self.ways.join_queue(exit);
            }
            walker.settle(battle, &stride);
            stop = stride.stop;
            break;
        }
        if let Stop::Obstacle(obstacle) = stop {
            self.held.push((piece, obstacle));
            self.progress.held += 1;
            umpire.note(Rule::Obstacle.id(), seat, ground.point(walker.rest));
        }
        match battle.gun_of(piece) {
            Some(gun) => self.emplace(battle, gun, march, &walker, umpire),
            None if walker.rest != start => {
                self.arrive(battle, (piece, start), came_by, &walker, umpire)
            }
            None => {}
        }
        Ok(())
    }

    fn set_out(&self, battle: &Battle, seat: Seat, piece: PieceId) -> Option<Walker<'a>> {
        let (alamo, at) = (self.alamo, battle.spot_of(piece)?);
        let (gun, reach) = (battle.gun_of(piece).is_some(), battle.reach[seat.index()]);
        let able =
            if gun { self.crewed.contains(&piece) } else { alamo.is_free(battle, (piece, at)) };
        able.then(|| Walker {
            alamo,
            seat,
            side: alamo.side_of(seat),
            gun,
            past: [
                alamo.map.hazard(at).obstacle,
                if gun { 0 } else { battle.figure(piece).held_by },
            ],
            at,
            left: if gun { reach / alamo.settings.gun_slowness as i32 } else { reach },
            rest: at,
        })
    }

    /// Takes a walker who has come to an exit's mouth through it, unless it must wait.
    fn cross(
        &mut self,
        battle: &mut Battle,
        walker: &Walker<'a>,
        exit: Exit,
        umpire: &mut Umpire,
    ) -> Result<Option<(Walker<'a>, Option<Stop>)>, Halt> {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let passage = alamo.map.passage_of(exit.portal);
        let passable = battle.ways[passage].open
            || match alamo.map.passages[passage].kind {
                PassageKind::Ladder if alamo.can_raise(battle, walker.seat, passage) => {
                    let is_up = alamo.raise_ladder(battle, walker.seat, passage, umpire)?;
                    self.progress.ladders_up += usize::from(is_up);
                    self.progress.ladders_kept_off += usize::from(!is_up);
                    is_up
                }
                PassageKind::Ladder => false,
                _ => walker.side == TEXIAN,
            };
        let (way, side) = (&battle.ways[passage], walker.side.index());
        if !passable || way.allowance[side] == Some(way.passed[side]) {
            return Ok(None);
        }
        let landing =
            ground.portals()[exit.portal.index()].lanes.iter().find_map(|&[outer, inner]| {
                let lane = if exit.inward { [outer, inner] } else { [inner, outer] };
                walker.land(battle, lane, alamo.crossing_cost(passage, lane))
            });
        let Some((beyond, _)) = landing else { return Ok(None) };
        if !alamo.take_allowance(battle, walker.seat, passage, exit.inward, umpire)? {
            return Ok(None);
        }
        if walker.side == MEXICAN && !walker.gun {
            battle.searched[ground.region(beyond.at).index()] = true;
            if alamo.map.is_field(exit.mouth) {
                umpire.note(Rule::WallCrossed.id(), walker.seat, ground.point(beyond.at));
            }
        }
        Ok(landing)
    }

    /// Turning a gun is moving it.
    fn emplace(
        &mut self,
        battle: &mut Battle,
        gun: usize,
        march: &March,
        walker: &Walker,
        umpire: &mut Umpire,
    ) {
        let before = battle.guns[gun];
        let facing = march.facing.unwrap_or(before.facing);
        if (walker.rest, facing) != (before.spot, before.facing) {
            self.alamo.set_down(battle, battle.gun_piece(gun), walker.rest);
            (battle.guns[gun].facing, battle.guns[gun].moved) = (facing, true);
            self.progress.guns += 1;
            umpire.note(Rule::GunMoved.id(), walker.seat, self.alamo.map.ground.point(walker.rest));
        }
    }

    /// `came_by` is the inner end of the wall or door that he last came in by.
    fn arrive(
        &mut self,
        battle: &mut Battle,
        (id, start): (PieceId, Spot),
        came_by: Option<Spot>,
        walker: &Walker,
        umpire: &mut Umpire,
    ) {
        let (alamo, ground, end) = (self.alamo, &self.alamo.map.ground, walker.rest);
        alamo.set_down(battle, id, end);
        let near = |mouth: Spot| ground.distance(mouth, end) <= alamo.settings.cover_depth;
        let figure = &mut battle.figures[id.index()];
        (figure.moved, figure.came_over) = (true, came_by.is_some_and(near));
        self.progress.moved += 1;
        self.progress.inside += usize::from(came_by.is_some() && alamo.map.is_field(start));
        self.progress.engaged += usize::from(alamo.is_engaged(battle, walker.side, end));
        if battle.step == Step::ReactionMove {
            umpire.note(Rule::Reaction.id(), walker.seat, ground.point(end));
        }
    }
}
