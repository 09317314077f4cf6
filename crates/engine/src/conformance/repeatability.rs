//! Games played side by side, which must stay the same.

use std::collections::BTreeMap;

use super::trial::Trial;
use super::{Suite, Verdict};
use crate::{Event, Luck, Order, Setup};

/// A game with real dice is saved and resumed at one throw in this many.
const RESUME_ONE_IN: usize = 16;

pub(super) fn same_seed(suite: Suite) -> Verdict {
    let seed = suite.seed;
    let (table, replay) = (Setup::narrated(seed, 0), Setup::replay(seed, 0));
    let whole = suite.scenario.about().playtest_scope.is_none();
    let twin = if whole { replay.clone() } else { table.clone() };
    side_by_side(suite, [table, twin], true, "one seed gives two games")?;
    side_by_side(suite, [replay, Setup::playtest(seed, 0)], false, "narrating a game changes it")
}

/// Plays two games that must have the same states and notes, and if `told` the same events.
fn side_by_side(suite: Suite, [first, second]: [Setup; 2], told: bool, otherwise: &str) -> Verdict {
    let (mut first, mut second) = (Trial::start(suite, first)?, Trial::start(suite, second)?);
    loop {
        let same_events = !told || second.news() == first.news();
        first.require(second.play.save() == first.play.save() && same_events, otherwise)?;
        let Some(seat) = first.next_seat() else { break };
        let order = first.bot_order(seat)?;
        for trial in [&mut first, &mut second] {
            trial
                .require(trial.bot_order(seat)? == order, "one position gives a bot two orders")?;
            trial.give(&order)?;
        }
    }
    first.require(first.play.notes() == second.play.notes(), otherwise)
}

pub(super) fn anyone_first(suite: Suite) -> Verdict {
    let (mut in_turn, mut shuffled) = (Trial::narrated(suite)?, Trial::narrated(suite)?);
    let mut luck = suite.luck();
    while in_turn.next_seat().is_some() {
        let waiting = in_turn.play.waiting();
        let orders = waiting.iter().map(|&(seat, _)| in_turn.bot_order(seat));
        let mut orders = orders.collect::<Verdict<Vec<_>>>()?;
        give_all(&mut in_turn, &orders)?;
        for at in (1..orders.len()).rev() {
            // Swapping with an earlier one only, the orders never come out as they went in.
            orders.swap(at, luck.below(at));
        }
        give_all(&mut shuffled, &orders)?;
        let same = in_turn.play.save() == shuffled.play.save();
        in_turn.require(same, "it matters which seat answers first")?;
    }
    Ok(())
}

/// One seat's answer may settle a question for all, and then the others are no longer asked.
fn give_all(trial: &mut Trial, orders: &[Order]) -> Verdict {
    for order in orders {
        if trial.play.waiting().contains(&(order.seat, order.prompt)) {
            trial.give(order)?;
        }
    }
    Ok(())
}

pub(super) fn real_dice(suite: Suite) -> Verdict {
    let (mut seeded, mut luck) = (Trial::narrated(suite)?, suite.luck());
    // With another seed, the games can agree only if all their chance is in the typed dice.
    let setup = Setup::narrated(!suite.seed, 0).real_dice(seeded.about().all_seats());
    // Cards are dealt by the seed at every table.
    let mut typed = Trial::start(suite, Setup { dealt_by: Some(suite.seed), ..setup })?;
    loop {
        let events = seeded.news();
        type_in(&mut typed, &events, &mut luck)?;
        let mut echoed = typed.news();
        for dice in echoed.iter_mut().filter_map(|event| event.dice.as_mut()) {
            // A throw of no dice is never a real one.
            dice.real = dice.real == dice.faces.is_empty();
        }
        let same = echoed == events && typed.state() == seeded.state();
        seeded.require(same, "the same dice, typed in, give another game")?;
        let Some(seat) = seeded.next_seat() else { return Ok(()) };
        let order = seeded.bot_order(seat)?;
        seeded.give(&order)?;
        typed.give(&order)?;
    }
}

/// Answers each request for dice with the faces that the events show, in any order.
fn type_in(typed: &mut Trial, events: &[Event], luck: &mut Luck) -> Verdict {
    let mut faces = BTreeMap::new();
    for dice in events.iter().filter_map(|event| event.dice.as_ref()) {
        let fresh = faces.insert(dice.id, &dice.faces[..]).is_none();
        typed.require(fresh, "two throws have one id")?;
    }
    while let Some(wanted) = luck.pick(typed.play.dice_wanted()).cloned() {
        if luck.below(RESUME_ONE_IN) == 0 {
            typed.save_and_resume()?;
        }
        let left = faces.get_mut(&wanted.id);
        let Some(these) = left.and_then(|left| left.split_off(..wanted.count as usize)) else {
            return Err(typed.fault(format!("the seeded game never threw {wanted:?}")));
        };
        if let Err(error) = typed.play.enter_dice(wanted.id, these) {
            return Err(typed.fault(format!("the dice {these:?} were not taken: {error}")));
        }
    }
    typed.check_position()
}
