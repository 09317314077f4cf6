//! Findings as JSON, in the shapes that the manual gives.

use sandtable_dice::Setting;
use sandtable_dice::json::{FORMAT, merged, object};
use sandtable_engine::{Seat, SeatInfo};
use serde_json::{Value, json};

use super::{Contrast, Findings, Measure, Run};
use crate::study::{Aim, Check, Design};
use crate::{Estimate, Version};

pub(crate) fn estimate_json(Estimate { mean, ci95 }: Estimate) -> Value {
    json!({ "mean": mean, "ci95": ci95 })
}

pub(crate) fn value_json(version: &Version, name: &str) -> Value {
    let json = |(kind, value)| version.texts().program().value_json(kind, value);
    version.constant(name).map_or(Value::Null, json)
}

pub(crate) fn settings_json(settings: &[Setting]) -> Value {
    object(settings.iter().map(|it| (&it.name, &*it.value)))
}

impl Version {
    /// All that is needed to play its games again, but their numbers.
    pub(crate) fn json(&self) -> Value {
        let settings = self.settings.iter().map(|it| (&it.name, value_json(self, &it.name)));
        let series = json!({
            "format": FORMAT,
            "scenario": self.name,
            "seed": self.seed(),
            "settings": object(settings),
            "bots": settings_json(&self.bots()),
        });
        let banned = Vec::from_iter(self.bans().iter().map(Setting::to_string));
        merged([series, object((!banned.is_empty()).then_some(("banned", banned)))])
    }
}

fn differences(contrast: &Contrast) -> Value {
    object(contrast.differences.iter().map(|it| {
        let judged = json!({
            "verdict": it.verdict.to_string(),
            "games_changed": it.games_changed,
            "games_needed": it.games_needed,
        });
        (&it.measure.key, merged([estimate_json(it.change), judged]))
    }))
}

fn metrics(run: &Run) -> Value {
    object(run.version.about().metrics.iter().zip(&run.summary.metrics).map(|(term, sample)| {
        let [p10, p50, p90] = [10, 50, 90].map(|percent| sample.percentile(percent));
        let (mean, sd, ci95) = (sample.mean(), sample.sd(), sample.ci95());
        let statistics =
            json!({ "mean": mean, "sd": sd, "ci95": ci95, "p10": p10, "p50": p50, "p90": p90 });
        (&term.key, statistics)
    }))
}

fn rules(run: &Run) -> Value {
    let rules = run.rules().map(|(rule, uses)| {
        json!({ "name": rule.key, "text": rule.text, "times": uses.times, "games": uses.games })
    });
    rules.collect()
}

/// Null where nobody won a game.
fn wins(run: &Run) -> Value {
    let about = run.version.about();
    let wins =
        |(seat, info): (Seat, &SeatInfo)| Some((info.key.clone(), estimate_json(run.wins(seat)?)));
    about.all_seats().zip(&about.seats).map(wins).collect::<Option<_>>().unwrap_or_default()
}

impl Findings {
    /// Everything but the report's details, for scripts.
    pub fn json(&self) -> Value {
        let sentences = self.sentences();
        let texts = |warning: bool| -> Value {
            sentences.iter().filter(|it| it.warning == warning).map(|it| &*it.text).collect()
        };
        let words = json!({ "measure": self.headline.key, "findings": texts(false), "warnings": texts(true) });
        let words = merged([
            words,
            self.check.as_ref().map(Check::json).unwrap_or_default(),
            self.timing.as_ref().map(|it| it.json()).unwrap_or_default(),
        ]);
        let series = self.series_json(&self.runs[0], self.is_partial());
        match &self.design {
            Design::Playtest => merged([self.run_json(&self.runs[0]), words]),
            Design::Compare { across_bots } => {
                let across = across_bots.then(|| self.across_bots_json()).unwrap_or_default();
                merged([series, words, self.contrast_json(&self.contrasts[0]), across])
            }
            Design::Sweep { settings, aim } => {
                let mut series = series;
                if let Some(set) = series["settings"].as_object_mut() {
                    set.retain(|name, _| !settings.contains(name));
                }
                let names = object(["setting", "second_setting"].into_iter().zip(settings.clone()));
                let target = aim.as_ref().map(|aim| self.target_json(aim)).unwrap_or_default();
                merged([series, words, names, self.points_json(), target])
            }
        }
    }

    fn series_json(&self, Run { version, summary, .. }: &Run, partial: bool) -> Value {
        let games = json!({
            "first_game": self.first_game,
            "games": summary.games,
            "games_asked": self.planned,
            "partial": partial,
            "scope": version.about().playtest_scope,
        });
        merged([version.json(), games])
    }

    fn run_json(&self, run: &Run) -> Value {
        let (about, summary) = (run.version.about(), &run.summary);
        let outcomes = about.outcomes.iter().zip(&summary.outcomes);
        let shares = Measure::all(about).into_iter().filter(Measure::is_share);
        let results = json!({
            "unfinished": summary.unfinished,
            "outcomes": object(outcomes.map(|(term, &count)| (&term.key, count))),
            "shares": object(shares.map(|it| (it.key.clone(), estimate_json(run.estimate(&it))))),
            "wins": wins(run),
            "metrics": metrics(run),
            "rules": rules(run),
        });
        merged([self.series_json(run, summary.games < self.planned), results])
    }

    fn contrast_json(&self, contrast: &Contrast) -> Value {
        let [baseline, variant] = contrast.runs.map(|run| self.run_json(&self.runs[run]));
        json!({
            "baseline": baseline,
            "variant": variant,
            "games_changed": contrast.games_changed,
            "difference": differences(contrast),
        })
    }

    fn across_bots_json(&self) -> Value {
        let pairings = self.contrasts.iter().map(|contrast| {
            let bots = settings_json(&self.runs[contrast.runs[0]].version.bots());
            merged([json!({ "bots": bots }), self.contrast_json(contrast)])
        });
        let reversed = self.reversals().into_iter().map(|(measure, _)| measure.key);
        json!({
            "across_bots": pairings.collect::<Value>(),
            "changes_sign": reversed.collect::<Value>(),
        })
    }

    fn values_json(&self, run: &Run) -> Value {
        let values = self.swept().iter().map(|name| value_json(&run.version, name));
        object(["value", "second_value"].into_iter().zip(values))
    }

    fn points_json(&self) -> Value {
        let contrasts = std::iter::once(None).chain(self.contrasts.iter().map(Some));
        let points = self.runs.iter().zip(contrasts).map(|(run, contrast)| {
            let (result, difference) = (self.run_json(run), contrast.map(differences));
            merged([self.values_json(run), json!({ "result": result, "difference": difference })])
        });
        json!({ "points": points.collect::<Value>() })
    }

    fn target_json(&self, Aim { measure, value }: &Aim) -> Value {
        let at = |run: &Run| merged([self.values_json(run), estimate_json(run.estimate(measure))]);
        let confirmation = self.confirmation().map(|run| {
            let met = run.estimate(measure).covers(*value);
            merged([at(run), json!({ "met": met, "result": self.run_json(run) })])
        });
        let nearest = self.nearest().map(at);
        json!({ "target": {
            "metric": measure.key,
            "wanted": value,
            "nearest": nearest,
            "confirmation": confirmation,
        } })
    }
}
