//! Narrows a question to a few answers.

use super::mind::{Candidate, Judge, Mind};
use super::sampler::Sampler;
use crate::book::Book;
use crate::code::{Question, RoutineId, Whose};
use crate::kinds::Ty;
use crate::machine::Machine;

/// How many answers are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breadth {
    Full,
    /// For a question that is only foreseen.
    Narrow,
    One,
}

impl Breadth {
    /// How many points, other values, and candidates for one action.
    pub(super) fn most(self) -> [usize; 3] {
        match self {
            Self::Full => [12, 16, 120],
            Self::Narrow => [2, 6, 8],
            Self::One => [1, 1, 1],
        }
    }
}

const MOST_SHARINGS: usize = 4;

impl Book {
    /// Whether a question is which piece is to act.
    pub(super) fn is_of_units(&self, question: &Question) -> bool {
        question.options.iter().any(|it| it.given.is_empty() && self.is_by_a_piece(it.action))
    }

    /// Whether an action's first argument is a piece, or a group of them.
    pub(super) fn is_by_a_piece(&self, action: RoutineId) -> bool {
        let first = self.rules.routines[action].params.first();
        first.is_some_and(|it| matches!(it.ty.item(), Ty::Piece(_)))
    }
}

impl<'a> Mind<'a> {
    /// A pass comes last, if it may be given or nothing else can.
    pub(super) fn candidates(
        &mut self,
        question: &'a Question,
        side: i64,
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let mut found = Vec::new();
        let is_own = side == self.side;
        for offered in question
            .options
            .iter()
            .filter(|it| is_own || !self.book.rules.routines[it.action].peeks)
        {
            let given = self.machine.given(offered);
            found.extend(self.fillings(offered.action, side, given, breadth));
        }
        if found.is_empty() && !question.may_pass && is_own {
            found.extend(self.machine.first_legal(question, side).map(Some));
        }
        found.extend((question.may_pass || found.is_empty()).then_some(None));
        found
    }

    /// A few answers that are neither attacks nor a pass.
    pub(super) fn other_than_attacks(
        &mut self,
        question: &'a Question,
        side: i64,
    ) -> Vec<Candidate> {
        let (mut found, is_own) = (Vec::new(), side == self.side);
        for offered in question.options.iter().filter(|it| {
            !self.book.insight.is_attack(it.action)
                && (is_own || !self.book.rules.routines[it.action].peeks)
        }) {
            let given = self.machine.given(offered);
            let is_a_move = self.book.insight.moves.contains(&offered.action);
            let breadth = if is_a_move { Breadth::One } else { Breadth::Narrow };
            found.extend(self.fillings(offered.action, side, given, breadth));
        }
        found
    }

    pub(super) fn fillings(
        &mut self,
        action: RoutineId,
        side: i64,
        mut given: Vec<i64>,
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let (book, mut found, [.., most]) = (self.book, Vec::new(), breadth.most());
        // There are very many ways to share fire among several targets, and the first few are the best.
        let params = book.rules.routines[action].params.iter();
        let is_shared = params.filter(|it| it.whose == Whose::Enemies).count() > 1;
        let most = if is_shared { most.min(MOST_SHARINGS) } else { most };
        let appraisal =
            if let Judge::Whole(appraisal) = &self.judge { Some(&**appraisal) } else { None };
        let stances =
            appraisal.filter(|_| side == self.side).and_then(|it| it.stances_for(action, &given));
        if let Some(stances) = stances {
            if !self.machine.is_banned(action, side, &given)
                && self.machine.check(action, side, &given).is_ok()
            {
                let checks = &book.rules.routines[action].checks;
                let is_legal = |args: &Vec<i64>| {
                    checks.last() == checks.get(1) || self.machine.check(action, side, args).is_ok()
                };
                found.extend(
                    stances()
                        .into_iter()
                        .filter(is_legal)
                        .take(most)
                        .map(|args| Some((action, args))),
                );
            }
            self.machine.renew();
            return found;
        }
        let sampler = Sampler { book, appraisal, side, breadth };
        let mut values = |machine: &mut Machine<'a>, action, args: &[i64], choices| {
            sampler.values(machine, action, args, choices)
        };
        self.machine.search_unbanned(action, side, &mut given, &mut values, &mut |_, args| {
            found.push(Some((action, args.to_vec())));
            found.len() >= most
        });
        self.machine.renew();
        found
    }
}
