//! The rules in words, with the scenario's own forces and ground in them.

use sandtable_engine::{Chapter, Rulebook, ScenarioFile};
use sandtable_text::Diagnostic;
use sandtable_text::words::{counted_as, in_a_list};

use super::Alamo;
use super::scenario::{Calibre, closed_to_ladders};
use super::sheet::are_printed_ladder_bans;

pub(super) const HOW_TO_PLAY: &str = include_str!("how_to_play.txt");

/// The words for a fact that `how_to_play.txt` names.
pub(super) type Fact = (&'static str, String);

/// What a battle and a tally both know.
pub(super) fn facts(
    columns: usize,
    heroes: &[String],
    flags: &[String],
    guns: &[Calibre],
) -> Vec<Fact> {
    let kinds = [
        (Calibre::EighteenPounder, "eighteen-pounder"),
        (Calibre::Heavy, "heavy gun"),
        (Calibre::Light, "light gun"),
    ];
    let guns = kinds.iter().filter_map(|(kind, name)| {
        let count = guns.iter().filter(|&gun| gun == kind).count();
        (count > 0).then(|| counted_as(count, name, &format!("{name}s")))
    });
    let listed = |items: &[String], none: &str| match items {
        [] => none.to_owned(),
        _ => in_a_list(items),
    };
    let flag_count = match flags.len() {
        1 => "the flag has".to_owned(),
        count => format!("all {count} flags have"),
    };
    vec![
        ("column_count", counted_as(columns, "Mexican column starts", "Mexican columns start")),
        ("heroes", listed(heroes, "left out")),
        ("guns", listed(&Vec::from_iter(guns), "no guns")),
        ("flags", in_a_list(flags)),
        ("flag_count", flag_count),
    ]
}

impl Alamo {
    pub(super) fn rules_in_words(
        &self,
        file: &ScenarioFile,
        rules: &Rulebook,
    ) -> Result<Vec<Chapter>, Diagnostic> {
        let (forces, size) = (&self.forces, self.backdrop.size);
        let mut facts = facts(
            forces.columns.len(),
            &Vec::from_iter(forces.heroes.iter().map(|hero| hero.name.clone())),
            &Vec::from_iter(self.map.flags.iter().map(|flag| flag.name.clone())),
            &Vec::from_iter(forces.guns.iter().map(|gun| gun.calibre)),
        );
        let sectors = Vec::from_iter(forces.sectors.iter().map(|it| it.command.name.as_str()));
        facts.extend([
            ("sectors", sectors.join("; ")),
            ("columns", in_a_list(&self.columns_and_corners())),
            ("table", format!("{} by {}", size.x, size.y)),
        ]);
        match &closed_to_ladders(file)?[..] {
            closed if are_printed_ladder_bans(closed) => {}
            [] => facts.push(("no_ladders", "They may stand against any wall".to_owned())),
            closed => facts.push(("no_ladders", format!("None may reach {}", in_a_list(closed)))),
        }
        Ok(rules.chapters_with(HOW_TO_PLAY, &facts))
    }
}
