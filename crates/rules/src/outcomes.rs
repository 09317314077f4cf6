//! What each throw can come to. It is solved once, and kept.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use sandtable_dice::{RollId, Shape};
use sandtable_engine::{Basis, chances};

use crate::code::Rules;

/// The odds that are kept are forgotten when there are this many.
const MOST_KEPT: usize = 50_000;

/// By the arguments, followed by the roll's number.
#[derive(Default)]
pub(crate) struct KnownOdds(RwLock<FxHashMap<Vec<i64>, Arc<Outcomes>>>);

/// What a throw can come to, lowest first, each with its chance in millionths.
pub(crate) struct Outcomes {
    pub(crate) each: Vec<(Vec<i64>, i64)>,
    pub(crate) basis: Basis,
}

impl Outcomes {
    /// One of so many, each as likely. Of a great many, a thousand stand for all.
    pub(crate) fn of_a_deal(count: usize) -> Self {
        let shown = count.min(1000) as i64;
        let each = (0..shown)
            .map(|nth| (vec![1 + nth * count as i64 / shown], sandtable_engine::CERTAIN / shown));
        Self {
            each: each.collect(),
            basis: if count > 1000 { Basis::Sampled } else { Basis::Solved },
        }
    }

    /// The result that so many millionths of throws do not pass.
    pub(crate) fn at(&self, share: i64) -> Option<&[i64]> {
        let mut passed = 0;
        let found = self.each.iter().find(|(_, chance)| (passed += chance, passed > share).1);
        found.or(self.each.last()).map(|(values, _)| &**values)
    }
}

/// How the fields of the roll behind `faces` begin. Each is how many dice show one face.
pub(crate) const SHOWING: &str = "showing_";

fn counts_faces(result: &Shape) -> bool {
    matches!(result, Shape::Record(fields) if fields.iter().all(|it| it.name.starts_with(SHOWING)))
}

impl Rules {
    /// A roll that can fail has none. `args` are left as they were.
    pub(crate) fn outcomes(&self, roll: RollId, args: &mut Vec<i64>) -> Option<Arc<Outcomes>> {
        args.push(roll.index() as i64);
        let known = self.odds.0.read().unwrap_or_else(PoisonError::into_inner).get(args).cloned();
        let outcomes = known.unwrap_or_else(|| {
            let (mut each, basis) = chances(&self.program, roll, &args[..args.len() - 1]);
            each.retain(|(_, chance)| *chance > 0);
            each.sort();
            if counts_faces(&self.program.signature(roll).result) {
                each.sort_by_key(|(counts, _)| {
                    (1..).zip(counts).map(|(face, count)| face * count).sum::<i64>()
                });
            }
            let outcomes = Arc::new(Outcomes { each, basis });
            let mut odds = self.odds.0.write().unwrap_or_else(PoisonError::into_inner);
            if odds.len() == MOST_KEPT {
                odds.clear();
            }
            odds.insert(args.clone(), Arc::clone(&outcomes));
            outcomes
        });
        args.pop();
        (!outcomes.each.is_empty()).then_some(outcomes)
    }
}
