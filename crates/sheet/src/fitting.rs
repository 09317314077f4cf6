//! Finds the largest type that fits, or says why none does.

use sandtable_engine::Scenario;
use sandtable_engine::sheet::{Form, Line, Sheet};
use sandtable_text::Diagnostic;

use crate::margins::CHANGES;
use crate::text::words_of;

/// The smallest type that is used for rules, in tenths of a point.
const LEAST: u16 = 60;

/// More than any sheet holds. It is refused without being set.
const MOST_CHARACTERS: usize = 40_000;

/// The size in points, and what `set` makes at that size. `most` is in tenths of a point.
pub(crate) fn largest<T>(most: u16, set: impl Fn(f32) -> Option<T>) -> Option<(f32, T)> {
    let at = |tenths: u16| set(f32::from(tenths) / 10.0).map(|ink| (f32::from(tenths) / 10.0, ink));
    let (mut low, mut high, mut best) = (LEAST, most + 1, at(LEAST)?);
    while high - low > 1 {
        let middle = (low + high) / 2;
        match at(middle) {
            Some(fitted) => (low, best) = (middle, fitted),
            None => high = middle,
        }
    }
    Some(best)
}

/// In characters.
fn length(lines: &[Line]) -> usize {
    let spans = lines.iter().flat_map(|line| line.cells.iter().flatten());
    lines.len() + spans.map(|span| span.text.chars().count()).sum::<usize>()
}

/// The parts of what is to be printed, each with its length in characters.
pub(crate) struct Parts(Vec<(String, usize)>);

impl Parts {
    pub(crate) fn of(scenario: &Scenario, sheet: &Sheet) -> Self {
        let header = [("title", scenario.title()), ("credit", scenario.credit())];
        let mut parts = Self(vec![(format!("“{CHANGES}”"), length(&sheet.changes))]);
        header.into_iter().for_each(|(name, text)| parts.add(name, text));
        for band in &sheet.bands {
            for lines in band.lines.chunk_by(|_, next| next.form != Form::Heading) {
                let title = match lines[0].form {
                    Form::Heading => words_of(&lines[0].cells.concat()),
                    _ => band.title.clone(),
                };
                let title: String = title.chars().take(60).collect();
                parts.0.push((format!("“{title}”"), length(lines)));
            }
        }
        parts
    }

    pub(crate) fn add(&mut self, name: &str, text: &str) {
        self.0.push((format!("the {name}"), text.chars().count()));
    }

    pub(crate) fn might_fit(&self) -> bool {
        self.total() <= MOST_CHARACTERS
    }

    fn total(&self) -> usize {
        self.0.iter().map(|part| part.1).sum()
    }

    pub(crate) fn too_long(mut self, room: &str) -> Diagnostic {
        self.0.sort_by_key(|part| std::cmp::Reverse(part.1));
        let longest = self.0.iter().take(3).map(|(name, length)| format!("{name} ({length})"));
        let (total, longest) = (self.total(), Vec::from_iter(longest).join(", "));
        Diagnostic::new(format!("these rules do not fit {room}"))
            .help(format!("they have {total} characters, and the longest parts are {longest}"))
            .help("shorten those: a changed roll is printed in full, with its `##` comment")
    }
}
