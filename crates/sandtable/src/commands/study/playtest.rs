//! `sandtable playtest`

use std::io;

use clap::Args;
use sandtable_engine::{About, Term};
use sandtable_playtest::scale::Bands;
use sandtable_playtest::{Estimate, Findings, Record, Results, Run, Sample, Study, Summary};

use super::{Flags, Layout};
use crate::failure::Done;
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{band_name, bar, decimal, heading, paragraph, percent};
use crate::output::{Csv, Out};

const UNFINISHED: &str = "unfinished";

#[derive(Args)]
pub(crate) struct Playtest {
    #[command(flatten)]
    flags: Flags,
}

impl Playtest {
    pub(crate) fn run(self, out: Out) -> Done {
        self.flags.run(Study::playtest, &self, out)
    }
}

impl Layout for Playtest {
    const LISTS_GAMES: bool = true;

    fn write_text(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let run = &findings.runs()[0];
        let (about, summary) = (run.version.about(), &run.summary);
        write_outcomes(out, findings)?;
        write_wins(out, run)?;
        if let Some((term, sample)) = run.ranked_by() {
            write_histogram(out, term, sample)?;
            write_notable_games(out, run)?;
        }
        write_metrics(out, about, summary)
    }

    /// Only a run that was stopped has the column `partial`, so that it cannot pass for a slice.
    fn write_csv(&self, out: Out, findings: &Findings) -> io::Result<()> {
        let run = &findings.runs()[0];
        let (about, partial) = (run.version.about(), findings.is_partial());
        let metrics = about.metrics.iter().map(|term| &*term.key);
        let header = ["game", "outcome"].into_iter().chain(metrics);
        let mut csv = Csv::new(out, header.chain(partial.then_some("partial")))?;
        for record in run.records.iter().flat_map(Results::records) {
            let first = [record.game.to_string(), outcome_key(about, &record).to_owned()];
            let metrics = record.metrics.iter().map(i64::to_string);
            csv.row(first.into_iter().chain(metrics).chain(partial.then(|| true.to_string())))?;
        }
        csv.finish()
    }
}

pub(crate) fn outcome_key<'a>(about: &'a About, record: &Record) -> &'a str {
    record.outcome.map_or(UNFINISHED, |kind| &about.outcomes[kind].key)
}

fn share_cells(Estimate { mean, ci95: [low, high], .. }: Estimate) -> [String; 2] {
    [percent(mean), format!("({:.1}% to {:.1}%)", low * 100.0, high * 100.0)]
}

fn write_outcomes(out: Out, findings: &Findings) -> io::Result<()> {
    let run = &findings.runs()[0];
    let (about, summary) = (run.version.about(), &run.summary);
    let limit = format!("still going after turn {}", about.turn_limit);
    let unfinished = Term::new(UNFINISHED, limit);
    let outcomes = about.outcomes.iter().zip(&summary.outcomes);
    let outcomes = outcomes.chain([(&unfinished, &summary.unfinished)]);
    let shares = findings.measures().into_iter().filter(|measure| measure.is_share());
    let mut table = Table::new([Left, Right, Right, Right, Left]);
    for ((Term { key, text }, count), measure) in outcomes.zip(shares) {
        let [share, range] = share_cells(run.estimate(&measure));
        table.row([key, &count.to_string(), &share, &range, text]);
    }
    table.write_under(out, "Outcomes")
}

/// Where a side has one seat, its wins are among the outcomes.
fn write_wins(out: Out, run: &Run) -> io::Result<()> {
    let about = run.version.about();
    let mut table = Table::new([Left, Right, Right, Left]);
    for (seat, info) in about.all_seats().zip(&about.seats) {
        let wins = run.wins(seat).filter(|_| about.seats.len() > about.sides.len());
        let Some([share, range]) = wins.map(share_cells) else { return Ok(()) };
        table.row([&info.key, &share, &range, &about.sides[info.side.index()].name]);
    }
    table.write_under(out, "Games won by each seat")
}

fn write_histogram(out: Out, term: &Term, sample: &Sample) -> io::Result<()> {
    let bands = Bands::new(sample.percentile(0), sample.percentile(100), 24);
    let games = bands.counts(sample);
    let most = games.iter().copied().max().unwrap_or(0);
    let mut table = Table::new([Right, Right, Left]);
    table.row([&term.key, "games"]);
    for (band, games) in bands.ends().zip(games) {
        table.row([band_name(band), games.to_string(), bar(games as f64, most as f64)]);
    }
    table.write_under(out, &format!("{}: {}", term.key, term.text))
}

fn write_notable_games(out: Out, run: &Run) -> io::Result<()> {
    let games = run.notable_games().into_iter();
    let named: String = games.map(|(why, game)| format!("{why}: game {game}. ")).collect();
    paragraph(out, "  ", &format!("{named}`sandtable replay` tells any game's story."))
}

fn write_metrics(out: Out, about: &About, summary: &Summary) -> io::Result<()> {
    let mut table = Table::new([Left, Right, Right, Right, Right, Right, Right, Left]);
    table.row(["", "mean", "±", "sd", "p10", "p50", "p90", ""]);
    for (term, sample) in about.metrics.iter().zip(&summary.metrics) {
        let places = if sample.mean().abs() < 1000.0 { 2 } else { 0 };
        let spread =
            |value| if summary.games > 1 { decimal(value, places) } else { "-".to_owned() };
        let (margin, sd) = (spread(sample.ci95()[1] - sample.mean()), spread(sample.sd()));
        let [p10, p50, p90] = [10, 50, 90].map(|percent| sample.percentile(percent).to_string());
        let mean = decimal(sample.mean(), places);
        table.row([&term.key, &mean, &margin, &sd, &p10, &p50, &p90, &term.text]);
    }
    table.write_under(out, "Metrics")?;
    let key = "With 95% confidence, a true share is within its brackets, and a true mean is within \
               ± of the one shown. p50 is the middle game, and eight games in ten lie from p10 to p90.";
    heading(out, key)
}
