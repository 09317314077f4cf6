//! Adding up each side's luck: the frames give the throws, and the rules what they could have been.

mod rank;

use std::collections::BTreeMap;
use std::rc::Rc;

use sandtable_engine::{About, CERTAIN, Scenario, Seat, ThrowRank};

use super::Game;
use crate::protocol::{Frame, RollLuck, SideLuck, Streak};
use rank::{Spread, rank};

/// Every throw that has a ranking. Rewinds make a tree of them, of which one branch counts.
#[derive(Default)]
pub(crate) struct ThrowHistory {
    lines: Vec<Line>,
    /// For each frame, the last line that counted when it was over.
    tips: Vec<Option<usize>>,
}

struct Line {
    before: Option<usize>,
    seat: Seat,
    roll: String,
    args: Vec<i64>,
    real: bool,
    ranking: ThrowRank,
}

/// A throw's edge, and all that it could have had.
#[derive(Clone)]
struct Placed {
    edge: f64,
    spread: Rc<Spread>,
}

#[derive(Default)]
struct Sum {
    throws: Vec<Placed>,
    real: u32,
    got: i64,
    expected: f64,
}

impl Game {
    pub(crate) fn luck(&self) -> Vec<SideLuck> {
        let scenario = match &self.engine {
            Ok(engine) => Some(engine.scenario.clone()),
            Err(_) => self.setup.load(&self.services.catalogue).ok(),
        };
        let about = &self.setup.info.about;
        let throws = self.history.throw_history.placed(scenario.as_ref());
        (0..about.sides.len()).map(|side| luck_of(side, about, &throws)).collect()
    }
}

impl ThrowHistory {
    pub(super) fn add(&mut self, frame: &Frame) {
        let from = frame.rewound_to.map_or(self.tips.last(), |to| self.tips.get(to as usize));
        let mut tip = from.copied().flatten();
        for thrown in frame.events.iter().filter_map(|event| event.dice.as_ref()) {
            let Some(ranking) = thrown.ranking.clone() else { continue };
            let (seat, roll, real) = (thrown.seat, thrown.roll.clone(), thrown.real);
            self.lines.push(Line {
                before: tip,
                seat,
                roll,
                args: thrown.args.clone(),
                real,
                ranking,
            });
            tip = Some(self.lines.len() - 1);
        }
        self.tips.push(tip);
    }

    /// The throws that count, each among the odds of its roll.
    fn placed(&self, scenario: Option<&Scenario>) -> Vec<(&Line, Placed)> {
        let line = |at: Option<usize>| self.lines.get(at?);
        let last = line(self.tips.last().copied().flatten());
        let mut spreads = BTreeMap::<_, Option<Rc<Spread>>>::new();
        let lines = std::iter::successors(last, |it| line(it.before)).map(|line| {
            let solve = || scenario?.edges(&line.roll, &line.args).map(Rc::from);
            let spread = spreads.entry((&line.roll, &line.args)).or_insert_with(solve).clone();
            let placed = spread.and_then(|spread| Placed::among(spread, &line.ranking));
            (line, placed.unwrap_or_else(|| Placed::without_rules(&line.ranking)))
        });
        lines.collect()
    }
}

fn luck_of(side: usize, about: &About, throws: &[(&Line, Placed)]) -> SideLuck {
    let (mut all, mut rolls) = (Sum::default(), BTreeMap::<_, Sum>::new());
    for (line, placed) in throws {
        let own = about.seats.get(line.seat.index()).is_some_and(|it| it.side.index() == side);
        if own || line.ranking.opposed {
            let placed = if own { placed.clone() } else { placed.reversed() };
            all.add(line, placed.clone());
            rolls.entry((&line.roll, &line.ranking.counts)).or_default().add(line, placed);
        }
    }
    let rolls = rolls.into_iter().map(|((roll, counts), sum)| RollLuck {
        roll: roll.clone(),
        streak: sum.streak(),
        counts: counts.clone(),
        got: sum.got,
        expected: sum.expected,
    });
    SideLuck { all: all.streak(), rolls: rolls.collect() }
}

fn fraction(parts: f64) -> f64 {
    parts / CERTAIN as f64
}

impl Placed {
    /// A ranking's edge is rounded, so the spread's own is taken.
    fn among(spread: Rc<Spread>, ranking: &ThrowRank) -> Option<Self> {
        let is_it = |edge: &f64| (edge - fraction(ranking.edge.into())).abs() <= fraction(1.0);
        Some(Self { edge: spread.iter().map(|it| it.0).find(is_it)?, spread })
    }

    /// The plainest throw that has this edge and variance, for a game whose rules no longer give
    /// it. That is exact for a roll with two results.
    fn without_rules(ranking: &ThrowRank) -> Self {
        let (edge, variance) = (fraction(ranking.edge.into()), fraction(ranking.variance.into()));
        let spread = if ranking.edge == 0 {
            let far = (2.0 * variance).sqrt();
            vec![(-far, 0.25), (0.0, 0.5), (far, 0.25)]
        } else {
            let chance = variance / (variance + edge * edge);
            vec![(edge, chance), (-variance / edge, 1.0 - chance)]
        };
        Self { edge, spread: spread.into() }
    }

    /// As the other side sees it.
    fn reversed(&self) -> Self {
        Self { edge: -self.edge, spread: self.spread.iter().map(|&(edge, p)| (-edge, p)).collect() }
    }
}

impl Sum {
    fn add(&mut self, Line { real, ranking, .. }: &Line, placed: Placed) {
        self.throws.push(placed);
        self.real += u32::from(*real);
        self.got = self.got.saturating_add(ranking.got);
        self.expected += fraction(ranking.expected as f64);
    }

    fn streak(&self) -> Streak {
        let spreads = Vec::from_iter(self.throws.iter().map(|it| &*it.spread));
        let below = rank(self.throws.iter().map(|it| it.edge).sum(), &spreads);
        let luckier_than = (100.0 * below).round().clamp(1.0, 99.0) as u8;
        Streak { throws: self.throws.len() as u32, real: self.real, luckier_than }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_six_that_was_needed_is_ranked_rightly_from_its_frame_alone() {
        let (counts, expected) = ("yes".to_owned(), 166_667);
        let six = ThrowRank {
            edge: 833_333,
            variance: 138_889,
            counts,
            got: 1,
            expected,
            opposed: false,
        };
        let sum = Sum { throws: vec![Placed::without_rules(&six)], ..Sum::default() };
        assert_eq!(sum.streak().luckier_than, 92);
    }
}
