//! An answer for scripts and spreadsheets, with nothing folded.

use std::io;

use sandtable_dice::Field;
use sandtable_dice::json::{Chances, OddsRow, object};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Answer;
use crate::output::{Csv, Out, csv_float, settings_json};
use crate::target::Target;

pub(crate) fn outcome_json(target: &Target, values: &[i64]) -> Value {
    target.program.result_json(&target.signature().result, values)
}

pub(crate) fn question_json(target: &Target, args: &[i64]) -> Value {
    let given = target.signature().params.iter().zip(args);
    let args = given
        .map(|(param, &value)| (&param.name, target.program.argument_json(param, value, args)));
    let settings = settings_json(&target.program, &target.settings);
    json!({ "target": target.name, "arguments": object(args), "settings": settings })
}

/// An answer as JSON, with other fields before and after it.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    #[serde(flatten)]
    before: Value,
    #[serde(flatten)]
    chances: Chances<Outcomes<'a>>,
    #[serde(flatten)]
    after: Value,
}

impl<'a> Report<'a> {
    pub(crate) fn new(before: Value, target: &'a Target, answer: &'a Answer, after: Value) -> Self {
        let (shape, rows) = (&target.signature().result, Outcomes(target, answer));
        let chances = Chances::new(
            shape,
            rows,
            answer.solved(),
            [&|at| answer.mean(at), &|at| answer.sd(at)],
        );
        Self { before, chances, after }
    }
}

/// Made one at a time, since there may be millions.
struct Outcomes<'a>(&'a Target, &'a Answer);

impl Serialize for Outcomes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(target, answer) = self;
        let mut weights = answer.solved().and_then(|odds| odds.weights());
        serializer.collect_seq(answer.outcomes().into_iter().map(|(values, p)| OddsRow {
            value: outcome_json(target, values),
            p,
            weight: weights.as_mut().and_then(Iterator::next),
            count: if let Answer::Thrown(it) = answer { Some(it.counts[values]) } else { None },
        }))
    }
}

/// The fields' names and then `others`. A field that shares a name with one of those gives way.
pub(crate) fn header(target: &Target, others: &[&str]) -> Vec<String> {
    let names = target.fields().into_iter().map(|Field { name, .. }| {
        if others.contains(&&*name) { format!("value.{name}") } else { name }
    });
    names.chain(others.iter().map(|&name| name.to_owned())).collect()
}

pub(crate) fn outcome_cells(target: &Target, values: &[i64]) -> impl Iterator<Item = String> {
    let fields = target.fields().into_iter().zip(values);
    fields.map(|(field, &value)| target.program.show(field.kind, value))
}

/// The names of the columns that [`chance_cells`] fills.
pub(crate) fn chance_columns(answer: &Answer, ordered: bool) -> Vec<&'static str> {
    let running: &[_] = if ordered { &["at_least", "at_most"] } else { &[] };
    let rest: &[_] = match answer {
        Answer::Solved(odds) if odds.weights().is_some() => &["weight", "denominator", "cut"],
        Answer::Solved(_) => &["cut"],
        Answer::Thrown(_) => &["count"],
    };
    [&["p"], running, rest].concat()
}

/// For each outcome, its values and the cells that say how likely it is.
pub(crate) fn chance_cells(
    answer: &Answer,
    ordered: bool,
) -> impl Iterator<Item = (&[i64], Vec<String>)> {
    let outcomes = answer.outcomes();
    let running = |sum: &mut f64, &(_, p): &(&[i64], f64)| {
        *sum += p;
        Some(sum.min(1.0))
    };
    let at_most: Vec<f64> = outcomes.iter().scan(0.0, running).collect();
    let at_least: Vec<f64> = outcomes.iter().rev().scan(0.0, running).collect();
    let mut weights = answer.solved().and_then(|odds| odds.weights());
    let denominator = answer.solved().and_then(|odds| odds.denominator());
    let rows = outcomes.into_iter().zip(at_least.into_iter().rev().zip(at_most));
    rows.map(move |((values, p), (at_least, at_most))| {
        let mut cells = vec![csv_float(p)];
        cells.extend([at_least, at_most].into_iter().filter(|_| ordered).map(csv_float));
        cells.extend(weights.as_mut().and_then(Iterator::next));
        cells.extend(denominator.clone());
        cells.push(match answer {
            Answer::Solved(odds) => csv_float(odds.cut()),
            Answer::Thrown(tally) => tally.counts[values].to_string(),
        });
        (values, cells)
    })
}

/// A row for each outcome. Records are not ranked, so they have no "at least" or "at most".
pub(crate) fn write_csv(out: Out, target: &Target, answer: &Answer) -> io::Result<()> {
    let ordered = !target.gives_record();
    let mut csv = Csv::new(out, header(target, &chance_columns(answer, ordered)))?;
    for (values, cells) in chance_cells(answer, ordered) {
        csv.row(outcome_cells(target, values).chain(cells))?;
    }
    csv.finish()
}
