//! The checkout's own scenarios and `.dice` texts, from which every seed is made.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_dice::{Diagnostic, Source};
use sandtable_server::{Catalogue, ScenarioTexts};

pub(super) struct Library {
    pub(super) scenarios: Vec<(String, ScenarioTexts)>,
    pub(super) systems: Vec<(String, Source)>,
    /// The manual's `.dice` files.
    pub(super) examples: Vec<String>,
}

impl Library {
    pub(super) fn read(checkout: &Path) -> Self {
        let scenarios = listed(&checkout.join("library/scenarios")).map(|(name, path)| {
            let [scenario, rules] = ["scenario.toml", "rules.dice"].map(|it| bare(&path.join(it)));
            (name, ScenarioTexts { scenario, rules })
        });
        let scenarios = scenarios.flat_map(|(name, texts)| {
            let mut extracts = sandtable_games::extracts(texts.scenario.text()).into_iter();
            // The other extracts are games that the whole scenario plays too.
            let tally = extracts.find(|it| it.0 == "tally").map(|(ending, text)| {
                let (scenario, rules) = (Source::new("scenario.toml", text), texts.rules.clone());
                (format!("{name}-{ending}"), ScenarioTexts { scenario, rules })
            });
            [(name, texts)].into_iter().chain(tally)
        });
        let systems = listed(&checkout.join("library/shooting"));
        let pages = listed(&checkout.join("docs")).filter_map(|it| fs::read_to_string(it.1).ok());
        let examples = pages.flat_map(|page| {
            let blocks = page.split("```").filter_map(|block| block.strip_prefix("dice\n"));
            Vec::from_iter(blocks.map(str::to_owned))
        });
        let mut library = Self {
            scenarios: scenarios.collect(),
            systems: systems.map(|(name, path)| (name, bare(&path))).collect(),
            examples: examples.collect(),
        };
        for at in 0..library.scenarios.len() {
            library.scenarios[at].1.rules = library.gather(&library.scenarios[at].1.rules).unwrap();
        }
        library
    }

    /// A text with all that it uses.
    pub(super) fn gather(&self, rules: &Source) -> Result<Source, Diagnostic> {
        let find = |key: &str| match key.split_once('.')? {
            ("shooting", name) => Some(Ok(self.systems.iter().find(|it| it.0 == name)?.1.clone())),
            ("games", name) => {
                Some(Ok(self.scenarios.iter().find(|it| it.0 == name)?.1.rules.clone()))
            }
            _ => None,
        };
        sandtable_rules::gather(rules, &find, &[])
    }

    pub(super) fn catalogue(&self) -> Catalogue {
        let mut catalogue = Catalogue::default();
        self.scenarios.iter().for_each(|(name, texts)| catalogue.add_built_in(name, texts.clone()));
        self.systems.iter().for_each(|(name, text)| catalogue.add_system(name, text.clone()));
        catalogue
    }
}

fn listed(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths.into_iter().map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), path))
}

/// A file without its lines of comment, on which changes would be wasted.
fn bare(path: &Path) -> Source {
    let text = fs::read_to_string(path).unwrap();
    let kept = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let name = path.file_name().unwrap().to_string_lossy();
    Source::new(name, String::from_iter(text.split_inclusive('\n').filter(kept)))
}

/// Whether a whole game is written in this text.
pub(super) fn is_a_game(rules: &Source) -> bool {
    !rules.used().is_empty()
}
