//! One probe's games against the study's own, and what they come to.

use std::collections::BTreeMap;

use derive_more::Display;
use sandtable_engine::{About, Seat};
use sandtable_text::Diagnostic;

use super::Probe;
use crate::findings::Column;
use crate::lockstep::Played;
use crate::results::{seat_bits, side_bits};
use crate::statistics::{beyond, chance_of_luck, lean, stands_out};
use crate::study::{Claim, play_rows};
use crate::{Estimate, Findings, Record, Running, Sample, Study};

/// Luck leans so many standard deviations about once in 150,000 looks.
const OVERWHELMING: f64 = 4.5;

/// A probe that leans less than this after the study's games is given no more.
const SUSPICIOUS: f64 = 1.3;

/// Bans, bots, seats and numbers may each raise a false alarm once in a hundred audits, and not
/// once in twenty.
const STRICTNESS: usize = 5;

/// A side that wins or loses more of its games than this is judged by its points too.
const FOREGONE: f64 = 0.9;

/// What is kept of one of the study's own games.
pub(super) struct Score {
    /// How it went under each version.
    records: Vec<Record>,
    /// Each seat's points under the last.
    points: Vec<i64>,
}

impl Score {
    pub(super) fn of(row: &[Played]) -> Self {
        let outcome = row.last().and_then(|it| it.outcome.as_ref());
        Self {
            records: row.iter().map(|it| it.record.clone()).collect(),
            points: outcome.map(|it| it.points.clone()).unwrap_or_default(),
        }
    }

    fn last(&self) -> &Record {
        &self.records[self.records.len() - 1]
    }

    /// By how much a side's best seat leads the best of the others.
    fn lead(&self, about: &About, side: usize) -> i64 {
        let best = |is_own: bool| {
            let seats = about.seats.iter().zip(&self.points);
            seats
                .filter(|it| (it.0.side.index() == side) == is_own)
                .map(|it| *it.1)
                .max()
                .unwrap_or(0)
        };
        best(true).saturating_sub(best(false))
    }
}

/// What a probe comes to. It displays as its name in JSON, CSV and tables.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
#[display(rename_all = "lowercase")]
pub(super) enum Verdict {
    /// The side wins more with the ban.
    Helps,
    /// It could hardly win more or less, and it scores more with the ban.
    Scores,
    /// The headline is clearly another, and by enough to matter.
    Moves,
    /// The side does clearly worse with the ban.
    Hurts,
    /// Who wins does not show what the ban does, but the study's measure clearly does.
    Tells,
    /// The games cannot tell.
    Unclear,
    /// The headline is clearly much the same.
    Holds,
    /// An expert played a weaker bot, which says nothing of the rules.
    Uneven,
    /// No game changed.
    Same,
    /// The rules refuse the value.
    Refused,
    /// The audit was stopped first.
    Untried,
}

pub(super) struct Tally<'a> {
    pub(super) probe: &'a Probe,
    pub(super) is_open: bool,
    pub(super) verdict: Verdict,
    /// The claim's value in each game, and how far that is from the study's. For a ban they are those
    /// of the study's measure, which may tell more than who won.
    pub(super) values: Sample,
    pub(super) shifts: Sample,
    /// For a ban, how much more the side won in each game, and how much further it led.
    wins: Sample,
    leads: Sample,
    usual_wins: u64,
    /// How many games each set of seats won.
    winners: BTreeMap<u64, u64>,
    pub(super) games_changed: u64,
}

impl<'a> Tally<'a> {
    /// To ban what the bots never chose would change only their whims, so that is not played.
    pub(super) fn new(probe: &'a Probe, findings: &Findings) -> Self {
        let mut rules = findings.runs[findings.runs.len() - 1].rules();
        let is_idle = findings.games() > 0
            && matches!(probe, Probe::Ban { action, .. }
                if rules.any(|(rule, uses)| rule.key == action.key && uses.times == 0));
        let (values, shifts, wins, leads, winners) = Default::default();
        let (is_open, verdict) = (!is_idle, if is_idle { Verdict::Same } else { Verdict::Untried });
        Self {
            probe,
            is_open,
            verdict,
            values,
            shifts,
            wins,
            leads,
            usual_wins: 0,
            winners,
            games_changed: 0,
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.shifts.size()
    }

    /// Plays on until it has played `due` games.
    pub(super) fn play(
        &mut self,
        (study, claim): (&Study, &Claim),
        usual: &[Score],
        due: u64,
        running: &Running,
    ) -> Result<(), Diagnostic> {
        if self.games() >= due {
            return Ok(());
        }
        let is_a_ban = matches!(self.probe, Probe::Ban { .. });
        let measure = if is_a_ban { &study.headline } else { &claim.measure };
        let skipped = study.versions.len() - self.probe.lanes(study);
        let found = self.probe.versions(study).ok().and_then(|versions| {
            Some((
                [measure.columns(&versions)?, measure.columns(&study.versions[skipped..])?],
                versions,
            ))
        });
        let Some(([columns, usual_columns], versions)) = found else {
            (self.is_open, self.verdict) = (false, Verdict::Refused);
            return Ok(());
        };
        let games = study.games.start + self.games()..study.games.start + due;
        play_rows(&versions, games, running, |row| {
            let (now, before) = (Score::of(row), &usual[self.games() as usize]);
            let value = Column::read_row(&columns, &now.records);
            self.values.add(value, 1);
            self.shifts.add(
                value.saturating_sub(Column::read_row(&usual_columns, &before.records[skipped..])),
                1,
            );
            self.add_results(&now, before, versions[0].about());
        })
    }

    fn add_results(&mut self, now: &Score, before: &Score, about: &About) {
        if let Probe::Ban { side, .. } = *self.probe {
            let won = |it: &Score| i64::from(it.last().winners & side_bits(about, side) != 0);
            self.wins.add(won(now) - won(before), 1);
            self.leads.add(now.lead(about, side).saturating_sub(before.lead(about, side)), 1);
            self.usual_wins += won(before) as u64;
        }
        *self.winners.entry(now.records[0].winners).or_default() += 1;
        self.games_changed += u64::from(!before.records.ends_with(&now.records));
    }

    /// For a ban, the change in the side's share of wins.
    pub(super) fn change_in_wins(&self) -> Estimate {
        match self.games_changed {
            0 => Estimate::normal(0.0, 0.0),
            _ => Estimate::change_in_share(
                self.wins.count(|it| it > 0),
                self.wins.count(|it| it < 0),
                self.games(),
            ),
        }
    }

    /// For a ban, the change in the side's lead in points.
    pub(super) fn change_in_lead(&self) -> Estimate {
        Estimate::mean_of(&self.leads)
    }

    /// Whether the side's wins leave a ban too little room to show in.
    pub(super) fn is_foregone(&self) -> bool {
        let share = self.usual_wins as f64 / self.games().max(1) as f64;
        self.games() > 0 && share.max(1.0 - share) > FOREGONE
    }

    /// How far a ban leans to helping the side, by its wins and by its points.
    fn leanings(&self) -> [f64; 2] {
        [lean(&self.wins), if self.is_foregone() { lean(&self.leads) } else { 0.0 }]
    }

    /// Whether more games would be wasted. It `is_whole` once it has played the study's own.
    pub(super) fn is_settled(&self, claim: &Claim, is_whole: bool) -> bool {
        match self.probe {
            _ if self.games_changed == 0 => true,
            Probe::Ban { .. } => {
                let [wins, points] = self.leanings();
                let best = wins.max(points);
                match is_whole {
                    true => !(SUSPICIOUS..OVERWHELMING).contains(&best),
                    false => wins.min(points) < -OVERWHELMING && best <= 0.0,
                }
            }
            Probe::Bots(other) if other.is_uneven => is_whole,
            _ => {
                let (shift, lean) = (Estimate::mean_of(&self.shifts), lean(&self.shifts).abs());
                let is_plain = lean > OVERWHELMING && least(shift) > claim.tolerance;
                let is_in_doubt = lean > SUSPICIOUS && shift.mean.abs() > claim.tolerance * 0.8;
                is_plain || shift.at_most() < claim.tolerance || is_whole && !is_in_doubt
            }
        }
    }

    /// `looks` is how many probes there are of its sort.
    pub(super) fn judged(&self, claim: &Claim, looks: usize) -> Verdict {
        let is_alarming = |lean: f64| stands_out(beyond(lean), STRICTNESS * looks);
        match self.probe {
            _ if self.games() == 0 => self.verdict,
            _ if self.games_changed == 0 => Verdict::Same,
            // Only one side of luck is an alarm, so a ban's two measures count as one look.
            Probe::Ban { .. } => match self.leanings() {
                [wins, _] if wins > 0.0 && is_alarming(wins) => Verdict::Helps,
                [wins, _] if wins < 0.0 && stands_out(beyond(wins), looks) => Verdict::Hurts,
                [_, points] if points > 0.0 && is_alarming(points) => Verdict::Scores,
                [_, points] if points < 0.0 && stands_out(beyond(points), looks) => Verdict::Hurts,
                _ if is_alarming(lean(&self.shifts)) => Verdict::Tells,
                _ => Verdict::Unclear,
            },
            Probe::Bots(other) if other.is_uneven => Verdict::Uneven,
            _ => match Estimate::mean_of(&self.shifts) {
                it if it.mean.abs() > claim.tolerance && is_alarming(lean(&self.shifts)) => {
                    Verdict::Moves
                }
                it if it.at_most() <= claim.tolerance && self.games() >= 30 => Verdict::Holds,
                _ => Verdict::Unclear,
            },
        }
    }

    /// The share of its games that any of some seats won.
    pub(super) fn share_of(&self, seats: u64) -> f64 {
        let won = self.winners.iter().filter(|it| it.0 & seats != 0).map(|it| it.1);
        won.sum::<u64>() as f64 / self.games().max(1) as f64
    }

    /// Whether one seat clearly won more than another, when that is one of so many looks.
    pub(super) fn has_beating(&self, seats: [Seat; 2], looks: usize) -> bool {
        let (mut gaps, seats) = (Sample::default(), seats.map(|it| seat_bits([it].into_iter())));
        for (winners, &games) in &self.winners {
            gaps.add(
                i64::from(winners & seats[0] != 0) - i64::from(winners & seats[1] != 0),
                games,
            );
        }
        gaps.mean() > 0.0 && stands_out(chance_of_luck(&gaps), STRICTNESS * looks)
    }
}

/// The nearest to zero that the truth is likely to be.
fn least(estimate: Estimate) -> f64 {
    if estimate.covers(0.0) { 0.0 } else { estimate.ci95[0].abs().min(estimate.ci95[1].abs()) }
}
