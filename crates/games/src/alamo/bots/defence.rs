//! The Texians' moves. They are planned for the whole garrison at once, and each seat gives its own
//! part. Each duty in turn takes the men that it needs from those still spare.

use std::sync::Arc;

use sandtable_engine::{Act, Seat};
use sandtable_table::{Angle, BASE, Length, RegionId, Spot};

use super::solved_odds::Post;
use super::styles::Defender;
use super::survey::Survey;
use super::{Orders, sort_men};
use crate::alamo::Alamo;
use crate::alamo::aim::Aim;
use crate::alamo::battle::{Battle, MEXICAN, Man, Rank, Step, TEXIAN};
use crate::alamo::orders::March;
use crate::alamo::scenario::PassageKind;

pub(super) const CLOSE: Length = Length::inches(2);
/// How much further off a Tennessean is reckoned to be, for a duty that any man could do.
const RELUCTANCE: Length = Length::inches(3);

/// A gun's captain looks at one Mexican in so many, and wants no larger a crowd than this.
const SAMPLE: usize = 8;
const WORTH_A_SHOT: usize = 12;
/// Among more Mexicans than this, chargers would be outnumbered in their turn.
const CROWD: usize = 3;

/// What a garrison of one style would do.
pub(crate) struct Moves {
    style: Defender,
    marches: Vec<March>,
}

pub(super) struct Defence<'a> {
    pub alamo: &'a Alamo,
    pub battle: &'a Battle,
    pub style: &'a Defender,
    pub enemy: Survey<'a>,
    pub reach: Length,
    pub falls_back: bool,
    /// The free men who have no duty yet, by region. Heroes are given none.
    pub spare: Vec<Man>,
    pub orders: Orders,
}

pub(super) fn moves(alamo: &Alamo, battle: &Battle, seat: Seat, style: Defender) -> Vec<Act> {
    let plan = || Arc::new(Moves { marches: plan(alamo, battle, &style), style });
    let kept = battle.census.plans.defence.get_or_init(plan);
    let moves = if kept.style == style { Arc::clone(kept) } else { plan() };
    let is_own = |piece: &_| battle.owner_of(*piece) == Some(seat);
    let own = moves.marches.iter().map(|&March { ref pieces, goal, facing }| March {
        pieces: pieces.iter().copied().filter(is_own).collect(),
        goal,
        facing,
    });
    Orders(own.filter(|march| !march.pieces.is_empty()).collect()).into_acts(alamo, seat)
}

fn plan(alamo: &Alamo, battle: &Battle, style: &Defender) -> Vec<March> {
    let enemy = Survey::of(alamo, battle, MEXICAN);
    let mut spare = Vec::with_capacity(alamo.forces.garrison);
    alamo.army(battle, TEXIAN).for_each(|man| spare.push(man));
    let garrison = spare.len();
    spare.retain(|&man| battle.figure(man.0).rank != Rank::Hero && alamo.is_free(battle, man));
    sort_men(&mut spare, |spot| alamo.map.ground.region(spot).index() as u64);
    let mut defence = Defence {
        alamo,
        battle,
        style,
        reach: battle.reach[0],
        falls_back: 100 * enemy.inside() > style.falls_back_at * garrison
            || 100 * garrison < style.too_few * alamo.forces.garrison,
        enemy,
        spare,
        orders: Orders::new(),
    };
    defence.serve_guns();
    defence.hold_passages();
    if style.charges_at < i64::MAX {
        defence.charge();
    }
    // Until the Mexicans have moved, nobody knows where muskets will be wanted.
    if defence.is_last_move() || defence.falls_back {
        defence.take_places();
    }
    defence.orders.0
}

impl Defence<'_> {
    fn region(&self, spot: Spot) -> RegionId {
        self.alamo.map.ground.region(spot)
    }

    /// Whether the Texians will not move again this turn.
    pub(super) fn is_last_move(&self) -> bool {
        self.battle.step == Step::ReactionMove || self.battle.reaction_dice == 0
    }

    /// Where a region's men are among the spare.
    fn spare_in(&self, region: RegionId) -> std::ops::Range<usize> {
        self.spare.partition_point(|man| self.region(man.1) < region)
            ..self.spare.partition_point(|man| self.region(man.1) <= region)
    }

    /// Takes the spare man nearest a spot, in its region and within `reach`.
    fn take_nearest(&mut self, spot: Spot, reach: Length) -> Option<Man> {
        let (ground, within) = (&self.alamo.map.ground, self.spare_in(self.region(spot)));
        let mut best = (Length::MAX, None);
        for (&(id, place), at) in self.spare[within.clone()].iter().zip(within) {
            let distance = ground.distance(place, spot);
            if distance <= reach.min(best.0) {
                let cost = distance + RELUCTANCE * self.battle.figure(id).rank.worth().into();
                if cost < best.0 {
                    best = (cost, Some(at));
                }
            }
        }
        best.1.map(|at| self.spare.remove(at))
    }

    /// Gives the man on a spot the duty of staying there.
    fn leave_be(&mut self, spot: Spot) {
        let mut within = self.spare_in(self.region(spot));
        if let Some(at) = within.find(|&at| self.spare[at].1 == spot) {
            self.spare.remove(at);
        }
    }

    /// Keeps each gun's crew at it, fills the gaps, and turns a gun that has nothing before it.
    fn serve_guns(&mut self) {
        let (alamo, battle) = (self.alamo, self.battle);
        for gun in
            (0..battle.guns.len()).filter(|&it| alamo.side_of(battle.guns[it].seat) == TEXIAN)
        {
            let (spot, needed) = (battle.guns[gun].spot, alamo.crew_needed(gun));
            let is_hero = |man: &Man| battle.figure(man.0).rank == Rank::Hero;
            let crew = alamo.hands(battle, gun).filter(|man| !is_hero(man)).take(needed);
            let hands = crew.map(|man| self.leave_be(man.1)).count();
            for _ in hands..needed {
                let Some((id, _)) = self.take_nearest(spot, self.reach * 2) else { break };
                self.orders.send([id], spot);
            }
            // Turning costs the turn's shot, so it waits until the Mexicans have moved, if it can.
            if hands == needed && self.is_last_move() && self.style.turns_guns {
                self.lay(gun);
            }
        }
    }

    /// Points a gun that has no target at the Mexicans who will make the best one next turn.
    fn lay(&mut self, gun: usize) {
        let (alamo, ground, state) = (self.alamo, &self.alamo.map.ground, self.battle.guns[gun]);
        let taste = alamo.solved_odds.marksmanship(TEXIAN, None);
        let aim = Aim::new(alamo, self.battle, state.seat, taste);
        if aim.cannon_target(state.spot, Some(state.facing)).is_some() {
            return;
        }
        let ideal = alamo.settings.cannon_range / 100 * self.style.lays_at;
        let mut best = (0, None);
        for (_, spot) in alamo.army(self.battle, MEXICAN).step_by(SAMPLE) {
            let range = ground.distance(state.spot, spot);
            let off = (range - ideal).whole_inches().unsigned_abs() as usize;
            let worth = |crowd: usize| 1000 * crowd.min(WORTH_A_SHOT) / (off + 4);
            if worth(WORTH_A_SHOT) > best.0 && range > alamo.settings.cannon_dead_ground {
                let worth = worth(self.enemy.near(spot, CLOSE * 2));
                if worth > best.0 && ground.sees(state.spot, spot) {
                    best = (worth, Some(spot));
                }
            }
        }
        if let Some(spot) = best.1 {
            let facing = Angle::bearing(ground.point(state.spot), ground.point(spot));
            self.orders.turn(self.battle.gun_piece(gun), state.spot, facing);
        }
    }

    /// Has a man by each ladder to throw it down. Before the Mexicans move it also blocks the open
    /// passages that enough of them may reach, and then opposes the places where a ladder could go up.
    fn hold_passages(&mut self) {
        let (alamo, battle, style) = (self.alamo, self.battle, self.style);
        let (mut open, mut shut, is_waiting) =
            (Vec::with_capacity(self.spare.len()), Vec::new(), battle.step == Step::TexianMove);
        for men in self.spare.chunk_by(|a, b| self.region(a.1) == self.region(b.1)) {
            let (region, within) =
                (self.region(men[0].1), self.enemy.within(self.region(men[0].1)));
            let posts = alamo.solved_odds.posts[region.index()].iter();
            for post in posts.filter(|post| self.enemy.within(post.region_beyond) > within) {
                let attackers =
                    || if is_waiting { self.enemy.near(post.beyond, style.warning) } else { 0 };
                if battle.ways[post.passage].open {
                    open.push((post, attackers()));
                } else if post.may_be_scaled && attackers() > style.opposes {
                    shut.push(post);
                }
            }
        }
        for (post, attackers) in open {
            let too_many = match post.kind {
                PassageKind::Ladder => style.blocks_ladders,
                PassageKind::UnfinishedWall => style.blocks_walls,
                _ => style.blocks_doors,
            };
            if attackers > too_many {
                self.block(post.here);
            }
            if post.kind == PassageKind::Ladder && (attackers > 0 || !is_waiting) {
                self.stand_by(post, BASE * 3 / 2);
            }
        }
        let (mut last, reach) = (None, alamo.settings.opposed_reach);
        for post in shut {
            if last.is_none_or(|last| alamo.map.ground.distance(last, post.here) > reach) {
                last = self.stand_by(post, reach);
            }
        }
    }

    fn block(&mut self, mouth: Spot) {
        if !self.battle.crowd.is_free(mouth) {
            self.leave_be(mouth);
        } else if let Some((id, _)) = self.take_nearest(mouth, self.reach) {
            self.orders.send([id], mouth);
        }
    }

    /// Has a man stand near a post, but not where he could be fought through it. Gives where.
    fn stand_by(&mut self, post: &Post, near: Length) -> Option<Spot> {
        let (alamo, battle, ground) = (self.alamo, self.battle, &self.alamo.map.ground);
        let is_back = |&spot: &Spot| spot != post.here && !alamo.is_engaged(battle, TEXIAN, spot);
        let mut beside = alamo.men_beside(battle, TEXIAN, post.here, near).map(|man| man.1);
        if let Some(there) = beside.find(is_back) {
            self.leave_be(there);
            return Some(there);
        }
        let spot = battle.crowd.free_beside(ground, post.here, near).find(is_back)?;
        let (id, _) = self.take_nearest(spot, self.reach)?;
        self.orders.send([id], spot);
        Some(spot)
    }

    /// Sends two men at each nearby Mexican who has got in among them, if the odds are good enough.
    fn charge(&mut self) {
        let (alamo, battle, settings) = (self.alamo, self.battle, &self.alamo.settings);
        for (id, spot) in alamo.army(battle, MEXICAN).filter(|man| !alamo.map.is_field(man.1)) {
            let figure = battle.figure(id);
            let ours =
                settings.outnumbering_bonus + i64::from(figure.came_over) * settings.cover_bonus;
            let theirs = i64::from(figure.rank.is_leader()) * settings.leader_bonus;
            if alamo.solved_odds.exchange(ours, theirs) < self.style.charges_at {
                continue;
            }
            if self.enemy.near(spot, CLOSE).min(self.enemy.within(self.region(spot))) <= CROWD {
                let needed = 2_usize.saturating_sub(alamo.contacts(battle, MEXICAN, spot).count());
                let chargers: Vec<_> =
                    (0..needed).filter_map(|_| self.take_nearest(spot, self.reach)).collect();
                self.orders.send(chargers.into_iter().map(|man| man.0), spot);
            }
        }
    }
}
