//! The rows of a CSV file or a workbook.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Sheets};
use sandtable_text::{Diagnostic, Source};

use crate::files::too_large;

/// The largest sheet that is read.
pub const SHEET_MB: usize = 4;
const UNPACKED_MB: usize = 32;
const MOST_ROWS: usize = 2100;
const MOST_COLUMNS: usize = 100;

/// Stands for a cell that a spreadsheet has made a date of, or could not work out.
pub(crate) const NO_VALUE: &str = "#VALUE!";

pub(crate) struct Sheet {
    /// What errors point into: the file, or a workbook's rows with tabs between their cells.
    pub(crate) text: Source,
    /// Those that have anything in them, each with its line in that text.
    pub(crate) rows: Vec<(usize, Vec<String>)>,
    pub(crate) has_semicolons: bool,
}

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Sheet, Diagnostic> {
    if bytes.len() > SHEET_MB << 20 {
        return Err(too_large(name, SHEET_MB));
    }
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_a_workbook = ["xlsx", "xlsm", "xls", "ods"].contains(&&*ending);
    let mut sheet = if is_a_workbook { workbook(name, bytes) } else { delimited(name, bytes) }?;
    sheet.rows.retain(|row| row.1.iter().any(|cell| !cell.is_empty()));
    // A title may stand above the header, and a total below the units.
    let header = sheet.rows.iter().position(|row| row.1.iter().any(|cell| is_a_heading(cell)));
    sheet.rows.drain(..header.unwrap_or(0));
    let is_a_total = |cell: &String| {
        ["total", "totals", "sum", "summe", "gesamt"]
            .contains(&cell.to_lowercase().trim_end_matches(':'))
    };
    sheet.rows.pop_if(|row| row.1.iter().find(|it| !it.is_empty()).is_some_and(is_a_total));
    if sheet.rows.len() > MOST_ROWS { Err(too_many(name)) } else { Ok(sheet) }
}

fn is_a_heading(cell: &str) -> bool {
    ["type", "kind", "name", "count", "x"].contains(&&*cell.trim_matches([' ', '"']).to_lowercase())
}

fn on_one_line(cell: &str) -> String {
    Vec::from_iter(cell.split_whitespace()).join(" ")
}

fn too_many(name: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "{name} goes beyond the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns"
    ))
}

/// No column's name has a comma, a semicolon or a tab in it, so the header says which parts them.
fn delimited(name: &str, bytes: &[u8]) -> Result<Sheet, Diagnostic> {
    let text = Source::from_bytes(name, bytes)?;
    let header = text.text().lines().find(|line| line.split([',', ';', '\t']).any(is_a_heading));
    let delimiter =
        header.unwrap_or(text.text()).bytes().find(|it| b",;\t".contains(it)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    let (mut rows, mut counted) = (Vec::new(), (0, 1));
    for record in reader.from_reader(text.text().as_bytes()).records() {
        let record =
            record.map_err(|error| Diagnostic::new(format!("{name} cannot be read: {error}")))?;
        // A record's own position is that of any blank lines before it.
        let from = record.position().map_or(0, |it| it.byte() as usize);
        let start = text.text().len() - text.text()[from..].trim_start_matches(['\r', '\n']).len();
        counted = (start, counted.1 + text.text()[counted.0..start].matches('\n').count());
        rows.push((counted.1, record.iter().map(on_one_line).collect()));
    }
    Ok(Sheet { text, rows, has_semicolons: delimiter == b';' })
}

/// The first sheet that is not hidden.
fn workbook(name: &str, bytes: &[u8]) -> Result<Sheet, Diagnostic> {
    let unread = |error: calamine::Error| {
        Diagnostic::new(format!("{name} cannot be read as a workbook: {error}"))
            .help("save it again, or as CSV")
    };
    check_unpacked_size(name, bytes)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unread)?;
    let shown = book.sheets_metadata().iter().find(|it| it.visible == SheetVisible::Visible);
    let (first, mut rows) = (shown.map(|it| it.name.clone()).unwrap_or_default(), BTreeMap::new());
    let mut take = |(row, column): (usize, usize), value: &Data| {
        let words = match value {
            Data::Empty => return Ok(()),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) | Data::Error(_) => {
                NO_VALUE.to_owned()
            }
            other => on_one_line(&other.to_string()),
        };
        if row >= MOST_ROWS || column >= MOST_COLUMNS {
            return if words.is_empty() { Ok(()) } else { Err(too_many(name)) };
        }
        let cells: &mut Vec<String> = rows.entry(row + 1).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = words;
        Ok(())
    };
    if let Sheets::Xlsx(book) = &mut book {
        // One far cell would make a whole range too large to hold.
        let mut cells = book.worksheet_cells_reader(&first).map_err(|it| unread(it.into()))?;
        while let Some(cell) = cells.next_cell().map_err(|it| unread(it.into()))? {
            let (row, column) = cell.get_position();
            take((row as usize, column as usize), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(&first).map_err(unread)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, it)| {
            take((top as usize + row, left as usize + column), it)
        })?;
    }
    let last = rows.keys().last().copied().unwrap_or(0);
    let lines =
        (1..=last).map(|row| rows.get(&row).map(|it| it.join("\t")).unwrap_or_default() + "\n");
    Ok(Sheet {
        text: Source::new(name, String::from_iter(lines)),
        rows: rows.into_iter().collect(),
        has_semicolons: false,
    })
}

/// Most workbooks are zip files, and a small one can unpack to any size.
fn check_unpacked_size(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let mut left = (UNPACKED_MB as u64) << 20;
    for nth in 0..zip.len() {
        if let Ok(entry) = zip.by_index(nth) {
            let mut limited = entry.take(left);
            _ = io::copy(&mut limited, &mut io::sink());
            left = limited.limit();
        }
    }
    if left == 0 { Err(too_large(&format!("unpacked, {name}"), UNPACKED_MB)) } else { Ok(()) }
}
