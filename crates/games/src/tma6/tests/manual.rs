//! The rules in words.

use sandtable_dice::Mark;
use sandtable_engine::{Clause, Scenario};

use super::library::{Texts, ancients, fantasy, musket};

const PAGE: &str = include_str!("../how_to_play.txt");

fn clauses(texts: Texts) -> Vec<Clause> {
    texts.load().game.chapters.iter().flat_map(|chapter| chapter.clauses.clone()).collect()
}

fn mark_of(clauses: &[Clause], words: &str) -> Option<Mark> {
    clauses.iter().find(|clause| clause.text.contains(words)).map(|clause| clause.mark)
}

#[test]
fn every_number_on_the_page_is_the_default_wherever_its_setting_is() {
    let scenarios = [ancients(), musket(), fantasy()].map(|texts| Scenario::from(texts.load()));
    let parts: Vec<_> = PAGE.split("<!--").collect();
    assert!(parts.len() > 50);
    for pair in parts.windows(2) {
        let (tag, _) = pair[1].split_once("-->").unwrap();
        if !tag.starts_with(char::is_alphabetic) {
            continue;
        }
        let tag = tag.split('/').next().unwrap();
        let name = tag.trim_start_matches("if ");
        let consts = scenarios.iter().flat_map(|it| it.program().consts());
        let values: Vec<_> =
            consts.filter(|it| it.name == name).map(|it| it.value.to_string()).collect();
        let number = pair[0].rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
        assert!(!values.is_empty(), "{name}");
        assert!(tag != name || values.iter().all(|value| value == number), "{name} is {values:?}");
    }
}

#[test]
fn each_scenario_shows_only_its_own_rules_and_shows_them_whole() {
    let [ancients, musket, fantasy] = [ancients(), musket(), fantasy()].map(clauses);
    let shown = |words| [&ancients, &musket, &fantasy].map(|it| mark_of(it, words).is_some());
    assert_eq!(shown("platoon fire"), [false, true, false]);
    assert_eq!(shown("Javelins reach"), [true, false, true]);
    assert_eq!(shown("fizzles"), [false, false, true]);
    assert_eq!(shown("Haste. The unit moves a second time."), [false, false, true]);
    for clause in [ancients, musket, fantasy].concat() {
        assert!(
            clause.text.ends_with('.') && !clause.text.contains(['<', '*', '\n', '|']),
            "{clause:?}"
        );
    }
}

#[test]
fn what_was_printed_for_horse_and_musket_is_a_house_rule_elsewhere() {
    let (ancients, musket) = (clauses(ancients()), clauses(musket()));
    for words in
        ["has 5 stands", "routs at 3", "fights with 3 dice", "halts it", "break the attack"]
    {
        assert_eq!(
            [&musket, &ancients].map(|it| mark_of(it, words)),
            [Some(Mark::Printed), Some(Mark::House)],
            "{words}"
        );
    }
    assert_eq!(mark_of(&ancients, "Or he joins a unit"), Some(Mark::Printed));
}

#[test]
fn changed_setting_shows_in_its_rule_and_is_not_passed_off_as_printed() {
    assert_eq!(mark_of(&clauses(musket().set("platoon_bonus=2")), "they add 2"), Some(Mark::House));
}

#[test]
fn reports_list_every_spell_and_no_rule_that_cannot_arise() {
    let keys = |texts: Texts| {
        texts.load().game.describe().rules.into_iter().map(|it| it.key).collect::<Vec<_>>()
    };
    let (fantasy, plain) = (keys(fantasy()), keys(ancients().set("generals=false")));
    assert_eq!(fantasy.iter().filter(|key| key.starts_with("spell.")).count(), 10);
    for key in ["platoon_fire", "change_formation", "general_killed", "fizzle", "rolled_move"] {
        assert!(!plain.iter().any(|it| it == key), "{key}");
    }
}
