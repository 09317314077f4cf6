//! The files that a scenario's folder may hold, and reading and writing one whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use sandtable_text::Diagnostic;

use crate::sheets::SHEET_MB;

/// The ground and the forces.
pub const SCENARIO_FILE: &str = "scenario.toml";
/// The rules.
pub const RULES_FILE: &str = "rules.dice";
pub(crate) const PHOTO_FILE: &str = "photo.jpg";

/// The largest photo that is kept.
pub const PHOTO_MB: usize = 8;

/// Whether a name can mean only something directly inside a folder, on any system.
pub(crate) fn is_plain(name: &str) -> bool {
    let is_allowed = |it: char| it.is_alphanumeric() || "-_ .,'()&+".contains(it);
    (1..=120).contains(&name.len())
        && name.chars().all(is_allowed)
        && !name.starts_with('.')
        && !name.ends_with(['.', ' '])
}

/// The most megabytes that a file may have, if it is one that belongs in a scenario.
pub(crate) fn limit_of(name: &str) -> Option<usize> {
    let ending = name.rsplit_once('.').filter(|_| is_plain(name))?.1.to_lowercase();
    match &*ending {
        _ if name == PHOTO_FILE => Some(PHOTO_MB),
        _ if name == SCENARIO_FILE => Some(1),
        "dice" => Some(1),
        "csv" | "tsv" | "txt" | "xlsx" | "xlsm" | "xls" | "ods" => Some(SHEET_MB),
        _ => None,
    }
}

pub(crate) fn too_large(name: &str, megabytes: usize) -> Diagnostic {
    Diagnostic::new(format!("{name} is larger than the limit of {megabytes} MB"))
}

pub(crate) fn cannot(be: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("{} cannot be {be}: {error}", path.display()))
}

/// Reads no further than the limit.
pub(crate) fn read_within(
    from: impl Read,
    name: &str,
    megabytes: usize,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read = from.take((megabytes << 20) as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| cannot("read", Path::new(name), &error))?;
    if bytes.len() > megabytes << 20 { Err(too_large(name, megabytes)) } else { Ok(bytes) }
}

pub(crate) fn read(path: &Path, megabytes: usize) -> Result<Vec<u8>, Diagnostic> {
    let file = File::open(path).map_err(|error| cannot("read", path, &error))?;
    read_within(file, &path.display().to_string(), megabytes)
}

/// Whenever the power fails, the file is either as it was or as it is to be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|it| it.error)
    };
    write().map_err(|error| cannot("written", path, &error))
}

pub(crate) fn check_photo(bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_a_jpeg = bytes.starts_with(&[0xff, 0xd8, 0xff]);
    if is_a_jpeg { Ok(()) } else { Err(Diagnostic::new("the photo is not a JPEG")) }
}
