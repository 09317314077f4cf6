//! `scenario.toml` as it is written.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use sandtable_engine::scene::Symbol;
use sandtable_engine::{At, Inches, Outline, Spanned};
use sandtable_table::Angle;
use sandtable_text::typography::{Takes, doubtful_number, plain_value};
use serde::de::{self, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};

use super::spells::{Aim, Effect};
use super::troops::{Armour, Kind, Skill};

pub(super) type Name = Spanned<String>;

/// Entries by the key that others know them by, such as `[troops.archers]`.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Keyed<T>(BTreeMap<Name, T>);

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Keyed<T> {
    /// In the order that they were written.
    pub(super) fn entries(&self) -> Vec<(&Name, &T)> {
        self.0.iter().sorted_by_key(|(key, _)| key.span().start).collect()
    }

    pub(super) fn keys(&self) -> Vec<&str> {
        self.entries().into_iter().map(|(key, _)| key.get_ref().as_str()).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "scenario")]
    _header: IgnoredAny,
    pub table: Spanned<At>,
    /// Whether each piece of terrain is laid a second time, turned half round the table's middle.
    #[serde(default)]
    pub mirrored: bool,
    #[serde(default)]
    pub terrain: Vec<Spanned<TerrainEntry>>,
    #[serde(default)]
    pub labels: Vec<LabelEntry>,
    #[serde(default)]
    pub weapons: Keyed<WeaponEntry>,
    pub troops: Keyed<TroopEntry>,
    #[serde(default)]
    pub casters: Keyed<CasterEntry>,
    #[serde(default)]
    pub spells: Keyed<SpellEntry>,
    pub red: ArmyEntry,
    pub blue: ArmyEntry,
}

/// In the order that they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TerrainKind {
    Field,
    Hill,
    Rough,
    Woods,
    River,
    Road,
    Ford,
    Bridge,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TerrainEntry {
    pub kind: TerrainKind,
    pub shape: Option<Outline>,
    pub line: Option<Vec<At>>,
    pub width: Option<Inches>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LabelEntry {
    pub text: String,
    pub at: At,
    #[serde(default)]
    pub turned: Angle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WeaponEntry {
    pub name: Option<String>,
    pub range: Spanned<Amount>,
    pub roll: Name,
    #[serde(default)]
    pub pierces_armour: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TroopEntry {
    pub name: Option<String>,
    pub kind: Kind,
    pub symbol: Option<Symbol>,
    #[serde(rename = "move")]
    pub pace: Spanned<Amount>,
    pub rolled_move: Option<Name>,
    #[serde(default)]
    pub skill: Skill,
    #[serde(default)]
    pub armour: Armour,
    pub melee_dice: Option<Spanned<Amount>>,
    pub weapon: Option<Name>,
    #[serde(default)]
    pub platoon_fire: bool,
    #[serde(default)]
    pub forms_column: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CasterEntry {
    pub name: Option<String>,
    pub points: Option<Spanned<Amount>>,
    pub spells: Spanned<Vec<Name>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpellEntry {
    pub name: Option<String>,
    pub cost: Spanned<Amount>,
    pub most_cost: Option<Spanned<Amount>>,
    pub target: Aim,
    pub roll: Name,
    pub effects: Spanned<Vec<Effect>>,
    #[serde(default)]
    pub summons: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmyEntry {
    pub facing: Angle,
    pub units: Spanned<Vec<Spanned<UnitEntry>>>,
    #[serde(default)]
    pub generals: Vec<Spanned<GeneralEntry>>,
    #[serde(default)]
    pub casters: Vec<Spanned<MageEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitEntry {
    #[serde(rename = "type")]
    pub troop: Name,
    pub name: Option<String>,
    pub at: At,
    pub facing: Option<Angle>,
    pub skill: Option<Skill>,
    pub armour: Option<Armour>,
    #[serde(default)]
    pub column: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GeneralEntry {
    pub name: Option<String>,
    pub at: At,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MageEntry {
    #[serde(rename = "type")]
    pub caster: Name,
    pub name: Option<String>,
    pub at: At,
}

/// A whole number, or the name of a const in `rules.dice`, which makes it a setting.
pub(super) enum Amount {
    Number(i64),
    Const(String),
}

struct AmountVisitor;

impl Visitor<'_> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or the name of a const in rules.dice")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        Ok(Amount::Number(number))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Amount, E> {
        let plain = plain_value(name);
        if let Some((_, doubt)) = doubtful_number(&plain, Takes::WholeNumbers) {
            return Err(E::custom(format!("{}: {}", doubt.message(), doubt.advice().concat())));
        }
        Ok(plain.parse().map_or(Amount::Const(plain), Amount::Number))
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AmountVisitor)
    }
}
