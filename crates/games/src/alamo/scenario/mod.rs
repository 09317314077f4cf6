//! What is read from a scenario's two files.

mod backdrop;
mod checks;
mod file;
mod forces;
mod map;
mod places;
mod rules;
mod splits;
mod strength;

pub(super) use file::{Calibre, PassageKind};
pub(super) use forces::{Forces, MOST_SEATS_A_SIDE, apportion, check_keys};
pub(super) use map::{Entrance, Map};
pub(super) use rules::{Bout, LENGTHS, Quality, Rolls, Settings};

pub(super) use strength::{Amount, Amounts, Stated, Strength};

use sandtable_engine::{Rulebook, ScenarioFile};
use sandtable_text::Diagnostic;

use super::Alamo;
use super::about::{SideKeys, noted_rules};
use super::bots::SolvedOdds;

pub(super) fn load(source: &ScenarioFile, rules: &mut Rulebook) -> Result<Alamo, Diagnostic> {
    let file: file::File = source.read()?;
    let (settings, rolls) = (Settings::read(rules)?, Rolls::bind(rules)?);
    let amounts = Amounts { source, settings: &settings, rules };
    let columns = file.columns.get_ref().iter();
    let strengths = amounts.strengths(
        columns.map(|it| [&it.units, &it.figures, &it.sappers, &it.ladders]),
        file.guns.len(),
    )?;
    let map = Map::build(&amounts, &file, strengths.iter().any(|it| it.ladders > 0))?;
    let forces = Forces::read(&amounts, &file, &map, strengths)?;
    let (solved_odds, backdrop) =
        (SolvedOdds::study(&map, &forces, &rolls, rules), backdrop::paint(&file, &map));
    let (noted, chapters, start) = Default::default();
    let mut alamo = Alamo {
        settings,
        rolls,
        map,
        forces,
        solved_odds,
        backdrop,
        chapters,
        noted,
        side_keys: SideKeys::read(rules),
        start,
    };
    let in_play = alamo.in_play();
    alamo.kit().fit(&in_play, rules);
    alamo.noted = noted_rules(rules, &in_play);
    alamo.chapters = alamo.rules_in_words(rules);
    alamo.start = alamo.default_deployment(rules)?;
    Ok(alamo)
}
