use super::rig::*;

const FIRST: Thing = Thing::Objective(0);
const SECOND: Thing = Thing::Objective(1);

#[test]
fn objectives_are_placed_before_there_is_any_terrain_and_it_is_built_round_them() {
    let mut rig = Rig::at(&mission(3, &[]), Step::Objectives);
    assert_eq!((rig.asked(), rig.now().terrain.len()), (Defender, 0));
    let places = [at(15, 30), at(52, 30)];
    rig.give(Defender, [placing(FIRST, places[0]), placing(SECOND, places[1])], &[]);
    assert_eq!((rig.now().step, rig.now().objective_places()), (Step::Terrain, places.into()));
    for place in places {
        use Surface::{Bridge, Building, Hill, Road};
        let mut under = rig.now().terrain.iter().filter(|shape| shape.outline.contains(place));
        assert!(under.any(|shape| matches!(shape.surface, Building | Road | Hill | Bridge)));
    }
}

#[test]
fn attack_and_defend_has_them_18_inches_from_the_defenders_edge_and_12_from_any() {
    for (die, places) in [(1, [at(12, 30), at(60, 30)]), (4, [at(54, 12), at(54, 36)])] {
        let mut rig = Rig::opened(&mission(3, &[]), &[die, 1, 1, 1]);
        rig.give(Defender, [placing(FIRST, at(0, 0)), placing(SECOND, at(72, 48))], &[]);
        assert_eq!(rig.now().objective_places(), places);
    }
}

#[test]
fn attack_and_defend_has_them_at_least_18_inches_apart() {
    let mut rig = Rig::at(&mission(3, &[]), Step::Objectives);
    let pair = |east: f64| [placing(FIRST, at(20, 30)), placing(SECOND, at(east, 30))];
    has(&rig.refusal(Defender, pair(37.99)), "17.9\" apart, and must be at least 18\"");
    rig.give(Defender, pair(38.0), &[]);
}

#[test]
fn an_objective_that_needs_a_notable_feature_is_given_a_house_on_a_bare_table() {
    let mut rig = Rig::at(&mission(3, &[]), Step::Terrain);
    rig.press(Attacker, "terrain.clear", &[]);
    let rig = rig.on_to(Step::Markers);
    let houses = &rig.now().terrain[1..];
    assert_eq!(houses.len(), 2);
    for (house, place) in houses.iter().zip(rig.now().objective_places()) {
        assert!(house.surface == Surface::Building && house.outline.contains(place));
    }
}

#[test]
fn the_last_mission_has_its_objective_12_to_18_inches_from_the_defenders_edge() {
    for (die, wanted, place) in [
        (1, at(30, 2), at(30, 30)),
        (1, at(30, 47), at(30, 36)),
        (1, at(30, 33), at(30, 33)),
        (4, at(2, 20), at(54, 20)),
        (4, at(71, 20), at(60, 20)),
    ] {
        let mut rig = Rig::opened(&mission(6, &[]), &[die, 1, 1, 1, 1]);
        rig.give(Defender, [placing(FIRST, wanted)], &[]);
        assert_eq!(rig.place(FIRST), Some(place));
    }
}

#[test]
fn nobody_tests_for_an_objective_that_has_never_changed_hands() {
    let mut rig = Rig::battle(6);
    assert_eq!(rig.notes(FIRST), "Held by the Defender");
    rig.end_turn(&[], QUIET);
    assert_eq!((rig.morale(), rig.notice("Ticking Clock")), ([8, 8], None));
}

#[test]
fn whoever_lost_the_objective_tests_at_every_later_turns_end_until_he_retakes_it() {
    for number in [4, 5, 6] {
        let mut rig = Rig::battle(number);
        rig.press(Attacker, "more.attacker_takes_objective", &[]);
        has(&rig.notice("Ticking Clock").unwrap().0, "the Defender tests for the objective");
        rig.end_phase(QUIET);
        assert_eq!(rig.morale(), [8, 8]);
        rig.end_turn(&[3], QUIET);
        assert_eq!(rig.morale(), [8, 7]);
        rig.end_turn(&[4], QUIET);
        assert_eq!(rig.morale(), [8, 5]);
        rig.press(Defender, "more.defender_takes_objective", &[]);
        rig.end_turn(&[1], QUIET);
        rig.end_turn(&[6], QUIET);
        assert_eq!(rig.morale(), [5, 5]);
    }
}

#[test]
fn each_lost_objective_brings_its_own_test() {
    let mut rig = Rig::battle(3);
    rig.press(Attacker, "more.attacker_takes_objective_1", &[]);
    rig.press(Attacker, "more.attacker_takes_objective_2", &[]);
    rig.end_turn(&[1, 6], QUIET);
    assert_eq!(rig.morale(), [8, 5]);
}

#[test]
fn a_capture_that_both_players_report_is_not_undone_by_the_second() {
    let mut rig = Rig::battle(6);
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    rig.denial(Defender, "more.attacker_takes_objective");
    assert_eq!(rig.notes(FIRST), "Held by the Attacker");
}
