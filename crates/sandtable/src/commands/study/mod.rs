//! The commands that have bots play: the flags that they share, and running their games.

mod compare;
mod fit;
mod inquiries;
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
use sandtable_playtest::{Findings, Plan, Rules, Running, Sentence, Study};
use sandtable_text::Diagnostic;
use sandtable_text::words::counted;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(super) use compare::Compare;
pub(super) use fit::Fit;
pub(super) use inquiries::{Audit, Balance, Price};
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
    /// Do not check the headline of 200 games or more with other styles of bot
    #[arg(long)]
    no_check: bool,
    /// Say how long a game takes, at so many seconds to move a figure and to make a throw
    #[arg(long, value_name = "MOVE,THROW")]
    pace: Option<sandtable_playtest::Pace>,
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
    fn refuse_a_pace(&self) -> Result<(), Diagnostic> {
        self.pace.map_or(Ok(()), |_| {
            Err(Diagnostic::new("`--pace` is for `playtest`, `compare` and `sweep`"))
        })
    }

    /// Loads whatever is to be played, and sees that its report can be written.
    fn prepare<T>(
        &self,
        make: impl FnOnce(&Rules, &Plan) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let end = self.first_game.checked_add(self.games).ok_or_else(|| {
            Diagnostic::new(format!("games are numbered only up to {}", u64::MAX - 1))
        })?;
        let Series { scenario, seed, settings, bots, bans } = &self.series;
        let (seed, games) = (seed.given_or_drawn()?, self.first_game..end);
        let plan = Plan { seed, games, bots: bots.clone(), bans: bans.clone() };
        let made = with_rules(scenario, &settings.set, |rules| make(rules, &plan))?;
        self.check_report().map(|()| made)
    }

    fn judged(&self, study: Study) -> Result<Study, Diagnostic> {
        self.measure.iter().try_fold(study, |study, measure| study.judged_by(measure))
    }

    fn check_report(&self) -> Result<(), Diagnostic> {
        self.report.iter().try_for_each(|path| Product::Report.check(path, &self.overwrite))
    }

    fn save_report(&self, findings: &Findings) -> Result<(), Diagnostic> {
        self.save_page(|| findings.report(&|_| None))
    }

    fn save_page(&self, page: impl FnOnce() -> String) -> Result<(), Diagnostic> {
        let Some(path) = &self.report else { return Ok(()) };
        let saved = Product::Report.save(path, &self.overwrite, page());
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
        let study = self.prepare(|rules, plan| self.judged(make(rules, plan)?))?;
        let study = if self.no_check { study } else { study.checked() };
        let records = L::LISTS_GAMES && self.output.format == Format::Csv;
        let run = |running: Running| study.run(&Running { records, ..running });
        let findings = self.play((study.seed(), study.games()), ctrl_c, run)?;
        let findings = self.pace.into_iter().try_fold(findings, |it, pace| it.timed(pace))?;
        // The report comes first, so that a closed pipe does not lose it; nor does it lose the rest.
        let saved = self.save_report(&findings);
        match self.output.format {
            Format::Text => {
                let title = findings.runs()[0].version.title();
                write_sentences(out, title, &findings.conditions(), &findings.sentences())?;
                if findings.games() > 0 {
                    layout.write_text(out, &findings)?;
                }
            }
            Format::Json => writeln!(out, "{:#}", findings.json())?,
            Format::Csv => {
                note_warnings(&findings.sentences());
                layout.write_csv(out, &findings)?;
            }
        }
        saved?;
        if findings.is_partial() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// Has some `work` play about so many games of a seed, with a bar to show how far it has got.
    fn play<T>(
        &self,
        (seed, games): (u64, u64),
        ctrl_c: CtrlC,
        work: impl FnOnce(Running) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.series.seed.report(seed, self.output.format);
        let (bar, started) = (progress_bar(games, "games"), Instant::now());
        let found = work(Running {
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads as usize)),
            progress: Some(&|| bar.inc(1)),
            replanned: Some(&|left| bar.set_length(bar.position() + left)),
            cancel: Some(&ctrl_c.pressed),
            report: self.report.is_some(),
            records: false,
        })?;
        ctrl_c.release();
        let (played, seconds) = (bar.position(), started.elapsed().as_secs_f64());
        bar.finish_and_clear();
        let (games, rate) = (counted(played, "game"), played as f64 / seconds);
        remark(format!("Played {games} in {seconds:.1} seconds, {rate:.1} a second."));
        Ok(found)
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

fn write_sentences(
    out: Out,
    title: &str,
    conditions: &str,
    sentences: &[Sentence],
) -> io::Result<()> {
    paragraph(out, "", title)?;
    paragraph(out, "", conditions)?;
    writeln!(out)?;
    sentences.iter().try_for_each(|sentence| {
        paragraph(out, if sentence.warning { "! " } else { "- " }, &sentence.text)
    })
}

/// CSV has no place for them.
fn note_warnings(sentences: &[Sentence]) {
    let warnings = sentences.iter().filter(|it| it.warning);
    warnings.for_each(|it| _ = paragraph(&mut io::stderr(), "note: ", &it.text));
}
