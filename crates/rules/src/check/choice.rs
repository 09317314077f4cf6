//! A throw of a roll that has choices: it stops at each, asks, and is thrown on with the answer.

use sandtable_dice::RollId;
use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::{Checker, Typed};
use crate::code::{Domain, Manner, Node, Op, Phrase, Question};
use crate::kinds::Ty;
use crate::machine::choice::{COUNT, HISTORY, LINES, SIDE};
use crate::native::Query;

impl Checker<'_, '_> {
    /// Gives the first slot of its values. After those come the slots that say where it has stopped.
    pub(super) fn throw_with_choices(
        &mut self,
        roll: RollId,
        args: Vec<Typed>,
        gives: &[Ty],
        key: u32,
        span: Span,
    ) -> super::Checked<usize> {
        let (numbers, first) = (Ty::list_of(Ty::Number), self.body.slots.len());
        let mut args = Vec::from_iter(args.into_iter().map(|arg| self.keep(arg, span).node));
        let history = self.slot(numbers.clone(), span);
        self.emit(Op::Set(history, Node::Const(0)), span);
        args.push(Node::Local(history));
        let (top, name) = (self.here(), self.program().signature(roll).name.clone());
        let stop = [Ty::Side, Ty::Number, Ty::Number, numbers.clone(), numbers];
        let into = self.throw(name, Some(roll), args, &[gives, &stop].concat(), key, span);
        let at = into + gives.len();

        let done = self.emit(Op::Unless(Node::Local(at + COUNT), 0), span);
        let line = Ty::Line(self.body.id, at + LINES);
        let count = vec![Typed::new(Node::Local(at + COUNT), Ty::Number)];
        let (offered, _) = self.answer_among(
            count,
            line.clone(),
            Domain::Range(Node::Const(1), Node::Local(0)),
            span,
        )?;
        let answer = self.slot(line.clone(), span);
        let question = Question {
            is_of_several: false,
            who: Node::List([Node::Local(at + SIDE)].into()),
            manner: Manner::One,
            options: vec![offered],
            may_pass: false,
            is_single: false,
            usually: None,
            words: Some(vec![Phrase::Value(Node::Const(0), line)]),
            into: answer,
        };
        self.emit(Op::Ask(question), span);
        // A history has an answer as minus its place, counting from 0.
        let entry =
            Node::Binary(Binary::Subtract, Box::new([Node::Const(1), Node::Local(answer)]), span);
        let longer = Node::Query(
            Query::Joined,
            [Node::Local(at + HISTORY), Node::List([entry].into())].into(),
            span,
        );
        self.emit(Op::Set(history, longer), span);
        self.emit(Op::Jump(top), span);
        self.land(done);
        for (nth, slot) in self.body.slots[first..].iter_mut().enumerate() {
            slot.name = Some(format!("choice {nth}"));
        }
        Ok(into)
    }
}
