//! What may be given for a parameter of an action.

use crate::kinds::ANY_FACING;
use sandtable_kit::clamped;
use sandtable_kit::plane::touches;
use sandtable_table::{Angle, Length, Point, Polygon};

use super::Machine;
use super::folds::is_whose;
use crate::code::{Class, Domain, Node, Param, RoutineId, Whose};
use crate::kinds::{Ty, is_point, length, pack, row, unpack};

/// Of a longer range of numbers, only so many from each end are tried for an answer.
const MOST_NUMBERS: i64 = 200;

/// What a parameter may be, once those before it are known.
pub(crate) enum Choices {
    Listed(Vec<i64>),
    /// Any one or more of these pieces.
    Group(Vec<i64>),
    Range(i64, i64),
    Point(Region),
    Facing,
}

pub(crate) enum Region {
    Anywhere,
    /// In any of this terrain.
    Inside(Vec<i64>),
    Outline(Polygon),
    /// Within a length of a place.
    Within(Length, i64),
}

impl<'a> Machine<'a> {
    /// Whether a piece or a side is of the kind, and the side, that a parameter wants.
    fn suits(&self, param: &Param, value: i64) -> bool {
        let (values, at) = (&self.world.values, value as usize);
        let is_owned = || {
            let team = values[self.me as usize + row::TEAM];
            is_whose(values, values[at + row::SIDE], param.whose, (self.me, team))
        };
        let is_seated = || {
            param.whose != Whose::Mine
                || self.seat.is_none_or(|seat| values[at + row::SEAT] == seat)
        };
        match param.ty.item() {
            Ty::Piece(kinds) => {
                value != 0 && kinds & 1 << values[at + row::KIND] != 0 && is_owned() && is_seated()
            }
            Ty::Side => value != 0 && is_owned(),
            _ => true,
        }
    }

    pub(super) fn admits(&mut self, param: &'a Param, value: i64) -> bool {
        match &param.domain {
            Domain::Given | Domain::Facing => true,
            Domain::Among(list) if matches!(param.ty, Ty::List(_)) => {
                let group = self.world.items(value).to_vec();
                let is_new = |at: usize| !group[..at].contains(&group[at]);
                !group.is_empty()
                    && (0..group.len()).all(|at| {
                        is_new(at) && self.suits(param, group[at]) && self.holds(list, group[at])
                    })
            }
            Domain::Among(list) => self.suits(param, value) && self.holds(list, value),
            Domain::Range(low, high) => (self.eval(low)..=self.eval(high)).contains(&value),
            Domain::Anywhere => value != 0,
            _ => {
                is_point(value)
                    && self.region(param).is_some_and(|region| self.is_in(&region, unpack(value)))
            }
        }
    }

    fn region(&mut self, param: &'a Param) -> Option<Region> {
        match &param.domain {
            Domain::Inside(areas) => {
                let areas = self.eval(areas);
                Some(Region::Inside(
                    self.world.items(areas).iter().copied().filter(|&area| area != 0).collect(),
                ))
            }
            Domain::Within(reach, place) => {
                let (reach, place) = (length(self.eval(reach)), self.eval(place));
                let is_placed = is_point(place)
                    || place != 0
                        && (self.table.class_of(place as usize) == Class::Area
                            || self.world.values[place as usize + row::AT] != 0);
                Some(if is_placed {
                    Region::Within(reach, place)
                } else {
                    Region::Inside(Vec::new())
                })
            }
            Domain::Outline(corners) => {
                let corners = self.eval(corners);
                let corners = self.world.items(corners).iter().filter(|&&it| it != 0);
                Some(Region::Outline(Polygon::new(corners.map(|&it| unpack(it)).collect())))
            }
            Domain::Anywhere => Some(Region::Anywhere),
            _ => None,
        }
    }

    pub(crate) fn is_in(&self, region: &Region, point: Point) -> bool {
        match region {
            Region::Anywhere => true,
            Region::Inside(areas) => {
                areas.iter().flat_map(|&area| self.outlines(area)).any(|it| it.contains(point))
            }
            Region::Outline(outline) => {
                outline.corners().len() > 2 && touches(outline, point, Length::ZERO)
            }
            Region::Within(reach, place) => self.distance(*place, pack(point)) <= *reach,
        }
    }

    /// The north-west and south-east corners of the part of the table that a region lies in.
    pub(crate) fn bounds(&self, region: &Region) -> Vec<(Point, Point)> {
        let size = self.land().size();
        let boxes = match region {
            Region::Anywhere => vec![(Point::default(), size)],
            Region::Inside(areas) => {
                areas.iter().flat_map(|&area| self.outlines(area)).map(Polygon::bounds).collect()
            }
            Region::Outline(outline) => vec![outline.bounds()],
            Region::Within(reach, place) => {
                let middle = self.middle(*place);
                vec![(
                    Point::new(middle.x - *reach, middle.y - *reach),
                    Point::new(middle.x + *reach, middle.y + *reach),
                )]
            }
        };
        boxes.into_iter().map(|(low, high)| (clamped(low, size), clamped(high, size))).collect()
    }

    /// Points spread over a region, the middle of it first.
    pub(crate) fn spread(&self, region: &Region, across: i32, deep: i32) -> Vec<Point> {
        let from_the_middle =
            |count: i32| (0..count).map(move |nth| count + (nth + 1) / 2 * 2 * (1 - nth % 2 * 2));
        let grid = |(low, high): (Point, Point)| {
            let (width, depth) = (high.x - low.x, high.y - low.y);
            let (columns, rows) = if width >= depth { (across, deep) } else { (deep, across) };
            from_the_middle(rows).flat_map(move |y| {
                from_the_middle(columns).map(move |x| {
                    Point::new(low.x + width * x / (2 * columns), low.y + depth * y / (2 * rows))
                })
            })
        };
        self.bounds(region)
            .into_iter()
            .flat_map(grid)
            .filter(|&point| self.is_in(region, point))
            .collect()
    }

    /// What may be given for the parameter after these arguments.
    pub(crate) fn choices(&mut self, action: RoutineId, side: i64, args: &[i64]) -> Choices {
        let param = &self.rules.routines[action].params[args.len()];
        self.with_arguments(action, args, |machine, base| {
            machine.as_side(side, base, |machine| machine.choices_for(param))
        })
    }

    /// The same, in the slots of the action in hand.
    pub(super) fn choices_for(&mut self, param: &'a Param) -> Choices {
        match &param.domain {
            Domain::Among(node) => {
                let (lists, list) = (self.world.lists.len(), self.eval(node));
                let mut items = self.world.items(list).to_vec();
                self.world.lists.truncate(lists);
                // A parameter's own kind and side give no piece that does not suit it.
                let is_its_own = matches!((node, param.ty.item()), (Node::Rows(rows), Ty::Piece(kinds))
                    if rows.kinds == *kinds && rows.whose == param.whose && matches!(rows.of, Node::Me));
                if !is_its_own || self.seat.is_some() {
                    items.retain(|&it| self.suits(param, it));
                }
                if !matches!(param.ty.item(), Ty::Piece(_)) {
                    items.sort_unstable();
                    items.dedup();
                }
                if matches!(param.ty, Ty::List(_)) {
                    Choices::Group(items)
                } else {
                    Choices::Listed(items)
                }
            }
            Domain::Range(low, high) => Choices::Range(self.eval(low), self.eval(high)),
            Domain::Facing => Choices::Facing,
            _ => self.region(param).map_or(Choices::Listed(Vec::new()), Choices::Point),
        }
    }

    /// The way that an action's piece would face if it were not told: the way that it goes.
    pub(crate) fn usual_facing(&self, action: RoutineId, args: &[i64]) -> i64 {
        if self.rules.routines[action]
            .params
            .get(args.len())
            .is_some_and(|it| it.default == Some(ANY_FACING))
        {
            return ANY_FACING;
        }
        let Some(piece) = self.actor(action, args) else { return 0 };
        let (own, params) =
            (self.world.values[piece + row::FACING], &self.rules.routines[action].params);
        let goal = params
            .iter()
            .zip(args)
            .rfind(|(param, value)| param.ty == Ty::Point && **value != 0)
            .map(|it| unpack(*it.1));
        match goal.filter(|_| self.world.values[piece + row::STATUS] == row::ON_TABLE) {
            Some(goal) if goal.distance(self.centre(piece)) > Length::INCH / 4 => {
                let (base, way) = (self.base_of(piece), Angle::bearing(self.centre(piece), goal));
                let steps_back =
                    base.form == sandtable_kit::Form::Formed && base.block.turn_to(way).abs() > 135;
                if steps_back { own } else { way.into() }
            }
            _ => own,
        }
    }

    /// Enough values to find out whether there is any answer.
    pub(crate) fn plain_values(
        &mut self,
        action: RoutineId,
        args: &[i64],
        choices: Choices,
    ) -> Vec<i64> {
        let checks = &self.rules.routines[action].checks;
        let matters = checks[args.len()] < checks[checks.len() - 1];
        match choices {
            Choices::Listed(values) => values,
            Choices::Group(pieces) => {
                let pairs = pieces.iter().flat_map(|&a| {
                    pieces.iter().filter(move |&&b| b != a).map(move |&b| vec![a, b])
                });
                let groups = pieces.iter().map(|&it| vec![it]).chain(pairs.take(if matters {
                    200
                } else {
                    0
                }));
                groups
                    .chain([pieces.clone()])
                    .filter(|it| !it.is_empty())
                    .map(|group| self.world.list(group))
                    .collect()
            }
            Choices::Range(low, high) => {
                let first = low..=high.min(low.saturating_add(MOST_NUMBERS));
                let last =
                    high.saturating_sub(MOST_NUMBERS).max(first.end().saturating_add(1))..=high;
                first.chain(last).collect()
            }
            Choices::Facing => {
                let usual = self.usual_facing(action, args);
                let others =
                    (1..if matters { 24 } else { 1 }).map(|nth| (usual + 15 * nth).rem_euclid(360));
                [usual].into_iter().chain(others).collect()
            }
            Choices::Point(region) => {
                let actor = self
                    .actor(action, args)
                    .filter(|piece| self.world.values[piece + row::STATUS] == row::ON_TABLE);
                let mut points = Vec::from_iter(
                    actor.map(|piece| self.centre(piece)).filter(|&it| self.is_in(&region, it)),
                );
                if !matters && points.is_empty() {
                    points = self.spread(&region, 1, 1);
                }
                if matters || points.is_empty() {
                    let rings = [1, 3, 6, 12].into_iter().flat_map(|far| {
                        (0..12).map(move |way| (Angle::degrees(30 * way), Length::inches(far)))
                    });
                    let near = actor
                        .into_iter()
                        .flat_map(|piece| rings.clone().map(move |ring| (piece, ring)));
                    let near = near.map(|(piece, (way, far))| {
                        clamped(self.centre(piece).ahead(way, far), self.land().size())
                    });
                    points.extend(
                        near.filter(|&it| self.is_in(&region, it))
                            .chain(self.spread(&region, 11, 7)),
                    );
                }
                points.into_iter().map(pack).collect()
            }
        }
    }
}
