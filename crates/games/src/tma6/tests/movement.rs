//! Marches, manoeuvres and terrain.

use sandtable_engine::{Act, PieceId};
use sandtable_table::{Angle, Point};

use super::library::Texts;
use super::rig::*;

/// Where one unit that starts at (20, 40) ends, if it is sent toward a place.
fn march(texts: Texts, unit: &str, terrain: &str, (x, y): (i32, i32)) -> Point {
    let (troop, words) = unit.split_once(' ').unwrap_or((unit, ""));
    let position = format!("red {troop} 20 40 {words}; field 0 0 1 1{terrain}");
    let (mut rig, [unit]) = table(texts, &position);
    rig.moves(&[go(unit, x, y)]).place(unit)
}

const NORTH: (i32, i32) = (20, 0);
const ROAD: &str = "; road 19 0 21 60";

fn together(pieces: &[PieceId], x: i32, y: i32) -> Act {
    Act::Move { pieces: pieces.to_vec(), to: at(x, y).into(), facing: None }
}

#[test]
fn foot_move_six_in_line_nine_in_column_and_twelve_along_a_road() {
    assert_eq!(march(musket(), "rank_foot", "", NORTH), at(20, 34));
    assert_eq!(march(musket(), "rank_foot", ROAD, NORTH), at(20, 34));
    assert_eq!(march(musket(), "rank_foot column", "", NORTH), at(20, 31));
    assert_eq!(march(musket(), "rank_foot column", ROAD, NORTH), at(20, 28));
}

#[test]
fn column_has_the_roads_rate_only_if_it_is_wholly_along_it() {
    assert_eq!(march(musket(), "rank_foot column", "; road 19 35 21 60", NORTH), at(20, 31));
    assert_eq!(march(musket(), "rank_foot column", "; road 19 0 21 39", NORTH), at(20, 31));
}

#[test]
fn ancients_move_at_their_rates() {
    for (troop, y) in
        [("spearmen", 34), ("javelinmen", 32), ("heavy_cavalry", 30), ("light_cavalry", 28)]
    {
        assert_eq!(march(ancients(), troop, "", NORTH), at(20, y), "{troop}");
    }
}

#[test]
fn variable_movement_is_rolled_after_the_order() {
    for (troop, roll, faces, y) in [
        ("spearmen", "heavy_foot_rolled_move", &[3, 5][..], 33),
        ("javelinmen", "loose_foot_rolled_move", &[3, 5], 31),
        ("heavy_cavalry", "heavy_horse_rolled_move", &[3, 5, 6], 26),
        ("light_cavalry", "light_horse_rolled_move", &[3, 5, 6], 24),
    ] {
        let (mut rig, [unit]) =
            table(ancients().set("variable_movement=true"), &format!("red {troop} 20 40"));
        assert!(rig.thrown(RED, roll).is_empty());
        assert_eq!(rig.dice(roll, faces).moves(&[go(unit, 20, 0)]).place(unit), at(20, y));
        assert_eq!(rig.thrown(RED, roll), [faces.len()]);
    }
}

#[test]
fn group_of_up_to_three_within_two_inches_goes_at_the_slowest_rate() {
    let position = "red heavy_cavalry 20 40; red spearmen 27 40; red javelinmen 34 40; red javelinmen 41 40; red spearmen 12.9 40";
    let ends = |members: &[usize]| {
        let (mut rig, units) = table::<5>(ancients(), position);
        let group: Vec<_> = members.iter().map(|&nth| units[nth]).collect();
        rig.moves(&[together(&group, 20, 0)]);
        (
            group.iter().map(|&it| rig.place(it).y.whole_inches()).collect::<Vec<_>>(),
            rig.noted("group_move"),
        )
    };
    assert_eq!(ends(&[0, 1, 2]), (vec![34, 34, 34], 1));
    assert_eq!(ends(&[0, 1, 2, 3]), (vec![30, 34, 32, 32], 0));
    assert_eq!(ends(&[0, 4]), (vec![30, 34], 0));
}

#[test]
fn group_makes_one_roll_for_its_slowest() {
    let (mut rig, units) = table::<2>(
        ancients().set("variable_movement=true"),
        "red light_cavalry 20 40; red spearmen 26 40",
    );
    rig.dice("heavy_foot_rolled_move", &[6, 4]).moves(&[together(&units, 20, 0)]);
    assert_eq!(units.map(|unit| rig.place(unit)), [at(20, 31), at(26, 31)]);
    assert!(rig.thrown(RED, "light_horse_rolled_move").is_empty());
}

#[test]
fn wheel_costs_what_its_outer_corner_travels() {
    let (mut rig, [foot]) = table(ancients(), "red spearmen 20 40");
    let spent = rig.preview(&[face(foot, at(20, 40), 45)]).ends[0].spent.unwrap();
    assert_eq!((spent.distance.as_mils(), spent.allowance.as_mils()), (3926, 6000));
    let block = rig.moves(&[face(foot, at(20, 40), 90)]).unit(foot).block;
    assert_eq!((block.facing, block.corners()[1]), (Angle::degrees(68), at(22.5, 39.5)));
}

#[test]
fn sideways_and_backwards_are_at_half_rate() {
    for (goal, end) in [(at(24, 40), at(23, 40)), (at(20, 44), at(20, 43))] {
        let (mut rig, [foot]) = table(ancients(), "red spearmen 20 40");
        assert_eq!(rig.moves(&[face(foot, goal, 0)]).place(foot), end);
    }
}

#[test]
fn turning_about_costs_half_a_move_but_light_troops_turn_freely() {
    for (troop, y) in
        [("spearmen", 43), ("heavy_cavalry", 45), ("javelinmen", 48), ("light_cavalry", 52)]
    {
        let (mut rig, [unit]) = table(ancients(), &format!("red {troop} 20 40"));
        rig.moves(&[drill(key::TURN_ABOUT, unit), go(unit, 20, 59)]);
        assert_eq!(
            (rig.place(unit), rig.unit(unit).block.facing),
            (at(20, y), Angle::degrees(180))
        );
    }
}

#[test]
fn changing_formation_costs_half_a_move_before_or_after_it() {
    for (words, order, width, front) in [
        ("", key::FORM_COLUMN, 1, 35.0),
        ("column", key::FORM_LINE, 5, 34.5),
        ("column", key::FORM_LINE_AFTER, 5, 33.0),
    ] {
        let (mut rig, [foot]) = table(musket(), &format!("red rank_foot 20 40 {words}"));
        let block = rig.moves(&[go(foot, 20, 0), drill(order, foot)]).unit(foot).block;
        assert_eq!((block.width.whole_inches(), block.front()), (width, at(20, front)), "{order}");
    }
}

#[test]
fn only_infantry_form_column_and_only_where_there_is_room() {
    let position = "red horse 10 40; red rank_foot 20 40; red reserve 20 41; red reserve 20 39";
    let (mut rig, [horse, foot, _, _]) = table(musket(), position);
    rig.refuses(&[drill(key::FORM_COLUMN, horse)], "cannot form column");
    rig.moves(&[drill(key::FORM_COLUMN, foot)]).tells("had no room to form column");
    assert!(!rig.unit(foot).column);
}

#[test]
fn march_stops_at_a_friend_and_an_inch_from_an_enemy() {
    for (side, y) in [("red", 37), ("blue", 38)] {
        let (mut rig, [foot, _]) =
            table(ancients(), &format!("red spearmen 20 40; {side} reserve 20 36"));
        assert_eq!(rig.moves(&[go(foot, 20, 30)]).place(foot), at(20, y));
        assert!(!rig.is_engaged(foot));
    }
}

#[test]
fn woods_and_rough_ground_halve_the_move_of_all_but_loose_foot_and_generals() {
    for terrain in ["; woods 0 0 40 60", "; rough 0 0 40 60"] {
        for (troop, y) in
            [("spearmen", 37), ("light_cavalry", 34), ("javelinmen", 32), ("general", 28)]
        {
            assert_eq!(march(ancients(), troop, terrain, NORTH), at(20, y), "{troop}");
        }
    }
}

#[test]
fn river_is_crossed_only_at_a_bridge_or_ford() {
    let river = "; river 0 36 60 38";
    for troop in ["spearmen", "general"] {
        assert!(march(ancients(), troop, river, NORTH).y >= at(0, 38).y, "{troop}");
    }
    for crossing in ["bridge", "ford"] {
        assert_eq!(
            march(ancients(), "spearmen", &format!("{river}; {crossing} 19 35.5 21 38.5"), NORTH),
            at(20, 34)
        );
    }
}

#[test]
fn piece_takes_one_order_from_its_own_side() {
    let (rig, [red, blue]) = table(ancients(), "red spearmen 20 40; blue spearmen 20 20");
    rig.refuses(&[go(red, 20, 38), go(red, 20, 36)], "There is an order for Red");
    rig.refuses(&[go(blue, 20, 22)], "You cannot command Blue");
}

#[test]
fn ground_that_a_march_skips_has_nothing_on_it() {
    use crate::tma6::ground::Going;
    let loaded = musket().load();
    let (ground, mut skipped) = (&loaded.game.ground, 0);
    for (x, y) in (0..55).flat_map(|x| (0..37).map(move |y| (x, y))) {
        let from = sandtable_table::Point::mils(x * 1310, y * 1290);
        let leeway = ground.leeway(from);
        for degrees in (0..360).step_by(30).filter(|_| leeway.as_mils() > 0) {
            let to = from.ahead(degrees.into(), leeway);
            let mut way = ground.along(from, to).chain([ground.at(to)]);
            assert!(!way.any(|it| it.has(Going::SLOW | Going::WATER | Going::CROSSING)), "{from}");
            skipped += 1;
        }
    }
    assert!(skipped > 15_000, "{skipped}");
}
