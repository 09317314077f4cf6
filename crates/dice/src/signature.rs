//! What a program declares: its enums, its consts, and what each roll takes and gives.

use std::ops::Range;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Where a rule comes from, as its `## source:` line says.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[display("{}", self.word())]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// In the published rules.
    Printed,
    /// Known from another account.
    Reported,
    /// Chosen by the scenario's author.
    House,
}

impl Mark {
    pub(crate) const ALL: [Mark; 3] = [Mark::Printed, Mark::Reported, Mark::House];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Mark::Printed => "printed",
            Mark::Reported => "reported",
            Mark::House => "house",
        }
    }
}

/// Names one enum of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnumId(pub(crate) u32);

/// Names one roll of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RollId(pub(crate) u32);

impl RollId {
    /// The roll's place in its file, counting from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a single value is. Every one is held as an `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A whole number.
    Number,
    /// A length, held as thousandths of an inch. Only a game's consts are of this kind.
    Length,
    /// False or true, held as 0 or 1.
    Truth,
    /// One of an enum's values, held as its place in the list.
    Enum(EnumId),
}

/// One part of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub kind: Kind,
}

/// What a roll gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One value.
    Scalar(Kind),
    /// One value for each field, in the order first written.
    Record(Vec<Field>),
}

impl Default for Shape {
    fn default() -> Self {
        Shape::Scalar(Kind::Number)
    }
}

impl Shape {
    /// How many values make up one result.
    pub fn width(&self) -> usize {
        match self {
            Shape::Scalar(_) => 1,
            Shape::Record(fields) => fields.len(),
        }
    }

    /// Its fields. A single value is one field, called `value`.
    pub fn fields(&self) -> Vec<Field> {
        match self {
            Shape::Scalar(kind) => vec![Field { name: "value".to_owned(), kind: *kind }],
            Shape::Record(fields) => fields.clone(),
        }
    }
}

/// An `enum` item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enum {
    /// Its name.
    pub name: String,
    /// Its `##` lines.
    pub doc: String,
    /// Its values, lowest first.
    pub values: Vec<String>,
}

/// A `const` item, with any setting applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Const {
    /// Its name.
    pub name: String,
    /// Its `##` lines, joined by spaces; an empty one starts a new line.
    pub doc: String,
    /// Where the value comes from.
    pub mark: Option<Mark>,
    /// What it holds.
    pub kind: Kind,
    /// Its value.
    pub value: i64,
    /// The lowest and highest value allowed, if it has a range.
    pub bounds: Option<(i64, i64)>,
    /// Where its name is written.
    pub span: Range<usize>,
    /// Where its value is.
    pub value_span: Range<usize>,
}

/// One parameter of a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Its name.
    pub name: String,
    /// Its `##` lines.
    pub doc: String,
    /// Where it comes from.
    pub mark: Option<Mark>,
    /// What it holds, or what each of its items does.
    pub kind: Kind,
    /// The lowest and highest value allowed.
    pub bounds: (i64, i64),
    /// Its argument when a call leaves it out.
    pub default: Option<i64>,
    /// Whether it is a list or a pool.
    pub items: Option<Items>,
    /// Where its name is written.
    pub span: Range<usize>,
}

/// What there is to know of a parameter that is a list or a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Items {
    /// Whether it is a pool, which has no order and may stand for its total.
    pub is_pool: bool,
    pub(crate) default: Option<Vec<Lot>>,
}

/// Part of a list that is given as a constant: so many dice with these sides or, if the sides are 0,
/// so many of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lot {
    pub(crate) count: i64,
    pub(crate) sides: i64,
    pub(crate) value: i64,
}

impl Param {
    pub(crate) fn admits(&self, value: i64) -> bool {
        (self.bounds.0..=self.bounds.1).contains(&value)
    }
}

/// What a roll takes and gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// Its `##` lines.
    pub doc: String,
    /// Where the rule comes from.
    pub mark: Option<Mark>,
    /// Its parameters, in order.
    pub params: Vec<Param>,
    /// What it gives.
    pub result: Shape,
    /// Where its name is written.
    pub span: Range<usize>,
}
