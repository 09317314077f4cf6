//! The playtest lab against the commands that it stands in for.

use std::time::Duration;
use std::{fs, thread};

use sandtable_server::protocol::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Site;
use crate::process::{Served, sandtable};

/// Gives the path of a run that has ended.
fn run(site: Site, new: &Value) -> String {
    let path = format!("/api/playtests/{}", site.post("/api/playtests", new).json::<RunEntry>().id);
    while matches!(site.get(&path, &[]).json::<RunEntry>().state, RunState::Running) {
        thread::sleep(Duration::from_millis(10));
    }
    path
}

fn printed(folder: &TempDir, words: &str) -> Value {
    let mut command = sandtable();
    command.current_dir(folder).args(words.split(' ')).args(["--seed", "5", "--format", "json"]);
    let ran = command.output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    serde_json::from_slice(&ran.stdout).unwrap()
}

#[track_caller]
fn assert_is_told(game: &RunGame, told: &Value) {
    let events = game.replay.frames.iter().flat_map(|frame| &frame.events);
    let shown: Vec<_> = events.map(|event| Some(&*event.text)).collect();
    let lines = told["events"].as_array().unwrap().iter().map(|event| event["text"].as_str());
    assert!(!shown.is_empty() && lines.eq(shown), "the logs of {} differ", told["scenario"]);
    assert_eq!(json!(game.replay.outcome.as_ref().map(|it| &it.text)), told["result"]);
    for (metric, value) in game.replay.info.about.metrics.iter().zip(&game.metrics) {
        assert_eq!(told["metrics"][&metric.key], *value, "{}", metric.key);
    }
}

#[test]
fn each_scenarios_figures_and_games_are_those_of_playtest_and_replay() {
    let data = TempDir::new().unwrap();
    let server = Served::start(data.path(), &[]);
    let site = server.site;
    let entries: Vec<ScenarioEntry> = site.get("/api/scenarios", &[]).json();
    for ScenarioEntry { name, .. } in entries.into_iter().filter(|it| !it.scorekeeping) {
        let question = json!({ "kind": "playtest" });
        let run =
            run(site, &json!({ "scenario": name, "question": question, "games": 1, "seed": 5 }));
        let results: Value = site.get(&format!("{run}/results"), &[]).json();
        assert_eq!(results, printed(&data, &format!("playtest {name} --games 1")));
        let game: RunGame = site.get(&format!("{run}/batches/0/games/0"), &[]).json();
        assert_is_told(&game, &printed(&data, &format!("replay {name} --game 0 --dice")));
    }
}

#[test]
fn edited_rules_that_are_saved_as_the_report_names_them_give_the_same_games() {
    let data = TempDir::new().unwrap();
    let server = Served::start(data.path(), &[]);
    let site = server.site;
    let ScenarioFiles { scenario, rules } = site.get("/api/scenarios/alamo/files", &[]).json();
    let rules = rules.replace("firers of d6", "firers of d8");
    let folder = data.path().join("alamo-edited");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("scenario.toml"), scenario).unwrap();
    fs::write(folder.join("rules.dice"), &rules).unwrap();

    let new = json!({
        "scenario": "alamo", "edits": { "rules": rules }, "question": { "kind": "compare" },
        "settings": [{ "name": "garrison", "value": "40" }], "games": 2, "seed": 5,
    });
    let run = run(site, &new);
    let report = site.get(&format!("{run}/report"), &[]).body;
    assert!(report.contains("sandtable replay alamo-edited --seed 5"));
    let game: RunGame = site.get(&format!("{run}/batches/1/games/1"), &[]).json();
    assert_is_told(&game, &printed(&data, "replay alamo-edited --game 1 --dice --set garrison=40"));
}
