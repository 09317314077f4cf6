//! What `check` tries of a scenario: its examples, and a few quick games.

use std::num::NonZeroUsize;

use sandtable_dice::Setting;
use sandtable_engine::{RANDOM_STYLE, Scenario, Setup};
use sandtable_playtest::{Plan, Rules, Running, Study};
use sandtable_text::Diagnostic;
use sandtable_text::words::{counted, listed};

/// The bot that plays, and how many games it plays.
const GAMES: [(&str, u64); 2] = [(RANDOM_STYLE, 12), ("steady", 2)];

pub(super) struct Trial {
    pub(super) examples: u64,
    pub(super) games: u64,
    pub(super) unfinished: u64,
    /// The rules that none of the games came to, in their own words.
    pub(super) unmet: Vec<String>,
}

/// A game that is written in Rust is only begun. Examples are true of the file as it is written, so
/// they are run without any settings.
pub(super) fn try_out(
    name: &str,
    scenario: &Scenario,
    settings: &[Setting],
) -> Result<Option<Trial>, Diagnostic> {
    if !scenario.is_text() {
        return scenario.start(Setup::playtest(0, 0)).map(|_| None);
    }
    let examples = if settings.is_empty() {
        scenario.run_examples()
    } else {
        scenario.with_settings(&[])?.run_examples()
    }?;
    let (about, mut unfinished) = (scenario.about(), 0);
    let mut is_met = vec![false; about.rules.len()];
    let rules = Rules { name, settings, load: &|_| Ok(scenario.clone()) };
    let running = Running { threads: NonZeroUsize::new(1), ..Running::default() };
    for (style, games) in GAMES {
        let bots = Vec::from_iter(about.sides.iter().map(|side| Setting::new(&side.key, style)));
        let study =
            Study::playtest(&rules, &Plan { seed: 1, games: 0..games, bots, bans: Vec::new() })?;
        let findings = study.run(&running)?;
        let run = &findings.runs()[0];
        unfinished += run.summary.unfinished;
        is_met.iter_mut().zip(run.rules()).for_each(|(is_met, it)| *is_met |= it.1.times > 0);
    }
    let unmet =
        about.rules.iter().zip(is_met).filter(|(_, is_met)| !is_met).map(|(rule, _)| {
            if rule.text.is_empty() { rule.key.clone() } else { rule.text.clone() }
        });
    Ok(Some(Trial {
        examples,
        games: GAMES.iter().map(|it| it.1).sum(),
        unfinished,
        unmet: unmet.collect(),
    }))
}

impl Trial {
    /// Each heading and cell for CSV.
    pub(super) fn columns(&self) -> [(&'static str, String); 4] {
        [
            ("examples", self.examples.to_string()),
            ("games", self.games.to_string()),
            ("unfinished", self.unfinished.to_string()),
            ("unmet", self.unmet.join("; ")),
        ]
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let (games, hold) =
            (counted(self.games, "quick game"), if self.examples == 1 { "holds" } else { "hold" });
        let mut said = vec![match self.examples {
            0 => format!("It has no examples. Bots played {games} without a fault."),
            count => format!(
                "Its {} {hold}, and bots played {games} without a fault.",
                counted(count, "example")
            ),
        }];
        if self.unfinished > 0 {
            said.push(format!(
                "{} of them never ended: does every game come to a `win` or a `draw`?",
                self.unfinished
            ));
        }
        if !self.unmet.is_empty() {
            said.push(format!(
                "None of them came to {}.",
                listed(self.unmet.iter().map(|it| format!("“{it}”")), 20)
            ));
        }
        said
    }
}
