//! `sandtable audit`, `balance` and `price`, whose answers all have one form.

use std::io;

use clap::Args;
use sandtable_playtest::{self as playtest, Conclusions, Inquiry, Plan, Rules, Study, Target};
use sandtable_text::Diagnostic;

use super::compare::Variant;
use super::{CtrlC, Flags, note_warnings, write_sentences};
use crate::failure::{Done, Failure};
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::paragraph;
use crate::output::{Csv, Format, Out};

#[derive(Args)]
#[command(
    mut_arg("pace", |it| it.hide(true)),
    mut_arg("games", |it| it.default_value("400").help("How many games to audit; each trial plays from a quarter to four times as many")),
    mut_arg("measure", |it| it.help("The metric or share to audit [default: what a playtest or a comparison says first]")),
    mut_arg("no_check", |it| it.hide(true)),
    mut_arg("report", |it| it.help("Also write the audit as a page")),
)]
pub(crate) struct Audit {
    #[command(flatten)]
    flags: Flags,
    /// A house rule, as for `compare`, to audit what that changes
    #[arg(value_name = "CONST=VALUE|FOLDER")]
    variant: Vec<String>,
}

impl Audit {
    pub(crate) fn run(self, out: Out) -> Done {
        let variant = Variant::read(&self.variant)?;
        self.flags.inquire(out, |rules, plan| {
            let study = match self.variant.is_empty() {
                true => Study::playtest(rules, plan),
                false => variant.study(rules, plan, false),
            };
            playtest::Audit::new(self.flags.judged(study?)?)
        })
    }
}

#[derive(Args)]
#[command(
    mut_arg("pace", |it| it.hide(true)),
    mut_arg("games", |it| it.help("How many fresh games confirm what is found; the search plays six times as many")),
    mut_arg("measure", |it| it.help("The measure that the fresh games are checked and reported by [default: the first target's]")),
)]
pub(crate) struct Balance {
    #[command(flatten)]
    flags: Flags,
    /// Each setting that may change, with its values as a range (6..12 or 100..300:10) or a list (6,8,12)
    #[arg(required = true, value_name = "CONST=VALUES")]
    settings: Vec<String>,
    /// What is wanted of a metric's mean (turns=12), or of a share (wins.red=50%); give as many as you like
    #[arg(long = "target", required = true, num_args = 1.., value_name = "MEASURE=VALUE")]
    targets: Vec<String>,
}

impl Balance {
    pub(crate) fn run(self, out: Out) -> Done {
        let targets: Vec<Target> =
            self.targets.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        self.flags.inquire(out, |rules, plan| {
            let balance = playtest::Balance::new(rules, &self.settings, &targets, plan)?;
            let balance = if self.flags.no_check { balance } else { balance.checked() };
            self.flags.measure.iter().try_fold(balance, |it, measure| it.judged_by(measure))
        })
    }
}

#[derive(Args)]
#[command(
    mut_arg("pace", |it| it.hide(true)),
    mut_arg("games", |it| it.default_value("2000").help("How many games to fit the costs to; as many again try them")),
    mut_arg("measure", |it| it.hide(true)),
    mut_arg("no_check", |it| it.hide(true)),
    mut_arg("report", |it| it.help("Also write the costs as a page")),
)]
pub(crate) struct Price {
    #[command(flatten)]
    flags: Flags,
    /// Price only these troop types and actions [default: each spell, and each type that has a cost]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
}

impl Price {
    pub(crate) fn run(self, out: Out) -> Done {
        if self.flags.measure.is_some() {
            return Err(Diagnostic::new("`price` goes by wins alone")
                .help("leave out `--measure`")
                .into());
        }
        self.flags.inquire(out, |rules, plan| playtest::Price::new(rules, &self.only, plan))
    }
}

impl Flags {
    fn inquire<I: Inquiry>(
        &self,
        out: Out,
        make: impl FnOnce(&Rules, &Plan) -> Result<I, Diagnostic>,
    ) -> Done {
        self.refuse_a_pace()?;
        let ctrl_c = CtrlC::catch();
        let inquiry = self.prepare(make)?;
        let found = self.play((inquiry.seed(), inquiry.games()), ctrl_c, |it| inquiry.run(&it))?;
        // The report comes first, so that a closed pipe does not lose it.
        let saved = self.save_page(|| found.report(&|_| None));
        match self.output.format {
            Format::Text => write_text(out, &found)?,
            Format::Json => writeln!(out, "{:#}", found.json)?,
            Format::Csv => {
                note_warnings(&found.sentences);
                let mut csv = Csv::new(out, &found.csv[0])?;
                found.csv[1..].iter().try_for_each(|row| csv.row(row))?;
                csv.finish()?;
            }
        }
        saved?;
        if found.is_partial { Err(Failure::Interrupted) } else { Ok(()) }
    }
}

fn write_text(out: Out, found: &Conclusions) -> io::Result<()> {
    write_sentences(out, found.version.title(), &found.conditions, &found.sentences)?;
    for playtest::Table { title, note, header, rows, .. } in &found.tables {
        let mut table =
            Table::new([vec![Left], vec![Right; header.len() - 2], vec![Left]].concat());
        table.row(header);
        rows.iter().for_each(|row| table.row(&row.cells));
        table.write_under(out, title)?;
        paragraph(out, "", note)?;
    }
    Ok(())
}
