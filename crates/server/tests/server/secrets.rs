//! Bowie's room and the seed reach no Mexican or spectator before the game ends.

use sandtable_engine::{Act, Offer, Order};
use sandtable_server::protocol::*;

use crate::client::{Browser, request_id, seat_tokens};
use crate::helpers::*;

/// Plays the first turns with Bowie in the nth room, and gives every byte that the holders of
/// `listener`'s tokens can get: live, by reconnecting, by replay and by export. The game's id and
/// tokens, which are random, are blanked.
fn overheard(room: usize, listener: fn(&Created) -> Vec<String>) -> String {
    let club = Club::open();
    let (game, mut players) = club.hot_seat(seed_with_bowie_ill());
    let tokens = listener(&game);
    let mut spy = club.join(&game.id, &tokens);
    let mut heard = spy.last.clone();
    hide_bowie(&mut players, room);
    while players.turn() < 2 {
        heard += &everything_new(&mut spy);
        let seat = players.asked().unwrap().0;
        if side("texian").contains(&seat) {
            players.does(players.default_order(seat));
        } else {
            players.play_one();
        }
    }
    heard += &everything_new(&mut spy);
    assert!(players.table.scene.pieces.iter().any(|piece| piece.hidden), "he has been found");
    heard += &club.get(&format!("/api/games/{}/replay", game.id), &tokens).body;
    heard += &club.export(&game.id, &tokens);
    let address = club.0.to_string();
    let club = club.restart();
    heard += &club.join(&game.id, &tokens).last;
    let random = all_tokens(&game).into_iter().chain([game.id, address, club.0.to_string()]);
    random.fold(heard, |heard, word| heard.replace(&word, "_"))
}

fn hide_bowie(players: &mut Browser, room: usize) {
    let (seat, ask) = players.asked().unwrap();
    let Offer::Choose { key, options, .. } = &ask.prompt.offers[0] else { panic!("{ask:?}") };
    let order = Order { seat, prompt: ask.id, acts: vec![Act::choose(key, &options[room].key)] };
    players.does(Action::Order { order, era: 0 });
}

/// What has been sent to the browser, and the suggestion and preview that it can ask for.
fn everything_new(spy: &mut Browser) -> String {
    let mut heard = String::new();
    spy.socket.send(r#"{"id":"ping","type":"ping"}"#.into()).unwrap();
    while !matches!(spy.hear().unwrap(), Message::Done { .. }) {
        heard += &spy.last;
    }
    if let Some((order, _)) = spy.suggestion() {
        heard += &format!("{order:?}");
        spy.try_ask("preview", Action::Preview { order });
        heard += &spy.last;
    }
    heard
}

#[track_caller]
fn learns_nothing(listener: fn(&Created) -> Vec<String>) {
    let (one, other) = (overheard(0, listener), overheard(3, listener));
    let differs = one.bytes().zip(other.bytes()).position(|(a, b)| a != b);
    assert!(one == other, "{:?}", differs.and_then(|at| one.get(at.saturating_sub(200)..at + 50)));
    assert!(!one.contains(&seed_with_bowie_ill().to_string()));
}

#[test]
fn a_spectator_hears_the_same_whichever_room_bowie_is_in() {
    learns_nothing(|_| Vec::new());
}

#[test]
fn so_does_a_game_master_who_plays_the_mexicans() {
    learns_nothing(|game| [tokens(game, &side("mexican")), master(game)].concat());
}

#[test]
fn a_texian_hears_the_room_but_not_the_seed() {
    let listener = |game: &Created| tokens(game, &side("texian")[1..2]);
    let heard = overheard(0, listener);
    assert!(heard != overheard(3, listener) && heard.contains(r#""hidden":true"#));
    assert!(!heard.contains(&seed_with_bowie_ill().to_string()));
}

#[test]
fn forcing_the_default_does_not_tell_the_game_master_the_room() {
    let club = Club::open();
    let mut rooms = std::collections::BTreeSet::new();
    for seed in seeds_with_bowie_ill().take(6) {
        let (_, mut master) = club.hot_seat(seed);
        master.does(Action::ForceDefault { seat: master.waiting()[0] });
        rooms.extend(master.table.log.iter().filter_map(|it| it.only.map(|_| it.text.clone())));
    }
    assert!(rooms.len() > 1, "{rooms:?}");
}

fn ill_with_real_dice(club: &Club, seed: u64) -> (Created, Browser) {
    let (game, mut players) = club.real_alamo(seed);
    players.throw_all(1);
    (game, players)
}

#[test]
fn nor_do_the_calls_for_real_dice_tell_the_room() {
    let overheard = |room| {
        let club = Club::open();
        let (game, mut players) = ill_with_real_dice(&club, 1);
        let mut spy = club.join(&game.id, &tokens(&game, &side("mexican")));
        hide_bowie(&mut players, room);
        let mut heard = String::new();
        loop {
            // Prompts with nothing to decide pass by themselves.
            let asked = |it: &Browser| it.waiting().iter().all(|&seat| it.own(seat).ask.is_some());
            players.wait_until(|it| it.call().is_some() || asked(it));
            heard += &everything_new(&mut spy);
            if players.turn() == 2 {
                break;
            }
            match players.asked() {
                Some((seat, _)) => players.does(players.default_order(seat)),
                None => players.throw_all(3),
            }
        }
        heard + &club.export(&game.id, &tokens(&game, &side("mexican")))
    };
    let heard = overheard(0);
    assert!(heard == overheard(3) && heard.contains(r#""call":{"#));
}

#[test]
fn nor_does_forcing_the_default_when_dice_are_real() {
    let club = Club::open();
    let mut rooms = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let (_, mut master) = ill_with_real_dice(&club, seed);
        master.does(Action::ForceDefault { seat: master.waiting()[0] });
        while master.call().is_some() {
            master.throw_all(3);
        }
        rooms.extend(master.table.log.iter().filter_map(|it| it.only.map(|_| it.text.clone())));
    }
    assert!(rooms.len() > 1, "{rooms:?}");
}

#[test]
fn the_game_master_is_not_shown_the_link_of_a_seat_that_is_taken() {
    let club = Club::open();
    let (game, _players) = club.hot_seat(1);
    let heard = club.join(&game.id, &master(&game)).last + &club.get("/api/games", &[]).body;
    assert!(seat_tokens(&game).iter().all(|token| !heard.contains(token)));
}

#[test]
fn whoever_loses_a_texian_seat_stops_seeing_bowie() {
    let club = Club::open();
    let game = club.create(&club.alamo(seed_with_bowie_ill()));
    let (mut players, seat) = (club.join(&game.id, &all_tokens(&game)), side("texian")[1]);
    let mut leaver = club.join(&game.id, &tokens(&game, &[seat]));
    hide_bowie(&mut players, 0);
    let knows = |it: &Welcome| {
        (it.scene.pieces.iter().any(|it| it.hidden), it.log.iter().any(|it| it.only.is_some()))
    };
    assert_eq!(knows(leaver.catch_up()), (true, true));
    players.try_ask(&request_id(), Action::HandOver { seat, holder: bot() });
    assert_eq!(knows(leaver.catch_up()), (false, false));
    let (scene, _) = play_back(&club.replay(&game.id, &tokens(&game, &[seat])));
    assert!(scene.pieces.iter().all(|piece| !piece.hidden));
}

#[test]
fn the_seed_is_in_no_export_until_the_end_and_then_all_is_told() {
    let (club, seed) = (Club::open(), seed_with_bowie_ill());
    let (game, mut players) = club.hot_seat(seed);
    players.play_until(|it| it.turn() == 2);
    let file = club.export(&game.id, &all_tokens(&game));
    assert!(!file.contains(&seed.to_string()) && file.contains(r#""hidden":true"#));
    assert!(all_tokens(&game).iter().all(|token| !file.contains(token)));

    for seat in alamo().about().all_seats() {
        players.does(Action::HandOver { seat, holder: bot() });
    }
    players.wait_until(Browser::is_over);
    assert!(club.export(&game.id, &[]).contains(&seed.to_string()));
    assert!(play_back(&club.replay(&game.id, &[])).1.iter().any(|event| event.only.is_some()));
}
