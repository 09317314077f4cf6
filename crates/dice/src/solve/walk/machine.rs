//! Runs a route from one point of chance or choice to the next.

use sandtable_text::Span;

use super::Walks;
use super::bag::{Bag, Group, NO_URN, Range};
use super::quick::Kind;
use super::route::{Do, Reg, Route, Rule, Step};
use crate::arithmetic::{self, Binary};
use crate::code::End;
use crate::fault::{self, Fault};
use crate::list::{List, Run};
use crate::solve::algebra::Weight;
use crate::solve::meter::{Cause, Solved};
use crate::solve::run::Solver;

/// A run halts after so many rounds of its loops, so that one with no end is seen to have none.
const ROUNDS: u32 = 64;

const FEW_KINDS: usize = 3;

/// Why a run has halted.
pub(super) enum Halt {
    /// A group of a bag must be split by a test before the step can be done.
    Split(Reg, usize, Range),
    /// The step is one of chance, or a choice.
    Fork,
    Rest,
    Return,
    /// What follows is too unlikely to be followed.
    Cut,
}

pub(super) struct Machine<'a, 'p, W> {
    pub(super) solver: &'a mut Solver<'p, W>,
    pub(super) walks: Box<Walks<W>>,
    pub(super) route: &'a Route,
    pub(super) regs: Vec<i64>,
    /// A deck from which a card has been drawn, and the number of that fork's odds and of its outcome.
    /// What is left is not worked out until it is wanted.
    pub(super) owed: Option<(Reg, u32, usize)>,
}

impl<W: Weight> Machine<'_, '_, W> {
    /// Gives where it halted and why, and whether it had moved at all.
    #[inline(always)]
    pub(super) fn run(&mut self, mut at: usize) -> Solved<(usize, Halt, bool)> {
        let (route, mut done, mut rounds) = (self.route, 0, 0);
        let halt = loop {
            at = self.run_quickly(at, &mut done, &mut rounds);
            let (step, mut jumps) = (&route.steps[at], false);
            if let Do::Return = step.op {
                break Halt::Return;
            }
            if self.owed.is_some() {
                self.take_card_out(at)?;
            }
            let (regs, ins) = (&mut self.regs[..], &step.ins[..]);
            match step.op {
                Do::Binary(op) => {
                    regs[step.to] = at_fault(op.apply(regs[ins[0]], regs[ins[1]]), step.span)?
                }

                Do::Jump if rounds > ROUNDS => break Halt::Rest,
                Do::Jump => jumps = true,
                Do::Count(compare) => {
                    let test = Range::of(compare, regs[ins[1]], ins.get(2).map(|&top| regs[top]));
                    match self.walks.bags.count(regs[ins[0]], test) {
                        Ok(count) => regs[step.to] = count,
                        Err(group) => break Halt::Split(ins[0], group, test),
                    }
                    done += 2 + self.walks.bags.get(regs[ins[0]]).known.runs().len() / 2;
                }
                Do::Size => regs[step.to] = self.walks.bags.size(regs[ins[0]]),
                Do::Face | Do::Again => break Halt::Fork,
                Do::Take | Do::Append
                    if ins.iter().all(|&it| self.walks.bags.is_plainly_sorted(regs[it])) =>
                {
                    self.remake(step, at).map_err(|stop| stop.at(step.span))?
                }
                Do::Draw | Do::Pick | Do::Ask(_) | Do::Solve(..) | Do::Throw { .. }
                    if self.is_all_known(at) =>
                {
                    break Halt::Fork;
                }
                _ => match self.step(step, at, &mut jumps).map_err(|stop| stop.at(step.span))? {
                    Some(halt) => break halt,
                    None => done += 4,
                },
            }
            done += 1;
            at = step.jump.filter(|_| jumps).unwrap_or(at + 1);
        };
        self.solver.spend(10 + 2 * done)?;
        Ok((at, halt, done > 0))
    }

    /// Runs as far as a step that is not quick, or that fails or halts.
    #[inline(always)]
    fn run_quickly(&mut self, mut at: usize, done: &mut usize, rounds: &mut u32) -> usize {
        let (all, regs, bags) = (&self.route.quick[..], &mut self.regs[..], &self.walks.bags);
        // The bag and the number of the last count, and what that came to.
        let (has_bags, mut counted) = (self.owed.is_none(), ((-1, 0), 0));
        loop {
            let quick = &all[at];
            let (left, right) = (regs[quick.left as usize], regs[quick.right as usize]);
            let mut next = quick.next;
            let value = match quick.kind {
                Kind::Move => Some(left),
                Kind::Add => left.checked_add(right),
                Kind::Subtract => left.checked_sub(right),
                Kind::Multiply => left.checked_mul(right),
                Kind::Min => Some(left.min(right)),
                Kind::Max => Some(left.max(right)),
                Kind::Compare => Some(quick.holds(left, right).into()),
                Kind::Branch => {
                    let holds = quick.holds(left, right);
                    next = if holds { next } else { quick.jump };
                    Some(holds.into())
                }
                Kind::Unless => {
                    (at, *done) = (if left == 0 { quick.jump } else { next } as usize, *done + 1);
                    continue;
                }
                Kind::Round => {
                    *rounds += 1;
                    if *rounds > ROUNDS {
                        return at;
                    }
                    (at, *done) = (quick.jump as usize, *done + 1);
                    continue;
                }
                Kind::NotNegative if left >= 0 => {
                    (at, *done) = (next as usize, *done + 1);
                    continue;
                }
                Kind::Showing if counted.0 == (left, right) => Some(counted.1),
                Kind::Showing if has_bags => {
                    let count = bags.count(left, Range::only(right)).ok();
                    count.inspect(|&count| {
                        (counted, *done) =
                            (((left, right), count), *done + bags.get(left).known.runs().len())
                    })
                }
                Kind::Size if has_bags => Some(bags.size(left)),
                Kind::Sum if has_bags => bags.total(left).inspect(|_| next = quick.jump),
                Kind::Next(from) if has_bags => {
                    let value = bags.next(right, from, left);
                    next = if value.is_some() { next } else { quick.jump };
                    value.or(Some(0))
                }
                Kind::Within => {
                    (at, *done) = (
                        if self.route.steps[at].is_within(left) { quick.jump } else { next }
                            as usize,
                        *done + 1,
                    );
                    continue;
                }
                Kind::Copy if has_bags && bags.is_plainly_sorted(left) => Some(left),
                _ => None,
            };
            let Some(value) = value else { return at };
            (regs[quick.to as usize], at, *done) = (value, next as usize, *done + 1);
        }
    }

    /// Whether nothing is unseen in any bag that is in use.
    #[inline]
    fn is_all_known(&self, at: usize) -> bool {
        self.route.live_bags(at).all(|reg| self.walks.bags.is_plainly_sorted(self.regs[reg]))
    }

    fn bag(&self, reg: Reg) -> &Bag {
        self.walks.bags.get(self.regs[reg])
    }

    /// The next split toward knowing every item of some bags.
    fn reveal(&self, regs: impl IntoIterator<Item = Reg>) -> Option<Halt> {
        regs.into_iter().filter(|&reg| self.route.registers[reg].is_bag).find_map(|reg| {
            let lowest = self.walks.bags.faces_of(self.bag(reg).hidden.first()?).end(End::Low);
            Some(Halt::Split(reg, 0, Range::only(lowest)))
        })
    }

    /// What must be found out before a step can be done.
    fn wanted(&self, step: &Step, at: usize) -> Option<Halt> {
        let (route, ins) = (self.route, step.ins.iter().copied());
        match step.op {
            Do::Ask(_) => self.reveal(route.live_bags(at)),
            Do::Copy if step.ins[0] != step.to && route.is_live(at + 1, step.ins[0]) => {
                self.reveal(ins)
            }
            Do::Append if route.registers[step.to].is_ordered => self.reveal(ins),
            Do::Solve(..) | Do::Throw { .. } | Do::Total(..) | Do::Index | Do::Same => {
                self.reveal(ins)
            }
            Do::Pick | Do::Draw | Do::Repeat | Do::Insert | Do::Take => self.reveal(ins),
            Do::Part(_) => {
                let test = self.test(step);
                let group = self.walks.bags.count(self.regs[step.ins[0]], test).err()?;
                Some(Halt::Split(step.ins[0], group, test))
            }
            Do::Keep(Some(end)) => self.toward_kept(step.ins[0], end, self.regs[step.ins[1]]),
            _ => None,
        }
    }

    pub(super) fn test(&self, step: &Step) -> Range {
        let (compare, ins) = match step.op {
            Do::Part(compare) => (compare, &step.ins[..]),
            Do::Deep(compare) => (compare, &step.ins[..step.ins.len() - 1]),
            _ => unreachable!("only these have tests"),
        };
        Range::of(compare, self.regs[ins[1]], ins.get(2).map(|&top| self.regs[top]))
    }

    /// Dice are looked for from one end, until enough are known that no hidden one can beat.
    fn toward_kept(&self, reg: Reg, end: End, count: i64) -> Option<Halt> {
        let bag = self.bag(reg);
        let rank = |value: i64| if end == End::High { value } else { !value };
        let edges = bag.hidden.iter().map(|group| self.walks.bags.faces_of(group).end(end));
        let (group, edge) = edges.enumerate().max_by_key(|it| rank(it.1))?;
        let beyond = bag.known.runs().iter().filter(|run| rank(run.value) > rank(edge));
        let is_settled = count >= bag.size() || beyond.map(|run| run.count).sum::<i64>() >= count;
        (!is_settled).then_some(Halt::Split(reg, group, Range::only(edge)))
    }

    /// Whether a step reads a bag of unseen dice, and no cards, for the last time.
    fn is_spent(&self, step: &Step) -> bool {
        let hidden = &self.bag(step.ins[0]).hidden;
        !hidden.is_empty()
            && hidden.iter().all(|group| group.urn == NO_URN)
            && step.jump.is_some_and(|next| !self.route.is_live(next, step.ins[0]))
    }

    /// The less common steps.
    fn step(&mut self, step: &Step, at: usize, jumps: &mut bool) -> Solved<Option<Halt>> {
        if let Some(halt) = self.wanted(step, at) {
            return Ok(Some(halt));
        }
        let number = |at: usize| self.regs[step.ins[at]];
        let known = |at: usize| &self.bag(step.ins[at]).known;
        self.regs[step.to] = match step.op {
            Do::Unary(op) => op.apply(number(0))?,
            Do::Clamp => arithmetic::clamp(number(0), number(1), number(2))?,
            Do::Check(ref rule) => return self.check(rule, number(0), step.span).map(|()| None),
            Do::Enough(_) => {
                let showing = known(0).runs().iter().filter(|run| run.value == number(1));
                match self.walks.bags.count(number(0), Range::only(number(1))) {
                    Ok(count) => count,
                    Err(_) if showing.map(|run| run.count).sum::<i64>() >= number(2) => number(2),
                    Err(group) => {
                        return Ok(Some(Halt::Split(step.ins[0], group, Range::only(number(1)))));
                    }
                }
            }
            Do::Next(from) => {
                self.solver
                    .spend(step.ins[1..].iter().map(|&it| self.bag(it).known.runs().len()).sum())?;
                let next = step.ins[1..]
                    .iter()
                    .filter_map(|&bag| self.walks.bags.next(self.regs[bag], from, number(0)));
                let next = if from == End::High { next.max() } else { next.min() };
                *jumps = next.is_none();
                next.unwrap_or(0)
            }
            Do::Sum | Do::Score(_) if self.is_spent(step) => return Ok(Some(Halt::Fork)),
            Do::Score(_) => 0,
            Do::Sum => {
                *jumps = self.bag(step.ins[0]).hidden.is_empty();
                self.solver.spend(3 * known(0).runs().len())?;
                let mut runs = known(0).runs().iter().filter(|_| *jumps);
                runs.try_fold(0, |total, run| {
                    Binary::Add.apply(total, Binary::Multiply.apply(run.value, run.count)?)
                })?
            }
            Do::Index => self
                .solver
                .spend(known(0).runs().len())
                .and_then(|()| Ok(known(0).at(number(1))?))?,
            Do::Same => self
                .solver
                .spend(50 + 10 * known(0).runs().len())
                .map(|()| (known(0).plain() == known(1).plain()).into())?,
            Do::Deep(_) => return Ok(self.is_too_deep(step)?.then_some(Halt::Cut)),
            Do::Deal => {
                let size = self.bag(step.ins[0]).size();
                if number(1) > size {
                    return Err(Fault::ShortDeck(number(1), size).into());
                }
                // One card from a deck of few kinds is as well looked at.
                let is_plain = number(1) == 1
                    && self.walks.bags.is_plainly_sorted(number(0))
                    && known(0).runs().len() <= FEW_KINDS;
                if !is_plain
                    && !self.route.rethrows
                    && [step.ins[0], step.to].iter().all(|&it| !self.route.registers[it].is_ordered)
                {
                    return Ok(Some(Halt::Fork));
                }
                0
            }
            Do::Solve(..) | Do::Throw { .. } | Do::Total(..) | Do::Ask(_) => {
                return Ok(Some(Halt::Fork));
            }
            Do::Pick | Do::Draw => return Ok(Some(Halt::Fork)),
            // A bag whose order does not matter is sorted already.
            Do::Copy | Do::Sort if !self.route.registers[step.ins[0]].is_ordered => number(0),
            Do::Copy if self.route.registers[step.to].is_ordered => number(0),
            _ => return self.remake(step, at).map(|()| None),
        };
        Ok(None)
    }

    fn check(&self, rule: &Rule, value: i64, span: Span) -> Solved<()> {
        let (program, source) = (self.solver.program, self.solver.program.source());
        let param = |roll, index: u32| &program.signature(roll).params[index as usize];
        let error = match *rule {
            Rule::Holds(fault) if value == 0 => return Err(fault.into()),
            Rule::NotNegative(what) => return Ok(fault::not_negative(what, value).map(drop)?),
            Rule::NoArm => return Err(Fault::NoArm(value).into()),
            Rule::Required(ref message) if value == 0 => source.error(span, message),
            Rule::Argument(roll, index) if !param(roll, index).admits(value) => {
                fault::bad_argument(source, span, param(roll, index), value)
            }
            Rule::Items(roll, index) if value == 0 => {
                let (name, (low, high)) = (&param(roll, index).name, param(roll, index).bounds);
                source.error(span, format!("the items of `{name}` must be from {low} to {high}"))
            }
            _ => return Ok(()),
        };
        Err(Cause::Failed(error).stop())
    }

    /// A step that makes bags from others. Many states have the same bags, so each is done only once.
    fn remake(&mut self, step: &Step, at: usize) -> Solved<()> {
        let mut key = [self.route.number << 32 | at as i64, 0, 0, 0];
        key[1..].iter_mut().zip(&step.ins).for_each(|(key, &reg)| *key = self.regs[reg]);
        let made = match self.walks.made.get(&key) {
            Some(&made) => made,
            None => {
                let bags = self.make(step)?;
                let mut made = [0; 2];
                for (offset, mut bag) in bags.into_iter().enumerate().take(step.width()) {
                    if !self.route.registers[step.to + offset].is_ordered && !bag.known.is_sorted()
                    {
                        bag.known = bag.known.sorted();
                    }
                    made[offset] = self.walks.bags.handle(bag)? as u32;
                }
                self.walks.bags.room.grow(80)?;
                self.walks.made.insert(key, made);
                made
            }
        };
        self.regs[step.to..][..step.width()]
            .iter_mut()
            .zip(made)
            .for_each(|(reg, handle)| *reg = handle.into());
        self.solver.spend(20)
    }

    fn make(&self, step: &Step) -> Solved<[Bag; 2]> {
        let number = |at: usize| self.regs[step.ins[at]];
        let bag = |at: usize| self.bag(step.ins[at]);
        let made = match step.op {
            Do::Copy | Do::Sort => {
                Bag { known: bag(0).known.clone().sorted(), hidden: bag(0).hidden.clone() }
            }
            Do::Plain => {
                let mut hidden = bag(0).hidden.clone();
                hidden.iter_mut().for_each(|group| group.origin = Default::default());
                Bag { known: bag(0).known.plain(), hidden }
            }
            Do::Item => Bag::of(List::from_iter([Run::plain(number(0), 1)])),
            Do::Numbers => Bag::of(List::numbers(number(0), number(1))?),
            Do::Append => {
                let known =
                    bag(0).known.runs().iter().chain(bag(1).known.runs()).cloned().collect();
                Bag { known, hidden: [&bag(0).hidden[..], &bag(1).hidden].concat() }
            }
            Do::Repeat => Bag::of(bag(1).known.repeated(number(0))?),
            Do::Insert => Bag::of(bag(0).known.with(number(1), number(2))),
            Do::Take => {
                self.solver.spend(4 * bag(0).known.runs().len() * bag(1).known.runs().len())?;
                return Ok(bag(0).known.take(&bag(1).known).map(Bag::of));
            }
            Do::Part(_) => {
                let (test, bags) = (self.test(step), &self.walks.bags);
                let mut parts = bag(0).known.part(|value| test.passes(value)).map(Bag::of);
                for group in &bag(0).hidden {
                    parts[usize::from(bags.faces_of(group).verdict(test) != Some(true))]
                        .hidden
                        .push(group.clone());
                }
                return Ok(parts);
            }
            Do::Keep(_) if number(1) >= bag(0).size() => bag(0).clone(),
            Do::Keep(None) => {
                let [mut kept, mut rest] = bag(0).known.keep(End::Low, number(1)).map(Bag::of);
                for group in &bag(0).hidden {
                    let count = group.count.min(number(1) - kept.size());
                    kept.hidden.push(Group { count, ..group.clone() });
                    rest.hidden.push(Group { count: group.count - count, ..group.clone() });
                }
                return Ok([kept, rest]);
            }
            Do::Keep(Some(end)) => {
                let [kept, known] = bag(0).known.keep(end, number(1));
                return Ok([Bag::of(kept), Bag { known, hidden: bag(0).hidden.clone() }]);
            }
            _ => unreachable!("the other steps make no bags"),
        };
        Ok([made, Bag::default()])
    }
}

#[inline]
fn at_fault(result: Result<i64, Fault>, span: Span) -> Solved<i64> {
    result.map_err(|fault| Cause::Fault(fault).stop().at(span))
}
