//! Distinct rows of values, each with a weight.

use super::{Algebra, Keys, Row, Scale, Share, Weight};
use crate::fault::Fault;
use crate::solve::meter::{Lease, Solved};

/// What a table costs in bytes, and in work, before it has any rows.
const OVERHEAD: usize = 250;

/// Every row can happen. A table may have no columns, and then has at most one row.
pub(in crate::solve) struct Table<W> {
    pub(in crate::solve) width: usize,
    pub(in crate::solve) values: Vec<i64>,
    pub(in crate::solve) weights: Vec<W>,
    pub(in crate::solve) scale: Scale,
    /// The probability that was left open, where the table is the whole law of something.
    pub(in crate::solve) cut: f64,
    _lease: Lease,
}

impl<W: Weight> Table<W> {
    #[inline]
    pub(in crate::solve) fn len(&self) -> usize {
        self.weights.len()
    }

    #[inline]
    pub(in crate::solve) fn row(&self, index: usize) -> &[i64] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline]
    pub(in crate::solve) fn rows(&self) -> impl Iterator<Item = (&[i64], &W)> {
        self.weights.iter().enumerate().map(|(index, weight)| (self.row(index), weight))
    }

    pub(in crate::solve) fn column(&self, column: usize) -> impl Iterator<Item = i64> {
        self.values.iter().skip(column).step_by(self.width).copied()
    }

    /// The lowest and highest value in a column.
    pub(in crate::solve) fn bounds(&self, column: usize) -> (i64, i64) {
        let first = self.values.get(column).copied().unwrap_or(0);
        self.column(column).fold((first, first), |(lo, hi), v| (lo.min(v), hi.max(v)))
    }

    pub(in crate::solve) fn mass(&self) -> Share<W> {
        Share { weight: W::sum(&self.weights), scale: self.scale.clone() }
    }

    /// The limbs of the longest weight.
    pub(in crate::solve) fn limbs(&self) -> usize {
        if W::EXACT { self.weights.iter().map(W::limbs).max().unwrap_or(0) } else { 1 }
    }

    pub(in crate::solve) fn with_cut(self, cut: f64) -> Self {
        Self { cut, ..self }
    }

    /// The indices of the rows, in rising order of their values.
    pub(in crate::solve) fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        match self.width {
            1 => order.sort_unstable_by_key(|&index| self.values[index]),
            _ => order.sort_by(|&a, &b| self.row(a).cmp(self.row(b))),
        }
        order
    }

    /// Whether both are the same law, with their rows in the same order.
    pub(in crate::solve) fn is_like(&self, other: &Self) -> bool {
        (&self.values, &self.scale, self.cut) == (&other.values, &other.scale, other.cut)
            && self.weights == other.weights
    }

    pub(in crate::solve) fn sorted(mut self) -> Self {
        if !self.values.chunks_exact(self.width).is_sorted() {
            let order = self.order();
            self.values = order.iter().flat_map(|&index| self.row(index)).copied().collect();
            self.weights = order.iter().map(|&index| self.weights[index].take()).collect();
        }
        self
    }
}

/// A table being added up, in which equal rows merge.
pub(in crate::solve) struct TableBuilder<W> {
    width: usize,
    keys: Keys,
    weights: Vec<W>,
    lease: Lease,
}

impl<W: Weight> TableBuilder<W> {
    #[inline]
    fn entry(&mut self, row: &[i64], limbs: usize, cost: usize) -> Solved<&mut W> {
        self.lease.meter.spend(cost + self.keys.cost())?;
        let index = self.keys.intern(row);
        if index == self.weights.len() {
            self.lease.grow(self.keys.row_bytes() + W::bytes(limbs))?;
            self.weights.push(W::zero());
        }
        Ok(&mut self.weights[index])
    }

    #[inline]
    pub(in crate::solve) fn add(&mut self, row: &[i64], weight: &W) -> Solved<()> {
        self.entry(row, weight.limbs(), W::cost(weight.limbs(), 1))?.add(weight);
        Ok(())
    }

    /// As `add`, but a new row takes the weight over with no copy.
    #[inline]
    pub(in crate::solve) fn put(&mut self, row: &[i64], weight: W) -> Solved<()> {
        match self.entry(row, weight.limbs(), W::cost(weight.limbs(), 1))? {
            entry if entry.is_zero() => *entry = weight,
            entry => entry.add(&weight),
        }
        Ok(())
    }

    /// As `put`, for a row that is known to be new.
    #[inline]
    pub(super) fn push(&mut self, row: &[i64], weight: W) -> Solved<()> {
        self.lease.meter.spend(20 + 2 * self.width + weight.limbs())?;
        self.lease.grow(self.keys.row_bytes() + W::bytes(weight.limbs()))?;
        self.keys.push(row);
        self.weights.push(weight);
        Ok(())
    }

    #[inline]
    pub(in crate::solve) fn add_product(&mut self, row: &[i64], a: &W, b: &W) -> Solved<()> {
        self.entry(row, a.limbs() + b.limbs(), W::cost(a.limbs(), b.limbs()))?.add_product(a, b);
        Ok(())
    }

    pub(in crate::solve) fn finish(self, scale: Scale) -> Solved<Table<W>> {
        let Self { width, keys, weights, mut lease } = self;
        let values = keys.into_values();
        lease.meter.spend(OVERHEAD)?;
        lease.resize(bytes(&values, &weights))?;
        Ok(Table { width, values, weights, scale, cut: 0.0, _lease: lease })
    }
}

fn bytes<W: Weight>(values: &Vec<i64>, weights: &[W]) -> usize {
    OVERHEAD + 8 * values.capacity() + weights.iter().map(|w| W::bytes(w.limbs())).sum::<usize>()
}

impl<W: Weight> Algebra<W> {
    /// `rows` is a guess at how many there will be.
    pub(in crate::solve) fn tally(&self, width: usize, rows: usize) -> TableBuilder<W> {
        let rows = rows.min(4096);
        let (keys, weights) = (Keys::with_capacity(width, rows), Vec::with_capacity(rows));
        TableBuilder { width, keys, weights, lease: self.meter.empty_lease() }
    }

    /// The rows must be distinct.
    pub(in crate::solve) fn table(
        &self,
        width: usize,
        values: Vec<i64>,
        weights: Vec<W>,
        scale: Scale,
    ) -> Solved<Table<W>> {
        let bytes = bytes(&values, &weights);
        self.meter.spend(bytes / 2)?;
        Ok(Table { width, values, weights, scale, cut: 0.0, _lease: self.meter.lease(bytes)? })
    }

    /// Checks that there is room for a table before it is made.
    pub(in crate::solve) fn make_room(&self, rows: f64, width: usize, limbs: f64) -> Solved<()> {
        self.meter.foresee(0.0, rows * (8 * width + W::bytes(limbs.min(1e12) as usize)) as f64)
    }

    pub(in crate::solve) fn point(&self, row: &[i64]) -> Solved<Table<W>> {
        self.table(row.len(), row.to_vec(), vec![W::one()], Scale::default())
    }

    pub(in crate::solve) fn die(&mut self, sides: i64) -> Solved<Table<W>> {
        if sides < 1 {
            return Err(Fault::Sides(sides).into());
        }
        self.make_room(sides as f64, 1, 1.0)?;
        let Share { weight, scale } = self.reciprocal(&W::of(sides as u64))?;
        self.table(1, (1..=sides).collect(), vec![weight; sides as usize], scale)
    }

    /// Some of a table's rows, in a given order.
    pub(in crate::solve) fn select(&self, table: &Table<W>, rows: &[usize]) -> Solved<Table<W>> {
        let limbs = rows.get(rows.len() / 2).map_or(0, |&middle| table.weights[middle].limbs());
        self.make_room(rows.len() as f64, table.width, limbs as f64)?;
        let values = rows.iter().flat_map(|&index| table.row(index)).copied().collect();
        let weights = rows.iter().map(|&index| table.weights[index].clone()).collect();
        Ok(self.table(table.width, values, weights, table.scale.clone())?.with_cut(table.cut))
    }

    /// Some of a table's columns, in a given order.
    pub(in crate::solve) fn project(
        &self,
        table: &Table<W>,
        columns: &[usize],
    ) -> Solved<Table<W>> {
        let (mut tally, mut key) = (self.tally(columns.len(), table.len()), Row::new());
        for (row, weight) in table.rows() {
            key.clear();
            key.extend(columns.iter().map(|&column| row[column]));
            tally.add(&key, weight)?;
        }
        Ok(tally.finish(table.scale.clone())?.with_cut(table.cut))
    }
}
