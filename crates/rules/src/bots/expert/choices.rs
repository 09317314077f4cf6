//! The answers that are worth a trial: what `steady` would give, what it would in other tempers, and what it would
//! if it had to do something else.

use sandtable_engine::Act;

use super::tempers;
use super::trial::{Standing, Trials};
use crate::bans::Ban;
use crate::book::Book;
use crate::bots::{Bot, UNIT};
use crate::game::Answer;
use crate::kinds::Stated;
use crate::world::World;

/// The most answers that are tried: to a question for one action, and for a whole army's orders.
const FEW: usize = 6;
const MANY: usize = 24;

/// To try an answer out takes about so many times the work of finding it.
const WORK_TO_TRY: u64 = 50;

/// A smaller gain is not worth more trials.
const SLIGHT: i64 = UNIT / 30;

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

    /// Whether more trials might show it to be better than another, by enough to matter.
    pub(super) fn may_beat(&self, other: &Self) -> bool {
        let leads = self.ends.iter().zip(&other.ends).map(|(own, other)| own.worth - other.worth);
        let count = self.ends.len() as i64;
        let mean = leads.clone().sum::<i64>() / count;
        // This is about a standard error and a half.
        let doubt =
            2 * leads.map(|it| (it - mean).abs()).sum::<i64>() / (count * count * count).isqrt();
        mean + doubt > SLIGHT
    }
}

/// The usual answer comes first.
pub(super) fn find(bot: Bot, world: &World, trials: &mut Trials) -> Vec<Choice> {
    let mut search = Search { world, trials, choices: Vec::new(), most: FEW };
    search.run(bot);
    search.choices
}

struct Search<'s, 'a> {
    world: &'s World,
    trials: &'s mut Trials<'a>,
    choices: Vec<Choice>,
    most: usize,
}

impl Search<'_, '_> {
    fn run(&mut self, bot: Bot) -> Option<()> {
        let mut taken = self.ask(bot, None)?;
        let blends = tempers::blends(bot.weights).take(3 * self.most.saturating_sub(FEW));
        for (temper, weights) in tempers::plain(bot.weights).chain(blends) {
            self.ask(Bot { weights, ..bot }, Some(temper))?;
        }
        let mut bans = bot.bans.to_vec();
        while let Some(key) = taken.filter(|key| !bans.contains(key)) {
            bans.push(key);
            taken = self.ask(Bot { bans: &bans, ..bot }, Some("gains less at once"))?;
        }
        Some(())
    }

    /// Adds a bot's answer. If there is room and time to look for another, gives the ban that would rule it out.
    fn ask(&mut self, bot: Bot, temper: Option<&'static str>) -> Option<Option<String>> {
        let (acts, work) = bot.steady(self.world.clone(), &mut self.trials.luck.branch(0));
        let known = self.choices.iter().position(|it| it.acts == acts).or_else(|| {
            let plan = bot.book.plan(self.world.clone(), bot.seat, true, acts.clone()).ok()?;
            self.choices.push(Choice { acts, answer: plan.answer, temper, ends: Vec::new() });
            Some(self.choices.len() - 1)
        });
        let key = known.and_then(|at| narrowest_ban(bot.book, &self.choices[at].answer));
        self.trials.spend(work)?;
        // The more orders there are in an answer, the more it matters, and the more ways there are to better it.
        if let (None, Some(Choice { answer: Answer::Orders { chosen, .. }, .. })) =
            (temper, self.choices.first())
        {
            let affordable = (self.trials.left / (WORK_TO_TRY * work).max(1)) as usize;
            self.most = (FEW + 2 + 3 * chosen.len()).min(affordable).clamp(FEW, MANY);
        }
        (self.choices.len() < self.most).then_some(key)
    }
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
