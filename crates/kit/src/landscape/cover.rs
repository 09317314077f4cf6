//! What counts as cover, and patches of scrub wherever there is too little of it.

use itertools::Itertools;
use sandtable_engine::scene::Surface;
use sandtable_table::{Length, Point};

use super::Survey;
use super::blob::Blob;
use super::plots::Plot;
use super::shapes::{steps, tenths};
use super::theatre::Scrub;

/// Ground further than this from cover gets a patch.
const EXPOSED: Length = tenths(95);
/// The least and the greatest radius of a patch.
const PATCH: (Length, Length) = (tenths(20), tenths(38));

/// Whether troops in or behind this are in cover.
pub fn gives_cover(surface: Surface) -> bool {
    use Surface::*;
    matches!(
        surface,
        Building
            | Trees
            | Orchard
            | Rough
            | Hedge
            | LowWall
            | Fence
            | Masonry
            | Timber
            | Ditch
            | Abatis
    )
}

pub(super) fn fill_gaps(survey: &mut Survey, plots: &[Plot]) {
    let surface = match survey.theatre.scrub {
        Scrub::Trees => Surface::Trees,
        Scrub::Rough => Surface::Rough,
    };
    for probe in probes(survey) {
        if is_exposed(survey, survey.bend.point(probe))
            && let Some((middle, radius)) = room_near(survey, plots, probe)
        {
            let planned = Blob::new(&mut survey.chance).outline(middle, radius, 12);
            survey.put(surface, survey.bend.outline(&planned));
        }
    }
}

/// Points all over the plan, in no order, so that patches do not fall into rows.
fn probes(survey: &mut Survey) -> Vec<Point> {
    let (size, step) = (survey.size, survey.bend.step * 2);
    let marks = |side: Length| {
        steps(Point::new(step / 2, Length::ZERO), Point::new(side + step / 2, Length::ZERO), step)
            .map(|mark| mark.x)
    };
    let probes = marks(size.x).flat_map(|x| marks(size.y).map(move |y| Point::new(x, y)));
    probes.sorted_by_cached_key(|_| survey.chance.number(0, 9999)).collect()
}

fn is_exposed(survey: &Survey, at: Point) -> bool {
    let reach = EXPOSED.max(survey.bend.step * 3);
    let is_near = |corner: &Point| {
        let (east, south) = (corner.x - at.x, corner.y - at.y);
        east.max(-east) <= reach && south.max(-south) <= reach && corner.distance(at) <= reach
    };
    let mut cover = survey.terrain.iter().filter(|shape| gives_cover(shape.surface));
    !cover.any(|shape| shape.outline.corners().iter().any(is_near) || shape.outline.contains(at))
}

/// The middle and the radius of a patch that is within one plot, and off the objectives.
fn room_near(survey: &mut Survey, plots: &[Plot], probe: Point) -> Option<(Point, Length)> {
    (0..24).find_map(|tried| {
        let middle = probe.ahead(survey.chance.bearing(), tenths(2) * tried);
        let depth =
            plots.iter().filter(|plot| !plot.is_yard()).map(|plot| plot.depth_of(middle)).max()?;
        let from_objectives =
            survey.sites.iter().map(|site| site.planned.distance(middle) - tenths(20));
        let room = from_objectives.fold(depth - tenths(4), Length::min).min(PATCH.1);
        (room >= PATCH.0).then(|| (middle, survey.chance.length((PATCH.0 + room) / 2, room)))
    })
}
