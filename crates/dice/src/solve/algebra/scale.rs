//! Denominators, kept as products of powers so that a common one needs no gcd.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Algebra, Weight};
use crate::natural::Natural;
use crate::solve::meter::{Cause, Solved};

const PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// Floats below this have lost too much precision to be divided by.
const SMALLEST_DIVISOR: f64 = 1e-250;

/// A denominator: bases in rising order, each with its exponent. With floats it is always empty.
///
/// The first bases are the small primes, and the rest are whatever was left of some divisor. Two of
/// those may share a factor, which only makes a common multiple larger than the least.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::solve) struct Scale(SmallVec<[(u32, u64); 3]>);

impl Clone for Scale {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Scale {
    pub(in crate::solve) fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::solve) fn bases(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn merge(&mut self, other: &Scale, combine: impl Fn(u64, u64) -> u64) {
        for &(base, exponent) in &other.0 {
            match self.0.binary_search_by_key(&base, |power| power.0) {
                Ok(index) => self.0[index].1 = combine(self.0[index].1, exponent),
                Err(index) => self.0.insert(index, (base, exponent)),
            }
        }
    }

    pub(in crate::solve) fn multiply(&mut self, other: &Scale) {
        self.merge(other, u64::saturating_add);
    }

    pub(in crate::solve) fn times(&self, other: &Scale) -> Scale {
        let mut product = self.clone();
        product.multiply(other);
        product
    }

    /// Grows to be a multiple of the other too.
    #[inline]
    pub(in crate::solve) fn cover(&mut self, other: &Scale) {
        if self != other {
            self.merge(other, u64::max);
        }
    }

    pub(in crate::solve) fn pow(&self, exponent: u64) -> Scale {
        let powers = self.0.iter().map(|&(base, own)| (base, own.saturating_mul(exponent)));
        Self(powers.filter(|power| power.1 > 0).collect())
    }

    pub(super) fn write(&self, out: &mut Vec<u64>) {
        out.extend(self.0.iter().flat_map(|&(base, exponent)| [u64::from(base), exponent]));
    }
}

/// A weight with its denominator: one probability.
#[derive(Clone)]
pub(in crate::solve) struct Share<W> {
    pub(in crate::solve) weight: W,
    pub(in crate::solve) scale: Scale,
}

impl<W: Weight> Share<W> {
    pub(in crate::solve) fn certain() -> Self {
        Self { weight: W::one(), scale: Scale::default() }
    }

    pub(in crate::solve) fn is_certain(&self) -> bool {
        self.weight.is_one() && self.scale.is_one()
    }

    pub(in crate::solve) fn multiply(&mut self, other: &Self) {
        self.weight.multiply(&other.weight);
        self.scale.multiply(&other.scale);
    }
}

/// The bases beyond the small primes.
#[derive(Default)]
pub(super) struct Bases {
    numbers: Vec<Natural>,
    places: FxHashMap<Natural, u32>,
}

impl Bases {
    fn number(&self, base: u32) -> Natural {
        match PRIMES.get(base as usize) {
            Some(&prime) => prime.into(),
            None => self.numbers[base as usize - PRIMES.len()].clone(),
        }
    }

    fn factor(&mut self, mut number: Natural) -> Scale {
        let mut scale = Scale::default();
        for (base, prime) in (0..).zip(PRIMES) {
            let exponent = match number.small() {
                Some(mut rest) => {
                    let mut exponent = 0;
                    while rest.is_multiple_of(prime) {
                        (rest, exponent) = (rest / prime, exponent + 1);
                    }
                    number = rest.into();
                    exponent
                }
                None => divide_out(std::slice::from_mut(&mut number), prime, u64::MAX),
            };
            scale.0.extend((exponent > 0).then_some((base, exponent)));
            if number.is_one() {
                return scale;
            }
        }
        let base = *self.places.entry(number).or_insert_with_key(|number| {
            self.numbers.push(number.clone());
            (PRIMES.len() + self.numbers.len() - 1) as u32
        });
        scale.0.push((base, 1));
        scale
    }
}

/// Divides all the numbers by a prime as often as it goes into all of them, up to `most` times.
fn divide_out<W: Weight>(numbers: &mut [W], prime: u64, most: u64) -> u64 {
    if numbers.iter().filter_map(W::exact).any(|number| number.remainder(prime) != 0) {
        return 0;
    }
    let (mut done, at_once) = (0, u64::from(64 / (prime.ilog2() + 1)));
    while done < most {
        let mut exponent = (most - done).min(at_once) as u32;
        let mut power = prime.pow(exponent);
        for number in numbers.iter().filter_map(W::exact) {
            let rest = number.remainder(power);
            if !rest.is_multiple_of(prime) {
                return done;
            }
            while !rest.is_multiple_of(power) {
                (exponent, power) = (exponent - 1, power / prime);
            }
        }
        numbers.iter_mut().for_each(|number| number.divide(&W::of(power)));
        done += u64::from(exponent);
    }
    done
}

impl<W: Weight> Algebra<W> {
    /// One over a weight.
    pub(in crate::solve) fn reciprocal(&mut self, divisor: &W) -> Solved<Share<W>> {
        if let Some(number) = divisor.exact() {
            self.meter.spend(200 + 300 * divisor.limbs())?;
            return Ok(Share { weight: W::one(), scale: self.bases.factor(number.clone()) });
        }
        if divisor.over(&W::one()) < SMALLEST_DIVISOR {
            return Err(Cause::Imprecise.stop());
        }
        let mut share = Share::<W>::certain();
        share.weight.divide(divisor);
        Ok(share)
    }

    /// The limbs of a denominator, and so at most of the weights over it.
    pub(in crate::solve) fn limbs(&self, scale: &Scale) -> f64 {
        let bits =
            |&(base, exponent): &(u32, u64)| self.bases.number(base).log2() * exponent as f64;
        1.0 + scale.0.iter().map(bits).sum::<f64>() / 64.0
    }

    /// The denominator as a number.
    pub(in crate::solve) fn whole(&self, scale: &Scale) -> Solved<W> {
        self.product(scale.0.iter().copied())
    }

    /// What takes weights over `part` to weights over `common`, a multiple of it.
    #[inline]
    pub(in crate::solve) fn lift(&self, part: &Scale, common: &Scale) -> Solved<W> {
        if !W::EXACT || part == common {
            return Ok(W::one());
        }
        let own = |base| part.0.binary_search_by_key(&base, |p| p.0).map_or(0, |i| part.0[i].1);
        self.product(common.0.iter().map(|&(base, exponent)| (base, exponent - own(base))))
    }

    fn product(&self, powers: impl Iterator<Item = (u32, u64)>) -> Solved<W> {
        let (mut product, mut word) = (W::one(), 1u64);
        for (base, exponent) in powers.filter(|power| power.1 > 0) {
            let small = |prime: &u64| prime.checked_pow(exponent.min(64) as u32)?.checked_mul(word);
            if let Some(larger) = PRIMES.get(base as usize).and_then(small) {
                word = larger;
                continue;
            }
            let base = self.bases.number(base);
            let limbs = match exponent {
                ..64 => base.limbs().len() * exponent.div_ceil(8) as usize,
                _ => (base.log2() * exponent as f64 / 64.0).min(1e12) as usize + 1,
            };
            self.meter.foresee(0.0, 100.0 * limbs as f64)?;
            self.meter.spend(30 + W::cost(limbs, limbs / 2) + W::cost(limbs, product.limbs()))?;
            product.multiply(&W::from_exact(base.pow(exponent)));
        }
        if product.is_one() {
            return Ok(W::of(word));
        }
        product.multiply(&W::of(word));
        Ok(product)
    }

    pub(in crate::solve) fn probability(&self, share: &Share<W>) -> Solved<f64> {
        Ok(share.weight.over(&self.whole(&share.scale)?))
    }

    /// Cancels the small primes that the weights and their denominator all share.
    pub(in crate::solve) fn reduce(&self, weights: &mut [W], scale: &mut Scale) {
        for (base, exponent) in &mut scale.0 {
            if let Some(&prime) = PRIMES.get(*base as usize) {
                *exponent -= divide_out(weights, prime, *exponent);
            }
        }
        scale.0.retain(|power| power.1 > 0);
    }
}
