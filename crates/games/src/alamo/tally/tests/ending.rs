use sandtable_engine::{Outcome, Seat};

use super::rig::Phone;

/// The outcome's key, and the outcome.
fn declare(phone: &mut Phone) -> (String, Outcome) {
    let outcome = phone.next().play.outcome().expect("a result");
    (phone.scenario.about().outcomes[outcome.kind].key.clone(), outcome)
}

#[test]
fn texians_win_a_minor_victory_at_50_markers_and_a_major_at_75() {
    let levels =
        [(49, "texian_defeat"), (50, "texian_minor"), (74, "texian_minor"), (75, "texian_major")];
    for (markers, level) in levels {
        let mut phone = Phone::at_dawn(&[]);
        phone.set("markers.duque", 40).set("markers.romero", markers - 40).storm().reserves();
        let (key, outcome) = declare(&mut phone);
        assert_eq!((key.as_str(), outcome.winners.contains(&Seat(0))), (level, markers >= 50));
    }
}

#[test]
fn play_goes_on_while_a_flag_flies_or_a_hero_lives() {
    for slip in [2, 5] {
        let mut phone = Phone::at_dawn(&[]);
        phone.storm().press(&format!("mend=mend slip={slip}")).reserves().next();
        assert_eq!((phone.play.stage().turn, phone.count("vp.cos")), (2, 7));
    }
}

#[test]
fn last_turn_is_finished_markers_included() {
    let mut phone = Phone::at_dawn(&["minor_victory=1"]);
    phone.storm().press("dead.duque=15").reserves();
    assert!(phone.play.outcome().is_none());
    assert_eq!(
        declare(&mut phone).1.text,
        "The Alamo falls on turn 1, at a cost of 1 marker: a Texian minor victory. Among the \
         columns, Cos wins with 8 points."
    );
    phone.says("Texian minor victory\n").says("Cos wins\n");
}

#[test]
fn flags_and_heroes_score_their_points_but_not_a_hero_shot_by_his_friends() {
    let mut phone = Phone::at_dawn(&["flag_points=2", "hero_points=5"]);
    phone.press("flag=romero flag=4").press("hero=duque hero=0").press("hero=texians hero=2");
    let points = ["vp.cos", "vp.duque", "vp.romero", "vp.morales"].map(|key| phone.count(key));
    assert_eq!(points, [0, 5, 2, 0]);
    let fallen = phone.scene().prizes.into_iter().filter(|prize| prize.fallen);
    let fallen: Vec<_> = fallen.map(|prize| format!("{}: {}", prize.name, prize.text)).collect();
    assert_eq!(fallen, ["Chapel: Romero", "Travis: Duque", "Crockett: killed"]);
    phone.refuses("flag=cos flag=4", "not one of the choices");
}

#[test]
fn columns_level_on_points_are_split_by_fewer_markers_or_else_share() {
    for (markers, winners) in [(3, vec![Seat(2)]), (2, vec![Seat(1), Seat(2)])] {
        let mut phone = Phone::at_dawn(&[]);
        phone.storm().set("vp.duque", 8).set("markers.cos", markers).set("markers.duque", 2);
        assert_eq!(declare(phone.reserves()).1.winners, winners);
    }
}

#[test]
fn after_five_turns_with_nothing_reported_the_players_are_told_that_they_may_stop() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=1");
    for _ in 0..5 {
        assert!(!phone.reserves().words().contains("may agree to stop"));
        phone.next();
    }
    phone.reserves().says("Nothing has been reported for 5 turns").press("turn=stop");
    assert_eq!(declare(&mut phone).0, "assault_failed");
}

#[test]
fn markers_still_decide_a_game_that_is_stopped() {
    let mut phone = Phone::at_dawn(&[]);
    phone.set("markers.cos", 50).reserves().press("turn=stop").press("turn=play_on").next();
    assert_eq!(declare(phone.reserves().press("turn=stop")).0, "texian_minor");
}
