//! The usual dice notation: `3d6`, `d%`, `4d6kh3`, `10d6cs>=4`.

use sandtable_text::typography::is_name_part;

use super::lexer::{Lexer, Tok};
use super::tree::{Dice, Sides, Suffix};
use crate::Diagnostic;
use crate::arithmetic::Compare;
use crate::code::End;
use crate::limits::NESTING;

/// Whether text starts with a die. `d10_volley` is a name, and `d%3` a remainder.
pub(super) fn starts_die(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['d', 'D']) else { return false };
    let digit_first = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    match rest.strip_prefix('%') {
        Some(rest) => !digit_first(rest),
        None => {
            digit_first(rest) && !rest.chars().take_while(|&c| is_name_part(c)).any(|c| c == '_')
        }
    }
}

/// Reads from the `d` on. The count, if there was one, began at `start`.
pub(super) fn dice<'s>(
    lexer: &mut Lexer<'s>,
    start: usize,
    count: Option<i64>,
) -> Result<Tok<'s>, Diagnostic> {
    lexer.at += 1;
    let sides = match lexer.number()? {
        Some(sides) => plain_or_digits(lexer, start, sides)?,
        None => {
            lexer.eat("%");
            Sides::Plain(100)
        }
    };
    let mut suffixes = Vec::new();
    loop {
        let suffix_start = lexer.at;
        let Some(suffix) = suffix(lexer)? else { break };
        if matches!(suffixes.last(), Some(Suffix::Count(..))) {
            return Err(lexer
                .error(suffix_start, "nothing can follow `cs`, which gives a number")
                .help("put the other suffixes first, as in `10d6ro1cs>=4`"));
        }
        if suffixes.len() == NESTING as usize {
            return Err(lexer.error(start, "these dice have more than the limit of 200 suffixes"));
        }
        suffixes.push(suffix);
    }
    Ok(Tok::Dice(Box::new(Dice { count, sides, suffixes })))
}

fn plain_or_digits(lexer: &Lexer<'_>, start: usize, sides: i64) -> Result<Sides, Diagnostic> {
    let written = sides.to_string();
    let repeats = |digit| written.len() > 1 && written.chars().all(|it| it == digit);
    if sides == 66 || repeats('6') && !lexer.source.is_literal() {
        return Ok(Sides::Digits(written.len() as u32));
    }
    if let Some(die) = ['4', '8'].into_iter().find(|&digit| repeats(digit)) {
        let tens =
            (1..written.len()).rev().map(|zeros| format!("1{} * d{die} + ", "0".repeat(zeros)));
        let error = lexer.error(start, format!("this may be one die, or a d{die} for each digit"));
        let cure = format!("write `d({sides})` for one, or `({}d{die})`", String::from_iter(tens));
        lexer.source.doubt(error.help(cure))?;
    }
    Ok(Sides::Plain(sides))
}

fn suffix(lexer: &mut Lexer<'_>) -> Result<Option<Suffix>, Diagnostic> {
    let start = lexer.at;
    if !lexer.rest().starts_with(|c| c == '!' || is_name_part(c)) {
        return Ok(None);
    }
    if !lexer.rest().starts_with("!=") && lexer.eat("!") {
        return explosion(lexer, start).map(Some);
    }
    for (keep, drop, end) in [("kh", "dh", End::High), ("kl", "dl", End::Low)] {
        if lexer.eat(keep) {
            return Ok(Some(Suffix::Keep(end, lexer.number()?.unwrap_or(1))));
        }
        if lexer.eat(drop) {
            return Ok(Some(Suffix::Drop(end, lexer.number()?.unwrap_or(1))));
        }
    }
    type Tested = fn(Compare, i64) -> Suffix;
    let tested: [(&str, Tested); 3] =
        [("ro", Suffix::RerollOnce), ("rr", Suffix::RerollUntil), ("cs", Suffix::Count)];
    if let Some((word, make)) = tested.iter().find(|(word, _)| lexer.eat(word)) {
        let compare = lexer.comparison().or_else(|| lexer.eat("=").then_some(Compare::Equal));
        let Some(value) = lexer.number()? else {
            return Err(lexer
                .error(start, format!("`{word}` needs a number or a test directly after it"))
                .help(format!("write `{word}1` or `{word}>=4`, with no spaces"))
                .help("to test against a name, use `count(pool, test)` or `reroll(pool, test)`"));
        };
        return Ok(Some(make(compare.unwrap_or(Compare::Equal), value)));
    }
    match lexer.take_while(|c| is_name_part(c) && !c.is_ascii_digit()) {
        "" => Ok(None),
        word => Err(unknown_suffix(lexer, start, word)),
    }
}

fn explosion(lexer: &mut Lexer<'_>, start: usize) -> Result<Suffix, Diagnostic> {
    let rest = lexer.rest();
    let doubled = rest.starts_with('!') && !rest.starts_with("!=");
    if doubled || rest.starts_with(|c: char| c.is_ascii_digit() || "<>≤≥".contains(c)) {
        lexer.take_while(|c| c.is_ascii_digit() || "!<>=≤≥".contains(c));
        return Err(lexer
            .error(start, "other tools disagree about what this means")
            .help("`!` alone explodes on the top face; for any other, write `explode(3d6, >= 5)`")
            .help(if doubled {
                "to add each die's explosions into that die, write `3 of d6!`"
            } else {
                "to compare the total, leave a space: `3d6! >= 5`"
            }));
    }
    Ok(Suffix::Explode)
}

fn unknown_suffix(lexer: &Lexer<'_>, start: usize, word: &str) -> Diagnostic {
    let ambiguous = || lexer.error(start, format!("other tools disagree about a bare `{word}`"));
    match word {
        "r" | "R" => {
            ambiguous().help("write `ro` to reroll once, or `rr` to reroll until the test fails")
        }
        "k" | "K" => ambiguous().help("write `kh` to keep the highest, or `kl` to keep the lowest"),
        "d" | "D" => ambiguous().help("write `dl` to drop the lowest, or `dh` to drop the highest"),
        _ => lexer
            .error(start, format!("`{word}` is not a suffix that dice take"))
            .help("the suffixes are `kh`, `kl`, `dh`, `dl`, `ro`, `rr`, `cs` and `!`"),
    }
}
