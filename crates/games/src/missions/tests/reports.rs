//! A setback that both players report is tested once.

use super::rig::*;

/// On a 1 it costs 1.
const BREAKS: &str = "setback_defender.section_breaks";

#[test]
fn a_report_made_without_seeing_the_others_is_not_tested_again() {
    let mut rig = Rig::battle(1);
    let unaware = rig.order(Defender, vec![pressing(BREAKS)]);
    rig.press(Attacker, BREAKS, &[1]);
    rig.0.submit(unaware).unwrap();
    assert!(rig.0.dice_wanted().is_empty());
    assert_eq!(
        rig.0.prompt(Defender.seat()).unwrap().text,
        "The Attacker has already reported “Section breaks” for the Defender. Is yours the same one?"
    );
    rig.give(Defender, rig.default(Defender), &[]);
    assert_eq!((rig.morale(), rig.asked()), ([8, 7], Attacker));
}

#[test]
fn a_setback_that_did_happen_twice_is_tested_twice() {
    let mut rig = Rig::battle(1);
    rig.press(Attacker, BREAKS, &[1]);
    rig.press(Defender, BREAKS, &[]);
    rig.press(Defender, "answer.another", &[1]);
    assert_eq!(rig.morale(), [8, 6]);
}

#[test]
fn nothing_is_asked_of_a_players_own_second_report_or_of_a_different_one() {
    let mut rig = Rig::battle(1);
    rig.press(Attacker, BREAKS, &[1]);
    rig.press(Attacker, BREAKS, &[1]);
    rig.press(Defender, "setback_attacker.section_breaks", &[1]);
    rig.press(Defender, "setback_defender.support_routs", &[1]);
    assert_eq!(rig.morale(), [7, 5]);
}

#[test]
fn a_report_is_remembered_through_the_next_phase_and_no_longer() {
    for (phases, dice) in [(1, &[][..]), (2, &[1])] {
        let mut rig = Rig::battle(1);
        rig.press(Attacker, BREAKS, &[1]);
        (0..phases).for_each(|_| rig.end_phase(QUIET));
        rig.press(Defender, BREAKS, dice);
        assert_eq!(rig.offers(Defender, "answer.another"), phases == 1);
    }
}

#[test]
fn a_test_that_was_skipped_is_not_brought_back_by_the_second_report() {
    let mut rig = Rig::battle(1).with_points(0, 6);
    rig.press(Attacker, BREAKS, &[]);
    rig.press(Defender, "answer.skip", &[]);
    rig.press(Defender, BREAKS, &[]);
    rig.press(Defender, "answer.no", &[]);
    assert_eq!(rig.morale(), [8, 8]);
}
