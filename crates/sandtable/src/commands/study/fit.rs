//! `sandtable fit`
//!
//! The method is simultaneous perturbation (SPSA): every weight is nudged up or down at once, the two
//! opposite styles play each other, and the weights move toward the winner. It needs few games for
//! each step, however many weights there are, and noise averages out. Luck can still lead it astray,
//! so after each round the new weights must beat the best so far, or the search goes back to those.

use std::num::NonZeroUsize;
use std::ops::Range;

use clap::Args;
use sandtable_dice::{Faces, SeededFaces, Setting};
use sandtable_engine::Scenario;
use sandtable_playtest::{Findings, Plan, Rules, Running, Study};
use sandtable_rules::{Weights, weights_of};
use sandtable_server::ScenarioTexts;
use sandtable_text::words::{counted, percent};
use sandtable_text::{Diagnostic, Source};
use serde_json::{Map, json};

use super::Flags;
use crate::failure::Done;
use crate::options::Series;
use crate::output::text::paragraph;
use crate::output::{Csv, Format, Out, progress_bar, write_json};
use crate::scenario;

const ROUNDS: u64 = 4;

/// Each pair of styles plays so many games with each as the first side.
const EACH_WAY: u64 = 2;

/// A weight is nudged by this share of itself, and by at least a few points.
const NUDGE: f64 = 0.4;
const LEAST_NUDGE: f64 = 4.0;

/// How many nudges a weight moves in a long round in which one direction wins every game.
const STRIDE: f64 = 6.0;

/// A round counts as having so many more pairs, all level, so that a few lucky games move little.
const LEVEL_PAIRS: f64 = 25.0;

/// A round's styles are all added to one text, which must stay quick to load.
const MOST_PAIRS: u64 = 200;

const STAND: &str = "The present weights stand, and there is nothing to paste. They are:";

#[derive(Args)]
#[command(
    mut_arg("pace", |it| it.hide(true)),
    mut_arg("bots", |it| it.hide(true)),
    mut_arg("measure", |it| it.hide(true)),
    mut_arg("no_check", |it| it.hide(true)),
    mut_arg("games", |it| it.help("About how many games to search with; half as many again try the result")),
    mut_arg("first_game", |it| it.help("The number of the first game")),
    mut_arg("report", |it| it.help("Also write a page on the fitted weights' games against the present ones")),
)]
pub(crate) struct Fit {
    #[command(flatten)]
    flags: Flags,
}

/// How many games a fit plays, with each side in turn.
struct Budget {
    /// The pairs of opposite styles in a round.
    pairs: u64,
    /// At the end of a round, against the best so far.
    challenge: u64,
    /// At the end of the search, against the present weights.
    fresh: u64,
}

impl Budget {
    fn new(games: u64, sides: u64) -> Self {
        let round = games / (ROUNDS * sides);
        Self {
            pairs: (round * 2 / (3 * EACH_WAY)).clamp(1, MOST_PAIRS),
            challenge: (round / 3).max(1),
            fresh: (games / (2 * sides)).max(1),
        }
    }

    fn round(&self) -> u64 {
        self.pairs * EACH_WAY + self.challenge
    }
}

/// A bot's name and weights.
type Trial<'a> = (&'a str, &'a [f64]);

struct Fitting<'a> {
    flags: &'a Flags,
    texts: ScenarioTexts,
    seed: u64,
    on_a_game: &'a (dyn Fn() + Sync),
}

fn named(weights: &[f64]) -> impl Iterator<Item = (&'static str, i64)> {
    Weights::NAMES.iter().copied().zip(weights.iter().map(|weight| *weight as i64))
}

fn settings_of(weights: &[f64]) -> Vec<String> {
    named(weights).map(|(name, weight)| format!("{name} = {weight}")).collect()
}

fn style(name: &str, weights: &[f64]) -> String {
    format!("style {name} {{\n    {}\n}}\n", settings_of(weights).join("\n    "))
}

/// The nearest that a style may give.
fn within_range(weight: f64) -> f64 {
    weight.round().clamp(*Weights::RANGE.start() as f64, *Weights::RANGE.end() as f64)
}

impl Fitting<'_> {
    fn load(&self, styles: &str, settings: &[Setting]) -> Result<Scenario, Diagnostic> {
        let ScenarioTexts { scenario, rules } = &self.texts;
        let used = rules.used().iter().map(|it| (it.key.clone(), it.source.clone()));
        let rules = Source::new(rules.name(), format!("{}\n{styles}", rules.text())).using(used);
        sandtable_games::load(scenario.clone(), &rules, settings)
    }

    /// So many of the fit's games, from its `nth`.
    fn games(&self, nth: u64, count: u64) -> Range<u64> {
        let first = self.flags.first_game.saturating_add(nth);
        first..first.saturating_add(count)
    }

    fn play(&self, scenario: &Scenario, plan: &Plan, report: bool) -> Result<Findings, Diagnostic> {
        let Series { scenario: name, settings, .. } = &self.flags.series;
        let rules = Rules { name, settings: &settings.set, load: &|_| Ok(scenario.clone()) };
        let threads = self.flags.threads.and_then(|it| NonZeroUsize::new(it as usize));
        let running =
            Running { threads, progress: Some(self.on_a_game), report, ..Running::default() };
        Study::playtest(&rules, plan)?.run(&running)
    }

    /// A replay knows nothing of the styles on trial. So a fault is told as the usual bots meet it,
    /// if they do, and otherwise with those styles.
    fn explain(
        &self,
        fault: Diagnostic,
        scenario: &Scenario,
        plan: Plan,
        styles: [Trial; 2],
    ) -> Diagnostic {
        self.play(scenario, &Plan { bots: Vec::new(), ..plan }, false).err().unwrap_or_else(|| {
            let styles = styles.map(|(name, weights)| {
                format!("`style {name} {{ {} }}`", settings_of(weights).join(", "))
            });
            fault.help(format!(
                "first add its bots to the end of rules.dice, a line each: {}",
                styles.join(" and ")
            ))
        })
    }

    fn with_styles(&self, styles: &[Trial]) -> Result<Scenario, Diagnostic> {
        let styles = styles.iter().map(|(name, weights)| style(name, weights));
        self.load(&String::from_iter(styles), &self.flags.series.settings.set)
    }

    /// How many games one style wins and loses against another, with each side in turn its own.
    fn duel(
        &self,
        scenario: &Scenario,
        styles: [Trial; 2],
        games: Range<u64>,
    ) -> Result<[u64; 2], Diagnostic> {
        let (sides, mut tally) = (&scenario.about().sides, [0; 2]);
        let results = (scenario.about().outcomes.len() - 1) / sides.len();
        for own in 0..sides.len() {
            let bots = sides
                .iter()
                .enumerate()
                .map(|(at, side)| Setting::new(&side.key, styles[usize::from(at != own)].0));
            let plan = Plan {
                seed: self.seed,
                games: games.clone(),
                bots: bots.collect(),
                bans: self.flags.series.bans.clone(),
            };
            let findings = self
                .play(scenario, &plan, false)
                .map_err(|fault| self.explain(fault, scenario, plan, styles))?;
            let outcomes = &findings.runs()[0].summary.outcomes;
            // Each side's wins come in turn, and then the draws.
            for (side, wins) in outcomes.chunks_exact(results.max(1)).take(sides.len()).enumerate()
            {
                tally[usize::from(side != own)] += wins.iter().sum::<u64>();
            }
        }
        Ok(tally)
    }

    /// The best weights that are found, which may be those that it starts from.
    fn search(&self, budget: &Budget, mut best: Vec<f64>) -> Result<Vec<f64>, Diagnostic> {
        for round in 0..ROUNDS {
            let nudged = self.round(round, budget, &best)?;
            let styles = [("challenger", &*nudged), ("holder", &*best)];
            let games =
                self.games((round + 1) * budget.round() - budget.challenge, budget.challenge);
            let scenario = self.with_styles(&styles)?;
            if lead(&scenario, self.duel(&scenario, styles, games)?) > 0.0 {
                best = nudged;
            }
        }
        Ok(best)
    }

    fn round(&self, round: u64, budget: &Budget, weights: &[f64]) -> Result<Vec<f64>, Diagnostic> {
        let nudges =
            Vec::from_iter(weights.iter().map(|weight| (weight.abs() * NUDGE).max(LEAST_NUDGE)));
        let mut coin = SeededFaces::new(self.seed.wrapping_add(round));
        let mut tossed = || {
            Vec::from_iter(
                nudges.iter().map(|nudge| if coin.face(2, 1) == Some(1) { *nudge } else { -nudge }),
            )
        };
        let steps = Vec::from_iter((0..budget.pairs).map(|_| tossed()));
        let moved = |step: &[f64], by: f64| {
            Vec::from_iter(
                weights.iter().zip(step).map(|(weight, step)| within_range(weight + step * by)),
            )
        };
        let pairs = Vec::from_iter(steps.iter().enumerate().map(|(at, step)| {
            [(format!("up_{at}"), moved(step, 1.0)), (format!("down_{at}"), moved(step, -1.0))]
        }));
        let pairs =
            Vec::from_iter(pairs.iter().map(|pair| pair.each_ref().map(|it| (&*it.0, &*it.1))));
        let scenario = self.with_styles(pairs.as_flattened())?;
        let mut pull = vec![0.0; weights.len()];
        for (at, (pair, step)) in (0..).zip(pairs.iter().zip(&steps)) {
            let games = self.games(round * budget.round() + at * EACH_WAY, EACH_WAY);
            let lead = lead(&scenario, self.duel(&scenario, *pair, games)?);
            pull.iter_mut().zip(step).for_each(|(pull, step)| *pull += step * lead);
        }
        Ok(moved(&pull, STRIDE / (budget.pairs as f64 + LEVEL_PAIRS)))
    }
}

/// How far a style did better than an even share of a duel: 1 if it won every game.
fn lead(scenario: &Scenario, [won, lost]: [u64; 2]) -> f64 {
    let rivals = (scenario.about().sides.len() as f64 - 1.0).max(1.0);
    (won as f64 - lost as f64 / rivals) / (won + lost).max(1) as f64
}

/// How the fitted weights did against the present ones.
struct Verdict {
    /// Their share of the games that were decided.
    share: f64,
    /// How far luck could move an even share.
    margin: f64,
    even: f64,
}

impl Verdict {
    fn new([won, lost]: [u64; 2], sides: u64) -> Self {
        let (decided, even) = ((won + lost).max(1) as f64, 1.0 / sides as f64);
        // Half a game is added because wins are whole, which matters when they are few.
        let margin = (1.96 * (even * (1.0 - even) / decided).sqrt() + 0.5 / decided).min(1.0);
        Self { share: if won + lost == 0 { even } else { won as f64 / decided }, margin, even }
    }

    fn is_better(&self) -> bool {
        self.share - self.margin > self.even
    }

    fn in_words(&self, games: u64, seed: u64) -> String {
        let advice = if self.is_better() {
            "That is better. To make them the default, paste this into rules.dice, in place of any `style steady`:"
        } else if self.share + self.margin < self.even {
            &format!("That is worse. {STAND}")
        } else {
            &format!("That does not show them to be better, though more `--games` might. {STAND}")
        };
        let (games, share, margin) =
            (counted(games, "fresh game"), percent(self.share), percent(self.margin));
        format!(
            "In {games} against `steady` (seed {seed}), the fitted weights won {share} of those \
             that were decided, give or take {margin}. {advice}"
        )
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
        flags.refuse_a_pace()?;
        if !series.bots.is_empty() || flags.measure.is_some() {
            return Err(Diagnostic::new("`fit` chooses its own bots, and goes by wins alone")
                .help("leave out `--bots` and `--measure`")
                .into());
        }
        flags.check_report()?;
        let (sides, seed) = (usual.about().sides.len() as u64, series.seed.given_or_drawn()?);
        let budget = Budget::new(flags.games, sides);
        let searching = ROUNDS * budget.round();
        let bar = progress_bar((searching + budget.fresh) * sides, "games");
        let fitting = Fitting { flags, texts, seed, on_a_game: &|| bar.inc(1) };
        let mut present = weights_of(&fitting.texts.rules, settings)?;
        let present = Vec::from_iter(
            Weights::NAMES.iter().map(|name| present.named(name).map_or(0.0, |it| *it as f64)),
        );
        let mut fitted = fitting.search(&budget, present.clone())?;
        // `steady` does not use it, so games between two of them say nothing of it.
        if let Some(at) = Weights::NAMES.iter().position(|it| *it == "foresight") {
            fitted[at] = present[at];
        }

        let styles = [("fitted", &*fitted), ("present", &*present)];
        let (scenario, games) =
            (fitting.with_styles(&styles)?, fitting.games(searching, budget.fresh));
        let is_new = fitted != present;
        let tally = if is_new { fitting.duel(&scenario, styles, games.clone())? } else { [0, 0] };
        bar.finish_and_clear();
        if flags.report.is_some() {
            let bots = vec![Setting::new(&usual.about().sides[0].key, "fitted")];
            flags.save_report(&fitting.play(
                &scenario,
                &Plan { seed, games, bots, bans: series.bans.clone() },
                true,
            )?)?;
        }
        let verdict = Verdict::new(tally, sides);
        let advised = if verdict.is_better() { &fitted } else { &present };
        match flags.output.format {
            Format::Text => {
                let words = match is_new {
                    true => verdict.in_words(budget.fresh * sides, seed),
                    false => format!(
                        "Nothing that was tried (seed {seed}) beat `steady`, though more `--games` might. {STAND}"
                    ),
                };
                paragraph(out, "", &words)?;
                write!(out, "\n{}", style("steady", advised))?;
            }
            Format::Json => {
                let by_name = |weights| {
                    Map::from_iter(named(weights).map(|(name, it)| (name.to_owned(), it.into())))
                };
                let Verdict { share, margin, .. } = verdict;
                let found = json!({
                    "scenario": series.scenario,
                    "seed": seed,
                    "weights": by_name(advised),
                    "tried": by_name(&fitted),
                    "wins": { "mean": share, "ci95": [(share - margin).max(0.0), (share + margin).min(1.0)] },
                    "better": verdict.is_better(),
                    "style": style("steady", advised),
                });
                write_json(out, [found])?;
            }
            Format::Csv => {
                let mut csv = Csv::new(out, ["weight", "value"])?;
                for (name, weight) in named(advised) {
                    csv.row([name, &weight.to_string()])?;
                }
                csv.finish()?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_lead_in_fresh_games_is_better() {
        for (tally, sides, is_better) in [
            ([65, 35], 2, true),
            ([55, 45], 2, false),
            ([35, 65], 2, false),
            ([4, 0], 2, false),
            ([0, 0], 2, false),
            ([30, 70], 6, true),
        ] {
            let verdict = Verdict::new(tally, sides);
            let words = verdict.in_words(100, 1);
            assert_eq!(verdict.is_better(), is_better, "{words}");
            assert_eq!(
                (words.contains("paste this"), words.contains(STAND)),
                (is_better, !is_better)
            );
        }
    }
}
