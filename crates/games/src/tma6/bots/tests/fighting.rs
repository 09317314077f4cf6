use sandtable_engine::Act;

use super::{HEADLONG, STEADY, WARY};
use crate::tma6::tests::library::Texts;
use crate::tma6::tests::rig::*;

#[test]
fn platoon_fire_holds_still_where_rank_fire_moves_to_a_better_target() {
    let moves = |foot: &str| {
        let position =
            format!("red {foot} 30 30; blue field_guns 37 22; blue rank_foot 29 19 superior");
        let (mut rig, [foot, _, shaken]) = table(musket().set("platoon_bonus=6"), &position);
        rig.wound(shaken, 2);
        rig.bot_moves(STEADY).unit(foot).moved
    };
    assert_eq!([moves("platoon_foot"), moves("rank_foot")], [false, true]);
}

#[test]
fn platoon_fire_stands_in_a_firefight_and_has_its_fourth_die() {
    let (mut rig, [_, _]) = table(musket(), "red platoon_foot 30 30; blue rank_foot 30 23");
    let shots = rig.bot_moves(STEADY).until(RED, Shooting).advice(STEADY);
    assert_eq!(rig.give(&shots).thrown(RED, "volley"), [4]);
}

#[test]
fn fire_is_massed_on_a_unit_that_it_may_rout() {
    let position =
        "red rank_foot 27 30; red rank_foot 33 30; blue rank_foot 24 24; blue rank_foot 31 23";
    let (mut rig, [left, right, _, shaken]) = table(musket(), position);
    rig.wound(shaken, 1);
    let shots = rig.until(RED, Shooting).advice(STEADY);
    assert!(shots.contains(&aim(left, shaken)) && shots.contains(&aim(right, shaken)), "{shots:?}");
}

#[test]
fn charge_is_made_or_not_by_the_odds_and_the_style() {
    let charges = |texts: Texts, style| {
        let (mut rig, [horse, foot]) = table(texts, "red horse 30 30; blue rank_foot 30 24");
        rig.until(RED, Movement).advice(style).contains(&aim(horse, foot))
    };
    assert!(charges(musket(), HEADLONG) && !charges(musket(), WARY));
    assert!(charges(musket().set("volley_dice=1 charge_dice=4"), WARY));
    assert!(!charges(musket().set("volley_dice=9"), STEADY));
}

#[test]
fn charged_foot_fire_unless_the_melee_promises_more() {
    let answer = |texts: Texts| {
        let position = "red rank_foot 30 30 inferior; blue rank_foot 30 25 superior";
        let (mut rig, [attacker, defender]) = table(texts, position);
        rig.moves(&[aim(attacker, defender)]).advice(STEADY)
    };
    assert_eq!(answer(musket().set("skill_dice=0")), [Act::choose(key::ANSWER, key::FIRE)]);
    assert_eq!(
        answer(musket().set("skill_dice=4")),
        [Act::choose(key::ANSWER, key::COUNTERCHARGE)]
    );
}

#[test]
fn general_joins_a_charge_unless_the_risk_is_too_great() {
    let joins = |texts: Texts, style| {
        let position =
            "red spearmen 30 30 superior; blue spearmen 30 26 inferior; red general 30 34";
        let (mut rig, [foot, enemy, general]) = table(texts, position);
        let orders = rig.until(RED, Movement).advice(style);
        assert!(orders.contains(&aim(foot, enemy)));
        orders.contains(&aim(general, foot))
    };
    assert!(joins(ancients(), STEADY) && !joins(ancients(), WARY));
    assert!(!joins(ancients().set("general_dies_on=2"), STEADY));
    assert!(joins(ancients().set("general_dies_on=7"), WARY));
}

#[test]
fn general_shortens_a_retreat_that_would_be_blocked() {
    let position =
        "red spearmen 30 30; blue spearmen 30 26; blue spearmen 30 22.5; blue general 35 24";
    let (mut rig, [foot, enemy, ..]) = table::<4>(ancients(), position);
    rig.dice("melee", &[6]).dice("retreat", &[3]).moves(&[aim(foot, enemy)]);
    assert_eq!(rig.advice(STEADY), [Act::choose(key::RETREAT, "-1")]);
}

#[test]
fn winner_pursues_a_beaten_enemy_but_not_a_stronger_one() {
    let pursuit = |texts: Texts, enemy: &str| {
        let (mut rig, [foot, enemy]) = table(texts, &format!("red spearmen 30 30; {enemy}"));
        rig.dice("melee", &[6]).dice("retreat", &[2]).moves(&[aim(foot, enemy)]).advice(STEADY)
    };
    let [on, hold] = [key::ALL_THE_WAY, key::HOLD].map(|it| [Act::choose(key::PURSUE, it)]);
    assert_eq!(pursuit(ancients(), "blue spearmen 30 26"), on);
    assert_eq!(pursuit(ancients().set("skill_dice=6"), "blue spearmen 30 26 superior"), hold);
}
