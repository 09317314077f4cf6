//! Statistics of whole numbers.

use std::collections::BTreeMap;

/// Whole numbers that were observed, each with how often. Every statistic of an empty sample is 0.
///
/// ```
/// let sample: sandtable_playtest::Sample = [2, 4, 4, 4, 5, 5, 7, 9].into_iter().collect();
/// assert_eq!((sample.mean(), sample.percentile(50)), (5.0, 4));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    counts: BTreeMap<i64, u64>,
    size: u64,
}

impl Sample {
    /// Notes that a value was seen so many more times.
    pub fn add(&mut self, value: i64, times: u64) {
        *self.counts.entry(value).or_default() += times;
        self.size += times;
    }

    /// Each value that was seen, rising, with how often.
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> + Clone {
        self.counts.iter().map(|(&value, &count)| (value, count))
    }

    /// How many values there are.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// How many of them pass a test.
    pub(crate) fn count(&self, is_wanted: impl Fn(i64) -> bool) -> u64 {
        self.counts().filter(|&(value, _)| is_wanted(value)).map(|(_, count)| count).sum()
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        self.mean_above(0)
    }

    fn mean_above(&self, origin: i64) -> f64 {
        let terms = self.counts().map(|(value, count)| offset(value, origin) * i128::from(count));
        terms.sum::<i128>() as f64 / self.size.max(1) as f64
    }

    /// The standard deviation of what was sampled, estimated with Bessel's correction.
    pub fn sd(&self) -> f64 {
        if self.size < 2 {
            return 0.0;
        }
        // Measured from the median, so that a small spread among large values is not rounded away.
        let origin = self.percentile(50);
        let mean = self.mean_above(origin);
        let squares = self.counts().map(|(value, count)| {
            let distance = offset(value, origin) as f64 - mean;
            distance * distance * count as f64
        });
        (squares.sum::<f64>() / (self.size - 1) as f64).sqrt()
    }

    /// Student's 95% confidence interval for the mean. With one value there is no spread to
    /// measure, and both ends are that value.
    pub fn ci95(&self) -> [f64; 2] {
        let margin = match self.size {
            0 | 1 => 0.0,
            size => student_975(size - 1) * self.sd() / (size as f64).sqrt(),
        };
        [self.mean() - margin, self.mean() + margin]
    }

    /// The least value that at least `percent` of the sample do not exceed.
    pub fn percentile(&self, percent: u8) -> i64 {
        let rank = (u128::from(self.size) * u128::from(percent.min(100))).div_ceil(100);
        let mut seen = 0;
        let reached = self.counts().find(|&(_, count)| {
            seen += u128::from(count);
            seen >= rank
        });
        reached.map_or(0, |(value, _)| value)
    }
}

impl FromIterator<i64> for Sample {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value, 1));
        sample
    }
}

fn offset(value: i64, origin: i64) -> i128 {
    i128::from(value) - i128::from(origin)
}

/// The 97.5th percentile of Student's t, to four decimals: a table for few degrees of freedom, and
/// then Fisher's series. It uses no logarithm or power, so every machine gives the same digits.
fn student_975(freedom: u64) -> f64 {
    const FEW: [f64; 9] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622];
    const SERIES: [f64; 5] = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match freedom {
        1..=9 => FEW[freedom as usize - 1],
        _ => SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }

    #[test]
    fn one_to_ten_has_its_textbook_statistics() {
        let sample: Sample = (1..=10).collect();
        near(sample.mean(), 5.5);
        near(sample.sd(), (82.5_f64 / 9.0).sqrt());
        near(sample.ci95()[0], 3.3341);
        near(sample.ci95()[1], 7.6659);
        assert_eq!([0, 10, 11, 50, 90, 100].map(|p| sample.percentile(p)), [1, 1, 2, 5, 9, 10]);
    }

    #[test]
    fn the_series_matches_printed_tables_of_t() {
        for (freedom, t) in [(10, 2.2281), (20, 2.0860), (30, 2.0423), (120, 1.9799)] {
            near(student_975(freedom), t);
        }
    }

    #[test]
    fn one_value_or_none_has_no_spread() {
        let one: Sample = [7].into_iter().collect();
        assert_eq!((one.sd(), one.ci95(), one.percentile(10)), (0.0, [7.0, 7.0], 7));
        let none = Sample::default();
        assert_eq!((none.mean(), none.ci95(), none.percentile(50)), (0.0, [0.0, 0.0], 0));
    }

    #[test]
    fn a_small_spread_among_huge_values_is_kept() {
        let sample: Sample = [i64::MAX - 2, i64::MAX - 1, i64::MAX].into_iter().collect();
        near(sample.sd(), 1.0);
    }
}
