//! High ground, drawn as contours. It lies under whatever else is there, but keeps off the stream.

use sandtable_engine::scene::Surface;
use sandtable_table::{Length, Point};

use super::Survey;
use super::blob::Blob;
use super::shapes::{on_table, tenths};

/// How many places are tried for each hill.
const TRIES: usize = 30;
/// The least and the greatest distance from a hill's top to the furthest of its foot.
const RADIUS: (Length, Length) = (tenths(70), tenths(135));
/// How much of that each contour is within the one below.
const CONTOUR: Length = tenths(36);

/// Raises a hill under each of `summits`, and then the rest of the theatre's.
pub(super) fn raise(survey: &mut Survey, summits: &[Point]) {
    let water = survey.terrain.iter().filter(|shape| shape.surface == Surface::Water);
    let mut taken: Vec<_> =
        water.flat_map(|shape| shape.outline.corners()).map(|&bank| (bank, Length::INCH)).collect();
    let room = |taken: &[(Point, Length)], at: Point| {
        taken.iter().map(|&(other, radius)| other.distance(at) - radius).fold(RADIUS.1, Length::min)
    };
    for &top in summits {
        let others =
            summits.iter().filter(|&&other| other != top).map(|other| other.distance(top) / 2);
        let radius = others.fold(room(&taken, top), Length::min).clamp(tenths(20), tenths(110));
        hill(survey, top, radius);
        taken.push((top, radius));
    }
    for _ in summits.len()..survey.count(survey.theatre.hills.0) {
        let mut places = (0..TRIES).map(|_| survey.chance.point(survey.size, 6));
        if let Some(top) = places.find(|&top| room(&taken, top) >= RADIUS.0) {
            let radius = survey.chance.length(RADIUS.0, room(&taken, top));
            hill(survey, top, radius);
            taken.push((top, radius));
        }
    }
}

fn hill(survey: &mut Survey, top: Point, radius: Length) {
    let blob = Blob::new(&mut survey.chance);
    let contours = (0..3).map(|level| radius - CONTOUR * level);
    for radius in contours.filter(|&contour| contour == radius || contour >= tenths(32)) {
        survey.put(Surface::Hill, on_table(&blob.outline(top, radius, 24), survey.size));
    }
}
