//! Puts what a game says into a scenario's own measure and names.

use std::collections::BTreeMap;

use sandtable_text::words::capital;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Measure;
use crate::sheet::{Sheet, Span};

/// Stands between the spans of a sheet while they are read as one text.
const SEAM: char = '\u{1}';

const WORDS: [&str; 3] = [" inches", " inch", "-inch"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Phrasing {
    measure: Measure,
    /// The longest first.
    names: Vec<(String, String)>,
}

impl Phrasing {
    pub(crate) fn new(measure: Measure, names: BTreeMap<String, String>) -> Self {
        let mut phrasing = Self { measure, names: Vec::new() };
        phrasing.add(names);
        phrasing
    }

    /// Each stands for its plural too, and for the same with a capital or without. Those that it has come first.
    pub(crate) fn add(&mut self, mut names: BTreeMap<String, String>) {
        for (usual, own) in names.clone() {
            names.entry(plural(&usual)).or_insert(plural(&own));
        }
        for (usual, own) in names.clone() {
            names.entry(capital(&usual)).or_insert(capital(&own));
            names.entry(usual.to_lowercase()).or_insert(own.to_lowercase());
        }
        self.names.extend(names);
        self.names.sort_by_key(|it| std::cmp::Reverse(it.0.len()));
    }

    /// Whether it changes lengths.
    pub(crate) fn converts(&self) -> bool {
        !self.measure.is_plain()
    }

    fn is_plain(&self) -> bool {
        self.measure.is_plain() && self.names.is_empty()
    }

    pub(crate) fn text(&self, text: String) -> String {
        if self.is_plain() {
            return text;
        }
        let (mut said, mut rest, mut is_in_a_word) = (String::new(), &*text, false);
        while let Some(letter) = rest.chars().next() {
            let name = if is_in_a_word { None } else { self.name(rest) };
            if let Some((_, own)) = &name {
                fit_the_article(&mut said, own);
            }
            let found = if is_in_a_word { None } else { name.or_else(|| self.length(rest)) };
            let (taken, words) = found.unwrap_or_else(|| (letter.len_utf8(), letter.to_string()));
            // A name in the rules, such as `musket` or musket_range, is what a designer must type.
            is_in_a_word = rest[..taken].ends_with(|it| is_of_a_word(it) || it == '`');
            said.push_str(&words);
            rest = &rest[taken..];
        }
        said
    }

    /// A key, with each of its words that has a name of its own in small letters.
    pub(crate) fn key(&self, key: &str) -> String {
        let word = |word: &str| match self.names.iter().find(|it| it.0 == word) {
            Some((_, own)) => own.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_"),
            None => word.to_owned(),
        };
        Vec::from_iter(key.split('_').map(word)).join("_")
    }

    fn name(&self, text: &str) -> Option<(usize, String)> {
        let is_whole = |usual: &str| text.strip_prefix(usual).is_some_and(ends_a_word);
        self.names.iter().find(|it| is_whole(&it.0)).map(|it| (it.0.len(), it.1.clone()))
    }

    /// A number or dice with an inch mark; or the first number of `4 to 11 inches`.
    fn length(&self, text: &str) -> Option<(usize, String)> {
        let amount = Some(amount_of(text)).filter(|it| !it.is_empty() && self.converts())?;
        let after = &text[amount.len()..];
        let seams = &after[..after.len() - after.trim_start_matches(SEAM).len()];
        let after = &after[seams.len()..];
        let shown = match amount.parse() {
            Ok(inches) => self.measure.number(inches).to_string(),
            Err(_) if amount.contains('+') => format!("({amount}) × {}", self.factor()),
            Err(_) => format!("{amount} × {}", self.factor()),
        };
        if let Some(mark) =
            word_for_inches(after).or(["\"", "″"].into_iter().find(|it| after.starts_with(it)))
        {
            let taken = amount.len() + seams.len() + mark.len();
            return Some((taken, format!("{shown}{}{seams}", self.measure.sign())));
        }
        let next = [" to ", " by ", " or "].into_iter().find_map(|it| after.strip_prefix(it))?;
        let next = next.trim_start_matches(SEAM);
        let last = Some(amount_of(next)).filter(|it| !it.is_empty())?;
        word_for_inches(next[last.len()..].trim_start_matches(SEAM)).map(|_| (amount.len(), shown))
    }

    fn factor(&self) -> f64 {
        (self.measure.per_inch() * 100.0).round() / 100.0
    }

    /// Every text in a value. One word in small letters is a key, and stays as it is.
    pub(crate) fn all<T: Serialize + DeserializeOwned>(&self, value: T) -> T {
        if self.is_plain() {
            return value;
        }
        let Ok(mut tree) = serde_json::to_value(&value) else { return value };
        self.walk(&mut tree);
        serde_json::from_value(tree).unwrap_or(value)
    }

    fn walk(&self, value: &mut Value) {
        match value {
            Value::String(text) if text.starts_with(char::is_lowercase) && !text.contains(' ') => {}
            Value::String(text) => *text = self.text(std::mem::take(text)),
            Value::Array(items) => items.iter_mut().for_each(|it| self.walk(it)),
            Value::Object(fields) => {
                let is_a_key = |name: &str| ["key", "action", "choice"].contains(&name);
                fields.iter_mut().filter(|it| !is_a_key(it.0)).for_each(|it| self.walk(it.1));
            }
            _ => {}
        }
    }

    pub(crate) fn sheet(&self, mut sheet: Sheet) -> Sheet {
        for band in &mut sheet.bands {
            band.title = self.text(std::mem::take(&mut band.title));
        }
        let lines = sheet.bands.iter_mut().flat_map(|it| &mut it.lines).chain(&mut sheet.changes);
        let cells = lines
            .flat_map(|it| &mut it.cells)
            .chain(sheet.distances.iter_mut().map(|it| &mut it.1));
        cells.filter(|_| !self.is_plain()).for_each(|cell| self.spans(cell));
        sheet
    }

    fn spans(&self, spans: &mut [Span]) {
        let texts = Vec::from_iter(spans.iter().map(|it| it.text.replace(SEAM, "")));
        let whole = self.text(texts.join(&SEAM.to_string()));
        spans
            .iter_mut()
            .zip(whole.split(SEAM))
            .for_each(|(span, text)| span.text = text.to_owned());
    }
}

fn is_of_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn ends_a_word(after: &str) -> bool {
    !after.starts_with(is_of_a_word)
}

fn plural(name: &str) -> String {
    match name.strip_suffix("man") {
        Some(stem) if stem.ends_with(['e', 's', 'k', 'y']) => format!("{stem}men"),
        _ if name.ends_with("ero") || name.ends_with(['s', 'x']) => format!("{name}es"),
        _ => format!("{name}s"),
    }
}

/// Makes an "a" or an "an" that has just been said fit the name that is to follow it.
fn fit_the_article(said: &mut String, name: &str) {
    let last = said.strip_suffix(' ').and_then(|it| it.rsplit([' ', '(', SEAM]).next());
    if let Some(length) = last.filter(|it| ["a", "an", "A", "An"].contains(it)).map(str::len) {
        said.truncate(said.len() - length);
        said.push_str(if name.starts_with(|it| "aeioAEIO".contains(it)) { "n " } else { " " });
    }
}

fn word_for_inches(text: &str) -> Option<&'static str> {
    WORDS.into_iter().find(|word| text.strip_prefix(word).is_some_and(ends_a_word))
}

/// The number or the dice that a text begins with, such as `7.5` or `2d6+6`.
fn amount_of(text: &str) -> &str {
    let end =
        text.find(|it: char| !it.is_ascii_digit() && !".d+".contains(it)).unwrap_or(text.len());
    let amount = text[..end].trim_end_matches(['.', 'd', '+']);
    if amount.starts_with(['.', '+']) { "" } else { amount }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unit;

    #[test]
    fn lengths_and_names_are_the_scenarios_own() {
        let names =
            [("Texian", "Redcoat"), ("Hero", "Officer"), ("Officer", "Chief"), ("musket", "rifle")];
        let names = BTreeMap::from(names.map(|it| (it.0.to_owned(), it.1.to_owned())));
        let phrasing = Phrasing::new(Measure { unit: Unit::Cm, scale: 1.0 }, names);
        for (usual, own) in [
            ("It moves 10\", or 7.5 inches.", "It moves 25.4 cm, or 19.1 cm."),
            ("From 4 to 10 inches, on 4 or 5.", "From 10.2 to 25.4 cm, on 4 or 5."),
            ("It runs 2d6\", or d6+6\".", "It runs 2d6 × 2.54 cm, or (d6+6) × 2.54 cm."),
            ("+1\" for 2 inching men", "+2.5 cm for 2 inching men"),
            ("A Hero, an Officer and two Heroes", "An Officer, a Chief and two Officers"),
            (
                "Muskets: the musket range is `musket` or musket_range",
                "Rifles: the rifle range is `musket` or musket_range",
            ),
            ("A Texian's shot: Texians, Texiana", "A Redcoat's shot: Redcoats, Texiana"),
        ] {
            assert_eq!(phrasing.text(usual.to_owned()), own);
        }
    }
}
