//! `roll`

use serde_json::{Value, json};

use crate::desk::{Desk, has, near};

fn faces(handful: &Value) -> Vec<i64> {
    serde_json::from_value(handful["faces"].clone()).unwrap()
}

#[test]
fn the_dice_shown_are_those_that_gave_the_result() {
    let (desk, line) = (Desk::new(), "roll '4d6kh3 + 2d8' --seed 5");
    let throw = desk.json(line);
    let (sixes, eights) = (faces(&throw["dice"][0]), faces(&throw["dice"][1]));
    assert_eq!((sixes.len(), eights.len(), &throw["dice"][1]["sides"]), (4, 2, &json!(8)));
    let total = sixes.iter().chain(&eights).sum::<i64>() - sixes.iter().min().unwrap();
    assert_eq!(throw["value"], total);

    let spaced = |faces: &[i64]| faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    let dice = format!("4d6: {} 2d8: {}", spaced(&sixes), spaced(&eights));
    has(&desk.out(line), &["seed 5", &dice, &format!("Result: {total}")]);
    let all = format!("{} {}", spaced(&sixes), spaced(&eights));
    assert_eq!(desk.csv(line), [["value", "dice"], [&total.to_string(), &all]]);
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_same_throw_again() {
    let desk = Desk::new();
    let first = desk.json("roll 30d100");
    assert_eq!(desk.json(&format!("roll 30d100 --seed {}", first["seed"])), first);
    assert_ne!(desk.json("roll 30d100")["dice"], first["dice"]);
    has(&desk.run("roll d6 --format csv").err, &["The seed is"]);
}

#[test]
fn a_tally_is_shaped_as_odds_are_and_comes_near_them() {
    let (desk, line) =
        (Desk::new(), "roll alamo.cannon gun=light scrum=true --times 60000 --seed 1");
    let (tally, odds) = (desk.json(line), desk.json("odds alamo.cannon gun=light scrum=true"));
    let outcomes = |answer: &Value| answer["outcomes"].as_array().unwrap().clone();
    assert_eq!(
        (outcomes(&tally).len(), &tally["times"], &tally["cut"]),
        (6, &json!(60000), &json!(0.0))
    );
    for (thrown, solved) in outcomes(&tally).iter().zip(outcomes(&odds)) {
        assert_eq!(thrown["value"], solved["value"]);
        near(&thrown["p"], thrown["count"].as_f64().unwrap() / 60000.0);
        assert!((thrown["p"].as_f64().unwrap() - 1.0 / 6.0).abs() < 0.01);
    }
    assert!((tally["mean"]["kills"].as_f64().unwrap() - 2.0).abs() < 0.02);
    has(&desk.out(line), &["Thrown 60,000 times with seed 1.", "kills share at least at most"]);
    assert_eq!(desk.csv(line)[0], ["kills", "friendly", "p", "count"]);
}

#[test]
fn a_tallys_spread_is_that_of_its_outcomes() {
    let tally = Desk::new().json("roll 'd2 == 1' --times 10 --seed 3");
    let share = tally["mean"].as_f64().unwrap();
    assert!(share > 0.0 && share < 1.0);
    near(&tally["sd"], (share * (1.0 - share)).sqrt());
}

#[test]
fn too_many_dice_to_read_or_to_keep_are_not_dropped_in_silence() {
    let desk = Desk::new();
    has(&desk.out("roll 2000d6"), &["and 1500 more"]);
    assert_eq!(faces(&desk.json("roll 2000d6")["dice"][0]).len(), 2000);
    desk.refuses("roll '11 of 100000d6'", &["too many dice to show", "--times 1"]);
    has(&desk.out("roll 7"), &["none", "Result: 7"]);
}

#[test]
fn a_throw_that_fails_names_its_seed() {
    let line = "roll '6 / (d2 - 1)' --times 100 --seed 9";
    Desk::new().refuses(line, &["divides by zero", "expression:1:", "seed 9"]);
}

const SECOND_CHANCE: &str = "roll again(dice: pool = 3d6) {
    me wants most result
    let again = ask me for any of dice, \"Which go again?\"
    return reroll(dice, again)
}";

#[test]
fn choices_are_made_in_the_best_way_and_shown() {
    let desk = Desk::new();
    desk.write("again.dice", SECOND_CHANCE);
    let throw = desk.json("roll again.dice --seed 5");
    let low = faces(&throw["dice"][0]).into_iter().filter(|&face| face <= 3).count();
    assert!(low > 0 && faces(&throw["dice"][1]).len() == low);
    assert_eq!(throw["choices"][0]["answer"].as_str().unwrap().split(' ').count(), low);
    has(&desk.out("roll again.dice --seed 5"), &["me: Which go again?"]);

    has(
        &desk.out("odds again.dice --exact"),
        &["exactly 51/4", "and 32 more, which `--play` lists"],
    );
    has(&desk.out("odds again.dice --play"), &["3 6 6 3 4 4 4 none"]);
    let odds = desk.json("odds again.dice dice=d4+d8");
    assert_eq!((&odds["arguments"]["dice"], &odds["mean"]), (&json!("1d4+1d8"), &json!(8.5)));
    assert!(odds["play"][0]["rows"].as_array().unwrap().contains(&json!(["3(d4) 3(d8)", "3(d8)"])));
    assert_eq!(
        desk.csv("odds again.dice dice=d2 --play")[1][1..],
        ["me", "Which go again?", "1", "1"]
    );
    has(&desk.out("list again.dice"), &["dice=3d6 a pool"]);
}
