//! The files that are built in, and reading the user's own.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{LazyLock, Mutex, OnceLock};

use include_dir::{Dir, include_dir};
use sandtable_text::{Diagnostic, Source};

use crate::output::remark;
use crate::paths;

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../library");

static SCENARIOS: LazyLock<Vec<Folder>> = LazyLock::new(|| {
    LIBRARY.get_dir("scenarios").into_iter().flat_map(Dir::dirs).map(Folder::of).collect()
});

pub(crate) use sandtable_workshop::{RULES_FILE, SCENARIO_FILE};

/// More than any source may hold, so that reading stops early and the source is still refused.
const READ_LIMIT: u64 = 2 << 20;

/// A built-in scenario, as `sandtable new` copies it.
pub(crate) struct Folder {
    name: String,
    /// Each file's name and contents.
    pub(crate) files: Vec<(&'static str, Cow<'static, [u8]>)>,
    /// To cut them takes longer than most commands do, so it waits until one is wanted.
    extracts: OnceLock<Vec<Folder>>,
}

impl Folder {
    fn of(dir: &'static Dir) -> Self {
        let file = |file: &'static include_dir::File| {
            Some((file.path().file_name()?.to_str()?, file.contents().into()))
        };
        let (name, files) = (stem(dir.path()).to_owned(), dir.files().filter_map(file).collect());
        Self { name, files, extracts: OnceLock::new() }
    }

    /// The scenarios that are cut from it, such as `NAME-1` and `NAME-2`.
    fn extracts(&self) -> &[Self] {
        let extract = |(ending, text): (String, String)| {
            let mut files = self.files.clone();
            files.retain(|(name, _)| *name != SCENARIO_FILE);
            files.push((SCENARIO_FILE, text.into_bytes().into()));
            Self { name: format!("{}-{ending}", self.name), files, extracts: OnceLock::new() }
        };
        self.extracts.get_or_init(|| {
            let text = String::from_utf8_lossy(self.file(SCENARIO_FILE).unwrap_or_default());
            sandtable_games::extracts(&text).into_iter().map(extract).collect()
        })
    }

    fn file(&self, wanted: &str) -> Option<&[u8]> {
        self.files.iter().find(|(name, _)| *name == wanted).map(|(_, contents)| &**contents)
    }
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Something that is built in.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    /// A folder in `library/scenarios`, or an extract from one.
    Scenario(&'static Folder),
    /// A file in `library/shooting`.
    System(&'static include_dir::File<'static>),
}

impl BuiltIn {
    /// All but the extracts.
    fn filed() -> impl Iterator<Item = Self> {
        let systems = LIBRARY.get_dir("shooting").into_iter().flat_map(Dir::files);
        let systems = systems.filter(|file| is_dice_file(file.path())).map(Self::System);
        SCENARIOS.iter().map(Self::Scenario).chain(systems)
    }

    /// The scenarios and then the shooting systems, each in order of name.
    pub(crate) fn all() -> Vec<Self> {
        let extracts = SCENARIOS.iter().flat_map(Folder::extracts).map(Self::Scenario);
        let mut all = Vec::from_iter(Self::filed().chain(extracts));
        all.sort_by_key(|item| (!item.is_scenario(), item.name()));
        all
    }

    pub(crate) fn names() -> Vec<&'static str> {
        Self::all().into_iter().map(Self::name).collect()
    }

    pub(crate) fn find(name: &str) -> Option<Self> {
        let whole = name.rsplit_once('-').map(|it| it.0);
        let extracts =
            SCENARIOS.iter().filter(|it| Some(&*it.name) == whole).flat_map(Folder::extracts);
        Self::filed().chain(extracts.map(Self::Scenario)).find(|item| item.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scenario(folder) => &folder.name,
            Self::System(file) => stem(file.path()),
        }
    }

    pub(crate) fn is_scenario(self) -> bool {
        matches!(self, Self::Scenario(_))
    }

    /// What follows `use` to mean it.
    fn key(self) -> String {
        if self.is_scenario() {
            sandtable_rules::key_of(self.name())
        } else {
            format!("shooting.{}", self.name())
        }
    }

    /// A system's one file, or a scenario's rules with all that they use.
    pub(crate) fn dice(self) -> Result<Source, Diagnostic> {
        gather(&self.own_dice()?, None)
    }

    fn own_dice(self) -> Result<Source, Diagnostic> {
        match self {
            Self::Scenario(folder) => built_in_file(folder, RULES_FILE),
            Self::System(file) => {
                Source::from_bytes(format!("{}.dice", self.name()), file.contents())
            }
        }
    }
}

pub(crate) fn built_in_file(scenario: &Folder, file: &str) -> Result<Source, Diagnostic> {
    let name = format!("{}/{file}", scenario.name);
    match scenario.file(file) {
        Some(contents) => Ok(Source::new(name, String::from_utf8_lossy(contents))),
        None => Err(Diagnostic::new(format!("{name} is missing from this build of Sandtable"))),
    }
}

pub(crate) fn is_dice_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dice"))
}

/// The file of a folder that a `use` would mean.
pub(crate) fn file_of(key: &str) -> String {
    key.replace('.', "/") + ".dice"
}

/// What follows a `use` is a file of the folder, if there is one, or else something built in.
fn gather(source: &Source, folder: Option<&Path>) -> Result<Source, Diagnostic> {
    let all = Vec::from_iter(BuiltIn::filed());
    let find = |key: &str| {
        let path = folder.map(|folder| paths::as_saved(&folder.join(file_of(key))));
        let own = path.filter(|path| path.is_file()).map(|path| read(&path));
        let among =
            |all: &[BuiltIn]| all.iter().find(|item| item.key() == key).map(|item| item.own_dice());
        own.or_else(|| among(&all)).or_else(|| among(&BuiltIn::all()))
    };
    sandtable_rules::gather(source, &find, &Vec::from_iter(all.iter().map(|item| item.key())))
}

/// A `.dice` file, with all that it uses.
pub(crate) fn read_dice(path: &Path) -> Result<Source, Diagnostic> {
    gather(&read(path)?, path.parent())
}

pub(crate) fn read(path: &Path) -> Result<Source, Diagnostic> {
    let (path, mut bytes) = (&paths::as_saved(path), Vec::new());
    let read = File::open(path).and_then(|file| file.take(READ_LIMIT).read_to_end(&mut bytes));
    read.map_err(|error| match error.kind() {
        ErrorKind::NotFound => paths::missing(path),
        _ => cannot("read", path, &error),
    })?;
    let source = Source::from_bytes(path.display().to_string(), &bytes)?;
    // A server reads a scenario's files at every request for it.
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_news = |note: &String| SAID.lock().is_ok_and(|mut said| said.insert(note.clone()));
    if let Some(note) = source.encoding_note().filter(is_news) {
        remark(format!("note: {note}"));
    }
    Ok(source)
}

pub(crate) fn cannot(be: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("{} cannot be {be}: {error}", path.display()))
}
