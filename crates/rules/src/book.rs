//! A text game with its scenario, and what has been worked out about it.

use sandtable_engine::{RuleId, Term};

use crate::bans::{Ban, bannable};
use crate::bots::Insight;
use crate::code::Rules;
use crate::in_play::InPlay;
use crate::machine::Machine;
use crate::table::Table;
use crate::world::World;

pub(crate) struct Book {
    pub(crate) rules: Rules,
    pub(crate) table: Table,
    pub(crate) in_play: InPlay,
    /// For each clause whose uses are counted, its place among those.
    pub(crate) counted: Vec<Option<RuleId>>,
    pub(crate) insight: Insight,
    /// For each routine, whether it is an action that may go straight on to a question.
    pub(crate) may_lead: Vec<bool>,
    /// What a playtest can ban.
    pub(crate) bannable: Vec<(Term, Ban)>,
}

impl Book {
    pub(crate) fn new(rules: Rules, table: Table) -> Self {
        let in_play = InPlay::new(&rules, &table);
        let is_counted = |clause: &crate::code::Clause| {
            clause.is_counted && clause.routine.is_some() && in_play.has(&rules, clause)
        };
        let mut ids = (0..).map(RuleId);
        let counted = rules
            .clauses
            .iter()
            .map(|clause| is_counted(clause).then(|| ids.next()).flatten())
            .collect();
        let insight = Insight::new(&rules, &table, &in_play);
        let bannable = bannable(&rules, &table, &in_play);
        let asks = |op: &crate::code::Op| matches!(op, crate::code::Op::Ask(_));
        let may_lead = Vec::from_iter(rules.routines.iter().enumerate().map(|(id, it)| {
            let is_of_one = it.sort == crate::code::Sort::Action && it.params.len() == 1;
            it.steps.iter().any(|step| asks(&step.op)) || is_of_one && rules.ever(id, asks)
        }));
        Self { rules, table, in_play, counted, insight, may_lead, bannable }
    }

    pub(crate) fn machine(&self, world: World) -> Machine<'_> {
        Machine::new(&self.rules, &self.table, world)
    }
}
