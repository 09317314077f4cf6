//! Where a total of edges stands among all that the same throws could have come to.

/// Each edge that a throw could have had, with its chance.
pub(super) type Spread = [(f64, f64)];

/// Beyond this many throws, a curve gives the same hundredths.
const MOST_ADDED_UP: usize = 200;

/// Beyond this many totals, neighbours are taken together.
const MOST_TOTALS: usize = 512;

/// Totals that are nearer than this differ only by rounding.
const TIE: f64 = 1e-9;

/// The chance of a lower total, and half the chance of the same.
pub(super) fn rank(total: f64, throws: &[&Spread]) -> f64 {
    if throws.len() > MOST_ADDED_UP { by_curve(total, throws) } else { by_adding_up(total, throws) }
}

fn by_adding_up(total: f64, throws: &[&Spread]) -> f64 {
    let (mut totals, mut tie) = (vec![(0.0, 1.0)], TIE);
    for &throw in throws {
        let sums =
            totals.iter().flat_map(|&(sum, p)| throw.iter().map(move |it| (sum + it.0, p * it.1)));
        if tie == TIE && totals.len() * throw.len() <= 4 * MOST_TOTALS {
            totals = without_repeats(sums.collect());
        } else {
            let width;
            (totals, width) = in_bands(sums);
            tie = width / 2.0;
        }
    }
    let share = |sum: f64| match sum - total {
        gap if gap.abs() <= tie => 0.5,
        gap => f64::from(gap < 0.0),
    };
    totals.iter().map(|&(sum, p)| p * share(sum)).sum()
}

fn without_repeats(mut totals: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    totals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let alike = totals.chunk_by(|a, b| b.0 - a.0 <= TIE);
    alike.map(|alike| (alike[0].0, alike.iter().map(|it| it.1).sum())).collect()
}

/// Each band's totals as one, at their mean; and the width of a band. Totals that all but never
/// arise are left out, so that the bands stay narrow.
fn in_bands(totals: impl Iterator<Item = (f64, f64)> + Clone) -> (Vec<(f64, f64)>, f64) {
    let totals = totals.filter(|it| it.1 > 1e-10);
    let ends = |(low, high): (f64, f64), (sum, _)| (low.min(sum), high.max(sum));
    let (low, high) = totals.clone().fold((0.0, 0.0), ends);
    let width = ((high - low) / MOST_TOTALS as f64).max(TIE);
    let mut bands = vec![(0.0, 0.0); MOST_TOTALS + 1];
    for (sum, p) in totals {
        let band = &mut bands[((sum - low) / width) as usize];
        *band = (band.0 + sum * p, band.1 + p);
    }
    let filled = bands.into_iter().filter(|band| band.1 > 0.0);
    (filled.map(|(moment, p)| (moment / p, p)).collect(), width)
}

/// The normal curve, leant by the throws' skew (Edgeworth's first term). The cubic in a logistic
/// curve is within 0.0002 of the normal one.
fn by_curve(total: f64, throws: &[&Spread]) -> f64 {
    let moment = |power| -> f64 {
        throws.iter().copied().flatten().map(|&(edge, p)| edge.powi(power) * p).sum()
    };
    let deviation = moment(2).sqrt().max(TIE);
    let (z, skew) = (total / deviation, moment(3) / deviation.powi(3));
    let normal = 1.0 / (1.0 + (-1.5976 * z - 0.070_566 * z.powi(3)).exp());
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    normal - density * skew * (z * z - 1.0) / 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A throw that is good with this chance.
    fn test_of(p: f64) -> [(f64, f64); 2] {
        [(-p, 1.0 - p), (1.0 - p, p)]
    }

    /// The rank of `good` successes in so many throws, from the binomial distribution.
    fn binomial(good: usize, throws: usize, p: f64) -> f64 {
        let mut chance = (1.0 - p).powi(throws as i32);
        let mut below = 0.0;
        for count in 0..good {
            below += chance;
            chance *= (throws - count) as f64 / (count + 1) as f64 * p / (1.0 - p);
        }
        below + chance / 2.0
    }

    #[test]
    fn sixes_are_ranked_as_the_binomial_distribution_ranks_them() {
        let (p, six) = (1.0 / 6.0, test_of(1.0 / 6.0));
        for (throws, within) in
            [(1, 1e-9), (2, 1e-9), (12, 1e-9), (200, 1e-9), (201, 2e-3), (3000, 1e-3)]
        {
            for good in (0..=throws.min(560)).skip(throws / 7) {
                let found = rank(good as f64 - throws as f64 * p, &vec![&six[..]; throws]);
                let truth = binomial(good, throws, p);
                assert!((found - truth).abs() < within, "{good} of {throws}: {found}, {truth}");
            }
        }
    }

    #[test]
    fn unlike_throws_are_ranked_as_a_list_of_all_their_results_ranks_them() {
        // Each is weighted differently, so that no two totals are the same.
        let test = |at: i32| {
            let weight = f64::from(at + 2).powf(-0.3);
            test_of(weight - 0.3).map(|(edge, p)| (edge * weight, p))
        };
        let tests = Vec::from_iter((0..16).map(test));
        let result = |bits: usize| {
            let each = tests.iter().enumerate().map(|(at, test)| test[bits >> at & 1]);
            each.fold((0.0, 1.0), |(sum, p), it| (sum + it.0, p * it.1))
        };
        let all = Vec::from_iter((0..1 << tests.len()).map(result));
        for bits in [0, 1, 0b11, 0b1010_0100, 0b1000_0000_0001_0111] {
            let (total, p) = result(bits);
            let truth = all.iter().filter(|it| it.0 < total).map(|it| it.1).sum::<f64>() + p / 2.0;
            let found = rank(total, &Vec::from_iter(tests.iter().map(|it| &it[..])));
            assert!((found - truth).abs() < 4e-3, "{bits:b}: {found}, {truth}");
        }
    }
}
