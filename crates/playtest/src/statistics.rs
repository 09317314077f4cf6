//! Intervals and tests. The logarithms are `libm`'s, so every machine gives the same digits.

use std::f64::consts::SQRT_2;

use crate::Sample;

/// The 97.5th percentile of the normal distribution.
const Z_975: f64 = 1.959_963_984_540_054;
/// Its 80th: a run of [`games_to_tell`] games finds the change four times in five.
const Z_80: f64 = 0.841_621_233_572_914;
/// How often luck alone may pass for a finding.
const FALSE_ALARMS: f64 = 0.05;

/// A mean or a share as it was measured, and where the truth is likely to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What was measured.
    pub mean: f64,
    /// Both ends of its 95% confidence interval.
    pub ci95: [f64; 2],
}

impl Estimate {
    /// A mean, with Student's interval.
    pub(crate) fn mean_of(sample: &Sample) -> Self {
        Self { mean: sample.mean(), ci95: sample.ci95() }
    }

    /// Something whose error is normal, with this standard deviation.
    pub(crate) fn normal(mean: f64, error: f64) -> Self {
        Self { mean, ci95: [mean - Z_975 * error, mean + Z_975 * error] }
    }

    /// A share, with Wilson's interval, which stays honest for what seldom or never happened.
    pub(crate) fn share(count: u64, games: u64) -> Self {
        if games == 0 {
            return Self { mean: 0.0, ci95: [0.0, 1.0] };
        }
        let (n, mean) = (games as f64, count as f64 / games as f64);
        let pull = Z_975 * Z_975 / n;
        let middle = (mean + pull / 2.0) / (1.0 + pull);
        let margin = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt() / (1.0 + pull);
        let low = if count == 0 { 0.0 } else { middle - margin };
        Self { mean, ci95: [low, if count == games { 1.0 } else { middle + margin }] }
    }

    /// The change in a share between paired games, from how many gained and lost the outcome. The
    /// interval is Tango's, which is to pairs what Wilson's is to one share.
    pub(crate) fn change_in_share(gained: u64, lost: u64, games: u64) -> Self {
        if games == 0 {
            return Self { mean: 0.0, ci95: [-1.0, 1.0] };
        }
        let (gained, lost, n) = (gained as f64, lost as f64, games as f64);
        let is_likely = |change: f64| {
            let b = (2.0 * n - gained + lost) * change - gained - lost;
            let spread = change * (1.0 - change);
            let losing = ((b * b + 8.0 * n * lost * spread).max(0.0).sqrt() - b) / (4.0 * n);
            let miss = gained - lost - n * change;
            miss * miss <= Z_975 * Z_975 * n * (2.0 * losing + spread)
        };
        let mean = (gained - lost) / n;
        Self { mean, ci95: [-1.0, 1.0].map(|far| edge(mean, far, is_likely)) }
    }

    pub(crate) fn covers(&self, value: f64) -> bool {
        (self.ci95[0]..=self.ci95[1]).contains(&value)
    }

    /// The farthest from zero that the truth is likely to be.
    pub(crate) fn at_most(&self) -> f64 {
        self.ci95[0].abs().max(self.ci95[1].abs())
    }
}

/// Where something that holds at `inside` stops holding, on the way to `outside`.
fn edge(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// The chance of falling so many standard deviations from the mean, on either side.
pub(crate) fn beyond(deviations: f64) -> f64 {
    libm::erfc(deviations.abs() / SQRT_2)
}

/// The chance that paired differences would lean so far one way if a coin had given each its sign.
///
/// For shares this is McNemar's test. Unlike Student's, it cannot be impressed by a few games that
/// happen to agree, or by one huge difference.
pub(crate) fn chance_of_luck(differences: &Sample) -> f64 {
    beyond(lean(differences))
}

/// How far paired differences lean above zero, in standard deviations of that coin's leaning.
pub(crate) fn lean(differences: &Sample) -> f64 {
    let terms = || differences.counts().map(|(value, count)| (value as f64, count as f64));
    let sum: f64 = terms().map(|(value, count)| value * count).sum();
    let squares: f64 = terms().map(|(value, count)| value * value * count).sum();
    if squares == 0.0 { 0.0 } else { sum / squares.sqrt() }
}

/// Whether a result is too much to put down to luck, when it is one of so many looks (Bonferroni).
pub(crate) fn stands_out(chance_of_luck: f64, looks: usize) -> bool {
    chance_of_luck * (looks.max(1) as f64) < FALSE_ALARMS
}

/// About how many games would make a change as large as the one seen stand out, to two figures.
pub(crate) fn games_to_tell(differences: &Sample, looks: usize) -> Option<u64> {
    let (mean, sd) = (differences.mean(), differences.sd());
    if mean == 0.0 {
        return None;
    }
    let needed = edge(0.0, 10.0, |z| !stands_out(beyond(z), looks)) + Z_80;
    let games = needed * needed * (1.0 + (sd / mean) * (sd / mean));
    let games = (games.min(1e15).ceil() as u64).max(differences.size() + 1);
    Some(games.next_multiple_of(10_u64.pow(games.ilog10().saturating_sub(1))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(found: [f64; 2], expected: [f64; 2]) {
        let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-4);
        assert!(close, "{found:?} is not {expected:?}");
    }

    /// The chance of each count of successes.
    fn binomial(trials: u64, chance: f64) -> impl Iterator<Item = (u64, f64)> {
        (0..=trials).scan((1.0 - chance).powi(trials as i32), move |weight, count| {
            let this = *weight;
            *weight *= (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
            Some((count, this))
        })
    }

    #[test]
    fn what_never_happened_may_still_happen() {
        let bound = Z_975 * Z_975 / (100.0 + Z_975 * Z_975);
        near(Estimate::share(0, 100).ci95, [0.0, bound]);
        near(Estimate::share(100, 100).ci95, [1.0 - bound, 1.0]);
        near(Estimate::change_in_share(0, 0, 100).ci95, [-bound, bound]);
        near(Estimate::change_in_share(100, 0, 100).ci95, [1.0 - 2.0 * bound, 1.0]);
    }

    #[test]
    fn a_shares_interval_covers_the_truth_about_95_times_in_100() {
        for (games, truth) in [(20, 0.5), (50, 0.1), (200, 0.3), (1000, 0.004)] {
            let covering =
                binomial(games, truth).filter(|it| Estimate::share(it.0, games).covers(truth));
            let coverage: f64 = covering.map(|it| it.1).sum();
            assert!((0.93..0.98).contains(&coverage), "{coverage} for {truth} in {games}");
        }
    }

    #[test]
    fn so_does_the_interval_of_a_change_in_a_share() {
        for (games, gain, loss) in [(30, 0.3, 0.1), (100, 0.2, 0.2), (200, 0.02, 0.005)] {
            let mut coverage = 0.0;
            for (gained, first) in binomial(games, gain) {
                for (lost, second) in binomial(games - gained, loss / (1.0 - gain)) {
                    if Estimate::change_in_share(gained, lost, games).covers(gain - loss) {
                        coverage += first * second;
                    }
                }
            }
            assert!((0.93..0.985).contains(&coverage), "{coverage} for {gain} and {loss}");
        }
    }

    #[test]
    fn three_games_that_agree_prove_nothing_and_nor_does_one_freak() {
        let agreeing: Sample = [5, 5, 5].into_iter().collect();
        assert!(!stands_out(chance_of_luck(&agreeing), 1));
        let freak: Sample = [0; 999].into_iter().chain([1_000_000]).collect();
        assert!(!stands_out(chance_of_luck(&freak), 1));
    }
}
