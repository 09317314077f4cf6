//! No key of any scenario can be misspelt unnoticed.

use std::collections::BTreeSet;
use std::fs;

use sandtable_dice::Source;
use toml::{Table, Value};

use crate::desk::{gathered, library_scenarios, repository};

/// The tables whose keys are names that the scenario makes up.
const OF_NAMES: [&str; 4] = [".weapons", ".troops", ".casters", ".spells"];

/// For each key whose path is not yet `seen`: the key, and the value with that key misspelt.
fn slips(value: &Value, path: &str, seen: &mut BTreeSet<String>) -> Vec<(String, Value)> {
    let mut all = Vec::new();
    for (nth, item) in value.as_array().into_iter().flatten().enumerate() {
        for (key, slip) in slips(item, path, seen) {
            let mut whole = value.clone();
            whole[nth] = slip;
            all.push((key, whole));
        }
    }
    for (key, item) in value.as_table().into_iter().flatten() {
        let is_name = OF_NAMES.contains(&path)
            || path == ".sides"
            || path.is_empty() && item.get("units").is_some();
        let path = format!("{path}.{}", if is_name { "*" } else { key });
        let with = |new_key: String, item: Value| {
            let mut table = value.as_table().unwrap().clone();
            table.remove(key);
            table.insert(new_key, item);
            Value::Table(table)
        };
        if !is_name && seen.insert(path.clone()) {
            all.push((key.clone(), with(format!("{key}q"), item.clone())));
        }
        let inner = slips(item, &path, seen).into_iter();
        all.extend(inner.map(|(slipped, item)| (slipped, with(key.clone(), item))));
    }
    all
}

#[test]
fn every_key_of_every_scenario_is_refused_with_a_suggestion_when_misspelt() {
    let read = |file: &str| fs::read_to_string(repository(&format!("library/{file}"))).unwrap();
    let mut seen = BTreeSet::new();
    for name in library_scenarios() {
        let mut scenario: Table = read(&format!("scenarios/{name}/scenario.toml")).parse().unwrap();
        if scenario.contains_key("missions") {
            scenario.extend(read("theatres.toml").parse::<Table>().unwrap());
        }
        // A name may be any words, so only the game's own are tried.
        if let Some(Value::Table(names)) = scenario["scenario"].get_mut("names") {
            names.retain(|name, _| {
                name.starts_with(char::is_uppercase) && !name.contains([' ', '-'])
            });
        }
        let rules = gathered(&read(&format!("scenarios/{name}/rules.dice")));
        let mut own = BTreeSet::new();
        for (key, slip) in slips(&Value::Table(scenario), "", &mut own) {
            let text = Source::new("scenario.toml", slip.as_table().unwrap().to_string());
            let Err(error) = sandtable_games::load(text, &rules, &[]) else {
                panic!("{name} takes `{key}q`");
            };
            let place = error.place().map(|(source, span)| &source.text()[span]);
            assert_eq!(place, Some(&*format!("{key}q")), "{name}: {error}");
            assert_eq!(error.advice(), [format!("did you mean `{key}`?")], "{name}: {error}");
        }
        seen.extend(own);
    }
    for deep in
        [".sectors.posts.from", ".troops.*.move", ".theatre.fields.crops", ".scenario.format"]
    {
        assert!(seen.contains(deep), "{deep} was not tried");
    }
}
