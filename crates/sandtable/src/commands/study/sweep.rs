//! `sandtable sweep`

use std::io;

use clap::Args;
use sandtable_playtest::{Axis, Findings, Measure, Run, Study, Target};

use super::compare::change_cells;
use super::{Flags, Layout};
use crate::failure::Done;
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::heading;
use crate::output::{Csv, Out, csv_float};

const KEY: &str = "The true figure is within its range, with 95% confidence. A change is from the \
    first point, game for game. The other metrics are in the JSON, the CSV and the report.";

#[derive(Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    flags: Flags,
    /// A setting and its values, as a list (6,8,12) or a range (6..12:2); or two such settings
    #[arg(required = true, value_name = "CONST=VALUES")]
    settings: Vec<String>,
    /// Find the point that brings a metric's mean or an outcome's share (50%) nearest to a value
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Option<String>,
}

impl Sweep {
    pub(crate) fn run(self, out: Out) -> Done {
        let axes: Vec<Axis> =
            self.settings.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        let target: Option<Target> = self.target.as_deref().map(str::parse).transpose()?;
        self.flags.run(|rules, plan| Study::sweep(rules, &axes, target.as_ref(), plan), &self, out)
    }
}

/// Each point and then the confirmation, with what it is to the target.
fn rows(findings: &Findings) -> impl Iterator<Item = (&Run, &'static str)> {
    let is_nearest = |run| findings.nearest().is_some_and(|nearest| std::ptr::eq(nearest, run));
    let points =
        findings.runs().iter().map(move |run| (run, if is_nearest(run) { "nearest" } else { "" }));
    points.chain(findings.confirmation().map(|run| (run, "confirmation")))
}

fn values(findings: &Findings, run: &Run) -> Vec<String> {
    findings.swept().iter().map(|name| run.version.value_of(name).unwrap_or_default()).collect()
}

impl Layout for Sweep {
    fn write_text(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let (headline, mut shares) = (findings.headline(), findings.measures());
        shares.retain(|measure| measure.is_share() && *measure != headline);
        let mut header = findings.swept().to_vec();
        header.extend([&*headline.key, "range", "change", "range"].map(String::from));
        header.extend(shares.iter().map(|share| share.key.clone()));
        let mut table = Table::new([vec![Right; header.len()], vec![Left]].concat());
        table.row(header);
        for ((run, role), change) in rows(findings).zip(findings.changes().chain([None])) {
            let (mut row, estimate) = (values(findings, run), run.estimate(&headline));
            let [low, high] = estimate.ci95.map(|end| headline.show(end));
            let range =
                if run.summary.games > 1 { format!("{low} to {high}") } else { "-".to_owned() };
            row.extend([headline.show(estimate.mean), range]);
            row.extend(change.map(|it| change_cells(it, findings.games())).unwrap_or_default());
            row.extend(shares.iter().map(|share| share.show(run.estimate(share).mean)));
            table.row(row.into_iter().chain([role.to_owned()]));
        }
        writeln!(out)?;
        table.write(out)?;
        heading(out, KEY)
    }

    fn write_csv(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let measures = findings.measures();
        let columns = |it: &Measure| {
            ["mean", "ci95_low", "ci95_high"].map(|part| format!("{}.{part}", it.key))
        };
        let mut header = findings.swept().to_vec();
        header.extend(["seed", "games", "unfinished", "target", "partial"].map(String::from));
        let mut csv = Csv::new(out, header.into_iter().chain(measures.iter().flat_map(columns)))?;
        for (run, role) in rows(findings) {
            let mut row = values(findings, run);
            let counts = [run.version.seed(), run.summary.games, run.summary.unfinished];
            row.extend(counts.map(|count| count.to_string()));
            row.extend([role.to_owned(), findings.is_partial().to_string()]);
            for estimate in measures.iter().map(|measure| run.estimate(measure)) {
                row.extend([estimate.mean, estimate.ci95[0], estimate.ci95[1]].map(csv_float));
            }
            csv.row(row)?;
        }
        csv.finish()
    }
}
