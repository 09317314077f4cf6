//! The playtest lab: asking for a run of games, and following it.

use sandtable_dice::Setting;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Edits, FileKind, Problem, Replay};

/// The body of `POST /api/playtests`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewRun {
    /// The scenario's name.
    pub scenario: String,
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// Texts in place of the scenario's own.
    #[serde(default)]
    pub edits: Edits,
    /// For a comparison, a version of a workshop's scenario to take as the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<u32>,
    /// What is to be found out.
    pub question: Question,
    /// The key of the metric or outcome that the findings lead with, if not the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    /// A side's key, and the key of its bot's style. A side that is left out has its first.
    #[serde(default)]
    pub bots: Vec<Setting>,
    /// A side's key, and the key of an action that its bots are not to take.
    #[serde(default)]
    pub bans: Vec<Setting>,
    /// The seconds to move a figure and to make a throw, as in `4,15`, for a game's length in minutes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<String>,
    /// How many games are played under each set of rules.
    pub games: u64,
    /// Below 2 to the power of 53, so that a browser can hold it. Without one, one is drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

/// What a run is to find out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Question {
    /// How the game goes, with the settings and edits.
    Playtest,
    /// What the settings and edits change, against the scenario without them.
    Compare {
        /// Whether it is done for each pairing of the bots' styles.
        #[serde(default)]
        across_bots: bool,
    },
    /// How the game goes, with the settings and edits, at several values of a const or of two.
    Sweep {
        /// Each const, with its values as `A,B,C` or `A..B:STEP`.
        over: Vec<Setting>,
        /// A metric, and the mean that is wanted of it.
        #[serde(default)]
        target: Option<Setting>,
    },
    /// How far the headline rests on the bots, or on house numbers.
    Audit {
        /// Whether it is the headline of a comparison, and not of a playtest.
        #[serde(default)]
        of_changes: bool,
    },
    /// Which values of some consts meet several targets together, with the settings and edits.
    Balance {
        /// Each const, with its values as for a sweep.
        over: Vec<Setting>,
        /// Each measure, and what is wanted of it.
        targets: Vec<Setting>,
    },
    /// What each troop type and spell is worth, with the settings and edits.
    Price,
}

/// A run of games. `GET /api/playtests` lists those that are kept, the newest first.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunEntry {
    /// Its id.
    pub id: String,
    /// Its scenario's name.
    pub scenario: String,
    /// Its scenario's title.
    pub title: String,
    /// The consts that were changed.
    pub settings: Vec<Setting>,
    /// The files that were edited. `GET /api/playtests/{id}/edits` has their texts.
    pub edited: Vec<FileKind>,
    /// What it is to find out.
    pub question: Question,
    /// Its seed.
    pub seed: u64,
    /// When it was begun, in milliseconds since 1970.
    pub started: u64,
    /// How long it has run, or ran, in milliseconds.
    pub spent_ms: u64,
    /// How many games it has played.
    pub played: u64,
    /// How many it plays in all, unless it is cancelled. Some runs revise this as they go.
    pub planned: u64,
    /// How it stands.
    pub state: RunState,
}

/// How a run stands.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunState {
    /// The bots are playing.
    Running,
    /// It has a report.
    Done {
        /// Whether it was cancelled, so that the report is of the games played until then.
        partial: bool,
        /// What it found, in a sentence.
        headline: String,
        /// The games that the report describes.
        batches: Vec<RunBatch>,
    },
    /// It was cancelled before there was anything to report.
    Cancelled,
    /// A game went wrong.
    Failed {
        /// Why. It has a file and a span if the fault is in the rules as they were edited.
        problem: Problem,
    },
}

/// Games of a run that share their rules, bots and seed.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunBatch {
    /// What sets them apart from the run's others; empty if it has no others.
    pub label: String,
    /// Their seed.
    pub seed: u64,
    /// How many were played. They count from 0.
    pub games: u64,
}

/// The answer to `GET /api/playtests/{id}/batches/{batch}/games/{game}`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunGame {
    /// The game, with every side's secrets.
    pub replay: Replay,
    /// Its value for each of the scenario's metrics.
    pub metrics: Vec<i64>,
}
