//! Steps that make bags: every pool and list is one.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::Lowering;
use super::sweeps::View;
use crate::Program;
use crate::arithmetic::{Binary, Compare};
use crate::code::{Again, Code, End, Id, Op, Place, PoolSlot, Stmt, Test};
use crate::fault::{self, Fault};
use crate::solve::meter::Solved;
use crate::solve::walk::bag::Range;
use crate::solve::walk::route::{Do, Reg, Regs, Rule};

/// The places that are drawn from, or set more than once.
pub(super) fn changing_places(program: &Program) -> FxHashSet<Place> {
    let (code, mut made, mut changing) =
        (&program.code, FxHashSet::default(), FxHashSet::default());
    for (body, signature) in code.rolls.iter().zip(&program.signatures) {
        made.extend((0..signature.params.len() as u32).map(|index| body.param(index)));
    }
    let mut note = |statement: &Stmt| {
        let places = match *statement {
            Stmt::Set(first, value) => {
                Vec::from_iter((first..first + code[value].width).map(Place::Number))
            }
            Stmt::Store(slot, _) => vec![Place::List(slot)],
            _ => return,
        };
        changing.extend(places.into_iter().filter(|&place| !made.insert(place)));
    };
    code.rolls.iter().for_each(|body| Stmt::walk(&body.block, &mut note));
    let mut decks = Vec::new();
    for node in &code.nodes {
        match &node.op {
            Op::Draw(deck) | Op::Deal(deck, _) => decks.push(Place::List(*deck)),
            Op::Block(block, _) => Stmt::walk(block, &mut note),
            _ => {}
        }
    }
    changing.extend(decks);
    changing
}

/// Whether a pool's name is used for nothing but its total.
pub(super) fn is_only_totalled(code: &Code, slot: PoolSlot) -> bool {
    let is_it = |op: &Op| matches!(*op, Op::Named(own) if own == slot);
    let totals =
        code.nodes.iter().filter(|it| matches!(it.op, Op::Total(pool) if is_it(&code[pool].op)));
    totals.count() == code.nodes.iter().filter(|it| is_it(&it.op)).count()
}

/// The `draw` in an expression, and its deck, if there is just one, it is always made, and nothing else reads the deck.
fn only_draw(code: &Code, id: Id) -> Option<(Id, PoolSlot)> {
    let mut parts = Vec::new();
    code.operands(&code[id].op, |part| parts.push(part));
    let drawing = match code[id].op {
        Op::Draw(deck) => return Some((id, deck)),
        Op::If(subject, ..) | Op::Match(subject, _) => subject,
        Op::Unary(..) | Op::Binary(..) | Op::Clamp(_) | Op::Record(_) | Op::Call(..) => {
            *parts.iter().find(|&&it| code[it].draws)?
        }
        _ => return None,
    };
    let (draw, deck) = only_draw(code, drawing)?;
    let is_apart = |&part: &Id| {
        part == drawing || !code[part].draws && !code.inputs(part).contains(&Place::List(deck))
    };
    parts.iter().all(is_apart).then_some((draw, deck))
}

impl<'p> Lowering<'p> {
    /// A step that gives a bag.
    pub(super) fn make(&mut self, op: Do, ins: &[Reg]) -> Reg {
        let to = self.new_bags(1);
        self.emit(op, ins, to);
        to
    }

    fn make_two(&mut self, op: Do, ins: &[Reg]) -> [Reg; 2] {
        let to = self.new_bags(2);
        self.emit(op, ins, to);
        [to, to + 1]
    }

    fn empty(&mut self) -> Reg {
        let none = self.constant(0);
        self.make(Do::Copy, &[none])
    }

    fn append(&mut self, bag: Reg, more: Reg) {
        self.emit(Do::Append, &[bag, more], bag);
    }

    /// Whether a name need only stand for an expression, because that is a view of other bags which
    /// cannot fail or change. Nothing can change them `in_a_call`.
    pub(super) fn can_alias(&self, slot: PoolSlot, id: Id, in_a_call: bool) -> bool {
        let is_fixed = |id: Id| self.code.constant(id).is_some_and(|it| it >= 0);
        let is_view = |id: Id| self.can_alias(slot, id, in_a_call);
        !self.changing.contains(&Place::List(slot))
            && match self.code[id].op {
                Op::Named(_) => true,
                Op::Listed(list) => in_a_call || !self.changing.contains(&Place::List(list)),
                Op::Mixed(list) => is_view(list),
                Op::Join(ref parts) => !parts.is_empty() && parts.iter().all(|&it| is_view(it)),
                Op::Only(pool, test) => {
                    is_view(pool) && is_fixed(test.value) && test.up_to.is_none_or(is_fixed)
                }
                Op::Keep { pool, count, .. } => is_view(pool) && is_fixed(count),
                _ => false,
            }
    }

    pub(super) fn store(&mut self, place: Place, slot: PoolSlot, id: Id) -> Solved<()> {
        // A choice finds what it is offered, and what the player knows it by, under their own names.
        if self.body.is_none_or(|body| body.players.is_empty()) && self.can_alias(slot, id, false) {
            self.aliases.insert(slot, id);
            return Ok(());
        }
        let (bag, to) = (self.bag(id)?, self.place(place));
        self.emit(Do::Copy, &[bag], to);
        Ok(())
    }

    /// A bag of its own, which the next step may use up.
    pub(super) fn bag(&mut self, id: Id) -> Solved<Reg> {
        self.within(id, |lowering| lowering.new_bag(id, false))
    }

    fn named_bag(&mut self, place: Place, slot: PoolSlot) -> Solved<Reg> {
        if let Some(&alias) = self.aliases.get(&slot) {
            return self.bag(alias);
        }
        let named = self.place(place);
        Ok(self.make(Do::Copy, &[named]))
    }

    /// If it `remembers`, its dice are about to be thrown again.
    fn new_bag(&mut self, id: Id, remembers: bool) -> Solved<Reg> {
        let code = self.code;
        let (op, ins): (_, Regs) = match code[id].op {
            Op::Named(slot) => return self.named_bag(Place::Pool(slot), slot),
            Op::Listed(slot) => return self.named_bag(Place::List(slot), slot),
            Op::Of { .. } | Op::Sided { .. } => return self.throw(id, remembers, false),
            Op::Item(value) => (Do::Item, self.numbers(&[value])?),
            Op::Numbers(low, high) => (Do::Numbers, self.numbers(&[low, high])?),
            Op::Mixed(list) => (Do::Sort, smallvec![self.bag(list)?]),
            Op::Repeated(times, list) => {
                (Do::Repeat, smallvec![self.number(times)?, self.bag(list)?])
            }
            Op::Insert([list, after, value]) => {
                (Do::Insert, smallvec![self.bag(list)?, self.number(after)?, self.number(value)?])
            }
            Op::Join(ref parts) => {
                let Some((&first, rest)) = parts.split_first() else { return Ok(self.empty()) };
                let mut all = self.bag(first)?;
                for &part in rest {
                    all = self.bag(part).map(|part| self.make(Do::Append, &[all, part]))?;
                }
                return Ok(all);
            }
            Op::Without(list, others) => {
                let ins = [self.bag(list)?, self.bag(others)?];
                return Ok(self.make_two(Do::Take, &ins)[1]);
            }
            Op::Deal(deck, count) => {
                let count = self.not_negative(count, fault::ITEM_COUNT)?;
                (Do::Sort, smallvec![self.deal(deck, count)?])
            }
            Op::Block(ref block, list) => return self.block(block).and_then(|()| self.bag(list)),
            Op::If(..) | Op::Match(..) => {
                let to = self.new_bags(1);
                self.branch(id, |lowering, branch| {
                    lowering.bag(branch).map(|it| lowering.emit(Do::Copy, &[it], to))
                })?;
                return Ok(to);
            }
            _ => (Do::Sort, smallvec![self.changed_pool(id, remembers)?]),
        };
        Ok(self.make(op, &ins))
    }

    /// The dice of a pool in no order, for some function to work on.
    fn dice(&mut self, id: Id, remembers: bool) -> Solved<Reg> {
        let bag = self.within(id, |lowering| lowering.new_bag(id, remembers))?;
        Ok(if self.code.is_list(id) { self.make(Do::Sort, &[bag]) } else { bag })
    }

    pub(super) fn test(&mut self, test: Test) -> Solved<Regs> {
        [test.value].into_iter().chain(test.up_to).map(|id| self.number(id)).collect()
    }

    fn part(&mut self, bag: Reg, compare: Compare, test: &[Reg]) -> [Reg; 2] {
        self.make_two(Do::Part(compare), &[&[bag], test].concat())
    }

    fn changed_pool(&mut self, id: Id, remembers: bool) -> Solved<Reg> {
        let thrown = match self.code[id].op {
            Op::Only(pool, test) => {
                let (bag, against) = (self.dice(pool, remembers)?, self.test(test)?);
                return Ok(self.part(bag, test.compare, &against)[0]);
            }
            Op::Keep { pool, end, count, drop } => {
                let ins =
                    [self.dice(pool, remembers)?, self.not_negative(count, fault::KEEP_COUNT)?];
                return Ok(self.make_two(Do::Keep(Some(end)), &ins)[usize::from(drop)]);
            }
            Op::Rethrow(pool, which) => {
                let ins = [self.dice(pool, true)?, self.bag(which)?];
                let [taken, rest] = self.make_two(Do::Take, &ins);
                self.with_fresh(rest, taken)
            }
            Op::RerollSome { pool, test, most } => {
                self.reroll_some(pool, test, most, Some(test.deep_end()))?
            }
            Op::Reroll { pool, test, again } => self.reroll(pool, test, again)?,
            Op::Explode { pool, test, limit } => self.explode(pool, test, limit)?,
            _ => unreachable!("only pools and lists are bags"),
        };
        Ok(if remembers || self.route.rethrows { thrown } else { self.make(Do::Plain, &[thrown]) })
    }

    fn reroll_some(&mut self, pool: Id, test: Test, most: Id, end: Option<End>) -> Solved<Reg> {
        let (bag, against) = (self.dice(pool, true)?, self.test(test)?);
        let most = self.not_negative(most, fault::REROLL_COUNT)?;
        let [passing, rest] = self.part(bag, test.compare, &against);
        let [worst, others] = self.make_two(Do::Keep(end), &[passing, most]);
        self.append(rest, others);
        Ok(self.with_fresh(rest, worst))
    }

    /// A limited reroll of like dice that is only counted, where no die that may go again counts. It
    /// is then all one which of them do.
    pub(super) fn any_rerolled(&mut self, id: Id, counted: Test) -> Solved<Option<Reg>> {
        let code = self.code;
        let Op::RerollSome { pool, test, most } = code[id].op else { return Ok(None) };
        let range = |test: Test| {
            let top = test.up_to.map_or(Some(None), |top| code.constant(top).map(Some))?;
            Some(Range::of(test.compare, code.constant(test.value)?, top))
        };
        // If two tests have any value in common, one is at or beside an end of their ranges.
        let are_apart = range(test).zip(range(counted)).is_some_and(|(a, b)| {
            let near = [a.low, a.high, b.low, b.high]
                .map(|it| [it.saturating_sub(1), it, it.saturating_add(1)]);
            !near.as_flattened().iter().any(|&value| a.passes(value) && b.passes(value))
        });
        let is_alike = matches!(code[pool].op, Op::Of { .. });
        (are_apart && is_alike)
            .then(|| self.within(id, |it| it.reroll_some(pool, test, most, None)))
            .transpose()
    }

    fn with_fresh(&mut self, kept: Reg, others: Reg) -> Reg {
        let fresh = self.make(Do::Again, &[others]);
        self.make(Do::Append, &[kept, fresh])
    }

    fn reroll(&mut self, pool: Id, test: Test, again: Again) -> Solved<Reg> {
        let (bag, against) = (self.dice(pool, true)?, self.test(test)?);
        let [passing, settled] = self.part(bag, test.compare, &against);
        if again == Again::Once {
            return Ok(self.with_fresh(settled, passing));
        }
        self.go_round(|lowering, end| {
            let size = lowering.work(Do::Size, &[passing]);
            lowering.unless(size, end);
            let can_end = lowering.constant((again == Again::Until).into());
            lowering.check(Rule::Holds(Fault::EndlessReroll), can_end);
            let fresh = lowering.make(Do::Again, &[passing]);
            let [more, done] = lowering.part(fresh, test.compare, &against);
            lowering.append(settled, done);
            lowering.emit(Do::Copy, &[more], passing);
            Ok(())
        })?;
        Ok(settled)
    }

    /// Dice that pass are looked at, since they both stay and say which dice to add.
    fn explode(&mut self, pool: Id, test: Test, limit: Option<Id>) -> Solved<Reg> {
        let (wave, against) = (self.dice(pool, true)?, self.test(test)?);
        let limit = limit.map(|it| self.not_negative(it, fault::EXPLODE_LIMIT)).transpose()?;
        let (all, waves, one) = (self.empty(), self.variable(0), self.constant(1));
        self.go_round(|lowering, end| {
            let [passing, failing] = lowering.part(wave, test.compare, &against);
            let (staying, size) =
                (lowering.make(Do::Copy, &[passing]), lowering.work(Do::Size, &[passing]));
            lowering.append(all, failing);
            lowering.append(all, staying);
            lowering.unless(size, end);
            match limit {
                Some(limit) => {
                    let goes_on = lowering.apply(Binary::Compare(Compare::Less), waves, limit);
                    lowering.unless(goes_on, end);
                }
                None => lowering.emit(
                    Do::Deep(test.compare),
                    &[&[passing], &against[..], &[waves]].concat(),
                    0,
                ),
            }
            lowering.update(waves, Binary::Add, one);
            lowering.emit(Do::Again, &[passing], wave);
            Ok(())
        })?;
        Ok(all)
    }

    /// How many dice a pool is thrown with, and their die.
    pub(super) fn handful(&mut self, id: Id) -> Solved<(Reg, u32)> {
        match self.code[id].op {
            Op::Of { count, die } => self.number(count).map(|count| (count, die)),
            Op::Sided { sides, slot, die } => {
                let (sides, to) = (self.number(sides)?, self.place(Place::Number(slot)));
                self.emit(Do::Move, &[sides], to);
                Ok((self.constant(1), die))
            }
            _ => unreachable!("only these throw dice"),
        }
    }

    /// A count, and then what a die's body reads.
    pub(super) fn with_inputs(&mut self, count: Reg, die: u32) -> Solved<Regs> {
        let inputs =
            self.code.inputs(self.code.dice[die as usize].body).into_iter().map(
                |place| match place {
                    Place::Number(_) => Ok(self.place(place)),
                    Place::Pool(slot) | Place::List(slot) => self.named_bag(place, slot),
                },
            );
        [Ok(count)].into_iter().chain(inputs).collect()
    }

    /// Whether a die can be solved apart from the route. One that draws from a deck cannot.
    pub(super) fn stands_alone(&self, die: u32) -> bool {
        let body = self.code.dice[die as usize].body;
        let is_record =
            |it: &Place| matches!(it, Place::Pool(slot) if self.record_pools.contains_key(slot));
        !self.code[body].draws && !self.code.inputs(body).iter().any(is_record)
    }

    pub(super) fn throw(&mut self, id: Id, remembers: bool, is_seen: bool) -> Solved<Reg> {
        let (count, die) = self.handful(id)?;
        if self.stands_alone(die) {
            let ins = self.with_inputs(count, die)?;
            return Ok(self.make(
                Do::Throw { die, remembers: remembers || self.route.rethrows, is_seen },
                &ins,
            ));
        }
        let all = self.empty();
        self.each_die(count, die, |lowering| {
            let value = lowering.number(lowering.code.dice[die as usize].body)?;
            let item = lowering.make(Do::Item, &[value]);
            lowering.append(all, item);
            Ok(())
        })?;
        Ok(self.make(Do::Sort, &[all]))
    }

    /// A loop over the dice of a pool that cannot be solved apart. If each draws one card, and their order is
    /// of no account, all the cards are dealt first.
    pub(super) fn each_die(
        &mut self,
        count: Reg,
        die: u32,
        round: impl FnOnce(&mut Self) -> Solved<()>,
    ) -> Solved<()> {
        self.check(Rule::NotNegative(fault::DICE_COUNT), count);
        let Some((draw, deck)) = only_draw(self.code, self.code.dice[die as usize].body) else {
            return self.repeat(count, round);
        };
        let hand = self.deal(deck, count)?;
        self.sweep(End::Low, [View::Bag(hand)], |lowering, card, [alike]| {
            let outer = lowering.dealt.replace((draw, card));
            lowering.repeat(alike, round).map(|()| lowering.dealt = outer)
        })
    }

    /// So many cards, in the order drawn.
    fn deal(&mut self, deck: PoolSlot, count: Reg) -> Solved<Reg> {
        let (deck, end) = (self.place(Place::List(deck)), self.label());
        let hand = self.make(Do::Deal, &[deck, count]);
        self.or_to(end);
        self.repeat(count, |lowering| {
            let card = lowering.work(Do::Draw, &[deck]);
            let card = lowering.make(Do::Item, &[card]);
            lowering.append(hand, card);
            Ok(())
        })?;
        self.land(end);
        Ok(hand)
    }

    /// Lowers a `repeat` that only deals a card, as one deal. Tells whether it was one.
    pub(super) fn deal_at_once(&mut self, times: Reg, body: &[Stmt]) -> Solved<bool> {
        let code = self.code;
        let [Stmt::Store(hand, list)] = *body else { return Ok(false) };
        let Op::Join(parts) = &code[list].op else { return Ok(false) };
        let [held, card] = parts[..] else { return Ok(false) };
        let (&Op::Listed(held), &Op::Item(card)) = (&code[held].op, &code[card].op) else {
            return Ok(false);
        };
        let Op::Draw(deck) = code[card].op else { return Ok(false) };
        if held != hand || deck == hand {
            return Ok(false);
        }
        let (cards, hand) = (self.deal(deck, times)?, self.place(Place::List(hand)));
        self.append(hand, cards);
        Ok(true)
    }

    /// `draw(deck) >= 10`, which need not tell one card that passes from another.
    pub(super) fn test_a_card(
        &mut self,
        deck: PoolSlot,
        compare: Compare,
        against: Id,
    ) -> Solved<Reg> {
        let one = self.constant(1);
        let ins = [self.deal(deck, one)?, self.number(against)?];
        Ok(self.work(Do::Count(compare), &ins))
    }
}
