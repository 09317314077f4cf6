//! Lists for people.

use std::io;

use sandtable_dice::{Program, Signature};
use sandtable_engine::{About, Term};

use super::{Dial, Rules, allowed, gives, in_force, preamble, summary};
use crate::library::BuiltIn;
use crate::output::Out;
use crate::output::table::Align::Left;
use crate::output::table::Table;
use crate::output::text::{heading, paragraph};

/// Choices that are longer than this go with the description, to keep the columns narrow.
const WIDEST_CHOICES: usize = 16;

const MARKS: &str = "Marks: printed is from the game's own rules, reported is from another account \
                     of them, and house is chosen where they are silent.";

pub(super) fn write_all(out: Out, all: &[(&str, Rules)]) -> io::Result<()> {
    let (mut scenarios, mut systems) = (Table::new([Left]), Table::new([Left]));
    for (name, rules) in all {
        let Rules::Dice(program) = rules else {
            scenarios.row([name, summary(rules)]);
            continue;
        };
        systems.row([name, summary(rules)]);
        for Signature { name, params, .. } in program.rolls().map(|roll| program.signature(roll)) {
            let params: Vec<&str> = params.iter().map(|param| &*param.name).collect();
            systems.row(["", &format!("{name}({})", params.join(", "))]);
        }
    }
    writeln!(out, "Scenarios, for `serve`, `playtest` and `sheet`")?;
    scenarios.write(out)?;
    systems.write_under(out, "Shooting systems, for `odds` and `roll`")?;
    heading(out, "`sandtable list NAME` tells all about one, and `sandtable new` copies it.")
}

pub(super) fn write_one(out: Out, name: &str, rules: &Rules) -> io::Result<()> {
    let program = rules.program();
    match rules {
        Rules::Scenario(scenario) => {
            paragraph(out, "", scenario.title())?;
            paragraph(out, "", scenario.summary())?;
            paragraph(out, "", scenario.credit())?;
            write_about(out, scenario.about())?;
        }
        Rules::Dice(_) => {
            paragraph(out, "", name)?;
            paragraph(out, "", &preamble(program))?;
        }
    }
    let (consts, rolls) = in_force(rules);
    if !consts.is_empty() {
        heading(out, "Settings, for --set NAME=VALUE")?;
        write_dials(out, program, consts.iter().map(Dial::from))?;
    }
    let joint = if BuiltIn::find(name).is_some() { '.' } else { ':' };
    for roll in &rolls {
        let mark = roll.mark.map(|mark| format!(" ({mark})")).unwrap_or_default();
        let result = gives(program, &roll.result);
        heading(out, &format!("Roll {name}{joint}{}{mark} gives {result}", roll.name))?;
        paragraph(out, "  ", &roll.doc)?;
        write_dials(out, program, roll.params.iter().map(Dial::from))?;
    }
    heading(out, MARKS)
}

fn write_about(out: Out, about: &About) -> io::Result<()> {
    let mut seats = Table::new([Left]);
    for seat in &about.seats {
        seats.row([&seat.key, &about.sides[seat.side.index()].key, &seat.name]);
    }
    seats.write_under(out, "Seats")?;

    let mut bots = Table::new([Left]);
    for side in &about.sides {
        for (nth, Term { key, text }) in side.styles.iter().enumerate() {
            let default = if nth == 0 { "default" } else { "" };
            bots.row([&format!("{}={key}", side.key), default, text]);
        }
    }
    bots.write_under(out, "Bots, for --bots SIDE=STYLE")?;

    let actions =
        Some(("Actions, for --ban SIDE=ACTION", &about.actions)).filter(|it| !it.1.is_empty());
    for (title, terms) in
        actions.into_iter().chain([("Outcomes", &about.outcomes), ("Metrics", &about.metrics)])
    {
        let mut table = Table::new([Left]);
        terms.iter().for_each(|Term { key, text }| table.row([key, text]));
        table.write_under(out, title)?;
    }
    Ok(())
}

fn write_dials<'a>(
    out: Out,
    program: &Program,
    dials: impl Iterator<Item = Dial<'a>>,
) -> io::Result<()> {
    let mut table = Table::new([Left]);
    for Dial { name, kind, value, list, bounds, mark, doc } in dials {
        let value = value.map_or("?".to_owned(), |value| {
            list.map_or_else(
                || program.show(kind, value),
                |it| program.show_argument(it, value, &[]),
            )
        });
        let (mut choices, mut doc) = (allowed(program, kind, bounds), doc.to_owned());
        if choices.len() > WIDEST_CHOICES && choices.contains('|') {
            doc = format!("{doc} One of {}.", choices.replace('|', ", ")).trim().to_owned();
            choices.clear();
        }
        match list.and_then(|it| it.items.as_ref()) {
            Some(items) if items.is_pool => choices = "a pool".to_owned(),
            Some(_) => choices = format!("a list of {choices}").trim_end_matches(" of ").to_owned(),
            None => {}
        }
        table.row([format!("{name}={value}"), choices, mark, doc]);
    }
    table.write(out)
}
