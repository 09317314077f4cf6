//! Reading games back. Nothing that is read is trusted to be whole.

use miniz_oxide::inflate::decompress_to_vec_zlib;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde_json::from_str;

use super::error::Cause;
use super::{Record, Standing};
use crate::protocol::{GameEntry, SeatEntry, Stage};

pub(super) fn record(db: &Connection, id: &str) -> Result<Option<Record>, Cause> {
    let head = "SELECT charter, standing FROM games LEFT JOIN charters ON game = id WHERE id = ?";
    let head = db.query_row(head, [id], |row| <(String, String)>::try_from(row)).optional()?;
    let Some((charter, standing)) = head else { return Ok(None) };
    let frames: Vec<Vec<u8>> =
        column(db, "SELECT frame FROM frames WHERE game = ? ORDER BY number", id)?;
    let frames = frames.iter().map(|frame| Ok(from_str(&unpack(frame)?)?));
    let journal: Vec<String> =
        column(db, "SELECT deed FROM journal WHERE game = ? ORDER BY entry", id)?;
    let record = Record {
        charter: from_str(&charter)?,
        standing: from_str(&standing)?,
        frames: frames.collect::<Result<_, Cause>>()?,
        requests: column(db, "SELECT id FROM requests WHERE game = ?", id)?,
        journal: journal.iter().map(|deed| from_str(deed)).collect::<Result<_, _>>()?,
    };
    check(&record).map_err(|why| Cause::DamagedRecord(why.to_owned()))?;
    Ok(Some(record))
}

fn check(Record { charter, standing, frames, .. }: &Record) -> Result<(), &'static str> {
    let in_order = (0..).zip(frames).all(|(number, full)| full.frame.number == number);
    if !in_order || frames.len() <= standing.base.unwrap_or(0) as usize {
        return Err("some of its moves are missing");
    }
    let about = &charter.info.about;
    let sided = about.seats.iter().all(|seat| seat.side.index() < about.sides.len());
    if !sided || standing.chairs.len() != about.seats.len() {
        return Err("its seats are not its scenario's");
    }
    Ok(())
}

pub(super) fn snapshot(db: &Connection, id: &str, frame: u32) -> Result<String, Cause> {
    let query = "SELECT state FROM snapshots WHERE game = ? AND frame = ?";
    let state = db.query_row(query, params![id, frame], |it| it.get::<_, Vec<u8>>(0)).optional()?;
    unpack(&state.ok_or_else(|| Cause::DamagedRecord("a saved position is missing".to_owned()))?)
}

/// The last played first. A game that cannot be read is listed with the words for its `trouble`.
pub(super) fn list(
    db: &Connection,
    trouble: impl Fn(Cause) -> String,
) -> Result<Vec<GameEntry>, Cause> {
    let mut query = db.prepare(
        "SELECT id, title, created, updated, seat_names, standing FROM games
         ORDER BY updated DESC, rowid DESC",
    )?;
    let entries = query.query_map([], |row| {
        let time = |at| row.get::<_, i64>(at).unwrap_or_default().max(0) as u64;
        let mut entry = GameEntry {
            id: row.get(0).unwrap_or_default(),
            title: row.get(1).unwrap_or_default(),
            created: time(2),
            updated: time(3),
            stage: Stage::default(),
            outcome: None,
            watch_only: false,
            seats: Vec::new(),
            master: String::new(),
            trouble: None,
        };
        entry.trouble = fill_in(&mut entry, row).err().map(&trouble);
        Ok(entry)
    })?;
    Ok(entries.collect::<Result<_, _>>()?)
}

fn fill_in(entry: &mut GameEntry, row: &Row) -> Result<(), Cause> {
    let names: Vec<String> = from_str(&row.get::<_, String>(4)?)?;
    let standing: Standing = from_str(&row.get::<_, String>(5)?)?;
    let seats = standing.seats().zip(names);
    let seats = seats.map(|((seat, it), name)| SeatEntry { seat, name, holder: it.holder.clone() });
    (entry.seats, entry.watch_only) = (seats.collect(), standing.base.is_none());
    (entry.stage, entry.outcome, entry.master) =
        (standing.stage, standing.outcome, standing.master);
    Ok(())
}

pub(super) fn column<T: FromSql>(
    db: &Connection,
    query: &str,
    id: &str,
) -> rusqlite::Result<Vec<T>> {
    db.prepare(query)?.query_map([id], |row| row.get(0))?.collect()
}

fn unpack(bytes: &[u8]) -> Result<String, Cause> {
    let text = decompress_to_vec_zlib(bytes).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.ok_or_else(|| Cause::DamagedRecord("part of it is unreadable".to_owned()))
}
