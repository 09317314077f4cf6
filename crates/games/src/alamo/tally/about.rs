//! The tally's seats, rules and metrics, by name.

use sandtable_engine::{About, Chapter, Rulebook, Scorekeeper, SeatInfo, Side, SideInfo, Term};

use super::Tally;
use super::counts::{Counts, TallyStep};
use super::roster::{MASTER_KEY, TEXIANS_KEY};
use crate::alamo::battle::{MEXICAN, TEXIAN};
use crate::alamo::chapters::{self, HOW_TO_PLAY};
use crate::alamo::in_play::InPlay;
use crate::alamo::sheet::Kit;
use crate::alamo::victory::OUTCOMES;

const UMPIRE: Side = Side(2);

const PLAYTEST_SCOPE: &str = "Playtest `alamo` instead, or whichever battle this is the tally of: it has the same rules and \
     settings, and a map to fight on.";

/// How the Alamo's rules begin that concern only seats at a screen.
pub(super) const FOR_THE_SCREEN: [&str; 2] = ["The Texian seats are", "The seats of a side"];

pub(super) fn chapters(rules: &Rulebook, kit: &Kit, in_play: &InPlay) -> Vec<Chapter> {
    let mut chapters = rules.chapters_with(HOW_TO_PLAY, &chapters::facts(kit, in_play));
    for chapter in &mut chapters {
        chapter.clauses.retain(|it| !FOR_THE_SCREEN.iter().any(|words| it.text.starts_with(words)));
    }
    chapters
}

impl Tally {
    pub(super) fn describe(&self) -> About {
        let side = |key: &str, name: &str, bot: &str| SideInfo {
            key: key.to_owned(),
            name: name.to_owned(),
            styles: vec![Term::new("rehearsal", bot)],
        };
        let seat =
            |key: &str, name: &str, side| SeatInfo { key: key.into(), name: name.into(), side };
        let mut seats = vec![seat(TEXIANS_KEY, "Texians", TEXIAN)];
        seats
            .extend(self.roster.columns.iter().map(|it| seat(it.key.get_ref(), &it.name, MEXICAN)));
        seats.push(seat(MASTER_KEY, "Game master", UMPIRE));
        let steps = TallyStep::TURN.map(|step| step.name().to_owned()).into();
        About {
            sides: vec![
                side("texian", "Texians", "chooses the sickroom by chance"),
                side("mexican", "Mexicans", "is asked nothing"),
                side(MASTER_KEY, "Game master", "makes up its reports, to show the tally at work"),
            ],
            seats,
            outcomes: OUTCOMES.map(|(key, text)| Term::new(key, text)).into(),
            metrics: self.measures(&self.fresh_counts()).into_iter().map(|it| it.0).collect(),
            chapters: self.chapters.clone(),
            turn_limit: self.settings.turn_limit as u32,
            playtest_scope: Some(PLAYTEST_SCOPE.to_owned()),
            scorekeeper: Some(Scorekeeper { seat: self.master(), steps }),
            ..About::default()
        }
    }

    /// Each metric, with its value.
    pub(super) fn measures(&self, now: &Counts) -> Vec<(Term, i64)> {
        let mut all = vec![
            (Term::new("markers", "casualty markers in all"), now.markers() as i64),
            (Term::new("turns", "turns played"), now.turn.into()),
        ];
        for (column, counts) in self.roster.columns.iter().zip(&now.columns) {
            let term = |prefix: &str, what: &str| {
                Term::new(format!("{prefix}.{}", column.key), format!("{what} of {}", column.name))
            };
            all.push((term("markers", "casualty markers"), counts.markers as i64));
            all.push((term("vp", "points"), counts.points));
        }
        all
    }
}
