//! What was written against an earlier version must go on working: scenario folders, `.dice` files,
//! commands, flags, JSON fields and CSV columns.
//!
//! `UPDATE_FIXTURES=1` adds to `tests/kept` what this build has and it lacks, and takes nothing out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Map, Value};

use crate::desk::{Desk, has};

/// Built-in scenarios that between them use every game and every kind of key.
const FOLDERS: [&str; 5] = ["alamo", "alamo-tally", "mission", "tma6-fantasy", "tma6-musket"];

/// A run of each command that has a result.
const RUNS: [&str; 17] = [
    "odds 2d6 --exact",
    "odds alamo.musket firers=3 --chance kills>=1",
    "odds alamo.musket firers=1..2",
    "odds d6 d8",
    "roll 2d6 --seed 1",
    "roll 2d6 --times 9 --seed 1",
    "playtest alamo --seed 1 --games 2 --set turn_limit=1",
    "compare alamo garrison=150 --seed 1 --games 2 --set turn_limit=1",
    "sweep alamo garrison=150,160 --seed 1 --games 2 --set turn_limit=1",
    "audit starter --seed 1 --games 2 --set turn_limit=1 --bots red=steady,blue=steady",
    "balance starter turn_limit=1..2 --target turns=1 --seed 1 --games 2",
    "price starter --seed 1 --games 2 --set turn_limit=1",
    "list starter",
    "replay alamo --seed 1 --game 0 --set turn_limit=1",
    "list",
    "list alamo",
    "check alamo",
];

fn kept() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept")
}

fn updating() -> bool {
    env::var_os("UPDATE_FIXTURES").is_some()
}

fn names(list: &Value) -> impl Iterator<Item = (&str, &Value)> {
    list.as_array().unwrap().iter().map(|item| (item["name"].as_str().unwrap(), item))
}

/// Each const's value, and the first few chances of each roll that needs no argument.
fn meaning(desk: &Desk, folder: &Path) -> Map<String, Value> {
    let folder = shlex::try_quote(folder.to_str().unwrap()).unwrap();
    let listed = desk.json(&format!("list {folder}"));
    let consts = names(&listed["settings"]).map(|(name, it)| (name.into(), it["value"].clone()));
    let ready = |roll: &Value| names(&roll["parameters"]).all(|(_, it)| !it["default"].is_null());
    let rolls = names(&listed["rolls"]).filter(|(_, roll)| ready(roll)).map(|(name, _)| {
        let odds = desk.json(&format!("odds {folder}:{name}"));
        let outcomes = odds["outcomes"].as_array().unwrap().iter();
        let chance = |it: &Value| format!("{} {:.9}", it["value"], it["p"].as_f64().unwrap());
        (format!("{name}()"), outcomes.take(3).map(chance).collect::<Vec<_>>().join("; ").into())
    });
    consts.chain(rolls).collect()
}

#[test]
fn a_folder_is_kept_of_each_format_that_new_writes() {
    let desk = Desk::new();
    for name in FOLDERS {
        desk.out(&format!("new {name} {name}"));
        let text = desk.read(&format!("{name}/scenario.toml"));
        let format = text.lines().find_map(|line| line.strip_prefix("format = ")).unwrap();
        let folder = kept().join(format!("scenarios/{name}-format{format}"));
        if !folder.exists() && updating() {
            desk.out(&format!("new {name} '{}'", folder.display()));
            let meaning = serde_json::to_string_pretty(&meaning(&desk, &folder)).unwrap();
            fs::write(folder.join("meaning.json"), meaning + "\n").unwrap();
        }
        assert!(folder.exists(), "{name} has a new format: keep one with UPDATE_FIXTURES=1");
    }
}

#[test]
fn every_kept_folder_means_what_it_did_and_can_be_played() {
    let desk = Desk::new();
    let folders: Vec<_> = fs::read_dir(kept().join("scenarios")).unwrap().collect();
    assert!(folders.len() >= FOLDERS.len());
    for folder in folders.into_iter().map(|entry| entry.unwrap().path()) {
        let then = fs::read_to_string(folder.join("meaning.json")).unwrap();
        let then: Map<_, _> = serde_json::from_str(&then).unwrap();
        // A game may gain settings and rolls, which a folder then has too.
        let mut now = meaning(&desk, &folder);
        now.retain(|name, _| then.contains_key(name));
        assert_eq!(now, then, "{}", folder.display());
        // Bots cannot play a tally, so it is only begun.
        if fs::read_to_string(folder.join("scenario.toml")).unwrap().contains("\"alamo-tally\"") {
            desk.out(&format!("check '{}'", folder.display()));
            continue;
        }
        let played = desk.json(&format!("playtest '{}' --games 1 --seed 1", folder.display()));
        assert_eq!((&played["games"], &played["unfinished"]), (&1.into(), &0.into()));
    }
}

/// The path to each value, and its type.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(map) => {
            return map.iter().for_each(|(key, it)| fields(it, &format!("{path}.{key}"), found));
        }
        Value::Array(items) => {
            return items.iter().for_each(|it| fields(it, &format!("{path}[]"), found));
        }
        Value::Null => return,
        Value::Bool(_) => "truth",
        Value::Number(_) => "number",
        Value::String(_) => "text",
    };
    found.insert(format!("{path} {kind}"));
}

/// A line for everything that a script may name.
fn surface(desk: &Desk) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let help = desk.out("--help");
    let commands = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = commands.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|name| !["", "help"].contains(name)) {
        let help = desk.out(&format!("{command} -h"));
        let flags =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        found.extend(flags.map(|flag| format!("{command} --{flag}")).chain([command.to_owned()]));
    }
    let library = desk.json("list");
    for (name, _) in names(&library["built_in"]) {
        found.insert(format!("built in: {name}"));
    }
    for run in RUNS {
        let short = run.split(" --seed").next().unwrap();
        fields(&desk.json(run), &format!("{short}: json "), &mut found);
        found.extend(desk.csv(run)[0].iter().map(|column| format!("{short}: csv {column}")));
    }
    found
}

#[test]
fn every_command_flag_field_and_column_is_still_there() {
    let (desk, path) = (Desk::new(), kept().join("commands.txt"));
    let promised = fs::read_to_string(&path).unwrap_or_default();
    let promised: BTreeSet<String> = promised.lines().map(str::to_owned).collect();
    let now = surface(&desk);
    let gone: Vec<_> = promised.difference(&now).collect();
    assert!(gone.is_empty(), "scripts rely on these: {gone:#?}");
    if updating() {
        return fs::write(path, Vec::from_iter(now).join("\n") + "\n").unwrap();
    }
    let new: Vec<_> = now.difference(&promised).collect();
    assert!(new.is_empty(), "to promise these for good, run with UPDATE_FIXTURES=1: {new:#?}");
    has(
        &Vec::from_iter(now).join("\n"),
        &["playtest --first-game", "json .outcomes[].weight text"],
    );
}
