//! Binds the rolls and consts that a game needs to those in a scenario's `rules.dice`.
//!
//! Everything is matched by name, so a designer may reorder parameters, fields and enum values,
//! and may add parameters that have defaults.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use sandtable_dice::{Const, Kind, Part, Program, RollId, Shape, Signature};
use sandtable_table::Length;
use sandtable_text::{Diagnostic, closest};

use crate::odds::OddsCache;
use crate::sheet::Comparison;
use crate::throw_rank::ResultsCache;
use crate::{Hope, Unused};

/// The most arguments that a game passes to one roll, and the most fields that it reads.
pub(crate) const MOST_VALUES: usize = 6;

/// The kind of value that a game passes to a roll, or reads from it.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    /// A whole number.
    Number,
    /// A truth, as 0 or 1.
    Truth,
    /// An enum with these values, as the position in this list.
    OneOf(&'static [&'static str]),
}

/// What a game reads from a roll.
#[derive(Clone, Copy, Debug)]
pub enum Gives {
    /// A single value.
    One(Wanted),
    /// A record with at least these fields.
    Fields(&'static [(&'static str, Wanted)]),
}

/// A roll of the scenario that has been found to fit the game's use of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll(u16);

/// A scenario's compiled rules, and the game's handles on them.
pub struct Rulebook {
    program: Program,
    pub(crate) comparison: Comparison,
    bindings: Vec<Binding>,
    /// The consts that the game has asked for, whether or not the file has them.
    asked: Mutex<BTreeSet<String>>,
    /// The rules of a text game that nothing leads to.
    pub(crate) unreached: Vec<Unused>,
    pub(crate) odds: OddsCache,
    pub(crate) results: ResultsCache,
}

/// How to translate between the game's order of values and the file's.
pub(crate) struct Binding {
    pub(crate) id: RollId,
    pub(crate) params: Vec<Argument>,
    /// The parameters that the game would set, if the roll had them.
    pub(crate) offered: Vec<String>,
    pub(crate) fields: Vec<Translation>,
    pub(crate) hope: Hope,
    pub(crate) opposed: bool,
}

pub(crate) enum Argument {
    Given(Translation),
    Default(i64),
}

/// Takes the value at `from`; an enum value is then looked up in `values`.
pub(crate) struct Translation {
    pub(crate) from: usize,
    pub(crate) values: Option<Vec<i64>>,
}

impl Translation {
    fn of(&self, values: &[i64]) -> i64 {
        let value = values[self.from];
        self.values.as_ref().map_or(value, |values| values[value as usize])
    }
}

impl Binding {
    /// The roll, and those of its parameters that the game sets.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        let given = self.params.iter().zip(0..).filter(|it| matches!(it.0, Argument::Given(_)));
        given.map(|(_, at)| Part::Param(self.id, at)).chain([Part::Roll(self.id)])
    }

    pub(crate) fn arguments(&self, given: &[i64], arguments: &mut Vec<i64>) {
        arguments.clear();
        arguments.extend(self.params.iter().map(|param| match param {
            Argument::Given(translation) => translation.of(given),
            Argument::Default(value) => *value,
        }));
    }

    pub(crate) fn result(&self, values: &[i64]) -> [i64; MOST_VALUES] {
        let mut result = [0; MOST_VALUES];
        for (slot, field) in result.iter_mut().zip(&self.fields) {
            *slot = field.of(values);
        }
        result
    }
}

impl Rulebook {
    pub(crate) fn new(comparison: Comparison) -> Self {
        Self {
            program: comparison.program().clone(),
            comparison,
            bindings: Vec::new(),
            asked: Mutex::default(),
            unreached: Vec::new(),
            odds: OddsCache::default(),
            results: ResultsCache::default(),
        }
    }

    /// Has the game say `own` for `usual`, unless the scenario has a name for that.
    pub fn rename(&mut self, usual: &str, own: &str) {
        self.comparison.phrasing.add([(usual.to_owned(), own.to_owned())].into());
    }

    /// The key of a side, or of anything that is called after one, by the scenario's own names.
    pub fn key(&self, usual: &str) -> String {
        self.comparison.phrasing.key(usual)
    }

    /// The compiled `rules.dice`.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// How it differs from the rules that the game came with.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    pub(crate) fn binding(&self, roll: Roll) -> &Binding {
        &self.bindings[usize::from(roll.0)]
    }

    pub(crate) fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    pub(crate) fn asked(&self) -> BTreeSet<String> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A const that the game plays by, if the file has it. A game reads none in any other way, or
    /// it would count as [unused](crate::Unused).
    pub fn find_const(&self, name: &str) -> Option<&Const> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        self.program.consts().iter().find(|constant| constant.name == name)
    }

    /// Says that the game would also have set these parameters of a roll, had it taken them.
    pub fn offer<'a>(&mut self, roll: Roll, params: impl IntoIterator<Item = &'a str>) {
        self.bindings[usize::from(roll.0)].offered.extend(params.into_iter().map(str::to_owned));
    }

    pub(crate) fn binding_of(&self, id: RollId) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.id == id)
    }

    /// Says which way is lucky for whoever throws a roll, if it is not [`Hope::High`].
    pub fn hope(&mut self, roll: Roll, hope: Hope) {
        self.bindings[usize::from(roll.0)].hope = hope;
    }

    /// Says that a roll holds both sides' dice, so that it counts in the luck of both.
    pub fn oppose(&mut self, roll: Roll) {
        self.bindings[usize::from(roll.0)].opposed = true;
    }

    /// The value of a number const, which must be in the range that the game can work with.
    pub fn number(&self, name: &str, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let is_a_length = self.find_const(name).is_some_and(|it| it.kind == Kind::Length);
        let value = self.constant(
            name,
            Kind::Number,
            if is_a_length { "a whole number" } else { "a number" },
        )?;
        if range.contains(&value) {
            return Ok(value);
        }
        let (low, high) = range.into_inner();
        Err(self.blame(name, format!("`{name}` is {value}, but must be from {low} to {high}")))
    }

    /// The value of one of the game's [lengths](crate::Game::LENGTHS), which must be within so many inches.
    pub fn length(&self, name: &str, range: RangeInclusive<i64>) -> Result<Length, Diagnostic> {
        let (mils, (low, high)) =
            (self.constant(name, Kind::Length, "a length")?, range.into_inner());
        if (1000 * low..=1000 * high).contains(&mils) {
            return Ok(Length::mils(mils as i32));
        }
        let value = self.program.show(Kind::Length, mils);
        Err(self.blame(name, format!("`{name}` is {value}, but must be from {low} to {high}")))
    }

    /// The value of a truth const.
    pub fn truth(&self, name: &str) -> Result<bool, Diagnostic> {
        Ok(self.constant(name, Kind::Truth, "`true` or `false`")? != 0)
    }

    /// An error that points at a const.
    pub fn blame(&self, name: &str, message: impl Into<String>) -> Diagnostic {
        let found = self.program.consts().iter().find(|constant| constant.name == name);
        let span = found.map_or(0..0, |constant| constant.span.clone());
        Diagnostic::new(message.into()).at(self.program.source(), span)
    }

    fn constant(&self, name: &str, kind: Kind, described: &str) -> Result<i64, Diagnostic> {
        let consts = self.program.consts();
        match self.find_const(name) {
            Some(constant) if constant.kind == kind => Ok(constant.value),
            Some(_) => Err(self.blame(name, format!("this game needs `{name}` to be {described}"))),
            None => Err(self.missing("const", name, consts.iter().map(|c| (&c.name, &c.span)))),
        }
    }

    fn missing<'a>(
        &self,
        item: &str,
        name: &str,
        present: impl Iterator<Item = (&'a String, &'a std::ops::Range<usize>)>,
    ) -> Diagnostic {
        let present: Vec<_> = present.collect();
        let near = closest(name, present.iter().map(|(name, _)| name.as_str()));
        let error = Diagnostic::new(format!("this game needs a {item} named `{name}`"));
        let source = self.program.source();
        match present.iter().find(|(name, _)| Some(name.as_str()) == near) {
            Some((other, span)) => error
                .at(source, (*span).clone())
                .help(format!("add it, or rename `{other}` if that is meant to be it")),
            None => error.at(source, 0..0).help("add it to this file"),
        }
    }

    /// Takes the same program with rolls added for the dice that are written in a game's rules.
    pub fn add_inline_dice(&mut self, program: Program) {
        self.program = program;
    }

    /// Says that a text game throws a roll as it is written, giving it those of its parameters.
    pub fn use_roll(&mut self, id: RollId, given: &[bool], hope: Hope) -> Roll {
        let (signature, same) =
            (self.program.signature(id), |from| Translation { from, values: None });
        let argument = |(at, param): (usize, &sandtable_dice::Param)| match param.default {
            Some(value) if !given[at] => Argument::Default(value),
            _ => Argument::Given(same(at)),
        };
        let params = signature.params.iter().enumerate().map(argument).collect();
        let fields = (0..signature.result.width()).map(same).collect();
        let offered = Vec::new();
        self.bindings.push(Binding { id, params, offered, fields, hope, opposed: false });
        Roll(self.bindings.len() as u16 - 1)
    }

    /// Finds the roll `name`, and checks that it takes `params` and gives `gives`.
    pub fn roll(
        &mut self,
        name: &str,
        params: &[(&str, Wanted)],
        gives: Gives,
    ) -> Result<Roll, Diagnostic> {
        let program = &self.program;
        let Some(id) = program.roll(name) else {
            let rolls = program.rolls().map(|id| program.signature(id));
            return Err(self.missing("roll", name, rolls.map(|roll| (&roll.name, &roll.span))));
        };
        let signature = program.signature(id);
        let blame = |problem: String| {
            Diagnostic::new(format!("`{name}` {problem}"))
                .at(program.source(), signature.span.clone())
        };
        let offered = params.iter().map(|(name, _)| (*name).to_owned()).collect();
        let params = self.bind_params(signature, params).map_err(blame)?;
        let fields = self.bind_result(&signature.result, gives).map_err(blame)?;
        let hope = Hope::default();
        self.bindings.push(Binding { id, params, offered, fields, hope, opposed: false });
        Ok(Roll(self.bindings.len() as u16 - 1))
    }

    fn bind_params(
        &self,
        signature: &Signature,
        wanted: &[(&str, Wanted)],
    ) -> Result<Vec<Argument>, String> {
        let absent = |name: &str| signature.params.iter().all(|param| param.name != name);
        if let Some((name, kind)) = wanted.iter().find(|(name, _)| absent(name)) {
            return Err(format!("needs a parameter `{name}`: {}", describe(*kind)));
        }
        let bind = |param: &sandtable_dice::Param| {
            let name = &param.name;
            let Some(from) = wanted.iter().position(|(wanted, _)| wanted == name) else {
                let problem = || format!("needs a default for `{name}`, which the game never sets");
                return param.default.map(Argument::Default).ok_or_else(problem);
            };
            let kind = wanted[from].1;
            let values = match (kind, param.kind) {
                (Wanted::Number, Kind::Number) | (Wanted::Truth, Kind::Truth) => Some(None),
                (Wanted::OneOf(names), Kind::Enum(id)) => {
                    positions(names, &self.program.enumeration(id).values).map(Some)
                }
                _ => None,
            };
            let values =
                values.ok_or_else(|| format!("needs `{name}` to be {}", describe(kind)))?;
            Ok(Argument::Given(Translation { from, values }))
        };
        signature.params.iter().map(bind).collect()
    }

    fn bind_result(&self, shape: &Shape, gives: Gives) -> Result<Vec<Translation>, String> {
        match gives {
            Gives::One(wanted) => {
                let bound = match shape {
                    Shape::Scalar(kind) => self.bind_field(0, *kind, wanted),
                    Shape::Record(_) => None,
                };
                Ok(vec![bound.ok_or_else(|| format!("must return {}", describe(wanted)))?])
            }
            Gives::Fields(wanted) => {
                let fields = if let Shape::Record(fields) = shape { &fields[..] } else { &[] };
                let bind = |&(name, kind): &(&str, Wanted)| {
                    let from = fields.iter().position(|field| field.name == name);
                    from.and_then(|from| self.bind_field(from, fields[from].kind, kind)).ok_or_else(
                        || format!("must return a record whose `{name}` is {}", describe(kind)),
                    )
                };
                wanted.iter().map(bind).collect()
            }
        }
    }

    fn bind_field(&self, from: usize, kind: Kind, wanted: Wanted) -> Option<Translation> {
        let values = match (wanted, kind) {
            (Wanted::Number, Kind::Number | Kind::Truth) | (Wanted::Truth, Kind::Truth) => None,
            (Wanted::OneOf(names), Kind::Enum(id)) => {
                Some(positions(&self.program.enumeration(id).values, names)?)
            }
            _ => return None,
        };
        Some(Translation { from, values })
    }
}

/// Where each of `names` stands in `among`, if they all do.
fn positions(names: &[impl AsRef<str>], among: &[impl AsRef<str>]) -> Option<Vec<i64>> {
    let position = |name: &str| among.iter().position(|other| other.as_ref() == name);
    names.iter().map(|name| position(name.as_ref()).map(|at| at as i64)).collect()
}

fn describe(wanted: Wanted) -> String {
    match wanted {
        Wanted::Number => "a number".to_owned(),
        Wanted::Truth => "true or false".to_owned(),
        Wanted::OneOf(names) => format!("an enum of the values {}", names.join(", ")),
    }
}
