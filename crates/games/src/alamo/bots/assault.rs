//! A Mexican player's moves. The men are taken in bands, as they happen to stand, and each band is
//! given the objective that is best for it.

use sandtable_engine::{Act, Seat};
use sandtable_table::{BASE, Ground, Length, Level, RegionId, Spot};

use super::Orders;
use super::solved_odds::Post;
use super::styles::Attacker;
use super::survey::Survey;
use crate::alamo::Alamo;
use crate::alamo::aim::Aim;
use crate::alamo::battle::{Battle, MEXICAN, Man, Rank, TEXIAN};
use crate::alamo::figures::Ranked;
use crate::alamo::scenario::PassageKind;

/// A band is at most this many men of one region, from one square of this size.
const BAND: usize = 6;
const BAND_SQUARE: Length = Length::inches(6);

/// What it is reckoned to cost to get into another region, beyond the distance.
const ANOTHER_REGION: Length = Length::inches(3);
/// The detour that a band makes for each defender round an objective, since they do the killing.
const EACH_DEFENDER: Length = Length::mils(150);
/// The detour that it makes to leave men who are shut in a room, and do no harm, until later.
const SHUT_IN: Length = Length::inches(8);
/// The detour that a band makes to avoid an objective that has all the men it needs.
const OVERMANNED: Length = Length::inches(9);
const CLOSE: Length = Length::inches(2);

const USUAL_OBJECTIVES: usize = 64;
/// More than any table has.
const SPOTS: i64 = 1 << 22;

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

struct Objective {
    spot: Spot,
    region: RegionId,
    /// The detour that it is worth, less what is against it once it has the men that it needs.
    worth: Length,
    /// How many men it calls for, and how many have been sent.
    needs: usize,
    sent: usize,
}

impl Objective {
    fn new(ground: &Ground, spot: Spot, worth: Length, needs: usize) -> Self {
        Self { spot, region: ground.region(spot), worth, needs, sent: 0 }
    }

    fn send(&mut self, men: usize) {
        let times_over = (self.sent + men) / self.needs - self.sent / self.needs;
        self.worth -= OVERMANNED * times_over as i32;
        self.sent += men;
    }
}

/// A way in from the open field, and what is against using it.
struct Approach {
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
        orders: Orders::default(),
    };
    assault.work_on_doors();
    assault.advance();
    assault.orders.into_acts(alamo, seat)
}

impl Assault<'_> {
    fn advance(&mut self) {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let (mut objectives, mut approaches) = (self.objectives(), None);
        let mut men = std::mem::take(&mut self.spare);
        for band in self.bands(&mut men, &objectives) {
            let lead = band[band.len() / 2].1;
            let Some(objective) = self.best_for(lead, &mut objectives) else { return };
            let behind_others = objective.sent >= objective.needs;
            objective.send(band.len());
            let mut goal = objective.spot;
            if alamo.map.is_field(lead) && !alamo.map.is_field(goal) {
                let approaches = approaches.get_or_insert_with(|| self.approaches());
                goal = self.way_in(approaches, lead, band.len(), goal);
            }
            let halts = (behind_others || self.style.fires_behind == Some(0))
                && self.would_halt(lead, goal)
                && {
                    let taste = alamo.solved_odds.marksmanship(MEXICAN, 1);
                    let target = Aim::new(alamo, self.battle, self.seat, taste).musket_target(lead);
                    // Men who could reach their target with the bayonet do so.
                    target.is_some_and(|(_, spot)| ground.region(spot) != ground.region(lead))
                };
            let goes = |&&(id, _): &&Man| !halts || self.battle.figure(id).rank == Rank::Sapper;
            self.orders.send(band.iter().filter(goes).map(|man| man.0), goal);
        }
    }

    /// The spare men in bands, those nearest an objective first. Search parties are smaller.
    fn bands<'m>(&self, men: &'m mut [Man], objectives: &[Objective]) -> Vec<&'m [Man]> {
        let ground = &self.alamo.map.ground;
        // Region, column and row, with six bits for each of the last two.
        let square = |spot: Spot| {
            let (x, y) = ground.column_and_row(spot);
            let bases = (BAND_SQUARE.as_mils() / BASE.as_mils()) as usize;
            ((ground.region(spot).index() << 12) | ((x / bases) << 6) | (y / bases)) as i64
        };
        let rank = |&(id, spot): &Man| Ranked::new(square(spot) * SPOTS + spot.index() as i64, id);
        let mut ranked: Vec<_> = men.iter().map(rank).collect();
        ranked.sort_unstable();
        for (man, id) in men.iter_mut().zip(ranked.iter().map(|man| man.piece())) {
            *man = (id, self.battle.spot_of(id).unwrap_or(man.1));
        }
        let size =
            objectives.iter().map(|objective| objective.needs).max().unwrap_or(BAND).min(BAND);
        let mut bands = Vec::with_capacity(men.len());
        for men in men.chunk_by(|a, b| square(a.1) == square(b.1)) {
            bands.extend(men.chunks(men.len().div_ceil(men.len().div_ceil(size))));
        }
        bands.sort_by_cached_key(|band| {
            let gaps =
                objectives.iter().map(|objective| ground.distance(band[0].1, objective.spot));
            gaps.fold(Length::MAX, Length::min)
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

    /// Flags and Heroes, every knot of defenders, and the rooms where Bowie may lie.
    fn objectives(&self) -> Vec<Objective> {
        let (alamo, battle, ground) = (self.alamo, self.battle, &self.alamo.map.ground);
        let prize = |spot: Spot| {
            let guards = self
                .defenders
                .near(spot, CLOSE * 2)
                .min(self.defenders.within(ground.region(spot)));
            Objective::new(ground, spot, self.style.glory, 6 + 2 * guards)
        };
        let flags = alamo.map.flags.iter().zip(&battle.flags).filter(|(_, taken)| taken.is_none());
        let heroes =
            battle.figures[..alamo.forces.heroes.len()].iter().filter_map(|hero| hero.spot());
        let mut objectives = Vec::with_capacity(USUAL_OBJECTIVES);
        objectives.extend(flags.map(|(flag, _)| flag.spot).chain(heroes).map(prize));

        let prizes = objectives.len();
        for (_, spot) in alamo.army(battle, TEXIAN) {
            let region = ground.region(spot);
            let joins = |knot: &&mut Objective| {
                knot.region == region && ground.distance(knot.spot, spot) <= BAND_SQUARE
            };
            match objectives[prizes..].iter_mut().rev().find(joins) {
                Some(knot) => knot.needs += 2,
                None => {
                    let indoors = ground.level(region) == Level::Indoors;
                    let worth = -SHUT_IN * indoors.into();
                    objectives.push(Objective::new(ground, spot, worth, 4));
                }
            }
        }
        for objective in &mut objectives {
            objective.worth +=
                EACH_DEFENDER * self.defenders.near(objective.spot, CLOSE * 4) as i32;
        }

        let unsearched = alamo.map.rooms.iter().filter(|&&room| self.may_hide_bowie(room));
        let worth = self.style.glory / (1 + unsearched.clone().count() as i32 / 4) - CLOSE;
        objectives.extend(
            unsearched.map(|room| {
                Objective::new(ground, alamo.solved_odds.middles[room.index()], worth, 5)
            }),
        );
        objectives
    }

    pub(super) fn may_hide_bowie(&self, region: RegionId) -> bool {
        self.alamo.is_bowie_hidden(self.battle)
            && self.alamo.map.ground.level(region) == Level::Indoors
            && !self.battle.searched[region.index()]
    }

    fn approaches(&self) -> Vec<Approach> {
        let (alamo, battle, style) = (self.alamo, self.battle, self.style);
        let approach = |&post: &Post| {
            let drawback = match (post.kind, battle.ways[post.passage].open) {
                (PassageKind::Ladder, false)
                    if !alamo.can_raise(battle, self.seat, post.passage) =>
                {
                    return None;
                }
                (PassageKind::Ladder, false) => style.shuns_ladders,
                (PassageKind::UnfinishedWall, _) => Length::inches(-6),
                (PassageKind::Window, _) => Length::inches(8),
                (PassageKind::Door | PassageKind::Gate, false) => {
                    Length::inches(12) - style.siegecraft
                }
                _ => Length::ZERO,
            };
            let at_hand = self.defenders.near(post.here, CLOSE * 3);
            let in_range = self.defenders.near(post.beyond, alamo.settings.musket_range * 5 / 6);
            let crowd = self.friends.near(post.beyond, CLOSE);
            Some(Approach {
                post,
                defended: self.defenders.near(post.here, CLOSE) > 0,
                drawback: drawback + style.shuns_defenders * at_hand as i32,
                from_afar: style.shuns_defenders * in_range as i32
                    + style.shuns_crowds * crowd as i32,
            })
        };
        let mut approaches = Vec::with_capacity(alamo.solved_odds.ways_in.len());
        approaches.extend(alamo.solved_odds.ways_in.iter().filter_map(approach));
        approaches
    }

    /// Where a band outside the walls should make for: the best place to get in or, if that is open
    /// and undefended, the objective itself.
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
        if defended || !self.battle.ways[post.passage].open { post.here } else { objective }
    }

    /// Whether a band would do more by firing than by pressing on behind those ahead of it.
    fn would_halt(&self, lead: Spot, goal: Spot) -> bool {
        let (alamo, ground) = (self.alamo, &self.alamo.map.ground);
        let Some(enough) = self.style.fires_behind.filter(|_| alamo.solved_odds.muskets_tell)
        else {
            return false;
        };
        let in_range = self.defenders.near(lead, alamo.settings.musket_range * 2 / 3);
        // A few defenders are quicker stormed than shot.
        in_range > 4
            && ground.distance(lead, goal) > CLOSE
            && self.friends.near(goal, CLOSE) >= enough
    }
}
