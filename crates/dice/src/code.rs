//! The checked form, which is both rolled and solved.
//!
//! Names are gone: each declaration has its own slots, numbered across the whole program. No roll
//! calls itself, so no slot is ever needed twice at once and there are no stack frames. A record
//! takes one slot for each field. Expressions change nothing, so given the slots they are
//! independent of each other, which is what the solver builds on. The exception is a draw from a
//! deck, and it is among those marked as `listed`.

use std::ops::Index;

use sandtable_text::Span;

use crate::arithmetic::{Binary, Compare, Unary};
use crate::fault::Fault;
use crate::limits::OPTIONS;
use crate::list::{List, Origin, Value};
use crate::{Kind, RollId};

/// Names an expression. Its operands always have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(crate) u32);

/// Where one number is kept.
pub(crate) type Slot = u32;

/// Where a pool or a list named by `let` is kept.
pub(crate) type PoolSlot = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    Number(Slot),
    /// Of like dice.
    Pool(PoolSlot),
    List(PoolSlot),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub(crate) nodes: Vec<Node>,
    pub(crate) dice: Vec<Die>,
    pub(crate) rolls: Vec<Body>,
    pub(crate) asks: Vec<Ask>,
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
    /// Whether it or any part of it is one of the operations on lists.
    pub(crate) listed: bool,
    /// Whether it takes anything out of a deck.
    pub(crate) draws: bool,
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

    // Lists. Wherever they take one they take a pool too, lowest first, and the reverse.
    Listed(PoolSlot),
    /// A list of one value.
    Item(Id),
    Join(Box<[Id]>),
    /// So many copies of a list.
    Repeated(Id, Id),
    Numbers(Id, Id),
    Without(Id, Id),
    /// A list, how many of its items go first, and the value that comes after those.
    Insert([Id; 3]),

    // Values from lists.
    Index(Id, Id),
    Same(Id, Id),
    AnyOf(Id),
    Draw(PoolSlot),

    // Pools whose dice may be unlike.
    /// A list's items, in no order.
    Mixed(Id),
    /// So many cards from a deck.
    Deal(PoolSlot, Id),
    /// A pool, with the dice that a list names thrown again.
    Rethrow(Id, Id),
    RerollSome {
        pool: Id,
        test: Test,
        most: Id,
    },

    /// Statements on slots of its own, and then a value of any sort.
    Block(Box<[Stmt]>, Id),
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
    /// The top of a range, whose bottom is the value.
    pub(crate) up_to: Option<Id>,
}

impl Test {
    /// The end of a pool at which the dice pass by most.
    pub(crate) fn deep_end(self) -> End {
        match (self.compare, self.up_to) {
            (Compare::Greater | Compare::AtLeast, None) => End::High,
            _ => End::Low,
        }
    }
}

/// A question to a player. What it reads is constant or in slots, so that the slots say all there is
/// to know when it is put.
#[derive(Clone, Debug)]
pub(crate) struct Ask {
    pub(crate) who: Id,
    /// The list that is chosen from, if the answer is not a number or a truth.
    pub(crate) among: Option<Id>,
    /// The range of the answer or, if that is a list, of its size.
    pub(crate) low: Id,
    pub(crate) high: Id,
    pub(crate) answer: Place,
    pub(crate) kind: Kind,
    pub(crate) words: String,
    /// What a player would call each place that is in use.
    pub(crate) names: Vec<(String, Place, Kind)>,
}

impl Ask {
    /// Every different answer, in a fixed order. What is offered must be sorted.
    pub(crate) fn options(
        &self,
        offered: Option<&List>,
        low: i64,
        high: i64,
    ) -> Result<Vec<Value>, Fault> {
        match (offered, self.answer) {
            (None, _) if low > high => Err(Fault::NoOption(low, high)),
            (None, _) if high.abs_diff(low) >= OPTIONS as u64 => Err(Fault::TooManyOptions),
            (None, _) => Ok((low..=high).map(Value::Number).collect()),
            (Some(list), Place::Number(_)) if list.size() == 0 => Err(Fault::NothingOffered),
            (Some(list), Place::Number(_)) => {
                Ok(list.plain().runs().iter().map(|run| Value::Number(run.value)).collect())
            }
            (Some(list), _) => Ok(list.handfuls(low, high)?.into_iter().map(Value::List).collect()),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    /// What an `ask` knows him by.
    pub(crate) number: i64,
    /// What he wants the highest or lowest mean of. Each later aim only breaks ties.
    pub(crate) aims: Vec<(End, Id)>,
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
    /// Each parameter that is a list or a pool, and where it is kept.
    pub(crate) lists: Vec<(u32, PoolSlot)>,
    /// Whether it has lists or choices of its own.
    pub(crate) listed: bool,
    /// Whether it has a `given`.
    pub(crate) conditional: bool,
    /// Whether it may throw again dice that have been named or mixed.
    pub(crate) rethrows: bool,
    pub(crate) leads_to_choices: bool,
    pub(crate) players: Vec<Player>,
    /// The slots from which the players' aims read the result.
    pub(crate) result: Slot,
}

impl Body {
    pub(crate) fn place_of(&self, player: i64) -> Result<usize, Fault> {
        self.players.iter().position(|it| it.number == player).ok_or(Fault::NoAim)
    }

    /// Where a parameter is kept.
    pub(crate) fn param(&self, index: u32) -> Place {
        let list = self.lists.iter().find(|it| it.0 == index);
        list.map_or(Place::Number(self.params + index), |it| Place::List(it.1))
    }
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
    /// Unless this holds, the throw does not count, and begins again.
    Given(Id),
    /// Sets a list.
    Store(PoolSlot, Id),
    /// Goes through a list. If `in_any_order`, it comes to the same whatever the order.
    For {
        slot: Slot,
        list: Id,
        body: Vec<Stmt>,
        in_any_order: bool,
    },
    Ask(u32),
}

impl Stmt {
    /// Visits every statement of a block, however deep.
    pub(crate) fn walk<'a>(block: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
        for statement in block {
            visit(statement);
            match statement {
                Stmt::If(rungs, otherwise) => {
                    rungs.iter().for_each(|rung| Self::walk(&rung.1, visit));
                    Self::walk(otherwise, visit);
                }
                Stmt::Repeat(_, body) | Stmt::While(_, body) | Stmt::For { body, .. } => {
                    Self::walk(body, visit);
                }
                _ => {}
            }
        }
    }

    /// Visits the expressions that it works out itself.
    pub(crate) fn operands(&self, visit: &mut dyn FnMut(Id)) {
        match *self {
            Stmt::If(ref rungs, _) => rungs.iter().for_each(|rung| visit(rung.0)),
            Stmt::Set(_, id) | Stmt::Hold(_, id) | Stmt::Store(_, id) => visit(id),
            Stmt::Repeat(id, _) | Stmt::While(id, _) | Stmt::For { list: id, .. } => visit(id),
            Stmt::Require(id, _) | Stmt::Return(id) | Stmt::Given(id) => visit(id),
            Stmt::Ask(_) => {}
        }
    }
}

impl Code {
    /// Visits the expressions that an operation is made of, the body of its die included.
    pub(crate) fn operands(&self, op: &Op, mut visit: impl FnMut(Id)) {
        let body = |die: &u32| self.dice[*die as usize].body;
        let mut all = |ids: &[Id]| ids.iter().copied().for_each(&mut visit);
        match op {
            Op::Const(_) | Op::Load(_) | Op::Named(_) | Op::Listed(_) | Op::Draw(_) => {}
            Op::Item(a) | Op::AnyOf(a) | Op::Mixed(a) | Op::Deal(_, a) => all(&[*a]),
            Op::Repeated(a, b) | Op::Numbers(a, b) | Op::Without(a, b) => all(&[*a, *b]),
            Op::Index(a, b) | Op::Same(a, b) | Op::Rethrow(a, b) => all(&[*a, *b]),
            Op::Block(block, value) => {
                Stmt::walk(block, &mut |it| it.operands(&mut |id| all(&[id])));
                all(&[*value]);
            }
            Op::Unary(_, a) | Op::Face(a) | Op::Select(a, _) | Op::Total(a) | Op::Size(a) => {
                all(&[*a]);
            }
            Op::Extreme(a, _) | Op::LargestSet(a) => all(&[*a]),
            Op::Binary(_, a, b) | Op::Beats(a, b) => all(&[*a, *b]),
            Op::Clamp(ids) | Op::Insert(ids) => all(ids),
            Op::Pick(ids) | Op::Record(ids) | Op::Join(ids) => all(ids),
            Op::Call(_, args) => args.iter().for_each(|&(_, arg)| all(&[arg])),
            Op::If(condition, yes, no) => all(&[*condition, *yes, *no]),
            Op::Match(subject, arms) => {
                all(&[*subject]);
                arms.iter().for_each(|arm| all(&[arm.value]));
            }
            Op::Count(pool, test) | Op::Only(pool, test) | Op::Reroll { pool, test, .. } => {
                all(&[*pool, test.value]);
                all(test.up_to.as_slice());
            }
            Op::RerollSome { pool, test, most } => {
                all(&[*pool, test.value, *most]);
                all(test.up_to.as_slice());
            }
            Op::Of { count: first, die } | Op::Sided { sides: first, die, .. } => {
                all(&[*first, body(die)]);
            }
            Op::Keep { pool, count, .. } => all(&[*pool, *count]),
            Op::Explode { pool, test, limit } => {
                all(&[*pool, test.value]);
                all(test.up_to.as_slice());
                all(limit.as_slice());
            }
        }
    }

    /// The places that an expression reads from outside itself, in order.
    pub(crate) fn inputs(&self, id: Id) -> Vec<Place> {
        let (mut read, mut own, mut open) = (Vec::new(), Vec::new(), vec![id]);
        while let Some(id) = open.pop() {
            match self[id].op {
                Op::Load(first) => read.extend((first..first + self[id].width).map(Place::Number)),
                Op::Named(slot) => read.push(Place::Pool(slot)),
                Op::Listed(slot) | Op::Draw(slot) | Op::Deal(slot, _) => {
                    read.push(Place::List(slot))
                }
                Op::Sided { slot, .. } => own.push(Place::Number(slot)),
                Op::Block(ref block, _) => Stmt::walk(block, &mut |statement| match *statement {
                    Stmt::Set(slot, _) | Stmt::For { slot, .. } => own.push(Place::Number(slot)),
                    Stmt::Store(slot, _) => own.push(Place::List(slot)),
                    _ => {}
                }),
                _ => {}
            }
            self.operands(&self[id].op, |operand| open.push(operand));
        }
        read.sort_unstable();
        read.dedup();
        read.retain(|place| !own.contains(place));
        read
    }

    /// What a die is known by, given what the [inputs](Self::inputs) of its body hold.
    pub(crate) fn origin(&self, die: u32, inputs: impl FnOnce() -> Vec<Value>) -> Origin {
        let body = &self[self.dice[die as usize].body];
        let sides = if let Op::Face(sides) = body.op { Some(&self[sides].op) } else { None };
        match sides {
            _ if body.draws => Origin::NoDie,
            Some(&Op::Const(sides)) => Origin::Sides(sides),
            _ => match (sides, inputs()) {
                (Some(Op::Load(_)), inputs) if let [Value::Number(sides)] = inputs[..] => {
                    Origin::Sides(sides)
                }
                (_, inputs) => Origin::Special((die, inputs).into()),
            },
        }
    }

    /// Whether what gives several items gives them as a list, and not as a pool.
    pub(crate) fn is_list(&self, id: Id) -> bool {
        match self[id].op {
            Op::Listed(_) | Op::Item(_) | Op::Join(_) | Op::Repeated(..) | Op::Numbers(..) => true,
            Op::Without(..) | Op::Insert(_) => true,
            _ if !self[id].listed => false,
            Op::Block(_, value) => self.is_list(value),
            Op::If(_, yes, no) => self.is_list(yes) || self.is_list(no),
            Op::Match(_, ref arms) => arms.iter().any(|arm| self.is_list(arm.value)),
            _ => false,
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
        let (mut depth, mut chance, mut listed) = match &op {
            Op::Call(roll, _) => {
                (self.rolls[roll.index()].depth, self.rolls[roll.index()].chance, false)
            }
            Op::Face(_) | Op::Pick(_) | Op::Reroll { .. } | Op::Explode { .. } => (0, true, false),
            Op::AnyOf(_) | Op::Draw(_) | Op::Deal(..) => (0, true, true),
            Op::Rethrow(..) | Op::RerollSome { .. } => (0, true, true),
            Op::Listed(_) | Op::Item(_) | Op::Join(_) | Op::Repeated(..) => (0, false, true),
            Op::Numbers(..) | Op::Without(..) | Op::Insert(_) | Op::Mixed(_) => (0, false, true),
            Op::Index(..) | Op::Same(..) | Op::Block(..) => (0, false, true),
            _ => (0, false, false),
        };
        let mut draws = matches!(op, Op::Draw(_) | Op::Deal(..));
        self.operands(&op, |operand| {
            let operand = &self[operand];
            depth = depth.max(operand.depth);
            chance |= operand.chance;
            listed |= operand.listed;
            draws |= operand.draws;
        });
        self.nodes.push(Node { op, span, width, depth: depth + 1, chance, listed, draws });
        Id(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn new_pool_slot(&mut self) -> PoolSlot {
        self.pool_slots += 1;
        self.pool_slots - 1
    }

    pub(crate) fn new_slots(&mut self, count: u32) -> Slot {
        self.slots += count;
        self.slots - count
    }
}
