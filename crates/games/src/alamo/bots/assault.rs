//! A Mexican player's moves. The men are taken in bands, as they happen to stand, and each band is
//! given the objective that is best for it.

use sandtable_engine::{Act, Seat};
use sandtable_table::{Length, Level, RegionId, Spot};

use super::Orders;
use super::lore::Post;
use super::styles::Attacker;
use super::survey::Survey;
use crate::alamo::Alamo;

use crate::alamo::battle::{Battle, MEXICAN, Man, Rank, TEXIAN};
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
    /// The detour that it is worth.
    worth: Length,
    /// How many men it calls for, and how many have been sent.
    needs: usize,
    sent: usize,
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
        spare: alamo.men_of(battle, seat).filter(|&man| alamo.is_free(battle, man)).collect(),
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
        for band in self.bands(&objectives) {
            let lead = band[band.len() / 2].1;
            let Some(objective) =
                objectives.iter_mut().min_by_key(|objective| self.cost(lead, objective))
            else {
                return;
            };
            let behind_others = objective.sent >= objective.needs;
            objective.sent += band.len();
            let mut goal = objective.spot;
            if alamo.map.is_field(lead) && !alamo.map.is_field(goal) {
                goal = self.way_in(
                    approaches.get_or_insert_with(|| self.approaches()),
                    lead,
                    band.len(),
                    goal,
                );
            }
            let halts = (behind_others || self.style.fires_behind == Some(0))
                && self.would_halt(lead, goal)
                && {
                    let enemy = &alamo.enemy_of_seat(self.battle, self.seat);
                    let target =
                        alamo.musket_target(lead, enemy, alamo.lore.marksmanship(MEXICAN, 1));
                    // Men who could reach their target with the bayonet do so.
                    target.is_some_and(|(_, spot)| ground.region(spot) != ground.region(lead))
                };
            let goes = |&&(id, _): &&Man| !halts || self.battle.figure(id).rank == Rank::Sapper;
            self.orders.send(band.iter().filter(goes).map(|man| man.0), goal);
        }
    }

    /// The spare men in bands, those nearest an objective first. Search parties are smaller.
    fn bands(&mut self, objectives: &[Objective]) -> Vec<Vec<Man>> {
        let ground = &self.alamo.map.ground;
        let square = |spot: Spot| {
            let (point, side) = (ground.point(spot), BAND_SQUARE.as_mils());
            (ground.region(spot), point.x.as_mils() / side, point.y.as_mils() / side)
        };
        let mut men: Vec<_> = self.spare.drain(..).map(|man| (square(man.1), man)).collect();
        men.sort_unstable_by_key(|&(square, (_, spot))| (square, spot));
        let size =
            objectives.iter().map(|objective| objective.needs).max().unwrap_or(BAND).min(BAND);
        let squares = men.chunk_by(|a, b| a.0 == b.0);
        let bands =
            squares.flat_map(|men| men.chunks(men.len().div_ceil(men.len().div_ceil(size))));
        let mut bands: Vec<Vec<Man>> =
            bands.map(|band| band.iter().map(|entry| entry.1).collect()).collect();
        bands.sort_by_cached_key(|band| {
            objectives.iter().map(|objective| ground.distance(band[0].1, objective.spot)).min()
        });
        bands
    }

    fn cost(&self, from: Spot, objective: &Objective) -> Length {
        let ground = &self.alamo.map.ground;
        let climb = if ground.region(from) == ground.region(objective.spot) {
            Length::ZERO
        } else {
            ANOTHER_REGION
        };
        ground.distance(from, objective.spot) + climb - objective.worth
            + OVERMANNED * (objective.sent / objective.needs) as i32
    }

    /// Flags and Heroes, every knot of defenders, and the rooms where Bowie may lie.
    fn objectives(&self) -> Vec<Objective> {
        let (alamo, battle, ground) = (self.alamo, self.battle, &self.alamo.map.ground);
        let prize = |spot: Spot| {
            let guards = self
                .defenders
                .near(spot, CLOSE * 2)
                .min(self.defenders.within(ground.region(spot)));
            Objective { spot, worth: self.style.glory, needs: 6 + 2 * guards, sent: 0 }
        };
        let flags = alamo.map.flags.iter().zip(&battle.flags).filter(|(_, taken)| taken.is_none());
        let heroes =
            battle.figures[..alamo.forces.heroes.len()].iter().filter_map(|hero| hero.spot());
        let mut objectives: Vec<_> =
            flags.map(|(flag, _)| flag.spot).chain(heroes).map(prize).collect();

        let mut knots: Vec<Objective> = Vec::new();
        for (_, spot) in alamo.army(battle, TEXIAN) {
            let joins = |knot: &&mut Objective| {
                ground.distance(knot.spot, spot) <= BAND_SQUARE
                    && ground.region(knot.spot) == ground.region(spot)
            };
            match knots.iter_mut().rev().find(joins) {
                Some(knot) => knot.needs += 2,
                None => {
                    let indoors = ground.level(ground.region(spot)) == Level::Indoors;
                    let worth = -SHUT_IN * indoors.into();
                    knots.push(Objective { spot, worth, needs: 4, sent: 0 });
                }
            }
        }
        objectives.extend(knots);
        for objective in &mut objectives {
            objective.worth +=
                EACH_DEFENDER * self.defenders.near(objective.spot, CLOSE * 4) as i32;
        }

        let unsearched = alamo.map.rooms.iter().filter(|&&room| self.may_hide_bowie(room));
        let worth = self.style.glory / (1 + unsearched.clone().count() as i32 / 4) - CLOSE;
        objectives.extend(unsearched.map(|room| Objective {
            spot: alamo.lore.middles[room.index()],
            worth,
            needs: 5,
            sent: 0,
        }));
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
        let mut approaches = Vec::with_capacity(alamo.lore.ways_in.len());
        approaches.extend(alamo.lore.ways_in.iter().filter_map(approach));
        approaches
    }

    /// Where a band outside the walls should make for: the best place to get in or, if that is open
    /// and undefended, the objective itself.
    fn way_in(&self, approaches: &mut [Approach], lead: Spot, men: usize, objective: Spot) -> Spot {
        let ground = &self.alamo.map.ground;
        let best = approaches.iter().min_by_key(|approach| {
            let distance = ground.distance(lead, approach.post.beyond);
            let from_afar = if distance > CLOSE * 2 { approach.from_afar } else { Length::ZERO };
            distance
                + approach.drawback
                + from_afar
                + ground.distance(approach.post.here, objective) / 3
        });
        let Some(&Approach { post, defended, .. }) = best else { return objective };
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
        let Some(enough) = self.style.fires_behind.filter(|_| alamo.lore.muskets_tell) else {
            return false;
        };
        let in_range = self.defenders.near(lead, alamo.settings.musket_range * 2 / 3);
        // A few defenders are quicker stormed than shot.
        in_range > 4
            && ground.distance(lead, goal) > CLOSE
            && self.friends.near(goal, CLOSE) >= enough
    }
}
