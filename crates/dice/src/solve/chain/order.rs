//! Orders a finite chain, so that probability only ever flows forward or round a cycle.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::Chain;
use super::explore::Trend;
use super::moves::Moves;
use crate::fault::Fault;
use crate::solve::algebra::Weight;
use crate::solve::meter::Solved;

/// States that can all reach each other. Moves lead only to components of a lower height.
pub(super) struct Component {
    pub(super) height: i128,
    /// In rising order.
    pub(super) states: SmallVec<[u32; 4]>,
}

const UNSEEN: u32 = u32::MAX;

/// What Tarjan's search knows of a state.
#[derive(Clone, Copy)]
struct Mark {
    number: u32,
    /// The lowest number that it is known to reach, among states with no component yet.
    low: u32,
    height: u32,
    done: bool,
    /// Whether it has a way out of its component.
    leaks: bool,
}

impl<W: Weight> Chain<'_, '_, W> {
    /// Highest first. If each value only ever moves one way, there are no cycles, and the distance
    /// that the values have left to go orders the states without a look at any move.
    pub(super) fn components(&mut self, trend: &Trend) -> Solved<Vec<Component>> {
        let mut components = if trend.contains(&(true, true)) {
            self.search()?
        } else {
            let part = |(&value, &(rises, _)): (&i64, &(bool, bool))| {
                if rises { -i128::from(value) } else { value.into() }
            };
            let height = |state| self.states.row(state).iter().zip(trend).map(part).sum();
            let alone =
                |state| Component { height: height(state), states: smallvec![state as u32] };
            (0..self.states.len()).map(alone).collect()
        };
        components.sort_by_key(|component| std::cmp::Reverse(component.height));
        Ok(components)
    }

    /// Tarjan's search for strongly connected components, with its own stack.
    pub(super) fn search(&mut self) -> Solved<Vec<Component>> {
        let unseen = Mark { number: UNSEEN, low: 0, height: 0, done: false, leaks: false };
        let mut marks = vec![unseen; self.states.len()];
        let (mut components, mut open, mut numbered) = (Vec::new(), Vec::new(), 0);
        let mut path: Vec<(usize, Rc<Moves<W>>, usize)> = Vec::new();
        for root in 0..marks.len() {
            let mut next = Some(root).filter(|&root| marks[root].number == UNSEEN);
            loop {
                if let Some(state) = next.take() {
                    let moves = self.moves(state, false)?;
                    self.room.meter.spend(50 + 3 * moves.targets.len())?;
                    marks[state] =
                        Mark { number: numbered, low: numbered, leaks: moves.leaks(), ..unseen };
                    numbered += 1;
                    open.push(state as u32);
                    path.push((state, moves, 0));
                }
                let Some((state, moves, edge)) = path.last_mut() else { break };
                next = follow(*state, &moves.targets, edge, &mut marks);
                if next.is_none() {
                    if marks[*state].low == marks[*state].number {
                        components.push(close(*state, &mut open, &mut marks)?);
                    }
                    path.pop();
                }
            }
        }
        Ok(components)
    }
}

/// Takes in a state's moves from `edge` on, stopping at one that leads somewhere unseen.
fn follow(state: usize, targets: &[u32], edge: &mut usize, marks: &mut [Mark]) -> Option<usize> {
    while let Some(&target) = targets.get(*edge) {
        let (there, here) = (marks[target as usize], &mut marks[state]);
        if there.number == UNSEEN {
            return Some(target as usize);
        } else if there.done {
            (here.height, here.leaks) = (here.height.max(there.height + 1), true);
        } else {
            here.low = here.low.min(there.low);
        }
        *edge += 1;
    }
    None
}

fn close(root: usize, open: &mut Vec<u32>, marks: &mut [Mark]) -> Solved<Component> {
    let start = open.iter().rposition(|&state| state as usize == root).unwrap_or(0);
    let mut states: SmallVec<[u32; 4]> = open.drain(start..).collect();
    states.sort_unstable();
    if !states.iter().any(|&state| marks[state as usize].leaks) {
        return Err(Fault::EndlessLoop.into());
    }
    let height = states.iter().map(|&state| marks[state as usize].height).max().unwrap_or(0);
    for &state in &states {
        (marks[state as usize].height, marks[state as usize].done) = (height, true);
    }
    Ok(Component { height: height.into(), states })
}
