//! File names as systems and editors really leave them.

use sandtable_text::Diagnostic;
use sandtable_text::typography::tidy;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// How many of a folder's names are looked through for one that is alike.
const MOST_NAMES: usize = 10_000;

/// The path as it is spelt on the disk. A Mac keeps accents apart from their letters, so a folder
/// that has come from one is not found elsewhere by the name that is typed for it.
pub(crate) fn as_saved(path: &Path) -> PathBuf {
    if path.exists() {
        return path.to_owned();
    }
    path.iter().fold(PathBuf::new(), |folder, part| {
        let typed = folder.join(part);
        let wanted = part.to_str().filter(|part| !part.is_ascii() && !typed.exists()).map(tidy);
        let alike = wanted.and_then(|wanted| names_in(&folder).find(|name| tidy(name) == wanted));
        alike.map_or(typed, |name| folder.join(name))
    })
}

/// The error for a file that is not there. It may be, as `rules.dice.txt` or `Rules (1).dice`.
pub(crate) fn missing(path: &Path) -> Diagnostic {
    let error = Diagnostic::new(format!("there is no file {}", path.display()));
    let (Some(folder), Some(stem)) = (path.parent(), path.file_stem().and_then(OsStr::to_str))
    else {
        return error;
    };
    let stem = stem.to_lowercase();
    let is_alike = |name: &String| {
        let lower = name.to_lowercase();
        lower.strip_prefix(&stem).is_some_and(|rest| rest.starts_with(['.', ' ', '(']))
    };
    let Some(name) = names_in(folder).filter(is_alike).min() else { return error };
    let (found, wanted) = (folder.join(name), path.file_name().unwrap_or_default().display());
    if found == path {
        return error.help("that name is a link to something that is not there");
    }
    let ending = found.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let cure = match &*ending {
        "rtf" | "doc" | "docx" | "odt" | "pages" => {
            format!("save it as plain text, called {wanted}")
        }
        "txt" => format!("rename it {wanted}; your system may hide the .txt that an editor added"),
        _ => format!("rename it {wanted}"),
    };
    error.help(format!("there is {}; if that is the one, {cure}", found.display()))
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.take(MOST_NAMES).filter_map(|entry| entry.file_name().into_string().ok())
}
