//! What every game shares: seats, prompts, orders, dice, events and scenes.
//!
//! A game implements [`Game`]. Everything else, from the playtester to the browser, sees it only
//! as a [`Scenario`] and a [`Play`], and so is written once.
//!
//! ```
//! use sandtable_engine::{Outcome, Scenario, Setup};
//!
//! /// Has each side's default bot play one game of any scenario.
//! fn play_out(scenario: &Scenario) -> Result<Option<Outcome>, Box<dyn std::error::Error>> {
//!     let mut game = scenario.start(Setup::playtest(1, 0))?;
//!     while let Some(order) = game.waiting().first().and_then(|&(seat, _)| game.suggest(seat, 0)) {
//!         game.submit(order)?;
//!     }
//!     Ok(game.outcome())
//! }
//! ```

mod about;
mod action;
mod chance;
mod chapters;
#[cfg(feature = "conformance")]
pub mod conformance;
mod context;
mod dice;
mod edit;
mod event;
mod file;
mod game;
mod guide;
mod halted;
mod ids;
mod likeness;
pub mod looks;
mod measure;
mod odds;
mod order;
mod phrasing;
mod play;
mod preview;
mod prompt;
mod random;
mod rulebook;
mod saved;
mod scenario;
pub mod scene;
mod session;
pub mod sheet;
mod throw_rank;
mod troops;
mod unused;

pub use about::{
    About, EXPERT_STYLE, Outcome, RANDOM_STYLE, RuleInfo, Scorekeeper, SeatInfo, SideInfo, Stage,
    Term,
};
pub use action::{Action, Blank, Filling};
pub use chance::{Basis, CERTAIN, Chance, Mean};
pub use chapters::{Chapter, Clause};
pub use context::{Context, KeyedThrow, Rolled, Throw};
pub use dice::{DiceWanted, Halt};
pub use edit::{CounterRange, Edit, EditOffers, LostPiece};
pub use event::{Event, Note, ThrowId, Thrown, Weight};
pub use file::{At, Inches, Outline, ScenarioFile, Spanned};
pub use game::{Game, Luck, State, View, Viewer};
pub use ids::{FeatureId, PieceId, PromptId, RuleId, Seat, Side};
pub use measure::{Measure, Unit};
pub use odds::{Odds, chances};
pub use order::{Act, Order, Refusal, Target};
pub use play::{Play, PlayError};
pub use preview::{Ending, FieldOfFire, Preview, Spent};
pub use prompt::{Choice, FormQuestion, Offer, Pen, Prompt, PromptKind, Stroke};
pub use rulebook::{Gives, Roll, Rulebook, Wanted};
pub use scenario::{Loaded, Scenario, Setup};
pub use session::Session;
pub use throw_rank::{Hope, ThrowRank};
pub use troops::{Post, Recruit, TroopType, Troops};
pub use unused::{Sort, Unused};
