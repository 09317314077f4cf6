//! A side's units, from a sheet with a header row and a unit to a row.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use sandtable_engine::ScenarioFile;
use sandtable_text::{Diagnostic, Source};
use serde_json::{Map, Value as Json};
use toml_edit::{Document, Key, Table};

use crate::editing::{outline, value_of};
use crate::files::{self, is_plain};
use crate::sheets::{self, NO_VALUE, SHEET_MB, Sheet};

/// Ends each line of a scenario that stands for a sheet's row, with the sheet's name and the row.
const FROM: &str = " # from ";

/// The columns that are words, whatever they look like.
const WORDS: [&str; 4] = ["name", "type", "kind", "seat"];

/// As spreadsheets write a truth, by their language.
const TRUE: [&str; 12] = [
    "true",
    "yes",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "waar",
    "sant",
    "sand",
    "prawda",
    "verdadeiro",
    "истина",
];
const FALSE: [&str; 11] = [
    "false", "no", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "fałsz", "ложь",
];

type Unit = Map<String, Json>;

fn line_of(text: &Source, number: usize) -> Range<usize> {
    let start =
        text.text().split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
    start..start + text.text()[start..].lines().next().unwrap_or_default().len()
}

fn snake(words: &str) -> String {
    Vec::from_iter(words.split_whitespace()).join("_").to_lowercase()
}

/// A column's key, and any unit that its heading gives, as in `Range (cm)`.
fn column(heading: &str) -> (String, &'static str) {
    let heading = heading.to_lowercase();
    let units = [("(cm)", "cm"), ("(mm)", "mm"), ("(in)", "in"), ("(inches)", "in")];
    let found = units
        .into_iter()
        .find_map(|(written, unit)| Some((snake(heading.strip_suffix(written)?), unit)));
    found.unwrap_or((snake(&heading), ""))
}

fn value(cell: &str, unit: &str, has_semicolons: bool) -> Result<Json, String> {
    let cell = cell.replace('−', "-");
    let end =
        cell.find(|it: char| !it.is_ascii_digit() && !"-.,".contains(it)).unwrap_or(cell.len());
    let (number, rest) = cell.split_at(end);
    let thousands = if has_semicolons { '.' } else { ',' };
    if number.split_once(thousands).is_some_and(|(whole, part)| part.len() == 3 && whole != "0") {
        return Err(format!("`{cell}` may be a decimal, or may be in thousands"));
    }
    let (number, word) = (number.replace(',', "."), cell.to_lowercase());
    Ok(match number.parse::<f64>() {
        Ok(_) if !rest.is_empty() => format!("{number}{rest}").into(),
        Ok(_) if !unit.is_empty() => format!("{number}{unit}").into(),
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
        Ok(number) if number.is_finite() => number.into(),
        _ if TRUE.contains(&&*word) || FALSE.contains(&&*word) => TRUE.contains(&&*word).into(),
        _ => cell.into(),
    })
}

/// `keys` are those of the scenario's own tables, which are taken as they are written.
fn unit(
    sheet: &Sheet,
    columns: &[(String, &str)],
    cells: &[String],
    keys: &[&str],
) -> Result<Unit, String> {
    let mut unit = Unit::new();
    for (nth, cell) in cells.iter().enumerate().filter(|it| !it.1.is_empty()) {
        let Some((key, measure)) = columns.get(nth).filter(|it| !it.0.is_empty()) else {
            return Err(format!("`{cell}` is in a column that has no heading"));
        };
        let read = match &**key {
            "notes" | "comments" | "total" => continue,
            _ if cell == NO_VALUE => return Err(format!("`{key}` is a date or an error here")),
            "type" | "kind" if !keys.contains(&&**cell) => snake(cell).into(),
            _ if WORDS.contains(&&**key) => cell.as_str().into(),
            _ => value(cell, measure, sheet.has_semicolons)?,
        };
        unit.insert(key.clone(), read);
    }
    if unit.keys().all(|key| key == "name")
        && columns.iter().any(|it| it.0 == "type" || it.0 == "kind")
    {
        return Err(
            "this row may be a remark and not a unit: give it a type, or take it out".to_owned()
        );
    }
    match (unit.shift_remove("x"), unit.shift_remove("y")) {
        (Some(x), Some(y)) => drop(unit.insert("at".to_owned(), vec![x, y].into())),
        (None, None) => {}
        _ => return Err("a unit has both `x` and `y`, or neither".to_owned()),
    }
    Ok(unit)
}

/// Each unit, with its line.
fn units(sheet: &Sheet, scenario: &Json) -> Result<Vec<(usize, Unit)>, Diagnostic> {
    let blame =
        |line, why: String| Diagnostic::new(why).at(&sheet.text, line_of(&sheet.text, line));
    let Some(((line, headings), rows)) = sheet.rows.split_first().filter(|it| !it.1.is_empty())
    else {
        return Err(Diagnostic::new(format!("{} has no units", sheet.text.name()))
            .help("its first row names the columns, such as `type` and `count`, and each other row is a unit"));
    };
    let columns = Vec::from_iter(headings.iter().map(|it| column(it)));
    let is_twice = |nth: &usize| {
        !columns[*nth].0.is_empty() && columns[..*nth].iter().any(|it| it.0 == columns[*nth].0)
    };
    if let Some(nth) = (0..columns.len().min(1000)).find(is_twice) {
        return Err(blame(*line, format!("two columns are called `{}`", columns[nth].0)));
    }
    let tables = scenario.as_object().into_iter().flat_map(Map::values).filter_map(Json::as_object);
    let keys = Vec::from_iter(tables.flat_map(Map::keys).map(String::as_str));
    let read = |(line, cells): &(usize, Vec<String>)| {
        unit(sheet, &columns, cells, &keys).map(|it| (*line, it)).map_err(|why| blame(*line, why))
    };
    rows.iter().map(read).collect()
}

/// The units in a sheet, as a scenario would list them.
pub fn units_in(name: &str, bytes: &[u8], scenario: &Source) -> Result<Vec<Json>, Diagnostic> {
    let units = units(&sheets::read(name, bytes)?, &outline(scenario)?)?;
    Ok(units.into_iter().map(|it| it.1.into()).collect())
}

/// Each table that may be a side's, with the way to it.
fn sides(top: &Table) -> Vec<(String, &toml_edit::Item)> {
    let inner =
        top.get("sides").and_then(|it| it.as_table_like()).into_iter().flat_map(|it| it.iter());
    let inner = inner.map(|(key, it)| (format!("sides.{}", Key::new(key)), it));
    let outer = top.iter().filter(|it| !["scenario", "state", "sides"].contains(&it.0));
    inner.chain(outer.map(|(key, it)| (Key::new(key).to_string(), it))).collect()
}

/// A scenario with each `army` written out as units at its end, so that it needs no other file. Its own
/// lines keep their numbers, and it [uses](Source::used) each sheet, for [`blame_the_sheet`].
pub fn with_armies(scenario: Source, folder: &Path) -> Result<Source, Diagnostic> {
    let strict = scenario.text().contains("army").then(|| ScenarioFile::strict(&scenario).ok());
    let Some(document) = strict.flatten().and_then(|it| Document::parse(it).ok()) else {
        return Ok(scenario);
    };
    let (text, mut added, mut used, mut lines) =
        (document.raw(), String::new(), Vec::new(), Vec::new());
    for (path, side) in sides(&document) {
        let Some((name, span)) = side.get("army").and_then(|it| it.as_str().zip(it.span())) else {
            continue;
        };
        let line = text[..span.start].matches('\n').count() + 1;
        let blame = |why: &str| Diagnostic::new(why).at(&scenario, line_of(&scenario, line));
        if side.get("units").is_some() {
            return Err(blame("a side has an `army` or `units`, and not both"));
        } else if !side.is_table() {
            return Err(blame("a side that has an `army` needs a heading of its own")
                .help(format!("write `[{path}]`")));
        } else if !name.split('/').all(is_plain) {
            return Err(blame("an army's sheet must be in the scenario's folder"));
        }
        let file = folder.join(name);
        let bytes = files::read(&file, SHEET_MB).map_err(|error| blame(error.message()))?;
        let sheet = sheets::read(&file.display().to_string(), &bytes)?;
        for (row, unit) in units(&sheet, &outline(&scenario)?)? {
            _ = writeln!(added, "\n[[{path}.units]]{FROM}{name}:{row}");
            for (key, value) in
                unit.iter().filter_map(|(key, it)| Some((Key::new(key), value_of(it)?)))
            {
                _ = writeln!(added, "{key} = {value}{FROM}{name}:{row}");
            }
        }
        lines.push(line);
        used.push((name.to_owned(), sheet.text));
    }
    let own = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| [if lines.contains(&number) { "# " } else { "" }, line, "\n"]);
    Ok(if used.is_empty() {
        scenario
    } else {
        Source::new(scenario.name(), String::from_iter(own) + &added).using(used)
    })
}

/// Points an error in a unit that came from a sheet at its row there.
pub fn blame_the_sheet(error: Diagnostic, scenario: &Source) -> Diagnostic {
    let row = || {
        let (source, span) = error.place().filter(|it| it.0.text() == scenario.text())?;
        let line = source.text().get(span.start..)?.lines().next()?;
        let (name, row) = line.rsplit_once(FROM)?.1.rsplit_once(':')?;
        let sheet = &scenario.used().iter().find(|it| it.key == name)?.source;
        let blamed = Diagnostic::new(error.message()).at(sheet, line_of(sheet, row.parse().ok()?));
        Some(error.advice().iter().fold(blamed, Diagnostic::help))
    };
    row().unwrap_or(error)
}
