//! The data folder: its lock, and moving its files so that a kill at any moment loses none.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode};

use super::error::Cause;
use super::source::Source;
use super::spare;

pub(super) const DATABASE: &str = "games.sqlite";
const LOCK: &str = "server.lock";

/// The extension of a database that is finished, and not yet in its place.
const READY: &str = "sqlite-ready";

/// What SQLite adds to a database's name for its latest changes, and for its index of them.
const LOG: &str = "-wal";
const LOG_INDEX: &str = "-shm";

fn with_ending(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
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

/// Sees that the database's files may be written, and says whether it was closed in good order.
pub(super) fn check_is_writable(database: &Path) -> io::Result<bool> {
    let length = |path: &Path| match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
        file => Ok::<_, io::Error>(file?.metadata()?.len()),
    };
    length(database)?;
    Ok(length(&with_ending(database, LOG))? == 0)
}

pub(super) fn remove_logs(database: &Path) -> io::Result<()> {
    [LOG, LOG_INDEX].iter().try_for_each(|it| if_there(fs::remove_file(with_ending(database, it))))
}

/// A name for a new folder, such as `damaged-1`.
pub(super) fn unused(folder: &Path, name: &str) -> PathBuf {
    let mut names = (1..).map(|number| folder.join(format!("{name}-{number}")));
    names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Moves a database and its log to a folder, which is made if there is anything to put in it.
pub(super) fn move_into(aside: &Path, database: &Path) -> io::Result<()> {
    for path in ["", LOG, LOG_INDEX].map(|ending| with_ending(database, ending)) {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            make_private(aside)?;
            fs::rename(&path, aside.join(path.file_name().unwrap_or_default()))?;
        }
        if_there(fs::remove_file(path))?;
    }
    Ok(())
}

/// Reads a new file back, and sees that it is on the disk. It is given its log here, since a kill
/// while that was being done would leave a file that could not be opened for reading.
pub(super) fn verify_and_flush(draft: &Path) -> Result<(), Cause> {
    if Source::open(draft)?.as_ref().and_then(Source::sound_host).is_none() {
        return Err(Cause::Damaged("part of it is unreadable".to_owned()));
    }
    Connection::open(draft)?
        .execute_batch("PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL")?;
    Ok(File::options().append(true).open(draft)?.sync_all()?)
}

/// A new database that is to take the place of both files, which are set aside as they are.
///
/// That takes several moves. The first gives the finished draft the name of the folder that the
/// old files go to, so a start that finds such a file can make the rest.
pub(super) struct Replacement {
    draft: PathBuf,
    aside: PathBuf,
}

impl Replacement {
    pub(super) fn begin(folder: &Path, name: &str) -> Self {
        let draft = folder.join("games.tmp");
        _ = fs::remove_file(&draft);
        Self { draft, aside: unused(folder, name) }
    }

    pub(super) fn draft(&self) -> &Path {
        &self.draft
    }

    /// Gives the folder that the old files are in, if there were any.
    pub(super) fn finish(self) -> Result<PathBuf, Cause> {
        verify_and_flush(&self.draft)?;
        let ready = self.aside.with_extension(READY);
        fs::rename(&self.draft, &ready)?;
        put_in_place(&ready)?;
        Ok(self.aside.clone())
    }

    pub(super) fn finish_any(folder: &Path) -> io::Result<()> {
        let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
        let paths = paths.collect::<io::Result<Vec<_>>>()?;
        let mut ready = paths.iter().filter(|it| it.extension().is_some_and(|it| it == READY));
        ready.try_for_each(|path| put_in_place(path))
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.draft);
    }
}

fn put_in_place(ready: &Path) -> io::Result<()> {
    let (aside, database) = (ready.with_extension(""), ready.with_file_name(DATABASE));
    move_into(&aside, &database)?;
    move_into(&aside, &spare::path_of(&database))?;
    fs::rename(ready, &database)?;
    // Where a folder cannot be opened as a file, the system keeps its moves without being asked.
    _ = database.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

fn if_there(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
}

/// Where SQLite says only that it cannot open a file, the system may say why.
pub(super) fn why_no_file_can_be_made(folder: &Path) -> Option<Cause> {
    let trial = folder.join("trial.tmp");
    File::create_new(&trial).and_then(|_| fs::remove_file(&trial)).err().map(Cause::from)
}
