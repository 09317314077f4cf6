//! The built-in functions that only look.

use sandtable_table::Point;
use sandtable_text::Span;

use super::Machine;
use crate::code::{Class, Node};
use crate::kinds::{Ty, length, pack, row};
use crate::native::Query;
use crate::world::extent;

/// The shorter turn from one facing to another, in degrees clockwise.
fn turn(from: i64, to: i64) -> i64 {
    180 - (180 + from % 360 - to % 360).rem_euclid(360)
}

impl<'a> Machine<'a> {
    #[inline(never)]
    pub(super) fn query(&mut self, query: Query, args: &'a [Node], span: Span) -> i64 {
        match query {
            Query::Holds => {
                let item = self.eval(&args[1]);
                return self.holds(&args[0], item).into();
            }
            Query::Order => return self.order(args),
            Query::AtBest => return self.at_best(args),
            Query::InsideAny if let Some(kinds) = self.all_painted(&args[0]) => {
                let place = self.eval(&args[1]);
                return (self.is_placed(place, span) && self.land().has(kinds, self.middle(place)))
                    .into();
            }
            Query::Middle => {
                let place = self.eval(&args[0]);
                return if self.is_placed(place, span) { pack(self.middle(place)) } else { 0 };
            }
            _ => {}
        }
        let (mut given, lists) = ([0; 6], self.world.lists.len());
        for (value, arg) in given.iter_mut().zip(args) {
            *value = self.eval(arg);
        }
        let [a, b, ..] = given;
        let places = match query {
            Query::Distance
            | Query::ClearLine
            | Query::Bearing
            | Query::Toward
            | Query::InArc
            | Query::EdgeOf
            | Query::Touching
            | Query::Overlapping
            | Query::Between
            | Query::TerrainBetween
            | Query::CanCharge
            | Query::WayTo
            | Query::ChainStop
            | Query::NearestPoint
            | Query::Inside => &given[..2],
            Query::Ahead
            | Query::Ground
            | Query::IsHigh
            | Query::Wedge
            | Query::IsCrowded
            | Query::ToEdge
            | Query::East
            | Query::South => &given[..1],
            Query::InsideAny => &given[1..2],
            Query::AheadOf
            | Query::RightOf
            | Query::HasRoom
            | Query::SquareUp
            | Query::CanRunAt
            | Query::StandsInReach
            | Query::NearestStand => {
                return self.of_blocks(
                    query,
                    given,
                    &given[usize::from(query == Query::HasRoom)..2],
                    span,
                );
            }
            Query::ClearRun | Query::InTheWay => {
                return self.of_blocks(query, given, &given[..1], span);
            }
            Query::DepthIn => &given[1..3],
            Query::Size => {
                self.world.lists.truncate(lists);
                return extent(a).len() as i64;
            }
            Query::AreSame => return (self.world.items(a) == self.world.items(b)).into(),
            Query::Index
            | Query::Joined
            | Query::Without
            | Query::WithoutNth
            | Query::Repeated
            | Query::Numbers => return self.of_lists(query, a, b, span),
            _ => return self.of_others(query, given, span),
        };
        if places.iter().all(|&place| self.is_placed(place, span)) {
            self.of_ground(query, given, span)
        } else {
            0
        }
    }

    /// The kinds of a list that is all the terrain of some kinds, none of them only chalked.
    fn all_painted(&self, list: &Node) -> Option<u64> {
        let Node::Rows(rows) = list else { return None };
        let is_painted =
            || self.rules.kinds[rows.kinds.trailing_zeros() as usize].surface.is_some();
        (rows.kinds.is_power_of_two() && self.stage.is_none() && is_painted()).then_some(rows.kinds)
    }

    fn at_best(&mut self, args: &'a [Node]) -> i64 {
        let base = self.push_all(args);
        let [roll, usual] = [base, base + 1].map(|at| self.rules.roll(self.world.stack[at]));
        let mut args = self.world.stack.split_off(base + 2);
        self.world.stack.truncate(base);
        let Some((roll, usual)) = roll.zip(usual) else { return 0 };
        self.rules.pass_on(&mut args, usual, roll);
        // A roll that fails is taken to give something, so that throwing it shows the fault.
        let outcomes = self.rules.outcomes(roll, &mut args);
        outcomes.and_then(|it| Some(it.each.last()?.0[0])).unwrap_or(1)
    }

    fn order(&mut self, args: &'a [Node]) -> i64 {
        let base = self.push_all(args);
        let side = self.owner(self.world.stack[base] as usize, self.world.stack.get(base + 1));
        self.world.stack.insert(base + 1, side);
        let start = self.world.lists.len();
        self.world.lists.extend(self.world.stack.drain(base..));
        self.world.list_from(start)
    }

    pub(super) fn without_orders(&mut self, orders: i64, others: i64, span: Span) -> i64 {
        self.steps += (extent(orders).len() * extent(others).len()) as u64;
        let same = self.world.items(others).iter().filter_map(|&it| self.same_order(orders, it));
        let same = self.world.list(Vec::from_iter(same));
        self.of_lists(Query::Without, orders, same, span)
    }

    /// The first of some orders that is of the same action as another, with the same arguments.
    fn same_order(&self, orders: i64, order: i64) -> Option<i64> {
        let own = self.world.items(order);
        let is_same = |&other: &i64| {
            let other = self.world.items(other);
            let types =
                own.first().into_iter().flat_map(|&it| &self.rules.routines[it as usize].params);
            let mut args = types.zip(own.iter().zip(other).skip(2));
            own.get(..2) == other.get(..2)
                && args.all(|(param, (&a, &b))| {
                    self.world.stated(a, &param.ty) == self.world.stated(b, &param.ty)
                })
        };
        self.world.items(orders).iter().copied().find(is_same)
    }

    pub(super) fn of_lists(&mut self, query: Query, a: i64, b: i64, span: Span) -> i64 {
        let start = self.world.lists.len();
        let nth = |list: i64| {
            usize::try_from(b.saturating_sub(1)).ok().filter(|&nth| nth < extent(list).len())
        };
        let lists = &mut self.world.lists;
        match query {
            Query::Index | Query::WithoutNth if nth(a).is_none() => {
                let message =
                    format!("this list has no item number {b}: it has {}", extent(a).len());
                return self.fail(span, message, "the first item is number 1");
            }
            Query::Index => return lists[extent(a).start + b as usize - 1],
            Query::WithoutNth => {
                lists.extend_from_within(extent(a));
                lists.remove(start + b as usize - 1);
            }
            Query::Joined if a == 0 || b == 0 => return a | b,
            Query::Joined => {
                [a, b].into_iter().for_each(|list| lists.extend_from_within(extent(list)))
            }
            Query::Without => {
                lists.extend_from_within(extent(a));
                for at in extent(b) {
                    let item = lists[at];
                    if let Some(found) = lists[start..].iter().position(|&it| it == item) {
                        lists.remove(start + found);
                    }
                }
                self.steps += (extent(a).len() * extent(b).len() / 8) as u64;
            }
            Query::Repeated => lists.extend(std::iter::repeat_n(b, a.clamp(0, 10_001) as usize)),
            _ => lists.extend((a..=b).take(10_001)),
        }
        self.made_list(start, span)
    }

    fn of_others(&mut self, query: Query, [a, b, c, ..]: [i64; 6], span: Span) -> i64 {
        let team = |side: i64| self.world.values[side as usize + row::TEAM];
        match query {
            Query::Turn => self.world.turn.into(),
            Query::At => pack(Point::new(length(a), length(b))),
            Query::Corner => pack(self.land().size()),
            Query::Watching => match &mut self.unwatched {
                Some(might_have) => {
                    *might_have |= a != 0;
                    0
                }
                None => a,
            },
            Query::HoldsOrder => self.same_order(a, b).is_some().into(),
            Query::WithoutOrders => self.without_orders(a, b, span),
            Query::Abs => a.saturating_abs(),
            Query::AngleBetween => turn(a, b).abs(),
            Query::TurnToward => {
                (a % 360 + turn(a, b).clamp(-c.clamp(0, 180), c.clamp(0, 180))).rem_euclid(360)
            }
            Query::AreEnemies => (a != 0 && b != 0 && team(a) != team(b)).into(),
            Query::Winner => {
                self.look_for_victory();
                let winners = self.world.ending.as_ref().map_or(0, |ending| ending.winners);
                let mut sides = self.table.rows(Class::Side, 0);
                sides
                    .find(|side| winners & 1 << self.world.values[side + row::TEAM] != 0)
                    .unwrap_or(0) as i64
            }
            _ if a == 0 => self.nothing(span),
            Query::Next => {
                let next = (self.table.index(Class::Side, a as usize) + 1) % self.table.sides.len();
                self.table.row(Class::Side, next) as i64
            }
            Query::OrderTarget | Query::OrderPoint => {
                let order = self.world.items(a);
                let args = self.rules.routines[order[0] as usize].params.iter().zip(&order[2..]);
                let mut args =
                    args.skip(usize::from(self.actor(order[0] as usize, &order[2..]).is_some()));
                let is_wanted = |ty: &Ty| match query {
                    Query::OrderTarget => matches!(ty, Ty::Piece(_)),
                    _ => *ty == Ty::Point,
                };
                args.find(|it| is_wanted(&it.0.ty)).map_or(0, |it| *it.1)
            }
            Query::CanCarryOut => {
                let order = self.world.items(a).to_vec();
                self.is_allowed(order[0] as usize, order[1], &order[2..]).into()
            }
            Query::OrderSide => self.world.items(a)[1],
            _ => {
                let order = self.world.items(a);
                self.actor(order[0] as usize, &order[2..]).unwrap_or(0) as i64
            }
        }
    }
}
