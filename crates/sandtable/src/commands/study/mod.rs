//! `playtest`, `compare` and `sweep`: the flags that they share, and running their games.

mod compare;
mod fit;
mod playtest;
mod sweep;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use clap::Args;
use sandtable_dice::Setting;
use sandtable_playtest::{Findings, Plan, Rules, Running, Study};
use sandtable_text::Diagnostic;
use sandtable_text::words::counted;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(super) use compare::Compare;
pub(super) use fit::Fit;
pub(super) use playtest::{Playtest, outcome_key};
pub(super) use sweep::Sweep;

use crate::failure::{Done, Failure};
use crate::options::{Series, whole};
use crate::output::text::paragraph;
use crate::output::{Format, Out, Output, progress_bar, remark};
use crate::products::{Overwrite, Product};
use crate::scenario;

#[derive(Args)]
struct Flags {
    #[command(flatten)]
    series: Series,
    /// How many games to play, with each version of the rules
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = whole(1..=100_000_000))]
    games: u64,
    /// The number of the first game, for splitting a run into slices
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = whole(0..=u64::MAX))]
    first_game: u64,
    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1..=1024))]
    threads: Option<u64>,
    /// The metric or outcome to lead with [default: the one that matters most in the scenario]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Also write a page with charts, maps and games to replay
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    output: Output,
}

/// How one command lays out its findings.
trait Layout {
    /// Whether its CSV has a row for each game.
    const LISTS_GAMES: bool = false;

    /// The tables, which follow the findings in words.
    fn write_text(&self, out: Out, findings: &Findings) -> io::Result<()>;

    fn write_csv(&self, out: Out, findings: &Findings) -> io::Result<()>;
}

/// Lends a scenario with some settings, to be loaded as often as a study needs.
fn with_rules<T>(name: &str, settings: &[Setting], work: impl FnOnce(&Rules) -> T) -> T {
    let sources = scenario::sources(name);
    work(&Rules { name, settings, load: &|settings| sources.clone()?.load(settings) })
}

impl Flags {
    fn study(
        &self,
        make: impl FnOnce(&Rules, &Plan) -> Result<Study, Diagnostic>,
    ) -> Result<Study, Diagnostic> {
        let end = self.first_game.checked_add(self.games).ok_or_else(|| {
            Diagnostic::new(format!("games are numbered only up to {}", u64::MAX - 1))
        })?;
        let Series { scenario, seed, settings, bots } = &self.series;
        let plan =
            Plan { seed: seed.given_or_drawn()?, games: self.first_game..end, bots: bots.clone() };
        let mut study = with_rules(scenario, &settings.set, |rules| make(rules, &plan))?;
        if let Some(measure) = &self.measure {
            study = study.judged_by(measure)?;
        }
        self.check_report().map(|()| study)
    }

    fn check_report(&self) -> Result<(), Diagnostic> {
        self.report.iter().try_for_each(|path| Product::Report.check(path, &self.overwrite))
    }

    fn save_report(&self, findings: &Findings) -> Result<(), Diagnostic> {
        let Some(path) = &self.report else { return Ok(()) };
        let saved = Product::Report.save(path, &self.overwrite, findings.report(&|_| None));
        saved.inspect(|()| remark(format!("Wrote the report to {}.", path.display())))
    }

    /// Makes a study, plays it, and lays out what it finds.
    fn run<L: Layout>(
        &self,
        make: impl FnOnce(&Rules, &Plan) -> Result<Study, Diagnostic>,
        layout: &L,
        out: Out,
    ) -> Done {
        let ctrl_c = CtrlC::catch();
        let study = self.study(make)?;
        let findings =
            self.play(&study, ctrl_c, L::LISTS_GAMES && self.output.format == Format::Csv)?;
        // The report comes first, so that a closed pipe does not lose it; nor does it lose the rest.
        let saved = self.save_report(&findings);
        match self.output.format {
            Format::Text => {
                write_findings(out, &findings)?;
                if findings.games() > 0 {
                    layout.write_text(out, &findings)?;
                }
            }
            Format::Json => writeln!(out, "{:#}", findings.json())?,
            Format::Csv => {
                let warnings = findings.sentences().into_iter().filter(|it| it.warning);
                warnings.for_each(|it| _ = paragraph(&mut io::stderr(), "note: ", &it.text));
                layout.write_csv(out, &findings)?;
            }
        }
        saved?;
        if findings.is_partial() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    fn play(&self, study: &Study, ctrl_c: CtrlC, records: bool) -> Result<Findings, Diagnostic> {
        self.series.seed.report(study.seed(), self.output.format);
        let (bar, started) = (progress_bar(study.games(), "games"), Instant::now());
        let findings = study.run(&Running {
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads as usize)),
            progress: Some(&|| bar.inc(1)),
            cancel: Some(&ctrl_c.pressed),
            report: self.report.is_some(),
            records,
        })?;
        ctrl_c.release();
        let (played, seconds) = (bar.position(), started.elapsed().as_secs_f64());
        bar.finish_and_clear();
        let (games, rate) = (counted(played, "game"), played as f64 / seconds);
        remark(format!("Played {games} in {seconds:.1} seconds, {rate:.1} a second."));
        Ok(findings)
    }
}

/// While games are loaded and played, Ctrl-C stops them and not the process.
#[derive(Default)]
struct CtrlC {
    pressed: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

impl CtrlC {
    fn catch() -> Self {
        let it = Self::default();
        // If the system refuses, Ctrl-C only ends the process as it always does.
        _ = flag::register_conditional_default(SIGINT, Arc::clone(&it.is_fatal))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&it.pressed)));
        it
    }

    /// Once pressed it stays caught: `timeout` and impatient fingers send it twice.
    fn release(self) {
        self.is_fatal.store(!self.pressed.load(Relaxed), Relaxed);
    }
}

fn write_findings(out: Out, findings: &Findings) -> io::Result<()> {
    paragraph(out, "", findings.runs()[0].version.title())?;
    paragraph(out, "", &findings.conditions())?;
    writeln!(out)?;
    findings.sentences().iter().try_for_each(|sentence| {
        paragraph(out, if sentence.warning { "! " } else { "- " }, &sentence.text)
    })
}
