//! `sandtable compare`

use std::io;

use clap::Args;
use sandtable_dice::Setting;
use sandtable_playtest::{Contrast, Difference, Findings, Plan, Rules, Study};
use sandtable_text::Diagnostic;

use super::{Flags, Layout, with_rules};
use crate::failure::Done;
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::heading;
use crate::output::{Csv, Out, csv_float};
use crate::words::is_argument;

const KEY: &str = "The true change is within the range, with 95% confidence; for an outcome it is \
    in points of percentage. A clear change stands out even among so many measures, a hint may \
    yet be luck, and noise cannot be told from luck at all.";

#[derive(Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    flags: Flags,
    /// The house rule: settings to change, an edited copy of the scenario, or both
    #[arg(required = true, value_name = "CONST=VALUE|FOLDER")]
    variant: Vec<String>,
    /// Repeat it for each pairing of bot styles, and warn if the effect changes sign
    #[arg(long)]
    across_bots: bool,
}

impl Compare {
    pub(crate) fn run(self, out: Out) -> Done {
        let variant = Variant::read(&self.variant)?;
        self.flags.run(|baseline, plan| variant.study(baseline, plan, self.across_bots), &self, out)
    }
}

/// A house rule: an edited copy of the scenario, some settings, or both.
pub(super) struct Variant<'a> {
    folder: Option<&'a str>,
    changes: Vec<Setting>,
}

impl<'a> Variant<'a> {
    pub(super) fn read(words: &'a [String]) -> Result<Self, Diagnostic> {
        let (settings, folders): (Vec<_>, Vec<_>) = words.iter().partition(|it| is_argument(it));
        if let [first, second, ..] = folders[..] {
            let error =
                Diagnostic::new(format!("`{first}` and `{second}` cannot both be the variant"));
            return Err(error.help("give one folder, and settings as `name=value` with no spaces"));
        }
        let settings: Vec<Setting> =
            settings.into_iter().map(|word| word.parse()).collect::<Result<_, _>>()?;
        let is_several = |it: &&Setting| it.value.contains(',') || it.value.contains("..");
        if let Some(several) = settings.iter().find(is_several) {
            let error = Diagnostic::new(format!("`{several}` has more than one value"));
            return Err(error.help(
                "put spaces between settings; to try several values, use `sandtable sweep`",
            ));
        }
        Ok(Self { folder: folders.first().map(|folder| folder.as_str()), changes: settings })
    }

    pub(super) fn study(
        self,
        baseline: &Rules,
        plan: &Plan,
        across_bots: bool,
    ) -> Result<Study, Diagnostic> {
        let mut settings = baseline.settings.to_vec();
        settings.retain(|set| self.changes.iter().all(|change| change.name != set.name));
        settings.extend(self.changes);
        let compare = |variant: &Rules| Study::compare(baseline, variant, plan, across_bots);
        match self.folder {
            Some(folder) => with_rules(folder, &settings, compare),
            None => compare(&Rules { settings: &settings, ..*baseline }),
        }
    }
}

fn bots(findings: &Findings, contrast: &Contrast) -> String {
    let bots = findings.runs()[contrast.runs[0]].version.bots();
    bots.iter().map(Setting::to_string).collect::<Vec<_>>().join(",")
}

fn means(findings: &Findings, contrast: &Contrast, difference: &Difference) -> [f64; 2] {
    contrast.runs.map(|run| findings.runs()[run].estimate(&difference.measure).mean)
}

/// A change and its range, which one game cannot give.
pub(super) fn change_cells(
    Difference { measure, change, .. }: &Difference,
    games: u64,
) -> [String; 2] {
    let [low, high] = change.ci95.map(|end| measure.show_change(end));
    let range = if games > 1 { format!("{low} to {high}") } else { "-".to_owned() };
    [measure.show_change(change.mean), range]
}

fn table<'a>(
    findings: &Findings,
    rows: impl Iterator<Item = (String, &'a Contrast, &'a Difference)>,
) -> Table {
    let mut table = Table::new([Left, Right, Right, Right, Right, Left]);
    table.row(["", "baseline", "variant", "change", "range", ""]);
    for (name, contrast, it) in rows {
        let [before, after] = means(findings, contrast, it).map(|mean| it.measure.show(mean));
        let [change, range] = change_cells(it, findings.games());
        table.row([name, before, after, change, range, it.verdict.to_string()]);
    }
    table
}

impl Layout for Compare {
    fn write_text(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let contrast = &findings.contrasts()[0];
        for (title, shares) in [("Outcomes", true), ("Metrics", false)] {
            let rows = contrast.differences.iter().filter(|it| it.measure.is_share() == shares);
            let rows = rows.map(|it| (it.measure.key.clone(), contrast, it));
            table(findings, rows).write_under(out, title)?;
        }
        if self.across_bots {
            let headline = findings.headline();
            let rows = findings.contrasts().iter().filter_map(|contrast| {
                let difference = contrast.differences.iter().find(|it| it.measure == headline)?;
                Some((bots(findings, contrast), contrast, difference))
            });
            heading(out, &format!("{}, with each pairing of bots", headline.key))?;
            table(findings, rows).write(out)?;
        }
        heading(out, KEY)
    }

    fn write_csv(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let header = "measure,kind,baseline,variant,difference,ci95_low,ci95_high,verdict,\
                      games_needed,games,bots,partial";
        let mut csv = Csv::new(out, header.split(','))?;
        for contrast in findings.contrasts() {
            for it in &contrast.differences {
                let kind = if it.measure.is_share() { "outcome" } else { "metric" };
                let ([before, after], [low, high]) =
                    (means(findings, contrast, it), it.change.ci95);
                let mut row = vec![it.measure.key.clone(), kind.to_owned()];
                row.extend([before, after, it.change.mean, low, high].map(csv_float));
                row.extend([
                    it.verdict.to_string(),
                    it.games_needed.map(|games| games.to_string()).unwrap_or_default(),
                    findings.games().to_string(),
                    bots(findings, contrast),
                    findings.is_partial().to_string(),
                ]);
                csv.row(row)?;
            }
        }
        csv.finish()
    }
}
