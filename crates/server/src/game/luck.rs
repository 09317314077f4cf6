//! Adding up each side's luck. It reads only the frames, so it needs no rules.

use std::collections::BTreeMap;

use sandtable_engine::{About, CERTAIN, Fortune, Seat};

use crate::protocol::{Frame, RollLuck, SideLuck, Streak};

/// Every throw that has a fortune. Rewinds make a tree of them, of which one branch counts.
#[derive(Default)]
pub(crate) struct Ledger {
    lines: Vec<Line>,
    /// For each frame, the last line that counted when it was over.
    tips: Vec<Option<usize>>,
}

struct Line {
    before: Option<usize>,
    seat: Seat,
    roll: String,
    real: bool,
    fortune: Fortune,
}

#[derive(Default)]
struct Sum {
    throws: u32,
    real: u32,
    edge: f64,
    variance: f64,
    got: i64,
    expected: f64,
}

impl Ledger {
    pub(super) fn add(&mut self, frame: &Frame) {
        let from = frame.rewound_to.map_or(self.tips.last(), |to| self.tips.get(to as usize));
        let mut tip = from.copied().flatten();
        for thrown in frame.events.iter().filter_map(|event| event.dice.as_ref()) {
            let Some(fortune) = thrown.fortune.clone() else { continue };
            let (seat, roll, real) = (thrown.seat, thrown.roll.clone(), thrown.real);
            self.lines.push(Line { before: tip, seat, roll, real, fortune });
            tip = Some(self.lines.len() - 1);
        }
        self.tips.push(tip);
    }

    pub(crate) fn luck(&self, about: &About) -> Vec<SideLuck> {
        (0..about.sides.len()).map(|side| self.luck_of(side, about)).collect()
    }

    fn luck_of(&self, side: usize, about: &About) -> SideLuck {
        let line = |at: Option<usize>| self.lines.get(at?);
        let last = line(self.tips.last().copied().flatten());
        let (mut all, mut rolls) = (Sum::default(), BTreeMap::<_, Sum>::new());
        for line in std::iter::successors(last, |it| line(it.before)) {
            let own = about.seats.get(line.seat.index()).is_some_and(|it| it.side.index() == side);
            if own || line.fortune.opposed {
                all.add(line, own);
                rolls.entry((&line.roll, &line.fortune.counts)).or_default().add(line, own);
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
}

impl Sum {
    fn add(&mut self, Line { real, fortune, .. }: &Line, own: bool) {
        let fraction = |parts: f64| parts / CERTAIN as f64;
        self.throws += 1;
        self.real += u32::from(*real);
        self.edge += fraction(fortune.edge.into()) * if own { 1.0 } else { -1.0 };
        self.variance += fraction(fortune.variance.into());
        self.got = self.got.saturating_add(fortune.got);
        self.expected += fraction(fortune.expected as f64);
    }

    /// A sum of edges is close to normal. This cubic in a logistic curve is within 0.0002 of the
    /// normal distribution.
    fn streak(&self) -> Streak {
        let z = if self.variance > 0.0 { self.edge / self.variance.sqrt() } else { 0.0 };
        let below = 1.0 / (1.0 + (-1.5976 * z - 0.070_566 * z.powi(3)).exp());
        let luckier_than = (100.0 * below).round().clamp(1.0, 99.0) as u8;
        Streak { throws: self.throws, real: self.real, luckier_than }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn standard_deviations_become_the_normal_distributions_hundredths() {
        let hundredths = |edge| Sum { edge, variance: 4.0, ..Sum::default() }.streak().luckier_than;
        assert_eq!([-20.0, -2.0, 0.0, 1.0, 2.0, 4.0].map(hundredths), [1, 16, 50, 69, 84, 98]);
    }
}
