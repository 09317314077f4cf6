//! The words that name rolls and their arguments, and the slips that shells and people make in them.

use sandtable_dice::{Program, Setting};
use sandtable_text::Diagnostic;
use sandtable_text::typography::{tidy, unquoted};

use crate::target::{Target, is_name};

/// Whether a word is a `name=value`, and not a target such as `d6==1`.
pub(crate) fn is_argument(word: &str) -> bool {
    unquoted(&tidy(word))
        .split_once('=')
        .is_some_and(|(name, value)| is_name(name.trim()) && !value.starts_with('='))
}

pub(crate) fn arguments(words: &[String]) -> Result<Vec<Setting>, Diagnostic> {
    let read = |word: &String| {
        word.parse().map_err(|error: Diagnostic| match error.advice() {
            [] => error.help("put no spaces around the `=`"),
            _ => error,
        })
    };
    words.iter().map(read).collect()
}

/// Refuses a number that stands alone among targets. It would be compared as a roll of no dice,
/// but is far likelier to be a part of `3 d6` or an argument that has lost its name.
pub(crate) fn refuse_stray_number(words: &[String]) -> Result<(), Diagnostic> {
    let number = words.iter().map(|word| word.trim()).find(|word| word.parse::<i64>().is_ok());
    let Some(number) = number.filter(|_| words.len() > 1) else { return Ok(()) };
    Err(Diagnostic::new(format!("`{number}` stands on its own"))
        .help("an argument is `name=value`, and a list is `1,2,3`, with no spaces in either")
        .help(format!("to compare a roll with a fixed number, write \"({number})\"")))
}

/// Gives the likely cause of `error` if it lies in how the words were typed, or else `error`.
pub(crate) fn explain(error: Diagnostic, words: &[String]) -> Diagnostic {
    split_expression(words).or_else(|| misplaced(words)).unwrap_or(error)
}

fn split_expression(words: &[String]) -> Option<Diagnostic> {
    let whole = words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ");
    let whole = unquoted(&whole);
    (words.len() > 1 && Program::expression(whole).is_ok()).then(|| {
        Diagnostic::new("the spaces have split this expression into separate words")
            .help(format!("put it in quotes: \"{whole}\""))
    })
}

fn misplaced(words: &[String]) -> Option<Diagnostic> {
    let (first, rest) = words.split_first()?;
    if is_argument(first) && !rest.is_empty() {
        let error = Diagnostic::new(format!("`{first}` comes before any roll"));
        return Some(error.help("name the roll first, and then its arguments"));
    }
    let stray = rest.iter().find(|word| is_name(word))?;
    if let Ok(Target { name, .. }) = Target::find(&format!("{first}:{stray}"), &[]) {
        let error = Diagnostic::new(format!("`{stray}` is a roll in `{first}`"));
        return Some(error.help(format!("write them as one word: `{name}`")));
    }
    let target = Target::find(first, &[]).ok()?;
    let param = target.signature().params.iter().find(|param| param.name == *stray)?;
    let example = match param.items {
        Some(_) => target.program.example(param),
        None => target.program.show(param.kind, param.bounds.1),
    };
    let error = Diagnostic::new(format!("`{stray}` has no value"));
    Some(error.help(format!("write it with no spaces, as in `{stray}={example}`")))
}
