//! Turns expressions into terms, and the steps that must come before them.

use sandtable_text::Span;
use smallvec::{SmallVec, smallvec};

use super::faces::MANY_COUNTS;
use super::planner::Planner;
use super::reads::Effects;
use super::{Action, Chance, Complaint, Draw, Operator, Routine, Step, Term, Var};
use crate::RollId;
use crate::arithmetic::Binary;
use crate::code::{Id, Op, Stmt};
use crate::solve::meter::Solved;

/// One term for each field. Each must be used, or its errors raised, in the block that made it.
pub(super) type Terms = SmallVec<[Term; 2]>;

/// The most expressions in a roll that is written out in place of a call.
const INLINE_SIZE: usize = 200;

/// The most times over that any text is written out.
pub(super) const MOST_COPIES: i64 = 64;

impl Planner<'_, '_> {
    pub(super) fn number(&mut self, id: Id) -> Solved<Term> {
        Ok(self.value(id)?.swap_remove(0))
    }

    pub(super) fn value(&mut self, id: Id) -> Solved<Terms> {
        self.spend(1)?;
        let code = self.code;
        let (node, span) = (&code[id], code[id].span);
        let term = match &node.op {
            Op::Const(value) => Term::Const(*value),
            Op::Load(first) => {
                return Ok((*first..first + node.width)
                    .map(|slot| self.slots[&slot].clone())
                    .collect());
            }
            Op::Unary(op, operand) => self.apply(Operator::Unary(*op), &[*operand], span)?,
            Op::Clamp(operands) => self.apply(Operator::Clamp, operands, span)?,
            Op::Binary(op, left, right) => self.binary(*op, *left, *right, span)?,
            Op::Face(sides) => {
                let sides = self.number(*sides)?;
                self.face(sides, span)
            }
            Op::Record(fields) => return fields.iter().map(|&field| self.number(field)).collect(),
            Op::Select(record, fields) => return self.fields(*record, fields),
            Op::Call(roll, args) => return self.call(*roll, args, id),
            Op::If(..) | Op::Match(..) | Op::Pick(_) => return self.choose(id, Self::value),
            _ => return self.question(id),
        };
        Ok(smallvec![term])
    }

    fn apply(&mut self, operator: Operator, operands: &[Id], span: Span) -> Solved<Term> {
        let operands = operands.iter().map(|&id| self.number(id)).collect::<Solved<_>>()?;
        Ok(Term::apply(operator, operands, span))
    }

    /// Whether an expression can be planned as a term alone.
    pub(super) fn is_plain(&self, id: Id) -> bool {
        let op = &self.code[id].op;
        let mut plain = matches!(
            op,
            Op::Const(_) | Op::Load(_) | Op::Unary(..) | Op::Binary(..) | Op::Clamp(_) | Op::If(..)
        ) || self.known_total(id).is_some();
        if !matches!(op, Op::Total(_)) {
            self.code.operands(op, |operand| plain = plain && self.is_plain(operand));
        }
        plain && self.code[id].width == 1
    }

    /// Plans an expression that `is_plain`, with no steps.
    pub(super) fn plain(&mut self, id: Id) -> Solved<Term> {
        let (code, span) = (self.code, self.code[id].span);
        let (operator, operands): (_, &[Id]) = match &code[id].op {
            Op::Unary(op, operand) => (Operator::Unary(*op), &[*operand]),
            Op::Binary(op, left, right) => (Operator::Binary(*op), &[*left, *right]),
            Op::Clamp(operands) => (Operator::Clamp, operands),
            Op::If(condition, yes, no) => (Operator::Select, &[*condition, *no, *yes]),
            _ => return self.known_total(id).map_or_else(|| self.number(id), Ok),
        };
        self.spend(1)?;
        let operands = operands.iter().map(|&id| self.plain(id)).collect::<Solved<_>>()?;
        Ok(Term::apply(operator, operands, span))
    }

    /// Whether two terms are both random, and the second reads something random that the first
    /// does not. Working out each on its own then keeps fewer variables in one table.
    fn better_apart(&self, first: &Term, second: &Term) -> bool {
        let known = first.vars();
        let new = |var: &Var| self.vars[*var as usize].random && !known.contains(var);
        self.is_random(first) && second.vars().iter().any(new)
    }

    fn binary(&mut self, op: Binary, left: Id, right: Id, span: Span) -> Solved<Term> {
        if op == Binary::Subtract
            && let Some(total) = self.total_of_the_rest(left, right)?
        {
            return Ok(total);
        }
        let mut left = self.number(left)?;
        if self.code[right].chance && self.is_random(&left) {
            left = self.atom(left, span);
        }
        let right = self.number(right)?;
        if self.better_apart(&left, &right) {
            let (left, right) = (self.atom(left, span), self.atom(right, span));
            return Ok(self.atom(Term::binary(op, left, right, span), span));
        }
        Ok(Term::binary(op, left, right, span))
    }

    fn draw(&mut self, source: Chance, params: Vec<Term>, width: usize, span: Span) -> Terms {
        let random = match source {
            Chance::Routine(Routine::Roll(roll)) if !self.code.rolls[roll.index()].chance => {
                params.iter().any(|param| self.is_random(param))
            }
            _ => true,
        };
        let outs: Vec<Var> = (0..width).map(|_| self.new_var(random)).collect();
        let terms = outs.iter().map(|&var| Term::Var(var)).collect();
        let draw = Draw { id: self.planning.next_draw(), source, params, copies: None, outs };
        self.emit(Step::new(Action::Draw(Box::new(draw)), span));
        terms
    }

    fn face(&mut self, sides: Term, span: Span) -> Term {
        let sides = self.atom(sides, span);
        self.draw(Chance::Face, vec![sides], 1, span).swap_remove(0)
    }

    fn fields(&mut self, record: Id, fields: &[u32]) -> Solved<Terms> {
        let all = self.value(record)?;
        for (_, unused) in (0..).zip(&all).filter(|(index, _)| !fields.contains(index)) {
            self.raise_errors(unused, self.code[record].span);
        }
        Ok(fields.iter().map(|&field| all[field as usize].clone()).collect())
    }

    /// The term that numbers the branch which an `if`, `match` or `pick` takes, and the branches.
    fn selector(&mut self, id: Id) -> Solved<(Term, Vec<Id>)> {
        let (code, span) = (self.code, self.code[id].span);
        Ok(match &code[id].op {
            Op::If(condition, yes, no) => (self.number(*condition)?, vec![*no, *yes]),
            Op::Match(subject, arms) => {
                let ranges = (0..).zip(arms).flat_map(|(index, arm)| {
                    arm.ranges.iter().map(move |&(lo, hi)| (lo, hi, index))
                });
                let selector = self.apply(Operator::Arm(ranges.collect()), &[*subject], span)?;
                (selector, arms.iter().map(|arm| arm.value).collect())
            }
            Op::Pick(faces) => {
                let face = self.face(Term::Const(faces.len() as i64), span);
                (Term::binary(Binary::Subtract, face, Term::Const(1), span), faces.to_vec())
            }
            _ => unreachable!("only choices have branches"),
        })
    }

    /// The branch that a choice takes, if that is known now and needs no steps to find.
    pub(super) fn settled_branch(&mut self, id: Id) -> Solved<Option<Id>> {
        let (Op::If(subject, ..) | Op::Match(subject, _)) = self.code[id].op else {
            return Ok(None);
        };
        if !self.is_plain(subject) {
            return Ok(None);
        }
        Ok(match (self.plain(subject)?, &self.code[id].op) {
            (Term::Const(value), Op::If(_, yes, no)) => Some(if value != 0 { *yes } else { *no }),
            (Term::Const(value), Op::Match(_, arms)) => crate::code::Arm::choose(arms, value),
            _ => None,
        })
    }

    /// Plans a choice. It stays a term unless some branch needs steps.
    pub(super) fn choose(
        &mut self,
        id: Id,
        mut plan: impl FnMut(&mut Self, Id) -> Solved<Terms>,
    ) -> Solved<Terms> {
        let span = self.code[id].span;
        let (mut selector, branches) = self.selector(id)?;
        if let Term::Const(index) = selector {
            return plan(self, branches[index as usize]);
        }
        let (mut arms, mut values) = (Vec::new(), Vec::new());
        for branch in branches {
            let (arm, terms) = self.arm(|planner| plan(planner, branch))?;
            arms.push(arm);
            values.push(terms);
        }
        let width = values[0].len();
        if arms.iter().all(|arm| arm.block.steps.is_empty()) {
            let apart = values.iter().flatten().any(|term| self.better_apart(&selector, term));
            if apart || width > 1 {
                selector = self.atom(selector, span);
            }
            let field = |field: usize| {
                let operands = values.iter().map(|terms| terms[field].clone());
                Term::apply(
                    Operator::Select,
                    [selector.clone()].into_iter().chain(operands).collect(),
                    span,
                )
            };
            return Ok((0..width).map(field).collect());
        }
        let outs: Vec<Var> = (0..width).map(|_| self.new_var(true)).collect();
        for (arm, terms) in arms.iter_mut().zip(values) {
            arm.block
                .steps
                .extend(outs.iter().zip(terms).map(|(&var, term)| Step::set(var, term, span)));
        }
        let terms = outs.iter().map(|&var| Term::Var(var)).collect();
        let arms = arms.into_iter().map(|arm| arm.block).collect();
        self.emit(Step::new(Action::Branch { selector, arms, outs }, span));
        Ok(terms)
    }

    fn call(&mut self, roll: RollId, given: &[(u32, Id)], id: Id) -> Solved<Terms> {
        let params = &self.planning.program.signature(roll).params;
        let mut args = vec![Term::Const(0); params.len()];
        for &(index, arg) in given {
            let (term, span) = (self.number(arg)?, self.code[arg].span);
            let atom = self.atom(term, span);
            self.check(&atom, Complaint::Argument(roll, index), span);
            args[index as usize] = atom;
        }
        let (code, node) = (self.code, &self.code[id]);
        let body = &code.rolls[roll.index()];
        if let [before @ .., Stmt::Return(result)] = &body.block[..]
            && !body.listed
            && self.is_worth_inlining(&body.block, body.chance, &args)?
        {
            for (slot, arg) in (body.params..).zip(args) {
                self.bind(slot, arg);
            }
            self.copies *= 4;
            self.statements(before)?;
            let terms = self.value(*result);
            self.copies /= 4;
            return terms;
        }
        Ok(self.draw(Chance::Routine(Routine::Roll(roll)), args, node.width as usize, node.span))
    }

    /// A short roll with one way out is written in place if its arguments are random, so that a
    /// chain of counts can run through it, or if it may fold to a constant. Inside a loop it is
    /// better solved once for each set of arguments.
    fn is_worth_inlining(&mut self, block: &[Stmt], chance: bool, args: &[Term]) -> Solved<bool> {
        let constant = args.iter().all(|arg| matches!(arg, Term::Const(_)));
        let wanted = if constant { !chance } else { self.loops == 0 };
        if !wanted || self.copies * 4 > MOST_COPIES {
            return Ok(false);
        }
        let effects = Effects::of(self.code, block);
        self.planning.meter.spend(30 * effects.reads.size)?;
        Ok(effects.returns == 1
            && effects.loops == 0
            && effects.reads.counts < MANY_COUNTS
            && effects.reads.size <= INLINE_SIZE)
    }
}
