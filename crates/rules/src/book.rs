//! A text game with its scenario, and what has been worked out about it.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use sandtable_engine::{Basis, RuleId, Term, chances};

use crate::bans::{Ban, bannable};
use crate::bots::Insight;
use crate::code::{Rules, Throw};
use crate::machine::Machine;
use crate::table::Table;
use crate::world::World;

/// The odds that are kept are forgotten when there are this many.
const MOST_KEPT: usize = 50_000;

pub(crate) struct Book {
    pub(crate) rules: Rules,
    pub(crate) table: Table,
    /// For each clause whose uses are counted, its place among those.
    pub(crate) counted: Vec<Option<RuleId>>,
    pub(crate) insight: Insight,
    /// What a playtest can ban.
    pub(crate) bannable: Vec<(Term, Ban)>,
    /// By the arguments, followed by the roll's number.
    odds: RwLock<FxHashMap<Vec<i64>, Arc<Outcomes>>>,
}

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

impl Book {
    pub(crate) fn new(rules: Rules, table: Table) -> Self {
        let is_counted = |clause: &crate::code::Clause| {
            clause.is_counted && clause.routine.is_some_and(|it| rules.routines[it].is_reached)
        };
        let mut ids = (0..).map(RuleId);
        let counted = rules
            .clauses
            .iter()
            .map(|clause| is_counted(clause).then(|| ids.next()).flatten())
            .collect();
        let insight = Insight::new(&rules, &table);
        let bannable = bannable(&rules);
        Self { rules, table, counted, insight, bannable, odds: RwLock::default() }
    }

    pub(crate) fn machine(&self, world: World) -> Machine<'_> {
        Machine::new(&self.rules, &self.table, world)
    }

    /// The odds of the throw that a machine waits for. A roll that can fail has none.
    pub(crate) fn outcomes(&self, throw: &Throw, machine: &mut Machine) -> Option<Arc<Outcomes>> {
        let roll = throw.roll?;
        machine.args.push(roll.index() as i64);
        let known =
            self.odds.read().unwrap_or_else(PoisonError::into_inner).get(&machine.args).cloned();
        let outcomes = known.unwrap_or_else(|| {
            let (mut each, basis) =
                chances(&self.rules.program, roll, &machine.args[..machine.args.len() - 1]);
            each.retain(|(_, chance)| *chance > 0);
            each.sort();
            let (outcomes, mut odds) = (
                Arc::new(Outcomes { each, basis }),
                self.odds.write().unwrap_or_else(PoisonError::into_inner),
            );
            if odds.len() == MOST_KEPT {
                odds.clear();
            }
            odds.insert(machine.args.clone(), Arc::clone(&outcomes));
            outcomes
        });
        machine.args.pop();
        (!outcomes.each.is_empty()).then_some(outcomes)
    }
}
