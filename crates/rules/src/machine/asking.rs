//! Questions: what may be answered, and taking the answer.

use sandtable_kit::clamped;
use sandtable_table::{Angle, Length, Point};
use sandtable_text::Span;

use super::Machine;
use super::eval::is_whose;
use crate::code::{Class, Domain, Manner, Offered, Op, Param, Question, RoutineId, Sort, Whose};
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
    /// Within a length of a place.
    Within(Length, i64),
}

/// Why an action may not be done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// That argument is not one that may be given.
    Argument(usize),
    /// The condition at that step does not hold.
    Condition(usize),
}

/// Gives the values to try for an action's next parameter.
pub(crate) type Sampler<'s, 'a> =
    &'s mut dyn FnMut(&mut Machine<'a>, RoutineId, &[i64], Choices) -> Vec<i64>;

impl<'a> Machine<'a> {
    /// The question that it waits at.
    pub(crate) fn question(&self) -> Option<&'a Question> {
        if let Op::Ask(question) = &self.waiting_at()?.op { Some(question) } else { None }
    }

    pub(crate) fn asked_sides(&mut self, question: &'a Question) -> Vec<i64> {
        let (lists, sides) = (self.world.lists.len(), self.eval(&question.who));
        let sides = self.world.items(sides).to_vec();
        self.world.lists.truncate(lists);
        sides
    }

    pub(crate) fn given(&mut self, offered: &'a Offered) -> Vec<i64> {
        let mut given = Vec::with_capacity(self.rules.routines[offered.action].params.len());
        given.extend(offered.given.iter().map(|node| self.eval(node)));
        given
    }

    /// The piece that does an action: its first argument, or the first of a group.
    pub(crate) fn actor(&self, action: RoutineId, args: &[i64]) -> Option<usize> {
        let routine = &self.rules.routines[action];
        let (param, &first) =
            routine.params.first().zip(args.first()).filter(|_| routine.sort != Sort::Answer)?;
        let piece = match &param.ty {
            Ty::Piece(_) if param.whose != Whose::Enemies => first,
            Ty::List(item) if matches!(**item, Ty::Piece(_)) => *self.world.items(first).first()?,
            _ => 0,
        };
        (piece != 0).then_some(piece as usize)
    }

    /// A question that nobody can answer is passed over, unless that would tell of a secret.
    pub(super) fn is_to_be_asked(&mut self, question: &'a Question, span: Span) -> bool {
        let sides = self.asked_sides(question);
        if self.world.together > 0 {
            self.fail(
                span,
                "nobody can be asked inside a `together`",
                "note what is to be settled in a field, and ask afterwards",
            );
        } else if sides.contains(&0) {
            self.fail(
                span,
                "this asks nobody: the side is nothing",
                "test it first, with `!= nothing`",
            );
        }
        if self.spend(8, span) {
            return false;
        }
        let is_of_a_value =
            question.options.iter().any(|it| self.rules.routines[it.action].sort == Sort::Answer);
        if is_of_a_value {
            let given = self.given(&question.options[0]);
            let only = match self.choices(question.options[0].action, sides[0], &given) {
                Choices::Range(low, high) if low < high => return true,
                Choices::Listed(values) if values.iter().any(|value| *value != values[0]) => {
                    return true;
                }
                Choices::Range(low, high) => (low == high).then_some(low),
                Choices::Listed(values) => values.first().copied(),
                _ => None,
            };
            let only = only.unwrap_or_else(|| {
                self.fail(
                    span,
                    "nobody can answer this: there is nothing to choose from",
                    "test that first",
                )
            });
            self.world.stack[self.base + question.into] = only;
            return false;
        }
        if sides.iter().any(|&side| self.is_worth_asking(question, side)) {
            return true;
        }
        self.unanswered = (span, self.unanswered.1 + 1);
        self.world.stack[self.base + question.into] = 0;
        false
    }

    pub(crate) fn is_worth_asking(&mut self, question: &'a Question, side: i64) -> bool {
        question.options.iter().any(|it| self.rules.routines[it.action].peeks)
            || self.first_legal(question, side).is_some()
    }

    /// The first option that can be done, with all its arguments.
    pub(crate) fn first_legal(
        &mut self,
        question: &'a Question,
        side: i64,
    ) -> Option<(RoutineId, Vec<i64>)> {
        question.options.iter().find_map(|offered| {
            let given = self.given(offered);
            Some((offered.action, self.complete(offered.action, side, given)?))
        })
    }

    /// The first legal way to give the rest of an action's arguments.
    pub(crate) fn complete(
        &mut self,
        action: RoutineId,
        side: i64,
        mut args: Vec<i64>,
    ) -> Option<Vec<i64>> {
        self.search(action, side, &mut args, &mut Self::plain_values, &mut |_, _| true)
            .then_some(args)
    }

    /// Tries arguments after those given, until `found` says that a legal set will do. That set is
    /// left in `args`.
    pub(crate) fn search(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &mut Vec<i64>,
        sampler: Sampler<'_, 'a>,
        found: &mut dyn FnMut(&mut Self, &[i64]) -> bool,
    ) -> bool {
        self.check(action, side, args).is_ok() && self.search_on(action, side, args, sampler, found)
    }

    fn search_on(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &mut Vec<i64>,
        sampler: Sampler<'_, 'a>,
        found: &mut dyn FnMut(&mut Self, &[i64]) -> bool,
    ) -> bool {
        let (routine, at) = (&self.rules.routines[action], args.len());
        if at == routine.params.len() {
            return found(self, args);
        }
        let choices = self.choices(action, side, args);
        let is_tested = routine.checks[at + 1] > routine.checks[at];
        for value in sampler(self, action, args, choices) {
            if self.spend(1, routine.span) {
                break;
            }
            args.push(value);
            if (!is_tested || self.try_arguments(action, side, args, false).is_ok())
                && self.search_on(action, side, args, sampler, found)
            {
                return true;
            }
            args.pop();
        }
        false
    }

    /// Whether an action may be done with these arguments, or with these and more.
    pub(crate) fn check(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &[i64],
    ) -> Result<(), Failure> {
        self.try_arguments(action, side, args, true)
    }

    fn try_arguments(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &[i64],
        unknown: bool,
    ) -> Result<(), Failure> {
        self.with_arguments(action, args, |machine, base| {
            machine.test(action, side, base, args.len(), unknown)
        })
    }

    /// Looks at an action with its first arguments on the stack. Nothing of that is logged.
    pub(super) fn with_arguments<T>(
        &mut self,
        action: RoutineId,
        args: &[i64],
        look: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let (base, log) = (self.world.stack.len(), self.log.take());
        self.world.stack.extend(args);
        self.world.stack.resize(base + self.rules.routines[action].slots.len(), 0);
        let seen = look(self, base);
        self.world.stack.truncate(base);
        self.log = log;
        seen
    }

    /// Works in the slots of an action that has not begun.
    pub(super) fn as_side<T>(
        &mut self,
        side: i64,
        base: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer =
            (std::mem::replace(&mut self.base, base), std::mem::replace(&mut self.me, side));
        let done = work(self);
        (self.base, self.me) = outer;
        done
    }

    /// Runs the conditions that need no more than `count` arguments. If those are `unknown`, it is
    /// first seen that they are ones which may be given.
    pub(super) fn test(
        &mut self,
        action: RoutineId,
        side: i64,
        base: usize,
        count: usize,
        unknown: bool,
    ) -> Result<(), Failure> {
        let routine = &self.rules.routines[action];
        self.as_side(side, base, |machine| {
            let mut params =
                routine.params.iter().zip(base..).take(if unknown { count } else { 0 });
            if let Some(at) =
                params.position(|(param, slot)| !machine.admits(param, machine.world.stack[slot]))
            {
                return Err(Failure::Argument(at));
            }
            let (end, reached) =
                (routine.checks[count], machine.plain(&routine.steps, 0, routine.checks[count]));
            if reached == end && machine.fault.is_none() {
                Ok(())
            } else {
                Err(Failure::Condition(reached))
            }
        })
    }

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

    fn admits(&mut self, param: &'a Param, value: i64) -> bool {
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
            Domain::Anywhere => Some(Region::Anywhere),
            _ => None,
        }
    }

    pub(crate) fn is_in(&self, region: &Region, point: Point) -> bool {
        match region {
            Region::Anywhere => true,
            Region::Inside(areas) => {
                areas.iter().any(|&area| self.table.patch(area).outline.contains(point))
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
                areas.iter().map(|&area| self.table.patch(area).outline.bounds()).collect()
            }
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
        let look = |machine: &mut Self| match (&param.domain, machine.region(param)) {
            (_, Some(region)) => Choices::Point(region),
            (Domain::Among(list), _) => {
                let (lists, list) = (machine.world.lists.len(), machine.eval(list));
                let mut items = Vec::from_iter(
                    machine
                        .world
                        .items(list)
                        .iter()
                        .copied()
                        .filter(|&it| machine.suits(param, it)),
                );
                machine.world.lists.truncate(lists);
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
            (Domain::Range(low, high), _) => Choices::Range(machine.eval(low), machine.eval(high)),
            (Domain::Facing, _) => Choices::Facing,
            _ => Choices::Listed(Vec::new()),
        };
        self.with_arguments(action, args, |machine, base| machine.as_side(side, base, look))
    }

    /// The way that an action's piece would face if it were not told: the way that it goes.
    pub(crate) fn usual_facing(&self, action: RoutineId, args: &[i64]) -> i64 {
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
                (0..if matters { 24 } else { 1 }).map(|nth| (usual + 15 * nth) % 360).collect()
            }
            Choices::Point(region) => {
                let actor = self
                    .actor(action, args)
                    .filter(|piece| self.world.values[piece + row::STATUS] == row::ON_TABLE);
                let mut points = Vec::from_iter(
                    actor.map(|piece| self.centre(piece)).filter(|&it| self.is_in(&region, it)),
                );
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

    /// How few frames there are once an answer has had all its effect: at the end of the outermost
    /// action, or for a value that no action has asked for, of the rule that has.
    pub(crate) fn horizon(&self, answer: RoutineId) -> usize {
        let frames = &self.world.frames;
        let outermost =
            frames.iter().position(|frame| self.rules.routines[frame.routine].sort == Sort::Action);
        outermost
            .unwrap_or(frames.len() - usize::from(self.rules.routines[answer].sort == Sort::Answer))
    }

    /// Answers the question with an action, and says whether it has begun.
    pub(crate) fn begin(&mut self, action: RoutineId, side: i64, args: &[i64]) -> bool {
        let Some((question, frame)) = self.question().zip(self.world.frames.last_mut()) else {
            return false;
        };
        frame.step += 1;
        let (into, base) = (frame.base + question.into, self.world.stack.len());
        let into = if question.manner == Manner::One { into } else { crate::world::NOWHERE };
        self.world.stack.extend(args);
        self.call(action, base, Some(side), into, self.rules.routines[action].span)
    }

    /// Answers the question with a list of orders, or with 0 for a pass.
    pub(crate) fn answer(&mut self, value: i64) {
        if let Some((question, frame)) = self.question().zip(self.world.frames.last_mut()) {
            frame.step += 1;
            self.world.stack[frame.base + question.into] = value;
        }
    }
}
