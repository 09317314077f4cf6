//! Questions about pools, as loops over the faces.
//!
//! A total, the best few dice or the largest set is found as a player would find it face by face: by
//! counting the dice that show each value in turn. So one method serves these and his own loops.

use smallvec::smallvec;

use super::{Label, Lowering};
use crate::RollId;
use crate::arithmetic::{Binary, Compare};
use crate::code::{End, Id, Op, Place, Stmt};
use crate::fault::{self, Fault};
use crate::solve::meter::Solved;
use crate::solve::walk::route::{Do, Reg, Regs, Rule};

/// Some dice of some bags, which are left as they are.
#[derive(Clone)]
pub(super) enum View {
    Bag(Reg),
    Join(Vec<View>),
    Only(Box<View>, Compare, Regs),
    Keep {
        from: Box<View>,
        end: End,
        count: Reg,
        drop: bool,
    },
    /// A `Keep` within a sweep: how many dice it has still to take, or else to pass over.
    Window {
        from: Box<View>,
        left: Reg,
        takes: bool,
        /// How many that is at first, if it is a constant.
        most: Option<i64>,
    },
}

impl View {
    fn bags(&self, bags: &mut Regs) {
        match self {
            View::Bag(bag) => bags.push(*bag),
            View::Join(parts) => parts.iter().for_each(|part| part.bags(bags)),
            View::Only(from, ..) | View::Keep { from, .. } | View::Window { from, .. } => {
                from.bags(bags)
            }
        }
    }

    /// The end from which the dice that matter are reached soonest.
    fn best_start(&self) -> End {
        match *self {
            View::Keep { end, drop, .. } if (end == End::Low) != drop => End::Low,
            View::Only(ref from, ..) => from.best_start(),
            _ => End::High,
        }
    }
}

impl<'p> Lowering<'p> {
    pub(super) fn view(&mut self, id: Id) -> Solved<View> {
        let code = self.code;
        self.within(id, |lowering| {
            Ok(match code[id].op {
                ref op if code[id].draws && !matches!(*op, Op::Keep { count, .. } if code.constant(count).is_some()) => View::Bag(lowering.bag(id)?),
                Op::Named(slot) | Op::Listed(slot)
                    if let Some(&alias) = lowering.aliases.get(&slot) =>
                {
                    lowering.view(alias)?
                }
                Op::Named(slot) => View::Bag(lowering.place(Place::Pool(slot))),
                Op::Listed(slot) => View::Bag(lowering.place(Place::List(slot))),
                Op::Mixed(list) => lowering.view(list)?,
                // Dice that are thrown here share a bag, where those with the same faces left are one group.
                Op::Join(ref parts)
                    if parts.len() == 1
                        || !code.inputs(id).iter().all(|it| matches!(it, Place::Number(_))) =>
                {
                    View::Join(
                        parts.iter().map(|&part| lowering.view(part)).collect::<Solved<_>>()?,
                    )
                }
                Op::Only(pool, test) => {
                    View::Only(lowering.view(pool)?.into(), test.compare, lowering.test(test)?)
                }
                Op::Keep { pool, end, count, drop } => {
                    let from = lowering.view(pool)?.into();
                    View::Keep {
                        from,
                        end,
                        count: lowering.not_negative(count, fault::KEEP_COUNT)?,
                        drop,
                    }
                }
                _ => View::Bag(lowering.bag(id)?),
            })
        })
    }

    /// The pool of a question. A draw in the rest of the question must not change it.
    fn asked(&mut self, question: Id, pool: Id) -> Solved<View> {
        if self.code[question].draws { self.bag(pool).map(View::Bag) } else { self.view(pool) }
    }

    pub(super) fn question(&mut self, id: Id) -> Solved<Regs> {
        let answer = match self.code[id].op {
            Op::Total(pool) | Op::Size(pool) if self.code[pool].width > 1 => {
                let (size, width) = (self.summary(pool)?, self.code[pool].width as usize);
                let is_size = matches!(self.code[id].op, Op::Size(_));
                return Ok(if is_size {
                    smallvec![size]
                } else {
                    (size + 1..=size + width).collect()
                });
            }
            Op::Total(pool) => self.total(pool)?,
            Op::Size(pool) => self.view(pool).and_then(|view| self.size(&view))?,
            Op::Count(pool, test) if let Some(bag) = self.any_rerolled(pool, test)? => {
                let view = View::Only(View::Bag(bag).into(), test.compare, self.test(test)?);
                self.size(&view)?
            }
            Op::Count(pool, test) => {
                let view = View::Only(self.asked(id, pool)?.into(), test.compare, self.test(test)?);
                self.size(&view)?
            }
            Op::Extreme(pool, end) => {
                let view = self.view(pool)?;
                self.within(pool, |lowering| lowering.extreme(view, end))?
            }
            Op::LargestSet(pool) => {
                let (view, most) = (self.view(pool)?, self.variable(0));
                self.sweep(view.best_start(), [view], |lowering, _, [count]| {
                    lowering.update(most, Binary::Max, count);
                    Ok(())
                })?;
                most
            }
            Op::Beats(ours, theirs) => {
                let views = [self.asked(id, ours)?, self.asked(id, theirs)?];
                self.beats(views)?
            }
            _ => unreachable!("only questions about pools are asked"),
        };
        Ok(smallvec![answer])
    }

    /// The size of a pool that is not ranked, and after it the total of each field.
    pub(super) fn summary(&mut self, pool: Id) -> Solved<Reg> {
        let width = self.code[pool].width as usize;
        if let Op::Named(slot) = self.code[pool].op {
            return Ok(self.record_pools[&slot]);
        }
        let size = self.new_registers(1 + width, false);
        if let Op::If(..) | Op::Match(..) = self.code[pool].op {
            self.branch(pool, |lowering, branch| {
                let own = lowering.summary(branch)?;
                (0..=width).for_each(|at| lowering.emit(Do::Move, &[own + at], size + at));
                Ok(())
            })?;
            return Ok(size);
        }
        let ((count, die), none) = (self.handful(pool)?, self.constant(0));
        self.emit(Do::Move, &[count], size);
        if self.stands_alone(die) {
            let ins = self.with_inputs(count, die)?;
            self.emit(Do::Total(die, width), &ins, size + 1);
            return Ok(size);
        }
        (1..=width).for_each(|field| self.emit(Do::Move, &[none], size + field));
        self.each_die(count, die, |lowering| {
            let values = lowering.value(lowering.code.dice[die as usize].body)?;
            (size + 1..)
                .zip(values)
                .for_each(|(total, value)| lowering.update(total, Binary::Add, value));
            Ok(())
        })?;
        Ok(size)
    }

    fn total(&mut self, pool: Id) -> Solved<Reg> {
        match self.code[pool].op {
            Op::Of { .. } | Op::Sided { .. } => self.summary(pool).map(|size| size + 1),
            Op::Mixed(list) => self.total(list),
            Op::Item(value) => self.number(value),
            Op::Join(ref parts) => parts.iter().try_fold(self.constant(0), |so_far, &part| {
                self.total(part).map(|part| self.apply(Binary::Add, so_far, part))
            }),
            _ => {
                let (view, total, end) =
                    (self.view(pool)?, self.new_registers(1, false), self.label());
                match view {
                    View::Bag(bag) => {
                        self.emit(Do::Sum, &[bag], total);
                        self.or_to(end);
                    }
                    _ => {
                        let none = self.constant(0);
                        self.emit(Do::Move, &[none], total);
                    }
                }
                self.sweep(view.best_start(), [view], |lowering, value, [count]| {
                    let part = lowering.apply(Binary::Multiply, value, count);
                    lowering.update(total, Binary::Add, part);
                    Ok(())
                })?;
                self.land(end);
                Ok(total)
            }
        }
    }

    fn size(&mut self, view: &View) -> Solved<Reg> {
        Ok(match view {
            &View::Bag(bag) => self.work(Do::Size, &[bag]),
            View::Join(parts) => parts.iter().try_fold(self.constant(0), |so_far, part| {
                self.size(part).map(|part| self.apply(Binary::Add, so_far, part))
            })?,
            &View::Keep { ref from, count, drop, .. } => {
                let all = self.size(from)?;
                let kept = self.apply(Binary::Min, all, count);
                if drop { self.apply(Binary::Subtract, all, kept) } else { kept }
            }
            View::Only(from, compare, test) if let View::Bag(bag) = **from => {
                self.work(Do::Count(*compare), &[&[bag], &test[..]].concat())
            }
            View::Only(from, compare, test) if let View::Join(parts) = &**from => {
                let only = |part: &View| View::Only(part.clone().into(), *compare, test.clone());
                self.size(&View::Join(parts.iter().map(only).collect()))?
            }
            _ => {
                let size = self.variable(0);
                self.sweep(view.best_start(), [view.clone()], |lowering, _, [count]| {
                    lowering.update(size, Binary::Add, count);
                    Ok(())
                })?;
                size
            }
        })
    }

    fn extreme(&mut self, view: View, end: End) -> Solved<Reg> {
        let (found, after, no) = (self.new_registers(1, false), self.label(), self.constant(0));
        self.emit(Do::Move, &[no], found);
        let first = View::Keep { from: view.into(), end, count: self.constant(1), drop: false };
        self.sweep(end, [first], |lowering, value, [count]| {
            lowering.emit(Do::Move, &[value], found);
            lowering.emit(Do::Within(1, i64::MAX), &[count], 0);
            lowering.or_to(after);
            lowering.emit(Do::Move, &[no], found);
            Ok(())
        })?;
        self.check(Rule::Holds(Fault::EmptyPool), no);
        self.land(after);
        Ok(found)
    }

    /// Their dice of a value lose to as many as we lead by in higher ones.
    fn beats(&mut self, views: [View; 2]) -> Solved<Reg> {
        let (wins, lead, none) = (self.variable(0), self.variable(0), self.constant(0));
        let [ours, theirs] = views;
        self.sweep(End::High, [theirs, ours], |lowering, _, [theirs, ours]| {
            let won = lowering.work(Do::Clamp, &[lead, none, theirs]);
            lowering.update(wins, Binary::Add, won);
            lowering.update(lead, Binary::Subtract, theirs);
            lowering.update(lead, Binary::Add, ours);
            Ok(())
        })?;
        Ok(wins)
    }

    pub(super) fn check_items(&mut self, view: &View, roll: RollId, index: u32) -> Solved<()> {
        let (low, high) = self.program.signature(roll).params[index as usize].bounds;
        for (compare, end) in [(Compare::Less, low), (Compare::Greater, high)] {
            if end != i64::MIN && end != i64::MAX {
                let beyond =
                    View::Only(view.clone().into(), compare, smallvec![self.constant(end)]);
                let fits = self.size(&beyond).map(|strays| self.is(strays, Compare::Equal, 0))?;
                self.check(Rule::Items(roll, index), fits);
            }
        }
        Ok(())
    }

    pub(super) fn go_through(
        &mut self,
        item: Reg,
        list: Id,
        body: &'p [Stmt],
        in_any_order: bool,
    ) -> Solved<()> {
        if !in_any_order && self.code.is_list(list) {
            let (list, place, one) = (self.bag(list)?, self.variable(0), self.constant(1));
            let size = self.work(Do::Size, &[list]);
            return self.repeat(size, |lowering| {
                lowering.update(place, Binary::Add, one);
                lowering.emit(Do::Index, &[list, place], item);
                lowering.block(body)
            });
        }
        let changes = |it: &Place| self.changing.contains(it);
        let is_steady = in_any_order || !self.code.inputs(list).iter().any(changes);
        let view = if is_steady && self.can_sweep_in_place(list) {
            self.view(list)?
        } else {
            View::Bag(self.bag(list)?)
        };
        self.sweep(End::Low, [view], |lowering, value, [count]| {
            lowering.repeat(count, |lowering| {
                lowering.emit(Do::Move, &[value], item);
                lowering.block(body)
            })
        })
    }

    /// A view reads its tests as it goes, so they must not be names that the loop could change.
    fn can_sweep_in_place(&self, list: Id) -> bool {
        self.code.inputs(list).iter().all(|it| !matches!(it, Place::Number(_)))
    }

    /// Takes each value that the views may hold, from one end, with how many dice of each show it.
    pub(super) fn sweep<const N: usize>(
        &mut self,
        start: End,
        views: [View; N],
        round: impl FnOnce(&mut Self, Reg, [Reg; N]) -> Solved<()>,
    ) -> Solved<()> {
        let views =
            views.into_iter().map(|view| self.open(view, start)).collect::<Solved<Vec<_>>>()?;
        let (first, onward) = if start == End::High { (i64::MAX, -1) } else { (i64::MIN, 1) };
        let (cursor, onward) = (self.variable(first), self.constant(onward));
        let mut ins: Regs = smallvec![cursor];
        views.iter().for_each(|view| view.bags(&mut ins));
        self.go_round(|lowering, end: Label| {
            if let [View::Window { left, takes: true, .. }] = views[..] {
                lowering.unless(left, end);
            }
            let value = lowering.work(Do::Next(start), &ins);
            lowering.or_to(end);
            let counts = std::array::from_fn(|at| lowering.showing(&views[at], value));
            round(lowering, value, counts)?;
            lowering.emit(Do::Within(!first, !first), &[value], 0);
            lowering.or_to(end);
            lowering.emit(Do::Binary(Binary::Add), &[value, onward], cursor);
            Ok(())
        })
    }

    /// Turns each `Keep` into a window on the dice, as they come from the `start` end.
    fn open(&mut self, view: View, start: End) -> Solved<View> {
        Ok(match view {
            View::Join(parts) => {
                View::Join(parts.into_iter().map(|it| self.open(it, start)).collect::<Solved<_>>()?)
            }
            View::Only(from, compare, test) => {
                View::Only(self.open(*from, start)?.into(), compare, test)
            }
            View::Keep { from, end, count, drop } => {
                let left = match end == start {
                    true => self.work(Do::Move, &[count]),
                    false => {
                        self.size(&View::Keep { from: from.clone(), end, count, drop: true })?
                    }
                };
                View::Window {
                    from: self.open(*from, start)?.into(),
                    left,
                    takes: (end == start) != drop,
                    most: self
                        .constants
                        .iter()
                        .find(|it| *it.1 == count && end == start)
                        .map(|it| *it.0),
                }
            }
            other => other,
        })
    }

    /// How many of an opened view's dice show a value.
    fn showing(&mut self, view: &View, value: Reg) -> Reg {
        match view {
            &View::Bag(bag) => self.work(Do::Count(Compare::Equal), &[bag, value]),
            View::Join(parts) => parts.iter().fold(self.constant(0), |so_far, part| {
                let part = self.showing(part, value);
                self.apply(Binary::Add, so_far, part)
            }),
            View::Only(from, compare, test) => {
                let compares = [*compare, Compare::AtMost].into_iter().zip(test);
                compares.fold(self.showing(from, value), |count, (compare, &against)| {
                    let passes = self.apply(Binary::Compare(compare), value, against);
                    self.apply(Binary::Multiply, count, passes)
                })
            }
            &View::Window { ref from, left, takes, most } => {
                let all = match **from {
                    View::Bag(bag) if takes => self.work(Do::Enough(most), &[bag, value, left]),
                    _ => self.showing(from, value),
                };
                let within = self.apply(Binary::Min, all, left);
                self.update(left, Binary::Subtract, within);
                if takes { within } else { self.apply(Binary::Subtract, all, within) }
            }
            View::Keep { .. } => unreachable!("a sweep opens its views"),
        }
    }
}
