//! Arithmetic on variables, with no chance in it.

use sandtable_text::Span;
use smallvec::SmallVec;

use super::Var;
use crate::arithmetic::{self, Binary, Unary};
use crate::fault::Fault;
use crate::solve::meter::{Solved, Stop};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::solve) enum Term {
    Const(i64),
    Var(Var),
    Apply(Box<Application>),
}

#[derive(Clone, Debug)]
pub(in crate::solve) struct Application {
    pub(in crate::solve) operator: Operator,
    pub(in crate::solve) operands: Vec<Term>,
    span: Span,
}

/// Terms are equal if they give the same, wherever they were written.
impl PartialEq for Application {
    fn eq(&self, other: &Self) -> bool {
        self.operator == other.operator && self.operands == other.operands
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::solve) enum Operator {
    Unary(Unary),
    Binary(Binary),
    Clamp,
    /// The index of the first operand that holds, or their number if none does.
    First,
    /// The index that goes with the first range that the operand is in.
    Arm(Vec<(i64, i64, i64)>),
    /// The first operand says which of the others to work out.
    Select,
}

impl Term {
    /// Folds constants, leaving any fault for the step that reaches it.
    pub(super) fn apply(operator: Operator, operands: Vec<Term>, span: Span) -> Term {
        let constant = operands.iter().all(|operand| matches!(operand, Term::Const(_)));
        let application = Application { operator, operands, span };
        match constant.then(|| application.value(&[])) {
            Some(Ok(value)) => Term::Const(value),
            _ => Term::Apply(Box::new(application)),
        }
    }

    pub(super) fn binary(op: Binary, left: Term, right: Term, span: Span) -> Term {
        match (op, left, right) {
            (Binary::Add, Term::Const(0), term)
            | (Binary::Add | Binary::Subtract, term, Term::Const(0)) => term,
            (_, left, right) => Term::apply(Operator::Binary(op), vec![left, right], span),
        }
    }

    pub(super) fn is_atom(&self) -> bool {
        !matches!(self, Term::Apply(_))
    }

    #[inline]
    pub(in crate::solve) fn value(&self, env: &[i64]) -> Solved<i64> {
        match self {
            Term::Const(value) => Ok(*value),
            Term::Var(var) => Ok(env[*var as usize]),
            Term::Apply(application) => application.value(env),
        }
    }

    /// Visits the term and all its parts.
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Term)) {
        visit(self);
        if let Term::Apply(application) = self {
            application.operands.iter().for_each(|operand| operand.walk(visit));
        }
    }

    pub(in crate::solve) fn vars(&self) -> SmallVec<[Var; 4]> {
        let mut vars = SmallVec::new();
        self.walk(&mut |part| {
            if let Term::Var(var) = part {
                vars.push(*var);
            }
        });
        vars
    }

    /// Whether the term varies and how large it can be, if it is linear in the variables that `reach`
    /// knows the greatest size of, and safe from overflow in every part. Others are read from `env`.
    pub(in crate::solve) fn linear_reach(
        &self,
        env: &[i64],
        reach: &impl Fn(Var) -> Option<f64>,
    ) -> Option<(bool, f64)> {
        let fixed = || Some((false, self.value(env).ok()?.unsigned_abs() as f64));
        let application = match self {
            Term::Apply(application) => application,
            Term::Var(var) => return reach(*var).map(|size| (true, size)).or_else(fixed),
            Term::Const(_) => return fixed(),
        };
        let parts = application.operands.iter().map(|operand| operand.linear_reach(env, reach));
        let parts: SmallVec<[_; 3]> = parts.collect::<Option<_>>()?;
        let size = match (&application.operator, &parts[..]) {
            _ if parts.iter().all(|part| !part.0) => return fixed(),
            (Operator::Unary(Unary::Negate), [part]) => part.1,
            (Operator::Binary(Binary::Add | Binary::Subtract), [a, b]) => a.1 + b.1,
            (Operator::Binary(Binary::Multiply), [a, b]) if a.0 != b.0 => a.1 * b.1,
            _ => return None,
        };
        (size < 1e18).then_some((true, size))
    }
}

impl Application {
    fn value(&self, env: &[i64]) -> Solved<i64> {
        let operand = |index: usize| self.operands[index].value(env);
        let result = match &self.operator {
            Operator::Unary(op) => op.apply(operand(0)?),
            Operator::Binary(op) => op.apply(operand(0)?, operand(1)?),
            Operator::Clamp => arithmetic::clamp(operand(0)?, operand(1)?, operand(2)?),
            Operator::First => {
                let mut index = 0;
                while index < self.operands.len() && operand(index)? == 0 {
                    index += 1;
                }
                Ok(index as i64)
            }
            Operator::Arm(ranges) => {
                let subject = operand(0)?;
                let found = ranges.iter().find(|&&(lo, hi, _)| lo <= subject && subject <= hi);
                found.map(|range| range.2).ok_or(Fault::NoArm(subject))
            }
            Operator::Select => return operand(1 + operand(0)? as usize),
        };
        result.map_err(|fault| Box::<Stop>::from(fault).at(self.span))
    }
}
