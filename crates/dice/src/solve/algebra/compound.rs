//! Sums of copies that are not one plain power: of two tables, or of a random number of copies.

use std::rc::Rc;

use super::combine::{coefficients, is_dense};
use super::{Algebra, Table, Weight, any_of, either};
use crate::arithmetic::Binary;
use crate::solve::meter::Solved;

/// With fewer copies or counts than this, the plain way is as quick.
const FEW: u64 = 8;

impl<W: Weight> Algebra<W> {
    /// The sum of so many copies of one table and so many of another, as in `500d8 + 300d4`.
    pub(in crate::solve) fn sum_of_powers(
        &mut self,
        (a, m): (&Rc<Table<W>>, u64),
        (b, n): (&Rc<Table<W>>, u64),
    ) -> Solved<Table<W>> {
        if W::EXACT && m.min(n) >= FEW && is_dense(a) && is_dense(b) {
            let ((a_low, a_high), (b_low, b_high)) = (a.bounds(0), b.bounds(0));
            let low = Binary::Add.apply(a_low * m as i64, b_low * n as i64)?;
            let high = Binary::Add.apply(a_high * m as i64, b_high * n as i64)?;
            let scale = a.scale.pow(m).times(&b.scale.pow(n));
            self.make_room(high.abs_diff(low) as f64, 1, 0.75 * self.limbs(&scale))?;
            let (p, q) = (coefficients(a), coefficients(b));
            if let Some(weights) = W::product_of_powers([(&p, m), (&q, n)], &self.meter)? {
                let cut = either(any_of(m, a.cut), any_of(n, b.cut));
                return Ok(self
                    .polynomial(weights, |index| low + index as i64, scale)?
                    .with_cut(cut));
            }
        }
        let (a, b) = (self.power(a, m)?, self.power(b, n)?);
        self.sum(&a, &b)
    }

    /// The sum of a random number of copies of a table, by Horner's rule, which multiplies only by
    /// that table's small weights. Gives nothing unless counts and values both lie close together.
    pub(in crate::solve) fn compound(
        &mut self,
        counts: &Table<W>,
        each: &Rc<Table<W>>,
    ) -> Solved<Option<Table<W>>> {
        let ((fewest, most), (low, high)) = (counts.bounds(0), each.bounds(0));
        let near_zero = low >= 0 && high < 4 * each.len() as i64;
        if (counts.len() as u64) < FEW || !is_dense(counts) || !near_zero || each.cut > 0.0 {
            return Ok(None);
        }
        let mut base = vec![W::zero(); low as usize];
        base.extend(coefficients(each));
        let (steps, whole) = ((most - fewest) as u64, self.whole(&each.scale)?);
        let scale = counts.scale.times(&each.scale.pow(steps));
        let length = steps as f64 * high as f64;
        self.make_room(2.0 * length, 1, 0.75 * self.limbs(&scale))?;
        self.meter.foresee(3.0 * length * steps as f64, 0.0)?;
        let (mut sum, mut lift) = (vec![W::zero()], W::one());
        for (step, weight) in coefficients(counts).iter().rev().enumerate() {
            if step > 0 {
                W::convolve_in_place(&mut sum, &base, &self.meter)?;
                lift.multiply(&whole);
            }
            self.meter.spend(W::cost(weight.limbs(), lift.limbs()))?;
            sum[0].add_product(weight, &lift);
        }
        let mut table = self.polynomial(sum, |value| value as i64, scale)?;
        if fewest > 0 {
            let certain = self.power(each, fewest as u64)?;
            table = self.sum(&table, &certain)?;
        }
        Ok(Some(table.with_cut(counts.cut)))
    }
}
