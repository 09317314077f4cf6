//! Floats as weights.
//!
//! An outcome that can happen must be listed even if its probability underflows, so "cannot happen"
//! is written -0.0. It stays so when added to itself or multiplied by a probability, and gives way
//! to anything else added to it. Only the product of two such zeros has to be avoided.
//!
//! Nothing here subtracts, so every probability keeps its relative precision, however small.

use std::cmp::Ordering;
use std::ops::Range;

use super::Weight;
use crate::distribution::careful_sum;
use crate::natural::Natural;
use crate::solve::meter::{Meter, Solved};

impl Weight for f64 {
    const EXACT: bool = false;

    fn zero() -> Self {
        -0.0
    }

    fn of(count: u64) -> Self {
        count as f64
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.is_sign_negative()
    }

    #[inline]
    fn is_one(&self) -> bool {
        *self == 1.0
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    #[inline]
    fn multiply(&mut self, other: &Self) {
        *self *= other;
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn pow(&self, exponent: u64) -> Self {
        self.powf(exponent as f64)
    }

    fn divide(&mut self, divisor: &Self) {
        *self /= divisor;
    }

    fn over(&self, whole: &Self) -> f64 {
        (self / whole).abs()
    }

    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        if (self - other).abs() <= 1e-13 * self.max(*other) {
            Ordering::Equal
        } else {
            self.total_cmp(other)
        }
    }

    #[inline]
    fn limbs(&self) -> usize {
        1
    }

    fn write_limbs(&self, out: &mut Vec<u64>) {
        out.push(self.to_bits());
    }

    fn exact(&self) -> Option<&Natural> {
        None
    }

    fn exact_mut(&mut self) -> Option<&mut Natural> {
        None
    }

    fn from_exact(number: Natural) -> Self {
        number.over(&1.into())
    }

    fn discount(&mut self, probability: f64) {
        *self *= probability;
    }

    /// Works outward from the likeliest count, so that nothing overflows, and then scales to one.
    fn deal(dice: u64, hit: &f64, rest: &f64, enough: u64, meter: &Meter) -> Solved<Vec<f64>> {
        let dice = dice as usize;
        meter.spend(60 + 6 * dice)?;
        let mut row = vec![0.0; dice + 1];
        let peak = (((dice + 1) as f64 * hit.among(&(hit + rest))) as usize).min(dice);
        row[peak] = 1.0;
        for k in (peak..dice).take_while(|_| *rest > 0.0) {
            row[k + 1] = row[k] * (hit / rest * (dice - k) as f64 / (k + 1) as f64);
        }
        for k in (0..peak).rev() {
            row[k] = row[k + 1] * (rest / hit * (k + 1) as f64 / (dice - k) as f64);
        }
        scale_to(&mut row, 1.0);
        if enough < dice as u64 {
            let tail = careful_sum(row.drain(enough as usize..));
            row.push(tail);
        }
        Ok(row)
    }

    fn binomial(
        dice: u64,
        [hit, miss]: [&f64; 2],
        factor: &f64,
        meter: &Meter,
        mut visit: impl FnMut(f64) -> Solved<()>,
    ) -> Solved<()> {
        let row = Self::deal(dice, hit, miss, u64::MAX, meter)?;
        row.into_iter().try_for_each(|chance| visit(chance * factor))
    }

    fn all_but(spare: u64, most: u64, [hit, miss]: [&f64; 2], meter: &Meter) -> Solved<Vec<f64>> {
        let chance = |hits| match miss.is_zero() {
            true => Ok(1.0),
            false => Ok(Self::deal(spare + hits, hit, miss, hits, meter)?[hits as usize]),
        };
        (1..=most).map(chance).collect()
    }

    fn among(&self, all: &Self) -> Self {
        if *all > 0.0 { self / all } else { 0.0 }
    }

    /// Which sums can happen is worked out from runs of coefficients. That leaves only those that
    /// have not underflowed to be multiplied: for many dice, a narrow band about the mean.
    fn convolve(a: &[f64], b: &[f64], meter: &Meter) -> Solved<Vec<f64>> {
        let _room = meter.lease(12 * (a.len() + b.len()))?;
        let mut product = possible_sums(a, b, meter)?;
        let count = |row: &[f64]| row.iter().filter(|&&p| p > 0.0).count();
        let cheaper = count(a) * (band(b).len() + 16) <= count(b) * (band(a).len() + 16);
        let (outer, inner) = if cheaper { (a, b) } else { (b, a) };
        let band = band(inner);
        let row_cost = 4 + band.len() * 2 / 5;
        meter.foresee(count(outer) as f64 * row_cost as f64, 0.0)?;
        for (shift, &factor) in outer.iter().enumerate().filter(|(_, p)| **p > 0.0) {
            meter.spend(row_cost)?;
            for (total, p) in product[shift + band.start..].iter_mut().zip(&inner[band.clone()]) {
                *total += factor * p;
            }
        }
        Ok(product)
    }

    /// The recurrence that serves whole numbers cancels badly in floats. This squares repeatedly,
    /// or for a sparse base multiplies by it again and again.
    fn polynomial_power(base: &[f64], exponent: u64, meter: &Meter) -> Solved<Vec<f64>> {
        let terms = base.iter().filter(|p| !Weight::is_zero(*p)).count();
        let mut power = base.to_vec();
        if 2 * terms < base.len() && exponent < 2000 {
            for _ in 1..exponent {
                power = Self::convolve(&power, base, meter)?;
            }
            return Ok(power);
        }
        for bit in (0..exponent.ilog2()).rev() {
            power = Self::convolve(&power, &power, meter)?;
            if exponent >> bit & 1 == 1 {
                power = Self::convolve(&power, base, meter)?;
            }
        }
        Ok(power)
    }

    fn power_cost(terms: f64, exponent: f64, length: f64, _limbs: f64) -> f64 {
        // Only some 40 standard deviations each way are above underflow.
        let band = length * (25.0 / exponent.sqrt()).min(1.0);
        20.0 * length + (0.15 * band * band).min((2.0 + 0.2 * terms) * exponent * length)
    }
}

/// Removes the drift that rounding has left in probabilities whose total is known.
pub(in crate::solve) fn scale_to(row: &mut [f64], total: f64) {
    let found = careful_sum(row.iter().copied());
    if found > 0.0 {
        row.iter_mut().for_each(|p| *p *= total / found);
    }
}

/// From the first coefficient above underflow to the last.
fn band(row: &[f64]) -> Range<usize> {
    let start = row.iter().position(|&p| p > 0.0).unwrap_or(0);
    start..row.iter().rposition(|&p| p > 0.0).map_or(0, |last| last + 1)
}

fn runs(row: &[f64]) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in row.chunk_by(|a, b| a.is_zero() == b.is_zero()) {
        if !run[0].is_zero() {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// The product's coefficients, as 0.0 where they can happen and -0.0 where they cannot.
fn possible_sums(a: &[f64], b: &[f64], meter: &Meter) -> Solved<Vec<f64>> {
    let (a_runs, b_runs) = (runs(a), runs(b));
    meter.spend(200 + 6 * (a.len() + b.len()) + 2 * a_runs.len().saturating_mul(b_runs.len()))?;
    let mut changes = vec![0i32; a.len() + b.len()];
    for a in &a_runs {
        for b in &b_runs {
            changes[a.start + b.start] += 1;
            changes[a.end + b.end - 1] -= 1;
        }
    }
    let mut open = 0;
    let marks = changes[..a.len() + b.len() - 1].iter().map(|change| {
        open += change;
        if open > 0 { 0.0 } else { -0.0 }
    });
    Ok(marks.collect())
}
