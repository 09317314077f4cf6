//! Reactions part-way along a move, as the two functions that the basics' `move` calls.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::types::binary;
use super::{Checked, Checker, Typed};
use crate::code::{Each, Fold, Node, Op, RoutineId, Sort};
use crate::kinds::{Ty, row};
use crate::native::Query;
use crate::syntax::tree::{Expr, Form, Name, Trigger};

impl<'s> Checker<'s, '_> {
    /// The pieces that might react to the move that a unit has made from a point. Conditions that come
    /// before any that names the unit are tested now, and so is any range, so that most moves are
    /// watched by nobody.
    pub(super) fn watchers(&mut self, mover: Node, from: Node, span: Span) -> Checked<Typed> {
        let end = Node::Field(Box::new(mover.clone()), row::AT, span);
        let (gone, mut lists) =
            (Node::Query(Query::Distance, [from, end].into(), span), Vec::new());
        for trigger in &self.text.triggers {
            let id = self.add_routine("watchers", Sort::Rule, trigger.mover.span);
            self.within(id, "during", |checker| checker.watchers_of(trigger))?;
            self.use_routine(id, span)?;
            self.rules.routines[id].is_a_trigger = true;
            lists.push(Node::Call(id, [mover.clone(), gone.clone()].into(), span));
        }
        let joined =
            lists.into_iter().reduce(|a, b| Node::Query(Query::Joined, [a, b].into(), span));
        let heeded = joined.map(|all| Node::Query(Query::Watching, [all].into(), span));
        Ok(Typed::new(heeded.unwrap_or(Node::Const(0)), Ty::list_of(Ty::Piece(u64::MAX))))
    }

    /// The pieces that watch the unit in a slot.
    fn watching(&mut self, trigger: &Trigger<'s>, mover: usize) -> Checked<Node> {
        match &trigger.watcher {
            Some(watcher) => self.as_type(&watcher.list, &Ty::list_of(Ty::Piece(u64::MAX))),
            None => Ok(Node::List([Node::Local(mover)].into())),
        }
    }

    fn watchers_of(&mut self, trigger: &Trigger<'s>) -> Checked<()> {
        let (Name { text: mover, span }, watcher) = (trigger.mover, &trigger.watcher);
        let slot = self.slot(Ty::Piece(self.units()), span);
        self.declare(mover, slot, true);
        self.body.params = 1;
        let gone = self.slot(Ty::Length, span);
        let list = self.watching(trigger, slot)?;
        let slot = self.slot(Ty::Piece(u64::MAX), watcher.as_ref().map_or(span, |it| it.name.span));
        watcher.iter().for_each(|it| self.declare(it.name.text, slot, true));
        self.body.params_named = 0;
        let mut tests = Vec::new();
        for condition in trigger.filter.iter().flat_map(conjuncts) {
            if self.acts(condition)? {
                break;
            }
            let test = self.as_type(condition, &Ty::Truth)?;
            let args = [test.clone(), Node::Local(0), Node::Local(slot), Node::Local(gone)];
            tests.push(if self.body.params_named == 0 {
                test
            } else {
                Node::Query(Query::MayComeTrue, args.into(), span)
            });
        }
        let filter = tests.into_iter().reduce(|first, then| Node::And(Box::new([first, then])));
        let each = Each {
            fold: Fold::List,
            binders: vec![(slot, list)],
            filter,
            value: Node::Local(slot),
            span,
        };
        self.emit(Op::Return(Node::Each(Box::new(each))), span);
        self.body.gives = Some(Ty::list_of(Ty::Piece(u64::MAX)));
        self.refuse_acts(0, "what a watcher waits for")
    }

    /// A routine that has a watcher react to a mover, and gives whether he did.
    pub(super) fn reactions(&mut self, span: Span) -> Checked<RoutineId> {
        let id = self.add_routine("during", Sort::Rule, span);
        self.within(id, "during", |checker| {
            let [mover, watcher] =
                [checker.units(), u64::MAX].map(|kinds| checker.slot(Ty::Piece(kinds), span));
            let reacted = checker.slot(Ty::Truth, span);
            for (slot, name) in [(mover, "mover"), (watcher, "watcher"), (reacted, "reacted")] {
                checker.body.slots[slot].name = Some(name.to_owned());
            }
            checker.body.throwers.push(Node::Local(watcher));
            checker.body.in_trigger = true;
            for trigger in &checker.text.triggers {
                checker.scoped(|checker| checker.reaction(trigger, [mover, watcher, reacted]))?;
            }
            checker.emit(Op::Return(Node::Local(reacted)), span);
            Ok(())
        })?;
        let routine = &mut self.rules.routines[id];
        (routine.acts, routine.is_a_trigger) = (true, true);
        Ok(id)
    }

    fn reaction(
        &mut self,
        trigger: &Trigger<'s>,
        [mover, watcher, reacted]: [usize; 3],
    ) -> Checked<()> {
        let (span, from) = (trigger.mover.span, self.here());
        self.declare(trigger.mover.text, mover, true);
        let list = self.watching(trigger, mover)?;
        trigger.watcher.iter().for_each(|it| self.declare(it.name.text, watcher, true));
        let status = Node::Field(Box::new(Node::Local(mover)), row::STATUS, span);
        let is_there = binary(
            Binary::Compare(sandtable_dice::syntax::Compare::Equal),
            status,
            Node::Const(row::ON_TABLE),
            span,
        );
        let watches = Node::And(Box::new([
            is_there,
            Node::Query(Query::Holds, [list, Node::Local(watcher)].into(), span),
        ]));
        let mut skips = vec![self.emit(Op::Unless(watches, 0), span)];
        if let Some(filter) = &trigger.filter {
            let condition = self.as_type(filter, &Ty::Truth)?;
            skips.push(self.emit(Op::Unless(condition, 0), span));
        }
        self.refuse_all_but_reveals(from, "what a watcher waits for")?;
        self.emit(Op::Set(reacted, Node::Const(1)), span);
        if let Some(clause) = self.add_clause(&trigger.doc, "Actions", "", span, Some(self.body.id))
        {
            self.rules.clauses[clause].is_counted = true;
            self.rules.clauses[clause].key = "during_move".to_owned();
            self.emit(Op::Note(clause), span);
        }
        self.block(&trigger.body).map(|()| skips.into_iter().for_each(|skip| self.land(skip)))
    }
}

/// The parts of `a and b and c`.
fn conjuncts<'s, 't>(expr: &'t Expr<'s>) -> Vec<&'t Expr<'s>> {
    match &*expr.form {
        Form::And(left, right) => [conjuncts(left), conjuncts(right)].concat(),
        _ => vec![expr],
    }
}
