//! The melee step: each unit's dice, and who wins.

use std::cmp::Ordering;

use itertools::Itertools;
use sandtable_engine::{Chance, Context, Halt, Seat, Throw, Weight};
use sandtable_table::Edge;

use super::Tma6;
use super::about::Rule;
use super::agenda::Task;
use super::battle::{Battle, SIDES, UnitId, enemy_of};
use super::blows::{Blow, Landed};
use super::ground::Going;
use super::odds::Spread;
use super::scenario::Kind;
use super::words::side_name;

/// The units that are fighting this one, those fighting them, and so on.
pub(crate) fn melee_of(battle: &Battle, unit: UnitId) -> Vec<UnitId> {
    let (mut units, mut next) = (vec![unit], 0);
    while let Some(&unit) = units.get(next) {
        for foe in battle.contacts.iter().filter_map(|contact| contact.foe_of(unit)) {
            if !units.contains(&foe) {
                units.push(foe);
            }
        }
        next += 1;
    }
    units
}

/// Its enemies in melee: those to its front, and then the rest, each in the order that they came.
pub(crate) fn foes(battle: &Battle, unit: UnitId) -> Vec<(UnitId, Edge)> {
    let foes = battle.contacts.iter().filter_map(|it| Some((it.foe_of(unit)?, it.edge_of(unit))));
    foes.sorted_by_key(|(_, edge)| *edge != Edge::Front).collect()
}

impl Tma6 {
    /// Each rule that may give a unit in melee more dice or fewer, with how many it does give.
    /// Against several enemies, it must be better or higher than them all.
    pub(crate) fn melee_bonuses(&self, battle: &Battle, id: UnitId) -> [(Rule, i64); 6] {
        let (unit, rules, contacts) = (&battle[id], &self.settings, battle.contacts_of(id));
        let foes = contacts.clone().filter_map(|contact| contact.foe_of(id));
        let best = foes.clone().map(|foe| battle[foe].skill).max().unwrap_or(unit.skill);
        let is_high = |unit: UnitId| self.ground.at(battle.place_of(unit)).has(Going::HILL);
        let charging = contacts.clone().any(|contact| contact.fresh && contact.is_attack_by(id));
        let flanking = contacts.clone().any(|it| it.attacker == id && it.edge != Edge::Front);
        let when = |applies: bool, dice: i64| if applies { dice } else { 0 };
        [
            (Rule::Skill, (unit.skill as i64 - best as i64).max(0) * rules.skill_dice),
            (
                Rule::HorseCharge,
                when(charging && self.kind(unit) == Kind::HeavyHorse, rules.charge_dice),
            ),
            (Rule::Uphill, when(is_high(id) && !foes.clone().any(is_high), rules.uphill_dice)),
            (Rule::Flanking, when(flanking, rules.flank_dice)),
            (Rule::ColumnFights, when(unit.column, -rules.column_penalty)),
            (Rule::GeneralFights, when(battle.has_general(id), rules.general_dice)),
        ]
    }

    pub(crate) fn melee_dice(&self, battle: &Battle, unit: UnitId) -> i64 {
        let bonuses: i64 = self.melee_bonuses(battle, unit).iter().map(|(_, dice)| dice).sum();
        let own = self.troop(&battle[unit]).melee_dice - battle[unit].hits;
        (own + bonuses).max(self.settings.least_melee_dice)
    }

    /// Its dice, dealt out evenly among its enemies, with odd ones to its front.
    pub(crate) fn split_dice(&self, battle: &Battle, unit: UnitId) -> Vec<(UnitId, i64)> {
        let (dice, foes) = (self.melee_dice(battle, unit), foes(battle, unit));
        let count = foes.len() as i64;
        let shares = foes
            .into_iter()
            .zip(0..)
            .map(|((foe, _), nth)| (foe, (dice + count - 1 - nth) / count));
        shares.filter(|(_, dice)| *dice > 0).collect()
    }

    /// The chances of the unsaved hits that those of these units who pass the test would take.
    pub(crate) fn melee_odds(
        &self,
        battle: &Battle,
        melee: &[UnitId],
        on: impl Fn(UnitId) -> bool,
    ) -> Spread {
        let blows = melee.iter().flat_map(|&unit| self.split_dice(battle, unit));
        let odds = blows
            .filter(|(foe, _)| on(*foe))
            .map(|(foe, dice)| self.lore.melee(dice, battle[foe].armour));
        odds.fold(Spread::nothing(), |sum, odds| sum.plus(odds))
    }

    /// The chances that the unit's side wins its melee, and that it loses.
    pub(crate) fn prospects(&self, battle: &Battle, unit: UnitId) -> (Chance, Chance) {
        let (melee, seat) = (melee_of(battle, unit), battle[unit].seat);
        let taken_by = |seat| self.melee_odds(battle, &melee, |unit| battle[unit].seat == seat);
        let (dealt, taken) = (taken_by(enemy_of(seat)), taken_by(seat));
        (dealt.beats(&taken), taken.beats(&dealt))
    }

    /// Every melee is thrown at once. Then come all the retreats, and then the advances.
    pub(super) fn fight(&self, battle: &mut Battle, cx: &mut Context) -> Result<(), Halt> {
        let mut melees: Vec<Vec<UnitId>> = Vec::new();
        for contact in &battle.contacts {
            if !melees.iter().any(|melee| melee.contains(&contact.attacker)) {
                melees.push(melee_of(battle, contact.attacker));
            }
        }
        let mut blows = Vec::new();
        for &by in melees.iter().flatten() {
            self.note_fighter(battle, by, cx);
            blows.extend(self.split_dice(battle, by).into_iter().map(|(on, dice)| {
                let throw = Throw::new(self.rolls.melee, battle[by].seat, [dice]);
                Blow { by, on, throw, armour: battle[on].armour }
            }));
        }
        let landed = self.throw_blows(battle, &blows, cx)?;
        battle.contacts.iter_mut().for_each(|contact| contact.fresh = false);
        for leader in &mut battle.leaders {
            leader.fought |=
                leader.with.is_some_and(|unit| melees.iter().any(|it| it.contains(&unit)));
        }
        let mut advances = Vec::new();
        for melee in &melees {
            let landed: Vec<_> = landed.iter().filter(|blow| melee.contains(&blow.by)).collect();
            advances.extend(self.settle(battle, melee, &landed, cx));
        }
        battle.agenda.extend(advances);
        Ok(())
    }

    fn note_fighter(&self, battle: &Battle, unit: UnitId, cx: &mut Context) {
        let bonuses = self.melee_bonuses(battle, unit).into_iter().filter(|(_, dice)| *dice != 0);
        let split = (battle.contacts_of(unit).count() > 1).then_some(Rule::SplitDice);
        for rule in bonuses.map(|(rule, _)| rule).chain(split) {
            self.note(cx, rule, battle, unit);
        }
    }

    /// Takes one melee's hits and sends its losers back. Gives the advances that may follow.
    fn settle(
        &self,
        battle: &mut Battle,
        melee: &[UnitId],
        landed: &[&Landed],
        cx: &mut Context,
    ) -> Vec<Task> {
        landed.iter().for_each(|blow| self.tell_blow(battle, blow, "struck at", cx));
        let scored_by = |seat: Seat| {
            landed.iter().filter(|it| battle[it.by].seat == seat).map(|it| it.unsaved).sum()
        };
        let scores: [i64; 2] = SIDES.map(scored_by);
        let loser = match scores[0].cmp(&scores[1]) {
            Ordering::Less => Some(SIDES[0]),
            Ordering::Equal => None,
            Ordering::Greater => Some(SIDES[1]),
        };
        self.tell_result(battle, melee, loser, scores, cx);
        let attacked = |&&unit: &&UnitId| {
            Some(battle[unit].seat) != loser
                && battle.contacts.iter().any(|it| it.is_attack_by(unit))
        };
        let advances = melee.iter().filter(attacked).map(|&unit| Task::Pursue { unit }).collect();
        for &unit in melee {
            let hits = landed.iter().filter(|blow| blow.on == unit).map(|blow| blow.unsaved).sum();
            battle.tally.hits_by_melee.raise(hits);
            self.strike(battle, unit, hits, cx);
        }
        for &unit in melee {
            if let Some(&(_, edge)) =
                foes(battle, unit).first().filter(|_| Some(battle[unit].seat) == loser)
            {
                battle.agenda.push_back(Task::Retreat { unit, away: edge.opposite() });
            }
        }
        advances
    }

    fn tell_result(
        &self,
        battle: &Battle,
        melee: &[UnitId],
        loser: Option<Seat>,
        scores: [i64; 2],
        cx: &mut Context,
    ) {
        let (high, low) = (scores[0].max(scores[1]), scores[0].min(scores[1]));
        let Some(winner) =
            melee.iter().copied().find(|&unit| Some(enemy_of(battle[unit].seat)) == loser)
        else {
            self.note(cx, Rule::MeleeTied, battle, melee[0]);
            return cx.tell(Weight::Story, || {
                let [a, b] = [melee[0], melee[1]].map(|unit| self.name(battle, unit));
                format!("The melee between {a} and {b} was tied, {high} to {low}.")
            });
        };
        self.note(cx, Rule::MeleeWon, battle, winner);
        cx.tell(Weight::Story, || {
            let name = match melee.len() {
                2 => self.name(battle, winner),
                _ => side_name(battle[winner].seat).to_owned(),
            };
            format!("{name} won the melee, {high} to {low}.")
        });
    }
}
