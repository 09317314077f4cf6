//! Positions that the conformance suite seldom comes to, in which all that is offered is accepted.

use sandtable_engine::conformance::Suite;
use sandtable_engine::{Edit, Offer, Scenario};

use super::counters::naming;
use super::rig::*;

#[track_caller]
fn offers_hold(number: usize, rig: &Rig) {
    Suite::new(&Scenario::from(mission(number, &[]))).check_offers_in(&rig.0).unwrap();
}

#[test]
fn a_counter_is_offered_only_the_ground_round_points_that_are_not_blocked() {
    let mut rig = Rig::battle(1);
    rig.press(Attacker, "more.counters", &[]);
    Role::BOTH.into_iter().for_each(|role| rig.give(role, [naming("Bren")], &[]));
    for (point, east) in rig.arrange().forces.attacker.jump_offs.iter_mut().zip([0, 30, 60]) {
        point.at = at(east, 2);
    }
    let zones = |rig: &Rig| {
        let offers = rig.0.prompt(Attacker.seat()).unwrap().offers;
        offers.iter().filter(|offer| matches!(offer, Offer::Place { .. })).count()
    };
    assert_eq!(zones(&rig), 3);
    offers_hold(1, &rig);
    rig.arrange().put(Thing::Counter(1), at(30, 5));
    assert_eq!(zones(&rig), 2);
    offers_hold(1, &rig);
}

#[test]
fn objectives_are_not_offered_the_middle_of_a_line_that_leaves_no_room_for_the_other() {
    let rig = Rig::at(&mission(3, &["along_needs=1"]), Step::Objectives);
    let zones =
        rig.0.prompt(Defender.seat()).unwrap().offers.into_iter().map(|offer| match offer {
            Offer::Place { zone, .. } => zone.bounds(),
            other => panic!("{other:?}"),
        });
    assert_eq!(Vec::from_iter(zones), [(at(54, 12), at(54, 18)), (at(54, 30), at(54, 36))]);
    offers_hold(3, &rig);
}

#[test]
fn a_marker_between_two_taut_links_is_not_offered_a_move() {
    let rig = Rig::at(&mission(1, &[]), Step::Patrol)
        .with_markers(&[(10, 5), (22, 5), (34, 5)], &[(10, 45), (20, 45), (30, 45)]);
    let offers = rig.0.prompt(Attacker.seat()).unwrap().offers;
    let Offer::Move { pieces, .. } = &offers[0] else { panic!("{offers:?}") };
    assert_eq!(*pieces, [0, 2].map(|nth| Thing::Marker(Attacker, nth).id()));
    offers_hold(1, &rig);
}

#[test]
fn a_bare_table_offers_nothing_to_rub_out_with() {
    let mut rig = Rig::at(&mission(1, &[]), Step::Terrain);
    rig.press(Attacker, "terrain.clear", &[]);
    offers_hold(1, &rig);
}

#[test]
fn a_side_that_has_lost_its_die_is_not_offered_the_move_that_it_buys() {
    let mut rig = Rig::battle(1).with_points(6, 0);
    rig.press(Attacker, "chain_of_command.move_jump_off", &[]);
    offers_hold(1, &rig);
    rig.0.edit(&Edit::SetCounter { key: "points.attacker".to_owned(), value: 0 }).unwrap();
    offers_hold(1, &rig);
}

#[test]
fn the_game_master_is_offered_neither_command_dice_nor_the_removal_of_an_objective() {
    let mut rig = Rig::battle(3);
    let point = Thing::JumpOff(Attacker, 0).id();
    rig.0.edit(&Edit::Remove { piece: point }).unwrap();
    let offers = rig.0.edit_offers();
    assert_eq!(
        Vec::from_iter(offers.counters.iter().map(|counter| &counter.key)),
        ["morale.attacker", "points.attacker", "morale.defender", "points.defender"]
    );
    assert_eq!(Vec::from_iter(offers.restorable.iter().map(|lost| lost.id)), [point]);
    let objective = Thing::Objective(0).id();
    assert!(offers.movable.contains(&objective) && !offers.removable.contains(&objective));
    offers_hold(3, &rig);
}
