//! Blocks and statements.

use sandtable_dice::syntax::{Binary, Compare};
use sandtable_text::Span;

use super::body::Peek;
use super::types::binary;
use super::{Checked, Checker, Typed};
use crate::code::{Node, Op, Phrase, Sort};
use crate::kinds::Ty;
use crate::syntax::tree::{Binder, Does, Expr, Form, Name, Pattern, Stmt, TypeName, Value};

impl<'s> Checker<'s, '_> {
    pub(super) fn block(&mut self, block: &[Stmt<'s>]) -> Checked<()> {
        let Some(first) = block.first() else { return Ok(()) };
        self.nested(first.span, |checker| {
            checker.scoped(|checker| block.iter().try_for_each(|it| checker.statement(it)))
        })
    }

    /// A statement among an action's conditions.
    pub(super) fn condition(&mut self, statement: &Stmt<'s>) -> Checked<()> {
        let Does::Needs(condition, words) = &statement.does else {
            // What a name holds is seen by the body too, so it may rest on no secret.
            return self.peeking(Peek::Nobodys, |checker| checker.statement(statement));
        };
        self.body.reads_a_side = false;
        let condition = self.as_type(condition, &Ty::Truth)?;
        let is_of_sides = self.body.reads_a_side;
        let words = words.as_ref().map(|it| self.words(it)).transpose()?;
        self.emit(Op::Needs { condition, words, is_of_sides }, statement.span);
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Stmt<'s>) -> Checked<()> {
        match &statement.does {
            Does::Let(name, ty, value) => self.declaration(*name, ty.as_ref(), value),
            _ => self.scoped(|checker| checker.step(statement)),
        }
    }

    fn step(&mut self, &Stmt { ref does, span }: &Stmt<'s>) -> Checked<()> {
        match does {
            Does::Let(..) => Ok(()),
            Does::Assign(target, op, value, until) => {
                self.assignment(target, *op, value, until.as_ref(), span)
            }
            Does::If(rungs, otherwise) => self.ladder(rungs, otherwise),
            Does::Match(subject, arms) => self.cases(subject, arms, span),
            Does::For { binders, filter, body, together } => {
                self.walk(binders, filter.as_ref(), body, *together, span)
            }
            Does::While(condition, body) => {
                let top = self.here();
                let exit = self.unless(condition)?;
                self.block(body)?;
                self.emit(Op::Jump(top), span);
                self.land(exit);
                Ok(())
            }
            Does::Repeat(count, body) => self.repeat(count, body, span),
            Does::Needs(..) => Err(self
                .error(span, "`needs` belongs at the top of an action, and outside any block")
                .help("to give up part-way, write `stop` and the action's name")),
            Does::Say { to, words, is_headline } => {
                self.say(to.as_ref(), words, *is_headline, span)
            }
            Does::Win { who, result, words } => {
                self.win(who.as_ref(), *result, words.as_ref(), span)
            }
            Does::Odds(words) => {
                self.words(words).map(|words| _ = self.emit(Op::Odds(words), span))
            }
            Does::Stop(name) => self.stop(*name),
            Does::Return(value) => self.result(value.as_ref(), span),
            Does::Work(value) => self.work(value, span),
            Does::Dice(_) | Does::Answer(_) | Does::Expect(_)
                if self.body.sort != Sort::Example =>
            {
                Err(self.error(span, "`dice`, `answer` and `expect` are for examples"))
            }
            Does::Dice(faces) => {
                let faces = self.list(faces, Some(&Ty::Number), span)?;
                let faces = self.fit(faces, &Ty::list_of(Ty::Number), span)?;
                self.emit(Op::Dice(faces), span);
                Ok(())
            }
            Does::Answer(answer) => self.answer(answer.as_ref(), span),
            Does::Expect(condition) => self.expectation(condition),
        }
    }

    pub(super) fn value(&mut self, value: &Value<'s>, hint: Option<&Ty>) -> Checked<(Typed, Span)> {
        match value {
            Value::Of(expr) => Ok((self.expression(expr, hint)?, expr.span)),
            Value::Ask(ask) => Ok((self.ask(ask)?, ask.span)),
            Value::Denied(ask) => {
                let answer = self.ask(ask)?;
                let node = Node::Not(Box::new(self.fit(answer, &Ty::Truth, ask.span)?));
                Ok((Typed::new(node, Ty::Truth), ask.span))
            }
        }
    }

    fn declaration(
        &mut self,
        name: Name<'s>,
        ty: Option<&TypeName<'s>>,
        value: &Value<'s>,
    ) -> Checked<()> {
        let wanted = ty.map(|ty| self.type_name(ty)).transpose()?.map(|it| it.0);
        let (value, span) = self.value(value, wanted.as_ref())?;
        let Typed { node, ty } = match wanted {
            Some(ty) => Typed::new(self.fit(value, &ty, span)?, ty),
            None => value,
        };
        if *ty.item() == Ty::Nothing {
            let help = format!(
                "say what it holds, as in `let {0}: Unit = nothing` or `let {0}: list of Unit = []`",
                name.text
            );
            return Err(self
                .error(span, format!("it is not clear what `{}` holds", name.text))
                .help(help));
        }
        if let (Ty::Record(_), Node::Local(slot)) = (&ty, &node) {
            let local = super::body::Local {
                name: name.text,
                slot: *slot,
                ty,
                is_mine: false,
                is_fixed: true,
            };
            self.body.scope.push(local);
            return Ok(());
        }
        let slot = self.slot(ty, name.span);
        self.emit(Op::Set(slot, node), span);
        self.declare(name.text, slot, false);
        Ok(())
    }

    fn work(&mut self, value: &Value<'s>, span: Span) -> Checked<()> {
        let (from, laid) = (self.here(), self.body.laid.len());
        let (done, _) = self.value(value, None)?;
        let is_a_rule_with_no_value = matches!(done.node, Node::Call(..)) && done.ty == Ty::Truth;
        if self.here() == from && self.body.laid.len() == laid && !is_a_rule_with_no_value {
            let error = self.error(span, "this works out a value, and does nothing with it");
            return Err(error.help("to name it, write `let name =` before it"));
        }
        let is_an_action = |routine: usize| self.rules.routines[routine].sort == Sort::Action;
        let last = self.body.steps[from..].last().map(|step| &step.op);
        if let Some(&Op::Call { routine, .. }) = last
            && self.body.sort == Sort::Example
            && is_an_action(routine)
        {
            self.emit(Op::WasAllowed, span);
        }
        Ok(())
    }

    fn unless(&mut self, condition: &Value<'s>) -> Checked<usize> {
        let (value, span) = self.value(condition, Some(&Ty::Truth))?;
        let node = self.fit(value, &Ty::Truth, span)?;
        Ok(self.emit(Op::Unless(node, 0), span))
    }

    fn ladder(
        &mut self,
        rungs: &[(Value<'s>, Vec<Stmt<'s>>)],
        otherwise: &[Stmt<'s>],
    ) -> Checked<()> {
        let mut ends = Vec::new();
        for (at, (condition, block)) in rungs.iter().enumerate() {
            let skip = self.unless(condition)?;
            self.block(block)?;
            if at + 1 < rungs.len() || !otherwise.is_empty() {
                ends.push(self.emit(Op::Jump(0), self.body.steps[skip].span));
            }
            self.land(skip);
        }
        self.block(otherwise)?;
        ends.into_iter().for_each(|end| self.land(end));
        Ok(())
    }

    fn cases(
        &mut self,
        subject: &Expr<'s>,
        arms: &[(Vec<Pattern<'s>>, Vec<Stmt<'s>>)],
        span: Span,
    ) -> Checked<()> {
        let (subject, ranges) = self.subject(subject, arms.iter().map(|arm| &arm.0), span)?;
        let taken = self.arm_taken(subject, ranges, span);
        for (at, (_, block)) in (0..).zip(arms) {
            let skip = self.unless_taken(&taken, at, span);
            self.block(block)?;
            self.land(skip);
        }
        Ok(())
    }

    fn repeat(&mut self, count: &Expr<'s>, body: &[Stmt<'s>], span: Span) -> Checked<()> {
        let node = self.as_type(count, &Ty::Number)?;
        let left = self.slot(Ty::Number, count.span);
        self.body.slots[left].name = Some("repeats left".to_owned());
        self.emit(Op::Set(left, node), count.span);
        let more =
            binary(Binary::Compare(Compare::Greater), Node::Local(left), Node::Const(0), span);
        let top = self.emit(Op::Unless(more, 0), span);
        self.emit(
            Op::Set(left, binary(Binary::Subtract, Node::Local(left), Node::Const(1), span)),
            span,
        );
        self.block(body)?;
        self.emit(Op::Jump(top), span);
        self.land(top);
        Ok(())
    }

    /// Goes through a list, and gives the step to jump back to and the slot that holds each item.
    pub(super) fn begin_loop(&mut self, list: Typed, span: Span) -> (usize, usize) {
        let skips_gone = matches!(&list.node, Node::Rows(rows) if rows.status == crate::kinds::row::ON_TABLE && rows.class == crate::code::Class::Piece);
        let (item, slot) = (list.ty.item().clone(), self.slot(list.ty, span));
        let count = self.slot(Ty::Number, span);
        self.body.slots[slot].name = Some("list".to_owned());
        self.body.slots[count].name = Some("items done".to_owned());
        self.emit(Op::Set(slot, list.node), span);
        self.emit(Op::Set(count, Node::Const(0)), span);
        let item = self.slot(item, span);
        (self.emit(Op::Next { list: slot, item, done: 0, skips_gone }, span), item)
    }

    fn walk(
        &mut self,
        binders: &[Binder<'s>],
        filter: Option<&Expr<'s>>,
        body: &[Stmt<'s>],
        together: bool,
        span: Span,
    ) -> Checked<()> {
        if together {
            self.emit(Op::Together(true), span);
        }
        let mut tops = Vec::new();
        for Binder { name, list } in binders {
            let items = self.listed(list)?;
            let (top, item) = self.begin_loop(items, list.span);
            self.declare(name.text, item, true);
            if matches!(self.body.slots[item].ty, Ty::Piece(_) | Ty::Side) {
                self.body.throwers.push(Node::Local(item));
            }
            tops.push(top);
        }
        if let Some((filter, &top)) = filter.zip(tops.last()) {
            let node = self.as_type(filter, &Ty::Truth)?;
            self.emit(Op::Unless(node, top), filter.span);
        }
        let part = (together && !binders.is_empty()).then(|| self.emit(Op::Part(0), span));
        self.block(body)?;
        part.into_iter().for_each(|part| self.land(part));
        for top in tops.into_iter().rev() {
            self.emit(Op::Jump(top), span);
            self.land(top);
        }
        if together {
            self.emit(Op::Together(false), span);
        }
        Ok(())
    }

    fn say(
        &mut self,
        to: Option<&Expr<'s>>,
        words: &Expr<'s>,
        is_headline: bool,
        span: Span,
    ) -> Checked<()> {
        let peek = to.map_or(self.body.peek, |to| Peek::Of(self.source.slice(to.span)));
        let to = to
            .map(|to| self.expression(to, None).and_then(|it| self.as_side(it, to.span)))
            .transpose()?;
        let words = self.peeking(peek, |checker| checker.words(words))?;
        self.emit(Op::Say { to, words, is_headline }, span);
        Ok(())
    }

    /// A side, or a list of them, as a list.
    pub(super) fn sides(&mut self, expr: &Expr<'s>) -> Checked<Node> {
        match self.expression(expr, Some(&Ty::Side))? {
            list @ Typed { ty: Ty::List(_), .. } => {
                self.fit(list, &Ty::list_of(Ty::Side), expr.span)
            }
            one => Ok(Node::List([self.fit(one, &Ty::Side, expr.span)?].into())),
        }
    }

    fn win(
        &mut self,
        who: Option<&Expr<'s>>,
        result: Option<Name<'s>>,
        words: Option<&Expr<'s>>,
        span: Span,
    ) -> Checked<()> {
        let name = result.map_or("", |it| it.text);
        let results = &mut self.rules.results;
        let result = match results.iter().position(|known| known == name) {
            _ if who.is_none() => 0,
            Some(known) => known,
            None => {
                results.push(name.to_owned());
                results.len() - 1
            }
        };
        let who = who.map_or(Ok(Node::Const(0)), |who| self.sides(who))?;
        let words = words.map(|it| self.words(it)).transpose()?;
        self.emit(Op::Win { who, result, words }, span);
        Ok(())
    }

    fn stop(&mut self, name: Name<'s>) -> Checked<()> {
        let is_of_a_move = self.body.in_trigger && name.text == "move";
        let passing = self
            .symbols
            .iter()
            .position(|it| it.item.name.text == "pass_by")
            .filter(|_| is_of_a_move);
        let symbol = passing.map_or_else(|| self.symbol(name), Ok)?;
        if !matches!(
            self.symbols[symbol].item.sort,
            Sort::Turn | Sort::Phase | Sort::Action | Sort::Rule
        ) {
            return Err(self
                .error(name.span, "only a turn, a phase, an action or a rule can be stopped")
                .help("to end the game, write `win` or `draw`"));
        }
        self.emit(Op::Stop(self.symbols[symbol].routine), name.span);
        Ok(())
    }

    fn result(&mut self, value: Option<&Expr<'s>>, span: Span) -> Checked<()> {
        let wanted = self.body.gives.clone();
        let given = match value {
            Some(value) => self.expression(value, wanted.as_ref())?,
            None => Typed::constant(1, Ty::Truth),
        };
        let (ty, span) =
            (wanted.unwrap_or_else(|| given.ty.clone()), value.map_or(span, |it| it.span));
        if matches!(ty, Ty::Record(_)) {
            return Err(self.mismatch(&ty, &Ty::Number, span));
        }
        if *ty.item() == Ty::Nothing {
            let help = format!("say what it gives: `rule {}(...): Unit`", self.body.name);
            return Err(self.error(span, "it is not clear what this rule gives").help(help));
        }
        let node = self.fit(given, &ty, span)?;
        self.body.gives = Some(ty);
        self.give(node, span);
        Ok(())
    }

    /// Ends the body with a value.
    pub(super) fn give(&mut self, node: Node, span: Span) {
        let Some(slot) = self.body.returns.as_ref().map(|it| it.0) else {
            self.emit(Op::Return(node), span);
            return;
        };
        self.emit(Op::Set(slot, node), span);
        let jump = self.emit(Op::Jump(0), span);
        self.body.returns.iter_mut().for_each(|returns| returns.1.push(jump));
    }

    fn answer(&mut self, answer: Option<&Expr<'s>>, span: Span) -> Checked<()> {
        let is_an_action = |it: &Expr<'s>| matches!(&*it.form, Form::Call(name, _) if self.action_named(*name).is_ok());
        let answer = match answer {
            Some(action) if is_an_action(action) => Some(self.order(action)?),
            other => other.map(|value| self.expression(value, None)).transpose()?,
        };
        self.emit(Op::Answer(answer.map(|it| (it.node, it.ty))), span);
        Ok(())
    }

    fn expectation(&mut self, condition: &Expr<'s>) -> Checked<()> {
        if let Form::And(left, right) = &*condition.form {
            return self.expectation(left).and_then(|()| self.expectation(right));
        }
        let words = match &*condition.form {
            Form::Binary(Binary::Compare(_), left, _) if !self.acts(left)? => {
                let Typed { node, ty } = self.expression(left, None)?;
                Some(vec![
                    Phrase::Literal(format!("`{}` is ", self.source.slice(left.span))),
                    Phrase::Value(node, ty),
                ])
            }
            _ => None,
        };
        let node = self.as_type(condition, &Ty::Truth)?;
        self.emit(Op::Expect(node, words), condition.span);
        Ok(())
    }
}
