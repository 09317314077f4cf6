//! What the prompts and the log tell the players.

use sandtable_engine::{Act, Play, Viewer, Weight};
use sandtable_table::Angle;

use super::rig::*;

/// The log, without what only those who ask for every throw are shown.
fn story(rig: &Rig) -> String {
    let events = rig.game.events(Viewer::Spectator).into_iter();
    events.filter(|it| it.weight > Weight::Detail).map(|it| format!("{}\n", it.text)).collect()
}

#[track_caller]
fn has(text: &str, words: &str) {
    assert!(text.contains(words), "{text}");
}

#[test]
fn each_side_is_told_how_it_wins_as_it_sets_up() {
    let mut rig = Rig::before_set_up();
    assert!(rig.is_asked(TexianDeployment, NORTH));
    has(&rig.game.prompt(NORTH).unwrap().text, "you win at 50 casualty markers");
    assert!(rig.is_asked(MexicanDeployment, COS));
    has(&rig.game.prompt(COS).unwrap().text, "You win by taking flags and killing Heroes.");
}

#[test]
fn column_is_told_of_ladders_and_flags_until_it_has_raised_one_and_taken_one() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(24, 9));
    let mut asked = |to| {
        assert!(rig.script("column_move", &[6, 6, 6]).is_asked(MexicanMove, COS));
        let text = rig.game.prompt(COS).unwrap().text;
        rig.order(MexicanMove, COS, [go(&[man], to)]).end_turn();
        text.trim_start_matches("Move: each figure may go 18 inches.").to_owned()
    };
    assert_eq!(asked(top(24, 10)), " Take the flags. Tap a wall's top to raise ladders.");
    assert_eq!(asked(at(28, 20)), " Take the flags.");
    asked(at(28, 28));
    assert_eq!(asked(at(28, 28)), "");
}

#[test]
fn story_tells_of_ladders_and_of_guns_that_move() {
    let mut rig = Rig::new();
    let (man, gun) =
        (rig.put(Regular, COS, at(24, 9)), rig.manned(LIGHT_GUN, NORTH, 2, at(30, 20)));
    let turn = Act::Move { pieces: vec![gun], to: at(30, 20), facing: Some(Angle::degrees(180)) };
    rig.order(TexianMove, NORTH, [turn]).march([2, 2, 2], &[man], top(24, 10));
    has(&story(&rig), "North: 1 gun moves or turns.");
    has(&story(&rig), "Cos: 1 man moves, 1 ladder goes up");
}

#[test]
fn story_tells_of_what_was_tried_and_failed() {
    let mut rig = Rig::with(&[("door_men", "1")]);
    rig.put(Regular, COS, at(34.5, 14));
    rig.put(Regular, DUQUE, at(22.5, 32));
    rig.end_turn();
    has(&story(&rig), "Cos fails to breach the door of the sickroom with 1 man.");
    has(&story(&rig), "Duque fails to man the light gun.");
}
