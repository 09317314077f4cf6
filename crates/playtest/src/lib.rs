//! Has bots play any scenario many times and says what the games show, or tells and draws one.
//!
//! Game K of a seed depends on nothing but the scenario, the bots, the seed and K. So a [`Study`]
//! gives the same [`Findings`] on any number of threads, and any game in it can be played again.
//!
//! ```
//! use sandtable_dice::Diagnostic;
//! use sandtable_playtest::{Plan, Rules, Running, Study};
//!
//! /// What a house rule does, in a sentence, and the page that shows it.
//! fn try_out(usual: &Rules, house: &Rules) -> Result<(String, String), Diagnostic> {
//!     let plan = Plan { seed: 1836, games: 0..1000, ..Plan::default() };
//!     let study = Study::compare(usual, house, &plan, false)?;
//!     let findings = study.run(&Running { report: true, ..Running::default() })?;
//!     Ok((findings.sentences().remove(0).text, findings.report(&|_| None)))
//! }
//! ```

mod audit;
mod balance;
mod chance;
pub mod chart;
mod findings;
mod inquiry;
mod lockstep;
mod map;
mod matrix;
mod pace;
mod playtest;
mod price;
mod replay;
mod report;
mod results;
mod sample;
pub mod scale;
mod statistics;
mod study;
pub mod svg;

pub use audit::Audit;
pub use balance::Balance;
pub use findings::{Contrast, Difference, Findings, Measure, Run, Sentence, Uses, Verdict};
pub use inquiry::{Conclusions, Inquiry, Row, Table};
pub use lockstep::Running;
pub use map::Map;
pub use pace::Pace;
pub use playtest::Playtest;
pub use price::Price;
pub use replay::{Position, Story};
pub use report::{Listed, is_report};
pub use results::{Record, Results, Summary};
pub use sample::Sample;
pub use statistics::Estimate;
pub use study::{Axis, Plan, Rules, Study, Target, Version};
