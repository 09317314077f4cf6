//! The orders that a saved game had yet to carry out, or was throwing real dice for.

use sandtable_engine::{Act, PieceId, Refusal, Target};
use sandtable_table::{Angle, Edge, Length, Point};
use serde::Deserialize;

use super::{Read, routine, way};
use crate::book::Book;
use crate::code::Class;
use crate::game::Chosen;
use crate::kinds::{ANY_FACING, Stated, pack, row, unpack};
use crate::machine::Machine;
use crate::world::World;

/// Generals and casters were the pieces from this one on.
const FIRST_LEADER: usize = 500;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    Unit(usize),
    Leader(usize),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    Cast { caster: usize, spell: usize, points: i32, target: Who },
    March { unit: usize, to: Point, facing: Option<Angle> },
    Group { units: Vec<usize>, distance: Length },
    Reform { unit: usize },
    TurnAbout { unit: usize },
    Charge { unit: usize, target: Who },
    Ride { leader: usize, to: Point },
    Join { leader: usize, unit: usize },
    Retreat { unit: usize, away: Edge },
    Pursue { unit: usize },
}

/// The rows of the things that the old state counted, in its order.
pub(super) struct Pieces {
    pub(super) units: Vec<i64>,
    pub(super) leaders: Vec<i64>,
    pub(super) spells: Vec<i64>,
}

impl Pieces {
    pub(super) fn of(book: &Book, world: &World) -> Self {
        let kind = |at: i64| &book.rules.kinds[world.values[at as usize + row::KIND] as usize];
        let rows = world.pieces(&book.table).map(|it| it as i64);
        let (mut leaders, units): (Vec<_>, _) = rows.partition(|&it| kind(it).is_marker);
        leaders.retain(|&it| world.values[it as usize + row::STATUS] != row::IN_RESERVE);
        leaders
            .sort_by_key(|&it| (world.values[it as usize + row::SIDE], kind(it).name == "Caster"));
        let profiles = book.table.rows(Class::Profile, 0).map(|it| it as i64);
        Self { units, leaders, spells: profiles.filter(|&it| kind(it).name == "Spell").collect() }
    }

    pub(super) fn row(&self, who: Who) -> Read<i64> {
        let found = match who {
            Who::Unit(nth) => self.units.get(nth),
            Who::Leader(nth) => self.leaders.get(nth),
        };
        found.copied().ok_or_else(|| "There is no such piece.".to_owned())
    }
}

fn who(id: &PieceId) -> Who {
    id.index().checked_sub(FIRST_LEADER).map_or(Who::Unit(id.index()), Who::Leader)
}

fn order(book: &Book, name: &str, args: &[i64]) -> Read<Chosen> {
    Ok(Chosen {
        action: routine(book, name)?,
        args: args.iter().copied().map(Stated::One).collect(),
    })
}

fn group(book: &Book, units: Vec<i64>, to: Point, facing: i64) -> Read<Chosen> {
    let mut order = order(book, "march_together", &[pack(to), facing])?;
    order.args.insert(0, Stated::List(units));
    Ok(order)
}

pub(super) fn of_tasks(book: &Book, world: &World, tasks: &[Task]) -> Read<Vec<Chosen>> {
    let (pieces, mut orders, mut tasks) =
        (Pieces::of(book, world), Vec::new(), tasks.iter().peekable());
    let (unit, leader) =
        (|&it: &usize| pieces.row(Who::Unit(it)), |&it: &usize| pieces.row(Who::Leader(it)));
    let column = book
        .rules
        .fields
        .iter()
        .find(|it| it.name == "column")
        .ok_or("the rules have no columns")?;
    while let Some(task) = tasks.next() {
        orders.push(match task {
            Task::Cast { caster, spell, points, target } => {
                let spell = *pieces.spells.get(*spell).ok_or("there is no such spell")?;
                order(
                    book,
                    "cast",
                    &[leader(caster)?, spell, (*points).into(), pieces.row(*target)?],
                )
            }
            Task::March { unit: at, to, facing } => {
                let forms_line =
                    tasks.next_if(|it| matches!(it, Task::Reform { unit } if unit == at)).is_some();
                let name = if forms_line { "move_then_form_line" } else { "march" };
                order(book, name, &[unit(at)?, pack(*to), facing.map_or(ANY_FACING, i64::from)])
            }
            Task::Group { units, distance } => {
                let lead = &world.values[unit(units.first().unwrap_or(&usize::MAX))? as usize..];
                let to = unpack(lead[row::AT]).ahead(Angle::degrees(lead[row::FACING]), *distance);
                group(book, units.iter().map(unit).collect::<Read<_>>()?, to, ANY_FACING)
            }
            Task::Reform { unit: at } => {
                let is_in_column = world.values[unit(at)? as usize + column.offset] != 0;
                order(book, if is_in_column { "form_line" } else { "form_column" }, &[unit(at)?])
            }
            Task::TurnAbout { unit: at } => order(book, "turn_about", &[unit(at)?]),
            Task::Charge { unit: at, target } => {
                order(book, "charge", &[unit(at)?, pieces.row(*target)?])
            }
            Task::Ride { leader: at, to } => order(book, "ride", &[leader(at)?, pack(*to)]),
            Task::Join { leader: at, unit: host } => {
                order(book, "join", &[leader(at)?, unit(host)?])
            }
            Task::Retreat { unit: at, away } => {
                order(book, "fall_back", &[unit(at)?, way(world, unit(at)?, *away)])
            }
            Task::Pursue { unit: at } => order(book, "follow_up", &[unit(at)?]),
        }?);
    }
    Ok(orders)
}

/// The orders that some acts stand for, if they are acts of the old sort at one of this game's questions.
/// As then, an order that turns out not to be possible is passed over when its time comes.
pub(crate) fn orders(
    book: &Book,
    machine: &mut Machine,
    side: i64,
    acts: &[Act],
) -> Option<Result<Vec<Chosen>, Refusal>> {
    let is_old = |act: &Act| {
        matches!(act, Act::Move { .. } | Act::Target { .. } | Act::Pick { .. } | Act::Choose { .. })
    };
    if !acts.first().is_some_and(is_old)
        || acts.len() > machine.most_orders()
        || routine(book, "come_to_grips").is_err()
    {
        return None;
    }
    let question = machine.question()?;
    let read = match acts {
        [Act::Choose { key, option }] => answer(book, machine, key, option).map(Vec::from_iter),
        _ => errands(book, machine, acts),
    };
    let mut is_allowed = |order: &Chosen| {
        let args = machine.take_in(&order.args);
        let count = if question.manner == crate::code::Manner::Orders { 1 } else { args.len() };
        question.options.iter().any(|it| it.action == order.action)
            && machine.check(order.action, side, &args[..count]).is_ok()
    };
    let read = read.and_then(|orders| {
        match orders.iter().all(&mut is_allowed) && (question.may_pass || !orders.is_empty()) {
            true => Ok(orders),
            false => Err("That cannot be done now.".to_owned()),
        }
    });
    Some(read.map_err(Refusal::new))
}

fn answer(book: &Book, machine: &mut Machine, key: &str, option: &str) -> Read<Option<Chosen>> {
    let offered = machine.question().map(|it| &it.options[0]).ok_or("The game is over.")?;
    let (given, number) = (machine.given(offered), option.parse::<i16>().map(i64::from));
    let rolled =
        machine.world.frames.last().and_then(|it| machine.world.stack.get(it.base + 2).copied());
    Ok(Some(match (key, option, number.ok(), rolled) {
        ("pursue", "hold" | "0", ..) => return Ok(None),
        ("answer", "stand_and_fire" | "countercharge", ..) if given.len() == 3 => {
            order(book, option, &given)?
        }
        ("pursue", "all_the_way", ..) if given.len() == 1 => order(book, "pursue", &given)?,
        ("pursue", _, Some(inches), _) if given.len() == 1 => {
            order(book, "advance", &[given[0], inches])?
        }
        ("retreat", _, Some(change), Some(rolled))
            if book.rules.routines[offered.action].sort == crate::code::Sort::Answer =>
        {
            machine.chosen(offered.action, &[&given[..], &[(rolled + change).max(0)]].concat())
        }
        _ => return Err("Choose one of the options.".to_owned()),
    }))
}

/// A unit's drills went with its move, wherever they stood among the acts.
fn errands(book: &Book, machine: &Machine, acts: &[Act]) -> Read<Vec<Chosen>> {
    let (pieces, mut orders) = (Pieces::of(book, &machine.world), Vec::new());
    let is_picked = |drill: &str, id: &PieceId| {
        acts.iter().any(
            |it| matches!(it, Act::Pick { key, pieces } if key == drill && pieces.contains(id)),
        )
    };
    let has_errand = |id: &PieceId| {
        acts.iter().any(|it| matches!(it, Act::Move { pieces, .. } | Act::Target { pieces, .. } if pieces.contains(id)))
    };
    let drills = |id: &PieceId| {
        let forms_line = !has_errand(id) && is_picked("form_line_after", id);
        let picked = ["turn_about", "form_column", "form_line"]
            .into_iter()
            .filter(|&it| is_picked(it, id) || forms_line && it == "form_line");
        picked.map(|name| order(book, name, &[pieces.row(who(id))?])).collect::<Read<Vec<_>>>()
    };
    let picked = acts
        .iter()
        .flat_map(|act| if let Act::Pick { pieces, .. } = act { &pieces[..] } else { &[] });
    for id in std::collections::BTreeSet::from_iter(
        picked.clone().filter(|id| !has_errand(id)).take(FIRST_LEADER),
    ) {
        orders.extend(drills(id)?);
    }
    let is_shooting = machine
        .question()
        .is_some_and(|it| book.rules.routines[it.options[0].action].name == "fire");
    for act in acts {
        let (Act::Move { pieces: ids, .. } | Act::Target { pieces: ids, .. }) = act else {
            continue;
        };
        let rows = ids
            .iter()
            .take(FIRST_LEADER)
            .map(|id| pieces.row(who(id)))
            .collect::<Read<Vec<_>>>()?;
        ids.iter()
            .take(FIRST_LEADER)
            .try_for_each(|id| drills(id).map(|drills| orders.extend(drills)))?;
        let units = Vec::from_iter(rows.iter().copied().filter(|it| pieces.units.contains(it)));
        let is_a_group = units.len() > 1 && !picked.clone().any(|id| ids.contains(id));
        for (id, &row) in ids.iter().zip(&rows) {
            let is_a_unit = units.contains(&row);
            orders.push(match act {
                Act::Move { to, facing, .. } => {
                    // The goal is the first piece's, and the others keep their places beside it.
                    let ([first, own], facing) = (
                        [rows[0], row].map(|it| machine.centre(it as usize)),
                        facing.map_or(ANY_FACING, i64::from),
                    );
                    let to = sandtable_kit::clamped(unpack(pack(to.point)), machine.land().size());
                    let to = sandtable_kit::clamped(
                        Point::new(to.x + own.x - first.x, to.y + own.y - first.y),
                        machine.land().size(),
                    );
                    match () {
                        () if !is_a_unit => order(book, "ride", &[row, pack(to)]),
                        () if is_a_group && row == units[0] => {
                            group(book, units.clone(), to, facing)
                        }
                        () if is_a_group => continue,
                        () if is_picked("form_line_after", id) => {
                            order(book, "move_then_form_line", &[row, pack(to), facing])
                        }
                        () => order(book, "march", &[row, pack(to), facing]),
                    }
                }
                Act::Target { target: Target::Piece(at), option: Some(option), .. } => {
                    let (key, points) = option.split_once(':').unwrap_or((option, ""));
                    let spell = *pieces
                        .spells
                        .iter()
                        .find(|&&it| book.table.profile(it).key == key)
                        .ok_or("There is no such spell.")?;
                    let cost = book
                        .rules
                        .fields_of(Class::Profile)
                        .find(|it| it.name == "cost")
                        .map(|it| machine.world.values[spell as usize + it.offset]);
                    order(
                        book,
                        "cast",
                        &[
                            row,
                            spell,
                            points.parse().ok().or(cost).unwrap_or(0),
                            pieces.row(who(at))?,
                        ],
                    )
                }
                Act::Target { target: Target::Piece(at), .. } => {
                    let name = if is_shooting {
                        "fire"
                    } else if is_a_unit {
                        "charge"
                    } else {
                        "join"
                    };
                    order(book, name, &[row, pieces.row(who(at))?])
                }
                _ => Err("Only a piece can be a target.".to_owned()),
            }?);
        }
    }
    Ok(orders)
}
