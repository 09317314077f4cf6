//! A second copy of the database, made as the server starts and as it stops.
//!
//! SQLite puts rows of several games on one page, and moves them as a table grows, so no game is
//! too old to be lost with a page.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::error::Cause;
use super::schema;

pub(super) fn path_of(database: &Path) -> PathBuf {
    database.with_file_name("spare.sqlite")
}

/// If that fails, as on a full disk, the last copy stays and the games go on.
pub(super) fn renew(database: &Path) {
    let draft = database.with_file_name("spare.tmp");
    _ = fs::remove_file(&draft);
    _ = copy(database, &draft);
    _ = fs::remove_file(&draft);
}

fn copy(database: &Path, draft: &Path) -> Result<(), Cause> {
    let db = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if db.query_row("SELECT count(*) = 0 FROM games", [], |row| row.get(0))? {
        return Ok(fs::remove_file(path_of(database))?);
    }
    db.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_encoded_bytes()])?;
    File::options().append(true).open(draft)?.sync_all()?;
    Ok(fs::rename(draft, path_of(database))?)
}

/// Lets `db` read the copy as `spare`. It is copied again to `bench`, where it can be migrated.
pub(super) fn attach(db: &Connection, database: &Path, bench: &Path) -> Result<(), Cause> {
    let copy = bench.join("spare.sqlite");
    fs::copy(path_of(database), &copy)?;
    schema::migrate(&mut Connection::open(&copy)?)?;
    db.execute("ATTACH CAST(? AS TEXT) AS spare", [copy.as_os_str().as_encoded_bytes()])?;
    Ok(())
}

/// Brings back one game. `db` must have none of its rows.
pub(super) fn restore(db: &Connection, id: &str) -> Result<(), Cause> {
    for rows in [
        "INTO games SELECT * FROM spare.games WHERE id = ?",
        "INTO charters SELECT * FROM spare.charters WHERE game = ?",
        "INTO frames SELECT * FROM spare.frames WHERE game = ?",
        "INTO snapshots SELECT * FROM spare.snapshots WHERE game = ?",
        "INTO requests SELECT * FROM spare.requests WHERE game = ?",
        "INTO journal SELECT NULL, game, deed FROM spare.journal WHERE game = ? ORDER BY entry",
    ] {
        db.execute(&format!("INSERT {rows}"), [id])?;
    }
    Ok(())
}

/// Brings back the host's key and the series, where they are missing.
pub(super) fn restore_the_rest(db: &Connection) -> Result<(), Cause> {
    Ok(db.execute_batch(
        "INSERT INTO host SELECT * FROM spare.host WHERE NOT EXISTS (SELECT * FROM main.host);
         INSERT OR IGNORE INTO series SELECT * FROM spare.series;
         INSERT OR IGNORE INTO series_games SELECT * FROM spare.series_games;",
    )?)
}
