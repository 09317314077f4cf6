//! What pieces of the checked form read and change.

use std::collections::BTreeMap;

use crate::arithmetic::Binary;
use crate::code::{Code, Id, Op, PoolSlot, Slot, Stmt};

/// The slots and named pools that some expressions read from outside themselves.
#[derive(Default)]
pub(super) struct Reads {
    /// How often each is read.
    pub(super) slots: BTreeMap<Slot, usize>,
    pub(super) pools: Vec<PoolSlot>,
    /// Each slot that is one side of a comparison, with the other side.
    compared: Vec<(Slot, Id)>,
    /// The expressions seen.
    pub(super) size: usize,
    /// How many of them count dice.
    pub(super) counts: usize,
}

impl Reads {
    pub(super) fn of(code: &Code, id: Id) -> Self {
        let mut reads = Self::default();
        reads.add(code, id);
        reads
    }

    pub(super) fn add(&mut self, code: &Code, id: Id) {
        self.size += 1;
        self.counts += usize::from(matches!(code[id].op, Op::Count(..)));
        if let Op::Binary(Binary::Compare(_), left, right) = code[id].op {
            for (side, other) in [(left, right), (right, left)] {
                if let Op::Load(slot) = code[side].op {
                    self.compared.push((slot, other));
                }
            }
        }
        match code[id].op {
            Op::Load(first) => {
                (first..first + code[id].width)
                    .for_each(|slot| *self.slots.entry(slot).or_default() += 1);
            }
            Op::Named(pool) if !self.pools.contains(&pool) => self.pools.push(pool),
            Op::Sided { sides, .. } => self.add(code, sides),
            ref op => code.operands(op, |operand| self.add(code, operand)),
        }
    }
}

/// How a block sets one slot.
pub(super) struct Writes {
    pub(super) times: usize,
    /// If each time only adds to it, how often it is read for that.
    adding_reads: Option<usize>,
    only_rises: bool,
}

/// What a block does to slots.
#[derive(Default)]
pub(super) struct Effects {
    pub(super) reads: Reads,
    pub(super) writes: BTreeMap<Slot, Writes>,
    pub(super) returns: usize,
    pub(super) loops: usize,
}

impl Effects {
    pub(super) fn of(code: &Code, block: &[Stmt]) -> Self {
        let mut effects = Self::default();
        effects.add(code, block);
        effects
    }

    fn add(&mut self, code: &Code, block: &[Stmt]) {
        for statement in block {
            match statement {
                Stmt::Set(first, value) => {
                    self.reads.add(code, *value);
                    for slot in *first..first + code[*value].width {
                        let unwritten =
                            Writes { times: 0, adding_reads: Some(0), only_rises: true };
                        let writes = self.writes.entry(slot).or_insert(unwritten);
                        writes.times += 1;
                        writes.only_rises &= raises(code, *value, slot);
                        let reads = writes.adding_reads.zip(adds_to(code, *value, slot));
                        writes.adding_reads = reads.map(|(before, now)| before + now);
                    }
                }
                Stmt::Hold(_, id) | Stmt::Store(_, id) | Stmt::Require(id, _) => {
                    self.reads.add(code, *id)
                }
                Stmt::Ask(_) => {}
                Stmt::Return(id) | Stmt::Given(id) => {
                    self.returns += 1;
                    self.reads.add(code, *id);
                }
                Stmt::Repeat(id, body)
                | Stmt::While(id, body)
                | Stmt::For { list: id, body, .. } => {
                    self.loops += 1;
                    self.reads.add(code, *id);
                    self.add(code, body);
                }
                Stmt::If(rungs, otherwise) => {
                    for (condition, body) in rungs {
                        self.reads.add(code, *condition);
                        self.add(code, body);
                    }
                    self.add(code, otherwise);
                }
            }
        }
    }

    /// Whether a slot is only added to, and read for nothing else.
    pub(super) fn only_adds_to(&self, slot: Slot) -> bool {
        let reads = self.writes[&slot].adding_reads;
        reads.is_some() && reads == self.reads.slots.get(&slot).copied()
    }

    /// If a slot only rises, and is otherwise read only to be compared, what it is compared with.
    pub(super) fn thresholds(&self, slot: Slot) -> Option<Vec<Id>> {
        let writes = Some(&self.writes[&slot]).filter(|writes| writes.only_rises)?;
        let compared = self.reads.compared.iter().filter(|pair| pair.0 == slot);
        let others: Vec<Id> = compared.map(|pair| pair.1).collect();
        (self.reads.slots.get(&slot) == Some(&(writes.adding_reads? + others.len())))
            .then_some(others)
    }
}

/// If an expression is, whichever way it goes, a sum with the slot as one of its positive terms,
/// how many such terms are written.
fn adds_to(code: &Code, id: Id, slot: Slot) -> Option<usize> {
    let within = |id| adds_to(code, id, slot);
    match &code[id].op {
        Op::Load(read) => (*read == slot && code[id].width == 1).then_some(1),
        Op::Binary(Binary::Add, a, b) => within(*a).or_else(|| within(*b)),
        Op::Binary(Binary::Subtract, a, _) => within(*a),
        Op::If(_, yes, no) => Some(within(*yes)? + within(*no)?),
        Op::Match(_, arms) => arms.iter().map(|arm| within(arm.value)).sum(),
        _ => None,
    }
}

/// Whether an expression is, whichever way it goes, the slot plus things that are never negative.
fn raises(code: &Code, id: Id, slot: Slot) -> bool {
    let within = |id| raises(code, id, slot);
    match &code[id].op {
        Op::Load(read) => *read == slot,
        Op::Binary(Binary::Add, a, b) => {
            never_negative(code, *b) && within(*a) || never_negative(code, *a) && within(*b)
        }
        Op::If(_, yes, no) => within(*yes) && within(*no),
        Op::Match(_, arms) => arms.iter().all(|arm| within(arm.value)),
        _ => false,
    }
}

fn never_negative(code: &Code, id: Id) -> bool {
    match code[id].op {
        Op::Const(value) => value >= 0,
        Op::Face(_) | Op::Count(..) | Op::Size(_) | Op::Binary(Binary::Compare(_), ..) => true,
        Op::Total(pool) => never_negative(code, pool),
        Op::Of { die, .. } => never_negative(code, code.dice[die as usize].body),
        _ => false,
    }
}
