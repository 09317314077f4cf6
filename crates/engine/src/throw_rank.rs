//! One throw against the exact odds of its roll: whether it can be, and how lucky it was.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use sandtable_dice::{Distribution, Kind, RollId, Shape, SolveOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::odds::SOLVING_BUDGET;
use crate::rulebook::Binding;
use crate::{CERTAIN, Refusal, Rulebook, Thrown, refuse};

pub(crate) type ResultsCache = RwLock<FxHashMap<(RollId, Vec<i64>), Option<Arc<Distribution>>>>;

/// What whoever throws a roll wants of the first value that the game reads from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hope {
    /// A high number, a truth, or the last of the game's list.
    #[default]
    High,
    /// The opposite.
    Low,
    /// Nothing: no result is luckier than another.
    Nothing,
}

impl Hope {
    fn sign(self) -> Option<i128> {
        match self {
            Self::High => Some(1),
            Self::Low => Some(-1),
            Self::Nothing => None,
        }
    }
}

/// All the results of a roll that have one first value, and so are as lucky as each other.
pub(crate) struct Rank {
    value: i64,
    pub(crate) chance: f64,
    pub(crate) edge: f64,
}

/// How a throw compares with the exact odds of its roll. Fractions are in millionths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ThrowRank {
    /// The chance of a worse result for the thrower, less that of a better. On average it is 0.
    pub edge: i32,
    /// The mean of the edge's square, over every result.
    pub variance: u32,
    /// What is counted: a field's name, an enum's value, `yes` or `total`.
    pub counts: String,
    /// How many of that the throw gave.
    pub got: i64,
    /// How many it gives on average.
    pub expected: i64,
    /// Whether the other side's die is in it, so that one's good luck is the other's bad.
    pub opposed: bool,
}

impl Rulebook {
    /// Every result of a roll, with its values as the file has them, unless it is too big to solve.
    pub(crate) fn results(&self, roll: &str, args: &[i64]) -> Option<Arc<Distribution>> {
        let key = (self.program().roll(roll)?, args.to_vec());
        if let Some(known) = self.results.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let options = SolveOptions::default().budget(SOLVING_BUDGET);
        let solved = self.program().solve(key.0, args, &options).ok().map(Arc::new);
        self.results.write().unwrap_or_else(PoisonError::into_inner).insert(key, solved.clone());
        solved
    }

    pub(crate) fn check_result(
        &self,
        roll: &str,
        args: &[i64],
        result: &[i64],
    ) -> Result<(), Refusal> {
        let Some(results) = self.results(roll, args) else {
            refuse!("This roll is too big for its result to be checked, so enter its faces.");
        };
        match results.outcomes().any(|(values, _)| values == result) {
            true => Ok(()),
            false if results.cut() > 0.0 => {
                refuse!(
                    "Those dice cannot give that result, or all but never do. If they did, enter their faces."
                )
            }
            false => refuse!("Those dice cannot give that result."),
        }
    }

    /// The results of a roll from the worst to the best, if it has a lucky way to fall.
    pub(crate) fn ranks(&self, roll: &str, args: &[i64]) -> Option<Vec<Rank>> {
        let binding = self.binding_of(self.program().roll(roll)?)?;
        let sign = binding.hope.sign()?;
        let results = self.results(roll, args)?;
        let mut ranked =
            Vec::from_iter(results.outcomes().map(|(values, p)| (binding.result(values)[0], p)));
        ranked.sort_by_key(|&(value, _)| i128::from(value) * sign);
        let mut worse = 0.0;
        let rank = |alike: &[(i64, f64)]| {
            let chance: f64 = alike.iter().map(|it| it.1).sum();
            let edge = worse - (1.0 - worse - chance);
            worse += chance;
            Rank { value: alike[0].0, chance, edge }
        };
        Some(ranked.chunk_by(|a, b| a.0 == b.0).map(rank).collect())
    }

    pub(crate) fn ranking(&self, thrown: &Thrown) -> Option<ThrowRank> {
        let binding = self.binding_of(self.program().roll(&thrown.roll)?)?;
        let (sign, ranks) = (binding.hope.sign()?, self.ranks(&thrown.roll, &thrown.args)?);
        let results = self.results(&thrown.roll, &thrown.args)?;
        results.outcomes().find(|(values, _)| **values == *thrown.result)?;
        let edge = ranks.iter().find(|it| it.value == binding.result(&thrown.result)[0])?.edge;
        let variance: f64 = ranks.iter().map(|it| it.chance * it.edge * it.edge).sum();
        let (counts, count) = self.counter(binding, sign)?;
        let expected: f64 = results.outcomes().map(|(values, p)| count(values) as f64 * p).sum();
        let parts = |fraction: f64| (fraction * CERTAIN as f64).round();
        (parts(variance) > 0.0).then(|| ThrowRank {
            edge: parts(edge) as i32,
            variance: parts(variance) as u32,
            counts,
            got: count(&thrown.result),
            expected: parts(expected) as i64,
            opposed: binding.opposed,
        })
    }

    /// What is worth adding up over a roll's throws. Of an enum, it is the best of its values.
    fn counter(&self, binding: &Binding, sign: i128) -> Option<(String, impl Fn(&[i64]) -> i64)> {
        let (program, first) = (self.program(), binding.fields.first()?);
        let (from, ranks) = (first.from, first.values.iter().flatten());
        let best =
            (0..).zip(ranks).max_by_key(|&(_, &rank)| i128::from(rank) * sign).map(|it| it.0);
        let words = match (&program.signature(binding.id).result, best) {
            (Shape::Scalar(kind), Some(best)) => program.show(*kind, best),
            (Shape::Record(fields), Some(best)) => program.show(fields[from].kind, best),
            (Shape::Record(fields), None) => fields[from].name.clone(),
            (Shape::Scalar(Kind::Truth), None) => "yes".to_owned(),
            (Shape::Scalar(_), None) => "total".to_owned(),
        };
        Some((words, move |values: &[i64]| {
            best.map_or(values[from], |best| (values[from] == best).into())
        }))
    }
}
