//! The terrain as it is drawn.

use sandtable_engine::Outline;
use sandtable_engine::scene::{Backdrop, Label, Surface, Terrain};
use sandtable_table::Level;

use super::file::{File, ObstacleKind, WallKind};
use super::{Map, places};

pub(super) fn paint(file: &File, map: &Map) -> Backdrop {
    let shape = |surface, outline: &Outline| Terrain { surface, outline: outline.0.clone() };
    let scenery = |fixtures: bool| {
        let chosen = file.scenery.iter().filter(move |s| (s.kind == Surface::Fixture) == fixtures);
        chosen.map(|scenery| shape(scenery.kind, &scenery.shape))
    };
    let obstacles = file.obstacles.iter().map(|obstacle| match obstacle.get_ref().kind {
        ObstacleKind::Ditch => shape(Surface::Ditch, &obstacle.get_ref().shape),
        ObstacleKind::Abatis => shape(Surface::Abatis, &obstacle.get_ref().shape),
    });
    let walls = file.walls.iter().map(|wall| match wall.kind {
        WallKind::High => shape(Surface::Masonry, &wall.shape),
        WallKind::Low => shape(Surface::LowWall, &wall.shape),
        WallKind::Timber => shape(Surface::Timber, &wall.shape),
    });
    let levels = [
        (Level::Ground, Surface::Yard),
        (Level::Indoors, Surface::Floor),
        (Level::Top, Surface::Roof),
    ];
    let areas = levels.into_iter().flat_map(|(level, surface)| {
        let areas = file.areas.iter().map(|area| area.get_ref());
        areas.filter(move |area| area.level == level).map(move |area| shape(surface, &area.shape))
    });
    let terrain = scenery(false).chain(obstacles).chain(walls).chain(areas).chain(scenery(true));
    let labels = file.labels.iter().map(|label| Label {
        text: label.text.clone(),
        at: label.at.0,
        turned: label.turned,
        leads_to: places::meant_by(map, &label.text, label.at.0).map(|it| map.ground.place(it)),
    });
    Backdrop { size: file.table.get_ref().0, terrain: terrain.collect(), labels: labels.collect() }
}
