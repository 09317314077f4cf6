//! `sandtable serve`, as a process. The server's own crate tests what it serves.

#[cfg(target_os = "linux")]
#[path = "../cli/caps.rs"]
mod caps;
#[path = "../../../server/tests/server/client.rs"]
#[allow(dead_code, reason = "the server's own tests use the rest")]
mod client;
#[cfg(target_os = "linux")]
mod disk;
mod kills;
#[cfg(target_os = "linux")]
mod limits;
mod playtests;
mod process;
mod runaway;

use std::fs;

use sandtable_server::protocol::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use process::{Served, sandtable};

#[test]
fn killing_the_server_loses_no_acknowledged_order() {
    let counts = kills::kill_again_and_again(8, 1);
    assert!(counts.acknowledged > 100, "{counts:?}");
}

#[test]
fn it_listens_on_loopback_and_prints_the_key_only_when_others_can_come() {
    let help =
        String::from_utf8(sandtable().args(["serve", "-h"]).output().unwrap().stdout).unwrap();
    assert!(help.contains("[default: 127.0.0.1:1836]"), "{help}");
    let data = TempDir::new().unwrap();
    let alone = Served::start(data.path(), &[]);
    assert!(alone.said.contains("Only this machine") && !alone.said.contains("key="));
    assert!(!alone.site.get("/api/server", &[]).json::<ServerInfo>().shared);
    drop(alone);

    let shared = Served::start(data.path(), &["--origin", "http://club.local:1836"]);
    let key = shared.said.split("http://club.local:1836/#key=").nth(1).unwrap().lines().next();
    let headers = ["Host: club.local:1836", &format!("Sandtable-Tokens: {}", key.unwrap())];
    assert_eq!(shared.site.send("GET /api/games", &headers, b"").status, 200);
    assert_eq!(shared.site.send("GET /api/games", &headers[..1], b"").status, 403);
}

#[test]
fn what_cannot_be_served_is_refused_with_the_reason() {
    let (data, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let running = Served::start(other.path(), &[]);
    let (taken, empty) = (running.site.0.to_string(), data.path().to_str().unwrap());
    for (words, status, reason) in [
        (&["--listen", &*taken][..], 1, "cannot listen on"),
        (&["--listen", "my laptop"], 2, "an address in figures"),
        (&["--listen", "0", "--origin", "club"], 1, "not the address of a server"),
        (&["--listen", "0", "no-such-folder"], 1, "there is no folder"),
        (&["--listen", "0", empty], 1, "scenario.toml"),
    ] {
        let ran = sandtable().args(["serve", "--data", empty]).args(words).output().unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.status.code() == Some(status) && said.contains(reason), "{words:?}: {said}");
    }
}

#[test]
fn a_users_folder_is_offered_and_his_edits_show_at_once() {
    let data = TempDir::new().unwrap();
    let folder = data.path().join("my fort");
    assert!(sandtable().args(["new", "alamo"]).arg(&folder).output().unwrap().status.success());
    let server = Served::start(data.path(), &[folder.to_str().unwrap()]);
    let file = folder.join("scenario.toml");
    let edited = fs::read_to_string(&file).unwrap().replacen("title = \"", "title = \"My ", 1);
    fs::write(file, edited).unwrap();
    let listed: Vec<ScenarioEntry> = server.site.get("/api/scenarios", &[]).json();
    assert!(listed.iter().any(|it| it.name == "my fort" && it.title.starts_with("My ")));
    assert_eq!(server.site.post("/api/scenarios/my%20fort", &json!({})).status, 200);
    let game = server.site.create(&NewGame { scenario: "my fort".into(), ..server.site.alamo(1) });
    assert!(server.site.join(&game.id, &[]).table.info.title.starts_with("My "));
}

#[test]
fn the_lab_answers_as_the_odds_command_does() {
    let data = TempDir::new().unwrap();
    let server = Served::start(data.path(), &[]);
    let library: Vec<LibraryText> = server.site.get("/api/lab/library", &[]).json();
    assert!(library.len() > 18 && library.iter().all(|it| !it.summary.is_empty()));
    let mut questions =
        Vec::from(["4d6kh3", "2d6>=7", "d6!"].map(|it| (it.to_owned(), json!({"text": it}))));
    for LibraryText { name, text, .. } in library {
        let checked: Checked = server.site.post("/api/lab/check", &json!({"text": text})).json();
        let ready = |roll: &&RollInfo| roll.parameters.iter().all(|it| it.value.is_some());
        let rolls = checked.rules.rolls.iter().filter(ready).take(2);
        questions.extend(
            rolls.map(|it| (format!("{name}.{}", it.name), json!({"text": text, "roll": it.name}))),
        );
    }
    for (index, (target, mut query)) in questions.into_iter().enumerate() {
        let exact = index % 2 == 0;
        query["exact"] = exact.into();
        let mut command = sandtable();
        command.args(["odds", &target, "--format", "json"]).args(exact.then_some("--exact"));
        let mut printed: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        printed
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["target", "arguments", "settings"].contains(&&**key));
        let mut solved = server.site.post("/api/lab/solve", &query).json::<Value>();
        let likely = solved["odds"].as_object_mut().unwrap().remove("likely").unwrap();
        // The command's table folds 35 and above into its last row.
        assert!(target != "d6!" || likely == json!([1, 34]), "{likely}");
        assert_eq!(solved["odds"], printed, "{target}");
    }
}

#[test]
fn the_server_tells_of_a_code_page_that_it_has_guessed() {
    let data = TempDir::new().unwrap();
    let server = Served::start(data.path(), &[]);
    let open = |file: &[u8]| {
        server.site.send("POST /api/text", &["Accept: application/json"], file).json::<Value>()
    };
    let guessed = open(b"# B\xe9xar");
    assert_eq!(guessed["text"], "# Béxar");
    let note = guessed["note"].as_str().unwrap();
    for words in ["read as windows-1252", "line 1 has `Béxar`", "save it as UTF-8"] {
        assert!(note.contains(words), "{note}");
    }
    assert_eq!(open("# Béxar".as_bytes()), json!({ "text": "# Béxar", "note": null }));
    assert_eq!(server.site.send("POST /api/text", &[], b"# B\xe9xar").body, "# Béxar");
}

#[test]
fn the_server_reads_files_and_settings_as_the_command_line_does() {
    let data = TempDir::new().unwrap();
    let server = Served::start(data.path(), &[]);
    let text = "const porte\u{301}e = 8\"\rroll main() { return portée × 2 }";
    let saved: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let read = server.site.send("POST /api/text", &[], &saved);
    assert_eq!(read.body, "const portée = 8\"\nroll main() { return portée × 2 }");
    assert!(read.head.contains("text/plain"), "{}", read.head);
    let refusal = server.site.send("POST /api/text", &[], b"{\\rtf1");
    assert!(refusal.status == 422 && refusal.body.contains("rich text"), "{}", refusal.body);

    let settings = [json!({ "name": "porte\u{301}e", "value": "−12″" })];
    let query = json!({ "text": format!("\u{feff}{text}"), "settings": settings });
    assert_eq!(server.site.post("/api/lab/solve", &query).json::<Value>()["odds"]["mean"], -24.0);
}
