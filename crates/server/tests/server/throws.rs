//! Dice that the players throw into the log.

use sandtable_dice::Setting;
use sandtable_engine::{Seat, Thrown};
use sandtable_server::protocol::*;

use crate::client::{Browser, UNPACED};
use crate::helpers::*;

const SEAT: Seat = Seat(0);

fn throw(handful: Handful) -> Action {
    Action::Throw { seat: SEAT, handful, purpose: String::new() }
}

fn expression(text: &str) -> Action {
    throw(Handful::Expression { text: text.to_owned() })
}

fn roll(book: Book, roll: &str, arguments: &[(&str, &str)]) -> Action {
    let setting =
        |&(name, value): &(&str, &str)| Setting { name: name.into(), value: value.into() };
    let arguments = arguments.iter().map(setting).collect();
    throw(Handful::Roll { book, roll: roll.to_owned(), arguments })
}

fn volley() -> Book {
    Book::System { name: "volley".to_owned() }
}

fn last_throw(browser: &mut Browser) -> (String, Thrown) {
    let event = browser.catch_up().log.last().unwrap().clone();
    (event.text, event.dice.unwrap())
}

fn at_least(least: u64, thrown: &Thrown) -> usize {
    thrown.faces.iter().filter(|&&face| face >= least).count()
}

#[test]
fn a_throw_is_shown_to_everyone_with_its_dice_and_is_saved() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    let mut watcher = club.join(&game.id, &[]);
    let name = player.table.info.about.seats[0].name.clone();

    let handful = Handful::Expression { text: " 3d6 + 1 ".to_owned() };
    player.does(Action::Throw { seat: SEAT, handful, purpose: "the run".to_owned() });
    let (text, thrown) = last_throw(&mut watcher);
    let total = thrown.faces.iter().sum::<u64>() + 1;
    assert_eq!(text, format!("{name} throws 3d6 + 1 for “the run”: {total}."));
    assert_eq!((thrown.faces.len(), thrown.aside, thrown.real), (3, true, false));

    player.does(roll(volley(), "volley", &[("n", "9")]));
    let (text, thrown) = last_throw(&mut watcher);
    assert_eq!(text, format!("{name} throws volley from volley (n 9): {}.", at_least(5, &thrown)));

    for book in [Book::Game, Book::Scenario { name: "alamo".to_owned() }] {
        player.does(roll(book, "musket", &[("firers", "23"), ("quality", "crockett")]));
        let (text, thrown) = last_throw(&mut watcher);
        let kills = at_least(2, &thrown);
        assert!(
            text.ends_with(&format!("(firers 23, quality crockett): kills {kills}, friendly 0."))
        );
        assert_eq!(thrown.faces.len(), 23);
    }
    assert_eq!(club.restart().join(&game.id, &[]).table.log, watcher.table.log);
}

#[test]
fn a_truth_that_is_given_to_a_roll_is_told_in_words() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(1);
    for (name, truth, words) in [
        ("cannon", "scrum", "(Is the target in a melee? Yes)"),
        ("passage", "opposed", "(opposed)"),
    ] {
        player.does(roll(Book::Game, name, &[(truth, "true")]));
        let text = player.catch_up().log.last().unwrap().text.clone();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_throw_leaves_the_games_own_dice_as_they_were() {
    let club = Club::open();
    let logs = [0, 3].map(|throws| {
        let (_, mut player) = club.hot_seat(1);
        (0..throws).for_each(|_| player.does(expression("10d6")));
        player.play_until(|it| it.turn() == 2);
        player.table.log.retain(|event| !event.dice.as_ref().is_some_and(|dice| dice.aside));
        player.table.log
    });
    assert_eq!(logs[0], logs[1]);
}

#[test]
fn an_order_stands_once_dice_have_been_thrown() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(1);
    player.play_until(|it| it.waiting().len() > 1);
    let seat = player.play_one().seat;
    assert!(player.own(seat).undo.is_some());
    player.does(expression("d6"));
    player.is_refused(Action::Undo { seat }, "no order to take back");
}

#[test]
fn a_throw_that_is_wrong_or_too_big_is_refused_and_leaves_no_trace() {
    let club = Club::open();
    let game = club.against_bots(&[SEAT], UNPACED);
    let mut player = club.join(&game.id, &tokens(&game, &[SEAT]));
    let handful = Handful::Expression { text: "d6".to_owned() };
    for (action, words) in [
        (expression("3d"), "cannot be thrown"),
        (expression("d6 / 0"), "cannot be thrown"),
        (expression("d6 # 6"), "comment"),
        (expression("d6\n+ 1"), "line breaks"),
        (expression(&"1+".repeat(101)), "at most 200"),
        (expression("1001d6"), "too big"),
        (expression("sum(9999 of sum(9999 of d6))"), "too big"),
        (roll(volley(), "volley", &[("n", "10")]), "cannot be thrown"),
        (roll(volley(), "volley", &[("m", "1")]), "no parameter"),
        (roll(volley(), "salvo", &[]), "no such roll"),
        (roll(Book::System { name: "x".to_owned() }, "volley", &[]), "no such rules"),
        (Action::Throw { seat: SEAT, handful: handful.clone(), purpose: "x".repeat(81) }, "80"),
        (Action::Throw { seat: Seat(1), handful, purpose: String::new() }, "not yours"),
    ] {
        player.is_refused(action, words);
    }
    assert!(!player.has_logged(" throws "));
}

#[test]
fn a_games_log_takes_only_so_many_dice() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(1);
    (0..100).for_each(|_| player.does(expression("1000d6")));
    player.is_refused(expression("d6"), "100 throws, of 100000 dice");
    player.play_one();
}
