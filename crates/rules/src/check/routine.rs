//! One rule with all the changes to it, as a single routine.
//!
//! There are three stages, each in the order written: what comes before, the body, what comes after.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::body::Peek;
use super::symbols::Progress;
use super::{Checked, Checker};
use crate::code::{Node, Op, RoutineId, Sort, Whose};
use crate::kinds::Ty;
use crate::syntax::tree::{Change, Does, How, Name, ParamItem, RoutineItem, Stmt};

/// One form of a rule: as it was declared, or as it was replaced.
#[derive(Clone, Copy)]
struct Version<'s, 't> {
    names: &'t [Name<'s>],
    block: &'t [Stmt<'s>],
    span: Span,
}

impl<'s, 't> Version<'s, 't> {
    /// Its conditions, with whatever comes among them, and then the rest.
    fn parts(self) -> (&'t [Stmt<'s>], &'t [Stmt<'s>]) {
        let last = self.block.iter().rposition(|it| matches!(it.does, Does::Needs(..)));
        self.block.split_at(last.map_or(0, |last| last + 1))
    }
}

impl<'s, 't> Checker<'s, 't> {
    pub(super) fn compile(&mut self, symbol: usize) -> Checked<()> {
        if self.symbols[symbol].progress != Progress::Unseen {
            return Ok(());
        }
        self.symbols[symbol].progress = Progress::Open;
        let (item, id) = (self.symbols[symbol].item, self.symbols[symbol].routine);
        self.within(id, item.name.text, |checker| checker.whole(symbol))?;
        self.symbols[symbol].progress = Progress::Done;
        let Some(block) = &item.otherwise else { return Ok(()) };
        let otherwise = self.add_routine("otherwise", Sort::Rule, item.name.span);
        self.rules.routines[id].otherwise = Some(otherwise);
        self.rules.routines[id].uses.routines.push(otherwise);
        self.rules.routines[otherwise].params = self.params(item)?;
        self.within(otherwise, item.name.text, |checker| {
            checker.open_params(item)?;
            checker.block(block)?;
            checker.finish(block, item.name.span)
        })
    }

    fn versions(&self, symbol: usize) -> Vec<Version<'s, 't>> {
        let item = self.symbols[symbol].item;
        let replaced = self.symbols[symbol].changes.iter().filter_map(|change| match &change.how {
            How::Replace(block) => {
                Some(Version { names: &change.params, block, span: change.target.span })
            }
            _ => None,
        });
        [Version { names: &[], block: &item.body, span: item.name.span }]
            .into_iter()
            .chain(replaced)
            .collect()
    }

    fn open_params(&mut self, item: &RoutineItem<'s>) -> Checked<()> {
        for (at, ParamItem { name, .. }) in item.params.iter().enumerate() {
            let param = &self.rules.routines[self.body.id].params[at];
            let (ty, is_mine) = (param.ty.clone(), param.whose == Whose::Mine);
            if self.body.throwers.is_empty() && matches!(ty, Ty::Piece(_) | Ty::Side) {
                self.body.throwers.push(Node::Local(at));
            }
            let slot = self.slot(ty, name.span);
            self.declare(name.text, slot, false);
            self.body.scope[at].is_mine = is_mine;
        }
        self.body.params = item.params.len();
        self.body.gives = match (&item.gives, item.sort) {
            (Some(ty), Sort::Rule | Sort::Total) => Some(self.type_name(ty)?.0),
            (Some(_), _) => {
                return Err(self.error(item.name.span, "only a `rule` or a `total` gives a value"));
            }
            (None, Sort::Rule | Sort::Total) => None,
            (None, Sort::Metric | Sort::Hint) => Some(Ty::Number),
            (None, _) => Some(Ty::Truth),
        };
        Ok(())
    }

    /// A change may have its own names for the parameters.
    fn rename(&mut self, names: &[Name<'s>]) {
        for at in 0..names.len() {
            let hidden =
                super::body::Local { slot: super::body::HIDDEN, ..self.body.scope[at].clone() };
            self.body.scope.push(hidden);
        }
        for (at, name) in names.iter().enumerate() {
            let renamed = super::body::Local { name: name.text, ..self.body.scope[at].clone() };
            self.body.scope.push(renamed);
        }
    }

    fn whole(&mut self, symbol: usize) -> Checked<()> {
        let (item, changes) = (self.symbols[symbol].item, self.symbols[symbol].changes.clone());
        let versions = self.versions(symbol);
        let newest = versions[versions.len() - 1];
        self.body.symbol = Some(symbol);
        // A hint is worked out only in a bot's own view, in which the enemy's secrets are guesses.
        let sees_all = matches!(item.sort, Sort::Example | Sort::Hint);
        self.body.peek = if sees_all { Peek::Anyones } else { Peek::Nobodys };
        self.open_params(item)?;
        self.check_params(item)?;
        let clause = self.describe(item, &changes);
        let (conditions, rest) = match item.sort {
            Sort::Action => newest.parts(),
            _ => (&[][..], newest.block),
        };
        if item.sort == Sort::Action {
            self.domains(item)?;
            let older = versions
                .iter()
                .rfind(|it| !it.parts().0.is_empty())
                .filter(|_| conditions.is_empty());
            older.map_or(Ok(()), |it| {
                self.scoped(|checker| checker.conditions(it.names, it.parts().0))
            })?;
        }
        let outer = self.body.scope.clone();
        self.conditions(newest.names, conditions)?;
        let inner = std::mem::replace(&mut self.body.scope, outer.clone());
        for change in &changes {
            let How::Extend(block) = &change.how else { continue };
            self.add_change(change, item);
            self.scoped(|checker| checker.conditions(&change.params, block))?;
        }
        let first = self.here();
        let note = clause.map(|_| self.emit(Op::Jump(first + 1), item.name.span));
        self.hooks(
            item,
            &changes,
            |how| if let How::Before(block) = how { Some(block) } else { None },
        )?;

        let has_more =
            item.sort == Sort::Total || changes.iter().any(|it| matches!(it.how, How::After(_)));
        self.body.returns = has_more.then(|| (self.slot(Ty::Number, item.name.span), Vec::new()));
        (self.body.scope, self.body.version) = (inner, Some(versions.len() - 1));
        self.block(rest)?;
        for more in self.symbols[symbol].more.clone().into_iter().filter(|_| versions.len() == 1) {
            self.add_clause(&more.doc, "Victory", "", more.name.span, Some(self.body.id));
            self.block(&more.body)?;
        }
        (self.body.scope, self.body.version) = (outer, None);
        self.finish(rest, newest.span)?;
        self.afterwards(item, &changes)?;
        self.count_uses(item, note.zip(clause))
    }

    fn check_params(&self, item: &RoutineItem<'s>) -> Checked<()> {
        let types =
            Vec::from_iter(self.rules.routines[self.body.id].params.iter().map(|it| &it.ty));
        let help = match (item.sort, &types[..]) {
            (Sort::Metric, [] | [Ty::Side | Ty::Enum(_) | Ty::Profile(_)])
            | (Sort::Hint, [Ty::Side | Ty::Piece(_)])
            | (Sort::Forecast, [Ty::Piece(_)]) => {
                return Ok(());
            }
            (Sort::Metric, _) => "write `metric name = ...`, or `metric name(s: Side) = ...`",
            (Sort::Forecast, _) => "write `forecast(u: Unit) { ... }`",
            (Sort::Hint, _) => "write `hint(u: Unit) = ...`, or `hint(s: Side) = ...`",
            (Sort::Game | Sort::Victory | Sort::Example, [_, ..]) => "it takes none",
            _ => return Ok(()),
        };
        Err(self.error(item.name.span, "these parameters do not fit").help(help))
    }

    /// A rule that only looks at the table is not worth counting, and may not change anything.
    fn count_uses(&mut self, item: &RoutineItem<'s>, note: Option<(usize, usize)>) -> Checked<()> {
        if matches!(item.sort, Sort::Total | Sort::Metric | Sort::Hint | Sort::Victory) {
            return self.refuse_acts(0, &format!("a `{}`", item.sort.word()));
        }
        let acts = self.body.steps.iter().any(|step| step.op.acts());
        if let Some((step, clause)) =
            note.filter(|_| item.sort == Sort::Action || item.sort == Sort::Rule && acts)
        {
            self.body.steps[step].op = Op::Note(clause);
            self.rules.clauses[clause].is_counted = true;
        }
        Ok(())
    }

    /// Checks an action's conditions, noting how many of its parameters each needs.
    fn conditions(&mut self, names: &[Name<'s>], block: &[Stmt<'s>]) -> Checked<()> {
        self.rename(names);
        for statement in block {
            let from = self.here();
            self.peeking(Peek::Mine, |checker| checker.condition(statement))?;
            self.refuse_acts(from, "what comes before an action's last `needs`")?;
            let (here, named) = (self.here(), self.body.params_named);
            self.rules.routines[self.body.id].checks[named..].fill(here);
        }
        Ok(())
    }

    fn hooks(
        &mut self,
        item: &RoutineItem<'s>,
        changes: &[&'t Change<'s>],
        block_of: impl Fn(&'t How<'s>) -> Option<&'t Vec<Stmt<'s>>>,
    ) -> Checked<()> {
        for (change, block) in changes.iter().filter_map(|it| Some((it, block_of(&it.how)?))) {
            self.only_if(change, |checker| {
                if let Some(clause) = checker.add_change(change, item) {
                    checker.rules.clauses[clause].is_counted = true;
                    checker.emit(Op::Note(clause), change.target.span);
                }
                checker.block(block)
            })?;
        }
        Ok(())
    }

    fn only_if(
        &mut self,
        change: &Change<'s>,
        then: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.scoped(|checker| {
            checker.rename(&change.params);
            let Some(condition) = &change.condition else { return then(checker) };
            let node = checker.as_type(condition, &Ty::Truth)?;
            let (is_off, first) = (matches!(node, Node::Const(0)), checker.rules.clauses.len());
            let skip = checker.emit(Op::Unless(node, 0), condition.span);
            then(checker).map(|()| checker.land(skip))?;
            // A change that a setting has switched off is in no rulebook.
            let (id, clauses) = (checker.body.id, &mut checker.rules.clauses[first..]);
            for clause in clauses.iter_mut().filter(|it| is_off && it.routine == Some(id)) {
                (clause.text, clause.is_counted) = (String::new(), false);
            }
            Ok(())
        })
    }

    /// Ends a body that may have run to its last line.
    fn finish(&mut self, block: &[Stmt<'s>], span: Span) -> Checked<()> {
        fn ends(block: &[Stmt]) -> bool {
            block.last().is_some_and(|last| match &last.does {
                Does::Return(_) | Does::Stop(_) | Does::Win { .. } => true,
                Does::If(rungs, otherwise) => {
                    rungs.iter().all(|rung| ends(&rung.1)) && ends(otherwise)
                }
                Does::Match(_, arms) => arms.iter().all(|arm| ends(&arm.1)),
                _ => false,
            })
        }
        fn gives_a_value(block: &[Stmt]) -> bool {
            block.iter().any(|statement| match &statement.does {
                Does::Return(value) => value.is_some(),
                Does::If(rungs, otherwise) => {
                    rungs.iter().any(|rung| gives_a_value(&rung.1)) || gives_a_value(otherwise)
                }
                Does::Match(_, arms) => arms.iter().any(|arm| gives_a_value(&arm.1)),
                Does::For { body, .. } | Does::While(_, body) | Does::Repeat(_, body) => {
                    gives_a_value(body)
                }
                _ => false,
            })
        }
        let has_value = gives_a_value(block) && !self.body.sort.is_moment();
        if !ends(block)
            && (has_value || self.body.gives.as_ref().is_some_and(|ty| *ty != Ty::Truth))
        {
            let error = self.error(
                span,
                format!("`{}` can come to its end without giving a value", self.body.name),
            );
            return Err(error.help("end it with a `return`"));
        }
        self.body.gives.get_or_insert(Ty::Truth);
        self.give(Node::Const(1), span);
        Ok(())
    }

    /// Modifiers add, then multiply, then clamp.
    fn afterwards(&mut self, item: &RoutineItem<'s>, changes: &[&'t Change<'s>]) -> Checked<()> {
        let Some((slot, jumps)) = self.body.returns.take() else { return Ok(()) };
        let (ty, total, span) =
            (self.body.gives.clone().unwrap_or_default(), self.body.id, item.name.span);
        self.body.slots[slot].ty = ty.clone();
        jumps.into_iter().for_each(|jump| self.land(jump));
        if item.sort == Sort::Total {
            if !matches!(ty, Ty::Number | Ty::Length) {
                return Err(self.mismatch(&ty, &Ty::Number, span));
            }
            self.emit(
                Op::Adjust { slot, op: None, by: Node::Local(slot), total, clause: None },
                span,
            );
        }
        let stages: [&[Binary]; 4] = [
            &[Binary::Add, Binary::Subtract],
            &[Binary::Multiply],
            &[Binary::DivideUp],
            &[Binary::Max, Binary::Min],
        ];
        for (stage, change) in
            stages.iter().flat_map(|stage| changes.iter().map(move |it| (stage, it)))
        {
            let How::Modify(op, amount) = &change.how else { continue };
            if !stage.contains(op) {
                continue;
            }
            self.only_if(change, |checker| {
                let scales = matches!(op, Binary::Multiply | Binary::DivideUp);
                let by = checker.as_type(amount, if scales { &Ty::Number } else { &ty })?;
                let clause = checker.add_change(change, item);
                clause.inspect(|&clause| checker.rules.clauses[clause].is_counted = true);
                checker.emit(Op::Adjust { slot, op: Some(*op), by, total, clause }, amount.span);
                Ok(())
            })?;
        }
        self.hooks(
            item,
            changes,
            |how| if let How::After(block) = how { Some(block) } else { None },
        )?;
        self.emit(Op::Return(Node::Local(slot)), span);
        Ok(())
    }

    /// The form of the rule in hand that its `replace` has taken the place of, without its conditions.
    pub(super) fn previous(&mut self, span: Span) -> Checked<RoutineId> {
        let (Some(symbol), Some(version @ 1..)) = (self.body.symbol, self.body.version) else {
            return Err(self.error(span, "`previous` is for a `replace`, to call what it replaces"));
        };
        let (item, older) = (self.symbols[symbol].item, self.versions(symbol)[version - 1]);
        if let Some(known) =
            self.rules.routines.iter().position(|it| it.name == "previous" && it.span == older.span)
        {
            return Ok(known);
        }
        let id = self.add_routine("previous", Sort::Rule, older.span);
        self.rules.routines[id].params = self.params(item)?;
        self.within(id, item.name.text, |checker| {
            (checker.body.symbol, checker.body.version) = (Some(symbol), Some(version - 1));
            checker.open_params(item)?;
            checker.rename(older.names);
            let mut rest = older.block.iter().filter(|it| !matches!(it.does, Does::Needs(..)));
            rest.try_for_each(|statement| checker.statement(statement))?;
            checker.finish(older.block, older.span)
        })?;
        Ok(id)
    }
}
