//! Turns statements into steps, keeping track of what each slot stands for.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_text::Span;

use super::pools::{Named, Pools};
use super::reads::Reads;
use super::{Action, Block, Complaint, Operator, Plan, Routine, Step, Term, Var, liveness};
use crate::Program;
use crate::code::{Code, Id, PoolSlot, Slot, Stmt};
use crate::solve::meter::{Cause, Lease, Meter, Solved};

/// How deep branches may nest. Only a ladder of conditions that each throw dice comes near it.
const DEEPEST: usize = 3000;

/// Makes the plans of one solve.
pub(in crate::solve) struct Planning<'p> {
    pub(super) program: &'p Program,
    pub(super) meter: Meter,
    pub(super) draws: i64,
}

/// A point in the plan: the depth of a block that is still open, and how many of its steps are done.
pub(super) type Moment = (usize, usize);

pub(super) struct VarInfo {
    /// From when it has its value.
    pub(super) born: Moment,
    pub(super) random: bool,
}

pub(super) struct Planner<'a, 'p> {
    pub(super) planning: &'a mut Planning<'p>,
    pub(super) code: &'p Code,
    /// The open blocks, outermost first.
    pub(super) blocks: Vec<Block>,
    pub(super) vars: Vec<VarInfo>,
    /// What each slot stands for here: a constant or a variable.
    pub(super) slots: FxHashMap<Slot, Term>,
    /// What slots stood for before, so that a block's changes can be undone.
    trail: Vec<(Slot, Option<Term>)>,
    pub(super) pools: Pools,
    /// How many loops are open.
    pub(super) loops: usize,
    /// How many times over the text in hand is being written out, by unrolling and inlining.
    pub(super) copies: i64,
    /// How many `return`s and `require`s have gone by. No error may be moved in front of one.
    pub(super) barriers: usize,
    /// Whether the block in hand has left for good.
    pub(super) ended: bool,
    pub(super) width: usize,
    /// Whether the result has one more column, which says whether all that was given was so.
    is_conditional: bool,
    room: Lease,
}

/// A block that has been planned but not yet made part of a step.
pub(super) struct Arm {
    pub(super) block: Block,
    pub(super) ended: bool,
    /// The slots from outside that it changes, and what they then stand for.
    pub(super) changes: BTreeMap<Slot, Term>,
}

impl<'p> Planning<'p> {
    pub(in crate::solve) fn new(program: &'p Program, meter: Meter) -> Self {
        Self { program, meter, draws: 0 }
    }

    /// Hopes that no pool need be listed, and plans again for as long as that proves wrong.
    /// Gives nothing for a roll that is better walked through.
    pub(in crate::solve) fn plan(
        &mut self,
        routine: Routine,
        args: &[i64],
    ) -> Solved<Option<Plan>> {
        let mut held = FxHashSet::default();
        loop {
            let mut planner = Planner::new(self, held);
            planner.routine(routine, args)?;
            let draws = planner.gather_pools()?;
            if let Routine::Roll(roll) = routine
                && planner.is_face_by_face(roll, draws.as_ref())
            {
                return Ok(None);
            }
            if let Some(draws) = draws {
                let (vars, width) = (planner.vars.len(), planner.width);
                let mut body = planner.blocks.remove(0);
                drop(planner);
                liveness::mark(&mut body, draws, self)?;
                return Ok(Some(Plan { body, vars, width }));
            }
            held = planner.pools.held;
        }
    }

    pub(super) fn next_draw(&mut self) -> i64 {
        self.draws += 1;
        self.draws
    }
}

impl Step {
    pub(super) fn new(action: Action, span: Span) -> Self {
        Self { action, span, reads: Vec::new(), frees: Vec::new(), cost: 0 }
    }

    pub(super) fn set(var: Var, term: Term, span: Span) -> Self {
        Self::new(Action::Set { var, optional: term.is_atom(), term }, span)
    }
}

impl<'a, 'p> Planner<'a, 'p> {
    fn new(planning: &'a mut Planning<'p>, held: FxHashSet<PoolSlot>) -> Self {
        Self {
            code: &planning.program.code,
            room: planning.meter.empty_lease(),
            planning,
            blocks: vec![Block::default()],
            vars: Vec::new(),
            slots: FxHashMap::default(),
            trail: Vec::new(),
            pools: Pools { held, ..Pools::default() },
            loops: 0,
            copies: 1,
            barriers: 0,
            ended: false,
            width: 1,
            is_conditional: false,
        }
    }

    fn routine(&mut self, routine: Routine, args: &[i64]) -> Solved<()> {
        let code = self.code;
        let mut args = args.iter().map(|&value| Term::Const(value));
        match routine {
            Routine::Roll(roll) => {
                let body = &code.rolls[roll.index()];
                self.width = self.planning.program.signature(roll).result.width();
                self.is_conditional = body.conditional;
                self.slots.extend((body.params..).zip(args));
                self.statements(&body.block)?;
            }
            Routine::Value(body) => {
                let reads = Reads::of(code, body);
                self.width = code[body].width as usize;
                self.slots.extend(reads.slots.into_keys().zip(&mut args));
                self.pools.named.extend(reads.pools.into_iter().zip(args.map(Named::Held)));
                self.result(body)?;
            }
        }
        self.place_pools(0);
        self.width += usize::from(self.is_conditional);
        Ok(())
    }

    /// Counts the work and memory of planning so many expressions.
    pub(super) fn spend(&mut self, expressions: usize) -> Solved<()> {
        self.room.grow(200 * expressions)?;
        self.planning.meter.spend(250 * expressions)
    }

    pub(super) fn now(&self) -> Moment {
        (self.blocks.len() - 1, self.blocks.last().map_or(0, |block| block.steps.len()))
    }

    pub(super) fn emit(&mut self, step: Step) {
        let depth = self.blocks.len() - 1;
        self.blocks[depth].steps.push(step);
    }

    /// A variable that the next step will set.
    pub(super) fn new_var(&mut self, random: bool) -> Var {
        let (depth, done) = self.now();
        self.vars.push(VarInfo { born: (depth, done + 1), random });
        self.vars.len() as Var - 1
    }

    pub(super) fn is_random(&self, term: &Term) -> bool {
        term.vars().iter().any(|&var| self.vars[var as usize].random)
    }

    pub(super) fn variable(&mut self, term: Term, span: Span) -> Var {
        if let Term::Var(var) = term {
            return var;
        }
        let var = self.new_var(self.is_random(&term));
        self.emit(Step::set(var, term, span));
        var
    }

    /// Works a term out now, unless it is a constant or a variable already.
    pub(super) fn atom(&mut self, term: Term, span: Span) -> Term {
        if term.is_atom() { term } else { Term::Var(self.variable(term, span)) }
    }

    pub(super) fn check(&mut self, term: &Term, complaint: Complaint, span: Span) {
        let bounds = match complaint {
            Complaint::None => (i64::MIN, i64::MAX),
            Complaint::Argument(roll, index) => {
                self.planning.program.signature(roll).params[index as usize].bounds
            }
            Complaint::Negative(_) => (0, i64::MAX),
            Complaint::EmptyPool | Complaint::Require(_) => (1, 1),
        };
        if !matches!(*term, Term::Const(value) if bounds.0 <= value && value <= bounds.1) {
            self.emit(Step::new(Action::Check { term: term.clone(), bounds, complaint }, span));
        }
    }

    /// Raises a term's errors here, though its value is used elsewhere or not at all.
    pub(super) fn raise_errors(&mut self, term: &Term, span: Span) {
        if !term.is_atom() {
            self.check(term, Complaint::None, span);
        }
    }

    pub(super) fn bind(&mut self, slot: Slot, atom: Term) {
        self.trail.push((slot, self.slots.insert(slot, atom)));
    }

    /// Plans an inner block, and then forgets what it did to slots.
    pub(super) fn arm<T>(&mut self, plan: impl FnOnce(&mut Self) -> Solved<T>) -> Solved<(Arm, T)> {
        if self.blocks.len() > DEEPEST {
            let message = "this has too many `else if`s that each throw dice";
            return Err(Cause::Failed(crate::Diagnostic::new(message)).stop());
        }
        let start = self.trail.len();
        self.blocks.push(Block::default());
        let result = plan(self)?;
        self.place_pools(self.blocks.len() - 1);
        let mut changes = BTreeMap::new();
        for (slot, before) in self.trail.drain(start..).rev() {
            let after = match before {
                Some(before) => self.slots.insert(slot, before),
                None => self.slots.remove(&slot),
            };
            changes.entry(slot).or_insert(after.unwrap_or(Term::Const(0)));
        }
        changes.retain(|slot, after| self.slots.get(slot).is_some_and(|before| before != after));
        let (block, ended) =
            (self.blocks.pop().unwrap_or_default(), std::mem::take(&mut self.ended));
        Ok((Arm { block, ended, changes }, result))
    }

    pub(super) fn statements(&mut self, block: &'p [Stmt]) -> Solved<()> {
        for statement in block {
            if self.ended {
                break;
            }
            match statement {
                Stmt::Set(first, value) => self.assign(*first, *value)?,
                Stmt::Hold(slot, pool) => self.name_pool(*slot, *pool)?,
                Stmt::If(rungs, otherwise) => self.ladder(rungs, otherwise)?,
                Stmt::Repeat(count, body) => self.repeat(*count, body)?,
                Stmt::While(condition, body) => self.go_round(*condition, body)?,
                Stmt::Require(condition, message) => {
                    let (term, span) = (self.number(*condition)?, self.code[*condition].span);
                    self.barriers += usize::from(term != Term::Const(1));
                    self.check(&term, Complaint::Require(message.clone()), span);
                }
                Stmt::Return(value) => self.result(*value)?,
                Stmt::Given(condition) => self.given(*condition)?,
                Stmt::Store(..) | Stmt::For { .. } | Stmt::Ask(_) => {
                    unreachable!("rolls with lists or choices are walked through")
                }
            }
        }
        Ok(())
    }

    fn assign(&mut self, first: Slot, value: Id) -> Solved<()> {
        for (slot, term) in (first..).zip(self.value(value)?) {
            let atom = self.atom(term, self.code[value].span);
            self.bind(slot, atom);
        }
        Ok(())
    }

    fn result(&mut self, value: Id) -> Solved<()> {
        let mut terms = self.value(value)?;
        terms.extend(self.is_conditional.then_some(Term::Const(1)));
        self.leave(terms, self.code[value].span)
    }

    fn given(&mut self, condition: Id) -> Solved<()> {
        let (selector, span) = (self.number(condition)?, self.code[condition].span);
        let nothing = vec![Term::Const(0); self.width + 1];
        let arms = vec![self.arm(|it| it.leave(nothing, span))?.0, self.arm(|_| Ok(()))?.0];
        self.branch(selector, arms, span)
    }

    fn leave(&mut self, terms: impl IntoIterator<Item = Term>, span: Span) -> Solved<()> {
        let vars = terms.into_iter().map(|term| self.variable(term, span)).collect();
        self.place_pools(0);
        self.emit(Step::new(Action::Return(vars), span));
        self.barriers += 1;
        self.ended = true;
        Ok(())
    }

    /// Rungs share one branch for as long as their conditions need no steps of their own.
    fn ladder(&mut self, rungs: &'p [(Id, Vec<Stmt>)], otherwise: &'p [Stmt]) -> Solved<()> {
        let (mut conditions, mut blocks) = (Vec::new(), Vec::new());
        let (mut rest, mut last) = (rungs, otherwise);
        while let [(condition, block), after @ ..] = rest {
            if !conditions.is_empty() && !self.is_plain(*condition) {
                break;
            }
            rest = after;
            match if conditions.is_empty() {
                self.number(*condition)?
            } else {
                self.plain(*condition)?
            } {
                Term::Const(0) => {}
                Term::Const(_) => (rest, last) = (&[], block),
                term => {
                    conditions.push(term);
                    blocks.push(block);
                }
            }
        }
        if conditions.is_empty() {
            return self.statements(last);
        }
        let span = self.code[rungs[0].0].span;
        let mut arms = Vec::with_capacity(blocks.len() + 1);
        for block in blocks {
            arms.push(self.arm(|planner| planner.statements(block))?.0);
        }
        arms.push(self.arm(|planner| planner.ladder(rest, last)).map_err(|stop| stop.at(span))?.0);
        self.branch(Term::apply(Operator::First, conditions, span), arms, span)
    }

    /// Each slot that some arm changes gets a new variable, which every arm sets.
    fn branch(&mut self, selector: Term, mut arms: Vec<Arm>, span: Span) -> Solved<()> {
        arms.iter_mut().filter(|arm| arm.ended).for_each(|arm| arm.changes.clear());
        let changed = arms.iter().flat_map(|arm| arm.changes.keys()).copied();
        let changed: Vec<Slot> = changed.sorted_unstable().dedup().collect();
        self.spend(changed.len() * arms.len())?;
        let mut outs = Vec::with_capacity(changed.len());
        for slot in changed {
            let var = self.new_var(true);
            for arm in arms.iter_mut().filter(|arm| !arm.ended) {
                let term = arm.changes.remove(&slot).unwrap_or_else(|| self.slots[&slot].clone());
                arm.block.steps.push(Step::set(var, term, span));
            }
            self.bind(slot, Term::Var(var));
            outs.push(var);
        }
        self.ended = arms.iter().all(|arm| arm.ended);
        let arms = arms.into_iter().map(|arm| arm.block).collect();
        self.emit(Step::new(Action::Branch { selector, arms, outs }, span));
        Ok(())
    }
}
