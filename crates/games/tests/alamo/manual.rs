//! The rules in words, which come from `docs/alamo.md`.

use sandtable_dice::Mark;
use sandtable_engine::{Clause, Scenario};

use crate::helpers::mission;

const PAGE: &str = include_str!("../../../../docs/alamo.md");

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
        let constant = scenario.program().consts().iter().find(|it| it.name == name).expect(name);
        let number = pair[0].rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
        assert_eq!(number, constant.value.to_string(), "{name}");
    }
}

#[test]
fn every_marked_rule_on_the_page_is_shown_whole() {
    let scenario = mission(&[]);
    let clauses: Vec<_> = scenario.about().chapters.iter().flat_map(|it| &it.clauses).collect();
    assert_eq!(clauses.len(), PAGE.matches("\n- **").count());
    assert!(clauses.iter().all(|it| it.text.ends_with('.') && !it.text.contains(['<', '*', '\n'])));
}

#[test]
fn changed_setting_shows_in_its_rule_and_is_not_passed_off_as_printed() {
    assert_eq!(clause(&mission(&[]), "Crockett kills on 2 or more").mark, Mark::Printed);
    let changed = mission(&["crockett_needs=3", "musket_range=14"]);
    assert_eq!(clause(&changed, "Crockett kills on 3 or more").mark, Mark::House);
    assert_eq!(clause(&changed, "Muskets reach 14\".").mark, Mark::House);
}
