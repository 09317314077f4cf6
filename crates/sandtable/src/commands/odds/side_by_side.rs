//! The distributions of several targets, field by field.

use std::io;

use sandtable_dice::Kind;
use sandtable_playtest::chart::{Panel, Series};

use super::question::{Solved, choices, field_groups, letter, write_captions};
use crate::answer::Answer;
use crate::answer::data::{chance_cells, chance_columns};
use crate::answer::rows::{Column, Row, rows, with_gaps};
use crate::answer::text::{TOO_LONG, fractions, mean_sentence, write_cut};
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{bar, heading, percent};
use crate::output::{Csv, Out};

/// One field of one target.
struct Member {
    /// Which target.
    index: usize,
    answer: Answer,
    column: Column,
}

/// Fields that are compared: they go by one name, and take the same values.
struct Group {
    name: String,
    kind: Kind,
    choices: Vec<String>,
    members: Vec<Member>,
}

fn groups(all: &[Solved]) -> Vec<Group> {
    let names = field_groups(&all.iter().map(|solved| solved.question).collect::<Vec<_>>());
    let mut groups: Vec<Group> = Vec::new();
    for (index, (solved, names)) in all.iter().zip(names).enumerate() {
        for (nth, (field, name)) in solved.target().fields().into_iter().zip(names).enumerate() {
            let (answer, choices) =
                (solved.answer.field(nth), choices(solved.target(), field.kind));
            let member = Member { index, column: Column::new(&answer), answer };
            match groups.iter_mut().find(|group| group.name == name && group.choices == choices) {
                Some(group) => group.members.push(member),
                None => {
                    groups.push(Group { name, kind: field.kind, choices, members: vec![member] })
                }
            }
        }
    }
    groups
}

impl Group {
    fn rows(&self, all: &[Solved]) -> Vec<Row> {
        let columns: Vec<&Column> = self.members.iter().map(|member| &member.column).collect();
        rows(&all[self.members[0].index].target().program, self.kind, &columns)
    }

    /// Gives whether every fraction was short enough to show.
    fn write(&self, out: Out, all: &[Solved]) -> io::Result<bool> {
        let (rows, members) = (self.rows(all), &self.members);
        let chances = members.iter().flat_map(|it| rows.iter().map(|row| it.column.chance(row)));
        // The targets share the room of one bar.
        let longest = chances.fold(0.0, f64::max) * members.len() as f64;
        let mut lines: Vec<Vec<String>> = vec![vec![self.name.clone()]];
        lines.extend(rows.iter().map(|row| vec![row.name.clone()]));
        let mut all_shown = true;
        for Member { index, answer, column } in members {
            let fractions = fractions(answer, column, &rows);
            all_shown &= fractions.is_some();
            let fractions = fractions.unwrap_or_else(|| vec![String::new(); rows.len()]);
            let if_ordered =
                |cell: &str| if self.kind == Kind::Truth { "" } else { cell }.to_owned();
            let chance = format!("{} chance", letter(*index));
            lines[0].extend([chance, String::new(), if_ordered("at least"), String::new()]);
            for ((line, row), fraction) in lines[1..].iter_mut().zip(&rows).zip(fractions) {
                let (chance, at_least) = (column.chance(row), percent(column.at_least(row)));
                line.extend([
                    percent(chance),
                    fraction,
                    if_ordered(&at_least),
                    bar(chance, longest),
                ]);
            }
        }
        let mut table =
            Table::new([&[Right][..], &[Right, Right, Right, Left].repeat(members.len())].concat());
        lines.into_iter().for_each(|line| table.row(line));
        writeln!(out)?;
        table.write(out)?;
        if self.kind == Kind::Number {
            writeln!(out)?;
            for Member { index, answer, .. } in members {
                writeln!(out, "  {}: {}", letter(*index), mean_sentence(answer))?;
            }
        }
        Ok(all_shown)
    }
}

pub(super) fn write_text(out: Out, all: &[Solved]) -> io::Result<()> {
    write_captions(out, &all.iter().map(|solved| solved.question).collect::<Vec<_>>())?;
    let mut all_shown = true;
    for group in groups(all) {
        all_shown &= group.write(out, all)?;
    }
    if !all_shown {
        heading(out, TOO_LONG)?;
    }
    for (index, sentence) in all.iter().filter_map(Solved::chance_sentence).enumerate() {
        writeln!(out, "{}{}: {sentence}", if index == 0 { "\n" } else { "" }, letter(index))?;
    }
    write_cut(out, all.iter().map(|solved| solved.answer.cut()).fold(0.0, f64::max))
}

/// A row for each value of each field of each target.
pub(super) fn write_csv(out: Out, all: &[Solved]) -> io::Result<()> {
    let chances = chance_columns(&all[0].answer, true);
    let mut csv = Csv::new(out, ["roll", "field", "value"].into_iter().chain(chances))?;
    for solved in all {
        let (target, call) = (solved.target(), solved.target().call(&solved.args));
        for (index, field) in target.fields().into_iter().enumerate() {
            for (value, cells) in chance_cells(&solved.answer.field(index), true) {
                let value = target.program.show(field.kind, value[0]);
                csv.row([call.clone(), field.name.clone(), value].into_iter().chain(cells))?;
            }
        }
    }
    csv.finish()
}

pub(super) fn panels(all: &[Solved]) -> Vec<Panel> {
    let panel = |group: Group| {
        let rows = group.rows(all);
        let rows = if group.kind == Kind::Number { with_gaps(rows) } else { rows };
        let series = group.members.iter().map(|Member { index, answer, column }| {
            let lead = if all.len() > 1 { format!("{}: ", letter(*index)) } else { String::new() };
            let mean =
                if group.kind == Kind::Number { mean_sentence(answer) } else { String::new() };
            Series {
                name: lead + &mean,
                values: rows.iter().map(|row| column.chance(row)).collect(),
            }
        });
        Panel {
            title: "Chance of each outcome".to_owned(),
            series: series.collect(),
            labels: rows.into_iter().map(|row| row.name).collect(),
            across: group.name,
            is_chance: true,
            joined: false,
        }
    };
    groups(all).into_iter().map(panel).collect()
}
