//! Taking an order back.

use sandtable_server::protocol::*;

use crate::client::UNPACED;
use crate::helpers::*;

#[test]
fn a_sealed_order_can_be_taken_back_and_those_beside_it_stay() {
    let (club, columns) = (Club::open(), side("mexican"));
    let (game, mut player) = club.hot_seat(1);
    player.play_until(|it| it.turn() == 1 && it.waiting() == columns);
    let asked = player.own(columns[0]).ask.clone();
    let (first, second) = (player.play_one(), player.play_one());
    assert_eq!(player.own(first.seat).undo.as_ref(), Some(&first));

    let club = club.restart();
    let mut player = club.join(&game.id, &all_tokens(&game));
    player.does(Action::Undo { seat: first.seat });
    assert!(player.has_logged("takes back an order"));
    assert_eq!(player.own(first.seat).ask, asked);
    assert_eq!(player.own(second.seat).ask, None);
    assert_eq!(player.own(second.seat).undo.as_ref(), Some(&second));
    player.is_refused(Action::Undo { seat: first.seat }, "no order to take back");
}

#[test]
fn an_undone_order_leaves_no_trace_on_the_game_or_its_dice() {
    let (club, columns) = (Club::open(), side("mexican"));
    let scene_after = |dither: bool| {
        let (_, mut player) = club.hot_seat(1);
        player.play_until(|it| it.turn() == 1 && it.waiting() == columns);
        if dither {
            player.does(player.default_order(columns[0]));
            player.does(Action::Undo { seat: columns[0] });
        }
        player.play_until(|it| it.turn() == 4);
        player.table.scene
    };
    assert_eq!(scene_after(true), scene_after(false));
}

#[test]
fn no_undo_crosses_a_roll_or_anything_that_shows_on_the_table() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(seed_with_bowie_ill());
    let (mut open, mut closed) = (0, 0);
    while player.turn() < 4 {
        let (log, scene) = (player.table.log.clone(), player.table.scene.clone());
        let seat = player.play_one().seat;
        let rolled = player.table.log.iter().any(|it| it.dice.is_some() && !log.contains(it));
        let shown = |it: &sandtable_engine::scene::Scene| {
            Vec::from_iter(it.pieces.iter().filter(|piece| !piece.hidden).cloned())
        };
        if rolled || shown(&scene) != shown(&player.table.scene) {
            assert!(player.table.you.seats.iter().all(|own| own.undo.is_none()));
            player.is_refused(Action::Undo { seat }, "after a roll or a reveal");
            closed += 1;
        } else {
            open += usize::from(player.own(seat).undo.is_some());
        }
        player.wait_until(|it| it.asked().is_some());
    }
    assert!(open > 10 && closed > 5, "{open} {closed}");
}

#[test]
fn undo_drops_what_a_sides_own_bots_did_next_but_not_what_a_person_did() {
    let (club, garrison, seed) = (Club::open(), side("texian"), seed_with_bowie_ill());
    let chooser = club.hot_seat(seed).1.asked().unwrap().0;
    let other = *garrison.iter().find(|&&seat| seat != chooser).unwrap();
    let mut new = NewGame { timing: Some(UNPACED), ..club.alamo(seed) };
    let bots = garrison.iter().filter(|seat| ![chooser, other].contains(seat));
    bots.for_each(|seat| new.seats[seat.index()] = bot());
    let game = club.create(&new);
    let mut player = club.join(&game.id, &tokens(&game, &[chooser, other]));
    let is_hidden = |it: &Welcome| it.scene.pieces.iter().any(|piece| piece.hidden);

    player.does(player.default_order(chooser));
    player.wait_until(|it| it.waiting().len() == 2);
    assert!(is_hidden(&player.table));
    player.does(Action::Undo { seat: chooser });
    assert_eq!(player.waiting(), [chooser]);
    assert!(!is_hidden(&player.table));

    player.does(player.default_order(chooser));
    player.does(player.default_order(other));
    player.is_refused(Action::Undo { seat: chooser }, "no order to take back");
    player.does(Action::Undo { seat: other });
    player.does(Action::Undo { seat: chooser });
}
