//! Exact fractions, for display.

use std::fmt;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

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

    /// The number above the line, in decimal, with its sign.
    pub fn numerator(&self) -> String {
        self.numerator.to_string()
    }

    /// The number below the line, in decimal.
    pub fn denominator(&self) -> String {
        self.denominator.to_string()
    }

    /// Its value as a float.
    pub fn to_f64(&self) -> f64 {
        signed_ratio(&self.numerator, &self.denominator)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator.is_one() {
            return f.pad(&self.numerator());
        }
        f.pad(&format!("{}/{}", self.numerator, self.denominator))
    }
}

pub(crate) fn signed_ratio(numerator: &IBig, denominator: &UBig) -> f64 {
    let size = ratio(&numerator.unsigned_abs(), denominator);
    if *numerator < IBig::ZERO { -size } else { size }
}

/// A quotient as a float. Only the leading bits are read, so the cost does not grow with the size.
pub(crate) fn ratio(numerator: &UBig, denominator: &UBig) -> f64 {
    let leading = |number: &UBig, bits: usize| {
        let shift = number.bit_len() as i64 - bits as i64;
        let top = if shift >= 0 { number >> shift as usize } else { number << -shift as usize };
        (u128::try_from(&top).unwrap_or(u128::MAX), shift)
    };
    let ((above, up), (below, down)) = (leading(numerator, 128), leading(denominator, 64));
    // Two steps, so that a result near the end of the floats' range is not lost on the way.
    let exponent = (up - down).clamp(-2000, 2000) as i32;
    (above / below.max(1)) as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}
