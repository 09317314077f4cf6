//! Tables of weighted outcomes and the ways of combining them. Nothing here knows the language.

mod combine;
mod compound;
mod elimination;
mod exact;
mod float;
mod keys;
mod power;
mod recurrence;
mod scale;
mod table;
mod weight;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::meter::{Meter, Solved};
pub(super) use combine::either;
pub(super) use elimination::Elimination;
pub(super) use float::scale_to;
pub(super) use keys::{Keys, Row};
pub(super) use power::any_of;
pub(super) use scale::{Scale, Share};
pub(super) use table::{Table, TableBuilder};
pub(super) use weight::Weight;

/// What all the tables of one solve have in common.
pub(super) struct Algebra<W> {
    pub(super) meter: Meter,
    bases: scale::Bases,
    /// Powers worked out so far, by the contents of the table and the exponent.
    powers: FxHashMap<Vec<u64>, Rc<Table<W>>>,
    unit: Option<Rc<Table<W>>>,
}

impl<W: Weight> Algebra<W> {
    pub(super) fn new(meter: Meter) -> Self {
        Self { meter, bases: scale::Bases::default(), powers: FxHashMap::default(), unit: None }
    }

    /// The table of no columns that is certain.
    pub(super) fn unit(&mut self) -> Solved<Rc<Table<W>>> {
        match &self.unit {
            Some(unit) => Ok(unit.clone()),
            None => Ok(self.unit.insert(Rc::new(self.point(&[])?)).clone()),
        }
    }

    pub(super) fn forget_powers(&mut self) {
        self.powers = FxHashMap::default();
    }
}
