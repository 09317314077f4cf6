//! Lists, decks and pools of unlike dice, whose items each remember their own die.

use std::sync::Arc;

use super::{Throw, Thrown};
use crate::code::{Again, Id, Op, Place, PoolSlot, Test};
use crate::fault::{self, Fault};
use crate::list::{List, Origin, Run, Value};
use crate::signature::Lot;

impl Throw<'_> {
    /// The items of a list, or of a pool, lowest first.
    pub(super) fn items(&mut self, id: Id) -> Thrown<List> {
        let list = self.unchecked_items(id)?;
        self.check(id, fault::pool_size(list.size()))?;
        self.spend(id, 2 + list.runs().len()).map(|()| list)
    }

    fn unchecked_items(&mut self, id: Id) -> Thrown<List> {
        let code = self.code;
        Ok(match code[id].op {
            Op::Listed(slot) => self.roller.lists[slot as usize].clone(),
            Op::Item(value) => [Run::plain(self.number(value)?, 1)].into_iter().collect(),
            Op::Join(ref parts) => {
                let mut list = List::default();
                parts.iter().try_for_each(|&part| self.items(part).map(|it| list.append(&it)))?;
                list
            }
            Op::Repeated(times, list) => {
                let (times, list) = (self.number(times)?, self.items(list)?);
                self.check(id, list.repeated(times))?
            }
            Op::Numbers(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.check(id, List::numbers(low, high))?
            }
            Op::Mixed(list) => self.items(list)?.sorted(),
            Op::Without(list, others) => {
                let [_, rest] = self.items(list)?.take(&self.items(others)?);
                rest
            }
            Op::Insert([list, after, value]) => {
                self.items(list)?.with(self.number(after)?, self.number(value)?)
            }
            Op::Deal(deck, count) => self.deal(id, deck, count)?,
            Op::Block(ref block, list) => self.block(block).and_then(|_| self.items(list))?,
            Op::If(..) | Op::Match(..) => self.branch(id).and_then(|it| self.items(it))?,
            Op::Of { .. } | Op::Sided { .. } | Op::Named(_) => self.like_dice(id)?,
            _ if !code[id].listed => self.like_dice(id)?,
            _ => self.changed_pool(id)?.sorted(),
        })
    }

    fn like_dice(&mut self, id: Id) -> Thrown<List> {
        let base = self.roller.stack.len();
        let die = self.like_pool(id)?;
        let origin = self.origin(die);
        Ok(self.off_the_stack(base, &origin).sorted())
    }

    fn off_the_stack(&mut self, base: usize, origin: &Origin) -> List {
        let values = self.roller.stack.drain(base..);
        values.map(|value| Run { value, origin: origin.clone(), count: 1 }).collect()
    }

    /// A die as it was when it was last thrown.
    fn origin(&self, die: u32) -> Origin {
        let (code, saved) = (self.code, &self.code.dice[die as usize].saved);
        let as_thrown = |place: Place| match place {
            Place::Number(slot) => {
                let slot = saved.iter().find(|it| it.0 == slot).map_or(slot, |it| it.1);
                Value::Number(self.roller.slots[slot as usize])
            }
            place => self.held(place),
        };
        let body = code.dice[die as usize].body;
        let inputs = || Vec::from_iter(code.inputs(body).into_iter().map(as_thrown));
        code.origin(die, inputs)
    }

    /// What a place holds.
    pub(super) fn held(&self, place: Place) -> Value {
        match place {
            Place::Number(slot) => Value::Number(self.roller.slots[slot as usize]),
            Place::List(slot) => Value::List(self.roller.lists[slot as usize].clone()),
            Place::Pool(slot) => {
                let (die, values) = &self.roller.pools[slot as usize];
                let origin = self.origin(*die);
                let run = |&value: &i64| Run { value, origin: origin.clone(), count: 1 };
                Value::List(List::from_iter(values.iter().map(run)).sorted())
            }
        }
    }

    pub(super) fn put(&mut self, place: Place, value: Value) {
        match (place, value) {
            (Place::Number(slot), Value::Number(value)) => self.roller.slots[slot as usize] = value,
            (Place::List(slot), Value::List(list)) => self.roller.lists[slot as usize] = list,
            (Place::Pool(slot), Value::List(list)) => {
                self.roller.pools[slot as usize].1 = list.values().collect();
            }
            _ => unreachable!("a place holds one sort of value"),
        }
    }

    /// A pool that some function makes of another.
    fn changed_pool(&mut self, id: Id) -> Thrown<List> {
        match self.code[id].op {
            Op::Only(pool, test) => {
                let [passing, _] = self.items(pool)?.part(self.test(test)?);
                Ok(passing)
            }
            Op::Keep { pool, end, count, drop } => {
                let (pool, wanted) = (self.items(pool)?.sorted(), self.number(count)?);
                self.check(count, fault::not_negative(fault::KEEP_COUNT, wanted))?;
                let [kept, rest] = pool.keep(end, wanted);
                Ok(if drop { rest } else { kept })
            }
            Op::Reroll { pool, test, again } => self.reroll_items(id, pool, test, again),
            Op::RerollSome { pool, test, most } => {
                let [passing, mut pool] = self.items(pool)?.sorted().part(self.test(test)?);
                let wanted = self.number(most)?;
                self.check(most, fault::not_negative(fault::REROLL_COUNT, wanted))?;
                let [worst, others] = passing.keep(test.deep_end(), wanted);
                pool.append(&others);
                self.throw_again(id, &worst).map(|fresh| pool.append(&fresh))?;
                Ok(pool)
            }
            Op::Rethrow(pool, which) => {
                let [taken, mut pool] = self.items(pool)?.sorted().take(&self.items(which)?);
                self.throw_again(id, &taken).map(|fresh| pool.append(&fresh))?;
                Ok(pool)
            }
            Op::Explode { pool, test, limit } => self.explode_items(id, pool, test, limit),
            _ => unreachable!("only pools and lists have items"),
        }
    }

    fn reroll_items(&mut self, id: Id, pool: Id, test: Test, again: Again) -> Thrown<List> {
        let (pool, passes) = (self.items(pool)?, self.test(test)?);
        let [mut passing, mut settled] = pool.part(&passes);
        while passing.size() > 0 {
            if again == Again::ForEver {
                return self.check(id, Err(Fault::EndlessReroll));
            }
            let fresh = self.throw_again(id, &passing)?;
            let [more, done] = fresh.part(|value| again != Again::Once && passes(value));
            settled.append(&done);
            passing = more;
        }
        Ok(settled)
    }

    fn explode_items(&mut self, id: Id, pool: Id, test: Test, limit: Option<Id>) -> Thrown<List> {
        let (mut pool, passes) = (self.items(pool)?, self.test(test)?);
        let ([mut passing, _], mut size) = (pool.part(&passes), pool.size());
        for _ in 0..self.waves(limit)? {
            if passing.size() == 0 {
                break;
            }
            size += passing.size();
            self.check(id, fault::pool_size(size))?;
            let wave = self.throw_again(id, &passing)?;
            pool.append(&wave);
            [passing, _] = wave.part(&passes);
        }
        Ok(pool)
    }

    /// A fresh die for each of these. Dice of one kind are a handful.
    fn throw_again(&mut self, id: Id, dice: &List) -> Thrown<List> {
        let kinds = dice.runs().iter().map(|run| Run { value: 0, ..run.clone() });
        let mut fresh = List::default();
        for Run { origin, count, .. } in List::from_iter(kinds).sorted().runs() {
            let base = self.roller.stack.len();
            match origin {
                Origin::NoDie => return self.check(id, Err(Fault::NoDie)),
                Origin::Sides(sides) => self.plain_dice(id, *sides, *count as usize)?,
                Origin::Special(die) => self.special_dice(id, die, *count as usize)?,
            }
            fresh.append(&self.off_the_stack(base, origin));
        }
        self.spend(id, 2 + dice.size() as usize).map(|()| fresh)
    }

    fn special_dice(&mut self, id: Id, die: &Arc<(u32, Vec<Value>)>, count: usize) -> Thrown<()> {
        let places = self.code.inputs(self.code.dice[die.0 as usize].body);
        let before = Vec::from_iter(places.iter().map(|&place| self.held(place)));
        places.iter().zip(&die.1).for_each(|(&place, value)| self.put(place, value.clone()));
        self.handful(id, die.0, count)?;
        places.iter().zip(before).for_each(|(&place, value)| self.put(place, value));
        Ok(())
    }

    /// Throws the dice among a list's argument.
    pub(super) fn lots(&mut self, id: Id, lots: &[Lot]) -> Thrown<List> {
        let mut list = List::default();
        for &Lot { count, sides, value } in lots {
            if sides == 0 {
                list.push(Run::plain(value, count));
                continue;
            }
            let base = self.roller.stack.len();
            self.plain_dice(id, sides, count as usize)?;
            list.append(&self.off_the_stack(base, &Origin::Sides(sides)).sorted());
        }
        Ok(list)
    }

    fn deal(&mut self, id: Id, deck: PoolSlot, count: Id) -> Thrown<List> {
        let wanted = self.number(count)?;
        self.check(count, fault::not_negative(fault::ITEM_COUNT, wanted))?;
        let size = self.roller.lists[deck as usize].size();
        if wanted > size {
            return self.check(id, Err(Fault::ShortDeck(wanted, size)));
        }
        let cards = (0..wanted).map(|_| self.draw(id, deck).map(|card| Run::plain(card, 1)));
        cards.collect::<Thrown<List>>().map(List::sorted)
    }

    fn draw(&mut self, id: Id, slot: PoolSlot) -> Thrown<i64> {
        let deck = std::mem::take(&mut self.roller.lists[slot as usize]);
        let place = self.any_place(id, &deck)?;
        self.roller.lists[slot as usize] = deck.without_place(place);
        self.check(id, deck.at(place))
    }

    fn any_place(&mut self, id: Id, list: &List) -> Thrown<i64> {
        self.spend(id, 2 + list.runs().len())?;
        match list.size() as u64 {
            0 => self.check(id, Err(Fault::ShortDeck(1, 0))),
            1 => Ok(1),
            size => {
                let place = self.faces.card(size);
                self.checked_face(id, place, (size, 1))
            }
        }
    }

    /// A value that is read or taken from a list.
    pub(super) fn item(&mut self, id: Id) -> Thrown<i64> {
        match self.code[id].op {
            Op::Index(list, place) => {
                let (list, place) = (self.items(list)?, self.number(place)?);
                self.check(id, list.at(place))
            }
            Op::Same(a, b) => Ok((self.items(a)?.plain() == self.items(b)?.plain()).into()),
            Op::AnyOf(list) => {
                let list = self.items(list)?;
                let place = self.any_place(id, &list)?;
                self.check(id, list.at(place))
            }
            Op::Draw(deck) => self.draw(id, deck),
            _ => unreachable!("only these give one item"),
        }
    }
}
