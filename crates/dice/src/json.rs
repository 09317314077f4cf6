//! Values and odds as JSON, in the one shape that the command line and the server both give.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Distribution, Kind, Param, Program, Shape};

/// The version of every JSON shape. Fields may be added without changing it.
pub const FORMAT: u32 = 1;

/// A distribution, solved or tallied.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(concrete(Rows = Vec<OddsRow>))]
pub struct Chances<Rows = Vec<OddsRow>> {
    /// The outcomes that can happen, in rising order.
    pub outcomes: Rows,
    /// What the weights are parts of, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub denominator: Option<String>,
    /// The mean: by field for a record, the chance for a truth, and null for an enum.
    #[ts(type = "number | null | Record<string, number | null>")]
    pub mean: Value,
    /// The standard deviation, likewise.
    #[ts(type = "number | null | Record<string, number | null>")]
    pub sd: Value,
    /// The chance of the outcomes that are left out, where they have no end.
    pub cut: f64,
}

impl<Rows> Chances<Rows> {
    /// `moments` give a field's mean and its standard deviation.
    pub fn new(
        shape: &Shape,
        outcomes: Rows,
        solved: Option<&Distribution>,
        moments: [&dyn Fn(usize) -> f64; 2],
    ) -> Self {
        let [mean, sd] = moments.map(|of| {
            by_field(shape, |at, kind| (!matches!(kind, Kind::Enum(_))).then(|| of(at)).into())
        });
        let denominator = solved.and_then(Distribution::denominator);
        Self { outcomes, denominator, mean, sd, cut: solved.map_or(0.0, Distribution::cut) }
    }
}

/// One outcome and its chance.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct OddsRow {
    /// A number, a truth, an enum value's name, or a record of them.
    #[ts(type = "number | boolean | string | Record<string, number | boolean | string>")]
    pub value: Value,
    /// Its probability.
    pub p: f64,
    /// Its exact weight, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    /// How often it came up, in a tally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
}

impl Program {
    /// A number, a truth, or an enum value's name.
    pub fn value_json(&self, kind: Kind, value: i64) -> Value {
        match kind {
            Kind::Number => value.into(),
            Kind::Length if value % 1000 == 0 => (value / 1000).into(),
            Kind::Length => (value as f64 / 1000.0).into(),
            Kind::Truth => (value != 0).into(),
            Kind::Enum(_) => self.show(kind, value).into(),
        }
    }

    /// A parameter's argument, among all of `args`: one such value, or a list as it is typed.
    pub fn argument_json(&self, param: &Param, argument: i64, args: &[i64]) -> Value {
        match param.items {
            Some(_) => self.show_argument(param, argument, args).into(),
            None => self.value_json(param.kind, argument),
        }
    }

    /// A roll's result: one such value, or an object of them.
    pub fn result_json(&self, shape: &Shape, values: &[i64]) -> Value {
        by_field(shape, |at, kind| self.value_json(kind, values[at]))
    }
}

fn by_field(shape: &Shape, of: impl Fn(usize, Kind) -> Value) -> Value {
    match shape {
        Shape::Scalar(kind) => of(0, *kind),
        Shape::Record(all) => {
            object(all.iter().zip(0..).map(|(it, at)| (&it.name, of(at, it.kind))))
        }
    }
}

/// An object with these fields.
pub fn object(fields: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Value {
    fields.into_iter().collect()
}

/// One object with the fields of all these.
pub fn merged(parts: impl IntoIterator<Item = Value>) -> Value {
    let fields = |part| if let Value::Object(fields) = part { Some(fields) } else { None };
    object(parts.into_iter().filter_map(fields).flatten())
}
