//! The rules in words.

use sandtable_dice::Mark;
use sandtable_engine::{Clause, Scenario};

use crate::helpers::{MISSION, RULES, edited, load, mission};

const PAGE: &str = include_str!("../../src/alamo/how_to_play.txt");

fn clause<'a>(scenario: &'a Scenario, words: &str) -> &'a Clause {
    let mut clauses = scenario.about().chapters.iter().flat_map(|chapter| &chapter.clauses);
    clauses.find(|clause| clause.text.contains(words)).expect(words)
}

#[test]
fn every_number_on_the_page_is_its_settings_default() {
    let scenario = mission(&[]);
    let parts: Vec<_> = PAGE.split("<!--").collect();
    assert!(parts.len() > 40);
    for pair in parts.windows(2) {
        let (name, _) = pair[1].split_once("-->").unwrap();
        let name = name.split('/').next().unwrap();
        if !name.starts_with(char::is_alphabetic) {
            continue;
        }
        let constant = scenario.program().consts().iter().find(|it| it.name == name).expect(name);
        let number = pair[0].rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
        assert_eq!(number, scenario.program().show(constant.kind, constant.value), "{name}");
    }
}

#[test]
fn every_marked_rule_on_the_page_is_shown_whole() {
    let scenario = mission(&[]);
    let clauses: Vec<_> = scenario.about().chapters.iter().flat_map(|it| &it.clauses).collect();
    let marks = PAGE.split("\n- **").skip(1).filter(|it| !it.contains("<!--?promote_officers"));
    let marks = marks.map(|item| match &item[..1] {
        "P" => Mark::Printed,
        "R" => Mark::Reported,
        _ => Mark::House,
    });
    assert_eq!(Vec::from_iter(clauses.iter().map(|it| it.mark)), Vec::from_iter(marks));
    assert!(clauses.iter().all(|it| it.text.ends_with('.') && !it.text.contains(['<', '*', '\n'])));
}

#[test]
fn changed_setting_shows_in_its_rule_and_is_not_passed_off_as_printed() {
    assert_eq!(clause(&mission(&[]), "Crockett kills on 2 or more").mark, Mark::Printed);
    let changed = mission(&["crockett_needs=3", "musket_range=14"]);
    assert_eq!(clause(&changed, "Crockett kills on 3 or more").mark, Mark::House);
    assert_eq!(clause(&changed, "Muskets reach 14\".").mark, Mark::House);
}

fn all_words(scenario: &Scenario) -> String {
    let clauses = scenario.about().chapters.iter().flat_map(|chapter| &chapter.clauses);
    clauses.map(|clause| format!("{}\n", clause.text)).collect()
}

#[test]
fn rewritten_cannon_is_given_as_it_is_played_and_not_as_printed() {
    let rules = edited(RULES, "sum(dice of d6)", "sum(dice of d6) + 2");
    let scenario = load(MISSION, &rules, &[]).unwrap();
    for words in ["kills 1d6+2.", "kills 2d6+2.", "3 shots of 3d6+2,", "sum(dice of d6) + 2"] {
        assert_eq!(clause(&scenario, words).mark, Mark::House, "{words}");
    }
    assert!(!all_words(&scenario).contains("half of the kills"));
    let mark = |key: &str| scenario.about().rules.iter().find(|it| it.key == key).unwrap().mark;
    assert_eq!([mark("cannon_kill"), mark("musket_kill")], [Mark::House, Mark::Printed]);
}

#[test]
fn rule_that_a_setting_turns_off_is_not_given() {
    assert!(all_words(&mission(&[])).contains("each 1 kills a friend"));
    let scenario = mission(&["mishap=0", "promote_officers=true"]);
    let words = all_words(&scenario);
    assert!(!words.contains("0 kills a friend") && !words.contains("is withdrawn, and"), "{words}");
    assert_eq!(clause(&scenario, "mishap is 0, not 1.").mark, Mark::House);
    assert_eq!(clause(&scenario, "half of the kills are friends").mark, Mark::Printed);
}

#[test]
fn one_of_a_thing_is_not_plural() {
    let words = all_words(&mission(&["door_men=1", "units_to_enter=1", "texian_move_dice=1"]));
    for singular in ["takes 1 man for a door", "once 1 unit is ready", "has 1 die between"] {
        assert!(words.contains(singular), "{singular}");
    }
}

#[test]
fn changed_map_is_given_as_it_is_and_not_as_printed() {
    let flag = "  { name = \"the south-west flag\", at = [26.75, 40.25], level = \"top\" },\n";
    let map = edited(&edited(MISSION, flag, ""), "ladders = false, ", "");
    let scenario = load(&map, RULES, &[]).unwrap();
    for words in ["until all 4 flags have fallen", "None may reach the Convento roof and"] {
        assert_eq!(clause(&scenario, words).mark, Mark::House, "{words}");
    }
}

#[test]
fn sheet_says_how_the_texians_are_shared() {
    let sheet = mission(&[]).sheet().unwrap();
    let mut lines = sheet.bands.iter().flat_map(|band| &band.lines);
    let words = "Three to five players split the Texians as they like.";
    let line = lines.find(|it| it.cells.iter().flatten().any(|span| span.text.contains(words)));
    assert_eq!(line.expect(words).mark, Some(Mark::Printed));
}
