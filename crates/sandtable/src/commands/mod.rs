//! The commands, and reading the command line.

mod check;
mod list;
mod new;
mod odds;
mod playtest;
mod replay;
mod roll;

use std::ffi::OsString;

use clap::Parser;

use crate::failure::Done;
use crate::output::Out;

const EXAMPLES: &str = "\
Try:
  sandtable list
  sandtable odds 'count(10d6, 5+)'
  sandtable playtest alamo --games 100
  sandtable replay alamo --seed 1 --game 0 --headlines";

/// A workbench for tabletop wargames: exact odds for dice rules, and playtests by bots
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Work out the chance of every outcome of a roll
    Odds(odds::Odds),
    /// Throw a roll and show the dice
    Roll(roll::Roll),
    /// Have bots play a scenario many times, and sum up the games
    Playtest(playtest::Run),
    /// Tell one game of a playtest turn by turn, or draw a map of it
    Replay(replay::Replay),
    /// Show what is built in; or, for one name, its rolls, settings, metrics and bots
    List(list::List),
    /// Copy a built-in scenario or shooting system, to edit
    New(new::New),
    /// Check a .dice file or a scenario folder
    Check(check::Check),
}

impl Command {
    /// Ends the process if help was asked for, or with status 2 if the usage is bad.
    pub(crate) fn from_command_line() -> Self {
        Self::parse_from(shield_expressions(std::env::args_os().collect()))
    }

    pub(crate) fn run(self, out: Out) -> Done {
        match self {
            Self::Odds(command) => command.run(out),
            Self::Roll(command) => command.run(out),
            Self::Playtest(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Check(command) => command.run(out),
        }
    }
}

/// Puts a space before an expression such as `-d6+3`, which would otherwise be taken for a flag.
/// Letting targets begin with a hyphen instead would swallow every flag that follows them.
fn shield_expressions(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_some_and(|command| command == "odds" || command == "roll") {
        for word in &mut words[2..] {
            let Some(rest) = word.to_str().and_then(|word| word.strip_prefix('-')) else {
                continue;
            };
            if !rest.starts_with('-') && !rest.chars().all(char::is_alphabetic) {
                *word = format!(" -{rest}").into();
            }
        }
    }
    words
}
