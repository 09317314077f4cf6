//! The rules that are kept in the mission's own map and forces.

use std::sync::{Arc, LazyLock};

use sandtable_engine::Loaded;
use sandtable_table::{Point, Spot};

use super::rig::*;
use crate::alamo::Alamo;
use crate::alamo::scenario::{Calibre, PassageKind, Quality};

static ALAMO: LazyLock<Arc<Loaded<Alamo>>> = LazyLock::new(|| load(MISSION, RULES, &[]));

#[test]
fn five_sectors_face_four_columns_from_the_four_corners() {
    let Alamo { forces, map, backdrop, .. } = &ALAMO.game;
    let (Point { x: east, y: south }, zero) = (backdrop.size, Default::default());
    let corners = [(zero, zero), (east, zero), (east, south), (zero, south)];
    let starts: Vec<_> = map.corners.iter().map(|at| (at.point.x, at.point.y)).collect();
    assert_eq!((forces.sectors.len(), &starts[..]), (5, &corners[..]));
}

#[test]
fn travis_bowie_and_crockett_are_the_heroes() {
    let forces = &ALAMO.game.forces;
    let heroes: Vec<_> = forces.heroes.iter().map(|hero| (&hero.name[..], hero.quality)).collect();
    let expected =
        [("Travis", Quality::Texian), ("Bowie", Quality::Texian), ("Crockett", Quality::Crockett)];
    assert_eq!(heroes, expected);
    assert_eq!(ALAMO.game.bowie(), Some(BOWIE));
}

#[test]
fn there_are_five_flags_and_one_eighteen_pounder() {
    let Alamo { forces, map, .. } = &ALAMO.game;
    let big = forces.guns.iter().filter(|gun| gun.calibre == Calibre::EighteenPounder);
    assert_eq!((map.flags.len(), big.count()), (5, 1));
}

#[test]
fn no_ladder_may_stand_against_chapel_gatehouse_or_convento() {
    let map = &ALAMO.game.map;
    let name = |spot: Spot| map.region_name(map.ground.region(spot));
    let ladders = map.passages.iter().filter(|way| way.kind == PassageKind::Ladder);
    let tops: Vec<_> = ladders.map(|ladder| name(ladder.lanes[0][1])).collect();
    assert!(tops.len() > 50, "the other walls take ladders");
    for building in ["Chapel", "gatehouse", "Convento"] {
        assert!(map.ground.regions().any(|region| map.region_name(region).contains(building)));
        assert!(!tops.iter().any(|top| top.contains(building)), "{building}");
    }
}

#[test]
fn every_door_and_gate_starts_shut() {
    let Alamo { map, start, .. } = &ALAMO.game;
    let ways = map.passages.iter().zip(&start.ways);
    let doors = ways.filter(|(way, _)| matches!(way.kind, PassageKind::Door | PassageKind::Gate));
    let open: Vec<_> = doors.map(|(_, door)| door.open).collect();
    assert!(!open.is_empty() && !open.contains(&true));
}

#[test]
fn every_room_and_roof_has_a_door_stairs_or_a_ramp() {
    use PassageKind::{Door, Ramp, Stairs};
    let (map, ground) = (&ALAMO.game.map, &ALAMO.game.map.ground);
    let ways = || map.passages.iter().filter(|way| matches!(way.kind, Door | Stairs | Ramp));
    for region in ground.regions().filter(|&region| ground.level(region) != Default::default()) {
        let served = ways().any(|way| way.lanes[0].iter().any(|&end| ground.region(end) == region));
        assert!(served, "{}", map.region_name(region));
    }
}

#[test]
fn palisade_is_unfinished_wall() {
    let map = &ALAMO.game.map;
    let palisade = (0..map.passages.len()).find(|&way| map.passage_name(way) == "the palisade");
    assert_eq!(map.passages[palisade.unwrap()].kind, PassageKind::UnfinishedWall);
}

#[test]
fn garrison_is_set_up_within_the_walls_with_every_gun_crewed() {
    let (alamo, start) = (&ALAMO.game, &ALAMO.game.start);
    let garrison = &start.figures[..alamo.settings.garrison];
    assert!(garrison.iter().all(|man| man.spot().is_some_and(|spot| !alamo.map.is_field(spot))));
    assert!((0..start.guns.len()).all(|gun| alamo.has_crew(start, gun)));
}
