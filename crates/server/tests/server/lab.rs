//! The odds lab.

use sandtable_server::protocol::*;
use serde_json::json;

use crate::helpers::*;

const FIRE: &str = "\
enum Range { short, long }
## What hits.
## source: house
const needed: 2..6 = 4
## A volley — of muskets.
roll fire(
    ## How many.
    men: 1..20 = 2,
    range: Range,
) {
    let hits = count(men of d6, needed+)
    return { hits: hits, far: range == long }
}";

#[test]
fn a_checked_text_gives_what_a_form_needs() {
    let Checked { rules, reading } =
        Club::open().post("/api/lab/check", &json!({"text": FIRE})).json();
    assert!(reading.is_none());
    assert_eq!(
        json!(rules.settings),
        json!([{ "name": "needed", "doc": "What hits.", "mark": "house", "value": "4",
                 "values": { "kind": "number", "bounds": [2, 6] } }])
    );
    let RollInfo { parameters, record, fields, span, .. } = &rules.rolls[0];
    assert_eq!((parameters[0].value.as_deref(), &parameters[1].value), (Some("2"), &None));
    assert_eq!(
        json!(parameters[1].values),
        json!({ "kind": "enum", "choices": ["short", "long"] })
    );
    assert!(*record && fields[1].name == "far");
    assert_eq!(marked(FIRE, *span), "fire");
}

fn marked(text: &str, span: Span) -> String {
    String::from_utf16(&Vec::from_iter(text.encode_utf16())[span.from..span.to]).unwrap()
}

#[test]
fn an_error_is_placed_as_javascript_counts() {
    let club = Club::open();
    for text in ["# 🎲 é\nroll r() { return d6 + bonsu }", "2d6 + bonsu"] {
        let problem = club.post("/api/lab/check", &json!({"text": text})).problem(422, "bonsu");
        assert_eq!(marked(text, problem.span.unwrap()), "bonsu");
    }
    let elsewhere = json!({"text": "2d6", "chance": "result > bonsu"});
    assert_eq!(club.post("/api/lab/solve", &elsewhere).problem(422, "bonsu").span, None);
}

#[test]
fn an_expression_is_solved_and_read_back() {
    let query = json!({"text": "2d6", "exact": true, "chance": "result >= 11"});
    let Solution { odds, fields, chance, reading, .. } =
        Club::open().post("/api/lab/solve", &query).json();
    let weights =
        Vec::from_iter(odds.chances.outcomes.iter().map(|row| row.weight.clone().unwrap()));
    assert_eq!(
        (&*weights.concat(), odds.chances.denominator.as_deref()),
        ("12345654321", Some("36"))
    );
    assert!((chance.unwrap() - 1.0 / 12.0).abs() < 1e-12 && fields.is_empty());
    assert!(reading.unwrap().sentence.contains("2 6-sided dice"));
}

#[test]
fn a_roll_is_solved_with_its_settings_and_arguments() {
    let club = Club::open();
    let mut query = json!({"text": FIRE, "settings": [{"name": "needed", "value": "6"}]});
    club.post("/api/lab/solve", &query).problem(422, "needs a value for `range`");
    query["arguments"] =
        json!([{"name": "range", "value": "long"}, {"name": "men", "value": "12"}]);
    let Solution { odds, fields, .. } = club.post("/api/lab/solve", &query).json();
    assert_eq!(odds.chances.outcomes[0].value, json!({"hits": 0, "far": true}));
    assert!((fields["hits"].chances.mean.as_f64().unwrap() - 2.0).abs() < 1e-9);
    query["roll"] = json!("charge");
    club.post("/api/lab/solve", &query).problem(422, "no roll called `charge`");
    club.post("/api/lab/solve", &json!({"text": "# Nothing yet"})).problem(422, "no roll here");
    club.post("/api/lab/solve", &json!({"text": "d300000"})).problem(422, "too big to show");
}

#[test]
fn a_roll_with_a_pool_and_a_choice_is_solved_with_its_best_play() {
    let text = "roll again(dice: pool = d4) {
        me wants most result
        if ask me whether \"Take a 3?\" { return 3 }
        return dice
    }";
    let (club, mut query) = (Club::open(), json!({ "text": text }));
    let checked: serde_json::Value = club.post("/api/lab/check", &query).json();
    let dial = &checked["rules"]["rolls"][0]["parameters"][0];
    assert_eq!((&dial["values"]["kind"], &dial["value"]), (&json!("items"), &json!("1d4")));
    query["arguments"] = json!([{"name": "dice", "value": "d2+[1]"}]);
    let Solution { odds, play, .. } = club.post("/api/lab/solve", &query).json();
    assert_eq!(odds.chances.mean, json!(3.0));
    assert_eq!(play[0].rows, [["1 1", "yes"], ["1 2", "no"]]);
    let pasted: Solution = club.post("/api/lab/solve", &json!({"text": "roll 2d6"})).json();
    assert_eq!(pasted.odds.chances.outcomes.len(), 11);
}

#[test]
fn the_library_lists_scenarios_and_systems_with_their_texts() {
    let library: Vec<LibraryText> = Club::open().get("/api/lab/library", &[]).json();
    let shown = Vec::from_iter(library.iter().map(|it| (&*it.name, it.scenario, &*it.text)));
    assert_eq!(shown, [("alamo", true, RULES), ("volley", false, SYSTEM)]);
    assert_eq!(library[1].summary, "A volley: 5s hit.");
}

/// A question that takes the whole budget, and so some seconds, to be refused.
const ENDLESS: &str = "roll walk() {
    let x = 0
    let steps = 0
    while steps < 90000 { x = (x * 7 + d1000) % 5003; steps = steps + 1 }
    return x
}";

#[test]
fn long_questions_stall_no_table_and_stop_when_they_are_abandoned() {
    let club = Club::open();
    let query = json!({"text": ENDLESS}).to_string();
    // Left to run, these would keep the last question waiting far beyond the client's patience.
    let askers =
        Vec::from_iter((0..200).map(|_| club.begin("POST /api/lab/solve", &[], query.as_bytes())));
    club.hot_seat(1).1.play_until(|it| it.turn() == 1);
    assert_eq!(club.post("/api/lab/check", &json!({"text": "d6"})).status, 200);
    assert!(askers.iter().any(|asker| {
        asker.set_nonblocking(true).unwrap();
        asker.peek(&mut [0]).is_err()
    }));
    drop(askers);
    assert_eq!(club.post("/api/lab/solve", &json!({"text": "d6"})).status, 200);
}

#[test]
fn a_question_beyond_the_budget_says_so() {
    let query = json!({"text": "100000d100000", "exact": true});
    assert!(Club::open().post("/api/lab/solve", &query).problem(422, "").over_budget);
}

#[test]
fn a_chart_has_bars_while_they_fit_and_then_a_curve() {
    let club = Club::open();
    let chart = |labels: &[String], chance: f64| {
        let chances = [vec![chance; labels.len()]];
        club.post("/api/lab/chart", &json!({"width": 400, "labels": labels, "chances": chances}))
    };
    let Chart { svg, middles, slot } = chart(&["<b>".into(), "no".into()], 0.5).json();
    assert_eq!((svg.matches("<rect").count(), middles[1] - middles[0]), (2, slot));
    assert!(svg.contains(">&lt;b&gt;<") && svg.contains(">50.0%<"), "{svg}");
    let numbers = Vec::from_iter((-97..103).map(|it: i32| it.to_string()));
    let Chart { svg, .. } = chart(&numbers, 0.005).json();
    assert!(!svg.contains("<rect") && svg.contains(">−50<") && svg.contains(">0<"), "{svg}");
    chart(&numbers, 1.5).problem(422, "from 0 to 1");
    chart(&[], 0.5).problem(422, "for every label");
}
