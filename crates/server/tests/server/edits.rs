//! Scenarios and games whose files are replaced by edited texts.

use sandtable_server::protocol::*;
use serde_json::json;

use crate::helpers::*;

/// The Alamo's rules with one phrase changed.
pub(crate) fn rules_with(old: &str, new: &str) -> Edits {
    assert!(RULES.contains(old), "{old}");
    Edits { rules: Some(RULES.replacen(old, new, 1)), scenario: None }
}

/// The words that a problem points to.
pub(crate) fn spanned(problem: &Problem, text: &str) -> String {
    let (Span { from, to }, units) = (problem.span.unwrap(), Vec::from_iter(text.encode_utf16()));
    String::from_utf16(&units[from..to]).unwrap()
}

#[test]
fn a_fault_in_an_edit_is_given_with_its_file_and_place() {
    let club = Club::open();
    let ask = |edits: &Edits| club.post("/api/scenarios/alamo", &json!({ "edits": edits }));
    let edits = rules_with("let shots = firers of d6", "# 🎲\n let shots = fyrers of d6");
    let problem = ask(&edits).problem(422, "fyrers");
    assert_eq!(problem.file, Some(FileKind::Rules));
    assert_eq!(spanned(&problem, &edits.rules.unwrap()), "fyrers");

    let text = SCENARIO.replacen("level = \"top\"", "level = \"attic\"", 1);
    let problem = ask(&Edits { scenario: Some(text.clone()), rules: None }).problem(422, "attic");
    assert_eq!(problem.file, Some(FileKind::Scenario));
    assert_eq!(spanned(&problem, &text), "\"attic\"");
}

#[test]
fn only_the_host_reads_a_scenarios_files_or_has_edits_loaded() {
    let (club, afar) = (Club::open(), ["X-Forwarded-For: 192.168.1.9"]);
    let files: ScenarioFiles = club.get("/api/scenarios/alamo/files", &[]).json();
    assert_eq!((&*files.scenario, &*files.rules), (SCENARIO, RULES));
    club.send("GET /api/scenarios/alamo/files", &afar, b"").problem(403, "host's key");
    let edited = br#"{"edits": {"rules": ""}}"#;
    for route in ["POST /api/scenarios/alamo", "POST /api/scenarios/alamo/sheet"] {
        club.send(route, &afar, edited).problem(403, "host's key");
        assert_eq!(club.send(route, &afar, b"{}").status, 200);
    }
}

#[test]
fn a_table_keeps_its_edited_rules_across_a_restart() {
    let club = Club::open();
    let edits = Some(rules_with("let shots = firers of d6", "let shots = firers of d100"));
    let game = club.create(&NewGame { edits, ..club.alamo(1) });
    let club = club.restart();
    let mut player = club.join(&game.id, &all_tokens(&game));
    let percentile = |event: &sandtable_engine::Event| {
        event.dice.iter().any(|it| it.roll == "musket" && it.faces.iter().any(|&face| face > 6))
    };
    player.play_until(|it| it.table.log.iter().any(percentile) || it.turn() == 6);
    assert!(player.table.log.iter().any(percentile));
    let files: ScenarioFiles = club.get("/api/scenarios/alamo/files", &[]).json();
    assert_eq!(files.rules, RULES);
}
