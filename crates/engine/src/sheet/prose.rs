//! What a sheet would say of the rules in force, as plain words for a screen.

use std::collections::BTreeSet;

use sandtable_dice::{Const, Mark, Signature};

use super::markup::{Reader, weakness};
use super::{Comparison, Form, Line, Style, changes};
use crate::Clause;

impl Comparison {
    /// A const as it is in force. One that is changed loses the mark that it came with.
    pub fn describe_const(&self, constant: &Const) -> Const {
        let mark = self.changes_in(&constant.name).next().or(constant.mark);
        Const { mark, ..constant.clone() }
    }

    /// A roll as it is in force. One that is changed loses the comment that it came with. It loses
    /// its mark too, as it does if a const that it reads is changed.
    pub fn describe_roll(&self, roll: &Signature) -> Signature {
        let name = &roll.name;
        let doc = if !self.is_changed(name) || !changes::has_usual_words(self, roll) {
            roll.doc.clone()
        } else if self.is_rewritten(name) {
            let (mut reader, listing) = (Reader::new(self), changes::listing(self, roll));
            let lines = Vec::from_iter(listing.iter().filter_map(|it| reader.line(it)));
            format!("Changed to {}.", in_one_line(&lines))
        } else {
            let called = self.now.reach(name).into_iter().filter(|it| self.is_rewritten(it));
            format!("Changed, by way of `{}`.", Vec::from_iter(called).join("` and `"))
        };
        Signature { doc, mark: weakest(self.changes_in(name).chain(roll.mark)), ..roll.clone() }
    }

    /// The mark of a rule that rests on these consts and rolls, and has `mark` if none is changed.
    pub fn mark_in_force(&self, mark: Mark, names: &[&str]) -> Mark {
        let changes = names.iter().flat_map(|name| self.changes_in(name));
        weakest(changes.chain([mark])).unwrap_or(mark)
    }

    /// A line of markup as a rule, unless it does not apply to this scenario.
    pub(crate) fn clause(&self, markup: &str, mark: Mark) -> Option<Clause> {
        let mut reader = Reader::new(self);
        let spans = reader.spans(markup)?;
        let changes = reader.named.iter().filter(|it| it.changed).map(|it| it.mark);
        let is_changed = spans.iter().any(|span| span.style == Style::Changed);
        let change = weakest(changes).or(is_changed.then_some(Mark::House));
        let text = spans.into_iter().map(|span| span.text).collect();
        Some(Clause { text, mark: weakest(change.into_iter().chain([mark]))? })
    }

    /// The sheet's list of changes, with each roll's text run on after its name.
    pub(crate) fn changes(&self) -> Vec<Clause> {
        let lines = changes::list(Reader::new(self), &BTreeSet::new());
        let clause = |entry: &[Line]| {
            let (head, listing) = entry.split_first().filter(|(head, _)| head.changed)?;
            let text = match listing {
                [] => words(head),
                _ => format!("{} {}.", words(head), in_one_line(listing)),
            };
            Some(Clause { text, mark: head.mark? })
        };
        lines.chunk_by(|_, next| next.form == Form::Listing).filter_map(clause).collect()
    }
}

fn weakest(marks: impl Iterator<Item = Mark>) -> Option<Mark> {
    marks.max_by_key(|&mark| weakness(mark))
}

fn words(line: &Line) -> String {
    String::from_iter(line.cells.iter().flatten().map(|span| &*span.text)).trim().to_owned()
}

/// The lines of a roll, between backticks.
fn in_one_line(listing: &[Line]) -> String {
    let mut text = String::new();
    for line in listing {
        if !text.is_empty() {
            text.push_str(if text.ends_with(['{', '(', ',', ';']) { " " } else { "; " });
        }
        text.push_str(&words(line));
    }
    format!("`{text}`")
}
