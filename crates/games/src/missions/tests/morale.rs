use super::rig::*;

const MANUAL: &str = include_str!("../../../../../docs/missions.md");

const LOSSES: [(&str, [i64; 6]); 14] = [
    ("team_wiped_out", [0, 0, 1, 1, 1, 1]),
    ("team_breaks", [0, 1, 1, 1, 1, 2]),
    ("section_wiped_out", [1, 1, 1, 2, 2, 2]),
    ("section_breaks", [1, 1, 2, 2, 2, 2]),
    ("junior_leader_wounded", [0, 0, 1, 1, 1, 2]),
    ("junior_leader_killed", [1, 1, 1, 2, 2, 2]),
    ("junior_leader_routs", [1, 1, 2, 2, 2, 2]),
    ("senior_leader_wounded", [1, 1, 1, 1, 2, 2]),
    ("senior_leader_killed", [1, 2, 2, 2, 2, 3]),
    ("senior_leader_routs", [2, 2, 2, 2, 3, 3]),
    ("support_killed", [1, 1, 1, 2, 2, 2]),
    ("support_routs", [1, 1, 1, 1, 2, 2]),
    ("jump_off_point_lost", [1, 1, 1, 2, 2, 2]),
    ("objective_lost", [1, 1, 1, 2, 2, 2]),
];

#[test]
fn each_setback_costs_what_its_row_of_the_table_says() {
    let mut rig = Rig::battle(6);
    let start = rig.now().clone();
    let rows = MANUAL.split("| Setback |").nth(1).unwrap().lines().skip(2);
    for ((setback, losses), row) in LOSSES.into_iter().zip(rows) {
        let printed = row.split('|').filter_map(|cell| cell.trim().parse::<i64>().ok());
        assert_eq!(Vec::from_iter(printed), losses, "{row}");
        for (die, loss) in (1..).zip(losses) {
            *rig.arrange() = start.clone();
            let (report, at_once) = match setback {
                "jump_off_point_lost" => ("more.attacker_takes_defender_point_1".into(), false),
                "objective_lost" => ("more.attacker_takes_objective".into(), false),
                _ => (format!("setback_defender.{setback}"), true),
            };
            rig.press(Attacker, &report, &[die][..usize::from(at_once)]);
            if !at_once {
                rig.end_turn(&[die], QUIET);
            }
            assert_eq!(rig.morale(), [8, 8 - loss], "{setback} on {die}");
        }
    }
}

#[test]
fn low_force_morale_costs_one_command_die_at_4_two_at_3_and_2_and_three_at_1() {
    for (morale, dice) in [(5, 5), (4, 4), (3, 3), (2, 3), (1, 2)] {
        let mut rig = Rig::battle(1).with_morale(8, morale);
        rig.end_phase(&QUIET[..dice]);
        let counters = rig.0.scene(sandtable_engine::Viewer::Spectator).counters;
        assert_eq!(
            counters.iter().find(|it| it.key == "dice.defender").unwrap().value,
            dice as i64
        );
    }
}

#[test]
fn on_reaching_2_a_side_loses_one_jump_off_point_of_its_opponents_choice() {
    // It falls from 3 to 2 and then to 1; or to 1 at once, where it holds.
    for (die, next_die) in [(2, 2), (6, 1)] {
        let mut rig = Rig::battle(1).with_morale(3, 8);
        rig.press(Attacker, "setback_attacker.team_breaks", &[die]);
        assert!(rig.0.prompt(Attacker.seat()).is_none());
        rig.press(Defender, "answer.point_3", &[]);
        rig.press(Attacker, "setback_attacker.team_breaks", &[next_die]);
        let standing = [0, 1, 2].map(|nth| rig.place(Thing::JumpOff(Attacker, nth)).is_some());
        assert_eq!((standing, rig.morale(), rig.asked()), ([true, true, false], [1, 8], Attacker));
    }
}

#[test]
fn at_3_it_loses_none() {
    let mut rig = Rig::battle(1).with_morale(4, 8);
    rig.press(Attacker, "setback_attacker.team_breaks", &[2]);
    assert_eq!((rig.now().jump_offs(Attacker).count(), rig.asked()), (3, Attacker));
}

#[test]
fn a_side_at_zero_loses_at_once_which_is_a_minor_victory_worth_1_point() {
    for (loser, result) in
        [("attacker", ("defender_minor", vec![0, 1])), ("defender", ("attacker_minor", vec![1, 0]))]
    {
        let mut rig = Rig::battle(1).with_morale(2, 2);
        rig.press(Attacker, &format!("setback_{loser}.senior_leader_routs"), &[6]);
        assert_eq!(rig.result(), Some(result));
    }
}

#[test]
fn when_both_must_test_at_a_turns_end_the_side_that_had_the_phase_tests_first() {
    let mut rig = Rig::battle(1).with_morale(1, 1);
    rig.end_phase(&[1, 1]);
    rig.press(Defender, "more.attacker_takes_defender_point_1", &[]);
    rig.press(Defender, "more.defender_takes_attacker_point_1", &[]);
    rig.end_turn(&[1], &[]);
    assert_eq!(rig.result(), Some(("attacker_minor", vec![1, 0])));
}

#[test]
fn a_side_that_confirms_its_withdrawal_gives_the_other_a_minor_victory() {
    let mut rig = Rig::battle(6);
    rig.press(Defender, "more.withdraw", &[]);
    rig.press(Defender, "answer.no", &[]);
    rig.press(Defender, "more.withdraw", &[]);
    rig.press(Defender, "answer.withdraw", &[]);
    assert_eq!(rig.result(), Some(("attacker_minor", vec![1, 0])));
}
