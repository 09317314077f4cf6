//! Statements, and whether every path through a roll reaches a `return`.

use super::list::items;
use super::{Checked, Checker, Global, Local, Place, Typed};
use crate::arithmetic::{Binary, Compare};
use crate::code::{self, Body, Id, Stmt};
use crate::limits::COMBINED_NESTING;
use crate::syntax::tree::{self, Asked, Expr, Form, Name, RollItem, TypeName};
use crate::{Kind, Param, Shape};

impl<'s> Checker<'s> {
    pub(super) fn body(&mut self, item: &RollItem<'s>, params: &[Param]) -> Checked<Body> {
        self.current.changed.clone_from(&item.changed);
        let (first, mut lists) = (self.code.new_slots(params.len() as u32), Vec::new());
        for ((written, param), index) in item.params.iter().zip(params).zip(0..) {
            let mut place = Place::Value(first + index);
            if let Some(items) = &param.items {
                let slot = self.code.new_pool_slot();
                lists.push((index, slot));
                place = Place::List { slot, is_pool: items.is_pool };
            }
            self.declare(index as usize, written.name.text, Shape::Scalar(param.kind), place)
                .most = Some(param.bounds.1);
        }
        let is_played = !item.wishes.is_empty();
        if is_played {
            self.declare_players(&item.wishes)?;
        }
        let block = self.block(&item.body)?;
        if self.can_run_off(&block) {
            return Err(self
                .error(item.end, format!("`{}` can reach its end with no result", item.name.text))
                .help("every path through a roll must reach a `return`"));
        }
        let (depth, chance) = self.measure(&block);
        if depth > COMBINED_NESTING {
            return Err(self.too_deep(item.name.span));
        }
        let result = if is_played { self.aims(&item.wishes)? } else { 0 };
        let listed =
            is_played || !lists.is_empty() || self.current.listed && self.has_lists(&block);
        let current = &mut self.current;
        Ok(Body {
            params: first,
            block,
            depth,
            chance,
            listed,
            lists,
            conditional: current.conditional,
            rethrows: current.rethrows,
            leads_to_choices: current.leads_to_choices || current.has_asked,
            players: std::mem::take(&mut current.players),
            result,
        })
    }

    pub(super) fn declare(
        &mut self,
        index: usize,
        name: &'s str,
        shape: Shape,
        place: Place,
    ) -> &mut Local<'s> {
        let changed = self.current.changed.get(index) == Some(&true);
        let (locals, local) = (&mut self.current.locals, Local::new(name, shape, place, changed));
        // The parts of an expression are not always checked in the order that they are written.
        while locals.len() < index {
            locals
                .push(Local { in_scope: false, ..Local::new("", Shape::default(), place, false) });
        }
        match locals.get_mut(index) {
            Some(earlier) => *earlier = local,
            None => locals.push(local),
        }
        &mut locals[index]
    }

    fn block(&mut self, statements: &[tree::Stmt<'s>]) -> Checked<Vec<Stmt>> {
        let outer = self.current.locals.len();
        let mut block = Vec::with_capacity(statements.len());
        for statement in statements {
            self.statement(statement, &mut block)?;
        }
        self.current.locals[outer..].iter_mut().for_each(|local| local.in_scope = false);
        Ok(block)
    }

    fn loop_body(&mut self, statements: &[tree::Stmt<'s>]) -> Checked<Vec<Stmt>> {
        self.current.loops += 1;
        let block = self.block(statements)?;
        self.current.loops -= 1;
        Ok(block)
    }

    fn statement(&mut self, statement: &tree::Stmt<'s>, block: &mut Vec<Stmt>) -> Checked<()> {
        let last = match statement {
            tree::Stmt::Let(name, local, ty, value) => {
                self.declaration(*name, *local, ty.as_deref(), value)?
            }
            tree::Stmt::Assign(name, local, op, value) => {
                self.assignment(*name, *local, *op, value)?
            }
            tree::Stmt::If(written, otherwise) => {
                self.code.else_ifs += written.len() - 1;
                let mut rungs = Vec::with_capacity(written.len());
                for (condition, block) in written {
                    rungs.push((self.condition(condition)?, self.block(block)?));
                }
                Stmt::If(rungs, self.block(otherwise)?)
            }
            tree::Stmt::Repeat(count, body) if self.current.players.is_empty() => {
                Stmt::Repeat(self.number(count)?, self.loop_body(body)?)
            }
            tree::Stmt::Repeat(count, body) => self.counted_rounds(count, body, block)?,
            tree::Stmt::While(test, body) => {
                Stmt::While(self.condition(test)?, self.loop_body(body)?)
            }
            tree::Stmt::For(each, body) => {
                let names = (&each.binders[..], &each.locals[..]);
                return self
                    .for_loop(names, each.filter.as_ref(), |it| it.loop_body(body))
                    .map(|it| block.extend(it));
            }
            tree::Stmt::Require(test, message) => {
                Stmt::Require(self.truth(test)?, (*message).into())
            }
            tree::Stmt::Given(test) => self.given(test)?,
            tree::Stmt::Discard(call) => self.discard(call)?,
            tree::Stmt::Return(value) => Stmt::Return(self.result(value)?),
        };
        block.push(last);
        Ok(())
    }

    fn asked(&mut self, value: &Asked<'s>) -> Checked<Typed> {
        match value {
            Asked::No(expr) => self.expression(expr),
            Asked::Yes(question) => self.question(question).and_then(|it| self.after(it.0, it.1)),
        }
    }

    fn condition(&mut self, test: &Asked<'s>) -> Checked<Id> {
        let value = self.asked(test).and_then(|it| self.total(it))?;
        self.assignable(value, &Shape::Scalar(Kind::Truth))
    }

    fn given(&mut self, test: &Expr<'s>) -> Checked<Stmt> {
        if self.current.has_asked || self.current.loops > 0 && !self.current.players.is_empty() {
            let error = self.error(test.span, "what is given cannot depend on a choice");
            return Err(error.help("put it before the first `ask`, and outside any loop"));
        }
        self.current.conditional = true;
        self.truth(test).map(Stmt::Given)
    }

    /// A `repeat` that keeps its round in a slot, where a choice can find it.
    fn counted_rounds(
        &mut self,
        count: &Expr<'s>,
        body: &[tree::Stmt<'s>],
        block: &mut Vec<Stmt>,
    ) -> Checked<Stmt> {
        let (span, count, last) = (count.span, self.number(count)?, self.code.new_slots(2));
        let (rounds, [none, one]) =
            (self.load(last, span), [0, 1].map(|it| self.constant(it, span)));
        let is_possible = self.binary(Binary::Compare(Compare::AtLeast), rounds, none, span)?;
        block.extend([
            Stmt::Set(last, count),
            Stmt::Require(is_possible, "the number of repeats is below zero".into()),
            Stmt::Set(last + 1, one),
        ]);
        let names = [("rounds", last), ("round", last + 1)];
        self.current
            .unnamed
            .extend(names.map(|it| (it.0.into(), code::Place::Number(it.1), Kind::Number)));
        let body = self.loop_body(body)?;
        self.current.unnamed.truncate(self.current.unnamed.len() - names.len());
        self.counting(last + 1, rounds, body)
    }

    fn declaration(
        &mut self,
        name: Name<'s>,
        local: usize,
        ty: Option<&TypeName<'s>>,
        asked: &Asked<'s>,
    ) -> Checked<Stmt> {
        let (changed, is_pool) =
            (self.current.changed[local], self.current.learnt.pools.contains(&local));
        let mut kind = self.current.learnt.kinds.iter().find(|it| it.0 == local).map(|it| it.1);
        if let Some(ty) = ty.and_then(|ty| self.list_type(ty)) {
            kind = Some(ty?.0);
        }
        let (value, expr) = match (asked, kind) {
            (Asked::No(expr), Some(kind)) => (items(self.items_of(expr, kind)?, kind), Some(expr)),
            (Asked::No(expr), None) if is_pool => (self.pooled(expr)?, Some(expr)),
            (Asked::No(expr), None) => (self.expression(expr)?, Some(expr)),
            (Asked::Yes(_), _) => (self.asked(asked)?, None),
        };
        let (form, is_list) =
            (expr.map(|expr| &*expr.form), kind.is_some() && value.pool || self.is_list(&value));
        let is_ranked = matches!(value.shape, Shape::Scalar(_));
        if is_list
            || value.pool && is_ranked && if changed { is_pool } else { self.code[value.id].listed }
        {
            let slot = self.code.new_pool_slot();
            self.current.listed = true;
            self.declare(local, name.text, value.shape, Place::List { slot, is_pool: !is_list })
                .is_open =
                kind.is_none() && matches!(form, Some(Form::List(items)) if items.is_empty());
            return Ok(Stmt::Store(slot, value.id));
        }
        if value.pool && !changed && (is_ranked || self.current.players.is_empty()) {
            let (slot, written) = (self.code.new_pool_slot(), expr.and_then(|it| self.written(it)));
            self.declare(local, name.text, value.shape, Place::Pool(slot, value.id)).written =
                written;
            return Ok(Stmt::Hold(slot, value.id));
        }
        let could_hold_dice = value.pool && is_ranked
            || matches!(form, Some(Form::Binary(Binary::Add, ..) | Form::Local(..) | Form::If(_)));
        let value = self.total(value)?;
        let slot = self.code.new_slots(value.shape.width() as u32);
        let local = self.declare(local, name.text, value.shape, Place::Value(slot));
        (local.first, local.could_hold_dice) = (Some(value.id), could_hold_dice);
        Ok(Stmt::Set(slot, value.id))
    }

    fn assignment(
        &mut self,
        Name { text, span }: Name<'s>,
        local: Option<usize>,
        op: Option<Binary>,
        value: &Asked<'s>,
    ) -> Checked<Stmt> {
        let Some(local) = local else {
            let error = match self.items.globals.get(text) {
                Some(Global::Const(_)) => {
                    self.error(span, format!("the const `{text}` cannot change"))
                }
                Some(_) => self.error(span, format!("the enum value `{text}` cannot change")),
                None => self.unknown_name(text, span),
            };
            return Err(error.help(format!("to make a new name, write `let {text} = ...`")));
        };
        let (shape, place) =
            (self.current.locals[local].shape.clone(), self.current.locals[local].place);
        let itself = || Expr { form: Box::new(Form::Local(text, local)), span, height: 0 };
        let holds_items = matches!(place, Place::List { .. });
        let value = match (op, value) {
            (None, Asked::No(expr)) if holds_items => match (&*expr.form, &shape) {
                (Form::List(items), &Shape::Scalar(kind)) if items.is_empty() => {
                    self.list(items, Some(kind), expr.span)?
                }
                _ => self.pooled(expr)?,
            },
            (None, _) => self.asked(value)?,
            (Some(op), Asked::No(right)) => {
                let itself = itself();
                let left = (self.expression(&itself)?, &itself);
                self.sum_or_join(op, left, right, holds_items, span.to(right.span))?
            }
            (Some(op), Asked::Yes(question)) => {
                let ((before, answer), itself) = (self.question(question)?, itself());
                let left = (self.expression(&itself)?, &itself);
                let value =
                    self.add_or_join(op, left, answer, holds_items, span.to(question.span))?;
                self.after(before, value)?
            }
        };
        let keeps = |error: crate::Diagnostic| {
            error.help(format!("`{text}` keeps the kind that it began with"))
        };
        match place {
            Place::List { .. } if !value.pool => Err(self
                .error(
                    self.code[value.id].span,
                    format!("this is a single value, but `{text}` holds several"),
                )
                .help("write a list of one in square brackets, as in `dice + [6]`")),
            Place::List { slot, is_pool } => {
                self.learn_kind(&itself(), self.item_kind(&value, span)?)?;
                let id = self.assignable(value, &shape).map_err(keeps)?;
                Ok(Stmt::Store(
                    slot,
                    if is_pool { self.push(code::Op::Mixed(id), 1, span)? } else { id },
                ))
            }
            Place::Value(slot) | Place::Pool(slot, _) => {
                if self.is_list(&value) {
                    self.pooled(&itself())?;
                }
                let value = self.total(value)?;
                Ok(Stmt::Set(slot, self.assignable(value, &shape).map_err(keeps)?))
            }
        }
    }

    fn result(&mut self, value: &Asked<'s>) -> Checked<Id> {
        let value = self.asked(value).and_then(|it| self.total(it))?;
        let shape = self.current.result.get_or_insert_with(|| value.shape.clone()).clone();
        self.alike(value, &shape)
            .map_err(|error| error.help("every `return` of a roll gives the same kind of value"))
    }

    /// Whether any list is left in a block, once ranges have become counters and so on.
    fn has_lists(&self, block: &[Stmt]) -> bool {
        let mut found = false;
        Stmt::walk(block, &mut |statement| {
            found |= matches!(statement, Stmt::Store(..) | Stmt::For { .. });
            statement.operands(&mut |id| found |= self.code[id].listed);
        });
        found
    }

    fn can_run_off(&self, block: &[Stmt]) -> bool {
        let always = |id: &Id| self.code.constant(*id).is_some_and(|value| value > 0);
        block.iter().all(|statement| match statement {
            Stmt::Set(..) | Stmt::Hold(..) | Stmt::Store(..) | Stmt::For { .. } => true,
            Stmt::Ask(_) | Stmt::Given(_) => true,
            Stmt::Return(_) => false,
            Stmt::Require(condition, _) => self.code.constant(*condition) != Some(0),
            Stmt::While(condition, _) => !always(condition),
            Stmt::Repeat(count, body) => !always(count) || self.can_run_off(body),
            Stmt::If(rungs, otherwise) => {
                rungs.iter().any(|rung| self.can_run_off(&rung.1))
                    || (!rungs.iter().any(|rung| always(&rung.0)) && self.can_run_off(otherwise))
            }
        })
    }

    /// How deep a block goes, and whether it may throw dice.
    fn measure(&self, block: &[Stmt]) -> (u32, bool) {
        let both = |a: (u32, bool), b: (u32, bool)| (a.0.max(b.0), a.1 || b.1);
        let node = |id: &Id| (self.code[*id].depth, self.code[*id].chance);
        let parts = block.iter().map(|statement| match statement {
            Stmt::Set(_, id) | Stmt::Hold(_, id) | Stmt::Require(id, _) | Stmt::Return(id) => {
                node(id)
            }
            Stmt::Store(_, id) | Stmt::Given(id) => node(id),
            Stmt::Ask(_) => (1, true),
            Stmt::Repeat(id, body) | Stmt::While(id, body) | Stmt::For { list: id, body, .. } => {
                both(node(id), self.measure(body))
            }
            Stmt::If(rungs, otherwise) => rungs
                .iter()
                .map(|(condition, body)| both(node(condition), self.measure(body)))
                .fold(self.measure(otherwise), both),
        });
        let (depth, chance) = parts.fold((0, false), both);
        (depth + 1, chance)
    }
}
