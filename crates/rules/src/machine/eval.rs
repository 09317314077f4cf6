//! Works out values.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::Machine;
use crate::code::{Class, Each, Fold, Node, Op, RoutineId, Rows, Whose};
use crate::kinds::row;
use crate::world::extent;

/// What the least of nothing is: more than any length, and than any number that a game counts.
const BEYOND: i64 = 1_000_000;

/// How deep an action's conditions may ask about other actions.
const MOST_NESTING: u8 = 4;

const LONGEST_LIST: usize = 10_000;

/// All the lists that are made between two questions.
const MOST_ITEMS: usize = 2_000_000;

/// A [`Rows`], with its side worked out.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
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
    #[inline]
    pub(super) fn passes(&self, values: &[i64], at: usize) -> bool {
        match self.class {
            Class::Piece if values[at + row::STATUS] != self.status || at == self.but => {
                return false;
            }
            Class::Piece | Class::Area if self.kinds & 1 << values[at + row::KIND] == 0 => {
                return false;
            }
            _ => {}
        }
        self.whose == Whose::Anyones
            || is_whose(values, values[at + row::SIDE], self.whose, (self.side, self.team))
    }
}

/// Whether a side is a certain one, or is or is not of its team.
#[inline]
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
    gathered: Vec<(i64, i64)>,
}

impl<'a> Machine<'a> {
    /// The commonest nodes are worked out without a call.
    #[inline]
    pub(crate) fn eval(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::Const(value) => *value,
            Node::Local(slot) => self.world.stack[self.base + slot],
            _ => self.compound(node),
        }
    }

    fn compound(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::Field(of, offset, span) => match self.eval(of) {
                0 => self.nothing(*span),
                row => self.world.values[row as usize + offset],
            },
            Node::Compare(compare, sides) => {
                i64::from(compare.holds(self.eval(&sides[0]), self.eval(&sides[1])))
            }
            Node::Not(value) => i64::from(self.eval(value) == 0),
            Node::And(sides) => i64::from(self.eval(&sides[0]) != 0 && self.eval(&sides[1]) != 0),
            Node::Or(sides) => i64::from(self.eval(&sides[0]) != 0 || self.eval(&sides[1]) != 0),
            Node::Global(offset) => self.world.values[*offset],
            Node::Me => self.me,
            _ => self.rare(node),
        }
    }

    #[inline(never)]
    fn rare(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::Binary(op, sides, span) => {
                let (left, right) = (self.eval(&sides[0]), self.eval(&sides[1]));
                self.apply(*op, left, right, *span)
            }
            Node::Match(subject, arms, span) => {
                let value = self.eval(subject);
                match arms
                    .iter()
                    .find(|arm| arm.0.iter().any(|&(low, high)| low <= value && value <= high))
                {
                    Some(arm) => self.eval(&arm.1),
                    None => self.fail(
                        *span,
                        format!("this `match` has no arm for {value}"),
                        "end it with `_ => ...` for everything else",
                    ),
                }
            }
            Node::Call(routine, args, span) => {
                let base = self.push_all(args);
                self.work_out_at(*routine, base, *span)
            }
            Node::Query(query, args, span) => self.query(*query, args, *span),
            Node::Each(each) => self.each(each),
            Node::Allowed(action, args) => self.allowed(*action, args),
            Node::List(items) => {
                let (base, start) = (self.push_all(items), self.world.lists.len());
                self.world.lists.extend(self.world.stack.drain(base..));
                self.world.list_from(start)
            }
            Node::Rows(rows) => {
                let (sieve, start) = (self.sieve(rows), self.world.lists.len());
                let (values, all) =
                    (&self.world.values, self.table.rows(rows.class, self.world.values.len()));
                self.steps += all.len() as u64 / 4;
                self.world
                    .lists
                    .extend(all.filter(|&at| sieve.passes(values, at)).map(|at| at as i64));
                self.made_list(start, Span::default())
            }
            Node::Side(side) => self.table.named_sides[*side],
            Node::Troop(troop) => self.table.named_troops[*troop],
            _ => self.eval(node),
        }
    }

    #[cold]
    pub(super) fn nothing(&mut self, span: Span) -> i64 {
        self.fail(
            span,
            "something here is nothing, so it has no place and no fields",
            "test it first, with `!= nothing`",
        )
    }

    #[inline]
    pub(super) fn apply(&mut self, op: Binary, left: i64, right: i64, span: Span) -> i64 {
        op.checked(left, right).unwrap_or_else(|| match right {
            0 => self.fail(
                span,
                "this divides by zero",
                "guard it with `if`, or divide by `max(1, ...)`",
            ),
            _ => self.fail(span, "this number overflows", ""),
        })
    }

    /// The list that has been made since there were `start` items.
    #[inline]
    pub(super) fn made_list(&mut self, start: usize, span: Span) -> i64 {
        let count = self.world.lists.len() - start;
        if count > LONGEST_LIST || start > MOST_ITEMS {
            self.world.lists.truncate(start);
            let span = self
                .last_loop
                .filter(|_| count <= LONGEST_LIST || span == Span::default())
                .unwrap_or(span);
            return self.fail(
                span,
                "this makes lists that are too long, or too many",
                "a list holds at most 10,000 items",
            );
        }
        self.steps += count as u64 / 8;
        self.world.list_from(start)
    }

    /// The value of a routine that only looks at the table.
    pub(crate) fn work_out(&mut self, routine: RoutineId, args: &[i64]) -> i64 {
        let base = self.world.stack.len();
        self.world.stack.extend(args);
        let me = self.owner(routine, args.first());
        let outer = std::mem::replace(&mut self.me, me);
        let value = self.work_out_at(routine, base, self.rules.routines[routine].span);
        self.me = outer;
        value
    }

    fn work_out_at(&mut self, id: RoutineId, base: usize, span: Span) -> i64 {
        let (routine, lists, outer) = (&self.rules.routines[id], self.world.lists.len(), self.base);
        if self.spend(1, span) {
            self.world.stack.truncate(base);
            return 0;
        }
        if base + routine.slots.len() > self.world.stack.len() {
            self.world.stack.resize(base + routine.slots.len(), 0);
        }
        self.base = base;
        let first = &routine.steps[0].op;
        let last = if matches!(first, Op::Return(_)) {
            first
        } else {
            &routine.steps[self.plain(&routine.steps, 0, usize::MAX)].op
        };
        let value = match last {
            Op::Return(node) => self.eval(node),
            Op::Win { who, result, words } => {
                self.win(who, *result, words.as_deref());
                self.world.stack.truncate(base);
                self.resume();
                return 0;
            }
            _ => 0,
        };
        self.base = outer;
        self.world.stack.truncate(base);
        if !routine.gives.is_long() {
            self.world.lists.truncate(lists);
        }
        value
    }

    fn allowed(&mut self, action: RoutineId, args: &'a [Node]) -> i64 {
        let (base, routine) = (self.push_all(args), &self.rules.routines[action]);
        if self.nesting == MOST_NESTING {
            self.fail(routine.span, "whether this is allowed rests on whether it is allowed", "");
        }
        let side = self.owner(action, self.world.stack.get(base));
        self.world.stack.resize(base + routine.slots.len(), 0);
        self.nesting += 1;
        let is_allowed =
            self.fault.is_none() && self.test(action, side, base, args.len(), true).is_ok();
        self.nesting -= 1;
        self.world.stack.truncate(base);
        is_allowed.into()
    }

    #[inline]
    pub(super) fn sieve(&mut self, rows: &'a Rows) -> Sieve {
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

    fn each(&mut self, each: &'a Each) -> i64 {
        let lists = self.world.lists.len();
        let value = match each.fold {
            Fold::All => 1,
            _ => 0,
        };
        let mut folding = Folding { value, best: None, is_tied: false, gathered: Vec::new() };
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
        let mut visit = |machine: &mut Self, item: i64| {
            machine.world.stack[machine.base + slot] = item;
            if depth + 1 == each.binders.len() {
                machine.take(each, folding)
            } else {
                machine.fold(each, depth + 1, folding)
            }
        };
        if let Node::Rows(rows) = list {
            let (sieve, mut all) =
                (self.sieve(rows), self.table.rows(rows.class, self.world.values.len()));
            return self.spend(all.len() as u64 / 2, each.span)
                || all.any(|at| sieve.passes(&self.world.values, at) && visit(self, at as i64));
        }
        let mut items = extent(self.eval(list));
        self.spend(items.len() as u64, each.span)
            || items.any(|at| visit(self, self.world.lists[at]))
    }

    #[inline]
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
