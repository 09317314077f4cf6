//! What is said of a rule, or of its odds, follows the rolls and numbers in force.

use std::fs;

use sandtable_dice::{Mark, Source};
use sandtable_engine::{Clause, Scenario, Setup};

use crate::desk::{Desk, folder, has};

/// A scenario of the library, with a statement put at the start of one of its rolls.
fn rewritten(name: &str, roll: &str, statement: &str) -> Scenario {
    let read = |file| fs::read_to_string(folder(name).join(file));
    let mut rules = read("rules.dice").unwrap();
    if let Some(start) = rules.find(&format!("\nroll {roll}(")) {
        let body = start + rules[start..].find(") {\n").unwrap() + ") {\n".len();
        rules.insert_str(body, &format!("{statement}\n"));
    }
    let scenario = Source::new("scenario.toml", read("scenario.toml").unwrap());
    sandtable_games::load(scenario, &Source::new("rules.dice", rules), &[]).unwrap()
}

fn clauses(scenario: &Scenario) -> Vec<&Clause> {
    scenario.about().chapters.iter().flat_map(|chapter| &chapter.clauses).collect()
}

/// Each roll but the `untold`, of which the rules in words say nothing.
fn rewriting_a_roll_changes_its_rule(name: &str, untold: &[&str]) {
    let usual = rewritten(name, "", "");
    let (program, before) = (usual.program(), clauses(&usual));
    for roll in program.rolls().map(|id| &*program.signature(id).name) {
        if untold.contains(&roll) || !program.source().text().contains(&format!("\nroll {roll}(")) {
            continue;
        }
        let changed = rewritten(name, roll, "require 77 > 0, \"never\"");
        let after = clauses(&changed);
        assert!(before.iter().any(|it| !after.contains(it)), "{roll} is told as it was");
        assert!(after.iter().any(|it| it.text.contains("require 77 > 0")), "{roll} is not given");
        let mut new = after.iter().filter(|it| !before.contains(it));
        assert_eq!(new.find(|it| it.mark != Mark::House), None, "{roll}");
    }
}

#[test]
fn a_rewritten_roll_of_the_alamo_is_told_anew_as_a_house_rule() {
    rewriting_a_roll_changes_its_rule("alamo", &[]);
}

#[test]
fn a_rewritten_roll_of_throw_me_a_6_is_told_anew_as_a_house_rule() {
    // These folders mark that roll otherwise than the game now does, and their own mark stands.
    rewriting_a_roll_changes_its_rule("tma6-musket-format1", &["general_rolled_move"]);
    rewriting_a_roll_changes_its_rule("tma6-fantasy-format1", &["fireball", "general_rolled_move"]);
}

#[test]
fn a_rewritten_roll_of_a_mission_is_told_anew_as_a_house_rule() {
    rewriting_a_roll_changes_its_rule("mission", &["landscape", "countdown"]);
}

#[test]
fn list_gives_a_changed_rule_as_it_is_played_and_not_as_printed() {
    let desk = Desk::new();
    desk.out("new alamo mine");
    let rules = desk.read("mine/rules.dice").replace("sum(dice of d6)", "sum(dice of d6) + 2");
    desk.write("mine/rules.dice", rules.replace("bowie_needs: 1..7 = 5", "bowie_needs: 1..7 = 3"));
    let listed = desk.out("list mine");
    has(&listed, &["cannon (house)", "bowie_fit (house)", "musket (printed)", "Changed to `let"]);
    assert!(!listed.contains("as many as its dice total"), "{listed}");
}

/// The first remarks on a bot's order that have these words in them.
fn odds_shown(scenario: &Scenario, about: &str) -> Vec<String> {
    let mut game = scenario.start(Setup::narrated(1, 0)).unwrap();
    loop {
        let order = game.suggest(game.waiting()[0].0, 0).unwrap();
        let mut remarks = game.preview(&order).unwrap().remarks;
        remarks.retain(|remark| remark.contains(about));
        if !remarks.is_empty() {
            return remarks;
        }
        game.submit(order).unwrap();
    }
}

#[test]
fn odds_that_had_to_be_sampled_are_never_shown_as_exact() {
    let too_big = "let a = d(100000)\nlet b = d(100000)\nif (a * b + a) % 1000003 % 7 == 0";
    for (name, roll, miss, about) in [
        ("alamo", "cannon", "{ kills: 0, friendly: 0 }", "gun at"),
        ("tma6-musket-format1", "melee", "0", "Wins the melee"),
    ] {
        let sampled = rewritten(name, roll, &format!("{too_big} {{ return {miss} }}"));
        for remark in odds_shown(&sampled, about) {
            let words = Vec::from_iter(remark.split(' '));
            let mut figures = words.windows(2).filter(|pair| pair[1].contains('%')).peekable();
            assert!(figures.peek().is_some(), "{remark}");
            assert!(figures.all(|it| ["about", "under", "over"].contains(&it[0])), "{remark}");
        }
        let solved = odds_shown(&rewritten(name, "", ""), about);
        assert!(!solved.concat().contains("about"), "{solved:?}");
    }
}
