//! Loading a scenario: its settings and rolls, and the missions that it holds.

mod file;
mod mission;
mod reader;
mod rules;
mod words;

use itertools::Itertools;
use sandtable_dice::Diagnostic;
use sandtable_engine::{Rulebook, ScenarioFile, Spanned};
use sandtable_table::{Length, Point};

pub(super) use mission::{Home, Layout, Mission, Tie, When};
pub(super) use rules::{MOST_PIECES, Procedure, Rolls, Settings};

use super::Umpire;
use super::battle::Forecast;
use sandtable_kit::landscape;
use sandtable_kit::landscape::Theatre;
use sandtable_kit::zone::Zone;

const HOW_TO_PLAY: &str = include_str!("../how_to_play.txt");

const MOST_MISSIONS: usize = 100;

/// The shortest and longest side of a table, in inches.
const TABLE_SIDES: [i64; 2] = [12, 300];

pub(super) fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Umpire, Diagnostic> {
    let written: file::File = file.read()?;
    let (settings, rolls) = (Settings::read(rules)?, Rolls::bind(rules)?);

    let (size, [shortest, longest]) = (written.table.get_ref().0, TABLE_SIDES.map(Length::inches));
    if size.x.min(size.y) < shortest || size.x.max(size.y) > longest {
        let message = format!("a side of the table must be from {shortest} to {longest} inches");
        return Err(file.blame(written.table.span(), message));
    }
    let table = Zone { low: Point::default(), high: size };

    let entries = written.missions.get_ref();
    if !(1..=MOST_MISSIONS).contains(&entries.len()) {
        let message = format!("a scenario holds from 1 to {MOST_MISSIONS} missions");
        return Err(file.blame(written.missions.span(), message));
    }
    let mut reader = reader::Reader { file, rules, settings: &settings, table };
    let missions = entries.iter().zip(words::outrun(file)?);
    let missions = missions.map(|(entry, is_outrun)| reader.mission(entry, is_outrun));
    let missions: Vec<_> = missions.collect::<Result<_, _>>()?;
    let own = missions.iter().filter_map(words::chapter);
    let chapters = rules.chapters(HOW_TO_PLAY).into_iter().chain(own).collect();

    let theatres = theatres(file, written.theatre)?;
    let keys: Vec<_> = theatres.iter().map(|theatre| theatre.key.replace('-', "_")).collect();
    let theatre =
        rules::choice(rules, "theatre", &Vec::from_iter(keys.iter().map(String::as_str)))?;

    let forecast = Forecast::new(&settings, rolls.command_dice.roll, rules);
    Ok(Umpire { settings, rolls, table, missions, theatres, theatre, forecast, chapters })
}

fn theatres(file: &ScenarioFile, own: Vec<Spanned<Theatre>>) -> Result<Vec<Theatre>, Diagnostic> {
    if let Some(twin) = own.iter().duplicates_by(|it| &it.get_ref().key).next() {
        let key = &twin.get_ref().key;
        return Err(file.blame(twin.span(), format!("two theatres have the key `{key}`")));
    }
    Ok(landscape::theatres(own.into_iter().map(Spanned::into_inner).collect()))
}
