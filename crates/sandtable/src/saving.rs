//! Writing a file whole or not at all, so that a full disk never spoils the one that it replaces.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sandtable_text::Diagnostic;

use crate::library::cannot;

/// Sees that the file could be written, and leaves all as it was.
pub(crate) fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    Draft::beside(path).map(drop).map_err(|error| cannot("written", path, &error))
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let written = Draft::beside(path).and_then(|draft| match draft {
        Some(draft) => draft.finish(bytes),
        None => fs::write(path, bytes),
    });
    written.map_err(|error| match cannot("written", path, &error) {
        error if path.is_file() => error.help("the file that was there is as it was"),
        error => error,
    })
}

/// A file that is to take another's place. Until it has, dropping it removes it.
struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// None for a device or a pipe, which cannot be replaced.
    fn beside(path: &Path) -> io::Result<Option<Self>> {
        let old = path.metadata().ok();
        match &old {
            Some(old) if !old.is_file() && !old.is_dir() => return Ok(None),
            Some(_) => drop(File::options().append(true).open(path)?),
            None => {}
        }
        // A link goes on pointing at the file.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let path = target.with_file_name(format!(".sandtable-{}.tmp", std::process::id()));
        let draft = Self { file: File::create_new(&path)?, path, target };
        // Some disks keep no permissions.
        old.inspect(|old| _ = draft.file.set_permissions(old.permissions()));
        Ok(Some(draft))
    }

    fn finish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
