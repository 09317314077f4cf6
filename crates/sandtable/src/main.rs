//! The `sandtable` command: exact odds for dice rules, and playtests of whole games by bots.
//!
//! ```text
//! sandtable odds 'count(10d6, 5+)'
//! sandtable playtest alamo --games 1000
//! ```
//!
//! Each command has a module in `commands`. Results go to standard output and all else to standard
//! error, so that the output depends on the inputs and the seed alone.

mod answer;
mod commands;
mod failure;
mod library;
mod options;
mod output;
mod paths;
mod products;
mod saving;
mod scenario;
mod target;
mod words;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use sandtable_text::Diagnostic;

use crate::commands::Command;
use crate::failure::{Failure, INTERRUPTED};
use crate::output::{Harmless, remark};

/// Room for the most deeply nested roll that the dice language admits. A main thread has only
/// 1 MB on some systems.
const STACK_BYTES: usize = 64 << 20;

fn main() -> ExitCode {
    let command = Command::from_command_line();
    // A file that passes the system's limit on size is then an error, and is cleared away.
    #[cfg(unix)]
    drop(signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(false.into()),
    ));
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let mut out = BufWriter::new(Harmless::new(io::stdout().lock()));
        let done = command.run(&mut out);
        let flushed = out.flush();
        done.and(flushed.map_err(Failure::Output))
    });
    let error = match worker.map(|worker| worker.join()) {
        Ok(Ok(Ok(()))) => return ExitCode::SUCCESS,
        Ok(Ok(Err(Failure::Input(error)))) => error,
        Ok(Ok(Err(Failure::Interrupted))) => return INTERRUPTED.into(),
        // Whoever was reading, `head` perhaps, has all that they wanted.
        Ok(Ok(Err(Failure::Output(error)))) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Ok(Ok(Err(Failure::Output(error)))) => {
            Diagnostic::new(format!("the results could not be written: {error}"))
        }
        Ok(Err(_)) => Diagnostic::new("Sandtable broke down, through no fault of yours"),
        Err(error) => Diagnostic::new(format!("Sandtable could not start: {error}")),
    };
    remark(error);
    ExitCode::FAILURE
}
