//! Cuts a tally's `scenario.toml` from a battle's, so that the forces are written once.

use serde::Deserialize;
use toml::Value;

use super::GAME;

#[derive(Deserialize)]
struct Battle {
    scenario: Header,
    columns: Vec<Entry>,
    flags: Vec<Entry>,
    #[serde(default)]
    heroes: Vec<Entry>,
    areas: Vec<Entry>,
    #[serde(default)]
    guns: Vec<Entry>,
}

#[derive(Deserialize)]
struct Header {
    format: i64,
    game: String,
    title: String,
    credit: String,
    #[serde(default)]
    names: toml::Table,
    group: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    key: String,
    name: String,
    kind: String,
    level: String,
    may_be_ill: bool,
    sickroom: Option<String>,
    points: Option<Value>,
    units: Option<Value>,
    figures: Option<Value>,
    sappers: Option<Value>,
    ladders: Option<Value>,
}

fn list(entries: &[Entry], line: impl Fn(&Entry) -> Option<String>) -> String {
    let lines = entries.iter().filter_map(line).map(|line| format!("  {line},\n"));
    format!("[\n{}]", lines.collect::<String>())
}

/// None unless the text is a scenario of the Alamo on a map.
pub(crate) fn extract(text: &str) -> Option<String> {
    // Every built-in scenario is looked at as the program starts, so most are not even parsed.
    let text = Some(text).filter(|it| it.contains("alamo"))?;
    let battle = toml::from_str::<Battle>(text).ok().filter(|it| it.scenario.game == "alamo")?;
    let name = |it: &Entry| Value::from(&*it.name).to_string();
    let columns = list(&battle.columns, |it| {
        let keys = ["units", "figures", "sappers", "ladders"].into_iter();
        let own = keys.zip([&it.units, &it.figures, &it.sappers, &it.ladders]);
        let own = String::from_iter(
            own.filter_map(|(key, it)| Some(format!(", {key} = {}", it.as_ref()?))),
        );
        Some(format!("{{ key = {}, name = {}{own} }}", Value::from(&*it.key), name(it)))
    });
    let flags = list(&battle.flags, |it| {
        Some(
            it.points
                .as_ref()
                .map_or(name(it), |points| format!("{{ name = {}, points = {points} }}", name(it))),
        )
    });
    let heroes = list(&battle.heroes, |it| {
        let ill = if it.may_be_ill || it.sickroom.is_some() { ", may_be_ill = true" } else { "" };
        Some(format!("{{ name = {}{ill} }}", name(it)))
    });
    let rooms = list(&battle.areas, |it| (it.level == "indoors").then(|| name(it)));
    let guns = list(&battle.guns, |it| {
        Some(format!("{{ name = {}, kind = {} }}", name(it), Value::from(&*it.kind)))
    });
    let (format, credit) = (battle.scenario.format, Value::from(&*battle.scenario.credit));
    let stand = battle.scenario.title.split(',').next().unwrap_or_default();
    let title = Value::from(format!("{stand} on a real table"));
    let patient = battle.heroes.iter().find(|it| it.may_be_ill || it.sickroom.is_some());
    let sealing =
        patient.map(|it| format!(", keeps {}'s room sealed", it.name)).unwrap_or_default();
    let group =
        battle.scenario.group.as_ref().map(|it| format!("group = {it}\n")).unwrap_or_default();
    let names = &battle.scenario.names;
    let names =
        if names.is_empty() { String::new() } else { format!("\n[scenario.names]\n{names}") };
    Some(format!(
        r#"# {stand} on a real table: the names of what is on it. The numbers and dice are in rules.dice.

columns = {columns}

flags = {flags}

heroes = {heroes}

# Where a Hero who is ill may lie. Name them to suit your own model.
rooms = {rooms}

# The full shots of each "eighteen_pounder" are counted.
guns = {guns}

[scenario]
format = {format}
game = "{GAME}"
title = {title}
summary = """
For a game master with real figures. One phone calls the steps, counts the dead into markers and \
reserves{sealing} and declares the result. A big screen shows the score."""
credit = {credit}
{group}{names}"#
    ))
}
