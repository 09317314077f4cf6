//! Saved games, in SQLite. Every call here blocks.

mod records;
mod schema;
mod series;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fmt, fs, io};

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};
use sandtable_dice::Diagnostic;
use serde::Serialize;
use serde_json::from_str;

use crate::protocol::{GameEntry, SeatEntry};
use crate::token;
pub(crate) use records::{Additions, Chair, Charter, Deed, Giver, Pending, Record, Standing};
pub(crate) use series::{Enrolment, Fixture, Played, SeriesRecord};
use writer::Writer;

const DATABASE: &str = "games.sqlite";
const LOCK: &str = "server.lock";

/// Why the database could not be read or written.
#[derive(Clone, Debug)]
pub(crate) struct StoreError(String);

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for StoreError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) struct Store {
    path: PathBuf,
    /// The host's key, which lasts as long as the database, so that a bookmark goes on working.
    pub(crate) key: String,
    writer: Writer,
    _lock: Mutex<Connection>,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, Diagnostic> {
        Self::try_open(folder).map_err(|why| {
            Diagnostic::new(format!("games cannot be kept in {}: {why}", folder.display()))
                .help("choose another folder with `--data`")
        })
    }

    fn try_open(folder: &Path) -> Result<Self, StoreError> {
        make_private_folder(folder)?;
        let (lock, path) = (lock(&folder.join(LOCK))?, folder.join(DATABASE));
        let mut db = Connection::open(&path)?;
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;",
        )?;
        schema::migrate(&mut db)?;
        let first_key = "INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)";
        db.execute(first_key, [token::secret()])?;
        let key = db.query_row("SELECT key FROM host", [], |row| row.get(0))?;
        Ok(Self { path, key, writer: Writer::start(db)?, _lock: Mutex::new(lock) })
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
        self.writer.write(move |db| {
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
        self.writer.write(move |db| {
            series::part_with(db, &id)?;
            db.execute("DELETE FROM games WHERE id = ?", [id]).map(drop)
        })
    }

    /// A whole game, as it stood at one moment.
    pub(crate) fn read(&self, id: &str) -> Result<Option<Record>, StoreError> {
        let mut db = self.reader()?;
        let db = db.transaction()?;
        let head = "SELECT charter, standing FROM games JOIN charters ON game = id WHERE id = ?";
        let head = db.query_row(head, [id], |row| <(String, String)>::try_from(row)).optional()?;
        let Some((charter, standing)) = head else { return Ok(None) };
        let frames: Vec<Vec<u8>> =
            column(&db, "SELECT frame FROM frames WHERE game = ? ORDER BY number", id)?;
        let frames = frames.iter().map(|frame| Ok(from_str(&unpack(frame)?)?));
        let journal: Vec<String> =
            column(&db, "SELECT deed FROM journal WHERE game = ? ORDER BY entry", id)?;
        Ok(Some(Record {
            charter: from_str(&charter)?,
            standing: from_str(&standing)?,
            frames: frames.collect::<Result<_, StoreError>>()?,
            requests: column(&db, "SELECT id FROM requests WHERE game = ?", id)?,
            journal: journal.iter().map(|deed| from_str(deed)).collect::<Result<_, _>>()?,
        }))
    }

    pub(crate) fn snapshot(&self, id: &str, frame: u32) -> Result<String, StoreError> {
        let query = "SELECT state FROM snapshots WHERE game = ? AND frame = ?";
        unpack(&self.reader()?.query_row(query, params![id, frame], |it| it.get::<_, Vec<u8>>(0))?)
    }

    /// The last played first. A game that cannot be read does not hide the others.
    pub(crate) fn list(&self) -> Result<Vec<GameEntry>, StoreError> {
        let db = self.reader()?;
        let mut query = db.prepare(
            "SELECT id, title, seat_names, created, updated, standing FROM games
             ORDER BY updated DESC, rowid DESC",
        )?;
        let rows = query.query_map([], |row| row.try_into())?.collect::<Result<Vec<_>, _>>()?;
        Ok(rows.into_iter().filter_map(entry).collect())
    }

    /// In WAL mode a reader waits for nobody, and nobody waits for it.
    fn reader(&self) -> rusqlite::Result<Connection> {
        Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }
}

fn entry(row: (String, String, String, i64, i64, String)) -> Option<GameEntry> {
    let (id, title, names, created, updated, standing) = row;
    let (names, standing): (Vec<String>, Standing) =
        (from_str(&names).ok()?, from_str(&standing).ok()?);
    let seats = standing.seats().zip(names);
    let seats = seats.map(|((seat, it), name)| SeatEntry { seat, name, holder: it.holder.clone() });
    Some(GameEntry {
        id,
        title,
        created: created as u64,
        updated: updated as u64,
        seats: seats.collect(),
        watch_only: standing.base.is_none(),
        stage: standing.stage,
        outcome: standing.outcome,
        master: standing.master,
    })
}

fn column<T: FromSql>(db: &Connection, query: &str, id: &str) -> rusqlite::Result<Vec<T>> {
    db.prepare(query)?.query_map([id], |row| row.get(0))?.collect()
}

/// The folder holds every token and seed, so a new one is its owner's alone.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Two servers would each play their own copy of a game. The system frees this lock however the
/// process ends.
fn lock(path: &Path) -> Result<Connection, StoreError> {
    let lock = Connection::open(path)?;
    lock.busy_timeout(Duration::ZERO)?;
    match lock.execute_batch("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            Err(StoreError("another `sandtable serve` is using that folder".to_owned()))
        }
        result => Ok(result.map(|()| lock)?),
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map here has keys other than text")
}

fn pack(text: &str) -> Vec<u8> {
    compress_to_vec_zlib(text.as_bytes(), 1)
}

fn unpack(bytes: &[u8]) -> Result<String, StoreError> {
    let bytes = decompress_to_vec_zlib(bytes).map_err(|error| StoreError(error.to_string()))?;
    Ok(String::from_utf8(bytes)?)
}
