//! `sandtable sheet`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use sandtable_dice::Diagnostic;

use crate::failure::Done;
use crate::options::Settings;
use crate::output::{Out, remark};
use crate::saving::write_whole;
use crate::scenario;

/// How many of the characters that the font lacks are named.
const MOST_NAMED: usize = 20;

#[derive(Args)]
pub(crate) struct Sheet {
    /// A built-in scenario, or a folder that holds scenario.toml and rules.dice
    scenario: String,
    /// The .pdf file to write
    #[arg(long = "out", value_name = "FILE")]
    path: PathBuf,
    /// Put the rules on the two faces of a 12-inch ruler, to cut out
    #[arg(long)]
    ruler: bool,
    /// The size of the page; what is on it fits either
    #[arg(long, value_enum, ignore_case = true, default_value_t = Paper::A4)]
    paper: Paper,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

impl Sheet {
    pub(crate) fn run(self, out: Out) -> Done {
        check_name(&self.path)?;
        let scenario = scenario::load(&self.scenario, &self.settings.set)?;
        let (paper, name) = match self.paper {
            Paper::A4 => (sandtable_sheet::Paper::A4, "A4"),
            Paper::Letter => (sandtable_sheet::Paper::Letter, "Letter"),
        };
        let make = if self.ruler { sandtable_sheet::ruler } else { sandtable_sheet::sheet };
        let printout = make(&scenario, paper)?;
        write_whole(&self.path, &printout.pdf)?;
        if !printout.missing.is_empty() {
            let missing = printout.missing.iter().take(MOST_NAMED);
            let missing = missing.map(|&it| format!("{it} as [U+{:04X}]", u32::from(it)));
            let missing = Vec::from_iter(missing).join(", ");
            remark(format!("note: the font lacks some characters, so it prints {missing}"));
        }
        let (path, size) = (self.path.display(), printout.type_size);
        writeln!(out, "Wrote {path}: one {name} page, in {size}-point type.")?;
        if self.ruler {
            writeln!(out, "Print it at 100%, not \"fit to page\", or the inches will be short.")?;
        }
        Ok(())
    }
}

/// Only a name that ends in .pdf will do, so that a slip such as `--out rules.dice` destroys nothing.
fn check_name(path: &Path) -> Result<(), Diagnostic> {
    let shown = path.display();
    if path.is_dir() {
        let advice = format!("name a file, such as {}", path.join("sheet.pdf").display());
        return Err(Diagnostic::new(format!("{shown} is a folder")).help(advice));
    }
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        let error = Diagnostic::new(format!("a sheet is a PDF, but {shown} does not end in .pdf"));
        return Err(error.help("give a name such as sheet.pdf"));
    }
    match path.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        Some(folder) => Err(Diagnostic::new(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}
