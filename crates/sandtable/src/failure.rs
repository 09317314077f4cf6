//! Why a command stopped.

use derive_more::From;
use sandtable_text::Diagnostic;
use std::io;

#[derive(From)]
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
