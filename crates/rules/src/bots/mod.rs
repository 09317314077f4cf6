//! Bots for any text. Nobody writes one: they find out what a game's actions do by trying them.
//!
//! `steady` narrows each choice to a few candidates, follows each through its dice to the end of the
//! activation, and takes the one whose positions are worth most.

mod appraisal;
mod candidates;
mod formed;
mod goals;
mod harm;
mod insight;
mod mind;
mod orders;
mod random;
mod secrets;
mod style;
mod threats;

use sandtable_engine::{Act, Luck, Seat};

use crate::bans::Bans;
use crate::book::Book;
use crate::code::Manner;
use crate::game::PASS;
use crate::world::World;
use appraisal::Appraisal;
pub(crate) use insight::Insight;
use mind::{Judge, Mind};
pub(crate) use random::random;
pub(crate) use style::Style;
pub use style::{Weights, weights_of};

/// What an average unit is worth.
const UNIT: i64 = 10_000;

/// `world` is the seat's own view, so it holds no enemy's secret. It `is_free` if it may do what can
/// be done at any time.
pub(crate) fn steady(
    book: &Book,
    world: World,
    (seat, is_free): (Seat, bool),
    weights: &Weights,
    bans: &[String],
    luck: &mut Luck,
) -> Vec<Act> {
    let (mut machine, side) = (book.at_question(world, seat), book.table.side_of(seat));
    let Some(question) = machine.question() else { return Vec::new() };
    machine.puts_off_victory = true;
    machine.bans = Bans::new(&book.bannable, book.table.team_of(seat), bans);
    secrets::guess(book, &mut machine, book.table.team_of(seat), luck);
    let appraisal = Appraisal::new(book, &mut machine, book.table.team_of(seat), *weights);
    let mut mind = Mind::new(
        book,
        machine,
        side,
        Judge::Whole(Box::new(appraisal)),
        luck.below(1 << 20) as i64,
    );
    if let Some((action, args)) = is_free.then(|| mind.worth_doing()).flatten()
        && question.options.iter().all(|it| it.action != action)
    {
        return vec![book.act(&mind.machine, action, 0, &args)];
    }
    if question.manner != Manner::One {
        return mind.orders(question, luck);
    }
    let mut acts = Vec::new();
    while let Some(question) = mind.machine.question() {
        let Some((action, args)) = mind.decide(question) else {
            acts.extend(
                (!acts.is_empty()).then(|| Act::Do { action: PASS.to_owned(), with: Vec::new() }),
            );
            break;
        };
        acts.push(book.act_for(&mind.machine, question, action, &args));
        // The choice of a unit and what it does are one order, as they are for a person.
        let (chosen, is_a_unit) =
            (mind.machine.chosen(action, &args), acts.len() == 1 && args.len() == 1);
        if !is_a_unit
            || mind.machine.actor(action, &args).is_none()
            || !book.leads_to_actions(&mut mind.machine, &chosen, seat)
        {
            break;
        }
    }
    acts
}
