//! Changes to fields: at once, at the end of a `together`, or undone at a named moment.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::Machine;
use crate::code::{Class, RoutineId, Store};
use crate::kinds::{Ty, row};
use crate::native::Query;
use crate::world::{Change, Timer};

const MOST_TIMERS: usize = 10_000;
const MOST_DEFERRED: usize = 200_000;

impl<'a> Machine<'a> {
    pub(super) fn store(&mut self, store: &'a Store, span: Span) {
        let row = store.row.as_ref().map(|row| self.eval(row));
        if row == Some(0) {
            self.nothing(span);
            return;
        }
        let (row, value) = (row.unwrap_or(0) as usize, self.eval(&store.value));
        let sign = store.op.map_or(0, |op| if op == Binary::Add { 1 } else { -1 });
        let change = Change { row, field: Ok(store.field), sign, value };
        let Some((routine, at_end)) = store.until else { return self.change(change, span) };
        let (old, new) = (
            self.world.values[row + self.rules.fields[store.field].offset],
            self.changed(change, span),
        );
        // What the field's range kept from being added is not taken away again.
        let undo = if sign == 0 {
            Change { value: old, ..change }
        } else {
            Change { sign: -1, value: new.saturating_sub(old), ..change }
        };
        if self.world.timers.len() == MOST_TIMERS {
            self.fail(span, "too many changes wait for a moment that does not come", "");
        }
        self.world.timers.push(Timer { routine, at_end, undo });
        self.change(change, span);
    }

    /// The value that a change would leave.
    fn changed(&mut self, Change { row, field, sign, value }: Change, span: Span) -> i64 {
        let Ok(field) = field.map(|field| &self.rules.fields[field]) else { return value };
        let old = self.world.values[row + field.offset];
        let value = match (sign, &field.ty) {
            (0, _) => value,
            (1, Ty::List(_)) => self.of_lists(Query::Joined, old, value, span),
            (_, Ty::List(item)) if **item == Ty::Order => self.without_orders(old, value, span),
            (_, Ty::List(_)) => self.of_lists(Query::Without, old, value, span),
            _ => {
                self.apply(if sign == 1 { Binary::Add } else { Binary::Subtract }, old, value, span)
            }
        };
        let kind = if field.class.has_kinds() { self.world.values[row + row::KIND] } else { 0 };
        match (&field.ty, field.bounds(kind as usize)) {
            (Ty::Facing, _) => value.rem_euclid(360),
            (_, Some((low, high))) => value.max(low).min(high),
            _ => value,
        }
    }

    #[inline]
    pub(crate) fn change(&mut self, change: Change, span: Span) {
        match (self.world.together, change.field) {
            (0, Err(offset)) => {
                let old =
                    std::mem::replace(&mut self.world.values[change.row + offset], change.value);
                self.world.is_judged &=
                    old == change.value || offset != row::STATUS && !self.rules.ground_decides;
            }
            (0, Ok(field)) => self.change_field(change, field, span),
            _ if self.world.deferred.len() == MOST_DEFERRED => {
                _ = self.fail(span, "too many changes wait for a `together` to end", "")
            }
            _ => self.world.deferred.push(change),
        }
    }

    fn change_field(&mut self, change: Change, field: usize, span: Span) {
        let (field, value) = (&self.rules.fields[field], self.changed(change, span));
        let changes_sides = field.class == Class::Piece && field.offset == row::SIDE;
        if changes_sides
            && value == 0
            && !self.rules.kinds[self.world.values[change.row + row::KIND] as usize].is_marker
        {
            self.fail(span, "a unit must have a side", "");
            return;
        }
        let old = std::mem::replace(&mut self.world.values[change.row + field.offset], value);
        let moves = field.reshapes || field.is_built_in;
        self.world.is_judged &=
            value == old || !(field.decides || changes_sides || moves && self.rules.ground_decides);
        if changes_sides && value != old {
            self.world.values[change.row + row::SEAT] =
                if value == 0 { 0 } else { self.table.side(value).seat.0.into() };
        }
        if field.reshapes && field.class == Class::Piece && value != old {
            self.reshape_in_contact(change.row, span);
        }
    }

    /// Leaves so many `together`s open. When none is, the changes are made in the order written.
    pub(super) fn close_together(&mut self, open: u8, span: Span) {
        self.world.together = open;
        if open == 0 {
            self.part = (0, None);
            std::mem::take(&mut self.world.deferred)
                .into_iter()
                .for_each(|change| self.change(change, span));
        }
    }

    /// The latest is undone first, so that a field ends as it was before them all.
    #[inline]
    pub(super) fn expire(&mut self, routine: RoutineId, at_end: bool, span: Span) {
        for at in (0..self.world.timers.len()).rev() {
            if (self.world.timers[at].routine, self.world.timers[at].at_end) == (routine, at_end) {
                let timer = self.world.timers.remove(at);
                self.change(timer.undo, span);
            }
        }
    }
}
