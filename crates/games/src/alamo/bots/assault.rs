//! A Mexican player's moves. The men are taken in bands, as they happen to stand, and each band is
//! given the objective that is best for it.

use std::sync::Arc;

use sandtable_engine::{Act, Seat};
use sandtable_table::{BASE, Length, Level, Place, Spot};

use super::objectives::{Objective, Prospects};
use super::solved_odds::Post;
use super::styles::Attacker;
use super::survey::Survey;
use super::{Orders, sort_men};
use crate::alamo::Alamo;
use crate::alamo::aim::Aim;
use crate::alamo::battle::{Battle, MEXICAN, Man, Rank, TEXIAN};
use crate::alamo::scenario::PassageKind;

/// A band is at most this many men of one region, from one square of this size.
const BAND: usize = 8;
pub(super) const BAND_SQUARE: Length = Length::inches(6);

/// What it is reckoned to cost to get into another region, beyond the distance.
const ANOTHER_REGION: Length = Length::inches(3);
pub(super) const CLOSE: Length = Length::inches(2);
/// So few defenders are quicker stormed than shot.
const HANDFUL: usize = 2;

pub(super) struct Assault<'a> {
    pub alamo: &'a Alamo,
    pub battle: &'a Battle,
    pub seat: Seat,
    pub style: &'a Attacker,
    pub defenders: Survey<'a>,
    pub friends: Survey<'a>,
    /// The free men who have no orders yet.
    pub spare: Vec<Man>,
    pub orders: Orders,
}

/// A way in from the open field, and what is against using it.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    post: Post,
    defended: bool,
    drawback: Length,
    /// What is against it for a band that is not there yet: the muskets, and the crowd.
    from_afar: Length,
}

pub(super) fn moves(alamo: &Alamo, battle: &Battle, seat: Seat, style: &Attacker) -> Vec<Act> {
    let mut assault = Assault {
        alamo,
        battle,
        seat,
        style,
        defenders: Survey::of(alamo, battle, TEXIAN),
        friends: Survey::of(alamo, battle, MEXICAN),
        spare: alamo.free_men(battle, seat),
        orders: Orders::new(),
    };
    assault.work_on_doors();
    let survey = || Arc::new(assault.prospects());
    let kept = battle.census.plans.assault.get_or_init(survey);
    let prospects = if kept.style == *style { Arc::clone(kept) } else { survey() };
    assault.advance(&prospects);
    assault.orders.into_acts(alamo, seat)
}

impl Assault<'_> {
    fn advance(&mut self, prospects: &Prospects) {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let (mut objectives, mut approaches) = (prospects.objectives.clone(), None);
        // For each region, the men who have been sent to it; and the last defender who was seen.
        let (mut sent_to, mut seen) = (vec![0; ground.regions().len()], None);
        let mut men = std::mem::take(&mut self.spare);
        for band in self.bands(&mut men, &objectives) {
            let lead = band[band.len() / 2].1;
            let Some(objective) = self.best_for(lead, &mut objectives) else { return };
            let behind_others = objective.sent >= objective.needs || self.style.fires_behind == 0;
            objective.send(band.len(), self.style.shuns_overmanning);
            // So few can get up to a tower that the rest do more by firing at it.
            let sent = &mut sent_to[objective.region.index()];
            let is_spare = objective.is_tower
                && *sent >= self.style.stormers
                && alamo.solved_odds.muskets_tell;
            *sent += band.len();
            let mut goal = objective.spot;
            let mut halts = is_spare && self.can_fire(lead, &mut seen);
            if is_spare && !halts {
                goal = self.firing_place(lead, goal).unwrap_or(goal);
            }
            if !halts && alamo.map.is_field(lead) && !alamo.map.is_field(goal) {
                let approaches = approaches.get_or_insert_with(|| self.own_approaches(prospects));
                goal = self.way_in(approaches, lead, band.len(), goal);
            }
            halts = halts
                || (behind_others
                    && self.friends.near(goal, CLOSE) >= self.style.fires_behind
                    && ground.distance(lead, goal) > CLOSE
                    && self.can_fire(lead, &mut seen));
            let Some(goal) = self.this_move(lead, goal, prospects.muster) else { continue };
            let goes = |&&(id, _): &&Man| !halts || self.battle.figure(id).rank == Rank::Sapper;
            self.orders.send(band.iter().filter(goes).map(|man| man.0), goal);
        }
    }

    fn reach(&self) -> Length {
        self.battle.reach[self.seat.index()]
    }

    /// Where a band that is bound for `goal` is sent now, unless it is to wait where it is.
    fn this_move(&self, lead: Spot, goal: Spot, muster: Option<Length>) -> Option<Spot> {
        let (map, patches) = (&self.alamo.map, &self.alamo.solved_odds.patches);
        if !map.is_field(lead) {
            return Some(patches.stage(&map.ground, lead, goal, self.reach(), 1));
        }
        match muster.map(|line| patches.at(lead).from_walls - line) {
            Some(room) if room >= Length::ZERO && room - CLOSE < self.reach() => {
                let halt = map.ground.point(lead).toward(map.ground.point(goal), room - CLOSE);
                map.ground.spot_at(halt.into()).filter(|_| room > CLOSE * 2)
            }
            _ => Some(goal),
        }
    }

    /// A place on a band's side of a tower from which to fire at it, unless the band is that near.
    fn firing_place(&self, lead: Spot, tower: Spot) -> Option<Spot> {
        let (map, ground) = (&self.alamo.map, &self.alamo.map.ground);
        let range = self.alamo.settings.musket_range / 100 * self.style.closes_to;
        let point = ground.point(tower).toward(ground.point(lead), range);
        let spots = [Level::Top, Level::Ground].map(|level| ground.spot_at(Place { point, level }));
        let spot = spots.into_iter().flatten().next()?;
        let is_onward = ground.distance(lead, tower) > range + CLOSE
            && (map.is_field(lead) || !map.is_field(spot));
        (is_onward && ground.sees(spot, tower)).then_some(spot)
    }

    /// The spare men in bands, those nearest an objective first. Search parties are smaller.
    fn bands<'m>(&self, men: &'m mut [Man], objectives: &[Objective]) -> Vec<&'m [Man]> {
        let (ground, patches) = (&self.alamo.map.ground, &self.alamo.solved_odds.patches);
        // Region, column and row, with six bits for each of the last two.
        let square = |spot: Spot| {
            let (x, y) = ground.column_and_row(spot);
            let bases = (BAND_SQUARE.as_mils() / BASE.as_mils()) as usize;
            ((ground.region(spot).index() << 12) | ((x / bases) << 6) | (y / bases)) as u64
        };
        // Then the spot, in 22 bits.
        let keys = sort_men(men, |spot| square(spot) << 22 | spot.index() as u64);
        let size =
            objectives.iter().map(|objective| objective.needs).max().unwrap_or(BAND).min(BAND);
        let (mut bands, mut rest) = (Vec::with_capacity(men.len()), &*men);
        for keys in keys.chunk_by(|a, b| a >> 22 == b >> 22) {
            let (men, after) = rest.split_at(keys.len());
            bands.extend(men.chunks(men.len().div_ceil(men.len().div_ceil(size))));
            rest = after;
        }
        bands.sort_by_cached_key(|band| match patches.at(band[0].1).from_walls {
            gap if gap > CLOSE => gap + CLOSE,
            _ => objectives
                .iter()
                .map(|it| ground.distance(band[0].1, it.spot))
                .fold(Length::MAX, Length::min),
        });
        bands
    }

    /// The objective that costs a band least, of which there is none if all is taken.
    fn best_for<'o>(
        &self,
        lead: Spot,
        objectives: &'o mut [Objective],
    ) -> Option<&'o mut Objective> {
        let ground = &self.alamo.map.ground;
        let region = ground.region(lead);
        objectives.iter_mut().min_by_key(|objective| {
            let climb = if region == objective.region { Length::ZERO } else { ANOTHER_REGION };
            ground.distance(lead, objective.spot).as_mils() + climb.as_mils()
                - objective.worth.as_mils()
        })
    }

    /// Those that are open to this column, which may have no ladder to raise.
    fn own_approaches(&self, prospects: &Prospects) -> Vec<Approach> {
        let mut approaches = prospects.approaches.get_or_init(|| self.approaches()).clone();
        approaches.retain(|Approach { post, .. }| {
            post.kind != PassageKind::Ladder
                || self.battle.ways[post.passage].open
                || self.alamo.can_raise(self.battle, self.seat, post.passage)
        });
        approaches
    }

    fn approaches(&self) -> Vec<Approach> {
        let (alamo, battle, style) = (self.alamo, self.battle, self.style);
        let approach = |&post: &Post| {
            let drawback = match (post.kind, battle.ways[post.passage].open) {
                (PassageKind::Ladder, false) => style.shuns_ladders,
                (PassageKind::UnfinishedWall, _) => -style.seeks_gaps,
                (PassageKind::Window, _) => Length::inches(8),
                (PassageKind::Door | PassageKind::Gate, false) => {
                    Length::inches(12) - style.siegecraft
                }
                _ => Length::ZERO,
            };
            let at_hand = self.defenders.near(post.here, CLOSE * 3);
            let in_range = self.defenders.near(post.beyond, alamo.settings.musket_range * 5 / 6);
            let crowd = self.friends.near(post.beyond, CLOSE);
            Approach {
                post,
                defended: self.defenders.near(post.here, CLOSE) > 0,
                drawback: drawback + style.shuns_defenders * at_hand as i32,
                from_afar: style.shuns_defenders * in_range as i32
                    + style.shuns_crowds * crowd as i32,
            }
        };
        alamo.solved_odds.ways_in.iter().map(approach).collect()
    }

    /// Where a band outside the walls should make for: the best place to get in or, if that is open
    /// and undefended, on toward the objective.
    fn way_in(&self, approaches: &mut [Approach], lead: Spot, men: usize, objective: Spot) -> Spot {
        let ground = &self.alamo.map.ground;
        let mils = |length: Length| i64::from(length.as_mils());
        let mut best = (i64::MAX, None);
        for approach in approaches.iter() {
            let distance = ground.distance(lead, approach.post.beyond);
            // Nothing else is in its favour, so most are out of the running already.
            let least = mils(distance) + mils(approach.drawback);
            if least < best.0 {
                let from_afar = if distance > CLOSE * 2 { mils(approach.from_afar) } else { 0 };
                let cost =
                    least + from_afar + mils(ground.distance(approach.post.here, objective) / 3);
                if cost < best.0 {
                    best = (cost, Some(approach));
                }
            }
        }
        let Some(&Approach { post, defended, .. }) = best.1 else { return objective };
        for approach in approaches
            .iter_mut()
            .filter(|other| ground.distance(other.post.beyond, post.beyond) <= CLOSE * 2)
        {
            approach.drawback += self.style.shuns_crowds * 4 * men as i32;
        }
        let left = self.reach() - ground.distance(lead, post.beyond);
        if left < -CLOSE * 2 {
            post.beyond
        } else if defended || !self.battle.ways[post.passage].open {
            post.here
        } else {
            self.alamo.solved_odds.patches.stage(ground, post.here, objective, left, 0)
        }
    }

    /// Whether a band has enough to shoot at, and none that it could reach with the bayonet. It
    /// looks first at whoever was last `seen`.
    fn can_fire(&self, lead: Spot, seen: &mut Option<Spot>) -> bool {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        if !alamo.solved_odds.muskets_tell
            || self.defenders.near(lead, alamo.settings.musket_range) <= HANDFUL
        {
            return false;
        }
        let target = seen.filter(|&spot| alamo.in_musket_shot(lead, spot)).or_else(|| {
            let taste = alamo.solved_odds.marksmanship(MEXICAN, None);
            Some(Aim::new(alamo, self.battle, self.seat, taste).musket_target(lead)?.1)
        });
        *seen = target.or(*seen);
        target.is_some_and(|spot| ground.region(spot) != ground.region(lead))
    }
}
