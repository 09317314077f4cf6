//! The `random` bot: any legal answer, with no thought.

use sandtable_engine::{Act, Luck, Seat};
use sandtable_kit::clamped;
use sandtable_table::{Angle, Length, Point};

use crate::bans::Bans;
use crate::book::Book;
use crate::code::{Manner, Question, RoutineId};
use crate::kinds::{mils, pack, row};
use crate::machine::{Choices, Machine};
use crate::world::World;

/// How often a point or a number is drawn before the first legal one is taken.
const TRIES: usize = 3;

/// Where a side may stop giving orders, it does so one time in this many.
const STOPS: usize = 8;

pub(crate) fn random(
    book: &Book,
    world: World,
    seat: Seat,
    bans: &[String],
    luck: &mut Luck,
) -> Vec<Act> {
    let (mut machine, side, mut acts) =
        (book.at_question(world, seat), book.table.side_of(seat), Vec::new());
    let Some(question) = machine.question() else { return acts };
    machine.bans = Bans::new(&book.bannable, book.table.team_of(seat), bans);
    let is_one = question.manner == Manner::One;
    while acts.len() < if is_one { 1 } else { machine.most_orders() } {
        if question.may_pass
            && luck.below(if is_one { question.options.len() + 1 } else { STOPS }) == 0
        {
            break;
        }
        let Some((action, args)) = any_legal(&mut machine, question, side, luck) else { break };
        acts.push(book.act_for(&machine, question, action, &args));
        if !is_one {
            book.rehearse(&mut machine, action, side, &args);
        }
    }
    acts
}

pub(super) fn any_legal<'a>(
    machine: &mut Machine<'a>,
    question: &'a Question,
    side: i64,
    luck: &mut Luck,
) -> Option<(RoutineId, Vec<i64>)> {
    let (later, earlier) = question.options.split_at(luck.below(question.options.len()));
    let drawn = earlier.iter().chain(later).find_map(|offered| {
        let mut args = machine.given(offered);
        let mut sampler = |machine: &mut Machine<'a>, action, args: &[i64], choices| {
            drawn(machine, action, args, choices, luck)
        };
        machine
            .search_unbanned(offered.action, side, &mut args, &mut sampler, &mut |_, _| true)
            .then_some((offered.action, args))
    });
    drawn.or_else(|| machine.first_legal(question, side))
}

fn drawn<'a>(
    machine: &mut Machine<'a>,
    action: RoutineId,
    args: &[i64],
    choices: Choices,
    luck: &mut Luck,
) -> Vec<i64> {
    let actor = machine
        .actor(action, args)
        .filter(|piece| machine.world.values[piece + row::STATUS] == row::ON_TABLE);
    match choices {
        Choices::Range(low, high) if low <= high => {
            let spread = high.abs_diff(low).min(u16::MAX.into()) as usize + 1;
            (0..TRIES).map(|_| low + luck.below(spread) as i64).collect()
        }
        Choices::Facing => vec![luck.below(360) as i64, machine.usual_facing(action, args)],
        Choices::Point(region) => {
            let (bounds, size) = (machine.bounds(&region), machine.land().size());
            let mut draw = || match actor.filter(|_| bounds[..] == [(Point::default(), size)]) {
                Some(piece) => Some(clamped(
                    machine.centre(piece).ahead(
                        Angle::degrees(luck.below(360) as i64),
                        Length::mils(luck.below(12_000) as i32),
                    ),
                    size,
                )),
                None => {
                    let &(low, high) = luck.pick(&bounds)?;
                    let mut between = |low: Length, high: Length| {
                        low + Length::mils(luck.below(mils(high - low).max(0) as usize) as i32)
                    };
                    Some(Point::new(between(low.x, high.x), between(low.y, high.y)))
                }
            };
            Vec::from_iter((0..TRIES).filter_map(|_| draw()))
                .into_iter()
                .filter(|&point| machine.is_in(&region, point))
                .map(pack)
                .collect()
        }
        choices => {
            let mut values = machine.plain_values(action, args, choices);
            let first = luck.below(values.len());
            values.rotate_left(first);
            values
        }
    }
}
