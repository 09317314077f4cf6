//! Cuts a scenario of several missions into a scenario for each, so that a mission is written once.
//!
//! It is the text that is cut, so that a copy of an extract has the comments of the whole.

use serde::Deserialize;
use toml::Value;

const HEADING: &str = "[[missions]]";

#[derive(Deserialize)]
struct Extract {
    scenario: Header,
    missions: [Words; 1],
}

#[derive(Deserialize)]
struct Header {
    summary: String,
}

#[derive(Deserialize)]
struct Words {
    name: String,
    briefing: String,
}

pub(crate) fn extracts(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let parts: Vec<_> = lines.chunk_by(|_, next| *next != HEADING).collect();
    let [head, missions @ ..] = &parts[..] else { return Vec::new() };
    if missions.len() < 2 {
        return Vec::new();
    }
    let cut = (1..).zip(missions).map(|(number, mission)| extract(head, number, mission));
    cut.collect::<Option<_>>().unwrap_or_default()
}

/// The mission's name becomes the title, and its briefing the first sentence of the summary.
fn extract(head: &[&str], number: usize, mission: &[&str]) -> Option<String> {
    let Extract { scenario, missions: [Words { name, briefing }] } =
        toml::from_str(&[head, mission].concat().join("\n")).ok()?;
    let (_, rest) = scenario.summary.split_once(". ").unwrap_or_default();
    let reworded = |line: &&str| match line.split_once(" = ") {
        Some(("title", _)) => {
            format!("title = {}", Value::from(format!("Mission {number}: {name}")))
        }
        Some(("summary", _)) => format!("summary = {}", Value::from(format!("{briefing} {rest}"))),
        _ => (*line).to_owned(),
    };
    let head: Vec<_> = head.iter().map(reworded).collect();
    Some(format!("{}\n{}\n", head.join("\n"), mission.join("\n").trim_end()))
}
