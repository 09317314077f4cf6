//! Which parts of a file each part draws on.

use std::collections::BTreeSet;

use crate::{Program, RollId};

/// Something that a file declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// One of [`Program::consts`].
    Const(usize),
    /// A roll.
    Roll(RollId),
    /// One of a roll's parameters.
    Param(RollId, usize),
}

impl Program {
    /// The consts that these parts read, the rolls that they call, and the parameters that they
    /// give values to, however indirectly.
    pub fn drawn_on_by(&self, parts: impl IntoIterator<Item = Part>) -> BTreeSet<Part> {
        let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(parts));
        while let Some(part) = open.pop() {
            let uses = self.uses.get(&part).into_iter().flatten();
            open.extend(uses.filter(|&&used| found.insert(used)));
        }
        found
    }
}
