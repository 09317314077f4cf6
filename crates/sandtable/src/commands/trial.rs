//! What `check` tries of a scenario: its examples, and a few quick games.

use sandtable_dice::Setting;
use sandtable_engine::{RANDOM_STYLE, RuleInfo, Scenario, Setup};
use sandtable_playtest::Playtest;
use sandtable_text::Diagnostic;
use sandtable_text::words::{counted, listed};

/// The bot that plays, and how many games it plays.
const GAMES: [(&str, u64); 2] = [(RANDOM_STYLE, 12), ("steady", 2)];

pub(super) struct Trial {
    pub(super) examples: u64,
    pub(super) games: u64,
    pub(super) unfinished: u64,
    /// The rules that none of the games came to.
    pub(super) unmet: Vec<RuleInfo>,
}

/// A game that is written in Rust is only begun. Examples are true of the file as it is written, so
/// they are run without any settings.
pub(super) fn try_out(scenario: &Scenario, is_set: bool) -> Result<Option<Trial>, Diagnostic> {
    if !scenario.is_text() {
        return scenario.start(Setup::playtest(0, 0)).map(|_| None);
    }
    let examples =
        if is_set { scenario.with_settings(&[])?.run_examples() } else { scenario.run_examples() }?;
    let (about, mut unfinished) = (scenario.about(), 0);
    let mut is_met = vec![false; about.rules.len()];
    for (style, games) in GAMES {
        let bots = Vec::from_iter(about.sides.iter().map(|side| Setting::new(&side.key, style)));
        let playtest = Playtest::new(scenario.clone(), &bots, 1)?;
        for game in 0..games {
            let played = playtest.play(game)?;
            unfinished += u64::from(played.outcome().is_none());
            played.notes().iter().for_each(|note| is_met[note.rule.index()] = true);
        }
    }
    let unmet =
        about.rules.iter().zip(is_met).filter(|(_, is_met)| !is_met).map(|(rule, _)| rule.clone());
    Ok(Some(Trial {
        examples,
        games: GAMES.iter().map(|it| it.1).sum(),
        unfinished,
        unmet: unmet.collect(),
    }))
}

impl Trial {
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
                listed(self.unmet.iter().map(|it| format!("“{}”", it.text)), 20)
            ));
        }
        said
    }
}
