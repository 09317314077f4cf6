//! Orders, secrets, dice streams, real dice and saves, on the toy race.

use sandtable_engine::{
    Act, Edit, Order, Play, PlayError, PromptId, Scenario, Seat, Session, Setup, Viewer,
};
use sandtable_table::Point;
use serde_json::{Value, json};

use crate::helpers::{BLUE, RED, give, load, order, refusal, throw};
use crate::race::{Flaw, RULES, Race, bid, race};

fn seeded(seed: u64, game: u64) -> Session<Race> {
    Session::start(race(Flaw::None), Setup::narrated(seed, game)).unwrap()
}

/// Both seats throw real dice, and their bids of 2 and 1 wait for them.
fn halted() -> Session<Race> {
    let setup = Setup::narrated(1, 0).real_dice([RED, BLUE]);
    let mut game = Session::start(race(Flaw::None), setup).unwrap();
    throw(&mut game, "charm", &[3]);
    give(&mut game, RED, bid(2));
    give(&mut game, BLUE, bid(1));
    game
}

/// The faces of a seat's throws in three turns with these bids.
fn faces(mut game: Session<Race>, bids: [i64; 2], seat: Seat) -> Vec<Vec<u64>> {
    for _ in 0..3 {
        give(&mut game, RED, bid(bids[0]));
        give(&mut game, BLUE, bid(bids[1]));
    }
    let throws = game.events(Viewer::Umpire).into_iter().filter_map(|event| event.dice.clone());
    throws.filter(|dice| dice.seat == seat).map(|dice| dice.faces).collect()
}

/// The values were worked out with a separate ChaCha8. If they change, every
/// seed that anyone has written down gives another game.
#[test]
fn dice_streams_are_pinned() {
    let streams = [(1, 0, RED), (1, 0, BLUE), (1, 1, RED), (2, 0, RED), (u64::MAX, u64::MAX, RED)];
    let found = streams.map(|(seed, game, seat)| faces(seeded(seed, game), [3, 3], seat));
    assert_eq!(found.map(|faces| format!("{faces:?}")), PINNED);
}

const PINNED: [&str; 5] = [
    "[[1, 1, 3], [3, 2, 6, 1], [2, 6, 6, 1]]",
    "[[1], [5, 5, 4], [6, 3, 5, 3], [4, 6, 1, 3]]",
    "[[4, 3, 5], [4, 4, 1], [2, 3, 2]]",
    "[[4, 5, 3], [3, 5, 3], [4, 2, 4]]",
    "[[3, 4, 3], [5, 3, 6, 5], [4, 5, 2]]",
];

#[test]
fn one_seats_throws_do_not_shift_anothers() {
    assert_eq!(faces(seeded(5, 0), [1, 2], BLUE), faces(seeded(5, 0), [3, 2], BLUE));
}

#[test]
fn seat_keeps_its_seeded_dice_when_another_throws_real_ones() {
    let setup = Setup::narrated(5, 0).real_dice([RED]);
    let (mut mixed, mut plain) = (Session::start(race(Flaw::None), setup).unwrap(), seeded(5, 0));
    for game in [&mut mixed, &mut plain] {
        give(game, RED, bid(1));
        give(game, BLUE, bid(3));
    }
    throw(&mut mixed, "run", &[2]);
    assert_eq!(mixed.state().open.run, [2, plain.state().open.run[1]]);
}

#[test]
fn late_unseated_and_off_table_orders_are_refused_in_words() {
    let mut game = seeded(1, 0);
    let first = order(&game, RED, bid(1));
    let mut refused = |order: Order| refusal(game.submit(order));
    assert_eq!(refused(Order { seat: Seat(2), ..first.clone() }), "There is no such seat.");
    assert_eq!(
        refused(Order { prompt: PromptId(9), ..first.clone() }),
        "That order is out of date: the game has moved on."
    );
    let astray = Act::Move { pieces: Vec::new(), to: Point::mils(72_001, 0).into(), facing: None };
    assert_eq!(
        refused(Order { acts: vec![astray], ..first.clone() }),
        "(72.001, 0) is off the table, which is 72 by 48 inches."
    );
    game.submit(first.clone()).unwrap();
    assert_eq!(refusal(game.submit(first)), "The game is not waiting for an order from you.");
}

#[test]
fn finished_game_takes_no_order_or_edit() {
    let mut game = seeded(1, 0);
    let (late, win) =
        (order(&game, RED, bid(1)), Edit::SetCounter { key: "red".into(), value: 60 });
    game.edit(&win).unwrap();
    assert_eq!(game.events(Viewer::Spectator).last().unwrap().text, "Red is put at 60.");
    assert_eq!(refusal(game.submit(late)), "The game is over.");
    assert_eq!(game.edit(&win).unwrap_err().to_string(), "The game is over.");
}

#[test]
fn secret_is_for_its_side_and_the_umpire() {
    let game = seeded(1, 0);
    let secret = game.state().secrets[0].to_string();
    for (viewer, knows) in [
        (Viewer::Seat(RED), true),
        (Viewer::Umpire, true),
        (Viewer::Seat(BLUE), false),
        (Viewer::Seat(Seat(7)), false),
        (Viewer::Spectator, false),
    ] {
        assert_eq!(game.view(viewer).contains(&secret), knows, "{viewer:?}");
        let told = game.events(viewer).iter().any(|event| event.text.contains(&secret));
        assert_eq!(told, knows, "{viewer:?}");
    }
}

#[test]
fn sealed_order_shows_only_to_its_seat() {
    let (mut low, mut high) = (seeded(1, 0), seeded(1, 0));
    give(&mut low, RED, bid(1));
    give(&mut high, RED, bid(3));
    assert_eq!(low.view(Viewer::Seat(BLUE)), high.view(Viewer::Seat(BLUE)));
    assert_ne!(low.view(Viewer::Seat(RED)), high.view(Viewer::Seat(RED)));
}

#[test]
fn independent_throws_are_asked_together_and_a_staged_one_again() {
    let mut game = halted();
    let asked = |game: &Session<Race>| -> Vec<_> {
        game.dice_wanted().iter().map(|dice| (dice.seat, dice.count, dice.sides)).collect()
    };
    assert_eq!(asked(&game), [(RED, 2, 6), (BLUE, 1, 6)]);
    throw(&mut game, "run", &[6, 2]);
    throw(&mut game, "run", &[4]);
    assert_eq!((asked(&game), game.state().open.run), (vec![(RED, 1, 6)], [0, 0]));
    throw(&mut game, "run", &[3]);
    assert_eq!((asked(&game), game.state().open.run), (vec![], [9, 4]));
    assert_eq!(game.notes().len(), 2, "the attempts that halted leave nothing behind");
}

#[test]
fn wrong_dice_are_refused_and_nothing_else_is_taken_meanwhile() {
    let mut game = halted();
    let (before, id) = (game.save(), game.dice_wanted()[0].id);
    assert_eq!(refusal(game.enter_dice(id, &[1])), "That is 1 die; the roll takes 2.");
    assert_eq!(refusal(game.enter_dice(id, &[1, 7])), "A die with 6 sides cannot show 7.");
    assert_eq!(refusal(game.enter_dice(id, &[0, 1])), "A die with 6 sides cannot show 0.");
    let again = Order { seat: BLUE, prompt: PromptId(1), acts: bid(1) };
    assert_eq!(refusal(game.submit(again)), "The game is waiting for dice to be thrown.");
    assert!(game.edit(&Edit::SetCounter { key: "red".into(), value: 1 }).is_err());
    assert_eq!((game.waiting(), game.save()), (Vec::new(), before));
    game.enter_dice(id, &[1, 1]).unwrap();
    assert_eq!(refusal(game.enter_dice(id, &[1, 1])), "Those dice are not wanted now.");
}

#[test]
fn fault_in_a_roll_leaves_a_narrated_game_as_it_was_and_spoils_a_playtest() {
    let rules = RULES.replace("let best", "require dice < 3, \"too many\"\nlet best");
    let faulted = |setup| {
        let mut game = Session::start(load::<Race>("race", &rules, &[]).unwrap(), setup).unwrap();
        give(&mut game, RED, bid(1));
        let (before, retry) = (game.save(), order(&game, BLUE, bid(2)));
        let result = game.submit(order(&game, BLUE, bid(3)));
        assert!(matches!(result, Err(PlayError::Fault(f)) if f.message().contains("too many")));
        (game.save() == before, game.submit(retry).is_ok())
    };
    assert_eq!(faulted(Setup::narrated(1, 0)), (true, true));
    assert_eq!(faulted(Setup::playtest(1, 0)), (false, false));
}

#[test]
fn unusable_save_says_why() {
    let scenario = Scenario::from(race(Flaw::None));
    let error = |pointer: &str, value: Value| {
        let mut saved: Value = serde_json::from_str(&halted().save()).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        scenario.resume(&saved.to_string()).err().expect(pointer).message().to_owned()
    };
    assert_eq!(error("/versions/game", json!("chess")), "this is a saved game of `chess`");
    for version in ["/versions/format", "/versions/state_format"] {
        assert_eq!(error(version, json!(9)), "this game was saved by a newer version of Sandtable");
    }
    for (pointer, value, why) in [
        ("/state/desks", json!([2]), "its seats are not the scenario's"),
        ("/state/open/run/0", json!(-1), "a muddle"),
        ("/halted/wanted", json!([]), "it waits for dice that cannot be thrown"),
        ("/halted/wanted/0/sides", json!(0), "it waits for dice that cannot be thrown"),
        ("/halted/order/acts", json!([]), "Bid from 1 to 3 dice."),
        ("/halted/order", Value::Null, "it waits to begin, but is not at its set-up"),
    ] {
        assert_eq!(error(pointer, value), format!("this saved game is damaged: {why}"));
    }
}

#[test]
fn a_fork_has_the_same_dice_to_come_and_leaves_its_game_alone() {
    let mut play = Session::start(race(Flaw::None), Setup::narrated(1, 0)).unwrap();
    let (before, mut fork) = (play.save(), play.fork());
    let play_a_turn = |play: &mut dyn Play| {
        for (seat, _) in play.waiting() {
            play.submit(play.suggest(seat, 0).unwrap()).unwrap();
        }
        play.save()
    };
    let forked = play_a_turn(&mut *fork);
    assert!(forked != before && play.save() == before);
    assert_eq!(play_a_turn(&mut play), forked);
}
