//! Lists for scripts.

use std::io;

use sandtable_dice::{Kind, Program, Shape, Signature};
use sandtable_engine::{Scenario, Term};
use serde_json::{Value, json};

use super::{Dial, Rules, allowed, gives, in_force, preamble, word};
use crate::output::{Csv, Out, merged};

pub(super) fn json(name: &str, rules: &Rules) -> Value {
    let program = rules.program();
    let about = match rules {
        Rules::Scenario(scenario) => scenario_json(scenario),
        Rules::Dice(_) => json!({ "summary": preamble(program) }),
    };
    let (consts, rolls) = in_force(rules);
    let settings = consts.iter().map(|item| dial_json(program, item.into(), "value"));
    let rolls = rolls.iter().map(|roll| roll_json(program, roll));
    merged([
        json!({ "name": name, "kind": rules.kind() }),
        about,
        json!({ "settings": settings.collect::<Value>(), "rolls": rolls.collect::<Value>() }),
    ])
}

fn scenario_json(scenario: &Scenario) -> Value {
    let about = scenario.about();
    let terms = |terms: &[Term]| -> Value {
        terms.iter().map(|term| json!({ "name": term.key, "text": term.text })).collect()
    };
    let sides = about.sides.iter();
    let sides =
        sides.map(|it| json!({ "name": it.key, "text": it.name, "bots": terms(&it.styles) }));
    let seats = about.seats.iter().map(|seat| {
        json!({ "name": seat.key, "text": seat.name, "side": about.sides[seat.side.index()].key })
    });
    json!({
        "title": scenario.title(),
        "summary": scenario.summary(),
        "credit": scenario.credit(),
        "sides": sides.collect::<Value>(),
        "seats": seats.collect::<Value>(),
        "actions": terms(&about.actions),
        "outcomes": terms(&about.outcomes),
        "metrics": terms(&about.metrics),
    })
}

fn kind_json(program: &Program, kind: Kind) -> Value {
    match kind {
        Kind::Number => json!({ "kind": "number" }),
        Kind::Length => json!({ "kind": "number", "unit": "inches" }),
        Kind::Truth => json!({ "kind": "truth" }),
        Kind::Enum(id) => json!({ "kind": "enum", "choices": program.enumeration(id).values }),
    }
}

fn dial_json(program: &Program, dial: Dial, value_key: &str) -> Value {
    let Dial { name, kind, value, list, bounds, mark, doc } = dial;
    let rest = json!({
        value_key: value.map(|value| list.map_or_else(|| program.value_json(kind, value), |it| program.argument_json(it, value, &[]))),
        "bounds": bounds.filter(|_| matches!(kind, Kind::Number | Kind::Length)).map(|(low, high)| [low, high].map(|end| program.value_json(kind, end))),
        "source": Some(mark).filter(|mark| !mark.is_empty()),
        "text": doc,
    });
    let items = list
        .and_then(|it| it.items.as_ref())
        .map(|it| ("items", if it.is_pool { "pool" } else { "list" }));
    merged([
        json!({ "name": name }),
        kind_json(program, kind),
        sandtable_dice::json::object(items),
        rest,
    ])
}

fn roll_json(program: &Program, roll: &Signature) -> Value {
    let params = roll.params.iter().map(|param| dial_json(program, param.into(), "default"));
    let result = match &roll.result {
        Shape::Scalar(kind) => kind_json(program, *kind),
        Shape::Record(fields) => {
            let fields = fields.iter();
            let fields =
                fields.map(|it| merged([json!({ "name": it.name }), kind_json(program, it.kind)]));
            json!({ "kind": "record", "fields": fields.collect::<Value>() })
        }
    };
    json!({
        "name": roll.name,
        "source": roll.mark,
        "text": roll.doc,
        "parameters": params.collect::<Value>(),
        "result": result,
    })
}

/// A row for each thing. `of` is the side or the roll that it belongs to.
pub(super) fn write_csv(out: Out, rules: &Rules) -> io::Result<()> {
    let header = ["kind", "of", "name", "value", "allowed", "source", "text"];
    let (mut csv, program) = (Csv::new(out, header)?, rules.program());
    if let Rules::Scenario(scenario) = rules {
        let about = scenario.about();
        let mut named =
            |kind, of: &str, name: &str, text: &str| csv.row([kind, of, name, "", "", "", text]);
        for seat in &about.seats {
            named("seat", &about.sides[seat.side.index()].key, &seat.key, &seat.name)?;
        }
        for side in &about.sides {
            side.styles.iter().try_for_each(|bot| named("bot", &side.key, &bot.key, &bot.text))?;
        }
        about.actions.iter().try_for_each(|term| named("action", "", &term.key, &term.text))?;
        about.outcomes.iter().try_for_each(|term| named("outcome", "", &term.key, &term.text))?;
        about.metrics.iter().try_for_each(|term| named("metric", "", &term.key, &term.text))?;
    }
    let dial_row = |csv: &mut Csv, what: &str, of: &str, dial: Dial| {
        let value = dial.value.map(|value| program.show(dial.kind, value)).unwrap_or_default();
        let choices = allowed(program, dial.kind, dial.bounds);
        csv.row([what, of, dial.name, &value, &choices, &dial.mark, dial.doc])
    };
    let (consts, rolls) = in_force(rules);
    consts.iter().try_for_each(|item| dial_row(&mut csv, "setting", "", item.into()))?;
    for roll in &rolls {
        let result = gives(program, &roll.result);
        csv.row(["roll", "", &roll.name, &result, "", &word(roll.mark), &roll.doc])?;
        for param in &roll.params {
            dial_row(&mut csv, "parameter", &roll.name, param.into())?;
        }
    }
    csv.finish()
}
