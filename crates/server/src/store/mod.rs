//! Saved games, in SQLite. Every call here blocks.

mod error;
mod folder;
mod reading;
mod records;
mod rescue;
mod schema;
mod series;
mod spare;
mod wal;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use miniz_oxide::deflate::compress_to_vec_zlib;
use rusqlite::{Connection, OpenFlags, OptionalExtension, params};
use sandtable_dice::Diagnostic;
use serde::Serialize;

use crate::protocol::GameEntry;
use crate::token;
use error::Cause;
pub(crate) use error::StoreError;
use folder::DATABASE;
pub(crate) use records::{Additions, Chair, Charter, Deed, Giver, Pending, Record, Standing};
pub(crate) use series::{Enrolment, Fixture, Played, SeriesRecord};
use writer::Writer;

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

    /// It need write only to a new or an older database, so that a full disk does not stop it.
    fn try_open(folder: &Path) -> Result<Self, Cause> {
        folder::make_private(folder)?;
        let (lock, path) = (folder::lock(folder)?, folder.join(DATABASE));
        let rescue = match folder::inspect(&path) {
            Err(Cause::Damaged(why)) => Some(rescue::rescue(folder, &why)?),
            sound => sound.map(|()| None)?,
        };
        let mut db = Connection::open(&path)?;
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;",
        )?;
        schema::migrate(&mut db)?;
        let key = match db.query_row("SELECT key FROM host", [], |row| row.get(0)).optional()? {
            Some(key) => key,
            None => {
                let key = token::secret();
                db.execute("INSERT INTO host VALUES (?)", [&key]).map(|_| key)?
            }
        };
        spare::renew(&path);
        Ok(Self { path, key, rescue, writer: Writer::start(db)?, _lock: Mutex::new(lock) })
    }

    /// Saves a change to a game, whole or not at all. A new game comes with its charter.
    pub(crate) fn save(
        &self,
        id: &str,
        charter: Option<&Charter>,
        standing: &Standing,
        additions: &Additions,
    ) -> Result<(), StoreError> {
        let (id, standing, request) = (id.to_owned(), json(standing), additions.request.clone());
        let charter = charter.map(|charter| {
            let names: Vec<_> = charter.info.about.seats.iter().map(|seat| &seat.name).collect();
            (charter.info.title.clone(), json(&names), json(charter))
        });
        let frames = additions.frames.iter().map(|full| (full.frame.number, pack(&json(full))));
        let snapshots = additions.snapshots.iter().map(|(frame, state)| (*frame, pack(state)));
        let (frames, snapshots): (Vec<_>, Vec<_>) = (frames.collect(), snapshots.collect());
        let journal: Vec<_> = additions.journal.iter().map(json).collect();
        let enrolment = additions.enrolment.clone();
        self.write(move |db| {
            let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
                db.prepare_cached(sql)?.execute(values).map(drop)
            };
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
            let now = now as i64;
            if let Some((title, names, charter)) = charter {
                run(
                    "INSERT INTO games VALUES (?, ?, ?, ?, 0, '')",
                    params![id, title, names, now],
                )?;
                run("INSERT INTO charters VALUES (?, ?)", params![id, charter])?;
            }
            enrolment.map_or(Ok(()), |it| it.write(db, &id))?;
            let update = "UPDATE games SET updated = ?, standing = ? WHERE id = ?";
            run(update, params![now, standing, id])?;
            for (number, frame) in frames {
                run("INSERT INTO frames VALUES (?, ?, ?)", params![id, number, frame])?;
            }
            for (frame, state) in snapshots {
                run("INSERT INTO snapshots VALUES (?, ?, ?)", params![id, frame, state])?;
            }
            for deed in journal {
                run("INSERT INTO journal (game, deed) VALUES (?, ?)", params![id, deed])?;
            }
            request.map_or(Ok(()), |it| run("INSERT INTO requests VALUES (?, ?)", params![id, it]))
        })
    }

    pub(crate) fn delete(&self, id: &str) -> Result<(), StoreError> {
        let id = id.to_owned();
        self.write(move |db| {
            series::part_with(db, &id)?;
            db.execute("DELETE FROM games WHERE id = ?", [id]).map(drop)
        })
    }

    /// A whole game, as it stood at one moment.
    pub(crate) fn read(&self, id: &str) -> Result<Option<Record>, StoreError> {
        self.look(|db| reading::record(db, id))
    }

    pub(crate) fn snapshot(&self, id: &str, frame: u32) -> Result<String, StoreError> {
        self.look(|db| reading::snapshot(db, id, frame))
    }

    /// The last played first. A game that cannot be read does not hide the others.
    pub(crate) fn list(&self) -> Result<Vec<GameEntry>, StoreError> {
        self.look(|db| reading::list(db, |cause| cause.at(&self.path).of_a_game()))
    }

    /// Reads the database as it stands at one moment. In WAL mode a reader waits for nobody, and
    /// nobody waits for it.
    fn look<T>(&self, read: impl FnOnce(&Connection) -> Result<T, Cause>) -> Result<T, StoreError> {
        let db = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY);
        let found = db.map_err(Cause::from).and_then(|mut db| read(&*db.transaction()?));
        found.map_err(|cause| cause.at(&self.path))
    }

    fn write(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<(), StoreError> {
        self.writer.write(work).map_err(|cause| cause.at(&self.path))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        spare::renew(&self.path);
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map here has keys other than text")
}

fn pack(text: &str) -> Vec<u8> {
    compress_to_vec_zlib(text.as_bytes(), 1)
}
