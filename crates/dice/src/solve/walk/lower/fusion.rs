//! Runs loops over the same faces of the same pool as one.
//!
//! In `any(f in 1..6: ...) and count(f in 1..6: ...) > 1` the second loop would need all that the first
//! has seen. Side by side, each face can be forgotten as soon as both have passed it.

use super::Lowering;
use crate::arithmetic::Binary;
use crate::code::{Code, Id, Op, Place, Stmt};
use crate::solve::meter::Solved;

/// One of the functions that go through a range, as it has been checked.
struct Fold<'p> {
    before: &'p [Stmt],
    range: [Id; 2],
    condition: Id,
    round: &'p [Stmt],
    after: &'p [Stmt],
}

impl<'p> Fold<'p> {
    fn of(code: &'p Code, id: Id) -> Option<Self> {
        let Op::Block(block, _) = &code[id].op else { return None };
        let at = block
            .iter()
            .position(|it| matches!(it, Stmt::While(..)))
            .filter(|_| !code[id].chance)?;
        let ([.., Stmt::Set(_, low), Stmt::Set(_, high)], Stmt::While(condition, round)) =
            (&block[..at], &block[at])
        else {
            return None;
        };
        Some(Self {
            before: &block[..at],
            range: [*low, *high],
            condition: *condition,
            round,
            after: &block[at + 1..],
        })
    }

    fn has_range_of(&self, other: &Self, code: &Code) -> bool {
        self.range.iter().zip(other.range).all(|(&own, other)| {
            match (&code[own].op, &code[other].op) {
                (Op::Const(own), Op::Const(other)) => own == other,
                (Op::Load(own), Op::Load(other)) => own == other,
                _ => false,
            }
        })
    }
}

/// Whether an expression can be worked out early, because it has no way to fail but to overflow.
fn is_harmless(code: &Code, id: Id) -> bool {
    let mut harmless = match code[id].op {
        Op::Binary(Binary::Divide | Binary::DivideUp | Binary::Remainder, _, by) => {
            code.constant(by).is_some_and(|it| it > 0)
        }
        Op::Const(_) | Op::Load(_) | Op::Unary(..) | Op::Binary(..) | Op::If(..) => true,
        Op::Named(_)
        | Op::Listed(_)
        | Op::Mixed(_)
        | Op::Only(..)
        | Op::Count(..)
        | Op::Size(_) => true,
        Op::Block(ref block, _) => !block.iter().any(|it| matches!(it, Stmt::Require(..))),
        _ => false,
    };
    code.operands(&code[id].op, |operand| harmless = harmless && is_harmless(code, operand));
    harmless
}

impl<'p> Lowering<'p> {
    /// Lowers something that may not be run, so that nothing after it relies on what it has fused.
    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Solved<()>) -> Solved<()> {
        let sure = self.fused.len();
        lower(self).map(|()| self.fused.truncate(sure))
    }

    /// The statements of a `Block`, with any later loops that can be run beside its own.
    pub(super) fn fold(&mut self, id: Id, block: &'p [Stmt]) -> Solved<()> {
        let code = self.code;
        if self.fused.contains(&id) {
            return Ok(());
        }
        let is_played = self.body.is_some_and(|body| !body.players.is_empty());
        let Some(first) = Fold::of(code, id).filter(|_| !is_played) else {
            return self.block(block);
        };
        let inputs = code.inputs(id);
        let is_beside = |other: Id| {
            let own = code.inputs(other);
            own.iter().all(|it| inputs.contains(it) && !self.changing.contains(it))
                && own.iter().any(|it| !matches!(it, Place::Number(_)))
                && code[other].span.range().start >= code[id].span.range().end
                && is_harmless(code, other)
                && !self.fused.contains(&other)
        };
        self.route.room.meter.spend(5 * code.nodes.len())?;
        let later = (id.0 + 1..code.nodes.len() as u32)
            .filter_map(|other| Some((Id(other), Fold::of(code, Id(other))?)));
        let (ids, others): (Vec<_>, Vec<_>) =
            later.filter(|it| it.1.has_range_of(&first, code) && is_beside(it.0)).unzip();
        let all = || [&first].into_iter().chain(&others);
        all().try_for_each(|fold| self.block(fold.before))?;
        self.go_round(|lowering, end| {
            let goes_on = lowering.number(first.condition)?;
            lowering.unless(goes_on, end);
            all().try_for_each(|fold| lowering.block(fold.round))
        })?;
        all().try_for_each(|fold| self.block(fold.after))?;
        self.fused.extend(ids);
        Ok(())
    }
}
