//! The rules in words, with the scenario's own forces and ground in them.

use itertools::Itertools;
use sandtable_engine::{Chapter, Rulebook};
use sandtable_text::words::{counted_as, in_a_list};

use super::Alamo;
use super::sheet::{Kit, are_printed_ladder_bans};

pub(super) const HOW_TO_PLAY: &str = include_str!("how_to_play.txt");

/// The words for a fact that `how_to_play.txt` names.
pub(super) type Fact = (&'static str, String);

/// What a battle and a tally both know.
pub(super) fn facts(kit: &Kit) -> Vec<Fact> {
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
    vec![
        ("columns", in_a_list(columns)),
        ("column_count", column_count),
        ("heroes", listed(heroes, "left out")),
        ("guns", listed(&Vec::from_iter(guns), "no guns")),
        ("flags", in_a_list(flags)),
        ("flag_count", flag_count),
    ]
}

impl Alamo {
    pub(super) fn rules_in_words(&self, rules: &Rulebook) -> Vec<Chapter> {
        let (mut facts, size) = (facts(&self.kit()), self.backdrop.size);
        facts.push(("sectors", self.forces.sectors.iter().map(|it| &it.command.name).join("; ")));
        facts.push(("table", format!("{} by {}", size.x, size.y)));
        match &self.map.closed_to_ladders[..] {
            closed if are_printed_ladder_bans(closed) => {}
            [] => facts.push(("no_ladders", "They may stand against any wall".to_owned())),
            closed => facts.push(("no_ladders", format!("None may reach {}", in_a_list(closed)))),
        }
        rules.chapters_with(HOW_TO_PLAY, &facts)
    }
}
