//! Goes through lists, and through the rows of pieces, sides and terrain without making a list of them.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;
use smallvec::SmallVec;

use super::Machine;
use super::eval::LONGEST_LIST;
use crate::code::{Class, Each, Fold, Node, Rows, Whose};
use crate::kinds::row;
use crate::world::extent;

/// What the least of nothing is: more than any length, and than any number that a game counts.
const BEYOND: i64 = 1_000_000;

/// A [`Rows`], with its side worked out.
#[derive(Clone, Copy)]
struct Sieve {
    class: Class,
    kinds: u64,
    status: i64,
    whose: Whose,
    side: i64,
    team: i64,
    /// The piece that is left out.
    but: usize,
}

impl Sieve {
    #[inline(always)]
    fn passes(&self, values: &[i64], at: usize) -> bool {
        let is_of_kind = |kind: i64| self.kinds >> (kind & 63) & 1 != 0;
        if self.class == Class::Piece {
            let row = &values[at..at + 4];
            return row[row::STATUS] == self.status
                && is_of_kind(row[row::KIND])
                && is_whose(values, row[row::SIDE], self.whose, (self.side, self.team))
                && at != self.but;
        }
        match self.class {
            Class::Area | Class::Profile => is_of_kind(values[at + row::KIND]),
            _ => is_whose(values, at as i64, self.whose, (self.side, self.team)),
        }
    }
}

/// Whether a side is a certain one, or is or is not of its team.
#[inline(always)]
pub(super) fn is_whose(values: &[i64], side: i64, whose: Whose, (mine, team): (i64, i64)) -> bool {
    match whose {
        Whose::Anyones => true,
        Whose::Mine => side == mine,
        _ => side != 0 && (values[side as usize + row::TEAM] == team) == (whose == Whose::Friends),
    }
}

/// A fold, as far as it has got.
struct Folding {
    value: i64,
    best: Option<i64>,
    is_tied: bool,
    gathered: SmallVec<[(i64, i64); 12]>,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    fn sieve(&mut self, rows: &'a Rows) -> Sieve {
        let of = self.eval(&rows.of) as usize;
        let side = if of == 0 { 0 } else { self.world.values[of + row::SIDE] };
        let team = if side == 0 { -1 } else { self.world.values[side as usize + row::TEAM] };
        let but = if rows.whose == Whose::Friends { of } else { 0 };
        Sieve {
            class: rows.class,
            kinds: rows.kinds,
            status: rows.status,
            whose: rows.whose,
            side,
            team,
            but,
        }
    }

    /// Where the first row of a class begins and the last ends, and how long each is.
    #[inline(always)]
    fn span_of(&self, class: Class) -> (usize, usize, usize) {
        let rows = self.table.extent(class, self.world.values.len());
        (rows.start, rows.end, self.table.width(class))
    }

    #[inline(never)]
    pub(super) fn rows(&mut self, rows: &'a Rows) -> i64 {
        let (sieve, start) = (self.sieve(rows), self.world.lists.len());
        let (mut at, end, width) = self.span_of(rows.class);
        self.steps += (end - at) as u64 / 64;
        let (values, lists) = (&self.world.values[..], &mut self.world.lists);
        if rows.class == Class::Piece {
            // Pieces stand in runs of one side, so whose a side is is seldom worked out.
            let mut last = (-1, false);
            while let Some(row) = values.get(at..at + 4) {
                if row[row::SIDE] != last.0 {
                    last = (
                        row[row::SIDE],
                        is_whose(values, row[row::SIDE], sieve.whose, (sieve.side, sieve.team)),
                    );
                }
                if last.1
                    && row[row::STATUS] == sieve.status
                    && sieve.kinds >> (row[row::KIND] & 63) & 1 != 0
                    && at != sieve.but
                {
                    lists.push(at as i64);
                }
                at += width;
            }
        }
        while at < end {
            if sieve.passes(values, at) {
                lists.push(at as i64);
            }
            at += width;
        }
        self.made_list(start, Span::default())
    }

    #[inline(never)]
    pub(super) fn is_one_of(&mut self, rows: &'a Rows, value: &'a Node) -> i64 {
        let value = self.eval(value);
        (value != 0 && self.sieve(rows).passes(&self.world.values, value as usize)).into()
    }

    /// Whether a list holds a value. One of pieces need not be made to find out.
    pub(super) fn holds(&mut self, list: &'a Node, value: i64) -> bool {
        if let Node::Rows(rows) = list {
            return value != 0 && self.sieve(rows).passes(&self.world.values, value as usize);
        }
        let (lists, list) = (self.world.lists.len(), self.eval(list));
        let holds = self.world.items(list).contains(&value);
        self.world.lists.truncate(lists);
        holds
    }

    #[inline(never)]
    pub(super) fn each(&mut self, each: &'a Each) -> i64 {
        let lists = self.world.lists.len();
        let value = match each.fold {
            Fold::All => 1,
            _ => 0,
        };
        let mut folding = Folding { value, best: None, is_tied: false, gathered: SmallVec::new() };
        self.fold(each, 0, &mut folding);
        match each.fold {
            Fold::Min => folding.value = folding.best.unwrap_or(BEYOND),
            Fold::Max => folding.value = folding.best.unwrap_or(0),
            Fold::Most { ties_fail: true, .. } if folding.is_tied => folding.value = 0,
            // What is picked may be an order that has just been made, so the lists are left.
            Fold::Most { .. } | Fold::First => return folding.value,
            Fold::Sorted | Fold::List => {
                if each.fold == Fold::Sorted {
                    folding.gathered.sort_by_key(|it| it.0);
                }
                let start = self.world.lists.len();
                self.world.lists.extend(folding.gathered.iter().map(|it| it.1));
                return self.made_list(start, each.span);
            }
            _ => {}
        }
        self.world.lists.truncate(lists);
        folding.value
    }

    /// Goes through one binder's list, and says whether the answer is known.
    fn fold(&mut self, each: &'a Each, depth: usize, folding: &mut Folding) -> bool {
        let (slot, list) = &each.binders[depth];
        let (slot, is_last) = (self.base + slot, depth + 1 == each.binders.len());
        // The rows themselves, or the places of the list's items.
        let (sieve, (mut at, end, width)) = match list {
            Node::Rows(rows) => (Some(self.sieve(rows)), self.span_of(rows.class)),
            _ => {
                let items = extent(self.eval(list));
                (None, (items.start, items.end, 1))
            }
        };
        if self.spend(((end - at) / width) as u64, each.span) {
            return true;
        }
        loop {
            if let Some(sieve) = &sieve {
                let values = &self.world.values[..];
                while at < end && !sieve.passes(values, at) {
                    at += width;
                }
            }
            if at >= end {
                return false;
            }
            self.world.stack[slot] = if sieve.is_some() { at as i64 } else { self.world.lists[at] };
            let is_known = if is_last {
                self.take(each, folding)
            } else {
                self.fold(each, depth + 1, folding)
            };
            if is_known {
                return true;
            }
            at += width;
        }
    }

    #[inline(always)]
    fn take(&mut self, each: &'a Each, folding: &mut Folding) -> bool {
        if each.filter.as_ref().is_some_and(|filter| self.eval(filter) == 0) {
            return false;
        }
        let value = self.eval(&each.value);
        let item = |machine: &Self| machine.world.stack[machine.base + each.binders[0].0];
        match each.fold {
            Fold::Any | Fold::All if (value != 0) == (each.fold == Fold::Any) => {
                folding.value = value;
                return true;
            }
            Fold::First if value != 0 => {
                folding.value = item(self);
                return true;
            }
            Fold::Any | Fold::All | Fold::First => {}
            Fold::Sum => folding.value = self.apply(Binary::Add, folding.value, value, each.span),
            Fold::Min => folding.best = Some(folding.best.map_or(value, |best| best.min(value))),
            Fold::Max => folding.best = Some(folding.best.map_or(value, |best| best.max(value))),
            Fold::Most { ties_fail, sign } => {
                let (value, item) = (value.saturating_mul(sign), item(self));
                if folding.best.is_none_or(|best| value > best) {
                    (folding.best, folding.value, folding.is_tied) = (Some(value), item, false);
                } else if ties_fail && folding.best == Some(value) {
                    let team = |side: i64| self.world.values[side as usize + row::TEAM];
                    folding.is_tied |= team(item) != team(folding.value);
                }
            }
            Fold::Sorted => folding.gathered.push((value, item(self))),
            Fold::List => folding.gathered.push((0, value)),
        }
        folding.gathered.len() > LONGEST_LIST
    }
}
