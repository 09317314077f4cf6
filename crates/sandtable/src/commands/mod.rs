//! The commands, and reading the command line.

mod check;
mod completions;
mod list;
mod man;
mod new;
mod odds;
mod replay;
mod roll;
mod serve;
mod sheet;
mod study;
mod trial;

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use sandtable_text::typography::is_space;

use crate::failure::Done;
use crate::output::Out;
use crate::target::is_name;
use crate::words::is_argument;

const EXAMPLES: &str = "\
Try:
  sandtable serve
  sandtable list
  sandtable odds 'count(10d6, 5+)'
  sandtable playtest alamo --games 100 --report alamo.html
  sandtable compare alamo musket_range=8 --games 100
  sandtable replay alamo --seed 1 --game 0 --headlines";

/// A workbench for tabletop wargames: exact odds for dice rules, and playtests by bots
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) enum Command {
    /// Play in the browser, with friends or against bots, and use the odds lab
    Serve(serve::Serve),
    /// Work out the chance of every outcome of a roll
    Odds(odds::Odds),
    /// Throw a roll and show the dice
    Roll(roll::Roll),
    /// Have bots play a scenario many times, and sum up the games
    Playtest(study::Playtest),
    /// Play the same games with and without a house rule, and say what it changes
    Compare(study::Compare),
    /// Play the same games at several values of a setting, or find the value that meets a target
    Sweep(study::Sweep),
    /// Say how far a playtest's findings rest on the bots, or on numbers that have no source
    Audit(study::Audit),
    /// Find settings that meet several targets together, and confirm them on fresh games
    Balance(study::Balance),
    /// Find a points cost for each troop type and spell, from games between random armies
    Price(study::Price),
    /// Fit the bots of a game that is written as text, by self-play, and print the style to paste in
    Fit(study::Fit),
    /// Tell one game of a playtest turn by turn, or draw a map of it
    Replay(replay::Replay),
    /// Show what is built in; or, for one name, its rolls, settings, metrics and bots
    List(list::List),
    /// Copy a scenario or a built-in shooting system, to edit
    New(new::New),
    /// Check a .dice file or a scenario folder
    Check(check::Check),
    /// Make a one-page rules sheet to print, or a ruler with the rules on it, as a PDF
    Sheet(sheet::Sheet),
    /// Print a script that lets your shell complete these commands when you press Tab
    Completions(completions::Completions),
    /// Print the man page
    Man(man::Man),
}

impl Command {
    /// Ends the process if help was asked for, or with status 2 if the usage is bad.
    pub(crate) fn from_command_line() -> Self {
        let words = std::env::args_os().enumerate().flat_map(parted);
        let mut words: Vec<OsString> = words.map(plain_dashes).collect();
        let takes_rolls = words.get(1).is_some_and(|word| word == "odds" || word == "roll");
        if takes_rolls {
            words[2..].iter_mut().for_each(shield_expression);
        }
        Self::try_parse_from(words).unwrap_or_else(|error| with_tip(error, takes_rolls).exit())
    }

    pub(crate) fn run(self, out: Out) -> Done {
        match self {
            Self::Serve(command) => command.run(out),
            Self::Odds(command) => command.run(out),
            Self::Roll(command) => command.run(out),
            Self::Playtest(command) => command.run(out),
            Self::Compare(command) => command.run(out),
            Self::Sweep(command) => command.run(out),
            Self::Audit(command) => command.run(out),
            Self::Balance(command) => command.run(out),
            Self::Price(command) => command.run(out),
            Self::Fit(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Sheet(command) => command.run(out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
        }
    }
}

/// Puts a space before an expression such as `-d6+3`, which would otherwise be taken for a flag.
/// Letting targets begin with a hyphen instead would swallow every flag that follows them.
fn shield_expression(word: &mut OsString) {
    let Some(rest) = word.to_str().and_then(|word| word.strip_prefix('-')) else { return };
    if !rest.starts_with('-') && !rest.chars().all(char::is_alphabetic) {
        *word = format!(" -{rest}").into();
    }
}

/// The name in a flag whose two hyphens a word processor has made a dash, with any `=VALUE`.
fn dashed_flag(word: &str) -> Option<&str> {
    let rest = word.strip_prefix(['—', '–'])?;
    let name = rest.split('=').next()?;
    (name.len() > 1 && name.chars().all(|it| it.is_ascii_lowercase() || it == '-')).then_some(rest)
}

fn plain_dashes(word: OsString) -> OsString {
    word.to_str().and_then(dashed_flag).map(|it| format!("--{it}").into()).unwrap_or(word)
}

/// A command copied from a web page may have no-break spaces, at which no shell parts words. They
/// are left alone in what may be an expression or a file's name.
fn parted((nth, word): (usize, OsString)) -> Vec<OsString> {
    let parts = word.to_str().unwrap_or_default().split(|c| is_space(c) && !c.is_ascii());
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let is_own_word =
        |part: &&str| part.starts_with("--") || dashed_flag(part).is_some() || is_argument(part);
    if parts.len() > 1 && (nth == 1 || parts.iter().any(is_own_word)) && !Path::new(&word).exists()
    {
        return parts.into_iter().map(OsString::from).collect();
    }
    vec![word]
}

/// Settings and arguments are easily typed in each other's way.
fn with_tip(mut error: clap::Error, takes_rolls: bool) -> clap::Error {
    let (ErrorKind::UnknownArgument, Some(ContextValue::String(word)), None) =
        (error.kind(), error.get(ContextKind::InvalidArg), error.get(ContextKind::SuggestedArg))
    else {
        return error;
    };
    let tip = match word.strip_prefix("--").filter(|name| is_name(name)) {
        Some(name) if takes_rolls => format!("an argument of the roll is written '{name}=VALUE'"),
        None if is_argument(word) => format!("to change a setting, write '--set {word}'"),
        _ => return error,
    };
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
