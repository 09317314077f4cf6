//! A scenario as one zip file.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use sandtable_text::Diagnostic;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files::{
    PHOTO_FILE, RULES_FILE, SCENARIO_FILE, check_photo, limit_of, read_within, too_large,
};

/// The largest that is read, packed or unpacked.
pub const ARCHIVE_MB: usize = 24;

const MOST_FILES: usize = 60;

/// Each file's contents, by its name.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn pack(files: &Files) -> Result<Vec<u8>, Diagnostic> {
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok::<_, io::Error>(zip.finish()?.into_inner())
    };
    pack().map_err(|error| Diagnostic::new(format!("the scenario cannot be packed: {error}")))
}

/// Takes the files that lie beside the outermost `scenario.toml` and belong in a scenario. No path
/// in the archive is ever used as a path, so nothing can be written elsewhere.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Files, Diagnostic> {
    let unread = |error: zip::result::ZipError| {
        Diagnostic::new(format!("this is not a scenario's zip file: {error}"))
            .help("in the workshop, “Save as one file” makes one")
    };
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unread)?;
    let mut paths = Vec::new();
    for nth in 0..zip.len() {
        let entry = zip.by_index_raw(nth).map_err(unread)?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        paths.extend(entry.is_file().then(|| (folder.to_owned(), name.to_owned(), nth)));
    }
    let outermost = paths.iter().filter(|it| it.1 == SCENARIO_FILE).min_by_key(|it| it.0.len());
    let (folder, mut files) = (outermost.map(|it| it.0.clone()), Files::new());
    for (_, name, nth) in paths.into_iter().filter(|it| Some(&it.0) == folder.as_ref()) {
        let Some(limit) = limit_of(&name) else { continue };
        let contents = read_within(zip.by_index(nth).map_err(unread)?, &name, limit)?;
        if files.insert(name.clone(), contents).is_some() || files.len() > MOST_FILES {
            let message =
                format!("a scenario has at most {MOST_FILES} files, and only one called {name}");
            return Err(Diagnostic::new(message));
        }
        if files.values().map(Vec::len).sum::<usize>() > ARCHIVE_MB << 20 {
            return Err(too_large("the unpacked scenario", ARCHIVE_MB));
        }
    }
    files.get(PHOTO_FILE).map_or(Ok(()), |it| check_photo(it))?;
    match [SCENARIO_FILE, RULES_FILE].into_iter().find(|it| !files.contains_key(*it)) {
        Some(name) => Err(Diagnostic::new(format!("this zip file has no {name}"))),
        None => Ok(files),
    }
}
