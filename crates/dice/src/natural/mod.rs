//! Whole numbers of any size, shaped for adding up products.
//!
//! Exact solving is almost all `total += long * short`. Big-integer crates allocate for that
//! product, which costs more than the arithmetic at these sizes, so this type does it in place.
//! Long-by-long products, gcds and decimal text are left to `dashu`.

mod limbs;
mod storage;

use dashu_int::UBig;

use limbs::{
    add_plain_row, add_row, carry_through, divide_row, inverse, multiply_row, shift_row,
    subtract_row,
};
pub(crate) use storage::Natural;

/// From this many limbs in the shorter factor, `dashu`'s methods beat the schoolbook's.
const LONG: usize = 48;

impl From<&UBig> for Natural {
    fn from(value: &UBig) -> Self {
        let bytes = value.to_le_bytes();
        let limb = |chunk: &[u8]| chunk.iter().rev().fold(0, |limb, &b| limb << 8 | u64::from(b));
        Self::from_limbs(&bytes.chunks(8).map(limb).collect::<Vec<_>>())
    }
}

impl From<&Natural> for UBig {
    fn from(value: &Natural) -> Self {
        let mut bytes = Vec::with_capacity(8 * value.len());
        value.limbs().iter().for_each(|limb| bytes.extend_from_slice(&limb.to_le_bytes()));
        UBig::from_le_bytes(&bytes)
    }
}

impl Natural {
    /// Its value, if that is one limb.
    #[inline]
    pub(crate) fn small(&self) -> Option<u64> {
        if let &[limb] = self.limbs() { Some(limb) } else { None }
    }

    fn add_long(&mut self, other: &[u64]) {
        let (row, above) = self.at_least(other.len()).split_at_mut(other.len());
        let carry = carry_through(above, add_plain_row(row, other));
        self.put_on_top(carry);
    }

    #[inline]
    pub(crate) fn add_multiple(&mut self, other: &Self, factor: u64) {
        if !self.add_multiple_in_line(other, factor) && factor != 0 {
            self.add_limbs(other.limbs(), &[factor]);
        }
    }

    #[inline]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        match short.limbs() {
            &[factor] => self.add_multiple(long, factor),
            limbs if limbs.len() < LONG => self.add_limbs(long.limbs(), limbs),
            _ => self.add_long_product(a, b),
        }
    }

    #[cold]
    fn add_long_product(&mut self, a: &Self, b: &Self) {
        self.add(&Self::from(&(UBig::from(a) * UBig::from(b))));
    }

    /// A product has at least `long + short - 1` limbs, so growing to that leaves no zero on top.
    fn add_limbs(&mut self, long: &[u64], short: &[u64]) {
        if long.is_empty() || short.is_empty() {
            return;
        }
        let (total, mut beyond) = (self.at_least(long.len() + short.len() - 1), 0);
        for (shift, &factor) in short.iter().enumerate() {
            let (row, above) = total[shift..].split_at_mut(long.len());
            beyond += u128::from(carry_through(above, add_row(row, long, factor)));
        }
        if beyond >> 64 == 0 {
            return self.put_on_top(beyond as u64);
        }
        let top = self.len();
        self.at_least(top + 2)[top..].copy_from_slice(&[beyond as u64, 1]);
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self) -> Self {
        let (long, short) = if self.len() >= other.len() { (self, other) } else { (other, self) };
        if (2..LONG).contains(&short.len()) && long.len() > 4 {
            return Self::schoolbook(long.limbs(), short.limbs());
        }
        let mut product = Self::default();
        product.add_product(long, short);
        product
    }

    /// With nothing to add the product to, no row's carry has to run on.
    fn schoolbook(long: &[u64], short: &[u64]) -> Self {
        let mut product = Self::default();
        // Powers of an even denominator end in many zeros.
        let zeros = long.iter().take_while(|&&limb| limb == 0).count();
        let (limbs, long) =
            (&mut product.at_least(long.len() + short.len())[zeros..], &long[zeros..]);
        for (shift, &factor) in short.iter().enumerate().filter(|limb| *limb.1 != 0) {
            let (row, above) = limbs[shift..].split_at_mut(long.len());
            above[0] = add_row(row, long, factor);
        }
        product.trim();
        product
    }

    #[inline]
    pub(crate) fn multiply(&mut self, other: &Self) {
        let Some(factor) = other.small() else { return *self = self.times(other) };
        let carry = multiply_row(self.limbs_mut(), factor);
        self.put_on_top(carry);
    }

    pub(crate) fn pow(&self, exponent: u64) -> Self {
        let small = |limb: u64| limb.checked_pow(u32::try_from(exponent).ok()?);
        if let Some(power) = self.small().and_then(small) {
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
        if let Some(limb) = self.small() {
            return limb % divisor;
        }
        let step = |rest: u64, &limb: &u64| {
            ((u128::from(rest) << 64 | u128::from(limb)) % u128::from(divisor)) as u64
        };
        self.limbs().iter().rev().fold(0, step)
    }

    /// Divides by a number that goes in exactly.
    pub(crate) fn divide_exactly(&mut self, divisor: &Self) {
        if let Some(small) = divisor.small() {
            divide_row(self.limbs_mut(), small);
        } else if divisor.len() > 4 * LONG && self.len() > divisor.len() + 4 * LONG {
            *self = Self::from(&(UBig::from(&*self) / UBig::from(divisor)));
        } else if !self.is_zero() {
            self.divide_by_limbs(divisor);
        }
        self.trim();
    }

    /// As `divide_row`, for a divisor of several limbs.
    fn divide_by_limbs(&mut self, divisor: &Self) {
        let zeros = divisor.limbs().iter().take_while(|&&limb| limb == 0).count();
        let twos = divisor.limbs()[zeros].trailing_zeros();
        let shifted = |number: &Self| {
            let mut shifted = Self::from_limbs(&number.limbs()[zeros..]);
            shift_row(shifted.limbs_mut(), twos);
            shifted.trim();
            shifted
        };
        let odd = shifted(divisor);
        *self = shifted(self);
        let (inverse, length) = (inverse(odd.limbs()[0]), self.len() + 1 - odd.len());
        let (limbs, above) = self.limbs_mut().split_at_mut(length);
        above.fill(0);
        for index in 0..length {
            let digit = limbs[index].wrapping_mul(inverse);
            subtract_row(&mut limbs[index..], odd.limbs(), digit);
            limbs[index] = digit;
        }
    }

    /// The leading 128 bits, and how far up they stand.
    #[inline]
    fn leading(&self) -> (u128, i64) {
        let limbs = self.limbs();
        let limb = |back: usize| limbs.len().checked_sub(back).map_or(0, |index| limbs[index]);
        let spare = limb(1).leading_zeros() % 64;
        let top = (u128::from(limb(1)) << 64 | u128::from(limb(2))) << spare;
        let low = (u128::from(limb(3)) << spare) >> 64;
        (top | low, 64 * (limbs.len() as i64 - 2) - i64::from(spare))
    }

    /// To within a hundredth, by a parabola between powers of two, and so the same on every machine.
    pub(crate) fn log2(&self) -> f64 {
        let (top, shift) = self.leading();
        let beyond = (top >> 64) as u64 as f64 / (1u64 << 63) as f64 - 1.0;
        (shift + 127) as f64 + beyond + 0.346 * beyond * (1.0 - beyond)
    }

    /// A quotient as a float, from the leading bits alone.
    #[inline]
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
        let mut packed = Self::default();
        let places = packed.at_least(numbers.len() * limbs).chunks_exact_mut(limbs);
        for (place, number) in places.zip(numbers) {
            place[..number.len()].copy_from_slice(number.limbs());
        }
        packed.trim();
        packed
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
        Natural::from_limbs(&limbs.collect::<Vec<_>>())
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
            total.add(&a);
            assert_eq!(total, Natural::from(&(&big_a * &big_b + &big_c + &big_a)));
            total.subtract(&a);
            total.subtract(&c);
            let mut product = a.clone();
            product.multiply(&b);
            assert_eq!(total, product);
            assert_eq!(a.remainder(1_000_003), &big_a % 1_000_003u64);
            if let &[small] = b.limbs() {
                for above in [77, 96, u64::MAX] {
                    assert_eq!(total.scaled(above, small), a.times(&above.into()));
                    assert_eq!(
                        a.times(&40.into()).scaled(above, 20),
                        a.times(&above.into()).times(&2.into())
                    );
                }
            }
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
