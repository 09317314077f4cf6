//! Puts the TOML reader's errors, which speak to programmers, into plain words.

use sandtable_text::{Diagnostic, closest, suggestion};

pub(super) fn unknown_key(word: &str, known: &[&str]) -> Diagnostic {
    let error =
        Diagnostic::new(format!("`{word}` is not a key here")).help(suggestion(word, known));
    match closest(word, known.iter().copied()) {
        Some(_) => error,
        None => error.help("a key belongs to the nearest `[heading]` above it, if there is one"),
    }
}

/// `marked` is the text that the reader points at.
pub(super) fn reworded(message: &str, marked: &str) -> Diagnostic {
    // Serde puts the unknown word in backquotes, and then each word that it expected.
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    match found.strip_suffix('`').and_then(|found| found.split_once(" `")) {
        Some(("unknown field", word)) => unknown_key(word, &known),
        Some(("unknown variant", word)) => {
            Diagnostic::new(format!("`{word}` is not a choice here")).help(suggestion(word, &known))
        }
        Some(("missing field", word)) => Diagnostic::new(format!("`{word}` is missing here")),
        _ if may_have_decimal_commas(marked) => Diagnostic::new(message)
            .help("a comma parts two numbers; decimals take a point, as in `12.5`"),
        _ => Diagnostic::new(in_plain_words(message, marked.trim())),
    }
}

/// Whether it is a list such as `[12,5, 30]`, with a space after some commas and not others.
fn may_have_decimal_commas(marked: &str) -> bool {
    let is_tight = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    marked.starts_with('[') && marked.contains(", ") && marked.as_bytes().windows(3).any(is_tight)
}

/// Part of what the reader says, and what to say instead.
const JARGON: [(&str, &str); 7] = [
    ("invalid date", "this is not a number; write a range as a list, as in `[12, 18]`"),
    ("invalid mantissa", "a decimal point needs a digit on each side, as in `0.5`"),
    ("invalid fraction", "a decimal point needs a digit on each side, as in `0.5`"),
    ("leading zero", "a number cannot begin with 0"),
    ("unicode value", "write each backslash in a text twice, as in `\\\\`"),
    ("escaped value", "write each backslash in a text twice, as in `\\\\`"),
    ("expected a boolean", "write `true` or `false` here, with no quotes"),
];

/// The reader guesses at a bare word from its first letter.
fn in_plain_words(message: &str, word: &str) -> String {
    let is_number = |word: &str| word.parse::<f64>().is_ok_and(f64::is_finite);
    let unread = ["must be quoted", "invalid boolean", "invalid float"]
        .iter()
        .any(|it| message.contains(it));
    if unread && word.contains(' ') && word.split_whitespace().all(is_number) {
        return "a comma is missing between these numbers".to_owned();
    }
    if unread && word.to_lowercase().parse::<bool>().is_ok() {
        return format!("write `{}`, in small letters", word.to_lowercase());
    }
    if let Some((_, words)) = JARGON.iter().find(|(jargon, _)| message.contains(jargon)) {
        return (*words).to_owned();
    }
    if unread && ["yes", "no", "on", "off"].contains(&&*word.to_lowercase()) {
        return "write `true` or `false`".to_owned();
    }
    if unread && word.starts_with(char::is_alphabetic) {
        return format!("text goes in quotes, as in \"{word}\"");
    }
    match message.rsplit_once("expected ") {
        Some((found, "i32" | "i64")) => format!("{found}expected a whole number"),
        Some((found, "u8" | "u16" | "u32" | "u64" | "usize")) => {
            format!("{found}expected a whole number from 0 up")
        }
        _ => message.to_owned(),
    }
}
