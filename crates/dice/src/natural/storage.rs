//! Where a whole number keeps its limbs: in line while they are few, and then on the heap.

use std::hash::{Hash, Hasher};

use super::limbs::{
    add_plain_row, add_row, divide_row, multiply_row, scaled_row, significant, subtract_plain_row,
    subtract_row,
};

const IN_LINE: usize = 4;

/// Limbs from the lowest up, with no zero at the top.
#[derive(Debug)]
pub(crate) struct Natural(Limbs);

#[derive(Debug)]
enum Limbs {
    /// How many are in use. The others are zero, so arithmetic may run over all of them.
    InLine(u8, [u64; IN_LINE]),
    Heap(Vec<u64>),
}

impl Default for Natural {
    #[inline]
    fn default() -> Self {
        0.into()
    }
}

impl From<u64> for Natural {
    #[inline]
    fn from(value: u64) -> Self {
        Self(Limbs::InLine(u8::from(value != 0), [value, 0, 0, 0]))
    }
}

impl Clone for Natural {
    #[inline]
    fn clone(&self) -> Self {
        match &self.0 {
            Limbs::InLine(length, limbs) => Self(Limbs::InLine(*length, *limbs)),
            Limbs::Heap(limbs) => Self::from_limbs(limbs),
        }
    }
}

impl PartialEq for Natural {
    fn eq(&self, other: &Self) -> bool {
        self.limbs() == other.limbs()
    }
}

impl Eq for Natural {}

impl Hash for Natural {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.limbs().hash(state);
    }
}

impl Natural {
    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        let limbs = &limbs[..significant(limbs)];
        if limbs.len() > IN_LINE {
            return Self(Limbs::Heap(limbs.to_vec()));
        }
        let padded = std::array::from_fn(|index| limbs.get(index).copied().unwrap_or(0));
        Self(Limbs::InLine(limbs.len() as u8, padded))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Limbs::InLine(length, _) => usize::from(*length),
            Limbs::Heap(limbs) => limbs.len(),
        }
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(crate) fn limbs(&self) -> &[u64] {
        match &self.0 {
            Limbs::InLine(length, limbs) => &limbs[..IN_LINE.min(usize::from(*length))],
            Limbs::Heap(limbs) => limbs,
        }
    }

    #[inline]
    pub(super) fn limbs_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Limbs::InLine(length, limbs) => &mut limbs[..IN_LINE.min(usize::from(*length))],
            Limbs::Heap(limbs) => limbs,
        }
    }

    /// Makes it zero, but keeps its room.
    #[inline]
    pub(crate) fn clear(&mut self) {
        match &mut self.0 {
            Limbs::InLine(..) => *self = Self::default(),
            Limbs::Heap(limbs) => limbs.clear(),
        }
    }

    #[inline]
    pub(super) fn trim(&mut self) {
        match &mut self.0 {
            Limbs::InLine(length, limbs) => *length = significant(limbs) as u8,
            Limbs::Heap(limbs) => limbs.truncate(significant(limbs)),
        }
    }

    /// All the limbs, with zeros on top if there were fewer than wanted.
    #[inline]
    pub(super) fn at_least(&mut self, wanted: usize) -> &mut [u64] {
        match &mut self.0 {
            Limbs::InLine(length, _) if wanted <= IN_LINE => *length = (*length).max(wanted as u8),
            Limbs::Heap(limbs) if wanted <= limbs.len() => {}
            _ => self.grow(wanted),
        }
        self.limbs_mut()
    }

    /// Leaves a little room, where doubling would waste half of the solver's memory.
    fn grow(&mut self, length: usize) {
        match &mut self.0 {
            Limbs::Heap(limbs) if length <= limbs.capacity() => limbs.resize(length, 0),
            _ => {
                let mut limbs = Vec::with_capacity(length + 1 + length / 16);
                limbs.extend_from_slice(self.limbs());
                limbs.resize(length, 0);
                self.0 = Limbs::Heap(limbs);
            }
        }
    }

    #[inline]
    pub(super) fn put_on_top(&mut self, carry: u64) {
        if carry != 0 {
            let top = self.len();
            self.at_least(top + 1)[top] = carry;
        }
    }

    /// Times a fraction that leaves it whole.
    #[inline]
    pub(crate) fn scaled(&self, above: u64, below: u64) -> Self {
        if let Limbs::InLine(_, mut limbs) = self.0
            && multiply_row(&mut limbs, above) == 0
        {
            divide_row(&mut limbs, below);
            return Self(Limbs::InLine(significant(&limbs) as u8, limbs));
        }
        let mut limbs = scaled_row(self.limbs(), above, below);
        limbs.truncate(significant(&limbs));
        Self(Limbs::Heap(limbs))
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        let (Limbs::InLine(length, total), Limbs::InLine(_, limbs)) = (&mut self.0, &other.0)
        else {
            return self.add_long(other.limbs());
        };
        let carry = add_plain_row(total, limbs);
        *length = if carry == 0 { significant(total) } else { IN_LINE } as u8;
        self.put_on_top(carry);
    }

    /// The other must be no larger.
    #[inline]
    pub(crate) fn subtract(&mut self, other: &Self) {
        let (Limbs::InLine(length, total), Limbs::InLine(_, limbs)) = (&mut self.0, &other.0)
        else {
            return self.subtract_long(other.limbs());
        };
        subtract_plain_row(total, limbs);
        *length = significant(total) as u8;
    }

    fn subtract_long(&mut self, other: &[u64]) {
        subtract_row(self.limbs_mut(), other, 1);
        self.trim();
    }

    /// Adds `other * factor` with no loop, if all of it is in line. Tells whether it was.
    #[inline]
    pub(super) fn add_multiple_in_line(&mut self, other: &Self, factor: u64) -> bool {
        let (Limbs::InLine(length, total), Limbs::InLine(used, other)) = (&mut self.0, &other.0)
        else {
            return false;
        };
        if *length | *used <= 1 {
            (total[0], total[1]) = other[0].carrying_mul(factor, total[0]);
            *length = significant(&total[..2]) as u8;
            return true;
        }
        let carry = add_row(total, other, factor);
        *length = if carry == 0 { significant(total) } else { IN_LINE } as u8;
        self.put_on_top(carry);
        true
    }
}
