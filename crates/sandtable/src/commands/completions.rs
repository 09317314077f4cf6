//! `sandtable completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory};
use clap_complete::Shell;

use super::Command;
use crate::failure::Done;
use crate::library::BuiltIn;
use crate::output::Out;

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 'eval \"$(sandtable completions bash)\"' >> ~/.bashrc
  sandtable completions fish > ~/.config/fish/completions/sandtable.fish")]
pub(crate) struct Completions {
    /// The shell that you type commands into
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, out: Out) -> Done {
        let offer_names = |arg: Arg| match built_in_names(&arg) {
            Some(names) => arg.value_parser(PossibleValuesParser::new(names)),
            None => arg,
        };
        let mut program = Command::command().mut_subcommands(|it| it.mut_args(offer_names));
        // The generator panics if it cannot write, so it is not given the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "sandtable", &mut script);
        let mut script = String::from_utf8_lossy(&script).into_owned();
        for command in program.get_subcommands() {
            for names in command.get_arguments().filter_map(built_in_names) {
                offer_with_files(&mut script, self.shell, command.get_name(), &names.join(" "));
            }
        }
        Ok(out.write_all(script.as_bytes())?)
    }
}

/// What is built in that this argument may name.
fn built_in_names(arg: &Arg) -> Option<Vec<&'static str>> {
    let fits: fn(&BuiltIn) -> bool = match arg.get_id().as_str() {
        "scenario" => |item| item.is_scenario(),
        "name" => |_| true,
        _ => return None,
    };
    Some(BuiltIn::all().into_iter().filter(fits).map(BuiltIn::name).collect())
}

/// A user's own folder may stand where a built-in name does. Left to itself the generator offers
/// only the names in zsh, and only files in fish.
fn offer_with_files(script: &mut String, shell: Shell, command: &str, names: &str) {
    match shell {
        Shell::Zsh => {
            let both = format!(":{{compadd {names}; _files}}");
            *script = script.replace(&format!(":({names})"), &both);
        }
        Shell::Fish => {
            let when = format!("__fish_sandtable_using_subcommand {command}");
            *script += &format!("complete -c sandtable -n \"{when}\" -a \"{names}\"\n");
        }
        _ => {}
    }
}
