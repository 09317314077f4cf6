//! Combining independent tables, and mixing alternatives.

use std::borrow::Borrow;

use super::{Algebra, Row, Scale, Share, Table, Weight};
use crate::arithmetic::Binary;
use crate::fault::Fault;
use crate::solve::meter::Solved;

/// The chance of at least one of two independent things.
pub(in crate::solve) fn either(a: f64, b: f64) -> f64 {
    a + b - a * b
}

impl<W: Weight> Algebra<W> {
    /// Every row of one beside every row of the other.
    pub(in crate::solve) fn join(&self, a: &Table<W>, b: &Table<W>) -> Solved<Table<W>> {
        let (width, rows) = (a.width + b.width, a.len() as f64 * b.len() as f64);
        self.make_room(rows, width, (a.limbs() + b.limbs()) as f64)?;
        self.meter.spend(rows as usize * W::cost(a.limbs(), b.limbs()))?;
        let mut values = Vec::with_capacity(rows as usize * width);
        let mut weights = Vec::with_capacity(rows as usize);
        for (left, left_weight) in a.rows() {
            for (right, right_weight) in b.rows() {
                values.extend(left.iter().chain(right));
                weights.push(left_weight.times(right_weight));
            }
        }
        Ok(self
            .table(width, values, weights, a.scale.times(&b.scale))?
            .with_cut(either(a.cut, b.cut)))
    }

    /// One of several tables, each with its chance of being the one.
    pub(in crate::solve) fn mix<T: Borrow<Table<W>>>(
        &self,
        width: usize,
        parts: &[(Share<W>, T)],
    ) -> Solved<Table<W>> {
        let (mut scale, mut rows, mut cut) = (Scale::default(), 0, 0.0);
        for (share, table) in parts {
            scale.cover(&share.scale.times(&table.borrow().scale));
            rows += table.borrow().len();
        }
        let mut tally = self.tally(width, rows);
        for (share, table) in parts {
            let table = table.borrow();
            let mut factor = self.lift(&share.scale.times(&table.scale), &scale)?;
            factor.multiply(&share.weight);
            for (row, weight) in table.rows() {
                tally.add_product(row, weight, &factor)?;
            }
            if table.cut > 0.0 {
                cut += self.probability(share)? * table.cut;
            }
        }
        Ok(tally.finish(scale)?.with_cut(cut))
    }

    /// The sum of two independent rows, column by column.
    pub(in crate::solve) fn sum(&self, a: &Table<W>, b: &Table<W>) -> Solved<Table<W>> {
        let (scale, cut) = (a.scale.times(&b.scale), either(a.cut, b.cut));
        if a.len().min(b.len()) > 4 && is_dense(a) && is_dense(b) {
            let ((a_low, a_high), (b_low, b_high)) = (a.bounds(0), b.bounds(0));
            let low = Binary::Add.apply(a_low, b_low)?;
            Binary::Add.apply(a_high, b_high)?;
            let product = W::convolve(&coefficients(a), &coefficients(b), &self.meter)?;
            return Ok(self.polynomial(product, |index| low + index as i64, scale)?.with_cut(cut));
        }
        self.meter.foresee(a.len() as f64 * b.len() as f64 * 15.0, 0.0)?;
        let (mut tally, mut key) = (self.tally(a.width, a.len() + b.len()), Row::new());
        for (left, left_weight) in a.rows() {
            for (right, right_weight) in b.rows() {
                key.clear();
                for (left, right) in left.iter().zip(right) {
                    key.push(left.checked_add(*right).ok_or(Fault::Overflow)?);
                }
                tally.add_product(&key, left_weight, right_weight)?;
            }
        }
        Ok(tally.finish(scale)?.with_cut(cut))
    }

    /// The table of one column whose weights are a polynomial's coefficients.
    pub(in crate::solve) fn polynomial(
        &self,
        mut weights: Vec<W>,
        value: impl Fn(usize) -> i64,
        scale: Scale,
    ) -> Solved<Table<W>> {
        let values = (0..weights.len()).filter(|&i| !weights[i].is_zero()).map(value).collect();
        weights.retain(|weight| !weight.is_zero());
        self.table(1, values, weights, scale)
    }

    /// The table of one column with its sign changed, unless that overflows.
    pub(in crate::solve) fn negated(&self, table: &Table<W>) -> Solved<Option<Table<W>>> {
        let values: Option<_> = table.values.iter().map(|value| value.checked_neg()).collect();
        let Some(values) = values else { return Ok(None) };
        let negated = self.table(1, values, table.weights.clone(), table.scale.clone())?;
        Ok(Some(negated.with_cut(table.cut)))
    }

    /// A comparison, `min` or `max` of two independent numbers, without trying every pair.
    pub(in crate::solve) fn operate(
        &self,
        op: Binary,
        a: &Table<W>,
        b: &Table<W>,
    ) -> Solved<Option<Table<W>>> {
        let mut tally = self.tally(1, 2);
        match op {
            Binary::Compare(compare) => self.against(a, b, |_, weight, others| {
                let mut sides = [-1, 0, 1].into_iter().zip(others).filter(|side| !side.1.is_zero());
                sides.try_for_each(|(side, others)| {
                    tally.add_product(&[i64::from(compare.holds(0, side))], weight, others)
                })
            })?,
            Binary::Min | Binary::Max => {
                for (own, other, wins_ties) in [(a, b, true), (b, a, false)] {
                    self.against(own, other, |value, weight, [below, equal, above]| {
                        let mut beaten =
                            if op == Binary::Max { below.clone() } else { above.clone() };
                        if wins_ties {
                            beaten.add(equal);
                        }
                        if beaten.is_zero() {
                            Ok(())
                        } else {
                            tally.add_product(&[value], weight, &beaten)
                        }
                    })?;
                }
            }
            _ => return Ok(None),
        }
        tally.finish(a.scale.times(&b.scale)).map(Some)
    }

    /// Visits each value of `own` with the weight of `other` below it, equal to it and above it.
    fn against(
        &self,
        own: &Table<W>,
        other: &Table<W>,
        mut visit: impl FnMut(i64, &W, [&W; 3]) -> Solved<()>,
    ) -> Solved<()> {
        let _room = self.meter.lease(other.len() * (8 + W::bytes(other.limbs())))?;
        self.meter.spend((own.len() + other.len()) * (40 + 3 * other.limbs()))?;
        let order = other.order();
        let mut from = vec![W::zero(); order.len() + 1];
        for (place, &index) in order.iter().enumerate().rev() {
            from[place] = from[place + 1].clone();
            from[place].add(&other.weights[index]);
        }
        let (mut below, mut place, none) = (W::zero(), 0, W::zero());
        for index in own.order() {
            let value = own.values[index];
            while let Some(&lower) = order.get(place).filter(|&&i| other.values[i] < value) {
                below.add(&other.weights[lower]);
                place += 1;
            }
            let equal = order.get(place).filter(|&&i| other.values[i] == value);
            let above = &from[place + usize::from(equal.is_some())];
            visit(
                value,
                &own.weights[index],
                [&below, equal.map_or(&none, |&i| &other.weights[i]), above],
            )?;
        }
        Ok(())
    }
}

pub(super) fn is_dense<W: Weight>(table: &Table<W>) -> bool {
    let span = |(low, high): (i64, i64)| high.abs_diff(low);
    table.width == 1 && span(table.bounds(0)) < 8 * table.len() as u64
}

pub(super) fn coefficients<W: Weight>(table: &Table<W>) -> Vec<W> {
    let (low, high) = table.bounds(0);
    let mut coefficients = vec![W::zero(); (high - low) as usize + 1];
    for (row, weight) in table.rows() {
        coefficients[(row[0] - low) as usize] = weight.clone();
    }
    coefficients
}
