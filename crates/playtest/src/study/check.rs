//! A few more games, by other bots, to see whether a study's headline is only its own bots' doing.
//!
//! Each pairing plays a handful. The one that strays furthest each way then plays more, and only
//! those are judged, allowing for their being the furthest of all.

use sandtable_dice::json::merged;
use sandtable_text::Diagnostic;
use sandtable_text::words::{counted, in_a_list};
use serde_json::{Value, json};

use super::{Claim, Design, OtherBots, Study, Version, play_rows};
use crate::findings::{Column, estimate_json, settings_json};
use crate::statistics::{beyond, stands_out};
use crate::{Findings, Run, Running, Sample};

/// A shorter study is too rough for its headline to be checked.
const LEAST_GAMES: u64 = 200;

const MOST_PAIRINGS: usize = 8;

pub(crate) struct Check {
    claim: Claim,
    /// The study's games under each version.
    games: u64,
    trials: Vec<Trial>,
    /// What went wrong in one of the check's games.
    fault: Option<Diagnostic>,
}

struct Trial {
    other: OtherBots,
    /// The headline's value in each game.
    values: Sample,
    is_finalist: bool,
}

/// The claim, and the versions that it is about. A sweep's is its target's point, or else its
/// greatest change.
fn headline(study: &Study, findings: &Findings) -> Option<(Claim, Vec<Version>)> {
    let size = |at: &usize| findings.contrasts[*at].of(&findings.headline).change.mean.abs();
    let greatest = (0..findings.contrasts.len()).max_by(|a, b| size(a).total_cmp(&size(b)));
    let nearest = findings.nearest();
    let (claim, runs) = match (&findings.design, greatest.filter(|_| nearest.is_none())) {
        (Design::Compare { across_bots: true }, _) => return None,
        (Design::Compare { .. }, _) => {
            (Claim::of_change(findings, 0, format!("with {}", findings.change())), vec![0, 1])
        }
        (_, Some(contrast)) => {
            let runs = findings.contrasts[contrast].runs;
            let [from, to] = runs.map(|run| findings.point(&findings.runs[run]));
            (Claim::of_change(findings, contrast, format!("from {from} to {to}")), runs.to_vec())
        }
        (Design::Playtest, None) => (Claim::of_playtest(study, findings), vec![0]),
        (_, None) => {
            let is_nearest = |run: &Run| nearest.is_some_and(|it| std::ptr::eq(it, run));
            let run = findings.runs.iter().position(is_nearest).unwrap_or(0);
            (Claim::of_run(&findings.runs[run], findings.headline()), vec![run])
        }
    };
    let versions = runs.into_iter().map(|run| findings.runs[run].version.loaded().ok());
    Some((claim, versions.collect::<Option<_>>()?))
}

impl Check {
    /// There is none for a short study, or one that has no other bots to try.
    pub(super) fn of(study: &Study, findings: &Findings, running: &Running) -> Option<Self> {
        if findings.games() < LEAST_GAMES || findings.is_partial() {
            return None;
        }
        let (claim, versions) = headline(study, findings)?;
        let others = OtherBots::few(&versions[0], &study.chosen_bots).into_iter();
        let is_offered =
            |it: &OtherBots| versions.iter().all(|one| one.played_by(&it.bots, 0).is_ok());
        let others =
            others.filter(|it| !it.is_uneven && !it.is_slow && is_offered(it)).take(MOST_PAIRINGS);
        let trials =
            others.map(|other| Trial { other, values: Sample::default(), is_finalist: false });
        let mut check =
            Self { claim, games: findings.games(), trials: trials.collect(), fault: None };
        check.fault = check.play(&versions, findings.first_game, running).err();
        (!check.trials.is_empty()).then_some(check)
    }

    /// How many games a pairing plays at first, and in all if it is a finalist.
    fn budget(&self) -> [u64; 2] {
        let first = self.games / (6 * self.trials.len() as u64);
        [first.clamp(8, 200), (self.games / 6).min(400)]
    }

    fn play(
        &mut self,
        versions: &[Version],
        first_game: u64,
        running: &Running,
    ) -> Result<(), Diagnostic> {
        let Some(columns) = self.claim.measure.columns(versions) else { return Ok(()) };
        let mut playing = Vec::from_iter(0..self.trials.len());
        for stage in [0, 1] {
            let due = |&at: &usize| self.trials[at].values.size()..self.budget()[stage];
            let due = Vec::from_iter(playing.iter().map(due));
            running.replan(
                due.iter().map(|it| it.end - it.start).sum::<u64>() * versions.len() as u64,
            );
            for (&at, games) in playing.iter().zip(due) {
                let Trial { other, values, is_finalist } = &mut self.trials[at];
                let versions = versions.iter().map(|it| it.played_by(&other.bots, it.seed()));
                let versions = versions.collect::<Result<Vec<_>, _>>()?;
                let games = first_game + games.start..first_game + games.end;
                play_rows(&versions, games, running, |row| {
                    values.add(Column::read_row(&columns, row.iter().map(|it| &it.record)), 1)
                })?;
                *is_finalist = stage == 1 && !running.is_cancelled();
            }
            playing = [-1.0, 1.0].into_iter().filter_map(|way| self.furthest(way)).collect();
        }
        Ok(())
    }

    fn shift(&self, trial: &Trial) -> f64 {
        trial.values.mean() - self.claim.found.mean
    }

    /// The shift in standard errors. A few games may agree by chance, so the wider spread is taken.
    fn deviations(&self, trial: &Trial) -> f64 {
        let weight = 1.0 / trial.values.size().max(1) as f64 + 1.0 / self.games as f64;
        let error = self.claim.spread.max(trial.values.sd()) * weight.sqrt();
        self.shift(trial).abs() / error.max(f64::MIN_POSITIVE)
    }

    fn strays(&self, trial: &Trial) -> bool {
        trial.values.size() > 0 && self.shift(trial).abs() > self.claim.tolerance
    }

    /// The pairing that strays furthest one way, if any seems to.
    fn furthest(&self, way: f64) -> Option<usize> {
        let far = |at: &usize| way * self.shift(&self.trials[*at]);
        let at = (0..self.trials.len()).max_by(|a, b| far(a).total_cmp(&far(b)))?;
        let trial = &self.trials[at];
        (far(&at) > 0.0 && self.strays(trial) && self.deviations(trial) > 1.0).then_some(at)
    }

    fn holds_in(&self, trial: &Trial) -> bool {
        let is_clear = stands_out(beyond(self.deviations(trial)), 2 * self.trials.len());
        !(trial.is_finalist && is_clear && self.strays(trial))
    }

    /// What there is to say, if the headline does not hold or could not be checked.
    pub(crate) fn caution(&self) -> Option<String> {
        if let Some(fault) = &self.fault {
            let advice = fault.advice().last().map(|it| format!(" ({it})")).unwrap_or_default();
            return Some(format!(
                "With other bots, a game went wrong: {}{advice}.",
                fault.message()
            ));
        }
        let told = |it: &Trial| {
            let (value, games) =
                (self.claim.show(it.values.mean()), counted(it.values.size(), "game"));
            format!("{value} in {games} with {}", it.other.in_words())
        };
        let failed = self.trials.iter().filter(|it| !self.holds_in(it));
        let failed = Vec::from_iter(failed.map(told));
        (!failed.is_empty()).then(|| {
            format!(
                "This does not hold with other bots: {} is {} here, but {}. An audit tells more.",
                self.claim.name(),
                self.claim.show(self.claim.found.mean),
                in_a_list(&failed),
            )
        })
    }

    pub(crate) fn json(&self) -> Value {
        let trials = self.trials.iter().filter(|it| it.values.size() > 0).map(|it| {
            let (bots, games) = (settings_json(&it.other.bots), it.values.size());
            let trial = json!({ "bots": bots, "games": games, "holds": self.holds_in(it) });
            merged([trial, estimate_json(self.claim.estimate(&it.values))])
        });
        json!({ "other_bots": trials.collect::<Value>() })
    }
}
