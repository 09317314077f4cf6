//! Works out values.
//!
//! Each sort of node has a function of its own that is never inlined, so that going to it is one
//! jump, and a small node does not pay to save the registers that a large one needs.

use sandtable_dice::syntax::{Binary, Compare};
use sandtable_text::Span;

use super::Machine;
use crate::code::{Node, Op, RoutineId};
use crate::node::Arm;

/// How deep an action's conditions may ask about other actions.
const MOST_NESTING: u8 = 4;

pub(super) const LONGEST_LIST: usize = 10_000;

/// All the lists that are made between two questions.
const MOST_ITEMS: usize = 2_000_000;

impl<'a> Machine<'a> {
    /// The commonest nodes are worked out without a call.
    #[inline(always)]
    pub(crate) fn eval(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::Const(value) => *value,
            Node::Local(slot) => self.world.stack[self.base + slot],
            Node::Own(slot, offset, span) => match self.world.stack[self.base + slot] {
                0 => self.nothing(*span),
                row => self.world.values[row as usize + offset],
            },
            _ => self.compound(node),
        }
    }

    #[inline(never)]
    fn compound(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::IsOneOf(rows, value) => self.is_one_of(rows, value),
            Node::Distance(ends, span) => self.measure(ends, *span),
            Node::Within(args, span) => self.is_within(args, *span),
            Node::Field(of, offset, span) => self.field(of, *offset, *span),
            Node::Binary(op, sides, span) => self.binary(*op, sides, *span),
            Node::Compare(compare, sides) => self.compare(*compare, sides),
            Node::Not(value) => self.not(value),
            Node::And(sides) => self.logic::<false>(sides),
            Node::Or(sides) => self.logic::<true>(sides),
            Node::Match(subject, arms, span) => self.arm(subject, arms, *span),
            Node::Call(routine, args, span) => self.value_of(*routine, args, *span),
            Node::Query(query, args, span) => self.query(*query, args, *span),
            Node::Each(each) => self.each(each),
            Node::Allowed(action, args) => self.allowed(*action, args),
            Node::List(items) => self.list(items),
            Node::Rows(rows) => self.rows(rows),
            Node::Me => self.me,
            _ => self.named(node),
        }
    }

    #[inline(never)]
    fn named(&mut self, node: &'a Node) -> i64 {
        match node {
            Node::Global(offset) => self.world.values[*offset],
            Node::Side(side) => self.table.named_sides[*side],
            Node::Troop(troop) => self.table.named_troops[*troop],
            Node::Profile(profile) => self.table.named_profiles[*profile],
            _ => self.eval(node),
        }
    }

    #[inline(never)]
    fn field(&mut self, of: &'a Node, offset: usize, span: Span) -> i64 {
        match self.eval(of) {
            0 => self.nothing(span),
            row => self.world.values[row as usize + offset],
        }
    }

    #[inline(never)]
    fn binary(&mut self, op: Binary, [left, right]: &'a [Node; 2], span: Span) -> i64 {
        let (left, right) = (self.eval(left), self.eval(right));
        self.apply(op, left, right, span)
    }

    #[inline(never)]
    fn compare(&mut self, compare: Compare, [left, right]: &'a [Node; 2]) -> i64 {
        compare.holds(self.eval(left), self.eval(right)).into()
    }

    #[inline(never)]
    fn not(&mut self, value: &'a Node) -> i64 {
        (self.eval(value) == 0).into()
    }

    /// `SETTLED` is the left side that makes the right needless.
    #[inline(never)]
    fn logic<const SETTLED: bool>(&mut self, [left, right]: &'a [Node; 2]) -> i64 {
        if (self.eval(left) != 0) == SETTLED { SETTLED } else { self.eval(right) != 0 }.into()
    }

    #[inline(never)]
    fn arm(&mut self, subject: &'a Node, arms: &'a [Arm], span: Span) -> i64 {
        let value = self.eval(subject);
        match arms.iter().find(|arm| arm.0.iter().any(|&(low, high)| low <= value && value <= high))
        {
            Some(arm) => self.eval(&arm.1),
            None => self.no_arm(value, span),
        }
    }

    #[cold]
    fn no_arm(&mut self, value: i64, span: Span) -> i64 {
        let message = format!("this `match` has no arm for {value}");
        self.fail(span, message, "end it with `_ => ...` for everything else")
    }

    #[inline(never)]
    fn value_of(&mut self, routine: RoutineId, args: &'a [Node], span: Span) -> i64 {
        let base = self.push_all(args);
        self.work_out_at(routine, base, span)
    }

    #[inline(never)]
    fn list(&mut self, items: &'a [Node]) -> i64 {
        let (base, start) = (self.push_all(items), self.world.lists.len());
        self.world.lists.extend(self.world.stack.drain(base..));
        self.world.list_from(start)
    }

    #[cold]
    pub(super) fn nothing(&mut self, span: Span) -> i64 {
        self.fail(
            span,
            "something here is nothing, so it has no place and no fields",
            "test it first, with `!= nothing`",
        )
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, op: Binary, left: i64, right: i64, span: Span) -> i64 {
        let value = match op {
            Binary::Add => left.checked_add(right),
            Binary::Subtract => left.checked_sub(right),
            Binary::Multiply => left.checked_mul(right),
            _ => op.checked(left, right),
        };
        value.unwrap_or_else(|| self.no_value(right, span))
    }

    #[cold]
    fn no_value(&mut self, right: i64, span: Span) -> i64 {
        match right {
            0 => self.fail(
                span,
                "this divides by zero",
                "guard it with `if`, or divide by `max(1, ...)`",
            ),
            _ => self.fail(span, "this number overflows", ""),
        }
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

    #[inline]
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

    #[inline(never)]
    fn allowed(&mut self, action: RoutineId, args: &'a [Node]) -> i64 {
        let base = self.push_all(args);
        let args = self.world.stack.split_off(base);
        self.is_allowed(action, self.owner(action, args.first()), &args).into()
    }

    /// Whether an action rests on a secret is not known of an order that has been kept, so one that
    /// does is taken to be allowed.
    pub(super) fn is_allowed(&mut self, action: RoutineId, side: i64, args: &[i64]) -> bool {
        let routine = &self.rules.routines[action];
        if self.nesting == MOST_NESTING {
            self.fail(routine.span, "whether this is allowed rests on whether it is allowed", "");
        }
        let side = self.or_the_first(side);
        self.nesting += 1;
        let is_allowed = self.fault.is_none()
            && (routine.peeks && !self.in_example || self.check(action, side, args).is_ok());
        self.nesting -= 1;
        is_allowed
    }
}
