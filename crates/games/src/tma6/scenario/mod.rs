//! What is read from a scenario's two files.

mod armies;
mod file;
mod links;
mod names;
mod rules;
mod spells;
mod terrain;
mod troops;

pub(super) use file::TerrainKind;
pub(super) use names::Names;
pub(super) use rules::{Casting, MOST_POINTS, MOST_ROLLED, Rolls, Settings};
pub(super) use spells::{Aim, Caster, Effect, Spell};
pub(super) use troops::{Armour, Kind, Pace, Skill, Troop, Weapon};

use sandtable_dice::Diagnostic;
use sandtable_engine::{Rulebook, ScenarioFile};

use super::Tma6;
use super::battle::Battle;
use super::odds::Lore;
use file::{File, Keyed, Name};
use links::Links;

/// The most weapons, troop types, spells or kinds of caster.
const MOST_ENTRIES: usize = 100;

pub(super) fn load(source: &ScenarioFile, rules: &mut Rulebook) -> Result<Tma6, Diagnostic> {
    let file: File = source.read()?;
    let columns = file.troops.entries().iter().any(|(_, troop)| troop.forms_column);
    let magic = !file.spells.keys().is_empty();
    let (settings, rolls) = (Settings::read(rules, columns, magic)?, Rolls::bind(rules, magic)?);
    let (ground, backdrop) = terrain::lay(source, &file, &settings)?;
    let mut links = Links { source, rules };
    let mut game = Tma6 {
        weapons: each(source, &file.weapons, |(key, entry)| links.weapon(key, entry))?,
        troops: each(source, &file.troops, |entry| links.troop(entry, &file, &settings))?,
        spells: each(source, &file.spells, |entry| links.spell(entry, &file))?,
        casters: each(source, &file.casters, |entry| links.caster(entry, &file))?,
        lacking: [links.lacking("red_lacks", &file)?, links.lacking("blue_lacks", &file)?],
        start: Battle::new(file.spells.keys().len()),
        facings: [file.red.facing, file.blue.facing],
        unit_names: Vec::new(),
        leader_names: Vec::new(),
        lore: Lore::default(),
        noted: Vec::new(),
        chapters: Vec::new(),
        settings,
        rolls,
        ground,
        backdrop,
    };
    game.deploy(source, &file)?;
    game.lore = Lore::study(&game, rules);
    game.noted = game.rules_in_play(rules);
    game.chapters = game.rules_in_words(rules);
    Ok(game)
}

fn each<E, T>(
    source: &ScenarioFile,
    entries: &Keyed<E>,
    read: impl FnMut((&Name, &E)) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Diagnostic> {
    let entries = entries.entries();
    match entries.get(MOST_ENTRIES) {
        Some((key, _)) => {
            Err(source.blame(key.span(), format!("there may be at most {MOST_ENTRIES} of these")))
        }
        None => entries.into_iter().map(read).collect(),
    }
}
