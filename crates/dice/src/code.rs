//! The checked form, which is both rolled and solved.
//!
//! Names are gone: each declaration has its own slots, numbered across the whole program. No roll
//! calls itself, so no slot is ever needed twice at once and there are no stack frames. A record
//! takes one slot for each field. Expressions change nothing, so given the slots they are
//! independent of each other, which is what the solver builds on.

use std::ops::Index;

use sandtable_text::Span;

use crate::RollId;
use crate::arithmetic::{Binary, Compare, Unary};

/// Names an expression. Its operands always have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(crate) u32);

/// Where one number is kept.
pub(crate) type Slot = u32;

/// Where a pool named by `let` is kept.
pub(crate) type PoolSlot = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub(crate) nodes: Vec<Node>,
    pub(crate) dice: Vec<Die>,
    pub(crate) rolls: Vec<Body>,
    pub(crate) slots: u32,
    pub(crate) pool_slots: u32,
    /// How many there are in all the rolls.
    pub(crate) else_ifs: usize,
}

impl Index<Id> for Code {
    type Output = Node;

    #[inline]
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) op: Op,
    pub(crate) span: Span,
    /// How many numbers make up the value, or each die of a pool.
    pub(crate) width: u32,
    /// How deep working it out may recurse, through calls and rerolls too.
    pub(crate) depth: u32,
    /// Whether working it out may throw a die.
    pub(crate) chance: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Const(i64),
    /// Reads `width` slots from this one on.
    Load(Slot),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Clamp([Id; 3]),
    /// One throw of a die with so many sides.
    Face(Id),
    Pick(Box<[Id]>),
    /// Each argument comes with the index of its parameter, in reading order.
    Call(RollId, Box<[(u32, Id)]>),
    Record(Box<[Id]>),
    /// Some fields of a record, in a given order.
    Select(Id, Box<[u32]>),

    // These two give a pool if their branches do.
    If(Id, Id, Id),
    Match(Id, Box<[Arm]>),

    // Questions about pools.
    Total(Id),
    Size(Id),
    Count(Id, Test),
    Extreme(Id, End),
    LargestSet(Id),
    Beats(Id, Id),

    // Pools.
    Of {
        count: Id,
        die: u32,
    },
    /// `d(expr)`: one die, whose body reads its sides from `slot`.
    Sided {
        sides: Id,
        slot: Slot,
        die: u32,
    },
    Named(PoolSlot),
    Only(Id, Test),
    /// Keeps the `count` dice at one end, or with `drop` all the others.
    Keep {
        pool: Id,
        end: End,
        count: Id,
        drop: bool,
    },
    Reroll {
        pool: Id,
        test: Test,
        again: Again,
    },
    Explode {
        pool: Id,
        test: Test,
        limit: Option<Id>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is an end of a pool")]
pub enum End {
    High,
    Low,
}

/// How often a die is rerolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Again {
    Once,
    /// Until the test fails.
    Until,
    /// Until the test fails, which no face of the die does.
    ForEver,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) compare: Compare,
    pub(crate) value: Id,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    /// Ranges with both ends included.
    pub(crate) ranges: Box<[(i64, i64)]>,
    pub(crate) value: Id,
}

impl Arm {
    /// What the first arm that fits gives.
    pub(crate) fn choose(arms: &[Arm], subject: i64) -> Option<Id> {
        let fits = |arm: &&Arm| arm.ranges.iter().any(|&(lo, hi)| lo <= subject && subject <= hi);
        arms.iter().find(fits).map(|arm| arm.value)
    }
}

/// The way a pool's dice are thrown.
#[derive(Clone, Debug)]
pub(crate) struct Die {
    pub(crate) body: Id,
    /// Each changeable slot that the body reads, and where its value at the first throw is saved.
    pub(crate) saved: Box<[(Slot, Slot)]>,
    /// Whether every throw draws exactly one face of the same die, so that a player with real dice
    /// can be asked for the whole handful at once.
    pub(crate) handful: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    /// The first of the parameters' consecutive slots.
    pub(crate) params: Slot,
    pub(crate) block: Vec<Stmt>,
    pub(crate) depth: u32,
    pub(crate) chance: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Stmt {
    Set(Slot, Id),
    Hold(PoolSlot, Id),
    /// Conditions with their blocks, and the block for when none holds.
    If(Vec<(Id, Vec<Stmt>)>, Vec<Stmt>),
    Repeat(Id, Vec<Stmt>),
    While(Id, Vec<Stmt>),
    Require(Id, String),
    Return(Id),
}

impl Code {
    /// Visits the expressions that an operation is made of, the body of its die included.
    pub(crate) fn operands(&self, op: &Op, mut visit: impl FnMut(Id)) {
        let body = |die: &u32| self.dice[*die as usize].body;
        let mut all = |ids: &[Id]| ids.iter().copied().for_each(&mut visit);
        match op {
            Op::Const(_) | Op::Load(_) | Op::Named(_) => {}
            Op::Unary(_, a) | Op::Face(a) | Op::Select(a, _) | Op::Total(a) | Op::Size(a) => {
                all(&[*a]);
            }
            Op::Extreme(a, _) | Op::LargestSet(a) => all(&[*a]),
            Op::Binary(_, a, b) | Op::Beats(a, b) => all(&[*a, *b]),
            Op::Clamp(ids) => all(ids),
            Op::Pick(ids) | Op::Record(ids) => all(ids),
            Op::Call(_, args) => args.iter().for_each(|&(_, arg)| all(&[arg])),
            Op::If(condition, yes, no) => all(&[*condition, *yes, *no]),
            Op::Match(subject, arms) => {
                all(&[*subject]);
                arms.iter().for_each(|arm| all(&[arm.value]));
            }
            Op::Count(pool, test) | Op::Only(pool, test) | Op::Reroll { pool, test, .. } => {
                all(&[*pool, test.value]);
            }
            Op::Of { count: first, die } | Op::Sided { sides: first, die, .. } => {
                all(&[*first, body(die)]);
            }
            Op::Keep { pool, count, .. } => all(&[*pool, *count]),
            Op::Explode { pool, test, limit } => {
                all(&[*pool, test.value]);
                all(limit.as_slice());
            }
        }
    }

    pub(crate) fn constant(&self, id: Id) -> Option<i64> {
        match self[id].op {
            Op::Const(value) => Some(value),
            _ => None,
        }
    }

    /// Adds an expression, working out its depth and chance from its operands.
    pub(crate) fn push(&mut self, op: Op, width: u32, span: Span) -> Id {
        let (mut depth, mut chance) = match &op {
            Op::Call(roll, _) => (self.rolls[roll.index()].depth, self.rolls[roll.index()].chance),
            Op::Face(_) | Op::Pick(_) | Op::Reroll { .. } | Op::Explode { .. } => (0, true),
            _ => (0, false),
        };
        self.operands(&op, |operand| {
            depth = depth.max(self[operand].depth);
            chance |= self[operand].chance;
        });
        self.nodes.push(Node { op, span, width, depth: depth + 1, chance });
        Id(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn new_slots(&mut self, count: u32) -> Slot {
        self.slots += count;
        self.slots - count
    }
}
