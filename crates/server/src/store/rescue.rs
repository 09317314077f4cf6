//! Makes a new database of the games that are whole in a damaged one, which is set aside as it is,
//! and of any others that the spare copy has.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use sandtable_dice::Diagnostic;

use super::error::Cause;
use super::folder::{DATABASE, make_private, wal_of};
use super::{reading, schema, spare};

/// A table is given up after this many rows running that cannot be read: more than hang from any
/// one page.
const LONGEST_GAP: i64 = 20_000;

/// The part of a file that says that it is SQLite's.
const HEADER: u64 = 100;

struct Tally {
    /// How many games the new database has.
    whole: usize,
    /// How many of those came from the spare copy.
    restored: usize,
    /// The titles of the games that are known to be lost.
    lost: Vec<String>,
}

/// Gives the news for the host. On an error, nothing in the folder has changed.
pub(super) fn rescue(folder: &Path, why: &str) -> Result<Diagnostic, Cause> {
    let (database, bench) = (folder.join(DATABASE), folder.join("rescue-in-progress"));
    _ = fs::remove_dir_all(&bench);
    make_private(&bench)?;
    let done = salvage(&database, &bench).and_then(|tally| match tally.whole {
        0 => Err(Cause::Ruined(why.to_owned())),
        _ => Ok((tally, swap(folder, &bench.join(DATABASE))?)),
    });
    _ = fs::remove_dir_all(&bench);
    let (Tally { whole, restored, lost }, aside) = done?;
    let rescued = if whole == 1 { "1 game was".to_owned() } else { format!("{whole} games were") };
    let mut news = Diagnostic::new(format!(
        "{} was damaged ({why}), and {rescued} rescued",
        database.display()
    ));
    if restored > 0 {
        news = news.help(format!(
            "{restored} came from the spare copy, made when the server last started or stopped"
        ));
    }
    if !lost.is_empty() {
        news = news.help(format!("these could not be read: {}", lost.join("; ")));
    }
    Ok(news
        .help("if a game or its latest moves are missing, import an export of it, if you have one")
        .help(format!("the damaged files are kept as they were, in {}", aside.display())))
}

/// Works on a copy, and leaves the new database on the `bench`.
fn salvage(database: &Path, bench: &Path) -> Result<Tally, Cause> {
    let (fresh, copy) = (bench.join(DATABASE), bench.join("copy.sqlite"));
    let mut new = Connection::open(&fresh)?;
    new.execute_batch("PRAGMA journal_mode = WAL")?;
    schema::migrate(&mut new)?;
    drop(new);
    copy_with_header(database, &copy, &fresh)?;
    unless_missing(fs::copy(wal_of(database), wal_of(&copy)))?;

    let (mut old, mut new) = (Connection::open(&copy)?, Connection::open(&fresh)?);
    // With this, SQLite will read a file that is shorter than its header says.
    _ = old.execute_batch("PRAGMA writable_schema = ON");
    _ = schema::migrate(&mut old);
    new.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = OFF")?;
    let has_spare = unless_damaged(spare::attach(&new, database, bench))?;
    let work = new.transaction()?;
    let tables =
        "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite%'";
    for (table, without_rowid) in rows::<(String, bool)>(&work, tables)? {
        copy_rows(&old, &work, &table, without_rowid)?;
    }
    let tally = keep_whole_games(&work, has_spare)?;
    work.commit()?;
    Ok(tally)
}

/// Copies a file, with the header of `model` if its own is spoilt.
fn copy_with_header(from: &Path, to: &Path, model: &Path) -> Result<(), Cause> {
    unless_missing(fs::copy(from, to))?;
    let header = |path| -> io::Result<Vec<u8>> {
        let mut header = Vec::new();
        File::open(path)?.take(HEADER).read_to_end(&mut header).map(|_| header)
    };
    let (own, mut sound) = (header(to).unwrap_or_default(), header(model)?);
    // These give the format and the size of a page, and then the encoding.
    if [0..24, 44..48, 56..60].into_iter().any(|it| own.get(it.clone()) != sound.get(it)) {
        // With no count of pages, SQLite goes by the file's length.
        sound[28..32].fill(0);
        File::options().write(true).create(true).truncate(false).open(to)?.write_all(&sound)?;
    }
    Ok(())
}

/// Copies the rows that can be read, stepping over those that cannot.
fn copy_rows(
    old: &Connection,
    new: &Connection,
    table: &str,
    without_rowid: bool,
) -> Result<(), Cause> {
    let width = new.prepare(&format!("SELECT * FROM {table}"))?.column_count();
    let places = vec!["?"; width].join(", ");
    let mut insert = new.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?;
    let Ok(mut select) = old.prepare(&match without_rowid {
        true => format!("SELECT *, 0 FROM {table} WHERE ? = 0"),
        false => format!("SELECT *, rowid FROM {table} WHERE rowid >= ? ORDER BY rowid"),
    }) else {
        return Ok(());
    };
    let (mut from, mut last) = (0, 0_i64);
    while from <= last.saturating_add(LONGEST_GAP) && from < i64::MAX {
        let mut found = select.query([from])?;
        loop {
            let row = match found.next() {
                Ok(Some(row)) => row,
                Ok(None) => return Ok(()),
                Err(_) => break,
            };
            last = last.max(row.get(width).unwrap_or(last));
            let values = (0..width).map(|at| row.get(at).unwrap_or(Value::Null));
            // A row that is not of its table's types is left out like any other that is damaged.
            unless_damaged(insert.execute(params_from_iter(values)).map_err(Cause::from))?;
        }
        from = from.max(last).saturating_add(1);
    }
    Ok(())
}

/// Says whether something was done. Only a disk that takes no more ends the rescue.
fn unless_damaged<T>(result: Result<T, Cause>) -> Result<bool, Cause> {
    match result {
        Err(cause @ (Cause::Full | Cause::Unwritten)) => Err(cause),
        other => Ok(other.is_ok()),
    }
}

fn keep_whole_games(db: &Connection, has_spare: bool) -> Result<Tally, Cause> {
    let mut lost = BTreeMap::new();
    let own = drop_broken_games(db, &mut lost)?;
    if has_spare {
        let missing = "SELECT id FROM spare.games WHERE id NOT IN (SELECT id FROM main.games)";
        for (id,) in rows::<(String,)>(db, missing).unwrap_or_default() {
            if unless_damaged(spare::restore(db, &id))? {
                lost.remove(&id);
            }
        }
        unless_damaged(spare::restore_the_rest(db))?;
    }
    let whole = drop_broken_games(db, &mut lost)?;
    db.execute_batch(
        "DELETE FROM series_games WHERE series NOT IN (SELECT id FROM series)
         OR game NOTNULL AND game NOT IN (SELECT id FROM games)",
    )?;
    Ok(Tally { whole, restored: whole - own, lost: lost.into_values().collect() })
}

/// Gives how many games are left, and notes the title of each that is dropped, by its id.
fn drop_broken_games(db: &Connection, lost: &mut BTreeMap<String, String>) -> Result<usize, Cause> {
    let mut whole = 0;
    for (id, title) in rows::<(String, String)>(db, "SELECT id, title FROM games")? {
        let record = reading::record(db, &id).ok().flatten();
        let base = record.map(|record| record.standing.base);
        if base.is_some_and(|base| base.is_none_or(|it| reading::snapshot(db, &id, it).is_ok())) {
            whole += 1;
        } else {
            db.execute("DELETE FROM games WHERE id = ?", [&id])?;
            lost.insert(id, title);
        }
    }
    for table in ["charters", "frames", "snapshots", "journal", "requests"] {
        db.execute(&format!("DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)"), [])?;
    }
    Ok(whole)
}

fn rows<T>(db: &Connection, query: &str) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    db.prepare(query)?.query_map([], |row| row.try_into())?.collect()
}

/// Moves the damaged files to a new folder, which it gives, and puts `fresh` in their place.
fn swap(folder: &Path, fresh: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| folder.join(format!("damaged-{number}")));
    let aside = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    make_private(&aside)?;
    for suffix in ["", "-wal", "-shm"] {
        let name = format!("{DATABASE}{suffix}");
        unless_missing(fs::rename(folder.join(&name), aside.join(&name)))?;
    }
    fs::rename(fresh, folder.join(DATABASE))?;
    Ok(aside)
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<()> {
    result.map(drop).or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
}
