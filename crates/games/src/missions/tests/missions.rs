//! What each of the six has of its own.

use super::rig::*;

const START: &str = "now.countdown";

fn may_start(rig: &Rig) -> [bool; 2] {
    Role::BOTH.map(|role| rig.offers(role, START))
}

/// Agrees to the terrain, after which the dice for the first move and for free moves are thrown.
fn agreed(rig: Rig, dice: &[u64]) -> Rig {
    let mut rig = rig.on_to(Step::Terrain);
    rig.press(Attacker, "terrain.accept", &[]);
    rig.press(Defender, "terrain.accept", dice);
    rig
}

#[test]
fn the_patrol_settles_a_tie_with_a_die_each_until_one_is_higher() {
    let scenario = mission(1, &[]);
    for (dice, first) in [(&[5, 2][..], Attacker), (&[2, 5], Defender), (&[4, 4, 1, 2], Defender)] {
        let rig = agreed(Rig::opened(&scenario, &[3, 4, 1, 1]), dice);
        assert_eq!(rig.on_to(Step::Patrol).asked(), first);
    }
    assert_eq!(agreed(Rig::opened(&scenario, &[3, 5, 1, 1]), &[]).asked(), Defender);
}

#[test]
fn the_patrol_has_no_objective_and_no_countdown() {
    let rig = Rig::battle(1).with_morale(1, 1);
    assert!(rig.now().objectives.is_empty() && !rig.offers(Attacker, "more.breakthrough"));
    for role in Role::BOTH {
        has(&rig.denial(role, START), "cannot start a Final Countdown");
    }
}

#[test]
fn the_probes_defender_spends_points_singly_but_a_full_die_must_close_the_turn() {
    let mut rig = Rig::battle(2).with_points(0, 5);
    rig.press(Defender, "chain_of_command.point", &[]);
    rig.end_phase(&[5, 5, 5, 1, 1]);
    assert_eq!((rig.points(), rig.0.stage().turn), ([0, 1], 1));
    rig.end_phase(QUIET);
    assert_eq!((rig.0.stage().turn, rig.now().battle.clock), (2, Clock::Stopped));
    has(&rig.notice("Before the Countdown").unwrap().0, "must close 1 more Turn.");
}

#[test]
fn the_probes_defender_cannot_spend_a_die_on_anything_else_but_the_attacker_can() {
    let mut rig = Rig::battle(2).with_points(6, 6);
    has(&rig.denial(Defender, "chain_of_command.ambush"), "must close the Turn");
    rig.press(Attacker, "setback_defender.section_breaks", &[1]);
    rig.press(Attacker, "chain_of_command.ambush", &[]);
    assert_eq!((rig.morale(), rig.points()), ([8, 7], [0, 6]));
}

#[test]
fn turns_that_end_otherwise_do_not_bring_the_probes_countdown_nearer() {
    let mut rig = Rig::battle(2);
    rig.end_turn(&[], THREE_SIXES);
    rig.end_phase(QUIET);
    assert_eq!((rig.0.stage().turn, may_start(&rig)), (3, [false; 2]));
    has(&rig.notice("Before the Countdown").unwrap().0, "must close 2 more Turns.");
}

#[test]
fn the_second_turn_closed_starts_the_probes_countdown_which_the_defender_wins() {
    let mut rig = Rig::battle(2).with_points(0, 1).with_morale(9, 7);
    rig.end_phase(&[5; 5]);
    let mut rig = rig.with_points(0, 5);
    // The Attacker's own 6s complete the second die.
    rig.end_phase(TWO_SIXES);
    rig.count_down(QUIET);
    assert_eq!((rig.0.stage().turn, rig.now().battle.clock), (3, Clock::Countdown(9)));
    let mut rig = rig.with_points(0, 5);
    rig.count_down(&[5, 1, 1, 1, 1]);
    assert!(rig.offers(Defender, "chain_of_command.ambush"), "the duty has lapsed");
    rig.count_down(THREE_SIXES);
    assert_eq!(rig.result(), Some(("defender_major", vec![0, 3])));
}

#[test]
fn the_probes_attacker_wins_by_reaching_the_defenders_edge() {
    let mut rig = Rig::battle(2);
    rig.press(Attacker, "more.breakthrough", &[]);
    rig.press(Attacker, "answer.no", &[]);
    rig.press(Defender, "more.breakthrough", &[]);
    rig.press(Defender, "answer.breakthrough", &[]);
    assert_eq!(rig.result(), Some(("attacker_major", vec![3, 0])));
}

#[test]
fn in_missions_3_and_6_either_side_may_start_it_once_the_attacker_has_made_a_capture() {
    for (number, objective) in [(3, "objective_2"), (6, "objective")] {
        let mut rig = Rig::battle(number).with_morale(4, 4);
        (0..2).for_each(|_| rig.end_turn(&[], &QUIET[..4]));
        assert_eq!(may_start(&rig), [false; 2]);
        rig.press(Attacker, &format!("more.attacker_takes_{objective}"), &[]);
        assert_eq!(may_start(&rig), [true; 2]);
        rig.press(Defender, &format!("more.defender_takes_{objective}"), &[]);
        assert_eq!(may_start(&rig), [true; 2]);
    }
}

#[test]
fn in_attack_and_defend_either_objective_is_enough_for_the_attacker() {
    for nth in 1..=2 {
        let mut rig = Rig::battle(3);
        rig.press(Attacker, &format!("more.attacker_takes_objective_{nth}"), &[]);
        rig.press(Defender, START, &[]);
        rig.count_down(THREE_SIXES);
        assert_eq!(rig.result(), Some(("attacker_major", vec![3, 0])));
    }
}

#[test]
fn free_moves_are_thrown_for_in_a_delaying_action_and_along_in_the_last_mission() {
    for (number, opening, moves) in
        [(4, &[1, 1, 1][..], [1, 1, 2, 2, 2, 2]), (6, &[4, 1, 1, 1, 1], [1, 1, 1, 2, 2, 2])]
    {
        let scenario = mission(number, &[]);
        for (die, moves) in (1..).zip(moves) {
            let rig = agreed(Rig::opened(&scenario, opening), &[die]);
            assert_eq!(Role::BOTH.map(|role| rig.now().forces[role].free_moves), [moves, 0]);
        }
    }
    for (number, opening) in
        [(2, &[4, 1, 1, 1][..]), (3, &[4, 1, 1, 1]), (5, &[1; 3]), (6, &[1; 5])]
    {
        let rig = agreed(Rig::opened(&mission(number, &[]), opening), &[]);
        assert_eq!(rig.now().forces.attacker.free_moves, 0);
    }
}

#[test]
fn a_delaying_action_restricts_support_and_no_other_mission_does() {
    for number in 1..=6 {
        let support =
            Rig::at(&mission(number, &[]), Step::Terrain).notice("Support").map(|it| it.0);
        let limits = "The Attacker may take no mortars.\n\
                      The Defender may take no mortars, and no engineering support.";
        assert_eq!(support.as_deref(), (number == 4).then_some(limits));
    }
}

#[test]
fn the_delaying_defenders_third_point_goes_anywhere_in_his_box_and_is_the_objective() {
    let scenario = mission(4, &[]);
    for (wanted, place) in
        [(at(0, 0), at(60, 12)), (at(72, 48), at(72, 36)), (at(63, 30), at(63, 30))]
    {
        let mut rig = Rig::at(&scenario, Step::LastJumpOff);
        rig.give(Defender, [placing(Thing::Objective(0), wanted)], QUIET);
        assert_eq!(rig.now().objective_places(), [place]);
        assert_eq!(Role::BOTH.map(|role| rig.now().jump_offs(role).count()), [3, 2]);
    }
}

#[test]
fn the_delaying_defender_may_start_it_if_the_objective_is_his_when_turn_2_ends() {
    let mut rig = Rig::battle(4).with_morale(9, 8);
    rig.end_turn(&[], QUIET);
    assert_eq!(may_start(&rig), [false; 2]);
    rig.end_turn(&[], &[]);
    let offered = rig.now().clone();
    rig.press(Defender, "answer.no", QUIET);
    assert_eq!(may_start(&rig), [false, true]);
    *rig.arrange() = offered;
    rig.press(Defender, "answer.countdown", &[]);
    assert_eq!((rig.0.stage().turn, rig.now().battle.clock), (3, Clock::Countdown(9)));
}

#[test]
fn he_may_not_if_he_retakes_it_only_later_and_it_is_never_removed() {
    let mut rig = Rig::battle(4);
    rig.end_turn(&[], QUIET);
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    rig.end_turn(&[1], QUIET);
    assert_eq!((may_start(&rig), rig.morale()), ([true, false], [8, 7]));
    rig.press(Defender, "more.defender_takes_objective", &[]);
    rig.end_turn(&[1], QUIET);
    assert_eq!(may_start(&rig), [false; 2]);
}

#[test]
fn the_flank_attacker_moves_first_with_two_groups_of_three_on_his_two_edges() {
    let rig = Rig::opened(&mission(5, &[]), &[1, 6, 1]).on_to(Step::Markers);
    assert!(rig.buttons(Attacker).is_empty());
    let rig = rig.on_to(Step::Patrol);
    let markers = rig.now().forces.attacker.markers.iter();
    let edges = markers.map(|it| (it.at.y == Length::ZERO, it.at.x == Length::ZERO));
    assert_eq!(Vec::from_iter(edges), [[(true, false); 3], [(false, true); 3]].concat());
    assert_eq!((rig.asked(), rig.now().objective_places()), (Attacker, vec![at(60, 36)]));
}

#[test]
fn the_flank_attackers_groups_are_separate_chains() {
    let mut rig = Rig::at(&mission(5, &[]), Step::Markers);
    let set_out = |east| {
        let places = [at(2, 0), at(east, 0), at(24, 0), at(0, 2), at(0, 14), at(0, 26)];
        Vec::from_iter((0..6).map(|nth| placing(Thing::Marker(Attacker, nth), places[nth])))
    };
    has(&rig.refusal(Attacker, set_out(15)), "breaks the chain");
    rig.give(Attacker, set_out(14), &[]);
}

#[test]
fn the_flank_defender_starts_in_his_corner() {
    let mut rig = Rig::at(&mission(5, &[]), Step::Markers);
    rig.give(Attacker, [], &[]);
    let all = (0..4).map(|nth| placing(Thing::Marker(Defender, nth), at(0, 0)));
    rig.give(Defender, Vec::from_iter(all), &[]);
    assert_eq!(rig.place(Thing::Marker(Defender, 0)), Some(at(48, 24)));
}

#[test]
fn the_flank_defender_may_start_it_once_the_attacker_has_lost_a_command_die() {
    let mut rig = Rig::battle(5).with_morale(5, 3);
    assert_eq!(may_start(&rig), [false; 2]);
    rig.press(Attacker, "setback_attacker.team_breaks", &[2]);
    assert_eq!(may_start(&rig), [false, true]);
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    assert_eq!(may_start(&rig), [true; 2]);
}
