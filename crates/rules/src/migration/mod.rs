//! Opens the games of Throw Me a 6 that were saved before it was a text: its state format 1.
//!
//! The table is copied field by field, and the text is then entered at the question that was open.

mod orders;

use sandtable_table::{Angle, Block, Edge, Length, Point};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::book::Book;
use crate::code::{Class, Op, RoutineId};
use crate::kinds::{Stated, mils, pack, row};
use crate::machine::Machine;
use crate::world::World;
pub(crate) use orders::orders;
use orders::{Pieces, Task, Who};

type Read<T> = Result<T, String>;

#[derive(Deserialize)]
struct Battle {
    turn: u16,
    first: usize,
    active: usize,
    step: String,
    prompt: u32,
    question: Option<Question>,
    agenda: Vec<Task>,
    units: Vec<Unit>,
    leaders: Vec<Leader>,
    contacts: Vec<Contact>,
    tally: Value,
}

#[derive(Deserialize)]
struct Unit {
    seat: usize,
    troop: usize,
    block: Block,
    gone: bool,
    faster: Length,
    slower: Length,
    /// Those that have kept their names and their form.
    #[serde(flatten)]
    fields: serde_json::Map<String, Value>,
}

#[derive(Deserialize)]
struct Leader {
    caster: Option<usize>,
    at: Point,
    with: Option<usize>,
    points: u16,
    fought: bool,
    gone: bool,
}

#[derive(Deserialize)]
struct Contact {
    attacker: usize,
    defender: usize,
    fresh: bool,
    met: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Orders,
    Charged { attacker: usize, defender: usize, contact: Block },
    Retreating { unit: usize, away: Edge, inches: i32 },
    Pursuing(usize),
}

/// Each count of the old tally that has another name now.
const COUNTS: [(&str, &str); 2] =
    [("stands_and_fires", "charges_met_with_fire"), ("hits_by_melee", "hits_in_melee")];

/// The world of a stored state and how many questions it has had, unless it is a text game's already.
pub(crate) fn position(book: &Book, open: &Value) -> Read<Option<(World, u32)>> {
    if open.get("check").is_some() {
        return Ok(None);
    }
    let battle = Battle::deserialize(open).map_err(|error| error.to_string())?;
    if battle.step == "roll_off" {
        return Ok(Some((book.table.world.clone(), battle.prompt)));
    }
    // The armies muster before the first throw.
    let mut machine = book.machine(book.table.world.clone());
    machine.enter(book.rules.game, 0, &[]);
    machine.run(0);
    let mustered = machine.swap(World::default());
    let mustered = World { values: mustered.values, lists: mustered.lists, ..World::default() };

    let mut machine = book.machine(book.read_world(&table(book, mustered, &battle)?)?);
    enter(book, &mut machine, &battle)?;
    if let Some(fault) = machine.fault {
        return Err(fault.message().to_owned());
    }
    machine.world.tidy(&book.rules, &book.table);
    Ok(Some((machine.world, battle.prompt)))
}

fn side(book: &Book, seat: usize) -> Read<i64> {
    book.table
        .rows(Class::Side, 0)
        .nth(seat)
        .map(|it| it as i64)
        .ok_or_else(|| "it has no such side".to_owned())
}

/// The pieces and the counts, in the form that a text game is stored in.
fn table(book: &Book, mustered: World, battle: &Battle) -> Read<Value> {
    let (rules, table, mut machine) = (&book.rules, &book.table, book.machine(mustered));
    let listed = Pieces::of(book, &machine.world).units.len();
    let troops = (rules.kinds.len()..table.troops.len())
        .filter(|&it| !rules.kinds[table.troops[it].kind].is_marker);
    for unit in battle.units.iter().skip(listed).take(crate::table::MOST_PIECES) {
        let troop = troops.clone().nth(unit.troop).ok_or("a unit has no troop type")?;
        let piece = machine.add_piece(troop, side(book, unit.seat)?, &Vec::new());
        machine.enter(routine(book, "enlist")?, 0, &[piece as i64]);
        machine.run(0);
    }
    let (pieces, mut stored) = (Pieces::of(book, &machine.world), book.write_world(&machine.world));
    if (pieces.units.len(), pieces.leaders.len()) != (battle.units.len(), battle.leaders.len()) {
        return Err("its pieces are not the scenario's".to_owned());
    }
    let index = |row: i64| table.index(Class::Piece, row as usize);
    let name = |unit: usize| pieces.row(Who::Unit(unit)).map(|row| format!("piece {}", index(row)));
    let (truth, point) =
        (|it: bool| json!(it.to_string()), |it: Point| json!([mils(it.x), mils(it.y)]));
    let mut set = |row: i64, is_gone: Option<bool>, fields: Value| {
        let piece = &mut stored["pieces"][index(row)];
        is_gone.inspect(|&it| piece["status"] = json!(if it { "gone" } else { "on the table" }));
        for (key, value) in fields.as_object().into_iter().flatten() {
            piece["fields"][key] = value.as_bool().map_or_else(|| value.clone(), truth);
        }
    };
    for (nth, (unit, &row)) in battle.units.iter().zip(&pieces.units).enumerate() {
        let Block { centre, facing, .. } = unit.block;
        let has_no_move = battle.step == "second_move"
            && (unit.fields["hasted"] != true || unit.fields["charged"] == true);
        set(row, Some(unit.gone), Value::Object(unit.fields.clone()));
        set(
            row,
            None,
            json!({
                "at": point(centre), "facing": i64::from(facing), "summoned": nth >= listed, "ordered": has_no_move,
                "faster": mils(unit.faster), "slower": mils(unit.slower),
            }),
        );
    }
    for (leader, &row) in battle.leaders.iter().zip(&pieces.leaders) {
        let host = leader.with.map(name).transpose()?;
        let ordered = battle.step == "second_move";
        set(
            row,
            Some(leader.gone),
            json!({ "at": point(leader.at), "host": host, "fought": leader.fought, "ordered": ordered }),
        );
        leader.caster.inspect(|_| set(row, None, json!({ "points": leader.points })));
    }
    for Contact { attacker, defender, fresh, met } in &battle.contacts {
        set(
            pieces.row(Who::Unit(*attacker))?,
            None,
            json!({ "foe": name(*defender)?, "fresh": fresh, "met": met }),
        );
    }

    let own = &mut stored["table"][0];
    for (key, count) in battle.tally.as_object().into_iter().flatten() {
        own[COUNTS.iter().find(|it| it.0 == key).map_or(&**key, |it| it.1)] = count.clone();
    }
    own["attackers"] = battle.contacts.iter().map(|it| name(it.attacker)).collect::<Read<_>>()?;
    own["first_side"] = json!(table.side(side(book, battle.first)?).key);
    own["are_spells_named"] =
        truth(battle.step == "magic" && !matches!(battle.question, Some(Question::Orders)));
    for (spell, count) in
        pieces.spells.iter().zip(battle.tally["casts"].as_array().into_iter().flatten())
    {
        stored["profiles"][table.index(Class::Profile, *spell as usize)]["casts"] = count.clone();
    }
    Ok(stored)
}

fn routine(book: &Book, name: &str) -> Read<RoutineId> {
    book.rules
        .routines
        .iter()
        .position(|it| it.name == name && it.is_reached)
        .ok_or_else(|| format!("the rules have no `{name}`"))
}

/// Takes the rules to the question that was open, or to the end.
fn enter(book: &Book, machine: &mut Machine, battle: &Battle) -> Read<()> {
    for side in book.table.rows(Class::Side, 0).map(|it| it as i64) {
        machine.enter(routine(book, "count_the_routed")?, side, &[side]);
        machine.run(0);
    }
    machine.enter(book.rules.game, 0, &[]);
    let Some(question) = &battle.question else {
        machine.world.turn = battle.turn.into();
        machine.look_for_victory();
        if machine.world.ending.is_none() {
            descend(machine, "night_falls", 0, &[])?;
            machine.run(0);
        }
        return Ok(());
    };

    let active = [side(book, battle.active)?];
    descend(machine, "play_turn", 0, &[])?;
    machine.world.turn = battle.turn.into();
    descend(machine, "take_turn", usize::from(battle.active != battle.first), &active)?;
    let path: &[&str] = match &*battle.step {
        "magic" => &["magic"],
        "movement" => &["movement", "give_orders"],
        "second_move" => &["second_move", "move_again", "give_orders"],
        "shooting" => &["shooting"],
        _ => &["retreats"],
    };
    path.iter().try_for_each(|name| descend(machine, name, 0, &active))?;

    let (pieces, depth) = (Pieces::of(book, &machine.world), machine.world.frames.len());
    let unit = |unit: usize| pieces.row(Who::Unit(unit));
    let in_hand = match *question {
        Question::Orders => None,
        Question::Charged { attacker, defender, contact } => {
            Some(("come_to_grips", vec![unit(attacker)?, unit(defender)?, pack(contact.centre)]))
        }
        Question::Retreating { unit: at, away, inches } => {
            Some(("retire", vec![unit(at)?, way(&machine.world, unit(at)?, away), inches.into()]))
        }
        Question::Pursuing(at) => Some(("press_on", vec![unit(at)?])),
    };
    if let Some((name, args)) = &in_hand {
        let first = crate::game::Chosen {
            action: routine(book, name)?,
            args: args.iter().copied().map(Stated::One).collect(),
        };
        let rest = orders::of_tasks(book, &machine.world, &battle.agenda)?;
        go_through(machine, [first].into_iter().chain(rest).collect())?;
    }
    // Lengths are rounded another way now, so the rules might find nothing to choose, and pass on.
    match machine.insist_on_question(depth + usize::from(in_hand.is_some())) {
        Some(()) => Ok(()),
        None => Err("the rules do not ask the question that it waits at".to_owned()),
    }
}

/// The way that a unit goes when that edge leads.
fn way(world: &World, unit: i64, edge: Edge) -> i64 {
    Angle::degrees(world.values[unit as usize + row::FACING] + 90 * edge as i64).into()
}

/// Passes over the rule in hand as far as its `nth` call of another, and begins that.
fn descend(machine: &mut Machine, name: &str, nth: usize, args: &[i64]) -> Read<()> {
    let (rules, lost) = (machine.rules, || format!("the rules do not come to `{name}`"));
    let frame = machine.world.frames.last_mut().ok_or_else(lost)?;
    let mut calls = rules.routines[frame.routine].steps.iter().enumerate().filter_map(
        |(at, step)| match step.op {
            Op::Call { routine, into, .. } if rules.routines[routine].name == name => {
                Some((at, routine, into))
            }
            _ => None,
        },
    );
    let (at, routine, into) = calls.nth(nth).ok_or_else(lost)?;
    let (into, side) = (frame.base + into, args.first().copied().unwrap_or(0));
    frame.step = at + 1;
    machine.enter(routine, side, args);
    machine.world.frames.last_mut().ok_or_else(lost)?.into = into;
    Ok(())
}

/// Sets the rule in hand at the start of its loop that carries orders out, with these.
fn go_through(machine: &mut Machine, orders: Vec<crate::game::Chosen>) -> Read<()> {
    let orders = Vec::from_iter(orders.into_iter().map(|order| {
        let args = machine.take_in(&order.args);
        let side = machine.side_of(machine.actor(order.action, &args).unwrap_or(0) as i64);
        machine.world.list([order.action as i64, side].into_iter().chain(args))
    }));
    let (orders, World { frames, stack, .. }) = (machine.world.list(orders), &mut machine.world);
    let found = frames.last_mut().and_then(|frame| {
        let steps = &machine.rules.routines[frame.routine].steps;
        let end = steps.iter().position(|it| matches!(it.op, Op::CarryOut { .. }))?;
        frame.step = steps[..end].iter().rposition(|it| matches!(it.op, Op::Next { .. }))?;
        let Op::Next { list, .. } = steps[frame.step].op else { return None };
        stack[frame.base + list..][..2].copy_from_slice(&[orders, 0]);
        Some(())
    });
    found.ok_or_else(|| "its step has no orders to carry out".to_owned())
}
