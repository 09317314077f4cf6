//! Export and import.

use sandtable_engine::Setup;
use sandtable_server::protocol::*;
use serde_json::{Value, json};

use crate::client::{Browser, UNPACED};
use crate::helpers::*;

#[test]
fn a_finished_game_is_watched_on_another_server() {
    let (home, away) = (Club::open(), Club::open());
    let game = home.against_bots(&[], UNPACED);
    home.join(&game.id, &[]).wait_until(Browser::is_over);
    let copy: Created = away.import(&home.export(&game.id, &[])).json();
    let (original, copied) = (home.replay(&game.id, &[]), away.replay(&copy.id, &[]));
    assert_eq!(play_back(&copied), play_back(&original));
    assert_eq!(copied.frames.len(), original.frames.len());
    assert!(copied.outcome.is_some() && copied.outcome == original.outcome);
    assert_eq!(away.join(&copy.id, &[]).table.status.trouble, None);
}

#[test]
fn a_game_exported_by_both_sides_goes_on_elsewhere_with_new_links() {
    let (home, away) = (Club::open(), Club::open());
    let (game, mut player) = home.hot_seat(seed_with_bowie_ill());
    player.play_until(|it| it.turn() == 2 && it.waiting() == side("mexican")[2..]);
    let copy: Created = away.import(&home.export(&game.id, &all_tokens(&game))).json();
    assert_eq!(away.join(&copy.id, &all_tokens(&game)).table.dead_tokens, all_tokens(&game));

    let mut heir = away.join(&copy.id, &all_tokens(&copy));
    assert_eq!((&heir.table.scene, heir.waiting()), (&player.table.scene, player.waiting()));
    assert!(heir.table.status.paused && !away.games()[0].watch_only);
    heir.does(Action::Pause { paused: false });
    heir.play_until(|it| it.turn() == 3);
}

#[test]
fn a_game_exported_by_one_side_can_only_be_watched() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(seed_with_bowie_ill());
    player.play_until(|it| it.turn() == 2);
    let copy: Created =
        club.import(&club.export(&game.id, &tokens(&game, &side("mexican")))).json();
    let mut heir = club.join(&copy.id, &all_tokens(&copy));
    assert_eq!(heir.table.scene, club.join(&game.id, &[]).table.scene);
    assert!(club.games().iter().any(|it| it.id == copy.id && it.watch_only));
    assert!(!copy.playable);
    heir.is_refused(Action::ForceDefault { seat: player.waiting()[0] }, "only be watched");
    heir.is_refused(Action::Rewind { frame: 0 }, "cannot be rewound");
}

#[test]
fn a_game_against_bots_goes_on_elsewhere() {
    let (home, away) = (Club::open(), Club::open());
    let seat = side("mexican")[0];
    let game = home.against_bots(&[seat], UNPACED);
    let mut player = home.join(&game.id, &tokens(&game, &[seat]));
    player.play_until(|it| it.turn() == 2);
    let copy: Created = away.import(&home.export(&game.id, &tokens(&game, &[seat]))).json();
    assert!(copy.playable);
    let mut heir = away.join(&copy.id, &all_tokens(&copy));
    assert!(
        heir.table.scene.pieces.iter().all(|piece| !piece.hidden),
        "the bots keep their secrets"
    );
    heir.does(Action::Pause { paused: false });
    heir.play_until(|it| it.turn() == 3);
}

#[test]
fn the_bots_secrets_are_exported_to_nobody_who_has_a_rival() {
    let club = Club::open();
    let rivals = &side("mexican")[..2];
    let game = club.against_bots(rivals, UNPACED);
    let playable =
        |tokens: &[String]| club.import(&club.export(&game.id, tokens)).json::<Created>().playable;
    let one = tokens(&game, &rivals[..1]);
    assert_eq!([&[][..], &one, &master(&game)].map(playable), [false; 3]);
    assert!(playable(&tokens(&game, rivals)) && playable(&[one, master(&game)].concat()));
}

#[test]
fn a_game_with_no_secrets_goes_on_from_anyones_export() {
    let club = Club::open_for_missions();
    let game = club.create(&crate::missions::mission());
    club.join(&game.id, &all_tokens(&game)).play_to_the_battle();
    let copy: Created = club.import(&club.export(&game.id, &[])).json();
    let heir = club.join(&copy.id, &all_tokens(&copy));
    assert!(copy.playable && heir.waiting() == club.join(&game.id, &[]).waiting());
}

fn early_export(club: &Club) -> String {
    let (game, mut player) = club.hot_seat(1);
    player.play_until(|it| it.turn() == 1 && it.waiting() == side("mexican")[1..]);
    club.export(&game.id, &all_tokens(&game))
}

#[test]
fn a_file_that_is_not_a_sound_game_is_refused_with_the_reason() {
    let club = Club::open();
    let file = early_export(&club);
    for foreign in ["", "Dear Sir", "[1]", "{}", RULES] {
        club.import(foreign).problem(422, "not a game exported");
    }
    for length in [5, 40, file.len() / 2, file.len() - 1] {
        let problem = club.send("POST /api/import", &[], &file.as_bytes()[..length]);
        let report = problem.problem(422, &format!("cut short, after {length} bytes")).report;
        assert!(!report.contains("EOF"), "{report}");
    }
    let throwers = alamo().about().all_seats();
    let unbegun = alamo().start(Setup::narrated(1, 0).real_dice(throwers)).unwrap();
    let mut stuck: Value = serde_json::from_str(&unbegun.save()).unwrap();
    stuck["halted"] = Value::Null;
    for (place, value, words) in [
        ("/state", stuck.to_string().into(), "waits for nobody"),
        ("/sandtable_game", json!(2), "newer version"),
        ("/frames", json!([]), "no frames"),
        ("/frames/1/frame/number", json!(7), "out of order"),
        ("/frames/0/frame/change/pieces/0/seat", json!(99), "names a seat"),
        ("/frames/0/secrets", json!([]), "names a seat or a side"),
        ("/charter/info/about/seats/0/side", json!(9), "do not fit"),
        ("/charter/rules", json!("roll"), "damaged"),
        ("/holders", json!([]), "seats, not 0"),
        ("/outcome", json!({"kind": 9, "text": "", "winners": [], "points": []}), "its result"),
        ("/state", json!("{}"), "damaged"),
    ] {
        let mut damaged: Value = serde_json::from_str(&file).unwrap();
        *damaged.pointer_mut(place).unwrap() = value;
        club.import(&damaged.to_string()).problem(422, words);
    }
    assert_eq!(club.games().len(), 1);
    assert_eq!(club.import(&format!("\u{FEFF}{file}")).status, 200);
}

/// The JSON pointer of every value in a tree, looking at only the first and last of each list.
fn places(value: &Value, here: &str, found: &mut Vec<String>) {
    found.push(here.to_owned());
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => {
            let ends = items.iter().enumerate().filter(|(at, _)| *at == 0 || at + 1 == items.len());
            ends.map(|(at, it)| (at.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    inner.iter().for_each(|(key, it)| places(it, &format!("{here}/{key}"), found));
}

#[test]
fn a_wild_value_anywhere_in_a_file_is_refused_or_harmless() {
    let club = Club::open();
    let mut sound: Value = serde_json::from_str(&early_export(&club)).unwrap();
    sound["state"] = serde_json::from_str(sound["state"].as_str().unwrap()).unwrap();
    sound["frames"].as_array_mut().unwrap().truncate(1);
    sound["frames"][0]["frame"]["change"]["pieces"].as_array_mut().unwrap().truncate(2);
    let mut all = Vec::new();
    places(&sound["state"], "/state", &mut all);
    places(&sound["charter"]["info"]["about"], "/charter/info/about", &mut all);
    let (mut taken, mut refused) = (0, 0);
    for place in all {
        let mut file = sound.clone();
        match file.pointer_mut(&place).unwrap() {
            value @ Value::Number(_) => *value = json!(255),
            Value::Array(items) if !items.is_empty() => items.clear(),
            _ => continue,
        }
        file["state"] = file["state"].to_string().into();
        let reply = club.import(&file.to_string());
        if reply.status == 422 {
            refused += 1;
            continue;
        }
        assert_eq!(reply.status, 200, "{place}: {}", reply.body);
        let copy: Created = reply.json();
        let mut master = club.join(&copy.id, &master(&copy));
        master.waiting().into_iter().for_each(|seat| master.does(Action::ForceDefault { seat }));
        taken += 1;
    }
    assert!(taken > 10 && refused > 10, "{taken} {refused}");
}

#[test]
fn an_import_may_be_larger_than_a_message_but_not_without_limit() {
    let club = Club::open();
    let file = early_export(&club);
    assert_eq!(club.import(&(file.clone() + &" ".repeat(2 << 20))).status, 200);
    club.import(&(file + &" ".repeat(64 << 20))).problem(413, "64 MB");
}
