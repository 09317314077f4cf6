//! What an umpire adds to the table: chalk marks on it, and notices beside it.

use sandtable_table::{Angle, Length, Point, Polygon};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Seat;
use crate::scene::{Piece, Symbol};

/// A mark on the table that helps a player to see a rule, such as a zone or a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Guide {
    /// What it shows. It may be empty.
    pub text: String,
    /// Where it lies.
    pub shape: Shape,
    /// What it means for the player.
    pub tone: Tone,
    /// Whose it is, if anyone's.
    pub seat: Option<Seat>,
}

/// Where a [`Guide`] lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Shape {
    /// Shaded ground.
    Area {
        /// Its edge.
        outline: Polygon,
    },
    /// A line.
    Line {
        /// The points that it runs through.
        points: Vec<Point>,
    },
    /// A circle.
    Ring {
        /// Its middle.
        centre: Point,
        /// Its radius.
        radius: Length,
    },
}

/// What a [`Guide`] means for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// It only informs.
    Plain,
    /// He may go there.
    Allowed,
    /// He may not go there.
    Barred,
}

/// Words that stand beside the table for as long as they are true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Notice {
    /// What it is about.
    pub title: String,
    /// What it says.
    pub text: String,
    /// The faces of six-sided dice to show with it.
    pub dice: Vec<u8>,
    /// Whom it concerns, if not everyone.
    pub seat: Option<Seat>,
    /// Whether it should always be in view, and not only when asked for.
    pub prominent: bool,
}

/// Something that is fought for, in a game with no map to show it on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Prize {
    /// What it is called.
    pub name: String,
    /// What to draw.
    pub symbol: Symbol,
    /// How it stands, in a word or a few.
    pub text: String,
    /// Whether it has fallen.
    pub fallen: bool,
    /// Whom it fell to, if anyone.
    pub seat: Option<Seat>,
}

/// Something that lies beside the table, and that a player reads at a glance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Holding {
    /// What it is, such as "Hand" or "Wind".
    pub label: String,
    /// Whose it is, if anyone's.
    pub seat: Option<Seat>,
    /// What is in it.
    pub held: Held,
}

/// What is in a [`Holding`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Held {
    /// Cards, or anything else that has names.
    Cards {
        /// Those that the viewer may see.
        names: Vec<String>,
        /// How many more lie face down.
        face_down: u32,
    },
    /// Dice that have been thrown and not yet spent.
    Dice {
        /// Their faces.
        faces: Vec<u8>,
    },
    /// A direction, such as the way that the wind blows.
    Arrow {
        /// Where it points.
        toward: Angle,
    },
    /// Troops that have yet to come on.
    Reserves {
        /// The pieces. Their places mean nothing.
        pieces: Vec<Piece>,
    },
}
