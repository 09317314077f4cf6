//! What a game adds to its wording, and putting the whole together.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use sandtable_dice::{Setting, Signature};

use super::comparison::Comparison;
use super::gist::Question;
use super::markup::{Reader, letter, quoted};
use super::{Band, Form, Line, Sheet, changes};
use crate::{Chapter, Clause, ScenarioFile};

/// A sheet in the making. Its strings are in the markup of [`Wording`](super::Wording).
pub struct Draft<'a> {
    file: &'a ScenarioFile,
    rules: &'a Comparison,
    facts: BTreeMap<String, String>,
    /// The rolls that are given in full as tables.
    tabled: BTreeSet<String>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(file: &'a ScenarioFile, rules: &'a Comparison, chapters: &[Chapter]) -> Self {
        let mut draft = Self { file, rules, facts: BTreeMap::new(), tabled: BTreeSet::new() };
        let chapter =
            |it: &Chapter| format!("# {}\n{}", quoted(&it.title), Self::rules(&it.clauses));
        draft.fill_lines("chapters", chapters.iter().map(chapter));
        if rules.phrasing.converts() {
            draft.fill("scaled", "");
        }
        if let Some(dice) = changes::other_dice(rules) {
            draft.fill("other_dice", dice);
        }
        draft
    }

    /// The scenario's `scenario.toml`.
    pub fn file(&self) -> &'a ScenarioFile {
        self.file
    }

    /// Gives `$fact$` its words. With none, it only lets the lines that name it be printed.
    pub fn fill(&mut self, fact: &str, markup: impl Into<String>) {
        self.facts.insert(fact.to_owned(), markup.into());
    }

    /// Gives `$fact$` some whole lines.
    pub fn fill_lines(&mut self, fact: &str, lines: impl IntoIterator<Item = String>) {
        self.fill(fact, Vec::from_iter(lines).join("\n"));
    }

    /// A line for each of these rules.
    pub fn rules(clauses: &[Clause]) -> String {
        let line = |it: &Clause| format!("{} {}", letter(it.mark), quoted(&it.text));
        Vec::from_iter(clauses.iter().map(line)).join("\n")
    }

    /// Something worked out `from` consts or rolls, flagged if any of them has been changed.
    pub fn figure(&self, value: impl Display, from: &[&str]) -> String {
        let mut changes = from.iter().flat_map(|name| self.rules.changes_in(name));
        let sign = if changes.next().is_some() { '^' } else { '*' };
        format!("{sign}{}{sign}", quoted(&value.to_string()))
    }

    /// Whether a roll is not the one that the game came with.
    pub fn is_rewritten(&self, roll: &str) -> bool {
        self.rules.is_changed(roll)
    }

    /// What a roll gives, if chance plays no part in it.
    pub fn fixed(&self, roll: &str, args: &[Setting]) -> Option<i64> {
        Question::new(&self.rules.now.program, roll, args)?.fixed()
    }

    /// The dice that have a roll's odds, if they can be said in a few words.
    pub fn gist(&self, roll: &str, args: &[Setting]) -> Option<String> {
        Question::new(&self.rules.now.program, roll, args)?.gist()
    }

    /// What a roll says of itself, as far as that is still true.
    pub fn words_of(&self, roll: &Signature) -> String {
        self.rules.describe_roll(roll).doc.replace('\n', " ").replace('`', "")
    }

    /// The rows of a table of a roll by the faces of a d6: one for each name and value of `param`.
    /// There are none if it throws any other dice.
    pub fn by_die(&mut self, roll: &str, param: &str, rows: &[(&str, &str)]) -> Option<String> {
        let row = |&(name, value): &(&str, &str)| {
            let args = [Setting::new(param, value)];
            let results = |program| Question::new(program, roll, &args)?.by_die();
            let usual = self.rules.original_of(roll).and_then(|it| results(&it.program));
            let cell = |(face, result): (usize, i64)| match &usual {
                Some(usual) if usual[face] == result => format!(" | {result}"),
                _ => format!(" | ^{result}^"),
            };
            let cells = results(&self.rules.now.program)?.into_iter().enumerate().map(cell);
            Some(format!("- | {{:{roll}}}{name}{}", String::from_iter(cells)))
        };
        let rows = rows.iter().map(row).collect::<Option<Vec<_>>>()?;
        self.tabled.extend(self.rules.now.reach(roll).into_iter().map(str::to_owned));
        Some(rows.join("\n"))
    }

    pub(crate) fn finish(&self, wording: &str) -> Sheet {
        let (mut sheet, mut reader) = (Sheet::default(), Reader::new(self.rules));
        let wording = wording.replace("\n  ", " ");
        let filled = wording.lines().filter(|it| !it.starts_with("//"));
        let fact = |name: &str| self.facts.get(name).map(String::as_str);
        let filled: Vec<_> = filled.filter_map(|line| with_facts(line, fact)).collect();
        for line in filled.iter().flat_map(|lines| lines.lines()) {
            if let Some(rest) = line.strip_prefix("=== ") {
                let (columns, title) = rest.split_once(' ').unwrap_or((rest, ""));
                let columns = columns.parse().unwrap_or(1);
                sheet.bands.push(Band { title: title.to_owned(), columns, lines: Vec::new() });
            } else if let Some(rest) = line.strip_prefix("@ ") {
                sheet.distances.extend(reader.distance(rest));
            } else if let Some(band) = sheet.bands.last_mut() {
                band.lines.extend(reader.line(line));
            }
        }
        sheet.bands.iter_mut().for_each(|band| prune(&mut band.lines));
        sheet.bands.retain(|band| !band.lines.is_empty());
        sheet.changes = changes::list(reader, &self.tabled);
        sheet
    }
}

/// A line of [wording](super::Wording) with the words of its facts, unless it needs one that there is not.
pub fn with_facts<'t>(line: &'t str, fact: impl Fn(&str) -> Option<&'t str>) -> Option<String> {
    let part = |(at, part): (usize, &'t str)| match part.split_at_checked(1) {
        _ if at % 2 == 0 => Some(part),
        Some((sign @ ("?" | "!"), test)) => {
            let holds = |name| fact(name).is_some() == (sign == "?");
            match test.split_once(':') {
                Some((name, words)) => Some(if holds(name) { words } else { "" }),
                None => holds(test).then_some(""),
            }
        }
        _ => fact(part),
    };
    line.split('$').enumerate().map(part).collect()
}

/// Drops each table that is only a head, and then each heading that has nothing under it.
fn prune(lines: &mut Vec<Line>) {
    let tables = lines.chunk_by(|a, b| a.form == Form::Row && b.form == Form::Row);
    let kept = tables.filter(|run| run.len() > 1 || run[0].form != Form::Row);
    let kept: Vec<_> = kept.flatten().cloned().collect();
    let is_text = |at: usize| kept.get(at).is_some_and(|it| it.form != Form::Heading);
    let needed = (0..kept.len()).filter(|&at| is_text(at) || is_text(at + 1));
    *lines = needed.map(|at| kept[at].clone()).collect();
}
