//! The data folder, and what must be true of it before anything is written there.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::error::Cause;
use super::{schema, spare, wal};

pub(super) const DATABASE: &str = "games.sqlite";
const LOCK: &str = "server.lock";

/// Where SQLite keeps a database's latest changes.
pub(super) fn wal_of(database: &Path) -> PathBuf {
    database.with_extension("sqlite-wal")
}

/// The folder holds every token and seed, so a new one is its owner's alone.
pub(super) fn make_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Two servers would each play their own copy of a game. The system frees this lock however the
/// process ends.
pub(super) fn lock(folder: &Path) -> Result<Connection, Cause> {
    let path = folder.join(LOCK);
    // SQLite would not say why a file cannot be made. One that is there and empty is not opened,
    // since closing it would free any lock that this process has on it.
    if !path.metadata().is_ok_and(|file| file.len() == 0) {
        File::create(&path)?;
    }
    let lock = Connection::open(path)?;
    lock.busy_timeout(Duration::ZERO)?;
    match lock.execute_batch("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            Err(Cause::InUse)
        }
        result => Ok(result.map(|()| lock)?),
    }
}

/// Checks a database, changing nothing in it. Opened for writing, SQLite would drop a damaged
/// log without a word, and might write into a file that is not ours.
pub(super) fn inspect(database: &Path) -> Result<(), Cause> {
    let (log, length) = (wal_of(database), writable_length(database)?);
    if writable_length(&log)? > 0 && length == 0 {
        return Err(Cause::Damaged("only its latest changes are there".to_owned()));
    }
    if length == 0 && spare::path_of(database).exists() {
        return Err(Cause::Damaged("it is empty or missing".to_owned()));
    }
    if length == 0 {
        return Ok(());
    }
    let db = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let verdict = db.map_err(Cause::from).and_then(|db| {
        schema::check(&db)?;
        Ok(db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?)
    });
    match verdict {
        Ok(verdict) if verdict != "ok" => {
            Err(Cause::Damaged("part of it is unreadable".to_owned()))
        }
        Ok(_) if wal::is_damaged(&log)? => {
            Err(Cause::Damaged("some of its latest changes are unreadable".to_owned()))
        }
        Ok(_) => Ok(()),
        Err(Cause::DamagedRecord(why)) => Err(Cause::Damaged(why)),
        Err(cause) => Err(cause),
    }
}

/// 0 for a file that is not there.
fn writable_length(path: &Path) -> io::Result<u64> {
    match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
        file => Ok(file?.metadata()?.len()),
    }
}

/// Where SQLite says only that it cannot open a file, the system may say why.
pub(super) fn why_no_file_can_be_made(folder: &Path) -> Option<Cause> {
    let trial = folder.join("trial.tmp");
    File::create_new(&trial).and_then(|_| fs::remove_file(&trial)).err().map(Cause::from)
}
