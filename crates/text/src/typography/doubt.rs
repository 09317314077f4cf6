//! Numbers that could be read in more ways than one, and so are read in none.

use super::{after_spaces, inch_mark};
use crate::Diagnostic;

/// Which numbers are taken where a doubtful one stands, and so which may be advised.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    /// Rules and settings have no others.
    WholeNumbers,
    /// In `scenario.toml`, most lengths may have decimals.
    SomeDecimals,
}

/// If the text begins with a number in a form that is not taken: its length, and an error that
/// gives the cause and the cure but no place.
pub fn doubtful_number(text: &str, takes: Takes) -> Option<(usize, Diagnostic)> {
    let whole = digits(text);
    let decimals = text[whole..].strip_prefix('.').map_or(0, digits);
    let (number, rest) = text.split_at(whole + decimals + usize::from(decimals > 0));
    if whole == 0 || inch_mark(rest) > 0 {
        return None;
    }
    let (more, cause, cure) =
        separator(number, rest, takes).or_else(|| unit(number, rest, takes))?;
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

/// What to write for an amount, in the form that is taken anywhere first.
fn instead(amount: f64, takes: Takes) -> String {
    let (whole, near) = (amount.round(), (amount * 100.0).round() / 100.0);
    match takes {
        _ if whole == near => format!("write `{whole}`"),
        Takes::WholeNumbers => format!("write `{whole}`, the nearest whole number"),
        Takes::SomeDecimals => format!(
            "write `{whole}`, the nearest whole number; a place or a size on the table may be `{near}`"
        ),
    }
}

fn separator(number: &str, rest: &str, takes: Takes) -> Option<Doubt> {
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
            format!("for one number, {}", instead(format!("{number}.{more}").parse().ok()?, takes)),
        ),
        (_, 3) if is_thousands_mark => (
            "may be one number or two",
            format!("write `{number}{more}` for one, or put a comma and a space between two"),
        ),
        _ => return None,
    };
    Some((mark.len_utf8() + more.len(), cause, cure))
}

fn unit(number: &str, rest: &str, takes: Takes) -> Option<Doubt> {
    let from = after_spaces(rest);
    let word = match from.find(|c: char| !c.is_alphabetic() && c != '_') {
        Some(0) => &from[..from.chars().next()?.len_utf8()],
        length => &from[..length.unwrap_or(from.len())],
    };
    let amount: f64 = number.parse().ok()?;
    let times = |each: f64| instead(amount * each, takes);
    let and = |part: f64| ("has a fraction", instead(amount + part, takes));
    let (cause, cure) = match &*word.to_lowercase() {
        "'" | "’" | "′" if from.len() == rest.len() => (
            "is marked as feet, and lengths are in inches",
            format!("{}; or if inches were meant, {}", times(12.0), times(1.0)),
        ),
        "ft" | "foot" | "feet" => ("is in feet, and lengths are in inches", times(12.0)),
        "cm" => ("is in centimetres, and lengths are in inches", times(1.0 / 2.54)),
        "mm" => ("is in millimetres, and lengths are in inches", times(1.0 / 25.4)),
        "in" | "ins" | "inch" | "inches" => ("has its unit spelt out", times(1.0)),
        "°" | "º" => ("has a degree sign", times(1.0)),
        "½" => and(0.5),
        "¼" => and(0.25),
        "¾" => and(0.75),
        "⅓" => and(1.0 / 3.0),
        "⅔" => and(2.0 / 3.0),
        _ => return None,
    };
    Some((rest.len() - from.len() + word.len(), cause, cure))
}
