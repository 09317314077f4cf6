//! The games that are written in Rust, each a folder of rules by step with its bots, and loading any game.
//!
//! Games know nothing of each other, or of files: a scenario comes in as two texts.
//!
//! ```
//! use sandtable_dice::Source;
//! use sandtable_engine::Setup;
//!
//! let scenario = include_str!("../../../library/scenarios/alamo/scenario.toml");
//! let rules = include_str!("../../../library/scenarios/alamo/rules.dice");
//! let alamo = sandtable_games::load(
//!     Source::new("scenario.toml", scenario),
//!     &Source::new("rules.dice", rules),
//!     &["garrison=250".parse()?],
//! )?;
//! let game = alamo.start(Setup::playtest(1, 0))?;
//! assert_eq!(game.stage().turn, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alamo;
mod extracts;
mod missions;

use sandtable_dice::Setting;
use sandtable_engine::{Game, Loaded, Scenario, ScenarioFile};
use sandtable_text::{Diagnostic, Source};

type Loader = fn(ScenarioFile, &Source, &[Setting]) -> Result<Scenario, Diagnostic>;

/// Every game but those that are built in as texts, by the name that a scenario gives as its `game`.
const GAMES: &[(&str, Loader)] = &[
    ("alamo", load_as::<alamo::Alamo>),
    (alamo::tally::GAME, load_as::<alamo::tally::Tally>),
    ("missions", load_as::<missions::Umpire>),
    (sandtable_rules::GAME, sandtable_rules::load),
];

/// Loads a scenario from its `scenario.toml` and its `rules.dice`, with some consts replaced.
pub fn load(
    scenario: Source,
    rules: &Source,
    settings: &[Setting],
) -> Result<Scenario, Diagnostic> {
    let file = ScenarioFile::new(scenario)?;
    let names = GAMES.iter().map(|(name, _)| *name).chain(sandtable_rules::games());
    let game = file.find("game", file.game(), names)?;
    GAMES.get(game).map_or(sandtable_rules::load as Loader, |it| it.1)(file, rules, settings)
}

/// The scenarios that are cut from a `scenario.toml`, to be played by the same rules: each of
/// several missions, or the tally of a battle. Each is a word to end its name with, and a whole
/// `scenario.toml`.
pub fn extracts(scenario: &str) -> Vec<(String, String)> {
    let missions = (1..).map(|number: u32| number.to_string()).zip(extracts::extracts(scenario));
    missions.chain(alamo::tally::extract(scenario).map(|text| ("tally".to_owned(), text))).collect()
}

fn load_as<G: Game>(
    file: ScenarioFile,
    rules: &Source,
    settings: &[Setting],
) -> Result<Scenario, Diagnostic> {
    Ok(Loaded::<G>::new(file, rules, settings)?.into())
}
