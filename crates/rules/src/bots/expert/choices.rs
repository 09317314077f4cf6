//! The answers that are worth a trial: what `steady` would give, what it would in other tempers, and what it would
//! if it had to do something else.

use sandtable_engine::Act;

use super::tempers;
use super::trial::{Standing, Trials};
use crate::bans::Ban;
use crate::book::Book;
use crate::bots::Bot;
use crate::game::Answer;
use crate::kinds::Stated;
use crate::world::World;

const MOST: usize = 6;

/// An answer, and where each trial of it has led.
pub(super) struct Choice {
    pub(super) acts: Vec<Act>,
    pub(super) answer: Answer,
    /// How it differs from the usual, if it does.
    pub(super) temper: Option<&'static str>,
    pub(super) ends: Vec<Standing>,
}

impl Choice {
    pub(super) fn total(&self) -> i64 {
        self.ends.iter().map(|it| it.worth).sum()
    }
}

/// The usual answer comes first.
pub(super) fn find(bot: Bot, world: &World, trials: &mut Trials) -> Vec<Choice> {
    let mut choices = Vec::<Choice>::new();
    // Gives the answer, if there is room and time to look for another.
    let mut ask = |bot: Bot, temper| {
        let (acts, work) = bot.steady(world.clone(), &mut trials.luck.branch(0));
        let plan = bot.book.plan(world.clone(), bot.seat, true, acts.clone());
        let known = choices.iter().position(|it| it.acts == acts).or_else(|| {
            choices.push(Choice { acts, answer: plan.ok()?.answer, temper, ends: Vec::new() });
            Some(choices.len() - 1)
        });
        let key = known.and_then(|at| narrowest_ban(bot.book, &choices[at].answer));
        trials.spend(work).filter(|()| choices.len() < MOST).map(|()| key)
    };
    let mut search = || {
        let mut taken = ask(bot, None)?;
        for (temper, weights) in tempers::all(bot.weights) {
            ask(Bot { weights, ..bot }, Some(temper))?;
        }
        let mut bans = bot.bans.to_vec();
        while let Some(key) = taken.filter(|key| !bans.contains(key)) {
            bans.push(key);
            taken = ask(Bot { bans: &bans, ..bot }, Some("gains less at once"))?;
        }
        Some(())
    };
    search();
    choices
}

/// The key of what rules out an answer's last action, and as little else as may be.
fn narrowest_ban(book: &Book, answer: &Answer) -> Option<String> {
    let chosen = match answer {
        Answer::Steps(steps) => steps.last()?.as_ref()?,
        Answer::Orders { chosen, .. } => chosen.last()?,
        Answer::Anytime(chosen) => chosen,
    };
    let given = || book.rules.routines[chosen.action].params.iter().zip(&chosen.args);
    let (term, _) = book.bannable.iter().rfind(|(_, ban)| match ban {
        Ban::Action(action) => *action == chosen.action,
        Ban::Value(ty, value) => given()
            .any(|(param, arg)| param.ty == *ty && matches!(arg, Stated::One(it) if it == value)),
    })?;
    Some(term.key.clone())
}
