//! The Alamo's tally, whose sealed room no browser is sent.

use sandtable_dice::Source;
use sandtable_engine::{Act, Order, Seat};
use sandtable_server::protocol::*;
use sandtable_server::{Config, ScenarioTexts};
use serde_json::json;
use tempfile::TempDir;

use crate::client::{Browser, UNPACED, person};
use crate::helpers::*;

pub(crate) fn tally() -> ScenarioTexts {
    let (_, text) = sandtable_games::extracts(SCENARIO).remove(0);
    ScenarioTexts { scenario: Source::new("scenario.toml", text), ..texts(RULES) }
}

fn shelve(config: &mut Config) {
    config.shelf.add_built_in("alamo-tally", tally());
}

fn press(phone: &mut Browser, pairs: &[(&str, &str)]) {
    let (seat, ask) = phone.asked().unwrap();
    let acts = pairs.iter().map(|(key, option)| Act::choose(key, option)).collect();
    phone.does(Action::Order { order: Order { seat, prompt: ask.id, acts }, era: ask.era });
}

/// A game in its first turn, with Bowie in that room.
fn sealed_in(club: &Club, room: &str) -> Created {
    let new = json!({"scenario": "alamo-tally", "seats": vec![person(); 6], "timing": UNPACED,
        "settings": [{"name": "bowie_needs", "value": "7"}], "seed": 1});
    let game: Created = club.post("/api/games", &new).json();
    let mut phone = club.join(&game.id, &all_tokens(&game));
    press(&mut phone, &[("turn", "next")]);
    press(&mut phone, &[("room", "seal"), ("room", room)]);
    assert!(phone.table.you.seats.iter().all(|seat| seat.undo.is_none()));
    press(&mut phone, &[("turn", "next")]);
    game
}

#[test]
fn no_table_or_replay_tells_where_bowie_lies_nor_any_export_but_the_texians() {
    let club = Club::open_with(TempDir::new().unwrap(), shelve);
    let [first, second] = ["1", "8"].map(|room| {
        let game = sealed_in(&club, room);
        let others = [tokens(&game, &[1, 2, 3, 4, 5].map(Seat)), master(&game)].concat();
        let Welcome { scene, log, you, .. } = *club.join(&game.id, &all_tokens(&game)).table;
        let frames = club.replay(&game.id, &all_tokens(&game)).frames;
        let export = club.export(&game.id, &others);
        assert!(!export.contains("\"option\"") && !export.contains("secrets\\\""), "{export}");
        (scene, log, you.seats, frames)
    });
    assert_eq!(first, second);
}

#[test]
fn the_seal_and_what_can_be_taken_back_outlast_a_restart() {
    let club = Club::open_with(TempDir::new().unwrap(), shelve);
    let game = sealed_in(&club, "8");
    press(&mut club.join(&game.id, &all_tokens(&game)), &[("dead.cos", "9")]);
    let club = Club::open_with(club.close(), shelve);
    let mut phone = club.join(&game.id, &all_tokens(&game));
    press(&mut phone, &[("turn", "back")]);
    press(&mut phone, &[("search", "look"), ("room", "8")]);
    assert!(phone.has_logged("takes back Cos's 9 men") && phone.has_logged("bed, in the granary"));
}
