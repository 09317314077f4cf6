//! The consts and rolls that `scenario.toml` takes its numbers from, for the printed sheet.

use sandtable_dice::Diagnostic;
use sandtable_engine::{ScenarioFile, Spanned};

use super::TerrainKind;
use super::file::{Amount, CasterEntry, File, SpellEntry, TroopEntry, WeaponEntry};

/// Each list is in the order of the game's own. A name is empty where a plain number is given.
pub(crate) struct Names {
    pub troops: Vec<TroopNames>,
    /// The range and the roll.
    pub weapons: Vec<(String, String)>,
    /// The least and most cost, and the roll.
    pub spells: Vec<([String; 2], String)>,
    /// The points.
    pub casters: Vec<String>,
    /// Every piece on the table.
    pub terrain: Vec<TerrainKind>,
}

pub(crate) struct TroopNames {
    pub pace: String,
    pub rolled_move: String,
    pub melee_dice: String,
}

fn name(amount: &Spanned<Amount>) -> String {
    match amount.get_ref() {
        Amount::Const(name) => name.clone(),
        Amount::Number(_) => String::new(),
    }
}

impl Names {
    pub(crate) fn read(source: &ScenarioFile) -> Result<Self, Diagnostic> {
        let file: File = source.read()?;
        let or = |amount: &Option<_>, usual: &str| amount.as_ref().map_or(usual.to_owned(), name);
        let troop = |it: &TroopEntry| TroopNames {
            pace: name(&it.pace),
            rolled_move: it.rolled_move.as_ref().map_or(String::new(), |it| it.get_ref().clone()),
            melee_dice: or(&it.melee_dice, "melee_dice"),
        };
        let weapon = |it: &WeaponEntry| (name(&it.range), it.roll.get_ref().clone());
        let spell =
            |it: &SpellEntry| ([name(&it.cost), or(&it.most_cost, "")], it.roll.get_ref().clone());
        let caster = |it: &CasterEntry| or(&it.points, "caster_points");
        let terrain = Vec::from_iter(file.terrain.iter().map(|it| it.get_ref().kind));
        Ok(Self {
            troops: file.troops.entries().into_iter().map(|it| troop(it.1)).collect(),
            weapons: file.weapons.entries().into_iter().map(|it| weapon(it.1)).collect(),
            spells: file.spells.entries().into_iter().map(|it| spell(it.1)).collect(),
            casters: file.casters.entries().into_iter().map(|it| caster(it.1)).collect(),
            terrain: terrain.repeat(1 + usize::from(file.mirrored)),
        })
    }
}
