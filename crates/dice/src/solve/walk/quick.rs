//! The commonest steps of a route, in a form that is quick to run.
//!
//! Each has the place of its step. It may also do the work of those that follow, and go on past them.

use super::route::{Do, Route, Rule, Step};
use crate::arithmetic::{Binary, Compare};
use crate::code::End;

#[derive(Clone, Copy)]
pub(super) struct Quick {
    pub(super) kind: Kind,
    /// A bit each for less, equal and greater, which is set if its comparison then holds.
    truths: u8,
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) to: u32,
    pub(super) next: u32,
    pub(super) jump: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Move,
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Compare,
    /// Compares, and jumps unless that holds.
    Branch,
    Unless,
    Within,
    /// Goes back to the start of a loop.
    Round,
    NotNegative,
    /// Counts the items that are equal to a number.
    Showing,
    Size,
    Sum,
    /// Of one bag.
    Next(End),
    /// Copies or sorts a bag, which is no work if it is all known and sorted.
    Copy,
    Other,
}

impl Quick {
    #[inline(always)]
    pub(super) fn holds(&self, left: i64, right: i64) -> bool {
        self.truths >> (u8::from(left >= right) + u8::from(left > right)) & 1 != 0
    }
}

/// Every step of a route whose live registers are known.
pub(super) fn of(route: &Route) -> Vec<Quick> {
    let steps = &route.steps;
    // The first step that does anything, from each on.
    let mut useful = Vec::from_iter(0..=steps.len());
    for (at, step) in steps.iter().enumerate().rev() {
        useful[at] = match (&step.op, step.jump) {
            (Do::Jump, Some(to)) if to > at => useful[to],
            (Do::Move, _) if !route.is_live(at + 1, step.to) => useful[at + 1],
            _ => at,
        };
    }
    let quick = |at: usize| {
        let step = &steps[at];
        let (mut kind, mut to, mut next) = (kind(step, at), step.to, useful[at + 1]);
        let mut jump = step.jump.map_or(next, |to| useful[to]);
        let gives_a_number =
            step.width() == 1 && step.jump.is_none() && !matches!(kind, Kind::Copy | Kind::Other);
        while let Some(after) =
            steps.get(next).filter(|it| gives_a_number && it.ins.first() == Some(&to))
        {
            match (&after.op, after.jump) {
                (Do::Move, _) if !route.is_live(next + 1, to) => to = after.to,
                (Do::Unless, Some(other)) if kind == Kind::Compare => {
                    (kind, jump) = (Kind::Branch, useful[other])
                }
                _ => break,
            }
            next = useful[next + 1];
            if kind == Kind::Branch {
                break;
            }
        }
        let truths = match step.op {
            Do::Binary(Binary::Compare(it)) => {
                (0..3).map(|left| u8::from(it.holds(left, 1)) << left).sum()
            }
            _ => 0,
        };
        let [left, right] = [0, 1].map(|place| step.ins.get(place).map_or(0, |&it| it as u32));
        Quick { kind, truths, left, right, to: to as u32, next: next as u32, jump: jump as u32 }
    };
    (0..steps.len()).map(quick).collect()
}

fn kind(step: &Step, at: usize) -> Kind {
    match step.op {
        Do::Move => Kind::Move,
        Do::Binary(Binary::Add) => Kind::Add,
        Do::Binary(Binary::Subtract) => Kind::Subtract,
        Do::Binary(Binary::Multiply) => Kind::Multiply,
        Do::Binary(Binary::Min) => Kind::Min,
        Do::Binary(Binary::Max) => Kind::Max,
        Do::Binary(Binary::Compare(_)) => Kind::Compare,
        Do::Unless => Kind::Unless,
        Do::Jump if step.jump <= Some(at) => Kind::Round,
        Do::Within(..) => Kind::Within,
        Do::Sum => Kind::Sum,
        Do::Next(from) if step.ins.len() == 2 => Kind::Next(from),
        Do::Check(Rule::NotNegative(_)) => Kind::NotNegative,
        Do::Count(Compare::Equal) => Kind::Showing,
        Do::Size => Kind::Size,
        Do::Copy | Do::Sort => Kind::Copy,
        _ => Kind::Other,
    }
}
