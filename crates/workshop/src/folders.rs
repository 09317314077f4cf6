//! The folders in which a designer's scenarios are kept, each with its earlier versions.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use sandtable_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::archive::{self, Files};
use crate::files::{
    self, PHOTO_FILE, PHOTO_MB, RULES_FILE, SCENARIO_FILE, cannot, is_plain, write_whole,
};

const VERSIONS: &str = "versions";
const NOTE_FILE: &str = "note.txt";
const DELETED: &str = ".deleted";

/// What has stood for so long is kept as a version before it is changed; and so it is while work goes on.
const BETWEEN_VERSIONS: Duration = Duration::from_secs(600);

/// Writers take turns, so that what is overwritten is what was looked at.
static WRITING: Mutex<()> = Mutex::new(());

fn turn_to_write() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder that holds them all.
pub struct Folders(pub PathBuf);

/// One scenario's folder.
pub struct Folder {
    /// What it is called, on the disk and in routes.
    pub name: String,
    path: PathBuf,
}

/// An earlier state of a scenario's two files.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Version {
    /// They count from 1.
    pub number: u32,
    /// When it was kept, in milliseconds since 1970.
    pub kept: u64,
    /// Why.
    pub note: String,
}

/// A file's new text.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Revised {
    /// What it is to be.
    pub text: String,
    /// What it was when its editor last read it.
    pub was: String,
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
    names.sort();
    names
}

fn changed_at(path: &Path) -> u64 {
    let time = fs::metadata(path).and_then(|it| it.modified()).unwrap_or(UNIX_EPOCH);
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

impl Folders {
    /// The last changed first.
    pub fn all(&self) -> Vec<Folder> {
        let mut all = Vec::from_iter(names_in(&self.0).iter().filter_map(|name| self.find(name)));
        all.sort_by_cached_key(|it| std::cmp::Reverse(it.changed()));
        all
    }

    /// The one with this name.
    pub fn find(&self, name: &str) -> Option<Folder> {
        let path = is_plain(name).then(|| self.0.join(name))?;
        path.join(SCENARIO_FILE).is_file().then(|| Folder { name: name.to_owned(), path })
    }

    /// Makes one of these files, under a name like the one that is wanted.
    pub fn make(&self, wanted: &str, files: &Files) -> Result<Folder, Diagnostic> {
        let words = wanted.to_lowercase();
        let words = words
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter(|it| !it.is_empty() && *it != "my");
        let mut stem = Vec::from_iter(["my"].into_iter().chain(words).take(5)).join("-");
        stem.truncate(60);
        let (_turn, mut name, mut number) = (turn_to_write(), stem.clone(), 1);
        while self.0.join(&name).exists() {
            number += 1;
            name = format!("{stem}-{number}");
        }
        let folder = Folder { path: self.0.join(&name), name };
        if let Some(name) = files.keys().find(|it| files::limit_of(it).is_none()) {
            return Err(Diagnostic::new(format!("a scenario in the workshop cannot hold {name}")));
        }
        // It is a scenario only once it has that file, so that comes last.
        let (last, first): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.0 == SCENARIO_FILE);
        first
            .into_iter()
            .chain(last)
            .try_for_each(|(name, bytes)| write_whole(&folder.path.join(name), bytes))?;
        folder.keep("As it began")?;
        Ok(folder)
    }

    /// Makes one of a zip file. `name` is given its `scenario.toml`, and says what to call it.
    pub fn import(
        &self,
        zip: &[u8],
        name: impl Fn(&Source) -> String,
    ) -> Result<Folder, Diagnostic> {
        let files = archive::unpack(zip)?;
        Source::from_bytes(RULES_FILE, &files[RULES_FILE])?;
        self.make(&name(&Source::from_bytes(SCENARIO_FILE, &files[SCENARIO_FILE])?), &files)
    }

    /// Puts it out of sight, where it can still be found on the disk.
    pub fn delete(&self, folder: &Folder) -> Result<(), Diagnostic> {
        let (_turn, bin) = (turn_to_write(), self.0.join(DELETED));
        let name = format!("{}-{}", folder.name, names_in(&bin).len() + 1);
        let moved =
            fs::create_dir_all(&bin).and_then(|()| fs::rename(&folder.path, bin.join(name)));
        moved.map_err(|error| cannot("deleted", &folder.path, &error))
    }
}

impl Folder {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When it last changed, in milliseconds since 1970.
    pub fn changed(&self) -> u64 {
        changed_at(&self.path.join(SCENARIO_FILE)).max(changed_at(&self.path.join(RULES_FILE)))
    }

    fn path_of(&self, version: Option<u32>) -> PathBuf {
        version.map_or(self.path.clone(), |it| self.path.join(VERSIONS).join(it.to_string()))
    }

    fn text(path: &Path) -> Result<Source, Diagnostic> {
        Source::from_bytes(path.display().to_string(), &files::read(path, 1)?)
    }

    /// Its `scenario.toml` and its `rules.dice`: as they are, or in a version.
    pub fn texts(&self, version: Option<u32>) -> Result<[Source; 2], Diagnostic> {
        let path = self.path_of(version);
        Ok([Self::text(&path.join(SCENARIO_FILE))?, Self::text(&path.join(RULES_FILE))?])
    }

    /// The other texts that its rules may `use`, each by its key. They are listed, and never looked
    /// for by a name that the rules give.
    pub fn usable(&self) -> Result<Vec<(String, Source)>, Diagnostic> {
        let names = names_in(&self.path).into_iter().filter(|it| it != RULES_FILE && is_plain(it));
        let read = |name: String| {
            let key = name.strip_suffix(".dice")?.to_owned();
            Some(Self::text(&self.path.join(&name)).map(|text| (key, text)))
        };
        names.filter_map(read).collect()
    }

    /// The newest first.
    pub fn versions(&self) -> Vec<Version> {
        let read = |name: &String| {
            let (number, note) =
                name.parse().ok().map(|it| (it, self.path_of(Some(it)).join(NOTE_FILE)))?;
            Some(Version { number, kept: changed_at(&note), note: fs::read_to_string(note).ok()? })
        };
        let mut versions =
            Vec::from_iter(names_in(&self.path.join(VERSIONS)).iter().filter_map(read));
        versions.sort_by_key(|it| std::cmp::Reverse(it.number));
        versions
    }

    /// Keeps its files as a version, unless the last has just the same.
    pub fn keep_version(&self, note: &str) -> Result<(), Diagnostic> {
        let _turn = turn_to_write();
        self.keep(note)
    }

    fn keep(&self, note: &str) -> Result<(), Diagnostic> {
        let (now, last) = (self.texts(None)?, self.versions().first().map_or(0, |it| it.number));
        if self
            .texts(Some(last))
            .is_ok_and(|was| was.iter().zip(&now).all(|it| it.0.text() == it.1.text()))
        {
            return Ok(());
        }
        let files =
            [(SCENARIO_FILE, now[0].text()), (RULES_FILE, now[1].text()), (NOTE_FILE, note)];
        let path = self.path_of(Some(last.saturating_add(1)));
        files
            .into_iter()
            .try_for_each(|(name, text)| write_whole(&path.join(name), text.as_bytes()))
    }

    /// Writes either file or both. If one has been changed meanwhile from elsewhere, what is there is
    /// first kept as a version, and it gives true.
    pub fn save(&self, revised: [Option<&Revised>; 2]) -> Result<bool, Diagnostic> {
        let _turn = turn_to_write();
        let is_unseen = |(revised, now): (&Option<&Revised>, &Source)| {
            revised.is_some_and(|it| {
                [&it.was, &it.text].iter().all(|it| Source::new("", *it).text() != now.text())
            })
        };
        let displaces = revised.iter().zip(&self.texts(None)?).any(is_unseen);
        let kept =
            UNIX_EPOCH + Duration::from_millis(self.versions().first().map_or(0, |it| it.kept));
        if displaces {
            self.keep("Changed in another tab or program")?;
        } else if kept.elapsed().is_ok_and(|it| it > BETWEEN_VERSIONS) {
            self.keep("Kept as you worked")?;
        }
        for (name, revised) in [SCENARIO_FILE, RULES_FILE].into_iter().zip(revised) {
            let Some(Revised { text, .. }) = revised else { continue };
            Source::from_bytes(name, text.as_bytes())?;
            write_whole(&self.path.join(name), text.as_bytes())?;
        }
        Ok(displaces)
    }

    /// When its photo was laid, if it has one.
    pub fn photo_laid(&self) -> Option<u64> {
        Some(changed_at(&self.path.join(PHOTO_FILE))).filter(|&it| it > 0)
    }

    /// The JPEG that lies beneath its map.
    pub fn photo(&self) -> Result<Vec<u8>, Diagnostic> {
        files::read(&self.path.join(PHOTO_FILE), PHOTO_MB)
    }

    /// With no bytes, it takes the photo away.
    pub fn lay_photo(&self, jpeg: &[u8]) -> Result<(), Diagnostic> {
        let path = self.path.join(PHOTO_FILE);
        if jpeg.is_empty() {
            return fs::remove_file(&path).map_err(|error| cannot("deleted", &path, &error));
        }
        files::check_photo(jpeg)?;
        write_whole(&path, jpeg)
    }

    /// Its files, without its versions, as one zip file.
    pub fn export(&self) -> Result<Vec<u8>, Diagnostic> {
        let read = |name: String| {
            let bytes = files::read(&self.path.join(&name), files::limit_of(&name)?);
            Some(bytes.map(|bytes| (name, bytes)))
        };
        archive::pack(&names_in(&self.path).into_iter().filter_map(read).collect::<Result<_, _>>()?)
    }
}
