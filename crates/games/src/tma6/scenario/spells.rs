//! Spells, and the kinds of caster who know them.

use std::ops::RangeInclusive;

use sandtable_dice::{Diagnostic, Kind};
use sandtable_engine::Wanted::{Number, Truth};
use serde::Deserialize;

use super::file::{CasterEntry, File, Name, SpellEntry};
use super::links::{Links, NamedRoll, title};
use super::rules::{MOST_DICE, MOST_POINTS};
use crate::tma6::words::listed;

/// What a spell may be cast on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Enemy,
    Friend,
    /// An enemy's summoned creature.
    Summoned,
}

/// What a spell does. Its roll gives its power.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    /// As many hits as the power, with no save.
    Hits,
    Retreat,
    SecondMove,
    /// Each move of its next movement is longer by the power.
    Faster,
    /// Its next move is shorter by the power.
    Slower,
    /// The power counts the spell's `summons`, from 1.
    Summon,
    /// It is destroyed, if there is any power.
    Destroy,
    ArmourUp,
    ArmourDown,
    SkillUp,
    SkillDown,
}

pub(crate) struct Spell {
    pub key: String,
    pub name: String,
    /// The points that may be spent on it.
    pub cost: RangeInclusive<i64>,
    pub aim: Aim,
    /// Takes the points spent and whether the casting was critical, and gives the power.
    pub roll: NamedRoll,
    pub effects: Vec<Effect>,
    /// Counts the scenario's troop types.
    pub summons: Vec<usize>,
}

impl Spell {
    /// What it does, in a few words.
    pub(crate) fn gist(&self) -> String {
        let words = |effect: &Effect| match effect {
            Effect::Hits if self.effects.contains(&Effect::Retreat) => "perhaps a lost stand",
            Effect::Hits => "hits with no save",
            Effect::Retreat => "a retreat",
            Effect::SecondMove => "a second move",
            Effect::Faster if self.effects.contains(&Effect::SecondMove) => "perhaps longer ones",
            Effect::Faster => "a longer move",
            Effect::Slower => "a shorter move",
            Effect::Summon => "calls up a creature",
            Effect::Destroy => "may destroy it",
            Effect::ArmourUp => "better armour",
            Effect::ArmourDown => "worse armour",
            Effect::SkillUp => "more skill",
            Effect::SkillDown => "less skill",
        };
        listed(self.effects.iter().map(words).map(str::to_owned))
    }
}

pub(crate) struct Caster {
    pub name: String,
    pub points: i64,
    /// Counts the scenario's spells.
    pub spells: Vec<usize>,
}

impl Links<'_> {
    pub(super) fn spell(
        &mut self,
        (key, entry): (&Name, &SpellEntry),
        file: &File,
    ) -> Result<Spell, Diagnostic> {
        self.check_spell(key, entry)?;
        let least = self.amount(&entry.cost, 0..=MOST_POINTS)?;
        let most = entry.most_cost.as_ref().map(|it| self.amount(it, least..=least + MOST_DICE));
        let troop = |name| self.source.find("troop type", name, file.troops.keys());
        Ok(Spell {
            key: key.get_ref().clone(),
            name: title(key, entry.name.as_ref()),
            cost: least..=most.transpose()?.unwrap_or(least),
            aim: entry.target,
            effects: entry.effects.get_ref().clone(),
            summons: entry.summons.iter().map(troop).collect::<Result<_, _>>()?,
            roll: self.roll(&entry.roll, &[("points", Number), ("critical", Truth)])?,
        })
    }

    /// The spell that a const of an enum names, if there is such a const. The first value is none.
    pub(super) fn lacking(&self, name: &str, file: &File) -> Result<Option<usize>, Diagnostic> {
        let program = self.rules.program();
        let Some(constant) = self.rules.find_const(name) else {
            return Ok(None);
        };
        let Kind::Enum(spells) = constant.kind else {
            return Err(self
                .rules
                .blame(name, format!("`{name}` must be of an enum of the spells")));
        };
        let spell = &program.enumeration(spells).values[constant.value as usize];
        match file.spells.keys().iter().position(|key| key == spell) {
            None if constant.value > 0 => {
                Err(self.rules.blame(name, format!("scenario.toml has no spell called `{spell}`")))
            }
            found => Ok(found),
        }
    }

    fn check_spell(&self, key: &Name, entry: &SpellEntry) -> Result<(), Diagnostic> {
        let plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if key.get_ref().is_empty() || !key.get_ref().chars().all(plain) {
            let message = "a spell's key names its metric, so it takes only letters, digits and _";
            return Err(self.source.blame(key.span(), message).help("any words may go in `name`"));
        }
        let effects = entry.effects.get_ref();
        let summons = effects.contains(&Effect::Summon);
        let problem = if effects.is_empty() {
            "a spell needs at least one effect"
        } else if (1..effects.len()).any(|at| effects[..at].contains(&effects[at])) {
            "an effect is listed twice"
        } else if summons && entry.summons.is_empty() {
            "a spell that summons needs `summons`: the troop types that it can call"
        } else if summons && entry.target != Aim::Friend {
            "a creature appears beside a friend, so this spell needs `target = \"friend\"`"
        } else if !summons && !entry.summons.is_empty() {
            "a spell with `summons` needs the effect `summon`"
        } else {
            return Ok(());
        };
        Err(self.source.blame(entry.effects.span(), problem))
    }

    pub(super) fn caster(
        &self,
        (key, entry): (&Name, &CasterEntry),
        file: &File,
    ) -> Result<Caster, Diagnostic> {
        let mut spells = Vec::new();
        for name in entry.spells.get_ref() {
            let spell = self.source.find("spell", name, file.spells.keys())?;
            if spells.contains(&spell) {
                return Err(self.source.blame(name.span(), format!("`{name}` is listed twice")));
            }
            spells.push(spell);
        }
        if spells.is_empty() {
            return Err(self
                .source
                .blame(entry.spells.span(), "a caster needs at least one spell"));
        }
        let points = match &entry.points {
            Some(points) => self.amount(points, 0..=MOST_POINTS)?,
            None => self.rules.number("caster_points", 0..=MOST_POINTS)?,
        };
        Ok(Caster { name: title(key, entry.name.as_ref()), points, spells })
    }
}
