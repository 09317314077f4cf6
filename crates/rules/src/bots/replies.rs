//! How a question is taken to be answered, when it is only foreseen.

use super::candidates::Breadth;
use super::mind::{Candidate, Mind, Reach};
use crate::code::{Class, Manner, Question, Sort};
use crate::memo::mixed;

impl<'a> Mind<'a> {
    /// Gives the worth of the best answer for whoever is asked, or else answers and gives nothing.
    pub(super) fn answer(&mut self, question: &'a Question, reach: Reach) -> Option<i64> {
        let side = self.machine.asked_sides(question)[0];
        let is_friend = self.is_friend(side);
        if question.manner != Manner::One {
            return Some(self.past_orders(question, side, reach));
        }
        let is_of_a_value =
            self.book.rules.routines[question.options[0].action].sort == Sort::Answer;
        let is_its_own = is_friend && !is_of_a_value;
        // The choice of the next unit to act is another decision, and much the same whatever this one did.
        let is_of_units = is_its_own && self.book.is_of_units(question);
        let frames = self.machine.world.frames.len();
        if is_of_units && frames <= reach.done_at {
            return Some(self.weigh(None));
        }
        // An attack is taken to be worth the harm that it is known to do.
        let armed = self.machine.stage.is_none().then(|| self.armed(question)).flatten();
        if reach.depth == 0 && (is_its_own || armed.is_some()) {
            return Some(self.weigh(armed));
        }
        // How a loss is taken makes too little difference to an attack's harm to try every way.
        let is_hasty =
            reach.depth == 0 || is_of_a_value && !is_friend && self.machine.stage.is_some();
        let breadth = if is_hasty { Breadth::One } else { Breadth::Narrow };
        let mut candidates = match armed {
            Some(_) => self.other_than_attacks(question, side),
            None => self.candidates(question, side, breadth),
        };
        if armed.is_none() && (candidates.len() <= 1 || is_hasty) {
            self.take(&candidates.swap_remove(0), side);
            return None;
        }
        // The enemy is taken to answer a question as he did when the dice fell another way.
        let asked = (!is_friend && armed.is_none()).then(|| {
            let about = self.machine.given(&question.options[0]).into_iter().map(|it| it as u64);
            about.chain([candidates.len() as u64]).fold(question.options[0].action as u64, mixed)
        });
        if let Some(&reply) = asked.and_then(|asked| self.replies.get(&asked)) {
            self.take(&candidates[reply], side);
            return None;
        }
        let mut best = armed.map(|_| self.weigh(armed));
        if candidates.is_empty() {
            return best;
        }
        let (before, luck, mut chosen) = (self.snapshot(), self.luck.0, None);
        let mut follow = |nth: usize, done_at| {
            self.machine.copy(&before);
            self.machine.renew();
            self.luck.0 = luck;
            self.follow(&candidates[nth], side, Reach { done_at, ..reach }, is_its_own)
        };
        for nth in 0..candidates.len() {
            let value = follow(nth, if is_of_units { frames } else { reach.done_at });
            if best.is_none_or(|best| if is_friend { value > best } else { value < best }) {
                (best, chosen) = (Some(value), Some(nth));
            }
        }
        // Of an action that gives several orders, only the best first one is followed on to the next.
        if let Some(nth) = chosen.filter(|&it| is_of_units && candidates[it].is_some()) {
            best = best.max(Some(follow(nth, reach.done_at)));
        }
        self.replies.extend(asked.zip(chosen));
        self.spare.push(before);
        best
    }

    /// What follows a list of orders is seen by giving as few as may be given.
    fn past_orders(&mut self, question: &'a Question, side: i64, reach: Reach) -> i64 {
        if reach.depth == 0 {
            return self.weigh(None);
        }
        let first =
            (!question.may_pass).then(|| self.machine.first_legal(question, side)).flatten();
        let first = first.map(|(action, args)| {
            self.machine.world.list([action as i64, side].into_iter().chain(args))
        });
        let orders = self.machine.world.list(first);
        self.machine.answer(orders);
        self.expect(Reach { depth: reach.depth - 1, ..reach })
    }

    /// What one answer comes to.
    fn follow(&mut self, answer: &Candidate, side: i64, reach: Reach, is_its_own: bool) -> i64 {
        let outer = (self.is_cut, self.machine.unwatched);
        let is_a_move = answer.as_ref().is_some_and(|it| self.book.insight.moves.contains(&it.0));
        self.machine.unwatched = if is_its_own { Some(false) } else { self.machine.unwatched };
        self.take(answer, side);
        let (results, depth) =
            if is_a_move { (1, 0) } else { ((reach.results / 2).max(1), reach.depth - 1) };
        let value = self.expect(Reach { results, depth, ..reach });
        // It will choose with more care when it comes to its own question, so a glance will do for that.
        if is_its_own {
            (self.is_cut, self.machine.unwatched) = outer;
        }
        value
    }

    /// The piece, if a question offers an attack that it can make.
    fn armed(&mut self, question: &'a Question) -> Option<usize> {
        question.options.iter().filter(|it| self.book.insight.is_attack(it.action)).find_map(
            |offered| {
                let given = self.machine.given(offered);
                let piece = self
                    .machine
                    .actor(offered.action, &given)
                    .filter(|&it| self.book.table.class_of(it) == Class::Piece)?;
                let side = self.machine.side_of(piece as i64);
                let is_free = !self.machine.is_banned(offered.action, side, &given);
                (is_free && self.machine.check(offered.action, side, &given).is_ok())
                    .then_some(piece)
            },
        )
    }
}
