//! Exact fractions, for display.

use std::fmt;

use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::natural::Natural;

/// A fraction in lowest terms. It displays as `4/3`, or as `2` when it is whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: IBig,
    denominator: UBig,
}

impl Fraction {
    pub(crate) fn new(numerator: IBig, denominator: &UBig) -> Self {
        let common = (&numerator).unsigned_abs().gcd(denominator);
        Self { numerator: numerator / &common, denominator: denominator / common }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator.is_one() {
            return f.pad(&self.numerator.to_string());
        }
        f.pad(&format!("{}/{}", self.numerator, self.denominator))
    }
}

pub(crate) fn signed_ratio(numerator: &IBig, denominator: &UBig) -> f64 {
    let size = Natural::from(&numerator.unsigned_abs()).over(&denominator.into());
    if *numerator < IBig::ZERO { -size } else { size }
}
