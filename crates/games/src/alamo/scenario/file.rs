//! The shape of an Alamo `scenario.toml`.

use sandtable_engine::scene::Surface;
use sandtable_engine::{At, Inches, Outline, Spanned};
use sandtable_table::{Angle, Level};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Quality, Stated};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "scenario")]
    _header: IgnoredAny,
    pub table: Spanned<At>,
    pub walls: Vec<Wall>,
    pub areas: Vec<Spanned<Area>>,
    pub passages: Vec<Spanned<Passage>>,
    #[serde(default)]
    pub obstacles: Vec<Spanned<Obstacle>>,
    #[serde(default)]
    pub scenery: Vec<Scenery>,
    #[serde(default)]
    pub labels: Vec<Label>,
    pub flags: Spanned<Vec<Spanned<Flag>>>,
    #[serde(default)]
    pub guns: Vec<Spanned<Gun>>,
    #[serde(default)]
    pub heroes: Vec<Spanned<Hero>>,
    pub columns: Spanned<Vec<Column>>,
    pub sectors: Spanned<Vec<Sector>>,
    /// Each is the sectors of each player, for that many players.
    #[serde(default)]
    pub splits: Vec<Spanned<Vec<Vec<Spanned<String>>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wall {
    pub shape: Outline,
    #[serde(default)]
    pub kind: WallKind,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WallKind {
    #[default]
    High,
    Low,
    /// A low wall that is drawn as wood.
    Timber,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Area {
    pub name: String,
    pub shape: Outline,
    #[serde(default)]
    pub level: Level,
    pub ladders: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Passage {
    pub kind: PassageKind,
    pub name: Option<String>,
    pub from: At,
    pub to: At,
    pub width: Option<Inches>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PassageKind {
    /// A file names none: one can stand against any wall top.
    #[serde(skip)]
    Ladder,
    Window,
    Door,
    Stairs,
    Ramp,
    Gate,
    Breach,
    UnfinishedWall,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Obstacle {
    pub kind: ObstacleKind,
    pub shape: Outline,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ObstacleKind {
    Ditch,
    Abatis,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scenery {
    pub kind: Surface,
    pub shape: Outline,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Label {
    pub text: String,
    pub at: At,
    #[serde(default)]
    pub turned: Angle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Flag {
    pub name: String,
    pub points: Stated,
    pub at: At,
    #[serde(default)]
    pub level: Level,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gun {
    pub name: String,
    pub kind: Calibre,
    pub sector: Spanned<String>,
    pub at: At,
    #[serde(default)]
    pub level: Level,
    pub facing: Angle,
}

/// In the order of the `gun` argument of the `cannon` roll.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Calibre {
    Light,
    Heavy,
    EighteenPounder,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hero {
    pub name: String,
    pub sector: Spanned<String>,
    pub at: At,
    #[serde(default)]
    pub level: Level,
    pub fires_as: Option<Quality>,
    #[serde(default)]
    pub may_be_ill: bool,
    /// Says the same, whichever room it names.
    pub sickroom: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Column {
    pub key: Spanned<String>,
    pub name: String,
    pub corner: Spanned<At>,
    pub units: Stated,
    pub figures: Stated,
    pub sappers: Stated,
    pub ladders: Stated,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sector {
    pub key: Spanned<String>,
    pub name: String,
    pub share: Spanned<i64>,
    #[serde(default)]
    pub tennesseans: bool,
    pub posts: Spanned<Vec<Spanned<Post>>>,
    #[serde(default)]
    pub refuges: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Post {
    pub from: At,
    pub to: At,
    #[serde(default)]
    pub level: Level,
}
