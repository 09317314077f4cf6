//! Reads a database of version 1, which had a row for each frame, snapshot, order and request.

use std::io::read_to_string;

use flate2::read::ZlibDecoder;
use rusqlite::Connection;
use serde_json::from_str;

use super::Record;
use super::error::Cause;
use super::games::{self, Head, WholeGame};
use super::schema::{Host, column};
use super::series::{Entry, StoredSeries};
use super::source::Reader;

pub(super) struct Version1;

impl Reader for Version1 {
    fn host(&self, db: &Connection) -> Result<Host, Cause> {
        let key = db.query_row("SELECT key FROM host", [], |row| row.get(0))?;
        Ok(Host { key, commits: 0, updated: 0 })
    }

    fn title(&self, db: &Connection, id: &str) -> Option<String> {
        db.query_row("SELECT title FROM games WHERE id = ?", [id], |row| row.get(0)).ok()
    }

    fn game(&self, db: &Connection, id: &str) -> Result<WholeGame, Cause> {
        let mut head = head(db, id)?;
        head.standing.trust(&earlier_tokens(db, id).unwrap_or_default());
        let setup: String =
            db.query_row("SELECT charter FROM charters WHERE game = ?", [id], |row| row.get(0))?;
        let frames: Vec<Vec<u8>> =
            column(db, "SELECT frame FROM frames WHERE game = ? ORDER BY number", [id])?;
        let frames = frames.iter().map(|frame| Ok(from_str(&unpack(frame)?)?));
        let journal: Vec<String> =
            column(db, "SELECT deed FROM journal WHERE game = ? ORDER BY entry", [id])?;
        let record = games::checked(Record {
            setup: from_str(&setup)?,
            standing: head.standing.clone(),
            frames: frames.collect::<Result<_, Cause>>()?,
            requests: column(db, "SELECT id FROM requests WHERE game = ?", [id])?,
            journal: journal.iter().map(|deed| from_str(deed)).collect::<Result<_, _>>()?,
        })?;
        // An earlier position that is damaged costs only a place to rewind to.
        let mut query =
            db.prepare("SELECT frame, state FROM snapshots WHERE game = ? ORDER BY frame")?;
        let rows = query.query_map([id], |row| <(u32, Vec<u8>)>::try_from(row))?;
        let snapshots = rows.map_while(Result::ok);
        let snapshots: Vec<_> =
            snapshots.filter_map(|(frame, state)| Some((frame, unpack(&state).ok()?))).collect();
        if head.standing.base.is_some_and(|base| snapshots.iter().all(|it| it.0 != base)) {
            return Err(Cause::unreadable_record());
        }
        Ok(WholeGame { head, record, snapshots })
    }

    fn series(&self, db: &Connection, id: &str) -> Result<StoredSeries, Cause> {
        let names = "SELECT first_player, second_player FROM series WHERE id = ?";
        let players = db.query_row(names, [id], |row| Ok([row.get(0)?, row.get(1)?]))?;
        let mut series = StoredSeries { id: id.to_owned(), players, games: vec![], updated: 0 };
        let mut query = db.prepare(
            "SELECT entry, fixture, game, outcome FROM series_games WHERE series = ? ORDER BY entry",
        )?;
        for row in query.query_map([id], |row| row.try_into())? {
            let (entry, fixture, game, outcome): (u32, String, _, Option<String>) = row?;
            let outcome = outcome.as_deref().map(from_str).transpose()?;
            series.games.push(Entry { fixture: from_str(&fixture)?, game, outcome });
            // It keeps the series in their order, before any that is added to later.
            series.updated = entry.into();
        }
        Ok(series)
    }
}

fn head(db: &Connection, id: &str) -> Result<Head, Cause> {
    let query = "SELECT title, seat_names, created, updated, standing FROM games WHERE id = ?";
    let (title, names, created, updated, standing): (_, String, i64, i64, String) =
        db.query_row(query, [id], |row| row.try_into())?;
    Ok(Head {
        id: id.to_owned(),
        title,
        seat_names: from_str(&names)?,
        created: created.max(0) as u64,
        updated: updated.max(0) as u64,
        standing: from_str(&standing)?,
        first: 0,
        parts: 0,
    })
}

/// For each seat of a game in a series, its player's tokens in the games before it.
fn earlier_tokens(db: &Connection, id: &str) -> Result<Vec<Vec<String>>, Cause> {
    let series: String =
        db.query_row("SELECT series FROM series_games WHERE game = ?", [id], |row| row.get(0))?;
    let mut tokens = [Vec::new(), Vec::new()];
    for Entry { fixture, game, .. } in Version1.series(db, &series)?.games {
        let players = fixture.seats.iter().map(|seat| seat.player.map(|it| it as usize));
        if game.as_deref() == Some(id) {
            return Ok(players.map(|it| it.map_or(vec![], |it| tokens[it].clone())).collect());
        }
        let chairs = game.and_then(|game| head(db, &game).ok()).map(|it| it.standing.chairs);
        for (player, chair) in players.zip(chairs.unwrap_or_default()) {
            player.into_iter().for_each(|player| tokens[player].extend(chair.token.clone()));
        }
    }
    Ok(Vec::new())
}

fn unpack(bytes: &[u8]) -> Result<String, Cause> {
    read_to_string(ZlibDecoder::new(bytes)).map_err(|_| Cause::unreadable_record())
}
