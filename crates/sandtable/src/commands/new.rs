//! `sandtable new`

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use sandtable_text::Diagnostic;

use crate::failure::Done;
use crate::library::{BuiltIn, RULES_FILE, SCENARIO_FILE, cannot, file_of, is_dice_file};
use crate::output::Out;
use crate::paths::as_saved;
use crate::scenario::{folder_of, folder_sources, warn_of_namesake};

#[derive(Args)]
pub(crate) struct New {
    /// A built-in scenario or shooting system, or a scenario folder of your own
    name: String,
    /// The folder to put it in; for a shooting system, a .dice file will also do
    #[arg(value_name = "FOLDER")]
    path: PathBuf,
}

impl New {
    pub(crate) fn run(self, out: Out) -> Done {
        let Self { name, path } = self;
        let item = BuiltIn::find(&name).inspect(|_| warn_of_namesake(&name));
        let copies: Vec<(PathBuf, Cow<[u8]>)> = match item {
            Some(BuiltIn::Scenario(folder)) => {
                folder.files.iter().map(|(name, bytes)| (path.join(name), bytes.clone())).collect()
            }
            Some(BuiltIn::System(file)) if is_dice_file(&path) => {
                vec![(path.clone(), file.contents().into())]
            }
            Some(BuiltIn::System(file)) => {
                vec![(
                    path.join(file.path().file_name().unwrap_or_default()),
                    file.contents().into(),
                )]
            }
            None => {
                own_files(&name)?.into_iter().map(|it| (path.join(it.0), it.1.into())).collect()
            }
        };
        // Every name is tried before any is written, so that a refusal leaves no half of a copy.
        if let Some((taken, _)) = copies.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let error = Diagnostic::new(format!("{} is already there", taken.display()));
            return Err(error.help("nothing was copied; choose another place").into());
        }
        create_all(&Vec::from_iter(copies.iter().map(|(path, bytes)| (path.clone(), &**bytes))))?;
        for (path, _) in &copies {
            writeln!(out, "Wrote {}", path.display())?;
        }
        let (command, path) = match item {
            Some(BuiltIn::System(_)) => ("list", &copies[0].0),
            _ if is_for_a_real_table(&path) => ("serve", &path),
            _ => ("playtest", &path),
        };
        writeln!(out, "Edit the copy, and try it with: sandtable {command} {}", as_typed(path))?;
        Ok(())
    }
}

/// The name and bytes of a folder's two files, and of the texts and sheets in it that those use.
fn own_files(name: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let folder = folder_of(Path::new(name)).ok_or_else(|| {
        let error = Diagnostic::new(format!("there is no folder or built-in name `{name}`"));
        error.suggest(name, BuiltIn::names()).help("`sandtable list` shows what is built in")
    })?;
    let texts = folder_sources(&folder)?;
    let sheets = BTreeSet::from_iter(texts.scenario.used().iter().map(|it| it.key.clone()));
    let used = texts.rules.used().iter().map(|it| file_of(&it.key)).chain(sheets);
    let files = [RULES_FILE, SCENARIO_FILE].map(str::to_owned).into_iter().chain(used);
    let files = files.map(|file| (as_saved(&folder.join(&file)), file)).filter(|it| it.0.is_file());
    let read = |(path, file): (PathBuf, String)| {
        fs::read(&path).map(|bytes| (file, bytes)).map_err(|error| cannot("read", &path, &error))
    };
    files.map(read).collect()
}

fn is_for_a_real_table(folder: &Path) -> bool {
    folder_sources(folder)
        .and_then(|it| it.load(&[]))
        .is_ok_and(|it| it.about().scorekeeper.is_some())
}

/// Writes every file or none, and leaves no folder for none. A name may have been taken since it was tried, so each file is made
/// in a way that fails if it is there, and only those made here are removed again.
fn create_all(copies: &[(PathBuf, &[u8])]) -> Result<(), Diagnostic> {
    let mut made = Vec::new();
    let folders = copies.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let new_folders: BTreeSet<_> = folders.filter(|it| it.symlink_metadata().is_err()).collect();
    let written = copies.iter().try_for_each(|(path, contents)| {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| cannot("made a folder", folder, &error))?;
        }
        let file = File::create_new(path).inspect(|_| made.push(path));
        let written = file.and_then(|mut file| file.write_all(contents));
        written.map_err(|error| cannot("written", path, &error).help("nothing was copied"))
    });
    if written.is_err() {
        made.iter().for_each(|path| _ = fs::remove_file(path));
        new_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
    written
}

/// A path as it must be typed to mean the copy.
fn as_typed(path: &Path) -> String {
    match path.display().to_string() {
        name if BuiltIn::find(&name).is_some() => format!("./{name}"),
        name if name.contains([' ', '\'', '&', '(', ')']) => format!("\"{name}\""),
        name => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_taken_at_the_last_moment_is_left_alone_and_nothing_is_copied() {
        let folder = tempfile::TempDir::new().unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        fs::write(&second, "my work").unwrap();
        let error = create_all(&[(first.clone(), b"new"), (second.clone(), b"new")]).unwrap_err();
        assert!(error.message().contains("second cannot be written"), "{error}");
        assert_eq!(fs::read_to_string(second).unwrap(), "my work");
        assert!(!first.exists());
    }
}
