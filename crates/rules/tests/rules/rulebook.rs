//! The rules in words follow the rules as they are played.

use sandtable_dice::Mark;
use sandtable_engine::Setup;

use crate::folders::{library, load_texts, read};

/// The mark of the clause that begins so, in a copy of a built-in game with one thing changed.
fn mark_after((old, new): (&str, &str), clause: &str) -> Option<Mark> {
    let file = |name| read(&library().join("scenarios/brigade").join(name));
    assert!(file("rules.dice").contains(old), "{old}");
    let copy =
        load_texts(&file("scenario.toml"), &file("rules.dice").replacen(old, new, 1)).unwrap();
    let mut clauses = copy.about().chapters.iter().flat_map(|it| &it.clauses);
    clauses.find(|it| it.text.starts_with(clause)).map(|it| it.mark)
}

#[test]
fn a_printed_rule_that_is_edited_in_a_copy_is_a_house_rule() {
    let edit = (
        "moves_and_fires(u: Regiment) = u.arm == light_troops",
        "moves_and_fires(u: Regiment) = true",
    );
    assert_eq!(mark_after(edit, "Moves and fires"), Some(Mark::House));
    assert_eq!(mark_after(edit, "Shoot at"), Some(Mark::Printed));
    assert_eq!(
        mark_after(("target.disorder += dps", "target.disorder += dps + 1"), "Shoot at"),
        Some(Mark::House)
    );
    assert_eq!(
        mark_after(("target.disorder += dps", "target.disorder  +=  dps # ouch"), "Shoot at"),
        Some(Mark::Printed)
    );
    assert_eq!(mark_after(("    range = 8\"", "    range = 9\""), "Range"), Some(Mark::House));
}

#[test]
fn a_modifier_that_is_switched_off_is_not_given() {
    let switched = |on| format!("+1 if {on} and is_led(u)");
    let mark = |on| mark_after(("+1 if is_led(u)", &switched(on)), "Rally dice, +1");
    assert_eq!([mark("staff > 0"), mark("staff < 0")], [Some(Mark::House), None]);
}

#[test]
fn an_action_is_told_of_plainly_unless_it_has_said_something_or_rests_on_a_secret() {
    let scenario = "table = [9, 9]\nscenario = { format = 1, game = 'rules.dice', title = 'A' }\nsides = { red = {}, blue = {} }";
    let rules = "side { secret hand = [7] }
    game { ask sides[1] to glance(); repeat 2 { play() }; win sides[1] }
    turn play() { ask sides[1] to wave() }
    action glance(card: number in me.hand) { ask me to pass }
    action wave() { if turn == 2 { say \"Farewell.\" } }";
    let mut game = load_texts(scenario, rules).unwrap().start(Setup::replay(1, 0)).unwrap();
    while let Some(&(seat, _)) = game.waiting().first() {
        game.submit(game.suggest(seat, 0).unwrap()).unwrap();
    }
    let told = Vec::from_iter(game.take_events().into_iter().map(|it| it.text));
    assert_eq!(told, ["Red: wave.", "Farewell.", "Red wins."]);
}
