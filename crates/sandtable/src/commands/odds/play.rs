//! The best play in rolls that have choices, as tables for a player.

use std::io;

use itertools::Itertools;
use sandtable_dice::PlayTable;

use super::question::{Solved, letter};
use crate::output::table::Align::Left;
use crate::output::table::Table;
use crate::output::text::{heading, paragraph};
use crate::output::{Csv, Out};

/// The rows of each table that are shown unless all are asked for.
const ROWS: usize = 24;

pub(super) fn write_text(out: Out, all: &[Solved], in_full: bool) -> io::Result<()> {
    for (index, solved) in all.iter().enumerate() {
        let within = if all.len() > 1 { format!(" in {}", letter(index)) } else { String::new() };
        for PlayTable { player, words, columns, rows } in solved.play() {
            heading(out, &format!("Best play for {player}{within}: {words}"))?;
            let mut table = Table::new([Left]);
            if columns.is_empty() {
                table.row(["always"].into_iter().chain(rows.iter().flatten().map(String::as_str)));
                table.write(out)?;
                continue;
            }
            table.row(columns.iter().map(String::as_str).chain(["answer"]));
            let shown = if in_full { rows.len() } else { rows.len().min(ROWS) };
            rows[..shown].iter().for_each(|row| table.row(row));
            table.write(out)?;
            if shown < rows.len() {
                paragraph(
                    out,
                    "  ",
                    &format!("and {} more, which `--play` lists", rows.len() - shown),
                )?;
            }
        }
    }
    Ok(())
}

/// A column for each name that any table has.
pub(super) fn write_csv(out: Out, all: &[Solved]) -> io::Result<()> {
    let names = all.iter().flat_map(Solved::play).flat_map(|table| &table.columns).unique();
    let names = Vec::from_iter(names.map(String::as_str));
    let header = [&["target", "player", "question"], &names[..], &["answer"]].concat();
    let mut csv = Csv::new(out, header)?;
    for solved in all {
        let target = solved.target().call(&solved.args);
        for PlayTable { player, words, columns, rows } in solved.play() {
            for row in rows {
                let cell = |name: &&str| {
                    columns.iter().position(|it| it == name).map_or("", |at| &row[at])
                };
                let cells = names.iter().map(cell).chain(row.last().map(String::as_str));
                csv.row([&*target, player, words].into_iter().chain(cells))?;
            }
        }
    }
    csv.finish()
}
