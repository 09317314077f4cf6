//! A second copy of the database, in which every change is made too.
//!
//! It is copied afresh only when it has fallen behind, and a copy is verified before it takes the
//! old one's place. So damage to the database never reaches it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::error::Cause;
use super::{folder, schema};

/// A spare that could not be written, as on a full disk, is tried again after this long.
const RETRY: Duration = Duration::from_secs(60);

pub(super) fn path_of(database: &Path) -> PathBuf {
    database.with_file_name("spare.sqlite")
}

pub(super) struct Spare {
    database: PathBuf,
    /// Or when it was last found impossible to keep it current.
    db: Result<Connection, Instant>,
}

impl Spare {
    pub(super) fn open(database: &Path, is_current: bool) -> Self {
        let db = is_current.then(|| connect(database).ok()).flatten().ok_or_else(Instant::now);
        let mut spare = Self { database: database.to_owned(), db };
        spare.renew_if_behind();
        spare
    }

    pub(super) fn is_current(&self) -> bool {
        self.db.is_ok()
    }

    /// Makes a change that the database has committed. If that fails, the games go on.
    pub(super) fn follow(&mut self, change: impl FnOnce(&mut Connection) -> Result<(), Cause>) {
        match self.db.as_mut().map(change) {
            Ok(Err(_)) => self.db = Err(Instant::now()),
            Err(since) if since.elapsed() > RETRY => self.renew_if_behind(),
            _ => {}
        }
    }

    pub(super) fn renew_if_behind(&mut self) {
        if self.db.is_err() {
            let draft = self.database.with_file_name("spare.tmp");
            self.db = self.renew(&draft).map_err(|_| Instant::now());
            _ = fs::remove_file(&draft);
        }
    }

    fn renew(&self, draft: &Path) -> Result<Connection, Cause> {
        let path = path_of(&self.database);
        copy(&self.database, draft)?;
        folder::verify_and_flush(draft)?;
        // The old spare's log must not be taken for the new one's.
        folder::remove_logs(&path)?;
        fs::rename(draft, path)?;
        connect(&self.database)
    }
}

/// A kill loses none of its commits. A power cut may lose the last few, which the database has.
fn connect(database: &Path) -> Result<Connection, Cause> {
    let db = schema::open_to_write(&path_of(database))?;
    db.execute_batch("PRAGMA synchronous = NORMAL")?;
    // Out of step with the database, so that an order seldom waits for both logs to be folded in.
    db.pragma_update(None, "wal_autocheckpoint", 290)?;
    Ok(db)
}

pub(super) fn copy(from: &Path, to: &Path) -> Result<(), Cause> {
    _ = fs::remove_file(to);
    let to = to.as_os_str().as_encoded_bytes();
    schema::open_to_read(from)?.execute("VACUUM INTO CAST(? AS TEXT)", [to])?;
    Ok(())
}
