//! What is read from a scenario's two files.

mod backdrop;
mod checks;
mod file;
mod forces;
mod map;
mod places;
mod rules;

pub(super) use file::{Calibre, PassageKind};
pub(super) use forces::{Forces, MOST_SEATS_A_SIDE, apportion, check_keys};
pub(super) use map::{Entrance, Map};
pub(super) use rules::{Bout, Quality, Rolls, Settings};

use sandtable_engine::{Rulebook, ScenarioFile};
use sandtable_text::Diagnostic;

use super::Alamo;
use super::about::noted_rules;
use super::bots::SolvedOdds;

pub(super) fn load(source: &ScenarioFile, rules: &mut Rulebook) -> Result<Alamo, Diagnostic> {
    let file: file::File = source.read()?;
    let (settings, rolls) = (Settings::read(rules)?, Rolls::bind(rules)?);
    let map = Map::build(source, &file, &settings)?;
    let forces = Forces::read(source, &file, &map, &settings, rules)?;
    let (solved_odds, backdrop) =
        (SolvedOdds::study(&map, &forces, &rolls, rules), backdrop::paint(&file, &map));
    let (noted, (chapters, start)) = (noted_rules(rules), Default::default());
    let mut alamo =
        Alamo { settings, rolls, map, forces, solved_odds, backdrop, chapters, noted, start };
    alamo.chapters = alamo.rules_in_words(rules);
    alamo.start = alamo.default_deployment(rules)?;
    Ok(alamo)
}
