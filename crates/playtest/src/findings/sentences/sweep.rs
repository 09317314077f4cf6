//! How the game changes with a setting, and which value meets a target.

use sandtable_text::words::{capital, counted, listed};

use super::comparison::{movement, what_would_tell};
use super::{Sentence, finding};
use crate::statistics::stands_out;
use crate::study::Aim;
use crate::{Findings, Measure, Run, Verdict};

pub(super) fn sentences(findings: &Findings) -> Vec<Sentence> {
    let sweep = Sweep { findings, measure: findings.headline() };
    let mut said = Vec::new();
    if let (Some(aim), Some(nearest)) = (findings.design.aim(), findings.nearest()) {
        said.push(sweep.nearest(aim, nearest));
        said.extend(sweep.where_to_look(aim, nearest));
    }
    said.extend(findings.swept().iter().filter_map(|setting| match findings.is_choice(setting) {
        true => sweep.choices(setting),
        false => sweep.effect(setting),
    }));
    said.extend(sweep.extremes().into_iter().chain(sweep.results()).chain(sweep.others()));
    if said.is_empty() {
        return super::playtest::sentences(findings);
    }
    said.into_iter().map(finding).collect()
}

struct Sweep<'a> {
    findings: &'a Findings,
    measure: Measure,
}

impl Sweep<'_> {
    fn mean(&self, run: &Run) -> f64 {
        run.estimate(&self.measure).mean
    }

    fn shown(&self, run: &Run) -> String {
        self.measure.show(self.mean(run))
    }

    /// The points that differ from `through` in one setting alone, with their places in the sweep.
    fn along(&self, setting: &str, through: &Run) -> Vec<(usize, &Run)> {
        let agrees = |run: &Run, name: &String| {
            name == setting || run.version.value_of(name) == through.version.value_of(name)
        };
        let runs = self.findings.runs.iter().enumerate();
        runs.filter(|(_, run)| self.findings.swept().iter().all(|name| agrees(run, name))).collect()
    }

    fn nearest(&self, aim: &Aim, nearest: &Run) -> String {
        let (measure, point) = (&self.measure, self.findings.point(nearest));
        let (wanted, found) = (measure.show(aim.value), self.shown(nearest));
        let said = format!(
            "Nearest to the target of {wanted} for {} is {point}, with {found}.",
            measure.name()
        );
        let Some(run) = self.findings.confirmation() else {
            return format!("{said} It has not been confirmed on fresh games.");
        };
        let again = run.estimate(measure);
        let verdict = match (again.covers(aim.value), again.mean > aim.value) {
            (true, _) => "which is on target as far as those games can tell".to_owned(),
            (false, true) => {
                format!("which is over the target by {}", measure.amount(again.mean - aim.value))
            }
            (false, false) => {
                format!("which is under the target by {}", measure.amount(again.mean - aim.value))
            }
        };
        format!(
            "{said} In {} it gave {} ({}, allowing for luck), {verdict}.",
            counted(run.summary.games, "fresh game"),
            self.shown(run),
            measure.span(again),
        )
    }

    /// For a target that was missed: a value between two that were tried, or word that none is.
    fn where_to_look(&self, aim: &Aim, nearest: &Run) -> Option<String> {
        if self.findings.confirmation()?.estimate(&self.measure).covers(aim.value) {
            return None;
        }
        let is_over = |run: &Run| self.mean(run) > aim.value;
        if self.findings.runs.iter().all(|run| is_over(run) == is_over(nearest)) {
            let side = if is_over(nearest) { "over" } else { "under" };
            return Some(format!(
                "Every point was {side} the target, so try values beyond these, or another setting."
            ));
        }
        self.findings.swept().iter().find_map(|setting| {
            let number = |run: &Run| run.version.value_of(setting)?.parse::<f64>().ok();
            let here = number(nearest)?;
            let across = self.along(setting, nearest).into_iter().map(|(_, run)| run);
            let across = across.filter(|run| is_over(run) != is_over(nearest));
            let across = across.filter_map(|run| Some((number(run)?, self.mean(run))));
            let (there, mean) = across.min_by(|a, b| (a.0 - here).abs().total_cmp(&(b.0 - here).abs()))?;
            let part = (aim.value - self.mean(nearest)) / (mean - self.mean(nearest));
            let between = (here + part * (there - here)).round();
            (between != here && between != there).then(|| {
                format!("The target lies between {setting}={here} and {there}: try {setting}={between} next.")
            })
        })
    }

    /// Says that any other setting is at its first value.
    fn held(&self, setting: &str) -> String {
        let held = self.findings.swept().iter().filter(|&name| name != setting);
        let first = &self.findings.runs[0].version;
        held.filter_map(|name| Some(format!(" (with {name}={})", first.value_of(name)?))).collect()
    }

    /// How each of a setting's names does against the first, the greatest change first.
    fn choices(&self, setting: &str) -> Option<String> {
        let line = self.along(setting, &self.findings.runs[0]);
        let ((_, first), later) = line.split_first()?;
        let difference = |index: usize| self.findings.contrasts[index - 1].of(&self.measure);
        let mut later: Vec<_> =
            later.iter().map(|&(index, run)| (difference(index), run)).collect();
        later.sort_by(|a, b| b.0.change.mean.abs().total_cmp(&a.0.change.mean.abs()));
        let (greatest, _) = later.first()?;
        let at = |run: &Run| {
            format!("{} ({})", run.version.value_of(setting).unwrap_or_default(), self.shown(run))
        };
        let clear: Vec<_> = later.iter().filter(|it| stands_out(it.0.luck, later.len())).collect();
        let moved = [("higher", true), ("lower", false)].into_iter().filter_map(|(word, rises)| {
            let moved = clear.iter().filter(|it| (it.0.change.mean > 0.0) == rises);
            let moved = listed(moved.map(|it| at(it.1)), 5);
            (!moved.is_empty()).then(|| format!("{word} with {moved}"))
        });
        let moved = moved.collect::<Vec<_>>().join(", and ");
        let start = format!("Against {setting}={}{},", at(first), self.held(setting));
        let name = self.measure.name();
        Some(if later.iter().all(|it| it.0.games_changed == 0) {
            format!("{start} {name} is exactly the same in every game with every other value.")
        } else if clear.is_empty() {
            let advice = what_would_tell(greatest, self.findings.games());
            format!("{start} no change in {name} is clear with any other value. {advice}")
        } else if clear.len() == later.len() {
            format!("{start} {name} is {moved}.")
        } else {
            format!("{start} {name} is {moved}. With the rest, no change is clear.")
        })
    }

    /// What else is clearly different at the last point of a single range.
    fn others(&self) -> Option<String> {
        let contrast = self.range().and(self.findings.contrasts.last())?;
        let runs = contrast.runs.map(|run| &self.findings.runs[run]);
        let clear = contrast.differences.iter().filter(|it| it.verdict == Verdict::Clear);
        let mut clear: Vec<_> = clear.filter(|it| it.measure != self.measure).collect();
        clear.sort_by(|a, b| a.luck.total_cmp(&b.luck));
        let said = listed(
            clear.iter().map(|it| format!("“{}” {}", it.measure.text, movement(&it.measure, runs))),
            3,
        );
        (!said.is_empty())
            .then(|| format!("Other clear changes from the first value to the last: {said}."))
    }

    /// The setting, if there is only one and its values lie in order.
    fn range(&self) -> Option<&String> {
        let [setting] = self.findings.swept() else { return None };
        Some(setting).filter(|setting| !self.findings.is_choice(setting))
    }

    /// What one setting does, with any other at its first value.
    fn effect(&self, setting: &String) -> Option<String> {
        let first = &self.findings.runs[0];
        let line = self.along(setting, first);
        let difference = |index: usize| self.findings.contrasts[index - 1].of(&self.measure);
        let later = || line[1..].iter().map(|&(index, run)| (difference(index), run));
        let (surest, _) = later().min_by(|a, b| a.0.luck.total_cmp(&b.0.luck))?;
        let (overall, last) = later().next_back()?;
        let value = |run: &Run, name: &str| run.version.value_of(name).unwrap_or_default();
        let held = self.held(setting);
        let (from, to) = (value(first, setting), value(last, setting));
        let (name, looks) = (self.measure.name(), line.len() - 1);
        let start = format!("As {setting} goes from {from} to {to}{held},");
        let (before, after) = (self.shown(first), self.shown(last));
        Some(if stands_out(overall.luck, looks) {
            let verb = if overall.change.mean > 0.0 { "rises" } else { "falls" };
            format!("{start} {name} {verb} from {before} to {after}{}.", self.measure.on_average())
        } else if stands_out(surest.luck, looks) {
            format!(
                "{start} {name} changes on the way, but ends near where it began: {before} and {after}."
            )
        } else if later().all(|(difference, _)| difference.games_changed == 0) {
            format!("{start} {name} is exactly the same in every game.")
        } else {
            let advice = what_would_tell(surest, self.findings.games());
            format!(
                "{start} no change in {name} can be told from noise: it went from {before} to {after}. {advice}"
            )
        })
    }

    /// The lowest and highest points, if they are clearly apart and the ends do not tell it all.
    fn extremes(&self) -> Option<String> {
        let runs = &self.findings.runs;
        let by_mean = |a: &&Run, b: &&Run| self.mean(a).total_cmp(&self.mean(b));
        let (lowest, highest) = (runs.iter().min_by(by_mean)?, runs.iter().max_by(by_mean)?);
        let is_below = |a: &Run, b: &Run| {
            a.estimate(&self.measure).ci95[1] < b.estimate(&self.measure).ci95[0]
        };
        let ends = [runs.first()?, runs.last()?];
        let is_news = self.findings.swept().len() > 1
            || ends.iter().all(|end| is_below(lowest, end))
            || ends.iter().all(|end| is_below(end, highest));
        let at = |run: &Run| format!("{} ({})", self.findings.point(run), self.shown(run));
        (is_news && is_below(lowest, highest)).then(|| {
            capital(&format!(
                "{} was lowest at {}, and highest at {}.",
                self.measure.name(),
                at(lowest),
                at(highest)
            ))
        })
    }

    /// Where the commonest result changes, along a single setting.
    fn results(&self) -> Option<String> {
        let setting = self.range()?;
        let commonest = |run: &Run| {
            Some((run.endings().first()?.0.text.clone(), run.version.value_of(setting)?))
        };
        let points: Vec<_> = self.findings.runs.iter().filter_map(commonest).collect();
        let stretches: Vec<_> = points.chunk_by(|a, b| a.0 == b.0).collect();
        let stretch = |points: &&[(String, String)]| match points {
            [(result, from), .., (_, to)] => format!("“{result}” from {from} to {to}"),
            _ => format!("“{}” at {}", points[0].0, points[0].1),
        };
        // More changes than a few are the dice's doing, between results that are about as common.
        (2..=4).contains(&stretches.len()).then(|| {
            format!("The commonest result was {}.", listed(stretches.iter().map(stretch), 4))
        })
    }
}
