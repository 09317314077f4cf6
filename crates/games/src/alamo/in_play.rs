//! Which of the rules a scenario has a use for. The others leave its sheet, its rulebook and its settings.

use std::collections::BTreeSet;

use sandtable_engine::Rulebook;

use super::scenario::{Calibre, Map, PassageKind};
use super::sheet::{Kit, are_printed_ladder_bans};

/// The things that a scenario has, by the names that the wording tests for.
pub(crate) type InPlay = BTreeSet<&'static str>;

/// What a table with no map is taken to have.
pub(super) const OF_ANY_FORT: [&str; 6] =
    ["door", "gate", "barrier", "window", "unfinished_wall", "obstacle"];

/// The consts and rolls that are of no use without each thing.
const NEEDS: &[(&str, &[&str])] = &[
    ("gun", &["gun_slowness", "man_gun_needs", "cannon_range", "cannon_dead_ground", "cannon_arc"]),
    ("gun", &["light_gun_breach", "heavy_gun_breach", "cannon", "man_gun"]),
    ("light_gun", &["light_crew"]),
    ("heavy_gun", &["heavy_crew"]),
    ("big_gun", &["eighteen_pounder_shots"]),
    ("patient", &["bowie_needs", "bowie_fit"]),
    ("hero", &["hero_points"]),
    ("marksman", &["crockett_needs"]),
    ("door", &["door_men"]),
    ("gate", &["gate_men"]),
    ("barrier", &["infantry_breach", "batter"]),
];

fn those(things: impl IntoIterator<Item = (&'static str, bool)>) -> InPlay {
    things.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

pub(super) fn of_the_map(map: &Map) -> InPlay {
    let has = |kind| map.passages.iter().any(|it| it.kind == kind);
    those([
        ("door", has(PassageKind::Door)),
        ("gate", has(PassageKind::Gate)),
        ("barrier", !map.doors.is_empty()),
        ("window", has(PassageKind::Window)),
        ("unfinished_wall", has(PassageKind::UnfinishedWall)),
        ("obstacle", map.has_obstacles),
        ("mission", are_printed_ladder_bans(&map.closed_to_ladders)),
    ])
}

impl Kit<'_> {
    /// `may_climb` says whether there is any place for a ladder.
    pub(super) fn in_play(&self, may_climb: bool) -> InPlay {
        let has = |calibre| self.guns.contains(&calibre);
        those([
            ("gun", !self.guns.is_empty()),
            ("light_gun", has(Calibre::Light)),
            ("heavy_gun", has(Calibre::Heavy) || has(Calibre::EighteenPounder)),
            ("big_gun", has(Calibre::EighteenPounder)),
            ("patient", self.patient.is_some()),
            ("hero", !self.heroes.is_empty()),
            ("marksman", !self.marksmen.is_empty()),
            ("tennessean", self.settings.tennesseans > 0 || !self.riflemen.is_empty()),
            ("sapper", self.strengths.iter().any(|it| it.sappers > 0)),
            ("ladder", may_climb && self.strengths.iter().any(|it| it.ladders > 0)),
            ("hold", self.settings.hold_until_turn > 0),
        ])
    }

    /// The rules that were written for Bowie and Crockett go by the names of those who have their parts.
    pub(super) fn fit(&self, in_play: &InPlay, rules: &mut Rulebook) {
        let unmet = NEEDS.iter().filter(|it| !in_play.contains(it.0));
        rules.has_no_use_for(unmet.flat_map(|it| it.1).copied());
        let patient = self.patient.map(|at| &self.heroes[at]);
        for (usual, own) in [("Bowie", patient), ("Crockett", self.marksmen.first())] {
            if let Some(own) = own.filter(|_| self.heroes.iter().all(|it| !it.contains(usual))) {
                rules.rename(usual, own);
            }
        }
    }
}
