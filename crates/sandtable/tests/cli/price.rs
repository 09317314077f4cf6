//! `sandtable price`

use serde_json::{Value, json};

use crate::desk::{Desk, has};
use crate::planted::{covers, duel, muster, seeds};

/// The planted armies have 12 dice for their 100 points.
const A_DIE: f64 = 100.0 / 12.0;

#[test]
fn planted_costs_are_recovered_and_equal_armies_are_even() {
    let (desk, mut covered, mut fair) = (muster(), 0, 0);
    for seed in seeds(1) {
        let priced = desk.json(&format!("price game --only pray --seed {seed}"));
        for (name, dice) in [("levy", 1.0), ("pair", 2.0), ("giant", 4.0), ("pray", 3.0)] {
            let cost = &priced["costs"][name];
            assert!(
                (cost["mean"].as_f64().unwrap() / (dice * A_DIE) - 1.0).abs() < 0.2,
                "{name}: {cost}"
            );
            covered += usize::from(covers(cost, dice * A_DIE));
        }
        has(
            &priced["findings"].to_string(),
            &["Too cheap: Pair (now 10", "Too dear: Levy (now 10"],
        );
        fair +=
            priced["pairings"].as_array().unwrap().iter().filter(|it| it["fair"] == true).count();
    }
    let runs = seeds(1).count();
    println!(
        "in {runs} runs, {covered} of {} intervals held the truth, and {fair} of {} pairings were fair",
        4 * runs,
        10 * runs
    );
    assert!(covered >= 3 * runs && fair >= 8 * runs);
}

#[test]
fn a_type_with_no_cost_stays_in_every_army() {
    let desk = muster();
    desk.edit("game/scenario.toml", "cost = 40\n", "");
    desk.edit(
        "game/rules.dice",
        "game { play();",
        "game { for s in sides { s.points += 1 / count(u in reserves(s): u.throws == 4) }; play();",
    );
    let names =
        |priced: Value| Vec::from_iter(priced["costs"].as_object().unwrap().keys().cloned());
    assert_eq!(names(desk.json("price game --games 200 --seed 1")), ["levy", "pair"]);
    desk.refuses(
        "price game --games 200 --seed 1 --only levy,giant",
        &["divides by zero", "the armies were drawn at random"],
    );
}

#[test]
fn it_has_every_format_and_is_the_same_on_any_threads() {
    let (desk, line) = (muster(), "price game --games 200 --seed 1");
    let text = desk.out(&format!("{line} --threads 1 --report price.html"));
    assert_eq!(text, desk.out(&format!("{line} --threads 3")));
    has(&text, &["Fair costs, in points: Levy", "Equal armies"]);
    has(&desk.read("price.html"), &["Fair costs, in points: Levy", "Equal armies"]);
    assert_eq!(desk.csv(line)[3][..3], ["giant", "troop", "40"]);
}

#[test]
fn drawn_armies_play_where_units_have_places_leaders_and_nations() {
    for name in ["brigade", "frigates", "warband"] {
        let priced = Desk::new().json(&format!("price {name} --games 2 --seed 1"));
        assert_eq!((&priced["games"], &priced["costs"]), (&json!(2), &json!({})), "{name}");
        has(&priced["findings"].to_string(), &["No costs can be given"]);
    }
}

#[test]
fn what_cannot_be_priced_is_refused_with_the_reason() {
    Desk::new().refuses("price alamo", &["cannot be priced", "written as text"]);
    Desk::new().refuses("price shootout-six_gangs", &["two sides"]);
    duel("").refuses("price game", &["from 2 to 60 troop types"]);
    muster().refuses("price game --only levvy", &["did you mean `levy`"]);
    muster().refuses("price game --measure turns", &["wins alone"]);
}
