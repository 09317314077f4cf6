//! Counts of one pool that are weighed and added up, to which each die adds its own part.

use smallvec::smallvec;

use super::Lowering;
use super::sweeps::View;
use crate::arithmetic::Binary;
use crate::code::{Code, Id, Op};
use crate::solve::meter::Solved;
use crate::solve::walk::route::{Do, Reg, Regs};

/// Adds each count in a sum to a list, with how many times it counts. Gives nothing if it has any other term.
fn terms(code: &Code, id: Id, times: i64, found: &mut Vec<(Id, i64)>) -> Option<()> {
    match code[id].op {
        Op::Count(..) => found.push((id, times)),
        Op::Binary(op @ (Binary::Add | Binary::Subtract), a, b) => {
            terms(code, a, times, found)?;
            terms(code, b, op.checked(0, times)?, found)?;
        }
        Op::Binary(Binary::Multiply, a, b) => {
            let (factor, rest) =
                code.constant(a).map(|it| (it, b)).or(code.constant(b).map(|it| (it, a)))?;
            terms(code, rest, times.checked_mul(factor)?, found)?;
        }
        _ => return None,
    }
    Some(())
}

impl Lowering<'_> {
    /// Lowers a sum of counts of one named pool, which is solved at once if nothing more is asked of the pool.
    pub(super) fn score(&mut self, id: Id) -> Solved<Option<Reg>> {
        let (code, mut counts) = (self.code, Vec::new());
        if code[id].chance || terms(code, id, 1, &mut counts).is_none() {
            return Ok(None);
        }
        let (mut ins, mut tests): (Regs, _) = (smallvec![0], Vec::new());
        let is_plain = |id: Id| matches!(code[id].op, Op::Const(_) | Op::Load(_));
        for &(count, times) in &counts {
            let Op::Count(pool, test) = code[count].op else { return Ok(None) };
            let bag = self.named(pool).filter(|&bag| tests.is_empty() || bag == ins[0]);
            let Some(bag) = bag.filter(|_| is_plain(test.value) && test.up_to.is_none_or(is_plain))
            else {
                return Ok(None);
            };
            let (ends, no_top) = (self.test(test)?, self.constant(i64::MAX));
            ins[0] = bag;
            ins.extend([ends[0], ends.get(1).copied().unwrap_or(no_top)]);
            tests.push((test.compare, times));
        }
        let (total, end) = (self.work(Do::Score(tests), &ins), self.label());
        self.or_to(end);
        for (count, times) in counts {
            let (count, times) = (self.number(count)?, self.constant(times));
            let part = self.apply(Binary::Multiply, count, times);
            self.update(total, Binary::Add, part);
        }
        self.land(end);
        Ok(Some(total))
    }

    /// The bag of a pool that is only a name for one.
    fn named(&mut self, pool: Id) -> Option<Reg> {
        match self.code[pool].op {
            Op::Mixed(list) => self.named(list),
            Op::Named(slot) | Op::Listed(slot) if let Some(&alias) = self.aliases.get(&slot) => {
                self.named(alias)
            }
            Op::Named(_) | Op::Listed(_) if let Ok(View::Bag(bag)) = self.view(pool) => Some(bag),
            _ => None,
        }
    }
}
