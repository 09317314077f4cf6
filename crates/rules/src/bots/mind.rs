//! Follows a choice through its dice and the questions that it leads to, and weighs where it ends.

use rustc_hash::FxHashMap;
use sandtable_engine::CERTAIN;

use super::appraisal::Appraisal;
use super::candidates::Breadth;

use crate::book::Book;
use crate::code::{Question, RoutineId};
use crate::kinds::row;
use crate::machine::{Machine, Pause};
use crate::memo::mixed;
use crate::outcomes::Outcomes;
use crate::world::World;

/// How many results of the dice are followed for one candidate, at most. A throw with no more than
/// this is followed exactly.
const RESULTS_OF_AN_ACTION: i64 = 12;
const RESULTS_OF_A_MOVE: i64 = 3;
const RESULTS_OF_A_TRIAL: i64 = 14;

/// The same for a first glance. Of a move, only a test that it passes or fails is followed both ways.
const GLANCE_AT_AN_ACTION: i64 = 4;
const GLANCE_AT_A_MOVE: i64 = 2;

/// Of the candidates that a glance leaves in doubt, no more than this are followed in full.
const FINALISTS: usize = 3;

/// How many questions deep a choice is followed.
const DEPTH: u8 = 2;

/// Past so many steps for one decision, what is left is weighed without looking ahead.
const MOST_STEPS: u64 = 3_000_000;

/// To weigh a position takes as long as so many steps, and so many more for each piece.
const STEPS_TO_WEIGH: u64 = 100;
const STEPS_FOR_A_PIECE: u64 = 10;

/// What a line of play gains if the rules fail in it. A bot that shunned it would hide the fault from
/// a playtest, and give wrong results.
const FAULT: i64 = 2 * super::UNIT;

/// Equal candidates are told apart by up to this much.
const WHIM: i64 = 12;

pub(super) enum Judge<'a> {
    Whole(Box<Appraisal<'a>>),
    /// What some pieces have gained in worth, each by a percentage, and by another in the first one's forecast.
    Stakes {
        stakes: Vec<(usize, i64)>,
        before: i64,
        melee: i64,
    },
}

impl Judge<'_> {
    pub(super) fn stakes(
        book: &Book,
        machine: &mut Machine,
        stakes: Vec<(usize, i64)>,
        melee: i64,
    ) -> Self {
        Self::Stakes { before: staked(book, machine, &stakes), stakes, melee }
    }
}

/// The work of appraising a position, and of weighing so many that follow from it.
pub(super) fn steps_to_weigh(book: &Book, machine: &Machine, count: u64) -> u64 {
    let pieces = machine.world.pieces(&book.table).len() as u64;
    (count + pieces) * (STEPS_TO_WEIGH + STEPS_FOR_A_PIECE * pieces)
}

fn staked(book: &Book, machine: &mut Machine, stakes: &[(usize, i64)]) -> i64 {
    stakes.iter().map(|&(piece, share)| book.worth(machine, piece) * share / 100).sum()
}

/// An action with all its arguments, or nothing for a pass.
pub(super) type Candidate = Option<(RoutineId, Vec<i64>)>;

pub(super) struct Mind<'a> {
    pub(super) book: &'a Book,
    pub(super) machine: Machine<'a>,
    pub(super) side: i64,
    pub(super) judge: Judge<'a>,
    /// Where among a throw's results to look when only one is followed. Every candidate starts from
    /// the same, so that all are tried on the same dice.
    pub(super) luck: (i64, i64),
    whims: u64,
    /// How many positions it has weighed.
    weighed: u64,
    /// Whether the line in hand has left out results of its dice, and the least and most that it has come to.
    pub(super) is_cut: bool,
    spread: (i64, i64),
    /// Which of his answers the enemy has found best, by a hash of the question and what it is about.
    pub(super) replies: FxHashMap<u64, usize>,
    /// Worlds that are no longer needed, kept for their room.
    pub(super) spare: Vec<World>,
}

/// What a candidate seems to be worth.
struct Glance {
    at: usize,
    worth: i64,
    /// How much more or less it may be, for the results that were left out.
    doubt: i64,
    /// Whether it may be much less, since someone might react to its move.
    is_watched: bool,
}

/// How far a line of play is followed.
#[derive(Clone, Copy)]
pub(super) struct Reach<'p> {
    /// It ends when there are only so many frames,
    pub(super) floor: usize,
    /// and these phases have then been played.
    pub(super) then: &'p [RoutineId],
    pub(super) results: i64,
    pub(super) depth: u8,
    /// With no more frames than this, a choice of unit is the next one, and no part of what is being weighed.
    pub(super) done_at: usize,
}

impl Reach<'_> {
    fn new(floor: usize, results: i64) -> Self {
        Self { floor, then: &[], results, depth: 1, done_at: 0 }
    }
}

impl<'a> Mind<'a> {
    pub(super) fn new(
        book: &'a Book,
        machine: Machine<'a>,
        side: i64,
        judge: Judge<'a>,
        luck: i64,
    ) -> Self {
        let first = if luck == 0 { CERTAIN / 2 } else { CERTAIN / 4 + luck % (CERTAIN / 2) };
        Self {
            book,
            machine,
            side,
            judge,
            luck: (first, first),
            whims: luck as u64,
            weighed: 0,
            is_cut: false,
            spread: (0, 0),
            replies: FxHashMap::default(),
            spare: Vec::new(),
        }
    }

    pub(super) fn snapshot(&mut self) -> World {
        let mut world = self.spare.pop().unwrap_or_default();
        world.copy(&self.machine.world);
        world
    }

    /// Goes back to a snapshot for the last time.
    pub(super) fn restore(&mut self, world: World) {
        self.spare.push(self.machine.swap(world));
        self.machine.renew();
    }

    pub(super) fn is_friend(&self, side: i64) -> bool {
        let values = &self.machine.world.values;
        values[side as usize + row::TEAM] == values[self.side as usize + row::TEAM]
    }

    /// What it has done so far, in steps of the rules or what takes as long.
    pub(super) fn work(&self) -> u64 {
        self.machine.steps + steps_to_weigh(self.book, &self.machine, self.weighed)
    }

    pub(super) fn weigh(&mut self, armed: Option<usize>) -> i64 {
        self.weighed += 1;
        match &mut self.judge {
            Judge::Whole(appraisal) => {
                let value = appraisal.value(&mut self.machine, armed);
                self.spread = (self.spread.0.min(value), self.spread.1.max(value));
                value
            }
            Judge::Stakes { stakes, before, melee } => {
                let machine = &mut self.machine;
                let due = if *melee == 0 {
                    0
                } else {
                    self.book.forecast_worth(
                        &machine.world,
                        machine.stage,
                        stakes.clone(),
                        &mut self.spare,
                    )
                };
                staked(self.book, machine, stakes) - *before + due * *melee / 100
            }
        }
    }

    /// The mean worth of an attack that has begun on the blank table.
    pub(super) fn try_out(&mut self, then: &[RoutineId]) -> i64 {
        self.luck.0 = self.luck.1;
        self.expect(Reach { then, ..Reach::new(0, RESULTS_OF_A_TRIAL) }).max(-20 * super::UNIT)
    }

    /// Something that may be done at any time, and is worth doing now.
    pub(super) fn worth_doing(&mut self) -> Candidate {
        let (book, side) = (self.book, self.side);
        let each = book
            .rules
            .anytime
            .iter()
            .flat_map(|&it| self.fillings(it, side, Vec::new(), Breadth::Full));
        let mut candidates = Vec::from_iter(each);
        if candidates.is_empty() {
            return None;
        }
        // To weigh a position may end the game in it.
        let (before, now) = (self.snapshot(), self.weigh(None));
        self.restore(before);
        let (worth, at) = self.best_of(&candidates, None, now);
        candidates.swap_remove(at).filter(|_| worth > now)
    }

    /// The best answer to a question for one action.
    pub(super) fn decide(&mut self, question: &'a Question) -> Candidate {
        let mut candidates = self.candidates(question, self.side, Breadth::Full);
        if candidates.len() <= 1 {
            return candidates
                .pop()
                .unwrap_or_else(|| self.machine.first_legal(question, self.side));
        }
        let best = self.best_of(&candidates, Some(question), i64::MIN);
        candidates.swap_remove(best.1)
    }

    /// The worth of the best of the seat's own candidates, and which that is. They are answers to a
    /// question, or else orders by themselves, which need not be told apart if they fall short of `least`.
    ///
    /// Each is given a glance, and those that it leaves in doubt are followed in full, the likeliest first.
    pub(super) fn best_of(
        &mut self,
        candidates: &[Candidate],
        question: Option<&Question>,
        least: i64,
    ) -> (i64, usize) {
        let mut glances = Vec::from_iter(candidates.iter().enumerate().map(|(at, candidate)| {
            (self.machine.unwatched, self.is_cut, self.spread) =
                (Some(false), false, (i64::MAX, i64::MIN));
            let worth = self.worth_of(candidate, question, [GLANCE_AT_A_MOVE, GLANCE_AT_AN_ACTION]);
            let spread = self.spread.1.saturating_sub(self.spread.0).max(0);
            let doubt = if self.is_cut { spread / 6 + super::UNIT / 50 } else { 0 };
            Glance { at, worth, doubt, is_watched: self.machine.unwatched.take() == Some(true) }
        }));
        glances.sort_by_key(|it| -(it.worth + it.doubt));
        let (mut best, mut finalists) = ((i64::MIN, glances[0].at), 0);
        for (nth, &Glance { at, worth, doubt, is_watched }) in glances.iter().enumerate() {
            if worth + doubt <= best.0.max(least) {
                break;
            }
            let rival =
                glances.get(nth + 1).map_or(least, |next| least.max(next.worth + next.doubt));
            if !is_watched && (doubt == 0 || worth - doubt > rival.max(best.0)) {
                best = best.max((worth, at));
            } else if finalists < FINALISTS {
                finalists += 1;
                self.replies.clear();
                let results = [RESULTS_OF_A_MOVE, RESULTS_OF_AN_ACTION];
                best = best.max((self.worth_of(&candidates[at], question, results), at));
            }
        }
        best
    }

    /// `results` are how many to follow of a move, and of any other action.
    fn worth_of(
        &mut self,
        candidate: &Candidate,
        question: Option<&Question>,
        results: [i64; 2],
    ) -> i64 {
        let action = candidate.as_ref().map(|it| it.0);
        let floor = question.map_or(self.machine.world.frames.len(), |question| {
            self.machine.horizon(action.unwrap_or(question.options[0].action))
        });
        let (results, depth) = match action.is_some_and(|it| self.book.insight.moves.contains(&it))
        {
            _ if self.machine.steps > MOST_STEPS => (1, 0),
            is_a_move => (results[usize::from(!is_a_move)], DEPTH),
        };
        // Any other question may lead straight on to the first choice of a unit.
        let may_recur = question.is_none_or(|it| self.book.is_of_units(it));
        let (before, done_at) =
            (self.snapshot(), self.machine.world.frames.len() - usize::from(!may_recur));
        self.luck.0 = self.luck.1;
        self.machine.is_vouched_for = candidate.is_some();
        match (candidate, question) {
            (Some((action, args)), None) => _ = self.machine.enter(*action, self.side, args),
            _ => self.take(candidate, self.side),
        }
        let value = self.expect(Reach { depth, done_at, ..Reach::new(floor, results) });
        self.restore(before);
        self.whims = mixed(self.whims, 1);
        // An action must be of some use to be better than a pass.
        if candidate.is_some() { value - (self.whims % WHIM as u64) as i64 - 1 } else { value }
    }

    /// What it is worth to answer the question with a list of orders, by the end of the rule that asks it.
    pub(super) fn worth_of_orders(&mut self, orders: i64) -> i64 {
        let (before, floor) = (self.snapshot(), self.machine.world.frames.len() - 1);
        self.luck.0 = self.luck.1;
        self.machine.answer(orders);
        let value = self.expect(Reach::new(floor, GLANCE_AT_AN_ACTION));
        self.restore(before);
        value
    }

    pub(super) fn take(&mut self, candidate: &Candidate, side: i64) {
        match candidate {
            Some((action, args)) => _ = self.machine.begin(*action, side, args),
            None => self.machine.answer(0),
        }
    }

    pub(super) fn expect(&mut self, mut reach: Reach) -> i64 {
        loop {
            let outcomes = match self.machine.run(reach.floor) {
                Pause::Throw(_) => self.machine.outcomes(),
                Pause::Deal { count, .. } => Some(Outcomes::of_a_deal(count).into()),
                Pause::Ask => {
                    match self.machine.question().map(|question| self.answer(question, reach)) {
                        Some(Some(value)) => return value,
                        _ => continue,
                    }
                }
                Pause::Done => {
                    match reach.then.split_first().filter(|_| self.machine.world.ending.is_none()) {
                        Some((&phase, rest)) => {
                            let sides =
                                vec![self.side; self.book.rules.routines[phase].params.len()];
                            reach.then = rest;
                            self.machine.enter(phase, self.side, &sides);
                            continue;
                        }
                        None => return self.weigh(None) + self.initiative(),
                    }
                }
                Pause::Fault | Pause::Script(_) => None,
            };
            let Some(outcomes) = outcomes else { return self.at_a_fault() };
            let count = outcomes.each.len() as i64;
            self.is_cut |= count > reach.results;

            if count > 1 && reach.results >= count.min(GLANCE_AT_A_MOVE + 1) {
                return self.mean(&outcomes, reach);
            }
            self.machine.thrown(outcomes.at(self.luck.0).unwrap_or_default());
            // The golden ratio spreads the next throws evenly over what they can be.
            self.luck.0 = (self.luck.0 + 618_034) % CERTAIN;
        }
    }

    /// A rule may fail only for want of the enemy's secrets, or of the other pieces in a trial.
    fn at_a_fault(&mut self) -> i64 {
        self.machine.renew();
        let is_made_up =
            self.machine.stage.is_some() || self.book.rules.fields.iter().any(|it| it.is_secret);
        self.weigh(None) + if is_made_up { 0 } else { FAULT }
    }

    /// If there are too many results, those are followed that evenly spaced shares of the throws give.
    fn mean(&mut self, outcomes: &Outcomes, reach: Reach) -> i64 {
        let (before, is_exact) = (self.snapshot(), outcomes.each.len() as i64 <= reach.results);
        let (mut sum, mut whole, mut passed) = (0, 0, 0);
        for (values, chance) in &outcomes.each {
            let points = |share: i64| (share * reach.results + CERTAIN / 2) / CERTAIN;
            let weight = if is_exact {
                *chance
            } else {
                (points(passed + chance) - points(passed)) * CERTAIN / reach.results
            };
            passed += chance;
            // What all but never happens is not worth the time.
            if weight * 200 < CERTAIN {
                continue;
            }
            self.machine.copy(&before);
            self.machine.renew();
            self.machine.thrown(values);
            sum += weight
                * self.expect(Reach {
                    results: (reach.results * weight + CERTAIN - 1) / CERTAIN,
                    ..reach
                });
            whole += weight;
        }
        self.spare.push(before);
        sum / whole.max(1)
    }

    /// What it is worth to be asked next, with no dice thrown in between.
    fn initiative(&mut self) -> i64 {
        let Judge::Whole(appraisal) = &self.judge else { return 0 };
        let worth = appraisal.initiative();
        let is_asked =
            worth != 0 && !self.machine.is_a_trial && matches!(self.machine.run(0), Pause::Ask);
        let next = self
            .machine
            .question()
            .filter(|_| is_asked)
            .map(|question| self.machine.asked_sides(question)[0]);
        if next.is_some_and(|side| self.is_friend(side)) { worth } else { 0 }
    }
}
