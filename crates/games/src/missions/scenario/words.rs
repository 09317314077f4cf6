//! A mission's own rules in words.

use sandtable_dice::{Diagnostic, Mark};
use sandtable_engine::{Chapter, Clause, Rulebook, ScenarioFile, Spanned};
use sandtable_text::typography::{MINUSES, is_alike};
use serde::Deserialize;
use toml::Table;

use super::mission::Mission;

const BUILT_IN: &str = include_str!("../../../../../library/scenarios/mission/scenario.toml");

const MARKS: [&str; 3] = ["**P**", "**R**", "**H**"];

/// None of them may be lost for want of its mark.
pub(super) fn clauses(
    file: &ScenarioFile,
    rules: &Rulebook,
    written: &Spanned<String>,
) -> Result<Vec<Clause>, Diagnostic> {
    let mut items: Vec<String> = Vec::new();
    for line in written.get_ref().lines().filter(|line| !line.trim().is_empty()) {
        let line = Vec::from_iter(line.split_whitespace()).join(" ");
        let bare = line.trim_start_matches(|c| "-•· ".contains(c) || MINUSES.contains(&c));
        let bare = bare.strip_prefix("* ").unwrap_or(bare);
        match items.last_mut() {
            _ if MARKS.iter().any(|mark| bare.starts_with(mark)) => items.push(format!("- {bare}")),
            Some(item) if !line.starts_with(['-', '•']) => item.extend([" ", &line]),
            _ => items.push(line),
        }
    }
    let mut clauses = Vec::new();
    for item in items {
        let Some(chapter) = rules.chapters(&format!("\n\n{item}")).pop() else {
            let error = file.blame(written.span(), format!("this rule has no mark: {item}"));
            return Err(error.help("begin each rule with `- **H** `; or P or R in place of H"));
        };
        clauses.extend(chapter.clauses);
    }
    Ok(clauses)
}

#[derive(Default, Deserialize)]
struct Missions {
    missions: Vec<Table>,
}

/// For each mission, whether it has the words of a built-in one but not its keys.
pub(super) fn outrun(file: &ScenarioFile) -> Result<Vec<bool>, Diagnostic> {
    let split = |mut keys: Table| {
        let words = keys.remove("rules").and_then(|it| it.try_into::<String>().ok());
        keys.retain(|key, _| !["name", "briefing"].contains(&key));
        (uncommented(&words.unwrap_or_default()), keys.to_string())
    };
    let built_in = toml::from_str::<Missions>(BUILT_IN).unwrap_or_default().missions;
    let built_in = Vec::from_iter(built_in.into_iter().map(split));
    let own = file.read::<Missions>()?.missions.into_iter().map(split);
    let is_outrun = |(words, keys): (String, String)| {
        built_in.iter().any(|usual| is_alike(&usual.0, &words) && !is_alike(&usual.1, &keys))
    };
    Ok(own.map(is_outrun).collect())
}

fn uncommented(words: &str) -> String {
    words.split("<!--").map(|part| part.split_once("-->").map_or(part, |it| it.1)).collect()
}

/// Where the words have been outrun there is no telling which still hold, so none keeps its mark.
pub(super) fn chapter(mission: &Mission) -> Option<Chapter> {
    let warning = mission.has_outrun_its_words.then(|| Clause {
        text: "This mission has been changed, and the words below have not. Where they differ, \
               the umpire plays the change."
            .to_owned(),
        mark: Mark::House,
    });
    let mut clauses = Vec::from_iter(warning.into_iter().chain(mission.rules.iter().cloned()));
    if mission.has_outrun_its_words {
        clauses.iter_mut().for_each(|clause| clause.mark = Mark::House);
    }
    (!clauses.is_empty()).then(|| Chapter { title: mission.name.clone(), clauses })
}
