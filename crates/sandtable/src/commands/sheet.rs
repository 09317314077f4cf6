//! `sandtable sheet`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::failure::Done;
use crate::options::Settings;
use crate::output::{Out, remark};
use crate::products::{Overwrite, Product};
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
    #[command(flatten)]
    overwrite: Overwrite,
    /// Put the rules on the two faces of a ruler, to cut out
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
        Product::Sheet.check(&self.path, &self.overwrite)?;
        let scenario = scenario::load(&self.scenario, &self.settings.set)?;
        let (paper, name) = match self.paper {
            Paper::A4 => (sandtable_sheet::Paper::A4, "A4"),
            Paper::Letter => (sandtable_sheet::Paper::Letter, "Letter"),
        };
        let make = if self.ruler { sandtable_sheet::ruler } else { sandtable_sheet::sheet };
        let printout = make(&scenario, paper)?;
        Product::Sheet.save(&self.path, &self.overwrite, &printout.pdf)?;
        if !printout.missing.is_empty() {
            let missing = printout.missing.iter().take(MOST_NAMED);
            let missing = missing.map(|&it| format!("{it} as [U+{:04X}]", u32::from(it)));
            let missing = Vec::from_iter(missing).join(", ");
            remark(format!("note: the font lacks some characters, so it prints {missing}"));
        }
        let (path, size) = (self.path.display(), printout.type_size);
        let pages = match printout.pages {
            1 => format!("one {name} page"),
            pages => format!("{pages} {name} pages"),
        };
        writeln!(out, "Wrote {path}: {pages}, in {size}-point type.")?;
        if self.ruler {
            writeln!(out, "Print it at 100%, not \"fit to page\", or the inches will be short.")?;
        }
        Ok(())
    }
}
