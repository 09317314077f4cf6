//! Changes to a text, a word or a line at a time.

use std::ops::Range;

use super::Chance;

/// The entries of one of libFuzzer's dictionaries.
pub(super) fn entries(dictionary: &str) -> Vec<String> {
    let quoted = dictionary.lines().filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    quoted.map(|entry| entry.replace("\\\"", "\"").replace("\\x0a", "\n")).collect()
}

/// Each longest run of such characters.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs = Vec::<Range<usize>>::new();
    for (at, letter) in text.char_indices().filter(|&(_, letter)| belongs(letter)) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += letter.len_utf8(),
            _ => runs.push(at..at + letter.len_utf8()),
        }
    }
    runs
}

/// Puts what `new` makes of one of the spans in its place.
fn replace(
    text: &str,
    spans: &[Range<usize>],
    chance: &mut Chance,
    new: impl FnOnce(&str, &mut Chance) -> String,
) -> String {
    let span = chance.pick(spans).cloned().unwrap_or_default();
    [&text[..span.start], &new(&text[span.clone()], chance), &text[span.end..]].concat()
}

fn one_of<'a>(text: &'a str, spans: &[Range<usize>], chance: &mut Chance) -> &'a str {
    &text[chance.pick(spans).cloned().unwrap_or_default()]
}

pub(super) fn numbers(text: &str) -> Vec<Range<usize>> {
    runs(text, |letter| letter.is_ascii_digit())
}

pub(super) fn change_a_number(text: &str, chance: &mut Chance) -> String {
    replace(text, &numbers(text), chance, |old, chance| {
        chance.number(old.parse().unwrap_or(0)).to_string()
    })
}

/// Brackets and quotes, with what is between them and nothing of their own kind.
fn groups(text: &str, open: char, close: char) -> Vec<Range<usize>> {
    let (mut groups, mut start) = (Vec::new(), None);
    for (at, letter) in text.char_indices() {
        if letter == close && start.is_some() {
            groups.extend(start.take().map(|start| start..at + 1));
        } else if letter == open {
            start = Some(at);
        }
    }
    groups
}

/// In an entry of the dictionary, `@` stands for the word that it replaces.
pub(super) fn mutate(text: &str, dictionary: &[String], chance: &mut Chance) -> String {
    let words = runs(text, |letter| letter.is_alphanumeric() || letter == '_');
    let entry = chance.pick(dictionary).map_or("", String::as_str);
    let spans = match chance.below(12) {
        0..3 => return change_a_number(text, chance),
        3 | 4 => return replace(text, &numbers(text), chance, |old, _| entry.replace('@', old)),
        5 => return replace(text, &words, chance, |old, _| entry.replace('@', old)),
        6 => words,
        7 => groups(text, '"', '"'),
        8 => groups(text, '[', ']'),
        9 => groups(text, '(', ')'),
        _ => runs(text, |letter| letter != '\n'),
    };
    replace(text, &spans, chance, |old, chance| match chance.below(8) {
        0 | 1 => String::new(),
        2 => format!("{old}\n{}", one_of(text, &spans, chance)),
        3 => format!("{old}\n").repeat([2, 3, 17, 70, 300][chance.below(5)]),
        _ => one_of(text, &spans, chance).to_owned(),
    })
}

/// A const of these rules, with a value at one of its bounds or with any at all.
pub(super) fn setting(rules: &str, chance: &mut Chance) -> Option<(String, String)> {
    let consts = Vec::from_iter(rules.lines().filter_map(|line| line.strip_prefix("const ")));
    let (head, value) = chance.pick(&consts)?.split_once('=')?;
    let (name, bounds) = head.split_once(':').unwrap_or((head, ""));
    let value = match (value.trim(), bounds.split_once(".."), chance.below(5)) {
        ("true", ..) => "false".to_owned(),
        ("false", ..) => "true".to_owned(),
        (_, Some((bound, _)), 0 | 1) | (_, Some((_, bound)), 2 | 3) => bound.trim().to_owned(),
        (value, ..) => chance.number(value.parse().unwrap_or(0)).to_string(),
    };
    Some((name.trim().to_owned(), value))
}

/// Rewrites a const with no bounds, as the writer of a scenario may.
pub(super) fn unbind(rules: &str, chance: &mut Chance) -> String {
    let Some((name, _)) = setting(rules, chance) else { return rules.to_owned() };
    let (old, new) = (format!("const {name}:"), format!("const {name} = {}\n", chance.number(1)));
    rules.split_inclusive('\n').map(|it| if it.starts_with(&old) { &new } else { it }).collect()
}
