//! The things that can be measured in every game, whatever their place in a scenario's lists.

use itertools::Itertools;
use sandtable_engine::{About, Term};
use sandtable_text::Diagnostic;
use sandtable_text::typography::tidy;
use sandtable_text::words::{figure, percent, points};

use crate::playtest::find;
use crate::results::{seat_bits, side_bits, turns_metric};
use crate::{Estimate, Record, Version};

pub(crate) const UNFINISHED: &str = "unfinished";

/// A metric's mean, or the share of games that end one way or that a seat wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    /// Its name in JSON and targets. An outcome that has a metric's name is `outcome.NAME`.
    pub key: String,
    /// What it means.
    pub text: String,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Metric,
    Outcome(String),
    Unfinished,
    /// Of a seat or else a side, by its key.
    Wins(String),
}

/// Where a measure is in one version's records.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Metric(usize),
    Outcome(Option<usize>),
    /// Whether any of these seats won, which have a bit each.
    Wins(u64),
}

impl Column {
    pub(crate) fn read(self, record: &Record) -> i64 {
        match self {
            Self::Metric(index) => record.metrics[index],
            Self::Outcome(kind) => (record.outcome == kind).into(),
            Self::Wins(seats) => (record.winners & seats != 0).into(),
        }
    }
}

impl Measure {
    /// A scenario's metrics, its outcomes, and last the share of unfinished games.
    pub(crate) fn all(about: &About) -> Vec<Self> {
        let new = |key: String, term: &Term, source| {
            let text = if term.text.is_empty() { &term.key } else { &term.text };
            Self { key, text: text.clone(), source }
        };
        let share = |term: &Term, source| {
            let is_taken = about.metrics.iter().any(|metric| metric.key == term.key);
            new(format!("{}{}", if is_taken { "outcome." } else { "" }, term.key), term, source)
        };
        let metrics = about.metrics.iter().map(|it| new(it.key.clone(), it, Source::Metric));
        let outcomes = about.outcomes.iter().map(|it| share(it, Source::Outcome(it.key.clone())));
        let unfinished = Term::new(UNFINISHED, "unfinished at the turn limit");
        metrics.chain(outcomes).chain([share(&unfinished, Source::Unfinished)]).collect()
    }

    /// Those that every version has. The share of unfinished games is always among them.
    pub(crate) fn shared_by<'a>(versions: impl IntoIterator<Item = &'a Version>) -> Vec<Self> {
        let mut versions = versions.into_iter();
        let mut shared = versions.next().map(|first| Self::all(first.about())).unwrap_or_default();
        for version in versions {
            shared.retain(|measure| measure.column(version.about()).is_some());
        }
        shared
    }

    /// Each seat's share of wins, and each side's. They mostly repeat the outcomes, so they are
    /// measured only when they are asked for.
    fn of_wins(about: &About) -> impl Iterator<Item = Self> {
        let seats = about.seats.iter().map(|it| (&it.key, &it.name));
        let all = seats.chain(about.sides.iter().map(|it| (&it.key, &it.name)));
        all.unique_by(|it| it.0).map(|(key, name)| Self {
            key: format!("wins.{key}"),
            text: format!("games won by {name}"),
            source: Source::Wins(key.clone()),
        })
    }

    /// These measures, and then this one if it is not among them.
    pub(crate) fn after(&self, mut others: Vec<Self>) -> Vec<Self> {
        let is_missing = matches!(self.source, Source::Wins(_)) && !others.contains(self);
        others.extend(is_missing.then(|| self.clone()));
        others
    }

    /// The one with this key, among those that every version has.
    pub(crate) fn find(key: &str, versions: &[Version]) -> Result<Self, Diagnostic> {
        let mut measures = Self::shared_by(versions);
        let is_shared = |wins: &Self| versions.iter().all(|it| wins.column(it.about()).is_some());
        measures.extend(Self::of_wins(versions[0].about()).filter(is_shared));
        let at = find("metric or outcome", &tidy(key), measures.iter().map(|it| &it.key))?;
        Ok(measures.swap_remove(at))
    }

    /// The first metric. But where sides contend, who wins matters more than how long it takes.
    pub(crate) fn foremost(versions: &[Version]) -> Self {
        let (about, mut measures) = (versions[0].about(), Self::shared_by(versions));
        let is_contest = about.sides.len() > 1 && about.outcomes.len() > 1;
        let by_result = is_contest && turns_metric(about) == Some(0);
        measures
            .swap_remove(measures.iter().position(|it| it.is_share() || !by_result).unwrap_or(0))
    }

    pub(crate) fn column(&self, about: &About) -> Option<Column> {
        let among = |terms: &[Term], key: &str| terms.iter().position(|term| term.key == key);
        match &self.source {
            Source::Metric => among(&about.metrics, &self.key).map(Column::Metric),
            Source::Outcome(key) => among(&about.outcomes, key).map(|it| Column::Outcome(Some(it))),
            Source::Unfinished => Some(Column::Outcome(None)),
            Source::Wins(key) => {
                let seat = about.all_seats().find(|it| about.seats[it.index()].key == *key);
                let side = || about.sides.iter().position(|it| it.key == *key);
                let seats = seat.map(|seat| seat_bits([seat].into_iter()));
                seats.or_else(|| Some(side_bits(about, side()?))).map(Column::Wins)
            }
        }
    }

    /// Whether it is a share of the games, from 0 to 1.
    pub fn is_share(&self) -> bool {
        self.source != Source::Metric
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        self.source == Source::Unfinished
    }

    /// One of its values, for people: `71.3` or `32.9%`.
    pub fn show(&self, value: f64) -> String {
        if self.is_share() { percent(value) } else { figure(value) }
    }

    /// A change in it, for people: `+2.5`, which for a share is in points of percentage.
    pub fn show_change(&self, change: f64) -> String {
        let size = if self.is_share() { points(change) } else { figure(change) };
        if change > 0.0 && size != "0" { format!("+{size}") } else { size }
    }

    /// The size of a change, in a sentence.
    pub(crate) fn amount(&self, change: f64) -> String {
        (if self.is_share() { points(change.abs()) } else { figure(change.abs()) }) + self.unit()
    }

    /// Follows a change in a sentence.
    pub(crate) fn unit(&self) -> &'static str {
        if self.is_share() { " percentage points" } else { "" }
    }

    /// Follows a figure in a sentence. A share is no average to a reader.
    pub(crate) fn on_average(&self) -> &'static str {
        if self.is_share() { "" } else { " on average" }
    }

    /// Such as `64% to 70%`.
    pub(crate) fn span(&self, Estimate { ci95: [low, high], .. }: Estimate) -> String {
        format!("{} to {}", self.show(low), self.show(high))
    }

    /// Such as `-2 to +5.5`.
    pub(crate) fn span_of_change(&self, Estimate { ci95: [low, high], .. }: Estimate) -> String {
        format!("{} to {}", self.show_change(low), self.show_change(high))
    }

    /// What it is called in a sentence.
    pub(crate) fn name(&self) -> String {
        match self.source {
            Source::Metric => format!("“{}”", self.text),
            Source::Outcome(_) => format!("the share of “{}”", self.text),
            Source::Unfinished => "the share of unfinished games".to_owned(),
            Source::Wins(_) => format!("the share of {}", self.text),
        }
    }
}
