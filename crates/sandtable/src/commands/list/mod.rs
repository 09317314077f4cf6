//! `sandtable list`

mod data;
mod text;

use clap::Args;
use itertools::Itertools;
use sandtable_dice::{Const, Kind, Param, Program, Shape, Signature};
use sandtable_text::Diagnostic;
use serde_json::{Value, json};

use super::check::Rules;
use crate::failure::Done;
use crate::library::BuiltIn;
use crate::output::{Csv, Format, Out, Output, write_json};

#[derive(Args)]
pub(crate) struct List {
    /// A built-in scenario or shooting system, a scenario folder or a .dice file
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl List {
    pub(crate) fn run(self, out: Out) -> Done {
        let Some(name) = &self.name else { return self.list_all(out) };
        // Whoever has a roll's full name to hand will try that too.
        let name = match name.split_once('.') {
            Some((file, roll)) if roll != "dice" && BuiltIn::find(file).is_some() => file,
            _ => name,
        };
        let rules = Rules::load(name, &[])?;
        match self.output.format {
            Format::Text => text::write_one(out, name, &rules)?,
            Format::Json => write_json(out, [data::json(name, &rules)])?,
            Format::Csv => data::write_csv(out, &rules)?,
        }
        Ok(())
    }

    fn list_all(&self, out: Out) -> Done {
        let load = |item: BuiltIn| Ok((item.name(), Rules::built_in(item)?));
        let all = BuiltIn::all().into_iter().map(load).collect::<Result<Vec<_>, Diagnostic>>()?;
        match self.output.format {
            Format::Text => text::write_all(out, &all)?,
            Format::Json => {
                let all: Value = all.iter().map(|(name, rules)| data::json(name, rules)).collect();
                write_json(out, [json!({ "built_in": all })])?;
            }
            Format::Csv => {
                let mut csv = Csv::new(out, ["name", "kind", "summary"])?;
                all.iter().try_for_each(|(name, it)| csv.row([name, it.kind(), summary(it)]))?;
                csv.finish()?;
            }
        }
        Ok(())
    }
}

/// A scenario's title, or the first paragraph about a file's first roll.
fn summary(rules: &Rules) -> &str {
    match rules {
        Rules::Scenario(scenario) => scenario.title(),
        Rules::Dice(program) => {
            let doc = program.rolls().next().map(|roll| &program.signature(roll).doc);
            doc.and_then(|doc| doc.lines().next()).unwrap_or_default()
        }
    }
}

/// The `#` comment that opens a file, a paragraph to a line. It holds the credits, and the rules
/// that are for the players to apply.
fn preamble(program: &Program) -> String {
    let lines = program.source().text().lines();
    let lines = lines.map_while(|line| line.strip_prefix('#').filter(|it| !it.starts_with('#')));
    let lines: Vec<&str> = lines.map(str::trim).collect();
    let mut paragraphs = lines.split(|line| line.is_empty()).map(|lines| lines.join(" "));
    paragraphs.join("\n").trim().to_owned()
}

/// The consts and rolls, with the words and marks that are true of them as they now stand.
fn in_force(rules: &Rules) -> (Vec<Const>, Vec<Signature>) {
    let program = rules.program();
    let (consts, rolls) =
        (program.consts().iter(), program.rolls().map(|it| program.signature(it)));
    match rules {
        Rules::Scenario(it) => {
            (it.comparison().settings().collect(), it.comparison().rolls().collect())
        }
        Rules::Dice(_) => (consts.cloned().collect(), rolls.cloned().collect()),
    }
}

/// The values that something may take, as they are typed.
fn allowed(program: &Program, kind: Kind, bounds: Option<(i64, i64)>) -> String {
    match (kind, bounds) {
        (Kind::Number | Kind::Length, Some((low, high))) => {
            format!("{}..{}", program.show(kind, low), program.show(kind, high))
        }
        (Kind::Length, None) => "any length".to_owned(),
        (Kind::Number, None) => "any number".to_owned(),
        (Kind::Truth, _) => "true|false".to_owned(),
        (Kind::Enum(id), _) => program.enumeration(id).values.join("|"),
    }
}

/// A const or a parameter, since both are listed alike.
struct Dial<'a> {
    name: &'a str,
    kind: Kind,
    value: Option<i64>,
    /// The parameter, if it is a list or a pool.
    list: Option<&'a Param>,
    bounds: Option<(i64, i64)>,
    mark: String,
    doc: &'a str,
}

impl<'a> From<&'a Const> for Dial<'a> {
    fn from(Const { name, doc, mark, kind, value, bounds, .. }: &'a Const) -> Self {
        Self {
            name,
            kind: *kind,
            value: Some(*value),
            list: None,
            bounds: *bounds,
            mark: word(*mark),
            doc,
        }
    }
}

impl<'a> From<&'a Param> for Dial<'a> {
    fn from(
        param @ Param { name, doc, mark, kind, bounds, default, items, .. }: &'a Param,
    ) -> Self {
        let bounds = Some(*bounds).filter(|&it| items.is_none() || it != (i64::MIN, i64::MAX));
        Self {
            name,
            kind: *kind,
            value: *default,
            list: items.as_ref().map(|_| param),
            bounds,
            mark: word(*mark),
            doc,
        }
    }
}

fn word(mark: Option<sandtable_dice::Mark>) -> String {
    mark.map(|mark| mark.to_string()).unwrap_or_default()
}

/// What a roll gives, in a few words.
fn gives(program: &Program, result: &Shape) -> String {
    match result {
        Shape::Scalar(Kind::Number) => "a number".to_owned(),
        Shape::Scalar(kind) => allowed(program, *kind, None),
        Shape::Record(fields) => fields.iter().map(|field| &field.name).join(", "),
    }
}
