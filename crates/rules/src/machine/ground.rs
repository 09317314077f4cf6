//! Where things are, and what lies under and between them.

use super::drill::leading;
use crate::kinds::facing;
use sandtable_kit::{Base, Field, Land};
use sandtable_table::{Angle, Block, Edge, Length, Point, Polygon};
use sandtable_text::Span;
use smallvec::SmallVec;

use super::Machine;
use crate::code::{Class, Node};
use crate::kinds::{apart, is_point, length, mils, pack, row, unpack};
use crate::native::Query;

const EDGES: [Edge; 4] = [Edge::Front, Edge::Right, Edge::Rear, Edge::Left];

impl<'a> Machine<'a> {
    #[inline]
    pub(crate) fn land(&self) -> &Land {
        if self.stage.is_some() { &self.table.blank } else { self.world.country.land(self.table) }
    }

    /// The outline of some terrain or, if it was generated, of each shape of its kind.
    pub(crate) fn outlines(&self, area: i64) -> impl Iterator<Item = &Polygon> {
        let (own, index) = (self.table.patch(area), self.table.index(Class::Area, area as usize));
        let all = if own.is_generated { self.land().areas() } else { &[] };
        let all = all.iter().enumerate().filter(move |it| self.world.country.patch(it.0) == index);
        all.map(|it| &it.1.outline).chain((!own.is_generated).then_some(&own.outline))
    }

    /// The point of some terrain that is nearest to another.
    fn nearest_of(&self, area: i64, point: Point) -> Point {
        let nearest =
            |it: &Polygon| if it.contains(point) { point } else { it.nearest_on_edge(point) };
        let nowhere = Point::new(Length::inches(-1000), Length::ZERO);
        self.outlines(area).map(nearest).min_by_key(|it| it.distance(point)).unwrap_or(nowhere)
    }

    #[inline]
    fn row_of(&self, area: usize) -> i64 {
        self.table.row(Class::Area, self.world.country.patch(area)) as i64
    }

    #[inline]
    pub(crate) fn centre(&self, piece: usize) -> Point {
        unpack(self.world.values[piece + row::AT])
    }

    #[inline(always)]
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
                Base::round(self.nearest_of(place, self.middle(other)), Length::ZERO)
            }
            () => self.base_of(place as usize),
        }
    }

    pub(crate) fn distance(&self, a: i64, b: i64) -> Length {
        self.extent_of(a, b).gap(&self.extent_of(b, a))
    }

    /// The first values of a piece that has a place; for anything else, nothing.
    #[inline(always)]
    fn placed(&self, place: i64) -> Option<&[i64]> {
        let piece = Some(place as usize).filter(|&it| it >= self.table.row(Class::Piece, 0))?;
        self.world.values.get(piece..=piece + row::DEPTH).filter(|it| it[row::AT] != 0)
    }

    /// The bases of two places, unless either is nowhere.
    #[inline(always)]
    fn bases(&mut self, a: i64, b: i64, span: Span) -> Option<(Base, Base)> {
        if self.placed(a).is_some() && self.placed(b).is_some() {
            return Some((self.base_of(a as usize), self.base_of(b as usize)));
        }
        (self.is_placed(a, span) && self.is_placed(b, span))
            .then(|| (self.extent_of(a, b), self.extent_of(b, a)))
    }

    #[inline(never)]
    pub(super) fn measure(&mut self, [a, b]: &'a [Node; 2], span: Span) -> i64 {
        let (a, b) = (self.eval(a), self.eval(b));

        self.bases(a, b, span).map_or(0, |(a, b)| mils(a.gap(&b)))
    }

    /// Most pieces are plainly too far apart, which is seen before their bases are made out.
    #[inline(never)]
    pub(super) fn is_within(&mut self, [a, b, reach]: &'a [Node; 3], span: Span) -> i64 {
        let (a, b, reach) = (self.eval(a), self.eval(b), self.eval(reach));

        (!self.are_plainly_apart(a, b, reach) && self.is_just_within(a, b, length(reach), span))
            .into()
    }

    /// A quick test that is true only of two pieces that are further apart than a length.
    #[inline(always)]
    pub(super) fn are_plainly_apart(&self, a: i64, b: i64, reach: i64) -> bool {
        self.placed(a).zip(self.placed(b)).is_some_and(|(a, b)| {
            let sizes = a[row::WIDTH] + a[row::DEPTH] + b[row::WIDTH] + b[row::DEPTH];
            apart(a[row::AT], b[row::AT]) - sizes / 2 > reach
        })
    }

    #[inline(never)]
    fn is_just_within(&mut self, a: i64, b: i64, reach: Length, span: Span) -> bool {
        self.bases(a, b, span).is_some_and(|(a, b)| a.is_within(&b, reach))
    }

    /// The terrain at a point.
    #[inline]
    pub(crate) fn ground(&self, point: Point) -> i64 {
        if self.stage.is_some_and(|[first, _]| first.0 == pack(point)) {
            self.has_looked_down.set(true);
        }
        let staged = self.stage.iter().flatten().find(|it| it.0 == pack(point)).map(|it| it.1);
        staged.unwrap_or_else(|| {
            let open = self.table.row(Class::Area, 0) as i64;
            self.land().area_at(point).map_or(open, |area| self.row_of(area))
        })
    }

    /// A bit for the kind of each of a list of terrain.
    pub(super) fn kinds_of(&self, areas: i64) -> u64 {
        self.world
            .items(areas)
            .iter()
            .fold(0, |all, &area| all | 1 << self.world.values[area as usize + row::KIND])
    }

    pub(crate) fn is_inside(&self, area: i64, point: Point) -> bool {
        match self.stage {
            Some(_) => self.ground(point) == area,
            None => self.outlines(area).any(|it| it.contains(point)),
        }
    }

    pub(super) fn of_ground(
        &mut self,
        query: Query,
        given @ [a, b, c, d, ..]: [i64; 6],
        span: Span,
    ) -> i64 {
        let pair = |machine: &Self| (machine.extent_of(a, b), machine.extent_of(b, a));
        match query {
            Query::Distance => mils(self.distance(a, b)),
            Query::ClearLine => {
                self.steps += 8;
                let (a, b) = pair(self);
                self.land().lets_see_base(&a, &b).into()
            }
            Query::Bearing => Angle::bearing(unpack(a), unpack(b)).into(),
            Query::Ahead => {
                // Rounding must not take it further than was asked, or a tape would read a tenth more.
                let (from, far) = (unpack(a), length(c));
                pack(from.toward(from.ahead(Angle::degrees(b), far), far.max(-far)))
            }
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
                let (middle, half) =
                    (pack(from.toward(to, from.distance(to) / 2)), apart(pack(from), pack(to)) / 2);
                for piece in self.world.pieces(self.table) {
                    let own = &self.world.values[piece..=piece + row::HOST];
                    let is_near =
                        apart(own[row::AT], middle) <= half + own[row::WIDTH] + own[row::DEPTH];
                    if is_near
                        && (own[row::STATUS], own[row::HOST]) == (row::ON_TABLE, 0)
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
                for area in SmallVec::<[i64; 8]>::from_iter(
                    areas.map(|area| self.row_of(area)).chain(staged),
                ) {
                    if !self.world.lists[start..].contains(&area) {
                        self.world.lists.push(area);
                    }
                }
                self.steps += 8;
                self.made_list(start, span)
            }
            Query::ToEdge if let Some(way) = facing(b) => {
                let runner = leading(&self.extent_of(a, a).block, way);
                mils(runner.run_within(self.land().size(), Length::inches(500)))
            }
            Query::DepthIn if a == 0 => 0,
            Query::DepthIn => mils(self.land().depth_in(self.kinds_of(a), unpack(b), unpack(c))),
            Query::ToEdge => mils(self.extent_of(a, a).margin(self.land().size())).max(0),
            Query::WayTo => {
                self.steps += 200;
                let (from, costs) = (self.centre(a as usize), self.costs_for(a as usize));
                pack(
                    Field { land: self.land(), costs: &costs, others: &[] }.way_to(from, unpack(b)),
                )
            }
            Query::ChainStop => self.chain_stop(given),
            Query::Wedge => {
                let (start, spots) = (self.world.lists.len(), self.wedge(given));
                self.world.lists.extend(spots.into_iter().map(pack));
                self.made_list(start, span)
            }
            Query::NearestPoint => pack(self.base_of(a as usize).nearest(unpack(b))),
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
}
