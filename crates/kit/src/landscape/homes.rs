//! Houses and farms, each in a yard that is cut from a field beside a road.

use sandtable_engine::scene::Surface;
use sandtable_table::{Angle, Length, Point, Polygon};

use super::plots::{Beyond, Plot, Purpose};
use super::shapes::{Line, sides, steps, tenths};
use super::ways::{Kind, Way};
use super::{Landmark, Site, Survey};

/// How many places are tried for each home.
const TRIES: usize = 16;
/// The least room between a building and the edge of its yard.
const ROUND_A_HOUSE: Length = tenths(8);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    House,
    Farm,
}

impl Home {
    /// The least frontage and depth of its yard.
    fn yard(self) -> (Length, Length) {
        match self {
            Self::House => (tenths(66), tenths(64)),
            Self::Farm => (tenths(105), tenths(98)),
        }
    }
}

/// A place on a plot's border with a road.
#[derive(Clone, Copy)]
struct Frontage {
    plot: usize,
    /// Runs along the border, from the middle of the place.
    line: Line,
}

/// Builds on the objectives that want it, then a village round a junction, then outlying farms.
pub(super) fn settle(survey: &mut Survey, ways: &[Way], plots: &mut Vec<Plot>) {
    let mut sites = survey.sites.clone();
    sites
        .retain(|&site| site.wish == Landmark::Building && build_on_objective(survey, plots, site));
    let village = sites.first().map_or_else(|| village_centre(survey, ways), |site| site.planned);
    let scatter = tenths(40);
    for _ in sites.len()..survey.count(survey.theatre.houses.0) {
        build_at_best(survey, plots, Home::House, scatter, |at| at.distance(village));
    }
    for _ in 0..survey.count(survey.theatre.farms.0) {
        let homes: Vec<_> = plots.iter().filter(|plot| plot.is_yard()).map(Plot::middle).collect();
        let edges = Line::table_edges(survey.size);
        build_at_best(survey, plots, Home::Farm, scatter * 2, |at| {
            let inland = edges.iter().map(|edge| edge.across(at) * 3);
            -homes
                .iter()
                .map(|home| home.distance(at))
                .chain(inland)
                .fold(Length::MAX / 2, Length::min)
        });
    }
}

/// The junction nearest the middle of the table, or failing that somewhere on the main road.
fn village_centre(survey: &mut Survey, ways: &[Way]) -> Point {
    let middle = survey.chance.point(survey.size, 35);
    let roads = ways.iter().skip(1).filter(|way| way.kind != Kind::Stream);
    let junctions = roads.filter_map(|road| road.crossing(&ways[0]));
    let on_main_road = ways[0].line.at(ways[0].line.along(middle));
    junctions.min_by_key(|junction| junction.distance(middle)).unwrap_or(on_main_road)
}

fn build_on_objective(survey: &mut Survey, plots: &mut Vec<Plot>, site: Site) -> bool {
    let holds = |plot: &Plot| !plot.is_yard() && plot.depth_of(site.planned) > Length::ZERO;
    let Some(plot) = plots.iter().position(holds) else { return false };
    let roads = plots[plot].borders().filter(|(border, ..)| border.beyond == Beyond::Road);
    let road = roads.map(|(border, ..)| border.line).min_by_key(|line| line.across(site.planned));
    let Some(road) = road.filter(|road| road.across(site.planned) < tenths(70)) else {
        return false;
    };
    let line = Line::new(road.at(road.along(site.planned)), road.bearing);
    let (yard, rest) =
        carve(&plots[plot], line, tenths(84), road.across(site.planned) + tenths(38));
    let ground = Polygon::new(survey.bend.outline(&yard.outline()));
    let facing = Line::new(site.at, frame(survey, line).bearing);
    let sizes = [(27, 18), (23, 16), (18, 13)].into_iter();
    let mut houses = sizes.map(|(long, deep)| Block {
        along: (-tenths(long), tenths(long)),
        across: (-tenths(deep), tenths(deep)),
    });
    let Some(house) = houses.find(|house| house.fits(facing, &ground)) else { return false };
    survey.put(Surface::Building, house.outline(facing));
    enclose(survey, plots, plot, yard, rest);
    true
}

/// Builds on the roadside place of least `cost`, give or take `scatter`, that has room.
fn build_at_best(
    survey: &mut Survey,
    plots: &mut Vec<Plot>,
    home: Home,
    scatter: Length,
    cost: impl Fn(Point) -> Length,
) {
    let (width, depth) = home.yard();
    let (width, depth) = (
        width + survey.chance.length(Length::ZERO, tenths(14)),
        depth + survey.chance.length(Length::ZERO, tenths(14)),
    );
    let mut places = frontages(survey, plots, width);
    places.sort_by_cached_key(|place| {
        cost(place.line.origin) + survey.chance.length(Length::ZERO, scatter)
    });
    for place in places.into_iter().take(TRIES) {
        let (yard, rest) = carve(&plots[place.plot], place.line, width, depth);
        if build(survey, home, &yard, place.line) {
            return enclose(survey, plots, place.plot, yard, rest);
        }
    }
}

/// The ends and the middle of every free border with a road that is about long enough.
fn frontages(survey: &Survey, plots: &[Plot], width: Length) -> Vec<Frontage> {
    let is_free = |plot: &Plot| !plot.is_yard() && !survey.has_objective(plot);
    let mut places = Vec::new();
    for (index, plot) in plots.iter().enumerate().filter(|(_, plot)| is_free(plot)) {
        for (border, from, to) in plot.borders() {
            if border.beyond == Beyond::Road && to - from >= width * 3 / 4 {
                let middles = [from + width / 2, to - width / 2, (from + to) / 2];
                let lines =
                    middles.map(|along| Line::new(border.line.at(along), border.line.bearing));
                places.extend(lines.map(|line| Frontage { plot: index, line }));
            }
        }
    }
    places
}

/// Cuts a yard out of a plot, and gives it with what is left. The yard keeps any sliver.
fn carve(plot: &Plot, front: Line, width: Length, depth: Length) -> (Plot, Vec<Plot>) {
    let cuts = [
        front.shifted(depth).reversed(),
        front.square_at(-width / 2),
        front.square_at(width / 2).reversed(),
    ];
    let (mut yard, mut rest) = (plot.clone(), Vec::new());
    for cut in cuts {
        if let Some([kept, left]) = yard.cut(cut) {
            yard = kept;
            rest.push(left);
        }
    }
    (yard, rest)
}

fn enclose(
    survey: &mut Survey,
    plots: &mut Vec<Plot>,
    index: usize,
    mut yard: Plot,
    rest: Vec<Plot>,
) {
    yard.purpose = Purpose::Yard(survey.chance.by_share(&survey.theatre.yards.0));
    plots[index] = yard;
    plots.extend(rest);
}

/// A line of the plan as it lies on the table at its origin. Buildings are set out from this, since
/// they would not be square if they were bent with the plan.
fn frame(survey: &Survey, line: Line) -> Line {
    let [before, after] = [-tenths(20), tenths(20)].map(|along| survey.bend.point(line.at(along)));
    Line::new(survey.bend.point(line.origin), Angle::bearing(before, after))
}

/// Puts up a home's buildings, if the house at least has room.
fn build(survey: &mut Survey, home: Home, yard: &Plot, front: Line) -> bool {
    let ground = Polygon::new(survey.bend.outline(&yard.outline()));
    let front = frame(survey, front);
    let (long, deep) = (
        survey.chance.length(tenths(38), tenths(48)),
        survey.chance.length(tenths(27), tenths(32)),
    );
    let house = match home {
        Home::House if survey.chance.percent(25) => (deep, long),
        Home::House => (long, deep),
        Home::Farm => (long + tenths(6), deep),
    };
    let (set_back, barn) = match home {
        Home::House => ((tenths(10), tenths(22)), (tenths(19), tenths(15))),
        Home::Farm => ((tenths(48), tenths(62)), (tenths(27), tenths(52))),
    };
    let mut yard = Yard { front, ground, blocks: Vec::new() };
    if !yard.add(survey, Surface::Building, house, set_back, tenths(22)) {
        return false;
    }
    if home == Home::Farm {
        yard.add(survey, Surface::Building, barn, (tenths(9), tenths(30)), tenths(48));
        yard.add(
            survey,
            Surface::Building,
            (tenths(20), tenths(28)),
            (tenths(9), tenths(50)),
            tenths(52),
        );
    } else if survey.chance.percent(60) {
        yard.add(survey, Surface::Building, barn, (tenths(35), tenths(70)), tenths(40));
    }
    if home == Home::Farm || survey.chance.percent(35) {
        yard.add(
            survey,
            Surface::Fixture,
            (tenths(9), tenths(9)),
            (tenths(20), tenths(60)),
            tenths(35),
        );
    }
    true
}

/// A yard that is being built on.
struct Yard {
    front: Line,
    ground: Polygon,
    blocks: Vec<Block>,
}

impl Yard {
    /// Looks for room for something of this width and depth, within `leeway` of the yard's middle.
    fn add(
        &mut self,
        survey: &mut Survey,
        surface: Surface,
        (width, depth): (Length, Length),
        set_back: (Length, Length),
        leeway: Length,
    ) -> bool {
        let mut tries = (0..TRIES * 2).map(|_| {
            let left = survey.chance.length(-leeway, leeway) - width / 2;
            let near = survey.chance.length(set_back.0, set_back.1);
            Block { along: (left, left + width), across: (near, near + depth) }
        });
        let found = tries.find(|block| {
            self.blocks.iter().all(|other| block.is_clear_of(other))
                && block.fits(self.front, &self.ground)
        });
        if let Some(block) = found {
            survey.put(surface, block.outline(self.front));
            self.blocks.push(block);
        }
        found.is_some()
    }
}

/// A rectangle, measured from the front of its yard.
#[derive(Clone, Copy)]
struct Block {
    along: (Length, Length),
    across: (Length, Length),
}

impl Block {
    fn outline(&self, front: Line) -> Vec<Point> {
        front.rectangle(self.along, self.across)
    }

    fn with_room(&self) -> Self {
        let wider = |(low, high): (Length, Length)| (low - ROUND_A_HOUSE, high + ROUND_A_HOUSE);
        Self { along: wider(self.along), across: wider(self.across) }
    }

    fn is_clear_of(&self, other: &Self) -> bool {
        let apart = |a: (Length, Length), b: (Length, Length)| a.1 <= b.0 || b.1 <= a.0;
        let room = self.with_room();
        apart(room.along, other.along) || apart(room.across, other.across)
    }

    fn fits(&self, front: Line, ground: &Polygon) -> bool {
        let room = self.with_room().outline(front);
        sides(&room)
            .flat_map(|(from, to)| steps(from, to, tenths(30)))
            .all(|point| ground.contains(point))
    }
}
