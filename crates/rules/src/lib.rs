//! Whole games as text. A designer writes the turn, the actions and the rules in the `.dice` language,
//! and one [`Game`](sandtable_engine::Game) plays them, with previews, saves and bots.
//!
//! ```
//! use sandtable_engine::{ScenarioFile, Setup};
//! use sandtable_text::Source;
//!
//! let rules = "game { throw_off() }
//! turn throw_off() { win roll_off() }";
//! let scenario = "table = [24, 24]
//! scenario = { format = 1, game = 'rules.dice', title = 'A toss' }
//! sides = { red = {}, blue = {} }";
//! let file = ScenarioFile::new(Source::new("scenario.toml", scenario))?;
//! let toss = sandtable_rules::load(file, &Source::new("rules.dice", rules), &[])?;
//! assert_eq!(toss.start(Setup::playtest(1, 0))?.outcome().unwrap().winners.len(), 1);
//! # Ok::<(), sandtable_text::Diagnostic>(())
//! ```
//!
//! Text passes through `syntax` and `check` to `code`, which the `machine` runs on a `world`.

mod bans;
mod book;
mod bots;
mod check;
mod code;
mod country;
mod examples;
mod game;
mod gather;
mod in_play;
mod kinds;
mod library;
mod machine;
mod memo;
mod migration;
mod muster;
mod native;
mod node;
mod odds;
mod outcomes;
mod rehearsal;
mod scenario;
mod shared;
mod stored;
mod syntax;
mod table;
mod words;
mod world;

use sandtable_dice::Setting;
use sandtable_engine::{Loaded, Scenario, ScenarioFile};
use sandtable_text::{Diagnostic, Source};

pub use bots::{Weights, weights_of};
pub use gather::{Finder, gather};
pub use library::{games, key_of};

/// What a scenario gives as its `game`, when that is written in its own rules.
pub const GAME: &str = "rules.dice";

/// Loads a text game, with some consts replaced. What it uses must have been [gathered](gather).
pub fn load(
    file: ScenarioFile,
    rules: &Source,
    settings: &[Setting],
) -> Result<Scenario, Diagnostic> {
    let rules = gather::as_game(rules, file.game().get_ref())?;
    // A slip in an item can hide the consts and rolls after it, so it is looked for first.
    syntax::parse(&rules)?;
    Ok(Loaded::<game::TextGame>::new(file, &rules, settings)?.into())
}
