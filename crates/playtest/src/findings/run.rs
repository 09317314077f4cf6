//! One version's games, counted as they come, so that more games take no more room.

use std::collections::BTreeMap;

use sandtable_engine::{RuleInfo, Seat, Term};

use super::examples::{Examples, Ranking};
use super::measure::Column;
use super::seats::Seats;
use super::{Detail, Measure, Uses};
use crate::lockstep::Played;
use crate::{Estimate, Results, Running, Sample, Summary, Version};

/// The games of one version of the rules.
pub struct Run {
    /// What was played.
    pub version: Version,
    /// The outcomes and metrics.
    pub summary: Summary,
    /// Each game, if [`Running::records`](crate::Running::records) asked for them.
    pub records: Option<Results>,
    uses: Vec<Uses>,
    /// How many games each set of seats won.
    winners: BTreeMap<u64, u64>,
    pub(crate) seats: Seats,
    pub(crate) detail: Option<Detail>,
    pub(crate) examples: Examples,
}

impl Run {
    pub(crate) fn new(
        version: Version,
        first_game: u64,
        headline: &Measure,
        keep: &Running,
    ) -> Self {
        let about = version.about();
        Self {
            summary: Summary::new(about.outcomes.len(), about.metrics.len()),
            records: keep.records.then(|| Results::new(about, first_game)),
            uses: vec![Uses::default(); about.rules.len()],
            winners: BTreeMap::new(),
            seats: Seats::new(about.seats.len()),
            detail: keep.report.then(|| Detail::new(version.texts())),
            examples: Examples::new(Ranking::new(about, headline)),
            version,
        }
    }

    pub(crate) fn add(&mut self, Played { record, outcome, uses, trace }: &Played) {
        self.summary.add(record);
        *self.winners.entry(record.winners).or_default() += 1;
        self.uses.iter_mut().zip(uses).for_each(|(sum, &times)| sum.add(times));
        if let Some(records) = &mut self.records {
            records.push(record);
        }
        if let Some(outcome) = outcome {
            self.seats.add(outcome);
        }
        if let (Some(detail), Some(trace)) = (&mut self.detail, trace) {
            detail.add(trace, record);
        }
        self.examples.add(record);
    }

    /// Each rule that the game notes, with how often it came into play.
    pub fn rules(&self) -> impl Iterator<Item = (&RuleInfo, Uses)> {
        self.version.about().rules.iter().zip(self.uses.iter().copied()).filter(|it| !it.0.idle)
    }

    /// The share of games that a seat won, unless nobody won any.
    pub fn wins(&self, seat: Seat) -> Option<Estimate> {
        self.seats.anyone_won().then(|| Estimate::share(self.seats.wins(seat), self.summary.games))
    }

    /// A measure's mean or share. One that this version lacks is as one of no games.
    pub fn estimate(&self, measure: &Measure) -> Estimate {
        match self.sample(measure) {
            Some(sample) => Estimate::mean_of(sample),
            None => self
                .count(measure)
                .map_or(Estimate::share(0, 0), |count| Estimate::share(count, self.summary.games)),
        }
    }

    /// The values of a metric.
    pub(crate) fn sample(&self, measure: &Measure) -> Option<&Sample> {
        match measure.column(self.version.about())? {
            Column::Metric(index) => Some(&self.summary.metrics[index]),
            Column::Outcome(_) | Column::Wins(_) => None,
        }
    }

    /// How many games had an outcome, or a winner.
    pub(crate) fn count(&self, measure: &Measure) -> Option<u64> {
        match measure.column(self.version.about())? {
            Column::Outcome(Some(kind)) => Some(self.summary.outcomes[kind]),
            Column::Outcome(None) => Some(self.summary.unfinished),
            Column::Wins(seats) => {
                Some(self.winners.iter().filter(|it| it.0 & seats != 0).map(|it| it.1).sum())
            }
            Column::Metric(_) => None,
        }
    }

    /// How much a measure differs from game to game: its standard deviation.
    pub(crate) fn spread(&self, measure: &Measure) -> f64 {
        let share = self.estimate(measure).mean;
        self.sample(measure).map_or_else(|| (share * (1.0 - share)).sqrt(), Sample::sd)
    }

    /// The outcomes that occurred and their counts, the commonest first.
    pub(crate) fn endings(&self) -> Vec<(Measure, u64)> {
        let counted = |measure: Measure| self.count(&measure).map(|count| (measure, count));
        let all = Measure::all(self.version.about()).into_iter().filter_map(counted);
        let mut endings: Vec<_> = all.filter(|&(_, count)| count > 0).collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        endings
    }

    /// The metric by which games are typical or extreme, and its values.
    pub fn ranked_by(&self) -> Option<(&Term, &Sample)> {
        let index = self.examples.ranking.metric?;
        Some((&self.version.about().metrics[index], &self.summary.metrics[index]))
    }

    /// The games worth a replay, each with what it is: "Typical", "Lowest" and so on.
    pub fn notable_games(&self) -> Vec<(String, u64)> {
        let notable = self.examples.notable(&self.summary).into_iter();
        notable.map(|(why, example)| (why, example.game)).collect()
    }
}
