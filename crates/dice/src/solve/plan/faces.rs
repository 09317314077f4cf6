//! Tells which rolls ask about a pool face by face, and so are better walked through than planned.

use super::groups::Draws;
use super::planner::Planner;
use super::{Chance, Operator, Query, Term, has_open_loop};
use crate::RollId;
use crate::arithmetic::Binary;

/// From this many counts of the same dice on, their joint table grows too quickly.
pub(super) const MANY_COUNTS: usize = 4;

impl Planner<'_, '_> {
    /// There are no `draws` if some pool's dice would have to be listed.
    pub(super) fn is_face_by_face(&self, roll: RollId, draws: Option<&Draws>) -> bool {
        let Some(draws) = draws else {
            return self.pools.counted_in_a_loop
                || !has_open_loop(self.code, &self.code.rolls[roll.index()].block);
        };
        let counts = draws.iter().flatten().map(|draw| match &draw.source {
            Chance::Pools(question) => {
                question.asks.iter().filter(|ask| matches!(ask.query, Query::Count(_))).count()
            }
            _ => 0,
        });
        counts.max().is_some_and(|most| most >= MANY_COUNTS && self.bends() + 1 >= MANY_COUNTS)
    }

    /// How many operations are not linear. Counts that are only weighed and added need no joint table.
    fn bends(&self) -> usize {
        let mut bends = 0;
        self.blocks[0].walk(&mut |step| {
            step.walk_terms(&mut |term| {
                let Term::Apply(application) = term else { return };
                bends += usize::from(match application.operator {
                    Operator::Binary(Binary::Add | Binary::Subtract) => false,
                    Operator::Binary(Binary::Multiply) => {
                        !application.operands.iter().any(|it| matches!(it, Term::Const(_)))
                    }
                    _ => true,
                });
            });
        });
        bends
    }
}
