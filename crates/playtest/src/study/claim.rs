//! A study's headline as one number, which other games may bear out or not.

use crate::findings::Column;
use crate::{Estimate, Findings, Measure, Record, Run, Sample, Study, Version};

/// A share that moves by this much tells another story.
const SHARE_THAT_MATTERS: f64 = 0.1;

/// So does a metric that moves by half its usual luck, if that is not a trifle beside its mean.
const SPREAD_THAT_MATTERS: f64 = 0.5;
const MEAN_THAT_MATTERS: f64 = 0.05;

/// A measure under one version of the rules, or the change in it from one version to another.
pub(crate) struct Claim {
    pub(crate) measure: Measure,
    /// What makes the change, if it is one.
    pub(crate) cause: Option<String>,
    pub(crate) found: Estimate,
    /// The standard deviation from game to game.
    pub(crate) spread: f64,
    /// How far it may move, and still be the same finding.
    pub(crate) tolerance: f64,
}

impl Claim {
    /// What a playtest says first: the measure that was asked for or, where sides contend, how often
    /// the commonest result came up.
    pub(crate) fn of_playtest(study: &Study, findings: &Findings) -> Self {
        let run = &findings.runs[0];
        let is_a_contest = run.version.about().outcomes.len() > 1 && run.seats.anyone_won();
        let commonest =
            run.endings().into_iter().next().filter(|_| is_a_contest && !study.is_judged);
        Self::of_run(run, commonest.map_or_else(|| findings.headline(), |it| it.0))
    }

    pub(crate) fn of_run(run: &Run, measure: Measure) -> Self {
        let (found, spread) = (run.estimate(&measure), run.spread(&measure));
        let tolerance = match measure.is_share() {
            true => SHARE_THAT_MATTERS,
            false => (SPREAD_THAT_MATTERS * spread).max(MEAN_THAT_MATTERS * found.mean.abs()),
        };
        Self { measure, cause: None, found, spread, tolerance }
    }

    /// The change in it that one contrast shows. To lose half of that is to be another finding.
    pub(crate) fn of_change(findings: &Findings, contrast: usize, cause: String) -> Self {
        let contrast = &findings.contrasts[contrast];
        let (level, change) = (
            Self::of_run(&findings.runs[contrast.runs[0]], findings.headline()),
            contrast.of(&findings.headline),
        );
        let tolerance = level.tolerance.max(change.change.mean.abs()) / 2.0;
        Self { cause: Some(cause), found: change.change, spread: change.spread, tolerance, ..level }
    }

    /// The estimate that games with these values give.
    pub(crate) fn estimate(&self, values: &Sample) -> Estimate {
        let (above, below) = (values.count(|it| it > 0), values.count(|it| it < 0));
        match (self.measure.is_share(), &self.cause) {
            (false, _) => Estimate::mean_of(values),
            (true, None) => Estimate::share(above, values.size()),
            (true, Some(_)) => Estimate::change_in_share(above, below, values.size()),
        }
    }

    /// What it is called in a sentence.
    pub(crate) fn name(&self) -> String {
        match &self.cause {
            Some(cause) => format!("the change in {} {cause}", self.measure.name()),
            None => self.measure.name(),
        }
    }

    /// One of its values, for people.
    pub(crate) fn show(&self, value: f64) -> String {
        match self.cause {
            Some(_) if self.measure.is_share() => self.measure.show_change(value) + " points",
            Some(_) => self.measure.show_change(value),
            None => self.measure.show(value),
        }
    }

    /// Such as `64% to 70%`.
    pub(crate) fn span(&self, estimate: Estimate) -> String {
        match self.cause {
            Some(_) => self.measure.span_of_change(estimate),
            None => self.measure.span(estimate),
        }
    }
}

impl Measure {
    /// Where it is in each version's records, if they all have it.
    pub(crate) fn columns(&self, versions: &[Version]) -> Option<Vec<Column>> {
        versions.iter().map(|version| self.column(version.about())).collect()
    }
}

impl Column {
    /// One game's value under one version, or under the second of two less that under the first.
    pub(crate) fn read_row<'a>(columns: &[Self], row: impl IntoIterator<Item = &'a Record>) -> i64 {
        let values = columns.iter().zip(row).map(|(column, record)| column.read(record));
        values.reduce(|before, after| after.saturating_sub(before)).unwrap_or(0)
    }
}
