//! Questions: finding legal answers, and taking one.

use sandtable_text::Span;

use super::{Choices, Machine};
use crate::code::{
    Class, Domain, Manner, Node, Offered, Op, Question, RoutineId, Sort, Step, Whose,
};
use crate::kinds::{Ty, row};
use crate::native::Effect;

/// Why an action may not be done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// That argument is not one that may be given.
    Argument(usize),
    /// The condition at that step does not hold.
    Condition(usize),
}

/// Gives the values to try for an action's next parameter.
pub(crate) type Sampler<'s, 'a> =
    &'s mut dyn FnMut(&mut Machine<'a>, RoutineId, &[i64], Choices) -> Vec<i64>;

impl<'a> Machine<'a> {
    /// The question that it waits at.
    pub(crate) fn question(&self) -> Option<&'a Question> {
        if let Op::Ask(question) = &self.waiting_at()?.op { Some(question) } else { None }
    }

    /// Goes on until it has so many frames, and then to that rule's first question. It waits there even if a
    /// condition round the question fails, or there is nothing to choose.
    pub(crate) fn insist_on_question(&mut self, frames: usize) -> Option<()> {
        while self.fault.is_none() && self.question().is_none() {
            self.resume();
            let (frame, depth) = (*self.world.frames.last()?, self.world.frames.len());
            let steps = &self.rules.routines[frame.routine].steps;
            let ask = steps.iter().position(|it| matches!(it.op, Op::Ask(_)));
            let ask = if depth == frames { ask? } else { usize::MAX };
            let is_round_it = |at: &usize| matches!(steps[*at].op, Op::Unless(_, to) if to > ask);
            let end = (frame.step..ask.min(steps.len())).find(is_round_it).unwrap_or(ask);
            let at = self.plain(steps, frame.step, end);
            self.go_to(at + usize::from(at != ask));
            if at != end && (at > ask || self.step(&steps[at]).is_some()) {
                return None;
            }
        }
        (self.fault.is_none() && self.world.frames.len() == frames).then_some(())
    }

    pub(crate) fn asked_sides(&mut self, question: &'a Question) -> Vec<i64> {
        let (lists, sides) = (self.world.lists.len(), self.eval(&question.who));
        let sides = self.world.items(sides).to_vec();
        self.world.lists.truncate(lists);
        sides
    }

    pub(crate) fn given(&mut self, offered: &'a Offered) -> Vec<i64> {
        let mut given = Vec::with_capacity(self.rules.routines[offered.action].params.len());
        given.extend(offered.given.iter().map(|node| self.eval(node)));
        given
    }

    /// The piece that does an action: its first argument, or the first of a group.
    pub(crate) fn actor(&self, action: RoutineId, args: &[i64]) -> Option<usize> {
        let routine = &self.rules.routines[action];
        let (param, &first) =
            routine.params.first().zip(args.first()).filter(|_| routine.sort != Sort::Answer)?;
        let piece = match &param.ty {
            Ty::Piece(_) if param.whose != Whose::Enemies => first,
            Ty::List(item) if matches!(**item, Ty::Piece(_)) => *self.world.items(first).first()?,
            _ => 0,
        };
        (piece != 0).then_some(piece as usize)
    }

    /// A question that nobody can answer is passed over, unless that would tell of a secret.
    pub(super) fn is_to_be_asked(&mut self, question: &'a Question, span: Span) -> bool {
        let sides = self.asked_sides(question);
        if self.world.together > 0 {
            self.fail(
                span,
                "nobody can be asked inside a `together`",
                "note what is to be settled in a field, and ask afterwards",
            );
        } else if sides.contains(&0) {
            self.fail(
                span,
                "this asks nobody: the side is nothing",
                "test it first, with `!= nothing`",
            );
        }
        if self.spend(8, span) {
            return false;
        }
        let is_of_a_value =
            question.options.iter().any(|it| self.rules.routines[it.action].sort == Sort::Answer);
        if is_of_a_value {
            let given = self.given(&question.options[0]);
            let only = match self.choices(question.options[0].action, sides[0], &given) {
                Choices::Range(low, high) if low < high => return true,
                Choices::Listed(values) if values.iter().any(|value| *value != values[0]) => {
                    return true;
                }
                Choices::Range(low, high) => (low == high).then_some(low),
                Choices::Listed(values) => values.first().copied(),
                _ => None,
            };
            let only = only.unwrap_or_else(|| {
                self.fail(
                    span,
                    "nobody can answer this: there is nothing to choose from",
                    "test that first",
                )
            });
            self.world.stack[self.base + question.into] = only;
            return false;
        }
        if sides.iter().any(|&side| self.is_worth_asking(question, side)) {
            return true;
        }
        question.options.iter().for_each(|offered| self.refuse_a_reserve(offered, span));
        self.unanswered = (span, self.unanswered.1 + 1);
        self.world.stack[self.base + question.into] = 0;
        false
    }

    /// An action that sets a piece down, but takes only one that is on the table, would never bring a
    /// reserve on, and nobody would be told why.
    fn refuse_a_reserve(&mut self, offered: &'a Offered, span: Span) {
        let routine = &self.rules.routines[offered.action];
        let takes_the_placed = matches!(routine.params.first().map(|it| &it.domain),
            Some(Domain::Among(Node::Rows(rows))) if rows.class == Class::Piece && rows.status == row::ON_TABLE);
        let places = |step: &Step| {
            matches!(&step.op,
            Op::Effect { effect: Effect::Place | Effect::Put, args, .. } if matches!(args[0], Node::Local(0)))
        };
        let Some(first) = offered.given.first().filter(|_| takes_the_placed) else { return };
        let piece = self.eval(first) as usize;
        if piece != 0
            && self.world.values[piece + row::STATUS] == row::IN_RESERVE
            && routine.steps.iter().any(places)
        {
            let (name, param) = (&routine.name, &routine.params[0].name);
            let message = format!(
                "{} is in reserve, and `{name}` takes only a piece on the table",
                self.full_name(piece)
            );
            self.fail(span, message, &format!("declare it as `{param}: my Unit in reserves(me)`"));
        }
    }

    pub(crate) fn is_worth_asking(&mut self, question: &'a Question, side: i64) -> bool {
        let routines = &self.rules.routines;
        // An action with no conditions is the quickest to be found legal.
        let is_free = |it: &&Offered| routines[it.action].checks.last() == Some(&0);
        let (options, is_bound) = (question.options.iter(), |it: &&Offered| !is_free(it));
        options.clone().any(|it| routines[it.action].peeks)
            || options.clone().filter(is_free).chain(options.filter(is_bound)).any(|offered| {
                let given = self.given(offered);
                self.complete(offered.action, side, given).is_some()
            })
    }

    /// The first option that can be done, with all its arguments.
    pub(crate) fn first_legal(
        &mut self,
        question: &'a Question,
        side: i64,
    ) -> Option<(RoutineId, Vec<i64>)> {
        self.first_unbanned(question, side).or_else(|| self.forced_answer(question, side))
    }

    /// The first legal way to give the rest of an action's arguments.
    pub(crate) fn complete(
        &mut self,
        action: RoutineId,
        side: i64,
        mut args: Vec<i64>,
    ) -> Option<Vec<i64>> {
        self.search(action, side, &mut args, &mut Self::plain_values, &mut |_, _| true)
            .then_some(args)
    }

    /// Tries arguments after those given, until `found` says that a legal set will do. That set is
    /// left in `args`.
    pub(crate) fn search(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &mut Vec<i64>,
        sampler: Sampler<'_, 'a>,
        found: &mut dyn FnMut(&mut Self, &[i64]) -> bool,
    ) -> bool {
        let (base, log) = (self.open_slots(action, args), self.log.take());
        let is_found = self.test(action, side, base, args.len()).is_ok()
            && self.search_on((action, side, base), args, sampler, found);
        self.world.stack.truncate(base);
        self.log = log;
        is_found
    }

    /// The action's slots are at `base`, so each condition is tested once for the arguments that it needs.
    fn search_on(
        &mut self,
        (action, side, base): (RoutineId, i64, usize),
        args: &mut Vec<i64>,
        sampler: Sampler<'_, 'a>,
        found: &mut dyn FnMut(&mut Self, &[i64]) -> bool,
    ) -> bool {
        let (routine, at) = (&self.rules.routines[action], args.len());
        let Some(param) = routine.params.get(at) else { return found(self, args) };
        let choices = self.as_side(side, base, |machine| {
            let mut choices = machine.choices_for(param);
            if let (Choices::Listed(pieces), Some((_, range))) =
                (&mut choices, routine.ranges.iter().find(|it| it.0 == at))
                && args[0] != 0
            {
                let range = machine.eval(range);
                pieces.retain(|&piece| !machine.are_plainly_apart(args[0], piece, range));
            }
            choices
        });
        let (first, end) = (routine.checks[at], routine.checks[at + 1]);
        for value in sampler(self, action, args, choices) {
            if self.spend(1, routine.span) {
                break;
            }
            self.world.stack[base + at] = value;
            let reached = self.as_side(side, base, |it| it.plain(&routine.steps, first, end));
            if reached == end && self.fault.is_none() {
                args.push(value);
                if self.search_on((action, side, base), args, sampler, found) {
                    return true;
                }
                args.pop();
            }
        }
        false
    }

    /// Whether an action may be done with these arguments, or with these and more.
    pub(crate) fn check(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &[i64],
    ) -> Result<(), Failure> {
        self.with_arguments(action, args, |machine, base| {
            machine.test(action, side, base, args.len())
        })
    }

    /// Puts an action's slots on the stack, with its first arguments, and says where they begin.
    fn open_slots(&mut self, action: RoutineId, args: &[i64]) -> usize {
        let base = self.world.stack.len();
        self.world.stack.extend(args);
        self.world.stack.resize(base + self.rules.routines[action].slots.len(), 0);
        base
    }

    /// Looks at an action with its first arguments on the stack. Nothing of that is logged.
    pub(super) fn with_arguments<T>(
        &mut self,
        action: RoutineId,
        args: &[i64],
        look: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let (base, log) = (self.open_slots(action, args), self.log.take());
        let seen = look(self, base);
        self.world.stack.truncate(base);
        self.log = log;
        seen
    }

    /// Works in the slots of an action that has not begun.
    pub(super) fn as_side<T>(
        &mut self,
        side: i64,
        base: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer =
            (std::mem::replace(&mut self.base, base), std::mem::replace(&mut self.me, side));
        let done = work(self);
        (self.base, self.me) = outer;
        done
    }

    /// Runs the conditions that need no more than `count` arguments. It is first seen that those
    /// are ones which may be given.
    pub(super) fn test(
        &mut self,
        action: RoutineId,
        side: i64,
        base: usize,
        count: usize,
    ) -> Result<(), Failure> {
        let routine = &self.rules.routines[action];
        self.as_side(side, base, |machine| {
            let mut params = routine.params.iter().zip(base..).take(count);
            if let Some(at) =
                params.position(|(param, slot)| !machine.admits(param, machine.world.stack[slot]))
            {
                return Err(Failure::Argument(at));
            }
            let (end, reached) =
                (routine.checks[count], machine.plain(&routine.steps, 0, routine.checks[count]));
            if reached == end && machine.fault.is_none() {
                Ok(())
            } else {
                Err(Failure::Condition(reached))
            }
        })
    }

    /// How few frames there are once an answer has had all its effect: at the end of the outermost
    /// action, or for a value that no action has asked for, of the rule that has.
    pub(crate) fn horizon(&self, answer: RoutineId) -> usize {
        let frames = &self.world.frames;
        let outermost =
            frames.iter().position(|frame| self.rules.routines[frame.routine].sort == Sort::Action);
        outermost
            .unwrap_or(frames.len() - usize::from(self.rules.routines[answer].sort == Sort::Answer))
    }

    /// Answers the question with an action, and says whether it has begun.
    pub(crate) fn begin(&mut self, action: RoutineId, side: i64, args: &[i64]) -> bool {
        let Some((question, frame)) = self.question().zip(self.world.frames.last_mut()) else {
            return false;
        };
        frame.step += 1;
        let (into, base) = (frame.base + question.into, self.world.stack.len());
        let into = if question.manner == Manner::One { into } else { crate::world::NOWHERE };
        self.world.stack.extend(args);
        self.call(action, base, Some(side), into, self.rules.routines[action].span)
    }

    /// Answers the question with a list of orders, or with 0 for a pass.
    pub(crate) fn answer(&mut self, value: i64) {
        if let Some((question, frame)) = self.question().zip(self.world.frames.last_mut()) {
            frame.step += 1;
            self.world.stack[frame.base + question.into] = value;
        }
    }
}
