//! Results typed in, dice left to the seed, and luck, on the toy race.

use sandtable_engine::{Play, Scenario, Seat, Setup, ThrowRank, Thrown, Viewer};
use serde_json::{Value, json};

use crate::helpers::{BLUE, RED, give, load, refusal, throw};
use crate::race::{RULES, Race, bid};

fn scenario(rules: &str) -> Scenario {
    load::<Race>("race", rules, &[]).unwrap().into()
}

/// Red's bid of 2 and Blue's of 1 wait for the dice of these seats.
fn halted(scenario: &Scenario, real: &[Seat]) -> Box<dyn Play> {
    let mut game = scenario.start(Setup::narrated(1, 0)).unwrap();
    game.set_real_dice(real);
    give(&mut *game, RED, bid(2));
    give(&mut *game, BLUE, bid(1));
    game
}

fn run_of(game: &dyn Play, seat: Seat) -> Thrown {
    let mut throws = game.events(Viewer::Umpire).into_iter().filter_map(|event| event.dice.clone());
    throws.find(|dice| dice.roll == "run" && dice.seat == seat).unwrap()
}

#[test]
fn a_result_is_taken_only_if_the_dice_can_give_it() {
    let mut game = halted(&scenario(RULES), &[RED]);
    let (before, id) = (game.save(), game.dice_wanted()[0].id);
    // A 6 always earns one more die, so 6 is within the range but cannot be the result.
    for result in [&[0][..], &[6], &[13], &[], &[3, 3]] {
        assert_eq!(refusal(game.enter_result(id, result)), "Those dice cannot give that result.");
    }
    assert_eq!(game.save(), before);
    game.enter_result(id, &[12]).unwrap();
    let (red, blue) = (run_of(&*game, RED), run_of(&*game, BLUE));
    assert_eq!((red.result, red.faces, red.real, blue.real), (vec![12], vec![], true, false));
}

#[test]
fn a_result_cannot_overrule_faces_or_be_forged_in_a_save() {
    let scenario = scenario(RULES);
    let mut game = halted(&scenario, &[RED]);
    throw(&mut *game, "run", &[6, 1]);
    assert!(
        refusal(game.enter_result(game.dice_wanted()[0].id, &[2])).contains("the rest of them")
    );

    let mut game = halted(&scenario, &[RED, BLUE]);
    game.enter_result(game.dice_wanted()[0].id, &[2]).unwrap();
    let mut saved: Value = serde_json::from_str(&game.save()).unwrap();
    saved["halted"]["entries"][0]["result"] = json!([99]);
    let mut game = scenario.resume(&saved.to_string()).unwrap();
    throw(&mut *game, "run", &[1]);
    assert_eq!(game.dice_wanted()[0].seat, RED, "he is asked again");
}

#[test]
fn dice_that_are_sure_to_be_wanted_can_be_entered_together() {
    let rules = "const flaw = 0\nroll charm() { return d6 }\nroll run(dice: 1..3) { return dice of d6 + d4 }";
    let mut game = halted(&scenario(rules), &[RED]);
    let id = game.dice_wanted()[0].id;
    assert_eq!(refusal(game.enter_dice(id, &[1, 1, 1, 1])), "That is 4 dice; the roll takes 3.");
    assert_eq!(refusal(game.enter_dice(id, &[5, 5, 5])), "A die with 4 sides cannot show 5.");
    game.enter_dice(id, &[5, 5, 4]).unwrap();
    assert_eq!(run_of(&*game, RED).result, [14]);
}

#[test]
fn the_seed_finishes_a_throw_and_keeps_what_was_typed() {
    let mut game = halted(&scenario(RULES), &[RED, BLUE]);
    throw(&mut *game, "run", &[6, 1]);
    throw(&mut *game, "run", &[3]);
    game.throw_for(RED).unwrap();
    let (red, blue) = (run_of(&*game, RED), run_of(&*game, BLUE));
    assert_eq!((&red.faces[..2], red.faces.len(), red.real), (&[6, 1][..], 3, false));
    assert_eq!((blue.faces, blue.real), (vec![3], true));
    assert_eq!(game.real_dice(), [RED, BLUE], "it is for one order only");
}

#[test]
fn a_seat_takes_up_real_dice_only_with_the_next_order() {
    let mut game = halted(&scenario(RULES), &[RED]);
    game.set_real_dice(&[RED, BLUE]);
    throw(&mut *game, "run", &[1, 1]);
    assert!(game.dice_wanted().is_empty() && !run_of(&*game, BLUE).real);
    give(&mut *game, RED, bid(1));
    give(&mut *game, BLUE, bid(1));
    assert_eq!(game.dice_wanted().len(), 2);
}

#[test]
fn a_throws_fortune_is_its_rank_among_the_exact_odds() {
    let scenario = scenario(
        "const flaw = 0\nroll charm() { return d6 }\nroll run(dice: 1..3) { return dice of d6 }",
    );
    let mut game = halted(&scenario, &[RED, BLUE]);
    throw(&mut *game, "run", &[1, 2]);
    throw(&mut *game, "run", &[6]);
    // Of 36 throws, 1 is worse than a 3 and 33 are better.
    assert_eq!(scenario.ranking(&run_of(&*game, RED)).unwrap().edge, -888_889);
    // A die's edges are 1, 3 and 5 sixths either way, whose squares have a mean of 35/108.
    let (counts, expected) = ("total".to_owned(), 3_500_000);
    let six =
        ThrowRank { edge: 833_333, variance: 324_074, counts, got: 6, expected, opposed: false };
    assert_eq!(scenario.ranking(&run_of(&*game, BLUE)), Some(six));
}
