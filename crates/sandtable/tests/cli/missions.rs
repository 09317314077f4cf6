//! The platoon missions, as a user copies, writes and playtests them.

use std::fs;

use crate::desk::{Desk, has, repository};

#[test]
fn a_copy_of_one_mission_is_whole_in_itself_and_plays_as_the_built_in_one() {
    let desk = Desk::new();
    desk.out("new mission-4 mine");
    let rules = fs::read_to_string(repository("library/scenarios/mission/rules.dice")).unwrap();
    assert_eq!(desk.read("mine/rules.dice"), rules);
    assert_eq!(desk.read("mine/scenario.toml").matches("[[missions]]").count(), 1);
    let [copy, built_in] =
        ["mine", "mission-4"].map(|name| desk.csv(&format!("playtest {name} --games 2 --seed 1")));
    assert_eq!(copy, built_in);
    desk.refuses("playtest mission-7", &["no built-in scenario"]);
}

#[test]
fn a_playtest_says_that_it_fights_no_battle_and_ends_as_deployed() {
    let desk = Desk::new();
    let line = "playtest mission --games 3 --seed 1";
    has(&desk.out(line), &["runs only the set-up and the patrol phase", "forward.attacker"]);
    let rows = desk.csv(line);
    assert_eq!(rows.iter().filter(|row| row.iter().any(|cell| cell == "deployed")).count(), 3);
    assert!(rows[0].iter().any(|heading| heading == "point_3_south.defender"));
}

#[test]
fn a_seventh_mission_is_written_as_the_manual_says() {
    let desk = Desk::new();
    let page = fs::read_to_string(repository("docs/writing-missions.md")).unwrap();
    let block = |language| page.split("```").find_map(|it| it.strip_prefix(language)).unwrap();
    desk.out("new mission-6 pocket");
    desk.write("pocket/scenario.toml", block("toml"));
    desk.refuses("check pocket", &["scenario.toml:", "there is no roll called `dug_in_points`"]);
    desk.write("pocket/rules.dice", desk.read("pocket/rules.dice") + block("dice"));
    has(&desk.out("check pocket"), &["is sound"]);
    desk.out("replay pocket --seed 1 --game 0 --map pocket.svg");
    has(&desk.words_in("pocket.svg").join(" "), &["The Pocket", "Jump-Off Point", "Objective"]);
    has(&desk.out("playtest pocket --games 2"), &["The Pocket", "deployed"]);
}
