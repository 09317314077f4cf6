//! The odds lab, and the rolls and settings of any rules.

use std::collections::BTreeMap;

use sandtable_dice::{Mark, Setting};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The body of every HTTP answer whose status is 400 or more.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Problem {
    /// What is wrong, in one sentence.
    pub message: String,
    /// Lines of advice.
    pub help: Vec<String>,
    /// Where in the text that was sent, if it is there.
    pub span: Option<Span>,
    /// Which of a scenario's files the span is in, if the request was about a scenario.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub file: Option<FileKind>,
    /// The whole report as the command line prints it, for a fixed-width font.
    pub report: String,
    /// Whether the work was refused for its size alone.
    pub over_budget: bool,
}

/// One of a scenario's two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    /// `scenario.toml`
    Scenario,
    /// `rules.dice`
    Rules,
}

/// Part of a text, in UTF-16 code units as JavaScript counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    /// Where it begins.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
}

/// One of the texts that `GET /api/lab/library` lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LibraryText {
    /// Its name on the command line.
    pub name: String,
    /// The first sentence of its opening comment.
    pub summary: String,
    /// Whether it is a scenario's rules, and not a shooting system.
    pub scenario: bool,
    /// The whole `.dice` file.
    pub text: String,
}

/// The body of `POST /api/lab/check`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct CheckQuery {
    /// A `.dice` file, or an expression such as `4d6kh3`.
    pub text: String,
    /// The consts that are changed.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Setting[]"))]
    pub settings: Vec<Setting>,
}

/// A text that has no error.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Checked {
    /// Its settings and rolls. An expression has one roll, `result`.
    pub rules: Rules,
    /// How it was read, if it is an expression.
    pub reading: Option<Reading>,
}

/// An expression in words.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    /// What it means.
    pub sentence: String,
    /// How to count dice here, where another tool would have read it so.
    pub hint: Option<String>,
}

/// What a `.dice` file declares.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rules {
    /// Its consts, in the order written.
    pub settings: Vec<Dial>,
    /// Its rolls, in the order written.
    pub rolls: Vec<RollInfo>,
}

/// A const or a parameter: one field of a form.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dial {
    /// Its name.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// Where it comes from.
    #[cfg_attr(feature = "typescript", ts(type = "Mark | null"))]
    pub mark: Option<Mark>,
    /// What it can be.
    pub values: Values,
    /// A const's value or a parameter's default, written as in a setting.
    pub value: Option<String>,
}

/// What a value can be.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Values {
    /// A whole number.
    Number {
        /// The lowest and highest allowed, if there are limits.
        bounds: Option<(i64, i64)>,
    },
    /// `true` or `false`.
    Truth,
    /// One of some names.
    Enum {
        /// The names, lowest first. A throw's arguments count this list from 0.
        choices: Vec<String>,
    },
}

/// What a roll takes and gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RollInfo {
    /// Its name.
    pub name: String,
    /// What it is for.
    pub doc: String,
    /// Where the rule comes from.
    #[cfg_attr(feature = "typescript", ts(type = "Mark | null"))]
    pub mark: Option<Mark>,
    /// Its parameters, in order.
    pub parameters: Vec<Dial>,
    /// Whether it gives a record, and not a single value.
    pub record: bool,
    /// The record's fields; or the single value, called `value`.
    pub fields: Vec<FieldInfo>,
    /// Where its name is written.
    pub span: Span,
}

/// One part of a roll's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FieldInfo {
    /// Its name.
    pub name: String,
    /// What it can be.
    pub values: Values,
}

/// The body of `POST /api/lab/solve`. Abandoning the request cancels the work.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SolveQuery {
    /// A `.dice` file, or an expression.
    pub text: String,
    /// The consts that are changed.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Setting[]"))]
    pub settings: Vec<Setting>,
    /// The roll; by default the only one, or `main`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub roll: Option<String>,
    /// Its arguments. Those left out take their defaults.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Setting[]"))]
    pub arguments: Vec<Setting>,
    /// Whether to work in whole numbers, and give weights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub exact: Option<bool>,
    /// A condition whose chance is wanted, such as `kills >= 3`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub chance: Option<String>,
}

/// A solved roll.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solution {
    /// The whole distribution.
    pub odds: Odds,
    /// For a record, each field's own distribution; otherwise empty.
    pub fields: BTreeMap<String, Odds>,
    /// The chance of the condition, if one was given.
    pub chance: Option<f64>,
    /// How it was read, if it is an expression.
    pub reading: Option<Reading>,
}

/// A distribution, as `sandtable odds --format json` gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Odds {
    /// The version of this shape.
    pub format: u32,
    /// The outcomes that can happen, in rising order.
    pub outcomes: Vec<OddsRow>,
    /// What the weights are parts of, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub denominator: Option<String>,
    /// The mean: by field for a record, the chance for a truth, and null for an enum.
    #[cfg_attr(feature = "typescript", ts(type = "number | null | Record<string, number | null>"))]
    pub mean: Value,
    /// The standard deviation, likewise.
    #[cfg_attr(feature = "typescript", ts(type = "number | null | Record<string, number | null>"))]
    pub sd: Value,
    /// The chance of the outcomes that are left out, where they have no end.
    pub cut: f64,
}

/// One outcome and its chance.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OddsRow {
    /// A number, a truth, an enum value's name, or a record of them.
    #[cfg_attr(
        feature = "typescript",
        ts(type = "number | boolean | string | Record<string, number | boolean | string>")
    )]
    pub value: Value,
    /// Its probability.
    pub p: f64,
    /// Its exact weight, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub weight: Option<String>,
}
