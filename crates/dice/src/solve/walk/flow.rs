//! Carries probability through the graph, from the start to the ends.
//!
//! Whole numbers are over one denominator, a multiple of that of every path, so a state's weight can
//! be divided exactly among its ways. Dice count toward it when they are thrown, however often they
//! are looked at afterward, which keeps it as short as if they had all been looked at together.

use super::cycle::Cycle;
use super::forks::Odds;
use super::graph::{CUT, END, Graph, Parts, lone};
use super::scales::{ONE, Scales};
use super::spans::Spans;
use crate::solve::algebra::{Algebra, Elimination, Scale, Table, Weight};
use crate::solve::meter::{Lease, Solved};

pub(super) enum Hitch {
    /// This state is in a loop that has no way out.
    Endless(u32),
    /// Totals have been taken out of the states, but have no end or lie too far apart.
    Totals,
}

struct Flow<'a, W> {
    graph: &'a Graph,
    odds: &'a [Odds<W>],
    algebra: &'a mut Algebra<W>,
    /// What has come to each state and has not yet been passed on, and what has come to each end.
    waiting: Vec<W>,
    ends: Vec<W>,
    whole: W,
    cut: f64,
    /// The part of the cut that has come to states that are unexplored.
    unexplored: f64,
    limbs: usize,
    /// How many states have a weight waiting.
    held: usize,
    room: Lease,
}

/// The law of the first so many columns of the ends, and the chance of coming to a state that is
/// unexplored. `given` is the ways of the dice among
/// the arguments.
pub(super) fn outcomes<W: Weight>(
    graph: &Graph,
    odds: &[Odds<W>],
    algebra: &mut Algebra<W>,
    given: &Scale,
    width: usize,
) -> Solved<Result<(Table<W>, f64), Hitch>> {
    let parts = Parts::of(graph.states.len(), |state| graph.taken(state).0);
    let (room, limbs) = (algebra.meter.empty_lease(), 0);
    let (waiting, ends) = (vec![W::zero(); graph.states.len()], vec![W::zero(); graph.ends.len()]);
    let mut flow = Flow {
        graph,
        odds,
        algebra,
        waiting,
        ends,
        whole: W::one(),
        cut: 0.0,
        unexplored: 0.0,
        limbs,
        held: 1,
        room,
    };
    let mut has_cycles = false;
    for part in parts.iter().filter(|part| flow.lone(part).is_none()) {
        has_cycles = true;
        let escapes = Cycle::new(part).escapes_in_play(graph, odds, &flow.room.meter)?;
        if escapes.contains(&false) {
            return Ok(Err(Hitch::Endless(part[part.len() - 1])));
        }
    }
    if graph.has_gains() && has_cycles {
        return Ok(Err(Hitch::Totals));
    }
    let mut scale =
        if W::EXACT { flow.denominator(&parts, !has_cycles)? } else { Scale::default() };
    if !has_cycles {
        scale.multiply(given);
    }
    flow.whole = flow.algebra.whole(&scale)?;
    (flow.waiting[0], flow.limbs) = (flow.whole.clone(), flow.whole.limbs());
    flow.algebra.make_room(graph.ends.len() as f64, 0, flow.limbs as f64)?;
    if graph.has_gains() {
        let Some(spans) = Spans::of(graph, &parts) else { return Ok(Err(Hitch::Totals)) };
        let (tally, cut) = spans.carry(odds, flow.algebra, &flow.whole, width)?;
        let mut table = tally.finish(scale)?.with_cut(cut);
        flow.algebra.reduce(&mut table.weights, &mut table.scale);
        return Ok(Ok((table, 0.0)));
    }
    parts.iter().rev().try_for_each(|part| flow.pass_on(part))?;
    let mut tally = flow.algebra.tally(width, graph.ends.len());
    for (end, weight) in flow.ends.into_iter().enumerate().filter(|end| !end.1.is_zero()) {
        tally.put(&graph.ends.row(end)[..width], weight)?;
    }
    let mut table = tally.finish(scale)?.with_cut(flow.cut);
    flow.algebra.reduce(&mut table.weights, &mut table.scale);
    Ok(Ok((table, flow.unexplored)))
}

impl<W: Weight> Flow<'_, W> {
    fn lone(&self, part: &[u32]) -> Option<u32> {
        lone(part, |state| self.graph.taken(state).0)
    }

    fn denominator(&mut self, parts: &Parts, only_fresh: bool) -> Solved<Scale> {
        let (mut scales, mut needs) = (Scales::new(self.algebra), vec![ONE; self.waiting.len()]);
        for part in parts.iter() {
            let mut onward = ONE;
            for &target in part.iter().flat_map(|&state| self.graph.taken(state).0) {
                onward =
                    scales.cover(onward, needs.get(target as usize).copied().unwrap_or(ONE))?;
            }
            let own = match self.lone(part) {
                Some(state) => scales.of_odds(
                    self.odds,
                    self.graph.taken(state).1,
                    only_fresh,
                    self.algebra,
                )?,
                None => {
                    let (_, divisor) = self.visits(part)?;
                    scales.number(self.algebra.reciprocal(&divisor)?.scale)?
                }
            };
            let need = scales.times(own, onward)?;
            part.iter().for_each(|&state| needs[state as usize] = need);
        }
        Ok(scales.get(needs[0]).clone())
    }

    /// What each state of a cycle passes on for each unit of a way's weight, and what that is over.
    fn visits(&mut self, part: &[u32]) -> Solved<(Vec<W>, W)> {
        let cycle = Cycle::new(part);
        let moves = part.iter().map(|&state| {
            let (ways, odds) = self.graph.taken(state);
            cycle.moves(state, ways, &self.odds[odds as usize])
        });
        let mut lines = Vec::from_iter(moves);
        lines.push(
            (0..)
                .zip(part)
                .map(|(rank, &state)| (rank, self.waiting[state as usize].take()))
                .collect(),
        );
        Elimination::of(self.algebra, lines, false)?.visits()
    }

    fn pass_on(&mut self, part: &[u32]) -> Solved<()> {
        if let Some(state) = self.lone(part) {
            let mut each = self.waiting[state as usize].take();
            let total = &self.odds[self.graph.taken(state).1 as usize].total;
            if W::EXACT && !total.is_one() {
                self.room.meter.spend(2 * W::cost(self.limbs, total.limbs()))?;
                each.divide(total);
            }
            return self.scatter(state, &each);
        }
        let (visits, divisor) = self.visits(part)?;
        for (&state, mut each) in part.iter().zip(visits) {
            self.room.meter.spend(2 * W::cost(each.limbs(), divisor.limbs()))?;
            each.divide(&divisor);
            self.scatter(state, &each)?;
        }
        // What went round within the cycle has been allowed for.
        part.iter().for_each(|&state| drop(self.waiting[state as usize].take()));
        Ok(())
    }

    #[inline]
    fn scatter(&mut self, state: u32, each: &W) -> Solved<()> {
        let (ways, odds) = self.graph.taken(state);
        let (odds, mut started) = (&self.odds[odds as usize], 0);
        if each.is_zero() {
            return Ok(());
        }
        self.room
            .meter
            .spend(30 + ways.len() * (15 + W::cost(each.limbs(), odds.total.limbs())))?;
        for (&target, weight) in ways.iter().zip(&odds.weights) {
            match target {
                CUT => self.cut += each.times(weight).over(&self.whole).max(f64::MIN_POSITIVE),
                END.. => self.ends[(target - END) as usize].add_product(each, weight),
                _ => {
                    started += usize::from(self.waiting[target as usize].is_zero());
                    self.waiting[target as usize].add_product(each, weight);
                }
            }
        }
        if odds.cut > 0.0 {
            let lost =
                (each.times(&odds.total).over(&self.whole) * odds.cut).max(f64::MIN_POSITIVE);
            self.cut += lost;
            self.unexplored += if state as usize >= self.graph.forks.len() { lost } else { 0.0 };
        }
        self.held = (self.held + started).saturating_sub(1);
        if self.limbs > 4 { self.room.resize(self.held * W::bytes(self.limbs)) } else { Ok(()) }
    }
}
