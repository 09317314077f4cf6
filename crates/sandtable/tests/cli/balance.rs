//! `sandtable balance`

use serde_json::json;

use crate::desk::has;
use crate::planted::{duel, muster, seeds};

/// Red's mean is 12 + 3.5 `rounds` + `head_start`, and Blue's is 12 + 3.5 `rounds` + 9.
const UNEVEN: &str = "const head_start: 0..400 = 0
before play { if turn == 1 { red.points += head_start; blue.points += 9 } }";

#[test]
fn it_meets_two_targets_with_two_settings() {
    let desk = duel(UNEVEN);
    let line = "balance game rounds=1..12 head_start=0..300 --target points.blue=42 --target points.red=133";
    for seed in seeds(1) {
        let balance = desk.json(&format!("{line} --games 100 --seed {seed}"));
        assert_eq!(balance["found"], json!({ "rounds": 6, "head_start": 100 }), "seed {seed}");
        assert_eq!(balance["confirmation"]["seed"], seed + 1);
        assert_eq!(
            balance["confirmation"]["metrics"]["points.red"]["mean"],
            balance["targets"][1]["mean"]
        );
    }
}

#[test]
fn a_count_of_units_can_be_a_setting_and_a_seats_wins_a_target() {
    let desk = muster();
    desk.edit("game/scenario.toml", "count = 4", "count = 11");
    for seed in seeds(1) {
        let balance = desk.json(&format!(
            "balance game red_levy=0..30 --target wins.red=48% --games 150 --seed {seed}"
        ));
        assert_eq!(balance["found"], json!({ "red_levy": 11 }), "seed {seed}");
    }
}

#[test]
fn a_target_out_of_reach_is_said_to_be_missed_in_every_format() {
    let (desk, line) =
        (duel(""), "balance game rounds=1..5 --target turns=9 points.red=60 --games 20 --seed 1");
    let said =
        ["The nearest is rounds=5, which misses 2 of the 2 targets", "end of the values of rounds"];
    has(&desk.out(&format!("{line} --report balance.html")).replace("\n ", ""), &said);
    has(&desk.read("balance.html"), &[said[0], "--seed 2", "--set rounds=5"]);
    assert_eq!(desk.json(line)["met"], false);
    assert_eq!(desk.csv(line)[1][..3], ["5", "turns", "9.0"]);
}

#[test]
fn values_that_the_rules_refuse_together_are_passed_over() {
    let desk = crate::desk::Desk::new();
    let line = "balance alamo --set turn_limit=1 --set garrison=30 --set units_per_column=1 --games 1 --seed 1";
    let found = desk.json(&format!("{line} minor_victory=10,900 --target turns=1"));
    assert_eq!(found["found"], json!({ "minor_victory": 10 }));
    desk.refuses(
        &format!("{line} minor_victory=900 --target turns=1"),
        &["refuse every set of values"],
    );
}

#[test]
fn what_cannot_be_balanced_is_refused_before_any_game() {
    let desk = duel("");
    for (words, says) in [
        ("ronds=1..5 --target turns=3", "did you mean `rounds`"),
        ("rounds=1..50 --target turns=3", "20"),
        ("rounds=1..3 rounds=4..5 --target turns=3", "given twice"),
        ("rounds=1..99999 --target turns=3", "10,000 values"),
        ("rounds=1..3 --target turns=3 turns=4", "two targets"),
        ("rounds=1..3 --target wins.red=50", "from 0% to 100%"),
        ("rounds=1..3 --target wins.rad=50%", "did you mean `wins.red`"),
    ] {
        desk.refuses(&format!("balance game {words}"), &[says]);
    }
}
