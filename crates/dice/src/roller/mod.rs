//! Throws a roll once.

mod choice;
mod list;
mod pool;
mod value;

use derive_more::Display;

use crate::code::{Code, Id, Place, Stmt};
use crate::fault::{self, Fault};
use crate::limits::THROW_STEPS;
use crate::list::{List, Value};
use crate::{Choice, Diagnostic, Faces, History, Program, RollId, Signature, Source};
use choice::Choosing;

/// Why a throw gave no result.
#[derive(Clone, Debug, Display)]
pub enum ThrowError {
    /// The faces ran out. Throw again from the start once these are known too.
    #[display("{count}d{sides} must be thrown")]
    NeedsDice {
        /// The sides of the dice wanted.
        sides: u64,
        /// How many are wanted.
        count: u64,
    },
    /// An error of value, or a `require` that did not hold.
    Failed(Diagnostic),
}

impl std::error::Error for ThrowError {}

/// Scratch space for throwing rolls. Once it has grown to fit them, a throw allocates nothing.
#[derive(Clone, Debug)]
pub struct Roller {
    slots: Vec<i64>,
    /// Each named pool's die, and its values.
    pools: Vec<(u32, Vec<i64>)>,
    lists: Vec<List>,
    choosing: Choosing,
    pub(crate) waiting: Option<(Choice, History)>,
    /// Whether the roll in hand has stopped because what it was given is not so.
    rejected: bool,
    /// Records, pools and arguments on their way to being used.
    stack: Vec<i64>,
    budget: u64,
    steps: u64,
    /// Where the die is written that the last throw to run out of faces wanted.
    pub(crate) stopped_at: usize,
}

impl Default for Roller {
    fn default() -> Self {
        Self::with_budget(THROW_STEPS)
    }
}

impl Roller {
    /// A roller that gives up on a throw after so many steps. A step is about one die or one
    /// operator; the default is 50 million.
    pub fn with_budget(steps: u64) -> Self {
        let (slots, pools, lists, choosing, stack) = Default::default();
        Self {
            slots,
            pools,
            lists,
            choosing,
            waiting: None,
            rejected: false,
            stack,
            budget: steps,
            steps: 0,
            stopped_at: 0,
        }
    }

    /// Throws a roll, drawing one face for each die in reading order. Gives one value, or one for
    /// each field of a record. Any choice is made in the best way.
    pub fn throw(
        &mut self,
        program: &Program,
        id: RollId,
        args: &[i64],
        faces: &mut dyn Faces,
    ) -> Result<&[i64], ThrowError> {
        if let Some(resumed) = History::within(program, id, args) {
            self.stack = self.carry_on(program, id, resumed, faces)?;
            return Ok(&self.stack);
        }
        program.check_arguments(id, args).map_err(ThrowError::Failed)?;
        let body = &program.code.rolls[id.index()];
        self.steps = 0;
        let mut throw = self.begin(&program.source, &program.code, &program.signatures, faces);
        throw.program = Some(program);
        throw.roller.choosing.made.clear();
        if body.listed || body.conditional {
            let params = &program.signature(id).params;
            throw
                .run(id, |throw| {
                    let argument = |(param, &arg): (&crate::Param, _)| match param.items {
                        Some(_) => {
                            let lots = param.lots(arg, args).map_err(failed)?;
                            throw.lots(Id(0), &lots).map(Value::List)
                        }
                        None => Ok(Value::Number(arg)),
                    };
                    params.iter().zip(args).map(argument).collect()
                })
                .map_err(|error| *error)?;
            return Ok(&self.stack);
        }
        for (slot, &arg) in throw.roller.slots[body.params as usize..].iter_mut().zip(args) {
            *slot = arg;
        }
        throw.block(&body.block).map_err(|error| *error)?;
        Ok(&self.stack)
    }

    /// Works out an expression with no dice in it, for a file that is still being checked.
    pub(crate) fn constant(
        &mut self,
        source: &Source,
        code: &Code,
        signatures: &[Signature],
        id: Id,
    ) -> Result<i64, Diagnostic> {
        let number = self.begin(source, code, signatures, &mut |_, _| None).number(id);
        number.map_err(|error| match *error {
            ThrowError::Failed(diagnostic) => diagnostic,
            ThrowError::NeedsDice { .. } => {
                source.error(code[id].span, "a constant cannot throw dice")
            }
        })
    }

    #[inline]
    fn begin<'a>(
        &'a mut self,
        source: &'a Source,
        code: &'a Code,
        signatures: &'a [Signature],
        faces: &'a mut dyn Faces,
    ) -> Throw<'a> {
        if self.slots.len() < code.slots as usize {
            self.slots.resize(code.slots as usize, 0);
        }
        if self.pools.len() < code.pool_slots as usize {
            self.pools.resize(code.pool_slots as usize, Default::default());
            self.lists.resize(code.pool_slots as usize, List::default());
        }
        self.stack.clear();
        Throw { roller: self, program: None, source, code, signatures, faces, left: 1 }
    }
}

/// The error is boxed so that a result fits in registers.
type Thrown<T> = Result<T, Box<ThrowError>>;

#[cold]
fn failed(diagnostic: Diagnostic) -> Box<ThrowError> {
    Box::new(ThrowError::Failed(diagnostic))
}

/// One throw in progress.
struct Throw<'a> {
    roller: &'a mut Roller,
    /// There is none yet while constants are worked out.
    program: Option<&'a Program>,
    source: &'a Source,
    code: &'a Code,
    signatures: &'a [Signature],
    faces: &'a mut dyn Faces,
    /// How many dice the handful still needs when the next face is drawn.
    left: u64,
}

impl<'a> Throw<'a> {
    #[inline]
    fn check<T>(&self, id: Id, result: Result<T, Fault>) -> Thrown<T> {
        result.map_err(|fault| failed(fault.at(self.source, self.code[id].span)))
    }

    /// Counts steps, and stops if they pass the budget.
    #[inline]
    fn spend(&mut self, id: Id, steps: usize) -> Thrown<()> {
        self.roller.steps += steps as u64;
        if self.roller.steps > self.roller.budget { Err(self.over_budget(id)) } else { Ok(()) }
    }

    #[cold]
    fn over_budget(&self, id: Id) -> Box<ThrowError> {
        let message = format!("this throw is still going after {} steps", self.roller.budget);
        let error = self.source.error(self.code[id].span, message);
        failed(error.help("look for a loop that can never end").over_budget())
    }

    /// Throws a roll that has lists, choices or a condition, again and again until that holds.
    fn run(
        &mut self,
        roll: RollId,
        mut arguments: impl FnMut(&mut Self) -> Thrown<Vec<Value>>,
    ) -> Thrown<()> {
        let (body, outer) = (&self.code.rolls[roll.index()], self.roller.choosing.call.take());
        let made = self.roller.choosing.made.len();
        loop {
            let arguments = arguments(self)?;
            self.roller.choosing.made.truncate(made);
            self.roller.choosing.call =
                (!body.players.is_empty()).then(|| (roll, arguments.clone()));
            (0..).zip(arguments).for_each(|(index, value)| self.put(body.param(index), value));
            self.block(&body.block)?;
            if !std::mem::take(&mut self.roller.rejected) {
                self.roller.choosing.call = outer;
                return Ok(());
            }
        }
    }

    fn given(&mut self, condition: Id) -> Thrown<bool> {
        let rejected = self.number(condition)? == 0;
        self.roller.steps += 10;
        if rejected && self.roller.steps > self.roller.budget / 2 {
            let error =
                self.source.error(self.code[condition].span, "this is too seldom so to wait for");
            return Err(failed(
                error.help("`sandtable odds` gives the odds without throwing").over_budget(),
            ));
        }
        self.roller.rejected = rejected;
        Ok(rejected)
    }

    fn go_through(&mut self, slot: usize, list: Id, body: &'a [Stmt]) -> Thrown<bool> {
        for value in self.items(list)?.values() {
            self.spend(list, 1 + body.len())?;
            self.roller.slots[slot] = value;
            if self.block(body)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs statements. True if one returned, leaving its result on the stack.
    fn block(&mut self, block: &'a [Stmt]) -> Thrown<bool> {
        for statement in block {
            let returned = match statement {
                Stmt::Set(slot, value) => self.set(*slot as usize, *value).map(|()| false)?,
                Stmt::Hold(slot, pool) => self.hold(*slot as usize, *pool).map(|()| false)?,
                Stmt::If(rungs, otherwise) => self.ladder(rungs, otherwise)?,
                Stmt::Repeat(count, body) => self.repeat(*count, body)?,
                Stmt::While(condition, body) => self.go_round(*condition, body)?,
                Stmt::Require(condition, message) => {
                    if self.number(*condition)? == 0 {
                        return Err(failed(self.source.error(self.code[*condition].span, message)));
                    }
                    false
                }
                Stmt::Return(value) => self.push(*value).map(|()| true)?,
                Stmt::Given(condition) => self.given(*condition)?,
                Stmt::Store(slot, list) => {
                    let list = self.items(*list)?;
                    self.put(Place::List(*slot), Value::List(list));
                    false
                }
                Stmt::For { slot, list, body, .. } => {
                    self.go_through(*slot as usize, *list, body)?
                }
                Stmt::Ask(index) => self.put_question(*index).map(|()| false)?,
            };
            if returned {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn set(&mut self, slot: usize, value: Id) -> Thrown<()> {
        let width = self.code[value].width as usize;
        if width == 1 {
            self.roller.slots[slot] = self.number(value)?;
            return Ok(());
        }
        let base = self.roller.stack.len();
        self.push(value)?;
        self.roller.slots[slot..slot + width].copy_from_slice(&self.roller.stack[base..]);
        self.roller.stack.truncate(base);
        Ok(())
    }

    fn hold(&mut self, slot: usize, pool: Id) -> Thrown<()> {
        let base = self.roller.stack.len();
        let die = self.like_pool(pool)?;
        let Roller { pools, stack, .. } = &mut *self.roller;
        pools[slot].0 = die;
        pools[slot].1.clear();
        pools[slot].1.extend(stack.drain(base..));
        Ok(())
    }

    #[inline]
    fn ladder(&mut self, rungs: &'a [(Id, Vec<Stmt>)], otherwise: &'a [Stmt]) -> Thrown<bool> {
        for (condition, block) in rungs {
            if self.number(*condition)? != 0 {
                return self.block(block);
            }
        }
        self.block(otherwise)
    }

    fn repeat(&mut self, count: Id, body: &'a [Stmt]) -> Thrown<bool> {
        let times = self.number(count)?;
        for _ in 0..self.check(count, fault::not_negative(fault::REPEAT_COUNT, times))? {
            self.spend(count, 1 + body.len())?;
            if self.block(body)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn go_round(&mut self, condition: Id, body: &'a [Stmt]) -> Thrown<bool> {
        while self.number(condition)? != 0 {
            self.spend(condition, 1 + body.len())?;
            if self.block(body)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
