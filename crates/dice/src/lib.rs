//! The `.dice` language. A game's dice procedures are written once, and the same text is rolled at
//! the table and solved for exact odds.
//!
//! ```
//! use sandtable_dice::{Program, Roller, SeededFaces, SolveOptions, Source};
//!
//! let text = "roll volley(firers: 0..400) { return count(firers of d6, 5+) }";
//! let program = Program::compile(&Source::new("rules.dice", text), &[])?;
//! let volley = program.roll("volley").unwrap();
//!
//! let mut roller = Roller::default();
//! let kills = roller.throw(&program, volley, &[4], &mut SeededFaces::new(1836))?;
//! assert!((0..=4).contains(&kills[0]));
//!
//! let odds = program.solve(volley, &[4], &SolveOptions::default().exact(true))?;
//! assert_eq!(odds.exact_mean(0).unwrap().to_string(), "4/3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Text passes through `syntax` and `check` to one checked form, `code`, which `roller` throws and
//! `solve` solves.

mod argument;
mod arithmetic;
mod check;
mod choice;
mod code;
mod condition;
mod distribution;
mod faces;
mod fault;
mod fraction;
mod handful;
mod history;
pub mod json;
mod limits;
mod list;
mod natural;
mod pasted;
mod program;
mod reading;
mod roller;
mod setting;
mod signature;
mod solve;
pub mod syntax;
mod uses;

pub use choice::{Choice, PlayTable, Progress};
pub use condition::Condition;
pub use distribution::{Chance, Distribution, likely_range};
pub use faces::{Faces, SeededFaces, WithCards};
pub use fraction::Fraction;
pub use handful::Handful;
pub use history::History;
pub use program::Program;
pub use reading::Reading;
pub use roller::{Roller, ThrowError};
pub use sandtable_text::{Diagnostic, Source};
pub use setting::Setting;
pub use signature::{
    Const, Enum, EnumId, Field, Items, Kind, Mark, Param, RollId, Shape, Signature,
};
pub use solve::SolveOptions;
pub use syntax::Word;
pub use uses::Part;
