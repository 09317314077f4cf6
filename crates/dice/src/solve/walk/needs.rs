//! What the rest of a walk may still ask of a bag, so that all else about it can be forgotten.
//!
//! In a loop over the faces, the face in hand only rises or only falls. Following the route onward
//! with a range of values for each register shows that, whatever form the loop has. The dice that the
//! loop has passed then no longer tell one state from another, and those states become one.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::bag::{Bag, Bags, Group};
use super::route::{Do, Reg, Regs, Route, Step};
use crate::arithmetic::{Binary, Compare, Unary};
use crate::code::End;
use crate::list::Run;
use crate::solve::algebra::{Row, Weight};
use crate::solve::meter::Solved;

/// The least and the greatest that a number may be.
type Bounds = (i64, i64);

const ANY: Bounds = (i64::MIN, i64::MAX);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Needs {
    /// The values that some test may tell from the one below.
    steps: Vec<Bounds>,
    /// The values that may pass some test.
    counted: Vec<Bounds>,
    /// An end, if only so many items from there will be looked at.
    first: Option<(End, i64)>,
}

impl Needs {
    fn add_test(&mut self, compare: Compare, (low, high): Bounds, top: Option<Bounds>) {
        let above = |(low, high): Bounds| (low.saturating_add(1), high.saturating_add(1));
        let (steps, counted) = match compare {
            Compare::Equal => ((low, high.saturating_add(1)), (low, high)),
            Compare::NotEqual => ((low, high.saturating_add(1)), ANY),
            Compare::AtLeast => ((low, high), (low, top.map_or(i64::MAX, |top| top.1))),
            Compare::Less => ((low, high), (i64::MIN, high.saturating_sub(1))),
            Compare::AtMost => (above((low, high)), (i64::MIN, high)),
            Compare::Greater => (above((low, high)), (low.saturating_add(1), i64::MAX)),
        };
        self.steps.extend([steps].into_iter().chain(top.map(above)));
        self.counted.push(counted);
    }

    /// One value for all those that no test tells apart.
    fn stand_in(&self, value: i64) -> i64 {
        let below = self.steps.iter().filter(|it| it.0 <= value).map(|it| it.1.min(value)).max();
        below.or_else(|| self.steps.iter().map(|it| it.0 - 1).min()).unwrap_or(0)
    }

    fn counts_any(&self, values: &[i64]) -> bool {
        let is_met = |&(low, high): &Bounds| {
            values.get(values.partition_point(|&it| it < low)).is_some_and(|&it| it <= high)
        };
        self.counted.iter().any(is_met)
    }

    fn applied<W: Weight>(&self, bag: &Bag, bags: &Bags<W>) -> Bag {
        let mut kept = Bag::default();
        for run in bag.known.runs().iter().filter(|run| self.counts_any(&[run.value])) {
            kept.known.push(Run::plain(self.stand_in(run.value), run.count));
        }
        for group in bag.hidden.iter().filter(|it| self.counts_any(&bags.faces_of(it).values)) {
            match [End::Low, End::High].map(|end| self.stand_in(bags.faces_of(group).end(end))) {
                [low, high] if low == high => kept.known.push(Run::plain(low, group.count)),
                _ => kept.hidden.push(Group { origin: Default::default(), ..group.clone() }),
            }
        }
        kept.known = kept.known.sorted();
        let Some((end, count)) = self.first else { return kept };
        let [first, _] = kept.known.keep(end, count);
        let rank = |value: i64| if end == End::High { value } else { !value };
        let least = first.runs().iter().map(|run| rank(run.value)).min();
        let is_beaten = |group: &Group| Some(rank(bags.faces_of(group).end(end))) <= least;
        if first.size() == count && kept.hidden.iter().all(is_beaten) {
            Bag::of(first)
        } else {
            kept
        }
    }
}

/// What is known of one step at which walks halt.
struct Halt {
    /// The bags that nothing further on does more than count.
    bags: Regs,
    /// The registers on which the tests depend, what they held last, and what was needed then.
    watched: Regs,
    last: Option<Row>,
    needs: smallvec::SmallVec<[u32; 4]>,
}

#[derive(Default)]
pub(super) struct Forgetting {
    /// The registers from which tests are worked out, and each register's place among them.
    sources: Vec<Reg>,
    places: Vec<Option<usize>>,
    halts: Vec<Option<Halt>>,
    known: FxHashMap<Row, u32>,
    needs: Vec<Needs>,
    numbers: FxHashMap<Needs, u32>,
    forgotten: FxHashMap<(u32, u32), u32>,
    /// For each bag, the needs that were last applied to it, and what that made of it.
    recent: Vec<Option<(u32, u32)>>,
}

impl Forgetting {
    pub(super) fn new(route: &Route) -> Self {
        let mut own = Self { places: vec![None; route.registers.len()], ..Self::default() };
        own.halts.resize_with(route.steps.len(), || None);
        let mut open = Vec::new();
        for step in &route.steps {
            match step.op {
                Do::Count(_) => open.extend(&step.ins[1..]),
                Do::Enough(_) => open.push(step.ins[1]),
                Do::Next(_) => open.push(step.ins[0]),
                _ => {}
            }
        }
        let mut setters = vec![Vec::new(); if open.is_empty() { 0 } else { route.registers.len() }];
        for step in route.steps.iter().filter(|_| !open.is_empty()) {
            if let Do::Move | Do::Unary(_) | Do::Binary(_) | Do::Index = step.op {
                setters[step.to].extend_from_slice(&step.ins);
            }
        }
        while let Some(reg) = open.pop() {
            if own.places[reg].is_none() && route.registers[reg].varies {
                own.places[reg] = Some(own.sources.len());
                own.sources.push(reg);
                open.append(&mut setters[reg]);
            }
        }
        own
    }

    /// Forgets what the walk on from a step cannot ask about.
    #[inline(always)]
    pub(super) fn apply<W: Weight>(
        &mut self,
        route: &Route,
        at: usize,
        regs: &mut [i64],
        bags: &mut Bags<W>,
    ) -> Solved<()> {
        let is_current = |halt: &Halt| {
            halt.bags.is_empty()
                || halt.last.as_ref().is_some_and(|last| {
                    halt.watched.iter().zip(last).all(|(&reg, &it)| regs[reg] == it)
                })
        };
        if !self.halts[at].as_ref().is_some_and(is_current) {
            self.look_ahead(route, at, regs, bags)?;
        }
        let Some(halt) = &self.halts[at] else { return Ok(()) };
        for (&reg, &needs) in halt.bags.iter().zip(&halt.needs) {
            regs[reg] = match self.recent.get(regs[reg] as usize) {
                Some(&Some((last, handle))) if last == needs => handle.into(),
                _ => {
                    let (bag, all) = (regs[reg], &self.needs[needs as usize]);
                    let handle = forget(&mut self.forgotten, bags, bag, (needs, all))?;
                    self.recent.resize(self.recent.len().max(bag as usize + 1), None);
                    self.recent[bag as usize] = Some((needs, handle));
                    handle.into()
                }
            };
        }
        Ok(())
    }

    fn look_ahead<W: Weight>(
        &mut self,
        route: &Route,
        at: usize,
        regs: &[i64],
        bags: &mut Bags<W>,
    ) -> Solved<()> {
        let mut halt = match self.halts[at].take() {
            Some(halt) => halt,
            None => {
                bags.room.meter.spend(10 * route.steps.len() * route.live_bags(at).count())?;
                let watched = route.live[at]
                    .iter()
                    .copied()
                    .filter(|&reg| self.places[reg].is_some())
                    .collect();
                let counted =
                    route.live_bags(at).filter(|&bag| is_only_counted(route, at, bag)).collect();
                Halt { bags: counted, watched, last: None, needs: Default::default() }
            }
        };
        let values: Row = halt.watched.iter().map(|&reg| regs[reg]).collect();
        halt.needs.clear();
        for &bag in &halt.bags {
            let key: Row = values.iter().copied().chain([at as i64, bag as i64]).collect();
            bags.room.meter.spend(30)?;
            let mut number = self.known.get(&key).copied();
            if number.is_none() {
                let needs = Onward { route, forgetting: self, regs, bags }.needs(at, bag)?;
                bags.room.grow(300)?;
                let new = *self.numbers.entry(needs).or_insert_with_key(|needs| {
                    self.needs.push(needs.clone());
                    self.needs.len() as u32 - 1
                });
                self.known.insert(key, new);
                number = Some(new);
            }
            halt.needs.extend(number);
        }
        self.halts[at] = Some(Halt { last: Some(values), ..halt });
        Ok(())
    }
}

/// What is kept of a bag for some needs, which come with their number.
fn forget<W: Weight>(
    forgotten: &mut FxHashMap<(u32, u32), u32>,
    bags: &mut Bags<W>,
    bag: i64,
    (number, needs): (u32, &Needs),
) -> Solved<u32> {
    Ok(match forgotten.entry((bag as u32, number)) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(room) => {
            bags.room.grow(50)?;
            bags.room
                .meter
                .spend(50 + 10 * needs.steps.len() * bags.get(bag).known.runs().len())?;
            *room.insert(bags.handle(needs.applied(bags.get(bag), bags))? as u32)
        }
    })
}

/// Whether every step that can be reached with a bag still in use only counts it. A player who is
/// asked anything sees all of it.
fn is_only_counted(route: &Route, at: usize, bag: Reg) -> bool {
    let (mut seen, mut open) = (vec![false; route.steps.len() + 1], vec![at]);
    while let Some(at) = open.pop() {
        if std::mem::replace(&mut seen[at], true) || !route.is_live(at, bag) {
            continue;
        }
        let step = &route.steps[at];
        match step.op {
            Do::Count(_) | Do::Enough(_) | Do::Size | Do::Next(_) | Do::Sum | Do::Score(_) => {}
            Do::Ask(_) => return false,
            _ if step.ins.contains(&bag) => return false,
            _ => {}
        }
        open.extend(step.successors(at));
    }
    true
}

/// Follows a route onward, with bounds in place of values.
struct Onward<'a, W> {
    route: &'a Route,
    forgetting: &'a Forgetting,
    regs: &'a [i64],
    bags: &'a Bags<W>,
}

impl<W: Weight> Onward<'_, W> {
    /// Wherever two ways meet, a bound that would have to give way is dropped, so this soon ends.
    fn needs(&self, start: usize, bag: Reg) -> Solved<Needs> {
        let (route, sources) = (self.route, &self.forgetting.sources);
        let (width, meter) = (sources.len(), &self.bags.room.meter);
        let _room = meter.lease(16 * width * route.steps.len())?;
        meter.spend(200 + (2 + width) * route.steps.len())?;
        let (mut before, mut reached) =
            (vec![ANY; width * route.steps.len()], vec![false; route.steps.len()]);
        for (bounds, &reg) in before[start * width..].iter_mut().zip(sources) {
            *bounds =
                if route.is_live(start, reg) { (self.regs[reg], self.regs[reg]) } else { ANY };
        }
        reached[start] = true;
        let (mut open, mut after) = (vec![start], Vec::new());
        while let Some(at) = open.pop() {
            meter.spend(30 + 6 * width)?;
            before[at * width..][..width].clone_into(&mut after);
            self.advance(&route.steps[at], &mut after);
            for next in route.steps[at].successors(at).filter(|&next| route.is_live(next, bag)) {
                let mut changed = !std::mem::replace(&mut reached[next], true);
                let is_new = changed;
                for (old, &new) in before[next * width..].iter_mut().zip(&after) {
                    let wider = (
                        if new.0 < old.0 { ANY.0 } else { old.0 },
                        if new.1 > old.1 { ANY.1 } else { old.1 },
                    );
                    changed |= wider != *old;
                    *old = if is_new { new } else { wider };
                }
                open.extend(changed.then_some(next));
            }
        }
        let uses =
            route.steps.iter().enumerate().filter(|(at, it)| reached[*at] && it.ins.contains(&bag));
        let mut needs =
            Needs { first: first_few(uses.clone().map(|it| &it.1.op)), ..Needs::default() };
        for (at, step) in uses {
            let of = |reg: Reg| self.bounds(reg, &before[at * width..]);
            match step.op {
                Do::Count(compare) => {
                    needs.add_test(compare, of(step.ins[1]), step.ins.get(2).map(|&it| of(it)))
                }
                Do::Next(from) => {
                    needs.add_test(Compare::Equal, beyond(from, of(step.ins[0])), None)
                }
                Do::Size => needs.counted.push(ANY),
                // The counts that it stands for follow it.
                Do::Score(_) => {}
                Do::Enough(_) => needs.add_test(Compare::Equal, of(step.ins[1]), None),
                _ => needs.add_test(Compare::Equal, ANY, None),
            }
        }
        for all in [&mut needs.steps, &mut needs.counted] {
            all.sort_unstable();
            all.dedup_by(|later, kept| {
                (later.0 <= kept.1.saturating_add(1))
                    .then(|| kept.1 = kept.1.max(later.1))
                    .is_some()
            });
        }
        Ok(needs)
    }

    fn bounds(&self, reg: Reg, all: &[Bounds]) -> Bounds {
        match self.forgetting.places[reg] {
            Some(place) => all[place],
            None if self.route.registers[reg].varies => ANY,
            None => (self.regs[reg], self.regs[reg]),
        }
    }

    fn advance(&self, step: &Step, all: &mut [Bounds]) {
        let decks = step.ins.first().filter(|_| matches!(step.op, Do::Draw | Do::Deal));
        for reg in (step.to..step.to + step.width()).chain(decks.copied()) {
            let Some(place) = self.forgetting.places[reg] else { continue };
            let of = |at: usize| self.bounds(step.ins[at], all);
            all[place] = match step.op {
                Do::Move => of(0),
                Do::Unary(Unary::Negate) => arithmetic(Binary::Subtract, (0, 0), of(0)),
                Do::Binary(op) => arithmetic(op, of(0), of(1)),
                Do::Next(from) => beyond(from, of(0)),
                Do::Index => self.items_at(of(0), of(1)),
                _ => ANY,
            };
        }
    }

    fn items_at(&self, list: Bounds, (first, last): Bounds) -> Bounds {
        let Some(bag) =
            (list.0 == list.1).then(|| self.bags.get(list.0)).filter(|it| it.hidden.is_empty())
        else {
            return ANY;
        };
        let items = (1..=last).zip(bag.known.values()).filter(|it| it.0 >= first);
        items.map(|it| (it.1, it.1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0))
    }
}

/// An end and a count, if these steps only take so many items from that end.
fn first_few<'r>(uses: impl Iterator<Item = &'r Do>) -> Option<(End, i64)> {
    let (mut end, mut count) = (None, None);
    for op in uses {
        match *op {
            Do::Next(from) if *end.get_or_insert(from) == from => {}
            Do::Enough(most @ Some(_)) => count = count.max(most),
            _ => return None,
        }
    }
    end.zip(count)
}

/// The values at or past a cursor, on the way from one end.
fn beyond(from: End, cursor: Bounds) -> Bounds {
    if from == End::High { (i64::MIN, cursor.1) } else { (cursor.0, i64::MAX) }
}

/// These operators are at their extremes where their operands are.
fn arithmetic(op: Binary, a: Bounds, b: Bounds) -> Bounds {
    let apply = match op {
        Binary::Add => i64::saturating_add,
        Binary::Subtract => i64::saturating_sub,
        Binary::Multiply => i64::saturating_mul,
        Binary::Divide if b.0 > 0 => i64::div_euclid,
        Binary::Min => Ord::min,
        Binary::Max => Ord::max,
        Binary::Compare(_) => return (0, 1),
        _ => return ANY,
    };
    let corners = [apply(a.0, b.0), apply(a.0, b.1), apply(a.1, b.0), apply(a.1, b.1)];
    corners.into_iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}
