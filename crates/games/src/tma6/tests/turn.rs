//! The sequence of play, and the end of a battle.

use sandtable_engine::{Play, Scenario, Setup};

use super::rig::*;

#[test]
fn higher_roll_goes_first_and_a_tie_is_rolled_again() {
    let mut game = Scenario::from(musket().load())
        .start(Setup::narrated(1, 0).real_dice([RED, BLUE]))
        .unwrap();
    for face in [4, 4, 2, 3] {
        game.enter_dice(game.dice_wanted()[0].id, &[face]).unwrap();
    }
    assert_eq!((game.stage().turn, &*game.stage().step), (1, "Blue's movement"));
}

#[test]
fn turn_is_magic_movement_shooting_melee_and_the_risk_to_generals() {
    let position = "red wizard 28 34; red archers 34 30; red spearmen 20 30; red general 20 34; blue reserve 34 24; blue reserve 20 24";
    let (mut rig, [wizard, archers, spearmen, general, target, foe]) = table(fantasy(), position);
    rig.give(&[cast(wizard, "haste", archers)])
        .give(&[aim(general, spearmen), aim(spearmen, foe)])
        .give(&[aim(archers, target)]);
    let events = rig.game.take_events();
    let rolls: Vec<_> =
        events.iter().filter_map(|event| Some(event.dice.as_ref()?.roll.as_str())).collect();
    assert_eq!(
        rolls,
        ["roll_off", "roll_off", "casting", "bows", "melee", "melee", "general_killed"]
    );
    assert_eq!((rig.game.stage().turn, &*rig.game.stage().step), (1, "Blue's movement"));
}

#[test]
fn army_that_has_lost_half_its_units_is_beaten() {
    let position =
        "red rank_foot 20 30; blue reserve 20 24; blue reserve 20 22.5; blue reserve 20 21";
    let (mut rig, [foot, targets @ ..]) = table::<4>(musket(), position);
    for target in targets {
        assert_eq!(rig.game.outcome(), None);
        rig.dice("volley", &[6, 6, 6]).until(RED, Shooting).give(&[aim(foot, target)]);
    }
    let outcome = rig.game.outcome().unwrap();
    assert_eq!((outcome.kind, outcome.winners, outcome.points), (0, vec![RED], vec![3, 0]));
    assert_eq!(outcome.text, "Red wins in turn 3. Red lost no units, and Blue 3 units.");
}

#[test]
fn armies_beaten_at_once_draw() {
    let (mut rig, [red, blue]) =
        table(ancients().set("beaten_percent=25"), "red spearmen 20 30; blue spearmen 20 24");
    rig.dice("melee", &[6, 6, 6]).dice("melee", &[6, 6, 6]).moves(&[aim(red, blue)]);
    assert_eq!(rig.game.outcome().map(|it| (it.kind, it.winners)), Some((2, vec![])));
}

#[test]
fn battle_is_drawn_after_twenty_turns_each() {
    let (mut rig, [_]) = table(ancients(), "red spearmen 20 30");
    for _ in 0..40 {
        assert_eq!(rig.game.outcome(), None);
        rig.give(&[]);
    }
    assert_eq!((rig.game.outcome().unwrap().kind, rig.metric("turns")), (2, 20));
}
