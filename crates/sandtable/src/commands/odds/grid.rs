//! What is kept of each cell of a grid: its means and chances.

use std::io;

use itertools::Itertools;
use sandtable_dice::{Chance, Kind};

use super::question::{Question, Solved, choices, field_groups};
use crate::output::{Csv, Out, csv_float};

/// One number that sums up a cell.
pub(super) struct Figure {
    /// Its column in CSV, such as `mean.kills`.
    key: String,
    /// The heading of its table; `None` for a figure that only CSV shows.
    pub(super) title: Option<String>,
    pub(super) is_chance: bool,
    pub(super) value: f64,
    /// The value as a fraction, such as `4/3` or `2`, if it is known exactly.
    pub(super) exact: Option<String>,
}

impl Figure {
    fn plain(key: String, value: f64) -> Self {
        Self { key, title: None, is_chance: false, value, exact: None }
    }

    fn chance(key: String, title: String, chance: &Chance) -> Self {
        let (value, exact) = (chance.probability(), chance.fraction().map(|it| it.to_string()));
        Self { key, title: Some(title), is_chance: true, value, exact }
    }
}

pub(super) struct Cell {
    pub(super) args: Vec<i64>,
    /// The same figures, in the same order, for every cell of a target.
    pub(super) figures: Vec<Figure>,
    pub(super) cut: f64,
}

pub(super) struct Grid<'a> {
    pub(super) questions: Vec<&'a Question>,
    /// For each target, its cells in the order of [`Question::cells`].
    pub(super) cells: Vec<Vec<Cell>>,
    groups: Vec<Vec<String>>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(questions: &'a [Question]) -> Self {
        let questions: Vec<&Question> = questions.iter().collect();
        let cells = questions.iter().map(|_| Vec::new()).collect();
        Self { groups: field_groups(&questions), questions, cells }
    }

    /// Adds the next cell of the target at `index`. A condition's chance is shown in place of the means.
    pub(super) fn add(&mut self, index: usize, solved: &Solved) {
        let groups = self.groups[index].iter().enumerate();
        let mut figures: Vec<_> =
            groups.flat_map(|(field, group)| figures(solved, field, group)).collect();
        if let Some(((text, _), chance)) =
            solved.question.condition.as_ref().zip(solved.chance.as_ref())
        {
            figures.iter_mut().for_each(|figure| figure.title = None);
            figures.push(Figure::chance(
                "chance".to_owned(),
                format!("Chance that {text}"),
                chance,
            ));
        }
        self.cells[index].push(Cell {
            args: solved.args.clone(),
            figures,
            cut: solved.answer.cut(),
        });
    }

    /// A row for each cell. A column that a target lacks is left empty.
    pub(super) fn write_csv(&self, out: Out) -> io::Result<()> {
        let rows = || {
            let targets = self.questions.iter().zip(&self.cells);
            targets.flat_map(|(question, cells)| cells.iter().map(|cell| csv_row(question, cell)))
        };
        let columns = rows().flatten().map(|(column, _)| column).unique();
        let columns = Vec::from_iter(columns.sorted_by_key(|&(part, _)| part));
        let mut csv = Csv::new(out, columns.iter().map(|(_, name)| name))?;
        for row in rows() {
            let cell = |column: &(Part, String)| {
                row.iter().find(|it| it.0 == *column).map_or("", |it| &it.1)
            };
            csv.row(columns.iter().map(cell))?;
        }
        csv.finish()
    }
}

/// A number's mean and spread, a truth's chance, or the chance of each of an enum's values.
fn figures(solved: &Solved, index: usize, name: &str) -> Vec<Figure> {
    let (target, answer) = (solved.target(), &solved.answer);
    let field = &target.fields()[index];
    let suffix = if target.gives_record() { format!(".{}", field.name) } else { String::new() };
    if let Kind::Enum(_) = field.kind {
        let alone = answer.field(index);
        let chances =
            alone.solved().into_iter().flat_map(|odds| odds.outcomes().zip(odds.chances()));
        let chances: Vec<_> = chances.collect();
        let figure = |(value, choice): (i64, String)| {
            let (key, title) =
                (format!("p{suffix}.{choice}"), format!("Chance that {name} is {choice}"));
            match chances.iter().find(|((outcome, _), _)| outcome[0] == value) {
                Some((_, chance)) => Figure::chance(key, title, chance),
                None => {
                    let exact =
                        alone.solved().and_then(|odds| odds.weights()).map(|_| "0".to_owned());
                    Figure { key, title: Some(title), is_chance: true, value: 0.0, exact }
                }
            }
        };
        return (0..).zip(choices(target, field.kind)).map(figure).collect();
    }
    let is_chance = field.kind == Kind::Truth;
    let title =
        if is_chance { format!("Chance that {name} is true") } else { format!("Mean {name}") };
    let mean = Figure {
        title: Some(title),
        is_chance,
        exact: answer.exact_mean(index).map(|mean| mean.to_string()),
        ..Figure::plain(format!("mean{suffix}"), answer.mean(index))
    };
    vec![mean, Figure::plain(format!("sd{suffix}"), answer.sd(index))]
}

/// The kinds of column, in the order that they come in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Roll,
    Argument,
    Figure,
    Cut,
}

fn csv_row(question: &Question, cell: &Cell) -> Vec<((Part, String), String)> {
    let mut row = vec![((Part::Roll, "roll".to_owned()), question.target.name.clone())];
    for (param, &value) in cell.args.iter().enumerate() {
        let name = match question.name(param) {
            taken @ ("roll" | "mean" | "sd" | "chance" | "cut") => format!("argument.{taken}"),
            name => name.to_owned(),
        };
        row.push(((Part::Argument, name), question.show(param, value)));
    }
    for Figure { key, value, exact, .. } in &cell.figures {
        row.push(((Part::Figure, key.clone()), csv_float(*value)));
        // In two columns, since a spreadsheet would take 4/3 for a date.
        if let Some(exact) = exact {
            let (above, below) = exact.split_once('/').unwrap_or((exact, "1"));
            row.push(((Part::Figure, format!("{key}.numerator")), above.to_owned()));
            row.push(((Part::Figure, format!("{key}.denominator")), below.to_owned()));
        }
    }
    row.push(((Part::Cut, "cut".to_owned()), csv_float(cell.cut)));
    row
}
