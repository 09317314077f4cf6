//! The rules in words, with the scenario's own forces and ground in them.

use itertools::Itertools;
use sandtable_engine::{Chapter, Rulebook};
use sandtable_text::words::{counted_as, in_a_list};

use super::Alamo;
use super::in_play::InPlay;
use super::sheet::{Kit, are_printed_ladder_bans};

pub(super) const HOW_TO_PLAY: &str = include_str!("how_to_play.txt");

/// The words for a fact that `how_to_play.txt` names.
pub(super) type Fact = (&'static str, String);

/// What a battle and a tally both know.
pub(super) fn facts(kit: &Kit, in_play: &InPlay) -> Vec<Fact> {
    let Kit { columns, heroes, flags, .. } = kit;
    let guns = kit.calibres(["eighteen-pounder", "heavy gun", "light gun"]);
    let guns = guns.map(|(count, name)| counted_as(count, name, &format!("{name}s")));
    let listed = |items: &[String], none: &str| match items {
        [] => none.to_owned(),
        _ => in_a_list(items),
    };
    let column_count = counted_as(columns.len(), "Mexican column starts", "Mexican columns start");
    let flag_count = match flags.len() {
        1 => "the flag has".to_owned(),
        count => format!("all {count} flags have"),
    };
    let mut facts = vec![
        ("columns", in_a_list(columns)),
        ("column_count", column_count),
        ("heroes", listed(heroes, "left out")),
        ("guns", listed(&Vec::from_iter(guns), "no guns")),
        ("flags", in_a_list(flags)),
        ("flag_count", flag_count),
    ];
    facts.extend(kit.own_strengths().map(|words| ("strengths", words)));
    facts.extend(kit.own_points().map(|words| ("points", words)));
    let held = format!(
        " They win a major one too by holding out to the end of turn {}.",
        kit.settings.hold_until_turn
    );
    facts.extend(in_play.contains("hold").then_some(("held", held)));
    facts.extend(kit.marksmen.is_empty().then(|| ("kill", " kill".to_owned())));
    facts.extend(
        (!in_play.contains("mission"))
            .then(|| ("no_ladders", "They may stand against any wall".to_owned())),
    );
    facts.extend(in_play.iter().map(|&thing| (thing, String::new())));
    facts
}

impl Alamo {
    pub(super) fn rules_in_words(&self, rules: &Rulebook) -> Vec<Chapter> {
        let (mut facts, size) = (facts(&self.kit(), &self.in_play()), self.backdrop.size);
        facts.push(("sectors", self.forces.sectors.iter().map(|it| &it.command.name).join("; ")));
        facts.push(("table", format!("{} by {}", size.x, size.y)));
        let first = &self.forces.sectors[0].command.name;
        facts.extend((first != "North wall").then(|| ("first", format!("The player at {first}"))));
        let closed = &self.map.closed_to_ladders;
        if !closed.is_empty() && !are_printed_ladder_bans(closed) {
            facts.insert(0, ("no_ladders", format!("None may reach {}", in_a_list(closed))));
        }
        rules.chapters_with(HOW_TO_PLAY, &facts)
    }
}
