//! What has happened in a game, as pictures and words.

pub use sandtable_engine::Stage;
use sandtable_engine::scene::{Counter, Feature, Guide, Holding, Notice, Piece, Prize, Terrain};
use sandtable_engine::{Event, FeatureId, Outcome, PieceId};
use sandtable_table::Length;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Holder, ScenarioInfo};

/// What makes one scene into the next. No piece or feature is named twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SceneChange {
    /// Pieces that are new or changed, whole.
    pub pieces: Vec<Piece>,
    /// Pieces that have only moved, on one level: the id, then the new x and y.
    pub moved: Vec<(PieceId, Length, Length)>,
    /// Pieces that have left the table.
    pub gone: Vec<PieceId>,
    /// Features that are new or changed, whole.
    pub features: Vec<Feature>,
    /// Features that are no longer there.
    pub gone_features: Vec<FeatureId>,
    /// All the counters, if any has changed.
    pub counters: Option<Vec<Counter>>,
    /// All the scene's terrain, if any has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Vec<Terrain>>,
    /// All the guides, if any has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guides: Option<Vec<Guide>>,
    /// All the notices, if any has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notices: Option<Vec<Notice>>,
    /// All the prizes, if any has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prizes: Option<Vec<Prize>>,
    /// All the holdings, if any has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holdings: Option<Vec<Holding>>,
}

/// One thing that happened. Frames are only ever added: an undo or a rewind is one more frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Frame {
    /// Counts the game's frames from 0.
    pub number: u32,
    /// Where the game stands after it.
    pub stage: Stage,
    /// What changed on the table. Frame 0 changes an empty scene.
    pub change: SceneChange,
    /// Its lines of the log.
    pub events: Vec<Event>,
    /// Whether the game master can rewind to just after it.
    pub can_rewind: bool,
    /// If it is a rewind, the frame that the game went back to.
    pub rewound_to: Option<u32>,
}

/// A frame that the game master can rewind to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Bookmark {
    /// The frame's number.
    pub frame: u32,
    /// Where the game stood.
    pub stage: Stage,
}

/// A place that the game master can rewind to, with what tells it from the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RewindPoint {
    /// The frame to give in a `rewind`.
    pub frame: u32,
    /// Where the game stood.
    pub stage: Stage,
    /// The chief line of the log since the point before; perhaps empty.
    pub after: String,
    /// Whether it is in play that a rewind has left behind.
    pub abandoned: bool,
    /// Whether the game stands just there.
    pub now: bool,
}

/// The answer to `GET /api/games/{id}/replay`. Until the game is over, it holds only the secrets
/// of the sides whose tokens were sent.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Replay {
    /// The scenario.
    pub info: ScenarioInfo,
    /// Who is in each seat.
    pub holders: Vec<Holder>,
    /// Every frame, in order.
    pub frames: Vec<Frame>,
    /// The result, if there is one yet.
    pub outcome: Option<Outcome>,
}
