//! A few values for one parameter of an action. Points come from general intents: toward a goal, into
//! range, into cover, round a flank, away.

use std::cmp::Reverse;

use sandtable_kit::{Form, clamped};
use sandtable_table::{Angle, Length, Point};

use super::appraisal::Appraisal;
use super::candidates::Breadth;
use super::threats::Threat;
use crate::book::Book;
use crate::code::{Class, RoutineId, Whose};
use crate::kinds::{Ty, pack, row, unpack};
use crate::machine::{Choices, Machine, Region};
use crate::rehearsal::MIDDLING;

/// Points nearer to each other than this are one.
const ALIKE: Length = Length::mils(900);

pub(super) struct Sampler<'a, 'p> {
    pub(super) book: &'a Book,
    pub(super) appraisal: Option<&'p Appraisal<'a>>,
    pub(super) side: i64,
    pub(super) breadth: Breadth,
}

impl<'a> Sampler<'a, '_> {
    pub(super) fn values(
        &self,
        machine: &mut Machine<'a>,
        action: RoutineId,
        args: &[i64],
        choices: Choices,
    ) -> Vec<i64> {
        let ([points, most, _], param) =
            (self.breadth.most(), &self.book.rules.routines[action].params[args.len()]);
        let actor = machine
            .actor(action, args)
            .filter(|piece| machine.world.values[piece + row::STATUS] == row::ON_TABLE);
        match choices {
            // Those that it could harm most come first, and then the nearest.
            Choices::Listed(mut pieces)
                if param.whose == Whose::Enemies && matches!(param.ty, Ty::Piece(_)) =>
            {
                let from = actor.map(|piece| machine.centre(piece)).unwrap_or_default();
                let harm = |target: i64| Some(self.threat(actor?, target as usize)?.direct);
                pieces.sort_by_cached_key(|&it| {
                    (Reverse(harm(it)), from.distance(machine.centre(it as usize)))
                });
                pieces
            }
            Choices::Range(low, high)
                if high.saturating_sub(low) >= most.max(3) as i64 && param.ty == Ty::Number =>
            {
                let steps = most.max(3) as i128 - 1;
                (0..=steps)
                    .map(|nth| {
                        (i128::from(low) + (i128::from(high) - i128::from(low)) * nth / steps)
                            as i64
                    })
                    .collect()
            }
            Choices::Listed(spots) if param.ty == Ty::Point && spots.len() > 2 * points => {
                self.spots(machine, machine.actor(action, args), spots, points)
            }
            Choices::Group(pieces) => groups(machine, &pieces, most),
            Choices::Facing => self.facings(machine, action, args),
            Choices::Point(region) => {
                let found = match actor.filter(|_| self.book.insight.moves.contains(&action)) {
                    Some(piece) => self.moves(machine, action, args, piece, &region),
                    None => self.places(machine, &region, machine.actor(action, args)),
                };
                let mut kept = Vec::<Point>::new();
                for point in found.into_iter().map(|point| clamped(point, machine.land().size())) {
                    let is_new = kept.iter().all(|it| {
                        (it.x - point.x)
                            .max(point.x - it.x)
                            .max((it.y - point.y).max(point.y - it.y))
                            > ALIKE
                    });
                    if is_new
                        && kept.len() < points * (1 + usize::from(actor.is_none()))
                        && machine.is_in(&region, point)
                    {
                        kept.push(point);
                    }
                }
                kept.into_iter().map(pack).collect()
            }
            choices => machine.plain_values(action, args, choices),
        }
    }

    /// What one piece was to another at the question, if both were there.
    fn threat(&self, attacker: usize, target: usize) -> Option<&Threat> {
        let [a, b] = [attacker, target].map(|it| self.book.table.index(Class::Piece, it));
        self.appraisal.filter(|it| a.max(b) < it.seen.len()).map(|it| it.threat(a, b))
    }

    /// The enemy's units, the nearest to a point first.
    fn enemies(&self, machine: &Machine, from: Point) -> Vec<usize> {
        let (values, table) = (&machine.world.values, &self.book.table);
        let is_enemy = |&piece: &usize| {
            let is_unit = !self.book.rules.kinds[values[piece + row::KIND] as usize].is_marker;
            is_unit
                && values[piece + row::STATUS] == row::ON_TABLE
                && table.side(values[piece + row::SIDE]).team != table.side(self.side).team
        };
        let mut enemies = Vec::from_iter(machine.world.pieces(table).filter(is_enemy));
        enemies.sort_by_cached_key(|&piece| from.distance(machine.centre(piece)));
        enemies
    }

    fn facings(&self, machine: &mut Machine<'a>, action: RoutineId, args: &[i64]) -> Vec<i64> {
        let (usual, params) =
            (machine.usual_facing(action, args), &self.book.rules.routines[action].params);
        let Some(piece) = machine.actor(action, args) else {
            return (0..8).map(|nth| 45 * nth).collect();
        };
        let goal = params
            .iter()
            .zip(args)
            .rfind(|(param, _)| param.ty == Ty::Point)
            .map(|it| unpack(*it.1));
        let (base, is_placed) =
            (machine.base_of(piece), machine.world.values[piece + row::STATUS] == row::ON_TABLE);
        if !is_placed
            || base.form == Form::Round && !self.book.insight.heeds_facing
            || self.breadth == Breadth::One
        {
            return vec![usual];
        }
        let from = goal.unwrap_or(base.block.centre);
        let toward = self
            .enemies(machine, from)
            .first()
            .map(|&enemy| i64::from(Angle::bearing(from, machine.centre(enemy))));
        let own = i64::from(base.block.facing);
        let turns = [0, 45, 315, 90, 270, 180]
            .map(|turn| (own + turn) % 360)
            .into_iter()
            .take(if goal.is_some() { 0 } else { 6 });
        let mut facings = Vec::<i64>::new();
        for facing in toward.into_iter().chain([usual]).chain(turns) {
            if facings.iter().all(|it| (180 - (180 + it - facing).rem_euclid(360)).abs() > 20) {
                facings.push(facing);
            }
        }
        facings
    }

    /// Where the text would have a piece make for.
    fn aim(&self, machine: &mut Machine, piece: usize) -> Option<Point> {
        let aim = machine.work_out(self.book.rules.makes_for?, &[piece as i64]);
        (aim != 0).then(|| unpack(aim))
    }

    /// So many of a long list of points that are nearest to a piece's aim, and as many from all over it.
    fn spots(
        &self,
        machine: &mut Machine,
        piece: Option<usize>,
        mut spots: Vec<i64>,
        count: usize,
    ) -> Vec<i64> {
        if let Some(aim) = piece.and_then(|it| self.aim(machine, it)) {
            spots.sort_by_cached_key(|&it| unpack(it).distance(aim));
        }
        let others = spots.split_off(count);
        spots.extend(others.iter().step_by(others.len().div_ceil(2 * count)));
        spots
    }

    /// Points at which to set something down, or to aim.
    fn places(&self, machine: &mut Machine, region: &Region, piece: Option<usize>) -> Vec<Point> {
        let actor =
            piece.filter(|piece| machine.world.values[piece + row::STATUS] == row::ON_TABLE);
        let enemies =
            self.enemies(machine, actor.map(|piece| machine.centre(piece)).unwrap_or_default());
        let aims = enemies.into_iter().take(if actor.is_some() { 6 } else { 0 });
        let mut points = Vec::from_iter(aims.map(|enemy| machine.centre(enemy)));
        match (piece.zip(piece.and_then(|it| self.aim(machine, it))), region) {
            // It comes on behind cover that faces the enemy, or as far forward as it may.
            (Some((piece, aim)), &Region::Within(reach, place)) => {
                let from = machine.middle(place);
                let enemy = self.enemies(machine, from).first().map(|&it| machine.centre(it));
                let size = machine.base_of(piece).block.width;
                points.extend(self.covers(machine, from, reach, size, enemy.or(Some(aim))));
                points.push(from.toward(aim, reach - Length::INCH / 4));
            }
            (aim, _) => {
                let drawn = &self.book.table.patches[1..=self.book.table.land.areas().len()];
                let covers =
                    drawn.iter().map(|it| it.middle).filter(|&it| machine.is_in(region, it));
                points.extend(aim.map(|it| it.1));
                points.extend(covers.take(if self.breadth == Breadth::Full { 4 } else { 0 }));
            }
        }
        points.extend(machine.spread(region, 7, 3));
        points
    }

    /// Whether any point will do as an action's next argument.
    fn may_be_sent_anywhere(&self, action: RoutineId, args: &[i64], region: &Region) -> bool {
        let checks = &self.book.rules.routines[action].checks[args.len()..];
        matches!(region, Region::Anywhere) && checks.first() == checks.last()
    }

    /// How far an action lets its piece go with middling dice, which is found by sending it far off.
    fn reach(
        &self,
        machine: &mut Machine<'a>,
        action: RoutineId,
        args: &[i64],
        piece: usize,
        region: &Region,
    ) -> Length {
        if self.breadth == Breadth::One && self.may_be_sent_anywhere(action, args, region) {
            return Length::inches(48);
        }
        let (base, before) = (machine.base_of(piece), machine.world.fork());
        let ahead = |far| {
            clamped(
                base.block.centre.ahead(base.block.facing, Length::inches(far)),
                self.book.table.land.size(),
            )
        };
        let sent = [48, 24, 18, 12, 9, 6, 4, 2].into_iter().find_map(|far| {
            let goal = Some(ahead(far)).filter(|&it| machine.is_in(region, it))?;
            Some((far, machine.complete(action, self.side, [args, &[pack(goal)]].concat())?))
        });
        (machine.first_move, machine.stops_at_a_move) = (None, true);
        let unwatched = machine.unwatched;
        if sent.as_ref().is_some_and(|(_, args)| machine.enter(action, self.side, args)) {
            self.book.play_through(machine, before.frames.len(), MIDDLING);
        }
        (machine.stops_at_a_move, machine.unwatched) = (false, unwatched);
        machine.swap(before);
        machine.renew();
        let allowed = Length::inches(sent.map_or(6, |it| it.0));
        machine.first_move.take().map_or(allowed, |it| it.reach.min(allowed))
    }

    /// The most promising come first.
    fn moves(
        &self,
        machine: &mut Machine<'a>,
        action: RoutineId,
        args: &[i64],
        piece: usize,
        region: &Region,
    ) -> Vec<Point> {
        let (reach, base) =
            (self.reach(machine, action, args, piece, region), machine.base_of(piece));
        let (from, table) = (base.block.centre, &self.book.table);
        let seen = self
            .appraisal
            .and_then(|it| Some((it, it.seen.get(table.index(Class::Piece, piece))?)));
        let first_turn = |goal: Point| {
            seen.map_or(goal, |(it, seen)| it.goals.first_turn(self.book, seen, goal))
        };
        // A road may take it further than its allowance, and it stops by itself where it must.
        let is_free = self.may_be_sent_anywhere(action, args, region);
        let (toward, step) = (
            |goal: Point| from.toward(first_turn(goal), if is_free { reach * 4 } else { reach }),
            |way: i64| from.ahead(Angle::degrees(way), reach),
        );
        let enemies = self.enemies(machine, from);
        let goals = self.appraisal.iter().flat_map(|it| &it.goals.each);
        let goals =
            goals.filter(|it| it.team.is_none_or(|team| team == table.side(self.side).team));
        let mut goals = Vec::from_iter(goals.map(|it| it.middle));
        goals.sort_by_key(|&goal| from.distance(goal));
        let aim = self.aim(machine, piece);
        goals.splice(..0, aim);
        let in_range = |&enemy: &usize| {
            let best = self.threat(piece, enemy).map_or(0, |it| it.best_gap);
            let short = base.gap(&machine.base_of(enemy)) - Length::mils(best) + Length::INCH / 4;
            let far = if short > Length::ZERO { short.min(reach) } else { reach };
            from.toward(first_turn(machine.centre(enemy)), far)
        };
        let first =
            goals.first().map(|&it| toward(it)).into_iter().chain(enemies.first().map(in_range));
        let mut points = Vec::from_iter(first);
        if self.breadth != Breadth::Full && is_free && !points.is_empty() {
            return points;
        }
        let nearest = enemies.first().map(|&enemy| machine.base_of(enemy));
        let main = nearest
            .map(|it| it.block.centre)
            .or(goals.first().copied())
            .map_or(base.block.facing, |it| Angle::bearing(from, it));
        let (main, own, covers) = (
            i64::from(main),
            i64::from(base.block.facing),
            self.covers(
                machine,
                from,
                reach,
                base.block.width,
                nearest.map(|it| it.block.centre).or(aim),
            ),
        );
        points.extend(covers.first());
        if base.form == Form::Hull {
            points.extend([0, 45, -45, 20, -20, 90, -90].map(|turn| step(own + turn)));
        }
        points.extend(
            [step(main + 180)]
                .into_iter()
                .chain(goals.iter().skip(1).take(2).map(|&it| toward(it)))
                .chain(covers.into_iter().skip(1)),
        );
        if let Some(enemy) =
            nearest.filter(|_| self.book.insight.heeds_facing || base.form == Form::Formed)
        {
            let out = enemy.block.width / 2 + base.block.depth + Length::inches(2);
            let flanks = [out, -out].map(|right| enemy.block.point(right, Length::ZERO));
            points.extend(
                [from, step(own)]
                    .into_iter()
                    .chain(flanks.into_iter().min_by_key(|it| it.distance(from)).map(toward)),
            );
        }
        points.extend(
            enemies
                .get(1)
                .map(in_range)
                .into_iter()
                .chain([45, -45, 90, -90, 0, 135, -135].map(|turn| step(main + turn))),
        );
        points
    }

    /// A place in, or for something thin just behind, each piece of terrain that is within reach.
    fn covers(
        &self,
        machine: &Machine,
        from: Point,
        reach: Length,
        size: Length,
        enemy: Option<Point>,
    ) -> Vec<Point> {
        let (table, country) = (&self.book.table, &machine.world.country);
        let land = country.land(table);
        let is_near = |(low, high): (Point, Point)| {
            (low.x - from.x).max(from.x - high.x).max(low.y - from.y).max(from.y - high.y) < reach
        };
        // Much that is generated, such as roads and crops, is no better than open ground.
        let is_generated = |at: usize| table.patches[country.patch(at)].is_generated;
        let is_idle =
            |at: usize| is_generated(at) && self.book.insight.first_alike[country.patch(at)] == 0;
        let patches = land.extents().iter().enumerate();
        let patches =
            patches.filter(|&(at, it)| table.costs[it.0] > 0 && is_near(it.1) && !is_idle(at));
        let place = |(at, &(_, (low, high))): (usize, &(usize, (Point, Point)))| {
            let outline = &land.areas()[at].outline;
            let edge =
                outline.nearest_on_edge(enemy.filter(|_| outline.contains(from)).unwrap_or(from));
            let inside =
                edge.toward(Point::new((low.x + high.x) / 2, (low.y + high.y) / 2), Length::INCH);
            let is_thin = (high.x - low.x).min(high.y - low.y) < Length::inches(2)
                || is_generated(at)
                    && land.leeway(inside) < Length::INCH / 4
                    && !outline.contains(edge.ahead(Angle::bearing(from, edge), Length::INCH));
            match enemy.filter(|_| is_thin) {
                Some(enemy) => edge.ahead(Angle::bearing(enemy, edge), size / 2 + Length::INCH),
                None => inside,
            }
        };
        let mut places = Vec::from_iter(
            patches
                .map(place)
                .filter(|it| from.distance(*it) <= reach && from.distance(*it) > ALIKE),
        );
        places.sort_by_cached_key(|it| it.distance(enemy.unwrap_or(from)));
        places.truncate(3);
        places
    }
}

/// Each chain of pieces that stand within two inches of the next, led from its middle, and each alone.
pub(super) fn groups(machine: &mut Machine, pieces: &[i64], most: usize) -> Vec<i64> {
    let is_placed =
        |piece: i64| machine.world.values[piece as usize + row::STATUS] == row::ON_TABLE;
    let are_linked = |a: i64, b: i64| {
        is_placed(a)
            && is_placed(b)
            && machine
                .base_of(a as usize)
                .is_within(&machine.base_of(b as usize), Length::inches(2))
    };
    let (mut left, mut groups) = (pieces.to_vec(), Vec::new());
    while let Some(first) = left.pop() {
        let (mut chain, mut at) = (vec![first], 0);
        while let Some(&link) = chain.get(at) {
            chain.extend(left.extract_if(.., |&mut other| are_linked(link, other)));
            at += 1;
        }
        // The rules may allow only smaller groups than the whole chain.
        let parts = [chain.len(), 4, 3, 2]
            .into_iter()
            .enumerate()
            .filter(|&(nth, size)| size > 1 && (nth == 0 || size < chain.len()));
        for mut group in parts
            .flat_map(|(_, size)| chain.chunks(size).map(<[i64]>::to_vec))
            .filter(|it| it.len() > 1)
        {
            let middle = group.len() / 2;
            group.swap(0, middle);
            groups.extend((!groups.contains(&group)).then_some(group));
        }
    }
    groups.truncate(most);
    groups
        .into_iter()
        .chain(pieces.iter().map(|&piece| vec![piece]))
        .map(|group| machine.world.list(group))
        .collect()
}
