//! The magic step. A spell is valued by its effects and the odds of its roll, whatever its name.

use sandtable_engine::CERTAIN;
use sandtable_table::{Edge, Length};

use super::Sketch;
use super::worth::{HIT, ROUNDS, mean};
use crate::tma6::Tma6;
use crate::tma6::agenda::{Cast, WHOLE};
use crate::tma6::battle::{LeaderId, UnitId, Who, enemy_of};
use crate::tma6::scenario::{Armour, Effect};
use crate::tma6::shooting::Volley;

/// What a caster wants from a spell of his usual cost, while he has more turns than points for.
const ASKING_PRICE: i64 = HIT * 3 / 10;

/// For how many turns a unit is expected to go on fighting.
const TURNS_OF_FIGHTING: i64 = 2;

impl Sketch<'_> {
    /// Each caster's best spell, if it is worth its points.
    pub(super) fn casts(&mut self) -> Vec<Cast> {
        let mut casts: Vec<Cast> = Vec::new();
        for caster in self.battle.staff(self.seat).collect::<Vec<_>>() {
            let mut best = (0, None);
            for cast in self.possible_casts(caster) {
                let repeats =
                    |other: &Cast| (other.spell, other.target) == (cast.spell, cast.target);
                let gain = self.cast_worth(&cast) - self.price(caster, cast.points);
                if gain > best.0
                    && !casts.iter().any(repeats)
                    && self.game.reaches(&self.battle, caster, cast.target)
                {
                    best = (gain, Some(cast));
                }
            }
            casts.extend(best.1);
        }
        casts
    }

    /// Those in range. Whether they are in sight is left until one is wanted.
    fn possible_casts(&self, caster: LeaderId) -> Vec<Cast> {
        let (game, battle, mut casts) = (self.game, &self.battle, Vec::new());
        let in_range = |&unit: &UnitId| game.is_in_spell_range(battle, caster, &battle[unit].block);
        for spell in game.spells_of(battle, caster) {
            let targets = [caster.into()]
                .into_iter()
                .chain(battle.standing().filter(in_range).map(Who::Unit));
            for target in targets.filter(|&it| game.suits(battle, caster, &game.spells[spell], it))
            {
                let costs = game.spells[spell]
                    .cost
                    .clone()
                    .filter(|&points| points <= battle[caster].points);
                casts.extend(costs.map(|points| Cast { caster, spell, points, target }));
            }
        }
        casts
    }

    /// What the points might do later. That falls to nothing as the chances to spend them run out.
    fn price(&self, caster: LeaderId, points: i64) -> i64 {
        let (game, left) = (self.game, self.battle[caster].points);
        let costs: Vec<_> =
            game.spells_of(&self.battle, caster).map(|it| *game.spells[it].cost.end()).collect();
        let usual = (costs.iter().sum::<i64>() / costs.len().max(1) as i64).max(1);
        let turns = i64::from(game.settings.turn_limit) * (100 - self.lateness()) / 200;
        ASKING_PRICE * points / usual * (turns * usual).min(left) / left.max(1)
    }

    pub(super) fn cast_worth(&mut self, cast: &Cast) -> i64 {
        let (game, powers) = (self.game, self.game.lore.power(cast));
        let (spell, works) = (&game.spells[cast.spell], powers.at_least(0));
        let worth = |&effect: &Effect| match (effect, cast.target) {
            (Effect::Summon, by) => mean(&powers, |power| {
                Tma6::called(spell, power).map_or(0, |it| self.creature_worth(it, by))
            }),
            (_, Who::Leader(_)) => 0,
            (_, Who::Unit(unit)) => {
                let boon = match effect {
                    // These do the same whatever the power.
                    Effect::Retreat | Effect::SecondMove => {
                        self.boon(unit, effect, 0) * works / CERTAIN
                    }
                    _ => mean(&powers, |power| self.boon(unit, effect, power)),
                };
                if self.battle[unit].seat == self.seat { boon } else { -boon }
            }
        };
        spell.effects.iter().map(worth).sum()
    }

    /// What an effect of that power is worth to the side of the unit that it falls on.
    fn boon(&mut self, unit: UnitId, effect: Effect, power: i64) -> i64 {
        let reach = self.game.allowance(&self.battle[unit], self.pace(unit), WHOLE);
        match effect {
            Effect::Hits => -self.loss(unit, power),
            Effect::Destroy if power > 0 => -self.loss(unit, self.game.settings.rout_hits),
            Effect::Destroy | Effect::Summon => 0,
            Effect::Retreat => -self.retreat_cost(unit) - self.round_worth(unit) * ROUNDS,
            Effect::SecondMove if self.battle[unit].hasted => 0,
            Effect::SecondMove => self.stride_worth(unit, reach, reach * 2),
            Effect::Faster => self.stride_worth(unit, reach, reach + Length::inches(power)),
            Effect::Slower => self.stride_worth(unit, reach, reach - Length::inches(power)),
            Effect::ArmourUp | Effect::ArmourDown | Effect::SkillUp | Effect::SkillDown => {
                let before = (self.battle[unit].skill, self.battle[unit].armour);
                let after = self.game.quality_after(&self.battle, unit, effect, power);
                if after == before {
                    return 0;
                }
                let plain = self.fortunes(unit);
                (self.battle[unit].skill, self.battle[unit].armour) = after;
                let bewitched = self.fortunes(unit);
                (self.battle[unit].skill, self.battle[unit].armour) = before;
                (bewitched - plain) * TURNS_OF_FIGHTING
            }
        }
    }

    /// What is gained by a next move of one length in place of another: a charge won or lost.
    fn stride_worth(&mut self, unit: UnitId, usual: Length, changed: Length) -> i64 {
        if changed == usual || self.battle.is_engaged(unit) {
            return 0;
        }
        let enemies = self.enemies_of(unit);
        let mut with = |reach: Length| {
            if reach > Length::ZERO { self.best_threat(unit, &enemies, reach) } else { 0 }
        };
        with(changed) - with(usual)
    }

    /// A turn of the melee that it is in, or else a share of one with the nearest enemy in reach.
    fn fortunes(&mut self, unit: UnitId) -> i64 {
        if self.battle.is_engaged(unit) {
            return self.round_worth(unit) * ROUNDS;
        }
        let Some(&enemy) = self.enemies_of(unit).first() else { return 0 };
        let gap = self.battle[unit].block.gap(&self.battle[enemy].block);
        let shot = if gap <= self.range(enemy) { self.volley_worth(enemy, unit) } else { 0 };
        let is_near = gap <= self.pace(unit).max(self.pace(enemy));
        let melee = if is_near { self.melee_worth(unit, enemy, Edge::Front) } else { 0 };
        melee / 2 - shot
    }

    /// The hits that a creature may deal. It is worth less for each that the army has already, since
    /// they get in each other's way, and less the further it has to go.
    fn creature_worth(&self, troop: usize, by: Who) -> i64 {
        let (game, battle, troop) = (self.game, &self.battle, &self.game.troops[troop]);
        let melee = game.lore.melee(troop.melee_dice, Armour::None).mean() * ROUNDS;
        let fire = game.lore.volley(troop.weapon, Volley::default(), Armour::None).mean();
        let worth = melee.max(fire) * HIT / CERTAIN * TURNS_OF_FIGHTING;
        let others = battle.army(self.seat).filter(|&unit| game.is_summoned(unit)).count() as i64;
        let gaps = battle
            .army(enemy_of(self.seat))
            .map(|it| battle[it].block.distance_to(battle.place_of(by)));
        let gap = i64::from(gaps.min().unwrap_or_default().as_mils());
        let pace = i64::from(troop.pace.usual.max(Length::INCH).as_mils());
        worth * pace / gap.max(pace) * pace / gap.max(pace) * 2 / (2 + 3 * others)
    }
}
