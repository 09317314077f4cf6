//! A rule that the game never uses does not pass for one that it plays.

use sandtable_dice::Source;
use serde_json::json;

use crate::desk::{Desk, folder, has};

const MORALE: &str = "\n## A shaken unit runs on a 1.\nroll morale() { return d6 >= nerve }\n## What it needs.\nconst nerve = 2\n";

fn copy(name: &str, added: &str) -> Desk {
    let desk = Desk::new();
    desk.out(&format!("new '{}' mine", folder(name).display()));
    desk.write("mine/rules.dice", desk.read("mine/rules.dice") + added);
    desk
}

/// Gives the melee a parameter that the game never sets.
fn fight_uphill(desk: &Desk, default: bool) {
    let usual = "roll melee(dice: 0..100 = 3) {\n    return count(dice of";
    let uphill = format!(
        "roll melee(dice: 0..100 = 3, uphill: bool = {default}) {{\n    return count((dice + uphill) of"
    );
    desk.edit("mine/rules.dice", usual, &uphill);
}

#[test]
fn a_near_miss_of_a_name_that_the_game_knows_is_an_error() {
    for (name, old, new, near) in [
        (
            "tma6-fantasy-format1",
            "const red_lacks = no_spell",
            "const red_lack = fireball",
            "red_lacks",
        ),
        (
            "tma6-fantasy-format1",
            "roll haste_bonus(",
            "roll haste_bonus(point: 1..9 = 1, ",
            "points",
        ),
        (
            "alamo",
            "const musket_range",
            "const musket_rnage = 12\nconst musket_range",
            "musket_range",
        ),
        (
            "tma6-musket",
            "const line_move",
            "const risk_once_a_rund = true\nconst line_move",
            "risk_once_a_round",
        ),
        ("alamo", "roll melee(", "roll mellee() { return 1 }\nroll melee(", "melee"),
    ] {
        let desk = copy(name, "");
        let line = desk.edit("mine/rules.dice", old, new);
        let says =
            ["never uses", &format!("rules.dice:{line}:"), &format!("did you mean `{near}`?")];
        for command in ["check mine", "sheet mine --out s.pdf", "playtest mine --games 1"] {
            desk.refuses(command, &says);
        }
    }
}

#[test]
fn check_names_all_that_the_game_never_uses() {
    let desk = copy("tma6-musket-format1", MORALE);
    let before = desk.json("check tma6-musket")["unused"].as_array().unwrap().clone();
    fight_uphill(&desk, false);
    let mut unused = desk.json("check mine")["unused"].as_array().unwrap().clone();
    unused.retain(|it| !before.contains(it));
    let item = |kind, name, of: Option<&str>| json!({"kind": kind, "name": name, "of": of});
    assert_eq!(
        unused,
        [
            item("parameter", "uphill", Some("melee")),
            item("roll", "morale", None),
            item("const", "nerve", None)
        ]
    );
    has(
        &desk.out("check mine"),
        &["not in force", "the roll `morale`", "the parameter `uphill` of `melee`"],
    );
    has(&desk.csv("check mine")[1][4], &["melee.uphill morale nerve"]);
}

#[test]
fn a_setting_that_would_change_nothing_is_refused() {
    let desk = copy("tma6-musket-format1", MORALE);
    for line in [
        "check mine --set nerve=3",
        "playtest mine --games 1 --set nerve=3",
        "sheet mine --out s.pdf --set nerve=3",
        "compare mine nerve=3 --games 1",
        "sweep mine nerve=1..6 --games 1",
        "odds mine:melee --set nerve=3",
        "roll mine:melee --set nerve=3",
    ] {
        desk.refuses(line, &["never uses", "`nerve`", "would change nothing"]);
    }
    assert_eq!(desk.json("odds mine:morale --set nerve=4")["mean"], 0.5);
}

#[test]
fn a_variant_that_differs_only_in_what_is_never_used_is_refused() {
    let usual = folder("tma6-musket-format1");
    let line =
        &*format!("compare '{}' mine --games 2 --seed 1 --set turn_limit=1", usual.display());
    let desk = copy("tma6-musket-format1", MORALE);
    desk.edit("mine/scenario.toml", "title = \"", "title = \"With morale: ");
    desk.refuses(line, &["plays as the baseline does", "the roll `morale`", "call it from a roll"]);
    let beside_another = desk.out(&format!("{line} hit_needs=5"));
    has(&beside_another, &["These games say nothing of the roll morale and the const nerve"]);

    desk.edit(
        "mine/rules.dice",
        "melee(dice: 0..100 = 3) {",
        "melee(dice: 0..100 = 3) {\nif not morale() { return 0 }",
    );
    assert!(!desk.out(line).contains("never uses"));

    let desk = copy("tma6-musket-format1", "");
    fight_uphill(&desk, false);
    desk.refuses(line, &["the parameter `uphill` of `melee`", "always keeps its default"]);
    desk.edit("mine/rules.dice", "uphill: bool = false", "uphill: bool = true");
    desk.out(line);
}

#[test]
fn no_sheet_prints_what_is_never_used_as_in_force() {
    let desk = copy("tma6-musket-format1", MORALE);
    fight_uphill(&desk, false);
    let [file, rules] =
        ["scenario.toml", "rules.dice"].map(|it| Source::new(it, desk.read(&format!("mine/{it}"))));
    let scenario = sandtable_games::load(file, &rules, &[]).unwrap();
    let changes = scenario.sheet().unwrap().changes;
    let spans = changes.iter().flat_map(|line| line.cells.iter().flatten());
    let printed = String::from_iter(spans.map(|span| &*span.text));
    has(
        &printed,
        &["uphill is always false", "Not in force, as the game never uses them: nerve, morale."],
    );
    let how_to_play = format!("{:?}", scenario.about().chapters);
    assert!(!printed.contains("shaken unit runs") && !how_to_play.contains("shaken unit runs"));
}
