//! Why a command stopped.

use sandtable_text::{Diagnostic, closest};
use std::io;

pub(crate) enum Failure {
    /// Bad input, or a refusal.
    Input(Diagnostic),
    /// Standard output would not take the results.
    Output(io::Error),
    /// Ctrl-C stopped the games, and the results so far have been given.
    Interrupted,
}

/// The exit status after Ctrl-C, as shells give it.
pub(crate) const INTERRUPTED: u8 = 130;

/// What a command gives.
pub(crate) type Done = Result<(), Failure>;

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Adds the name that `word` is likely a slip for, or else the choices if they are few.
pub(crate) fn suggesting(error: Diagnostic, word: &str, known: &[impl AsRef<str>]) -> Diagnostic {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match (closest(word, known.iter().copied()), known.len()) {
        (Some(near), _) => error.help(format!("did you mean `{near}`?")),
        (None, 1..=16) => error.help(format!("the choices are `{}`", known.join("`, `"))),
        (None, _) => error,
    }
}
