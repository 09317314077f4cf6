//! Actions that a game offers by name, each with blanks for the player to fill.

use sandtable_table::{Angle, Point, Polygon};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Act, Choice, PieceId};

/// Something that may be done. Its answer is its `lead`, and then an [`Act::Do`] of its `key` with
/// what is `given` followed by a filling for each of its `blanks`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Action {
    /// Names it in the answer.
    pub key: String,
    /// Its name for the player, such as "Fire".
    pub text: String,
    /// Its rule in words. It may be empty.
    pub help: String,
    /// The piece that would do it, if any.
    pub piece: Option<PieceId>,
    /// Why it cannot be done now, if it cannot. It then has no blanks.
    pub barred: Option<String>,
    /// The faces of the dice in its side's hand that it would spend.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<u8>>", optional)]
    pub spends: Vec<u8>,
    /// The acts that come before it, such as choosing the unit that is to act.
    pub lead: Vec<Act>,
    /// Its first fillings, which follow from the piece.
    pub given: Vec<Filling>,
    /// What the player fills in, in order.
    pub blanks: Vec<Blank>,
}

impl Action {
    /// The acts that do it, with its blanks so filled.
    pub fn filled(&self, fillings: impl IntoIterator<Item = Filling>) -> Vec<Act> {
        let with = self.given.iter().cloned().chain(fillings).collect();
        self.lead.iter().cloned().chain([Act::Do { action: self.key.clone(), with }]).collect()
    }
}

/// Part of an [`Action`] that is left to the player. Each thing that it lists is accepted, though
/// not with every filling of the other blanks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "blank", rename_all = "snake_case")]
pub enum Blank {
    /// One of these pieces.
    Piece {
        /// What it is for, such as "target".
        name: String,
        /// The pieces.
        pieces: Vec<PieceId>,
    },
    /// One or more of these pieces.
    Pieces {
        /// What they are for.
        name: String,
        /// The pieces.
        pieces: Vec<PieceId>,
    },
    /// A point of the table.
    Point {
        /// What it is for.
        name: String,
        /// The ground that can be reached with the best dice or, if it is no move, that is allowed.
        ground: Option<Polygon>,
        /// A point that is accepted.
        usual: Point,
        /// If only some points are, each of them. One that is near to any is taken to mean the nearest.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Point>>", optional)]
        spots: Vec<Point>,
    },
    /// A facing, which may be left for the game to choose.
    Facing {
        /// What it is for.
        name: String,
    },
    /// One of a few options.
    Choice {
        /// What is chosen.
        name: String,
        /// The options.
        options: Vec<Choice>,
    },
    /// A whole number.
    Number {
        /// What it counts.
        name: String,
        /// The least allowed.
        min: i64,
        /// The most allowed.
        max: i64,
    },
}

/// What fills a [`Blank`] of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Filling {
    /// A piece.
    Piece(PieceId),
    /// Some pieces, the one that leads them first.
    Pieces(Vec<PieceId>),
    /// A point.
    Point(Point),
    /// A facing, or none for the way that the piece is going.
    Facing(Option<Angle>),
    /// An option's key.
    Choice(String),
    /// A number.
    Number(i64),
}

impl Blank {
    /// Its plainest fillings: each thing that it lists, small groups, and the ends of a range.
    pub(crate) fn fillings(&self) -> Vec<Filling> {
        match self {
            Self::Piece { pieces, .. } => pieces.iter().copied().map(Filling::Piece).collect(),
            Self::Pieces { pieces, .. } => {
                let runs = (1..=pieces.len().min(4)).flat_map(|size| pieces.windows(size));
                let pairs = pieces.iter().flat_map(|&a| pieces.iter().map(move |&b| vec![a, b]));
                let pairs = pairs.filter(|pair| pair[0] != pair[1]);
                runs.map(<[_]>::to_vec).chain(pairs).map(Filling::Pieces).collect()
            }
            Self::Point { usual, .. } => vec![Filling::Point(*usual)],
            Self::Facing { .. } => vec![Filling::Facing(None)],
            Self::Choice { options, .. } => {
                options.iter().map(|it| Filling::Choice(it.key.clone())).collect()
            }
            Self::Number { min, max, .. } => vec![Filling::Number(*min), Filling::Number(*max)],
        }
    }
}
