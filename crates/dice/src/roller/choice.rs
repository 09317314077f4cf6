//! Choices in a throw: those answered already, and the best answer to the rest.

use super::{Roller, Throw, ThrowError, Thrown, failed};
use crate::code::{Ask, Place};
use crate::list::{List, Value};
use crate::{Choice, Diagnostic, Faces, Program, Progress, RollId};

/// How the choices of the throw in hand are made.
#[derive(Clone, Debug, Default)]
pub(super) struct Choosing {
    /// The answers still to be used, last first, and whether to stop at the first choice with none.
    answers: Vec<usize>,
    stops: bool,
    /// The innermost roll with choices that is being thrown, and its arguments.
    pub(super) call: Option<(RollId, Vec<Value>)>,
    pub(super) made: Vec<Choice>,
    waiting: Option<Choice>,
}

impl Roller {
    /// As [`Roller::throw`], but the players make their own choices. `answers` are the options that
    /// they have taken so far; at the next choice the throw stops. To go on, throw it again with the
    /// same faces and one more answer.
    ///
    /// ```
    /// # use sandtable_dice::{Program, Progress, Roller, SeededFaces, Source};
    /// let text = r#"roll gamble() {
    ///     me wants most result
    ///     if ask me whether "Throw for it?" { return d6 }
    ///     return 3
    /// }"#;
    /// let program = Program::compile(&Source::new("gamble.dice", text), &[])?;
    /// let (roll, mut roller) = (program.roll("gamble").unwrap(), Roller::default());
    /// let mut play = |answers| roller.play(&program, roll, &[], &mut SeededFaces::new(1), answers);
    /// let Progress::Asks(choice) = play(&[])? else { panic!() };
    /// assert_eq!(choice.options[choice.answer], "yes");
    /// assert_eq!(play(&[0])?, Progress::Done(vec![3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(
        &mut self,
        program: &Program,
        id: RollId,
        args: &[i64],
        faces: &mut dyn Faces,
        answers: &[usize],
    ) -> Result<Progress, ThrowError> {
        self.answering(program, id, args, faces, answers, true)
    }

    pub(crate) fn answering(
        &mut self,
        program: &Program,
        id: RollId,
        args: &[i64],
        faces: &mut dyn Faces,
        answers: &[usize],
        stops: bool,
    ) -> Result<Progress, ThrowError> {
        (self.choosing.answers, self.choosing.stops) =
            (answers.iter().rev().copied().collect(), stops);
        let thrown = self.throw(program, id, args, faces).map(<[i64]>::to_vec);
        (self.choosing.answers, self.choosing.stops) = (Vec::new(), false);
        match self.choosing.waiting.take() {
            Some(choice) => Ok(Progress::Asks(choice)),
            None => thrown.map(Progress::Done),
        }
    }

    /// The choices that were made in the last throw, as far as the first thousand.
    pub fn choices(&self) -> &[Choice] {
        &self.choosing.made
    }
}

const MOST_NOTED: usize = 1000;

impl Throw<'_> {
    pub(super) fn put_question(&mut self, index: u32) -> Thrown<()> {
        let ask = &self.code.asks[index as usize];
        let (Some(program), Some((roll, _))) = (self.program, &self.roller.choosing.call) else {
            return Err(self.cannot_choose(ask, "a constant cannot ask"));
        };
        let body = &self.code.rolls[roll.index()];
        let offered = ask.among.map(|list| self.items(list)).transpose()?;
        let offered = offered.map(|list| as_seen(list, false, body.rethrows));
        let [who, low, high] = [ask.who, ask.low, ask.high].map(|id| self.number(id));
        let place = self.check(ask.who, body.place_of(who?))?;
        let mut options = self.check(ask.who, ask.options(offered.as_ref(), low?, high?))?;
        self.spend(ask.who, 10 * options.len())?;
        let mut answer = 0;
        if options.len() > 1 {
            let given = self.roller.choosing.answers.pop();
            answer = match given {
                Some(given) if given < options.len() => given,
                Some(_) => return Err(self.cannot_choose(ask, "that is not one of the answers")),
                None => self.best(program, index, body.rethrows)?,
            };
            let offered = offered.map(Value::List);
            let choice = || Choice {
                player: body.players[place].name.clone(),
                place,
                words: ask.words.clone(),
                options: options
                    .iter()
                    .map(|it| program.tell_answer(ask, it, offered.as_ref()))
                    .collect(),
                answer,
            };
            if given.is_none() && self.roller.choosing.stops {
                self.roller.choosing.waiting = Some(choice());
                return Err(self.cannot_choose(ask, "this waits for an answer"));
            }
            if self.roller.choosing.made.len() < MOST_NOTED {
                self.roller.choosing.made.push(choice());
            }
        }
        self.put(ask.answer, options.swap_remove(answer));
        Ok(())
    }

    fn best(&self, program: &Program, index: u32, rethrows: bool) -> Thrown<usize> {
        let call = self.roller.choosing.call.as_ref().expect("a choice is within a call");
        let strategy = program.strategy(call).map_err(failed)?;
        let value = |&(place, is_ordered): &(Place, bool)| match self.held(place) {
            Value::List(list) => Value::List(as_seen(list, is_ordered, rethrows)),
            number => number,
        };
        let seen = strategy.seen.get(&index).into_iter().flatten();
        match strategy.best.get(&(index, seen.map(value).collect())) {
            Some(&best) => Ok(best as usize),
            None => Err(self.cannot_choose(
                &self.code.asks[index as usize],
                "this throw has gone on further than the best play was worked out",
            )),
        }
    }

    #[cold]
    fn cannot_choose(&self, ask: &Ask, message: &str) -> Box<ThrowError> {
        failed(Diagnostic::new(message).at(self.source, self.code[ask.who].span.range()))
    }
}

/// A list with only what the rest of the roll can tell of it.
fn as_seen(list: List, is_ordered: bool, rethrows: bool) -> List {
    let list = if rethrows { list } else { list.plain() };
    if is_ordered { list } else { list.sorted() }
}
