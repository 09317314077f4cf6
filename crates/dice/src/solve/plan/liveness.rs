//! Works backward through a plan, marking where each variable is last needed.
//!
//! Forgetting a variable merges the rows that differed only in it, which keeps tables small.

use super::groups::Draws;
use super::{Action, Block, Chance, Draw, Loop, Operator, Planning, Step, Term, Var};
use crate::code::Op;
use crate::solve::meter::Solved;

/// A set of variables, in rising order.
#[derive(Clone, Default)]
struct Vars(Vec<Var>);

impl Vars {
    fn has(&self, var: &Var) -> bool {
        self.0.binary_search(var).is_ok()
    }

    fn add(&mut self, vars: &[Var]) {
        for var in vars {
            if let Err(index) = self.0.binary_search(var) {
                self.0.insert(index, *var);
            }
        }
    }

    fn remove(&mut self, vars: &[Var]) {
        for var in vars {
            if let Ok(index) = self.0.binary_search(var) {
                self.0.remove(index);
            }
        }
    }

    /// Those of some variables that are not in the set.
    fn lacking(&self, vars: &[Var]) -> Vec<Var> {
        vars.iter().copied().filter(|var| !self.has(var)).collect()
    }
}

pub(super) fn mark(body: &mut Block, mut draws: Draws, planning: &mut Planning<'_>) -> Solved<()> {
    fill_places(body, &mut draws);
    block(body, &mut Vars::default(), planning)
}

fn fill_places(block: &mut Block, draws: &mut Draws) {
    block.steps.retain_mut(|step| {
        match &mut step.action {
            Action::Pending(view) => match draws[*view].take() {
                Some(draw) => step.action = Action::Draw(draw),
                None => return false,
            },
            Action::Branch { arms, .. } => arms.iter_mut().for_each(|arm| fill_places(arm, draws)),
            Action::Loop(planned) => fill_places(&mut planned.body, draws),
            _ => {}
        }
        true
    });
}

impl Step {
    /// Visits every part of the step's own terms.
    pub(super) fn walk_terms(&self, visit: &mut impl FnMut(&Term)) {
        match &self.action {
            Action::Set { term, .. }
            | Action::Check { term, .. }
            | Action::Branch { selector: term, .. } => {
                term.walk(visit);
            }
            Action::Draw(draw) => {
                draw.params.iter().chain(&draw.copies).for_each(|term| term.walk(visit))
            }
            Action::Loop(planned) => planned.count.iter().for_each(|term| term.walk(visit)),
            Action::Return(vars) => vars.iter().for_each(|&var| visit(&Term::Var(var))),
            Action::Pending(_) | Action::Exit => {}
        }
    }
}

impl Block {
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Step)) {
        for step in &self.steps {
            visit(step);
            match &step.action {
                Action::Branch { arms, .. } => arms.iter().for_each(|arm| arm.walk(visit)),
                Action::Loop(planned) => planned.body.walk(visit),
                _ => {}
            }
        }
    }
}

/// Takes `live` from what is needed after the block to what is needed before it.
fn block(block: &mut Block, live: &mut Vars, planning: &mut Planning<'_>) -> Solved<()> {
    let mut kept = Vec::with_capacity(block.steps.len());
    while let Some(mut step) = block.steps.pop() {
        planning.meter.spend(100 + live.0.len())?;
        if matches!(&step.action, Action::Set { var, optional: true, .. } if !live.has(var)) {
            continue;
        }
        if let Action::Loop(planned) = &mut step.action {
            let returns = around(planned, live, planning)?;
            if planned.count.is_some() && planned.carried.is_empty() && !returns {
                step.action = independent_rounds(planned, planning.next_draw());
            }
        }
        mark_step(&mut step, live, planning)?;
        kept.push(step);
    }
    kept.reverse();
    block.steps = kept;
    Ok(())
}

fn mark_step(step: &mut Step, live: &mut Vars, planning: &mut Planning<'_>) -> Solved<()> {
    let (mut reads, mut cost) = (Vars::default(), 0);
    step.walk_terms(&mut |term| {
        cost += 3;
        match term {
            Term::Var(var) => reads.add(&[*var]),
            Term::Apply(application) => {
                if let Operator::Arm(ranges) = &application.operator {
                    cost += ranges.len();
                }
            }
            Term::Const(_) => {}
        }
    });
    let outs: &[Var] = match &mut step.action {
        Action::Set { var, .. } => std::slice::from_ref(var),
        Action::Draw(draw) => &draw.outs,
        Action::Loop(planned) => {
            reads.add(&planned.reads);
            reads.add(&planned.carried);
            &planned.totals
        }
        Action::Branch { arms, outs, .. } => {
            outs.retain(|var| live.has(var));
            step.frees = branch(arms, &reads, live, planning)?;
            (step.reads, step.cost) = (reads.0, cost);
            return Ok(());
        }
        Action::Exit | Action::Return(_) => {
            live.0.clear();
            &[]
        }
        Action::Check { .. } | Action::Pending(_) => &[],
    };
    step.frees = live.lacking(&reads.0);
    step.frees.extend(live.lacking(outs));
    live.remove(outs);
    live.add(&reads.0);
    (step.reads, step.cost) = (reads.0, cost);
    Ok(())
}

/// Gives the variables that are needed before the branch but not after it.
fn branch(
    arms: &mut [Block],
    reads: &Vars,
    live: &mut Vars,
    planning: &mut Planning<'_>,
) -> Solved<Vec<Var>> {
    let (mut before, mut needs) = (reads.clone(), Vec::with_capacity(arms.len()));
    let _room = planning.meter.lease(8 * arms.len() * live.0.len())?;
    for arm in arms.iter_mut() {
        let mut needed = live.clone();
        block(arm, &mut needed, planning)?;
        before.add(&needed.0);
        needs.push(needed);
    }
    planning.meter.spend(30 * arms.len() * before.0.len())?;
    for (arm, needed) in arms.iter_mut().zip(needs) {
        arm.frees = needed.lacking(&before.0);
    }
    let frees = live.lacking(&before.0);
    *live = before;
    Ok(frees)
}

/// Drops what a loop need not carry, and finds what it reads. Tells whether it can return.
fn around(planned: &mut Loop, live: &Vars, planning: &mut Planning<'_>) -> Solved<bool> {
    let (mut read, mut largest, mut steps) = (Vars::default(), 0, 0);
    let (mut returns, mut calls) = (false, false);
    let mut note = |value: i64| largest = value.unsigned_abs().max(largest);
    planned.body.walk(&mut |step| {
        steps += 1;
        returns |= matches!(step.action, Action::Return(_));
        calls |=
            matches!(&step.action, Action::Draw(draw) if matches!(draw.source, Chance::Routine(_)));
        step.walk_terms(&mut |term| match term {
            Term::Var(var) if planned.carried.contains(var) => read.add(&[*var]),
            Term::Const(value) => note(*value),
            Term::Apply(application) => {
                if let Operator::Arm(ranges) = &application.operator {
                    let ends = ranges.iter().filter(|range| range.0 > i64::MIN);
                    ends.for_each(|&(lo, hi, _)| [lo, hi].into_iter().for_each(&mut note));
                }
            }
            Term::Var(_) => {}
        });
    });
    if calls {
        steps += planning.program.code.nodes.len() / 30;
        for node in &planning.program.code.nodes {
            if let Op::Const(value) = node.op {
                note(value);
            }
        }
    }
    planning.meter.spend(100 * steps)?;
    planned.largest = largest;
    planned.carried.retain(|var| live.has(var) || read.has(var));
    planned.totals.retain(|var| live.has(var));
    let mut needed = Vars::default();
    needed.add(&planned.carried);
    needed.add(&planned.totals);
    block(&mut planned.body, &mut needed, planning)?;
    needed.remove(&planned.carried);
    needed.remove(&planned.totals);
    planned.reads = needed.0;
    Ok(returns)
}

/// A `repeat` that carries nothing from round to round is the sum of so many draws.
fn independent_rounds(planned: &mut Loop, id: i64) -> Action {
    Action::Draw(Box::new(Draw {
        id,
        source: Chance::Round(std::mem::take(&mut planned.body)),
        params: planned.reads.iter().map(|&var| Term::Var(var)).collect(),
        copies: planned.count.take(),
        outs: std::mem::take(&mut planned.totals),
    }))
}
