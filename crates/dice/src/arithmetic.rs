//! The operators on numbers, shared by const folding, the roller and the solver.

use crate::fault::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is an operator")]
pub enum Compare {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Compare {
    /// Whether it holds of two numbers.
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Compare::Equal => left == right,
            Compare::NotEqual => left != right,
            Compare::Less => left < right,
            Compare::AtMost => left <= right,
            Compare::Greater => left > right,
            Compare::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is an operator")]
pub enum Unary {
    Negate,
    Not,
    Abs,
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, value: i64) -> Result<i64, Fault> {
        match self {
            Unary::Negate => value.checked_neg(),
            Unary::Not => Some(i64::from(value == 0)),
            Unary::Abs => value.checked_abs(),
        }
        .ok_or(Fault::Overflow)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is an operator")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideUp,
    Remainder,
    Min,
    Max,
    Compare(Compare),
}

impl Binary {
    /// The result, unless it overflows or divides by zero.
    #[inline]
    pub fn checked(self, left: i64, right: i64) -> Option<i64> {
        self.apply(left, right).ok()
    }

    #[inline]
    pub(crate) fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        match self {
            Binary::Add => left.checked_add(right).ok_or(Fault::Overflow),
            Binary::Subtract => left.checked_sub(right).ok_or(Fault::Overflow),
            Binary::Multiply => left.checked_mul(right).ok_or(Fault::Overflow),
            Binary::Divide => Ok(divide(left, right)?.0),
            Binary::DivideUp => divide(left, right).map(|(down, rest)| down + i64::from(rest != 0)),
            Binary::Remainder if right == -1 => Ok(0),
            Binary::Remainder => Ok(divide(left, right)?.1),
            Binary::Min => Ok(left.min(right)),
            Binary::Max => Ok(left.max(right)),
            Binary::Compare(compare) => Ok(i64::from(compare.holds(left, right))),
        }
    }
}

/// The quotient rounded down, and the remainder that goes with it.
fn divide(left: i64, right: i64) -> Result<(i64, i64), Fault> {
    if right == 0 {
        return Err(Fault::DivideByZero);
    }
    let quotient = left.checked_div(right).ok_or(Fault::Overflow)?;
    let rest = left % right;
    let rounded_up = rest != 0 && (rest < 0) != (right < 0);
    Ok(if rounded_up { (quotient - 1, rest + right) } else { (quotient, rest) })
}

pub(crate) fn clamp(value: i64, lo: i64, hi: i64) -> Result<i64, Fault> {
    if lo > hi { Err(Fault::Clamp(lo, hi)) } else { Ok(value.clamp(lo, hi)) }
}

/// A pool has no order, so only its final total can overflow.
pub(crate) fn total(values: impl Iterator<Item = i64>) -> Result<i64, Fault> {
    i64::try_from(values.map(i128::from).sum::<i128>()).map_err(|_| Fault::Overflow)
}
