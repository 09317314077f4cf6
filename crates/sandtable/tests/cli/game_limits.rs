//! A game's text that would run away is stopped at its line, under caps on memory and time.

use crate::desk::Desk;
use crate::limits::TIGHT;

const SCENARIO: &str = r#"table = [24, 24]
scenario = { format = 1, game = "rules.dice", title = "Runaway" }
sides = { red = { units = [{ at = [5, 20] }] }, blue = { units = [{ count = 1 }] } }"#;

const RULES: &str = "unit Man { hits = 0 }
game { play(); win sides[1] }
turn play() {
    BODY
}
action go(u: my Man) { u.hits += 1 }
action never(u: my Man) { needs u.hits < 0 }
rule down(n: number) = down(n + 1)
side { secret bid = 0 }
";

fn desk(scenario: &str, body: &str) -> Desk {
    let desk = Desk::new();
    desk.write("scenario.toml", scenario);
    desk.write("rules.dice", RULES.replace("BODY", body));
    desk
}

#[test]
fn a_runaway_rule_is_stopped_at_its_line() {
    for (body, line, says) in [
        ("while true { }", 4, "this loop does not end"),
        ("while true { let die = d6 }", 4, "this loop does not end"),
        ("let n = down(1)", 8, "more than 100 deep"),
        ("repeat 1000000 { make(Man, sides[1]) }", 4, "limit of 2000 pieces"),
        ("let all = [1]; while true { all += all }", 4, "at most 10,000 items"),
        ("let n = ask sides[1] for 3..1, \"How many?\"", 4, "nobody can answer"),
        ("while true { ask sides[1] to never() }", 4, "nobody can answer"),
        ("while true { ask sides[1] to go() }", 4, "the turn never ends"),
        ("if sides[2].bid > 0 { draw }", 4, "`bid` is a secret"),
    ] {
        let desk = desk(SCENARIO, body);
        for says in [says, &format!("rules.dice:{line}:")] {
            TIGHT.refuses(&desk, "playtest . --games 1 --threads 1 --bots red=random", says);
        }
    }
}

#[test]
fn a_million_units_are_refused_at_their_line() {
    let desk = desk(&SCENARIO.replace("count = 1", "count = 1000000"), "");
    for says in ["2000 pieces", "scenario.toml:3:"] {
        TIGHT.refuses(&desk, "check .", says);
    }
}
