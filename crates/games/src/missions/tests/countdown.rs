use super::rig::*;

/// The last mission, in which the Attacker holds the objective and has started the Countdown.
pub(super) fn called(attacker: i64, defender: i64) -> Rig {
    let mut rig = Rig::battle(6).with_morale(attacker, defender);
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    rig.press(Attacker, "now.countdown", &[]);
    rig
}

/// The last phase of a Countdown, which is the Defender's.
fn running_out() -> Rig {
    let mut rig = called(8, 5);
    (0..5).for_each(|_| rig.count_down(QUIET));
    rig
}

#[test]
fn it_lasts_as_many_phases_as_the_force_morale_of_its_starters_opponent() {
    for (starter, length) in [(Attacker, 7), (Defender, 10)] {
        let mut rig = Rig::battle(6).with_morale(10, 7);
        rig.press(Attacker, "more.attacker_takes_objective", &[]);
        rig.press(starter, "now.countdown", &[]);
        assert_eq!(rig.0.stage().step, "Battle");
        for left in (1..=length).rev() {
            rig.count_down(QUIET);
            assert_eq!(
                (&*rig.0.stage().step, rig.now().battle.clock),
                ("Final Countdown", Clock::Countdown(left))
            );
        }
        rig.end_phase(&[]);
        assert_eq!(rig.0.stage().step, "Sudden Death");
    }
}

#[test]
fn it_is_shown_as_pips_on_dice() {
    let mut rig = called(8, 8);
    for pips in [&[6, 2][..], &[6, 1], &[6], &[5]] {
        rig.count_down(QUIET);
        assert_eq!(rig.notice("Final Countdown").unwrap().1, pips);
    }
}

#[test]
fn it_is_started_once_and_a_later_loss_of_force_morale_does_not_shorten_it() {
    let mut rig = called(8, 8);
    rig.press(Attacker, "setback_defender.section_breaks", &[6]);
    has(&rig.denial(Defender, "now.countdown"), "started already");
    rig.count_down(QUIET);
    assert_eq!(rig.now().battle.clock, Clock::Countdown(8));
}

#[test]
fn three_sixes_in_the_phase_that_starts_it_end_only_the_turn() {
    let mut rig = Rig::battle(6);
    rig.end_phase(THREE_SIXES);
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    rig.press(Attacker, "now.countdown", &[]);
    rig.end_phase(&[1]);
    assert_eq!((rig.result(), rig.0.stage().turn, rig.asked()), (None, 2, Defender));
}

#[test]
fn no_die_ends_the_turn_during_it_or_in_sudden_death() {
    let mut rig = running_out().with_points(6, 0);
    for _ in 0..2 {
        has(&rig.denial(Attacker, "chain_of_command.end_turn"), "No die can end the Turn");
        assert!(rig.offers(Attacker, "chain_of_command.interrupt"));
        rig.count_down(QUIET);
    }
}

#[test]
fn two_sixes_give_another_phase_which_counts() {
    let mut rig = called(8, 8);
    rig.count_down(TWO_SIXES);
    rig.count_down(QUIET);
    assert_eq!((rig.asked(), rig.now().battle.clock), (Defender, Clock::Countdown(7)));
}

#[test]
fn three_sixes_from_either_side_end_the_game_and_the_holder_has_3_points() {
    for quiet_phases in 0..2 {
        let mut rig = called(8, 8);
        (0..quiet_phases).for_each(|_| rig.count_down(QUIET));
        rig.count_down(THREE_SIXES);
        assert_eq!(rig.result(), Some(("attacker_major", vec![3, 0])));
    }
}

#[test]
fn it_is_whoever_holds_the_objective_at_the_end_that_wins() {
    let mut rig = called(8, 8);
    rig.count_down(QUIET);
    rig.press(Defender, "more.defender_takes_objective", &[]);
    rig.count_down(&[6, 6, 6, 6, 1]);
    assert_eq!(rig.result(), Some(("defender_major", vec![0, 3])));
}

#[test]
fn its_last_phase_still_needs_three_sixes_and_sudden_death_two() {
    let mut rig = called(8, 5);
    (0..4).for_each(|_| rig.count_down(QUIET));
    rig.count_down(TWO_SIXES);
    rig.count_down(&[6, 5, 4, 3, 2]);
    assert_eq!((rig.result(), &*rig.0.stage().step), (None, "Sudden Death"));
    rig.count_down(TWO_SIXES);
    assert_eq!(rig.result(), Some(("attacker_major", vec![3, 0])));
}

#[test]
fn a_side_at_zero_loses_in_either_stage_even_if_it_holds_the_objective() {
    for more_phases in 0..2 {
        let mut rig = running_out();
        (0..more_phases).for_each(|_| rig.count_down(QUIET));
        let mut rig = rig.with_morale(1, 5);
        rig.press(Defender, "setback_attacker.section_breaks", &[1]);
        assert_eq!(rig.result(), Some(("defender_minor", vec![0, 1])));
    }
}

#[test]
fn a_phase_cannot_be_ended_before_its_dice_are_thrown_or_have_two_throws() {
    let mut rig = called(8, 8);
    rig.end_phase(&[]);
    has(&rig.denial(Defender, "phase.end"), "Throw your Command Dice first");
    rig.press(Defender, "phase.throw", QUIET);
    has(&rig.denial(Defender, "phase.throw"), "thrown already");
}
