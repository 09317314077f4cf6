//! The game master's changes by hand, and which of them a game offers.

use std::ops::RangeInclusive;

use sandtable_table::{Place, Point};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{PieceId, Seat};

/// A change that the game master makes by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "edit", rename_all = "snake_case", deny_unknown_fields)]
pub enum Edit {
    /// Lifts a piece and sets it down elsewhere.
    Move {
        /// Which piece.
        piece: PieceId,
        /// Where it goes.
        to: Place,
    },
    /// Takes a piece off the table.
    Remove {
        /// Which piece.
        piece: PieceId,
    },
    /// Puts a lost piece back.
    Restore {
        /// Which piece.
        piece: PieceId,
        /// Where it goes.
        at: Place,
    },
    /// Changes one of the scene's counters.
    SetCounter {
        /// The counter's key.
        key: String,
        /// Its new value.
        value: i64,
    },
}

impl Edit {
    pub(crate) fn point(&self) -> Option<Point> {
        match self {
            Self::Move { to: place, .. } | Self::Restore { at: place, .. } => Some(place.point),
            _ => None,
        }
    }
}

/// The edits that a game would take as it stands. Each is accepted, though not at every place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct EditOffers {
    /// The pieces that can be moved.
    pub movable: Vec<PieceId>,
    /// The pieces that can be taken off the table.
    pub removable: Vec<PieceId>,
    /// The pieces that can be put back.
    pub restorable: Vec<LostPiece>,
    /// The counters that can be set, the pieces' own among them.
    pub counters: Vec<CounterRange>,
    /// What must happen first, as a sentence, if some edits are held up for the moment.
    pub wait: Option<String>,
}

/// A piece that has left the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct LostPiece {
    /// Its id in edits.
    pub id: PieceId,
    /// What it was called on the table.
    pub name: String,
    /// Who commanded it.
    pub seat: Seat,
}

/// The values that a counter can be set to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CounterRange {
    /// The counter's key.
    pub key: String,
    /// The least.
    pub min: i64,
    /// The most.
    pub max: i64,
}

impl CounterRange {
    /// The counter `key` can be set to any of `values`.
    pub fn new(key: impl Into<String>, values: RangeInclusive<i64>) -> Self {
        Self { key: key.into(), min: *values.start(), max: *values.end() }
    }
}
