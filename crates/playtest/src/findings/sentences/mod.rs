//! Findings in plain words, for someone who knows no statistics.

mod comparison;
mod playtest;
mod sweep;

use sandtable_text::words::{counted, whole};

use super::Findings;
use crate::study::{Check, Design};

/// With fewer games than this, intervals for a mean are themselves uncertain.
const FEW_GAMES: u64 = 30;

/// One thing to know about the results, in a sentence or a few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// The words.
    pub text: String,
    /// Whether it is a reason for caution, and not a finding.
    pub warning: bool,
}

pub(crate) fn finding(text: String) -> Sentence {
    Sentence { text, warning: false }
}

pub(crate) fn warning(text: String) -> Sentence {
    Sentence { text, warning: true }
}

impl Findings {
    /// What the games show, the main finding first and the warnings last. There is at least one.
    pub fn sentences(&self) -> Vec<Sentence> {
        let mut sentences = match &self.design {
            _ if self.games() == 0 => vec![finding("No game was played to its end.".to_owned())],
            Design::Playtest => playtest::sentences(self),
            Design::Compare { .. } => comparison::sentences(self),
            Design::Sweep { .. } => sweep::sentences(self),
        };
        sentences.extend(self.timing.iter().map(|it| finding(it.sentence())));
        let scope = self.scope().map(str::to_owned);
        let cautions = [self.partial(), scope, self.unfinished(), self.few_games()];
        sentences.splice(0..0, cautions.into_iter().flatten().map(warning));
        sentences.extend(self.check.iter().filter_map(Check::caution).map(warning));
        sentences.sort_by_key(|sentence| sentence.warning);
        sentences
    }

    /// How many games were played, from which seed, by which bots and with which rules.
    pub fn conditions(&self) -> String {
        let version = &self.runs[0].version;
        let each = match self.design {
            Design::Playtest => "",
            Design::Compare { .. } => " under each set of rules",
            Design::Sweep { .. } => " at each point",
        };
        let partial = if self.is_partial() { "Partial results: " } else { "" };
        let (games, seed) = (counted(self.games(), "game"), version.seed());
        let from = match self.first_game {
            0 => String::new(),
            first => format!(", from game {first}"),
        };
        let set = version.settings.iter().filter(|it| !self.swept().contains(&it.name));
        let set: Vec<_> = set.map(ToString::to_string).collect();
        let set = if set.is_empty() { String::new() } else { format!(" Set: {}.", set.join(", ")) };
        let bots = version.bots_in_words();
        let edits = self.edits().filter(|edits| !edits.is_empty());
        let edits =
            edits.map(|it| format!(" The variant has {}.", it.in_words())).unwrap_or_default();
        format!("{partial}{games}{each} with seed {seed}{from}. Bots: {bots}.{set}{edits}")
    }

    fn partial(&self) -> Option<String> {
        let (played, what) = match self.confirmation() {
            _ if self.games() < self.planned => (self.games(), "run"),
            run => (run.map_or(0, |run| run.summary.games), "confirmation"),
        };
        let (played, asked) = (whole(played), counted(self.planned, "game"));
        self.is_partial().then(|| {
            format!("These results are partial: the {what} was stopped after {played} of {asked}.")
        })
    }

    fn unfinished(&self) -> Option<String> {
        let unfinished: u64 = self.all_runs().map(|run| run.summary.unfinished).sum();
        let games = counted(self.all_runs().map(|run| run.summary.games).sum(), "game");
        let (verb, they) =
            if unfinished == 1 { ("was", "It counts") } else { ("were", "They count") };
        (unfinished > 0).then(|| {
            format!(
                "{} of {games} {verb} unfinished at the turn limit. {they} in every figure, as \
                 things stood when play stopped.",
                whole(unfinished)
            )
        })
    }

    fn few_games(&self) -> Option<String> {
        (1..FEW_GAMES).contains(&self.games()).then(|| {
            let games = counted(self.games(), "game");
            format!("With only {games}, every figure is rough. Play a few hundred before you act.")
        })
    }
}
