//! One run: its progress while the bots play, and its reports afterwards.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use sandtable_dice::Setting;
use sandtable_playtest::{Conclusions, Findings, Listed, Playtest, Running, Version};
use sandtable_text::Diagnostic;
use serde::{Deserialize, Serialize};

use super::{RunRequest, Turn, Work, stored};
use crate::protocol::{Problem, Question, RunBatch, RunEntry, RunState};
use crate::store::json;
use crate::{Catalogue, describe, token};

#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub(super) id: String,
    pub(crate) request: RunRequest,
    title: String,
    pub(super) started: Duration,
    #[serde(skip, default = "Instant::now")]
    clock: Instant,
    planned: AtomicU64,
    played: AtomicU64,
    cancelled: AtomicBool,
    #[serde(skip)]
    pub(super) ended: OnceLock<(Duration, End)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum End {
    Done(Reports),
    Cancelled,
    Failed(Problem),
}

/// All that is kept of a run's findings. It holds no loaded scenario, since those are large.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reports {
    /// The report, with a link to each game that it lists.
    pub(crate) page: String,
    /// The report without them, to be saved.
    pub(crate) report: String,
    /// What the command line prints as JSON.
    pub(crate) results: String,
    partial: bool,
    headline: String,
    batches: Vec<Batch>,
}

/// Enough to play one version's games again.
#[derive(Serialize, Deserialize)]
struct Batch {
    shown: RunBatch,
    is_variant: bool,
    settings: Vec<Setting>,
    bots: Vec<Setting>,
}

impl Run {
    pub(super) fn new(request: RunRequest, title: String, planned: u64) -> Self {
        let (played, cancelled, ended) = Default::default();
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (id, clock, planned) = (token::game_id(), Instant::now(), planned.into());
        Self { id, request, title, started, clock, planned, played, cancelled, ended }
    }

    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Blocks until the games have been played, or the run is cancelled.
    pub(super) fn play(&self, work: Work, threads: NonZeroUsize, turn: Turn, folder: &Path) {
        let end = catch_unwind(AssertUnwindSafe(|| self.find_out(&work, threads)))
            .unwrap_or_else(|_| {
                Err(Diagnostic::new("Sandtable broke down, through no fault of yours"))
            })
            .unwrap_or_else(|error| {
                End::Failed(describe::problem_in(&error, &self.request.edited))
            });
        let ended = (self.clock.elapsed(), end);
        // The report is shown even if the disk has no room for it.
        _ = stored::write(folder, self, &ended);
        // Whoever sees that this run has ended must be able to start another.
        drop((work, turn));
        _ = self.ended.set(ended);
    }

    fn find_out(&self, work: &Work, threads: NonZeroUsize) -> Result<End, Diagnostic> {
        let running = Running {
            threads: Some(threads),
            progress: Some(&|| _ = self.played.fetch_add(1, Relaxed)),
            replanned: Some(&|left| self.planned.store(self.played.load(Relaxed) + left, Relaxed)),
            cancel: Some(&self.cancelled),
            report: true,
            records: false,
        };
        let found = match work {
            Work::Study(study) => {
                let findings = self
                    .request
                    .pace()?
                    .into_iter()
                    .try_fold(study.run(&running)?, Findings::timed)?;
                self.of_a_study(&findings)
            }
            Work::Inquiry(inquiry) => self.of_an_inquiry(&inquiry.run(&running)?),
        };
        let Some((reports, games)) = found else { return Ok(End::Cancelled) };
        // Some games count in no figure: a check's, and those that only some versions had played.
        self.played.store(games, Relaxed);
        if !reports.partial {
            self.planned.store(games, Relaxed);
        }
        Ok(End::Done(reports))
    }

    fn link(&self, game: &Listed) -> String {
        format!("/playtest/run/{}/{}/{}", self.id, game.index, game.game)
    }

    /// The reports and how many games they count, unless there are none.
    fn of_a_study(&self, findings: &Findings) -> Option<(Reports, u64)> {
        let batches = Some(self.batches(findings)).filter(|_| findings.games() > 0)?;
        let games = batches.iter().map(|batch| batch.shown.games).sum();
        let reports = Reports {
            page: findings.report(&|game| Some(self.link(game))),
            report: findings.report(&|_| None),
            results: json(&findings.json()),
            partial: findings.is_partial(),
            headline: findings.sentences().first()?.text.clone(),
            batches,
        };
        Some((reports, games))
    }

    fn of_an_inquiry(&self, found: &Conclusions) -> Option<(Reports, u64)> {
        let headline = found.sentences.first().filter(|_| found.games > 0)?.text.clone();
        let reports = Reports {
            page: found.report(&|game| Some(self.link(game))),
            report: found.report(&|_| None),
            results: json(&found.json),
            partial: found.is_partial,
            headline,
            batches: found.confirmation.iter().flat_map(|it| self.batches(it)).collect(),
        };
        Some((reports, found.games))
    }

    fn batches(&self, findings: &Findings) -> Vec<Batch> {
        let runs = findings.runs().iter().chain(findings.confirmation());
        let batch = |sandtable_playtest::Run { version, summary, .. }: &_| {
            let (label, seed) = (self.label(version, findings.swept()), version.seed());
            let (settings, bots) = (version.settings.clone(), version.bots());
            let shown = RunBatch { label, seed, games: summary.games };
            Batch { shown, is_variant: version.variant, settings, bots }
        };
        runs.map(batch).collect()
    }

    fn label(&self, version: &Version, swept: &[String]) -> String {
        let value = |name: &String| Some(format!("{name}={}", version.value_of(name)?));
        let mut parts: Vec<_> = swept.iter().filter_map(value).collect();
        if let Question::Compare { across_bots } = self.request.asked.question {
            parts.push(if version.variant { "variant" } else { "baseline" }.to_owned());
            parts.extend(version.bots().iter().filter(|_| across_bots).map(Setting::to_string));
        }
        if version.seed() != self.request.seed {
            parts.push("on a fresh seed".to_owned());
        }
        parts.join(", ")
    }

    pub(crate) fn reports(&self) -> Option<&Reports> {
        match self.ended.get()? {
            (_, End::Done(reports)) => Some(reports),
            _ => None,
        }
    }

    /// The series that a game belongs to, if the report counts that game.
    pub(crate) fn playtest_of(
        &self,
        catalogue: &Catalogue,
        batch: usize,
        game: u64,
    ) -> Option<Result<Playtest, Diagnostic>> {
        let batch = self.reports()?.batches.get(batch).filter(|it| game < it.shown.games)?;
        let scenario = catalogue.load(self.request.texts(batch.is_variant), &batch.settings);
        let playtest = scenario.and_then(|it| Playtest::new(it, &batch.bots, batch.shown.seed));
        Some(playtest.and_then(|it| it.banning(&self.request.asked.bans)))
    }

    pub(super) fn bytes(&self) -> usize {
        let reports =
            self.reports().map_or(0, |it| it.page.len() + it.report.len() + it.results.len());
        self.request.bytes() + reports
    }

    pub(crate) fn entry(&self) -> RunEntry {
        let (asked, ended) = (&self.request.asked, self.ended.get());
        let spent = ended.map_or_else(|| self.clock.elapsed(), |(spent, _)| *spent);
        RunEntry {
            id: self.id.clone(),
            scenario: asked.scenario.clone(),
            title: self.title.clone(),
            settings: asked.settings.clone(),
            edited: self.request.edited_files(),
            question: asked.question.clone(),
            seed: self.request.seed,
            started: self.started.as_millis() as u64,
            spent_ms: spent.as_millis() as u64,
            played: self.played.load(Relaxed),
            planned: self.planned.load(Relaxed),
            state: ended.map_or(RunState::Running, |(_, end)| end.state()),
        }
    }
}

impl End {
    fn state(&self) -> RunState {
        match self {
            Self::Done(Reports { partial, headline, batches, .. }) => RunState::Done {
                partial: *partial,
                headline: headline.clone(),
                batches: batches.iter().map(|batch| batch.shown.clone()).collect(),
            },
            Self::Cancelled => RunState::Cancelled,
            Self::Failed(problem) => RunState::Failed { problem: problem.clone() },
        }
    }
}
