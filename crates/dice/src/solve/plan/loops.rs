//! Plans `repeat` and `while`.

use sandtable_text::Span;

use super::expression::MOST_COPIES;
use super::planner::Planner;
use super::reads::{Effects, Reads};
use super::{Action, Block, Complaint, Loop, Step, Term, Var};
use crate::arithmetic::{Binary, Compare};
use crate::code::{Code, Id, Op, Slot, Stmt};
use crate::fault;
use crate::solve::meter::Solved;

/// A `repeat` of up to this many rounds is written out, which keeps independent names apart.
const UNROLLED_ROUNDS: i64 = 8;

/// The names from outside that a loop changes.
#[derive(Default)]
struct Names {
    carried: Vec<(Slot, Var)>,
    totals: Vec<(Slot, Var)>,
    counters: Vec<Counter>,
}

/// A name that only rises and is compared with fixed numbers, such as the turn. It is carried only
/// as far as those numbers, and so all later rounds are alike. A total keeps its true value.
struct Counter {
    slot: Slot,
    carried: Var,
    total: Var,
    ceiling: i64,
}

fn changes(code: &Code, id: Id, effects: &Effects) -> bool {
    Reads::of(code, id).slots.keys().any(|slot| effects.writes.contains_key(slot))
}

/// What every round adds to a plain expression, if it is a counter or does not change.
fn stride(code: &Code, id: Id, body: &[Stmt], effects: &Effects) -> Option<i64> {
    if !changes(code, id, effects) {
        return Some(0);
    }
    let Op::Load(slot) = code[id].op else { return None };
    let is_counter = |id: Id| matches!(code[id].op, Op::Load(read) if read == slot);
    let value = body.iter().find_map(|statement| match *statement {
        Stmt::Set(set, value) if set == slot && effects.writes[&slot].times == 1 => Some(value),
        _ => None,
    })?;
    match code[value].op {
        Op::Binary(Binary::Add, from, by) if is_counter(from) => code.constant(by),
        Op::Binary(Binary::Add, by, from) if is_counter(from) => code.constant(by),
        Op::Binary(Binary::Subtract, from, by) if is_counter(from) => {
            code.constant(by)?.checked_neg()
        }
        _ => None,
    }
}

/// Whether a condition must fail in the end, because some counter runs toward a fixed number.
fn counts_down(code: &Code, condition: Id, body: &[Stmt], effects: &Effects) -> bool {
    let stride = |side| if code[side].chance { None } else { stride(code, side, body, effects) };
    match code[condition].op {
        Op::If(first, second, no) if code.constant(no) == Some(0) => {
            [first, second].into_iter().any(|part| counts_down(code, part, body, effects))
        }
        Op::Binary(Binary::Compare(compare), left, right) => {
            let gain = stride(left).zip(stride(right)).map_or(0, |(a, b)| a.saturating_sub(b));
            matches!(
                (compare, gain.signum()),
                (Compare::Less | Compare::AtMost, 1) | (Compare::Greater | Compare::AtLeast, -1)
            )
        }
        _ => false,
    }
}

/// Whether some `while` that leaves anything to chance may go round any number of times.
pub(in crate::solve) fn has_open_loop(code: &Code, block: &[Stmt]) -> bool {
    let mut found = false;
    Stmt::walk(block, &mut |statement| {
        if let (Stmt::While(condition, body), false) = (statement, found) {
            let mut chance = code[*condition].chance;
            Stmt::walk(body, &mut |it| it.operands(&mut |id| chance |= code[id].chance));
            found = chance && !counts_down(code, *condition, body, &Effects::of(code, body));
        }
    });
    found
}

impl<'p> Planner<'_, 'p> {
    pub(super) fn repeat(&mut self, count: Id, body: &'p [Stmt]) -> Solved<()> {
        let span = self.code[count].span;
        let count = self.number(count)?;
        self.check(&count, Complaint::Negative(fault::REPEAT_COUNT), span);
        self.rounds(count, body, span)
    }

    fn rounds(&mut self, count: Term, body: &'p [Stmt], span: Span) -> Solved<()> {
        match count {
            Term::Const(..=0) => Ok(()),
            Term::Const(count @ ..=UNROLLED_ROUNDS) if self.copies * count <= MOST_COPIES => {
                self.copies *= count;
                (0..count).try_for_each(|_| self.statements(body))?;
                self.copies /= count;
                Ok(())
            }
            count => {
                let count = self.atom(count, span);
                self.general_loop(Some(count), None, body, span)
            }
        }
    }

    pub(super) fn go_round(&mut self, condition: Id, body: &'p [Stmt]) -> Solved<()> {
        let span = self.code[condition].span;
        match self.counted(condition, body)? {
            Some(count) => self.rounds(count, body, span),
            None => self.general_loop(None, Some(condition), body, span),
        }
    }

    /// The number of rounds of a `while` that only counts, such as `while i < n { ...; i = i + 1 }`.
    fn counted(&mut self, condition: Id, body: &[Stmt]) -> Solved<Option<Term>> {
        let (code, span) = (self.code, self.code[condition].span);
        let Op::Binary(Binary::Compare(compare), left, right) = code[condition].op else {
            return Ok(None);
        };
        if !self.is_plain(left) || !self.is_plain(right) {
            return Ok(None);
        }
        let effects = Effects::of(code, body);
        self.planning.meter.spend(30 * effects.reads.size)?;
        let stride = |side| stride(code, side, body, &effects);
        // How much nearer the left side comes to the right in each round, from below.
        let Some(gain) = stride(left).zip(stride(right)).and_then(|(a, b)| a.checked_sub(b)) else {
            return Ok(None);
        };
        let (left, right) = (self.plain(left)?, self.plain(right)?);
        let (high, low) = if gain > 0 { (right, left) } else { (left, right) };
        let gap = Term::binary(Binary::Subtract, high, low, span);
        let speed = gain.saturating_abs();
        let inclusive = match (compare, gain.signum(), &gap) {
            (Compare::Less, 1, _) | (Compare::Greater, -1, _) => false,
            (Compare::AtMost, 1, _) | (Compare::AtLeast, -1, _) => true,
            (Compare::NotEqual, 1 | -1, &Term::Const(gap @ 0..)) if gap % speed == 0 => false,
            _ => return Ok(None),
        };
        let gap = Term::binary(Binary::Add, gap, Term::Const(inclusive.into()), span);
        let gap = Term::binary(Binary::Max, gap, Term::Const(0), span);
        Ok(Some(match speed {
            1 => gap,
            _ => Term::binary(Binary::DivideUp, gap, Term::Const(speed), span),
        }))
    }

    /// The value from which on a rising counter compares alike with everything in the loop.
    fn ceiling(&mut self, slot: Slot, effects: &Effects) -> Solved<Option<i64>> {
        self.planning.meter.spend(effects.reads.size)?;
        let (&Term::Const(mut ceiling), Some(others)) =
            (&self.slots[&slot], effects.thresholds(slot))
        else {
            return Ok(None);
        };
        for other in others {
            if !self.is_plain(other) || changes(self.code, other, effects) {
                return Ok(None);
            }
            match self.plain(other)? {
                Term::Const(value) if value < i64::MAX => ceiling = ceiling.max(value + 1),
                _ => return Ok(None),
            }
        }
        Ok(Some(ceiling))
    }

    /// Gives a variable to each name from outside that a loop changes.
    fn loop_names(&mut self, effects: &Effects, span: Span) -> Solved<Names> {
        let mut names = Names::default();
        for &slot in effects.writes.keys() {
            let Some(before) = self.slots.get(&slot).cloned() else { continue };
            let var = self.new_var(false);
            if effects.only_adds_to(slot) {
                names.totals.push((slot, var));
                continue;
            }
            self.emit(Step::set(var, before, span));
            names.carried.push((slot, var));
            if let Some(ceiling) = self.ceiling(slot, effects)? {
                names.counters.push(Counter {
                    slot,
                    carried: var,
                    total: self.new_var(false),
                    ceiling,
                });
            }
        }
        Ok(names)
    }

    fn general_loop(
        &mut self,
        count: Option<Term>,
        condition: Option<Id>,
        body: &'p [Stmt],
        span: Span,
    ) -> Solved<()> {
        let mut effects = Effects::of(self.code, body);
        condition.inspect(|&condition| effects.reads.add(self.code, condition));
        self.planning.meter.spend(30 * effects.reads.size)?;
        let names = self.loop_names(&effects, span)?;
        self.loops += 1;
        let (round, ()) = self.arm(|planner| planner.round(condition, body, &names, span))?;
        self.loops -= 1;
        let Names { carried, mut totals, counters } = names;
        totals.extend(counters.iter().map(|counter| (counter.slot, counter.total)));
        let vars = |pairs: &[(Slot, Var)]| pairs.iter().map(|pair| pair.1).collect();
        let (body, reads, largest) = (round.block, Vec::new(), 0);
        let planned =
            Loop { count, body, carried: vars(&carried), totals: vars(&totals), reads, largest };
        self.emit(Step::new(Action::Loop(Box::new(planned)), span));
        for &(_, var) in carried.iter().chain(&totals) {
            let born = self.now();
            self.vars[var as usize] = super::planner::VarInfo { born, random: true };
        }
        for (slot, var) in carried {
            if counters.iter().all(|counter| counter.slot != slot) {
                self.bind(slot, Term::Var(var));
            }
        }
        for (slot, total) in totals {
            let term = Term::binary(Binary::Add, self.slots[&slot].clone(), Term::Var(total), span);
            let var = self.new_var(true);
            self.emit(Step::new(Action::Set { var, term, optional: true }, span));
            self.bind(slot, Term::Var(var));
        }
        Ok(())
    }

    /// Totals start each round at zero, so that the round ends with just what it adds.
    fn round(
        &mut self,
        condition: Option<Id>,
        body: &'p [Stmt],
        Names { carried, totals, counters }: &Names,
        span: Span,
    ) -> Solved<()> {
        for &(slot, var) in carried {
            self.vars[var as usize].born = self.now();
            self.bind(slot, Term::Var(var));
        }
        for &(slot, _) in totals {
            self.bind(slot, Term::Const(0));
        }
        if let Some(condition) = condition {
            let selector = self.number(condition)?;
            let leave = Block { frees: Vec::new(), steps: vec![Step::new(Action::Exit, span)] };
            let arms = vec![leave, Block::default()];
            self.emit(Step::new(Action::Branch { selector, arms, outs: Vec::new() }, span));
        }
        self.statements(body)?;
        if !self.ended {
            // Pools are drawn while the variables that they read still have this round's values.
            self.place_pools(self.blocks.len() - 1);
            counters.iter().for_each(|counter| self.split(counter, span));
            self.pass_on(&[&carried[..], totals].concat(), span);
        }
        Ok(())
    }

    /// Adds a counter's rise in this round to its total, and holds what is carried at the ceiling.
    fn split(&mut self, counter: &Counter, span: Span) {
        let now = self.slots[&counter.slot].clone();
        let term = Term::binary(Binary::Subtract, now.clone(), Term::Var(counter.carried), span);
        self.emit(Step::new(Action::Set { var: counter.total, term, optional: true }, span));
        let held = Term::binary(Binary::Min, now, Term::Const(counter.ceiling), span);
        let held = self.atom(held, span);
        self.bind(counter.slot, held);
    }

    /// Sets the loop's variables for the next round, all at once, since two may swap values.
    fn pass_on(&mut self, names: &[(Slot, Var)], span: Span) {
        let mut sets = Vec::new();
        for &(slot, var) in names {
            match self.slots[&slot].clone() {
                Term::Var(from) if from == var => {}
                Term::Var(from) if names.iter().any(|name| name.1 == from) => {
                    let copy = self.new_var(false);
                    self.emit(Step::set(copy, Term::Var(from), span));
                    sets.push(Step::set(var, Term::Var(copy), span));
                }
                term => sets.push(Step::set(var, term, span)),
            }
        }
        sets.into_iter().for_each(|step| self.emit(step));
    }
}
