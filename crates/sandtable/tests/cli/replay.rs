//! `replay`

use serde_json::Value;

use crate::desk::{Desk, has};

const SHORT: &str = "replay alamo --seed 1 --game 2 --set turn_limit=5";

fn events(story: &Value) -> Vec<Value> {
    story["events"].as_array().unwrap().clone()
}

#[test]
fn a_replay_is_the_game_that_the_playtest_played() {
    let (desk, series) = (Desk::new(), "alamo --seed 3 --set garrison=120 --bots texian=random");
    let rows = desk.csv(&format!("playtest {series} --games 3"));
    let story = desk.json(&format!("replay {series} --game 2"));
    assert_eq!(story["outcome"], rows[3][1]);
    for (name, value) in rows[0].iter().zip(&rows[3]).skip(2) {
        assert_eq!(story["metrics"][name].to_string(), *value, "{name}");
    }
    let text = desk.out(&format!("replay {series} --game 2"));
    has(&text, &["Game 2 of seed 3.", "Setting up", "Turn 1", story["result"].as_str().unwrap()]);
}

#[test]
fn flags_choose_how_much_is_told() {
    let desk = Desk::new();
    let all = events(&desk.json(&format!("{SHORT} --dice")));
    let weighing = |weights: &[&str]| -> Vec<Value> {
        all.iter()
            .filter(|event| weights.iter().any(|&it| event["weight"] == it))
            .cloned()
            .collect()
    };
    assert!(!weighing(&["detail"]).is_empty() && !weighing(&["story"]).is_empty());
    assert_eq!(events(&desk.json(SHORT)), weighing(&["story", "headline"]));
    assert_eq!(events(&desk.json(&format!("{SHORT} --headlines"))), weighing(&["headline"]));
    assert_eq!(desk.csv(&format!("{SHORT} --dice")).len(), all.len() + 1);

    let thrown = all.iter().find(|event| event["dice"]["roll"] == "column_move").unwrap();
    let faces = thrown["dice"]["faces"].to_string().replace(',', " ");
    let told = format!("{} {faces}", thrown["text"].as_str().unwrap());
    has(
        &desk.out(&format!("{SHORT} --dice")),
        &[&told, "Result: unfinished", "stopped after turn 5"],
    );
}

#[test]
fn the_umpire_tells_the_secrets() {
    let (desk, line) = (Desk::new(), format!("{SHORT} --set bowie_needs=7"));
    assert!(events(&desk.json(&line)).iter().any(|event| event["secret"] == "texian"));
    has(&desk.out(&line), &["(Secret:"]);
}

#[test]
fn a_map_shows_the_turn_asked_for() {
    let desk = Desk::new();
    for (flags, title) in [
        ("--turn 0", "the deployment"),
        ("--turn 3 --zoom 20,0,56.5,48", "the end of turn 3"),
        ("", "the end of turn 5"),
    ] {
        assert_eq!(desk.out(&format!("{SHORT} --map map.svg {flags}")), "");
        let words = desk.words_in("map.svg");
        assert!(words[0].ends_with(title), "{}", words[0]);
        has(&words.join("|"), &["Game 2 of seed 1.", "|Chapel|", "|Morales|", "|Gate|"]);
        if flags == "--turn 0" {
            has(&words.join("|"), &["|Crockett|"]);
        }
        assert_eq!(words.contains(&"72″".to_owned()), !flags.contains("--zoom"));
    }
}

#[test]
fn a_turn_or_a_zoom_that_the_game_does_not_have_is_refused() {
    let desk = Desk::new();
    desk.refuses(
        &format!("{SHORT} --map a.svg --turn 6"),
        &["has no turn 6", "the deployment, to 5"],
    );
    desk.refuses(&format!("{SHORT} --map a.svg --zoom -9,0,-1,9"), &["the table runs from 0,0"]);
    assert!(!desk.path("a.svg").exists());
}

#[test]
fn a_users_words_cannot_become_markup_or_formulas() {
    let (desk, name) = (Desk::with_copy(), "=1+1 <&>");
    desk.edit("mine/scenario.toml", "name = \"Cos\"", &format!("name = \"{name}\""));
    let line = "replay mine --seed 1 --set turn_limit=1";
    desk.out(&format!("{line} --map map.svg"));
    assert!(desk.words_in("map.svg").contains(&name.to_owned()));
    let cells = desk.csv(&format!("{line} --dice")).concat();
    assert!(cells.iter().any(|cell| cell.starts_with("'=1+1")));
    assert!(!cells.iter().any(|cell| cell.starts_with('=')));
}
