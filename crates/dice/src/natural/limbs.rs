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

/// `total += other` over the length of `other`, giving the carry.
#[inline]
pub(super) fn add_plain_row(total: &mut [u64], other: &[u64]) -> u64 {
    let mut carry = false;
    for (total, &limb) in total.iter_mut().zip(other) {
        (*total, carry) = total.carrying_add(limb, carry);
    }
    carry.into()
}

/// `total -= other`, for rows of one length.
#[inline]
pub(super) fn subtract_plain_row(total: &mut [u64], other: &[u64]) {
    let mut borrow = false;
    for (total, &limb) in total.iter_mut().zip(other) {
        (*total, borrow) = total.borrowing_sub(limb, borrow);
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

/// `limbs * above / below`, which must be whole, in one limb more. The division is as `divide_row`,
/// and takes each limb of the product as it comes.
pub(super) fn scaled_row(limbs: &[u64], above: u64, below: u64) -> Vec<u64> {
    let shared = (above | below).trailing_zeros();
    let (above, twos) = (above >> shared, below.trailing_zeros() - shared);
    let odd = below >> below.trailing_zeros();
    let (inverse, mut carry, mut borrow) = (inverse(odd), 0, 0);
    let mut next = |limb: u64| {
        let wide = u128::from(limb) * u128::from(above) + u128::from(carry);
        let (rest, under) = (wide as u64).overflowing_sub(borrow);
        let digit = rest.wrapping_mul(inverse);
        carry = (wide >> 64) as u64;
        borrow = ((u128::from(digit) * u128::from(odd)) >> 64) as u64 + u64::from(under);
        digit
    };
    let mut scaled = Vec::with_capacity(limbs.len() + 1);
    scaled.extend(limbs.iter().map(|&limb| next(limb)));
    scaled.push(next(0));
    shift_row(&mut scaled, twos);
    scaled
}

/// How many limbs there are below any zeros on top.
#[inline]
pub(super) fn significant(limbs: &[u64]) -> usize {
    limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)
}
