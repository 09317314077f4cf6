//! The scenarios and shooting systems that the server offers.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use sandtable_dice::Setting;
use sandtable_engine::Scenario;
use sandtable_text::{Diagnostic, Source};
use sandtable_workshop::{Folder, Folders, blame_the_sheet, with_armies};

use crate::protocol::Edits;

/// How many loaded scenarios are kept for later games. The lobby loads every one that it lists,
/// so with fewer than those, each visit would load them all again.
const KEPT_LOADED: usize = 64;

/// A scenario's two files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioTexts {
    /// Its `scenario.toml`.
    pub scenario: Source,
    /// Its `rules.dice`.
    pub rules: Source,
}

impl ScenarioTexts {
    /// Loads them as a scenario, with these settings.
    pub fn load(&self, settings: &[Setting]) -> Result<Scenario, Diagnostic> {
        let loaded = sandtable_games::load(self.scenario.clone(), &self.rules, settings);
        loaded.map_err(|error| blame_the_sheet(error, &self.scenario))
    }

    /// These texts, with any that have been edited in their place.
    pub(crate) fn edited(self, edits: Option<&Edits>, catalogue: &Catalogue) -> Self {
        let Some(Edits { scenario, rules }) = edits else { return self };
        let choose = |name, edit: &Option<String>, own| {
            edit.as_deref().map_or(own, |text| Source::new(name, text))
        };
        let (own, is_edited) = (self.rules.clone(), rules.is_some());
        let rules = choose("rules.dice", rules, self.rules);
        // With every text beside it, one that cannot be gathered is refused at its place as it loads.
        let gathered = || {
            catalogue.gather(&rules, &own).unwrap_or_else(|_| rules.using(catalogue.usable(&own)))
        };
        Self {
            scenario: choose("scenario.toml", scenario, self.scenario),
            rules: if is_edited { gathered() } else { own.clone() },
        }
    }
}

type Reader = Box<dyn Fn() -> Result<ScenarioTexts, Diagnostic> + Send + Sync>;

struct Catalogued {
    name: String,
    built_in: bool,
    read: Reader,
}

/// The scenarios and shooting systems that the server offers.
#[derive(Default)]
pub struct Catalogue {
    scenarios: Vec<Catalogued>,
    /// The scenarios that are made in the browser.
    pub(crate) workshop: Option<Folders>,
    pub(crate) systems: Vec<(String, Source)>,
    /// The last used first.
    loaded: Mutex<VecDeque<(ScenarioTexts, Vec<Setting>, Scenario)>>,
}

impl Catalogue {
    /// Adds a scenario that comes with Sandtable.
    pub fn add_built_in(&mut self, name: &str, texts: ScenarioTexts) {
        self.add(name, true, Box::new(move || Ok(texts.clone())));
    }

    /// Adds a user's scenario. It is read afresh at each use, so that edits show at once.
    pub fn add_users(
        &mut self,
        name: &str,
        read: impl Fn() -> Result<ScenarioTexts, Diagnostic> + Send + Sync + 'static,
    ) {
        self.add(name, false, Box::new(read));
    }

    /// Adds a `.dice` file to the odds lab's library.
    pub fn add_system(&mut self, name: &str, text: Source) {
        self.systems.push((name.to_owned(), text));
    }

    /// A name that is taken gets a number after it.
    fn add(&mut self, wanted: &str, built_in: bool, read: Reader) {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.find(&name).is_some() {
            number += 1;
            name = format!("{wanted}-{number}");
        }
        self.scenarios.push(Catalogued { name, built_in, read });
    }

    /// All that a text can `use`: what `like` does, and then whatever is built in.
    fn usable(&self, like: &Source) -> Vec<(String, Source)> {
        let own = like.used().iter().map(|it| (it.key.clone(), it.source.clone()));
        let games = self.scenarios.iter().filter(|it| it.built_in);
        let games = games
            .filter_map(|it| Some((sandtable_rules::key_of(&it.name), (it.read)().ok()?.rules)));
        let systems =
            self.systems.iter().map(|(name, text)| (format!("shooting.{name}"), text.clone()));
        own.chain(games).chain(systems).collect()
    }

    /// A text that has been typed, with all that it uses.
    pub(crate) fn gather(&self, text: &Source, like: &Source) -> Result<Source, Diagnostic> {
        let usable = self.usable(like);
        let find = |key: &str| usable.iter().find(|it| it.0 == key).map(|it| Ok(it.1.clone()));
        sandtable_rules::gather(text, &find, &Vec::from_iter(usable.iter().map(|it| it.0.clone())))
    }

    /// The name of each scenario: those that were added, and then the workshop's.
    pub(crate) fn names(&self) -> Vec<String> {
        let own = self.workshop.iter().flat_map(Folders::all).map(|it| it.name);
        let added = self.scenarios.iter().map(|it| it.name.clone());
        added.chain(own.filter(|name| self.find(name).is_none())).collect()
    }

    pub(crate) fn is_built_in(&self, name: &str) -> bool {
        self.find(name).is_some_and(|it| it.built_in)
    }

    /// The workshop's folder of this name.
    pub(crate) fn folder(&self, name: &str) -> Option<Folder> {
        self.workshop.as_ref()?.find(name).filter(|_| self.find(name).is_none())
    }

    /// Nothing, if there is no such scenario.
    pub(crate) fn texts(&self, name: &str) -> Option<Result<ScenarioTexts, Diagnostic>> {
        let own = || self.folder(name).map(|it| self.completed(&it, it.texts(None)?));
        self.find(name).map(|it| (it.read)()).or_else(own)
    }

    /// A `scenario.toml` and a `rules.dice`, with the armies and texts of a folder that they name.
    pub(crate) fn completed(
        &self,
        folder: &Folder,
        [scenario, rules]: [Source; 2],
    ) -> Result<ScenarioTexts, Diagnostic> {
        let rules = self.gather(&rules, &rules.using(folder.usable()?))?;
        Ok(ScenarioTexts { scenario: with_armies(scenario, folder.path())?, rules })
    }

    /// Whether this is what follows `use` for something that comes with Sandtable.
    pub(crate) fn has_built_in(&self, used: &sandtable_text::Used) -> bool {
        let is_it = |it: &(String, Source)| it.0 == used.key && it.1.text() == used.source.text();
        used.source.name() == "basics.dice" || self.usable(&Source::new("", "")).iter().any(is_it)
    }

    fn find(&self, name: &str) -> Option<&Catalogued> {
        self.scenarios.iter().find(|catalogued| catalogued.name == name)
    }

    /// Games with the same texts and settings share one scenario, with its ground and its odds.
    pub(crate) fn load(
        &self,
        texts: &ScenarioTexts,
        settings: &[Setting],
    ) -> Result<Scenario, Diagnostic> {
        let lock = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let same = |(known, set, _): &(ScenarioTexts, Vec<Setting>, Scenario)| {
            known.scenario.text() == texts.scenario.text()
                && known.rules.whole() == texts.rules.whole()
                && known.rules.is_literal() == texts.rules.is_literal()
                && set == settings
        };
        let known = lock().iter().find(|entry| same(entry)).map(|entry| entry.2.clone());
        let scenario = match known {
            Some(scenario) => scenario,
            None => texts.load(settings)?,
        };
        let mut loaded = lock();
        loaded.retain(|entry| !same(entry));
        loaded.push_front((texts.clone(), settings.to_vec(), scenario.clone()));
        loaded.truncate(KEPT_LOADED);
        Ok(scenario)
    }
}
