use derive_more::Display;
use sandtable_table::{Angle, Place, Point};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{FeatureId, Filling, PieceId, PromptId, Seat};

/// A seat's answer to its prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// Who gives it.
    pub seat: Seat,
    /// The prompt that it answers.
    pub prompt: PromptId,
    /// What is to be done, in order. None at all is a pass, where the prompt allows one.
    pub acts: Vec<Act>,
}

/// One part of an order, in the vocabulary that all games share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "act", rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// Takes one of the options of an [`Offer::Choose`](crate::Offer::Choose), an
    /// [`Offer::Buttons`](crate::Offer::Buttons), or an [`Offer::Form`](crate::Offer::Form) or one
    /// of its questions.
    Choose {
        /// The offer's key.
        key: String,
        /// The option's key.
        option: String,
    },
    /// Answers an [`Offer::Number`](crate::Offer::Number).
    Number {
        /// The offer's key.
        key: String,
        /// The number.
        value: i64,
    },
    /// Answers an [`Offer::Pick`](crate::Offer::Pick).
    Pick {
        /// The offer's key.
        key: String,
        /// The pieces picked.
        pieces: Vec<PieceId>,
    },
    /// Sends pieces toward a place. The game finds their route and where they stop.
    Move {
        /// Who goes.
        pieces: Vec<PieceId>,
        /// Where they are making for.
        to: Place,
        /// Which way they are to face, if it matters.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<Angle>,
    },
    /// Has pieces shoot at, charge or work on something.
    Target {
        /// Who acts.
        pieces: Vec<PieceId>,
        /// On what.
        target: Target,
        /// The key of one of the offer's options, if any is taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        option: Option<String>,
    },
    /// Sets pieces down at a place, or as near it as they fit.
    Place {
        /// What is set down.
        pieces: Vec<PieceId>,
        /// Where.
        at: Place,
        /// Which way they are to face, if it matters.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<Angle>,
    },
    /// Answers an [`Offer::Text`](crate::Offer::Text).
    Text {
        /// The offer's key.
        key: String,
        /// The words.
        text: String,
    },
    /// Makes one stroke of an [`Offer::Draw`](crate::Offer::Draw).
    Draw {
        /// The offer's key.
        key: String,
        /// The pen's key.
        pen: String,
        /// Where the pen goes.
        points: Vec<Point>,
    },
    /// Does an [`Action`](crate::Action).
    Do {
        /// The action's key.
        action: String,
        /// What it is given, and then what fills each of its blanks.
        with: Vec<Filling>,
    },
}

impl Act {
    /// Takes `option` of the choice `key`.
    pub fn choose(key: &str, option: &str) -> Self {
        Self::Choose { key: key.to_owned(), option: option.to_owned() }
    }

    /// The points of the table that it names.
    pub(crate) fn points(&self) -> impl Iterator<Item = &Point> {
        let (points, fillings): (&[Point], &[Filling]) = match self {
            Self::Move { to: place, .. } | Self::Place { at: place, .. } => {
                (std::slice::from_ref(&place.point), &[])
            }
            Self::Draw { points, .. } => (points, &[]),
            Self::Do { with, .. } => (&[], with),
            _ => (&[], &[]),
        };
        let filled = fillings.iter().filter_map(|filling| match filling {
            Filling::Point(point) => Some(point),
            _ => None,
        });
        points.iter().chain(filled)
    }
}

/// What an [`Act::Target`] is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// A piece.
    Piece(PieceId),
    /// A feature.
    Feature(FeatureId),
}

/// Why an order or an edit is not allowed, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(transparent)]
pub struct Refusal(String);

impl Refusal {
    /// A refusal with this sentence.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }
}

impl std::error::Error for Refusal {}

/// Returns early with a [`Refusal`], whose sentence is formatted as by `format!`.
#[macro_export]
macro_rules! refuse {
    ($($sentence:tt)*) => {
        return Err($crate::Refusal::new(format!($($sentence)*)).into())
    };
}
