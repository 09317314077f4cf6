//! Charges, and the two answers to one.

use sandtable_engine::PieceId;
use sandtable_table::{Angle, Length};

use super::rig::*;
use crate::tma6::agenda::Question;

fn is_choosing(rig: &Rig) -> bool {
    matches!(rig.battle().question, Some(Question::Charged(_)))
}

/// Red charges rank-fire infantry from 5" away, and they are about to answer.
fn charge_by(troop: &str) -> (Rig, [PieceId; 2]) {
    let (mut rig, [red, blue]) =
        table(musket(), &format!("red {troop} 20 30; blue rank_foot 20 24"));
    rig.moves(&[aim(red, blue)]);
    (rig, [red, blue])
}

fn fire(rig: &mut Rig, faces: &[u64]) {
    rig.dice("volley", faces).choose(key::ANSWER, key::FIRE);
}

#[test]
fn charge_that_the_fire_misses_strikes_home() {
    let (mut rig, [horse, _]) = charge_by("horse");
    fire(&mut rig, &[5, 5, 5]);
    assert_eq!((rig.place(horse), rig.is_engaged(horse)), (at(20, 25), true));
    assert_eq!(["charges", "stand_and_fire", "charges_halted"].map(|it| rig.metric(it)), [1, 1, 0]);
}

#[test]
fn one_hit_halts_the_attacker_an_inch_short() {
    let (mut rig, [horse, _]) = charge_by("horse");
    fire(&mut rig, &[6]);
    assert_eq!(
        (rig.place(horse), rig.is_engaged(horse), rig.unit(horse).hits),
        (at(20, 26), false, 1)
    );
    assert_eq!(["charges_halted", "charges_broken"].map(|it| rig.metric(it)), [1, 0]);
    assert_eq!((rig.thrown(RED, "melee"), rig.noted("return_fire")), (vec![], 0));
}

#[test]
fn halted_attacker_returns_fire_at_once_in_place_of_its_shooting() {
    let (mut rig, [_, blue]) = charge_by("platoon_foot");
    rig.dice("volley", &[6]);
    fire(&mut rig, &[6, 6]);
    assert_eq!((rig.thrown(RED, "volley"), rig.unit(blue).hits), (vec![2], 2));
    assert_eq!(rig.battle().active, BLUE);
}

#[test]
fn two_hits_break_the_attack_and_there_is_no_pursuit() {
    let (mut rig, [red, blue]) = charge_by("platoon_foot");
    fire(rig.dice("retreat", &[4]), &[6, 6]);
    assert_eq!((rig.place(red), rig.place(blue)), (at(20, 30), at(20, 24)));
    assert_eq!(["charges_halted", "charges_broken"].map(|it| rig.metric(it)), [0, 1]);
    assert_eq!((rig.battle().question, rig.noted("return_fire")), (Some(Question::Orders), 0));
}

#[test]
fn rout_comes_before_a_halt_or_a_break() {
    let (mut rig, [horse, foot]) = table(musket(), "red horse 20 30; blue rank_foot 20 24");
    rig.wound(horse, 1);
    fire(rig.moves(&[aim(horse, foot)]), &[6, 6]);
    assert!(rig.piece(horse).is_none());
    assert_eq!((rig.metric("charges_broken"), rig.thrown(RED, "retreat")), (0, vec![]));
}

#[test]
fn more_than_two_hits_break_it_likewise() {
    let (mut rig, [horse, foot]) =
        table(musket().set("rout_hits=5"), "red horse 20 30; blue rank_foot 20 24");
    fire(rig.moves(&[aim(horse, foot)]), &[6, 6, 6]);
    assert_eq!((rig.metric("charges_broken"), rig.thrown(RED, "retreat")), (1, vec![2]));
}

#[test]
fn platoon_fire_has_its_die_against_a_charge_unless_it_moved_in_its_turn() {
    for (y, dice) in [(30, 4), (29, 3)] {
        let (mut rig, [foot, horse]) = table(musket(), "red platoon_foot 20 30; blue horse 20 22");
        rig.moves(&[go(foot, 20, y)]).finish().give(&[aim(horse, foot)]);
        fire(&mut rig, &[]);
        assert_eq!(rig.thrown(RED, "volley"), [dice]);
    }
}

#[test]
fn ancient_archers_have_the_choice_and_only_unsaved_hits_count() {
    let (mut rig, [horse, archers]) =
        table(ancients(), "red heavy_cavalry 20 30 heavy; blue archers 20 24");
    rig.moves(&[aim(horse, archers)]).dice("bows", &[6, 6]).dice("saves", &[5, 6]);
    assert!(rig.choose(key::ANSWER, key::FIRE).is_engaged(horse));
}

#[test]
fn countercharge_gives_up_the_fire_and_meets_halfway() {
    let (mut rig, [horse, foot]) = charge_by("horse");
    rig.choose(key::ANSWER, key::COUNTERCHARGE);
    assert_eq!((rig.place(horse), rig.place(foot)), (at(20, 27.5), at(20, 26.5)));
    assert_eq!((rig.thrown(BLUE, "volley"), rig.metric("countercharges")), (vec![], 1));
    assert!(rig.is_engaged(foot));
}

#[test]
fn only_infantry_with_missiles_charged_in_front_have_the_choice() {
    for (defender, chooses) in [
        ("rank_foot 20 24", true),
        ("rank_foot 20 24 0", false),
        ("reserve 20 24", false),
        ("field_guns 20 24", false),
    ] {
        let (mut rig, [horse, target]) =
            table(musket(), &format!("red horse 20 30; blue {defender}"));
        assert_eq!(is_choosing(rig.moves(&[aim(horse, target)])), chooses, "{defender}");
    }
}

#[test]
fn unit_stands_and_fires_once_a_turn() {
    let (mut rig, [first, second, foot]) =
        table(musket(), "red horse 17.4 30; red horse 22.6 30; blue rank_foot 20 24");
    fire(rig.moves(&[aim(first, foot), aim(second, foot)]), &[6]);
    assert!(!is_choosing(&rig) && rig.is_engaged(second));
    assert_eq!(rig.thrown(BLUE, "volley"), [3]);
}

#[test]
fn charge_ends_squared_up_to_the_edge_that_it_strikes() {
    for (start, facing, flanks) in
        [("22 30 340", 0, 0), ("28 25 280", 270, 1), ("19 18 170", 180, 1)]
    {
        let (mut rig, [horse, foot]) =
            table(musket(), &format!("red horse {start}; blue reserve 20 24"));
        let block = rig.moves(&[aim(horse, foot)]).unit(horse).block;
        assert_eq!(
            (block.facing, block.gap(&rig.unit(foot).block)),
            (Angle::degrees(facing), Length::ZERO)
        );
        assert_eq!(rig.metric("flank_charges"), flanks);
    }
}

#[test]
fn charge_must_be_within_the_move() {
    let (mut rig, [foot, near, far]) =
        table(ancients(), "red spearmen 20 30; blue reserve 17.6 23; blue reserve 22.7 22.9");
    rig.refuses(&[aim(foot, far)], "It is 6.1\" to Blue Reserve 2; Red Spearmen can charge 6\".");
    assert!(rig.moves(&[aim(foot, near)]).is_engaged(foot));
}

#[test]
fn charge_may_wait_for_a_friend_to_make_way() {
    let (mut rig, [horse, screen, foot]) =
        table(ancients(), "red heavy_cavalry 20 33; red light_cavalry 20 28; blue reserve 20 24");
    rig.refuses(&[aim(horse, foot), go(screen, 30, 28)], "cannot reach");
    assert!(rig.moves(&[go(screen, 30, 28), aim(horse, foot)]).is_engaged(horse));
}

#[test]
fn rolled_charge_that_falls_short_is_a_plain_move() {
    let (mut rig, [foot, enemy]) =
        table(ancients().set("variable_movement=true"), "red spearmen 20 33; blue reserve 20 24");
    rig.dice("heavy_foot_rolled_move", &[4, 4]).moves(&[aim(foot, enemy)]);
    assert_eq!(
        (rig.place(foot), rig.metric("charges"), rig.noted("charge_falls_short")),
        (at(20, 26), 0, 1)
    );
}

#[test]
fn nobody_leaves_a_melee_by_choice() {
    let (mut rig, [red, blue]) = table(ancients(), "red spearmen 20 30; blue spearmen 20 24");
    rig.moves(&[aim(red, blue)]).finish().refuses(&[go(blue, 20, 20)], "cannot leave a melee");
}
