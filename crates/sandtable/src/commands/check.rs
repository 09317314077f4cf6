//! `sandtable check`

use std::path::Path;

use clap::Args;
use sandtable_dice::{Program, Setting};
use sandtable_engine::{Scenario, Unused};
use sandtable_text::Diagnostic;
use sandtable_text::words::counted;
use serde_json::json;

use super::trial::{self, Trial};
use crate::failure::Done;
use crate::library::{self, BuiltIn, is_dice_file};
use crate::options::Settings;
use crate::output::text::paragraph;
use crate::output::{Csv, Format, Out, Output, write_json};
use crate::paths::as_saved;
use crate::scenario;

#[derive(Args)]
pub(crate) struct Check {
    /// A .dice file, or a folder that holds scenario.toml and rules.dice
    path: String,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

/// What a name or a path turned out to be.
pub(super) enum Rules {
    Scenario(Scenario),
    Dice(Box<Program>),
}

impl Rules {
    /// Loads something built in, a scenario folder or a `.dice` file.
    pub(super) fn load(name: &str, settings: &[Setting]) -> Result<Self, Diagnostic> {
        let path = &as_saved(Path::new(name));
        let source = match BuiltIn::find(name) {
            Some(item @ BuiltIn::System(_)) => item.dice()?,
            item if item.is_some() || scenario::folder_of(path).is_some() => {
                return scenario::load(name, settings).map(Self::Scenario);
            }
            _ if name.to_lowercase().contains(".toml") && path.is_file() && !is_dice_file(path) => {
                return Err(scenario::unknown(name));
            }
            _ if path.exists() || is_dice_file(path) => library::read_dice(path)?,
            _ => {
                let error = format!("there is no file, folder or built-in name `{name}`");
                let error = Diagnostic::new(error).suggest(name, BuiltIn::names());
                return Err(error.help("`sandtable list` shows what is built in"));
            }
        };
        Ok(Self::Dice(Program::compile(&source, settings)?.into()))
    }

    pub(super) fn built_in(item: BuiltIn) -> Result<Self, Diagnostic> {
        let BuiltIn::Scenario(folder) = item else { return Self::load(item.name(), &[]) };
        scenario::built_in_sources(folder)?.load(&[]).map(Self::Scenario)
    }

    pub(super) fn program(&self) -> &Program {
        match self {
            Self::Scenario(scenario) => scenario.program(),
            Self::Dice(program) => program,
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Scenario(_) => "scenario",
            Self::Dice(_) => "dice",
        }
    }
}

impl Check {
    pub(crate) fn run(self, out: Out) -> Done {
        let (path, settings) = (&self.path, &self.settings.set);
        // What is checked is the user's own work, even in a folder with a built-in's name.
        let folder = scenario::folder_of(Path::new(path));
        let is_namesake = folder.is_some() && BuiltIn::find(path).is_some();
        let name = if is_namesake { format!("./{path}") } else { path.clone() };
        let rules = match folder {
            Some(folder) => Rules::Scenario(scenario::folder_sources(&folder)?.load(settings)?),
            None => Rules::load(path, settings)?,
        };
        let tried = match &rules {
            Rules::Scenario(scenario) => trial::try_out(&name, scenario, settings)?,
            Rules::Dice(program) if !program.source().used().is_empty() => {
                sandtable_rules::weights_of(program.source(), settings).map(|_| None)?
            }
            Rules::Dice(_) => None,
        };
        let (kind, program) = (rules.kind(), rules.program());
        let (rolls, settings) = (program.rolls().count() as u64, program.consts().len() as u64);
        let unused = match &rules {
            Rules::Scenario(scenario) => scenario.unused(),
            Rules::Dice(_) => &[],
        };
        let unused = Vec::from_iter(unused.iter().filter(|it| it.is_own(program)));
        match self.output.format {
            Format::Text => {
                let (rolls, settings) = (counted(rolls, "roll"), counted(settings, "setting"));
                paragraph(out, "", &format!("{path} is sound: {rolls} and {settings}."))?;
                tried
                    .iter()
                    .flat_map(Trial::sentences)
                    .try_for_each(|it| paragraph(out, "", &it))?;
                if !unused.is_empty() {
                    paragraph(out, "", "The game never uses these, so they are not in force:")?;
                }
                unused.iter().try_for_each(|item| paragraph(out, "- ", &item.to_string()))?;
            }
            Format::Json => {
                let item = |it: &Unused| {
                    let kind = it.sort.to_string();
                    json!({ "kind": kind, "name": it.name, "of": it.of })
                };
                let mut found = json!({
                    "path": path,
                    "kind": kind,
                    "rolls": rolls,
                    "settings": settings,
                    "unused": Vec::from_iter(unused.iter().copied().map(item)),
                });
                if let Some(Trial { examples, games, unfinished, unmet }) = tried {
                    (found["examples"], found["games"]) = (examples.into(), games.into());
                    (found["unfinished"], found["unmet"]) = (unfinished.into(), unmet.into());
                }
                write_json(out, [found])?;
            }
            Format::Csv => {
                let header = ["path", "kind", "rolls", "settings", "unused"];
                let tried = tried.iter().flat_map(Trial::columns);
                let (more, cells): (Vec<_>, Vec<_>) = tried.unzip();
                let mut csv = Csv::new(out, header.into_iter().chain(more))?;
                let name =
                    |it: &Unused| Vec::from_iter(it.of.iter().chain([&it.name]).cloned()).join(".");
                let unused = Vec::from_iter(unused.iter().copied().map(name)).join(" ");
                let row = [path, kind, &rolls.to_string(), &settings.to_string(), &unused];
                csv.row(row.into_iter().chain(cells.iter().map(String::as_str)))?;
                csv.finish()?;
            }
        }
        Ok(())
    }
}
