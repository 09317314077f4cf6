//! The unit that a scenario is measured in, and the size of its figures.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a table is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// Inches.
    #[default]
    #[serde(alias = "inch", alias = "in")]
    Inches,
    /// Centimetres.
    #[serde(alias = "centimetres", alias = "centimeters")]
    Cm,
}

/// How the rules' inches, in which every length is kept, appear on a real table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Measure {
    /// What lengths are typed and shown in.
    pub unit: Unit,
    /// What every length of the rules is multiplied by, for smaller or larger figures.
    pub scale: f64,
}

impl Default for Measure {
    fn default() -> Self {
        Self::PLAIN
    }
}

thread_local! {
    /// Serde gives a value no word of the file that it is in.
    static BEING_READ: Cell<Measure> = const { Cell::new(Measure::PLAIN) };
}

impl Measure {
    const PLAIN: Self = Self { unit: Unit::Inches, scale: 1.0 };

    /// Whether lengths appear just as the rules give them.
    pub fn is_plain(&self) -> bool {
        *self == Self::PLAIN
    }

    /// How many of its unit stand for an inch of the rules.
    pub fn per_inch(self) -> f64 {
        self.scale * if self.unit == Unit::Cm { 2.54 } else { 1.0 }
    }

    /// What follows a number.
    pub fn sign(self) -> &'static str {
        if self.unit == Unit::Cm { " cm" } else { "\"" }
    }

    /// So many inches of the rules, as a number of its unit, to a tenth.
    pub fn number(self, inches: f64) -> f64 {
        (inches * self.per_inch() * 10.0).round() / 10.0
    }

    /// Does some work, in which the lengths that are read from a scenario are in this measure.
    pub(crate) fn reading<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = BEING_READ.replace(self);
        let done = work();
        BEING_READ.set(outer);
        done
    }

    pub(crate) fn being_read() -> Self {
        BEING_READ.get()
    }
}
