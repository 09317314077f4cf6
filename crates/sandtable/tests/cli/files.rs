//! `list`, `new` and `check`.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, has, repository};

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

#[test]
fn everything_in_the_library_is_built_in_and_sound() {
    let desk = Desk::new();
    let (list, text, csv) = (desk.json("list"), desk.out("list"), desk.csv("list"));
    let folders = ["library/scenarios", "library/shooting"].map(repository);
    let files: Vec<_> = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).collect();
    let built_in = list["built_in"].as_array().unwrap();
    assert_eq!(built_in.len(), csv.len() - 1);
    for name in built_in.iter().map(|item| item["name"].as_str().unwrap()) {
        has(&text, &[name]);
        has(&desk.out(&format!("check {name}")), &["is sound"]);
    }
    for file in files {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_eq!(
            named(&list["built_in"], name)["kind"],
            if path.is_dir() { "scenario" } else { "dice" }
        );
    }
    has(&text, &["shoot(dice, needs, save)"]);
}

#[test]
fn a_scenario_lists_its_seats_bots_results_settings_and_rolls() {
    let desk = Desk::new();
    has(
        &desk.out("list alamo"),
        &[
            "morales mexican Morales",
            "mexican=random",
            "assault_failed",
            "figure_turns",
            "minor_victory=50 0..10000 printed",
            "Roll alamo.musket (printed) gives kills, friendly",
            "quality=texian One of crockett, tennessean, texian, mexican.",
        ],
    );
    let list = desk.json("list alamo");
    assert_eq!(named(&list["settings"], "promote_officers")["value"], false);
    assert_eq!(named(&list["settings"], "garrison")["source"], "house");
    assert_eq!(named(&list["seats"], "cos")["side"], "mexican");
    assert!(desk.csv("list alamo").iter().any(|row| row[..3] == ["bot", "texian", "random"]));
    assert_eq!(desk.json("list alamo.musket"), list);
    desk.refuses("list alamoo", &["did you mean `alamo`?"]);
}

#[test]
fn the_comment_that_opens_a_file_is_listed_with_it() {
    let desk = Desk::new();
    has(&desk.out("list team_fire"), &["Known from Hail of Fire."]);
    desk.write(
        "x.dice",
        "# One\r\n# two.\r\n#\r\n# Three.\r\n## Not this.\r\nconst a = 1\r\n# Nor this.",
    );
    assert_eq!(desk.json("list x.dice")["summary"], "One two.\nThree.");
}

#[test]
fn a_users_file_is_listed_too() {
    let desk = Desk::new();
    let rules = "## =Needed.\n## source: reported\nconst needs: 2..6 = 4\n\
                 roll shoot(\n## How many.\ndice: 1..9) { return sum(dice of d6) >= needs }";
    desk.write("x.dice", rules);
    has(
        &desk.out("list x.dice"),
        &["needs=4 2..6 reported =Needed.", "x.dice:shoot", "dice=? 1..9"],
    );
    let roll = json!({
        "name": "shoot", "source": null, "text": "",
        "parameters": [{
            "name": "dice", "kind": "number", "default": null, "bounds": [1, 9], "source": null,
            "text": "How many.",
        }],
        "result": { "kind": "truth" },
    });
    assert_eq!(desk.json("list x.dice")["rolls"], json!([roll]));
    assert_eq!(
        desk.csv("list x.dice")[1],
        ["setting", "", "needs", "4", "2..6", "reported", "'=Needed."]
    );
}

#[test]
fn new_copies_a_scenario_or_a_system_exactly() {
    let desk = Desk::new();
    has(&desk.out("new alamo 'games/my alamo'"), &["sandtable playtest \"games/my alamo\""]);
    desk.out("new retinue mine.dice");
    desk.out("new retinue games");
    for (copy, original) in [
        ("games/my alamo/scenario.toml", "library/scenarios/alamo/scenario.toml"),
        ("games/my alamo/rules.dice", "library/scenarios/alamo/rules.dice"),
        ("mine.dice", "library/shooting/retinue.dice"),
        ("games/retinue.dice", "library/shooting/retinue.dice"),
    ] {
        assert_eq!(desk.read(copy), fs::read_to_string(repository(original)).unwrap());
    }
    desk.refuses("new alamu there", &["did you mean `alamo`?"]);
}

#[test]
fn new_never_overwrites_and_leaves_no_half_of_a_copy() {
    for (taken, other) in [("scenario.toml", "rules.dice"), ("rules.dice", "scenario.toml")] {
        let desk = Desk::new();
        desk.write(taken, "my work");
        desk.refuses("new alamo .", &[taken, "is already there"]);
        assert_eq!(desk.read(taken), "my work");
        assert!(!desk.path(other).exists());
        desk.refuses(&format!("new alamo {taken}"), &["cannot be made a folder"]);
    }
}

#[test]
fn a_copy_with_a_built_in_name_is_never_silently_passed_over() {
    let desk = Desk::new();
    has(&desk.out("new alamo alamo"), &["sandtable playtest ./alamo"]);
    desk.write("alamo/rules.dice", "broken");
    for line in ["list alamo", "odds alamo.reserves", "playtest alamo --games 1 --set turn_limit=1"]
    {
        let ran = desk.run(line);
        assert_eq!(ran.status, Some(0));
        has(&ran.err, &["this is the built-in `alamo`", "`./alamo`"]);
    }
    assert_eq!(desk.run("list").err, "");
    desk.refuses("playtest ./alamo", &["alamo/rules.dice:1:"]);
    desk.refuses("check alamo", &["alamo/rules.dice:1:"]);
}

#[test]
fn check_passes_a_sound_file_and_points_into_a_broken_one() {
    let desk = Desk::with_copy();
    has(&desk.out("check mine"), &["mine is sound"]);
    desk.write("x.dice", "const needs = 4\nroll shoot() {\n    return d6 >= needs\n}");
    assert_eq!(desk.out("check x.dice"), "x.dice is sound: 1 roll and 1 setting.\n");
    assert_eq!(desk.json("check x.dice")["rolls"], 1);
    assert_eq!(desk.csv("check x.dice")[1], ["x.dice", "dice", "1", "1", ""]);
    desk.edit("x.dice", ">= needs", ">= neds");
    desk.refuses("check x.dice", &["x.dice:3:18", "did you mean `needs`?"]);
}

#[test]
fn what_is_missing_too_large_or_not_text_is_refused() {
    let desk = Desk::with_copy();
    desk.refuses("check x.dice", &["there is no file x.dice"]);
    desk.refuses("check nowhere", &["there is no file, folder or built-in name `nowhere`"]);
    desk.write("x.dice", "#".repeat(3 << 20));
    desk.refuses("check x.dice", &["x.dice is larger than the limit of 1 MB"]);
    desk.write("x.dice", b"PK\x03\x04\0\0");
    desk.refuses("check x.dice", &["x.dice is not a plain text file"]);
    fs::remove_file(desk.path("mine/rules.dice")).unwrap();
    desk.refuses("check mine", &["there is no file mine/rules.dice", "a scenario is a folder"]);
}
