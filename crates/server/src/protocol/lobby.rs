//! Choosing a scenario, starting a game and finding it again.

use sandtable_dice::Setting;
use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::{About, Outcome, Seat};
pub use sandtable_sheet::Paper;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{NewSeries, Problem, Rules, Stage};

/// The answer to `GET /api/server`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ServerInfo {
    /// Sandtable's version.
    pub version: String,
    /// Whether the asker may create, list, import and delete games.
    pub host: bool,
    /// What a link for somebody else should begin with, such as `http://192.168.1.5:1836`.
    pub origin: String,
    /// Whether other machines can reach the server at all.
    pub shared: bool,
    /// For the host: what became of the saved games, if they were found damaged at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rescue: Option<Problem>,
}

/// One of the scenarios that `GET /api/scenarios` lists.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ScenarioEntry {
    /// Its name in routes.
    pub name: String,
    /// Its title; its name if it cannot be loaded.
    pub title: String,
    /// What it is about.
    pub summary: String,
    /// The game that it is a scenario of; empty if it cannot be loaded.
    pub game: String,
    /// The heading that it is listed under, with others of one family. It may be empty.
    pub group: String,
    /// Whether it came with Sandtable, and not from a user's folder.
    pub built_in: bool,
    /// Whether it is one of the workshop's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mine: bool,
    /// Whether it only keeps the score of a game on a real table, so that bots cannot playtest it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scorekeeping: bool,
    /// Why it cannot be loaded, if so: the whole report, to be shown in a fixed-width font.
    pub trouble: Option<String>,
}

/// The body of `POST /api/scenarios/{name}`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ScenarioQuery {
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// Texts in place of the scenario's own. Only the host may send any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Edits>,
}

/// The body of `POST /api/scenarios/{name}/sheet`, which is answered with a PDF.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SheetQuery {
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// Texts in place of the scenario's own. Only the host may send any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Edits>,
    /// Whether it is the ruler that is wanted.
    #[serde(default)]
    pub ruler: bool,
    /// By default, A4.
    #[serde(default)]
    pub paper: Paper,
}

/// The answer to `GET /api/scenarios/{name}/files`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ScenarioFiles {
    /// Its `scenario.toml`.
    pub scenario: String,
    /// Its `rules.dice`.
    pub rules: String,
}

/// Whole texts that stand in for a scenario's files. The files themselves are never changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Edits {
    /// In place of its `scenario.toml`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// In place of its `rules.dice`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

/// A scenario under some settings, as the lobby shows it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ScenarioDetail {
    /// Its words, seats, terrain and rules.
    pub info: ScenarioInfo,
    /// The table as a game of it begins.
    pub scene: Scene,
    /// Whether its rules can be printed on a ruler, as well as on a sheet.
    pub ruler: bool,
}

/// All that is fixed for the whole of a game.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ScenarioInfo {
    /// The scenario's name in routes.
    pub name: String,
    /// Its title.
    pub title: String,
    /// What it is about.
    pub summary: String,
    /// Whose game it is.
    pub credit: String,
    /// Its sides, seats, results, bots and rules.
    pub about: About,
    /// Its terrain.
    pub backdrop: Backdrop,
    /// Its settings, at their values in this game, and its rolls.
    pub rules: Rules,
    /// Whether its people throw real dice, unless they say otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub real_dice: bool,
    /// How its lengths are shown, unless that is in inches as the rules give them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<sandtable_engine::Measure>,
    /// Its own words for the names of rolls and of what the key shows, by their usual words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<std::collections::BTreeMap<String, String>>,
}

/// Who is in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Holder {
    /// Whoever has the seat's link.
    Person {
        /// Up to 40 characters, or empty. It is text, never markup.
        name: String,
    },
    /// A bot.
    Bot {
        /// The key of one of its side's styles; empty asks for the first.
        style: String,
    },
}

/// How fast a table goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    /// How long each picture stays before bots and standing orders go on: 0 to 60,000 ms.
    pub pace_ms: u32,
    /// How long a person has for a prompt before its default is given: 1 to 86,400 seconds.
    pub clock_seconds: Option<u32>,
}

impl Default for Timing {
    fn default() -> Self {
        Self { pace_ms: 700, clock_seconds: None }
    }
}

/// The body of `POST /api/games`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// The scenario's name.
    pub scenario: String,
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// Texts in place of the scenario's own. The game keeps its own copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Edits>,
    /// A holder for each of the scenario's seats, in order.
    pub seats: Vec<Holder>,
    /// By default, a pace of 700 ms and no clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// Whether it waits for the game master to begin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    /// Fixes the dice, for a demonstration or a test. The log tells everyone that this was done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The seats that throw real dice. By default none do, or all the people if the scenario says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub real_dice: Option<Vec<Seat>>,
    /// Makes it the first game of a series.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<NewSeries>,
}

/// The answer to creating or importing a game.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Created {
    /// The game's id, which cannot be guessed, and is all that a spectator needs.
    pub id: String,
    /// Its links.
    pub links: Links,
    /// False for an imported game that is over, or that can only be watched.
    pub playable: bool,
}

/// What a game master hands out. Tokens can be joined: `/game/{id}#{token},{token}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Links {
    /// The spectators' address.
    pub watch: String,
    /// The game master's link, which shows no side's secrets.
    pub master: Link,
    /// For each seat, its link. There is none for a bot, or once a person has opened it.
    pub seats: Vec<Option<Link>>,
}

/// A way into a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Link {
    /// The secret part.
    pub token: String,
    /// The whole address, fit for another machine.
    pub url: String,
}

/// One of the games that `GET /api/games` lists, the last played first.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct GameEntry {
    /// Its id.
    pub id: String,
    /// Its scenario's title.
    pub title: String,
    /// When it was begun, in milliseconds since 1970.
    pub created: u64,
    /// When it last changed, likewise.
    pub updated: u64,
    /// Where it has got to.
    pub stage: Stage,
    /// Its result, if it is finished.
    pub outcome: Option<Outcome>,
    /// Whether it is an imported record, which can be watched but not played on.
    pub watch_only: bool,
    /// Who is in each seat.
    pub seats: Vec<SeatEntry>,
    /// The game master's token.
    pub master: String,
    /// Why it cannot be opened, if its entry is damaged. Only its id, title and times then hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trouble: Option<String>,
}

/// A seat in the list of games.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SeatEntry {
    /// Which seat.
    pub seat: Seat,
    /// The command's name.
    pub name: String,
    /// Who is in it.
    pub holder: Holder,
}

/// The body of `POST /api/qr`, which is answered with an SVG picture.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct QrQuery {
    /// What the code is to say: up to about 2,300 bytes.
    pub text: String,
}
