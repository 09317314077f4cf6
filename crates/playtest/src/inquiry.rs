//! Questions that choose their games as they go, and the one form in which they are answered.

use std::ops::Range;

use itertools::Itertools;
use sandtable_dice::json::merged;
use sandtable_text::Diagnostic;
use serde_json::{Value, json};

use crate::findings::warning;
use crate::{Estimate, Findings, Running, Sentence, Version};

/// An [`Audit`](crate::Audit), a [`Balance`](crate::Balance) or a [`Price`](crate::Price), loaded
/// and ready to run. Like a study, it gives the same answer on any number of threads.
pub trait Inquiry: Send {
    /// The seed of its games.
    fn seed(&self) -> u64;

    /// About how many games it will play. It [says](Running::replanned) when that changes.
    fn games(&self) -> u64;

    /// Plays the games, or as many as there is time for before it is cancelled.
    fn run(&self, running: &Running) -> Result<Conclusions, Diagnostic>;
}

/// What an inquiry found, whole or as far as it got.
pub struct Conclusions {
    /// The scenario, with its settings, bots and seed.
    pub version: Version,
    /// What was asked, such as "Audit".
    pub question: String,
    /// How many games were played, from which seed, by which bots and with which rules.
    pub conditions: String,
    /// What they show, the main finding first and the warnings last. There is at least one.
    pub sentences: Vec<Sentence>,
    /// The figures, for people.
    pub tables: Vec<Table>,
    /// The main ones for a spreadsheet, under a row of headings.
    pub csv: Vec<Vec<String>>,
    /// Everything, for scripts.
    pub json: Value,
    /// How many games were played in all.
    pub games: u64,
    /// Whether it was stopped early.
    pub is_partial: bool,
    /// The fresh games of the settings that a balance found.
    pub confirmation: Option<Findings>,
}

/// Figures under a heading.
pub struct Table {
    /// The heading.
    pub title: &'static str,
    /// How to read it.
    pub note: String,
    /// The columns' headings. The first column names its row, and the last is in words.
    pub header: Vec<String>,
    /// The rows.
    pub rows: Vec<Row>,
    /// What the rows' estimates are drawn against.
    pub(crate) upright: f64,
}

/// One row of a [`Table`].
pub struct Row {
    /// A cell for each column.
    pub cells: Vec<String>,
    /// What a report draws beside them.
    pub(crate) drawn: Option<Estimate>,
    /// Whether it is one to look at.
    pub(crate) is_marked: bool,
}

/// What each kind of inquiry works out for itself.
pub(crate) struct Answer {
    pub(crate) question: String,
    /// The games that were played, in words.
    pub(crate) played: String,
    pub(crate) sentences: Vec<Sentence>,
    pub(crate) tables: Vec<Table>,
    pub(crate) csv: Vec<Vec<String>>,
    pub(crate) json: Value,
    pub(crate) games: u64,
    pub(crate) is_partial: bool,
}

impl Answer {
    /// `asked` are the games of the plan.
    pub(crate) fn conclude(self, version: &Version, asked: &Range<u64>) -> Conclusions {
        let Self { question, played, mut sentences, mut tables, mut csv, json, games, is_partial } =
            self;
        let scope = &version.about().playtest_scope;
        let stopped =
            "These results are partial: the run was stopped before all its games were played.";
        sentences.splice(
            0..0,
            is_partial.then(|| stopped.to_owned()).into_iter().chain(scope.clone()).map(warning),
        );
        sentences.sort_by_key(|it| it.warning);
        tables.retain(|it| !it.rows.is_empty());
        for (nth, row) in csv.iter_mut().enumerate() {
            row.push(if nth == 0 { "partial".to_owned() } else { is_partial.to_string() });
        }
        let texts = |warning: bool| -> Value {
            sentences.iter().filter(|it| it.warning == warning).map(|it| &*it.text).collect()
        };
        let shared = json!({
            "first_game": asked.start,
            "games_asked": asked.end - asked.start,
            "games_played": games,
            "partial": is_partial,
            "scope": scope,
            "findings": texts(false),
            "warnings": texts(true),
        });
        let set = match version.settings.iter().join(", ") {
            none if none.is_empty() => none,
            set => format!(" Set: {set}."),
        };
        let (partial, seed) = (if is_partial { "Partial results: " } else { "" }, version.seed());
        Conclusions {
            conditions: format!(
                "{partial}{played}, with seed {seed}. Bots: {}.{set}",
                version.bots_in_words()
            ),
            json: merged([version.json(), shared, json]),
            version: version.clone(),
            question,
            sentences,
            tables,
            csv,
            games,
            is_partial,
            confirmation: None,
        }
    }
}

/// Words that are parted by commas.
pub(crate) fn headings(words: &str) -> Vec<String> {
    words.split(',').map(str::to_owned).collect()
}

/// The mean and both ends, in full; or three empty cells.
pub(crate) fn csv_cells(estimate: Option<Estimate>) -> [String; 3] {
    let cells =
        |it: Estimate| [it.mean, it.ci95[0], it.ci95[1]].map(|it| Value::from(it).to_string());
    estimate.map(cells).unwrap_or_default()
}

/// Refuses a plan that is longer than an inquiry can keep count of.
pub(crate) fn check_length(games: &Range<u64>, what: &str) -> Result<u64, Diagnostic> {
    const MOST_GAMES: u64 = 100_000;
    const LAST_GAME: u64 = u64::MAX - 100 * MOST_GAMES;
    match games.end.saturating_sub(games.start) {
        _ if games.start > LAST_GAME => Err(Diagnostic::new(format!(
            "the first game of {what} can be numbered up to {LAST_GAME}"
        ))),
        count @ 1..=MOST_GAMES => Ok(count),
        _ => Err(Diagnostic::new(format!("{what} can be asked for 1 to 100,000 games"))
            .help("it plays several times as many as it is asked for")),
    }
}
