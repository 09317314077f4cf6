//! Loads games from the library's folders, and from those beside these tests.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_engine::{Scenario, ScenarioFile};
use sandtable_text::{Diagnostic, Source};

pub(crate) fn library() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library")
}

pub(crate) fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The folder of each game that is written as text.
pub(crate) fn games() -> Vec<PathBuf> {
    let places = [library().join("scenarios"), library().join("../crates/rules/tests/games")];
    let folders = places.iter().flat_map(fs::read_dir).flatten().map(|it| it.unwrap().path());
    let is_text = |it: &PathBuf| {
        let (file, games) = (read(&it.join("scenario.toml")), sandtable_rules::games());
        games.chain(["rules.dice"]).any(|game| file.contains(&format!("game = \"{game}\"")))
    };
    let mut games = Vec::from_iter(folders.filter(is_text));
    games.sort();
    games
}

pub(crate) fn load_texts(scenario: &str, rules: &str) -> Result<Scenario, Diagnostic> {
    let find = |key: &str| {
        let path = match key.split_once('.')? {
            ("games", name) => format!("scenarios/{}/rules.dice", name.replace('.', "-")),
            (folder, name) => format!("{folder}/{name}.dice"),
        };
        Some(Ok(Source::new(&path, fs::read_to_string(library().join(&path)).ok()?)))
    };
    let rules = sandtable_rules::gather(&Source::new("rules.dice", rules), &find, &[])?;
    sandtable_rules::load(ScenarioFile::new(Source::new("scenario.toml", scenario))?, &rules, &[])
}

pub(crate) fn load(folder: &Path) -> Scenario {
    load_texts(&read(&folder.join("scenario.toml")), &read(&folder.join("rules.dice")))
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()))
}
