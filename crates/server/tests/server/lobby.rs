//! Scenarios, links and the client's files.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use sandtable_server::protocol::*;
use serde_json::json;
use tempfile::TempDir;

use crate::helpers::*;

#[test]
fn a_scenario_is_shown_under_the_settings_asked_for() {
    let club = Club::open();
    let listed: Vec<ScenarioEntry> = club.get("/api/scenarios", &[]).json();
    assert_eq!((&*listed[0].title, listed.len()), (alamo().title(), 1));
    let with = |value: &str| {
        club.post(
            "/api/scenarios/alamo",
            &json!({"settings": [{"name": "garrison", "value": value}]}),
        )
    };
    let (fewer, more): (ScenarioDetail, ScenarioDetail) = (with("150").json(), with("200").json());
    assert_eq!(more.scene.pieces.len() - fewer.scene.pieces.len(), 50);
    let garrison = more.info.rules.settings.iter().find(|it| it.name == "garrison").unwrap();
    assert_eq!((garrison.value.as_deref(), garrison.mark.is_some()), (Some("200"), true));
    with("many").problem(422, "whole number");
    club.post("/api/scenarios/waterloo", &json!({})).problem(404, "no scenario called");
}

#[test]
fn a_sheet_is_printed_under_the_settings_and_edits_asked_for() {
    let club = Club::open();
    let print = |query| club.post("/api/scenarios/alamo/sheet", &query);
    let fewer = json!([{"name": "garrison", "value": "150"}]);
    let edits = json!({"rules": RULES.replace("d6 >= reserve_needs", "d8 >= reserve_needs")});
    let queries = [
        json!({}),
        json!({"ruler": true}),
        json!({"paper": "letter"}),
        json!({"settings": fewer}),
        json!({"edits": edits}),
    ];
    let files = queries.map(|query| {
        let reply = print(query);
        assert!(reply.head.contains("application/pdf") && reply.body.starts_with("%PDF-"));
        reply.body
    });
    assert_eq!(BTreeSet::from(files).len(), 5);
    print(json!({"paper": "foolscap"})).problem(400, "`a4` or `letter`");
    print(json!({"settings": [{"name": "garison", "value": "1"}]})).problem(422, "garison");
}

#[test]
fn a_users_scenario_is_read_afresh_and_its_faults_are_shown() {
    let rules = Arc::new(Mutex::new(RULES.to_owned()));
    let shared = Arc::clone(&rules);
    let club = Club::open_with(TempDir::new().unwrap(), |config| {
        config.catalogue.add_users("alamo", move || Ok(texts(&shared.lock().unwrap())));
    });
    let own = || club.get("/api/scenarios", &[]).json::<Vec<ScenarioEntry>>().remove(1);
    assert_eq!((&*own().name, own().built_in, own().trouble), ("alamo-2", false, None));
    let new = NewGame { scenario: own().name, ..club.alamo(1) };
    let game = club.create(&new);

    rules.lock().unwrap().push_str("\nroll broken( {");
    assert!(own().trouble.unwrap().contains("roll broken"));
    club.post("/api/games", &new).problem(422, "rules.dice");
    club.join(&game.id, &all_tokens(&game)).play_one();
}

#[test]
fn a_game_that_cannot_be_played_is_not_created() {
    let club = Club::open();
    let refused = |change: fn(&mut NewGame), words| {
        let mut new = club.alamo(1);
        change(&mut new);
        club.post("/api/games", &new).problem(422, words);
    };
    refused(|new| new.seats.truncate(2), "seats, not 2");
    refused(|new| new.seats[0] = Holder::Bot { style: "x".into() }, "no such bot");
    refused(|new| new.seats[0] = Holder::Person { name: "x".repeat(41) }, "at most 40");
    refused(|new| new.timing = Some(Timing { pace_ms: 60_001, clock_seconds: None }), "pace");
    refused(|new| new.timing = Some(Timing { pace_ms: 0, clock_seconds: Some(0) }), "clock");
    refused(|new| new.settings.push("garison=3".parse().unwrap()), "garrison");
    club.post("/api/games", &json!({"scenario": 3})).problem(400, "cannot be read");
    assert!(club.games().is_empty());
}

#[test]
fn links_are_long_distinct_and_begin_with_the_servers_origin() {
    let club = Club::open_with(TempDir::new().unwrap(), |config| {
        config.origin = Some("http://Club.local:1836/".to_owned());
    });
    let unseeded = NewGame { seed: None, ..club.alamo(1) };
    let games = [club.create(&unseeded), club.create(&unseeded)];
    let mut secrets = Vec::from_iter(games.iter().flat_map(all_tokens));
    assert!(secrets.iter().all(|token| token.len() == 26));
    secrets.sort();
    secrets.dedup();
    assert_eq!(secrets.len(), 2 * (unseeded.seats.len() + 1));
    let Created { id, links, .. } = &games[0];
    assert_eq!(links.watch, format!("http://club.local:1836/game/{id}"));
    assert_eq!(links.master.url, format!("{}#{}", links.watch, links.master.token));
    assert!(!club.join(id, &[]).has_logged("seed"));
    assert_eq!(club.join(&games[1].id, &all_tokens(&games[0])).table.you, You::default());
}

#[test]
fn a_qr_code_is_a_picture_with_none_of_its_text_in_it() {
    let club = Club::open();
    let reply = club.post("/api/qr", &json!({"text": "http://club/<script>"}));
    assert!(reply.head.contains("image/svg+xml") && reply.body.contains("<path"));
    assert!(!reply.body.contains("script"));
    club.post("/api/qr", &json!({"text": "x".repeat(3000)})).problem(422, "too long");
}

#[test]
fn any_page_is_the_client_and_any_other_route_is_a_problem() {
    let club = Club::open();
    let home = club.get("/", &[]);
    assert!(home.head.contains("default-src 'self'") && home.head.contains("nosniff"));
    for path in ["/game/abc", "/lab", "/../Cargo.toml", "/assets/%2e%2e/x"] {
        assert_eq!(club.get(path, &[]).body, home.body, "{path}");
    }
    match sandtable_server::Server::missing_client() {
        Some(why) => assert_eq!((home.status, &*home.body), (503, why)),
        None => {
            let tag = home.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
            assert!(home.head.contains("text/html"));
            assert_eq!(club.send("GET /", &[&format!("If-None-Match: {tag}")], b"").status, 304);
        }
    }
    club.get("/api/nothing", &[]).problem(404, "no such route");
    club.send("PUT /api/games", &[], b"").problem(405, "Not Allowed");
    club.get("/api/games/abc/socket", &[]).problem(400, "upgrade");
}

#[test]
fn a_changed_rule_is_described_as_it_is_played_and_not_as_printed() {
    let (club, settings) = (Club::open(), json!([{"name": "bowie_needs", "value": "3"}]));
    let library: Vec<LibraryText> = club.get("/api/lab/library", &[]).json();
    let text = library[0].text.replace("sum(dice of d6)", "sum(dice of d6) + 2");
    let query = json!({"settings": settings, "edits": {"rules": text}});
    let set_up: ScenarioDetail = club.post("/api/scenarios/alamo", &query).json();
    let lab: Checked =
        club.post("/api/lab/check", &json!({"text": text, "settings": settings})).json();
    for Rules { settings, rolls } in [set_up.info.rules, lab.rules] {
        let roll = |name: &str| rolls.iter().find(|it| it.name == name).unwrap();
        let setting = settings.iter().find(|it| it.name == "bowie_needs").unwrap();
        let marks = [setting.mark, roll("bowie_fit").mark, roll("cannon").mark, roll("melee").mark];
        assert_eq!(json!(marks), json!(["house", "house", "house", "printed"]));
        let doc = &roll("cannon").doc;
        assert!(doc.contains("sum(dice of d6) + 2") && !doc.contains("dice total"), "{doc}");
    }
}
