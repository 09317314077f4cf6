//! Cuts a scenario of several missions into a scenario for each, so that a mission is written once.
//!
//! It is the text that is cut, so that a copy of an extract has the comments of the whole.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value;

#[derive(Deserialize)]
struct Extract {
    scenario: Header,
    missions: Missions,
}

/// The umpire has a list of them, and a text game a table.
#[derive(Deserialize)]
#[serde(untagged)]
enum Missions {
    Listed([Words; 1]),
    Keyed(BTreeMap<String, Words>),
}

#[derive(Deserialize)]
struct Header {
    summary: String,
}

#[derive(Deserialize)]
struct Words {
    name: String,
    #[serde(alias = "about")]
    briefing: String,
}

pub(crate) fn extracts(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let heading = if lines.contains(&"[[missions]]") { "[[missions]]" } else { "[missions." };
    let parts: Vec<_> = lines.chunk_by(|_, next| !next.starts_with(heading)).collect();
    let [head, missions @ ..] = &parts[..] else { return Vec::new() };
    if missions.len() < 2 {
        return Vec::new();
    }
    let cut = (1..).zip(missions).map(|(number, mission)| extract(head, number, mission));
    cut.collect::<Option<_>>().unwrap_or_default()
}

/// The mission's name becomes the title, and its briefing the first sentence of the summary.
fn extract(head: &[&str], number: usize, mission: &[&str]) -> Option<String> {
    let Extract { scenario, missions } =
        toml::from_str(&[head, mission].concat().join("\n")).ok()?;
    let (noun, Words { name, briefing }) = match missions {
        Missions::Listed([words]) => ("Mission", words),
        Missions::Keyed(words) => ("Fight", words.into_values().next()?),
    };
    let (_, rest) = scenario.summary.split_once(". ").unwrap_or_default();
    let reworded = |line: &&str| match line.split_once(" = ") {
        Some(("title", _)) => {
            format!("title = {}", Value::from(format!("{noun} {number}: {name}")))
        }
        Some(("summary", _)) => format!("summary = {}", Value::from(format!("{briefing} {rest}"))),
        _ => (*line).to_owned(),
    };
    let head: Vec<_> = head.iter().map(reworded).collect();
    Some(format!("{}\n{}\n", head.join("\n"), mission.join("\n").trim_end()))
}
