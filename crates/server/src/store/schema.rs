//! The database's tables, and their versions.

use rusqlite::Connection;

use super::error::Cause;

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

fn version(db: &Connection) -> rusqlite::Result<i64> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Sees that a database is empty, or else is ours and of a version that this build knows.
pub(super) fn check(db: &Connection) -> Result<(), Cause> {
    let count = "SELECT count(*), count(*) FILTER (WHERE name IN ('host', 'charters', 'frames'))
                 FROM sqlite_schema";
    let (all, ours): (i64, i64) = db.query_row(count, [], |row| row.try_into())?;
    match version(db)? {
        0 if all == 0 => Ok(()),
        _ if ours < 2 => Err(Cause::Foreign),
        ..=0 => Err(Cause::Damaged("it has no version".to_owned())),
        version if version > MIGRATIONS.len() as i64 => Err(Cause::Newer),
        _ => Ok(()),
    }
}

/// Brings the database up to the newest version, all at once or not at all.
pub(super) fn migrate(db: &mut Connection) -> Result<(), Cause> {
    let work = db.transaction()?;
    let wanted = MIGRATIONS.get(version(&work)? as usize..).ok_or(Cause::Newer)?;
    if !wanted.is_empty() {
        wanted.iter().try_for_each(|migration| work.execute_batch(migration))?;
        work.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    }
    Ok(work.commit()?)
}
