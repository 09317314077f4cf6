//! Splits the garrison among fewer players than it has sectors.

use std::ops::Range;

use sandtable_engine::{Rulebook, ScenarioFile};
use sandtable_text::Diagnostic;
use sandtable_text::words::in_a_list;

use super::file::File;
use super::forces::{Command, Sector};

/// For each seat, the sectors that it holds.
pub(super) type Split = Vec<Vec<usize>>;

/// The scenario's own split for so many players, or else the evenest that joins only neighbours.
pub(super) fn choose(
    source: &ScenarioFile,
    file: &File,
    sectors: &[Sector],
    players: usize,
    rules: &Rulebook,
) -> Result<Split, Diagnostic> {
    let keys = || sectors.iter().map(|it| &*it.command.key);
    let mut splits = Vec::new();
    for entry in &file.splits {
        let seat =
            |seat: &Vec<_>| seat.iter().map(|key| source.find("sector", key, keys())).collect();
        let split = entry.get_ref().iter().map(seat).collect::<Result<Split, _>>()?;
        check(source, entry.span(), &split, sectors)?;
        splits.push(split);
    }
    if players > sectors.len() {
        let message = format!("there are only {} sectors for {players} players", sectors.len());
        return Err(rules.blame("texian_players", message).help("add one under `sectors`"));
    }
    let own = splits.into_iter().find(|it| it.len() == players);
    Ok(own
        .unwrap_or_else(|| neighbours(sectors, if players == 0 { sectors.len() } else { players })))
}

fn check(
    source: &ScenarioFile,
    span: Range<usize>,
    split: &Split,
    sectors: &[Sector],
) -> Result<(), Diagnostic> {
    let times = |sector: usize| split.iter().flatten().filter(|&&it| it == sector).count();
    let fault = match (0..sectors.len()).find(|&it| times(it) != 1) {
        Some(at) if times(at) == 0 => format!("nobody holds `{}`", sectors[at].command.key),
        Some(at) => format!("`{}` is held twice", sectors[at].command.key),
        None if split.iter().any(Vec::is_empty) => "a player holds nothing".to_owned(),
        None => return Ok(()),
    };
    Err(source.blame(span, format!("in this split, {fault}")))
}

fn neighbours(sectors: &[Sector], players: usize) -> Split {
    let mut split = Vec::from_iter((0..sectors.len()).map(|at| vec![at]));
    while split.len() > players {
        let men = |seat: usize| split[seat].iter().map(|&it| sectors[it].men()).sum::<usize>();
        let weakest = (1..split.len()).min_by_key(|&at| men(at - 1) + men(at)).unwrap_or(1);
        let second = split.remove(weakest);
        split[weakest - 1].extend(second);
    }
    split
}

/// One seat for some sectors, which has the first one's key. Its men stand much as they would have.
pub(super) fn joined(sectors: &[Sector], held: &[usize]) -> Sector {
    let mut parts = Vec::from_iter(held.iter().map(|&at| &sectors[at]));
    let names = Vec::from_iter(parts.iter().map(|it| it.command.name.clone()));
    let command = Command { key: parts[0].command.key.clone(), name: in_a_list(&names) };
    // A seat's Tennesseans take its last posts.
    parts.sort_by_key(|it| it.tennesseans > 0);
    let posts = parts.iter().flat_map(|it| {
        let count = if held.len() == 1 { it.posts.len() } else { it.men().max(1) };
        (0..count).map(move |nth| it.posts[(2 * nth + 1) * it.posts.len() / (2 * count)])
    });
    Sector {
        command,
        texians: parts.iter().map(|it| it.texians).sum(),
        tennesseans: parts.iter().map(|it| it.tennesseans).sum(),
        posts: posts.collect(),
        refuges: parts.iter().flat_map(|it| it.refuges.clone()).collect(),
    }
}
