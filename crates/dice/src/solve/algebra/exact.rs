//! Whole numbers as weights.

use std::cmp::Ordering;

use super::{Weight, recurrence};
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
        self.small() == Some(1)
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
    fn compare(&self, other: &Self) -> Ordering {
        let [own, other] = [self, other].map(Natural::limbs);
        own.len().cmp(&other.len()).then_with(|| own.iter().rev().cmp(other.iter().rev()))
    }

    #[inline]
    fn limbs(&self) -> usize {
        self.len()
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
        let (mut ways, one) = (Self::one(), Self::one());
        for k in 0..listed {
            meter.spend(30 + 6 * ways.len() + Self::cost(ways.len(), hit.len()))?;
            room.grow(Self::bytes(ways.len()))?;
            let next = next_term(&ways, (dice - k, hit), (k + 1, &one));
            row.push(std::mem::replace(&mut ways, next));
        }
        if enough <= dice {
            row.push(enough_or_more(dice, hit, rest, &row, meter)?);
        }
        Ok(row)
    }

    fn binomial(
        dice: u64,
        [hit, miss]: [&Self; 2],
        factor: &Self,
        meter: &Meter,
        mut visit: impl FnMut(Self) -> Solved<()>,
    ) -> Solved<()> {
        let limbs = (miss.log2() * dice as f64 / 64.0) as usize + 1;
        meter.spend(100 + Self::cost(limbs, limbs) + Self::cost(limbs, factor.len()))?;
        let mut ways = miss.pow(dice).times(factor);
        for k in 0..dice {
            meter.spend(20 + ways.len() * (3 + hit.len() + 2 * miss.len()))?;
            let next = next_term(&ways, (dice - k, hit), (k + 1, miss));
            visit(std::mem::replace(&mut ways, next))?;
        }
        visit(ways)
    }

    /// One more die may show anything, except a miss after just `spare` misses.
    fn all_but(spare: u64, most: u64, [hit, miss]: [&Self; 2], meter: &Meter) -> Solved<Vec<Self>> {
        let (either, one) = (Self::sum([hit, miss]), Self::one());
        let limbs = (either.log2() * (spare + most) as f64 / 64.0) as usize + 1;
        meter.spend(
            2 * Self::cost(limbs, limbs) + most as usize * 6 * Self::cost(limbs, either.len()),
        )?;
        let (mut within, mut beyond) = (either.pow(spare), miss.pow(spare + 1));
        let weight = |hits| {
            within.multiply(&either);
            within.subtract(&beyond);
            beyond = next_term(&beyond, (spare + hits, hit), (hits, &one));
            within.clone()
        };
        Ok((1..=most).map(weight).collect())
    }

    fn among(&self, _all: &Self) -> Self {
        self.clone()
    }

    /// Long polynomials become one long product, each coefficient a digit (Kronecker substitution).
    fn convolve(a: &[Self], b: &[Self], meter: &Meter) -> Solved<Vec<Self>> {
        if let Some((flat, other)) = [(a, b), (b, a)].into_iter().find(|pair| is_flat(pair.0)) {
            let mut product = other.to_vec();
            return slide(&mut product, flat, meter).map(|()| product);
        }
        let widest = |row: &[Self]| row.iter().map(Natural::len).max().unwrap_or(0);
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

    fn convolve_in_place(a: &mut Vec<Self>, b: &[Self], meter: &Meter) -> Solved<()> {
        if is_flat(b) {
            slide(a, b, meter)
        } else {
            Self::convolve(b, a, meter).map(|all| *a = all)
        }
    }

    fn polynomial_power(base: &[Self], exponent: u64, meter: &Meter) -> Solved<Vec<Self>> {
        recurrence::power(base, exponent, meter)
    }

    fn product_of_powers(powers: [(&[Self], u64); 2], meter: &Meter) -> Solved<Option<Vec<Self>>> {
        recurrence::product_of_powers(powers, meter)
    }

    fn power_cost(terms: f64, _exponent: f64, length: f64, limbs: f64) -> f64 {
        length * (terms + 4.0) * (limbs + 10.0)
    }
}

/// A term times one product and over another, where that leaves it whole.
#[inline]
fn next_term(term: &Natural, above: (u64, &Natural), below: (u64, &Natural)) -> Natural {
    let small = |(count, weight): (u64, &Natural)| weight.small()?.checked_mul(count);
    if let (Some(above), Some(below)) = (small(above), small(below)) {
        return term.scaled(above, below);
    }
    long_next_term(term, above, below)
}

fn long_next_term(term: &Natural, above: (u64, &Natural), below: (u64, &Natural)) -> Natural {
    let mut next = term.times(&above.1.times(&above.0.into()));
    next.divide_exactly(&below.1.times(&below.0.into()));
    next
}

/// Whether a polynomial is a fair die's: after any zeros, a run of ones.
fn is_flat(polynomial: &[Natural]) -> bool {
    let mut run = polynomial.iter().skip_while(|weight| weight.is_zero());
    polynomial.last().is_some_and(Weight::is_one) && run.all(Weight::is_one)
}

/// Multiplies by a fair die's polynomial. Each new coefficient is the sum of a run of the old ones,
/// and so the difference of two running totals.
fn slide(row: &mut Vec<Natural>, flat: &[Natural], meter: &Meter) -> Solved<()> {
    let zeros = flat.iter().take_while(|weight| weight.is_zero()).count();
    let (sides, limbs) = (flat.len() - zeros, row.iter().map(Natural::len).max().unwrap_or(0));
    let length = row.len() + sides - 1;
    let _room = meter.lease(length * Natural::bytes(limbs + 1))?;
    meter.spend(length * (30 + 3 * limbs))?;
    row.reserve(zeros + sides - 1);
    row.resize(length, Natural::default());
    if sides > 1 {
        row.iter_mut().reduce(|total, next| {
            next.add(total);
            next
        });
        for index in (sides..length).rev() {
            let (before, from) = row.split_at_mut(index);
            from[0].subtract(&before[index - sides]);
        }
    }
    row.splice(..0, flat[..zeros].iter().cloned());
    Ok(())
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
        300 + 2 * Natural::cost(limbs, limbs) + fewer.len() * Natural::cost(limbs, rest.len() + 1),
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
