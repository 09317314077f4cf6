//! Numbers that could be read in more ways than one, and so are read in none.

use super::{after_spaces, inch_mark};
use crate::Diagnostic;

/// If the text begins with a number in a form that is not taken: its length, and an error that
/// gives the cause and the cure but no place.
pub fn doubtful_number(text: &str) -> Option<(usize, Diagnostic)> {
    let whole = digits(text);
    let decimals = text[whole..].strip_prefix('.').map_or(0, digits);
    let (number, rest) = text.split_at(whole + decimals + usize::from(decimals > 0));
    if whole == 0 || inch_mark(rest) > 0 {
        return None;
    }
    let (more, cause, cure) = separator(number, rest).or_else(|| unit(number, rest))?;
    let written = &text[..number.len() + more];
    Some((written.len(), Diagnostic::new(format!("`{written}` {cause}")).help(cure)))
}

/// Whether the text begins with a number such as `1,000`, which nobody would write for a list.
pub fn has_thousands_comma(text: &str) -> bool {
    let rest = text[digits(text)..].strip_prefix(',');
    digits(text) > 0 && rest.is_some_and(|rest| rest.starts_with('0') && digits(rest) == 3)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// How many bytes after the number belong to it, what is wrong, and what to write.
type Doubt = (usize, &'static str, String);

fn separator(number: &str, rest: &str) -> Option<Doubt> {
    let mark = rest.chars().next()?;
    let after = &rest[mark.len_utf8()..];
    let more = &after[..digits(after)];
    let is_thousands_mark = "'’".contains(mark) || after_spaces(rest).len() == after.len();
    let (cause, cure) = match (mark, more.len()) {
        (',', 3) => (
            "has a comma, which may mark thousands or decimals",
            format!("write thousands in digits alone, as in `{number}{more}`"),
        ),
        (',', 1..) => (
            "has a comma, which may mark decimals or part two numbers",
            format!(
                "write one whole number; only a length in scenario.toml may be `{number}.{more}`"
            ),
        ),
        (_, 3) if is_thousands_mark => (
            "may be one number or two",
            format!("write `{number}{more}` for one, or put a comma and a space between two"),
        ),
        _ => return None,
    };
    Some((mark.len_utf8() + more.len(), cause, cure))
}

fn unit(number: &str, rest: &str) -> Option<Doubt> {
    let from = after_spaces(rest);
    let word = match from.find(|c: char| !c.is_alphabetic() && c != '_') {
        Some(0) => &from[..from.chars().next()?.len_utf8()],
        length => &from[..length.unwrap_or(from.len())],
    };
    let in_inches = |each: f64| {
        let inches = (number.parse::<f64>().unwrap_or_default() * each * 10.0).round() / 10.0;
        format!("write the inches, which come to {inches}")
    };
    let (cause, cure) = match &*word.to_lowercase() {
        "'" | "’" | "′" if from.len() == rest.len() => (
            "is marked as feet, and lengths are in inches",
            format!("{}; or write `{number}\"` if inches were meant", in_inches(12.0)),
        ),
        "ft" | "foot" | "feet" => ("is in feet, and lengths are in inches", in_inches(12.0)),
        "cm" => ("is in centimetres, and lengths are in inches", in_inches(1.0 / 2.54)),
        "mm" => ("is in millimetres, and lengths are in inches", in_inches(1.0 / 25.4)),
        "in" | "ins" | "inch" | "inches" => {
            ("has its unit spelt out", format!("write `{number}` or `{number}\"`"))
        }
        "°" | "º" => ("has a degree sign", format!("write `{number}` alone")),
        "½" | "¼" | "¾" | "⅓" | "⅔" => (
            "has a fraction",
            "write a whole number; only a length in scenario.toml may have decimals, as in `1.5`"
                .to_owned(),
        ),
        _ => return None,
    };
    Some((rest.len() - from.len() + word.len(), cause, cure))
}
