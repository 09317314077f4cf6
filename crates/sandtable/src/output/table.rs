//! Text in columns.

use std::io;

use textwrap::core::display_width;

use super::Out;
use super::text::{PAGE_WIDTH, heading, printable};

/// A last column of words is wrapped to fit the page, but never to less than this.
const NARROWEST_WRAP: usize = 44;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

pub(crate) struct Table {
    columns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Columns beyond those described are aligned as the last one is.
    pub(crate) fn new(columns: impl Into<Vec<Align>>) -> Self {
        Self { columns: columns.into(), rows: Vec::new() }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| printable(cell.as_ref()).replace('\n', " "));
        self.rows.push(cells.collect());
    }

    /// Writes the rows, indented. A column with nothing in it is left out.
    pub(crate) fn write(&self, out: Out) -> io::Result<()> {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = display_width(cell).max(*width);
            }
        }
        self.rows.iter().try_for_each(|row| writeln!(out, "{}", self.line(row, &widths).trim_end()))
    }

    pub(crate) fn write_under(&self, out: Out, title: &str) -> io::Result<()> {
        heading(out, title).and_then(|()| self.write(out))
    }

    fn line(&self, row: &[String], widths: &[usize]) -> String {
        let mut line = String::new();
        for (index, (cell, &width)) in row.iter().zip(widths).enumerate() {
            if width == 0 {
                continue;
            }
            let padding = " ".repeat(width - display_width(cell));
            line += "  ";
            match self.columns.get(index).or(self.columns.last()) {
                Some(Align::Right) => line += &(padding + cell),
                _ if index + 1 < widths.len() => line += &(cell.clone() + &padding),
                _ => {
                    let indent = display_width(&line);
                    let room = PAGE_WIDTH.saturating_sub(indent).max(NARROWEST_WRAP);
                    let lines =
                        textwrap::wrap(cell, textwrap::Options::new(room).break_words(false));
                    line += &lines.join(&format!("\n{}", " ".repeat(indent)));
                }
            }
        }
        line
    }
}
