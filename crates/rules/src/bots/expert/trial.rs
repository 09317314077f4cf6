//! Plays an answer on to the end of the next turn, with `steady` in every seat, and weighs where it ends.
//!
//! Most of that is luck. So whatever each throw gained or lost against its average is taken off again, which
//! leaves the mean of many trials as it was, and brings a few much nearer to it.

use sandtable_engine::{Luck, Seat};

use super::choices::Choice;
use super::dice::Dice;
use crate::bots::appraisal::Appraisal;
use crate::bots::mind::steps_to_weigh;
use crate::bots::{Bot, UNIT, Weights, secrets};
use crate::code::Class;
use crate::game::Answer;
use crate::kinds::row;
use crate::machine::Machine;
use crate::memo::mixed;
use crate::world::World;

/// How often each throw is made again, to find what it is worth on average.
const RETHROWS: u64 = 12;

/// Where a trial ended, and the parts of that which a person would ask about.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) worth: i64,
    pub(super) result: i64,
    pub(super) score: i64,
    pub(super) own: i64,
    pub(super) enemy: i64,
}

pub(super) struct Trials<'a> {
    bot: Bot<'a>,
    world: &'a World,
    /// The questions that have been asked in this turn.
    asked: u32,
    pub(super) luck: Luck,
    /// The turn at whose start they end, once that is settled.
    end: Option<u32>,
    /// How many have been played of each answer.
    played: u64,
    /// What the dice of the trial in hand have been worth, above their average.
    dice_gain: i64,
    /// The work that may still be done.
    pub(super) left: u64,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        bot: Bot<'a>,
        world: &'a World,
        asked: u32,
        luck: &Luck,
        budget: u64,
    ) -> Self {
        Self {
            bot,
            world,
            asked,
            luck: luck.branch(0),
            end: None,
            played: 0,
            dice_gain: 0,
            left: budget,
        }
    }

    /// Gives nothing if there was not so much left.
    pub(super) fn spend(&mut self, work: u64) -> Option<()> {
        self.left = self.left.saturating_sub(work);
        (self.left > 0).then_some(())
    }

    /// Plays each answer so many times, or as often as all can be within the budget.
    pub(super) fn play_stage(
        &mut self,
        choices: &[Choice],
        count: u64,
    ) -> Option<Vec<Vec<Standing>>> {
        let (seed, mut ends) = (self.luck.below(1 << 30) as u64, vec![Vec::new(); choices.len()]);
        for nth in 0..count {
            self.played += 1;
            let row = choices.iter().map(|it| self.play(&it.answer, Dice::new(seed, (nth, count))));
            let Some(row) = row.collect::<Option<Vec<_>>>() else { break };
            ends.iter_mut().zip(row).for_each(|(ends, end)| ends.push(end));
        }
        // One trial says more of the dice than of the answers.
        (ends[0].len() > 1).then_some(ends)
    }

    fn play(&mut self, first: &Answer, mut dice: Dice) -> Option<Standing> {
        let Bot { book, seat, .. } = self.bot;
        let (mut machine, mut luck) =
            (book.machine(self.world.fork()), self.luck.branch(self.played << 32));
        self.dice_gain = 0;
        secrets::guess(book, &mut machine, book.table.team_of(seat), &mut luck);
        // What the position was worth as the last turn of the trial began.
        let mut halfway = None;
        for nth in 0..self.bot.weights.foresight.max(1) as u32 {
            let own = (nth == 0).then_some(first);
            let goes_on = self.answer(&mut machine, own, &mut dice, &luck).is_some();
            self.spend(0)?;
            if !goes_on {
                break;
            }
            if machine.world.turn > self.world.turn {
                // Late in a turn, one more is played.
                let turns = if self.asked > nth + 1 { 3 } else { 2 };
                let end = *self.end.get_or_insert(self.world.turn + turns);
                if machine.world.turn >= end {
                    break;
                }
                if machine.world.turn == end - 1 && halfway.is_none() {
                    halfway = Some(self.standing(&mut machine).worth);
                }
            }
        }
        self.spend(machine.steps)?;
        // The nearer is less a matter of chance, and the further less a matter of opinion.
        let end = self.standing(&mut machine);
        let worth = halfway.map_or(end.worth, |it| (2 * it + 3 * end.worth) / 5);
        Some(Standing { worth, ..end })
    }

    /// Has every seat that is asked answer, and plays on to the next question if there is one.
    fn answer(
        &mut self,
        machine: &mut Machine<'a>,
        own: Option<&Answer>,
        dice: &mut Dice,
        luck: &Luck,
    ) -> Option<()> {
        let book = self.bot.book;
        let asked = book.seats_asked(machine) | u32::from(own.is_some()) << self.bot.seat.0;
        let (world, mut orders) = (machine.world.clone(), Vec::new());
        let seats = (0..book.table.seats.len() as u8).filter(|it| asked >> it & 1 != 0).map(Seat);
        // An answer that is not a list of orders is the only one, so the seat's own is looked at first.
        let is_alone = own.is_some_and(|it| !matches!(it, Answer::Orders { .. }));
        for seat in seats.filter(|&it| !is_alone || it == self.bot.seat).collect::<Vec<_>>() {
            let (side, thought);
            side = book.table.side_of(seat);
            let answer = match own.filter(|_| seat == self.bot.seat) {
                Some(own) => own,
                None => {
                    thought = self.steady(&world, seat, luck)?;
                    &thought
                }
            };
            match answer {
                Answer::Orders { chosen, .. } => {
                    orders.extend(chosen.iter().map(|it| machine.held_order(it, side)))
                }
                Answer::Anytime(chosen) => {
                    let args = machine.take_in(&chosen.args);
                    machine.enter(chosen.action, side, &args);
                    return self.play_on(machine, dice);
                }
                Answer::Steps(steps) => {
                    return steps.iter().try_for_each(|step| {
                        machine.take_step(step.as_ref(), side);
                        self.play_on(machine, dice)
                    });
                }
            }
        }
        let orders = machine.world.list(orders);
        machine.answer(orders);
        self.play_on(machine, dice)
    }

    /// Throws the dice as far as the next question, and notes how much better they fell than they do on average.
    /// There is no question if the game has ended, or a rule has failed.
    fn play_on(&mut self, machine: &mut Machine<'a>, dice: &mut Dice) -> Option<()> {
        if !dice.deal_on(machine) {
            return machine.question().filter(|_| machine.fault.is_none()).map(drop);
        }
        let (book, before) = (self.bot.book, machine.world.fork());
        let goes_on = dice.play_on(machine);
        machine.renew();
        let team = book.table.team_of(self.bot.seat);
        let mut appraisal =
            Appraisal::new(book, machine, team, predictive_weights(self.bot.weights));
        let (after, worth) = (machine.world.clone(), appraisal.value(machine, None));
        let others = (0..RETHROWS).map(|nth| {
            machine.copy(&before);
            dice.again((nth, RETHROWS)).play_on(machine);
            machine.renew();
            appraisal.value(machine, None)
        });
        self.dice_gain += worth - others.sum::<i64>() / RETHROWS as i64;
        machine.swap(after);
        self.spend(steps_to_weigh(book, machine, RETHROWS))?;
        goes_on
    }

    fn steady(&mut self, world: &World, seat: Seat, luck: &Luck) -> Option<Answer> {
        let Bot { book, bans, .. } = self.bot;
        let is_own = book.table.team_of(seat) == book.table.team_of(self.bot.seat);
        let bot = Bot {
            book,
            seat,
            is_free: !book.rules.anytime.is_empty() && book.is_at_rest(world),
            weights: if is_own { self.bot.weights } else { book.rules.styles[0].weights },
            bans: if is_own { bans } else { &[] },
        };
        let (acts, work) =
            bot.steady(world.fork(), &mut luck.branch(mixed(world.turn.into(), seat.0.into())));
        self.spend(work)?;
        book.plan(world.fork(), seat, true, acts).ok().map(|plan| plan.answer)
    }

    fn standing(&self, machine: &mut Machine) -> Standing {
        let Bot { book, seat, .. } = self.bot;
        let team = book.table.team_of(seat);
        machine.renew();
        let next = machine.question().and_then(|it| machine.asked_sides(it).first().copied());
        let is_next = next.is_some_and(|it| it != 0 && book.table.side(it).team == team);
        let mut weights = predictive_weights(self.bot.weights);
        if is_next {
            std::mem::swap(&mut weights.opening, &mut weights.exposure);
        }
        let mut appraisal = Appraisal::new(book, machine, team, weights);
        let worth_of = |is_own: bool| {
            appraisal.seen.iter().filter(|it| (it.team == team) == is_own).map(|it| it.worth).sum()
        };
        let (own, enemy) = (worth_of(true), worth_of(false));
        let mut score = 0;
        for side in book.table.rows(Class::Side, 0) {
            let points = book
                .rules
                .score
                .map_or(0, |it| machine.work_out(it, &[side as i64]).clamp(-100_000, 100_000));
            score += if machine.world.values[side + row::TEAM] == team as i64 {
                points
            } else {
                -points
            };
        }
        let winners = machine.world.ending.as_ref().map_or(0, |it| it.winners);
        let result = if winners == 0 {
            0
        } else if winners & 1 << team != 0 {
            UNIT
        } else {
            -UNIT
        };
        Standing {
            worth: appraisal.whole(machine) - self.dice_gain,
            result,
            score: score * UNIT,
            own,
            enemy,
        }
    }
}

/// Some of `steady`'s weights only spur it on, and say nothing of who will win. In the library's games, these do.
fn predictive_weights(usual: Weights) -> Weights {
    let menace = (usual.threat + usual.danger) * 3 / 4;
    Weights {
        threat: menace,
        danger: menace,
        score: usual.score * 5 / 4,
        goal: usual.goal * 3 / 2,
        melee: usual.melee / 4,
        opening: usual.opening / 2,
        exposure: usual.exposure / 3,
        advance: 0,
        next_step: 0,
        escort: 0,
        room: 0,
        ..usual
    }
}
