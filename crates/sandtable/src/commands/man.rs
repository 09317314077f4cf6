//! `sandtable man`: one page for every command, made from the same words as `--help`.

use clap::{Arg, Args, CommandFactory};
use roff::{Roff, bold, roman};

use super::Command;
use crate::failure::{Done, INTERRUPTED};
use crate::output::Out;

const DESCRIPTION: &str = "\
    Write a rule once, in a .dice file. Sandtable works out its exact odds, lets you play it in a \
    browser on a table that measures in inches, and has bots playtest it thousands of times.";

const OUTPUT: &str = "\
    Results go to standard output, which depends on the inputs and the seed alone. Progress, \
    timing and errors go to standard error.";

const GAMES: &str = "\
    The saved games, unless --data names another folder. On macOS the folder is \
    ~/Library/Application Support/sandtable; elsewhere XDG_DATA_HOME, if set, replaces \
    ~/.local/share.";

const MANUAL: &str = "\
    The manual, with the dice language and the rules of each game, is the docs folder of the \
    source. An archive has it in share/doc/sandtable.";

#[derive(Args)]
#[command(after_help = "\
Examples:
  sandtable man > sandtable.1 && man ./sandtable.1")]
pub(crate) struct Man {}

impl Man {
    pub(crate) fn run(self, out: Out) -> Done {
        let mut program = Command::command().disable_help_subcommand(true);
        program.build();
        let mut page = Roff::new();
        opening(&mut page, &program);
        page.control("SH", ["COMMANDS"]);
        program.get_subcommands_mut().for_each(|it| command(&mut page, it));
        page.control("SH", ["EXAMPLES"]);
        examples(&mut page, &program);
        closing(&mut page);
        Ok(page.to_writer(out)?)
    }
}

fn opening(page: &mut Roff, program: &clap::Command) {
    let version = format!("Sandtable {}", program.get_version().unwrap_or_default());
    page.control("TH", ["SANDTABLE", "1", "\"\"", &version, "User Commands"]);
    // A flag or a file's name that is hyphenated or spaced out would be typed wrongly.
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]).text([roman(format!("sandtable - {}", about(program)))]);
    page.control("SH", ["SYNOPSIS"]).text([bold("sandtable"), roman(" COMMAND [ARGUMENT]...")]);
    page.control("br", []).text([bold("sandtable"), roman(" COMMAND --help")]);
    page.control("br", []).text([bold("sandtable"), roman(" --version")]);
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    page.control("PP", []).text([roman(OUTPUT)]);
}

fn command(page: &mut Roff, command: &mut clap::Command) {
    let usage = command.render_usage().to_string();
    page.control("SS", [command.get_name()]).text([bold(usage.trim_start_matches("Usage: "))]);
    page.control("PP", []).text([roman(format!("{}.", about(command)))]);
    let flags = command.get_arguments().filter(|arg| !arg.is_positional());
    for arg in command.get_positionals().chain(flags) {
        if !arg.is_hide_set() && arg.get_id() != "help" {
            entry(page, &arg.to_string(), &meaning(arg));
        }
    }
    examples(page, command);
}

fn about(command: &clap::Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

/// An argument's help, with its choices and its default.
fn meaning(arg: &Arg) -> String {
    let mut text = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let choices = arg.get_possible_values();
    let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
    if !choices.is_empty() {
        text += &format!(" [one of: {}]", choices.join(", "));
    }
    if let ([usual], true) = (arg.get_default_values(), arg.get_action().takes_values()) {
        text += &format!(" [default: {}]", usual.display());
    }
    text
}

/// The command lines that follow the heading at the foot of a command's help.
fn examples(page: &mut Roff, command: &clap::Command) {
    let Some(foot) = command.get_after_help().map(ToString::to_string) else { return };
    page.control("PP", []).control("EX", []);
    for line in foot.lines().skip(1) {
        page.text([roman(format!("$ {}", line.trim()))]);
    }
    // Ending an example turns hyphenation on again.
    page.control("EE", []).control("nh", []);
}

fn closing(page: &mut Roff) {
    page.control("SH", ["EXIT STATUS"]);
    entry(page, "0", "Done.");
    entry(page, "1", "Bad input, a refusal, or a result that could not be written.");
    entry(page, "2", "Bad usage.");
    entry(page, &INTERRUPTED.to_string(), "Ctrl-C stopped the games, and the results are partial.");
    page.control("SH", ["FILES"]);
    entry(page, "~/.local/share/sandtable/games.sqlite", GAMES);
    entry(page, "FOLDER/scenario.toml, FOLDER/rules.dice", "A scenario of your own.");
    page.control("SH", ["SEE ALSO"]).text([roman(MANUAL)]);
}

fn entry(page: &mut Roff, term: &str, meaning: &str) {
    page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}
