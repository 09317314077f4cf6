use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A distance on the table, in whole thousandths of an inch.
///
/// Arithmetic saturates, so a wild number in a user's rules makes a very long move and no panic.
///
/// ```
/// use sandtable_table::Length;
/// assert_eq!((Length::inches(7) / 2).to_string(), "3.5");
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(transparent)]
pub struct Length(i32);

impl Length {
    /// No distance.
    pub const ZERO: Self = Self(0);
    /// One inch.
    pub const INCH: Self = Self(1000);
    /// Further than anything on any table.
    pub const MAX: Self = Self(i32::MAX);

    /// That many thousandths of an inch.
    #[inline]
    pub const fn mils(mils: i32) -> Self {
        Self(mils)
    }

    /// That many whole inches.
    #[inline]
    pub const fn inches(inches: i64) -> Self {
        Self::saturating(inches.saturating_mul(1000))
    }

    #[inline]
    pub(crate) const fn saturating(mils: i64) -> Self {
        if mils > i32::MAX as i64 {
            Self::MAX
        } else if mils < -(i32::MAX as i64) {
            Self(-i32::MAX)
        } else {
            Self(mils as i32)
        }
    }

    /// The number of thousandths.
    #[inline]
    pub const fn as_mils(self) -> i32 {
        self.0
    }

    /// The number of whole inches, rounded down.
    pub const fn whole_inches(self) -> i32 {
        self.0.div_euclid(1000)
    }

    /// Rounded up to a tenth of an inch, as a player is told it.
    pub const fn to_tenths(self) -> Self {
        Self::saturating((self.0 as i64 + 99).div_euclid(100) * 100)
    }

    /// With its unit spelt out.
    ///
    /// ```
    /// use sandtable_table::Length;
    /// assert_eq!([1000, 1500].map(|it| Length::mils(it).in_words()), ["1 inch", "1.5 inches"]);
    /// ```
    pub fn in_words(self) -> String {
        format!("{self} {}", if self == Self::INCH { "inch" } else { "inches" })
    }
}

/// Inches, with no trailing zeros and no unit.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let mils = self.0.unsigned_abs();
        let text = format!("{sign}{}.{:03}", mils / 1000, mils % 1000);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Add for Length {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Length {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Length {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Length {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Length {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i32> for Length {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Div<i32> for Length {
    type Output = Self;
    #[inline]
    fn div(self, parts: i32) -> Self {
        Self(self.0.saturating_div(parts))
    }
}
