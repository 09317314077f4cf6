//! `sandtable odds`

mod condition;
mod grid;
mod play;
mod question;
mod sheet;
mod side_by_side;
mod values;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::Args;
use sandtable_dice::SolveOptions;
use sandtable_playtest::chart::{self, Panel};
use sandtable_text::Diagnostic;

use crate::answer;
use crate::failure::Done;
use crate::options::Settings;
use crate::output::{Format, Out, Output, progress_bar, stream_json};
use crate::products::{Overwrite, Product};
use grid::Grid;
use question::{Question, Solved};

/// The most values that the JSON of a grid may hold, counting each field of each outcome.
const JSON_VALUES: usize = 2_000_000;

#[derive(Args)]
#[command(
    override_usage = "sandtable odds [OPTIONS] <TARGET> [NAME=VALUE]... [<TARGET> [NAME=VALUE]...]...",
    after_help = "\
Examples:
  sandtable odds 4d6kh3 --exact
  sandtable odds 2d6 d12 --svg chart.svg
  sandtable odds alamo.musket firers=5..20:5 quality=texian,mexican --chance 'kills >= 3'"
)]
pub(crate) struct Odds {
    /// An expression ('4d6kh3'), a file (x.dice or x.dice:volley) or a built-in roll
    /// (alamo.musket), and after it its NAME=VALUE arguments. A range (5..20, 5..20:5, or .. for
    /// all) or a list (texian,mexican) makes a grid. Several targets are set side by side
    #[arg(value_name = "TARGET", required = true)]
    words: Vec<String>,
    /// Also give the chance of a condition, such as 'kills >= 3', 'result == 7' or just 7+
    #[arg(long, value_name = "CONDITION")]
    chance: Option<String>,
    /// Work in whole numbers of any size, and show fractions
    #[arg(long)]
    exact: bool,
    /// Where the roll has choices, list the best play in every case, however many there are
    #[arg(long)]
    play: bool,
    /// Where outcomes have no end, stop when the chance still open is under this [default: 1e-12]
    #[arg(long, value_name = "P", value_parser = tail)]
    tail: Option<f64>,
    /// Allow this many times the usual work and memory
    #[arg(long, value_name = "TIMES", default_value = "1", value_parser = budget)]
    budget: f64,
    /// Also draw a chart in this file
    #[arg(long, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

fn tail(text: &str) -> Result<f64, &'static str> {
    let tail = text.trim().parse().ok().filter(|&tail: &f64| tail > 0.0 && tail < 1.0);
    tail.ok_or("give a chance above 0 and below 1, such as 0.001 or 1e-6")
}

fn budget(text: &str) -> Result<f64, &'static str> {
    let times = text.trim().parse().ok().filter(|&times: &f64| times > 0.0 && times.is_finite());
    times.ok_or("give a number above 0, such as 10")
}

impl Odds {
    pub(crate) fn run(self, out: Out) -> Done {
        let questions = Question::read(&self.words, &self.settings.set, self.chance.as_deref())?;
        self.svg.as_ref().map(|path| Product::Picture.check(path, &self.overwrite)).transpose()?;
        if questions.iter().any(|question| !question.axes.is_empty()) {
            if self.play && self.output.format != Format::Json {
                let error = Diagnostic::new("a grid has no room for the best play");
                return Err(error
                    .help("give each argument one value, or use `--format json`")
                    .into());
            }
            self.answer_grids(out, &questions)
        } else {
            self.answer_each(out, &questions)
        }
    }

    /// `among_others` is whether an error must say which roll and arguments it arose with.
    fn solve<'a>(
        &self,
        question: &'a Question,
        args: Vec<i64>,
        among_others: bool,
    ) -> Result<Solved<'a>, Diagnostic> {
        let work = (SolveOptions::DEFAULT_BUDGET as f64 * self.budget) as u64;
        let mut options = SolveOptions::default().exact(self.exact).budget(work);
        let shows_play = match self.output.format {
            Format::Text => question.axes.is_empty(),
            Format::Json => self.play || question.axes.is_empty(),
            Format::Csv => self.play,
        };
        options = options.play(shows_play);
        if let Some(tail) = self.tail {
            options = options.tail(tail);
        }
        let call = question.target.call(&args);
        question.solve(args, &options).map_err(|error| {
            let error = if error.is_over_budget() { self.in_multiples(&error) } else { error };
            if among_others { error.help(format!("this arose in `{call}`")) } else { error }
        })
    }

    /// The solver counts its budget in units of work, but `--budget` is a multiple of the usual.
    fn in_multiples(&self, error: &Diagnostic) -> Diagnostic {
        let mut plain = Diagnostic::new(error.message());
        if let Some((source, span)) = error.place() {
            plain = plain.at(source, span);
        }
        let raise = format!("`--budget {}` allows ten times as much", self.budget * 10.0);
        let others = error.advice().iter().filter(|line| !line.contains("--budget"));
        others.fold(plain.help(raise), Diagnostic::help)
    }

    /// Each target has one set of arguments, and its whole distribution is shown.
    fn answer_each(&self, out: Out, questions: &[Question]) -> Done {
        let all = questions.iter().map(|it| self.solve(it, it.args.clone(), questions.len() > 1));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        self.draw(questions, || side_by_side::panels(&all))?;
        match (self.output.format, &all[..]) {
            (Format::Text, [one]) => write_one(out, one)?,
            (Format::Text, _) => side_by_side::write_text(out, &all)?,
            (Format::Json, [one]) => stream_json(out, one.json())?,
            (Format::Json, _) => write_results(out, &all)?,
            (Format::Csv, _) if self.play => play::write_csv(out, &all)?,
            (Format::Csv, _) if self.chance.is_some() => {
                let mut grid = Grid::new(questions);
                all.iter().enumerate().for_each(|(index, solved)| grid.add(index, solved));
                grid.write_csv(out)?;
            }
            (Format::Csv, [one]) => answer::data::write_csv(out, one.target(), &one.answer)?,
            (Format::Csv, _) => side_by_side::write_csv(out, &all)?,
        }
        if self.output.format == Format::Text {
            play::write_text(out, &all, self.play)?;
        }
        Ok(())
    }

    /// Only JSON keeps each cell's distribution, which is what takes the memory.
    fn answer_grids(&self, out: Out, questions: &[Question]) -> Done {
        let (mut grid, mut results, mut values) = (Grid::new(questions), Vec::new(), 0);
        let bar = progress_bar(questions.iter().map(|it| it.size() as u64).sum(), "cells");
        for (index, question) in questions.iter().enumerate() {
            for args in question.cells() {
                let solved = self.solve(question, args, true)?;
                grid.add(index, &solved);
                if self.output.format == Format::Json {
                    values += solved.answer.outcomes().len() * question.target.fields().len();
                    if values > JSON_VALUES {
                        let error = Diagnostic::new("this grid has too many outcomes for JSON");
                        return Err(error.help("make it smaller, or use `--format csv`").into());
                    }
                    results.push(solved);
                }
                bar.inc(1);
            }
        }
        bar.finish_and_clear();
        self.draw(questions, || sheet::panels(&grid))?;
        match self.output.format {
            Format::Text => sheet::write_text(out, &grid)?,
            Format::Json => write_results(out, &results)?,
            Format::Csv => grid.write_csv(out)?,
        }
        Ok(())
    }

    fn draw(&self, questions: &[Question], panels: impl FnOnce() -> Vec<Panel>) -> Done {
        if let Some(path) = &self.svg {
            let caption = question::captions(questions).join("\n");
            let chart = chart::to_svg(&textwrap::wrap(&caption, 86), &panels());
            Product::Picture.save(path, &self.overwrite, chart)?;
        }
        Ok(())
    }
}

fn write_one(out: Out, solved: &Solved) -> io::Result<()> {
    answer::text::write_question(out, solved.target(), &solved.args)?;
    answer::text::write_answer(out, solved.target(), &solved.answer)?;
    if let Some(sentence) = solved.chance_sentence() {
        writeln!(out, "\n{sentence}")?;
    }
    answer::text::write_cut(out, solved.answer.cut())
}

fn write_results(out: Out, all: &[Solved]) -> io::Result<()> {
    let results: Vec<_> = all.iter().map(Solved::json).collect();
    stream_json(out, BTreeMap::from([("results", results)]))
}
