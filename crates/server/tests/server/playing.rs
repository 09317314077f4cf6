//! Seats, prompts, orders, bots and clocks.

use sandtable_engine::{Act, Order, PieceId, PromptKind, Seat, Setup, Viewer};
use sandtable_server::protocol::*;

use crate::client::{UNPACED, request_id};
use crate::helpers::*;

#[test]
fn a_table_of_bots_plays_the_game_that_the_engine_plays() {
    let club = Club::open();
    let game = club.against_bots(&[], UNPACED);
    let mut spectator = club.join(&game.id, &[]);
    spectator.wait_until(|it| it.is_over());

    let mut plain = alamo().start(Setup::narrated(1, 0)).unwrap();
    while let Some(&(seat, _)) = plain.waiting().first() {
        plain.submit(plain.suggest(seat, 0).unwrap()).unwrap();
    }
    let sorted = |viewer| {
        let mut scene = plain.scene(viewer);
        scene.pieces.sort_by_key(|piece| piece.id);
        scene.features.sort_by_key(|feature| feature.id);
        scene
    };
    assert_eq!(spectator.table.status.outcome, plain.outcome());
    assert_eq!(spectator.table.scene, sorted(Viewer::Spectator));
    let (scene, log) = play_back(&club.replay(&game.id, &[]));
    assert_eq!(scene, sorted(Viewer::Umpire));
    assert!(log[0].text.contains("chosen the seed"));
    let (scenario, mut told) = (alamo(), plain.take_events());
    for thrown in told.iter_mut().filter_map(|event| event.dice.as_mut()) {
        thrown.ranking = scenario.ranking(thrown);
    }
    assert_eq!(log[1..], told[..]);
    assert_eq!(club.games()[0].outcome, plain.outcome());
}

#[test]
fn one_person_plays_a_column_to_the_end_and_is_asked_nothing_routine() {
    let (club, seat) = (Club::open(), side("mexican")[0]);
    let game = club.against_bots(&[seat], UNPACED);
    let mut player = club.join(&game.id, &tokens(&game, &[seat]));
    player.play_until(|it| it.asked().unwrap().1.prompt.kind == PromptKind::Routine);
    assert!(player.is_over() && player.turn() > 2);
    assert_eq!(player.table.scene, club.join(&game.id, &tokens(&game, &[seat])).table.scene);
}

#[test]
fn a_seat_that_takes_over_is_asked_its_routine_prompts_until_it_gives_them_back() {
    let (club, seat) = (Club::open(), side("mexican")[0]);
    let game = club.against_bots(&[seat], UNPACED);
    let mut player = club.join(&game.id, &tokens(&game, &[seat]));
    player.take_over_all();
    player.play_until(|it| it.asked().unwrap().1.prompt.kind == PromptKind::Routine);
    let routine = player.asked().expect("a routine prompt before the end").1.id;
    player.does(Action::TakeOver { seat, routine: false });
    player.wait_until(|it| it.asked().is_some_and(|(_, ask)| ask.id != routine) || it.is_over());
}

#[test]
fn seats_of_a_side_order_at_once_and_everyone_sees_who_is_waited_for() {
    let (club, columns) = (Club::open(), side("mexican"));
    let game = club.against_bots(&columns, UNPACED);
    let mut spectator = club.join(&game.id, &[]);
    let mut players =
        Vec::from_iter(columns.iter().map(|&seat| club.join(&game.id, &tokens(&game, &[seat]))));
    players.iter_mut().for_each(|player| player.wait_until(|it| it.asked().is_some()));
    let stage = spectator.catch_up().status.stage.clone();
    for (left, player) in players.iter_mut().enumerate().rev() {
        assert_eq!(spectator.catch_up().status.stage, stage);
        assert_eq!(spectator.waiting(), columns[..=left]);
        player.play_one();
    }
    assert_ne!(spectator.catch_up().status.stage, stage);
    assert_eq!(spectator.table.status.spectators, 1);

    let present = |it: &Welcome| it.status.seats.iter().filter(|seat| seat.present).count();
    assert_eq!(present(&spectator.table), columns.len());
    players.pop();
    spectator.wait_until(|it| present(&it.table) == columns.len() - 1);
}

#[test]
fn a_preview_shows_where_figures_end_and_changes_nothing() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    player.play_until(|it| it.turn() == 1 && it.asked().unwrap().0 == side("mexican")[0]);
    let frames = club.replay(&game.id, &[]).frames.len();
    let (order, era) = player.suggestion().unwrap();
    let Message::Preview { preview, .. } = player.ask(Action::Preview { order: order.clone() })
    else {
        panic!("{}", player.last)
    };
    assert!(!preview.ends.is_empty());

    let acts = vec![Act::Move { pieces: vec![PieceId(0)], to: preview.ends[0].at, facing: None }];
    let barred = Order { acts, ..order.clone() };
    player.is_refused(Action::Preview { order: barred.clone() }, "belongs to");
    player.is_refused(Action::Order { order: barred, era }, "belongs to");
    assert_eq!(club.replay(&game.id, &[]).frames.len(), frames);
    player.does(Action::Order { order, era });
}

#[test]
fn a_repeated_order_is_applied_once_even_after_an_undo_and_a_restart() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    player.play_until(|it| it.waiting().len() > 2);
    let (seat, id) = (player.asked().unwrap().0, request_id());
    let order = player.default_order(seat);
    let repeat = |player: &mut crate::client::Browser| {
        assert!(matches!(player.try_ask(&id, order.clone()), Some(Message::Done { .. })));
        player.waiting().contains(&seat)
    };
    assert!(!repeat(&mut player) && !repeat(&mut player));
    player.is_refused(order.clone(), "not waiting");
    player.does(Action::Undo { seat });
    assert!(repeat(&mut player));
    let club = club.restart();
    assert!(repeat(&mut club.join(&game.id, &all_tokens(&game))));
}

#[test]
fn slow_bots_at_one_table_hold_up_no_other_and_can_be_hurried() {
    let club = Club::open();
    let slow = club.against_bots(&[], Timing { pace_ms: 60_000, clock_seconds: None });
    let mut watcher = club.join(&slow.id, &master(&slow));
    club.join(&club.against_bots(&[], UNPACED).id, &[]).wait_until(|it| it.turn() >= 2);
    assert_eq!(watcher.catch_up().status.stage.turn, 0);
    watcher.does(Action::SetTiming { timing: UNPACED });
    watcher.wait_until(|it| it.turn() >= 2);
}

#[test]
fn the_clock_gives_the_default_but_only_for_a_person_who_has_come() {
    let (club, columns) = (Club::open(), side("mexican"));
    let game = club.against_bots(&columns[..2], Timing { pace_ms: 0, clock_seconds: Some(1) });
    let mut player = club.join(&game.id, &tokens(&game, &columns[..1]));
    player.wait_until(|it| it.has_logged("Time is up for"));
    player.wait_until(|it| it.waiting() == columns[1..2]);
    assert_eq!(player.table.status.seats[columns[1].index()].clock_ms, None);
    assert_eq!(player.own(columns[0]).undo, None);

    let timing = Timing { pace_ms: 0, clock_seconds: Some(3600) };
    let mut master = club.join(&game.id, &master(&game));
    master.does(Action::SetTiming { timing });
    let mut latecomer = club.join(&game.id, &tokens(&game, &columns[1..2]));
    let clock = |it: &Welcome| it.status.seats[columns[1].index()].clock_ms;
    assert!(clock(&latecomer.table).is_some_and(|left| left <= 3_600_000));
    master.does(Action::Pause { paused: true });
    assert_eq!(clock(latecomer.catch_up()), None);
}

#[test]
fn a_name_is_kept_as_text_and_a_wild_one_is_refused() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(1);
    let rename = |name: &str| Action::Rename { seat: Seat(0), name: name.to_owned() };
    player.does(rename(" <b>José</b>'); -- "));
    let holder = Holder::Person { name: "<b>José</b>'); --".to_owned() };
    assert_eq!(player.table.status.seats[0].holder, holder);
    player.is_refused(rename(&"é".repeat(41)), "at most 40");
    player.is_refused(rename("two\nlines"), "control");
    assert_eq!(club.games()[0].seats[0].holder, holder);
}

#[test]
fn bots_alone_stop_at_the_turn_limit() {
    let club = Club::open();
    let mut new = club.alamo(1);
    new.seats.fill(bot());
    new.settings.push("turn_limit=1".parse().unwrap());
    let mut spectator = club.join(&club.create(&new).id, &[]);
    spectator.wait_until(|it| it.table.status.trouble.is_some());
    assert_eq!(spectator.turn(), 2);
}
