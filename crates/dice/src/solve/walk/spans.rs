//! The flow through a graph whose ways add to the result: each state has a weight for each total.

use super::forks::Odds;
use super::graph::{CUT, Graph, Parts};
use crate::solve::algebra::{Algebra, Row, TableBuilder, Weight};
use crate::solve::meter::Solved;

/// The most totals, possible or not, from the least to the greatest at one state.
const WIDEST: u64 = 20_000;

pub(super) struct Spans<'a> {
    graph: &'a Graph,
    parts: &'a Parts,
    /// What every gain is a multiple of. Totals are counted in these.
    unit: i64,
    /// The least and greatest total at each state, and then at each end.
    bounds: Vec<(i64, i64)>,
}

fn common_factor(a: u64, b: u64) -> u64 {
    if a == 1 || b == 0 { a } else { common_factor(b, a % b) }
}

impl<'a> Spans<'a> {
    /// The graph must have no cycles.
    pub(super) fn of(graph: &'a Graph, parts: &'a Parts) -> Option<Self> {
        let gains = parts.iter().flat_map(|part| graph.gains(part[0]));
        let unit = i64::try_from(
            gains.fold(0, |unit, gain| common_factor(unit, gain.unsigned_abs())).max(1),
        )
        .ok()?;
        let bounds = vec![(i64::MAX, i64::MIN); graph.states.len() + graph.ends.len()];
        let mut spans = Self { graph, parts, unit, bounds };
        spans.bounds[0] = (0, 0);
        for part in parts.iter().rev() {
            let (low, high) = spans.bounds[part[0] as usize];
            for (&target, &gain) in
                graph.ways(part[0]).iter().zip(graph.gains(part[0])).filter(|it| *it.0 != CUT)
            {
                let (place, gain) = (graph.row(target), spans.in_units(gain));
                let bounds = &mut spans.bounds[place];
                *bounds =
                    (bounds.0.min(low.checked_add(gain)?), bounds.1.max(high.checked_add(gain)?));
            }
        }
        let fits = |&(low, high): &(i64, i64)| {
            high.abs_diff(low) < WIDEST
                && low.checked_mul(unit).and(high.checked_mul(unit)).is_some()
        };
        spans.bounds.iter().all(fits).then_some(spans)
    }

    #[inline]
    fn in_units(&self, gain: i64) -> i64 {
        if self.unit == 1 { gain } else { gain / self.unit }
    }

    /// The weights of the first so many columns of the ends, with their totals, and the cut.
    pub(super) fn carry<W: Weight>(
        &self,
        odds: &[Odds<W>],
        algebra: &Algebra<W>,
        whole: &W,
        width: usize,
    ) -> Solved<(TableBuilder<W>, f64)> {
        let (graph, mut room) = (self.graph, algebra.meter.empty_lease());
        let (mut waiting, mut held, mut cut) = (vec![Vec::new(); self.bounds.len()], 1, 0.0);
        let mut leaving: Vec<(usize, W)> = Vec::new();
        waiting[0].push(whole.clone());
        for state in self.parts.iter().rev().map(|part| part[0]) {
            let (own, odds) = (
                std::mem::take(&mut waiting[state as usize]),
                &odds[graph.fork(state).odds as usize],
            );
            held -= own.len();
            algebra.meter.spend(60 + 4 * own.len())?;
            leaving.clear();
            leaving.extend(own.into_iter().enumerate().filter(|it| !it.1.is_zero()));
            let ways = graph.ways(state);
            algebra.meter.spend(
                (2 + ways.len())
                    * (10 + leaving.len() * W::cost(whole.limbs(), odds.total.limbs())),
            )?;
            if !odds.total.is_one() {
                leaving.iter_mut().for_each(|it| it.1.divide(&odds.total));
            }
            let chance = |weight: &W| {
                W::sum(leaving.iter().map(|it| &it.1))
                    .times(weight)
                    .over(whole)
                    .max(f64::MIN_POSITIVE)
            };
            cut += if odds.cut > 0.0 { chance(&odds.total) * odds.cut } else { 0.0 };
            for ((&target, &gain), weight) in ways.iter().zip(graph.gains(state)).zip(&odds.weights)
            {
                if target == CUT {
                    cut += chance(weight);
                    continue;
                }
                let ((low, high), totals) =
                    (self.bounds[graph.row(target)], &mut waiting[graph.row(target)]);
                if totals.is_empty() {
                    held += (high - low) as usize + 1;
                    room.resize(held * W::bytes(whole.limbs()))?;
                    totals.resize((high - low) as usize + 1, W::zero());
                }
                let totals = &mut totals
                    [(self.bounds[state as usize].0 + self.in_units(gain) - low) as usize..];
                leaving.iter().for_each(|(total, each)| totals[*total].add_product(each, weight));
            }
        }
        let mut tally = algebra.tally(width, held);
        for (end, place) in (graph.states.len()..self.bounds.len()).enumerate() {
            let mut row = Row::from_slice(&graph.ends.row(end)[..width]);
            for (total, weight) in std::mem::take(&mut waiting[place])
                .into_iter()
                .enumerate()
                .filter(|it| !it.1.is_zero())
            {
                row[0] = (self.bounds[place].0 + total as i64) * self.unit;
                tally.put(&row, weight)?;
            }
        }
        Ok((tally, cut))
    }
}
