//! What a playtest can ban a side's bots from doing, and how their search for answers leaves it out.
//!
//! A ban changes no rule: the game asks the same questions, and `allowed` gives the same answers.

use crate::in_play::InPlay;
use crate::table::Table;
use sandtable_engine::Term;

use crate::code::{Domain, Question, RoutineId, Rules, Sort};
use crate::kinds::{Ty, row};
use crate::machine::{Choices, Machine, Sampler};
use crate::words::spaced;

#[derive(Clone, PartialEq)]
pub(crate) enum Ban {
    Action(RoutineId),
    /// A value, given for any parameter of its type.
    Value(Ty, i64),
}

/// What one team's bots are not to do.
#[derive(Clone, Default)]
pub(crate) struct Bans {
    team: i64,
    banned: Vec<Ban>,
}

impl Bans {
    /// Those of all that can be banned which have these keys.
    pub(crate) fn new(all: &[(Term, Ban)], team: usize, keys: &[String]) -> Self {
        let named = all.iter().filter(|(term, _)| keys.contains(&term.key));
        Self { team: team as i64, banned: named.map(|(_, ban)| ban.clone()).collect() }
    }
}

/// Each action that a player may ever decline, and then each enum value or profile that he may choose.
pub(crate) fn bannable(rules: &Rules, table: &Table, in_play: &InPlay) -> Vec<(Term, Ban)> {
    let asked = rules.questions().flat_map(|question| {
        let is_optional = question.may_pass || question.options.len() > 1;
        question.options.iter().map(move |it| (it.action, it.given.len(), is_optional))
    });
    let mut offered = Vec::from_iter(asked.chain(rules.anytime.iter().map(|&it| (it, 0, true))));
    offered.retain(|it| in_play.has_routine(rules, it.0));
    offered.sort_unstable();
    let actions = offered.iter().filter(|it| it.2).map(|it| (it.0, &rules.routines[it.0]));
    let actions = actions.filter(|(_, it)| it.sort == Sort::Action);
    let actions = actions.map(|(id, it)| (Term::new(&it.name, it.title()), Ban::Action(id)));
    let values =
        offered.iter().flat_map(|&(action, given, _)| values_of(rules, table, action, given));
    let mut all = Vec::<(Term, Ban)>::new();
    for (term, ban) in actions.chain(values) {
        if all.iter().all(|(known, _)| known.key != term.key) {
            all.push((term, ban));
        }
    }
    all
}

/// The values that a player may choose for an action, after those that it is given.
fn values_of(rules: &Rules, table: &Table, action: RoutineId, given: usize) -> Vec<(Term, Ban)> {
    let (routine, mut found) = (&rules.routines[action], Vec::new());
    for param in routine.params.iter().skip(given).filter(|it| !matches!(it.domain, Domain::Given))
    {
        let values = match param.ty {
            Ty::Enum(id) => Vec::from_iter((0..).zip(&rules.program.enumeration(id).values)),
            Ty::Profile(kinds) => {
                table.profiles_of(kinds).map(|(row, it)| (row, &it.key)).collect()
            }
            _ => continue,
        };
        for (value, key) in values {
            let text = match routine.sort {
                Sort::Action => format!("{}: {}", routine.title(), spaced(key)),
                _ => format!("The answer “{}”", spaced(key)),
            };
            found.push((Term::new(key, text), Ban::Value(param.ty.clone(), value)));
        }
    }
    found
}

impl<'a> Machine<'a> {
    fn has_bans(&self, side: i64) -> bool {
        !self.bans.banned.is_empty()
            && self.world.values[side as usize + row::TEAM] == self.bans.team
    }

    fn is_banned_value(&self, ty: &Ty, value: i64) -> bool {
        self.bans
            .banned
            .iter()
            .any(|ban| matches!(ban, Ban::Value(of, it) if of == ty && *it == value))
    }

    /// Whether a side is not to do an action with these arguments, or with these and more.
    pub(crate) fn is_banned(&self, action: RoutineId, side: i64, args: &[i64]) -> bool {
        let mut given = self.rules.routines[action].params.iter().zip(args);
        self.has_bans(side)
            && (self.bans.banned.contains(&Ban::Action(action))
                || given.any(|(param, &value)| self.is_banned_value(&param.ty, value)))
    }

    /// As [`search`](Self::search), but it finds nothing that is banned.
    pub(crate) fn search_unbanned(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &mut Vec<i64>,
        sampler: Sampler<'_, 'a>,
        found: &mut dyn FnMut(&mut Self, &[i64]) -> bool,
    ) -> bool {
        if !self.has_bans(side) {
            return self.search(action, side, args, sampler, found);
        }
        let mut unbanned =
            |machine: &mut Self, action: RoutineId, args: &[i64], choices: Choices| {
                let mut values = sampler(machine, action, args, choices);
                let ty = &machine.rules.routines[action].params[args.len()].ty;
                values.retain(|&value| !machine.is_banned_value(ty, value));
                values
            };
        !self.is_banned(action, side, args) && self.search(action, side, args, &mut unbanned, found)
    }

    /// The first answer that is not banned, with all its arguments.
    pub(crate) fn first_unbanned(
        &mut self,
        question: &'a Question,
        side: i64,
    ) -> Option<(RoutineId, Vec<i64>)> {
        question.options.iter().find_map(|offered| {
            let (action, mut args) = (offered.action, self.given(offered));
            self.search_unbanned(action, side, &mut args, &mut Self::plain_values, &mut |_, _| true)
                .then_some((action, args))
        })
    }

    /// What a side must do for all its bans, since it may not pass.
    pub(crate) fn forced_answer(
        &mut self,
        question: &'a Question,
        side: i64,
    ) -> Option<(RoutineId, Vec<i64>)> {
        if question.may_pass || !self.has_bans(side) {
            return None;
        }
        let bans = std::mem::take(&mut self.bans);
        let answer = self.first_unbanned(question, side);
        self.bans = bans;
        answer
    }
}
