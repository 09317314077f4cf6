//! Our own rules are not passed off as the designer's.

use sandtable_dice::Mark::{self, House, Printed, Reported};
use sandtable_engine::Scenario;

use super::library::Texts;
use super::rig::*;

const SETTING: &str = "const risk_once_a_round = false";

fn in_the_lobby(texts: Texts, words: &str) -> Option<Mark> {
    let chapters = Scenario::from(texts.load()).about().chapters.clone();
    let mut clauses = chapters.into_iter().flat_map(|chapter| chapter.clauses);
    clauses.find(|clause| clause.text.contains(words)).map(|clause| clause.mark)
}

fn on_the_sheet(texts: Texts, words: &str) -> Option<Mark> {
    let sheet = Scenario::from(texts.load()).sheet().unwrap();
    let mut lines = sheet.bands.into_iter().flat_map(|band| band.lines);
    let line = lines.find(|line| {
        String::from_iter(line.cells.iter().flatten().map(|span| &*span.text)).contains(words)
    });
    line?.mark
}

#[test]
fn that_guns_lose_dice_is_a_house_rule() {
    assert_eq!(on_the_sheet(musket(), "takes a die from muskets."), Some(Printed));
    assert_eq!(on_the_sheet(musket(), "takes a die from guns."), Some(House));
    assert_eq!(in_the_lobby(musket(), "from musket infantry's fire"), Some(Printed));
    assert_eq!(in_the_lobby(musket(), "lose a die with each stand"), Some(House));
}

#[test]
fn when_a_general_runs_his_risk_is_a_house_rule_and_his_rate_is_reported() {
    for mark_of in [in_the_lobby, on_the_sheet] {
        assert_eq!(mark_of(musket(), "after each side’s turn"), Some(House));
        let once = || musket().set("risk_once_a_round=true");
        assert_eq!(mark_of(once(), "comes once a round"), Some(House));
        assert_eq!(mark_of(once(), "after each side’s turn"), None);
        assert_eq!(mark_of(musket(), "moves freely"), Some(Reported));
    }
}

/// The rolls for Red's general after each side's turn, when his unit's melee is tied in both.
fn risks(texts: Texts) -> [usize; 2] {
    let (mut rig, [red, blue, general]) =
        table(texts, "red spearmen 20 30; blue reserve 20 24; red general 20 35");
    rig.moves(&[aim(general, red), aim(red, blue)]);
    [BLUE, RED].map(|next| rig.until(next, Movement).thrown(BLUE, "general_killed").len())
}

#[test]
fn risk_is_rolled_after_each_sides_turn_unless_set_to_once_a_round() {
    assert_eq!(risks(ancients()), [1, 2]);
    assert_eq!(risks(ancients().set("risk_once_a_round=true")), [0, 1]);
    assert_eq!(risks(ancients().edited(SETTING, "const spare = 0")), [1, 2]);
}

#[test]
fn once_a_round_he_is_at_risk_for_a_melee_that_ended_in_the_first_turn() {
    let (mut rig, [red, blue, general]) = table(
        ancients().set("risk_once_a_round=true"),
        "red spearmen 20 30; blue reserve 20 24; red general 20 35",
    );
    rig.dice("melee", &[6, 6, 6]).moves(&[aim(general, red), aim(red, blue)]).finish();
    assert!(!rig.is_engaged(red));
    assert_eq!(rig.until(RED, Movement).thrown(BLUE, "general_killed").len(), 1);
    assert_eq!(rig.finish().until(RED, Movement).thrown(BLUE, "general_killed").len(), 1);
}
