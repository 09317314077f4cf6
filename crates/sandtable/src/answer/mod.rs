//! The chances of a roll's outcomes, whether solved or tallied, and the ways of showing them.

pub(crate) mod data;
pub(crate) mod rows;
pub(crate) mod text;

use std::collections::BTreeMap;

use sandtable_dice::{Distribution, Fraction};
use sandtable_playtest::Sample;

/// How often each result came up.
pub(crate) struct ThrowCounts {
    pub(crate) counts: BTreeMap<Vec<i64>, u64>,
    pub(crate) times: u64,
}

impl ThrowCounts {
    fn sample(&self, field: usize) -> Sample {
        let mut sample = Sample::default();
        self.counts.iter().for_each(|(result, &count)| sample.add(result[field], count));
        sample
    }
}

pub(crate) enum Answer {
    Solved(Distribution),
    Thrown(ThrowCounts),
}

impl Answer {
    /// Each outcome in rising order, with its probability or its share of the throws.
    pub(crate) fn outcomes(&self) -> Vec<(&[i64], f64)> {
        match self {
            Self::Solved(odds) => odds.outcomes().collect(),
            Self::Thrown(ThrowCounts { counts, times }) => {
                counts.iter().map(|(result, &n)| (&result[..], n as f64 / *times as f64)).collect()
            }
        }
    }

    /// One field on its own.
    pub(crate) fn field(&self, field: usize) -> Self {
        match self {
            Self::Solved(odds) => Self::Solved(odds.field(field)),
            Self::Thrown(tally) => {
                let counts = tally.sample(field).counts().map(|(v, n)| (vec![v], n)).collect();
                Self::Thrown(ThrowCounts { counts, times: tally.times })
            }
        }
    }

    pub(crate) fn mean(&self, field: usize) -> f64 {
        match self {
            Self::Solved(odds) => odds.mean(field),
            Self::Thrown(tally) => tally.sample(field).mean(),
        }
    }

    /// With a cut, the exact mean of what is listed is not the roll's mean, and would mislead.
    pub(crate) fn exact_mean(&self, field: usize) -> Option<Fraction> {
        self.solved().filter(|odds| odds.cut() == 0.0)?.exact_mean(field)
    }

    /// The spread of the outcomes as listed, so for a tally Bessel's correction is undone.
    pub(crate) fn sd(&self, field: usize) -> f64 {
        match self {
            Self::Solved(odds) => odds.sd(field),
            Self::Thrown(tally) => {
                tally.sample(field).sd() * (1.0 - 1.0 / tally.times as f64).sqrt()
            }
        }
    }

    pub(crate) fn cut(&self) -> f64 {
        self.solved().map_or(0.0, Distribution::cut)
    }

    pub(crate) fn solved(&self) -> Option<&Distribution> {
        match self {
            Self::Solved(odds) => Some(odds),
            Self::Thrown(_) => None,
        }
    }
}
