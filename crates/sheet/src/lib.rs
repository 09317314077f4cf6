//! Sets a scenario's rules in type, as a PDF: a rules sheet, or a ruler to cut out.
//!
//! ```
//! use sandtable_engine::Scenario;
//! use sandtable_sheet::Paper;
//!
//! fn print(scenario: &Scenario) -> Result<(), Box<dyn std::error::Error>> {
//!     let printout = sandtable_sheet::sheet(scenario, Paper::A4)?;
//!     Ok(std::fs::write("rules.pdf", printout.pdf)?)
//! }
//! ```
//!
//! The words come from the engine, so this crate knows no game. The same scenario and settings
//! always give the same bytes.

mod blocks;
mod columns;
mod fitting;
mod font;
mod ink;
mod margins;
mod page;
mod pdf;
mod ruler;
mod scale;
mod table;
mod text;

pub use pdf::is_printout;
use sandtable_engine::Scenario;
use sandtable_text::Diagnostic;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use font::Fonts;

/// A size of paper. What is drawn is the same on each, in the middle of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct Printout {
    /// The file.
    pub pdf: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// The size of the rules' type, in points.
    pub type_size: f32,
    /// Characters that the font lacks. Each is printed as its code, such as `[U+5175]`.
    pub missing: Vec<char>,
}

/// The scenario's rules, house rules and packing list: on one page if they can be read so, or else
/// on up to four. It is refused if they need more.
pub fn sheet(scenario: &Scenario, paper: Paper) -> Result<Printout, Diagnostic> {
    let fonts = Fonts::new()?;
    let (type_size, pages) = page::set(&fonts, scenario, &scenario.sheet()?)?;
    let pdf = pdf::write(&fonts, &pages, paper, scenario.title())?;
    Ok(Printout { pdf, pages: pages.len(), type_size, missing: fonts.missing() })
}

/// The scenario's rules on the two faces of a 12-inch ruler, if it has one.
pub fn ruler(scenario: &Scenario, paper: Paper) -> Result<Printout, Diagnostic> {
    let fonts = Fonts::new()?;
    let (type_size, ink) = ruler::set(&fonts, scenario, &scenario.ruler()?)?;
    let pdf = pdf::write(&fonts, &[ink], paper, scenario.title())?;
    Ok(Printout { pdf, pages: 1, type_size, missing: fonts.missing() })
}
