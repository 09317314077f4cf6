//! Has bots play any scenario many times and sums up the games, or tells and draws one of them.
//!
//! Game K of a seed depends on nothing but the scenario, the bots, the seed and K. So a [`Batch`]
//! gives the same results on any number of threads, and any game in it can be played again.
//!
//! ```
//! use sandtable_dice::Diagnostic;
//! use sandtable_engine::Scenario;
//! use sandtable_playtest::{Batch, Playtest};
//!
//! /// The median of a scenario's first metric over a thousand games.
//! fn median(scenario: Scenario) -> Result<i64, Diagnostic> {
//!     let playtest = Playtest::new(scenario, &[], 1836)?;
//!     let results = Batch::new(&playtest, 0..1000).run()?;
//!     Ok(results.summary().metrics[0].percentile(50))
//! }
//! ```

mod batch;
mod map;
mod playtest;
mod replay;
mod results;
mod sample;
pub mod svg;

pub use batch::Batch;
pub use map::Map;
pub use playtest::Playtest;
pub use replay::{Position, Story};
pub use results::{Record, Results, Summary};
pub use sample::Sample;
