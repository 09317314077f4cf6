use super::rig::*;

const POINT: Thing = Thing::JumpOff(Defender, 0);

fn shifting(number: usize, from: Point) -> Rig {
    let mut rig = Rig::battle(number).with_points(0, 7);
    rig.arrange().put(POINT, from);
    // The Probe's Defender may spend dice freely only once the Countdown is called.
    rig.arrange().battle.clock = Clock::Called(8);
    rig.press(Defender, "chain_of_command.move_jump_off", &[]);
    rig
}

#[test]
fn six_points_are_a_die_which_buys_an_interrupt_or_an_ambush_in_either_sides_phase() {
    for purchase in ["chain_of_command.interrupt", "chain_of_command.ambush"] {
        let mut rig = Rig::battle(1).with_points(6, 11);
        for role in Role::BOTH {
            rig.press(role, purchase, &[]);
        }
        assert_eq!(rig.points(), [0, 5]);
        has(&rig.denial(Defender, purchase), "takes 6 points, and you have 5");
    }
}

#[test]
fn points_may_be_spent_singly() {
    let mut rig = Rig::battle(1).with_points(2, 0);
    rig.press(Attacker, "chain_of_command.point", &[]);
    assert_eq!(rig.points(), [1, 0]);
    has(&rig.denial(Defender, "chain_of_command.point"), "no Chain of Command points");
}

#[test]
fn a_die_ends_the_turn_after_this_phase_and_play_passes_as_usual() {
    let mut rig = Rig::battle(1).with_points(6, 6);
    rig.press(Defender, "chain_of_command.end_turn", &[]);
    assert_eq!((rig.points(), rig.0.stage().turn, rig.asked()), ([6, 0], 1, Attacker));
    has(&rig.denial(Attacker, "chain_of_command.end_turn"), "already");
    rig.end_phase(QUIET);
    assert_eq!((rig.0.stage().turn, rig.asked()), (2, Defender));
    rig.end_phase(QUIET);
    assert_eq!(rig.0.stage().turn, 2);
}

#[test]
fn a_die_skips_a_force_morale_test_if_its_owner_chooses() {
    let mut rig = Rig::battle(1).with_points(0, 6);
    rig.press(Attacker, "setback_defender.section_breaks", &[]);
    rig.press(Defender, "answer.test", &[6]);
    assert_eq!((rig.morale(), rig.points()), ([8, 6], [0, 6]));
    rig.press(Attacker, "setback_defender.section_breaks", &[]);
    rig.press(Defender, "answer.skip", &[]);
    assert_eq!((rig.morale(), rig.points(), rig.asked()), ([8, 6], [0, 0], Attacker));
}

#[test]
fn a_die_moves_a_jump_off_point_up_to_18_inches() {
    let mut rig = shifting(1, at(30, 40));
    has(&rig.refusal(Defender, [moving(Thing::JumpOff(Attacker, 0), at(9, 9))]), "that you hold");
    rig.give(Defender, [moving(POINT, at(30, 2))], &[]);
    assert_eq!((rig.place(POINT), rig.points()), (Some(at(30, 22)), [0, 1]));
}

#[test]
fn the_die_is_kept_if_no_point_is_moved() {
    let mut rig = shifting(1, at(30, 40));
    rig.press(Defender, "answer.no", &[]);
    assert_eq!((rig.points(), rig.asked()), ([0, 7], Attacker));
}

#[test]
fn a_point_is_never_moved_behind_its_sides_line() {
    let mut rig = shifting(2, at(30, 35));
    rig.give(Defender, [moving(POINT, at(30, 48))], &[]);
    assert_eq!(rig.place(POINT), Some(at(30, 42)));
}

#[test]
fn the_point_that_is_the_objective_can_never_be_moved() {
    let rig = shifting(4, at(60, 30));
    has(&rig.refusal(Defender, [moving(Thing::Objective(0), at(60, 20))]), "never be moved");
}

#[test]
fn a_captured_point_cannot_be_moved() {
    let mut rig = Rig::battle(1).with_points(0, 6);
    rig.press(Attacker, "more.attacker_takes_defender_point_1", &[]);
    rig.press(Defender, "chain_of_command.move_jump_off", &[]);
    has(&rig.refusal(Defender, [moving(POINT, at(9, 9))]), "that you hold");
}
