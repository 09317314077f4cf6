//! What there is to draw. A scene holds no rules, so one renderer serves every game.

use sandtable_table::{Angle, Length, Place, Point, Polygon};
use serde::{Deserialize, Serialize};

use crate::{FeatureId, PieceId, Seat};

/// The terrain, which no order changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Backdrop {
    /// The table's south-east corner.
    pub size: Point,
    /// Shapes, to be painted in this order.
    pub terrain: Vec<Terrain>,
    /// Names of places.
    pub labels: Vec<Label>,
}

/// One shape of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Terrain {
    /// What it is made of.
    pub surface: Surface,
    /// Its outline.
    pub outline: Polygon,
}

/// What terrain looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Surface {
    /// A high wall, or the mass of a building.
    Masonry,
    /// A wall that a man can see over.
    LowWall,
    /// Stakes or planks.
    Timber,
    /// An open space within walls.
    Yard,
    /// The inside of a room.
    Floor,
    /// A wall top or a roof. Whatever was painted beneath should show through.
    Roof,
    /// A ditch.
    Ditch,
    /// Felled trees.
    Abatis,
    /// A road or track.
    Road,
    /// A stream or pond.
    Water,
    /// Trees or scrub.
    Trees,
    /// A small thing of no effect, such as an oven or a well.
    Fixture,
}

/// The name of a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Label {
    /// The words.
    pub text: String,
    /// Their middle.
    pub at: Point,
    /// How far they are turned clockwise from level.
    pub turned: Angle,
}

/// The table at one moment, as one viewer may know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// Doors, ladders, flags and the like.
    pub features: Vec<Feature>,
    /// Figures, guns and units.
    pub pieces: Vec<Piece>,
    /// Scores and stocks.
    pub counters: Vec<Counter>,
}

/// A piece on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// Whether it is in a melee.
    pub engaged: bool,
    /// Whether the other sides cannot see it.
    pub hidden: bool,
}

/// What a piece looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Symbol {
    /// An ordinary man on foot.
    Soldier,
    /// A picked shot.
    Marksman,
    /// An officer.
    Officer,
    /// A man with tools.
    Engineer,
    /// A named character.
    Hero,
    /// A cannon.
    Gun,
    /// A formed body of troops.
    Block,
    /// A token that stands for no troops.
    Marker,
}

/// Something fixed on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

/// What a feature looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Look {
    /// A door that is shut.
    Door,
    /// A gate that is shut.
    Gate,
    /// A door, gate or wall that has been broken open.
    Breach,
    /// A window.
    Window,
    /// Stairs.
    Stairs,
    /// A ramp.
    Ramp,
    /// A ladder standing against a wall.
    Ladder,
    /// A flag that flies.
    Flag,
    /// A flag that has been taken, by `seat`.
    FallenFlag,
    /// A casualty marker.
    Casualty,
}

/// A number that the players keep track of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
