//! The database's tables as they are today, and connections to it.

use std::path::Path;

use rusqlite::types::FromSql;
use rusqlite::{Connection, MAIN_DB, OpenFlags, OptionalExtension, Params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::Cause;
use super::packing::{pack, unpack};

/// SQLite's `user_version`. Each older one has a reader in `source.rs`.
pub(super) const VERSION: i64 = 2;

/// Each column is packed, or else is a key, of which an index holds a second copy. So no damage
/// gets past both `unpack` and SQLite's `integrity_check`.
const TABLES: &str = "
    CREATE TABLE host (record BLOB NOT NULL) STRICT;
    CREATE TABLE games (id TEXT PRIMARY KEY, record BLOB NOT NULL) STRICT;
    CREATE TABLE parts (
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        history BLOB NOT NULL,
        snapshots BLOB NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT;
    CREATE TABLE series (id TEXT PRIMARY KEY, record BLOB NOT NULL) STRICT;
    CREATE TABLE deleted (id TEXT PRIMARY KEY) STRICT;
";

/// The host's key, and how far a file has got. Two files that agree in this agree in everything.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Host {
    pub(super) key: String,
    /// How many commits there have been.
    pub(super) commits: u64,
    /// When the last was.
    pub(super) updated: u64,
}

impl Host {
    pub(super) fn read(db: &Connection) -> Result<Self, Cause> {
        unpack(&db.query_row("SELECT record FROM host", [], |row| row.get::<_, Vec<u8>>(0))?)
    }

    pub(super) fn write(&self, db: &Connection) -> Result<(), Cause> {
        run(db, "UPDATE host SET record = ?", [pack(self)])
    }
}

pub(super) fn open_to_read(path: &Path) -> Result<Connection, Cause> {
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

/// A commit is on the disk when it returns. On macOS that takes `fullfsync`.
///
/// Every table waits while the log is folded into the file, so the log is kept short.
pub(super) fn open_to_write(path: &Path) -> Result<Connection, Cause> {
    let db = Connection::open(path)?;
    db.execute_batch(
        "PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL",
    )?;
    db.pragma_update(None, "wal_autocheckpoint", 200)?;
    if db.is_readonly(MAIN_DB)? { Err(Cause::ReadOnly) } else { Ok(db) }
}

/// Lays out an empty file. It gives back to the disk the room of whatever is deleted from it.
pub(super) fn create(db: &Connection, host: &Host) -> Result<(), Cause> {
    db.execute_batch(&format!(
        "PRAGMA auto_vacuum = FULL; PRAGMA user_version = {VERSION}; {TABLES}"
    ))?;
    run(db, "INSERT INTO host VALUES (?)", [pack(host)])
}

pub(super) fn has_todays_tables(db: &Connection) -> Result<bool, Cause> {
    let describe = "SELECT concat(type, name, tbl_name, sql) FROM sqlite_schema ORDER BY name";
    let model = Connection::open_in_memory()?;
    model.execute_batch(TABLES)?;
    Ok(column::<String>(db, describe, [])? == column::<String>(&model, describe, [])?)
}

pub(super) fn run(db: &Connection, sql: &str, values: impl Params) -> Result<(), Cause> {
    Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
}

pub(super) fn column<T: FromSql>(
    db: &Connection,
    query: &str,
    values: impl Params,
) -> Result<Vec<T>, Cause> {
    Ok(db.prepare(query)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// The record with this id in `games` or `series`.
pub(super) fn record<T: DeserializeOwned>(
    db: &Connection,
    table: &str,
    id: &str,
) -> Result<Option<T>, Cause> {
    let mut query = db.prepare_cached(&format!("SELECT record FROM {table} WHERE id = ?"))?;
    let packed = query.query_row([id], |row| row.get::<_, Vec<u8>>(0)).optional()?;
    packed.as_deref().map(unpack).transpose()
}

pub(super) fn put_record(
    db: &Connection,
    table: &str,
    id: &str,
    record: &impl Serialize,
) -> Result<(), Cause> {
    let put = format!("INSERT INTO {table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2");
    run(db, &put, (id, pack(record)))
}

/// The id is remembered, so that no older copy can bring the record back.
pub(super) fn delete_record(db: &Connection, table: &str, id: &str) -> Result<(), Cause> {
    let remember =
        format!("INSERT OR IGNORE INTO deleted SELECT '{table}/' || id FROM {table} WHERE id = ?");
    run(db, &remember, [id])?;
    run(db, &format!("DELETE FROM {table} WHERE id = ?"), [id])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_commit_asks_for_the_flush_that_reaches_a_macs_disk() {
        let folder = tempfile::TempDir::new().unwrap();
        let db = super::open_to_write(&folder.path().join("games.sqlite")).unwrap();
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0)).unwrap();
        assert_eq!((pragma("fullfsync"), pragma("synchronous")), (1, 2));
    }
}
