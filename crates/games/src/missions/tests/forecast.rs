//! The chances that are shown, against the binomial distribution.

use sandtable_dice::{Program, SolveOptions, Source};

use super::countdown::called;
use super::rig::*;

/// The chance of exactly that many 6s.
fn sixes(dice: i32, count: i32) -> f64 {
    let ways: f64 = (0..count).map(|nth| f64::from(dice - nth) / f64::from(nth + 1)).product();
    ways * 5_f64.powi(dice - count) / 6_f64.powi(dice)
}

/// Follows every run of 6s. The first of `dice` throws next, with `left` phases of Countdown.
fn ends_within(phases: u32, dice: [i32; 2], left: i32) -> f64 {
    let after = |count| match count {
        3.. => 1.0,
        2 if left <= 0 => 1.0,
        2 => ends_within(phases - 1, dice, left - 1),
        _ => ends_within(phases - 1, [dice[1], dice[0]], left - 1),
    };
    if phases == 0 { 0.0 } else { (0..=dice[0]).map(|n| sixes(dice[0], n) * after(n)).sum() }
}

fn shown(rig: &Rig) -> String {
    rig.notice("Final Countdown").or_else(|| rig.notice("Sudden Death")).unwrap().0
}

#[test]
fn five_dice_end_a_countdown_276_times_in_7776_and_sudden_death_1526_times() {
    let mut rig = called(8, 5);
    rig.end_phase(&[]);
    has(
        &shown(&rig),
        "3.5% that the game ends this phase (three or more 6s).\n\
         7% within 2 phases, 13.5% within 4, 56.7% within 8.",
    );
    rig.arrange().battle.clock = Clock::SuddenDeath;
    has(
        &shown(&rig),
        "19.6% that the game ends this phase (two or more 6s).\n\
         35.4% within 2 phases, 58.3% within 4, 82.6% within 8.",
    );
}

#[test]
fn the_chances_follow_each_sides_dice_and_who_would_go_again() {
    for (morale, dice) in [([8, 4], [5, 4]), ([1, 6], [2, 5]), ([4, 3], [4, 3]), ([2, 1], [3, 2])] {
        let mut rig = called(morale[0], morale[1]);
        let mut left = morale[1] as i32;
        for first_sixes in [0, 2, 0, 0] {
            let check = |rig: &Rig, which: &str, next: Role, left| {
                let dice = [next, next.enemy()].map(|role| dice[role as usize]);
                let [one, two, four, eight] =
                    [1, 2, 4, 8].map(|n| match 100.0 * ends_within(n, dice, left) {
                        percent if percent > 0.0 && percent < 0.05 => "under 0.1".to_owned(),
                        percent => format!("{percent:.1}").trim_end_matches(".0").to_owned(),
                    });
                has(
                    &format!("\n{}", shown(rig)),
                    &format!("\n{one}% that the game ends {which} phase"),
                );
                has(
                    &shown(rig),
                    &format!("\n{two}% within 2 phases, {four}% within 4, {eight}% within 8."),
                );
            };
            rig.end_phase(&[]);
            let role = rig.asked();
            check(&rig, "this", role, left);
            let again = first_sixes == 2 && left > 0;
            let thrown = if again { TWO_SIXES } else { QUIET };
            rig.press(role, "phase.throw", &thrown[..dice[role as usize] as usize]);
            left -= 1;
            check(&rig, "next", if again { role } else { role.enemy() }, left);
        }
    }
}

#[test]
fn the_countdown_roll_gives_the_phases_played_with_sudden_death_included() {
    let program = Program::compile(&Source::new("rules.dice", RULES), &[]).unwrap();
    for (length, dice) in [(8, 5), (3, 4), (0, 6)] {
        let roll = program.roll("countdown").unwrap();
        let solved =
            program.solve(roll, &[length.into(), dice.into()], &SolveOptions::default()).unwrap();
        for phases in 1..=10 {
            let by_then = solved.outcomes().filter(|(values, _)| values[0] <= phases.into());
            let found: f64 = by_then.map(|(_, chance)| chance).sum();
            let expected = ends_within(phases, [dice; 2], length);
            assert!((found - expected).abs() < 1e-9, "{length}, {dice}, {phases}: {found}");
        }
    }
}
