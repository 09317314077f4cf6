//! The axes of charts, the round numbers that they are marked at, and the bands of histograms.

use sandtable_text::words::figure;

use crate::Sample;

/// An axis, and its marks.
pub(crate) struct Scale {
    low: f64,
    high: f64,
    /// Each value that is marked, and its words.
    pub(crate) marks: Vec<(f64, String)>,
    /// Its length, unless it is to fill whatever room it is given.
    pub(crate) pixels: Option<f64>,
}

impl Scale {
    pub(crate) fn new(low: f64, high: f64, marks: Vec<(f64, String)>) -> Self {
        Self { low, high, marks, pixels: None }
    }

    pub(crate) fn over(self, pixels: f64) -> Self {
        Self { pixels: Some(pixels), ..self }
    }

    /// Just this span, marked at the whole round numbers in it.
    pub(crate) fn exactly(low: f64, high: f64) -> Self {
        let parts = if low.abs().max(high.abs()) < 1000.0 { 7.0 } else { 4.0 };
        Self::marked(low, high, round_step(((high - low) / parts).max(1.0)), figure)
    }

    /// Takes in all the values, and ends on round numbers.
    pub(crate) fn around(values: impl Iterator<Item = f64>, show: impl Fn(f64) -> String) -> Self {
        let ends = values.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let [low, high] = if ends[0] < ends[1] { ends } else { [ends[0], ends[0] + 1.0] };
        let step = round_step((high - low) / 5.0);
        // Rounding error must not add a step above a chance of exactly 1.
        let ends = [(low / step + 1e-9).floor(), (high / step - 1e-9).ceil()];
        Self::marked(ends[0] * step, ends[1] * step, step, show)
    }

    pub(crate) fn marked(low: f64, high: f64, step: f64, show: impl Fn(f64) -> String) -> Self {
        let first = (low / step - 1e-6).ceil();
        let marks = (0..12).map(|nth| (first + f64::from(nth)) * step);
        let marks = marks.take_while(|&mark| mark <= high + step * 1e-6);
        Self::new(low, high, marks.map(|mark| (mark, show(mark))).collect())
    }

    /// In pixels, or else in percent.
    pub(crate) fn length(&self) -> f64 {
        self.pixels.unwrap_or(100.0)
    }

    /// How far along its length a value is.
    pub(crate) fn along(&self, value: f64) -> f64 {
        let span = self.high - self.low;
        self.length() * if span > 0.0 { ((value - self.low) / span).clamp(0.0, 1.0) } else { 0.5 }
    }

    /// A part of its length, with its unit.
    pub(crate) fn written(&self, part: f64) -> String {
        format!("{part:.2}{}", if self.pixels.is_some() { "" } else { "%" })
    }
}

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is at least this.
pub(crate) fn round_step(least: f64) -> f64 {
    let steps = (-7..20).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * libm::exp10(power.into())));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

/// Even bands of whole numbers, which break at round numbers.
pub struct Bands {
    pub(crate) start: i128,
    pub(crate) width: i128,
    pub(crate) count: usize,
}

impl Bands {
    /// About `most` of them, or fewer, that take in `low..=high`.
    pub fn new(low: i64, high: i64, most: u32) -> Self {
        let (low, high) = (i128::from(low), i128::from(high));
        let width = round_step(((high - low) / i128::from(most) + 1) as f64).round() as i128;
        let start = low.div_euclid(width) * width;
        Self { start, width, count: ((high - start) / width + 1) as usize }
    }

    /// The least and greatest number in each.
    pub fn ends(&self) -> impl Iterator<Item = (i64, i64)> {
        let fit = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let lows = (0..self.count).map(|band| self.start + band as i128 * self.width);
        lows.map(move |low| (fit(low), fit(low + self.width - 1)))
    }

    /// How much of a sample is in each. They must take in all of it.
    pub fn counts(&self, sample: &Sample) -> Vec<u64> {
        let mut counts = vec![0; self.count];
        for (value, count) in sample.counts() {
            counts[((i128::from(value) - self.start) / self.width) as usize] += count;
        }
        counts
    }
}
