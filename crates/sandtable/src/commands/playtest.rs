//! `sandtable playtest`

use std::io;
use std::num::NonZeroUsize;
use std::time::Instant;

use clap::Args;
use sandtable_dice::Diagnostic;
use sandtable_engine::{About, Term};
use sandtable_playtest::{Batch, Playtest, Record, Results, Sample, Summary};
use serde_json::{Value, json};

use crate::failure::Done;
use crate::options::{Series, whole};
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{band_name, bands, bar, counted, decimal, heading, paragraph, percent};
use crate::output::{
    Csv, Format, Out, Output, object, progress_bar, remark, settings_json, write_json,
};

const UNFINISHED: &str = "unfinished";

#[derive(Args)]
pub(crate) struct Run {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = whole(1..=100_000_000))]
    games: u64,
    /// The number of the first game, for splitting a run into slices
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = whole(0..=u64::MAX))]
    first_game: u64,
    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1..=1024))]
    threads: Option<u64>,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    output: Output,
}

impl Run {
    pub(crate) fn run(self, out: Out) -> Done {
        let playtest = self.series.playtest()?;
        self.series.seed.report(playtest.seed(), self.output.format);
        let results = self.play(&playtest)?;
        match self.output.format {
            Format::Text => self.write_text(out, &playtest, &results)?,
            Format::Json => self.write_json(out, &playtest, &results.summary())?,
            Format::Csv => write_csv(out, playtest.scenario().about(), &results)?,
        }
        Ok(())
    }

    fn play(&self, playtest: &Playtest) -> Result<Results, Diagnostic> {
        let end = self.first_game.checked_add(self.games).ok_or_else(|| {
            Diagnostic::new(format!("games are numbered only up to {}", u64::MAX - 1))
        })?;
        let (bar, started) = (progress_bar(self.games, "games"), Instant::now());
        let results = Batch::new(playtest, self.first_game..end)
            .threads(self.threads.and_then(|threads| NonZeroUsize::new(threads as usize)))
            .progress(&|| bar.inc(1))
            .run()?;
        bar.finish_and_clear();
        let (games, seconds) = (counted(self.games, "game"), started.elapsed().as_secs_f64());
        let rate = self.games as f64 / seconds;
        remark(format!("Played {games} in {seconds:.1} seconds, {rate:.1} a second."));
        Ok(results)
    }

    fn write_text(&self, out: Out, playtest: &Playtest, results: &Results) -> io::Result<()> {
        let (about, summary) = (playtest.scenario().about(), results.summary());
        paragraph(out, "", playtest.scenario().title())?;
        let (games, seed) = (counted(summary.games, "game"), playtest.seed());
        let from = match self.first_game {
            0 => String::new(),
            first => format!(", from game {first}"),
        };
        let series = self.series.describe(playtest);
        paragraph(out, "", &format!("{games} with seed {seed}{from}. {series}"))?;
        write_outcomes(out, about, &summary)?;
        if let Some((term, sample)) = about.metrics.iter().zip(&summary.metrics).next() {
            write_histogram(out, term, sample)?;
            write_extremes(out, results)?;
        }
        write_metrics(out, about, &summary)
    }

    fn write_json(&self, out: Out, playtest: &Playtest, summary: &Summary) -> io::Result<()> {
        let about = playtest.scenario().about();
        let outcomes = about.outcomes.iter().zip(&summary.outcomes);
        let metrics = about.metrics.iter().zip(&summary.metrics).map(|(term, sample)| {
            let [p10, p50, p90] = [10, 50, 90].map(|percent| sample.percentile(percent));
            let (mean, sd, ci95) = (sample.mean(), sample.sd(), sample.ci95());
            let statistics =
                json!({ "mean": mean, "sd": sd, "ci95": ci95, "p10": p10, "p50": p50, "p90": p90 });
            (&term.key, statistics)
        });
        let results = json!({
            "first_game": self.first_game,
            "games": summary.games,
            "unfinished": summary.unfinished,
            "outcomes": object(outcomes.map(|(term, &count)| (&term.key, count))),
            "metrics": object(metrics),
        });
        write_json(out, [series_json(&self.series, playtest), results])
    }
}

/// All that is needed to play the same games again.
pub(super) fn series_json(series: &Series, playtest: &Playtest) -> Value {
    let (program, about) = (playtest.scenario().program(), playtest.scenario().about());
    let bots = about.sides.iter().zip(playtest.styles());
    json!({
        "scenario": series.scenario,
        "seed": playtest.seed(),
        "settings": settings_json(program, &series.settings.set),
        "bots": object(bots.map(|(side, style)| (&side.key, &*style.key))),
    })
}

pub(super) fn outcome_key<'a>(about: &'a About, record: &Record) -> &'a str {
    record.outcome.map_or(UNFINISHED, |kind| &about.outcomes[kind].key)
}

fn write_outcomes(out: Out, about: &About, summary: &Summary) -> io::Result<()> {
    let limit = format!("still going after turn {}", about.turn_limit);
    let unfinished = Term::new(UNFINISHED, limit);
    let outcomes = about.outcomes.iter().zip(&summary.outcomes);
    let mut table = Table::new([Left, Right, Right, Left]);
    for (Term { key, text }, &count) in outcomes.chain([(&unfinished, &summary.unfinished)]) {
        table.row([key, &count.to_string(), &percent(count as f64 / summary.games as f64), text]);
    }
    heading(out, "Outcomes")?;
    table.write(out)
}

fn write_histogram(out: Out, term: &Term, sample: &Sample) -> io::Result<()> {
    let bands = bands(sample.percentile(0), sample.percentile(100), 24);
    let games_in = |&(low, high): &(i64, i64)| -> u64 {
        sample.counts().filter(|(value, _)| (low..=high).contains(value)).map(|it| it.1).sum()
    };
    let most = bands.iter().map(games_in).max().unwrap_or(0);
    let mut table = Table::new([Right, Right, Left]);
    table.row([&term.key, "games"]);
    for band in &bands {
        let games = games_in(band);
        table.row([band_name(*band), games.to_string(), bar(games as f64, most as f64)]);
    }
    heading(out, &format!("{}: {}", term.key, term.text))?;
    table.write(out)
}

/// Names the games that are worth a replay.
fn write_extremes(out: Out, results: &Results) -> io::Result<()> {
    let lowest = results.records().min_by_key(|record| record.metrics[0]);
    let highest = results.records().min_by_key(|record| std::cmp::Reverse(record.metrics[0]));
    let unfinished = results.records().find(|record| record.outcome.is_none());
    let games = [("Lowest", lowest), ("Highest", highest), ("First unfinished", unfinished)];
    let named = games.map(|(name, record)| Some(format!("{name}: game {}. ", record?.game)));
    let named: String = named.into_iter().flatten().collect();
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
    heading(out, "Metrics")?;
    table.write(out)?;
    let key = "The true mean is within ± of the one shown, with 95% confidence. p50 is the middle \
               game, and eight games in ten lie from p10 to p90.";
    heading(out, key)?;
    if summary.unfinished > 0 {
        paragraph(out, "", "Unfinished games are included, as they stood when they were stopped.")?;
    }
    Ok(())
}

fn write_csv(out: Out, about: &About, results: &Results) -> io::Result<()> {
    let mut csv = Csv::new(out);
    csv.row(["game", "outcome"].into_iter().chain(about.metrics.iter().map(|term| &*term.key)))?;
    for record in results.records() {
        let first = [record.game.to_string(), outcome_key(about, &record).to_owned()];
        csv.row(first.into_iter().chain(record.metrics.iter().map(i64::to_string)))?;
    }
    csv.finish()
}
