//! The Alamo's tally, which is cut from the Alamo's own folder.

use std::fs;

use crate::desk::{Desk, has, repository};

#[test]
fn the_tally_has_the_alamos_settings_and_rolls() {
    let desk = Desk::new();
    has(&desk.out("list"), &["alamo-tally", "The Alamo on a real table"]);
    let [battle, tally] = ["list alamo", "list alamo-tally"].map(|line| desk.json(line));
    assert_eq!(battle["settings"], tally["settings"]);
    let odds = desk.json("odds alamo-tally.reserves --set reserve_needs=4");
    assert_eq!(odds["outcomes"][0]["p"], 0.5);
}

#[test]
fn a_copy_of_the_tally_is_a_whole_folder() {
    let desk = Desk::new();
    has(&desk.out("new alamo-tally club"), &["sandtable serve club"]);
    let rules = fs::read_to_string(repository("library/scenarios/alamo/rules.dice")).unwrap();
    assert_eq!(desk.read("club/rules.dice"), rules);
    desk.edit("club/scenario.toml", "the granary", "the powder store");
    has(&desk.out("check club --set minor_victory=40"), &["is sound"]);
    desk.edit("club/scenario.toml", "may_be_ill", "may_be_il");
    desk.refuses("check club", &["club/scenario.toml:", "did you mean `may_be_ill`?"]);
}

#[test]
fn whoever_would_playtest_the_tally_is_sent_to_the_alamo() {
    let desk = Desk::new();
    for line in [
        "playtest alamo-tally",
        "replay alamo-tally --seed 1",
        "compare alamo-tally garrison=150",
        "sweep alamo-tally garrison=150,160",
    ] {
        desk.refuses(line, &["only keeps the score", "Playtest `alamo` instead"]);
    }
}
