//! One version's games, counted as they come, so that more games take no more room.

use std::collections::BTreeMap;

use super::measure::Column;
use super::seats::Seats;
use super::{Detail, Measure};
use crate::lockstep::Played;
use crate::results::turns_metric;
use crate::{Estimate, Record, Results, Sample, Summary, Version};

/// The games of one version of the rules.
pub struct Run {
    /// What was played.
    pub version: Version,
    /// The outcomes and metrics.
    pub summary: Summary,
    /// Each game, if [`Running::records`](crate::Running::records) asked for them.
    pub records: Option<Results>,
    pub(crate) seats: Seats,
    pub(crate) detail: Option<Detail>,
    /// The first game with each value of the first metric.
    by_value: BTreeMap<i64, Example>,
    /// The first game with each outcome.
    by_outcome: BTreeMap<Option<usize>, Example>,
    longest: Option<Example>,
    turns_metric: Option<usize>,
}

/// Enough of a game to say why it is worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    pub(crate) game: u64,
    pub(crate) outcome: Option<usize>,
    /// The first metric.
    pub(crate) value: Option<i64>,
    pub(crate) turns: Option<i64>,
}

impl Example {
    pub(super) fn of(record: &Record, turns_metric: Option<usize>) -> Self {
        let turns = turns_metric.map(|index| record.metrics[index]);
        let value = record.metrics.first().copied();
        Self { game: record.game, outcome: record.outcome, value, turns }
    }
}

impl Run {
    pub(crate) fn new(version: Version, first_game: u64, records: bool, detail: bool) -> Self {
        let about = version.about();
        Self {
            summary: Summary::new(about.outcomes.len(), about.metrics.len()),
            records: records.then(|| Results::new(about, first_game)),
            seats: Seats::new(about.seats.len()),
            detail: detail.then(|| Detail::new(version.playtest.scenario())),
            by_value: BTreeMap::new(),
            by_outcome: BTreeMap::new(),
            longest: None,
            turns_metric: turns_metric(about),
            version,
        }
    }

    pub(crate) fn add(&mut self, Played { record, outcome, trace }: &Played) {
        self.summary.add(record);
        if let Some(records) = &mut self.records {
            records.push(record);
        }
        if let Some(outcome) = outcome {
            self.seats.add(outcome);
        }
        if let (Some(detail), Some(trace)) = (&mut self.detail, trace) {
            detail.add(trace, record);
        }
        let example = Example::of(record, self.turns_metric);
        self.by_value.entry(example.value.unwrap_or(0)).or_insert(example);
        self.by_outcome.entry(example.outcome).or_insert(example);
        if example.turns > self.longest.and_then(|longest| longest.turns) {
            self.longest = Some(example);
        }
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
            Column::Outcome(_) => None,
        }
    }

    /// How many games had an outcome.
    pub(crate) fn count(&self, measure: &Measure) -> Option<u64> {
        match measure.column(self.version.about())? {
            Column::Outcome(Some(kind)) => Some(self.summary.outcomes[kind]),
            Column::Outcome(None) => Some(self.summary.unfinished),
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

    /// The games worth a replay, each with what it is: "Typical", "Lowest" and so on.
    pub fn notable_games(&self) -> Vec<(&'static str, u64)> {
        self.examples().into_iter().map(|(why, example)| (why, example.game)).collect()
    }

    pub(crate) fn examples(&self) -> Vec<(&'static str, Example)> {
        let middle = self.summary.metrics.first().map_or(0, |sample| sample.percentile(50));
        let varies = self.by_value.len() > 1;
        let rarest = self.by_outcome.iter().filter_map(|(&kind, it)| Some((kind?, it)));
        let rarest = rarest.min_by_key(|&(kind, _)| self.summary.outcomes[kind]);
        let lengths = self.turns_metric.filter(|&index| index > 0);
        let lengths = lengths.map_or(0, |index| self.summary.metrics[index].counts().count());
        let examples = [
            ("Typical", self.by_value.get(&middle)),
            ("Lowest", self.by_value.values().next().filter(|_| varies)),
            ("Highest", self.by_value.values().next_back().filter(|_| varies)),
            ("Longest", self.longest.as_ref().filter(|_| lengths > 1)),
            ("Rarest result", rarest.map(|it| it.1).filter(|_| self.by_outcome.len() > 1)),
            ("First unfinished", self.by_outcome.get(&None)),
        ];
        examples.into_iter().filter_map(|(why, example)| Some((why, *example?))).collect()
    }
}
