//! The database's tables, and their versions.

use rusqlite::Connection;

use super::StoreError;

/// What takes a database from each version to the next. SQLite's `user_version` counts them.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE host (key TEXT NOT NULL) STRICT;
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        seat_names TEXT NOT NULL,
        created INTEGER NOT NULL,
        updated INTEGER NOT NULL,
        standing TEXT NOT NULL
    ) STRICT;
    CREATE TABLE charters (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        charter TEXT NOT NULL
    ) STRICT;
    CREATE TABLE frames (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        frame BLOB NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT;
    CREATE TABLE snapshots (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        frame INTEGER NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (game, frame)
    ) STRICT;
    CREATE TABLE journal (
        entry INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        deed TEXT NOT NULL
    ) STRICT;
    CREATE INDEX journal_by_game ON journal (game);
    CREATE TABLE requests (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        id TEXT NOT NULL,
        PRIMARY KEY (game, id)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE series (
        id TEXT PRIMARY KEY,
        first_player TEXT NOT NULL,
        second_player TEXT NOT NULL
    ) STRICT;
    CREATE TABLE series_games (
        entry INTEGER PRIMARY KEY,
        series TEXT NOT NULL REFERENCES series ON DELETE CASCADE,
        game TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
        fixture TEXT NOT NULL,
        outcome TEXT
    ) STRICT;
    CREATE INDEX games_by_series ON series_games (series);
"];

/// Brings the database up to the newest version, all at once or not at all.
pub(super) fn migrate(db: &mut Connection) -> Result<(), StoreError> {
    let work = db.transaction()?;
    let version: u32 = work.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(wanted) = MIGRATIONS.get(version as usize..) else {
        return Err(StoreError("it was written by a newer version of Sandtable".to_owned()));
    };
    wanted.iter().try_for_each(|migration| work.execute_batch(migration))?;
    work.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(work.commit()?)
}
