//! A mistake is refused with its line and its cause.

use sandtable_engine::Setup;

use crate::folders::load_texts;

const SCENARIO: &str = r#"table = [24, 24]
scenario = { format = 1, game = "rules.dice", title = "Slips" }
sides = { red = {}, blue = {} }"#;

const GAME: &str = "unit Squad { men = 8 }
side { secret bid = 0 }
game { play(); win sides[1] }
turn play() { ask sides[1] to fire() or pass }
action fire(u: my Squad) { u.men -= 1 }
";

#[test]
fn each_slip_is_refused_at_its_line() {
    let mut wrong = Vec::new();
    for (slip, says) in [
        ("after fire(u) { u.mne = 1 }", "did you mean `men`?"),
        ("after frie(u) { u.men = 1 }", "did you mean `fire`?"),
        ("after fire(u) { u.men = u }", "number"),
        ("after fire(u) { say \"{next(me).bid}\" }", "`bid` is a secret"),
        ("after fire(u) { if me.bid > 1 { u.men = 0 } }", "`bid` is a secret"),
        ("after fire(u) { u.men = next(me).bid }", "`bid` is a secret"),
        ("extend fire { needs next(me).bid > 0 }", "`bid` is a secret"),
        ("extend fire { needs d6 > 3 }", "dice"),
        ("victory { for u in squads { u.men = 0 } }", "look"),
        ("extend Sqaud { pace = 1 }", "did you mean `Squad`?"),
        ("unit Gun { save = 4+\n men = 1 }", "with no `+`"),
        ("terrain Bog { goign = 2 }", "write `going`"),
        ("rule half(far: length) = far * 0.5", "`/ 2`"),
        ("after fire(u) { dead = 1 }", "`let dead"),
        ("use shooting.nonesuch", "nothing called `shooting.nonesuch`"),
        ("action fire(u: my Squad) { u.men = 0 }", "`fire`"),
        ("after fire(u) { move(u) }", "`to`"),
        ("terrain Bog { going = 2cm }", "write `going = 2`"),
        ("after fire(u) { for o in ask me for sealed orders fire() { } }", "`let orders"),
        ("after fire(u) { remove u }", "`remove(...)`"),
        ("after fire(u) { say u fires }", "words in quotes"),
        ("after fire(u) { ask me to fire(u), fire(u) }", "write `or`"),
        ("action kick(u: Squad) joins play { u.men = 0 }", "put `my` or `enemy`"),
        ("after fire(u) { match u.men > 1 { true => u.men = 1 } }", "no arm for `false`"),
        ("victory { if any(s in sides: reveal(s.bid) > 1) { draw } }", "look"),
    ] {
        let said = load_texts(SCENARIO, &format!("{GAME}{slip}\n")).err().map(|it| it.to_string());
        if !said.as_ref().is_some_and(|it| it.contains(says) && it.contains("rules.dice:6:")) {
            wrong.push(format!("{slip}\n{}", said.unwrap_or_default()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn an_example_fails_when_its_rule_is_broken() {
    let example = "example \"firing costs a man\" {
        let u = make(Squad, red, at(5, 5))
        fire(u)
        expect u.men == 7
    }";
    let run =
        |game: &str| load_texts(SCENARIO, &format!("{game}{example}")).unwrap().run_examples();
    assert_eq!(run(GAME).unwrap(), 1);
    let said = run(&GAME.replace("-= 1", "-= 2")).unwrap_err().to_string();
    assert!(said.contains("firing costs a man") && said.contains("rules.dice:9:"), "{said}");
}

#[test]
fn a_misspelt_const_in_a_rules_words_is_refused() {
    let rules =
        format!("const turn_limit = 3\n## Lasts {{turn_limt}} turns.\nafter play() {{ }}\n{GAME}");
    let said = load_texts(SCENARIO, &rules).err().unwrap().to_string();
    assert!(
        said.contains("rules.dice:3:") && said.contains("did you mean `turn_limit`?"),
        "{said}"
    );
}

#[test]
fn a_reserve_that_could_never_come_on_is_a_fault() {
    let rules = format!(
        "{GAME}before play() {{ let u = make(Squad, sides[1]); ask u.side to come_on(u) }}
        action come_on(u: Squad, at: point) {{ place(u, at) }}"
    );
    let started = load_texts(SCENARIO, &rules).unwrap().start(Setup::playtest(1, 0));
    let said = started.err().unwrap().to_string();
    assert!(said.contains("rules.dice:6:") && said.contains("in reserves(me)"), "{said}");
}
