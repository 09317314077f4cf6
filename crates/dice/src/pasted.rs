//! Dice as other tools and rulebooks write them: `/r 2d6+1`, `[highest 3 of 4d6]`, `D6x10`, `6d6 4+`.
//!
//! Only text that the language has refused comes here, so nothing that it reads can change its meaning.
//! What has one meaning is put into the language, and what has two is refused with each written out.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use sandtable_text::typography::is_line_end;

use crate::{Diagnostic, Program, Source};

/// The same in this language, or why that cannot be told.
type Rewrite = fn(&Captures) -> Result<String, Diagnostic>;

/// In a pattern, `<dice>` is plain dice, and `<x>` anything with no square brackets or braces in it.
const FORMS: [(&str, Rewrite); 22] = [
    (r#"^\s*output\b\s*(.*?)(\s+named\s+".*")?\s*$"#, |it| Ok(it[1].into())),
    (r"^\s*(?:[/!](?:r|roll|gr|gmr|gmroll|br|sr)|roll|throw)\s+(.*)$", |it| Ok(it[1].into())),
    (r"\[\[(?:/r(?:oll)? )?(<x>)\]\]", |it| Ok(bracketed(&it[1]))),
    (r"\b(\d*)w(\d+)", |it| Ok(format!("{}d{}", &it[1], &it[2]))),
    (r"\[(highest|lowest) (\d+) of (<x>)\]", |it| {
        Ok(format!("{}({}, {})", it[1].to_lowercase(), &it[3], &it[2]))
    }),
    (r"\[(highest|lowest) of (<x>) and (<x>)\]", |it| {
        Ok(format!("{}({}, {})", better(&it[1]), &it[2], &it[3]))
    }),
    (r"\[absolute (<x>)\]", |it| Ok(format!("abs({})", &it[1]))),
    (r"\[count \{?([\d, .]+)\}? in (<x>)\]", counted),
    (r"\[explode (<dice>)\]", |it| {
        let (dice, top) = (&it[1], it[1].rsplit(['d', 'D']).next().unwrap_or_default());
        Err(Diagnostic::new(
            "AnyDice stops an explosion after two more dice, unless it is told otherwise",
        )
        .help(format!("write `explode({dice}, == {top}, 2)` for that, or `{dice}!` for no limit")))
    }),
    (r"\b(\d+)@(<dice>)", |it| Ok(format!("bottom(highest({}, {}))", &it[2], &it[1]))),
    (r"\b(\d*)d\{(<x>)\}", |it| Ok(so_many(&it[1], &format!("pick([{}])", &it[2])))),
    (r"\b(\d*)df\b", |it| Ok(so_many(&it[1], "pick(-1, 0, 1)"))),
    (r"\{(<x>)\}(k|d)(h|l)(\d*)", group),
    (r"(<dice>)\s*\[[a-z][a-z ]*\]", |it| Ok(it[1].into())),
    (r"\b(<dice>)x(\d*)\b", times_or_explodes),
    (r"([\d)])\s*x\s+([\d(]|d\d)|([\d)])\s+x(\d)", |it| {
        let side = |a, b| it.get(a).or(it.get(b)).map_or("", |it| it.as_str());
        Ok(format!("{} * {}", side(1, 3), side(2, 4)))
    }),
    (r"\b(d\d+)(d\d+)\b", |it| Ok(format!("({} of {})", &it[1], &it[2]))),
    (
        r"(<dice>),? \(?(keep|take|drop|discard)(?:ing|ping)? (?:the )?(?:(\d+) )?(high|low|best|worst)(?:est)?(?: (\d+))?(?: die| dice)?\b",
        |it| {
            let keeps = matches!(&*it[2].to_lowercase(), "keep" | "take");
            let is_high = matches!(&*it[4].to_lowercase(), "high" | "best");
            let count = it.get(3).or(it.get(5)).map_or("1", |it| it.as_str());
            Ok(format!(
                "{}{}{}{count}",
                &it[1],
                if keeps { 'k' } else { 'd' },
                if is_high { 'h' } else { 'l' }
            ))
        },
    ),
    (r"(\d+) or (?:more|higher|better)\b", |it| Ok(format!("{}+", &it[1]))),
    (r"^\s*(?:(\d*)d6\s+)?(\d\+(?:\s*/\s*\d\+)+)\s*$", hit_wound_save),
    (r"^\s*(\d*)d(\d+),?\s+(?:needing |hitting on |on )?(\d+)\+\s*$", needing),
    (r"^\s*(\d)\+\s*$", |it| {
        let error = Diagnostic::new("this is a score to beat, with no dice");
        Err(error.help(format!(
            "write `d6 >= {0}` for one die, or `count(6d6, {0}+)` for several",
            &it[1]
        )))
    }),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let whole = |form: &str| form.replace("<dice>", r"\d*d\d+").replace("<x>", r"[^\[\]{}]+?");
    FORMS
        .iter()
        .map(|form| Regex::new(&format!("(?i){}", whole(form.0))).expect("it is well formed"))
        .collect()
});

/// No line that is longer is looked at, nor any form more often.
const LONGEST: usize = 400;
const MOST_ROUNDS: usize = 20;

fn bracketed(text: &str) -> String {
    if text.trim().chars().all(char::is_alphanumeric) {
        text.trim().into()
    } else {
        format!("({})", text.trim())
    }
}

fn better(end: &str) -> &'static str {
    if end.starts_with(['h', 'H']) { "max" } else { "min" }
}

fn so_many(count: &str, die: &str) -> String {
    if count.is_empty() { die.into() } else { format!("({count} of {die})") }
}

/// `[count {5,6} in 4d6]`.
fn counted(it: &Captures) -> Result<String, Diagnostic> {
    Ok(match it[1].trim() {
        faces if faces.contains(',') => format!("sum(die in {}: count([{faces}], == die))", &it[2]),
        range if range.contains("..") => format!("count({}, {range})", &it[2]),
        face => format!("count({}, == {face})", &it[2]),
    })
}

/// `{4d6,3d8}kh1`, which keeps some of the totals.
fn group(it: &Captures) -> Result<String, Diagnostic> {
    let (parts, count) = (
        Vec::from_iter(it[1].split(',').map(str::trim)),
        if it[4].is_empty() { "1" } else { &it[4] },
    );
    let (keeps, is_high) = (it[2].eq_ignore_ascii_case("k"), it[3].eq_ignore_ascii_case("h"));
    let end = if is_high == keeps { "highest" } else { "lowest" };
    if let [dice] = parts[..] {
        let error = Diagnostic::new("other tools disagree about a group with one part");
        let error = error.help(format!("for its total, write `{dice}`"));
        return Err(if keeps {
            error.help(format!("for its {end} dice, write `{end}({dice}, {count})`"))
        } else {
            error
        });
    }
    let count: usize = count.parse().unwrap_or(usize::MAX);
    Ok(match if keeps { count } else { parts.len().saturating_sub(count) } {
        1 => format!("{}({})", better(end), parts.join(", ")),
        kept => {
            let totals = parts.iter().map(|part| format!("0 + {part}"));
            format!("{end}([{}], {kept})", Vec::from_iter(totals).join(", "))
        }
    })
}

/// In a rulebook `D6x10` multiplies, and in Foundry `d6x5` explodes on a 5.
fn times_or_explodes(it: &Captures) -> Result<String, Diagnostic> {
    let (dice, by) = (&it[1], &it[2]);
    let sides = dice.rsplit(['d', 'D']).next().and_then(|sides| sides.parse::<u64>().ok());
    match by.parse::<u64>() {
        _ if by.is_empty() => Ok(format!("{dice}!")),
        Ok(face) if Some(face) <= sides => Err(Diagnostic::new(format!(
            "`x{by}` may multiply, or explode on a {by}"
        ))
        .help(format!(
            "write `{dice} * {by}` to multiply, or `explode({dice}, == {by})` to explode"
        ))),
        _ => Ok(format!("{dice} * {by}")),
    }
}

/// `6d6 4+` counts the dice and `2d6 7+` tests their total, but `2d6 4+` may do either.
fn needing(it: &Captures) -> Result<String, Diagnostic> {
    let [dice, sides, score] =
        [1, 2, 3].map(|at| it[at].parse::<u64>().unwrap_or(if at == 1 { 1 } else { u64::MAX }));
    let pool = format!("{}d{}", &it[1], &it[2]);
    let (count, total) = (format!("count({pool}, {score}+)"), format!("sum({pool}) >= {score}"));
    match () {
        () if dice == 1 || score > sides => Ok(total),
        () if score <= dice => Ok(count),
        () => Err(Diagnostic::new("this may test each die, or their total")
            .help(format!("to count the dice that pass, write `{count}`"))
            .help(format!("to test the total, write `{total}`"))),
    }
}

/// `4+/3+/5+`, whose last throw may be one that the attacker needs to fail.
fn hit_wound_save(it: &Captures) -> Result<String, Diagnostic> {
    let scores = Vec::from_iter(it[2].split('/').map(|score| score.trim().trim_end_matches('+')));
    let (last, first) = scores.split_last().expect("there are at least two");
    let dice = it.get(1).map_or("", |it| it.as_str());
    let chain = first
        .iter()
        .fold(format!("{dice}d6"), |dice, score| format!("count({dice}, {score}+) of d6"));
    Err(Diagnostic::new("it is not clear whether the last of these throws is a save")
        .help(format!("if it is, write `count({chain}, < {last})`"))
        .help(format!("if it must be passed like the others, write `count({chain}, {last}+)`")))
}

/// The text with every form that is known put into the language.
fn rewritten(text: &str) -> Result<String, Diagnostic> {
    let mut text = text.trim().to_owned();
    for _ in 0..MOST_ROUNDS {
        let found = PATTERNS
            .iter()
            .zip(FORMS)
            .find_map(|(pattern, form)| Some((pattern.captures(&text)?, form.1)));
        let Some((captures, rewrite)) = found else { break };
        let (range, own) = (captures.get(0).map_or(0..0, |it| it.range()), rewrite(&captures)?);
        let is_whole = range.len() == text.len() && own.starts_with('(');
        text.replace_range(range, &own);
        if is_whole && !own[1..].contains('(') && own.ends_with(')') {
            text = own[1..own.len() - 1].to_owned();
        }
    }
    Ok(text)
}

/// Reads an expression that has been refused as it stands. Gives it as the language would have it.
pub(crate) fn expression<T>(
    text: &str,
    refusal: Diagnostic,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<(T, String), Diagnostic> {
    if text.len() > LONGEST {
        return Err(refusal);
    }
    match rewritten(text) {
        Ok(own) if own == text.trim() => Err(refusal),
        Ok(own) => read(&own)
            .map(|it| (it, own))
            .map_err(|error| error.help(format!("`{}` was read as above", text.trim()))),
        Err(doubt) => Err(doubt.at(&Source::new("expression", text), 0..text.len())),
    }
}

/// Adds to an error in a file the way to write its line, if that is in another tool's notation and the
/// rewritten line gets past the error.
#[cold]
pub(crate) fn advised(error: Diagnostic) -> Diagnostic {
    let Some((source, span)) = error.place().filter(|(source, _)| source.used().is_empty()) else {
        return error;
    };
    let text = source.text();
    let start = text[..span.start]
        .rfind(is_line_end)
        .map_or(0, |at| at + text[at..].chars().next().map_or(1, char::len_utf8));
    let end = text[span.start..]
        .find(|it| is_line_end(it) || it == '#')
        .map_or(text.len(), |at| span.start + at);
    let line = &text[start..end];
    let value = ["return ", "= "]
        .iter()
        .filter_map(|lead| Some(line[..span.start - start].rfind(lead)? + lead.len()))
        .max();
    let (lead, rest) = line.split_at(value.unwrap_or(0));
    let value =
        if lead.contains('{') { rest.trim_end().strip_suffix('}').unwrap_or(rest) } else { rest };
    match (line.len() <= LONGEST).then(|| rewritten(value)) {
        Some(Ok(own)) if own != value.trim() => {
            let from = start + lead.len();
            let mended = Source::new(
                source.name(),
                [&text[..from], &own, &text[from + value.len()..]].concat(),
            );
            let line = start..from + own.len();
            let is_past =
                |it: Diagnostic| it.place().is_some_and(|(_, span)| !line.contains(&span.start));
            match Program::checked(&mended, &[]).err().is_none_or(is_past) {
                true => Diagnostic::new(error.message())
                    .at(source, span)
                    .help(format!("here that is written `{own}`")),
                false => error,
            }
        }
        Some(Err(doubt)) => doubt.at(source, span),
        _ => error,
    }
}
