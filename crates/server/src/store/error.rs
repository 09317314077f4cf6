//! Why games could not be read or saved, in words for whoever hosts them.

use sandtable_text::Diagnostic;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use rusqlite::{ErrorCode, ffi};

#[derive(Clone, Debug)]
pub(super) enum Cause {
    Full,
    /// The system refused a write, and SQLite does not say why.
    Unwritten,
    ReadOnly,
    InUse,
    Newer,
    /// An SQLite database of some other program's.
    Foreign,
    /// The database itself, with what is wrong.
    Damaged(String),
    /// Likewise, and no game could be got out of it.
    Ruined(String),
    /// What is kept of one game or series.
    DamagedRecord(String),
    /// An error of SQLite's that has nothing to do with the disk.
    Unforeseen(String),
    Other(String),
}

#[derive(Clone, Debug)]
pub(crate) struct StoreError {
    cause: Cause,
    database: PathBuf,
}

impl Cause {
    pub(super) fn unreadable_record() -> Self {
        Self::DamagedRecord("part of it is unreadable".to_owned())
    }

    /// In checking a file, whatever is not the disk's fault or the folder's is damage.
    pub(super) fn in_a_file(self) -> Self {
        match self {
            Self::DamagedRecord(_) | Self::Unforeseen(_) => {
                Self::Damaged("part of it is unreadable".to_owned())
            }
            other => other,
        }
    }

    pub(super) fn at(self, database: &Path) -> StoreError {
        StoreError { cause: self, database: database.to_owned() }
    }
}

impl StoreError {
    /// What has happened, and what to do about it.
    fn words(&self) -> (String, &'static str) {
        const ELSEWHERE: &str = "it has been left as it is; choose another folder with `--data`";
        let (file, folder) = (self.database.display(), self.database.parent());
        let folder = folder.unwrap_or(&self.database).display();
        match &self.cause {
            Cause::Full => (
                format!("the disk that holds {file} is full"),
                "make room on it; nothing that was saved is lost",
            ),
            Cause::Unwritten => (
                format!("the disk that holds {file} is full, or failing"),
                "make room on it, or copy the folder to another; nothing that was saved is lost",
            ),
            Cause::ReadOnly => (
                format!("Sandtable cannot write in {folder}"),
                "let it write that folder and its files, or choose another with `--data`",
            ),
            Cause::InUse => (
                format!("another `sandtable serve` is using {folder}"),
                "stop that one, or choose another folder with `--data`",
            ),
            Cause::Newer => (
                format!("{file} was written by a newer version of Sandtable"),
                "it has been left as it is; use that version, or another folder with `--data`. If \
                 no newer one has run here, move that file away, and the spare copy will be used",
            ),
            Cause::Foreign => (format!("{file} is another program's database"), ELSEWHERE),
            Cause::Damaged(why) => (
                format!("{file} is damaged ({why})"),
                "start `sandtable serve` again, and it will mend it from the spare copy",
            ),
            Cause::Ruined(why) => (
                format!("{file} is damaged ({why}), and no game in it can be read"),
                "it has been left as it is; put back a copy of the folder if you have one, or \
                 begin afresh in another with `--data`",
            ),
            Cause::DamagedRecord(why) => (
                format!("its record in {file} is damaged ({why})"),
                "other games are not harmed; if you have an export of this one, import that",
            ),
            Cause::Unforeseen(why) | Cause::Other(why) => (
                format!("{file} cannot be used: {why}"),
                "if that lasts, choose another folder with `--data`",
            ),
        }
    }

    /// Whether it is one game's trouble alone.
    pub(crate) fn is_of_one_record(&self) -> bool {
        matches!(self.cause, Cause::DamagedRecord(_))
    }

    /// Sentences for someone who wants to open a game.
    pub(crate) fn of_a_game(&self) -> String {
        format!("This game cannot be read: {self}.")
    }

    /// The error, after words that say what could not be done.
    pub(crate) fn stopping(&self, what: &str) -> Diagnostic {
        let (happened, advice) = self.words();
        Diagnostic::new(format!("{what}: {happened}")).help(advice)
    }
}

/// The end of a sentence and the whole of another, without the last full stop.
impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (happened, advice) = self.words();
        write!(f, "{happened}. {}{}", advice[..1].to_uppercase(), &advice[1..])
    }
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        // What does not come from SQLite is a row that is missing, or not of its column's type.
        let Some(&ffi::Error { code, extended_code }) = error.sqlite_error() else {
            return Self::DamagedRecord(error.to_string());
        };
        match (code, extended_code) {
            (ErrorCode::DiskFull, _) => Self::Full,
            (_, ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_FSYNC | ffi::SQLITE_IOERR_SHMSIZE) => {
                Self::Unwritten
            }
            (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => Self::ReadOnly,
            (ErrorCode::DatabaseCorrupt, _) => Self::Damaged("part of it is unreadable".to_owned()),
            (ErrorCode::NotADatabase, _) => Self::Damaged("it is not a database".to_owned()),
            (ErrorCode::Unknown | ErrorCode::TooBig | ErrorCode::TypeMismatch, _) => {
                Self::Unforeseen(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::Full,
            PermissionDenied | ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        Self::DamagedRecord(error.to_string())
    }
}
