//! Plays a study's games, and counts them as they come.

use sandtable_dice::Diagnostic;

use super::{Design, Study, Version};
use crate::findings::Pairing;
use crate::lockstep::{Lane, Lockstep};
use crate::{Findings, Run, Running};

impl Study {
    /// Plays the games. If any go wrong, the error is that of the lowest-numbered.
    pub fn run(&self, running: &Running) -> Result<Findings, Diagnostic> {
        let begin = |(index, version)| self.begin(version, self.is_shown(index), running);
        let mut runs: Vec<Run> = self.versions.iter().enumerate().map(begin).collect();
        let pair = |pair: [usize; 2]| {
            Pairing::new(pair, pair.map(|run| &self.versions[run]), &self.headline)
        };
        let mut pairings: Vec<Pairing> = self.pairs().into_iter().map(pair).collect();
        self.play(&mut runs, &mut pairings, running)?;
        let mut findings = Findings {
            design: self.design.clone(),
            headline: self.headline.clone(),
            first_game: self.games.start,
            planned: self.games_of_each(),
            contrasts: pairings.into_iter().map(Pairing::finish).collect(),
            runs,
            confirmation: None,
        };
        if let Some(nearest) = findings.nearest().filter(|_| findings.games() == findings.planned) {
            // The nearest of many points is partly the luckiest, so its own games flatter it.
            let version = &nearest.version;
            let fresh =
                version.played_by(&version.bots(), version.playtest.seed().wrapping_add(1))?;
            let mut again = [self.begin(&fresh, true, running)];
            self.play(&mut again, &mut [], running)?;
            findings.confirmation = again.into_iter().find(|run| run.summary.games > 0);
        }
        Ok(findings)
    }

    fn begin(&self, version: &Version, is_shown: bool, running: &Running) -> Run {
        let keep = Running { report: running.report && is_shown, ..*running };
        Run::new(version.clone(), self.games.start, &self.headline, &keep)
    }

    /// Whether a report shows this version's games in detail.
    fn is_shown(&self, index: usize) -> bool {
        match &self.design {
            Design::Playtest | Design::Compare { .. } => index < 2,
            Design::Sweep { .. } => index == 0 || index + 1 == self.versions.len(),
        }
    }

    /// The versions that are compared game for game.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let later = 1..self.versions.len();
        match self.design {
            Design::Compare { .. } => later.step_by(2).map(|run| [run - 1, run]).collect(),
            _ => later.map(|run| [0, run]).collect(),
        }
    }

    fn play(
        &self,
        runs: &mut [Run],
        pairings: &mut [Pairing],
        running: &Running,
    ) -> Result<(), Diagnostic> {
        let playtests: Vec<_> = runs.iter().map(|run| run.version.playtest.clone()).collect();
        let lanes = playtests.iter().zip(&*runs);
        let lanes: Vec<_> =
            lanes.map(|(playtest, run)| Lane { playtest, traced: run.detail.is_some() }).collect();
        let played = Lockstep { lanes: &lanes, games: self.games.clone(), running }.run(|row| {
            runs.iter_mut().zip(row).for_each(|(run, played)| run.add(played));
            pairings.iter_mut().for_each(|pairing| pairing.add(row));
        });
        played.map_err(|fault| match fault.lane.map(|lane| &runs[lane]) {
            Some(run) => {
                let command = run.version.replay_command(self.games.start + run.summary.games);
                fault.error.help(format!("to see what led up to it: {command}"))
            }
            None => fault.error,
        })
    }
}
