//! The sum of many independent copies of one table.

use std::rc::Rc;

use super::{Algebra, Row, Scale, Table, TableBuilder, Weight};
use crate::distribution::careful_sum;
use crate::fault::Fault;
use crate::solve::meter::{Meter, Solved};

/// The chance of at least one of `count` independent things, each with the same chance.
pub(in crate::solve) fn any_of(count: u64, each: f64) -> f64 {
    if each > 0.0 && count > 0 { -(count as f64 * (-each.min(1.0)).ln_1p()).exp_m1() } else { 0.0 }
}

/// The values that one column of the sum can take: `low`, `low + step`, and so on.
struct Axis {
    low: i64,
    step: u64,
    length: f64,
}

impl Axis {
    fn new<W: Weight>(table: &Table<W>, column: usize, copies: u64) -> Self {
        let (low, high) = table.bounds(column);
        let step =
            table.column(column).fold(0, |step, value| gcd(step, value.abs_diff(low))).max(1);
        Self { low, step, length: (high.abs_diff(low) / step) as f64 * copies as f64 + 1.0 }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 1 || b == 0 { a } else { gcd(b, a % b) }
}

impl<W: Weight> Table<W> {
    /// Whether the sum of so many copies stays within 64 bits.
    pub(in crate::solve) fn fits(&self, copies: u64) -> bool {
        let fits = |value: i64| i64::try_from(i128::from(value) * i128::from(copies)).is_ok();
        copies <= 1 || self.values.iter().all(|&value| fits(value))
    }

    fn fingerprint(&self, copies: u64) -> Vec<u64> {
        let mut words = Vec::with_capacity(12 + self.values.len() + 2 * self.len());
        words.extend([copies, self.width as u64, self.len() as u64, self.cut.to_bits()]);
        words.extend(self.values.iter().map(|&value| value as u64));
        self.weights.iter().for_each(|weight| weight.write_limbs(&mut words));
        self.scale.write(&mut words);
        words
    }
}

impl<W: Weight> Algebra<W> {
    /// The table must be a whole law: its weights and its cut make one.
    pub(in crate::solve) fn power(
        &mut self,
        table: &Rc<Table<W>>,
        copies: u64,
    ) -> Solved<Rc<Table<W>>> {
        if copies == 1 {
            return Ok(table.clone());
        }
        let key = table.fingerprint(copies);
        self.meter.spend(40 + 2 * key.len())?;
        if let Some(power) = self.powers.get(&key) {
            return Ok(power.clone());
        }
        let power = Rc::new(self.new_power(table, copies)?);
        if self.meter.is_crowded() {
            self.forget_powers();
        } else {
            self.powers.insert(key, power.clone());
        }
        Ok(power)
    }

    fn new_power(&self, table: &Table<W>, copies: u64) -> Solved<Table<W>> {
        if copies == 0 {
            return self.point(&vec![0; table.width]);
        }
        if !table.fits(copies) {
            return Err(Fault::Overflow.into());
        }
        let mut base = self.select(table, &table.order())?;
        self.reduce(&mut base.weights, &mut base.scale);
        let mut power = self.best_method(&base, copies)?.with_cut(any_of(copies, table.cut));
        if !W::EXACT {
            // The base's rounding error is raised to the power too, but the total is known.
            let found = careful_sum(power.weights.iter().map(|w| w.over(&W::one())));
            let drift = (copies as f64 * (-table.cut).ln_1p()).exp() / found;
            if found > 0.0 {
                power.weights.iter_mut().for_each(|weight| weight.discount(drift));
            }
        }
        Ok(power)
    }

    /// Few distinct rows are best dealt out, and rows close together best treated as a polynomial.
    fn best_method(&self, base: &Table<W>, copies: u64) -> Solved<Table<W>> {
        let scale = base.scale.pow(copies);
        let (n, terms, limbs) = (copies as f64, base.len() as f64, self.limbs(&scale));
        self.make_room(n * (terms - 1.0).max(0.0) + 20.0, base.width, 0.75 * limbs)?;
        if base.len() <= 1 {
            let values =
                base.values.iter().map(|value| value.wrapping_mul(copies as i64)).collect();
            self.meter.spend(W::cost(limbs as usize, limbs as usize))?;
            let weights =
                base.weights.iter().map(|weight| weight.among(weight).pow(copies)).collect();
            return self.table(base.width, values, weights, scale);
        }
        let axes: Vec<Axis> =
            (0..base.width).map(|column| Axis::new(base, column, copies)).collect();
        let cells: f64 = axes.iter().map(|axis| axis.length).product();
        let deals: f64 = (1..base.len().min(2000)).map(|k| (n + k as f64) / k as f64).product();
        let deal_cost = deals * (60.0 + terms / 4.0 + 5.0 * limbs * base.limbs() as f64);
        let deal_cost = if base.len() > 200 { f64::INFINITY } else { deal_cost };
        let polynomial_cost = W::power_cost(terms, n, cells, limbs * base.limbs() as f64);
        let room = self.make_room(cells.min(deals), base.width, 0.75 * limbs);
        let room_for_cells = self.make_room(cells, base.width, 1.0);
        if base.len() > 2 && polynomial_cost < deal_cost && room.is_ok() && room_for_cells.is_ok() {
            let sparse = polynomial_cost > 1e9 && is_scattered(base, &axes, n);
            if !sparse {
                return self.by_polynomial(base, copies, &axes, scale);
            }
        }
        if self.meter.foresee(deal_cost, 0.0).is_ok() && (room.is_ok() || deals < 1e6) {
            return self.by_dealing(base, copies, deals as usize, scale);
        }
        if !is_scattered(base, &axes, n) {
            room?;
        }
        let fewest_rows = (1..=dimensions(base)).map(|k| (n + k as f64) / k as f64).product();
        self.make_room(fewest_rows, base.width, 0.5 * limbs)?;
        (1..copies).try_fold(self.select(base, &base.order())?, |total, _| self.sum(&total, base))
    }

    /// Numbers the cells of the box that the sum lies in, so that adding rows adds their numbers.
    fn by_polynomial(
        &self,
        base: &Table<W>,
        copies: u64,
        axes: &[Axis],
        scale: Scale,
    ) -> Solved<Table<W>> {
        let cell = |row: &[i64]| {
            axes.iter().zip(row).fold(0, |cell, (axis, &value)| {
                cell * axis.length as usize + (value.abs_diff(axis.low) / axis.step) as usize
            })
        };
        let first = cell(base.row(0));
        let mut coefficients = vec![W::zero(); cell(base.row(base.len() - 1)) - first + 1];
        for (row, weight) in base.rows() {
            coefficients[cell(row) - first] = weight.clone();
        }
        let mut weights = W::polynomial_power(&coefficients, copies, &self.meter)?;
        let count = weights.iter().filter(|weight| !weight.is_zero()).count();
        let mut values = vec![0; count * base.width];
        let cells = (0..weights.len()).filter(|&index| !weights[index].is_zero());
        for (row, index) in values.chunks_exact_mut(base.width).zip(cells) {
            let mut cell = (index + first * copies as usize) as u64;
            for (value, axis) in row.iter_mut().zip(axes).rev() {
                let steps = cell % axis.length as u64;
                *value = (axis.low * copies as i64).wrapping_add_unsigned(steps * axis.step);
                cell /= axis.length as u64;
            }
        }
        weights.retain(|weight| !weight.is_zero());
        self.table(base.width, values, weights, scale)
    }

    fn by_dealing(
        &self,
        base: &Table<W>,
        copies: u64,
        deals: usize,
        scale: Scale,
    ) -> Solved<Table<W>> {
        let mut before = vec![W::zero(); base.len()];
        for index in 1..base.len() {
            before[index] = W::sum([&before[index - 1], &base.weights[index - 1]]);
        }
        let tally = self.tally(base.width, deals);
        let distinct =
            base.len() == 2 || base.len() <= base.width + 1 && dimensions(base) + 1 == base.len();
        let mut dealer = Dealer { base, before, distinct, tally, meter: &self.meter };
        dealer.deal(base.len() - 1, copies, &vec![0; base.width], &W::one())?;
        dealer.tally.finish(scale)
    }
}

/// Whether the rows fill little of their box, so that their sums may fill little of theirs.
fn is_scattered<W: Weight>(base: &Table<W>, axes: &[Axis], copies: f64) -> bool {
    let cells: f64 = axes.iter().map(|axis| (axis.length - 1.0) / copies + 1.0).product();
    cells > 50.0 * base.len() as f64 || axes.len() > 3
}

/// At least how many dimensions the rows span. One row more than that can be picked so that every
/// way of dealing copies among them has its own sum. Arithmetic modulo a prime can only miss some.
fn dimensions<W: Weight>(base: &Table<W>) -> usize {
    const PRIME: i64 = (1 << 31) - 1;
    let mut basis: Vec<(usize, Row)> = Vec::new();
    for (row, _) in base.rows().take(1000) {
        let offset = |(value, first): (&i64, &i64)| (value % PRIME - first % PRIME) % PRIME;
        let mut row: Row = row.iter().zip(base.row(0)).map(offset).collect();
        for (pivot, known) in &basis {
            let lead = row[*pivot];
            for (value, other) in row.iter_mut().zip(known) {
                *value = (*value * known[*pivot] - other * lead) % PRIME;
            }
        }
        basis.extend(row.iter().position(|&value| value != 0).map(|pivot| (pivot, row)));
    }
    basis.len()
}

/// Lists the ways of dealing copies out among the rows of a table: a multinomial. Starting from the
/// highest row makes the sums of plain counts come in rising order.
struct Dealer<'a, W> {
    base: &'a Table<W>,
    /// For each row, the weight of those before it.
    before: Vec<W>,
    /// Whether every deal has a sum of its own, so that none need be looked up.
    distinct: bool,
    tally: TableBuilder<W>,
    meter: &'a Meter,
}

impl<W: Weight> Dealer<'_, W> {
    #[inline]
    fn note(&mut self, sum: &[i64], weight: W) -> Solved<()> {
        if self.distinct { self.tally.push(sum, weight) } else { self.tally.put(sum, weight) }
    }

    /// Deals what is left to the rows up to `index`. The sums fit, so wrapping on the way is harmless.
    fn deal(&mut self, index: usize, left: u64, sum: &[i64], weight: &W) -> Solved<()> {
        if left == 0 {
            return self.note(sum, weight.clone());
        }
        let (base, meter) = (self.base, self.meter);
        let (mut key, row) = (Row::from_slice(sum), base.row(index));
        let key = &mut key[..];
        if index == 1 {
            shift(key, base.row(0), left as i64);
            let step: Row = row.iter().zip(base.row(0)).map(|(a, b)| a.wrapping_sub(*b)).collect();
            return W::binomial(
                left,
                [&base.weights[1], &base.weights[0]],
                weight,
                meter,
                |ways| {
                    self.note(key, ways)?;
                    shift(key, &step, 1);
                    Ok(())
                },
            );
        }
        let ways = W::deal(left, &base.weights[index], &self.before[index], u64::MAX, meter)?;
        let _room = meter.lease(ways.iter().map(|ways| W::bytes(ways.limbs())).sum())?;
        for (count, ways) in (0..).zip(ways) {
            meter.spend(40 + W::cost(weight.limbs(), ways.limbs()))?;
            self.deal(index - 1, left - count, key, &weight.times(&ways))?;
            shift(key, row, 1);
        }
        Ok(())
    }
}

#[inline]
fn shift(sum: &mut [i64], row: &[i64], times: i64) {
    sum.iter_mut().zip(row).for_each(|(sum, by)| *sum = sum.wrapping_add(by.wrapping_mul(times)));
}
