//! How a scenario's consts and rolls differ from those that its game came with.

use sandtable_dice::Part;
use std::collections::{BTreeMap, BTreeSet};

use sandtable_dice::{Const, Mark, Program, Signature, Word};
use sandtable_text::{Diagnostic, Source};

use crate::Unused;
use crate::phrasing::Phrasing;

/// A program, with its consts and rolls by name.
pub(super) struct Index {
    pub(super) program: Program,
    consts: BTreeMap<String, usize>,
    rolls: BTreeMap<String, (Signature, Vec<Word>)>,
}

impl Index {
    fn new(program: Program) -> Self {
        let consts = program.consts().iter().map(|it| it.name.clone()).zip(0..).collect();
        let signatures = program.rolls().map(|id| program.signature(id).clone());
        let rolls = signatures.zip(program.words()).map(|it| (it.0.name.clone(), it)).collect();
        Self { program, consts, rolls }
    }

    pub(super) fn constant(&self, name: &str) -> Option<&Const> {
        self.consts.get(name).map(|&at| &self.program.consts()[at])
    }

    pub(super) fn value(&self, name: &str) -> Option<String> {
        self.constant(name).map(|it| self.program.show(it.kind, it.value))
    }

    pub(super) fn roll(&self, name: &str) -> Option<&Signature> {
        self.rolls.get(name).map(|it| &it.0)
    }

    pub(super) fn words(&self, roll: &str) -> &[Word] {
        self.rolls.get(roll).map_or(&[], |it| &it.1)
    }

    /// A roll's words, without the signs that only layout calls for.
    fn sense(&self, roll: &str) -> Vec<&str> {
        let words = self.words(roll);
        let closes = |at: usize| words.get(at).is_some_and(|it| matches!(&*it.plain, ")" | "}"));
        let needed = |&(at, word): &(usize, &str)| word != ";" && !(word == "," && closes(at + 1));
        words.iter().map(|it| &*it.plain).enumerate().filter(needed).map(|it| it.1).collect()
    }

    /// A roll, and every roll that it calls, however indirectly.
    pub(super) fn reach<'a>(&'a self, roll: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut open) = (BTreeSet::from([roll]), vec![roll]);
        while let Some(roll) = open.pop() {
            let calls = self.words(roll).windows(2).filter(|pair| pair[1].plain == "(");
            let calls = calls.map(|pair| &*pair[0].plain).filter(|it| self.roll(it).is_some());
            open.extend(calls.filter(|name| found.insert(name)));
        }
        found
    }

    fn distance(&self, other: &Self) -> usize {
        let facts = |of: &Self, name| (of.value(name), of.constant(name).map(|it| it.mark));
        let consts = self.consts.keys().chain(other.consts.keys());
        let rolls = self.rolls.keys().chain(other.rolls.keys());
        consts.filter(|name| facts(self, name) != facts(other, name)).count()
            + rolls.filter(|name| self.sense(name) != other.sense(name)).count()
    }
}

/// How a const or a roll stands.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) mark: Mark,
    pub(super) changed: bool,
}

impl Standing {
    /// What has been changed is a house rule, unless whoever changed it gave it a new source.
    fn of(mark: Option<Mark>, original: Option<Mark>, changed: bool) -> Self {
        let mark = mark.filter(|_| !changed || mark != original).unwrap_or(Mark::House);
        Self { mark, changed }
    }
}

/// Some rules, held against those that their game came with.
pub struct Comparison {
    /// The rules in play.
    pub(super) now: Index,
    /// Their file, with no settings.
    filed: Index,
    /// The nearest first. A scenario may borrow from any of them.
    originals: Vec<Index>,
    /// What the game never uses. It is empty until the game has loaded.
    pub(crate) unused: Vec<Unused>,
    /// What it has from a text that it builds on, and has no use for with its own troops.
    pub(crate) idle: BTreeSet<Part>,
    pub(crate) phrasing: Phrasing,
}

impl Comparison {
    /// The `originals` are texts of `rules.dice`. With none, the file is its own.
    pub fn new(program: &Program, originals: &[&str]) -> Result<Self, Diagnostic> {
        Ok(Self::against(program, Self::originals(originals)?))
    }

    pub(crate) fn originals(texts: &[&str]) -> Result<Vec<Program>, Diagnostic> {
        texts.iter().map(|text| Program::compile(&Source::new("rules.dice", *text), &[])).collect()
    }

    pub(crate) fn against(program: &Program, mut originals: Vec<Program>) -> Self {
        // A file may have a value that is out of range until a setting replaces it.
        let filed = program.with_settings(&[]).unwrap_or_else(|_| program.clone());
        if originals.is_empty() {
            originals.push(filed.clone());
        }
        let filed = Index::new(filed);
        let mut originals: Vec<_> = originals.into_iter().map(Index::new).collect();
        originals.sort_by_cached_key(|original| original.distance(&filed));
        Self {
            now: Index::new(program.clone()),
            filed,
            originals,
            unused: Vec::new(),
            idle: BTreeSet::new(),
            phrasing: Phrasing::default(),
        }
    }

    /// The consts to offer as settings, with the words and marks that are true of them now.
    pub fn settings(&self) -> impl Iterator<Item = Const> {
        let consts = self.program().consts().iter().zip((0..).map(Part::Const));
        let consts =
            consts.filter(|it| !self.idle.contains(&it.1)).map(|it| self.describe_const(it.0));
        consts.map(|it| Const { doc: self.phrasing.text(it.doc), ..it })
    }

    /// The same for its rolls.
    pub fn rolls(&self) -> impl Iterator<Item = Signature> {
        let rolls = self.program().rolls().filter(|&id| !self.idle.contains(&Part::Roll(id)));
        let rolls = rolls.map(|id| self.describe_roll(self.program().signature(id)));
        rolls.map(|it| Signature { doc: self.phrasing.text(it.doc), ..it })
    }

    /// The rules in play.
    pub fn program(&self) -> &Program {
        &self.now.program
    }

    /// Whether a roll, or any that it calls, is not the one that the game came with.
    pub fn is_changed(&self, roll: &str) -> bool {
        self.roll(roll).is_some_and(|it| it.changed)
    }

    /// A const as the game came with it.
    pub fn original_const(&self, name: &str) -> Option<&Const> {
        self.originals.iter().find_map(|it| it.constant(name))
    }

    /// The original that has this roll.
    pub(super) fn original_of(&self, roll: &str) -> Option<&Index> {
        self.originals.iter().find(|it| it.roll(roll).is_some())
    }

    /// The value that a const came with, in the game or else in the scenario's file.
    pub(super) fn usual(&self, name: &str) -> Option<String> {
        self.originals.iter().chain([&self.filed]).find_map(|it| it.value(name))
    }

    pub(super) fn constant(&self, name: &str) -> Option<Standing> {
        let (mark, value) = (self.now.constant(name)?.mark, self.now.value(name));
        let changed = value != self.usual(name);
        let is_set = value != self.filed.value(name);
        let original = self.original_const(name).and_then(|it| it.mark);
        Some(Standing::of(mark.filter(|_| !(is_set && changed)), original, changed))
    }

    /// Whether the roll's own text is new.
    pub(super) fn is_rewritten(&self, roll: &str) -> bool {
        self.original_of(roll).is_none_or(|it| it.sense(roll) != self.now.sense(roll))
    }

    /// A roll is changed if it, or any roll that it calls, has been rewritten.
    pub(super) fn roll(&self, name: &str) -> Option<Standing> {
        self.now.roll(name)?;
        self.roll_as(name, self.now.reach(name).iter().any(|it| self.is_rewritten(it)))
    }

    pub(super) fn roll_as(&self, name: &str, changed: bool) -> Option<Standing> {
        let original = self.original_of(name).and_then(|it| it.roll(name)?.mark);
        Some(Standing::of(self.now.roll(name)?.mark, original, changed))
    }

    /// The marks of what is changed in a const; or in a roll, and the consts that it reads.
    pub(super) fn changes_in(&self, name: &str) -> impl Iterator<Item = Mark> + use<> {
        let words = self.now.reach(name).into_iter().flat_map(|it| self.now.words(it));
        let consts = words.map(|word| self.constant(&word.plain));
        let all = [self.constant(name), self.roll(name)].into_iter().chain(consts).flatten();
        Vec::from_iter(all.filter(|it| it.changed).map(|it| it.mark)).into_iter()
    }
}
