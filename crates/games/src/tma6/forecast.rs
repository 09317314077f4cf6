//! The odds of a volley, a melee, a charge or a spell, in words.

use sandtable_engine::CERTAIN;

use super::Tma6;
use super::agenda::{Cast, Onset};
use super::battle::{Battle, UnitId, Who, enemy_of};
use super::melee::melee_of;
use super::odds::Spread;
use super::scenario::{Casting, Effect};
use super::shooting::Shot;
use super::words::{dice, listed};

/// The chances of each end of a charge that is met with fire. They add up to a certainty.
pub(crate) struct Reception {
    pub strikes_home: i64,
    pub halts: i64,
    pub breaks: i64,
    pub routs: i64,
}

impl Tma6 {
    /// Such as "42.1% to hit, 0.5% to rout".
    fn harm_in_words(&self, battle: &Battle, target: UnitId, hits: &Spread) -> String {
        let (hit, rout) = (hits.at_least(1), hits.at_least(self.hits_to_rout(&battle[target])));
        match rout {
            0 => format!("{:.1} to hit", hits.shown(hit)),
            _ => format!("{:.1} to hit, {:.1} to rout", hits.shown(hit), hits.shown(rout)),
        }
    }

    /// All the shots at one target.
    pub(super) fn shots_in_words(&self, battle: &Battle, shots: &[Shot], target: UnitId) -> String {
        let shots = shots.iter().filter(|shot| shot.at == target);
        let names = listed(shots.clone().map(|shot| self.short_name(battle, shot.by)));
        let cover = if shots.clone().any(|shot| shot.cover) { ", in cover" } else { "" };
        let hits =
            shots.fold(Spread::nothing(), |sum, &shot| sum.plus(self.shot_odds(battle, shot)));
        format!(
            "{names} at {}{cover}: {}.",
            self.name(battle, target),
            self.harm_in_words(battle, target, &hits)
        )
    }

    /// Such as "5 dice against 3: 43% to win, 21% to lose", for the unit's side of its melee.
    pub(super) fn melee_in_words(&self, battle: &Battle, unit: UnitId) -> String {
        let (melee, seat) = (melee_of(battle, unit), battle[unit].seat);
        let thrown_by = |seat| {
            let own = melee.iter().filter(|&&unit| battle[unit].seat == seat);
            own.map(|&unit| self.melee_dice(battle, unit)).sum::<i64>()
        };
        let (wins, loses) = self.prospects(battle, unit);
        let (own, others) = (dice(thrown_by(seat)), thrown_by(enemy_of(seat)));
        format!("{own} against {others}, {wins:.1} to win and {loses:.1} to lose")
    }

    pub(crate) fn reception(&self, battle: &Battle, onset: &Onset) -> Reception {
        let hits = self.shot_odds(battle, self.defensive_fire(onset));
        let routing = self.hits_to_rout(&battle[onset.attacker]);
        let stopped = hits.at_least(self.hits_to_stop(battle, onset.attacker));
        let (routs, thrown_back) =
            (hits.at_least(routing), hits.at_least(self.settings.break_hits.min(routing)));
        Reception {
            strikes_home: CERTAIN - stopped,
            halts: stopped - thrown_back,
            breaks: thrown_back - routs,
            routs,
        }
    }

    /// Such as "the charge strikes home 57.9%, halts 34.7% and breaks 7.4%".
    pub(super) fn reception_in_words(&self, battle: &Battle, onset: &Onset) -> String {
        let Reception { strikes_home, halts, breaks, routs } = self.reception(battle, onset);
        let ends = [
            ("strikes home", strikes_home),
            ("halts", halts),
            ("breaks", breaks),
            ("routs", routs),
        ];
        let hits = self.shot_odds(battle, self.defensive_fire(onset));
        let ends = ends.into_iter().filter(|(_, chance)| *chance > 0);
        format!(
            "the charge {}",
            listed(ends.map(|(end, chance)| format!("{end} {:.1}", hits.shown(chance))))
        )
    }

    /// Such as "Hits 42.1%" or "Works 83.3%".
    pub(super) fn cast_in_brief(&self, cast: &Cast) -> String {
        let (effects, power) = (&self.spells[cast.spell].effects, self.lore.power(cast));
        let needs_no_power =
            effects.iter().any(|it| matches!(it, Effect::Retreat | Effect::SecondMove));
        let verb = if *effects == [Effect::Hits] { "Hits" } else { "Works" };
        format!("{verb} {:.1}", power.shown(power.at_least(i64::from(!needs_no_power))))
    }

    /// Each thing that may come of it, with its chance.
    pub(super) fn cast_in_words(&self, battle: &Battle, cast: &Cast) -> String {
        let (spell, powers) = (&self.spells[cast.spell], self.lore.power(cast));
        let mut results: Vec<(String, i64)> = Vec::new();
        for (power, chance) in powers.chances() {
            let words = match (cast.target, Self::called(spell, power)) {
                (Who::Unit(unit), _) if spell.effects != [Effect::Summon] => {
                    let hits = self.hits_to_rout(&battle[unit]);
                    match spell.effects.contains(&Effect::Hits) && power >= hits {
                        true => "it routs".to_owned(),
                        false => format!("it {}", self.spell_in_words(battle, spell, unit, power)),
                    }
                }
                (_, Some(troop)) => format!("it summons {}", self.troops[troop].name),
                (_, None) => "nothing appears".to_owned(),
            };
            match results.iter_mut().find(|(same, _)| *same == words) {
                Some((_, sum)) => *sum += chance,
                None => results.push((words, chance)),
            }
        }
        results.push(("the spell fizzles".to_owned(), self.lore.casting(Casting::Fizzles)));
        let results = results.iter().filter(|(_, chance)| *chance > 0);
        let results: Vec<_> = results
            .map(|(words, chance)| format!("{:.1} {words}", powers.shown(*chance)))
            .collect();
        let on = cast
            .target
            .unit()
            .map(|unit| format!(" on {}", self.name(battle, unit)))
            .unwrap_or_default();
        format!(
            "{} would cast {}{on}: {}.",
            self.short_name(battle, cast.caster),
            spell.name,
            results.join("; ")
        )
    }
}
