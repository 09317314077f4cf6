//! What the Mexicans make for, and whether it is time to go in. Every column reckons these alike.

use std::sync::OnceLock;

use sandtable_table::{Length, Level, RegionId, Spot};

use super::assault::{Approach, Assault, BAND_SQUARE, CLOSE};
use super::patches::Footing;
use super::styles::Attacker;
use crate::alamo::battle::{MEXICAN, TEXIAN};

const USUAL_OBJECTIVES: usize = 64;
/// How many men it takes to silence a gun.
const GUN_PARTY: usize = 12;
/// Fewer men than this on a tower are stormed like any others.
const TOWER_GUARD: usize = 6;
/// Men this far behind the line at which the columns gather have gathered.
const MUSTER_DEPTH: Length = Length::inches(10);
/// However few have gathered, they go in on every turn that is a multiple of this.
const BUGLE: u32 = 6;

pub(crate) struct Prospects {
    pub(super) style: Attacker,
    pub(super) objectives: Vec<Objective>,
    /// How far from the walls the columns wait for each other, unless it is time to go in.
    pub(super) muster: Option<Length>,
    pub(super) approaches: OnceLock<Vec<Approach>>,
}

#[derive(Clone)]
pub(super) struct Objective {
    pub spot: Spot,
    pub region: RegionId,
    pub is_tower: bool,
    /// The detour that it is worth, less what is against it once it has the men that it needs.
    pub worth: Length,
    /// How many men it calls for, and how many have been sent.
    pub needs: usize,
    pub sent: usize,
}

impl Objective {
    /// There is room for any number to fire at a tower.
    pub(super) fn send(&mut self, men: usize, overmanned: Length) {
        let times_over = (self.sent + men) / self.needs - self.sent / self.needs;
        self.worth -= overmanned * if self.is_tower { 0 } else { times_over as i32 };
        self.sent += men;
    }
}

impl Assault<'_> {
    pub(super) fn prospects(&self) -> Prospects {
        Prospects {
            style: *self.style,
            objectives: self.objectives(),
            muster: self.muster(),
            approaches: OnceLock::new(),
        }
    }

    /// Men who came a few at a time would all be shot before any could climb, so after a repulse
    /// the fresh units gather out of range.
    fn muster(&self) -> Option<Length> {
        let (alamo, battle) = (self.alamo, self.battle);
        let line = alamo.settings.cannon_range.max(alamo.settings.musket_range) / 100
            * self.style.musters_at;
        let mut halves = 0;
        for (_, spot) in alamo.army(battle, MEXICAN) {
            let gap = alamo.solved_odds.patches.at(spot).from_walls;
            halves += usize::from(gap < line) + usize::from(gap < line + MUSTER_DEPTH);
        }
        let is_weak = 50 * halves < self.style.musters_below * alamo.army(battle, TEXIAN).count();
        (is_weak && !battle.turn.is_multiple_of(BUGLE)).then_some(line)
    }

    fn objective(&self, spot: Spot, worth: Length, needs: usize) -> Objective {
        let patch = self.alamo.solved_odds.patches.at(spot);
        let is_tower =
            patch.footing == Footing::Tower && self.defenders.within(patch.region) >= TOWER_GUARD;
        let worth = worth + self.style.seeks_towers * is_tower.into();
        Objective { spot, region: patch.region, is_tower, worth, needs, sent: 0 }
    }

    /// Flags and Heroes, every knot of defenders, their guns, and the rooms where Bowie may lie.
    fn objectives(&self) -> Vec<Objective> {
        let (alamo, battle, ground, style) =
            (self.alamo, self.battle, &self.alamo.map.ground, self.style);
        // A prize that is worth twice the usual is sought half as keenly again.
        let usual = alamo.settings.flag_points.max(1);
        let prize = |(spot, points): (Spot, i64)| {
            let guards = self.defenders.near(spot, CLOSE * 2);
            let guards = guards.min(self.defenders.within(ground.region(spot)));
            self.objective(
                spot,
                style.glory * (2 + ((points - usual) / usual).clamp(0, 4)) as i32 / 2,
                6 + 2 * guards,
            )
        };
        let flags = alamo.map.flags.iter().zip(&battle.flags).filter(|(_, taken)| taken.is_none());
        let heroes =
            battle.figures[..alamo.forces.heroes.len()].iter().filter_map(|hero| hero.spot());
        let mut objectives = Vec::with_capacity(USUAL_OBJECTIVES);
        let prizes =
            flags.map(|(flag, _)| (flag.spot, flag.points)).chain(heroes.map(|it| (it, usual)));
        objectives.extend(prizes.map(prize));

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
                    objectives.push(self.objective(spot, -style.shuns_rooms * indoors.into(), 4));
                }
            }
        }
        for objective in &mut objectives {
            objective.worth +=
                style.seeks_defenders * self.defenders.near(objective.spot, CLOSE * 4) as i32;
        }
        for (gun, state) in battle.guns.iter().enumerate() {
            if alamo.side_of(state.seat) == TEXIAN && alamo.has_crew(battle, gun) {
                objectives.push(self.objective(state.spot, style.seeks_guns, GUN_PARTY));
            }
        }

        let unsearched = alamo.map.rooms.iter().filter(|&&room| self.may_hide_bowie(room));
        let worth = style.glory / (1 + unsearched.clone().count() as i32 / 4) - CLOSE;
        let middles = unsearched.map(|room| alamo.solved_odds.middles[room.index()]);
        objectives.extend(middles.map(|spot| self.objective(spot, worth, 5)));
        objectives
    }

    pub(super) fn may_hide_bowie(&self, region: RegionId) -> bool {
        self.alamo.is_bowie_hidden(self.battle)
            && self.alamo.map.ground.level(region) == Level::Indoors
            && !self.battle.searched[region.index()]
    }
}
