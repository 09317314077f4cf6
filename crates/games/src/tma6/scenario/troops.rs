//! Troop types and their weapons.

use sandtable_dice::Diagnostic;
use sandtable_engine::Roll;
use sandtable_engine::Wanted::{Number, Truth};
use sandtable_engine::scene::Symbol;
use sandtable_table::Length;
use serde::{Deserialize, Serialize};

use super::file::{File, Name, TroopEntry, WeaponEntry};
use super::links::{Links, NamedRoll, title};
use super::rules::{LONGEST, MOST_DICE, Settings};

/// Which rules a troop type follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    HeavyFoot,
    LooseFoot,
    HeavyHorse,
    LightHorse,
    Guns,
    Monster,
}

impl Kind {
    pub(crate) fn is_infantry(self) -> bool {
        matches!(self, Self::HeavyFoot | Self::LooseFoot)
    }

    pub(crate) fn is_mounted(self) -> bool {
        matches!(self, Self::HeavyHorse | Self::LightHorse)
    }

    /// Light troops turn freely.
    pub(crate) fn is_light(self) -> bool {
        matches!(self, Self::LooseFoot | Self::LightHorse)
    }

    fn symbol(self) -> Symbol {
        match self {
            Self::HeavyFoot => Symbol::Foot,
            Self::LooseFoot => Symbol::Skirmishers,
            Self::HeavyHorse => Symbol::Horse,
            Self::LightHorse => Symbol::LightHorse,
            Self::Guns => Symbol::Gun,
            Self::Monster => Symbol::Monster,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        ["heavy foot", "loose-order foot", "heavy horse", "light horse", "guns", "a monster"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Skill {
    Inferior,
    #[default]
    Average,
    Superior,
}

impl Skill {
    pub(crate) const ALL: [Self; 3] = [Self::Inferior, Self::Average, Self::Superior];

    pub(crate) fn words(self) -> &'static str {
        ["inferior skill", "average skill", "superior skill"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Armour {
    #[default]
    None,
    Light,
    Heavy,
}

impl Armour {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Light, Self::Heavy];

    pub(crate) fn words(self) -> &'static str {
        ["no armour", "light armour", "heavy armour"][self as usize]
    }
}

pub(crate) struct Weapon {
    pub name: String,
    pub range: Length,
    /// Takes the facts of a [`Volley`](crate::tma6::shooting::Volley), and gives hits.
    pub roll: NamedRoll,
    pub pierces_armour: bool,
}

/// How far something moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub usual: Length,
    /// The roll that is made in place of that, if movement is variable.
    pub roll: Option<Roll>,
}

pub(crate) struct Troop {
    pub name: String,
    pub kind: Kind,
    pub symbol: Symbol,
    pub pace: Pace,
    pub skill: Skill,
    pub armour: Armour,
    pub melee_dice: i64,
    /// Counts the scenario's weapons.
    pub weapon: Option<usize>,
    pub platoon_fire: bool,
    pub forms_column: bool,
}

impl Links<'_> {
    pub(super) fn weapon(&mut self, key: &Name, entry: &WeaponEntry) -> Result<Weapon, Diagnostic> {
        let facts = [
            ("platoon_fire", Truth),
            ("moved", Truth),
            ("stands_lost", Number),
            ("column", Truth),
            ("cover", Truth),
        ];
        Ok(Weapon {
            name: title(key, entry.name.as_ref()),
            range: Length::inches(self.amount(&entry.range, 0..=LONGEST)?),
            roll: self.roll(&entry.roll, &facts)?,
            pierces_armour: entry.pierces_armour,
        })
    }

    pub(super) fn troop(
        &mut self,
        (key, entry): (&Name, &TroopEntry),
        file: &File,
        settings: &Settings,
    ) -> Result<Troop, Diagnostic> {
        if entry.platoon_fire && entry.weapon.is_none() {
            return Err(self.source.blame(key.span(), "troops with platoon fire need a `weapon`"));
        }
        let rolled = entry.rolled_move.as_ref().map(|name| self.roll(name, &[])).transpose()?;
        let weapon = |name| self.source.find("weapon", name, file.weapons.keys());
        let melee_dice = entry.melee_dice.as_ref().map(|dice| self.amount(dice, 0..=MOST_DICE));
        Ok(Troop {
            name: title(key, entry.name.as_ref()),
            kind: entry.kind,
            symbol: entry.symbol.unwrap_or(entry.kind.symbol()),
            pace: Pace {
                usual: Length::inches(self.amount(&entry.pace, 0..=LONGEST)?),
                roll: rolled.filter(|_| settings.variable_movement).map(|named| named.roll),
            },
            skill: entry.skill,
            armour: entry.armour,
            melee_dice: melee_dice.transpose()?.unwrap_or(settings.melee_dice),
            weapon: entry.weapon.as_ref().map(weapon).transpose()?,
            platoon_fire: entry.platoon_fire,
            forms_column: entry.forms_column,
        })
    }
}
