use super::rig::*;

/// The Defender's phase, opened with these dice.
fn defender_throws(dice: &[u64]) -> Rig {
    let mut rig = Rig::battle(1);
    rig.end_phase(dice);
    rig
}

/// The Turn, and whose phase it is, after the present one.
fn next(mut rig: Rig) -> (u32, Role) {
    rig.end_phase(QUIET);
    (rig.0.stage().turn, rig.asked())
}

#[test]
fn the_higher_force_morale_has_the_first_phase_whoever_began_the_patrol() {
    let rig = Rig::opened(&mission(5, &[]), &[1, 6, 1]).on_to(Step::Battle);
    assert_eq!((rig.now().patrol.first, rig.asked(), rig.0.stage().turn), (Attacker, Defender, 1));
}

#[test]
fn on_a_tie_it_is_whoever_began_the_patrol() {
    let mut rig = Rig::at(&mission(1, &[]), Step::Terrain);
    rig.press(Attacker, "terrain.accept", &[]);
    rig.press(Defender, "terrain.accept", &[2, 5]);
    assert_eq!(rig.on_to(Step::Battle).asked(), Defender);
}

#[test]
fn a_phase_opens_with_five_dice_or_six_for_elite_troops() {
    let mut rig =
        Rig::at(&mission(1, &["defender_quality=elite", "attacker_quality=green"]), Step::Battle);
    assert_eq!(rig.notice("Defender's Command Dice").unwrap().1.len(), 6);
    rig.end_phase(QUIET);
    assert_eq!(rig.notice("Attacker's Command Dice").unwrap().1.len(), 5);
}

#[test]
fn one_to_four_activate_a_team_a_section_and_the_leaders() {
    let (words, dice) = defender_throws(&[4, 2, 1, 3, 2]).notice("Command Dice").unwrap();
    assert_eq!(words, "Activates 1 team, 2 sections, 1 junior leader, 1 senior leader.");
    assert_eq!(dice, [1, 2, 2, 3, 4]);
}

#[test]
fn real_dice_entered_as_a_result_alone_count_and_nothing_is_said_of_their_activations() {
    let mut rig = Rig::battle(1);
    rig.0.submit(rig.order(Attacker, vec![pressing("phase.end")])).unwrap();
    rig.0.enter_result(rig.0.dice_wanted()[0].id, &[2, 0]).unwrap();
    assert_eq!(rig.notice("Command Dice"), Some(("+2 CoC points.".to_owned(), vec![])));
    assert_eq!(rig.points(), [0, 2]);
}

#[test]
fn each_five_is_a_point_and_after_one_six_play_passes() {
    let rig = defender_throws(&[5, 5, 6, 5, 1]);
    assert_eq!(rig.points(), [0, 3]);
    assert_eq!(next(rig), (1, Attacker));
}

#[test]
fn two_sixes_give_another_phase_and_the_opponent_a_point() {
    let rig = defender_throws(TWO_SIXES);
    assert_eq!(rig.points(), [1, 0]);
    assert_eq!(next(rig), (1, Defender));
}

#[test]
fn three_sixes_end_the_turn_after_the_phase_and_the_same_side_starts_the_next() {
    let rig = defender_throws(THREE_SIXES);
    assert_eq!((rig.points(), rig.0.stage().turn), ([1, 0], 1));
    assert!(!rig.notice("Command Dice").unwrap().0.contains("random event"));
    assert_eq!(next(rig), (2, Defender));
}

#[test]
fn four_sixes_bring_a_random_event_as_well() {
    let rig = defender_throws(&[6, 6, 6, 6, 5]);
    has(&rig.notice("Command Dice").unwrap().0, "Look up a random event.");
    assert_eq!(rig.points(), [1, 1]);
    assert_eq!(next(rig), (2, Defender));
}

#[test]
fn only_the_side_that_has_the_phase_can_end_it() {
    has(&Rig::battle(1).denial(Defender, "phase.end"), "not your phase");
}

#[test]
fn a_report_by_one_side_does_not_spoil_an_order_that_the_other_is_sending() {
    let mut rig = Rig::battle(1);
    let order = rig.order(Attacker, vec![pressing("phase.end")]);
    rig.press(Defender, "setback_defender.team_breaks", &[2]);
    rig.0.submit(order).unwrap();
}

#[test]
fn a_point_that_the_enemy_still_holds_at_the_turns_end_is_removed_with_a_test() {
    let mut rig = Rig::battle(1);
    rig.press(Attacker, "more.attacker_takes_defender_point_1", &[]);
    rig.press(Attacker, "more.attacker_takes_defender_point_2", &[]);
    rig.end_phase(QUIET);
    rig.press(Defender, "more.defender_takes_defender_point_1", &[]);
    let standing =
        |rig: &Rig| [0, 1, 2].map(|nth| rig.place(Thing::JumpOff(Defender, nth)).is_some());
    assert_eq!(standing(&rig), [true; 3]);
    rig.end_turn(&[4], QUIET);
    assert_eq!((standing(&rig), rig.morale()), ([true, false, true], [8, 6]));
    rig.end_turn(&[], QUIET);
}
