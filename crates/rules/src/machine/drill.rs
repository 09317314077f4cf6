//! The built-in functions for blocks that wheel, never pass through each other, and square up.

use sandtable_kit::{Drill, March, Marcher, Obstacle, stands_of};
use sandtable_table::{Angle, Block, Edge, Length};
use sandtable_text::Span;

use super::Machine;
use crate::code::Class;
use crate::kinds::{Shape, apart, facing, length, mils, pack, row, unpack};
use crate::native::Query;

/// What is in a piece's way.
#[derive(Clone, Copy, Default)]
struct Crowd {
    /// How far from it to look.
    reach: Length,
    /// How far it keeps from enemies, and then from their markers that have a shape too.
    keep: Length,
    /// Whether one that is nearer than that already may stay as near.
    may_stay: bool,
    /// A list of the pieces that it passes through.
    through: i64,
    /// Whether every marker that has a shape is in its way.
    has_markers: bool,
}

/// A block with whatever leads as its front, as it goes some way: an edge, or else it turns that way.
pub(super) fn leading(block: &Block, way: Angle) -> Block {
    match block.turn_to(way) {
        90 => block.faced(Edge::Right),
        -90 => block.faced(Edge::Left),
        _ => Block { facing: way, ..*block },
    }
}

impl<'a> Machine<'a> {
    /// The side of one of a piece's stands.
    fn stand(&mut self, piece: usize) -> Length {
        let Block { width, depth, .. } = self.base_of(piece).block;
        let kind = &self.rules.kinds[self.world.values[piece + row::KIND] as usize];
        match &kind.shape {
            Some((Shape::Stands, sizes)) if let Some(&wide) = sizes.get(2) => {
                length(self.work_out(wide, &[piece as i64]))
            }
            Some((Shape::Stands, _)) => Length::INCH,
            _ => width.min(depth),
        }
        .max(Length::mils(250))
    }

    /// Looks at the table as a piece finds it, if it stood on a block with an allowance.
    fn on_the_march<T>(
        &mut self,
        piece: usize,
        (start, allowance): (Block, Length),
        (drill, crowd): (Drill, Crowd),
        look: impl FnOnce(&Marcher) -> T,
    ) -> T {
        let has_own_costs = self.work_out_costs(piece);
        let mut obstacles = std::mem::take(&mut self.obstacles);
        obstacles.clear();
        let values = &self.world.values[..];
        let team = |side: i64| if side == 0 { -1 } else { values[side as usize + row::TEAM] };
        let (centre, own_team) = (pack(start.centre), team(values[piece + row::SIDE]));
        let far = mils(crowd.reach + crowd.keep + start.width + start.depth);
        let (mut other, width) = (self.table.row(Class::Piece, 0), self.table.width(Class::Piece));
        while let Some(own) = values.get(other..=other + row::HOST) {
            let is_near =
                apart(own[row::AT], centre) <= far + (own[row::WIDTH] + own[row::DEPTH]) / 2;
            if is_near && other != piece && (own[row::STATUS], own[row::HOST]) == (row::ON_TABLE, 0)
            {
                let kind = &self.rules.kinds[own[row::KIND] as usize];
                let is_shunned =
                    crowd.keep > Length::ZERO && ![-1, own_team].contains(&team(own[row::SIDE]));
                let is_solid =
                    !kind.is_marker || kind.shape.is_some() && (is_shunned || crowd.has_markers);
                if is_solid && !self.world.items(crowd.through).contains(&(other as i64)) {
                    let block = self.base_of(other).block;
                    let margin = match is_shunned {
                        true if crowd.may_stay && start.is_within(&block, crowd.keep) => {
                            start.gap(&block)
                        }
                        true => crowd.keep,
                        false => Length::ZERO,
                    };
                    obstacles.push(Obstacle { block, margin });
                }
            }
            other += width;
        }
        self.steps += 16 + (values.len() / 64) as u64;
        let costs = if has_own_costs { &self.costs.1[..] } else { &self.table.costs };
        let seen = look(&Marcher::new((self.land(), costs), &obstacles, start, (drill, allowance)));
        self.obstacles = obstacles;
        seen
    }

    fn plain_drill(&mut self, piece: usize, turns_freely: bool) -> Drill {
        Drill { stand: self.stand(piece), turns_freely, sidestep: 1, about: Length::MAX }
    }

    /// Where a block's wheels and steps would take it, and what it was allowed. It takes the road's
    /// allowance if that gets it further, and goes `through` others only if it can end clear of them.
    pub(super) fn manoeuvre(&mut self, given: [i64; 12]) -> (March, Length) {
        let [
            piece,
            to,
            reach,
            way,
            keep,
            about,
            sidestep,
            turns_freely,
            through,
            road,
            road_reach,
            bends,
        ] = given;
        let [reach, keep, about, road_reach] =
            [reach, keep, about, road_reach].map(|it| length(it).max(Length::ZERO));
        let (piece, way) = (piece as usize, facing(way));
        let (start, goal) =
            (self.base_of(piece).block, sandtable_kit::clamped(unpack(to), self.land().size()));
        let drill = Drill {
            sidestep: sidestep.clamp(1, 1000) as i32,
            about,
            ..self.plain_drill(piece, turns_freely != 0)
        };
        let crowd = Crowd { reach, keep, may_stay: true, ..Crowd::default() };
        let mut best =
            self.on_the_march(piece, (start, reach), (drill, crowd), |it| it.toward(goal, way));
        if through != 0 && best.miss(goal, way) > Block::SLACK * 10 {
            let passing = self.on_the_march(
                piece,
                (start, reach),
                (drill, Crowd { through, ..crowd }),
                |it| it.toward(goal, way),
            );
            let has_room = self.on_the_march(piece, (start, reach), (drill, crowd), |it| {
                it.has_room(&passing.block)
            });
            if has_room && passing.miss(goal, way) + Block::SLACK * 10 < best.miss(goal, way) {
                best = passing;
            }
        }
        let road = self.kinds_of(road);
        if road == 0 || !self.land().has(road, start.centre) {
            return (best, reach);
        }
        // To turn about takes the same share of either allowance.
        let about_by_road = length(mils(about) * mils(road_reach) / mils(reach).max(1));
        let short = |march: &March| march.block.centre.distance(goal);
        let by_road = self.on_the_march(
            piece,
            (start, road_reach),
            (Drill { about: about_by_road, ..drill }, Crowd { reach: road_reach, ..crowd }),
            |it| {
                let it = it.keeping_to(road);
                let straight = best
                    .is_spent()
                    .then(|| it.toward(goal, way))
                    .filter(|it| short(it) < short(&best));
                let rival = short(straight.as_ref().unwrap_or(&best));
                let winding = (bends != 0
                    && rival > Length::INCH / 2
                    && it.has_road_near(goal, rival - Length::INCH / 2))
                .then(|| it.round_bends(goal, way));
                winding.filter(|it| short(it) + Length::INCH / 2 < rival).or(straight)
            },
        );
        by_road.map_or((best, reach), |march| (march, road_reach))
    }

    /// A charge as far as the first touch, if it can be made.
    pub(super) fn run_at(
        &mut self,
        piece: usize,
        target: usize,
        reach: Length,
        turns_freely: bool,
    ) -> Option<March> {
        let (start, mark) = (self.base_of(piece).block, self.base_of(target).block);
        let is_there = piece != target && self.world.values[target + row::STATUS] == row::ON_TABLE;
        if !is_there || !start.is_within(&mark, reach + Block::SLACK) {
            return None;
        }
        let is_a_unit = !self.rules.kinds[self.world.values[target + row::KIND] as usize].is_marker;
        let crowd = Crowd { reach: reach + mark.width.max(mark.depth), ..Crowd::default() };
        let drill = self.plain_drill(piece, turns_freely);
        self.on_the_march(piece, (start, reach), (drill, crowd), |it| it.run_at(&mark, is_a_unit))
    }

    /// `places` are those of its arguments that must be somewhere.
    pub(super) fn of_blocks(
        &mut self,
        query: Query,
        [a, b, c, d, e, f]: [i64; 6],
        places: &[i64],
        span: Span,
    ) -> i64 {
        if a == 0 {
            return self.nothing(span);
        }
        if !places.iter().all(|&place| self.is_placed(place, span)) {
            return 0;
        }
        let (piece, block) = (a as usize, self.base_of(a as usize).block);

        match query {
            Query::AheadOf => mils(block.locate(unpack(b)).1),
            Query::RightOf => mils(block.locate(unpack(b)).0),
            Query::CanRunAt => self.run_at(piece, b as usize, length(c), d != 0).is_some().into(),
            Query::ClearRun => {
                let [far, reach, keep] = [c, d, e].map(|it| length(it).max(Length::ZERO));
                let crowd =
                    Crowd { reach: far, keep, may_stay: true, through: f, has_markers: false };
                let (start, drill) =
                    (leading(&block, Angle::degrees(b)), self.plain_drill(piece, false));
                mils(self.on_the_march(piece, (start, reach), (drill, crowd), |it| it.run(far)))
            }
            Query::InTheWay => {
                self.in_the_way(piece, &leading(&block, Angle::degrees(b)), length(c), span)
            }
            Query::HasRoom => {
                let there =
                    Block { centre: unpack(b), facing: facing(c).unwrap_or(block.facing), ..block };
                let crowd =
                    Crowd { keep: length(d), has_markers: e != 0, through: f, ..Crowd::default() };
                let drill = self.plain_drill(piece, false);
                self.on_the_march(piece, (there, Length::ZERO), (drill, crowd), |it| {
                    it.has_room(&there)
                })
                .into()
            }
            Query::SquareUp => {
                let wall = leading(&self.base_of(b as usize).block, Angle::degrees(c + 180));
                let crowd =
                    Crowd { reach: block.gap(&wall) + wall.width + wall.depth, ..Crowd::default() };
                let drill = self.plain_drill(piece, false);
                let squared =
                    self.on_the_march(piece, (block, crowd.reach), (drill, crowd), |it| {
                        it.square_up(&block, &wall)
                    });
                squared.map_or(0, |it| pack(it.centre))
            }
            Query::NearestStand => {
                let front = block.lane(Length::ZERO);
                let width = (front.width - self.stand(piece)).max(Length::ZERO);
                pack(Block { width, ..front }.nearest(unpack(b)))
            }
            _ => self.stands_in_reach(&block, b as usize, length(c), d, span),
        }
    }

    /// The pieces that a block would run over, the nearest first.
    fn in_the_way(&mut self, piece: usize, runner: &Block, far: Length, span: Span) -> i64 {
        let (far, start) = (far.max(Length::ZERO) + Block::SLACK, self.world.lists.len());
        let is_met = |&other: &usize| {
            let own = &self.world.values[other..=other + row::HOST];
            other != piece
                && (own[row::STATUS], own[row::HOST]) == (row::ON_TABLE, 0)
                && runner.clear_run(&self.base_of(other).block, Length::ZERO, far) < far
        };
        let mut met = Vec::from_iter(self.world.pieces(self.table).filter(is_met));
        met.sort_by_cached_key(|&other| {
            runner.clear_run(&self.base_of(other).block, Length::ZERO, far)
        });
        self.steps += 8;
        self.world.lists.extend(met.into_iter().map(|other| other as i64));
        self.made_list(start, span)
    }

    /// The middle of each stand of a target that is in range of a block's front and within so many
    /// degrees of it, or from 180 degrees up, in range of any of it. The nearest comes first.
    fn stands_in_reach(
        &mut self,
        from: &Block,
        target: usize,
        range: Length,
        degrees: i64,
        span: Span,
    ) -> i64 {
        let (mark, range, start) =
            (self.base_of(target).block, range + Block::SLACK, self.world.lists.len());
        if !from.is_within(&mark, range) {
            return 0;
        }
        let (stand, arc) = (self.stand(target), 2 * degrees.clamp(0, 180) as u16);
        let front = if arc < 360 { from.lane(Length::ZERO) } else { *from };
        let is_reached = |&centre: &_| {
            let (nearest, base) =
                (front.nearest(centre), Block { centre, width: stand, depth: stand, ..mark });
            (arc == 360 || from.facing.covers(arc, nearest, centre))
                && (nearest.distance(centre) <= range || front.is_within(&base, range))
        };
        self.world.lists.extend(stands_of(&mark, stand).filter(is_reached).map(pack));
        self.world.lists[start..].sort_by_key(|&it| apart(it, pack(from.centre)));
        self.steps += 8;
        self.made_list(start, span)
    }
}
