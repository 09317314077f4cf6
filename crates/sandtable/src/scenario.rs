//! Finds and loads the SCENARIO of a command line.

use std::path::{Path, PathBuf};

use sandtable_dice::Setting;
use sandtable_engine::Scenario;
use sandtable_server::ScenarioTexts;
use sandtable_text::{Diagnostic, Source};

use crate::library::{self, BuiltIn, Folder, RULES_FILE, SCENARIO_FILE, built_in_file};
use crate::output::remark;
use crate::paths::as_saved;

pub(crate) fn load(name: &str, settings: &[Setting]) -> Result<Scenario, Diagnostic> {
    sources(name)?.load(settings)
}

/// A scenario's file and its rules. A built-in name means the same in every folder, so it wins
/// over a folder of that name.
pub(crate) fn sources(name: &str) -> Result<ScenarioTexts, Diagnostic> {
    if let Some(BuiltIn::Scenario(folder)) = BuiltIn::find(name) {
        warn_of_namesake(name);
        return built_in_sources(folder);
    }
    match folder_of(Path::new(name)) {
        Some(folder) => folder_sources(&folder),
        None => Err(unknown(name)),
    }
}

pub(crate) fn built_in_sources(folder: &'static Folder) -> Result<ScenarioTexts, Diagnostic> {
    let scenario = built_in_file(folder, SCENARIO_FILE)?;
    Ok(ScenarioTexts { scenario, rules: BuiltIn::Scenario(folder).dice()? })
}

pub(crate) fn folder_sources(folder: &Path) -> Result<ScenarioTexts, Diagnostic> {
    let advice = format!("a scenario is a folder that holds {SCENARIO_FILE} and {RULES_FILE}");
    let file = |name, read: fn(&Path) -> Result<Source, Diagnostic>| {
        let path = folder.join(name);
        read(&path).map_err(|error| if path.exists() { error } else { error.help(&advice) })
    };
    let scenario = sandtable_workshop::with_armies(file(SCENARIO_FILE, library::read)?, folder)?;
    Ok(ScenarioTexts { scenario, rules: file(RULES_FILE, library::read_dice)? })
}

/// The path if it is a folder, or the folder of a `scenario.toml`.
pub(crate) fn folder_of(path: &Path) -> Option<PathBuf> {
    let path = as_saved(path);
    if path.is_dir() {
        return Some(path);
    }
    // One called `scenario.toml.txt` leads to its folder too, and so to what is wrong with it.
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let is_its_file = path.ends_with(SCENARIO_FILE)
        || name.starts_with(SCENARIO_FILE) && !path.with_file_name(SCENARIO_FILE).exists();
    path.parent().filter(|_| path.is_file() && is_its_file).map(Path::to_owned)
}

/// Someone who has edited a copy must not be left believing that it is the copy that is in use.
pub(crate) fn warn_of_namesake(name: &str) {
    if Path::new(name).join(RULES_FILE).is_file() {
        remark(format!("note: this is the built-in `{name}`; for your folder, write `./{name}`"));
    }
}

pub(crate) fn unknown(name: &str) -> Diagnostic {
    if BuiltIn::find(name).is_some() || Path::new(name).is_file() {
        return Diagnostic::new(format!("`{name}` is not a scenario"))
            .help(format!("a scenario is a folder that holds {SCENARIO_FILE} and {RULES_FILE}"))
            .help("for the chances of a roll, use `sandtable odds`");
    }
    let scenarios = BuiltIn::all().into_iter().filter(|item| item.is_scenario());
    let error = Diagnostic::new(format!("there is no built-in scenario or folder called `{name}`"));
    error.suggest(name, scenarios.map(BuiltIn::name))
}
