//! Saved games, in SQLite. Every call here blocks.
//!
//! There are two files with the same contents, the database and its spare. `writer` makes each
//! change in both, and `opening` checks both at the start. Whatever is not a sound database of
//! today's version is read by a `source`, and `rebuild` makes a new one from what they give.

mod error;
mod folder;
mod games;
mod opening;
mod packing;
mod rebuild;
mod records;
mod schema;
mod series;
mod source;
mod spare;
mod version1;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::Connection;
use sandtable_text::Diagnostic;
use serde::Serialize;

use error::Cause;
pub(crate) use error::StoreError;
use folder::DATABASE;
pub(crate) use records::{
    Additions, Chair, GameSetup, GivenBy, JournalEntry, Pending, Record, Standing,
};
pub(crate) use series::{Enrolment, Fixture, Played, PortableSeries, SeriesRecord};
use writer::{Room, Writer};

pub(crate) struct Store {
    path: PathBuf,
    /// The host's key, which lasts as long as the database, so that a bookmark goes on working.
    pub(crate) key: String,
    /// What became of the games, if the database was found damaged.
    pub(crate) rescue: Option<Diagnostic>,
    writer: Writer,
    _lock: Mutex<Connection>,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, Diagnostic> {
        Self::try_open(folder).map_err(|cause| {
            let cause = match cause {
                Cause::Other(_) => folder::why_no_file_can_be_made(folder).unwrap_or(cause),
                plain => plain,
            };
            cause.at(&folder.join(DATABASE)).stopping("games cannot be kept")
        })
    }

    fn try_open(folder: &Path) -> Result<Self, Cause> {
        folder::make_private(folder)?;
        let lock = Mutex::new(folder::lock(folder)?);
        let opening::Opened { db, spare, host, news } = opening::open(folder)?;
        let (key, writer) = (host.key.clone(), Writer::start(db, spare, host)?);
        Ok(Self { path: folder.join(DATABASE), key, rescue: news, writer, _lock: lock })
    }

    /// Reads the database as it stands at one moment, or the spare if it has been damaged since
    /// the start. In WAL mode a reader waits for nobody, and nobody waits for it.
    fn look<T>(&self, read: impl Fn(&Connection) -> Result<T, Cause>) -> Result<T, StoreError> {
        let look_in = |path: &Path| read(&*schema::open_to_read(path)?.transaction()?);
        let found = look_in(&self.path).or_else(|cause| match self.writer.spare_is_current() {
            true => look_in(&spare::path_of(&self.path)).or(Err(cause)),
            false => Err(cause),
        });
        found.map_err(|cause| cause.at(&self.path))
    }

    /// The work is done once in each file, and must do the same in both.
    fn write(
        &self,
        room: Room,
        work: impl Fn(&Connection) -> Result<(), Cause> + Send + 'static,
    ) -> Result<(), StoreError> {
        self.writer.write(Box::new(work), room).map_err(|cause| cause.at(&self.path))
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map here has keys other than text")
}

/// Milliseconds since 1970.
fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
