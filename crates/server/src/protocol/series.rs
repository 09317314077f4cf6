//! A series: games between two players, whose points are added up.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Stage;

/// One of the two players of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// The one who is listed first.
    First,
    /// The other.
    Second,
}

/// Makes a game the first of a series. It is the body of `POST /api/games/{id}/series`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewSeries {
    /// Two different names, of 1 to 40 characters.
    pub players: [String; 2],
    /// For each of the game's seats, who gets its points, if either does.
    pub seats: Vec<Option<Player>>,
}

/// The body of `POST /api/series/{id}/games`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NextGame {
    /// The scenario's name. If it is the last game's, that game's rules and settings are kept.
    pub scenario: String,
    /// For each of its seats, who plays it. Bots take the rest.
    pub seats: Vec<Option<Player>>,
}

/// A series, as one browser may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Series {
    /// Its id.
    pub id: String,
    /// The players' names. They are text, never markup.
    pub players: [String; 2],
    /// Each player's points from all the games that are finished.
    pub points: [i64; 2],
    /// Its games, in order. There is at least one.
    pub games: Vec<SeriesGame>,
}

/// One game of a series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SeriesGame {
    /// The game's id, unless it has been deleted and only its result is left.
    pub id: Option<String>,
    /// Its scenario's name.
    pub scenario: String,
    /// Its scenario's title.
    pub title: String,
    /// Its seats, in order.
    pub seats: Vec<SeriesSeat>,
    /// Where it has got to.
    pub stage: Stage,
    /// Its result in words, if it is finished.
    pub result: Option<String>,
    /// Each player's points from it.
    pub points: [i64; 2],
    /// What the asker's tokens for earlier games lead to in this one: the same player's seats,
    /// unless they have been handed over, and the game master's.
    pub tokens: Vec<String>,
}

/// A seat in a game of a series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SeriesSeat {
    /// The command's name.
    pub name: String,
    /// Who gets its points, if either does.
    pub player: Option<Player>,
}
