//! Series of games.
//!
//! No score is stored. It is added up from the games as they stand, so it follows a rewind, and
//! cannot fall out of step with them. Only a game that is deleted leaves a copy of its result.

use rusqlite::Connection;
use sandtable_engine::Outcome;
use serde::{Deserialize, Serialize};

use super::error::Cause;
use super::games::Head;
use super::packing::unpack;
use super::schema::{self, column};
use super::{Room, Standing, Store, StoreError, now};
use crate::protocol::SeriesSeat;

/// What a series knows of a game from the start. This is a stored format.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub(crate) scenario: String,
    pub(crate) title: String,
    pub(crate) seats: Vec<SeriesSeat>,
}

/// A series as the database has it. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredSeries {
    pub(super) id: String,
    pub(super) players: [String; 2],
    pub(super) games: Vec<Entry>,
    /// When its newest game joined it.
    pub(super) updated: u64,
}

/// One of its games: the game's id, or else its result.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) fixture: Fixture,
    pub(super) game: Option<String>,
    pub(super) outcome: Option<Outcome>,
}

/// A series as an exported game carries it. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PortableSeries {
    pub(crate) id: String,
    pub(crate) players: [String; 2],
    /// Each game, with its result if it has one.
    pub(crate) games: Vec<(Fixture, Option<Outcome>)>,
    /// Which of them the file holds.
    pub(crate) place: usize,
}

/// Puts a game in a series, which is begun if it is not there.
#[derive(Clone)]
pub(crate) struct Enrolment {
    pub(crate) series: String,
    pub(crate) players: [String; 2],
    /// Where the game goes, if not at the end. The series may have its result already.
    pub(crate) place: Option<usize>,
    pub(crate) fixture: Fixture,
    /// Every game of an imported series, in order. Those that are not here yet are added.
    pub(crate) others: Vec<(Fixture, Option<Outcome>)>,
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
    pub(super) fn write(&self, db: &Connection, game: &str, updated: u64) -> Result<(), Cause> {
        let known = schema::record::<StoredSeries>(db, "series", &self.series)?;
        let mut games = known.map_or_else(Vec::new, |series| series.games);
        let missing = self.others.iter().skip(games.len()).cloned();
        games.extend(missing.map(|(fixture, outcome)| Entry { fixture, game: None, outcome }));
        let entry =
            Entry { fixture: self.fixture.clone(), game: Some(game.to_owned()), outcome: None };
        match self.place.and_then(|place| games.get_mut(place)) {
            Some(place) => *place = entry,
            None => games.push(entry),
        }
        schema::run(db, "DELETE FROM deleted WHERE id = 'series/' || ?", [&self.series])?;
        let (id, players) = (self.series.clone(), self.players.clone());
        StoredSeries { id, players, games, updated }.write(db)
    }
}

impl StoredSeries {
    /// A series that has no games is not kept.
    pub(super) fn write(mut self, db: &Connection) -> Result<(), Cause> {
        self.games.retain(|entry| entry.game.is_some() || entry.outcome.is_some());
        match self.games.is_empty() {
            true => schema::delete_record(db, "series", &self.id),
            false => schema::put_record(db, "series", &self.id, &self),
        }
    }

    fn with_games(self, db: &Connection) -> Result<SeriesRecord, Cause> {
        let games = self.games.into_iter().map(|Entry { fixture, game, outcome }| {
            let head = game.map(|id| Head::read(db, &id)).transpose()?.flatten();
            let outcome = head.as_ref().map_or(outcome, |head| head.standing.outcome.clone());
            Ok(Played { fixture, game: head.map(|head| (head.id, head.standing)), outcome })
        });
        let games = games.collect::<Result<_, Cause>>()?;
        Ok(SeriesRecord { id: self.id, players: self.players, games })
    }
}

/// A series that cannot be read does not hide the others.
fn all(db: &Connection) -> Result<impl Iterator<Item = StoredSeries> + use<>, Cause> {
    let packed: Vec<Vec<u8>> = column(db, "SELECT record FROM series ORDER BY rowid DESC", [])?;
    Ok(packed.into_iter().filter_map(|packed| unpack(&packed).ok()))
}

fn holding(db: &Connection, game: &str) -> Result<Option<StoredSeries>, Cause> {
    Ok(all(db)?.find(|series| series.games.iter().any(|it| it.game.as_deref() == Some(game))))
}

/// Before a game is deleted: if it is finished its result stays in its series, and if not it
/// leaves.
pub(super) fn part_with(db: &Connection, game: &str) -> Result<(), Cause> {
    let Some(mut series) = holding(db, game)? else { return Ok(()) };
    let outcome = Head::read(db, game).ok().flatten().and_then(|head| head.standing.outcome);
    for entry in series.games.iter_mut().filter(|it| it.game.as_deref() == Some(game)) {
        (entry.game, entry.outcome) = (None, outcome.clone());
    }
    series.write(db)
}

impl Store {
    pub(crate) fn enrol(&self, game: &str, enrolment: Enrolment) -> Result<(), StoreError> {
        let (game, updated) = (game.to_owned(), now());
        self.write(Room::Later, move |db| enrolment.write(db, &game, updated))
    }

    /// Its games stay, as games in no series.
    pub(crate) fn delete_series(&self, id: &str) -> Result<(), StoreError> {
        let id = id.to_owned();
        self.write(Room::Later, move |db| schema::delete_record(db, "series", &id))
    }

    pub(crate) fn series(&self, id: &str) -> Result<Option<SeriesRecord>, StoreError> {
        self.look(|db| {
            schema::record::<StoredSeries>(db, "series", id)?
                .map(|it| it.with_games(db))
                .transpose()
        })
    }

    /// The series that a game is in.
    pub(crate) fn series_of(&self, game: &str) -> Result<Option<SeriesRecord>, StoreError> {
        self.look(|db| holding(db, game)?.map(|it| it.with_games(db)).transpose())
    }

    /// The one with the newest game first.
    pub(crate) fn all_series(&self) -> Result<Vec<SeriesRecord>, StoreError> {
        let mut all = self.look(|db| Ok(Vec::from_iter(all(db)?)))?;
        all.sort_by_key(|series| std::cmp::Reverse(series.updated));
        Ok(all.iter().filter_map(|series| self.series(&series.id).ok()?).collect())
    }
}
