//! Finds the best play without long numbers, where the graph has no cycles and nothing is too close to call.
//!
//! Floats tell which of two ways is better. Where they are too near for that, the ways are nearly always
//! exactly as good, which their remainders on division by a large prime show.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::forks::Odds;
use super::graph::{Graph, Parts, lone};
use crate::natural::Natural;
use crate::solve::algebra::Weight;
use crate::solve::meter::{Meter, Solved};

const PRIME: u64 = (1 << 61) - 1;

/// Floats that differ by less than this share, or are both less than the other, are not trusted.
const TOO_NEAR: f64 = 1e-10;
const TOO_SMALL: f64 = 1e-280;

/// How far above the worst outcome, and how far below the best. Either may be too small to show in the other.
#[derive(Clone, Copy, Default)]
struct Worth {
    gain: f64,
    loss: f64,
    remainder: u64,
}

#[inline]
fn folded(product: u128) -> u64 {
    let sum = (product as u64 & PRIME) + (product >> 61) as u64;
    if sum >= PRIME { sum - PRIME } else { sum }
}

#[inline]
fn times(a: u64, b: u64) -> u64 {
    folded(u128::from(a) * u128::from(b))
}

/// By Fermat's little theorem.
fn inverse(number: u64) -> u64 {
    let bit = |power: u64, at: u32| {
        times(times(power, power), if (PRIME - 2) >> at & 1 == 1 { number } else { 1 })
    };
    (0..61).rev().fold(1, bit)
}

impl Worth {
    #[inline]
    fn compare(&self, other: &Self) -> Option<Ordering> {
        let (a, b) =
            if self.gain < self.loss { (self.gain, other.gain) } else { (other.loss, self.loss) };
        if (a - b).abs() > TOO_NEAR * a + TOO_SMALL {
            return Some(a.total_cmp(&b));
        }
        (self.remainder == other.remainder).then_some(Ordering::Equal)
    }
}

/// The chances of each set of odds that has been met, as floats and as remainders.
#[derive(Default)]
struct Chances {
    each: Vec<(f64, u64)>,
    firsts: Vec<Option<usize>>,
    inverses: FxHashMap<u64, u64>,
}

impl Chances {
    /// Gives nothing for odds that leave anything open.
    #[inline]
    fn of<W: Weight>(&mut self, all: &[Odds<W>], number: u32) -> Option<&[(f64, u64)]> {
        let odds = &all[number as usize];
        let first = self.firsts[number as usize].or_else(|| self.add(odds))?;
        self.firsts[number as usize] = Some(first);
        Some(&self.each[first..])
    }

    fn add<W: Weight>(&mut self, odds: &Odds<W>) -> Option<usize> {
        let (first, total) = (self.each.len(), odds.total.exact().filter(|_| odds.cut == 0.0)?);
        let divisor = Some(total.remainder(PRIME)).filter(|&it| it != 0)?;
        let inverse = *self.inverses.entry(divisor).or_insert_with(|| inverse(divisor));
        let chance = |ways: &Natural| match (ways.small(), total.small()) {
            (Some(ways), Some(total)) => ways as f64 / total as f64,
            _ => ways.over(total),
        };
        let ways = odds.weights.iter().filter_map(W::exact);
        self.each.extend(ways.map(|it| (chance(it), times(it.remainder(PRIME), inverse))));
        Some(first)
    }
}

/// Sets the way that is taken at every choice, and gives each aim's mean gain; or nothing, if it cannot
/// be sure. `gains` has those of each end, aim by aim.
pub(super) fn choose<W: Weight>(
    graph: &mut Graph,
    (odds, parts): (&[Odds<W>], &Parts),
    players: &[Range<usize>],
    gains: &[Vec<u64>],
    meter: &Meter,
) -> Solved<Option<Vec<f64>>> {
    let (aims, rows) = (gains.len(), graph.rows());
    let _room = meter.lease(rows * aims * size_of::<Worth>())?;
    meter.spend(8 * aims * graph.way_count() + 30 * rows)?;
    let mut worths = vec![Worth::default(); rows * aims];
    for (aim, gains) in gains.iter().enumerate() {
        let most = gains.iter().copied().max().unwrap_or(0);
        // The last row is the cut's, which gains nothing.
        for (row, &gain) in (graph.states.len()..).zip(gains.iter().chain(&[0])) {
            worths[row * aims + aim] =
                Worth { gain: gain as f64, loss: (most - gain) as f64, remainder: gain % PRIME };
        }
    }
    let mut chances = Chances { firsts: vec![None; odds.len()], ..Chances::default() };
    let settled = parts.iter().try_for_each(|part| {
        let state = lone(part, |state| graph.ways(state))?;
        let (fork, ways, own) = (graph.fork(state), graph.ways(state), state as usize * aims);
        let Some((player, _)) = fork.choice else {
            let chances = chances.of(odds, fork.odds)?;
            for aim in 0..aims {
                let mut mean = Worth::default();
                for (&target, &(chance, remainder)) in ways.iter().zip(chances) {
                    let worth = &worths[graph.row(target) * aims + aim];
                    (mean.gain, mean.loss) =
                        (mean.gain + chance * worth.gain, mean.loss + chance * worth.loss);
                    mean.remainder = folded(
                        u128::from(remainder) * u128::from(worth.remainder)
                            + u128::from(mean.remainder),
                    );
                }
                worths[own + aim] = mean;
            }
            return Some(());
        };
        let mut best = (0, graph.row(*ways.first()?) * aims);
        for (way, &target) in (0..).zip(ways).skip(1) {
            let row = graph.row(target) * aims;
            for aim in players[usize::from(player)].clone() {
                match worths[row + aim].compare(&worths[best.1 + aim])? {
                    Ordering::Equal => continue,
                    Ordering::Greater => best = (way, row),
                    Ordering::Less => {}
                }
                break;
            }
        }
        (0..aims).for_each(|aim| worths[own + aim] = worths[best.1 + aim]);
        graph.forks[state as usize].choice = Some((player, best.0));
        Some(())
    });
    Ok(settled.map(|()| worths[..aims].iter().map(|it| it.gain).collect()))
}
