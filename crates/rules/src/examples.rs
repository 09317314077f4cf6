//! Runs the examples in a game's text: small positions, with the dice and the answers given.

use std::collections::VecDeque;

use sandtable_dice::{Faces, Roller, ThrowError};
use sandtable_text::words::counted_as;
use sandtable_text::{Diagnostic, Span};

use crate::book::Book;
use crate::code::{Manner, Op, Question, RoutineId, Sort, Step};
use crate::kinds::{Stated, Ty};
use crate::machine::{Machine, Pause};
use crate::scenario::for_example;

/// The dice that an example has given and that have yet to be thrown.
#[derive(Default)]
struct Given {
    faces: VecDeque<i64>,
    /// A face that its die does not have, and that die's sides.
    misfit: Option<(i64, u64)>,
}

impl Faces for Given {
    fn face(&mut self, sides: u64, _left: u64) -> Option<u64> {
        let face = self.faces.pop_front()?;
        let fitting = u64::try_from(face).ok().filter(|face| (1..=sides).contains(face));
        self.misfit = self.misfit.or(fitting.is_none().then_some((face, sides)));
        fitting
    }
}

struct Example<'a> {
    machine: Machine<'a>,
    dice: Given,
    /// With nothing for a pass.
    answers: VecDeque<(Option<(Stated, Ty)>, Span)>,
}

impl Book {
    /// Those of a text that is used are not run, since a house rule may well make them untrue.
    pub(crate) fn run_examples(&self) -> Result<u64, Diagnostic> {
        let (rules, source) = (&self.rules, self.rules.program.source());
        let own = rules
            .examples
            .iter()
            .filter(|&&it| source.used_at(rules.routines[it].span.range().start).is_none());
        own.clone().try_for_each(|&example| {
            let name = &rules.routines[example].name;
            self.run_example(example)
                .map_err(|fault| fault.help(format!("this is in the example \"{name}\"")))
        })?;
        Ok(own.count() as u64)
    }

    fn run_example(&self, id: RoutineId) -> Result<(), Diagnostic> {
        let routine = &self.rules.routines[id];
        if !routine.steps.iter().any(|step| matches!(step.op, Op::Expect(..))) {
            return Err(self
                .rules
                .error(routine.span, "this example expects nothing")
                .help("end it with `expect` and what should be true"));
        }
        let table = for_example(&self.rules, &self.table, &routine.laid);
        let mut machine = Machine::new(&self.rules, &table, table.world.clone());
        machine.in_example = true;
        machine.enter(id, 0, &[]);
        let mut example = Example { machine, dice: Given::default(), answers: VecDeque::new() };
        example.play()?;
        match (example.dice.faces.len(), example.answers.front()) {
            (0, None) => Ok(()),
            (0, Some((_, span))) => {
                Err(self.rules.error(*span, "nobody was asked for this answer"))
            }
            (left, _) => Err(self.rules.error(
                routine.span,
                format!("{} never thrown", counted_as(left, "of its dice is", "of its dice are")),
            )),
        }
    }
}

impl<'a> Example<'a> {
    fn play(&mut self) -> Result<(), Diagnostic> {
        let mut roller = Roller::default();
        loop {
            match self.machine.run(0) {
                Pause::Done => return Ok(()),
                Pause::Fault => return self.machine.fault.take().map_or(Ok(()), Err),
                Pause::Script(step) => self.script(step)?,
                Pause::Ask => {
                    self.machine.question().map_or(Ok(()), |question| self.answer(question))?
                }
                Pause::Deal { count, .. } => {
                    let card = self
                        .dice
                        .face(count as u64, 1)
                        .ok_or_else(|| self.short_of(1, count as u64))?;
                    self.machine.thrown(&[card as i64]);
                }
                Pause::Throw(_) => {
                    let Some(roll) = self.machine.roll else { return Ok(()) };
                    match roller.throw(
                        &self.machine.rules.program,
                        roll,
                        &self.machine.args,
                        &mut self.dice,
                    ) {
                        Ok(values) => self.machine.thrown(values),
                        Err(ThrowError::NeedsDice { sides, count }) => {
                            return Err(self.short_of(count, sides));
                        }
                        Err(ThrowError::Failed(fault)) => {
                            return Err(self.machine.blame_throw(fault));
                        }
                    }
                }
            }
        }
    }

    /// An error at the example's own line that is in hand.
    fn error(&self, message: String) -> Diagnostic {
        let (rules, frames) = (self.machine.rules, &self.machine.world.frames);
        let step = frames[0].step - usize::from(frames.len() > 1);
        rules.error(rules.routines[frames[0].routine].steps[step].span, message)
    }

    fn short_of(&self, count: u64, sides: u64) -> Diagnostic {
        let written = self
            .machine
            .waiting_at()
            .map_or("", |step| self.machine.rules.program.source().slice(step.span));
        match self.dice.misfit {
            Some((face, sides)) => self.error(format!(
                "`{written}` throws a die with {sides} sides, which cannot show {face}"
            )),
            None => self
                .error(format!("`{written}` throws {count}d{sides} more than the example gives"))
                .help("give the faces before this line: `dice 6, 3`"),
        }
    }

    fn script(&mut self, Step { op, span }: &'a Step) -> Result<(), Diagnostic> {
        let machine = &mut self.machine;
        let refused = machine.refused.take();
        match op {
            Op::Dice(faces) => {
                let faces = machine.eval(faces);
                self.dice.faces.extend(machine.world.items(faces));
            }
            Op::Answer(answer) => {
                let value = answer.as_ref().map(|(node, ty)| (machine.eval(node), ty));
                self.answers.push_back((
                    value.map(|(value, ty)| (machine.world.stated(value, ty), ty.clone())),
                    *span,
                ));
            }
            Op::Expect(condition, words)
                if machine.eval(condition) == 0 && machine.fault.is_none() =>
            {
                let found = words.as_ref().map(|words| machine.spoken(words, true));
                return Err(found
                    .into_iter()
                    .fold(machine.rules.error(*span, "this is not so"), Diagnostic::help));
            }
            Op::WasAllowed if let Some(why) = refused => {
                let error = machine.rules.error(*span, format!("this is refused: {why}"));
                return Err(error.help("if it should be, write `expect not allowed(...)`"));
            }
            _ => {}
        }
        Ok(())
    }

    /// One who may pass does so when the example has no answer of his.
    fn answer(&mut self, question: &'a Question) -> Result<(), Diagnostic> {
        let (sides, mut orders) = (self.machine.asked_sides(question), Vec::new());
        loop {
            let written = self
                .machine
                .waiting_at()
                .map_or("", |step| self.machine.rules.program.source().slice(step.span));
            let Some((answer, span)) = self.answers.pop_front() else {
                if question.may_pass || !orders.is_empty() {
                    break;
                }
                return Err(self
                    .error(format!("`{written}` has no answer"))
                    .help("give one before this line: `answer ...`"));
            };
            let Some((value, ty)) = answer else { break };
            let misfit =
                || self.machine.rules.error(span, format!("this is no answer to `{written}`"));
            let (misfit, rules) = (misfit(), self.machine.rules);
            let first = &question.options[0];
            let (action, side, args) = match value {
                Stated::List(order) if ty == Ty::Order => {
                    let next =
                        sides[if question.is_single { orders.len() % sides.len() } else { 0 }];
                    let side = if sides.contains(&order[1]) { order[1] } else { next };
                    (order[0] as usize, side, order[2..].to_vec())
                }
                Stated::One(value)
                    if rules.routines[first.action].sort == Sort::Answer
                        && is_alike(&ty, &rules.routines[first.action].gives) =>
                {
                    (first.action, sides[0], [self.machine.given(first), vec![value]].concat())
                }
                _ => return Err(misfit),
            };
            let offered = question.options.iter().find(|it| it.action == action);
            if !offered.is_some_and(|offered| args.starts_with(&self.machine.given(offered))) {
                return Err(misfit);
            }
            if question.manner != Manner::One {
                orders.push(self.machine.world.list([action as i64, side].into_iter().chain(args)));
                if question.is_single && orders.len() == sides.len() {
                    break;
                }
            } else if self.machine.begin(action, side, &args) {
                return Ok(());
            } else {
                return Err(rules.error(
                    span,
                    format!("this is refused: {}", self.machine.refused.take().unwrap_or_default()),
                ));
            }
        }
        let orders = self.machine.world.list(orders);
        self.machine.answer(orders);
        Ok(())
    }
}

fn is_alike(a: &Ty, b: &Ty) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b) || a.is_number() && b.is_number()
}
