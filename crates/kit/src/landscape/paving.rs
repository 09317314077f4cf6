//! The outlines of the stream, the roads, and the bridges and fords where they cross.

use sandtable_engine::scene::Surface;
use sandtable_table::{Length, Point};

use super::Survey;
use super::shapes::{Line, Wave, abs, between, on_table, scaled, steps, strip, tenths};
use super::ways::{Kind, Way};

/// How far a way is carried past the table's edge, so that the edge cuts it off cleanly.
const OVERRUN: Length = tenths(200);
/// How far from a bridge the stream begins to straighten.
const APPROACH: Length = tenths(70);

pub(super) fn pave(survey: &mut Survey, ways: &[Way]) {
    let roads: Vec<_> = ways.iter().filter(|way| way.kind != Kind::Stream).collect();
    for road in &roads {
        let outline = roadway(survey, road);
        survey.put(Surface::Road, outline);
    }
    for stream in ways.iter().filter(|way| way.kind == Kind::Stream) {
        let crossings: Vec<_> =
            roads.iter().filter_map(|road| Some((*road, road.crossing(stream)?))).collect();
        let bridges: Vec<_> = crossings.iter().map(|&(_, at)| stream.line.along(at)).collect();
        let course = meander(survey, stream, &bridges);
        let water = survey.bend.outline(&on_table(&strip(&course, stream.width()), survey.size));
        survey.put(Surface::Water, water);
        for (road, at) in crossings {
            let (surface, half_span, half_width) = match road.kind {
                Kind::Lane if survey.chance.percent(60) => {
                    (Surface::Ford, tenths(16), road.width() / 2)
                }
                _ => (Surface::Bridge, tenths(23), road.width() / 2 + tenths(2)),
            };
            let deck = Line::new(at, road.line.bearing)
                .rectangle((-half_span, half_span), (-half_width, half_width));
            let deck = deck.into_iter().map(|corner| survey.bend.point(corner)).collect();
            survey.put(surface, deck);
        }
    }
}

/// One side of a road out and the other back, in equal steps, so that ruts can be drawn between them.
fn roadway(survey: &Survey, road: &Way) -> Vec<Point> {
    let count = (road.to - road.from).as_mils() / survey.bend.step.as_mils() + 1;
    let [left, right] = [-road.width() / 2, road.width() / 2].map(|across| {
        let line = road.line.shifted(across);
        let (mut from, mut to) = reach(road, survey.size);
        for edge in Line::table_edges(survey.size) {
            let enters = edge.across(line.at(OVERRUN)) > edge.across(line.origin);
            match line.meets(edge) {
                Some(along) if enters => from = from.max(along.min(to)),
                Some(along) => to = to.min(along.max(from)),
                None => {}
            }
        }
        let point = move |taken| {
            between(line.at(from), line.at(to), Length::mils(taken), Length::mils(count))
        };
        (0..=count).map(move |taken| survey.bend.point(point(taken)))
    });
    left.chain(right.rev()).collect()
}

/// How far along its line a way is drawn.
fn reach(way: &Way, size: Point) -> (Length, Length) {
    let [before, after] = way.ends().map(|end| {
        let leaves = Line::table_edges(size).iter().any(|edge| edge.across(end) < tenths(1));
        if leaves { OVERRUN } else { Length::ZERO }
    });
    (way.from - before, way.to + after)
}

/// The middle of a stream, which wanders between its verges but runs straight under `bridges`.
fn meander(survey: &mut Survey, stream: &Way, bridges: &[Length]) -> Vec<Point> {
    let step = survey.bend.step / 2;
    let waves = [(tenths(11), 13), (tenths(4), 7)].map(|(height, steps)| Wave {
        height,
        length: survey.chance.length(step * steps, step * steps * 3 / 2),
        phase: survey.chance.bearing(),
    });
    let (from, to) = reach(stream, survey.size);
    let wander = |point| {
        let along = stream.line.along(point);
        let freedom = bridges.iter().map(|&bridge| abs(bridge - along)).fold(APPROACH, Length::min);
        stream.line.point(along, scaled(waves[0].at(along) + waves[1].at(along), freedom, APPROACH))
    };
    steps(stream.line.at(from), stream.line.at(to), step).map(wander).collect()
}
