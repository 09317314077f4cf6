//! `sandtable fit`
//!
//! The method is simultaneous perturbation (SPSA): every weight is nudged up or down at once, the two
//! opposite styles play each other, and the weights move toward the winner. It needs few games for
//! each step, however many weights there are, and noise averages out.

use std::num::NonZeroUsize;
use std::ops::Range;

use clap::Args;
use sandtable_dice::{Faces, SeededFaces, Setting};
use sandtable_engine::Scenario;
use sandtable_playtest::{Plan, Rules, Running, Study};
use sandtable_rules::{Weights, weights_of};
use sandtable_server::ScenarioTexts;
use sandtable_text::words::{counted, percent};
use sandtable_text::{Diagnostic, Source};
use serde_json::{Map, json};

use super::Flags;
use crate::failure::Done;
use crate::output::text::paragraph;
use crate::output::{Csv, Format, Out, progress_bar, write_json};
use crate::scenario;

const ROUNDS: u64 = 10;

/// Each pair of styles plays so many games with each as the first side.
const EACH_WAY: u64 = 2;

/// A weight is nudged by this share of itself, and by at least a few points.
const NUDGE: f64 = 0.4;
const LEAST_NUDGE: f64 = 4.0;

/// How many nudges a weight moves in a round in which one direction wins every game.
const STRIDE: f64 = 2.0;

#[derive(Args)]
pub(crate) struct Fit {
    #[command(flatten)]
    flags: Flags,
}

struct Fitting<'a> {
    flags: &'a Flags,
    texts: ScenarioTexts,
    seed: u64,
    on_a_game: &'a (dyn Fn() + Sync),
}

fn style(name: &str, weights: &[f64]) -> String {
    let line = |(name, weight): (&&str, &f64)| format!("    {name} = {}\n", weight.round() as i64);
    format!(
        "style {name} {{\n{}}}\n",
        String::from_iter(Weights::NAMES.iter().zip(weights).map(line))
    )
}

fn within_range(weight: f64) -> f64 {
    weight.clamp(*Weights::RANGE.start() as f64, *Weights::RANGE.end() as f64)
}

impl Fitting<'_> {
    fn load(&self, styles: &str, settings: &[Setting]) -> Result<Scenario, Diagnostic> {
        let ScenarioTexts { scenario, rules } = &self.texts;
        let used = rules.used().iter().map(|it| (it.key.clone(), it.source.clone()));
        let rules = Source::new(rules.name(), format!("{}\n{styles}", rules.text())).using(used);
        sandtable_games::load(scenario.clone(), &rules, settings)
    }

    /// How many games one style wins and loses against another, with each side in turn its own.
    fn duel(
        &self,
        scenario: &Scenario,
        [one, other]: [&str; 2],
        games: Range<u64>,
    ) -> Result<[u64; 2], Diagnostic> {
        let (sides, mut tally) = (&scenario.about().sides, [0; 2]);
        let results = (scenario.about().outcomes.len() - 1) / sides.len();
        for own in 0..sides.len() {
            let bots = sides
                .iter()
                .enumerate()
                .map(|(at, side)| Setting::new(&side.key, if at == own { one } else { other }));
            let plan = Plan { seed: self.seed, games: games.clone(), bots: bots.collect() };
            let rules = Rules {
                name: &self.flags.series.scenario,
                settings: &[],
                load: &|_| Ok(scenario.clone()),
            };
            let threads = self.flags.threads.and_then(|it| NonZeroUsize::new(it as usize));
            let running = Running { threads, progress: Some(self.on_a_game), ..Running::default() };
            let findings = Study::playtest(&rules, &plan)?.run(&running)?;
            let outcomes = &findings.runs()[0].summary.outcomes;
            // Each side's wins come in turn, and then the draws.
            for (side, wins) in outcomes.chunks_exact(results.max(1)).take(sides.len()).enumerate()
            {
                tally[usize::from(side != own)] += wins.iter().sum::<u64>();
            }
        }
        Ok(tally)
    }

    fn round(&self, round: u64, pairs: u64, weights: &mut [f64]) -> Result<(), Diagnostic> {
        let nudges =
            Vec::from_iter(weights.iter().map(|weight| (weight.abs() * NUDGE).max(LEAST_NUDGE)));
        let mut coin = SeededFaces::new(self.seed.wrapping_add(round));
        let mut tossed = || {
            Vec::from_iter(
                nudges.iter().map(|nudge| if coin.face(2, 1) == Some(1) { *nudge } else { -nudge }),
            )
        };
        let steps = Vec::from_iter((0..pairs).map(|_| tossed()));
        let moved = |step: &[f64], by: f64| {
            Vec::from_iter(
                weights.iter().zip(step).map(|(weight, step)| within_range(weight + step * by)),
            )
        };
        let styles = steps.iter().enumerate().flat_map(|(at, step)| {
            [
                style(&format!("up_{at}"), &moved(step, 1.0)),
                style(&format!("down_{at}"), &moved(step, -1.0)),
            ]
        });
        let scenario = self.load(&String::from_iter(styles), &self.flags.series.settings.set)?;
        for (at, step) in (0..).zip(&steps) {
            let first = self.flags.first_game.saturating_add((round * pairs + at) * EACH_WAY);
            let names = ["up", "down"].map(|way| format!("{way}_{at}"));
            let [won, lost] = self.duel(
                &scenario,
                [&names[0], &names[1]],
                first..first.saturating_add(EACH_WAY),
            )?;
            let (rivals, played) =
                (scenario.about().sides.len() as f64 - 1.0, (won + lost).max(1) as f64);
            let lead = (won as f64 - lost as f64 / rivals) / played;
            weights.iter_mut().zip(step).for_each(|(weight, step)| {
                *weight = within_range(*weight + step * lead * STRIDE / pairs as f64)
            });
        }
        Ok(())
    }
}

impl Fit {
    pub(crate) fn run(self, out: Out) -> Done {
        let (flags, series) = (&self.flags, &self.flags.series);
        let (texts, settings) = (scenario::sources(&series.scenario)?, &series.settings.set);
        let usual = texts.load(settings)?;
        if !usual.is_text() {
            return Err(
                Diagnostic::new("only a game that is written as text has weights to fit").into()
            );
        }
        if !series.bots.is_empty() || flags.measure.is_some() {
            return Err(Diagnostic::new("`fit` chooses its own bots, and goes by wins alone")
                .help("leave out `--bots` and `--measure`")
                .into());
        }
        flags.check_report()?;
        let (sides, seed) = (usual.about().sides.len() as u64, series.seed.given_or_drawn()?);
        let (pairs, confirming) = (
            (flags.games / (ROUNDS * EACH_WAY * sides)).clamp(1, 200),
            (flags.games / (2 * sides)).max(1),
        );
        let bar = progress_bar((ROUNDS * pairs * EACH_WAY + confirming) * sides, "games");
        let fitting = Fitting { flags, texts, seed, on_a_game: &|| bar.inc(1) };
        let mut first = weights_of(&fitting.texts.rules, settings)?;
        let mut weights = Vec::from_iter(
            Weights::NAMES.iter().map(|name| first.named(name).map_or(0.0, |it| *it as f64)),
        );
        (0..ROUNDS).try_for_each(|round| fitting.round(round, pairs, &mut weights))?;

        let (fitted, fresh) =
            (style("fitted", &weights), flags.first_game.saturating_add(ROUNDS * pairs * EACH_WAY));
        let games = fresh..fresh.saturating_add(confirming);
        let [won, lost] =
            fitting.duel(&fitting.load(&fitted, settings)?, ["fitted", "steady"], games.clone())?;
        bar.finish_and_clear();
        if flags.report.is_some() {
            let load = |settings: &[Setting]| fitting.load(&fitted, settings);
            let bots = vec![Setting::new(&usual.about().sides[0].key, "fitted")];
            let plan = Plan { seed, games, bots };
            let study =
                Study::playtest(&Rules { name: &series.scenario, settings, load: &load }, &plan)?;
            flags.save_report(&study.run(&Running { report: true, ..Running::default() })?)?;
        }
        let (decided, even) = ((won + lost).max(1) as f64, 1.0 / sides as f64);
        let (share, margin) = (won as f64 / decided, 1.96 * (even * (1.0 - even) / decided).sqrt());
        let (named, is_better) = (
            Weights::NAMES.iter().zip(&weights).map(|(name, it)| (*name, it.round() as i64)),
            share - margin > even,
        );
        match flags.output.format {
            Format::Text => {
                let verdict = match is_better {
                    true => {
                        "That is better. To make them the default, paste this into rules.dice, in place of any `style steady`:"
                    }
                    false if share + margin < even => {
                        "That is worse, so keep the weights that you have. These were tried:"
                    }
                    false => {
                        "That is not clearly better than an even share, so try more `--games` before you paste this into rules.dice:"
                    }
                };
                let games = counted(confirming * sides, "fresh game");
                let (share, margin) = (percent(share), percent(margin));
                paragraph(
                    out,
                    "",
                    &format!(
                        "In {games} against `steady` (seed {seed}), the fitted weights won {share} of those that were decided, give or take {margin}. {verdict}"
                    ),
                )?;
                write!(out, "\n{}", style("steady", &weights))?;
            }
            Format::Json => {
                let (weights, wins) = (
                    Map::from_iter(named.map(|(name, it)| (name.to_owned(), it.into()))),
                    json!({ "mean": share, "ci95": [(share - margin).max(0.0), (share + margin).min(1.0)] }),
                );
                let style =
                    style("steady", &Vec::from_iter(weights.values().filter_map(|it| it.as_f64())));
                write_json(
                    out,
                    [
                        json!({ "scenario": series.scenario, "seed": seed, "weights": weights, "wins": wins, "better": is_better, "style": style }),
                    ],
                )?;
            }
            Format::Csv => {
                let mut csv = Csv::new(out, ["weight", "value"])?;
                for (name, weight) in named {
                    csv.row([name, &weight.to_string()])?;
                }
                csv.finish()?;
            }
        }
        Ok(())
    }
}
