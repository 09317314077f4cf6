//! In a copy of a built-in game, a rule that has been edited is a house rule, whatever it is marked.

use rustc_hash::FxHashSet;
use sandtable_dice::Mark;
use sandtable_text::Source;

use crate::code::Rules;

pub(super) fn mark_what_is_edited(rules: &mut Rules, source: &Source) {
    let text = source.text();
    let Some(original) = original_of(text).map(|it| squeezed(it.lines())) else { return };
    let is_edited = |at: usize| at < text.len() && !original.contains(&item_at(text, at));
    for clause in rules.clauses.iter_mut().filter(|it| it.mark != Mark::House) {
        if is_edited(clause.written.range().start) {
            clause.mark = Mark::House;
        }
    }
    let declared = |name: &str| {
        [":", " ", "="].iter().find_map(|after| text.find(&format!("\nconst {name}{after}")))
    };
    let consts = rules.program.consts().iter().enumerate();
    let edited = consts.filter(|(_, it)| declared(&it.name).is_some_and(|at| is_edited(at + 1)));
    rules.edited_consts = edited.map(|it| it.0).collect();
}

/// The built-in text of which this has most lines, if it has over half of them and is not just that.
fn original_of(text: &str) -> Option<&'static str> {
    let texts = Vec::from_iter(crate::library::texts());
    if !text.contains("source:") || texts.contains(&text) {
        return None;
    }
    let own = FxHashSet::from_iter(text.lines());
    let shares = texts.into_iter().map(|original| {
        let lines = original.lines().filter(|line| line.len() > 10);
        (
            100 * lines.clone().filter(|line| own.contains(line)).count() / lines.count().max(1),
            original,
        )
    });
    shares.max().filter(|it| it.0 > 50).map(|it| it.1)
}

/// The item, or the field, that is named at a place.
fn item_at(text: &str, at: usize) -> String {
    let rest = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..];
    let is_a_field = rest.starts_with([' ', '\t']);
    let is_inside =
        |line: &str| !is_a_field && (line.is_empty() || line.starts_with([' ', '\t', '}']));
    squeezed(
        rest.lines()
            .enumerate()
            .take_while(|(nth, line)| *nth == 0 || is_inside(line))
            .map(|it| it.1),
    )
}

/// Some lines with no comments or spaces, each between line ends.
fn squeezed<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let code = lines
        .map(|line| String::from_iter(line.split('#').take(1).flat_map(str::split_whitespace)));
    code.filter(|line| !line.is_empty()).fold("\n".to_owned(), |all, line| all + &line + "\n")
}
