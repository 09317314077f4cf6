//! The odds lab: checking a text, and solving one of its rolls.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sandtable_dice::json::{Chances, FORMAT, OddsRow};
use sandtable_dice::{
    Distribution, Field, Kind, Program, Reading, RollId, Setting, Shape, SolveOptions, likely_range,
};
use sandtable_engine::sheet::Comparison;
use sandtable_playtest::chart::{Drawn, Panel, Series};
use sandtable_text::typography::{is_line_end, is_name_part, is_space};
use sandtable_text::{Diagnostic, Source};

use crate::protocol::{
    Chart, ChartQuery, CheckQuery, Checked, LibraryText, Odds, Solution, SolveQuery,
};
use crate::{Catalogue, describe};

/// The most values in an answer, counting each field of each outcome.
const MOST_VALUES: usize = 200_000;

/// The most digits in an answer's weights.
const MOST_DIGITS: usize = 8_000_000;

/// The most rolls in a chart.
const MOST_CHARTED: usize = 20;

pub(crate) fn library(catalogue: &Catalogue) -> Vec<LibraryText> {
    let text = |name: &str, source: &Source, scenario| LibraryText {
        name: name.to_owned(),
        summary: summary(source.text()),
        scenario,
        text: source.text().to_owned(),
    };
    let scenarios = catalogue.names().into_iter();
    let scenarios =
        scenarios.filter_map(|it| Some(text(&it, &catalogue.texts(&it)?.ok()?.rules, true)));
    scenarios
        .chain(catalogue.systems.iter().map(|(name, source)| text(name, source, false)))
        .collect()
}

/// The first sentence of the opening comment.
fn summary(text: &str) -> String {
    let lines = text.lines().map_while(|line| line.strip_prefix('#'));
    let lines = lines.map(|line| line.trim_start_matches('#').trim());
    let words = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    words.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
}

/// A text that opens as one of the library's does is held against it, for what has been changed.
pub(crate) fn check(catalogue: &Catalogue, query: &CheckQuery) -> Result<Checked, Diagnostic> {
    let (program, reading) = compile(catalogue, &query.text, &query.settings)?;
    let (library, opening) = (library(catalogue), summary(&query.text));
    let originals = library.iter().filter(|it| !opening.is_empty() && it.summary == opening);
    let originals = Vec::from_iter(originals.map(|it| it.text.as_str()));
    // A folder that is being served may hold rules that do not compile.
    let rules =
        Comparison::new(&program, &originals).or_else(|_| Comparison::new(&program, &[]))?;
    Ok(Checked { rules: describe::rules(&rules), reading })
}

pub(crate) fn solve(
    catalogue: &Catalogue,
    query: &SolveQuery,
    cancel: Arc<AtomicBool>,
) -> Result<Solution, Diagnostic> {
    let (program, reading) = compile(catalogue, &query.text, &query.settings)?;
    let roll = choose_roll(&program, query.roll.as_deref())?;
    let args = program.arguments(roll, &query.arguments)?;
    let condition = query.chance.as_deref().filter(|text| !text.trim().is_empty());
    let condition = condition.map(|text| program.condition(roll, text)).transpose()?;
    let options =
        SolveOptions::default().exact(query.exact.unwrap_or(false)).play(true).cancel(cancel);
    let solved = program.solve(roll, &args, &options)?;
    let shape = &program.signature(roll).result;
    check_size(&solved, shape)?;
    let fields = match shape {
        Shape::Scalar(_) => &[][..],
        Shape::Record(fields) => fields,
    };
    let fields = fields.iter().enumerate().map(|(index, Field { name, kind })| {
        (name.clone(), odds(&program, &Shape::Scalar(*kind), &solved.field(index)))
    });
    let chance = condition.map(|condition| solved.chance(&condition)).transpose()?;
    Ok(Solution {
        odds: odds(&program, shape, &solved),
        fields: fields.collect(),
        chance: chance.map(|chance| chance.probability()),
        reading,
        play: solved.play().to_vec(),
    })
}

pub(crate) fn chart(query: ChartQuery) -> Result<Chart, Diagnostic> {
    let ChartQuery { width, labels, chances } = query;
    let fits =
        |row: &Vec<f64>| row.len() == labels.len() && row.iter().all(|p| (0.0..=1.0).contains(p));
    if labels.is_empty()
        || !(1..=MOST_CHARTED).contains(&chances.len())
        || !chances.iter().all(fits)
    {
        return Err(Diagnostic::new(format!(
            "a chart has 1 to {MOST_CHARTED} rolls, each with a chance from 0 to 1 for every label"
        )));
    }
    let series = chances.into_iter().map(|values| Series { name: String::new(), values });
    let panel = Panel { labels, series: series.collect(), is_chance: true, ..Panel::default() };
    let width = width.max(160);
    let Drawn { markup, height, middles, slot } = panel.draw(width.into());
    let svg = format!("<svg width='{width}' height='{height:.0}'>{markup}</svg>");
    Ok(Chart { svg, middles, slot })
}

/// A text is a file if it begins with a declaration or holds one; otherwise it is an expression.
fn compile(
    catalogue: &Catalogue,
    text: &str,
    settings: &[Setting],
) -> Result<(Program, Option<Reading>), Diagnostic> {
    let typed = Source::new("rules.dice", text);
    // A folder's own files can be found for as long as its opening comment is kept.
    let served = catalogue
        .names()
        .into_iter()
        .filter(|it| !catalogue.is_built_in(it))
        .filter_map(|it| catalogue.texts(&it)?.ok());
    let like = served.map(|it| it.rules).find(|it| summary(it.text()) == summary(text));
    let source = catalogue.gather(&typed, like.as_ref().unwrap_or(&typed))?;
    let lines = || source.text().split(is_line_end).map(|line| line.trim_matches(is_space));
    let code = || lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let declares = |line: &str| {
        let word = line.split(|letter| !is_name_part(letter)).next();
        matches!(word, Some("roll" | "const" | "enum"))
    };
    // `roll 2d6` is how a rulebook says it.
    let is_file = code().any(declares) && Program::expression(text).is_err();
    if !source.used().is_empty() || code().next().is_none() || is_file {
        return Ok((Program::compile(&source, settings)?, None));
    }
    let ((program, _), read) = (Program::expression(text)?, Reading::of(text)?);
    if let Some(Setting { name, .. }) = settings.first() {
        return Err(Diagnostic::new(format!("an expression has no const `{name}` to set")));
    }
    Ok((program, Some(read)))
}

fn choose_roll(program: &Program, name: Option<&str>) -> Result<RollId, Diagnostic> {
    let mut rolls = program.rolls();
    match (name, rolls.next(), rolls.next()) {
        (_, None, _) => Err(Diagnostic::new("there is no roll here")
            .help("write an expression such as `2d6`, or `roll main() { return 2d6 }`")),
        (None, Some(only), None) => Ok(only),
        (None, ..) => program.roll("main").ok_or_else(|| {
            Diagnostic::new("there is more than one roll here")
                .help("choose one, or call one `main`")
        }),
        (Some(name), ..) => program
            .roll(name)
            .ok_or_else(|| Diagnostic::new(format!("there is no roll called `{name}`"))),
    }
}

fn check_size(solved: &Distribution, shape: &Shape) -> Result<(), Diagnostic> {
    let outcomes = solved.outcomes().count();
    let digits = solved.denominator().map_or(0, |denominator| denominator.len());
    if outcomes * shape.width() > MOST_VALUES || outcomes.saturating_mul(digits) > MOST_DIGITS {
        return Err(Diagnostic::new(format!(
            "this answer, of {outcomes} outcomes, is too big to show"
        ))
        .help("`sandtable odds` will write it out"));
    }
    let cells = solved.play().iter().flat_map(|table| &table.rows).map(Vec::len).sum::<usize>();
    if cells > MOST_VALUES {
        let error = Diagnostic::new("the table of the best play is too big to show");
        return Err(error.help("`sandtable odds --play` will write it out"));
    }
    Ok(())
}

fn odds(program: &Program, shape: &Shape, solved: &Distribution) -> Odds {
    let mut weights = solved.weights().into_iter().flatten();
    let row = |(values, p)| OddsRow {
        value: program.result_json(shape, values),
        p,
        weight: weights.next(),
        count: None,
    };
    let rows = solved.outcomes().map(row).collect();
    let chances =
        Chances::new(shape, rows, Some(solved), [&|at| solved.mean(at), &|at| solved.sd(at)]);
    let numbers = solved.outcomes().filter(|_| *shape == Shape::Scalar(Kind::Number));
    let likely = likely_range(&Vec::from_iter(numbers.map(|(value, p)| (value[0], p))));
    Odds { format: FORMAT, likely, chances }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancelled_question_is_not_answered() {
        let query = serde_json::from_str(r#"{"text": "300d100kh150"}"#).unwrap();
        let error =
            solve(&Catalogue::default(), &query, Arc::new(AtomicBool::new(true))).unwrap_err();
        assert!(error.message().contains("cancelled"), "{error}");
    }
}
