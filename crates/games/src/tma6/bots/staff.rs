//! Where generals and casters go, once the units have their orders.

use std::cmp::Reverse;

use sandtable_engine::CERTAIN;
use sandtable_table::Length;

use super::Sketch;
use super::line::Role;
use super::worth::{HIT, ROUNDS};
use crate::tma6::agenda::Task;
use crate::tma6::battle::{LeaderId, UnitId, enemy_of};
use crate::tma6::riding::Errand;
use crate::tma6::scenario::Effect;

impl Sketch<'_> {
    pub(super) fn rides(&mut self) -> Vec<Task> {
        let mut tasks = Vec::new();
        for leader in self.battle.staff(self.seat).collect::<Vec<_>>() {
            let errand = match self.battle[leader].caster {
                None => self
                    .melee_to_lead(leader)
                    .map(Errand::Join)
                    .or_else(|| self.command_post(leader)),
                Some(_) => self.escort(leader).map(Errand::Join),
            };
            let Some(errand) = errand else { continue };
            let ride =
                self.game.plan_ride(&self.battle, leader, errand, self.game.leaders_pace().usual);
            if ride.with == self.battle[leader].with
                && (ride.with.is_some() || ride.spent < Length::INCH)
            {
                continue;
            }
            ride.make(&mut self.battle, leader);
            tasks.push(match errand {
                Errand::To(to) => Task::Ride { leader, to },
                Errand::Join(unit) => Task::Join { leader, unit },
            });
        }
        tasks
    }

    /// The melee in which a general's dice do most, if that outweighs the risk to him. The nearer
    /// the end of the battle, the less his life is worth.
    fn melee_to_lead(&mut self, general: LeaderId) -> Option<UnitId> {
        let (game, with) = (self.game, self.battle[general].with.take());
        let life = self.style.general * (100 - self.lateness()) / 100;
        let mut best = (life * game.lore.general_killed / CERTAIN * ROUNDS, None);
        for unit in
            self.battle.army(self.seat).filter(|&it| self.battle.is_engaged(it)).collect::<Vec<_>>()
        {
            let without = self.round_worth(unit);
            self.battle[general].with = Some(unit);
            let gain = (self.round_worth(unit) - without) * ROUNDS;
            self.battle[general].with = None;
            let ride = || {
                game.plan_ride(&self.battle, general, Errand::Join(unit), game.leaders_pace().usual)
            };
            if gain > best.0 && (with == Some(unit) || ride().with == Some(unit)) {
                best = (gain, Some(unit));
            }
        }
        self.battle[general].with = with;
        best.1
    }

    /// Just behind the unit that is likeliest to need him, where he can change its retreat.
    fn command_post(&self, general: LeaderId) -> Option<Errand> {
        let need = |&unit: &UnitId| {
            let pressed =
                if self.battle.is_engaged(unit) { HIT - self.round_worth(unit) } else { 0 };
            let ride = self.battle.place_of(unit).distance(self.battle[general].at);
            (pressed, self.role(unit) == Role::Line, Reverse(self.gap_to_enemy(unit) + ride / 2))
        };
        let block = self.battle[self.battle.army(self.seat).max_by_key(need)?].block;
        let behind = block
            .advanced(-(block.depth + self.game.settings.general_reach) / 2 - Length::INCH / 2);
        Some(Errand::To(self.on_table(behind.centre)))
    }

    /// Units block sight, so a caster sees best from one in the front. He picks the one nearest to
    /// the enemy, or to a summoned enemy if he can destroy it.
    fn escort(&self, caster: LeaderId) -> Option<UnitId> {
        let (game, battle) = (self.game, &self.battle);
        game.spells_of(battle, caster).next()?;
        let destroys = game
            .spells_of(battle, caster)
            .any(|it| game.spells[it].effects.contains(&Effect::Destroy));
        let quarry =
            battle.army(enemy_of(self.seat)).filter(|&it| destroys && game.is_summoned(it));
        let remoteness = |&unit: &UnitId| {
            let at = battle.place_of(unit);
            let gap = quarry.clone().map(|it| battle.place_of(it).distance(at)).min();
            let gap =
                gap.unwrap_or_else(|| self.gap_to_enemy(unit)).max(game.settings.spell_range / 2);
            let is_shared =
                battle.staff(self.seat).any(|it| it != caster && battle[it].with == Some(unit));
            let dislikes = i32::from(is_shared) + i32::from(self.role(unit) != Role::Line);
            gap + at.distance(battle[caster].at) / 4 + game.settings.spell_range * dislikes
        };
        battle.army(self.seat).min_by_key(remoteness)
    }

    pub(super) fn gap_to_enemy(&self, unit: UnitId) -> Length {
        let (at, enemies) =
            (self.battle.place_of(unit), self.battle.army(enemy_of(self.battle[unit].seat)));
        enemies.map(|enemy| self.battle[enemy].block.distance_to(at)).min().unwrap_or_default()
    }
}
