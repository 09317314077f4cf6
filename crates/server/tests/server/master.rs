//! The game master's powers.

use sandtable_engine::{Edit, Seat};
use sandtable_server::protocol::*;

use crate::client::{Browser, UNPACED, person};
use crate::helpers::*;

#[test]
fn only_the_game_master_has_his_powers_and_he_has_no_seat() {
    let club = Club::open();
    let (game, owner) = club.hot_seat(1);
    let seat = owner.asked().unwrap().0;
    let powers = [
        Action::Pause { paused: true },
        Action::SetTiming { timing: UNPACED },
        Action::ForceDefault { seat },
        Action::HandOver { seat, holder: bot() },
        Action::Edit { edit: Edit::Remove { piece: owner.table.scene.pieces[0].id } },
        Action::Rewind { frame: 0 },
    ];
    for tokens in [Vec::new(), crate::client::seat_tokens(&game), vec!["guess".to_owned()]] {
        let mut guest = club.join(&game.id, &tokens);
        assert_eq!(guest.table.you.master, None);
        powers.iter().for_each(|it| guest.is_refused(it.clone(), "Only the game master"));
    }
    let Action::Order { order, era } = owner.default_order(seat) else { unreachable!() };
    let rights = [
        Action::Order { order: order.clone(), era },
        Action::Preview { order },
        Action::Suggest { seat, style: None },
        Action::Undo { seat },
        Action::TakeOver { seat, routine: true },
        Action::Rename { seat, name: "Me".to_owned() },
    ];
    for tokens in [Vec::new(), master(&game), tokens(&game, &side("mexican"))] {
        let mut guest = club.join(&game.id, &tokens);
        rights.iter().for_each(|it| guest.is_refused(it.clone(), "not yours"));
    }
}

#[test]
fn a_pause_stops_bots_and_orders_and_outlasts_a_restart() {
    let (club, seat) = (Club::open(), side("mexican")[0]);
    let mut new = NewGame { paused: Some(true), ..club.alamo(1) };
    new.seats.fill(bot());
    new.seats[seat.index()] = person();
    let game = club.create(&new);
    let club = club.restart();
    let mut player = club.join(&game.id, &all_tokens(&game));
    assert!(player.catch_up().status.paused);
    assert_eq!(club.replay(&game.id, &[]).frames.len(), 1);

    player.does(Action::Pause { paused: false });
    player.wait_until(|it| it.asked().is_some());
    player.does(Action::Pause { paused: true });
    assert!(player.has_logged("pauses the game") && player.has_logged("lets play go on"));
    player.is_refused(player.default_order(seat), "paused");
}

#[test]
fn a_slow_seats_default_can_be_forced() {
    let club = Club::open();
    let (_, mut master) = club.hot_seat(1);
    master.play_until(|it| it.waiting().len() > 1);
    let seat = master.waiting()[0];
    master.does(Action::ForceDefault { seat });
    assert!(master.has_logged("gives the default order") && !master.waiting().contains(&seat));
    assert_eq!(master.own(seat).undo, None);
    master.is_refused(Action::ForceDefault { seat }, "not waiting");
    master.is_refused(Action::ForceDefault { seat: Seat(200) }, "not waiting");
}

#[test]
fn handing_a_seat_over_kills_its_old_link() {
    let (club, seat) = (Club::open(), side("mexican")[0]);
    let game = club.against_bots(&[seat], UNPACED);
    let old = tokens(&game, &[seat]);
    let (mut leaver, mut master) = (club.join(&game.id, &old), club.join(&game.id, &master(&game)));
    leaver.wait_until(|it| it.asked().is_some());
    let link = |it: &Browser| it.table.you.master.clone().unwrap().seats[seat.index()].clone();
    assert_eq!(link(&master), None);

    master.does(Action::HandOver { seat, holder: Holder::Person { name: "Ann".to_owned() } });
    assert!(master.has_logged("to Ann, with a new link"));
    leaver.is_refused(leaver.default_order(seat), "not yours");
    assert_eq!((leaver.table.you.seats.len(), &leaver.table.dead_tokens), (0, &old));
    assert_eq!(club.join(&game.id, &old).table.dead_tokens, old);
    let mut newcomer = club.join(&game.id, &[link(&master).unwrap().token]);
    newcomer.play_one();

    let unknown = Holder::Bot { style: "napoleon".to_owned() };
    master.is_refused(Action::HandOver { seat, holder: unknown }, "no such bot");
    master.is_refused(Action::HandOver { seat: Seat(99), holder: person() }, "no such seat");
    master.does(Action::HandOver { seat, holder: bot() });
    master.wait_until(|it| it.turn() >= 3);
    assert!(newcomer.catch_up().you.seats.is_empty());
}

#[test]
fn edits_are_made_logged_and_kept() {
    let club = Club::open();
    let (game, mut master) = club.hot_seat(1);
    master.play_until(|it| it.turn() == 1);
    let (piece, other) = (master.table.scene.pieces[20].clone(), master.table.scene.pieces[90].at);
    let place =
        |it: &Browser| it.table.scene.pieces.iter().find(|it| it.id == piece.id).map(|it| it.at);
    let edit = |edit| Action::Edit { edit };

    master.does(edit(Edit::Remove { piece: piece.id }));
    assert_eq!(place(&master), None);
    master.is_refused(edit(Edit::Remove { piece: piece.id }), "on the table");
    master.does(edit(Edit::Restore { piece: piece.id, at: piece.at }));
    assert_eq!(place(&master), Some(piece.at));
    master.does(edit(Edit::Move { piece: piece.id, to: other }));
    assert_ne!(place(&master), Some(piece.at));
    let counter = master.table.scene.counters.iter().position(|it| it.seat.is_some()).unwrap();
    let key = master.table.scene.counters[counter].key.clone();
    master.does(edit(Edit::SetCounter { key, value: 7 }));
    assert_eq!(master.table.scene.counters[counter].value, 7);

    let spectator = club.restart().join(&game.id, &[]);
    let edits = spectator.table.log.iter().filter(|it| it.text.starts_with("The game master"));
    assert_eq!((edits.count(), place(&spectator)), (4, place(&master)));
}

#[test]
fn a_rewind_goes_back_is_logged_and_changes_the_dice() {
    let club = Club::open();
    let (game, mut master) = club.hot_seat(1);
    master.play_until(|it| it.turn() == 2);
    let (bookmark, scene) =
        (master.table.bookmarks.last().unwrap().frame, master.table.scene.clone());
    let stale = master.default_order(master.asked().unwrap().0);
    let play_on = |master: &mut Browser| {
        let from = club.replay(&game.id, &[]).frames.len();
        master.play_until(|it| it.turn() == 4);
        let events =
            club.replay(&game.id, &[]).frames.split_off(from).into_iter().flat_map(|it| it.events);
        Vec::from_iter(events.filter_map(|event| Some(event.dice?.faces)))
    };
    let first_dice = play_on(&mut master);

    master.is_refused(Action::Rewind { frame: 9999 }, "cannot be rewound");
    master.does(Action::Rewind { frame: bookmark });
    assert_eq!(master.table.scene, scene);
    assert!(master.table.status.paused && master.has_logged("rewinds to turn"));
    let replay = club.replay(&game.id, &all_tokens(&game));
    assert_eq!(replay.frames.last().unwrap().rewound_to, Some(bookmark));
    assert_eq!(play_back(&replay).0, scene);

    master.does(Action::Pause { paused: false });
    master.is_refused(stale, "has been rewound");
    assert_ne!(play_on(&mut master), first_dice);
}

#[test]
fn a_finished_game_can_be_rewound_after_a_restart() {
    let club = Club::open();
    let game = club.against_bots(&[], UNPACED);
    club.join(&game.id, &[]).wait_until(Browser::is_over);
    let club = club.restart();
    let mut master = club.join(&game.id, &master(&game));
    assert_eq!(master.table.status.trouble, None);
    master.is_refused(Action::Pause { paused: true }, "over");
    master.does(Action::Rewind { frame: master.table.bookmarks.last().unwrap().frame });
    assert!(!master.is_over() && club.games()[0].outcome.is_none());
    master.does(Action::Pause { paused: false });
    master.wait_until(Browser::is_over);
}
