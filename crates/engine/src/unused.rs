//! What a scenario's rules declare and its game never uses, and so is not in force.

use std::collections::BTreeSet;
use std::ops::Range;

use derive_more::Display;
use itertools::Itertools;
use sandtable_dice::{Part, Program, RollId, Setting, Shape, Word};
use sandtable_text::Diagnostic;

use crate::Rulebook;

/// No scenario that a person wrote has more names, and each is compared with each.
const MOST_COMPARED: usize = 1000;

/// Something in `rules.dice` that has no part in any game.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
#[display("the {sort} `{name}`{}", of.as_ref().map_or(String::new(), |it| format!(" of `{it}`")))]
pub struct Unused {
    /// What it is.
    pub sort: Sort,
    /// Its name.
    pub name: String,
    /// The roll, if it is a parameter or a field of one.
    pub of: Option<String>,
    span: Range<usize>,
}

/// The sorts of thing that can be unused.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
#[display(rename_all = "lowercase")]
pub enum Sort {
    /// A const that is never read.
    Const,
    /// A roll that is never thrown.
    Roll,
    /// A parameter that always keeps its default.
    Parameter,
    /// A field of a result that is never read.
    Field,
    /// An action, a phase or another rule of a text game, which nothing leads to.
    Rule,
}

impl Unused {
    /// Whether it is in the scenario's own `rules.dice`, and not in a text that that uses.
    pub fn is_own(&self, program: &Program) -> bool {
        program.source().used_at(self.span.start).is_none()
    }

    /// An error that points at it, and says why it is not played.
    pub fn blame(&self, program: &Program, message: String) -> Diagnostic {
        let advice = match self.sort {
            Sort::Const => "to put it in force, use it in a roll that the game throws",
            Sort::Roll => "to put it in force, call it from a roll that the game throws",
            Sort::Parameter => "it always keeps its default; to try other values, make it a const",
            Sort::Field => "to put it in force, work it into a field that the game reads",
            Sort::Rule => "to put it in force, call it, or offer it in an `ask`",
        };
        Diagnostic::new(message).at(program.source(), self.span.clone()).help(advice)
    }

    /// All that is written of it, for telling whether it has been edited. `words` are the program's.
    pub(crate) fn sense(&self, program: &Program, words: &[Vec<Word>]) -> Option<String> {
        let roll = || program.roll(self.of.as_ref().unwrap_or(&self.name));
        Some(match self.sort {
            Sort::Const => {
                let item = program.consts().iter().find(|it| it.name == self.name)?;
                program.show(item.kind, item.value)
            }
            Sort::Roll => words[roll()?.index()].iter().map(|it| &it.plain).join(" "),
            Sort::Parameter => {
                let param =
                    program.signature(roll()?).params.iter().find(|it| it.name == self.name)?;
                program.show_argument(param, param.default?, &[])
            }
            Sort::Rule => self.name.clone(),
            Sort::Field => {
                fields(&program.signature(roll()?).result).find(|it| *it == self.name)?.to_owned()
            }
        })
    }
}

fn fields(shape: &Shape) -> impl Iterator<Item = &str> {
    let fields = if let Shape::Record(fields) = shape { &fields[..] } else { &[] };
    fields.iter().map(|field| &*field.name)
}

/// Whether one name is surely a slip for another. `range_2` beside `range_1` is not.
fn is_near_miss(name: &str, known: &str) -> bool {
    if name.len().abs_diff(known.len()) > 4 || known.len() > 100 {
        return false;
    }
    let letters = |name: &str| name.replace(|it: char| it.is_numeric() || it == '_', "");
    if name.contains(char::is_numeric) && letters(name) == letters(known) {
        return false;
    }
    let allowed = match known.chars().count() {
        ..=3 => 0,
        4..=9 => 1,
        _ => 2,
    };
    strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase()) <= allowed
}

impl Rulebook {
    /// Says that nothing in a text game leads to the rule whose name is written there.
    pub fn never_uses(&mut self, name: &str, span: Range<usize>) {
        self.unreached.push(Unused { sort: Sort::Rule, name: name.to_owned(), of: None, span });
    }

    /// Says that only these consts and rolls, and what they draw on, can come into play. Any other that
    /// the scenario does not declare itself is offered to nobody.
    pub fn plays_only(&mut self, parts: &[Part]) {
        let program = self.program();
        let in_play = program.drawn_on_by(parts.iter().copied());
        let consts =
            program.consts().iter().enumerate().map(|(at, it)| (Part::Const(at), &it.span));
        let rolls = program.rolls().map(|id| (Part::Roll(id), &program.signature(id).span));
        let is_of_a_game =
            |at: usize| program.source().used_at(at).is_some_and(|it| it.key.starts_with("games."));
        let idle = consts.chain(rolls).filter(|(part, span)| {
            is_of_a_game(span.start) && !parts.contains(part) && !in_play.contains(part)
        });
        self.comparison.idle = idle.map(|it| it.0).collect();
    }

    /// Says that these consts and rolls cannot come into play in this scenario, so they are offered to nobody.
    pub fn has_no_use_for<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let program = self.program().clone();
        let constant = |name| program.consts().iter().position(|it| it.name == name);
        let parts = names
            .filter_map(|it| constant(it).map(Part::Const).or(program.roll(it).map(Part::Roll)));
        self.comparison.idle.extend(parts);
    }

    /// All that the game has not asked for, once it has loaded, in the order written.
    pub(crate) fn find_unused(&self) -> Vec<Unused> {
        let (program, asked) = (self.program(), self.asked());
        let consts = program.consts().iter().enumerate();
        let read = consts.clone().filter(|(_, it)| asked.contains(&it.name));
        let mut used: BTreeSet<_> = read.map(|(index, _)| Part::Const(index)).collect();
        used.extend(self.bindings().iter().flat_map(|it| it.parts()));
        let drawn_on = program.drawn_on_by(used.iter().copied());
        used.extend(&drawn_on);

        let mut unused = self.unreached.clone();
        let mut add = |sort, name: &str, of: Option<&String>, span: &Range<usize>| {
            let (name, of, span) = (name.to_owned(), of.cloned(), span.clone());
            unused.push(Unused { sort, name, of, span });
        };
        for (_, item) in consts.filter(|&(index, _)| !used.contains(&Part::Const(index))) {
            add(Sort::Const, &item.name, None, &item.span);
        }
        for (id, roll) in program.rolls().map(|id| (id, program.signature(id))) {
            if !used.contains(&Part::Roll(id)) {
                add(Sort::Roll, &roll.name, None, &roll.span);
                continue;
            }
            let params = roll.params.iter().zip(0..);
            for (param, _) in params.filter(|&(_, at)| !used.contains(&Part::Param(id, at))) {
                add(Sort::Parameter, &param.name, Some(&roll.name), &param.span);
            }
            let is_read = |at| drawn_on.contains(&Part::Roll(id)) || self.reads_field(id, at);
            for (field, _) in fields(&roll.result).zip(0..).filter(|&(_, at)| !is_read(at)) {
                add(Sort::Field, field, Some(&roll.name), &roll.span);
            }
        }
        unused.sort_by_key(|it| it.span.start);
        unused
    }

    fn reads_field(&self, id: RollId, field: usize) -> bool {
        let bindings = self.bindings().iter().filter(|binding| binding.id == id);
        bindings.flat_map(|binding| &binding.fields).any(|it| it.from == field)
    }

    /// Refuses a name that is a slip for one that the game knows, and a setting that does nothing.
    pub(crate) fn refuse_slips(&self, settings: &[Setting]) -> Result<(), Diagnostic> {
        let (program, unused) = (self.program(), &self.comparison.unused);
        let idle = BTreeSet::from_iter(
            unused.iter().filter(|it| it.sort == Sort::Const).map(|it| &it.name),
        );
        let mut consts = self.asked();
        consts.extend(
            program.consts().iter().filter(|it| !idle.contains(&it.name)).map(|it| it.name.clone()),
        );
        for item in unused.iter().filter(|it| it.is_own(program)).take(MOST_COMPARED) {
            let bindings = self.bindings().iter();
            let name_of = |id| &program.signature(id).name;
            let known: Vec<&String> = match item.sort {
                Sort::Const => consts.iter().take(MOST_COMPARED).collect(),
                Sort::Roll => bindings.map(|it| name_of(it.id)).collect(),
                Sort::Parameter => {
                    let own = bindings.filter(|it| Some(name_of(it.id)) == item.of.as_ref());
                    own.flat_map(|it| &it.offered).collect()
                }
                Sort::Field | Sort::Rule => Vec::new(),
            };
            if let Some(near) = known.into_iter().find(|it| is_near_miss(&item.name, it)) {
                let error = Diagnostic::new(format!("the game never uses {item}"));
                return Err(error.at(program.source(), item.span.clone()).help(format!(
                    "did you mean `{near}`? If so, keep one of that name; if not, give this another"
                )));
            }
        }
        let is_set =
            |it: &&Unused| it.sort == Sort::Const && settings.iter().any(|set| set.name == it.name);
        unused.iter().find(is_set).map_or(Ok(()), |item| {
            Err(item.blame(
                program,
                format!("the game never uses {item}, so setting it would change nothing"),
            ))
        })
    }
}
