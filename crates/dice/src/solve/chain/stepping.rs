//! Pushes probability through a chain one round at a time.

use smallvec::SmallVec;

use super::lazy_weights::LazyWeights;
use super::{Chain, Entry, Layout, Outcome};
use crate::solve::algebra::{Row, Scale, Weight};
use crate::solve::meter::{Cause, Solved, Stop};

/// A loop that is still going after so many rounds is searched for a part that it cannot leave.
const LONG_RUN: u64 = 64;

/// Once a loop has had this share of the budget, it must show that it can finish on the rest.
const TRIAL_SHARE: f64 = 0.2;

/// The states that can be reached now, each with its weight.
type Live<W> = SmallVec<[(usize, W); 2]>;

/// How a loop stood at the start of a round.
#[derive(Clone, Copy, Default)]
struct Progress {
    rounds: u64,
    /// The probability that it is still going.
    open: f64,
    /// The share of the budget spent.
    work: f64,
}

impl Progress {
    /// Whether going on as it has since an earlier time would take many whole budgets.
    fn is_hopeless(self, earlier: Self, tolerance: f64) -> bool {
        let spans_needed = (self.open / tolerance).ln() / (earlier.open / self.open).ln().max(0.0);
        spans_needed * (self.work - earlier.work) > 10.0
    }

    /// Lays the blame for running out of budget on the loop.
    fn blame(self, mut stop: Box<Stop>) -> Box<Stop> {
        let Self { rounds, open, .. } = self;
        if stop.is_over_budget() && stop.note.is_none() && rounds > 2 {
            stop.span = None;
            stop.note = Some(format!(
                "after {rounds} rounds the chance that it is still going was {open:.3e}"
            ));
            if open > 0.999 && rounds > LONG_RUN {
                stop.cause = Cause::Unending;
            }
        }
        stop
    }
}

/// The probability that is still in the loop, and all that has left it.
struct Flow<W> {
    /// The states that can be reached now, whose weights are in `waiting`.
    live: Vec<u32>,
    waiting: LazyWeights<W>,
    ends: LazyWeights<W>,
    scale: Scale,
    /// The scale as a number.
    whole: W,
    cut: f64,
}

impl<W: Weight> Flow<W> {
    /// `growth` is how much the scale has grown by since the loop began.
    fn admit(&mut self, entry: &Entry<W>, growth: &W) {
        if self.waiting.is_empty(entry.state) {
            self.live.push(entry.state as u32);
        }
        self.waiting.add(entry.state, &entry.weight, growth);
    }

    fn take_live(&mut self) -> Live<W> {
        let mut live = Live::with_capacity(self.live.len());
        for state in self.live.drain(..) {
            live.push((state as usize, self.waiting.take(state as usize)));
        }
        live
    }
}

impl<W: Weight> Chain<'_, '_, W> {
    fn flow(&self, scale: &Scale) -> Solved<Flow<W>> {
        let (mut waiting, ends) =
            (LazyWeights::new(&self.room.meter), LazyWeights::new(&self.room.meter));
        waiting.prepare(self.states.len())?;
        let (whole, scale) = (self.solver.algebra.whole(scale)?, scale.clone());
        Ok(Flow { live: Vec::new(), waiting, ends, scale, whole, cut: 0.0 })
    }

    /// Entries with fewer rounds to go join later, so that all of them finish together.
    pub(super) fn repeat(
        &mut self,
        mut entries: Vec<Entry<W>>,
        scale: &Scale,
    ) -> Solved<Outcome<W>> {
        let mut flow = self.flow(scale)?;
        entries.sort_by_key(|entry| entry.rounds);
        let mut left = entries.last().map_or(0, |entry| entry.rounds);
        let (work_before, mut growth) = (self.room.meter.work_used(), W::one());
        loop {
            while let Some(entry) = entries.pop_if(|entry| entry.rounds == left) {
                flow.admit(&entry, &growth);
            }
            if left == 0 {
                break;
            }
            let (live, work) = (flow.take_live(), self.room.meter.work_used());
            let by = self.step(live, &mut flow)?;
            if !entries.is_empty() {
                growth.multiply(&by);
            }
            let for_round = self.room.meter.work_used() - work;
            if work - work_before > TRIAL_SHARE && for_round * left as f64 > 10.0 {
                let note = Some(format!("it still had {left} rounds to go"));
                return Err(Box::new(Stop { cause: Cause::Work, span: None, note }));
            }
            left = if flow.live.is_empty() {
                entries.last().map_or(0, |entry| entry.rounds)
            } else {
                left - 1
            };
        }
        for (state, weight) in flow.take_live() {
            let end = self.exit_from(state)?;
            flow.ends.prepare(end + 1)?;
            flow.ends.add(end, &weight, &W::one());
        }
        Ok(Outcome { ends: flow.ends.finish()?, scale: flow.scale, cut: flow.cut })
    }

    pub(super) fn step_until_unlikely(
        &mut self,
        entries: Vec<Entry<W>>,
        scale: &Scale,
    ) -> Solved<Outcome<W>> {
        let mut flow = self.flow(scale)?;
        entries.iter().for_each(|entry| flow.admit(entry, &W::one()));
        let (work_before, mut earlier) = (self.room.meter.work_used(), Progress::default());
        for rounds in 0.. {
            let live = flow.take_live();
            let open = match &live[..] {
                [(_, weight)] => weight.over(&flow.whole),
                _ => W::sum(live.iter().map(|entry| &entry.1)).over(&flow.whole),
            };
            if open < self.solver.tolerance {
                flow.cut += open;
                break;
            }
            if rounds == LONG_RUN {
                self.look_for_trap(&entries)?;
            }
            let now = Progress { rounds, open, work: self.room.meter.work_used() };
            if rounds == 0 || now.work - earlier.work > TRIAL_SHARE / 2.0 {
                if now.work - work_before > TRIAL_SHARE
                    && rounds > LONG_RUN
                    && now.is_hopeless(earlier, self.solver.tolerance)
                {
                    return Err(now.blame(Cause::Unending.stop()));
                }
                earlier = now;
            }
            self.step(live, &mut flow).map_err(|stop| now.blame(stop))?;
        }
        Ok(Outcome { ends: flow.ends.finish()?, scale: flow.scale, cut: flow.cut })
    }

    /// Gives the factor by which the scale grew.
    fn step(&mut self, live: Live<W>, flow: &mut Flow<W>) -> Solved<W> {
        let (mut common, mut all_moves) =
            (Scale::default(), SmallVec::<[_; 2]>::with_capacity(live.len()));
        let _room =
            self.room.meter.lease(live.iter().map(|entry| 16 + W::bytes(entry.1.limbs())).sum())?;
        for &(state, _) in &live {
            let moves = self.moves(state, true)?;
            common.cover(&moves.round.scale);
            // Moves that the chain had no room to keep are made again below.
            all_moves.push(self.moves[state].is_some().then_some(moves));
        }
        let growth = self.solver.algebra.whole(&common)?;
        self.room.meter.spend(
            200 + if W::EXACT { 150 } else { 60 } * live.len()
                + 2 * W::cost(flow.whole.limbs(), growth.limbs()),
        )?;
        flow.ends.grow(&growth);
        flow.ends.prepare(self.ends.len())?;
        let mut lifted = (common.clone(), W::one());
        for ((state, mut weight), moves) in live.into_iter().zip(all_moves) {
            let moves = moves.map_or_else(|| self.moves(state, true), Ok)?;
            flow.waiting.prepare(self.states.len())?;
            if moves.round.cut > 0.0 {
                flow.cut += weight.over(&flow.whole) * moves.round.cut;
            }
            if W::EXACT && moves.round.scale != common {
                let scale = &moves.round.scale;
                if *scale != lifted.0 {
                    lifted = (scale.clone(), self.solver.algebra.lift(scale, &common)?);
                }
                weight.multiply(&lifted.1);
            }
            self.room.meter.spend(moves.targets.len() + weight.limbs())?;
            flow.live.extend(
                moves.targets.iter().filter(|&&target| flow.waiting.is_empty(target as usize)),
            );
            flow.waiting.scatter(&weight, &moves);
            moves.ends().for_each(|(end, chance)| flow.ends.add(end, &weight, chance));
        }
        flow.whole.multiply(&growth);
        flow.scale.multiply(&common);
        Ok(growth)
    }

    /// Totals hide that a loop is stuck, since its states keep changing. So this looks at the chain
    /// without them.
    fn look_for_trap(&mut self, entries: &[Entry<W>]) -> Solved<()> {
        if self.layout.totals == 0 {
            return Ok(());
        }
        let Layout { carried, control, end_width, .. } = self.layout;
        let vars = self.layout.vars[..control].to_vec();
        let starts: Vec<Row> =
            entries.iter().map(|entry| self.states.row(entry.state)[..control].into()).collect();
        let layout = Layout { vars, carried, control, totals: 0, kept: Vec::new(), end_width };
        let mut bare = Chain::new(self.solver, self.planned, layout);
        starts.iter().try_for_each(|start| bare.state(start).map(drop))?;
        if bare.explore()?.is_some() {
            bare.search()?;
        }
        Ok(())
    }
}
