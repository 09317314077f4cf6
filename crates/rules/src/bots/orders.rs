//! A whole side's orders, chosen one at a time on a rehearsal of those before.

use sandtable_engine::Act;

use super::appraisal::Appraisal;
use super::candidates::Breadth;
use super::mind::{Candidate, Judge, Mind};
use crate::code::{Manner, Question, RoutineId};
use crate::game::Chosen;
use crate::kinds::{Stated, Ty};
use crate::machine::Choices;

/// A piece or a group, with each action that it might be given and that action's first arguments.
struct Actor {
    first: Option<Stated>,
    options: Vec<(RoutineId, Vec<Stated>)>,
    /// What its best order gained when that was last worked out, which is seldom less than it gains now.
    gain: i64,
    orders: u8,
}

/// Of a bot's own accord, nobody is given more orders than this.
const MOST_EACH: u8 = 3;

impl<'a> Mind<'a> {
    pub(super) fn orders(&mut self, question: &'a Question) -> Vec<Act> {
        let (book, side, start) = (self.book, self.side, self.machine.world.clone());
        self.machine.is_a_trial = true;
        if question.manner == Manner::Sealed
            && question.options.iter().any(|it| book.insight.moves.contains(&it.action))
        {
            self.guess(question);
        }
        let chosen = self.choose(question, Breadth::Full);
        // They are checked as the game will check them, and made up if there must be more.
        self.machine.swap(start);
        self.machine.renew();
        let mut acts = Vec::new();
        for Chosen { action, args } in chosen {
            let args = self.machine.take_in(&args);
            if self.machine.check(action, side, &args).is_ok() {
                acts.push(book.act_for(&self.machine, question, action, &args));
                book.rehearse(&mut self.machine, action, side, &args);
            }
        }
        acts.extend(if question.may_pass {
            Vec::new()
        } else {
            book.usual_answer(&mut self.machine, question, side)
        });
        acts.truncate(self.machine.most_orders());
        acts
    }

    /// Plays each enemy's question, and leaves his pieces where his own bot would send them.
    fn guess(&mut self, question: &'a Question) {
        let Judge::Whole(own) = &self.judge else { return };
        let (table, weights, own_side, seat) =
            (&self.book.table, own.weights, self.side, self.machine.seat.take());
        for side in self
            .machine
            .asked_sides(question)
            .into_iter()
            .filter(|&side| table.side(side).team != table.side(own_side).team)
        {
            let theirs = Judge::Whole(Box::new(Appraisal::new(
                self.book,
                &mut self.machine,
                table.side(side).team,
                weights,
            )));
            let own = std::mem::replace(&mut self.judge, theirs);
            self.side = side;
            self.choose(question, Breadth::Narrow);
            (self.side, self.judge) = (own_side, own);
        }
        self.machine.seat = seat;
        self.take_stock();
    }

    fn take_stock(&mut self) {
        if let Judge::Whole(appraisal) = &mut self.judge {
            appraisal.take_in(self.book, &mut self.machine);
        }
    }

    fn actors(&mut self, question: &'a Question) -> Vec<Actor> {
        let mut actors = Vec::<Actor>::new();
        for offered in &question.options {
            let (action, given) = (offered.action, self.machine.given(offered));
            let is_by_piece = given.is_empty()
                && self.book.rules.routines[action]
                    .params
                    .first()
                    .is_some_and(|it| matches!(it.ty.item(), Ty::Piece(_)));
            let firsts = match is_by_piece.then(|| self.machine.choices(action, self.side, &[])) {
                Some(Choices::Listed(pieces)) => {
                    pieces.into_iter().map(|piece| vec![piece]).collect()
                }
                Some(Choices::Group(pieces)) => {
                    super::candidates::groups(&mut self.machine, &pieces, 12)
                        .into_iter()
                        .map(|group| vec![group])
                        .collect()
                }
                _ => vec![given],
            };
            for args in firsts {
                let Chosen { args, .. } = self.machine.chosen(action, &args);
                // A group of one is its piece.
                let first = args.first().filter(|_| is_by_piece).map(|first| match first {
                    Stated::List(group) if group.len() == 1 => Stated::One(group[0]),
                    other => other.clone(),
                });
                match actors.iter_mut().find(|it| it.first == first) {
                    Some(actor) => actor.options.push((action, args)),
                    None => actors.push(Actor {
                        first,
                        options: vec![(action, args)],
                        gain: i64::MAX,
                        orders: 0,
                    }),
                }
            }
        }
        actors
    }

    /// An actor's best order, and what it gains.
    fn best_for(&mut self, actor: &Actor, breadth: Breadth) -> Option<(i64, Candidate)> {
        let (floor, mut best) = (self.machine.world.frames.len(), None::<(i64, Candidate)>);
        for (action, args) in &actor.options {
            let given = self.machine.take_in(args);
            for candidate in self.fillings(*action, self.side, given, breadth) {
                let worth = self.worth_of(&candidate, floor, false);
                if best.as_ref().is_none_or(|best| worth > best.0) {
                    best = Some((worth, candidate));
                }
            }
        }
        best.map(|(worth, candidate)| (worth - self.weigh(None), candidate))
    }

    /// Where orders cost something, or groups share pieces, the order that gains most is given first.
    fn choose(&mut self, question: &'a Question, breadth: Breadth) -> Vec<Chosen> {
        let (mut actors, mut chosen) = (self.actors(question), Vec::new());
        let is_a_group = |actor: &Actor| matches!(actor.first, Some(Stated::List(_)));
        let is_rationed = !self.book.insight.spent.is_empty() && question.may_pass
            || actors.iter().any(is_a_group);
        while let Some(at) = (0..actors.len())
            .rev()
            .max_by_key(|&at| actors[at].gain)
            .filter(|_| chosen.len() < self.machine.most_orders())
        {
            let best =
                self.best_for(&actors[at], breadth).filter(|best| best.0 > 0 || !question.may_pass);
            let Some((gain, Some((action, args)))) = best else {
                actors.remove(at);
                continue;
            };
            let is_stale = std::mem::replace(&mut actors[at].gain, gain) != gain;
            if is_rationed
                && is_stale
                && actors.iter().any(|other| other.gain > gain.saturating_add(gain.abs() / 4 + 20))
            {
                continue;
            }
            chosen.push(self.machine.chosen(action, &args));
            self.book.rehearse(&mut self.machine, action, self.side, &args);
            self.take_stock();
            actors[at].orders += 1;
            if actors[at].first.is_some() && actors[at].orders == MOST_EACH {
                actors.remove(at);
            }
        }
        chosen
    }
}
