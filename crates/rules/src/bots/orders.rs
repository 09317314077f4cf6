//! A whole side's orders, chosen one at a time on a rehearsal of those before.

use sandtable_engine::{Act, Luck};

use super::appraisal::Appraisal;
use super::candidates::Breadth;
use super::mind::{Candidate, Judge, Mind};
use super::random::any_legal;
use crate::code::{Manner, Question, RoutineId};
use crate::game::Chosen;
use crate::kinds::Stated;
use crate::machine::{Choices, Machine};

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

/// A sealed bid is tried against so many of the others'.
const DRAWS: usize = 6;
const MOST_GAMBLES: usize = 6;

impl<'a> Mind<'a> {
    pub(super) fn orders(&mut self, question: &'a Question, luck: &mut Luck) -> Vec<Act> {
        let (book, side, start) = (self.book, self.side, self.machine.world.clone());
        let is_sealed = question.manner == Manner::Sealed;
        let is_a_gamble =
            is_sealed && !question.options.iter().any(|it| book.is_by_a_piece(it.action));
        self.machine.is_a_trial = !is_a_gamble;
        let guesses =
            is_sealed && question.options.iter().any(|it| book.insight.moves.contains(&it.action));
        if guesses {
            self.guess(question);
        }
        let chosen = if is_a_gamble {
            self.gamble(question, luck)
        } else {
            self.choose(question, Breadth::Full)
        };
        // Those that were chosen on a guess are checked as the game will check them.
        let is_in_doubt = guesses || is_a_gamble;
        if is_in_doubt {
            self.machine.swap(start);
            self.machine.renew();
        }
        let mut acts = Vec::new();
        for Chosen { action, args } in chosen {
            let args = self.machine.take_in(&args);
            if !is_in_doubt || self.machine.check(action, side, &args).is_ok() {
                acts.push(book.act_for(&self.machine, question, action, &args));
                if is_in_doubt {
                    book.rehearse(&mut self.machine, action, side, &args);
                }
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

    /// A bid or a card is worth nothing until all are shown. So each is played on against a few draws
    /// of what the others might give.
    fn gamble(&mut self, question: &'a Question, luck: &mut Luck) -> Vec<Chosen> {
        let (sides, own) = (self.machine.asked_sides(question), self.side);
        let order = |machine: &mut Machine, side: i64, (action, args): &(RoutineId, Vec<i64>)| {
            machine.world.list([*action as i64, side].into_iter().chain(args.iter().copied()))
        };
        let mut draw = |side: i64| {
            let drawn =
                (side != own).then(|| any_legal(&mut self.machine, question, side, luck)).flatten();
            drawn.map(|drawn| order(&mut self.machine, side, &drawn))
        };
        let draws = Vec::from_iter(
            (0..DRAWS).map(|_| Vec::from_iter(sides.iter().map(|&side| draw(side)))),
        );
        let (start, mut chosen) = (self.machine.world.clone(), Vec::<Chosen>::new());
        while chosen.len() < self.machine.most_orders().min(MOST_GAMBLES) {
            for Chosen { action, args } in &chosen {
                let args = self.machine.take_in(args);
                self.book.rehearse(&mut self.machine, *action, own, &args);
            }
            let candidates = self.candidates(question, own, Breadth::Full).into_iter();
            let stated = |(action, args): (_, Vec<_>)| self.machine.chosen(action, &args);
            let candidates = Vec::from_iter(candidates.map(|it| it.map(stated)));
            self.machine.copy(&start);
            let mut worth = |next: &Option<Chosen>| {
                let given = Vec::from_iter(chosen.iter().chain(next).map(|it| {
                    let args = self.machine.take_in(&it.args);
                    order(&mut self.machine, own, &(it.action, args))
                }));
                let worths = draws.iter().map(|draw| {
                    let each = sides.iter().zip(draw);
                    let all = each
                        .flat_map(|(&side, it)| if side == own { &given } else { it.as_slice() });
                    let orders = self.machine.world.list(all.copied());
                    self.worth_of_orders(orders)
                });
                worths.sum::<i64>()
            };
            let best = candidates.into_iter().max_by_key(|it| (worth(it), luck.below(1000)));
            let Some(best) = best.flatten() else { break };
            chosen.push(best);
        }
        chosen
    }

    fn urgency(&self, actor: &Actor) -> (i32, i32) {
        match (&self.judge, &actor.first, &self.book.insight.formed) {
            (Judge::Whole(appraisal), Some(Stated::One(piece)), Some(_)) => {
                appraisal.urgency(*piece as usize)
            }
            _ => (0, 0),
        }
    }

    fn take_stock(&mut self) {
        if let Judge::Whole(appraisal) = &mut self.judge {
            appraisal.move_on(&mut self.machine);
        }
    }

    fn actors(&mut self, question: &'a Question) -> Vec<Actor> {
        let mut actors = Vec::<Actor>::new();
        for offered in &question.options {
            let (action, given) = (offered.action, self.machine.given(offered));
            let is_by_piece = given.is_empty() && self.book.is_by_a_piece(action);
            let firsts = match is_by_piece.then(|| self.machine.choices(action, self.side, &[])) {
                Some(Choices::Listed(pieces)) => {
                    pieces.into_iter().map(|piece| vec![piece]).collect()
                }
                // Where each block may have an order of its own, a group can do nothing that they cannot.
                Some(Choices::Group(_))
                    if self.book.insight.formed.is_some()
                        && self.book.insight.spent.is_empty()
                        && !question.is_single
                        && question.options.iter().any(|it| {
                            it.action != action && self.book.insight.moves.contains(&it.action)
                        }) =>
                {
                    Vec::new()
                }
                Some(Choices::Group(pieces)) => {
                    super::sampler::groups(&mut self.machine, &pieces, 12)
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

    /// An actor's best order, and what it gains. One that gains nothing will not do if he `may_pass`.
    fn best_for(
        &mut self,
        actor: &Actor,
        breadth: Breadth,
        may_pass: bool,
    ) -> Option<(i64, Candidate)> {
        if let (Judge::Whole(appraisal), Some(Stated::One(piece)), Some(_)) =
            (&mut self.judge, &actor.first, &self.book.insight.formed)
        {
            appraisal.turn_to(&mut self.machine, *piece as usize);
        }
        let mut candidates = Vec::new();
        for (action, args) in &actor.options {
            let given = self.machine.take_in(args);
            if let (Judge::Whole(appraisal), &[piece]) = (&self.judge, &given[..])
                && may_pass
                && self.book.insight.turns_on_the_spot.contains(action)
                && appraisal.faces_the_enemy(piece as usize)
            {
                continue;
            }
            candidates.extend(self.fillings(*action, self.side, given, breadth));
        }
        if candidates.is_empty() {
            return None;
        }
        let now = self.weigh(None);
        let least = if may_pass { now } else { i64::MIN };
        let (worth, at) = self.best_of(&candidates, None, least);
        (worth > least).then(|| (worth - now, candidates.swap_remove(at)))
    }

    /// Where orders cost something, or groups share pieces, the order that gains most is given first.
    fn choose(&mut self, question: &'a Question, breadth: Breadth) -> Vec<Chosen> {
        let (mut actors, mut chosen) = (self.actors(question), Vec::new());
        let is_a_group = |actor: &Actor| matches!(actor.first, Some(Stated::List(_)));
        let is_rationed = !self.book.insight.spent.is_empty() && question.may_pass
            || question.is_single
            || actors.iter().any(is_a_group);
        while let Some(at) = (0..actors.len())
            .rev()
            .max_by_key(|&at| {
                (
                    if is_rationed { actors[at].gain } else { 0 },
                    self.urgency(&actors[at]),
                    actors[at].gain,
                )
            })
            .filter(|_| chosen.len() < self.machine.most_orders())
        {
            let best = self.best_for(&actors[at], breadth, question.may_pass);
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
            self.machine.is_vouched_for = true;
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
