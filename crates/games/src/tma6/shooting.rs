//! The shooting step: who can shoot at whom, and with what.

use sandtable_engine::{Context, Halt};
use sandtable_table::{Block, Length, Point};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, UnitId, enemy_of};
use super::blows::Blow;
use super::ground::Going;
use super::odds::Spread;
use super::scenario::{Armour, Kind, Weapon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    pub by: UnitId,
    pub at: UnitId,
    pub cover: bool,
}

/// What a weapon's roll is told.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Volley {
    pub platoon_fire: bool,
    pub moved: bool,
    pub stands_lost: i64,
    pub column: bool,
    pub cover: bool,
}

impl Volley {
    pub(super) fn facts(self) -> [i64; 5] {
        let Self { platoon_fire, moved, stands_lost, column, cover } = self;
        [platoon_fire.into(), moved.into(), stands_lost, column.into(), cover.into()]
    }
}

/// Why a target cannot be shot at. Each is found only if those before it are not the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Miss {
    InMelee,
    OutOfRange,
    OutOfArc,
    OutOfSight,
}

impl Tma6 {
    pub(crate) fn weapon(&self, battle: &Battle, unit: UnitId) -> Option<&Weapon> {
        self.troop(&battle[unit]).weapon.map(|weapon| &self.weapons[weapon])
    }

    pub(crate) fn is_cover(&self, block: &Block) -> bool {
        self.ground.at(block.centre).has(Going::WOODS)
    }

    pub(crate) fn shot(&self, battle: &Battle, by: UnitId, at: UnitId) -> Shot {
        Shot { by, at, cover: self.is_cover(&battle[at].block) }
    }

    pub(crate) fn volley(&self, battle: &Battle, shot: Shot) -> Volley {
        let unit = &battle[shot.by];
        Volley {
            platoon_fire: self.troop(unit).platoon_fire,
            moved: unit.moved,
            stands_lost: unit.hits,
            column: unit.column,
            cover: shot.cover,
        }
    }

    fn armour_against(&self, battle: &Battle, shot: Shot) -> Armour {
        let pierces = self.weapon(battle, shot.by).is_some_and(|weapon| weapon.pierces_armour);
        if pierces { Armour::None } else { battle[shot.at].armour }
    }

    /// The chances of unsaved hits.
    pub(crate) fn shot_odds(&self, battle: &Battle, shot: Shot) -> &Spread {
        let (weapon, volley) = (self.troop(&battle[shot.by]).weapon, self.volley(battle, shot));
        self.lore.volley(weapon, volley, self.armour_against(battle, shot))
    }

    /// Why a unit cannot shoot at anything in this step, if it cannot.
    pub(crate) fn reason_to_hold_fire(
        &self,
        battle: &Battle,
        unit: UnitId,
    ) -> Option<&'static str> {
        if self.weapon(battle, unit).is_none() {
            Some("cannot shoot without a missile weapon")
        } else if battle.is_engaged(unit) {
            Some("cannot shoot while in a melee")
        } else if battle[unit].fired {
            Some("cannot fire again in this turn")
        } else if battle[unit].moved && self.kind(&battle[unit]) == Kind::Guns {
            Some("cannot fire after moving: guns may move or fire but not both")
        } else {
            None
        }
    }

    /// Whether a shooter standing on `from` could hit the target: one stand of it must be in
    /// range of the shooter's front, in its arc, and in sight of its nearest stand.
    pub(crate) fn aim(
        &self,
        battle: &Battle,
        (unit, from): (UnitId, &Block),
        target: UnitId,
    ) -> Result<(), Miss> {
        let range = self.weapon(battle, unit).map_or(Length::ZERO, |weapon| weapon.range);
        let (mark, stand) = (battle[target].block, self.settings.stand_size);
        if battle.is_engaged(target) {
            return Err(Miss::InMelee);
        }
        if !from.is_within(&mark, range + Block::SLACK) {
            return Err(Miss::OutOfRange);
        }
        let front = from.lane(Length::ZERO);
        let muzzles = Block { width: front.width - stand, ..front };
        let mut miss = Miss::OutOfRange;
        for centre in self.stands_of(&mark) {
            let base = Block { centre, width: stand, depth: stand, ..mark };
            miss = miss.max(
                if !from.facing.covers(2 * self.settings.fire_arc, front.nearest(centre), centre) {
                    Miss::OutOfArc
                } else if !front.is_within(&base, range + Block::SLACK) {
                    Miss::OutOfRange
                } else if !self.sees(
                    battle,
                    muzzles.nearest(centre),
                    centre,
                    [Some(unit), Some(target)],
                ) {
                    Miss::OutOfSight
                } else {
                    return Ok(());
                },
            );
        }
        Err(miss)
    }

    /// Whether neither terrain nor any unit but these blocks the line.
    pub(crate) fn sees(
        &self,
        battle: &Battle,
        from: Point,
        to: Point,
        but: [Option<UnitId>; 2],
    ) -> bool {
        let mut others = battle.standing().filter(|&unit| !but.contains(&Some(unit)));
        others.all(|unit| !battle[unit].block.is_crossed_by(from, to))
            && self.ground.lets_see(from, to, self.settings.woods_sight)
    }

    /// What the unit can shoot at now, with some chance of a hit.
    pub(crate) fn shots_of(&self, battle: &Battle, unit: UnitId) -> impl Iterator<Item = Shot> {
        let may_fire = self.reason_to_hold_fire(battle, unit).is_none();
        let enemies = battle.army(enemy_of(battle[unit].seat)).filter(move |_| may_fire);
        let seen =
            move |&target: &UnitId| self.aim(battle, (unit, &battle[unit].block), target).is_ok();
        let shots = enemies.filter(seen).map(move |target| self.shot(battle, unit, target));
        shots.filter(|&shot| self.shot_odds(battle, shot).most() > 0)
    }

    /// Each unit of the active side at the target that it is likeliest to rout, or else to hurt.
    pub(crate) fn best_shots(&self, battle: &Battle) -> Vec<Shot> {
        let worth = |shot: &Shot| {
            let (odds, target) = (self.shot_odds(battle, *shot), &battle[shot.at]);
            let nearness = -battle.place_of(shot.by).distance(target.block.centre);
            (odds.at_least(self.hits_to_rout(target)), odds.mean(), nearness)
        };
        let army = battle.army(battle.active);
        army.filter_map(|unit| self.shots_of(battle, unit).max_by_key(worth)).collect()
    }

    /// Throws the shots together, and gives each one's unsaved hits, which are not yet taken.
    pub(super) fn fire(
        &self,
        battle: &mut Battle,
        shots: &[Shot],
        verb: &str,
        cx: &mut Context,
    ) -> Result<Vec<i64>, Halt> {
        let blow = |&shot: &Shot| {
            let facts = self.volley(battle, shot).facts();
            let throw = self.weapon(battle, shot.by)?.roll.throw(battle[shot.by].seat, &facts);
            Some(Blow {
                by: shot.by,
                on: shot.at,
                throw,
                armour: self.armour_against(battle, shot),
            })
        };
        let landed =
            self.throw_blows(battle, &shots.iter().filter_map(blow).collect::<Vec<_>>(), cx)?;
        for (&shot, blow) in shots.iter().zip(&landed) {
            let volley = self.volley(battle, shot);
            self.note(cx, Rule::Volley, battle, shot.by);
            if volley.platoon_fire && !volley.moved && !volley.column {
                self.note(cx, Rule::PlatoonFire, battle, shot.by);
            }
            if volley.cover {
                self.note(cx, Rule::Cover, battle, shot.at);
            }
            self.tell_blow(battle, blow, verb, cx);
            battle[shot.by].fired = true;
            battle.tally.hits_by_fire.raise(blow.unsaved);
        }
        Ok(landed.iter().map(|blow| blow.unsaved).collect())
    }

    pub(super) fn shoot(
        &self,
        battle: &mut Battle,
        shots: &[Shot],
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let hits = self.fire(battle, shots, "shot at", cx)?;
        shots.iter().zip(hits).for_each(|(shot, hits)| self.strike(battle, shot.at, hits, cx));
        Ok(())
    }
}
