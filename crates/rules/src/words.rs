//! Names and values as they read in a sentence.

use sandtable_dice::syntax::Binary;
use sandtable_text::words::capital;

/// `on_guard` as "on guard".
pub(crate) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// `on_guard` as "On guard".
pub(crate) fn title(name: &str) -> String {
    capital(&spaced(name))
}

/// `GunTeam` as `gun_team`.
pub(crate) fn snake(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase()
            && snake.ends_with(char::is_lowercase)
            && name.starts_with(char::is_uppercase)
        {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// The name of the list of a kind: `squads`, `batteries`, `gunmen`.
pub(crate) fn plural(kind: &str) -> String {
    let one = snake(kind);
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    match (one.strip_suffix("man"), one.strip_suffix('y').filter(after_consonant)) {
        (Some(stem), _) => format!("{stem}men"),
        (_, Some(stem)) => format!("{stem}ies"),
        _ if is_plural(&one) => one,
        _ if ["s", "x", "ch", "sh"].iter().any(|end| one.ends_with(end)) => one + "es",
        _ => one + "s",
    }
}

/// Whether a name reads as several, as "Woods" and "The Clantons" do.
pub(crate) fn is_plural(name: &str) -> bool {
    name.ends_with('s') && !["ss", "us"].iter().any(|end| name.ends_with(end))
}

/// Such as "a, b or c".
pub(crate) fn one_of(items: &[String]) -> String {
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A hash of some words that is the same on every machine and in every version (FNV-1a).
pub(crate) fn digest(words: &str) -> u32 {
    words.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// What a modifier does, such as "+1" or "at least 2".
pub(crate) fn modifier(op: Binary, amount: &str) -> String {
    match (op, amount.strip_prefix('-')) {
        (Binary::Add, Some(size)) => format!("−{size}"),
        (Binary::Subtract, Some(size)) => format!("+{size}"),
        (Binary::Add, None) => format!("+{amount}"),
        (Binary::Subtract, None) => format!("−{amount}"),
        (Binary::Multiply, _) => format!("×{amount}"),
        (Binary::Max, _) => format!("at least {amount}"),
        (Binary::Min, _) => format!("at most {amount}"),
        _ => format!("÷{amount}"),
    }
}
