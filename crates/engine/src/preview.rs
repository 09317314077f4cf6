//! What a player is shown before he confirms an order.

use sandtable_table::{Angle, Length, Place};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::scene::{Guide, Piece};
use crate::{Offer, PieceId};

/// What a legal order would do, as far as can be told before the dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Preview {
    /// Where each piece that moves would stop.
    pub ends: Vec<Ending>,
    /// The odds, and anything else worth knowing, a sentence each.
    pub remarks: Vec<String>,
    /// Marks to draw with it, such as a path.
    #[serde(default)]
    pub guides: Vec<Guide>,
    /// Targets that the prompt does not offer and this order opens, as a move clears the way for a
    /// charge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opened: Vec<Offer>,
}

impl Preview {
    /// Whether more actions must be added before the order can be given.
    pub fn is_unfinished(&self) -> bool {
        self.opened.iter().any(|offer| matches!(offer, Offer::Actions { may_pass: false, .. }))
    }
}

/// How far, and which way, some pieces can shoot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FieldOfFire {
    /// The pieces, each of which has this field round itself.
    pub pieces: Vec<PieceId>,
    /// How far it reaches.
    pub range: Length,
    /// Its whole width in degrees, split either side of the piece's facing; none if all round.
    pub arc: Option<u16>,
    /// What its one piece can see, if anything hides things. For rays evenly all round, clockwise from
    /// north, it has the inches at which each stretch in sight begins and ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Vec<u16>>>", optional)]
    pub in_sight: Vec<Vec<u16>>,
}

/// Where a piece would stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Ending {
    /// The piece.
    pub piece: PieceId,
    /// Its place.
    pub at: Place,
    /// Its facing, if it has one.
    pub facing: Option<Angle>,
    /// How much of its move it would use, where that is worth showing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spent: Option<Spent>,
    /// The piece as it would then look, if its shape would change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formed: Option<Piece>,
}

impl Ending {
    /// The piece would stop there, with nothing more to show.
    pub fn new(piece: PieceId, at: impl Into<Place>, facing: Option<Angle>) -> Self {
        Self { piece, at: at.into(), facing, spent: None, formed: None }
    }
}

/// How much of a move is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Spent {
    /// What the move costs, wheels and bad going included.
    pub distance: Length,
    /// What the piece may spend.
    pub allowance: Length,
}
