//! The settings that a balance may change, and the values that each may take.

use itertools::Itertools;
use sandtable_dice::{Kind, Setting};
use sandtable_text::Diagnostic;

use crate::chance::Chance;
use crate::{Axis, Version};

const MOST_SETTINGS: usize = 8;
const MOST_VALUES: usize = 10_000;

/// A list of values is checked one by one if it is no longer than this, and otherwise at its ends.
const MOST_CHECKED: usize = 12;

/// For each setting, the place of its value.
pub(super) type Point = Vec<usize>;

pub(super) struct Dial {
    pub(super) name: String,
    /// Numbers are in rising order.
    pub(super) values: Vec<String>,
    /// Whether its values are names, which lie in no order.
    pub(super) is_choice: bool,
    /// Where each value lies, from 0 to 1.
    places: Vec<f64>,
    /// The value that is nearest to the scenario's own.
    present: usize,
}

pub(super) struct Grid(pub(super) Vec<Dial>);

impl Dial {
    fn new(text: &str, version: &Version) -> Result<Self, Diagnostic> {
        let axis = Axis::read(text, MOST_VALUES)?.ok_or_else(|| {
            Diagnostic::new(format!("`{text}` has more than the limit of 10,000 values"))
                .help("give it a step, as in `0..100000:100`")
        })?;
        let (name, mut values) =
            (axis.setting.clone(), axis.values().iter().unique().cloned().collect_vec());
        let read = |value: &String| {
            let found = version.beside(&[Setting::new(&name, value)])?.constant(&name);
            found.ok_or_else(|| Diagnostic::new(format!("there is no setting called `{name}`")))
        };
        let kind = read(&values[0])?.0;
        let unit = if kind == Kind::Length { 1000 } else { 1 };
        let is_long = values.len() > MOST_CHECKED;
        let number = |value: &String| match value.parse::<i64>() {
            Ok(number) if is_long => Ok(number.saturating_mul(unit)),
            _ => read(value).map(|it| it.1),
        };
        let numbers = values.iter().map(number).collect::<Result<Vec<_>, _>>()?;
        let sorted = numbers.into_iter().zip(values).sorted().dedup_by(|a, b| a.0 == b.0);
        let numbers: Vec<i64>;
        (numbers, values) = sorted.unzip();
        let [low, high] = [0, values.len() - 1].map(|end| numbers[end] as f64);
        [0, values.len() - 1].into_iter().try_for_each(|end| read(&values[end]).map(drop))?;
        let own = version.constant(&name).map_or(0, |it| it.1);
        Ok(Self {
            is_choice: matches!(kind, Kind::Enum(_) | Kind::Truth),
            places: numbers.iter().map(|&it| (it as f64 - low) / (high - low).max(1.0)).collect(),
            present: numbers.iter().position_min_by_key(|it| it.abs_diff(own)).unwrap_or(0),
            name,
            values,
        })
    }

    fn gap(&self, a: usize, b: usize) -> f64 {
        if self.is_choice { f64::from(a != b) } else { (self.places[a] - self.places[b]).abs() }
    }
}

impl Grid {
    pub(super) fn new(settings: &[String], version: &Version) -> Result<Self, Diagnostic> {
        if !(1..=MOST_SETTINGS).contains(&settings.len()) {
            return Err(Diagnostic::new(format!(
                "a balance takes from 1 to {MOST_SETTINGS} settings"
            )));
        }
        let dials =
            settings.iter().map(|it| Dial::new(it, version)).collect::<Result<Vec<_>, _>>()?;
        match dials.iter().map(|it| &it.name).duplicates().next() {
            Some(name) => Err(Diagnostic::new(format!("`{name}` is given twice"))
                .help("give all its values in one list, with commas between")),
            None => Ok(Self(dials)),
        }
    }

    pub(super) fn settings(&self, point: &Point) -> Vec<Setting> {
        self.0
            .iter()
            .zip(point)
            .map(|(dial, &at)| Setting::new(&dial.name, &dial.values[at]))
            .collect()
    }

    /// The point that is nearest to the scenario as it stands.
    pub(super) fn present(&self) -> Point {
        self.0.iter().map(|it| it.present).collect()
    }

    /// The square of the distance between two points, where the whole range of a setting is 1.
    pub(super) fn apart(&self, a: &Point, b: &Point) -> f64 {
        let gaps = self.0.iter().zip(a.iter().zip(b)).map(|(dial, (&a, &b))| dial.gap(a, b));
        gaps.map(|gap| gap * gap).sum()
    }

    /// How far two points lie the same way from the middle.
    pub(super) fn aligned(&self, a: &Point, b: &Point) -> f64 {
        let numbers = self.0.iter().zip(a.iter().zip(b)).filter(|it| !it.0.is_choice);
        numbers.map(|(dial, (&a, &b))| (dial.places[a] - 0.5) * (dial.places[b] - 0.5)).sum()
    }

    /// So many points, which take each setting evenly from end to end (a Latin hypercube).
    pub(super) fn spread(&self, count: usize, chance: &mut Chance) -> Vec<Point> {
        let orders = Vec::from_iter(self.0.iter().map(|_| chance.shuffled(count)));
        let value = |dial: &Dial, nth: usize| {
            (nth * (dial.values.len() - 1) + (count - 1) / 2) / (count - 1)
        };
        (0..count)
            .map(|at| {
                self.0.iter().zip(&orders).map(|(dial, order)| value(dial, order[at])).collect()
            })
            .collect()
    }

    /// A point whose every setting is within a part of its range of another point's.
    pub(super) fn near(&self, point: &Point, reach: f64, chance: &mut Chance) -> Point {
        let moved = |(dial, &at): (&Dial, &usize)| {
            let last = (dial.values.len() - 1) as f64;
            (at as f64 + chance.within((reach * last).max(0.75))).round().clamp(0.0, last) as usize
        };
        self.0.iter().zip(point).map(moved).collect()
    }
}
