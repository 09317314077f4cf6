//! Going through a list: `for`, and the functions such as `any(f in 1..6: ...)`, which become loops.

use sandtable_text::Span;

use super::list::items;
use super::{Checked, Checker, Place, Typed};
use crate::arithmetic::{Binary, Compare};
use crate::code::{self, Id, Op, Slot, Stmt, Test};
use crate::syntax::tree::{Binder, Each, Expr};
use crate::{Kind, Shape};

/// A name that takes each item of a list in turn.
struct Bound {
    slot: Slot,
    list: Id,
    kind: Kind,
    local: usize,
    /// Where the loop keeps its place, and its end or its own copy of the list.
    place: Slot,
    end: code::Place,
}

impl<'s> Checker<'s> {
    pub(super) fn load(&mut self, slot: Slot, span: Span) -> Id {
        self.code.push(Op::Load(slot), 1, span)
    }

    fn bind(&mut self, binders: &[Binder<'s>], locals: &[usize]) -> Checked<Vec<Bound>> {
        let mut bound = Vec::new();
        for (binder, &local) in binders.iter().zip(locals) {
            let list = self.some_pool(&binder.list)?;
            let (kind, slot) = (self.item_kind(&list, binder.list.span)?, self.code.new_slots(3));
            let end = match self.code[list.id].op {
                Op::Numbers(..) => code::Place::Number(slot + 2),
                _ => code::Place::List(self.code.new_pool_slot()),
            };
            self.declare(local, binder.name.text, Shape::Scalar(kind), Place::Value(slot));
            let name = binder.name.text;
            self.current.unnamed.extend([
                (format!("end of {name}"), end, kind),
                (format!("round of {name}"), code::Place::Number(slot + 1), Kind::Number),
            ]);
            bound.push(Bound { slot, list: list.id, kind, local, place: slot + 1, end });
        }
        Ok(bound)
    }

    /// The loops round a block, and the end of their names.
    fn loops(
        &mut self,
        bound: Vec<Bound>,
        filter: Option<Id>,
        body: Vec<Stmt>,
        in_any_order: bool,
    ) -> Checked<Vec<Stmt>> {
        let mut body = match filter {
            Some(filter) => vec![Stmt::If(vec![(filter, body)], Vec::new())],
            None => body,
        };
        for Bound { slot, list, local, place, end, .. } in bound.into_iter().rev() {
            self.current.locals[local].in_scope = false;
            self.current.unnamed.truncate(self.current.unnamed.len() - 2);
            let span = self.code[list].span;
            let counter = self.load(place, span);
            body = match (&self.code[list].op, end) {
                (&Op::Numbers(low, high), code::Place::Number(end)) => {
                    body.insert(0, Stmt::Set(slot, counter));
                    let last = self.load(end, span);
                    vec![
                        Stmt::Set(place, low),
                        Stmt::Set(end, high),
                        self.counting(place, last, body)?,
                    ]
                }
                // A choice must find all that there is to know in slots.
                (_, code::Place::List(copy)) if !self.current.players.is_empty() => {
                    let kept = self.push(Op::Listed(copy), 1, span)?;
                    body.insert(0, Stmt::Set(slot, self.push(Op::Index(kept, counter), 1, span)?));
                    let (one, size) = (self.constant(1, span), self.push(Op::Size(kept), 1, span)?);
                    vec![
                        Stmt::Store(copy, list),
                        Stmt::Set(place, one),
                        self.counting(place, size, body)?,
                    ]
                }
                _ => {
                    self.current.listed = true;
                    vec![Stmt::For { slot, list, body, in_any_order }]
                }
            };
        }
        Ok(body)
    }

    /// A loop whose counter rises by one for as long as it is at most `last`.
    pub(super) fn counting(
        &mut self,
        counter: Slot,
        last: Id,
        mut body: Vec<Stmt>,
    ) -> Checked<Stmt> {
        let span = self.code[last].span;
        let (now, one) = (self.load(counter, span), self.constant(1, span));
        body.push(Stmt::Set(counter, self.binary(Binary::Add, now, one, span)?));
        Ok(Stmt::While(self.binary(Binary::Compare(Compare::AtMost), now, last, span)?, body))
    }

    pub(super) fn for_loop(
        &mut self,
        (binders, locals): (&[Binder<'s>], &[usize]),
        filter: Option<&Expr<'s>>,
        body: impl FnOnce(&mut Self) -> Checked<Vec<Stmt>>,
    ) -> Checked<Vec<Stmt>> {
        let bound = self.bind(binders, locals)?;
        let filter = filter.map(|filter| self.truth(filter)).transpose()?;
        let body = body(self)?;
        self.loops(bound, filter, body, false)
    }

    pub(super) fn each(&mut self, each: &Each<'s>, span: Span) -> Checked<Typed> {
        let Each { function, binders, filter, value, locals } = each;
        let bound = self.bind(binders, locals)?;
        let item = (self.load(bound[0].slot, span), bound[0].kind);
        let filter = filter.as_ref().map(|filter| self.truth(filter)).transpose()?;
        let is_a_test = matches!(*function, "any" | "all" | "count" | "first");
        let value = match value {
            Some(value) if is_a_test => (self.truth(value)?, Kind::Truth),
            Some(value) if *function == "sum" => (self.number(value)?, Kind::Number),
            Some(value) => self.scalar(value)?,
            None if is_a_test => (self.constant(1, span), Kind::Truth),
            None => item,
        };
        if let Some(thrown) = filter.into_iter().chain([value.0]).find(|&it| self.code[it].chance) {
            let error = self
                .error(self.code[thrown].span, format!("`{function}` cannot throw dice or draw"));
            return Err(error.help("go through the list with `for`"));
        }
        let mut fold = Fold { checker: self, span, before: Vec::new(), after: Vec::new() };
        let (round, result) = match *function {
            "any" | "all" | "count" | "sum" | "min" | "max" => fold.amount(function, value)?,
            "list" | "sorted" => fold.list(function, item, value)?,
            _ => fold.item(function, item, value.0)?,
        };
        let Fold { before, after, .. } = fold;
        let in_any_order = !matches!(*function, "list" | "sorted" | "most" | "least" | "first");
        let block = [before, self.loops(bound, filter, round, in_any_order)?, after].concat();
        Ok(Typed { id: self.push(Op::Block(block.into(), result.id), 1, span)?, ..result })
    }
}

/// What one of the functions does before its loop and after it.
struct Fold<'a, 's> {
    checker: &'a mut Checker<'s>,
    span: Span,
    before: Vec<Stmt>,
    after: Vec<Stmt>,
}

/// What a round does, and the result.
type Folded = Checked<(Vec<Stmt>, Typed)>;

impl Fold<'_, '_> {
    fn slot(&mut self, first: i64) -> (Slot, Id) {
        let slot = self.checker.code.new_slots(1);
        self.before.push(Stmt::Set(slot, self.checker.constant(first, self.span)));
        (slot, self.checker.load(slot, self.span))
    }

    fn push(&mut self, op: Op) -> Checked<Id> {
        self.checker.push(op, 1, self.span)
    }

    fn amount(&mut self, function: &str, (value, kind): (Id, Kind)) -> Folded {
        let (op, first, kind) = match function {
            "any" => (Binary::Max, 0, Kind::Truth),
            "all" => (Binary::Min, 1, Kind::Truth),
            _ if matches!(kind, Kind::Enum(_)) => {
                let error = self.checker.error(self.span, format!("`{function}` takes numbers"));
                return Err(
                    error.help("for an item, write `most(...)`, `least(...)` or `top(list)`")
                );
            }
            "min" => (Binary::Min, i64::MAX, Kind::Number),
            "max" => (Binary::Max, i64::MIN, Kind::Number),
            _ => (Binary::Add, 0, Kind::Number),
        };
        let (slot, so_far) = self.slot(first);
        let round = vec![Stmt::Set(slot, self.push(Op::Binary(op, so_far, value))?)];
        if function == "max" {
            let [least, none] = [first, 0].map(|it| self.checker.constant(it, self.span));
            let is_empty = self.push(Op::Binary(Binary::Compare(Compare::Equal), so_far, least))?;
            self.after.push(Stmt::If(vec![(is_empty, vec![Stmt::Set(slot, none)])], Vec::new()));
        }
        Ok((round, Typed::scalar(so_far, kind)))
    }

    /// `first`, `most` or `least`.
    fn item(&mut self, function: &str, (item, kind): (Id, Kind), value: Id) -> Folded {
        let [(found, is_found), (chosen, result), (key, best)] = [0; 3].map(|it| self.slot(it));
        let [no, yes] = [0, 1].map(|it| self.checker.constant(it, self.span));
        let mut take = vec![Stmt::Set(found, yes), Stmt::Set(chosen, item)];
        let is_better = match function {
            "first" => self.push(Op::If(is_found, no, value))?,
            _ => {
                let compare = if function == "most" { Compare::Greater } else { Compare::Less };
                let beats = self.push(Op::Binary(Binary::Compare(compare), value, best))?;
                take.push(Stmt::Set(key, value));
                self.push(Op::If(is_found, beats, yes))?
            }
        };
        self.after.push(Stmt::Require(is_found, format!("`{function}` has found no item")));
        Ok((vec![Stmt::If(vec![(is_better, take)], Vec::new())], Typed::scalar(result, kind)))
    }

    fn empty_list(&mut self) -> Checked<(code::PoolSlot, Id)> {
        let (slot, empty) = (self.checker.code.new_pool_slot(), self.push(Op::Join([].into()))?);
        self.before.push(Stmt::Store(slot, empty));
        Ok((slot, self.push(Op::Listed(slot))?))
    }

    /// The values as a list. To sort by them, each item goes in after those whose values are no higher.
    fn list(&mut self, function: &str, item: (Id, Kind), (value, kind): (Id, Kind)) -> Folded {
        let ((slot, values), one) = (self.empty_list()?, self.push(Op::Item(value))?);
        let note = Stmt::Store(slot, self.push(Op::Join([values, one].into()))?);
        if function == "list" {
            return Ok((vec![note], items(values, kind)));
        }
        let (slot, sorted) = self.empty_list()?;
        let after =
            self.push(Op::Count(values, Test { compare: Compare::AtMost, value, up_to: None }))?;
        let longer = self.push(Op::Insert([sorted, after, item.0]))?;
        Ok((vec![Stmt::Store(slot, longer), note], items(sorted, item.1)))
    }
}
