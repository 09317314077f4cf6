//! The ways of making a pool: dice notation, `d(expr)` and `of`.

use sandtable_text::Span;

use super::{Checked, Checker, Typed};
use crate::arithmetic::{Binary, Compare};
use crate::code::{Again, Die, Id, Op, Slot, Test};
use crate::syntax::tree::{Dice, Expr, Sides, Suffix};
use crate::{Kind, Shape};

fn numbers(id: Id) -> Typed {
    Typed { id, shape: Shape::Scalar(Kind::Number), pool: true }
}

impl<'s> Checker<'s> {
    fn die(&mut self, body: Id, saved: Box<[(Slot, Slot)]>) -> u32 {
        let handful = self.draws_one_face(body);
        self.code.dice.push(Die { body, saved, handful });
        self.code.dice.len() as u32 - 1
    }

    fn draws_one_face(&self, id: Id) -> bool {
        let mut random = smallvec::SmallVec::<[Id; 4]>::new();
        self.code.operands(&self.code[id].op, |operand| {
            random.extend(self.code[operand].chance.then_some(operand));
        });
        match (&self.code[id].op, &random[..]) {
            (Op::Face(_) | Op::Pick(_), []) => true,
            (Op::Unary(..) | Op::Binary(..) | Op::Clamp(_) | Op::Record(_), &[only]) => {
                self.draws_one_face(only)
            }
            (Op::If(first, ..) | Op::Match(first, _), &[only]) => {
                *first == only && self.draws_one_face(only)
            }
            _ => false,
        }
    }

    pub(super) fn of(&mut self, count: &Expr<'s>, die: &Expr<'s>, span: Span) -> Checked<Typed> {
        let count = self.number(count)?;
        self.pool_of(count, span, |checker| checker.single(die))
    }

    pub(super) fn pool_of(
        &mut self,
        count: Id,
        span: Span,
        die: impl FnOnce(&mut Self) -> Checked<Typed>,
    ) -> Checked<Typed> {
        let reads_before = self.current.changeable_reads.len();
        let Typed { id: body, shape, .. } = die(self)?;
        if let Op::Draw(deck) = self.code[body].op {
            return Ok(Typed { id: self.push(Op::Deal(deck, count), 1, span)?, shape, pool: true });
        }
        let mut reads = self.current.changeable_reads.split_off(reads_before);
        reads.sort_unstable();
        reads.dedup();
        let saved = reads.iter().map(|&slot| (slot, self.code.new_slots(1))).collect();
        self.current.changeable_reads.extend(reads);
        let die = self.die(body, saved);
        Ok(Typed { id: self.push(Op::Of { count, die }, shape.width(), span)?, shape, pool: true })
    }

    pub(super) fn sided(&mut self, sides: &Expr<'s>, span: Span) -> Checked<Typed> {
        let sides = self.number(sides)?;
        let slot = self.code.new_slots(1);
        let kept = self.push(Op::Load(slot), 1, span)?;
        let body = self.push(Op::Face(kept), 1, span)?;
        let die = self.die(body, Box::default());
        Ok(numbers(self.push(Op::Sided { sides, slot, die }, 1, span)?))
    }

    pub(super) fn face(&mut self, sides: i64, span: Span) -> Checked<Id> {
        let sides = self.constant(sides, span);
        self.push(Op::Face(sides), 1, span)
    }

    pub(super) fn dice(&mut self, dice: &Dice, span: Span) -> Checked<Typed> {
        let body = match dice.sides {
            Sides::Plain(sides) => self.face(sides, span)?,
            Sides::Digits(digits) => {
                let mut number = self.face(6, span)?;
                for _ in 1..digits {
                    let ten = self.constant(10, span);
                    let tens = self.binary(Binary::Multiply, number, ten, span)?;
                    let units = self.face(6, span)?;
                    number = self.binary(Binary::Add, tens, units, span)?;
                }
                number
            }
        };
        let count = self.constant(dice.count.unwrap_or(1), span);
        let die = self.die(body, Box::default());
        let mut pool = self.push(Op::Of { count, die }, 1, span)?;
        for &suffix in &dice.suffixes {
            let op = self.suffix(pool, dice.sides, suffix, span);
            pool = self.push(op, 1, span)?;
        }
        let counted = matches!(dice.suffixes.last(), Some(Suffix::Count(..)));
        Ok(Typed { pool: !counted, ..numbers(pool) })
    }

    fn suffix(&mut self, pool: Id, sides: Sides, suffix: Suffix, span: Span) -> Op {
        let mut test =
            |compare, value| Test { compare, value: self.constant(value, span), up_to: None };
        match suffix {
            Suffix::Keep(end, count) | Suffix::Drop(end, count) => {
                let drop = matches!(suffix, Suffix::Drop(..));
                Op::Keep { pool, end, count: self.constant(count, span), drop }
            }
            Suffix::Explode => {
                Op::Explode { pool, test: test(Compare::Equal, sides.ends().1), limit: None }
            }
            Suffix::RerollOnce(compare, value) => {
                Op::Reroll { pool, test: test(compare, value), again: Again::Once }
            }
            Suffix::RerollUntil(compare, value) => {
                let endless = every_face_passes(sides, compare, value);
                let again = if endless { Again::ForEver } else { Again::Until };
                Op::Reroll { pool, test: test(compare, value), again }
            }
            Suffix::Count(compare, value) => Op::Count(pool, test(compare, value)),
        }
    }
}

/// If any face fails a test, then so does one of the two ends, or the face that the test names.
fn every_face_passes(sides: Sides, compare: Compare, value: i64) -> bool {
    let (lowest, highest) = sides.ends();
    let faces = [lowest, highest].into_iter().chain(sides.has_face(value).then_some(value));
    faces.into_iter().all(|face| compare.holds(face, value))
}
