//! Where the roads, the lanes and the stream run, as straight lines on the plan.
//!
//! The main road crosses the table. Every later road begins on an earlier one, and ends on another
//! or at the table's edge, so all are joined and none stops in a field.

use sandtable_table::{Angle, Length, Point};

use super::shapes::{Line, abs, tenths, turned};
use super::{Landmark, Site, Survey};

/// How many courses are tried for each way.
const TRIES: usize = 40;
/// The least distance between ways that do not meet, and from a way to an objective that is not on it.
const CLEAR: Length = tenths(80);
/// Ends as close as this are one junction.
const TOUCHING: Length = tenths(3);
/// The sharpest angle at which ways meet.
const SHARPEST: u16 = 58;
/// From the middle of a road to the middle of a house that is an objective.
const SET_BACK: Length = tenths(54);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Road,
    Lane,
    Stream,
}

/// A stretch of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub(super) kind: Kind,
    pub(super) line: Line,
    pub(super) from: Length,
    pub(super) to: Length,
}

impl Way {
    pub(super) fn width(&self) -> Length {
        match self.kind {
            Kind::Road => tenths(28),
            Kind::Lane | Kind::Stream => tenths(18),
        }
    }

    /// From its middle to the plots beside it. A stream needs room to wander.
    pub(super) fn verge(&self) -> Length {
        self.width() / 2 + if self.kind == Kind::Stream { tenths(19) } else { tenths(5) }
    }

    pub(super) fn ends(&self) -> [Point; 2] {
        [self.from, self.to].map(|along| self.line.at(along))
    }

    pub(super) fn distance(&self, point: Point) -> Length {
        self.line.at(self.line.along(point).min(self.to).max(self.from)).distance(point)
    }

    pub(super) fn touches(&self, point: Point) -> bool {
        self.distance(point) <= TOUCHING
    }

    /// Where it meets or crosses another.
    pub(super) fn crossing(&self, other: &Self) -> Option<Point> {
        let along = self.line.meets(other.line)?;
        let point = self.line.at(along.min(self.to).max(self.from));
        other.touches(point).then_some(point)
    }
}

/// Lays out every way, with the main road first.
pub(super) fn lay(survey: &mut Survey) -> Vec<Way> {
    let theatre = survey.theatre;
    let mut network = Network { survey, ways: Vec::new() };
    network.main_road();
    let bridge = network.survey.sites.iter().find(|site| site.wish == Landmark::Bridge).copied();
    if bridge.is_some() || network.survey.chance.percent(theatre.stream.0) {
        network.stream(bridge);
    }
    let (roads, lanes) =
        (network.survey.count(theatre.roads.0), network.survey.count(theatre.lanes.0));
    for site in network.survey.sites.clone().into_iter().skip(1) {
        network
            .road_to(site, if network.count(Kind::Road) < roads { Kind::Road } else { Kind::Lane });
    }
    for (kind, wanted) in [(Kind::Road, roads), (Kind::Lane, lanes)] {
        for _ in network.count(kind)..wanted {
            network.branch(kind);
        }
    }
    network.ways
}

struct Network<'a, 'b> {
    survey: &'a mut Survey<'b>,
    ways: Vec<Way>,
}

impl Network<'_, '_> {
    fn count(&self, kind: Kind) -> usize {
        self.ways.iter().filter(|way| way.kind == kind).count()
    }

    fn roads(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().filter(|way| way.kind != Kind::Stream)
    }

    /// Serves the first objective. There is always a main road, even if no course suits.
    fn main_road(&mut self) {
        let size = self.survey.size;
        let courses = (0..TRIES).map(|_| {
            let square = Angle::degrees(self.survey.chance.one_of(&[0, 90, 90, 180, 270, 270]));
            let bearing = self.survey.chance.about(square, 28);
            let line = self.survey.sites.first().and_then(|site| serving(*site, bearing));
            let line =
                line.unwrap_or_else(|| Line::new(self.survey.chance.point(size, 32), bearing));
            let way = self.cast(Kind::Road, line);
            let is_long = way.to - way.from >= size.x.min(size.y) - Length::INCH;
            (!self.spares_objectives(&way), !is_long, self.hugs_an_edge(&way), way)
        });
        let best = courses.min_by_key(|&(spoils, short, hugs, _)| (spoils, hugs, short));
        self.ways.extend(best.map(|(.., way)| way));
    }

    fn stream(&mut self, bridge: Option<Site>) {
        let road = self.ways[0];
        self.first_that_fits(Kind::Stream, |survey| {
            let along = survey.chance.length(road.from + CLEAR, road.to - CLEAR);
            let at = bridge.map_or(road.line.at(along), |site| site.planned);
            Some(Line::new(at, survey.chance.about(turned(road.line.bearing, 90), 28)))
        });
    }

    fn road_to(&mut self, site: Site, kind: Kind) {
        if self.roads().all(|road| road.distance(site.planned) > CLEAR) {
            self.first_that_fits(kind, |survey| serving(site, survey.chance.bearing()));
        }
    }

    fn first_that_fits(&mut self, kind: Kind, mut draw: impl FnMut(&mut Survey) -> Option<Line>) {
        let way = (0..TRIES * 2).find_map(|_| {
            let line = draw(self.survey)?;
            Some(self.cast(kind, line)).filter(|way| self.fits(way))
        });
        self.ways.extend(way);
    }

    /// Adds a road or lane: across from a junction, or else where the country has fewest.
    fn branch(&mut self, kind: Kind) {
        if self.survey.chance.percent(40) && self.crossroads(kind) {
            return;
        }
        let roads: Vec<_> = self.roads().copied().collect();
        let courses = (0..TRIES).filter_map(|_| {
            let Survey { chance, size, .. } = &mut *self.survey;
            let square = turned(chance.one_of(&roads).line.bearing, 90);
            let line = Line::new(chance.point(*size, 12), chance.about(square, 24));
            Some(self.cast(kind, line)).filter(|way| self.fits(way))
        });
        let courses: Vec<_> = courses.take(4).collect();
        let best = courses.into_iter().max_by_key(|way| {
            let middle = way.line.at((way.from + way.to) / 2);
            self.ways.iter().map(|other| other.distance(middle)).min()
        });
        self.ways.extend(best);
    }

    /// Carries the latest road on, over the one that it meets.
    fn crossroads(&mut self, kind: Kind) -> bool {
        let Some(last) = self.roads().last().copied() else { return false };
        let before = self.ways.len();
        let [start, end] = last.ends();
        for (junction, onward) in [(start, last.line.reversed()), (end, last.line)] {
            if self.ways.len() == before
                && self.roads().filter(|road| road.touches(junction)).count() == 2
            {
                self.first_that_fits(kind, |survey| {
                    let bearing = survey.chance.about(onward.bearing, 18);
                    Some(Line::new(junction.ahead(bearing, Length::INCH), bearing))
                });
            }
        }
        self.ways.len() > before
    }

    /// Follows a line both ways from its origin to the table's edge or, unless a stream, to a road.
    fn cast(&self, kind: Kind, line: Line) -> Way {
        let edges = Line::table_edges(self.survey.size);
        let roads = self.roads().filter(|_| kind != Kind::Stream).filter_map(|road| {
            line.meets(road.line)
                .filter(|&along| abs(along) < super::LARGEST * 2 && road.touches(line.at(along)))
        });
        let stops: Vec<_> =
            edges.iter().filter_map(|&edge| line.meets(edge)).chain(roads).collect();
        let from = stops.iter().copied().filter(|&along| along <= Length::ZERO).max();
        let to = stops.iter().copied().filter(|&along| along > Length::ZERO).min();
        Way { kind, line, from: from.unwrap_or_default(), to: to.unwrap_or_default() }
    }

    fn fits(&self, way: &Way) -> bool {
        way.to - way.from > CLEAR + CLEAR / 2
            && self.roads().any(|road| way.crossing(road).is_some())
            && !self.hugs_an_edge(way)
            && self.spares_objectives(way)
            && self.ways.iter().all(|other| self.agrees(way, other))
    }

    /// Whether it runs close beside an edge, or off the table altogether.
    fn hugs_an_edge(&self, way: &Way) -> bool {
        let middle = way.line.at((way.from + way.to) / 2);
        Line::table_edges(self.survey.size).iter().any(|edge| edge.across(middle) < tenths(60))
    }

    fn spares_objectives(&self, way: &Way) -> bool {
        self.survey.sites.iter().all(|site| match (site.wish, way.kind) {
            _ if way.distance(site.planned) >= CLEAR => true,
            (Landmark::Bridge, _) => way.touches(site.planned) && self.ways.len() < 2,
            (_, Kind::Stream) | (Landmark::HighGround, _) => false,
            (Landmark::Road, _) => way.touches(site.planned),
            (Landmark::Building, _) => way.distance(site.planned) >= SET_BACK - TOUCHING,
        })
    }

    /// Whether two ways either meet squarely, and well away from any bridge, or keep apart.
    fn agrees(&self, way: &Way, other: &Way) -> bool {
        let Some(meeting) = way.crossing(other) else {
            let keeps_off = |a: &Way, b: &Way| a.ends().iter().all(|&end| b.distance(end) >= CLEAR);
            return keeps_off(way, other) && keeps_off(other, way);
        };
        let ends_there = |way: &Way| way.ends().iter().any(|end| end.distance(meeting) <= TOUCHING);
        if way.kind == Kind::Stream || other.kind == Kind::Stream {
            let is_clear =
                |way: &Way| way.ends().iter().all(|end| end.distance(meeting) >= tenths(65));
            return way.line.slant(other.line) >= SHARPEST && is_clear(way) && is_clear(other);
        }
        let onward = |way: &Way| Angle::bearing(meeting, way.line.at((way.from + way.to) / 2));
        if ends_there(other) {
            let apart = onward(way).as_degrees().abs_diff(onward(other).as_degrees());
            return (150..=210).contains(&apart)
                && self.roads().filter(|road| road.touches(meeting)).count() == 2;
        }
        let is_wider = way.width() > other.width();
        let is_clear = other.ends().iter().all(|end| end.distance(meeting) >= CLEAR);
        way.line.slant(other.line) >= SHARPEST && is_clear && !is_wider
    }
}

/// The line on this bearing that a road must take to serve an objective, if it needs one.
fn serving(site: Site, bearing: Angle) -> Option<Line> {
    let through = Line::new(site.planned, bearing);
    match site.wish {
        Landmark::Road | Landmark::Bridge => Some(through),
        Landmark::Building => Some(through.shifted(SET_BACK)),
        Landmark::HighGround => None,
    }
}
