//! Stands, hits and shooting.

use sandtable_engine::scene::Stands;
use sandtable_engine::{Play, Scenario};

use super::library::Texts;
use super::rig::*;
use crate::tma6::scenario::{Armour, Kind};

const FIREFIGHT: &str = "red platoon_foot 20 30; blue rank_foot 20 24";

fn volley(texts: Texts, position: &str, roll: &'static str, faces: &[u64]) -> (Rig, i64) {
    let (mut rig, [shooter, target]) = table(texts, position);
    rig.dice(roll, faces).until(RED, Shooting).give(&[aim(shooter, target)]);
    let hits = rig.unit(target).hits;
    (rig, hits)
}

#[test]
fn unit_has_five_stands_and_four_will_do() {
    for (texts, stands) in [(musket(), 5), (musket().set("stands=4"), 4)] {
        let (rig, [foot, _]) = table(texts, FIREFIGHT);
        let piece = rig.piece(foot).unwrap();
        assert_eq!(piece.stands, Some(Stands { files: stands, ranks: 1 }));
        assert_eq!((piece.width.whole_inches(), piece.at.point), (stands.into(), at(20, 30)));
    }
}

#[test]
fn only_a_six_hits() {
    assert_eq!(volley(musket(), FIREFIGHT, "volley", &[2, 3, 4, 5]).1, 0);
    assert_eq!(volley(musket(), FIREFIGHT, "volley", &[6, 5, 6, 5]).1, 2);
}

#[test]
fn each_hit_removes_a_stand_and_a_die_of_fire() {
    let (mut rig, [red, blue]) = table(musket(), FIREFIGHT);
    for (stands, dice) in [(4, vec![2]), (3, vec![2, 1])] {
        rig.dice("volley", &[6]).until(RED, Shooting).give(&[aim(red, blue)]);
        assert_eq!(rig.piece(blue).unwrap().stands, Some(Stands { files: stands, ranks: 1 }));
        rig.until(BLUE, Shooting).give(&[aim(blue, red)]);
        assert_eq!(rig.thrown(BLUE, "volley"), dice);
    }
}

#[test]
fn third_hit_routs() {
    let (mut rig, [red, blue]) = table(musket(), FIREFIGHT);
    rig.dice("volley", &[6, 6]).until(RED, Shooting).give(&[aim(red, blue)]);
    assert!(rig.piece(blue).is_some());
    rig.dice("volley", &[6]).until(RED, Shooting).give(&[aim(red, blue)]);
    assert!(rig.piece(blue).is_none());
    assert_eq!((rig.metric("routed.blue"), rig.noted("rout"), rig.noted("hit")), (1, 1, 3));
    rig.tells("Blue Foot routed.");
}

#[test]
fn platoon_fire_adds_a_die_only_if_the_unit_did_not_move() {
    let (mut rig, [red, blue]) = table(musket(), FIREFIGHT);
    rig.until(RED, Shooting).give(&[aim(red, blue)]);
    rig.moves(&[go(red, 20, 29)]).give(&[aim(red, blue)]);
    rig.moves(&[face(red, at(20, 29), 5)]).give(&[aim(red, blue)]);
    rig.until(RED, Shooting).give(&[aim(red, blue)]);
    assert_eq!((rig.thrown(RED, "volley"), rig.noted("platoon_fire")), (vec![4, 3, 3, 4], 2));
}

#[test]
fn rank_fire_is_three_dice_moving_or_still() {
    let (mut rig, [red, blue]) = table(musket(), FIREFIGHT);
    rig.until(BLUE, Shooting).give(&[aim(blue, red)]);
    rig.until(BLUE, Movement).give(&[go(blue, 20, 25)]).give(&[aim(blue, red)]);
    assert_eq!(rig.thrown(BLUE, "volley"), [3, 3]);
}

#[test]
fn platoon_bonus_sets_the_extra_dice() {
    let (rig, _) = volley(musket().set("platoon_bonus=3"), FIREFIGHT, "volley", &[]);
    assert_eq!(rig.thrown(RED, "volley"), [6]);
}

#[test]
fn three_dice_hit_91_times_in_216_and_four_671_in_1296() {
    let scenario = Scenario::from(musket().load());
    let (program, options) = (scenario.program(), Default::default());
    for (platoon_fire, chance) in [(0, 91.0 / 216.0), (1, 671.0 / 1296.0)] {
        let odds = program
            .solve(program.roll("volley").unwrap(), &[platoon_fire, 0, 0, 0, 0], &options)
            .unwrap();
        let hits: f64 = odds.outcomes().filter(|(hits, _)| hits[0] > 0).map(|(_, p)| p).sum();
        assert!((hits - chance).abs() < 1e-12, "{hits}");
    }
}

#[test]
fn horse_and_musket_cavalry_are_armoured_heavy_unarmoured_heavy_or_light() {
    let loaded = musket().load();
    let horse = loaded.game.troops.iter().filter(|troop| troop.kind.is_mounted());
    let kinds: Vec<_> = horse.map(|troop| (troop.kind, troop.armour != Armour::None)).collect();
    assert_eq!(
        kinds,
        [(Kind::HeavyHorse, true), (Kind::HeavyHorse, false), (Kind::LightHorse, false)]
    );
}

#[test]
fn light_armour_saves_on_a_six_and_heavy_on_a_five() {
    for (armour, hits) in [("light", 2), ("heavy", 1)] {
        let position = format!("red archers 20 30; blue spearmen 20 24 {armour}");
        let (mut rig, [archers, target]) = table(ancients(), &position);
        rig.dice("bows", &[6, 6, 6]).dice("saves", &[4, 5, 6]);
        rig.until(RED, Shooting).give(&[aim(archers, target)]);
        assert_eq!((rig.unit(target).hits, rig.noted("armour_save") as i64), (hits, 3 - hits));
    }
}

#[test]
fn muskets_and_guns_allow_no_save() {
    for (troop, roll) in [("rank_foot", "volley"), ("field_guns", "cannonade")] {
        let position = format!("red {troop} 20 30; blue cuirassiers 20 24 heavy");
        let (rig, hits) = volley(musket(), &position, roll, &[6]);
        assert_eq!((hits, rig.thrown(BLUE, "saves")), (1, vec![]));
    }
}

#[test]
fn each_weapon_has_its_range_and_its_dice() {
    for (texts, troop, roll, range, dice) in [
        (ancients(), "javelinmen", "javelins", 4.0, 2),
        (ancients(), "archers", "bows", 12.0, 3),
        (musket(), "rank_foot", "volley", 8.0, 3),
        (musket(), "field_guns", "cannonade", 24.0, 2),
    ] {
        let (near, far) = (39.0 - range, 38.9 - range);
        let position =
            format!("red {troop} 20 40; blue reserve 17.4 {near}; blue reserve 22.6 {far}");
        let (mut rig, [shooter, near, far]) = table(texts, &position);
        rig.until(RED, Shooting).refuses(&[aim(shooter, far)], &format!("is {range}\""));
        assert_eq!(rig.give(&[aim(shooter, near)]).thrown(RED, roll), [dice]);
    }
}

#[test]
fn arc_is_45_degrees_from_each_end_of_the_front() {
    let position = "red archers 20 30; blue reserve 29.4 24.5; blue reserve 10.4 24.5";
    let (mut rig, [archers, inside, outside]) = table(ancients(), position);
    rig.until(RED, Shooting).refuses(&[aim(archers, outside)], "more than 45°");
    assert_eq!(rig.give(&[aim(archers, inside)]).thrown(RED, "bows"), [3]);
}

#[test]
fn column_fires_one_die_and_cover_costs_one() {
    let (rig, _) =
        volley(musket(), "red platoon_foot 20 30 column; blue reserve 20 24", "volley", &[]);
    assert_eq!(rig.thrown(RED, "volley"), [1]);
    let (rig, _) = volley(musket(), &format!("{FIREFIGHT}; woods 10 20 30 25"), "volley", &[]);
    assert_eq!((rig.thrown(RED, "volley"), rig.noted("cover")), (vec![3], 1));
}

#[test]
fn units_hills_and_more_than_two_inches_of_woods_block_sight() {
    let sees = |between: &str| {
        let (mut rig, [_, _, _]) =
            table(ancients(), &format!("red archers 20 30; blue reserve 20 20; {between}"));
        rig.moves(&[]).battle().step == Shooting
    };
    let aside = "red reserve 40 25";
    assert!(sees(aside) && !sees("red reserve 20 25"));
    assert!(
        sees(&format!("{aside}; woods 10 24 30 26"))
            && !sees(&format!("{aside}; woods 10 24 30 26.5"))
    );
    assert!(
        sees(&format!("{aside}; hill 10 24 30 32")) && !sees(&format!("{aside}; hill 10 24 30 26"))
    );
}

#[test]
fn guns_move_or_fire_and_never_charge() {
    let (mut rig, [guns, foot, enemy]) =
        table(musket(), "red field_guns 20 30; red rank_foot 26 30; blue reserve 22 26");
    rig.refuses(&[aim(guns, enemy)], "cannot charge");
    rig.moves(&[go(guns, 20, 29)]).refuses(&[aim(guns, enemy)], "move or fire");
    assert_eq!(rig.game.prompt(RED).unwrap().default, [aim(foot, enemy)]);
}

#[test]
fn nobody_shoots_into_or_out_of_a_melee() {
    let position = "red archers 20 30; red archers 27 30; blue reserve 20 24; blue reserve 28 24";
    let (mut rig, [fighters, archers, engaged, free]) = table(ancients(), position);
    rig.moves(&[aim(fighters, engaged)]);
    rig.refuses(&[aim(archers, engaged)], "cannot be shot at while in a melee");
    rig.refuses(&[aim(fighters, free)], "cannot shoot while in a melee");
}
