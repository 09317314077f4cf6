//! Dice to hit and dice to save, as shooting and melee both throw them.

use sandtable_engine::{Context, Halt, Rolled, Throw, Weight};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, UnitId};
use super::scenario::{Armour, MOST_ROLLED};
use super::words::counted;

/// One handful of dice, thrown by one unit at another.
pub(super) struct Blow {
    pub by: UnitId,
    pub on: UnitId,
    pub throw: Throw,
    /// The armour that may save its hits.
    pub armour: Armour,
}

pub(super) struct Landed {
    pub by: UnitId,
    pub on: UnitId,
    pub unsaved: i64,
    hits: i64,
    to_hit: Rolled,
    to_save: Option<Rolled>,
}

impl Tma6 {
    /// Throws the blows together, and then their saves together.
    pub(super) fn throw_blows(
        &self,
        battle: &Battle,
        blows: &[Blow],
        cx: &mut Context,
    ) -> Result<Vec<Landed>, Halt> {
        let to_hit = cx.throw_all_for(blows.iter().map(|blow| blow.throw), |nth| {
            format!(
                "{} against {}",
                self.name(battle, blows[nth].by),
                self.name(battle, blows[nth].on)
            )
        })?;
        let hits = |rolled: &Rolled| rolled.value().clamp(0, MOST_ROLLED);
        let save = |(blow, rolled): (&Blow, &Rolled)| {
            let args = [hits(rolled), blow.armour as i64];
            let throw = Throw::new(self.rolls.saves, battle[blow.on].seat, args);
            (hits(rolled) > 0 && blow.armour != Armour::None).then_some(throw)
        };
        let saving = || blows.iter().zip(&to_hit).filter_map(|it| Some((it.0.on, save(it)?)));
        let saver =
            |nth| saving().nth(nth).map(|(on, _)| self.name(battle, on)).unwrap_or_default();
        let mut saves = cx.throw_all_for(saving().map(|(_, throw)| throw), saver)?.into_iter();
        let land = |(blow, to_hit): (&Blow, &Rolled)| {
            let (hits, to_save) = (hits(to_hit), save((blow, to_hit)).and_then(|_| saves.next()));
            let unsaved = hits - to_save.map_or(0, |rolled| rolled.value().clamp(0, hits));
            Landed { by: blow.by, on: blow.on, unsaved, hits, to_hit: *to_hit, to_save }
        };
        Ok(blows.iter().zip(&to_hit).map(land).collect())
    }

    /// `verb` is what the striker did to its target, such as "shot at".
    pub(super) fn tell_blow(&self, battle: &Battle, blow: &Landed, verb: &str, cx: &mut Context) {
        let name = |unit: UnitId| self.name(battle, unit);
        cx.tell_throw(Weight::Story, &blow.to_hit, || {
            format!("{} {verb} {}: {}.", name(blow.by), name(blow.on), counted(blow.hits, "hit"))
        });
        let Some(rolled) = &blow.to_save else { return };
        let saved = blow.hits - blow.unsaved;
        (0..saved).for_each(|_| self.note(cx, Rule::Save, battle, blow.on));
        cx.tell_throw(Weight::Story, rolled, || {
            format!("The armour of {} saved {}.", name(blow.on), counted(saved, "hit"))
        });
    }
}
