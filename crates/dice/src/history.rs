//! A throw that has stopped at a choice, as numbers that a game can keep until it is answered.

use crate::{Choice, Faces, Program, Progress, RollId, Roller, ThrowError};

/// The last of some arguments that carry a history: for a throw that stops at the next choice, and
/// for one that makes the rest in the best way.
const STOPS: i64 = -(1 << 50);
const PLAYS_ON: i64 = STOPS - 1;

/// The faces and answers of a throw so far. It travels at the end of the roll's arguments, so whatever
/// can throw a roll can carry one on, with real dice too. Only what is new is asked of the [`Faces`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(pub Vec<i64>);

impl History {
    /// The entry for an answer, which is never a face.
    pub fn answer(option: usize) -> i64 {
        -(option as i64)
    }

    /// Adds it to a roll's arguments. If it `stops`, a throw that comes to another choice gives zeros,
    /// and [`Roller::waiting`] has the choice.
    pub fn add_to(&self, args: &mut Vec<i64>, stops: bool) {
        args.extend(&self.0);
        args.extend([self.0.len() as i64, if stops { STOPS } else { PLAYS_ON }]);
    }

    /// The arguments proper, the history, and whether it stops.
    #[inline]
    pub(crate) fn within<'a>(
        program: &Program,
        id: RollId,
        args: &'a [i64],
    ) -> Option<(&'a [i64], &'a [i64], bool)> {
        let [rest @ .., length, mark @ (STOPS | PLAYS_ON)] = args else { return None };
        let (own, history) = rest.split_at(rest.len().checked_sub(usize::try_from(*length).ok()?)?);
        (own.len() >= program.signature(id).params.len()).then_some((own, history, *mark == STOPS))
    }
}

/// Gives the faces that have fallen already, and then keeps the new ones.
struct Replay<'a> {
    old: std::vec::IntoIter<u64>,
    source: &'a mut dyn Faces,
    history: Vec<i64>,
}

impl Replay<'_> {
    fn next(&mut self, new: impl FnOnce(&mut dyn Faces) -> Option<u64>) -> Option<u64> {
        self.old.next().or_else(|| new(self.source).inspect(|&face| self.history.push(face as i64)))
    }
}

impl Faces for Replay<'_> {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self.next(|source| source.face(sides, left))
    }

    fn card(&mut self, cards: u64) -> Option<u64> {
        self.next(|source| source.card(cards))
    }
}

impl Roller {
    #[cold]
    pub(crate) fn carry_on(
        &mut self,
        program: &Program,
        id: RollId,
        (args, history, stops): (&[i64], &[i64], bool),
        source: &mut dyn Faces,
    ) -> Result<Vec<i64>, ThrowError> {
        let (faces, answers): (Vec<i64>, Vec<i64>) = history.iter().partition(|&&it| it > 0);
        let old = Vec::from_iter(faces.into_iter().map(i64::unsigned_abs)).into_iter();
        let answers = Vec::from_iter(answers.into_iter().map(|it| it.unsigned_abs() as usize));
        let mut replay = Replay { old, source, history: history.to_vec() };
        self.waiting = None;
        Ok(match self.answering(program, id, args, &mut replay, &answers, stops)? {
            Progress::Done(values) => values,
            Progress::Asks(choice) => {
                self.waiting = Some((choice, History(replay.history)));
                vec![0; program.signature(id).result.width()]
            }
        })
    }

    /// The choice at which the last throw with a [`History`] stopped, if it did, and its history now.
    pub fn waiting(&mut self) -> Option<(Choice, History)> {
        self.waiting.take()
    }
}
