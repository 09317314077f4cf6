use super::rig::*;

#[test]
fn a_d6_picks_the_mission() {
    let scenario = mission(0, &[]);
    for (die, name, later_dice) in [
        (1, "The Patrol", 4),
        (2, "The Probe", 4),
        (3, "Attack and Defend", 4),
        (4, "A Delaying Action", 3),
        (5, "The Flank Attack", 3),
        (6, "Attack on an Objective", 5),
    ] {
        let rig = Rig::opened(&scenario, &[vec![die], vec![1; later_dice]].concat());
        let (briefing, _) = rig.notice(name).expect(name);
        assert_eq!(
            Rig::at(&mission(die as usize, &[]), Step::Terrain).notice(name).unwrap().0,
            briefing
        );
    }
}

#[test]
fn three_missions_are_played_across_on_1_to_3_and_along_on_4_to_6() {
    for (number, later_dice) in [(2, 3), (3, 3), (6, 4)] {
        let scenario = mission(number, &[]);
        for die in 1..=6 {
            let rig = Rig::opened(&scenario, &[vec![die], vec![1; later_dice]].concat());
            let way = match die {
                1..=3 => {
                    "across the table: the Attacker from the north, the Defender from the south"
                }
                _ => "along the table: the Attacker from the west, the Defender from the east",
            };
            has(&scenario.game.ground_in_words(rig.now()), way);
        }
    }
}

#[test]
fn the_other_three_are_always_played_one_way() {
    for (number, dice, way) in [(1, 4, "across"), (4, 3, "along"), (5, 3, "across")] {
        let scenario = mission(number, &[]);
        has(&scenario.game.ground_in_words(Rig::opened(&scenario, &vec![3; dice]).now()), way);
    }
}

#[test]
fn force_morale_follows_a_d6_less_two_for_green_troops_and_plus_two_for_elite() {
    for (quality, table) in [
        ("regular", [8, 8, 9, 9, 10, 11]),
        ("green", [8, 8, 8, 8, 9, 9]),
        ("elite", [9, 9, 10, 11, 11, 11]),
    ] {
        let scenario = mission(4, &[&format!("defender_quality={quality}")]);
        for (die, morale) in (1..).zip(table) {
            assert_eq!(Rig::opened(&scenario, &[5, die, 1]).morale(), [10, morale], "{quality}");
        }
    }
}

#[test]
fn the_attacker_starts_with_1d3_points_and_the_defender_only_in_missions_1_and_6() {
    for (number, dice, points) in [
        (1, &[1, 1, 3, 2][..], [3, 2]),
        (2, &[1, 1, 1, 3], [3, 0]),
        (3, &[1, 1, 1, 2], [2, 0]),
        (4, &[1, 1, 3], [3, 0]),
        (5, &[1, 1, 2], [2, 0]),
        (6, &[1, 1, 1, 1, 3], [1, 3]),
    ] {
        assert_eq!(Rig::opened(&mission(number, &[]), dice).points(), points, "mission {number}");
    }
}

#[test]
fn starting_points_are_never_more_than_three() {
    let scenario = mission(6, &[]);
    let points = (0..30).flat_map(|seed| Rig::seeded(&scenario, seed).points());
    assert_eq!(Vec::from_iter(points.collect::<std::collections::BTreeSet<_>>()), [1, 2, 3]);
}

#[test]
fn the_reminders_have_this_games_numbers() {
    let rig = Rig::at(&mission(6, &["points_per_die=5", "countdown_sixes=4"]), Step::Terrain);
    assert_eq!(rig.notice("How to win").unwrap().0.matches("Either side may start").count(), 1);
    has(&rig.notice("Chain of Command").unwrap().0, "A CoC die is 5 points.");
    has(&rig.notice("How the Countdown runs").unwrap().0, "While it runs, four or more 6s");
    has(
        &rig.notice("How to win").unwrap().0,
        "Hold the objective when the 6s end the game: 3 points",
    );
}
