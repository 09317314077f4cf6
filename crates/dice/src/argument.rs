//! Lists and pools among a roll's arguments.
//!
//! Arguments are one number for each parameter. That of a list says where, further on in the same
//! numbers, its lots are written out, so arguments can be stored and compared as they stand.

use itertools::Itertools;

use crate::fault::{self, out_of_range};
use crate::signature::Lot;
use crate::{Diagnostic, Param, Program};

/// The argument that stands for a list's default.
pub(crate) const DEFAULT: i64 = -1;

impl Param {
    /// Gives a list parameter these items. `args` has a number for every parameter already, and this
    /// one's is at `index`.
    pub fn give_items(args: &mut Vec<i64>, index: usize, items: impl IntoIterator<Item = i64>) {
        let lots = items.into_iter().dedup_with_count();
        let lots = lots.map(|(count, value)| Lot { count: count as i64, sides: 0, value });
        write_lots(args, index, &Vec::from_iter(lots));
    }

    /// The lots of a list's argument, checked.
    pub(crate) fn lots(&self, argument: i64, args: &[i64]) -> Result<Vec<Lot>, Diagnostic> {
        let written = || {
            let (&length, rest) = args.get(usize::try_from(argument).ok()?..)?.split_first()?;
            let lots = rest.get(..usize::try_from(length).ok()?.checked_mul(3)?)?.chunks(3);
            Some(lots.map(|lot| Lot { count: lot[0], sides: lot[1], value: lot[2] }).collect())
        };
        let lots: Option<Vec<Lot>> = match argument {
            DEFAULT => self.items.as_ref().and_then(|items| items.default.clone()),
            _ => written(),
        };
        let is_sound = |lots: &Vec<Lot>| lots.iter().all(|lot| lot.count >= 0 && lot.sides >= 0);
        let lots = lots
            .filter(is_sound)
            .ok_or_else(|| Diagnostic::new(format!("`{}` must be given a list", self.name)))?;
        self.check_lots(&lots).map(|()| lots)
    }

    pub(crate) fn check_lots(&self, lots: &[Lot]) -> Result<(), Diagnostic> {
        if fault::pool_size(lots.iter().map(|lot| lot.count).fold(0, i64::saturating_add)).is_err()
        {
            let name = &self.name;
            return Err(Diagnostic::new(format!("`{name}` has more than 100,000 items")));
        }
        let ends = |lot: &Lot| if lot.sides > 0 { [1, lot.sides] } else { [lot.value; 2] };
        match lots.iter().filter(|lot| lot.count > 0).flat_map(ends).find(|&it| !self.admits(it)) {
            Some(value) => Err(out_of_range(&self.name, value, self.bounds)),
            None => Ok(()),
        }
    }
}

pub(crate) fn write_lots(args: &mut Vec<i64>, index: usize, lots: &[Lot]) {
    args[index] = args.len() as i64;
    args.push(lots.len() as i64);
    args.extend(lots.iter().flat_map(|lot| [lot.count, lot.sides, lot.value]));
}

impl Program {
    /// Writes a parameter's argument as it is typed. `args` are all the roll's arguments, which a
    /// list's items are among; a default needs none.
    pub fn show_argument(&self, param: &Param, argument: i64, args: &[i64]) -> String {
        if param.items.is_none() {
            return self.show(param.kind, argument);
        }
        let lots = param.lots(argument, args).unwrap_or_default();
        let item = |lot: &Lot| match (lot.count, self.show(param.kind, lot.value)) {
            (1, value) => value,
            (count, value) => format!("{count} of {value}"),
        };
        let parts = lots.chunk_by(|a, b| a.sides == 0 && b.sides == 0).map(|lots| match lots[0] {
            Lot { sides: 0, .. } => format!("[{}]", lots.iter().map(item).join(", ")),
            Lot { count, sides: sides @ ..=43, .. } => format!("{count}d{sides}"),
            Lot { count, sides, .. } => format!("{count}d({sides})"),
        });
        Some(Vec::from_iter(parts).join("+")).filter(|it| !it.is_empty()).unwrap_or("[]".into())
    }
}
