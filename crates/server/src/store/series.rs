//! Series of games.
//!
//! No score is stored. It is added up from the games as they stand, so it follows a rewind, and
//! cannot fall out of step with them. Only a game that is deleted leaves a copy of its result.

use rusqlite::{Connection, OptionalExtension, params};
use sandtable_engine::Outcome;
use serde::{Deserialize, Serialize};
use serde_json::from_str;

use super::error::Cause;
use super::reading::column;
use super::{Standing, Store, StoreError, json};
use crate::protocol::SeriesSeat;

/// What a series knows of a game from the start. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub(crate) scenario: String,
    pub(crate) title: String,
    pub(crate) seats: Vec<SeriesSeat>,
}

/// Puts a game at the end of a series.
#[derive(Clone)]
pub(crate) struct Enrolment {
    pub(crate) series: String,
    /// The players, if it is a new series.
    pub(crate) players: Option<[String; 2]>,
    pub(crate) fixture: Fixture,
}

/// A series as it is read back.
pub(crate) struct SeriesRecord {
    pub(crate) id: String,
    pub(crate) players: [String; 2],
    pub(crate) games: Vec<Played>,
}

/// One of its games.
pub(crate) struct Played {
    pub(crate) fixture: Fixture,
    /// Its id and how it stands, unless it has been deleted.
    pub(crate) game: Option<(String, Standing)>,
    pub(crate) outcome: Option<Outcome>,
}

impl Enrolment {
    pub(super) fn write(&self, db: &Connection, game: &str) -> rusqlite::Result<()> {
        if let Some([first, second]) = &self.players {
            db.execute("INSERT INTO series VALUES (?, ?, ?)", [&self.series, first, second])?;
        }
        let insert = "INSERT INTO series_games (series, game, fixture) VALUES (?, ?, ?)";
        db.execute(insert, params![self.series, game, json(&self.fixture)]).map(drop)
    }
}

/// Before a game is deleted: if it is finished its result stays in its series, and if not it
/// leaves. A series that then has no games goes too.
pub(super) fn part_with(db: &Connection, game: &str) -> rusqlite::Result<()> {
    db.execute(
        "UPDATE series_games SET outcome = (
            SELECT standing ->> 'outcome' FROM games WHERE id = ?1 AND json_valid(standing)
         ) WHERE game = ?1",
        [game],
    )?;
    db.execute("DELETE FROM series_games WHERE game = ? AND outcome IS NULL", [game])?;
    db.execute("DELETE FROM series WHERE id NOT IN (SELECT series FROM series_games)", []).map(drop)
}

impl Store {
    pub(crate) fn enrol(&self, game: &str, enrolment: Enrolment) -> Result<(), StoreError> {
        let game = game.to_owned();
        self.write(move |db| enrolment.write(db, &game))
    }

    /// Its games stay, as games in no series.
    pub(crate) fn delete_series(&self, id: &str) -> Result<(), StoreError> {
        let id = id.to_owned();
        self.write(move |db| db.execute("DELETE FROM series WHERE id = ?", [id]).map(drop))
    }

    pub(crate) fn series(&self, id: &str) -> Result<Option<SeriesRecord>, StoreError> {
        self.look(|db| read(db, id))
    }

    /// The series that a game is in.
    pub(crate) fn series_of(&self, game: &str) -> Result<Option<SeriesRecord>, StoreError> {
        self.look(|db| {
            let ids = column::<String>(db, "SELECT series FROM series_games WHERE game = ?", game)?;
            ids.first().map_or(Ok(None), |id| read(db, id))
        })
    }

    /// The one with the newest game first. A series that cannot be read does not hide the others.
    pub(crate) fn all_series(&self) -> Result<Vec<SeriesRecord>, StoreError> {
        self.look(|db| {
            let newest = "SELECT series FROM series_games GROUP BY series ORDER BY max(entry) DESC";
            let mut query = db.prepare(newest)?;
            let ids = query.query_map([], |row| row.get::<_, String>(0))?.flatten();
            Ok(ids.filter_map(|id| read(db, &id).ok()?).collect())
        })
    }
}

fn read(db: &Connection, id: &str) -> Result<Option<SeriesRecord>, Cause> {
    let names = "SELECT first_player, second_player FROM series WHERE id = ?";
    let players = db.query_row(names, [id], |row| Ok([row.get(0)?, row.get(1)?])).optional()?;
    let Some(players) = players else { return Ok(None) };
    let mut query = db.prepare(
        "SELECT fixture, game, standing, outcome FROM series_games LEFT JOIN games ON game = id
         WHERE series = ? ORDER BY entry",
    )?;
    let rows = query.query_map([id], |row| row.try_into())?;
    let games = rows.map(|row| played(row?)).collect::<Result<_, _>>()?;
    Ok(Some(SeriesRecord { id: id.to_owned(), players, games }))
}

fn played(row: (String, Option<String>, Option<String>, Option<String>)) -> Result<Played, Cause> {
    let (fixture, id, standing, outcome) = row;
    let standing: Option<Standing> = standing.as_deref().map(from_str).transpose()?;
    let outcome = match &standing {
        Some(standing) => standing.outcome.clone(),
        None => outcome.as_deref().map(from_str).transpose()?,
    };
    Ok(Played { fixture: from_str(&fixture)?, game: id.zip(standing), outcome })
}
