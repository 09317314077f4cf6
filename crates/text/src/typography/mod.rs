//! What word processors, web pages and other keyboards make of plain text.
//!
//! Every reader in Sandtable asks here, so that both kinds of file, the command line and the
//! browser take the same forms.

mod doubt;

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub use doubt::{Takes, doubtful_number, has_thousands_comma};

/// Every kind of double quote. Which of them opens and which closes depends on the language.
pub const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

/// Every kind of single quote, and so of apostrophe.
pub const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];

/// The minus sign, and the dashes that stand in for it.
pub const MINUSES: [char; 7] = ['−', '–', '—', '‐', '‑', '‒', '－'];

/// What to say of a backquote.
pub const FENCE_ADVICE: &str = "if this was copied from a chat or a page, remove the lines of ```";

const INCH_MARKS: [&str; 7] = ["\"", "”", "“", "″", "''", "’’", "′′"];

/// The text as it looks: each accent joined to its letter, and nothing that has no width.
pub fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(has_no_width) && is_nfc(text) {
        return text.into();
    }
    text.chars().filter(|&c| !has_no_width(c)).nfc().collect()
}

/// The joiners are not among these, since Persian and emoji are spelt with them.
fn has_no_width(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether it can be in a name. Not every accent can be joined to its letter.
#[inline]
pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || !c.is_ascii() && is_combining_mark(c)
}

/// Whether it ends a line, on any system.
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether it is a space of any width, a line end, or the Ctrl-Z that ends a DOS file.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200c}' | '\u{200d}' | '\u{1a}')
}

/// The text from its first mark or line end on.
pub fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(|c| is_space(c) && !is_line_end(c))
}

/// For the text that follows a number: how many bytes of it are an inch mark, which may be none.
/// A quote that opens some words is no inch mark.
pub fn inch_mark(text: &str) -> usize {
    let marked = after_spaces(text);
    let Some(rest) = INCH_MARKS.iter().find_map(|mark| marked.strip_prefix(mark)) else { return 0 };
    let opens_words = match marked.len() == text.len() {
        true => rest.starts_with(char::is_alphanumeric),
        false => rest.starts_with(|c| !is_space(c) && !",;.)]}".contains(c)),
    };
    if opens_words { 0 } else { text.len() - rest.len() }
}

/// The text without the quotes round it. Windows' Command Prompt passes single quotes on, and no
/// shell takes off a word processor's.
pub fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(is_space);
    let inside = |quotes: &[char]| text.strip_prefix(quotes)?.strip_suffix(quotes);
    let inside = inside(&DOUBLE_QUOTES).or_else(|| inside(&SINGLE_QUOTES));
    inside.map_or(text, |inside| inside.trim_matches(is_space))
}

/// Whether two texts have the same words and numbers, whatever an editor has put between them.
pub fn is_alike(one: &str, other: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    }
    words(one).eq(words(other))
}

/// A value, or a list or range of them, with plain signs and with no quotes or inch marks.
pub fn plain_value(text: &str) -> String {
    let text = tidy(text);
    let (mut plain, mut rest) = (String::new(), unquoted(&text));
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            '…' => plain.push_str(".."),
            _ if MINUSES.contains(&first) => plain.push('-'),
            _ => plain.push(first),
        }
        if first.is_ascii_digit() {
            rest = &rest[inch_mark(rest)..];
        }
    }
    plain
}

/// The length that a text begins with, such as `7.5`, `12"` or `20cm`: how many bytes it takes, and
/// its thousandths of an inch. A bare whole number is no length.
///
/// ```
/// use sandtable_text::typography::length;
/// assert_eq!(["7.5", "12\"", "20cm", "12"].map(length), [Some((3, 7500)), Some((3, 12_000)), Some((4, 7874)), None]);
/// ```
pub fn length(text: &str) -> Option<(usize, i64)> {
    let (taken, value) = decimal(text).map(|(taken, value)| match vulgar(&text[taken..]) {
        Some((more, part)) => (taken + more, value + part),
        None => (taken, value),
    })?;
    let (number, rest) = text.split_at(taken);
    let word = after_spaces(rest);
    let metric = [("cm", 2.54), ("mm", 25.4)].into_iter().find_map(|(unit, to_the_inch)| {
        let after = word.strip_prefix(unit).filter(|after| !after.starts_with(is_name_part))?;
        Some((rest.len() - after.len(), to_the_inch))
    });
    let (unit, to_the_inch) = metric.unwrap_or((inch_mark(rest), 1.0));
    let mils = (value * 1000.0 / to_the_inch).round() as i64;
    (unit > 0 || number.parse::<u32>().is_err()).then_some((number.len() + unit, mils))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn decimal(text: &str) -> Option<(usize, f64)> {
    let whole = Some(digits(text)).filter(|count| (1..=6).contains(count))?;
    let decimals = text[whole..].strip_prefix('.').map_or(0, digits);
    let taken = whole + decimals + usize::from(decimals > 0);
    Some((taken, text[..taken].parse().ok()?))
}

/// A fraction that is one character.
fn vulgar(text: &str) -> Option<(usize, f64)> {
    let first = text.chars().next()?;
    let eighths = "⅛¼⅜½⅝¾⅞".chars().position(|it| it == first)? + 1;
    Some((first.len_utf8(), eighths as f64 / 8.0))
}

/// A fraction such as a ruler is marked in.
fn fraction(text: &str) -> Option<(usize, f64)> {
    vulgar(text).or_else(|| {
        let (above, rest) = text.split_at(digits(text));
        let below = rest.strip_prefix('/').map(|rest| &rest[..digits(rest)])?;
        let [top, bottom] = [above.parse::<u8>().ok()?, below.parse().ok()?];
        let is_a_mark = top < bottom && [2, 4, 8, 16].contains(&bottom);
        is_a_mark.then(|| (above.len() + 1 + below.len(), f64::from(top) / f64::from(bottom)))
    })
}

/// The number that a text begins with, and how many bytes it takes.
///
/// ```
/// use sandtable_text::typography::amount;
/// let read = ["7.5", "7½", "7 1/2 in", "3/4", "72/2"].map(|it| amount(it).unwrap());
/// assert_eq!(read, [(3, 7.5), (3, 7.5), (5, 7.5), (3, 0.75), (2, 72.0)]);
/// ```
pub fn amount(text: &str) -> Option<(usize, f64)> {
    fraction(text).or_else(|| {
        let (taken, whole) = decimal(text)?;
        let rest = after_spaces(&text[taken..]);
        let part =
            fraction(rest).map(|(more, part)| (text.len() - rest.len() + more, whole + part));
        part.or(Some((taken, whole)))
    })
}
