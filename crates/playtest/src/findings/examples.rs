//! The games of a run that are worth a replay.

use std::collections::BTreeMap;

use sandtable_engine::About;

use super::Measure;
use super::measure::Column;
use crate::results::turns_metric;
use crate::{Record, Summary};

/// Enough of a game to say why it is worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    pub(crate) game: u64,
    pub(crate) outcome: Option<usize>,
    /// The metric that games are ranked by.
    pub(crate) value: Option<i64>,
    pub(crate) turns: Option<i64>,
}

/// Which of a version's metrics its games are described by.
#[derive(Clone, Copy)]
pub(crate) struct Ranking {
    pub(crate) metric: Option<usize>,
    turns: Option<usize>,
}

impl Ranking {
    /// By the headline if that is a metric, and otherwise by the first metric.
    pub(super) fn new(about: &About, headline: &Measure) -> Self {
        let metric = match headline.column(about) {
            Some(Column::Metric(index)) => Some(index),
            _ => about.metrics.first().map(|_| 0),
        };
        Self { metric, turns: turns_metric(about) }
    }

    pub(crate) fn is_by_length(self) -> bool {
        self.metric == self.turns
    }

    pub(super) fn example(self, record: &Record) -> Example {
        let [value, turns] = [self.metric, self.turns].map(|it| Some(record.metrics[it?]));
        Example { game: record.game, outcome: record.outcome, value, turns }
    }
}

pub(crate) struct Examples {
    pub(crate) ranking: Ranking,
    /// The first game with each value and outcome.
    firsts: BTreeMap<(Option<i64>, Option<usize>), Example>,
    longest: Option<Example>,
}

impl Examples {
    pub(super) fn new(ranking: Ranking) -> Self {
        Self { ranking, firsts: BTreeMap::new(), longest: None }
    }

    pub(super) fn add(&mut self, record: &Record) {
        let example = self.ranking.example(record);
        self.firsts.entry((example.value, example.outcome)).or_insert(example);
        if example.turns > self.longest.and_then(|longest| longest.turns) {
            self.longest = Some(example);
        }
    }

    /// Each game once, with all that it is: "Typical", "Lowest, longest" and so on.
    pub(crate) fn notable(&self, summary: &Summary) -> Vec<(String, Example)> {
        let mut notable: Vec<(String, Example)> = Vec::new();
        for (why, example) in self.candidates(summary) {
            let Some(&example) = example else { continue };
            match notable.iter_mut().find(|earlier| earlier.1 == example) {
                Some(earlier) => earlier.0 += &format!(", {}", why.to_lowercase()),
                None => notable.push((why.to_owned(), example)),
            }
        }
        notable
    }

    fn candidates(&self, summary: &Summary) -> [(&'static str, Option<&Example>); 6] {
        let (Ranking { metric, turns }, all) = (self.ranking, || self.firsts.values());
        let varies =
            |it: Option<usize>| it.is_some_and(|it| summary.metrics[it].counts().count() > 1);
        let games_like = |it: &&Example| it.outcome.map_or(0, |kind| summary.outcomes[kind]);
        let middle = metric.map(|metric| summary.metrics[metric].percentile(50));
        let typical = all().filter(|it| it.value == middle).max_by_key(games_like);
        let rarest =
            all().filter(|it| it.outcome.is_some()).min_by_key(|it| (games_like(it), it.game));
        let endings = summary.outcomes.iter().filter(|&&games| games > 0).count();
        let is_by_length = self.ranking.is_by_length();
        let [low, high] =
            if is_by_length { ["Shortest", "Longest"] } else { ["Lowest", "Highest"] };
        [
            ("Typical", typical),
            (low, all().next().filter(|_| varies(metric))),
            (high, all().next_back().filter(|_| varies(metric))),
            ("Longest", self.longest.as_ref().filter(|_| varies(turns) && !is_by_length)),
            ("Rarest result", rarest.filter(|_| endings > 1)),
            ("First unfinished", all().filter(|it| it.outcome.is_none()).min_by_key(|it| it.game)),
        ]
    }
}
