//! What the solver needs of a weight. It is written once over this trait.

use std::cmp::Ordering;

use crate::natural::Natural;
use crate::solve::meter::{Meter, Solved};

/// A float, which is a probability as it stands, or a whole number over a shared denominator.
///
/// Zero means "cannot happen". A float that has underflowed is not zero in this sense.
pub(in crate::solve) trait Weight: Clone + PartialEq + 'static {
    const EXACT: bool;

    fn zero() -> Self;
    fn of(count: u64) -> Self;
    fn is_zero(&self) -> bool;
    fn is_one(&self) -> bool;
    fn add(&mut self, other: &Self);
    fn add_product(&mut self, a: &Self, b: &Self);
    fn multiply(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    fn pow(&self, exponent: u64) -> Self;
    /// A whole number must go in exactly.
    fn divide(&mut self, divisor: &Self);
    fn over(&self, whole: &Self) -> f64;
    /// Floats that differ by no more than rounding could explain are equal.
    fn compare(&self, other: &Self) -> Ordering;

    /// The machine words that it takes.
    fn limbs(&self) -> usize;
    fn write_limbs(&self, out: &mut Vec<u64>);
    fn exact(&self) -> Option<&Natural>;
    fn exact_mut(&mut self) -> Option<&mut Natural>;
    fn from_exact(number: Natural) -> Self;
    /// Multiplies a float by a probability; whole numbers carry theirs already.
    fn discount(&mut self, probability: f64);

    /// The weights of 0, 1, 2... of `dice` dice showing a face of weight `hit`, when the faces still
    /// to be dealt after it weigh `rest`, which is not zero. If `enough <= dice`, the last entry is
    /// for that many or more, and leaves no dice to deal.
    ///
    /// Whole numbers leave out the weight of the dice left over, which later deals supply. Floats
    /// would overflow that way, so they give chances on condition that the dice got this far.
    fn deal(dice: u64, hit: &Self, rest: &Self, enough: u64, meter: &Meter) -> Solved<Vec<Self>>;

    /// Visits the weights of 0, 1, 2... of `dice` dice showing the first of two faces and all the
    /// others the second, each times `factor`. Floats are on condition, as in `deal`.
    fn binomial(
        dice: u64,
        faces: [&Self; 2],
        factor: &Self,
        meter: &Meter,
        visit: impl FnMut(Self) -> Solved<()>,
    ) -> Solved<()>;

    /// For `spare + 1`, `spare + 2`... dice, up to `spare + most`, the weight of no more than `spare`
    /// showing the second of two faces. Floats are on condition, as in `deal`.
    fn all_but(spare: u64, most: u64, faces: [&Self; 2], meter: &Meter) -> Solved<Vec<Self>>;

    /// The weight of one die that has been dealt to some faces weighing `all` showing this one.
    fn among(&self, all: &Self) -> Self;

    /// The product of two polynomials.
    fn convolve(a: &[Self], b: &[Self], meter: &Meter) -> Solved<Vec<Self>>;

    /// As `convolve`, but free to reuse the room of the first.
    fn convolve_in_place(a: &mut Vec<Self>, b: &[Self], meter: &Meter) -> Solved<()> {
        Self::convolve(b, a, meter).map(|product| *a = product)
    }

    /// A power of a polynomial whose first and last coefficients are not zero.
    fn polynomial_power(base: &[Self], exponent: u64, meter: &Meter) -> Solved<Vec<Self>>;

    /// The product of powers of two such polynomials, if there is a better way than making each.
    fn product_of_powers(
        _powers: [(&[Self], u64); 2],
        _meter: &Meter,
    ) -> Solved<Option<Vec<Self>>> {
        Ok(None)
    }

    /// About what `polynomial_power` costs, given the result's length and limbs.
    fn power_cost(terms: f64, exponent: f64, length: f64, limbs: f64) -> f64;

    fn one() -> Self {
        Self::of(1)
    }

    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::zero())
    }

    fn sum<'w>(weights: impl IntoIterator<Item = &'w Self>) -> Self {
        let mut total = Self::zero();
        weights.into_iter().for_each(|weight| total.add(weight));
        total
    }

    /// The bytes that a weight of so many limbs takes.
    #[inline]
    fn bytes(limbs: usize) -> usize {
        size_of::<Self>() + if limbs > 4 { 32 + 9 * limbs } else { 0 }
    }

    /// The work of one `add_product`. Very long products are cheaper than the schoolbook's.
    #[inline]
    fn cost(a: usize, b: usize) -> usize {
        let (long, short) = (a.max(b), a.min(b));
        match short {
            _ if !Self::EXACT => 1,
            0..=64 => 8 + long * short,
            _ => long * (8 * short.isqrt()).min(400),
        }
    }
}
