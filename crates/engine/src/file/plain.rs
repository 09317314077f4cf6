//! Rewrites a scenario as people type it into strict TOML, and finds the way back for errors.
//!
//! A file that is strict TOML already keeps its meaning.

use std::ops::Range;

use sandtable_text::typography::{
    FENCE_ADVICE, MINUSES, Takes, after_spaces, amount, doubtful_number, has_thousands_comma,
    inch_mark, is_line_end, is_name_part, is_space,
};
use sandtable_text::{Diagnostic, Source};
use serde::de::DeserializeOwned;

use super::{quotes, wording};

/// How deep lists, tables and dotted keys may go in all. The TOML reader has the same limit for
/// each of them alone.
const NESTING: usize = 80;

/// A file as strict TOML.
#[derive(Clone, Debug)]
pub(super) struct Plain {
    source: Source,
    text: String,
    /// After each change of length, the places in `text` and in the source that go together.
    shifts: Vec<(usize, usize)>,
}

/// What is kept that is usually dropped.
#[derive(Clone, Copy, Default)]
pub(super) struct Keeping {
    /// Inch marks, which matter where a bare number is in centimetres.
    pub(super) marks: bool,
    pub(super) comments: bool,
}

impl Plain {
    pub(super) fn of(source: &Source, keeping: Keeping) -> Result<Self, Diagnostic> {
        let plain = Self { source: source.clone(), text: String::new(), shifts: vec![(0, 0)] };
        let mut scanner = Scanner {
            plain,
            keeping,
            rest: source.text(),
            open: Vec::new(),
            depth: 0,
            in_value: false,
        };
        while let Some(first) = scanner.rest.chars().next() {
            scanner.step(first)?;
        }
        Ok(scanner.plain)
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let marked = self.text.get(span.clone()).unwrap_or_default();
            self.place(wording::reworded(error.message(), marked), span)
        })
    }

    /// Points an error at what was written for a span of the strict text.
    pub(super) fn place(&self, error: Diagnostic, span: Range<usize>) -> Diagnostic {
        error.at(&self.source, self.written(span))
    }

    pub(super) fn written(&self, span: Range<usize>) -> Range<usize> {
        let written = |at: usize| {
            let (plain, written) = self.shifts[self.shifts.partition_point(|it| it.0 <= at) - 1];
            written.saturating_add(at - plain)
        };
        written(span.start)..written(span.end)
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }
}

struct Scanner<'a> {
    plain: Plain,
    keeping: Keeping,
    rest: &'a str,
    /// The lists and inline tables that are open: each one's bracket, and the depth inside it.
    open: Vec<(char, usize)>,
    depth: usize,
    /// Whether a value belongs here, and not a key.
    in_value: bool,
}

impl Scanner<'_> {
    fn step(&mut self, first: char) -> Result<(), Diagnostic> {
        let length = first.len_utf8();
        match first {
            '#' => {
                let comment = self.rest.split(is_line_end).next().unwrap_or_default();
                let kept = if self.keeping.comments {
                    comment.replace(|it: char| it.is_control() && it != '\t', " ")
                } else {
                    " ".to_owned()
                };
                self.put(&kept, comment.len());
            }
            _ if is_line_end(first) => {
                self.put("\n", if self.rest.starts_with("\r\n") { 2 } else { length });
                if self.open.is_empty() {
                    self.next_entry();
                }
            }
            _ if is_space(first) => self.put(" ", length),
            _ if quotes::is_quote(first) => {
                let alone = self.in_value && self.open.is_empty();
                let (strict, length) = quotes::string(self.rest, alone)
                    .map_err(|(length, error)| self.blame(length, error))?;
                self.put(&strict, length);
            }
            _ if self.in_value && MINUSES.contains(&first) => self.put("-", length),
            '`' => {
                let error = Diagnostic::new("a backquote has no meaning here").help(FENCE_ADVICE);
                return Err(self.blame(length, error));
            }
            _ if self.in_value
                && let Some((length, strict)) = self.measured() =>
            {
                self.put(&strict, length)
            }
            '0'..='9' if self.in_value => self.number()?,
            _ if is_name_part(first) => self.word(),
            _ => self.sign(first)?,
        }
        Ok(())
    }

    /// Writes `strict` for the next `length` bytes.
    fn put(&mut self, strict: &str, length: usize) {
        self.plain.text.push_str(strict);
        self.rest = &self.rest[length..];
        if strict.len() != length {
            self.plain.shifts.push((self.plain.text.len(), self.at()));
        }
    }

    fn keep(&mut self, length: usize) {
        self.put(&self.rest[..length], length);
    }

    fn at(&self) -> usize {
        self.plain.source.text().len() - self.rest.len()
    }

    /// Points an error at the next `length` bytes.
    fn blame(&self, length: usize, error: Diagnostic) -> Diagnostic {
        error.at(&self.plain.source, self.at()..self.at() + length)
    }

    fn in_list(&self) -> bool {
        matches!(self.open.last(), Some(('[', _)))
    }

    fn next_entry(&mut self) {
        (self.in_value, self.depth) = (self.in_list(), self.open.last().map_or(0, |it| it.1));
    }

    /// TOML wants quotes round a key that has an accent.
    fn word(&mut self) {
        let ends = |c| !is_name_part(c) && c != '-';
        let word = &self.rest[..self.rest.find(ends).unwrap_or(self.rest.len())];
        if !self.in_value && !word.is_ascii() {
            self.put(&format!("\"{word}\""), word.len());
        } else {
            self.keep(word.len());
        }
    }

    /// A fraction, or a length whose unit must be kept: how long it is, and what stands for it.
    fn measured(&self) -> Option<(usize, String)> {
        let (length, number) = amount(self.rest)?;
        let (after, unit) = (&self.rest[length..], after_spaces(&self.rest[length..]));
        let is_metric =
            |it: &&str| unit.strip_prefix(it).is_some_and(|it| !it.starts_with(is_name_part));
        let is_a_fraction = self.rest[..length].parse::<f64>().is_err();
        match (["cm", "mm"].into_iter().find(is_metric), inch_mark(after)) {
            (Some(name), _) => {
                Some((self.rest.len() - unit.len() + 2, format!("\"{number}{name}\"")))
            }
            (None, mark @ 1..) if self.keeping.marks => {
                Some((length + mark, format!("'{number}\"'")))
            }
            (None, mark) => is_a_fraction.then(|| (length + mark, format!("{number:?}"))),
        }
    }

    fn number(&mut self) -> Result<(), Diagnostic> {
        let length = self.rest.bytes().take_while(|c| c.is_ascii_digit() || *c == b'.').count();
        let after = &self.rest[length..];
        let is_listed = self.in_list() && after.starts_with(',') && !has_thousands_comma(self.rest);
        if let Some((length, error)) =
            doubtful_number(self.rest, Takes::SomeDecimals).filter(|_| !is_listed)
        {
            return Err(self.blame(length, error));
        }
        let after = &after[inch_mark(after)..];
        let next = after_spaces(after);
        if next.starts_with(['×', '÷', '*', '/']) || next.starts_with("x ") {
            let error = Diagnostic::new("scenario.toml takes no sums").help(
                "write the number itself, as in `1.5`, or a size as a list, as in `[72, 48]`",
            );
            let sign = next.chars().next().map_or(0, char::len_utf8);
            return Err(self.blame(self.rest.len() - next.len() + sign, error));
        }
        self.keep(length);
        if self.rest.len() > after.len() {
            self.put(" ", self.rest.len() - after.len());
        }
        Ok(())
    }

    fn sign(&mut self, sign: char) -> Result<(), Diagnostic> {
        match sign {
            '=' => self.in_value = true,
            '.' if !self.in_value => self.depth += 1,
            '[' | '{' if self.in_value => {
                self.open.push((sign, self.depth + 1));
                self.next_entry();
            }
            ']' | '}' => drop(self.open.pop()),
            ',' => self.next_entry(),
            _ => {}
        }
        if self.depth > NESTING {
            let message = format!("this is nested more than the limit of {NESTING} deep");
            return Err(self.blame(1, Diagnostic::new(message)));
        }
        self.keep(sign.len_utf8());
        Ok(())
    }
}
