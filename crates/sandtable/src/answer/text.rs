//! An answer for people.

use std::io;

use sandtable_dice::{Kind, Reading};

use super::Answer;
use super::rows::{Column, Row, rows};
use crate::output::Out;
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{bar, decimal, heading, paragraph, percent};
use crate::target::Target;

/// A fraction with more digits than this tells a reader nothing.
const LONGEST_FRACTION: usize = 64;

pub(crate) const TOO_LONG: &str =
    "Not every fraction fits here. `--format json` and `--format csv` give exact weights.";

/// Says what was asked: the roll with all its arguments, or how the expression was read.
pub(crate) fn write_question(out: Out, target: &Target, args: &[i64]) -> io::Result<()> {
    paragraph(out, "", &target.call(args))?;
    paragraph(out, "", &meaning(target))
}

pub(crate) fn meaning(target: &Target) -> String {
    match target.is_expression.then(|| Reading::of(&target.name)) {
        Some(Ok(Reading { sentence, hint: Some(hint), .. })) => format!("{sentence}\n{hint}"),
        Some(Ok(Reading { sentence, .. })) => sentence,
        _ => target.signature().doc.lines().next().unwrap_or_default().to_owned(),
    }
}

/// One result, as the language writes it.
pub(crate) fn outcome(target: &Target, values: &[i64]) -> String {
    let fields = target.fields().into_iter().zip(values).map(|(field, &value)| {
        let value = target.program.show(field.kind, value);
        if target.gives_record() { format!("{}: {value}", field.name) } else { value }
    });
    let fields = fields.collect::<Vec<_>>().join(", ");
    if target.gives_record() { format!("{{ {fields} }}") } else { fields }
}

/// A fraction, unless it is too long to read.
pub(crate) fn readable(fraction: &impl ToString) -> Option<String> {
    Some(fraction.to_string()).filter(|text| text.len() <= LONGEST_FRACTION)
}

/// Writes each field on its own.
pub(crate) fn write_answer(out: Out, target: &Target, answer: &Answer) -> io::Result<()> {
    let mut all_shown = true;
    for (index, field) in target.fields().iter().enumerate() {
        let alone = answer.field(index);
        writeln!(out)?;
        all_shown &= write_chances(out, target, target.label(field), field.kind, &alone)?;
        if field.kind == Kind::Number {
            writeln!(out, "\n  {}", mean_sentence(&alone))?;
        }
    }
    if !all_shown {
        heading(out, TOO_LONG)?;
    }
    Ok(())
}

pub(crate) fn write_cut(out: Out, cut: f64) -> io::Result<()> {
    if cut == 0.0 {
        return Ok(());
    }
    let words = format!(
        "The outcomes have no end. Solving stopped with a chance of {cut:.1e} still open, and \
         that cut is left out of every figure above. `--tail` moves it."
    );
    heading(out, &words)
}

/// Gives whether every fraction that there is was short enough to show.
fn write_chances(
    out: Out,
    target: &Target,
    name: &str,
    kind: Kind,
    answer: &Answer,
) -> io::Result<bool> {
    let column = Column::new(answer);
    let rows = rows(&target.program, kind, &[&column]);
    let fractions = fractions(answer, &column, &rows);
    let longest = rows.iter().map(|row| column.chance(row)).fold(0.0, f64::max);
    let if_ordered = |cell: String| if kind == Kind::Truth { String::new() } else { cell };
    let mut table = Table::new([Right, Right, Right, Right, Right, Left]);
    let share = if answer.solved().is_some() { "chance" } else { "share" };
    let exactly = if fractions.iter().flatten().any(|it| !it.is_empty()) { "exactly" } else { "" };
    table.row([
        name,
        share,
        exactly,
        &if_ordered("at least".into()),
        &if_ordered("at most".into()),
    ]);
    for (index, row) in rows.iter().enumerate() {
        table.row([
            row.name.clone(),
            percent(column.chance(row)),
            fractions.as_ref().map(|all| all[index].clone()).unwrap_or_default(),
            if_ordered(percent(column.at_least(row))),
            if_ordered(percent(column.at_most(row))),
            bar(column.chance(row), longest),
        ]);
    }
    table.write(out)?;
    Ok(fractions.is_some())
}

/// A fraction for each row that is one value solved exactly, and a blank for any other. Gives
/// `None` if any is too long to show, or if the rows are all bands.
pub(crate) fn fractions(answer: &Answer, column: &Column, rows: &[Row]) -> Option<Vec<String>> {
    let exact = answer.solved().filter(|odds| odds.weights().is_some());
    if exact.is_some() && rows.iter().all(|row| row.low < row.high) {
        return None;
    }
    let chances: Vec<_> = exact.into_iter().flat_map(|odds| odds.chances()).collect();
    let fraction = |row: &Row| {
        chances.get(column.position(row.low).filter(|_| row.low == row.high)?)?.fraction()
    };
    rows.iter().map(|row| fraction(row).map_or(Some(String::new()), |it| readable(&it))).collect()
}

/// The mean and spread of an answer with one field.
pub(crate) fn mean_sentence(answer: &Answer) -> String {
    let exactly = answer.exact_mean(0).as_ref().and_then(readable);
    let exactly = exactly.map(|fraction| format!(" (exactly {fraction})")).unwrap_or_default();
    let (mean, sd) = (decimal(answer.mean(0), 3), decimal(answer.sd(0), 3));
    format!("Mean {mean}{exactly}, standard deviation {sd}.")
}
