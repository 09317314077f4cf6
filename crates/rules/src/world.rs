//! Everything about a game in play, as plain numbers, so that a copy is a few `memcpy`s.

use crate::code::{Class, RoutineId, Rules};
use crate::country::Country;
use crate::kinds::{Stated, Ty};
use crate::shared::Shared;
use crate::table::Table;

/// Stands for a frame whose value nobody wants.
pub(crate) const NOWHERE: usize = usize::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct World {
    /// The rows of the table, the profiles, the sides, the terrain and the pieces, in that order.
    pub(crate) values: Shared,
    pub(crate) country: Country,
    /// The items of lists and orders. They never change; a list is where they begin, and how many.
    pub(crate) lists: Vec<i64>,
    /// The slots of each frame.
    pub(crate) stack: Vec<i64>,
    /// The routines that have begun and not ended, the first first.
    pub(crate) frames: Vec<Frame>,
    /// The changes that wait for a `together` to end.
    pub(crate) deferred: Vec<Change>,
    pub(crate) together: u8,
    pub(crate) timers: Vec<Timer>,
    pub(crate) turn: u32,
    pub(crate) ending: Option<Box<Ending>>,
    /// Whether the `victory` has been tested since anything that it reads was changed.
    pub(crate) is_judged: bool,
    /// In a preview, a bit for each named result that play has come to.
    pub(crate) named_results: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub(crate) routine: RoutineId,
    /// Its next step.
    pub(crate) step: usize,
    /// Where its slots begin in the stack.
    pub(crate) base: usize,
    /// The side whose action it is, or is part of.
    pub(crate) me: i64,
    /// Where in the stack its value goes.
    pub(crate) into: usize,
    /// How many `together`s were open as it began.
    pub(crate) together: u8,
}

/// A new value for one place in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) row: usize,
    /// Or, for a value that is no field, how far it is into the row.
    pub(crate) field: Result<usize, usize>,
    /// 1 to add the value, -1 to take it away, and 0 to put it in place of what is there.
    pub(crate) sign: i8,
    pub(crate) value: i64,
}

/// A change that will undo another, when a routine next starts or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Timer {
    pub(crate) routine: RoutineId,
    pub(crate) at_end: bool,
    pub(crate) undo: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ending {
    /// A bit for each team.
    pub(crate) winners: u32,
    /// One of [`Rules::results`].
    pub(crate) result: usize,
    pub(crate) words: String,
}

/// Where the items of a list lie.
#[inline]
pub(crate) fn extent(list: i64) -> std::ops::Range<usize> {
    let start = (list >> 32) as usize;
    start..start + (list & 0xFFFF_FFFF) as usize
}

impl World {
    /// Becomes a copy of another, in the room that it has.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.values.copy(&other.values);
        self.country.copy(&other.country);
        self.lists.clone_from(&other.lists);
        self.stack.clone_from(&other.stack);
        self.frames.clone_from(&other.frames);
        self.deferred.clone_from(&other.deferred);
        self.timers.clone_from(&other.timers);
        self.ending.clone_from(&other.ending);
        (self.together, self.turn, self.is_judged) = (other.together, other.turn, other.is_judged);
        self.named_results = other.named_results;
    }

    /// The same, with nothing being played.
    pub(crate) fn copy_the_table(&mut self, other: &Self) {
        self.values.copy(&other.values);
        self.country.copy(&other.country);
        self.lists.clone_from(&other.lists);
        self.stack.clear();
        self.frames.clear();
        self.deferred.clear();
        self.timers.clear();
        (self.together, self.turn, self.ending) = (0, other.turn, None);
    }

    /// A copy with room to be played on.
    pub(crate) fn fork(&self) -> Self {
        let mut copy = Self {
            lists: Vec::with_capacity(self.lists.len() + 48),
            stack: Vec::with_capacity(self.stack.len() + 64),
            frames: Vec::with_capacity(self.frames.len() + 8),
            ..Self::default()
        };
        copy.copy(self);
        copy
    }

    #[inline]
    pub(crate) fn items(&self, list: i64) -> &[i64] {
        &self.lists[extent(list)]
    }

    /// The list of all the items that have been added since there were `start`.
    #[inline]
    pub(crate) fn list_from(&self, start: usize) -> i64 {
        let count = self.lists.len() - start;
        if count == 0 { 0 } else { (start as i64) << 32 | count as i64 }
    }

    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = i64>) -> i64 {
        let start = self.lists.len();
        self.lists.extend(items);
        self.list_from(start)
    }

    pub(crate) fn take_in(&mut self, value: &Stated) -> i64 {
        match value {
            Stated::One(value) => *value,
            Stated::List(items) => self.list(items.iter().copied()),
        }
    }

    pub(crate) fn stated(&self, value: i64, ty: &Ty) -> Stated {
        if ty.is_long() { Stated::List(self.items(value).to_vec()) } else { Stated::One(value) }
    }

    /// Drops whatever play can no longer reach, so that positions which are the same are equal.
    pub(crate) fn tidy(&mut self, rules: &Rules, table: &Table) {
        let old = std::mem::take(&mut self.lists);
        let mut mover = Mover { rules, old: &old, new: Vec::with_capacity(64) };
        for frame in &self.frames {
            for (info, value) in
                rules.routines[frame.routine].slots.iter().zip(&mut self.stack[frame.base..])
            {
                *value =
                    if info.live.contains(&frame.step) { mover.copy(*value, &info.ty) } else { 0 };
            }
        }
        let long = rules.fields.iter().filter(|field| field.ty.is_long() && !old.is_empty());
        for field in long {
            for row in table.rows(field.class, self.values.len()) {
                self.values[row + field.offset] =
                    mover.copy(self.values[row + field.offset], &field.ty);
            }
        }
        for change in &mut self.deferred {
            change.value = change
                .field
                .map_or(change.value, |field| mover.copy(change.value, &rules.fields[field].ty));
        }
        self.lists = mover.new;
    }

    pub(crate) fn pieces(
        &self,
        table: &Table,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<> {
        table.rows(Class::Piece, self.values.len())
    }
}

struct Mover<'a> {
    rules: &'a Rules,
    old: &'a [i64],
    new: Vec<i64>,
}

impl Mover<'_> {
    #[inline]
    fn copy(&mut self, value: i64, ty: &Ty) -> i64 {
        if ty.is_long() && value != 0 { self.copy_long(value, ty) } else { value }
    }

    fn copy_long(&mut self, value: i64, ty: &Ty) -> i64 {
        let (items, start) = (&self.old[extent(value)], self.new.len());
        self.new.extend(items);
        match ty {
            Ty::List(item) if item.is_long() => {
                (0..items.len()).for_each(|at| self.new[start + at] = self.copy(items[at], item))
            }
            // An order is its action and its side, and then its arguments.
            Ty::Order => {
                for (at, param) in (2..).zip(&self.rules.routines[items[0] as usize].params) {
                    self.new[start + at] = self.copy(items[at], &param.ty);
                }
            }
            _ => {}
        }
        (start as i64) << 32 | items.len() as i64
    }
}
