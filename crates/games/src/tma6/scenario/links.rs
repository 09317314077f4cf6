//! Following the names in `scenario.toml` to the consts and rolls of `rules.dice`.

use std::ops::RangeInclusive;

use sandtable_dice::{Diagnostic, Mark};
use sandtable_engine::{Gives, Roll, Rulebook, ScenarioFile, Seat, Spanned, Throw, Wanted};

use super::file::{Amount, Name};
use crate::tma6::words::capital;

/// The most facts that the game offers one roll.
const MOST_FACTS: usize = 5;

/// A roll that a scenario names. It takes only those of the game's facts that it asks for.
#[derive(Clone, Debug)]
pub(crate) struct NamedRoll {
    pub roll: Roll,
    /// The words over it in `rules.dice`.
    pub doc: String,
    pub mark: Mark,
    /// For each argument, which fact it is.
    takes: Vec<usize>,
}

impl NamedRoll {
    pub(crate) fn arguments(&self, facts: &[i64]) -> [i64; MOST_FACTS] {
        std::array::from_fn(|at| self.takes.get(at).map_or(0, |&fact| facts[fact]))
    }

    pub(crate) fn throw(&self, seat: Seat, facts: &[i64]) -> Throw {
        Throw::new(self.roll, seat, self.arguments(facts))
    }
}

pub(super) struct Links<'a> {
    pub source: &'a ScenarioFile,
    pub rules: &'a mut Rulebook,
}

impl Links<'_> {
    pub(super) fn amount(
        &self,
        amount: &Spanned<Amount>,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Diagnostic> {
        match amount.get_ref() {
            Amount::Number(number) if range.contains(number) => Ok(*number),
            Amount::Number(number) => {
                let (least, most) = range.into_inner();
                let message = format!("this is {number}, but must be from {least} to {most}");
                Err(self.source.blame(amount.span(), message))
            }
            Amount::Const(name) => {
                let consts = self.rules.program().consts().iter().map(|it| it.name.as_str());
                let named = Spanned::new(amount.span(), name.clone());
                self.source.find("const in rules.dice", &named, consts)?;
                self.rules.number(name, range)
            }
        }
    }

    /// A roll that gives a number.
    pub(super) fn roll(
        &mut self,
        name: &Name,
        facts: &[(&str, Wanted)],
    ) -> Result<NamedRoll, Diagnostic> {
        let program = self.rules.program();
        let rolls: Vec<_> = program.rolls().map(|id| program.signature(id)).collect();
        let names = rolls.iter().map(|roll| roll.name.as_str());
        let found = rolls[self.source.find("roll in rules.dice", name, names)?];
        let described = self.rules.comparison().describe_roll(found);
        let (params, doc, mark) =
            (&found.params, described.doc, described.mark.unwrap_or(Mark::House));
        let asked = |&fact: &usize| params.iter().any(|param| param.name == facts[fact].0);
        let takes: Vec<_> = (0..facts.len()).filter(asked).collect();
        let wanted: Vec<_> = takes.iter().map(|&fact| facts[fact]).collect();
        let roll = self.rules.roll(name.get_ref(), &wanted, Gives::One(Wanted::Number))?;
        self.rules.offer(roll, facts.iter().map(|fact| fact.0));
        Ok(NamedRoll { roll, doc, mark, takes })
    }
}

/// The name that an entry gives, or else its key in words.
pub(super) fn title(key: &Name, name: Option<&String>) -> String {
    name.cloned().unwrap_or_else(|| capital(&key.get_ref().replace('_', " ")))
}
