//! A Texian player's moves. Each duty in turn takes the men that it needs from those still spare.

use itertools::Itertools;
use sandtable_engine::{Act, Seat};
use sandtable_table::{Angle, BASE, Length, Level, RegionId, Spot};

use super::Orders;
use super::solved_odds::Post;
use super::styles::Defender;
use super::survey::Survey;
use crate::alamo::Alamo;
use crate::alamo::aim::Aim;
use crate::alamo::battle::{Battle, MEXICAN, Man, Step, TEXIAN};
use crate::alamo::scenario::PassageKind;

/// Mexicans this near the far side of a passage are about to use it.
const AT_THE_WALL: Length = Length::inches(2);
/// Mexicans this near a wall can reach it in one move.
const ONE_RUSH: Length = Length::inches(8);
/// Men this near each other go to the same place, up to this many of them.
const COMRADES: Length = Length::inches(5);
const PARTY: usize = 8;
/// How much further off a man is reckoned to be, for each step of his worth.
const HEROS_RELUCTANCE: Length = Length::inches(3);

struct Defence<'a> {
    alamo: &'a Alamo,
    battle: &'a Battle,
    seat: Seat,
    style: &'a Defender,
    enemy: Survey<'a>,
    reach: Length,
    /// The free men who have no duty yet.
    spare: Vec<Man>,
    orders: Orders,
}

/// A stretch of the outer wall, and about how many are on each side of it.
struct Wall {
    spot: Spot,
    attackers: usize,
    defenders: usize,
}

/// Keeps fewer dice back when there is a retreat to be made.
pub(super) fn dice_to_keep(alamo: &Alamo, battle: &Battle, style: &Defender) -> usize {
    let retreating = walls_are_lost(alamo, battle, style, &Survey::of(alamo, battle, MEXICAN));
    let quarters =
        if retreating { style.reaction_quarters.min(2) } else { style.reaction_quarters };
    alamo.settings.texian_move_dice * quarters / 4
}

fn walls_are_lost(alamo: &Alamo, battle: &Battle, style: &Defender, enemy: &Survey) -> bool {
    let garrison = || alamo.army(battle, TEXIAN).count();
    // A garrison down to a third of its strength cannot hold its walls, whoever is inside.
    style.falls_back_at.is_some_and(|limit| {
        100 * enemy.inside() > limit * garrison() || 3 * garrison() < alamo.forces.garrison
    })
}

pub(super) fn moves(alamo: &Alamo, battle: &Battle, seat: Seat, style: &Defender) -> Vec<Act> {
    let mut defence = Defence {
        alamo,
        battle,
        seat,
        style,
        enemy: Survey::of(alamo, battle, MEXICAN),
        reach: battle.reach[seat.index()],
        spare: alamo.free_men(battle, seat),
        orders: Orders::default(),
    };
    let retreating = walls_are_lost(alamo, battle, style, &defence.enemy);
    if retreating {
        defence.fall_back();
    }
    defence.serve_guns();
    defence.hold_passages();
    defence.charge();
    if !retreating {
        defence.go_to_the_fighting();
    }
    defence.orders.into_acts(alamo, seat)
}

impl Defence<'_> {
    fn region(&self, spot: Spot) -> RegionId {
        self.alamo.map.ground.region(spot)
    }

    /// Takes the spare man nearest a spot, in its region and within `reach`; a Hero only at need.
    fn take_nearest(&mut self, spot: Spot, reach: Length) -> Option<Man> {
        let (ground, region) = (&self.alamo.map.ground, self.region(spot));
        let mut best = (Length::MAX, None);
        for (at, &(id, place)) in self.spare.iter().enumerate() {
            let distance = ground.distance(place, spot);
            if distance <= reach.min(best.0) && ground.region(place) == region {
                let cost = distance + HEROS_RELUCTANCE * self.battle.figure(id).rank.worth().into();
                if cost < best.0 {
                    best = (cost, Some(at));
                }
            }
        }
        best.1.map(|at| self.spare.remove(at))
    }

    /// Sends everyone who is not in a refuge to the nearest that is clear and has room.
    fn fall_back(&mut self) {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let friends = Survey::of(alamo, self.battle, TEXIAN);
        let all: Vec<_> =
            alamo.forces.sectors.iter().flat_map(|sector| &sector.refuges).copied().collect();
        let own = &alamo.forces.sectors[self.seat.index()].refuges;
        let mut open: Vec<_> = all
            .iter()
            .filter(|&&refuge| self.enemy.within(refuge) <= friends.within(refuge) / 2)
            .map(|&refuge| {
                (refuge, (ground.spots(refuge).len() / 2).saturating_sub(friends.within(refuge)))
            })
            .collect();
        let mut men = std::mem::take(&mut self.spare);
        men.retain(|&(id, spot)| {
            if all.contains(&ground.region(spot)) {
                return true;
            }
            let way = |refuge: RegionId| {
                let detour = if own.contains(&refuge) { Length::ZERO } else { Length::inches(8) };
                ground.distance(spot, alamo.solved_odds.middles[refuge.index()]) + detour
            };
            let best = open
                .iter_mut()
                .filter(|(_, room)| *room > 0)
                .min_by_key(|(refuge, _)| way(*refuge));
            let Some((refuge, room)) = best else { return true };
            *room -= 1;
            self.orders.send([id], alamo.solved_odds.middles[refuge.index()]);
            false
        });
        self.spare = men;
    }

    /// Keeps each gun's crew at it, fills the gaps, and turns a gun that has nothing before it.
    fn serve_guns(&mut self) {
        let (alamo, battle) = (self.alamo, self.battle);

        for gun in battle.guns_of(self.seat) {
            let (spot, needed) = (battle.guns[gun].spot, alamo.crew_needed(gun));
            let mut hands: Vec<_> = alamo.hands(battle, gun).collect();
            hands.sort_by_key(|&(id, _)| battle.figure(id).rank.worth());
            hands.truncate(needed);
            self.spare.retain(|man| !hands.contains(man));
            for _ in hands.len()..needed {
                let Some((id, _)) = self.take_nearest(spot, self.reach * 2) else { break };
                self.orders.send([id], spot);
            }
            // Turning costs the turn's shot, so it waits until the Mexicans have moved, if it can.
            let last_chance = battle.step == Step::ReactionMove || battle.reaction_dice == 0;
            if hands.len() == needed && last_chance {
                self.lay(gun);
            }
        }
    }

    fn lay(&mut self, gun: usize) {
        let (alamo, state) = (self.alamo, self.battle.guns[gun]);
        let taste = alamo.solved_odds.marksmanship(TEXIAN, self.style.friend_worth);
        let aim = Aim::new(alamo, self.battle, self.seat, taste);
        if aim.cannon_target(state.spot, Some(state.facing)).is_none()
            && let Some((_, spot)) = aim.cannon_target(state.spot, None)
        {
            let facing =
                Angle::bearing(alamo.map.ground.point(state.spot), alamo.map.ground.point(spot));
            self.orders.turn(self.battle.gun_piece(gun), state.spot, facing);
        }
    }

    /// Puts a man in every passage that Mexicans are at, a second by each ladder to throw it down,
    /// and then a man wherever a ladder could go up.
    fn hold_passages(&mut self) {
        let (alamo, battle) = (self.alamo, self.battle);
        let regions = self.spare.iter().map(|&(_, spot)| self.region(spot));
        let regions = regions.dedup().sorted_unstable().dedup();
        let (mut open, mut shut) = (Vec::new(), Vec::new());
        for region in regions {
            let (posts, within) =
                (&alamo.solved_odds.posts[region.index()], self.enemy.within(region));
            for post in posts.iter().filter(|post| self.is_threatened(post, within)) {
                if battle.ways[post.passage].open { open.push(post) } else { shut.push(post) }
            }
        }
        for post in open.into_iter().chain(shut) {
            let open = battle.ways[post.passage].open;
            if open && battle.crowd.is_free(post.here) {
                self.post_a_man(post.here, Length::ZERO);
            }
            if battle.man_at(post.here, TEXIAN).is_some() {
                self.leave_be(post.here);
            }
            if post.kind == PassageKind::Ladder && (open || battle.crowd.is_free(post.here)) {
                self.post_a_man(
                    post.here,
                    if open { BASE * 3 / 2 } else { alamo.settings.opposed_reach },
                );
            }
        }
    }

    /// Gives the man on a spot the duty of staying there.
    fn leave_be(&mut self, spot: Spot) {
        if let Some(at) = self.spare.iter().position(|man| man.1 == spot) {
            self.spare.remove(at);
        }
    }

    /// `within` is how many Mexicans are on this side of it already.
    #[inline]
    fn is_threatened(&self, post: &Post, within: usize) -> bool {
        let warning = if self.battle.step == Step::ReactionMove { AT_THE_WALL } else { ONE_RUSH };
        self.enemy.within(post.region_beyond) > within
            && (post.may_be_scaled || self.battle.ways[post.passage].open)
            && self.enemy.near(post.beyond, warning) > 0
    }

    /// Has a man stand within `near_enough` of a spot: one who is there, or else the nearest.
    fn post_a_man(&mut self, spot: Spot, near_enough: Length) {
        let ground = &self.alamo.map.ground;
        let mut beside = self
            .alamo
            .men_beside(self.battle, TEXIAN, spot, near_enough)
            .filter(|man| man.1 != spot);
        if let Some(there) = beside.next() {
            self.leave_be(there.1);
        } else if let Some((id, place)) = self.take_nearest(spot, self.reach)
            && ground.distance(place, spot) > near_enough
        {
            self.orders.send([id], spot);
        }
    }

    /// Sends two men at each nearby Mexican who has got in among them, if the odds are good enough.
    fn charge(&mut self) {
        let (alamo, battle, settings) = (self.alamo, self.battle, &self.alamo.settings);
        if self.spare.iter().all(|&(_, spot)| self.enemy.within(self.region(spot)) == 0) {
            return;
        }
        for (id, spot) in alamo.army(battle, MEXICAN).filter(|&(_, spot)| !alamo.map.is_field(spot))
        {
            let figure = battle.figure(id);
            let ours =
                settings.outnumbering_bonus + i64::from(figure.came_over) * settings.cover_bonus;
            let theirs = i64::from(figure.rank.is_leader()) * settings.leader_bonus;
            // In a crowd the chargers would be outnumbered in their turn.
            let crowd =
                self.enemy.near(spot, AT_THE_WALL).min(self.enemy.within(self.region(spot))) > 4;
            let odds = alamo
                .solved_odds
                .exchange(ours - i64::from(crowd) * settings.outnumbering_bonus, theirs);
            if odds >= self.style.charges_at {
                let needed = 2_usize.saturating_sub(alamo.contacts(battle, MEXICAN, spot).count());
                let chargers: Vec<_> =
                    (0..needed).filter_map(|_| self.take_nearest(spot, self.reach)).collect();
                self.orders.send(chargers.into_iter().map(|man| man.0), spot);
            }
        }
    }

    /// Sends those with nothing to shoot at to the wall near their own that is worst outnumbered.
    fn go_to_the_fighting(&mut self) {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let mut idle = std::mem::take(&mut self.spare);
        idle.retain(|&(_, spot)| {
            let view = ground.is_exposed(spot) || self.enemy.within(ground.region(spot)) > 0;
            !view || self.enemy.near(spot, alamo.settings.musket_range * 5 / 6) == 0
        });
        if idle.is_empty() {
            return;
        }
        let mut walls = self.threatened_walls();
        while let Some(&(_, lead)) = idle.first() {
            let near = |&mut (_, spot): &mut Man| {
                ground.distance(spot, lead) <= COMRADES
                    && ground.region(spot) == ground.region(lead)
            };
            let party: Vec<_> = idle.extract_if(.., near).take(PARTY).collect();
            let need = |wall: &&Wall| {
                let stairs = if ground.region(wall.spot) == ground.region(lead) { 0 } else { 8 };
                let journey = ground.distance(wall.spot, lead).whole_inches() as usize + stairs;
                100 * wall.attackers / ((wall.defenders + 6) * (journey + 6))
            };
            let Some(goal) = walls.iter().max_by_key(need).map(|wall| wall.spot) else { return };
            for wall in
                walls.iter_mut().filter(|wall| ground.distance(wall.spot, goal) <= AT_THE_WALL * 2)
            {
                wall.defenders += party.len();
            }
            self.line_the_wall(party, goal);
        }
    }

    fn threatened_walls(&self) -> Vec<Wall> {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let friends = Survey::of(alamo, self.battle, TEXIAN);
        let ways =
            alamo.solved_odds.ways_in.iter().zip(&alamo.solved_odds.from_home[self.seat.index()]);
        let ours = ways.filter(|&(post, &from_home)| {
            from_home <= self.style.roams && ground.level(self.region(post.here)) != Level::Indoors
        });
        let walls = ours.filter_map(|(post, _)| {
            let attackers = self.enemy.near(post.beyond, ONE_RUSH);
            (attackers > 0).then(|| Wall {
                spot: post.here,
                attackers,
                defenders: friends.near(post.here, AT_THE_WALL * 2),
            })
        });
        walls.collect()
    }

    /// Behind a low wall only the front rank can see, so men who are near it each take a place.
    fn line_the_wall(&mut self, party: Vec<Man>, goal: Spot) {
        let ground = &self.alamo.map.ground;
        let low = ground.level(ground.region(goal)) == Level::Ground
            && ground.region(party[0].1) == ground.region(goal);
        let reach = if low { COMRADES } else { Length::ZERO };
        let free = self.battle.crowd.free_beside(ground, goal, reach);
        let mut places = free.filter(|&spot| ground.is_exposed(spot));
        for (id, _) in party {
            self.orders.send([id], places.next().unwrap_or(goal));
        }
    }
}
