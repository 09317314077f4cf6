//! Throwing pools and asking about them. A pool in hand is the top of the stack, from some base.

use super::{Throw, Thrown};
use crate::arithmetic;
use crate::code::{Again, End, Id, Op, Test};
use crate::fault::{self, Fault};

impl Throw<'_> {
    /// Puts the items of any pool or list on the stack.
    #[inline]
    fn pool(&mut self, id: Id) -> Thrown<()> {
        if !self.code[id].listed || self.code[id].width > 1 {
            return self.like_pool(id).map(drop);
        }
        let list = self.items(id)?;
        self.roller.stack.extend(list.values());
        self.spend(id, list.size() as usize)
    }

    /// Puts a pool of like dice on the stack, and tells how they were thrown.
    pub(super) fn like_pool(&mut self, id: Id) -> Thrown<u32> {
        let base = self.roller.stack.len();
        match self.code[id].op {
            Op::Of { count, die } => {
                let count = self.number(count)?;
                let count = self.check(id, fault::pool_size(count))?;
                for &(slot, saved) in &self.code.dice[die as usize].saved {
                    self.roller.slots[saved as usize] = self.roller.slots[slot as usize];
                }
                self.handful(id, die, count).map(|()| die)
            }
            Op::Sided { sides, slot, die } => {
                self.roller.slots[slot as usize] = self.number(sides)?;
                self.handful(id, die, 1).map(|()| die)
            }
            Op::Named(slot) => {
                let (die, dice) = &self.roller.pools[slot as usize];
                let (die, count) = (*die, dice.len());
                self.roller.stack.extend_from_slice(dice);
                self.spend(id, count).map(|()| die)
            }
            Op::Only(pool, test) => {
                let die = self.like_pool(pool)?;
                let passes = self.test(test)?;
                self.remove(id, base, |value| !passes(value)).map(|_| die)
            }
            Op::Keep { pool, end, count, drop } => {
                let die = self.like_pool(pool)?;
                self.keep(base, end, count, drop).map(|()| die)
            }
            Op::Reroll { pool, test, again } => {
                let die = self.like_pool(pool)?;
                self.reroll(id, base, die, test, again).map(|()| die)
            }
            Op::Explode { pool, test, limit } => {
                let die = self.like_pool(pool)?;
                self.explode(id, base, die, test, limit).map(|()| die)
            }
            _ => {
                let branch = self.branch(id)?;
                self.like_pool(branch)
            }
        }
    }

    pub(super) fn handful(&mut self, id: Id, die: u32, count: usize) -> Thrown<()> {
        let code = self.code;
        let die = &code.dice[die as usize];
        self.spend(id, count + die.saved.len())?;
        if let Op::Face(sides) = code[die.body].op
            && let Some(sides) = code.constant(sides)
        {
            return self.plain_dice(die.body, sides, count);
        }
        for left in (1..=count as u64).rev() {
            if die.handful {
                self.left = left;
            }
            self.push(die.body)?;
            self.spend(id, 1)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn plain_dice(&mut self, id: Id, sides: i64, count: usize) -> Thrown<()> {
        for left in (1..=count as u64).rev() {
            self.left = left;
            let face = self.face(id, sides)?;
            self.roller.stack.push(face);
        }
        Ok(())
    }

    /// Throws more of a pool's dice, with names as they stood at its first throw.
    fn handful_again(&mut self, id: Id, die: u32, count: usize) -> Thrown<()> {
        let saved = &self.code.dice[die as usize].saved;
        let swap = |slots: &mut [i64]| {
            saved.iter().for_each(|&(slot, saved)| slots.swap(slot as usize, saved as usize));
        };
        swap(&mut self.roller.slots);
        self.handful(id, die, count)?;
        swap(&mut self.roller.slots);
        Ok(())
    }

    pub(super) fn test(&mut self, test: Test) -> Thrown<impl Fn(i64) -> bool + use<>> {
        let against = self.number(test.value)?;
        let top = test.up_to.map_or(Ok(i64::MAX), |top| self.number(top))?;
        Ok(move |value| test.compare.holds(value, against) && value <= top)
    }

    /// Takes dice out of the pool in hand, and tells how many.
    fn remove(&mut self, id: Id, base: usize, goes: impl Fn(i64) -> bool) -> Thrown<usize> {
        let stack = &mut self.roller.stack;
        let (mut kept, end) = (base, stack.len());
        for index in base..end {
            stack[kept] = stack[index];
            kept += usize::from(!goes(stack[index]));
        }
        stack.truncate(kept);
        self.spend(id, end - base).map(|()| end - kept)
    }

    fn sort(&mut self, id: Id, base: usize) -> Thrown<()> {
        let dice = &mut self.roller.stack[base..];
        dice.sort_unstable();
        let count = dice.len();
        self.spend(id, 2 * count)
    }

    fn keep(&mut self, base: usize, end: End, count: Id, drop: bool) -> Thrown<()> {
        let wanted = self.number(count)?;
        let wanted = self.check(count, fault::not_negative(fault::KEEP_COUNT, wanted))?;
        self.sort(count, base)?;
        let stack = &mut self.roller.stack;
        let at_end = wanted.min((stack.len() - base) as i64) as usize;
        let split = if end == End::High { stack.len() - at_end } else { base + at_end };
        if (end == End::High) == drop {
            stack.truncate(split);
        } else {
            stack.drain(base..split);
        }
        Ok(())
    }

    fn reroll(&mut self, id: Id, base: usize, die: u32, test: Test, again: Again) -> Thrown<()> {
        let passes = self.test(test)?;
        let mut unsettled = base;
        loop {
            let count = self.remove(id, unsettled, &passes)?;
            if count > 0 && again == Again::ForEver {
                return self.check(id, Err(Fault::EndlessReroll));
            }
            unsettled = self.roller.stack.len();
            self.handful_again(id, die, count)?;
            if count == 0 || again == Again::Once {
                return Ok(());
            }
        }
    }

    pub(super) fn waves(&mut self, limit: Option<Id>) -> Thrown<i64> {
        let Some(limit) = limit else { return Ok(i64::MAX) };
        let waves = self.number(limit)?;
        self.check(limit, fault::not_negative(fault::EXPLODE_LIMIT, waves))
    }

    /// Extra dice come in waves, as at the table. Each first die has at most one in each wave.
    fn explode(
        &mut self,
        id: Id,
        base: usize,
        die: u32,
        test: Test,
        limit: Option<Id>,
    ) -> Thrown<()> {
        let passes = self.test(test)?;
        let mut wave = base;
        for _ in 0..self.waves(limit)? {
            let stack = &self.roller.stack;
            let (count, end) = (stack[wave..].iter().filter(|&&v| passes(v)).count(), stack.len());
            self.spend(id, end - wave)?;
            if count == 0 {
                break;
            }
            self.check(id, fault::pool_size((end - base + count) as i64))?;
            self.handful_again(id, die, count)?;
            wave = end;
        }
        Ok(())
    }

    /// Puts a pool's total on the stack, field by field.
    pub(super) fn total(&mut self, id: Id, pool: Id) -> Thrown<()> {
        let (base, width) = (self.roller.stack.len(), self.code[id].width as usize);
        self.pool(pool)?;
        if self.roller.stack.len() == base {
            self.roller.stack.resize(base + width, 0);
        }
        for field in base..base + width {
            let total =
                arithmetic::total(self.roller.stack[field..].iter().copied().step_by(width));
            self.roller.stack[field] = self.check(id, total)?;
        }
        self.roller.stack.truncate(base + width);
        Ok(())
    }

    /// Answers a question about a pool with one number.
    pub(super) fn ask(&mut self, id: Id) -> Thrown<i64> {
        let base = self.roller.stack.len();
        let answer = match self.code[id].op {
            Op::Size(pool) => {
                self.pool(pool)?;
                ((self.roller.stack.len() - base) / self.code[pool].width as usize) as i64
            }
            Op::Count(pool, test) => {
                self.pool(pool)?;
                let passes = self.test(test)?;
                self.roller.stack[base..].iter().filter(|&&value| passes(value)).count() as i64
            }
            Op::Extreme(pool, end) => {
                self.pool(pool)?;
                let dice = self.roller.stack[base..].iter().copied();
                let found = if end == End::High { dice.max() } else { dice.min() };
                self.check(pool, found.ok_or(Fault::EmptyPool))?
            }
            Op::LargestSet(pool) => {
                self.pool(pool)?;
                self.sort(id, base)?;
                let sets = self.roller.stack[base..].chunk_by(|a, b| a == b);
                sets.map(<[i64]>::len).max().unwrap_or(0) as i64
            }
            Op::Beats(ours, theirs) => {
                self.pool(ours)?;
                self.sort(id, base)?;
                let middle = self.roller.stack.len();
                self.pool(theirs)?;
                self.sort(id, middle)?;
                let (ours, theirs) = self.roller.stack[base..].split_at(middle - base);
                ours.iter().rev().zip(theirs.iter().rev()).filter(|(a, b)| a > b).count() as i64
            }
            _ => unreachable!("only questions about pools are asked"),
        };
        self.roller.stack.truncate(base);
        Ok(answer)
    }
}
