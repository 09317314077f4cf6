//! Lists the states of a `while`, or finds that they have no end.
//!
//! Whether they do cannot be decided in general. For totals there is a proof: a path that comes
//! back to the same controlling values with other totals can be gone round for ever. For other
//! counters, the sign is that they have run far beyond every number that the loop knows.

use rustc_hash::FxHashSet;

use super::Chain;
use crate::solve::algebra::Weight;
use crate::solve::meter::Solved;

/// How far a counter must outrun twice the largest known number, and for how many rounds.
const MARGIN: u64 = 128;

/// With this many states, or this share of the budget spent, weaker signs of having no end will do.
const MANY_STATES: usize = 400_000;
const MUCH_WORK: f64 = 0.1;

const NO_PARENT: u32 = u32::MAX;

/// Whether some round can raise, and whether some round can lower, each carried value.
pub(super) type Trend = Vec<(bool, bool)>;

/// The first and shortest way found to a state.
#[derive(Clone, Copy)]
struct Path {
    parent: u32,
    rounds: u32,
}

fn largest(values: impl IntoIterator<Item = i64>) -> u64 {
    values.into_iter().map(i64::unsigned_abs).max().unwrap_or(0)
}

impl<W: Weight> Chain<'_, '_, W> {
    /// Gives nothing if the states seem to have no end.
    pub(super) fn explore(&mut self) -> Solved<Option<Trend>> {
        let mut paths = vec![Path { parent: NO_PARENT, rounds: 0 }; self.states.len()];
        let mut trend = vec![(false, false); self.layout.carried];
        let at_first = largest((0..paths.len()).flat_map(|state| self.states.row(state)).copied());
        let read =
            largest(self.planned.reads.iter().map(|&var| self.solver.frame.env[var as usize]));
        let horizon =
            at_first.max(read).max(self.planned.largest).saturating_mul(2).saturating_add(MARGIN);
        let (work_before, mut state) = (self.room.meter.work_used(), 0);
        while state < self.states.len() {
            let row = self.states.row(state);
            let rounds = u64::from(paths[state].rounds);
            let beyond = largest(row[..self.layout.carried].iter().copied()) > horizon;
            let grown =
                rounds > MARGIN && largest(row.iter().copied()) > at_first.saturating_add(MARGIN);
            let costly = self.states.len() > MANY_STATES
                || self.room.meter.work_used() - work_before > MUCH_WORK;
            if beyond && rounds > horizon
                || costly && (beyond || grown)
                || self.comes_back(state, &paths)
            {
                return Ok(None);
            }
            let moves = self.moves(state, false)?;
            if !moves.targets.is_empty() {
                for ((trend, (low, high)), &now) in
                    trend.iter_mut().zip(moves.round.bounds()).zip(self.states.row(state))
                {
                    *trend = (trend.0 || high > now, trend.1 || low < now);
                }
            }
            paths.resize(
                self.states.len(),
                Path { parent: state as u32, rounds: paths[state].rounds + 1 },
            );
            state += 1;
        }
        Ok(Some(trend))
    }

    /// Whether the path to a state meets the same controlling values twice. The whole path is looked
    /// at only now and then, which at most doubles the states listed.
    fn comes_back(&self, state: usize, paths: &[Path]) -> bool {
        if self.layout.totals == 0 {
            return false;
        }
        let parent = |state: &usize| {
            Some(paths[*state].parent).filter(|&p| p != NO_PARENT).map(|p| p as usize)
        };
        let control = |state: usize| &self.states.row(state)[..self.layout.control];
        if !state.is_power_of_two() {
            return parent(&state).is_some_and(|parent| control(parent) == control(state));
        }
        let mut seen = FxHashSet::default();
        std::iter::successors(Some(state), parent).any(|state| !seen.insert(control(state)))
    }
}
