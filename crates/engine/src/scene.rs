//! What there is to draw. A scene holds no rules, so one renderer serves every game.

use sandtable_table::{Angle, Length, Place, Point, Polygon};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::guide::{Guide, Held, Holding, Notice, Prize, Shape, Tone};
pub use crate::looks::{Look, Surface, Symbol};
use crate::{FeatureId, PieceId, Seat};

/// The terrain, which no order changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Backdrop {
    /// The table's south-east corner.
    pub size: Point,
    /// Shapes, to be painted in this order.
    pub terrain: Vec<Terrain>,
    /// Names of places.
    pub labels: Vec<Label>,
}

/// One shape of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Terrain {
    /// What it is made of.
    pub surface: Surface,
    /// Its outline.
    pub outline: Polygon,
}

/// The name of a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Label {
    /// The words.
    pub text: String,
    /// Their middle.
    pub at: Point,
    /// How far they are turned clockwise from level.
    pub turned: Angle,
    /// Where pieces go that are sent to it by name, if not to the words themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leads_to: Option<Place>,
}

/// The table at one moment, as one viewer may know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Scene {
    /// Doors, ladders, flags and the like.
    pub features: Vec<Feature>,
    /// Figures, guns and units.
    pub pieces: Vec<Piece>,
    /// Scores and stocks.
    pub counters: Vec<Counter>,
    /// Terrain that was laid during the game, to be painted over the backdrop in this order.
    #[serde(default)]
    pub terrain: Vec<Terrain>,
    /// Lines and areas that matter to the rules.
    #[serde(default)]
    pub guides: Vec<Guide>,
    /// What the players should keep in mind.
    #[serde(default)]
    pub notices: Vec<Notice>,
    /// What is fought for, if there is no map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prizes: Vec<Prize>,
    /// Hands of cards, dice to spend, reserves and the wind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Holding>>", optional)]
    pub holdings: Vec<Holding>,
}

/// A piece on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Piece {
    /// Its id in orders.
    pub id: PieceId,
    /// What it is, such as "Sapper"; for a hero, who he is.
    pub name: String,
    /// Who commands it.
    pub seat: Seat,
    /// The unit that it belongs to among its seat's pieces, if any.
    pub unit: Option<u16>,
    /// What to draw.
    pub symbol: Symbol,
    /// Its middle.
    pub at: Place,
    /// Which way it faces, if that matters.
    pub facing: Option<Angle>,
    /// Its frontage.
    pub width: Length,
    /// Its depth.
    pub depth: Length,
    /// Whether it is nobody's, whatever its seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub is_neutral: bool,
    /// Whether it is in a melee.
    pub engaged: bool,
    /// Whether the other sides cannot see it.
    pub hidden: bool,
    /// Its stands, if it is a formed unit. They share out its frontage and depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stands: Option<Stands>,
    /// How many men it has, if it is a loose group. They stand within a circle of its frontage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub figures: Option<u16>,
    /// A word or two for each state that it is in, such as "pinned", to be drawn beside it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub marks: Vec<String>,
    /// Short facts about it, such as "Superior" or "2 hits".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Numbers of its own that the game master may set. They are not part of the score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
}

impl Piece {
    /// A piece an inch square that is in plain view, and has nothing else to tell of itself.
    pub fn new(
        id: PieceId,
        name: impl Into<String>,
        seat: Seat,
        symbol: Symbol,
        at: impl Into<Place>,
    ) -> Self {
        Self {
            id,
            name: name.into(),
            seat,
            unit: None,
            symbol,
            at: at.into(),
            facing: None,
            width: Length::INCH,
            depth: Length::INCH,
            is_neutral: false,
            engaged: false,
            hidden: false,
            stands: None,
            figures: None,
            marks: Vec::new(),
            notes: Vec::new(),
            counters: Vec::new(),
        }
    }
}

/// How a formed unit is drawn up. Its flag is on the middle stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Stands {
    /// How many stands it is wide.
    pub files: u8,
    /// How many stands it is deep.
    pub ranks: u8,
}

/// Something fixed on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Feature {
    /// Its id in orders.
    pub id: FeatureId,
    /// What it is called.
    pub name: String,
    /// What to draw.
    pub look: Look,
    /// For a way through, its outer or lower end; for anything else, its place.
    pub from: Point,
    /// For a way through, its inner or upper end; for anything else, the same as `from`.
    pub to: Point,
    /// How wide it is, across the line from `from` to `to`.
    pub width: Length,
    /// Whose it is, if anyone's.
    pub seat: Option<Seat>,
}

/// A number that the players keep track of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Counter {
    /// Names it in an [`Edit::SetCounter`](crate::Edit::SetCounter).
    pub key: String,
    /// What it counts.
    pub label: String,
    /// Whose it is, if anyone's.
    pub seat: Option<Seat>,
    /// The count.
    pub value: i64,
    /// The values at which something happens.
    pub goals: Vec<i64>,
}
