//! The game master's changes by hand.

use sandtable_engine::{Edit, Play};

use super::rig::*;

fn set(key: &str, value: i64) -> Edit {
    Edit::SetCounter { key: key.to_owned(), value }
}

#[test]
fn figure_is_moved_removed_and_restored() {
    let mut rig = Rig::new();
    let piece = rig.put(Regular, COS, at(10, 10));
    rig.game.edit(&Edit::Move { piece, to: top(25, 10) }).unwrap();
    assert_eq!(rig.place_of(piece), Some(top(25, 10)));
    assert!(rig.game.edit(&Edit::Restore { piece, at: at(30, 40) }).is_err());
    rig.game.edit(&Edit::Remove { piece }).unwrap();
    assert_eq!((rig.lives(piece), rig.metric("mexican_dead")), (false, 1));
    assert!(rig.game.edit(&Edit::Move { piece, to: at(30, 40) }).is_err());
    rig.game.edit(&Edit::Restore { piece, at: at(30, 40) }).unwrap();
    assert_eq!((rig.place_of(piece), rig.metric("mexican_dead")), (Some(at(30, 40)), 0));
}

#[test]
fn recycled_figure_cannot_be_restored() {
    let mut rig = Rig::new();
    let piece = rig.put(Officer, COS, at(10, 10));
    rig.bury(15, Regular, COS);
    rig.game.edit(&Edit::Remove { piece }).unwrap();
    assert!(rig.end_turn().game.edit(&Edit::Restore { piece, at: at(10, 10) }).is_err());
}

#[test]
fn counters_are_set_within_their_range() {
    let mut rig = Rig::new();
    rig.game.edit(&set("markers.duque", 18)).unwrap();
    rig.game.edit(&set("vp.cos", 2)).unwrap();
    for wrong in [set("markers.duque", -1), set("markers.north", 1), set("big_shots.0", 1)] {
        assert!(rig.game.edit(&wrong).is_err(), "{wrong:?}");
    }
    assert_eq!((rig.metric("markers.duque"), rig.metric("vp.cos")), (18, 2));
}

#[test]
fn texian_piece_cannot_be_put_at_a_columns_corner() {
    let mut rig = Rig::new();
    let (texian, gun) = (rig.put(Texian, NORTH, at(30, 40)), rig.battle().gun_piece(LIGHT_GUN));
    let mexican = rig.put(Regular, COS, at(10, 10));
    let moved =
        [texian, gun, mexican].map(|piece| rig.game.edit(&Edit::Move { piece, to: at(1, 1) }));
    assert_eq!(moved.map(|result| result.is_ok()), [false, false, true]);
}
