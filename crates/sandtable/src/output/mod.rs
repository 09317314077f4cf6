//! The three formats of a result, and remarks on standard error.

mod harmless;
pub(crate) mod table;
pub(crate) mod text;

use std::fmt::Display;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_dice::json::FORMAT;
pub(crate) use sandtable_dice::json::{merged, object};
use sandtable_dice::{Program, Setting};
use serde::Serialize;
use serde_json::Value;

pub(crate) use harmless::Harmless;

/// Where results go.
pub(crate) type Out<'a> = &'a mut dyn Write;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Args)]
pub(crate) struct Output {
    /// Text for people, or JSON or CSV for scripts and spreadsheets
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(crate) format: Format,
}

/// Says something on standard error. If that is closed there is nobody to tell.
pub(crate) fn remark(words: impl Display) {
    _ = writeln!(Harmless::new(io::stderr()), "{words}");
}

/// A bar on standard error, which shows only on a terminal and leaves no trace.
pub(crate) fn progress_bar(length: u64, things: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} left");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(things)
        .with_finish(ProgressFinish::AndClear)
}

/// Writes one object: the format's version, and then the fields of each of `parts`.
pub(crate) fn write_json(out: Out, parts: impl IntoIterator<Item = Value>) -> io::Result<()> {
    stream_json(out, merged(parts))
}

/// The same for an object that is written as it is made, and so may be of any size.
pub(crate) fn stream_json(out: Out, fields: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u32,
        #[serde(flatten)]
        fields: T,
    }
    serde_json::to_writer_pretty(&mut *out, &Versioned { format: FORMAT, fields })?;
    writeln!(out)
}

/// The consts that were set, with the values that they took.
pub(crate) fn settings_json(program: &Program, settings: &[Setting]) -> Value {
    let set = program.consts().iter().filter(|item| settings.iter().any(|it| it.name == item.name));
    object(set.map(|item| (&item.name, program.value_json(item.kind, item.value))))
}

/// A float in full, with an exponent where it would otherwise run to hundreds of zeros.
pub(crate) fn csv_float(value: f64) -> String {
    Value::from(value).to_string()
}

/// Writes CSV that a spreadsheet will never take for formulas.
pub(crate) struct Csv<'a>(csv::Writer<Out<'a>>);

impl<'a> Csv<'a> {
    pub(crate) fn new(
        out: Out<'a>,
        header: impl IntoIterator<Item: AsRef<str>>,
    ) -> io::Result<Self> {
        let mut csv = Self(csv::Writer::from_writer(out));
        csv.row(header).map(|()| csv)
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let cells = cells.into_iter().map(|cell| inert(cell.as_ref()));
        // The library's own conversion would hide that the pipe is closed.
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The signs that begin a formula, and their wide forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A leading apostrophe makes a spreadsheet treat a cell as text. Numbers stay numbers.
fn inert(cell: &str) -> String {
    if cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return cell.to_owned();
    }
    let mut safe = String::with_capacity(cell.len());
    // Where the decimal mark is a comma, spreadsheets cut rows at semicolons instead, and then
    // mistake the quotes that hold a cell together.
    for part in text::printable(cell).split_inclusive([';', '\n']) {
        let start = if safe.is_empty() { part.trim_start() } else { part.trim_start_matches('"') };
        if start.starts_with(FORMULA_SIGNS) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for live in ["=1+1", "+A1", "-d6", "@SUM(A1)", " =1", "-1+2", "-inf", "＝1"] {
            assert_eq!(inert(live), format!("'{live}"));
        }
        for plain in ["-3", "-2.5e-7", "markers", "1/2", "", "hits; -1 in cover"] {
            assert_eq!(inert(plain), plain);
        }
        for (hidden, safe) in [("\t=1", "' =1"), ("\u{1}=1", "' =1"), ("a;=1\n@b", "a;'=1\n'@b")] {
            assert_eq!(inert(hidden), safe);
        }
    }
}
