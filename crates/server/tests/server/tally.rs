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
    config.catalogue.add_built_in("alamo-tally", tally());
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

const TEXIANS: Seat = Seat(0);
const KEEPER: Seat = Seat(5);

/// A tally with real dice, whose seats are one person's but for those named.
fn with_real_dice(club: &Club, guests: &[Seat]) -> Created {
    let name = |seat| if guests.contains(&Seat(seat)) { "Guest" } else { "Ann" };
    let seats = Vec::from_iter((0..6).map(|seat| Holder::Person { name: name(seat).into() }));
    let new = json!({"scenario": "alamo-tally", "settings": [], "seats": seats, "timing": UNPACED,
        "real_dice": [0, 1, 2, 3, 4, 5]});
    club.post("/api/games", &new).json()
}

#[test]
fn the_game_masters_link_runs_the_tally_on_any_device_but_shows_no_secret() {
    let club = Club::open_with(TempDir::new().unwrap(), shelve);
    let game = sealed_in(&club, "8");
    let mut second = club.join(&game.id, &master(&game));
    press(&mut second, &[("dead.cos", "9")]);
    assert!(!club.export(&game.id, &master(&game)).contains("secrets\\\""));

    let game = with_real_dice(&club, &[TEXIANS]);
    let held = club.join(&game.id, &master(&game)).table.you.seats;
    assert_eq!(Vec::from_iter(held.iter().map(|it| it.seat.0)), [1, 2, 3, 4, 5]);
}

#[test]
fn whoever_is_handed_the_tally_can_enter_bowies_die() {
    let club = Club::open_with(TempDir::new().unwrap(), shelve);
    for guests in [&[][..], &[TEXIANS]] {
        let game = with_real_dice(&club, guests);
        let mut first = club.join(&game.id, &all_tokens(&game));
        first.does(Action::HandOver { seat: KEEPER, holder: person() });
        let link = first.catch_up().you.master.clone().unwrap().seats.remove(KEEPER.index());
        let mut second = club.join(&game.id, &[link.unwrap().token]);
        press(&mut second, &[("turn", "next")]);
        second.throw_all(1);
        assert!(second.has_logged("lies ill"));
        assert_eq!(second.asked().map(|it| it.0), guests.is_empty().then_some(TEXIANS));
    }
}

#[test]
fn a_roll_begun_by_mistake_is_cancelled_even_after_a_restart() {
    let club = Club::open_with(TempDir::new().unwrap(), shelve);
    let game = with_real_dice(&club, &[]);
    let mut phone = club.join(&game.id, &all_tokens(&game));
    let before = (phone.table.scene.clone(), phone.own(KEEPER).ask.clone());
    press(&mut phone, &[("turn", "next")]);
    let club = Club::open_with(club.close(), shelve);
    let mut phone = club.join(&game.id, &all_tokens(&game));
    assert!(phone.call().is_some() && phone.own(KEEPER).undo.is_some());
    phone.does(Action::Undo { seat: KEEPER });
    assert!(phone.call().is_none() && phone.has_logged("cancels a roll"));
    assert_eq!((phone.table.scene.clone(), phone.own(KEEPER).ask.clone()), before);

    press(&mut phone, &[("turn", "next")]);
    phone.throw_all(6);
    phone.is_refused(Action::Undo { seat: KEEPER }, "no order to take back");
}
