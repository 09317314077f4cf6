//! How far a study's headline rests on its bots, or on numbers that are only the designer's guess.
//!
//! Each probe changes one thing and plays the study's own games again. It plays a quarter of them,
//! then all, then four times as many, and stops as soon as it is settled. It raises an alarm only
//! if it is overwhelming, or stands out at the very end; so looking as it goes cries no more wolves.

mod answer;
mod probe;
mod sentences;
mod tally;

use sandtable_text::Diagnostic;

use crate::inquiry::check_length;
use crate::study::{Claim, Design, play_rows};
use crate::{Conclusions, Findings, Inquiry, Running, Study};
use probe::Probe;
use tally::{Score, Tally, Verdict};

/// A probe that may have found something plays so many times the games.
const LONGEST: u64 = 4;

/// A slow bot plays one game for each of this many.
const SLOW_SHARE: u64 = 50;

/// A playtest or a comparison, and all the ways in which it is to be doubted.
pub struct Audit {
    study: Study,
    probes: Vec<Probe>,
}

/// An audit's games, whole or as far as it got.
struct Results<'a> {
    findings: Findings,
    claim: Claim,
    /// The study's own games, with as many more as any probe has needed.
    usual: Vec<Score>,
    tallies: Vec<Tally<'a>>,
}

impl Audit {
    /// A side whose bot the study chose keeps it throughout.
    pub fn new(study: Study) -> Result<Self, Diagnostic> {
        if !matches!(study.design, Design::Playtest | Design::Compare { across_bots: false }) {
            return Err(Diagnostic::new("an audit is of one playtest, or of one comparison"));
        }
        check_length(&study.games, "an audit")?;
        Ok(Self { probes: Probe::all(&study), study })
    }

    /// How many games a probe has played by the end of a stage.
    fn due(&self, probe: &Probe, stage: usize) -> u64 {
        let games = self.study.games_of_each();
        let games = if probe.is_slow() { (games / SLOW_SHARE).max(games.min(10)) } else { games };
        [(games / 4).max(games.min(50)), games, LONGEST * games][stage]
    }

    /// The games that are sure or likely to be needed, from a stage on.
    fn games_left<'a>(&self, open: impl Iterator<Item = (&'a Probe, u64)>, stage: usize) -> u64 {
        let left = |(probe, played): (&Probe, u64)| {
            (self.due(probe, stage.max(1)) - played) * probe.lanes(&self.study) as u64
        };
        open.map(left).sum()
    }

    fn play_stage(
        &self,
        results: &mut Results,
        stage: usize,
        running: &Running,
    ) -> Result<(), Diagnostic> {
        let Results { claim, usual, tallies, .. } = results;
        let (first, versions) = (self.study.games.start, &self.study.versions);
        for at in 0..tallies.len() {
            if !tallies[at].is_open || running.is_cancelled() {
                continue;
            }
            let (had, due) = (usual.len() as u64, self.due(tallies[at].probe, stage));
            let open = tallies.iter().filter(|it| it.is_open).map(|it| (it.probe, it.games()));
            running.replan(
                self.games_left(open, stage) + due.saturating_sub(had) * versions.len() as u64,
            );
            if had < due {
                play_rows(versions, first + had..first + due, running, |row| {
                    usual.push(Score::of(row))
                })?;
            }
            let tally = &mut tallies[at];
            tally.play((&self.study, claim), usual, due.min(usual.len() as u64), running)?;
            tally.is_open &= !tally.is_settled(claim, tally.games() >= self.due(tally.probe, 1));
        }
        Ok(())
    }
}

impl Inquiry for Audit {
    fn seed(&self) -> u64 {
        self.study.seed()
    }

    fn games(&self) -> u64 {
        self.study.games() + self.games_left(self.probes.iter().map(|probe| (probe, 0)), 0)
    }

    fn run(&self, running: &Running) -> Result<Conclusions, Diagnostic> {
        let running = &Running { report: false, records: false, ..*running };
        let mut usual = Vec::new();
        let findings = self.study.run_watched(running, &mut |row| usual.push(Score::of(row)))?;
        let claim = match findings.design {
            Design::Playtest => Claim::of_playtest(&self.study, &findings),
            _ => Claim::of_change(&findings, 0, format!("with {}", findings.change())),
        };
        let tallies = self.probes.iter().map(|probe| Tally::new(probe, &findings)).collect();
        let mut results = Results { findings, claim, usual, tallies };
        (0..3).try_for_each(|stage| self.play_stage(&mut results, stage, running))?;
        results.judge();
        let answer = results.answer(&self.study, running.is_cancelled());
        Ok(answer.conclude(&self.study.versions[0], &self.study.games))
    }
}

impl Results<'_> {
    fn judge(&mut self) {
        let sorts = Vec::from_iter(self.tallies.iter().map(|it| std::mem::discriminant(it.probe)));
        for tally in &mut self.tallies {
            let looks =
                sorts.iter().filter(|it| **it == std::mem::discriminant(tally.probe)).count();
            tally.verdict = tally.judged(&self.claim, looks);
        }
    }

    fn any(&self, verdict: Verdict) -> bool {
        self.tallies.iter().any(|it| it.verdict == verdict)
    }
}
