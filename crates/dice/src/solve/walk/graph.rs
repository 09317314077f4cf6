//! Every state that a walk can be in, and the ways from one to another.

use super::machine::{Halt, Machine};
use super::needs::Forgetting;
use super::route::{Do, Regs};
use super::states::States;
use super::totals::Totals;
use crate::arithmetic::Binary;
use crate::solve::algebra::Weight;
use crate::solve::meter::{Lease, Solved};

/// A target from here on is an end, and this much less is its number.
pub(super) const END: u32 = 1 << 31;

/// The target for what is left open.
pub(super) const CUT: u32 = u32::MAX;

/// The numbers of the odds of a state with one way on, and of one that has not been explored.
pub(super) const CERTAIN: u32 = 0;
pub(super) const UNEXPLORED: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub(super) odds: u32,
    /// Where its targets begin.
    first: u32,
    count: u32,
    /// If it is a choice, the place of the player who makes it, and the way that he takes.
    pub(super) choice: Option<(u16, u32)>,
}

/// State 0 is the start.
pub(super) struct Graph {
    pub(super) states: States,
    pub(super) ends: States,
    /// One for each state that has been explored.
    pub(super) forks: Vec<Fork>,
    targets: Vec<u32>,
    /// If totals are taken out of the states, what each way adds to the result.
    totals: Option<Totals>,
    gains: Vec<i64>,
    /// How many forks lie on the shortest way to the states that are explored next.
    pub(super) depth: usize,
    forgetting: Forgetting,

    room: Lease,
}

impl Graph {
    pub(super) fn new<W: Weight>(machine: &Machine<W>, totals: Option<Totals>) -> Self {
        let route = machine.route;
        let mut graph = Self {
            states: States::new(),
            ends: States::new(),
            forks: Vec::new(),
            targets: Vec::new(),
            totals,
            gains: Vec::new(),
            depth: 0,
            forgetting: Forgetting::new(route),

            room: machine.solver.algebra.meter.empty_lease(),
        };
        graph.state(machine, 0);
        graph
    }

    pub(super) fn is_whole(&self) -> bool {
        self.forks.len() == self.states.len()
    }

    /// States, ends and the cut have a row each in a table of them all, in that order.
    pub(super) fn rows(&self) -> usize {
        self.states.len() + self.ends.len() + 1
    }

    #[inline]
    pub(super) fn row(&self, target: u32) -> usize {
        match target {
            ..END => target as usize,
            CUT => self.rows() - 1,
            _ => self.states.len() + (target - END) as usize,
        }
    }

    pub(super) fn way_count(&self) -> usize {
        self.targets.len()
    }

    #[inline(always)]
    pub(super) fn fork(&self, state: u32) -> Fork {
        let unexplored = Fork { odds: UNEXPLORED, first: 0, count: 0, choice: None };
        self.forks.get(state as usize).copied().unwrap_or(unexplored)
    }

    /// Every way on from a state.
    #[inline(always)]
    pub(super) fn ways(&self, state: u32) -> &[u32] {
        let Fork { first, count, .. } = self.fork(state);
        &self.targets[first as usize..][..count as usize]
    }

    pub(super) fn has_gains(&self) -> bool {
        self.totals.is_some()
    }

    #[inline]
    pub(super) fn gains(&self, state: u32) -> &[i64] {
        let Fork { first, count, .. } = self.fork(state);
        &self.gains[first as usize..][..count as usize]
    }

    /// The ways on that are taken, and the number of their odds.
    #[inline(always)]
    pub(super) fn taken(&self, state: u32) -> (&[u32], u32) {
        match self.fork(state) {
            Fork { choice: Some((_, way)), .. } => {
                (std::slice::from_ref(&self.ways(state)[way as usize]), CERTAIN)
            }
            Fork { odds, .. } => (self.ways(state), odds),
        }
    }

    /// Explores the states that are one fork further on.
    pub(super) fn deepen<W: Weight>(&mut self, machine: &mut Machine<W>) -> Solved<()> {
        self.depth += 1;
        (self.forks.len()..self.states.len()).try_for_each(|state| {
            self.explore(machine, state)?;
            // This allows for what ordering and solving the graph keep for each state.
            let states = self.states.bytes() + self.ends.bytes() + 100 * self.rows();
            self.room.resize(states + 6 * self.targets.len() + 12 * self.gains.len())
        })
    }

    /// Puts a state's values in the registers, and gives its step.
    #[inline(always)]
    pub(super) fn load<W>(&self, machine: &mut Machine<W>, state: usize) -> usize {
        let (at, regs) = (self.states.step(state), &mut machine.regs[..]);
        machine.route.live[at]
            .iter()
            .zip(self.states.row(state))
            .for_each(|(&reg, &value)| regs[reg] = value);
        machine.owed = None;
        at
    }

    fn explore<W: Weight>(&mut self, machine: &mut Machine<W>, state: usize) -> Solved<()> {
        let (start, first) = (self.load(machine, state), self.targets.len() as u32);
        let (at, halt, has_moved) = machine.run(start)?;
        let step = &machine.route.steps[at];
        let ((outs, odds), next): ((Regs, _), _) = match halt {
            Halt::Split(bag, group, test) if !has_moved => {
                (machine.split(at, bag, group, test)?, at)
            }
            Halt::Fork if !has_moved => (machine.fork(at)?, step.jump.unwrap_or(at + 1)),
            halt => {
                let target = self.target(machine, at, &halt)?;
                self.targets.push(target);
                self.forks.push(Fork { odds: CERTAIN, first, count: 1, choice: None });
                return Ok(());
            }
        };
        let count = machine.walks.odds[odds as usize].values.len() / outs.len();
        let mut choice = None;
        if let (Do::Ask(_), Halt::Fork) = (&step.op, halt) {
            let body =
                machine.route.roll.map(|roll| &machine.solver.program.code.rolls[roll.index()]);
            let place = body.expect("only rolls ask").place_of(machine.regs[step.ins[0]]);
            choice = Some((
                place
                    .map_err(|fault| Box::<crate::solve::meter::Stop>::from(fault).at(step.span))?
                    as u16,
                0,
            ));
        }
        self.room.meter.foresee(0.0, (count * (150 + 8 * machine.route.live[at].len())) as f64)?;
        self.room
            .meter
            .spend(30 + count * (self.states.cost() + 2 * machine.route.live[at].len()))?;
        let deck = matches!(step.op, Do::Draw).then(|| step.ins[0]);
        for outcome in 0..count {
            self.load(machine, state);
            let values = &machine.walks.odds[odds as usize].values[outcome * outs.len()..];
            outs.iter().zip(values).for_each(|(&reg, &value)| machine.regs[reg] = value);
            machine.owed = deck.filter(|&it| machine.regs[it] < 0).map(|it| (it, odds, outcome));
            let (at, halt, _) = machine.run(next)?;
            let target = self.target(machine, at, &halt)?;
            self.targets.push(target);
        }
        self.forks.push(Fork { odds, first, count: count as u32, choice });
        Ok(())
    }

    #[inline(always)]
    fn target<W: Weight>(
        &mut self,
        machine: &mut Machine<W>,
        at: usize,
        halt: &Halt,
    ) -> Solved<u32> {
        if let Some(totals) = &self.totals {
            let mut gain = 0;
            for &(reg, times) in &totals[at] {
                gain = Binary::Add.apply(
                    gain,
                    Binary::Multiply.apply(std::mem::take(&mut machine.regs[reg]), times)?,
                )?;
            }
            self.gains.push(if let Halt::Return = halt {
                machine.regs[machine.route.steps[at].ins[0]]
            } else {
                gain
            });
        }
        match halt {
            Halt::Cut => Ok(CUT),
            Halt::Return => {
                let (ins, regs) = (&machine.route.steps[at].ins, &machine.regs);
                let first = if self.has_gains() { 0 } else { regs[ins[0]] };
                Ok(END
                    + self.ends.intern(
                        0,
                        std::iter::once(first).chain(ins[1..].iter().map(|&reg| regs[reg])),
                    ))
            }
            _ => {
                self.forgetting.apply(
                    machine.route,
                    at,
                    &mut machine.regs,
                    &mut machine.walks.bags,
                )?;
                Ok(self.state(machine, at))
            }
        }
    }

    #[inline(always)]
    fn state<W>(&mut self, machine: &Machine<W>, at: usize) -> u32 {
        let regs = &machine.regs[..];
        self.states.intern(at, machine.route.live[at].iter().map(|&reg| regs[reg]))
    }
}

/// The strongly connected parts of a graph, each after all those that it leads to.
pub(super) struct Parts {
    states: Vec<u32>,
    ends: Vec<u32>,
}

impl Parts {
    /// By Tarjan's method, from the start, along the given ways.
    pub(super) fn of<'g>(count: usize, ways: impl Fn(u32) -> &'g [u32]) -> Self {
        const DONE: u32 = u32::MAX;
        let (mut parts, mut marks) =
            (Self { states: Vec::new(), ends: Vec::new() }, vec![0; count]);
        // Each entry is a state, the ways not yet tried, and the lowest mark that it is known to reach.
        let (mut path, mut waiting) = (vec![(0, ways(0).iter(), 1)], vec![0]);
        marks[0] = 1;
        while let Some((state, untried, lowest)) = path.last_mut() {
            let is_new = |&&target: &&u32| {
                let mark = marks.get(target as usize).copied().unwrap_or(DONE);
                *lowest = if mark == 0 { *lowest } else { mark.min(*lowest) };
                mark == 0
            };
            if let Some(&target) = untried.find(is_new) {
                waiting.push(target);
                marks[target as usize] = waiting.len() as u32;
                path.push((target, ways(target).iter(), waiting.len() as u32));
                continue;
            }
            let (mark, lowest) = (marks[*state as usize], *lowest);
            path.pop();
            if lowest == mark {
                parts.states.extend(
                    waiting
                        .drain(mark as usize - 1..)
                        .rev()
                        .inspect(|&it| marks[it as usize] = DONE),
                );
                parts.ends.push(parts.states.len() as u32);
            } else if let Some(parent) = path.last_mut() {
                parent.2 = parent.2.min(lowest);
            }
        }
        parts
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        let start = |at: usize| at.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        (0..self.ends.len()).map(move |at| &self.states[start(at)..self.ends[at] as usize])
    }
}

/// The state of a part that cannot come back to itself.
#[inline]
pub(super) fn lone<'g>(part: &[u32], ways: impl Fn(u32) -> &'g [u32]) -> Option<u32> {
    match *part {
        [state] if !ways(state).contains(&state) => Some(state),
        _ => None,
    }
}
