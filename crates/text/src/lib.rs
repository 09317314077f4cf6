//! Text on its way in and out: users' files as they are really saved, errors that point into them,
//! and numbers and lists as they read in a sentence.
//!
//! ```
//! use sandtable_text::{Diagnostic, Source};
//!
//! let source = Source::from_bytes("rules.dice", b"const range = far\r\n")?;
//! let error = Diagnostic::new("`far` is not a number").at(&source, 14..17);
//! assert!(error.to_string().contains("rules.dice:1:15"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod decoding;
mod diagnostic;
mod source;
pub mod typography;
pub mod words;

pub use diagnostic::{Diagnostic, closest, suggestion};
pub use source::{Source, Span, Used};
