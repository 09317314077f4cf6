//! A database file of any version, in any state, opened so that nothing in it can change.
//!
//! Opened for writing, SQLite would fold a log into a damaged file, or into one that is not ours.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::Connection;

use super::error::Cause;
use super::games::{self, Head, WholeGame};
use super::schema::{self, Host, VERSION, column};
use super::series::StoredSeries;
use super::version1::Version1;

/// Reads one version's tables into today's records. A migration is one of these.
pub(super) trait Reader: Sync {
    fn host(&self, db: &Connection) -> Result<Host, Cause>;
    fn title(&self, db: &Connection, id: &str) -> Option<String>;
    fn game(&self, db: &Connection, id: &str) -> Result<WholeGame, Cause>;
    fn series(&self, db: &Connection, id: &str) -> Result<StoredSeries, Cause>;
}

/// The reader of each version, from 1.
const READERS: [&dyn Reader; VERSION as usize] = [&Version1, &Today];

struct Today;

impl Reader for Today {
    fn host(&self, db: &Connection) -> Result<Host, Cause> {
        Host::read(db)
    }

    fn title(&self, db: &Connection, id: &str) -> Option<String> {
        Some(Head::read(db, id).ok()??.title)
    }

    fn game(&self, db: &Connection, id: &str) -> Result<WholeGame, Cause> {
        WholeGame::read(db, id)
    }

    fn series(&self, db: &Connection, id: &str) -> Result<StoredSeries, Cause> {
        let series = schema::record::<StoredSeries>(db, "series", id)?;
        series.filter(|series| series.id == id).ok_or_else(Cause::unreadable_record)
    }
}

pub(super) struct Source {
    pub(super) db: Connection,
    pub(super) reader: &'static dyn Reader,
    pub(super) version: i64,
    pub(super) host: Option<Host>,
    /// What is wrong with it, if anything.
    pub(super) damage: Option<String>,
}

impl Source {
    /// Fails if nothing can be read from the file. An empty one gives `None`.
    pub(super) fn open(path: &Path) -> Result<Option<Self>, Cause> {
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let db = schema::open_to_read(path)?;
        // With this, SQLite will read a file that is shorter than its header says.
        db.execute_batch("PRAGMA writable_schema = ON")?;
        let Some(version) = version(&db).map_err(Cause::in_a_file)? else { return Ok(None) };
        let reader = READERS[version as usize - 1];
        let mut source = Self { host: reader.host(&db).ok(), db, reader, version, damage: None };
        source.damage = match source.verify(path).map_err(Cause::in_a_file) {
            Err(Cause::Damaged(why)) => Some(why),
            verdict => verdict.map(|()| None)?,
        };
        Ok(Some(source))
    }

    /// The host's record, if the file is sound and of today's version.
    pub(super) fn sound_host(&self) -> Option<&Host> {
        self.host.as_ref().filter(|_| self.damage.is_none() && self.version == VERSION)
    }

    /// An older version's records are checked as they are migrated.
    fn verify(&self, path: &Path) -> Result<(), Cause> {
        // A connection of its own, which forgives nothing.
        let db = &schema::open_to_read(path)?;
        if !is_well_formed(db)? {
            return Err(Cause::unreadable_record());
        }
        if self.version < VERSION {
            return Ok(());
        }
        if !schema::has_todays_tables(db)? || column::<i64>(db, "PRAGMA auto_vacuum", [])? != [1] {
            return Err(Cause::unreadable_record());
        }
        Host::read(db)?;
        self.ids("series").iter().try_for_each(|id| Today.series(db, id).map(drop))?;
        self.ids("games").iter().try_for_each(|id| games::verify(db, id))
    }

    /// As many of a table's ids as can be read, from its index and from its rows.
    pub(super) fn ids(&self, table: &str) -> BTreeSet<String> {
        let read = |how: &str| -> Option<Vec<String>> {
            let mut query = self.db.prepare(&format!("SELECT id FROM {table} {how}")).ok()?;
            Some(query.query_map([], |row| row.get(0)).ok()?.map_while(Result::ok).collect())
        };
        ["ORDER BY id", "NOT INDEXED"].into_iter().filter_map(read).flatten().collect()
    }
}

fn is_well_formed(db: &Connection) -> Result<bool, Cause> {
    Ok(column::<String>(db, "PRAGMA integrity_check(1)", [])? == ["ok"])
}

/// The version that a file is to be read as, unless it has no tables yet.
fn version(db: &Connection) -> Result<Option<i64>, Cause> {
    let tables: Vec<String> = column(db, "SELECT name FROM sqlite_schema", [])?;
    let has = |name: &&str| tables.iter().any(|table| table == name);
    let claimed: i64 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if tables.is_empty() && claimed == 0 {
        return Ok(None);
    }
    if ["host", "frames", "parts", "series"].into_iter().filter(has).count() < 2 {
        return Err(if is_well_formed(db)? { Cause::Foreign } else { Cause::unreadable_record() });
    }
    // No checksum covers the version. One that is a single bit from its tables' is a flipped bit,
    // unless it is the next to come, which may be real.
    let flipped = (claimed ^ VERSION) as u32;
    let flipped = flipped.is_power_of_two() && claimed != VERSION + 1;
    match claimed {
        1..=VERSION => Ok(Some(claimed)),
        ..=0 => Err(Cause::Damaged("it has no version".to_owned())),
        _ if flipped && schema::has_todays_tables(db)? => {
            Err(Cause::Damaged("its version is wrong".to_owned()))
        }
        _ => Err(Cause::Newer),
    }
}
