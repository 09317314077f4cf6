//! Whole numbers of any size, shaped for adding up products.
//!
//! Exact solving is almost all `total += long * short`. Big-integer crates allocate for that
//! product, which costs more than the arithmetic at these sizes, so this type does it in place.
//! Long-by-long products, gcds and decimal text are left to `dashu`.

use dashu_int::UBig;
use smallvec::{SmallVec, smallvec};

/// From this many limbs in the shorter factor, `dashu`'s methods beat the schoolbook's.
const LONG: usize = 48;

/// Limbs from the lowest up, with no zero at the top.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Natural(SmallVec<[u64; 4]>);

impl Clone for Natural {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl From<u64> for Natural {
    #[inline]
    fn from(value: u64) -> Self {
        Self(SmallVec::from_buf_and_len([value, 0, 0, 0], usize::from(value != 0)))
    }
}

impl From<&UBig> for Natural {
    fn from(value: &UBig) -> Self {
        let bytes = value.to_le_bytes();
        let limb = |chunk: &[u8]| chunk.iter().rev().fold(0, |limb, &b| limb << 8 | u64::from(b));
        Self(bytes.chunks(8).map(limb).collect()).trimmed()
    }
}

impl From<&Natural> for UBig {
    fn from(value: &Natural) -> Self {
        let mut bytes = Vec::with_capacity(8 * value.0.len());
        value.0.iter().for_each(|limb| bytes.extend_from_slice(&limb.to_le_bytes()));
        UBig::from_le_bytes(&bytes)
    }
}

/// `total += long * factor` over the length of `long`, giving the carry.
#[inline]
fn add_row(total: &mut [u64], long: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (total, &limb) in total.iter_mut().zip(long) {
        let wide = u128::from(limb) * u128::from(factor) + u128::from(*total);
        let (low, over) = (wide as u64).overflowing_add(carry);
        (*total, carry) = (low, (wide >> 64) as u64 + u64::from(over));
    }
    carry
}

/// `total -= long * factor`, dropping any borrow from beyond the top.
#[inline]
fn subtract_row(total: &mut [u64], long: &[u64], factor: u64) {
    let mut borrow = 0;
    for (index, total) in total.iter_mut().enumerate() {
        let limb = match long.get(index) {
            Some(&limb) => limb,
            None if borrow == 0 => return,
            None => 0,
        };
        let wide = u128::from(limb) * u128::from(factor) + u128::from(borrow);
        let (low, under) = total.overflowing_sub(wide as u64);
        (*total, borrow) = (low, (wide >> 64) as u64 + u64::from(under));
    }
}

/// Adds a carry in, giving what is left of it beyond the top.
#[inline]
fn carry_through(total: &mut [u64], mut carry: u64) -> u64 {
    for limb in total {
        let over;
        (*limb, over) = limb.overflowing_add(carry);
        if !over {
            return 0;
        }
        carry = 1;
    }
    carry
}

/// The inverse of an odd number modulo 2^64. Each Newton step doubles the bits that are right.
fn inverse(odd: u64) -> u64 {
    let five_bits = odd.wrapping_mul(3) ^ 2;
    (0..4).fold(five_bits, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x))))
}

impl Natural {
    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        Self(SmallVec::from_slice(limbs)).trimmed()
    }

    #[inline]
    pub(crate) fn limbs(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn trim(&mut self) {
        let length = self.0.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1);
        self.0.truncate(length);
    }

    fn trimmed(mut self) -> Self {
        self.trim();
        self
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        self.add_limbs(&other.0, &[1]);
    }

    /// The other must be no larger.
    pub(crate) fn subtract(&mut self, other: &Self) {
        subtract_row(&mut self.0, &other.0, 1);
        self.trim();
    }

    #[inline]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        let (a_limbs, b_limbs) = (a.limbs(), b.limbs());
        let (long, short) =
            if a_limbs.len() >= b_limbs.len() { (a_limbs, b_limbs) } else { (b_limbs, a_limbs) };
        if short.len() < LONG { self.add_limbs(long, short) } else { self.add_long_product(a, b) }
    }

    #[cold]
    fn add_long_product(&mut self, a: &Self, b: &Self) {
        self.add(&Self::from(&(UBig::from(a) * UBig::from(b))));
    }

    /// A product has at least `long + short - 1` limbs, so growing to that leaves no zero on top.
    #[inline]
    fn add_limbs(&mut self, long: &[u64], short: &[u64]) {
        if long.is_empty() || short.is_empty() {
            return;
        }
        let least = long.len() + short.len() - 1;
        if self.0.len() < least {
            self.grow(least);
        }
        let (total, mut beyond) = (&mut self.0[..], 0);
        for (shift, &factor) in short.iter().enumerate() {
            let (row, above) = total[shift..].split_at_mut(long.len());
            beyond += carry_through(above, add_row(row, long, factor));
        }
        if beyond != 0 {
            self.grow(self.0.len() + 1);
            *self.0.last_mut().unwrap_or(&mut 0) = beyond;
        }
    }

    /// Leaves a little room, where doubling would waste half of the solver's memory.
    #[inline]
    fn grow(&mut self, length: usize) {
        if self.0.is_empty() && length <= 4 && !self.0.spilled() {
            self.0 = SmallVec::from_buf_and_len([0; 4], length);
        } else if length > self.0.capacity() {
            let mut limbs = Vec::with_capacity(length + 2 + length / 16);
            limbs.extend_from_slice(&self.0);
            limbs.resize(length, 0);
            self.0 = SmallVec::from_vec(limbs);
        } else {
            self.0.resize(length, 0);
        }
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        product.add_product(self, other);
        product
    }

    #[inline]
    pub(crate) fn multiply(&mut self, other: &Self) {
        let &[factor] = other.limbs() else { return *self = self.times(other) };
        let mut carry = 0;
        for limb in self.0.iter_mut() {
            let wide = u128::from(*limb) * u128::from(factor) + u128::from(carry);
            (*limb, carry) = (wide as u64, (wide >> 64) as u64);
        }
        if carry != 0 {
            self.grow(self.0.len() + 1);
            *self.0.last_mut().unwrap_or(&mut 0) = carry;
        }
    }

    pub(crate) fn pow(&self, exponent: u64) -> Self {
        let small = |&limb: &u64| limb.checked_pow(u32::try_from(exponent).ok()?);
        if let Some(power) = self.0.first().filter(|_| self.0.len() == 1).and_then(small) {
            return power.into();
        }
        if exponent == 0 {
            return 1.into();
        }
        let half = self.pow(exponent / 2);
        let mut power = half.times(&half);
        if exponent % 2 == 1 {
            power.multiply(self);
        }
        power
    }

    pub(crate) fn remainder(&self, divisor: u64) -> u64 {
        if let [limb] = self.0[..] {
            return limb % divisor;
        }
        let step = |rest: u64, &limb: &u64| {
            ((u128::from(rest) << 64 | u128::from(limb)) % u128::from(divisor)) as u64
        };
        self.0.iter().rev().fold(0, step)
    }

    fn shift_down(&mut self, bits: usize) {
        if bits >= 64 {
            self.0.drain(..(bits / 64).min(self.0.len()));
        }
        let (bits, mut above) = (bits % 64, 0);
        if bits > 0 {
            for limb in self.0.iter_mut().rev() {
                (*limb, above) = (*limb >> bits | above, *limb << (64 - bits));
            }
        }
        self.trim();
    }

    /// Divides by a number that goes in exactly. Working from the low end with the divisor's
    /// inverse, this needs only multiplications (Hensel division).
    pub(crate) fn divide_exactly(&mut self, divisor: &Self) {
        if let ([limb], [small]) = (&mut self.0[..], divisor.limbs()) {
            return *limb /= small;
        }
        if divisor.0.len() > 4 * LONG && self.0.len() > divisor.0.len() + 4 * LONG {
            return *self = Self::from(&(UBig::from(&*self) / UBig::from(divisor)));
        }
        let zero_limbs = divisor.0.iter().take_while(|&&limb| limb == 0).count();
        let twos = 64 * zero_limbs + divisor.0[zero_limbs].trailing_zeros() as usize;
        let mut odd = divisor.clone();
        odd.shift_down(twos);
        self.shift_down(twos);
        let inverse = inverse(odd.0[0]);
        self.0.truncate((self.0.len() + 1).saturating_sub(odd.0.len()));
        if let [odd] = odd.0[..] {
            let mut borrow = 0;
            for limb in self.0.iter_mut() {
                let (rest, under) = limb.overflowing_sub(borrow);
                *limb = rest.wrapping_mul(inverse);
                borrow = ((u128::from(*limb) * u128::from(odd)) >> 64) as u64 + u64::from(under);
            }
        } else {
            let limbs = &mut self.0[..];
            for index in 0..limbs.len() {
                let digit = limbs[index].wrapping_mul(inverse);
                subtract_row(&mut limbs[index..], &odd.0, digit);
                limbs[index] = digit;
            }
        }
        self.trim();
    }

    /// The leading 128 bits, and how far up they stand.
    fn leading(&self) -> (u128, i64) {
        let limb = |back: usize| self.0.len().checked_sub(back).map_or(0, |index| self.0[index]);
        let spare = limb(1).leading_zeros() % 64;
        let top = (u128::from(limb(1)) << 64 | u128::from(limb(2))) << spare;
        let low = (u128::from(limb(3)) << spare) >> 64;
        (top | low, 64 * (self.0.len() as i64 - 2) - i64::from(spare))
    }

    pub(crate) fn log2(&self) -> f64 {
        let (top, shift) = self.leading();
        ((top >> 64) as u64 as f64).log2() + (shift + 64) as f64
    }

    /// A quotient as a float, from the leading bits alone.
    pub(crate) fn over(&self, whole: &Self) -> f64 {
        let ((above, up), (below, down)) = (self.leading(), whole.leading());
        let quotient = ((above >> 1) / ((below >> 64).max(1))) as u64;
        // Two steps, so that a result near the end of the floats' range is not lost on the way.
        let exponent = (up - down - 63).clamp(-2000, 2000);
        let two_to = |power: i64| f64::from_bits(((power + 1023) as u64) << 52);
        quotient as f64 * two_to(exponent / 2) * two_to(exponent - exponent / 2)
    }

    /// Lays numbers side by side, each `limbs` wide, as the digits of one long number.
    pub(crate) fn pack(numbers: &[Self], limbs: usize) -> Self {
        let mut packed: SmallVec<[u64; 4]> = smallvec![0; numbers.len() * limbs];
        for (place, number) in packed.chunks_exact_mut(limbs).zip(numbers) {
            place[..number.0.len()].copy_from_slice(&number.0);
        }
        Self(packed).trimmed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Faces, SeededFaces};

    /// Limbs that are often all zeros or all ones, so that carries run far.
    fn awkward(faces: &mut SeededFaces) -> Natural {
        let mut below = |n: u64| faces.face(n, 1).unwrap() - 1;
        let length = [below(3), below(7), below(60), below(500)][below(13) as usize / 4];
        let limbs =
            (0..length).map(|_| [0, 1, u64::MAX, u64::MAX, below(u64::MAX)][below(5) as usize]);
        Natural(limbs.collect()).trimmed()
    }

    #[test]
    fn arithmetic_agrees_with_dashu() {
        let mut faces = SeededFaces::new(1);
        for _ in 0..20_000 {
            let [a, b, c] = [(); 3].map(|()| awkward(&mut faces));
            let [big_a, big_b, big_c] = [&a, &b, &c].map(UBig::from);
            let mut total = c.clone();
            total.add_product(&a, &b);
            assert_eq!(total, Natural::from(&(&big_a * &big_b + &big_c)));
            total.subtract(&c);
            let mut product = a.clone();
            product.multiply(&b);
            assert_eq!(total, product);
            assert_eq!(a.remainder(1_000_003), &big_a % 1_000_003u64);
            if !b.is_zero() {
                total.divide_exactly(&b);
                assert_eq!(total, a);
            }
        }
    }

    #[test]
    fn quotients_are_right_to_the_last_places() {
        let six = Natural::from(6);
        assert_eq!(six.pow(777), Natural::from(&UBig::from(6u8).pow(777)));
        assert_eq!(Natural::from(1).over(&six), 1.0 / 6.0);
        assert_eq!(six.pow(5000).over(&six.pow(5000)), 1.0);
        assert_eq!(six.pow(5000).over(&six.pow(5002)), 1.0 / 36.0);
        assert_eq!(Natural::from(1).over(&Natural::from(2).pow(1074)), 5e-324);
        assert_eq!(Natural::from(1).over(&six.pow(5000)), 0.0);
        assert_eq!(Natural::default().over(&six), 0.0);
    }
}
