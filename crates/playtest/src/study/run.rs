//! Plays a study's games, and counts them as they come.

use std::ops::Range;

use sandtable_text::Diagnostic;

use super::rounds::{LOADED_AT_ONCE, play_round, rounds};
use super::{Check, Design, Study, Version};
use crate::findings::Pairing;
use crate::lockstep::{Fault, Lane, Lockstep, Played};
use crate::{Findings, Run, Running};

type Watch<'a> = &'a mut (dyn FnMut(&[Played]) + Send);

impl Study {
    /// Plays the games. If any go wrong, the error is that of the lowest-numbered.
    pub fn run(&self, running: &Running) -> Result<Findings, Diagnostic> {
        self.run_watched(running, &mut |_| ())
    }

    /// `watch` sees each game of a playtest or a comparison, as it went in every version.
    pub(crate) fn run_watched(
        &self,
        running: &Running,
        watch: Watch,
    ) -> Result<Findings, Diagnostic> {
        let (runs, pairings) = match self.design {
            Design::Sweep { .. } if self.versions.len() > LOADED_AT_ONCE => {
                self.in_rounds(running)?
            }
            _ => {
                let (mut runs, mut pairings) = self.begin_all(&self.versions, running);
                self.play(&mut runs, &mut pairings, running, watch)?;
                (runs, pairings)
            }
        };
        let mut findings = Findings {
            timing: None,
            design: self.design.clone(),
            headline: self.headline.clone(),
            first_game: self.games.start,
            planned: self.games_of_each(),
            contrasts: pairings.into_iter().map(Pairing::finish).collect(),
            runs,
            confirmation: None,
            check: None,
        };
        if let Some(nearest) = findings.nearest().filter(|_| findings.games() == findings.planned) {
            // The nearest of many points is partly the luckiest, so its own games flatter it.
            let version = &nearest.version;
            let fresh = version.played_by(&version.bots(), version.seed().wrapping_add(1))?;
            let mut again = [self.begin(&fresh, true, running)];
            self.play(&mut again, &mut [], running, &mut |_| ())?;
            findings.confirmation = again.into_iter().find(|run| run.summary.games > 0);
        }
        if self.is_checked {
            findings.check = Check::of(self, &findings, running);
        }
        Ok(findings)
    }

    fn begin_all(&self, versions: &[Version], running: &Running) -> (Vec<Run>, Vec<Pairing>) {
        let begin = |(index, version)| self.begin(version, self.is_shown(index), running);
        let pair =
            |pair: [usize; 2]| Pairing::new(pair, pair.map(|run| &versions[run]), &self.headline);
        (
            versions.iter().enumerate().map(begin).collect(),
            self.pairs().into_iter().map(pair).collect(),
        )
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
        watch: Watch,
    ) -> Result<(), Diagnostic> {
        let versions = Vec::from_iter(runs.iter().map(|run| run.version.clone()));
        let playtests: Vec<_> = versions.iter().map(Version::playtest).collect::<Result<_, _>>()?;
        let lanes = playtests.iter().zip(&*runs);
        let lanes: Vec<_> =
            lanes.map(|(playtest, run)| Lane { playtest, traced: run.detail.is_some() }).collect();
        let (games, first_game) = (self.games.clone(), self.games.start);
        let lockstep = Lockstep { lanes: &lanes, games, first_game, running };
        let count_row = |row: &mut Vec<Played>| {
            count(runs, pairings, row);
            watch(row);
        };
        lockstep.run(count_row).map_err(|fault| explain(fault, &versions))
    }

    fn in_rounds(&self, running: &Running) -> Result<(Vec<Run>, Vec<Pairing>), Diagnostic> {
        let mut versions = self.versions.clone();
        let is_traced = |index| running.report && self.is_shown(index);
        let mut counted = None;
        for games in rounds(self.games.clone(), versions.len()) {
            let rows = play_round(&mut versions, &is_traced, games, self.games.start, running)
                .map_err(|fault| explain(fault, &versions))?;
            // What each point measures is known only once it has been loaded.
            let (runs, pairings) =
                counted.get_or_insert_with(|| self.begin_all(&versions, running));
            rows.iter().for_each(|row| count(runs, pairings, row));
            if running.is_cancelled() {
                break;
            }
        }
        Ok(counted.unwrap_or_else(|| self.begin_all(&versions, running)))
    }
}

/// Gives `count_row` each game in order, as it went in every version.
pub(crate) fn play_rows(
    versions: &[Version],
    games: Range<u64>,
    running: &Running,
    mut count_row: impl FnMut(&[Played]) + Send,
) -> Result<(), Diagnostic> {
    let playtests: Vec<_> = versions.iter().map(Version::playtest).collect::<Result<_, _>>()?;
    let lanes = Vec::from_iter(playtests.iter().map(|playtest| Lane { playtest, traced: false }));
    let lockstep = Lockstep { lanes: &lanes, first_game: games.start, games, running };
    lockstep.run(|row| count_row(row)).map_err(|fault| explain(fault, versions))
}

fn count(runs: &mut [Run], pairings: &mut [Pairing], row: &[Played]) {
    runs.iter_mut().zip(row).for_each(|(run, played)| run.add(played));
    pairings.iter_mut().for_each(|pairing| pairing.add(row));
}

fn explain(Fault { place, error }: Fault, versions: &[Version]) -> Diagnostic {
    match place {
        Some((lane, game)) => {
            error.help(format!("to see what led up to it: {}", versions[lane].replay_command(game)))
        }
        None => error,
    }
}
