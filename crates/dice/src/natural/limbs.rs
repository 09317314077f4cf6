//! Arithmetic on rows of 64-bit limbs, lowest first.

/// `total += long * factor` over the length of `long`, giving the carry.
#[inline]
pub(super) fn add_row(total: &mut [u64], long: &[u64], factor: u64) -> u64 {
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
pub(super) fn subtract_row(total: &mut [u64], long: &[u64], factor: u64) {
    let (row, above) = total.split_at_mut(long.len().min(total.len()));
    let mut borrow = 0;
    for (total, &limb) in row.iter_mut().zip(long) {
        let wide = u128::from(limb) * u128::from(factor) + u128::from(borrow);
        let (low, under) = total.overflowing_sub(wide as u64);
        (*total, borrow) = (low, (wide >> 64) as u64 + u64::from(under));
    }
    for total in above {
        let under;
        (*total, under) = total.overflowing_sub(borrow);
        if !under {
            return;
        }
        borrow = 1;
    }
}

/// Adds a carry in, giving what is left of it beyond the top.
#[inline]
pub(super) fn carry_through(total: &mut [u64], mut carry: u64) -> u64 {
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
#[inline]
pub(super) fn inverse(odd: u64) -> u64 {
    let five_bits = odd.wrapping_mul(3) ^ 2;
    (0..4).fold(five_bits, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x))))
}

/// `limbs *= factor`, giving the carry.
#[inline]
pub(super) fn multiply_row(limbs: &mut [u64], factor: u64) -> u64 {
    let mut carry = 0;
    for limb in limbs {
        let wide = u128::from(*limb) * u128::from(factor) + u128::from(carry);
        (*limb, carry) = (wide as u64, (wide >> 64) as u64);
    }
    carry
}

/// Moves all the bits down by fewer than 64 places.
#[inline]
pub(super) fn shift_row(limbs: &mut [u64], bits: u32) {
    if bits > 0 {
        let mut above = 0;
        for limb in limbs.iter_mut().rev() {
            (*limb, above) = (*limb >> bits | above, *limb << (64 - bits));
        }
    }
}

/// Divides by a number that goes in exactly. Working from the low end with the divisor's inverse,
/// this needs only multiplications (Hensel division).
#[inline]
pub(super) fn divide_row(limbs: &mut [u64], divisor: u64) {
    let twos = divisor.trailing_zeros();
    shift_row(limbs, twos);
    let odd = divisor >> twos;
    if odd > 1 {
        let (inverse, mut borrow) = (inverse(odd), 0);
        for limb in limbs {
            let (rest, under) = limb.overflowing_sub(borrow);
            *limb = rest.wrapping_mul(inverse);
            borrow = ((u128::from(*limb) * u128::from(odd)) >> 64) as u64 + u64::from(under);
        }
    }
}

/// How many limbs there are below any zeros on top.
#[inline]
pub(super) fn significant(limbs: &[u64]) -> usize {
    limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)
}
