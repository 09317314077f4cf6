//! Bots for any text. Nobody writes one: they find out what a game's actions do by trying them.
//!
//! `steady` narrows each choice to a few candidates, follows each through its dice to the end of the
//! activation, and takes the one whose positions are worth most. `expert` plays a few of
//! `steady`'s answers on to the end of the next turn.

mod appraisal;
mod candidates;
mod expert;
mod formed;
mod goals;
mod harm;
mod insight;
mod mind;
mod orders;
mod random;
mod replies;
mod sampler;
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

/// A bot in a seat that is asked.
#[derive(Clone, Copy)]
pub(crate) struct Bot<'a> {
    pub(crate) book: &'a Book,
    pub(crate) seat: Seat,
    /// Whether it may do what can be done at any time.
    pub(crate) is_free: bool,
    pub(crate) weights: Weights,
    pub(crate) bans: &'a [String],
}

impl Bot<'_> {
    /// Its answer, and the work that took. `world` is the seat's own view, so it holds no enemy's secret.
    pub(crate) fn steady(&self, world: World, luck: &mut Luck) -> (Vec<Act>, u64) {
        let Self { book, seat, .. } = *self;
        let (mut machine, team) = (book.at_question(world, seat), book.table.team_of(seat));
        let Some(question) = machine.question() else { return (Vec::new(), 0) };
        if let Some((action, args)) = machine.best_answer(question) {
            return (vec![book.act_for(&machine, question, action, &args)], 0);
        }
        machine.puts_off_victory = true;
        machine.bans = Bans::new(&book.bannable, team, self.bans);
        secrets::guess(book, &mut machine, team, luck);
        let judge = Judge::Whole(Box::new(Appraisal::new(book, &mut machine, team, self.weights)));
        let mut mind =
            Mind::new(book, machine, book.table.side_of(seat), judge, luck.below(1 << 20) as i64);
        let acts = match self.is_free.then(|| mind.worth_doing()).flatten() {
            Some((action, args)) if question.options.iter().all(|it| it.action != action) => {
                vec![book.act(&mind.machine, action, 0, &args)]
            }
            _ if question.manner != Manner::One => mind.orders(question, luck),
            _ => mind.steps(seat),
        };
        (acts, mind.work())
    }
}

impl Mind<'_> {
    /// The choice of a unit and what it does are one order, as they are for a person.
    fn steps(&mut self, seat: Seat) -> Vec<Act> {
        let (book, mut acts) = (self.book, Vec::new());
        while let Some(question) = self.machine.question() {
            let Some((action, args)) = self.decide(question) else {
                acts.extend(
                    (!acts.is_empty())
                        .then(|| Act::Do { action: PASS.to_owned(), with: Vec::new() }),
                );
                break;
            };
            acts.push(book.act_for(&self.machine, question, action, &args));
            let (chosen, is_a_unit) =
                (self.machine.chosen(action, &args), acts.len() == 1 && args.len() == 1);
            if !is_a_unit
                || self.machine.actor(action, &args).is_none()
                || !book.leads_to_actions(&mut self.machine, &chosen, seat)
            {
                break;
            }
        }
        acts
    }
}
