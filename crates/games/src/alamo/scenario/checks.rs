//! Faults in a map that would not stop it being built, but would spoil the game.

use sandtable_engine::ScenarioFile;
use sandtable_table::{BASE, Length};
use sandtable_text::Diagnostic;

use super::file::File;
use super::{Map, PassageKind};

/// Sickrooms and refuges are found by name.
pub(super) fn check_area_names(source: &ScenarioFile, file: &File) -> Result<(), Diagnostic> {
    let mut names = std::collections::BTreeSet::new();
    match file.areas.iter().find(|area| !names.insert(&area.get_ref().name)) {
        Some(area) => {
            let message = format!("two areas are called `{}`", area.get_ref().name);
            Err(source.blame(area.span(), message))
        }
        None => Ok(()),
    }
}

pub(super) fn check_width(width: Length, file: &File) -> Result<(), &'static str> {
    let size = file.table.get_ref().0;
    if width < BASE {
        Err("a passage is at least half an inch wide")
    } else if width > size.x.max(size.y) {
        Err("this passage is wider than the table")
    } else {
        Ok(())
    }
}

/// A flag or a hiding place that the Mexicans cannot reach would make a game without an end.
pub(super) fn check_reach(
    map: &Map,
    source: &ScenarioFile,
    file: &File,
    has_ladders: bool,
) -> Result<(), Diagnostic> {
    let (ground, reached) = (&map.ground, reach(map, has_ladders));
    let advise = |error: Diagnostic, region: usize| {
        let error = error.help("add a door, stairs or a ramp to it under `passages`");
        match reach(map, true)[region] {
            true => error.help("ladders would reach it, but the columns have no ladders"),
            false => error,
        }
    };
    for (flag, entry) in map.flags.iter().zip(file.flags.get_ref()) {
        let region = ground.region(flag.spot);
        if !reached[region.index()] {
            let (flag, area) = (&flag.name, map.region_name(region));
            let message = format!("nobody can reach {flag}: there is no way to {area}");
            return Err(advise(source.blame(entry.span(), message), region.index()));
        }
    }
    let mut cut_off = ground.regions().filter(|region| !reached[region.index()]);
    match cut_off.find_map(|region| Some((region, ground.area(region)?))) {
        Some((region, area)) => {
            let name = map.region_name(region);
            let message = format!("there is no way to {name}, or to part of it");
            Err(advise(source.blame(file.areas[area].span(), message), region.index()))
        }
        None => Ok(()),
    }
}

/// For each region, whether some column can get to it.
fn reach(map: &Map, with_ladders: bool) -> Vec<bool> {
    let ground = &map.ground;
    let mut reached = vec![false; ground.regions().len()];
    let mut open: Vec<_> = map.corners.iter().map(|at| ground.region(at.ground[0])).collect();
    while let Some(region) = open.pop() {
        if !std::mem::replace(&mut reached[region.index()], true) {
            let ways = map.passages.iter();
            let ways = ways.filter(|way| with_ladders || way.kind != PassageKind::Ladder);
            let joined = ways.map(|way| way.lanes[0].map(|end| ground.region(end)));
            open.extend(joined.filter(|ends| ends.contains(&region)).flatten());
        }
    }
    reached
}
