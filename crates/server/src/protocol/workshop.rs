//! The workshop: a designer's own scenarios, and the editors' questions about them.

use sandtable_engine::PieceId;
use sandtable_engine::scene::Scene;
use sandtable_table::Point;
pub use sandtable_workshop::{Change, Revised, Step, Version};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Problem, ScenarioDetail, ScenarioFiles};

/// One of the scenarios that `GET /api/workshop` lists, the last changed first.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct MyScenario {
    /// Its folder's name, which is its name in routes too.
    pub name: String,
    /// Its title; or its name, if that cannot be read.
    pub title: String,
    /// When it last changed, in milliseconds since 1970.
    pub changed: u64,
}

/// The body of `POST /api/workshop`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewScenario {
    /// The name of the scenario to copy.
    pub from: String,
}

/// A scenario as the workshop has it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Workpiece {
    /// Its two files.
    pub files: ScenarioFiles,
    /// Where its folder is, on the server's machine.
    pub folder: String,
    /// The newest first.
    pub versions: Vec<Version>,
    /// When its photo was laid, if it has one.
    pub photo: Option<u64>,
    /// After a save: whether a change from elsewhere was set aside as a version.
    pub displaced: bool,
}

/// The body of `PUT /api/workshop/{name}`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Saving {
    /// Its `scenario.toml`, if that has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Revised>,
    /// Its `rules.dice`, likewise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Revised>,
}

/// The body of `POST /api/workshop/{name}/versions`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewVersion {
    /// Why it is kept.
    pub note: String,
}

/// The body of `POST /api/workshop/{name}/edit`, which is answered with the new text as JSON.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Editing {
    /// A `scenario.toml`.
    pub text: String,
    /// What to do to it, in order.
    pub changes: Vec<Change>,
}

/// What the server makes of a scenario's two files.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Inspection {
    /// All that its `scenario.toml` says; `null` if that is not TOML.
    #[ts(type = "unknown")]
    pub outline: serde_json::Value,
    /// The scenario, if it loads.
    pub detail: Option<ScenarioDetail>,
    /// Why it does not.
    pub problem: Option<Problem>,
    /// The way to what that is about, if it is in `scenario.toml`.
    pub fault: Vec<Step>,
    /// The texts that its rules build on, one after another.
    pub used: String,
    /// The key, the name and the cost of each troop type that it fields.
    pub troops: Vec<(String, String, i64)>,
    /// The rules' fields that are lengths or points.
    pub lengths: Vec<String>,
}

/// The body of `POST /api/workshop/{name}/terrain`, which is answered with a list of `Terrain`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TerrainQuery {
    /// The table's south-east corner.
    pub size: Point,
    /// A built-in theatre's key.
    pub theatre: String,
    /// Which table of that theatre.
    pub number: u32,
}

/// The body of `POST /api/workshop/{name}/trial`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TrialQuery {
    /// The scenario's two files.
    pub files: ScenarioFiles,
    /// Two pieces, and where they stand. With none, one of each side is set in the middle.
    pub pair: Option<[(PieceId, Point); 2]>,
}

/// What two pieces may do where they stand.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PairTrial {
    /// The table, early in a game, with the two in their places.
    pub scene: Scene,
    /// The two.
    pub pair: [(PieceId, Point); 2],
    /// Each action that either is offered in that turn.
    pub actions: Vec<TriedAction>,
}

/// An action, aimed at the other piece if it can be.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TriedAction {
    /// Whose it is.
    pub piece: PieceId,
    /// Its name.
    pub text: String,
    /// Whether it is allowed.
    pub allowed: bool,
    /// Its odds; or why it is not allowed.
    pub remarks: Vec<String>,
}
