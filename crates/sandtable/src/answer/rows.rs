//! Chooses the rows of a table or chart, so that any distribution fits on a page.

use sandtable_dice::{Kind, Program, likely_range};
use sandtable_playtest::scale::Bands;

use super::Answer;
use crate::output::text::band_name;

/// More values than this, once the tails are folded, are gathered into bands.
const MOST_ROWS: usize = 100;
const BANDS: u32 = 40;

/// One field of an answer.
pub(crate) struct Column {
    /// Each value, rising, with its chance.
    chances: Vec<(i64, f64)>,
}

/// One value, a band of them, or a tail.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Column {
    /// `answer` has one field.
    pub(crate) fn new(answer: &Answer) -> Self {
        Self { chances: answer.outcomes().into_iter().map(|(value, p)| (value[0], p)).collect() }
    }

    /// Where a value is among the answer's outcomes.
    pub(crate) fn position(&self, value: i64) -> Option<usize> {
        self.chances.binary_search_by_key(&value, |it| it.0).ok()
    }

    fn between(&self, low: i64, high: i64) -> f64 {
        let start = self.chances.partition_point(|&(value, _)| value < low);
        let end = self.chances.partition_point(|&(value, _)| value <= high);
        self.chances[start..end].iter().fold(0.0, |sum, (_, p)| sum + p)
    }

    pub(crate) fn chance(&self, row: &Row) -> f64 {
        self.between(row.low, row.high)
    }

    pub(crate) fn at_least(&self, row: &Row) -> f64 {
        self.between(row.low, i64::MAX)
    }

    pub(crate) fn at_most(&self, row: &Row) -> f64 {
        self.between(i64::MIN, row.high)
    }
}

/// Rows that between them hold every value of all these columns.
pub(crate) fn rows(program: &Program, kind: Kind, columns: &[&Column]) -> Vec<Row> {
    let mut values: Vec<i64> = columns.iter().flat_map(|it| &it.chances).map(|it| it.0).collect();
    values.sort_unstable();
    values.dedup();
    let single = |&value: &i64| Row { name: program.show(kind, value), low: value, high: value };
    if kind != Kind::Number || values.is_empty() {
        return values.iter().map(single).collect();
    }
    let (lows, highs): (Vec<_>, Vec<_>) =
        columns.iter().filter_map(|it| likely_range(&it.chances)).unzip();
    let below = values.iter().take_while(|value| Some(*value) < lows.iter().min()).count();
    let above = values.iter().rev().take_while(|value| Some(*value) > highs.iter().max()).count();
    // A tail of one value is no shorter for being folded.
    let [below, above] = [below, above].map(|count| if count > 1 { count } else { 0 });
    let middle = &values[below..values.len() - above];
    let rows = match middle {
        [low, .., high] if middle.len() > MOST_ROWS => band_rows(&values, *low, *high),
        _ => middle.iter().map(single).collect(),
    };
    with_tails(&values, rows)
}

/// Bands that take in `low..=high`. One at an end is narrower only if the values stop there.
fn band_rows(values: &[i64], low: i64, high: i64) -> Vec<Row> {
    let band = |(low, high): (i64, i64)| {
        let (low, high) = (low.max(values[0]), high.min(values[values.len() - 1]));
        Row { name: band_name((low, high)), low, high }
    };
    Bands::new(low, high, BANDS).ends().map(band).collect()
}

/// Adds a row at each end for any values that lie beyond it.
fn with_tails(values: &[i64], mut rows: Vec<Row>) -> Vec<Row> {
    let (low, high) = (rows[0].low, rows[rows.len() - 1].high);
    if let Some(&below) = values.iter().rfind(|&&value| value < low) {
        rows.insert(0, Row { name: format!("{below} or less"), low: i64::MIN, high: below });
    }
    let above = values.iter().find(|&&value| value > high);
    rows.extend(above.map(|&low| Row { name: format!("{low} or more"), low, high: i64::MAX }));
    rows
}

/// Adds the numbers that cannot come up, such as 6 on an exploding die, so that a chart's axis is
/// evenly spaced. Where they would be too many, the rows are left as they are.
pub(crate) fn with_gaps(mut rows: Vec<Row>) -> Vec<Row> {
    let is_tail = |row: &&Row| row.low == i64::MIN || row.high == i64::MAX;
    let middle = rows.iter().filter(|row| !is_tail(row));
    let values: Option<Vec<i64>> = middle.map(|it| (it.low == it.high).then_some(it.low)).collect();
    let Some(values @ [low, .., high]) = values.as_deref() else { return rows };
    let step = values.iter().map(|value| value.abs_diff(*low)).fold(0, common_factor);
    if high.abs_diff(*low) / step < MOST_ROWS as u64 {
        let gaps = (*low..*high).step_by(step as usize).filter(|value| !values.contains(value));
        rows.extend(gaps.map(|value| Row { name: value.to_string(), low: value, high: value }));
        rows.sort_by_key(|row| row.low);
    }
    rows
}

fn common_factor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows_of(chances: impl IntoIterator<Item = (i64, f64)>) -> Vec<String> {
        let column = Column { chances: chances.into_iter().collect() };
        let (program, _) = Program::expression("1").unwrap();
        let rows = rows(&program, Kind::Number, &[&column]);
        let shown: f64 = rows.iter().map(|row| column.chance(row)).sum();
        assert!((shown - column.between(i64::MIN, i64::MAX)).abs() < 1e-12, "some chance is lost");
        rows.into_iter().map(|row| row.name).collect()
    }

    #[test]
    fn a_long_tail_is_folded_where_it_has_one_chance_in_twenty_thousand() {
        let rows = rows_of((1..=40).map(|value| (value, 0.5_f64.powi(value as i32))));
        assert_eq!(rows[..2], ["1", "2"]);
        assert_eq!(rows[14..], ["15", "16 or more"]);
    }

    #[test]
    fn a_hundred_values_are_listed_and_a_thousand_are_banded() {
        assert_eq!(rows_of((1..=100).map(|value| (value, 0.01))).len(), 100);
        assert_eq!(rows_of((1..=1000).map(|value| (value, 0.001)))[..2], ["1 to 49", "50 to 99"]);
    }

    #[test]
    fn a_band_beside_a_tail_is_as_wide_as_the_rest() {
        let chance = |value| if (103..=396).contains(&value) { 0.003 } else { 1e-7 };
        let rows = rows_of((0..500).map(|value| (value, chance(value))));
        assert_eq!(rows[..2], ["99 or less", "100 to 109"]);
        assert_eq!(rows[rows.len() - 2..], ["390 to 399", "400 or more"]);
    }

    #[test]
    fn gaps_are_filled_at_the_values_own_spacing_unless_there_are_too_many() {
        let filled = |values: &[i64]| -> Vec<i64> {
            let row = |&value: &i64| Row { name: String::new(), low: value, high: value };
            with_gaps(values.iter().map(row).collect()).iter().map(|row| row.low).collect()
        };
        assert_eq!(filled(&[4, 5, 7]), [4, 5, 6, 7]);
        assert_eq!(filled(&[-10, 10, 40]), [-10, 0, 10, 20, 30, 40]);
        for values in [&[7][..], &[1, 2, 1000], &[i64::MIN + 1, 1, i64::MAX - 1]] {
            assert_eq!(filled(values), values);
        }
    }

    #[test]
    fn one_likely_value_stands_between_its_tails() {
        let spike = |at| (0..30).map(move |value| (value, if value == at { 0.9999 } else { 1e-6 }));
        assert_eq!(rows_of(spike(10)), ["9 or less", "10", "11 or more"]);
        assert_eq!(rows_of(spike(0)), ["0", "1 or more"]);
        assert_eq!(rows_of(spike(29)), ["28 or less", "29"]);
    }

    #[test]
    fn rows_hold_every_value_when_nearly_everything_was_cut() {
        assert_eq!(rows_of((0..30).map(|value| (value, 1e-6))).len(), 30);
        assert_eq!(rows_of((0..30).map(|value| (value, 2e-5))).len(), 30);
        assert_eq!(rows_of([]).len(), 0);
    }
}
