//! The odds lab, and the rolls and settings of any rules.

use std::collections::BTreeMap;

use sandtable_dice::json::Chances;
use sandtable_dice::{Mark, PlayTable, Reading, Setting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The body of every HTTP answer whose status is 400 or more.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Problem {
    /// What is wrong, in one sentence.
    pub message: String,
    /// Lines of advice.
    pub help: Vec<String>,
    /// Where in the text that was sent, if it is there.
    pub span: Option<Span>,
    /// Which of a scenario's files the span is in, if the request was about a scenario.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<FileKind>,
    /// The whole report as the command line prints it, for a fixed-width font.
    pub report: String,
    /// Whether the work was refused for its size alone.
    pub over_budget: bool,
}

/// One of a scenario's two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    /// `scenario.toml`
    Scenario,
    /// `rules.dice`
    Rules,
}

/// Part of a text, in UTF-16 code units as JavaScript counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Span {
    /// Where it begins.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
}

/// One of the texts that `GET /api/lab/library` lists.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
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

/// What `POST /api/text` gives to a client that accepts JSON.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct OpenedText {
    /// The file's text.
    pub text: String,
    /// If the file is not in Unicode, which code page was guessed, and what to do if that is wrong.
    pub note: Option<String>,
}

/// The body of `POST /api/lab/check`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckQuery {
    /// A `.dice` file, or an expression such as `4d6kh3`.
    pub text: String,
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
}

/// A text that has no error.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Checked {
    /// Its settings and rolls. An expression has one roll, `result`.
    pub rules: Rules,
    /// How it was read, if it is an expression.
    pub reading: Option<Reading>,
}

/// What a `.dice` file declares.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Rules {
    /// Its consts, in the order written.
    pub settings: Vec<Dial>,
    /// Its rolls, in the order written.
    pub rolls: Vec<RollInfo>,
}

/// A const or a parameter: one field of a form.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Dial {
    /// Its name.
    pub name: String,
    /// Its name in words, if the scenario has its own for any of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// What it means.
    pub doc: String,
    /// Where it comes from.
    pub mark: Option<Mark>,
    /// What it can be.
    pub values: Values,
    /// A const's value or a parameter's default, written as in a setting.
    pub value: Option<String>,
}

/// What a value can be.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Values {
    /// A whole number.
    Number {
        /// The lowest and highest allowed, if there are limits.
        bounds: Option<(i64, i64)>,
    },
    /// A length in inches, which may have a fraction.
    Length {
        /// The shortest and longest allowed, if there are limits.
        bounds: Option<(f64, f64)>,
    },
    /// `true` or `false`.
    Truth,
    /// One of some names.
    Enum {
        /// The names, lowest first. A throw's arguments count this list from 0.
        choices: Vec<String>,
    },
    /// A list or a pool, written as in the language.
    Items {
        /// One that would do.
        example: String,
    },
}

/// What a roll takes and gives.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RollInfo {
    /// Its name.
    pub name: String,
    /// What it is for.
    pub doc: String,
    /// Where the rule comes from.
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
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FieldInfo {
    /// Its name.
    pub name: String,
    /// What it can be.
    pub values: Values,
}

/// The body of `POST /api/lab/chart`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ChartQuery {
    /// In pixels.
    pub width: u16,
    /// The outcomes.
    pub labels: Vec<String>,
    /// For each roll, the chance of each outcome.
    pub chances: Vec<Vec<f64>>,
}

/// A drawing of some odds. Its measures are in pixels.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Chart {
    /// A picture, in which each roll is a group of class `chart-series`.
    pub svg: String,
    /// Where each outcome is, across.
    pub middles: Vec<f64>,
    /// The width that each has to itself.
    pub slot: f64,
}

/// The body of `POST /api/lab/solve`. Abandoning the request cancels the work.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SolveQuery {
    /// A `.dice` file, or an expression.
    pub text: String,
    /// The consts that are changed.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// The roll; by default the only one, or `main`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<String>,
    /// Its arguments. Those left out take their defaults.
    #[serde(default)]
    pub arguments: Vec<Setting>,
    /// Whether to work in whole numbers, and give weights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exact: Option<bool>,
    /// A condition whose chance is wanted, such as `kills >= 3`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<String>,
}

/// A solved roll.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Solution {
    /// The whole distribution.
    pub odds: Odds,
    /// For a record, each field's own distribution; otherwise empty.
    pub fields: BTreeMap<String, Odds>,
    /// The chance of the condition, if one was given.
    pub chance: Option<f64>,
    /// How it was read, if it is an expression.
    pub reading: Option<Reading>,
    /// The best answers to each of its questions, if it has choices.
    #[serde(default)]
    pub play: Vec<PlayTable>,
}

/// A distribution, as `sandtable odds --format json` gives it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Odds {
    /// The version of this shape.
    pub format: u32,
    /// The least and greatest numbers that are worth showing, if its values are numbers.
    pub likely: Option<(i64, i64)>,
    /// The odds themselves.
    #[serde(flatten)]
    pub chances: Chances,
}
