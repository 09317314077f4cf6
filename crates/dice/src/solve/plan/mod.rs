//! A roll, for one set of arguments, as steps on variables.
//!
//! Planning folds in the arguments, splits records into their fields, and separates chance from
//! arithmetic: a `Draw` gives variables their values by chance, and everything else is a `Term`.
//! Each variable is set once, except those that a loop carries. Pools are never listed if the
//! questions asked of them can be gathered into one `Draw`.

mod expression;
mod faces;
mod groups;
mod liveness;
mod loops;
mod planner;
mod pools;
mod reads;
mod term;

use std::ops::Range;

use sandtable_text::Span;

use crate::RollId;
use crate::arithmetic::Compare;
use crate::code::{Again, End, Id};
pub(super) use loops::has_open_loop;
pub(super) use planner::Planning;
pub(super) use term::{Operator, Term};

pub(super) type Var = u32;

/// Something that is planned and solved once for each set of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    Roll(RollId),
    /// An expression, such as the body of a die. Its arguments are the slots and pools that it reads.
    Value(Id),
}

pub(super) struct Plan {
    pub(super) body: Block,
    pub(super) vars: usize,
    /// The width of the result.
    pub(super) width: usize,
}

#[derive(Debug, Default)]
pub(super) struct Block {
    /// The variables that are not needed once this block has been chosen.
    pub(super) frees: Vec<Var>,
    pub(super) steps: Vec<Step>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub(super) action: Action,
    pub(super) span: Span,
    /// The variables that it reads itself, leaving out those that only the arms of a branch read.
    pub(super) reads: Vec<Var>,
    /// The variables that are not needed after it.
    pub(super) frees: Vec<Var>,
    /// The work of its terms, for one row.
    pub(super) cost: usize,
}

#[derive(Debug)]
pub(super) enum Action {
    /// If `optional`, it may be left out when nothing reads the variable.
    Set {
        var: Var,
        term: Term,
        optional: bool,
    },
    /// Fails unless the term is always within the bounds.
    Check {
        term: Term,
        bounds: (i64, i64),
        complaint: Complaint,
    },
    Draw(Box<Draw>),
    /// Keeps a place for the draw of a pool, while its questions are still being gathered.
    Pending(usize),
    /// Runs the arm that the selector numbers. Every arm that ends normally sets `outs`.
    Branch {
        selector: Term,
        arms: Vec<Block>,
        outs: Vec<Var>,
    },
    Loop(Box<Loop>),
    /// Leaves the loop, with its variables as they were at the start of the round.
    Exit,
    Return(Vec<Var>),
}

#[derive(Debug)]
pub(super) enum Complaint {
    /// The term is worked out only for its own errors.
    None,
    Argument(RollId, u32),
    Negative(&'static str),
    EmptyPool,
    Require(String),
}

#[derive(Debug)]
pub(super) struct Draw {
    /// Unique in the solve, so that with the parameters it identifies the law.
    pub(super) id: i64,
    pub(super) source: Chance,
    /// Their errors are raised by other steps, since a draw may come before the text that it serves.
    pub(super) params: Vec<Term>,
    /// If given, the result is the sum of so many independent draws.
    pub(super) copies: Option<Term>,
    pub(super) outs: Vec<Var>,
}

#[derive(Debug)]
pub(super) enum Chance {
    /// One die, whose sides are the parameter.
    Face,
    Routine(Routine),
    Pools(Question),
    /// What one round of a `repeat` adds to its totals, when rounds do not affect each other.
    Round(Block),
}

#[derive(Debug)]
pub(super) struct Loop {
    /// How many rounds, for a `repeat`.
    pub(super) count: Option<Term>,
    pub(super) body: Block,
    /// Set before the loop, and again at the end of each round.
    pub(super) carried: Vec<Var>,
    /// For names that are only ever added to: what one round adds, and after the loop, the total.
    pub(super) totals: Vec<Var>,
    /// The variables from outside that the body reads.
    pub(super) reads: Vec<Var>,
    /// The size of the largest number written in the loop.
    pub(super) largest: u64,
}

/// All that is asked of some pools. Numbers that vary are indices into the draw's parameters.
#[derive(Debug, Default)]
pub(super) struct Question {
    /// Parents come before their children.
    pub(super) views: Vec<View>,
    pub(super) asks: Vec<Ask>,
    /// Whether every answer is a sum over the dice of one pool, whatever their order.
    pub(super) additive: bool,
}

/// A pool as first thrown, or as some function leaves it.
#[derive(Clone, Debug)]
pub(super) struct View {
    pub(super) stage: Stage,
    pub(super) parent: Option<usize>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Stage {
    /// With no count it is one die, and the draw's copies make up the pool.
    Thrown {
        count: Option<usize>,
        die: u32,
        args: Range<usize>,
    },
    /// A pool whose dice have been listed; the parameter is its handle.
    Held(usize),
    Only(Test),
    Keep {
        end: End,
        count: usize,
        drop: bool,
    },
    Reroll(Test, Again),
    Explode(Test, Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Test {
    pub(super) compare: Compare,
    pub(super) value: usize,
    pub(super) up_to: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ask {
    pub(super) view: usize,
    pub(super) query: Query,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Query {
    /// Gives so many fields.
    Total(usize),
    Size,
    Count(Test),
    /// Gives the value, and whether there was any die.
    Extreme(End),
    LargestSet,
    /// Against this other view.
    Beats(usize),
    /// Gives a handle on the list of dice.
    Hold,
}

impl Stage {
    pub(super) fn throws_again(&self) -> bool {
        matches!(self, Stage::Reroll(..) | Stage::Explode(..))
    }
}

impl Test {
    pub(super) fn passes(self, value: i64, params: &[i64]) -> bool {
        self.compare.holds(value, params[self.value])
            && self.up_to.is_none_or(|top| value <= params[top])
    }
}

impl Query {
    pub(super) fn width(self) -> usize {
        match self {
            Query::Total(width) => width,
            Query::Extreme(_) => 2,
            _ => 1,
        }
    }

    fn is_additive(self) -> bool {
        matches!(self, Query::Total(_) | Query::Size | Query::Count(_))
    }
}

impl Question {
    pub(super) fn width(&self) -> usize {
        self.asks.iter().map(|ask| ask.query.width()).sum()
    }

    pub(super) fn children(&self, view: usize) -> impl Iterator<Item = usize> {
        (view + 1..self.views.len()).filter(move |&child| self.views[child].parent == Some(view))
    }
}
