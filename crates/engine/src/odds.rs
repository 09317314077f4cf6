//! The odds of a scenario's rolls, in whole numbers, for bots and for hints to players.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use sandtable_dice::{Program, RollId, Roller, SeededFaces, SolveOptions};

use crate::rulebook::MOST_VALUES;
use crate::{Basis, CERTAIN, Chance, Mean, Roll, Rulebook, Throw};

/// Far less than a designer may spend on one question, since a game asks many.
pub(crate) const SOLVING_BUDGET: u64 = 2_000_000;

/// Divides [`CERTAIN`].
const SAMPLES: i64 = 2_000;

pub(crate) type OddsCache = RwLock<FxHashMap<(Roll, Vec<i64>), Arc<Odds>>>;

/// The chance of each result of a roll. A roll that fails has no results.
#[derive(Debug)]
pub struct Odds {
    results: Vec<([i64; MOST_VALUES], i64)>,
    basis: Basis,
}

impl Odds {
    /// The mean of a field.
    pub fn mean(&self, field: usize) -> Mean {
        let parts = self.results.iter().map(|(values, p)| values[field].saturating_mul(*p));
        Mean { parts: parts.fold(0, i64::saturating_add), basis: self.basis }
    }

    /// The chance that a field passes the test.
    pub fn chance(&self, field: usize, test: impl Fn(i64) -> bool) -> Chance {
        let passing = || self.results.iter().filter(|(values, _)| test(values[field]));
        let mut chance = Chance::new(passing().map(|(_, p)| p).sum(), self.basis);
        chance.may_fail = passing().count() < self.results.len();
        chance
    }

    /// The least that a field can be or, if the roll was sampled, the least that it came to.
    pub fn least(&self, field: usize) -> i64 {
        self.results.iter().map(|(values, _)| values[field]).min().unwrap_or(0)
    }

    /// How they were found.
    pub fn basis(&self) -> Basis {
        self.basis
    }
}

impl Rulebook {
    /// The odds of a roll, kept for every later game. One too big to solve is sampled with a
    /// fixed seed, so the answer is always the same.
    pub fn odds(&self, roll: Roll, args: &[i64]) -> Arc<Odds> {
        let key = (roll, args.to_vec());
        if let Some(known) = self.odds.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Arc::clone(known);
        }
        let odds = Arc::new(self.work_out(roll, args));
        self.odds.write().unwrap_or_else(PoisonError::into_inner).insert(key, Arc::clone(&odds));
        odds
    }

    /// The [odds](Self::odds) of a throw that a rule would make.
    pub fn odds_of(&self, throw: &Throw) -> Arc<Odds> {
        self.odds(throw.roll, &throw.args)
    }

    fn work_out(&self, roll: Roll, given: &[i64]) -> Odds {
        let binding = self.binding(roll);
        let mut args = Vec::new();
        binding.arguments(given, &mut args);
        let (results, basis) = chances(self.program(), binding.id, &args);
        let results = results.iter().map(|(values, parts)| (binding.result(values), *parts));
        Odds { results: results.collect(), basis }
    }
}

/// Each result of a roll, with its chance in parts of [`CERTAIN`]. A roll that is too big to solve is
/// sampled with a fixed seed, so the answer is always the same. One that can fail has no results.
pub fn chances(program: &Program, roll: RollId, args: &[i64]) -> (Vec<(Vec<i64>, i64)>, Basis) {
    if let Ok(solved) = program.solve(roll, args, &SolveOptions::default().budget(SOLVING_BUDGET)) {
        let parts = |p: f64| (p * CERTAIN as f64).round() as i64;
        return (
            solved.outcomes().map(|(values, p)| (values.to_vec(), parts(p))).collect(),
            Basis::Solved,
        );
    }
    let (mut roller, mut faces) = (Roller::default(), SeededFaces::new(0));
    let mut tally = BTreeMap::new();
    for _ in 0..SAMPLES {
        // A roll that fails is reported when the game throws it.
        let Ok(values) = roller.throw(program, roll, args, &mut faces) else {
            return (Vec::new(), Basis::Unknown);
        };
        *tally.entry(values.to_vec()).or_insert(0) += CERTAIN / SAMPLES;
    }
    (tally.into_iter().collect(), Basis::Sampled)
}
