//! Statements, and whether every path through a roll reaches a `return`.

use super::{Checked, Checker, Global, Local, Place};
use crate::code::{Body, Id, Stmt};
use crate::limits::COMBINED_NESTING;
use crate::syntax::tree::{self, Expr, Name, RollItem};
use crate::{Param, Shape};

impl<'s> Checker<'s> {
    pub(super) fn body(&mut self, item: &RollItem<'s>, params: &[Param]) -> Checked<Body> {
        self.current.changed.clone_from(&item.changed);
        let first = self.code.new_slots(params.len() as u32);
        for ((written, param), slot) in item.params.iter().zip(params).zip(first..) {
            self.declare(written.name, Shape::Scalar(param.kind), Place::Value(slot)).most =
                Some(param.bounds.1);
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
        Ok(Body { params: first, block, depth, chance })
    }

    fn declare(&mut self, name: Name<'s>, shape: Shape, place: Place) -> &mut Local<'s> {
        let index = self.current.locals.len();
        self.current.locals.push(Local::new(name.text, shape, place, self.current.changed[index]));
        &mut self.current.locals[index]
    }

    fn block(&mut self, statements: &[tree::Stmt<'s>]) -> Checked<Vec<Stmt>> {
        let outer = self.current.locals.len();
        let mut block = Vec::with_capacity(statements.len());
        for statement in statements {
            block.push(self.statement(statement)?);
        }
        self.current.locals[outer..].iter_mut().for_each(|local| local.in_scope = false);
        Ok(block)
    }

    fn statement(&mut self, statement: &tree::Stmt<'s>) -> Checked<Stmt> {
        Ok(match statement {
            tree::Stmt::Let(name, value) => self.declaration(*name, value)?,
            tree::Stmt::Assign(name, local, value) => self.assignment(*name, *local, value)?,
            tree::Stmt::If(written, otherwise) => {
                self.code.else_ifs += written.len() - 1;
                let mut rungs = Vec::with_capacity(written.len());
                for (condition, block) in written {
                    rungs.push((self.truth(condition)?, self.block(block)?));
                }
                Stmt::If(rungs, self.block(otherwise)?)
            }
            tree::Stmt::Repeat(count, body) => Stmt::Repeat(self.number(count)?, self.block(body)?),
            tree::Stmt::While(test, body) => Stmt::While(self.truth(test)?, self.block(body)?),
            tree::Stmt::Require(test, message) => {
                Stmt::Require(self.truth(test)?, (*message).into())
            }
            tree::Stmt::Return(value) => Stmt::Return(self.result(value)?),
        })
    }

    fn declaration(&mut self, name: Name<'s>, value: &Expr<'s>) -> Checked<Stmt> {
        let changed = self.current.changed[self.current.locals.len()];
        let written = self.written(value);
        let value = if changed { self.single(value)? } else { self.expression(value)? };
        if value.pool {
            let slot = self.code.pool_slots;
            self.code.pool_slots += 1;
            self.declare(name, value.shape, Place::Pool(slot, value.id)).written = written;
            return Ok(Stmt::Hold(slot, value.id));
        }
        let slot = self.code.new_slots(value.shape.width() as u32);
        self.declare(name, value.shape, Place::Value(slot)).first = Some(value.id);
        Ok(Stmt::Set(slot, value.id))
    }

    fn assignment(
        &mut self,
        name: Name<'s>,
        local: Option<usize>,
        value: &Expr<'s>,
    ) -> Checked<Stmt> {
        let Name { text, span } = name;
        let Some(Local { shape, place: Place::Value(slot), .. }) =
            local.map(|local| &self.current.locals[local])
        else {
            let error = match self.items.globals.get(text) {
                Some(Global::Const(_)) => {
                    self.error(span, format!("the const `{text}` cannot change"))
                }
                Some(_) => self.error(span, format!("the enum value `{text}` cannot change")),
                None => self.unknown_name(text, span),
            };
            return Err(error.help(format!("to make a new name, write `let {text} = ...`")));
        };
        let (shape, slot) = (shape.clone(), *slot);
        let value = self.single(value)?;
        let id = self
            .assignable(value, &shape)
            .map_err(|error| error.help(format!("`{text}` keeps the kind that it began with")))?;
        Ok(Stmt::Set(slot, id))
    }

    fn result(&mut self, value: &Expr<'s>) -> Checked<Id> {
        let value = self.single(value)?;
        let shape = self.current.result.get_or_insert_with(|| value.shape.clone()).clone();
        self.alike(value, &shape)
            .map_err(|error| error.help("every `return` of a roll gives the same kind of value"))
    }

    fn can_run_off(&self, block: &[Stmt]) -> bool {
        let always = |id: &Id| self.code.constant(*id).is_some_and(|value| value > 0);
        block.iter().all(|statement| match statement {
            Stmt::Set(..) | Stmt::Hold(..) => true,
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
            Stmt::Repeat(id, body) | Stmt::While(id, body) => both(node(id), self.measure(body)),
            Stmt::If(rungs, otherwise) => rungs
                .iter()
                .map(|(condition, body)| both(node(condition), self.measure(body)))
                .fold(self.measure(otherwise), both),
        });
        let (depth, chance) = parts.fold((0, false), both);
        (depth + 1, chance)
    }
}
