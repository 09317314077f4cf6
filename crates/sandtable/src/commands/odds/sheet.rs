//! Lays a grid out in tables: the last range or list runs across, and the others down.

use std::io;

use sandtable_dice::Kind;
use sandtable_playtest::chart::{Panel, Series};

use super::grid::{Cell, Figure, Grid};
use super::question::{Axis, Question, letter, write_captions};
use crate::answer::text::{TOO_LONG, readable, write_cut};
use crate::output::Out;
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{bar, decimal, heading, percent};

/// One figure, such as the mean of one field, for every cell.
struct Sheet<'a> {
    title: &'a str,
    /// The parameters that run down the page, and their values in each row.
    down: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Whether the rows are evenly spaced numbers, which a line may join.
    is_even: bool,
    columns: Vec<(String, Vec<&'a Figure>)>,
}

/// Targets whose tables have the same heading and rows share one.
fn sheets<'a>(grid: &'a Grid) -> Vec<Sheet<'a>> {
    let mut sheets: Vec<Sheet> = Vec::new();
    for (index, (question, cells)) in grid.questions.iter().zip(&grid.cells).enumerate() {
        let lead = if grid.questions.len() > 1 { letter(index).to_string() } else { String::new() };
        for (nth, figure) in cells[0].figures.iter().enumerate() {
            let Some(title) = &figure.title else { continue };
            let new = Sheet::new(title, question, cells, nth, &lead);
            let fits = |it: &&mut Sheet| it.title == new.title && it.rows == new.rows;
            match sheets.iter_mut().find(fits) {
                Some(sheet) => {
                    let names =
                        sheet.down.iter_mut().zip(new.down).filter(|(old, new)| *old != new);
                    names.for_each(|(old, new)| *old += &format!(" / {new}"));
                    sheet.columns.extend(new.columns);
                }
                None => sheets.push(new),
            }
        }
    }
    with_yardsticks(sheets)
}

/// A target with no range or list is a yardstick: its one figure runs down the others' tables.
fn with_yardsticks(sheets: Vec<Sheet>) -> Vec<Sheet> {
    let (fixed, mut varied): (Vec<_>, Vec<_>) =
        sheets.into_iter().partition(|it| it.down.is_empty());
    for yardstick in fixed {
        if varied.iter().all(|sheet| sheet.title != yardstick.title) {
            varied.push(yardstick);
            continue;
        }
        for sheet in varied.iter_mut().filter(|sheet| sheet.title == yardstick.title) {
            for (name, figures) in &yardstick.columns {
                sheet.columns.push((name.clone(), figures.repeat(sheet.rows.len())));
            }
            sheet.columns.sort_by_key(|(name, _)| name.chars().next());
        }
    }
    varied
}

impl<'a> Sheet<'a> {
    fn new(
        title: &'a str,
        question: &'a Question,
        cells: &'a [Cell],
        figure: usize,
        lead: &str,
    ) -> Self {
        let (down, names) = match &question.axes[..] {
            down @ ([] | [_]) => (down, vec![lead.to_owned()]),
            [down @ .., Axis { param, values }] => {
                let name = |&value| {
                    format!("{lead} {}={}", question.name(*param), question.show(*param, value))
                };
                (down, values.iter().map(name).collect())
            }
        };
        let across = names.len();
        let column = |(nth, name): (usize, String)| {
            let figures = cells[nth..].iter().step_by(across).map(|cell| &cell.figures[figure]);
            (name.trim().to_owned(), figures.collect())
        };
        let row = |cell: &Cell| {
            down.iter().map(|it| question.show(it.param, cell.args[it.param])).collect()
        };
        Self {
            title,
            down: down.iter().map(|axis| question.name(axis.param).to_owned()).collect(),
            rows: cells.iter().step_by(across).map(row).collect(),
            is_even: matches!(down, [axis] if is_even(question, axis)),
            columns: names.into_iter().enumerate().map(column).collect(),
        }
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.columns.iter().flat_map(|(_, figures)| figures).copied()
    }

    fn is_blank(&self) -> bool {
        self.figures().all(|figure| figure.value == 0.0)
    }

    fn panel(&self) -> Panel {
        let series = self.columns.iter().map(|(name, figures)| Series {
            name: name.clone(),
            values: figures.iter().map(|figure| figure.value).collect(),
        });
        Panel {
            title: self.title.to_owned(),
            across: self.down.join(", "),
            labels: self.rows.iter().map(|row| row.join(", ")).collect(),
            series: series.collect(),
            is_chance: self.figures().all(|figure| figure.is_chance),
            joined: self.is_even,
        }
    }

    fn write(&self, out: Out) -> io::Result<()> {
        if self.is_blank() {
            return heading(out, &format!("{}: 0 throughout.", self.title));
        }
        let mut aligns = vec![Right; self.down.len() + self.columns.len()];
        aligns.push(Left);
        let mut table = Table::new(aligns);
        table.row(self.down.iter().chain(self.columns.iter().map(|(name, _)| name)));
        let longest = self.figures().map(|figure| figure.value).fold(0.0, f64::max);
        let has_bars = self.columns.len() == 1 && self.figures().all(|figure| figure.value >= 0.0);
        for (index, labels) in self.rows.iter().enumerate() {
            let figures = self.columns.iter().map(|(_, figures)| show(figures[index]));
            let bar = has_bars.then(|| bar(self.columns[0].1[index].value, longest));
            table.row(labels.iter().cloned().chain(figures).chain(bar));
        }
        table.write_under(out, self.title)
    }
}

fn is_even(question: &Question, Axis { param, values }: &Axis) -> bool {
    let steps: Vec<_> = values.windows(2).map(|pair| pair[1].checked_sub(pair[0])).collect();
    let is_number = question.target.signature().params[*param].kind == Kind::Number;
    is_number && steps.len() > 1 && steps.iter().all(|step| *step == steps[0])
}

fn show(figure: &Figure) -> String {
    let number = if figure.is_chance { percent(figure.value) } else { decimal(figure.value, 3) };
    match figure.exact.as_ref().and_then(readable) {
        Some(fraction) => format!("({fraction}) {number}"),
        None => number,
    }
}

/// A plot for each table, less those of nothing but zeros, unless they all are.
pub(super) fn panels(grid: &Grid) -> Vec<Panel> {
    let sheets = sheets(grid);
    let all_blank = sheets.iter().all(Sheet::is_blank);
    sheets.iter().filter(|sheet| all_blank || !sheet.is_blank()).map(Sheet::panel).collect()
}

pub(super) fn write_text(out: Out, grid: &Grid) -> io::Result<()> {
    write_captions(out, &grid.questions)?;
    let sheets = sheets(grid);
    sheets.iter().try_for_each(|sheet| sheet.write(out))?;
    let mut fractions = sheets.iter().flat_map(Sheet::figures).flat_map(|figure| &figure.exact);
    if fractions.any(|fraction| readable(fraction).is_none()) {
        heading(out, TOO_LONG)?;
    }
    write_cut(out, grid.cells.iter().flatten().map(|cell| cell.cut).fold(0.0, f64::max))
}
