//! Whatever a scenario calls things, its words stay words in all that is made from it.

use toml::Value;

use crate::desk::{Desk, library_scenarios};

/// A formula, markup, the end of an attribute, and two ways to clear a terminal.
const TRICKS: &str = "=1+1;@A1<zz>&'\"\u{1b}[2J\u{9b}2J\u{1}";

/// The keys that hold words, or that refer to them.
const WORDS: [&str; 9] =
    ["title", "summary", "credit", "name", "text", "briefing", "support", "sickroom", "refuges"];

fn add_tricks(value: &mut Value, is_words: bool) {
    match value {
        Value::String(text) if is_words => text.insert_str(0, TRICKS),
        Value::Array(items) => items.iter_mut().for_each(|item| add_tricks(item, is_words)),
        Value::Table(table) => {
            // In a troop type, `support` is one of its fields.
            let is_a_troop = table.contains_key("cost");
            let holds_words = |key: &str| WORDS.contains(&key) && !(is_a_troop && key == "support");
            table.iter_mut().for_each(|(key, item)| add_tricks(item, holds_words(key)))
        }
        _ => {}
    }
}

#[track_caller]
fn has_no_controls(text: &str) {
    assert_eq!(text.lines().find(|line| line.contains(char::is_control)), None);
}

#[track_caller]
fn has_no_formulas(rows: &[Vec<String>]) {
    for cell in rows.iter().flatten().filter(|cell| cell.parse::<f64>().is_err()) {
        has_no_controls(cell);
        assert!(!cell.split([';', '\n']).any(|it| it.starts_with(['=', '+', '-', '@'])), "{cell}");
    }
}

fn words_stay_words_in(name: &str) {
    let desk = Desk::new();
    desk.out(&format!("new {name} mine"));
    let mut scenario = Value::Table(desk.read("mine/scenario.toml").parse().unwrap());
    add_tricks(&mut scenario, false);
    desk.write("mine/scenario.toml", scenario.as_table().unwrap().to_string());
    let rules = desk.read("mine/rules.dice").replace("\nconst", &format!("\n## {TRICKS}\nconst"));
    desk.write("mine/rules.dice", format!("# {TRICKS}\n{rules}"));

    let listed = desk.out("list mine");
    let short = if listed.contains("turn_limit=") { "--set turn_limit=2" } else { "" };
    let game = format!("mine --seed 1 {short}");
    let report = format!("playtest {game} --games 1 --report report.html");
    for said in [listed, desk.out(&format!("replay {game} --dice")), desk.out(&report)] {
        assert!(said.contains("<zz>"), "{said}");
        has_no_controls(&said);
    }
    has_no_controls(&desk.out("list mine --format json"));
    let rows = [desk.csv("list mine"), desk.csv(&format!("replay {game}"))].concat();
    assert!(rows.iter().flatten().any(|cell| cell.contains("=1+1;'@A1<zz>")));
    has_no_formulas(&rows);

    let report = desk.read("report.html");
    assert!(report.contains("&lt;zz&gt;&amp;") && !report.contains("<zz"));
    has_no_controls(&report);
    desk.out(&format!("replay {game} --map map.svg"));
    assert!(desk.words_in("map.svg").iter().any(|words| words.contains("<zz>&'\"")));
    has_no_controls(&desk.read("map.svg"));
}

#[test]
fn a_scenarios_words_stay_words_in_text_csv_html_and_svg() {
    let is_like_another = |name: &str| name.starts_with("tma6") && name != "tma6-fantasy";
    let names = library_scenarios();
    names.iter().filter(|name| !is_like_another(name)).for_each(|name| words_stay_words_in(name));
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_a_name_and_a_number_below_zero_stays_a_number() {
    let desk = Desk::new();
    let file = "@<zz>\u{1b}[2J.dice";
    desk.write(file, "roll main() { return -d2 }");
    let rows = desk.csv(&format!("odds '{file}' d2"));
    assert_eq!(rows[1][..3], ["'@<zz> [2J.dice:main", "value", "-2"]);
    has_no_controls(&desk.out(&format!("odds '{file}' --svg chart.svg")));
    assert!(desk.words_in("chart.svg").iter().any(|words| words.starts_with("@<zz> [2J")));

    desk.write(
        file,
        format!("roll main() {{ require d2 > 1, “{}”; return 1 }}", TRICKS.replace('"', "")),
    );
    let refusal = desk.run(&format!("odds '{file}'")).err;
    assert!(refusal.starts_with("error: =1+1"), "{refusal}");
    has_no_controls(&refusal);
}
