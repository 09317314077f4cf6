//! How one version plays.

use sandtable_engine::Seat;
use sandtable_text::words::{capital, counted, listed, percent, points, whole};

use super::{Sentence, finding};
use crate::findings::RARE;
use crate::findings::seats::Rivalry;
use crate::study::Design;
use crate::{Estimate, Findings, Measure, Run};

pub(super) fn sentences(findings: &Findings) -> Vec<Sentence> {
    let (run, headline) = (&findings.runs[0], &findings.headline);
    let is_chosen = *headline != Measure::foremost(std::slice::from_ref(&run.version));
    // Where games can end only one way, the ending is no news.
    let has_one_end = run.version.about().outcomes.len() == 1 || !run.seats.anyone_won();
    let said = match is_chosen {
        true if headline.is_share() => [Some(share(run, headline)), endings(run), typical(run)],
        false if !has_one_end || run.summary.unfinished > 0 => [endings(run), typical(run), None],
        _ => [typical(run), endings(run), None],
    };
    let uses = findings.tells_of_uses().then(|| neglected(run)).flatten();
    said.into_iter().flatten().chain(run.fairness()).chain(uses).map(finding).collect()
}

impl Findings {
    /// Whether the sentences name the rules that went unused. They do where those are a designer's
    /// own actions and modifiers.
    pub(crate) fn tells_of_uses(&self) -> bool {
        matches!(self.design, Design::Playtest) && self.runs[0].version.texts().is_text()
    }
}

/// The rules that the bots never or seldom used, or else the one that they used least.
fn neglected(run: &Run) -> Option<String> {
    let played = run.summary.games as f64;
    let (least, uses) = run.rules().min_by_key(|(_, uses)| uses.times)?;
    let named = |is_meant: &dyn Fn(f64) -> bool| {
        let rules = run.rules().filter(|(_, uses)| is_meant(uses.games as f64 / played));
        Some(listed(rules.map(|(rule, _)| format!("“{}”", rule.text)), 20))
            .filter(|names| !names.is_empty())
    };
    let never = named(&|share| share == 0.0).map(|names| format!("never used {names}"));
    let seldom = named(&|share| share > 0.0 && share < RARE)
        .map(|names| format!("used {names} in under {} of games", percent(RARE)));
    let said = Vec::from_iter(never.into_iter().chain(seldom));
    Some(match said.is_empty() {
        true => format!(
            "The bots used every action and modifier, and least of all “{}”: {} in {}.",
            least.text,
            counted(uses.times, "time"),
            counted(run.summary.games, "game"),
        ),
        false => format!("The bots {}.", said.join("; and they ")),
    })
}

fn share(run: &Run, measure: &Measure) -> String {
    let share = run.estimate(measure);
    let (name, span) = (capital(&measure.name()), measure.span(share));
    format!("{name} was {} ({span}, allowing for luck).", percent(share.mean))
}

fn endings(run: &Run) -> Option<String> {
    let endings = run.endings();
    let ((first, _), others) = endings.split_first()?;
    if others.is_empty() {
        return Some(format!("Every game had the same result: “{}”.", first.text));
    }
    let share = run.estimate(first);
    let other =
        |(it, _): &(Measure, u64)| format!("“{}” ({})", it.text, it.show(run.estimate(it).mean));
    Some(format!(
        "The commonest result was “{}”, in {} of games ({}, allowing for luck). Then came {}.",
        first.text,
        percent(share.mean),
        first.span(share),
        listed(others.iter().map(other), 3),
    ))
}

fn typical(run: &Run) -> Option<String> {
    let measure = Measure::all(run.version.about()).swap_remove(run.examples.ranking.metric?);
    let sample = run.sample(&measure)?;
    let [low, middle, high] = [10, 50, 90].map(|percent| whole(sample.percentile(percent)));
    let name = capital(&measure.name());
    Some(if low == high {
        format!("{name} came to {middle} in a typical game, and seldom to anything else.")
    } else {
        format!(
            "{name} came to {middle} in a typical game, and to between {low} and {high} in eight \
             games out of ten."
        )
    })
}

impl Run {
    /// Whether the seats that compete have an equal chance.
    pub(crate) fn fairness(&self) -> Vec<String> {
        let rivalries = self.seats.rivalries(self.version.about());
        rivalries.iter().map(|rivalry| self.rivalry_in_words(rivalry)).collect()
    }

    fn rivalry_in_words(&self, rivalry: &Rivalry) -> String {
        let (about, games) = (self.version.about(), self.summary.games);
        let side = |seat: Seat| about.seats[seat.index()].side;
        let is_within = side(rivalry.best) == side(rivalry.worst);
        let name = |seat: Seat| match is_within {
            true => &about.seats[seat.index()].name,
            false => &about.sides[side(seat).index()].name,
        };
        let who = match is_within {
            true => {
                let (seats, side) = (rivalry.seats.len(), side(rivalry.best).index());
                format!("The {seats} seats of one side ({})", about.sides[side].name)
            }
            false => "The sides".to_owned(),
        };
        let share = |seat| percent(self.seats.wins(seat) as f64 / games as f64);
        let (best, worst) = (rivalry.best, rivalry.worst);
        let gap = format!(
            "{} won {} of games, and {} {}",
            name(best),
            share(best),
            name(worst),
            share(worst)
        );
        if rivalry.is_uneven {
            return format!("{who} do not have an equal chance: {gap}.");
        }
        let at_most =
            Estimate::change_in_share(rivalry.split[0], rivalry.split[1], games).at_most();
        format!(
            "{who} cannot be told apart in {}: {gap}, which luck could explain. The true gap may \
             be as much as {} percentage points.",
            counted(games, "game"),
            points(at_most),
        )
    }
}
