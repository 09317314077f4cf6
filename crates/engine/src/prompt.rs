use sandtable_table::{Angle, Length, Place, Polygon};
use serde::{Deserialize, Serialize};

use crate::{Act, PieceId, Target};

/// What a seat is being asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Prompt {
    /// The question, as a sentence for the player.
    pub text: String,
    /// How much thought it deserves.
    pub kind: PromptKind,
    /// What an answer may be made of. Not every combination need be legal.
    pub offers: Vec<Offer>,
    /// An answer that is always legal: the seat's standing orders, where it has any.
    pub default: Vec<Act>,
}

/// How much thought a prompt deserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PromptKind {
    /// The player should be asked.
    Decision,
    /// The default will do, unless the player has asked to take such things over.
    Routine,
    /// A matter between the players and no part of the battle. Every bot gives the default.
    Agreement,
}

/// One kind of [`Act`] that a prompt accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "offer", rename_all = "snake_case")]
pub enum Offer {
    /// One of a few options.
    Choose {
        /// Names this offer in the answer.
        key: String,
        /// What is being chosen.
        text: String,
        /// The options.
        options: Vec<Choice>,
    },
    /// A whole number.
    Number {
        /// Names this offer in the answer.
        key: String,
        /// What the number counts.
        text: String,
        /// The least allowed.
        min: i64,
        /// The most allowed.
        max: i64,
    },
    /// Some of these pieces.
    Pick {
        /// Names this offer in the answer.
        key: String,
        /// What they are picked for.
        text: String,
        /// The pieces to pick from.
        pieces: Vec<PieceId>,
        /// The fewest allowed.
        min: usize,
        /// The most allowed.
        max: usize,
    },
    /// Any number of moves of these pieces, each piece once.
    Move {
        /// The pieces that may move.
        pieces: Vec<PieceId>,
        /// How far each may go.
        reach: Length,
    },
    /// Any number of attacks by these pieces, each piece once.
    Target {
        /// What they would be doing.
        text: String,
        /// The pieces that may act.
        pieces: Vec<PieceId>,
        /// What at least one of them can reach.
        targets: Vec<Target>,
        /// Special ways of doing it.
        options: Vec<Choice>,
    },
    /// Any number of placings of these pieces, each piece once.
    Place {
        /// The pieces that may be set down.
        pieces: Vec<PieceId>,
        /// An outline that holds every legal place.
        zone: Polygon,
    },
}

/// An option, with the words that a player sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// Names it in the answer.
    pub key: String,
    /// What it means.
    pub text: String,
}

impl Choice {
    /// The option `key`, shown as `text`.
    pub fn new(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into() }
    }
}

/// What a legal order would do, as far as can be told before the dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preview {
    /// Where each piece that moves would stop.
    pub ends: Vec<Ending>,
    /// The odds, and anything else worth knowing, a sentence each.
    pub remarks: Vec<String>,
}

/// How far, and which way, some pieces can shoot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FieldOfFire {
    /// The pieces, each of which has this field round itself.
    pub pieces: Vec<PieceId>,
    /// How far it reaches.
    pub range: Length,
    /// Its whole width in degrees, split either side of the piece's facing; none if all round.
    pub arc: Option<u16>,
}

/// Where a piece would stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ending {
    /// The piece.
    pub piece: PieceId,
    /// Its place.
    pub at: Place,
    /// Its facing, if it has one.
    pub facing: Option<Angle>,
}
