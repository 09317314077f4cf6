//! What each command does with a game that is written as text.

use serde_json::json;

use crate::desk::{Desk, has};

const SCENARIO: &str = r#"table = [24, 24]
scenario = { format = 1, game = "rules.dice", title = "Drill" }
sides.red.units = [{ name = "Ann", at = [5, 20] }]
sides.blue.units = [{ name = "Bob", at = [5, 4] }]"#;

const RULES: &str = "const bad_turn: 0..9 = 9
unit Man { shown steps = 0 }
game { repeat 4 { play() }; win most(s in sides: sum(u in units_of(s): u.steps)) }
turn play() {
    for s in sides { ask s to march() or faint() }
}
action march(u: my Man) { u.steps += stride(u) + d6 + 0 / (turn - bad_turn) }
action faint(u: my Man) { needs u.steps < 0 }
total stride(u: Man) = 1
## Downhill.
modify stride: +1 if u.steps < 0
";

fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("drill")).unwrap();
    desk.write("drill/scenario.toml", SCENARIO);
    desk.write("drill/rules.dice", RULES);
    desk
}

#[test]
fn a_playtest_counts_each_action_and_names_those_never_used() {
    let (desk, line) = (desk(), "playtest drill --games 3 --seed 1");
    let rules = desk.json(line)["rules"].clone();
    let of = |name| rules.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    assert_eq!(*of("march"), json!({ "name": "march", "text": "March", "times": 24, "games": 3 }));
    assert_eq!(of("faint")["times"], 0);
    has(&desk.out(line), &["The bots never used", "“Faint”", "“Stride, +1: Downhill”"]);
}

#[test]
fn a_fault_names_its_line_its_turn_and_a_command_that_meets_it_again() {
    let desk = desk();
    for (line, flags) in [
        (
            "playtest drill --games 2 --first-game 5 --set bad_turn=3 --bots red=random",
            "--game 5 --set bad_turn=3 --bots red=random",
        ),
        ("compare drill bad_turn=3 --games 2", "--set bad_turn=3"),
        ("sweep drill bad_turn=9,8,7,6,3 --games 2", "--set bad_turn=3"),
        ("check drill --set bad_turn=3", "--set bad_turn=3 --bots red=random --bots blue=random"),
        ("fit drill --games 2 --set bad_turn=3", "--set bad_turn=3"),
    ] {
        let says = ["divides by zero", "drill/rules.dice:7:", "on turn 3"];
        let error = desk.run(line).err;
        has(&error, &says);
        let (fault, command) = error.split_once("to see what led up to it: sandtable ").unwrap();
        has(command, &["replay drill --seed", flags]);
        let again = desk.run(command.trim());
        assert_eq!(again.status, Some(1), "{command}");
        has(fault, &[&again.err]);
    }
}

#[test]
fn a_fit_that_finds_nothing_better_leaves_the_present_weights() {
    let (desk, line) = (desk(), "fit drill --games 8 --seed 1");
    desk.write("drill/rules.dice", format!("{RULES}style steady {{ caution = 77 }}"));
    has(&desk.out(line), &["The present weights stand", "caution = 77"]);
    let found = desk.json(line);
    assert_eq!((&found["better"], &found["weights"]["caution"]), (&json!(false), &json!(77)));
    let help = desk.out("fit --help");
    assert!(!help.contains("--measure") && !help.contains("--bots"), "{help}");
}

#[test]
fn check_says_the_same_in_every_format_and_in_the_rules_own_words() {
    let desk = desk();
    let mut unmet: Vec<String> =
        serde_json::from_value(desk.json("check drill")["unmet"].clone()).unwrap();
    let rows = desk.csv("check drill");
    assert_eq!(rows[0][5..], ["examples", "games", "unfinished", "unmet"]);
    assert_eq!(rows[1][5..], ["0", "14", "0", &unmet.join("; ")]);
    unmet.sort();
    assert_eq!(unmet, ["Faint", "Stride, +1: Downhill"]);
}

#[test]
fn new_copies_a_folder_of_ones_own_with_the_files_that_it_uses() {
    let desk = desk();
    desk.write("drill/rules.dice", "use manual");
    desk.write("drill/manual.dice", RULES);
    desk.write("drill/old.html", "a report");
    has(&desk.out("new drill copy"), &["sandtable playtest copy"]);
    assert_eq!(desk.read("copy/manual.dice"), RULES);
    assert_eq!(std::fs::read_dir(desk.path("copy")).unwrap().count(), 3);
    desk.refuses("new drill copy", &["is already there"]);
}

#[test]
fn odds_says_where_those_of_an_action_are() {
    let (desk, says) = (desk(), ["an action's odds", "sandtable serve"]);
    has(&desk.run("odds starter").err, &says);
    desk.refuses("odds starter.fire", &says);
    desk.refuses("odds drill", &says);
    assert_eq!(desk.run("odds starter.pool_and_save.shoot").err, "");
}

#[test]
fn a_map_names_each_piece_and_gives_its_marks() {
    let desk = desk();
    desk.out("replay drill --seed 1 --map drill.svg");
    has(&desk.words_in("drill.svg").join(" "), &["Ann steps", "Bob steps"]);
}
