//! The built-in functions that only look: at lists, and at the ground.

use sandtable_kit::{Base, Land};
use sandtable_table::{Angle, Block, Edge, Length, Point};
use sandtable_text::Span;

use super::Machine;
use crate::code::{Class, Node};
use crate::kinds::{is_point, length, mils, pack, row, unpack};
use crate::native::Query;
use crate::world::extent;

const EDGES: [Edge; 4] = [Edge::Front, Edge::Right, Edge::Rear, Edge::Left];

/// The shorter turn from one facing to another, in degrees clockwise.
fn turn(from: i64, to: i64) -> i64 {
    180 - (180 + from % 360 - to % 360).rem_euclid(360)
}

impl<'a> Machine<'a> {
    #[inline]
    pub(crate) fn land(&self) -> &'a Land {
        if self.stage.is_some() { &self.table.blank } else { &self.table.land }
    }

    #[inline]
    pub(crate) fn centre(&self, piece: usize) -> Point {
        unpack(self.world.values[piece + row::AT])
    }

    #[inline]
    pub(crate) fn base_of(&self, piece: usize) -> Base {
        let values = &self.world.values[piece..=piece + row::DEPTH];
        let size = |at: usize| Length::mils(values[at] as i32);
        let (centre, facing) = (unpack(values[row::AT]), Angle::degrees(values[row::FACING]));
        let block = Block { centre, facing, width: size(row::WIDTH), depth: size(row::DEPTH) };
        Base { block, form: self.rules.kinds[values[row::KIND] as usize].form() }
    }

    /// A piece that has been removed is still where it last stood. One in reserve is nowhere.
    #[inline]
    pub(super) fn is_placed(&mut self, place: i64, span: Span) -> bool {
        let is_piece = !is_point(place) && self.table.class_of(place as usize) == Class::Piece;
        let is_placed =
            place != 0 && !(is_piece && self.world.values[place as usize + row::AT] == 0);
        if !is_placed {
            self.unplaced(place, span);
        }
        is_placed
    }

    #[cold]
    fn unplaced(&mut self, place: i64, span: Span) {
        match place {
            0 => self.nothing(span),
            piece => self.fail(
                span,
                format!("{} is not on the table", self.full_name(piece as usize)),
                "test it first, with `.on_table`",
            ),
        };
    }

    #[inline]
    pub(crate) fn middle(&self, place: i64) -> Point {
        match () {
            () if is_point(place) => unpack(place),
            () if self.table.class_of(place as usize) == Class::Piece => {
                self.centre(place as usize)
            }
            () => self.table.patch(place).middle,
        }
    }

    #[inline]
    fn is_area(&self, place: i64) -> bool {
        !is_point(place) && self.table.class_of(place as usize) == Class::Area
    }

    /// A piece's base, or a dot at any other place: for terrain, where that is nearest to `other`.
    #[inline]
    fn extent_of(&self, place: i64, other: i64) -> Base {
        match () {
            () if is_point(place) => Base::round(unpack(place), Length::ZERO),
            () if self.is_area(place) => {
                Base::round(self.table.patch(place).nearest(self.middle(other)), Length::ZERO)
            }
            () => self.base_of(place as usize),
        }
    }

    pub(crate) fn distance(&self, a: i64, b: i64) -> Length {
        self.extent_of(a, b).gap(&self.extent_of(b, a))
    }

    /// The terrain at a point.
    #[inline]
    pub(crate) fn ground(&self, point: Point) -> i64 {
        if self.stage.is_some_and(|[first, _]| first.0 == pack(point)) {
            self.has_looked_down.set(true);
        }
        let staged = self.stage.iter().flatten().find(|it| it.0 == pack(point)).map(|it| it.1);
        staged.unwrap_or_else(|| {
            self.table.row(Class::Area, self.land().area_at(point).map_or(0, |area| area + 1))
                as i64
        })
    }

    pub(crate) fn is_inside(&self, area: i64, point: Point) -> bool {
        match self.stage {
            Some(_) => self.ground(point) == area,
            None => self.table.patch(area).outline.contains(point),
        }
    }

    pub(super) fn query(&mut self, query: Query, args: &'a [Node], span: Span) -> i64 {
        match query {
            Query::Holds => {
                let item = self.eval(&args[1]);
                return self.holds(&args[0], item).into();
            }
            Query::Order => return self.order(args),
            _ => {}
        }
        let (mut given, lists) = ([0; 4], self.world.lists.len());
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
            | Query::Inside => &given[..2],
            Query::Ahead
            | Query::Ground
            | Query::IsHigh
            | Query::IsCrowded
            | Query::ToEdge
            | Query::Middle
            | Query::East
            | Query::South => &given[..1],
            Query::InsideAny => &given[1..2],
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

    fn order(&mut self, args: &'a [Node]) -> i64 {
        let base = self.push_all(args);
        let side = self.owner(self.world.stack[base] as usize, self.world.stack.get(base + 1));
        self.world.stack.insert(base + 1, side);
        let start = self.world.lists.len();
        self.world.lists.extend(self.world.stack.drain(base..));
        self.world.list_from(start)
    }

    fn of_ground(&mut self, query: Query, [a, b, c, d]: [i64; 4], span: Span) -> i64 {
        let pair = |machine: &Self| (machine.extent_of(a, b), machine.extent_of(b, a));
        match query {
            Query::Distance => mils(self.distance(a, b)),
            Query::ClearLine => {
                self.steps += 8;
                let (a, b) = pair(self);
                self.land().lets_see_base(&a, &b).into()
            }
            Query::Bearing => Angle::bearing(unpack(a), unpack(b)).into(),
            Query::Ahead => pack(unpack(a).ahead(Angle::degrees(b), length(c))),
            Query::Toward => pack(unpack(a).toward(unpack(b), length(c))),
            Query::Ground => self.ground(unpack(a)),
            Query::IsHigh => self.land().is_high(unpack(a)).into(),
            Query::InArc => self
                .base_of(a as usize)
                .has_in_arc(&self.extent_of(b, a), EDGES[d as usize % 4], c)
                .into(),
            Query::EdgeOf => self.base_of(a as usize).edge_toward(unpack(b)) as i64,
            Query::Touching => (a != b
                && self.base_of(a as usize).is_within(&self.base_of(b as usize), Base::TOUCH))
            .into(),
            Query::Overlapping => {
                (a != b && self.base_of(a as usize).overlaps(&self.base_of(b as usize))).into()
            }
            Query::IsCrowded => self
                .in_field(a as usize, Length::ZERO, 0, |field, base| !field.is_clear(base))
                .into(),
            Query::CanCharge => self.charge(a as usize, b as usize, length(c)).is_some().into(),
            Query::Between => {
                let (from, to, start) = (self.middle(a), self.middle(b), self.world.lists.len());
                for piece in self.world.pieces(self.table) {
                    let values = &self.world.values;
                    let is_there = values[piece + row::STATUS] == row::ON_TABLE
                        && values[piece + row::HOST] == 0;
                    if is_there
                        && ![a, b].contains(&(piece as i64))
                        && self.base_of(piece).is_crossed_by(from, to)
                    {
                        self.world.lists.push(piece as i64);
                    }
                    self.steps += 1;
                }
                self.made_list(start, span)
            }
            Query::TerrainBetween => {
                let start = self.world.lists.len();
                let staged = self
                    .stage
                    .iter()
                    .flatten()
                    .filter(|it| [a, b].contains(&it.0))
                    .map(|it| it.2)
                    .filter(|&it| it != 0);
                let areas = self.land().runs(unpack(a), unpack(b)).filter_map(|run| run.area);
                for area in
                    areas.map(|area| self.table.row(Class::Area, area + 1) as i64).chain(staged)
                {
                    if !self.world.lists[start..].contains(&area) {
                        self.world.lists.push(area);
                    }
                }
                self.steps += 8;
                self.made_list(start, span)
            }
            Query::ToEdge => mils(self.extent_of(a, a).margin(self.land().size())).max(0),
            Query::Middle => pack(self.middle(a)),
            Query::East => mils(unpack(a).x),
            Query::South => mils(unpack(a).y),
            Query::Inside => self.is_inside(a, unpack(b)).into(),
            _ => self
                .world
                .items(a)
                .iter()
                .any(|&area| area != 0 && self.is_inside(area, unpack(b)))
                .into(),
        }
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

    fn of_others(&mut self, query: Query, [a, b, c, _]: [i64; 4], span: Span) -> i64 {
        let team = |side: i64| self.world.values[side as usize + row::TEAM];
        match query {
            Query::Turn => self.world.turn.into(),
            Query::At => pack(Point::new(length(a), length(b))),
            Query::Corner => pack(self.land().size()),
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
            Query::OrderSide => self.world.items(a)[1],
            _ => {
                let order = self.world.items(a);
                self.actor(order[0] as usize, &order[2..]).unwrap_or(0) as i64
            }
        }
    }
}
