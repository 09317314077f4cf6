//! Working out numbers and records.

use super::{Throw, ThrowError, Thrown, failed};
use crate::RollId;
use crate::arithmetic;
use crate::code::{Arm, Id, Op};
use crate::fault::{self, Fault};
use crate::list::Value;

impl Throw<'_> {
    /// Works out a value that is one number wide. Leaves are read without a call.
    #[inline(always)]
    pub(super) fn number(&mut self, id: Id) -> Thrown<i64> {
        match self.code[id].op {
            Op::Const(value) => Ok(value),
            Op::Load(slot) => Ok(self.roller.slots[slot as usize]),
            _ => self.operate(id),
        }
    }

    fn operate(&mut self, id: Id) -> Thrown<i64> {
        self.roller.steps += 1;
        match self.code[id].op {
            Op::Unary(op, operand) => {
                let operand = self.number(operand)?;
                self.check(id, op.apply(operand))
            }
            Op::Binary(op, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.check(id, op.apply(left, right))
            }
            Op::Clamp([value, lo, hi]) => {
                let (value, lo, hi) = (self.number(value)?, self.number(lo)?, self.number(hi)?);
                self.check(id, arithmetic::clamp(value, lo, hi))
            }
            Op::Face(sides) => {
                let sides = self.number(sides)?;
                self.face(id, sides)
            }
            Op::If(..) | Op::Match(..) | Op::Pick(_) => {
                let branch = self.branch(id)?;
                self.number(branch)
            }
            Op::Size(_) | Op::Count(..) | Op::Extreme(..) | Op::LargestSet(_) | Op::Beats(..) => {
                self.ask(id)
            }
            Op::Index(..) | Op::Same(..) | Op::AnyOf(_) | Op::Draw(_) => self.item(id),
            _ => {
                self.push(id)?;
                Ok(self.roller.stack.pop().unwrap_or_default())
            }
        }
    }

    #[inline]
    pub(super) fn face(&mut self, id: Id, sides: i64) -> Thrown<i64> {
        if sides < 1 {
            return self.check(id, Err(Fault::Sides(sides)));
        }
        let (sides, count) = (sides as u64, std::mem::replace(&mut self.left, 1));
        let face = self.faces.face(sides, count);
        self.checked_face(id, face, (sides, count))
    }

    #[inline]
    pub(super) fn checked_face(
        &mut self,
        id: Id,
        face: Option<u64>,
        (sides, count): (u64, u64),
    ) -> Thrown<i64> {
        match face {
            Some(face) if (1..=sides).contains(&face) => Ok(face as i64),
            Some(face) => Err(self.no_such_face(id, sides, face)),
            None => Err(self.out_of_faces(id, sides, count)),
        }
    }

    #[cold]
    fn out_of_faces(&mut self, id: Id, sides: u64, count: u64) -> Box<ThrowError> {
        self.roller.stopped_at = self.code[id].span.range().start;
        Box::new(ThrowError::NeedsDice { sides, count })
    }

    #[cold]
    fn no_such_face(&self, id: Id, sides: u64, face: u64) -> Box<ThrowError> {
        let message = format!("a die with {sides} sides cannot show {face}");
        failed(self.source.error(self.code[id].span, message))
    }

    /// The branch that an `if`, `match` or `pick` takes.
    #[inline]
    pub(super) fn branch(&mut self, id: Id) -> Thrown<Id> {
        let code = self.code;
        match &code[id].op {
            Op::If(condition, yes, no) => {
                Ok(if self.number(*condition)? != 0 { *yes } else { *no })
            }
            Op::Match(subject, arms) => {
                let subject = self.number(*subject)?;
                self.roller.steps += arms.iter().map(|arm| arm.ranges.len() as u64).sum::<u64>();
                self.check(id, Arm::choose(arms, subject).ok_or(Fault::NoArm(subject)))
            }
            Op::Pick(faces) => Ok(faces[self.face(id, faces.len() as i64)? as usize - 1]),
            _ => unreachable!("only choices have branches"),
        }
    }

    /// Works out a value of any width onto the stack.
    pub(super) fn push(&mut self, id: Id) -> Thrown<()> {
        let code = self.code;
        let (node, base) = (&code[id], self.roller.stack.len());
        self.roller.steps += u64::from(node.width);
        match &node.op {
            Op::Load(slot) => {
                let fields = &self.roller.slots[*slot as usize..][..node.width as usize];
                self.roller.stack.extend_from_slice(fields);
            }
            Op::Record(fields) => {
                for &field in fields {
                    let value = self.number(field)?;
                    self.roller.stack.push(value);
                }
            }
            Op::Select(record, fields) => {
                self.push(*record)?;
                let stack = &mut self.roller.stack;
                let end = stack.len();
                fields.iter().for_each(|&field| stack.push(stack[base + field as usize]));
                stack.drain(base..end);
            }
            Op::If(..) | Op::Match(..) | Op::Pick(_) => {
                let branch = self.branch(id)?;
                self.push(branch)?;
            }
            Op::Call(roll, args) => self.call(id, *roll, args)?,
            Op::Block(block, value) => self.block(block).and_then(|_| self.push(*value))?,
            Op::Total(pool) => self.total(id, *pool)?,
            _ => {
                let value = self.number(id)?;
                self.roller.stack.push(value);
            }
        }
        Ok(())
    }

    fn arguments(&mut self, roll: RollId, args: &[(u32, Id)]) -> Thrown<Vec<Value>> {
        let params = &self.signatures[roll.index()].params;
        let mut values = vec![Value::Number(0); params.len()];
        for &(index, arg) in args {
            let param = &params[index as usize];
            let value = match param.items {
                Some(_) => Value::List(self.items(arg)?),
                None => Value::Number(self.number(arg)?),
            };
            let stray = match &value {
                Value::List(list) => {
                    list.runs().iter().map(|run| run.value).find(|&it| !param.admits(it))
                }
                Value::Number(value) => Some(*value).filter(|&it| !param.admits(it)),
            };
            if let Some(stray) = stray {
                let span = self.code[arg].span;
                return Err(failed(fault::bad_argument(self.source, span, param, stray)));
            }
            values[index as usize] = value;
        }
        Ok(values)
    }

    /// Arguments wait on the stack, since working out a later one may call the same roll.
    fn call(&mut self, id: Id, roll: RollId, args: &[(u32, Id)]) -> Thrown<()> {
        let (code, params) = (self.code, &self.signatures[roll.index()].params);
        let (body, base) = (&code.rolls[roll.index()], self.roller.stack.len());
        self.spend(id, 1 + args.len() + body.block.len())?;
        if body.listed || body.conditional {
            let arguments = self.arguments(roll, args)?;
            return self.run(roll, |_| Ok(arguments.clone()));
        }
        for &(index, arg) in args {
            let (value, param) = (self.number(arg)?, &params[index as usize]);
            if !param.admits(value) {
                return Err(failed(fault::bad_argument(self.source, code[arg].span, param, value)));
            }
            self.roller.stack.push(value);
        }
        for (&(index, _), value) in args.iter().zip(self.roller.stack.drain(base..)) {
            self.roller.slots[(body.params + index) as usize] = value;
        }
        self.block(&body.block).map(drop)
    }
}
