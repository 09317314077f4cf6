//! The list of what a scenario has changed or added, in its author's own words.

use std::collections::BTreeSet;

use sandtable_dice::{Const, Kind, Mark, Signature, Word};
use sandtable_text::typography::is_alike;

use super::Line;
use super::comparison::{Comparison, Standing};
use super::markup::{Reader, quoted};
use crate::Sort;

/// A listing is indented no further than this, so that there is room for its words.
const DEEPEST: usize = 4;

pub(super) fn list(mut reader: Reader, tabled: &BTreeSet<String>) -> Vec<Line> {
    let (rules, cited) = (reader.rules, std::mem::take(&mut reader.cited));
    let program = &rules.now.program;
    let unused = rules.unused.iter().map(|it| (it.sort, it.of.as_deref(), &*it.name));
    let unused = BTreeSet::from_iter(unused);
    let (mut lines, mut idle) = (Vec::new(), Vec::new());
    let mut add = |standing: Standing, markup: &str, listing: Vec<String>| {
        let Standing { mark, changed } = standing;
        let head = reader.line(&format!("- {markup}"));
        lines.extend(head.map(|line| Line { mark: Some(mark), changed, ..line }));
        lines.extend(listing.iter().filter_map(|line| reader.line(line)));
    };
    if rules.phrasing.converts() {
        let words = "*Measure.* Where a roll or a rule counts inches, each is 1\" on this table.";
        add(Standing { mark: Mark::House, changed: true }, words, Vec::new());
    }
    for item in program.consts() {
        match constant(rules, item) {
            Some(_) if unused.contains(&(Sort::Const, None, &item.name)) => idle.push(&item.name),
            Some((standing, markup)) => add(standing, &markup, Vec::new()),
            None => {}
        }
    }
    for roll in program.rolls().map(|id| program.signature(id)) {
        let name = &roll.name;
        let usual = rules.original_of(name).and_then(|it| it.roll(name));
        // A comment that came with the game says nothing new, and may no longer be true.
        let doc = if has_usual_words(rules, roll) { "" } else { &roll.doc };
        let changed = rules.is_rewritten(name) || cited.contains(name);
        let Some(standing) = rules.roll_as(name, changed).filter(|_| changed || !doc.is_empty())
        else {
            continue;
        };
        if unused.contains(&(Sort::Roll, None, name)) && !cited.contains(name) {
            idle.push(name);
            continue;
        }
        let is_fixed = |param: &str| unused.contains(&(Sort::Parameter, Some(name), param));
        let head = format!("*Roll {}:* {}", heading(rules, roll, usual, is_fixed), prose(doc));
        match (changed, tabled.contains(name) && !cited.contains(name)) {
            (true, false) => add(standing, &head, listing(rules, roll)),
            (true, true) => add(standing, &format!("{head} Its table is the new one."), Vec::new()),
            (false, _) => add(standing, &head, Vec::new()),
        }
    }
    if !idle.is_empty() {
        let names = quoted(&Vec::from_iter(idle.iter().map(|it| it.replace('_', " "))).join(", "));
        lines.extend(
            reader.line(&format!("~ *Not in force,* as the game never uses them: {names}.")),
        );
    }
    lines
}

/// Whether a roll's comment is the one that it came with, or the start of that.
pub(super) fn has_usual_words(rules: &Comparison, roll: &Signature) -> bool {
    let usual = rules.original_of(&roll.name).and_then(|it| it.roll(&roll.name));
    usual.is_some_and(|it| adds_nothing(&roll.doc, &it.doc))
}

fn adds_nothing(doc: &str, usual: &str) -> bool {
    let mut ends = usual.match_indices(['.', '?']).map(|(at, _)| at).chain([usual.len()]);
    ends.any(|end| is_alike(&usual[..end], doc))
}

fn prose(doc: &str) -> String {
    quoted(&doc.replace('`', ""))
}

/// A const that is changed, or that has words of the scenario's own.
fn constant(rules: &Comparison, constant: &Const) -> Option<(Standing, String)> {
    let Const { name, doc, .. } = constant;
    let standing = rules.constant(name)?;
    let is_reworded =
        !doc.is_empty() && rules.original_const(name).is_none_or(|it| !adds_nothing(doc, &it.doc));
    // Lengths that are marked as such are put into the scenario's measure.
    let mark = if constant.kind == Kind::Length && rules.phrasing.converts() { "\"" } else { "" };
    let was = match rules.usual(name) {
        Some(usual) if standing.changed => format!(", not {}{mark}", quoted(&usual)),
        _ if is_reworded => String::new(),
        _ => return None,
    };
    Some((
        standing,
        format!("*{}* is {{{name}}}{mark}{was}. {}", name.replace('_', " "), prose(doc)),
    ))
}

/// Its name and parameters, with each default that is the scenario's own.
fn heading(
    rules: &Comparison,
    roll: &Signature,
    usual: Option<&Signature>,
    is_fixed: impl Fn(&str) -> bool,
) -> String {
    let params = roll.params.iter().map(|param| {
        let known = usual.and_then(|it| it.params.iter().find(|it| it.name == param.name));
        match param.default.filter(|_| known.is_none_or(|it| it.default != param.default)) {
            Some(value) => {
                let sign = if is_fixed(&param.name) { "is always" } else { "=" };
                format!(
                    "{} {sign} {}",
                    param.name,
                    rules.now.program.show_argument(param, value, &[])
                )
            }
            None => param.name.clone(),
        }
    });
    match Vec::from_iter(params).join(", ") {
        none if none.is_empty() => roll.name.clone(),
        params => format!("{} ({params})", roll.name),
    }
}

/// The words between a roll's braces.
fn body(words: &[Word]) -> &[Word] {
    let mut depth = 0;
    let opens = words.iter().position(|word| {
        depth += i32::from(word.plain == "(") - i32::from(word.plain == ")");
        depth == 0 && word.plain == "{"
    });
    opens.and_then(|at| words.get(at + 1..words.len() - 1)).unwrap_or_default()
}

/// A roll's body line for line, with each const's value in place of its name.
pub(super) fn listing(rules: &Comparison, roll: &Signature) -> Vec<String> {
    let (words, text) = (body(rules.now.words(&roll.name)), rules.now.program.source().whole());
    let lets = words.windows(2).filter(|pair| pair[0].plain == "let").map(|pair| &pair[1].plain);
    let locals: BTreeSet<_> = lets.chain(roll.params.iter().map(|it| &it.name)).collect();
    let (mut lines, mut line, mut depth) = (Vec::new(), "` ".to_owned(), 0);
    for (at, word) in words.iter().enumerate() {
        let (last, next) = (at.checked_sub(1).map(|at| &words[at]), words.get(at + 1));
        if last.is_some() && word.starts_line && word.plain != "}" {
            let indent = "\u{a0}".repeat(3 * depth.min(DEEPEST));
            lines.push(std::mem::replace(&mut line, format!("` {indent}")));
        } else if last.is_some_and(|last| last.span.end < word.span.start) {
            line.push(' ');
        }
        let is_field =
            last.is_some_and(|it| it.plain == ".") || next.is_some_and(|it| it.plain == ":");
        match rules.now.constant(&word.plain).filter(|_| !is_field && !locals.contains(&word.plain))
        {
            Some(constant) => line.push_str(&format!("{{{}}}", constant.name)),
            None => line.push_str(&quoted(&text[word.span.clone()])),
        }
        depth = (depth + usize::from(word.plain == "{")).saturating_sub((word.plain == "}").into());
    }
    lines.push(line);
    lines
}

/// The dice besides the d6 and the d3 that rewritten rolls throw.
pub(super) fn other_dice(rules: &Comparison) -> Option<String> {
    let program = &rules.now.program;
    let rolls = program.rolls().map(|id| &program.signature(id).name);
    let idle = rules.unused.iter().filter(|it| it.sort == Sort::Roll).map(|it| &it.name);
    let idle = BTreeSet::from_iter(idle);
    let words = rolls
        .filter(|it| rules.is_rewritten(it) && !idle.contains(it))
        .flat_map(|it| rules.now.words(it));
    let sides = words.filter(|word| word.plain.starts_with("<Dice")).filter_map(|word| {
        let (_, rest) = program.source().whole()[word.span.clone()].split_once(['d', 'D'])?;
        let digits = rest.split(|it: char| !it.is_ascii_digit()).next()?;
        if rest.starts_with('%') { Some(100) } else { digits.parse::<u64>().ok() }
    });
    let sides: BTreeSet<_> = sides.filter(|sides| ![1, 2, 3, 6, 66, 666].contains(sides)).collect();
    let dice = Vec::from_iter(sides.iter().map(|sides| format!("^d{sides}^"))).join(", ");
    (!dice.is_empty()).then_some(dice)
}
