//! Costs from results, by logistic regression.
//!
//! The log odds that the first side wins are taken to be its edge, and a worth for each item times
//! how many more of that it has. A cost is a worth in the units that keep the scenario's total.

use super::{Army, Catalogue};
use crate::Estimate;
use crate::matrix::{Cholesky, dot};

/// Keeps the worths finite where the greater army always wins. It is as if each were known to lie
/// within about ten of zero.
const RIDGE: f64 = 0.01;

/// Costs mean nothing unless more troops win more, by so many standard errors.
const LEAST_EVIDENCE: f64 = 3.0;

/// One game.
pub(super) struct Battle {
    /// How many more of each item the first side had, and then a 1 for its edge.
    surplus: Vec<f64>,
    /// 1 if it won, 0 if it lost, and otherwise a half.
    won: f64,
}

impl Battle {
    pub(super) fn new([first, second]: &[Army; 2], result: i64) -> Self {
        let surplus = first.counts.iter().zip(&second.counts).map(|(first, second)| first - second);
        Self { surplus: surplus.chain([1.0]).collect(), won: (result as f64 + 1.0) / 2.0 }
    }
}

pub(super) struct Costs {
    /// One for each item.
    pub(super) each: Vec<Estimate>,
    /// What it is worth to be the first side.
    pub(super) edge: Estimate,
    /// The log odds that a point is worth.
    pub(super) steepness: f64,
}

fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The slope of the log likelihood at some worths, and how sharply it curves there.
fn slope_and_curve(battles: &[Battle], worths: &[f64]) -> (Vec<f64>, Cholesky) {
    let mut slope = Vec::from_iter(worths.iter().map(|worth| -RIDGE * worth));
    let mut curve = vec![vec![0.0; worths.len()]; worths.len()];
    for Battle { surplus, won } in battles {
        let expected = chance(dot(surplus, worths));
        for (at, &count) in surplus.iter().enumerate().filter(|it| *it.1 != 0.0) {
            slope[at] += (won - expected) * count;
            let weight = expected * (1.0 - expected) * count;
            curve[at]
                .iter_mut()
                .zip(&surplus[..=at])
                .for_each(|(cell, other)| *cell += weight * other);
        }
    }
    let ridge = |row, column| if row == column { RIDGE } else { 0.0 };
    (slope, Cholesky::new(worths.len(), |row, column| curve[row][column] + ridge(row, column)))
}

/// Newton's method, with no step so long that it could overshoot for good.
fn likeliest(battles: &[Battle], size: usize) -> (Vec<f64>, Cholesky) {
    let (mut worths, mut steps) = (vec![0.0; size], 0);
    loop {
        let (slope, curve) = slope_and_curve(battles, &worths);
        let step = curve.solve(&slope);
        let longest = step.iter().fold(0.0_f64, |most, it| most.max(it.abs()));
        if longest < 1e-6 || steps == 60 {
            return (worths, curve);
        }
        worths.iter_mut().zip(step).for_each(|(worth, step)| *worth += step / longest.max(1.0));
        steps += 1;
    }
}

impl Costs {
    /// There are none if the games do not show that troops are worth having.
    pub(super) fn fitted(battles: &[Battle], catalogue: &Catalogue) -> Option<Self> {
        let (worths, curve) = likeliest(battles, catalogue.items.len() + 1);
        let units = [catalogue.in_the_scenario(), vec![0.0]].concat();
        let whole = dot(&units, &worths);
        if whole <= LEAST_EVIDENCE * curve.inverse_form(&units).sqrt() {
            return None;
        }
        let steepness = whole / catalogue.total();
        // A cost is one worth over the sum of many, so it is in doubt by both (the delta method).
        let cost = |at: usize| {
            let by =
                |(other, count): (usize, &f64)| f64::from(other == at) - count * worths[at] / whole;
            let gradient = Vec::from_iter(units.iter().enumerate().map(by));
            Estimate::normal(
                worths[at] / steepness,
                curve.inverse_form(&gradient).sqrt() / steepness,
            )
        };
        let items = catalogue.items.len();
        Some(Self { each: (0..items).map(cost).collect(), edge: cost(items), steepness })
    }

    pub(super) fn means(&self) -> Vec<f64> {
        self.each.iter().map(|it| it.mean).collect()
    }

    /// The chance that an army wins with so many more points.
    pub(super) fn chance_with(&self, points: f64) -> f64 {
        chance(self.steepness * points)
    }
}
