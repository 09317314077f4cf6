//! Rules with a slip in them: refused in a new game and in the labs, and no bar to a saved game.

use sandtable_server::protocol::*;
use serde_json::{Value, json};

use crate::helpers::*;

const SAVED: &str = include_str!("../data/alamo-file1-save1-state1.sandtable");

/// What is replaced in the rules, by what, and any setting.
const SLIPS: [(&str, &str, Option<&str>); 5] = [
    (
        "return column_move_dice of d6",
        "return match d6 { 2-5 => 1/2D6 + D666 / 99, _ => highest(d20, d20) }",
        None,
    ),
    (
        "return column_move_dice of d6",
        "let hits = column_move_dice of d6 >= 4\nreturn 9 + hits",
        None,
    ),
    ("return d6 >= bowie_needs", "return 10d6 >= 4", None),
    ("const musket_range", "const musket_rnage = 12\nconst musket_range", Some("musket_rnage")),
    ("const musket_range", "const nerve = 12\nconst musket_range", Some("nerve")),
];

#[test]
fn a_saved_game_with_a_slip_in_its_rules_is_played_on() {
    let club = Club::open();
    for (old, new, setting) in SLIPS {
        let mut file: Value = serde_json::from_str(SAVED).unwrap();
        let rules = file["charter"]["rules"].as_str().unwrap().replacen(old, new, 1);
        assert!(rules.contains(new));
        file["charter"]["rules"] = rules.into();
        let settings = file["charter"]["settings"].as_array_mut().unwrap();
        settings.extend(setting.map(|name| json!({"name": name, "value": "20"})));

        let game: Created = club.import(&file.to_string()).json();
        let mut player = club.join(&game.id, &all_tokens(&game));
        assert_eq!(player.table.status.trouble, None, "{new}");
        player.does(Action::Pause { paused: false });
        player.take_over_all();
        let turn = player.turn();
        player.play_until(|it| it.turn() > turn);
    }
}

#[test]
fn the_playtest_lab_refuses_a_change_that_touches_nothing() {
    let club = Club::open();
    let rules = format!("{RULES}\nconst nerve = 2\nroll morale() {{ return d6 >= nerve }}");
    let nerve = |value| json!([{"name": "nerve", "value": value}]);
    for (question, settings) in [
        (json!({"kind": "compare", "across_bots": false}), json!([])),
        (json!({"kind": "playtest"}), nerve("3")),
        (json!({"kind": "sweep", "over": nerve("1..3")}), json!([])),
    ] {
        let run = json!({"scenario": "alamo", "settings": settings, "edits": {"rules": rules},
            "question": question, "bots": [], "games": 1});
        club.post("/api/playtests", &run).problem(422, "never uses the const `nerve`");
    }
    let detail: ScenarioDetail =
        club.post("/api/scenarios/alamo", &json!({"edits": {"rules": rules}})).json();
    assert!(detail.info.rules.settings.iter().all(|offered| offered.name != "nerve"));
}

#[test]
fn the_odds_lab_takes_the_conditions_that_it_suggests() {
    let club = Club::open();
    for (text, chance, p) in [
        ("d4", "value >= 3", 0.5),
        ("d4 == 1", "value", 0.25),
        ("enum Face { miss, hit }\nroll main() { return pick(miss, hit) }", "value == miss", 0.5),
        ("const value = 4\nroll main() { return d4 }", "result >= value", 0.25),
    ] {
        let solved: Solution =
            club.post("/api/lab/solve", &json!({"text": text, "chance": chance})).json();
        assert_eq!(solved.chance, Some(p), "{chance}");
    }
}
