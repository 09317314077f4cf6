//! Whole numbers as weights.

use super::Weight;
use crate::natural::Natural;
use crate::solve::meter::{Meter, Solved};

impl Weight for Natural {
    const EXACT: bool = true;

    #[inline]
    fn zero() -> Self {
        Self::default()
    }

    #[inline]
    fn of(count: u64) -> Self {
        count.into()
    }

    #[inline]
    fn is_zero(&self) -> bool {
        Natural::is_zero(self)
    }

    #[inline]
    fn is_one(&self) -> bool {
        matches!(Natural::limbs(self), [1])
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        Natural::add(self, other);
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        Natural::add_product(self, a, b);
    }

    #[inline]
    fn multiply(&mut self, other: &Self) {
        if !other.is_one() {
            Natural::multiply(self, other);
        }
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Natural::times(self, other)
    }

    fn pow(&self, exponent: u64) -> Self {
        Natural::pow(self, exponent)
    }

    fn divide(&mut self, divisor: &Self) {
        self.divide_exactly(divisor);
    }

    fn over(&self, whole: &Self) -> f64 {
        Natural::over(self, whole)
    }

    #[inline]
    fn limbs(&self) -> usize {
        Natural::limbs(self).len()
    }

    fn write_limbs(&self, out: &mut Vec<u64>) {
        out.push(Weight::limbs(self) as u64);
        out.extend_from_slice(Natural::limbs(self));
    }

    fn exact(&self) -> Option<&Natural> {
        Some(self)
    }

    fn exact_mut(&mut self) -> Option<&mut Natural> {
        Some(self)
    }

    fn from_exact(number: Natural) -> Self {
        number
    }

    fn discount(&mut self, _probability: f64) {}

    fn deal(dice: u64, hit: &Self, rest: &Self, enough: u64, meter: &Meter) -> Solved<Vec<Self>> {
        let listed = enough.min(dice + 1);
        let (mut row, mut room) = (Vec::with_capacity(listed as usize + 1), meter.empty_lease());
        let mut ways = Natural::from(1);
        for k in 0..listed {
            meter.spend(30 + 6 * size(&ways) + Self::cost(size(&ways), size(hit)))?;
            room.grow(Self::bytes(size(&ways)))?;
            row.push(ways.clone());
            ways.multiply(&(dice - k).into());
            ways.divide_exactly(&(k + 1).into());
            Weight::multiply(&mut ways, hit);
        }
        if enough <= dice {
            row.push(enough_or_more(dice, hit, rest, &row, meter)?);
        }
        Ok(row)
    }

    fn among(&self, _all: &Self) -> Self {
        self.clone()
    }

    /// Long polynomials become one long product, each coefficient a digit (Kronecker substitution).
    fn convolve(a: &[Self], b: &[Self], meter: &Meter) -> Solved<Vec<Self>> {
        let widest = |row: &[Self]| row.iter().map(size).max().unwrap_or(0);
        let (a_limbs, b_limbs, length) = (widest(a), widest(b), a.len() + b.len() - 1);
        let digit = a_limbs + b_limbs + 1;
        let row_cost = b.len() * Self::cost(a_limbs, b_limbs);
        let packed_cost = Self::cost(a.len() * digit, b.len() * digit) + 100 * length;
        if packed_cost < a.len().saturating_mul(row_cost) {
            let _room = meter.lease(80 * length * digit)?;
            meter.spend(packed_cost)?;
            let packed = Natural::pack(a, digit).times(&Natural::pack(b, digit));
            let mut product: Vec<_> = packed.limbs().chunks(digit).map(Self::from_limbs).collect();
            product.resize(length, Self::zero());
            return Ok(product);
        }
        let _room = meter.lease(length * Self::bytes(digit))?;
        let mut product = vec![Self::zero(); length];
        for (shift, factor) in a.iter().enumerate().filter(|(_, factor)| !factor.is_zero()) {
            meter.spend(row_cost)?;
            product[shift..].iter_mut().zip(b).for_each(|(total, b)| total.add_product(factor, b));
        }
        Ok(product)
    }

    /// If q = p^n then p q' = n p' q, which gives each coefficient of q from a few before it
    /// (J. C. P. Miller's recurrence): k p[0] q[k] = sum over i of ((n + 1) i - k) p[i] q[k - i].
    fn polynomial_power(base: &[Self], exponent: u64, meter: &Meter) -> Solved<Vec<Self>> {
        let length = (base.len() - 1) * exponent as usize + 1;
        let mirrored = base.iter().eq(base.iter().rev());
        let flat = base.len() > 4 && base.iter().all(Weight::is_one);
        let terms: Vec<_> =
            base.iter().enumerate().skip(1).filter(|term| !term.1.is_zero()).collect();
        let (n, sides) = (exponent as i64, base.len());
        let mut power = Vec::with_capacity(length);
        power.push(base[0].pow(exponent));
        let mut sums = Recurrence::default();
        for k in 1..if mirrored { length.div_ceil(2) } else { length } {
            if flat {
                // For p = (1 - x^s) / (1 - x), the same idea needs only three terms.
                let (at, s) = (k as i64, sides as i64);
                sums.add(&power, 1, at - 1 + n, &base[0]);
                sums.add(&power, sides, at - s - n * s, &base[0]);
                sums.add(&power, sides + 1, n * (s - 1) + s + 1 - at, &base[0]);
            } else {
                for &(i, weight) in terms.iter().take_while(|term| term.0 <= k) {
                    sums.add(&power, i, (n + 1) * i as i64 - k as i64, weight);
                }
            }
            power.push(sums.finish(&base[0].times(&(k as u64).into()), meter)?);
        }
        for k in power.len()..length {
            power.push(power[length - 1 - k].clone());
        }
        Ok(power)
    }

    fn power_cost(terms: f64, _exponent: f64, length: f64, limbs: f64) -> f64 {
        length * (terms + 4.0) * (limbs + 10.0)
    }
}

fn size(number: &Natural) -> usize {
    number.limbs().len()
}

/// The weight of all throws, less those in which fewer than `fewer.len()` dice hit.
fn enough_or_more(
    dice: u64,
    hit: &Natural,
    rest: &Natural,
    fewer: &[Natural],
    meter: &Meter,
) -> Solved<Natural> {
    let mut all = hit.clone();
    all.add(rest);
    let limbs = (all.log2() * dice as f64 / 64.0) as usize + 1;
    meter.spend(
        300 + 2 * Natural::cost(limbs, limbs) + fewer.len() * Natural::cost(limbs, size(rest) + 1),
    )?;
    let mut short = Natural::default();
    for ways in fewer {
        short.multiply(rest);
        short.add(ways);
    }
    let mut all = all.pow(dice);
    all.subtract(&short.times(&rest.pow(dice + 1 - fewer.len() as u64)));
    Ok(all)
}

/// One step of a linear recurrence. Terms of each sign are summed apart, so nothing is negative.
#[derive(Default)]
struct Recurrence {
    sums: [Natural; 2],
    factor: Natural,
    work: usize,
}

impl Recurrence {
    #[inline]
    fn add(&mut self, known: &[Natural], back: usize, coefficient: i64, weight: &Natural) {
        self.work += 3;
        let earlier = known.len().checked_sub(back).map(|index| &known[index]);
        if let Some(earlier) = earlier.filter(|earlier| !earlier.is_zero()) {
            self.factor.clear();
            self.factor.add_product(weight, &coefficient.unsigned_abs().into());
            self.sums[usize::from(coefficient < 0)].add_product(earlier, &self.factor);
            self.work += 8 + Natural::cost(size(earlier), size(&self.factor));
        }
    }

    fn finish(&mut self, divisor: &Natural, meter: &Meter) -> Solved<Natural> {
        let [positive, negative] = &mut self.sums;
        meter.spend(std::mem::take(&mut self.work) + 40 + size(positive) * (6 + size(divisor)))?;
        positive.subtract(negative);
        positive.divide_exactly(divisor);
        let next = positive.clone();
        positive.clear();
        negative.clear();
        Ok(next)
    }
}
