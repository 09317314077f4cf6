//! Real dice, typed in at a table.

use sandtable_engine::{Seat, Thrown};
use sandtable_server::protocol::*;

use crate::client::{Browser, UNPACED, seat_tokens};
use crate::helpers::*;
use crate::missions::mission;

impl Club {
    /// The Alamo with real dice in every seat. It waits for Bowie's die.
    pub(crate) fn real_alamo(&self, seed: u64) -> (Created, Browser) {
        let real_dice = Some(alamo().about().all_seats().collect());
        let game = self.create(&NewGame { real_dice, ..self.alamo(seed) });
        let mut browser = self.join(&game.id, &all_tokens(&game));
        browser.take_over_all();
        (game, browser)
    }
}

impl Browser {
    pub(crate) fn call(&self) -> Option<(Seat, Call)> {
        let mut seats = (0..).map(Seat).zip(&self.table.status.seats);
        seats.find_map(|(seat, status)| Some((seat, status.call.clone()?)))
    }

    fn entry(&self, fall: Fall) -> Action {
        let (seat, call) = self.call().unwrap();
        Action::EnterDice { seat, call: call.id, fall }
    }

    /// Answers the first call with dice that all show one face.
    pub(crate) fn throw_all(&mut self, face: u64) {
        let dice = self.call().unwrap().1.dice;
        let faces = dice.iter().flat_map(|it| (0..it.count).map(|_| face.min(it.sides)));
        self.does(self.entry(Fall::Faces { faces: faces.collect() }));
    }

    /// Plays as bots would, with `throw` for each call, until a call is for this roll.
    fn play_to(&mut self, roll: &str, throw: impl Fn(&mut Self)) -> Call {
        loop {
            self.wait_until(|it| it.asked().is_some() || it.call().is_some());
            match self.call() {
                Some((_, call)) if call.roll == roll => return call,
                Some(_) => throw(self),
                None => drop(self.play_one()),
            }
        }
    }

    fn throws_of(&self, roll: &str) -> Vec<&Thrown> {
        let throws = self.table.log.iter().filter_map(|event| event.dice.as_ref());
        throws.filter(|thrown| thrown.roll == roll).collect()
    }

    fn luck(&mut self) -> Vec<SideLuck> {
        match self.ask(Action::Luck) {
            Message::Luck { sides, .. } => sides,
            other => panic!("{other:?}"),
        }
    }
}

fn fives(browser: &mut Browser) {
    browser.throw_all(5);
}

/// Answers the first call with the middle one of each field's values.
fn middling_result(browser: &mut Browser) {
    let middle =
        |it: &CalledField| it.choices.get(it.choices.len() / 2).map_or(it.least, |it| it.0);
    let values = browser.call().unwrap().1.result.iter().map(middle).collect();
    browser.does(browser.entry(Fall::Result { values }));
}

fn faces(faces: &[u64]) -> Fall {
    Fall::Faces { faces: faces.to_vec() }
}

/// The Mexican columns each owe a move's dice.
fn columns_to_throw(club: &Club) -> (Created, Browser) {
    let (game, mut players) = club.real_alamo(1);
    players.play_to("column_move", fives);
    assert_eq!(players.waiting(), side("mexican"));
    (game, players)
}

#[test]
fn a_volley_is_called_in_words_and_takes_only_what_the_dice_can_give() {
    let club = Club::open();
    let (_, mut players) = club.real_alamo(1);
    let mut call = players.play_to("musket", fives);
    while !call.purpose.contains("Texian dice") {
        fives(&mut players);
        call = players.play_to("musket", fives);
    }
    let sandtable_dice::Handful { count, reading, .. } = call.dice[0].clone();
    assert_eq!(reading.as_deref(), Some("4 or more kills"));
    assert_eq!((call.result[0].least, call.result[0].most), (0, count as i64));
    for (fall, words) in [
        (faces(&vec![4; count as usize + 1]), "the roll takes"),
        (faces(&vec![7; count as usize]), "cannot show 7"),
        (Fall::Result { values: vec![count as i64 + 1, 0] }, "cannot give that"),
        (Fall::Result { values: vec![0, 1] }, "cannot give that"),
    ] {
        players.is_refused(players.entry(fall), words);
    }
    let entry = players.entry(Fall::Result { values: vec![2, 0] });
    players.does(entry.clone());
    players.is_refused(entry, "not wanted now");
    while players.call().is_some() {
        players.throw_all(1);
    }
    let typed = players.throws_of("musket").into_iter().find(|it| it.faces.is_empty()).unwrap();
    assert_eq!((typed.real, &typed.result[..]), (true, &[2, 0][..]));
}

#[test]
fn both_dice_of_a_bout_are_called_at_once_and_it_counts_in_the_luck_of_both_sides() {
    let club = Club::open();
    let (_, mut players) = club.real_alamo(1);
    let unless_firing = |it: &mut Browser| match &*it.call().unwrap().1.roll {
        "musket" | "cannon" => it.throw_all(1),
        "place_ladder" => it.does(it.entry(faces(&[6, 1]))),
        _ => it.throw_all(6),
    };
    let call = players.play_to("melee", unless_firing);
    let names: Vec<_> = call.dice.iter().map(|dice| dice.name.as_deref().unwrap()).collect();
    assert_eq!(names, ["texian_score", "mexican_score"]);
    assert!(call.purpose.contains(" against "), "{}", call.purpose);
    while players.call().is_some() {
        let melee = players.call().unwrap().1.roll == "melee";
        if melee { players.does(players.entry(faces(&[1, 6]))) } else { fives(&mut players) }
    }
    let (luck, bouts) = (players.luck(), players.throws_of("melee").len());
    let melee = |side: usize| luck[side].rolls.iter().find(|it| it.roll == "melee").unwrap();
    assert_eq!((&*melee(1).counts, melee(1).got), ("texian_dies", bouts as i64));
    assert!(melee(1).streak.luckier_than > 75);
    assert_eq!(melee(0).streak.luckier_than + melee(1).streak.luckier_than, 100);
}

#[test]
fn a_throw_that_is_waited_for_outlasts_a_restart_and_an_export() {
    let club = Club::open();
    let (game, mut players) = columns_to_throw(&club);
    players.does(players.entry(faces(&[1, 2, 3])));
    let (waited, file) = (players.call(), club.export(&game.id, &all_tokens(&game)));
    let club = club.restart();
    let copy: Created = club.import(&file).json();
    for game in [game, copy] {
        let mut players = club.join(&game.id, &all_tokens(&game));
        players.does(Action::Pause { paused: false });
        assert_eq!(players.call(), waited);
        assert!(players.table.status.seats.iter().all(|seat| seat.real_dice));
        (0..3).for_each(|_| fives(&mut players));
        let moves = players.throws_of("column_move").into_iter().map(|it| (it.result[0], it.real));
        assert_eq!(Vec::from_iter(moves), [(6, true), (15, true), (15, true), (15, true)]);
    }
}

#[test]
fn an_order_can_be_undone_until_it_calls_for_dice() {
    let club = Club::open();
    let (_, mut players) = columns_to_throw(&club);
    assert!(players.table.you.seats.iter().all(|own| own.undo.is_none()));
    (0..4).for_each(|_| fives(&mut players));
    let seat = players.play_one().seat;
    players.does(Action::Undo { seat });
    players.play_to("column_move", fives);
    players.is_refused(Action::Undo { seat }, "no order to take back");
}

#[test]
fn a_rewind_forgets_the_dice_and_their_luck_but_not_who_throws_them() {
    let club = Club::open();
    let (_, mut players) = club.real_alamo(1);
    fives(&mut players);
    // Bowie is fit one time in three, so two in three do worse, and half of the rest count too.
    let luck = players.luck();
    assert_eq!(luck[0].all, Streak { throws: 1, real: 1, luckier_than: 83 });
    assert_eq!((luck[0].rolls[0].got, luck[0].rolls[0].expected), (1, 0.333_333));

    players.play_to("column_move", fives);
    (0..4).for_each(|_| fives(&mut players));
    players.play_to("column_move", fives);
    assert!(players.luck()[1].all.throws >= 4);
    let columns = side("mexican");
    players.does(Action::RealDice { seat: columns[0], real: false });
    players.does(Action::Rewind { frame: players.table.bookmarks[1].frame });
    assert_eq!((players.call(), players.luck()), (None, luck));
    players.does(Action::Pause { paused: false });
    players.play_to("column_move", fives);
    assert_eq!(players.waiting(), columns[1..]);
}

#[test]
fn a_slip_is_mended_by_rewinding_to_the_call() {
    let club = Club::open();
    let (_, mut players) = columns_to_throw(&club);
    let (called, columns) = (players.table.bookmarks.last().unwrap().frame, side("mexican"));
    let slip = players.entry(faces(&[6, 6, 6]));
    players.does(slip.clone());
    assert_eq!(players.table.bookmarks.last().unwrap().frame, called);
    players.does(Action::RealDice { seat: columns[3], real: false });
    players.does(Action::Rewind { frame: called });
    players.does(Action::Pause { paused: false });
    players.wait_until(|it| it.waiting() == columns[..3]);
    players.is_refused(slip, "not wanted now");
    (0..3).for_each(|_| fives(&mut players));
    assert_eq!(players.throws_of("column_move")[0].faces, [5, 5, 5]);
}

#[test]
fn dice_are_entered_only_by_their_seat_or_the_game_master() {
    let club = Club::open();
    let (game, mut players) = columns_to_throw(&club);
    let (seat, entry) = (players.waiting()[0], players.entry(faces(&[1, 1, 1])));
    let mut others = club.join(&game.id, &tokens(&game, &side("texian")));
    others.is_refused(entry.clone(), "not yours");
    others.is_refused(Action::RealDice { seat, real: false }, "not yours");
    players.does(Action::Pause { paused: true });
    players.is_refused(entry.clone(), "paused");
    players.does(Action::Pause { paused: false });
    let mut umpire = club.join(&game.id, &master(&game));
    umpire.is_refused(Action::RealDice { seat: Seat(99), real: true }, "no such seat");
    umpire.does(entry);
    assert!(umpire.has_logged("The game master enters dice for"));
    club.post("/api/games", &NewGame { real_dice: Some(vec![Seat(9)]), ..club.alamo(1) })
        .problem(422, "no such seat");
}

#[test]
fn a_slow_thrower_cannot_hold_up_the_table() {
    let club = Club::open();
    let (_, mut master) = columns_to_throw(&club);
    let [forced, replaced, weary, late] = side("mexican")[..] else { panic!("four columns") };
    master.does(Action::ForceDefault { seat: forced });
    master.does(Action::HandOver { seat: replaced, holder: bot() });
    master.does(Action::RealDice { seat: weary, real: false });
    assert_eq!(master.waiting(), [late]);
    master.does(Action::SetTiming { timing: Timing { clock_seconds: Some(1), ..UNPACED } });
    master.wait_until(|it| it.has_logged("so Sandtable throws the dice"));
    assert!(master.has_logged("has Sandtable throw for"));
    let real: Vec<_> = master.throws_of("column_move").iter().map(|thrown| thrown.real).collect();
    assert_eq!(real, [false; 4]);
    let throws = |seat: Seat| master.table.status.seats[seat.index()].real_dice;
    assert_eq!([forced, replaced, weary, late].map(throws), [true, false, false, true]);
}

#[test]
fn a_scenario_can_start_its_people_with_real_dice() {
    let club = Club::open();
    let scenario = Some(SCENARIO.replacen("[scenario]", "[scenario]\nreal_dice = true", 1));
    let mut new = NewGame {
        edits: Some(Edits { scenario, rules: None }),
        paused: Some(true),
        ..club.alamo(1)
    };
    new.seats[5] = bot();
    let throwers = |new: &NewGame| {
        let seats = club.join(&club.create(new).id, &[]).table.status.seats;
        seats.iter().filter(|seat| seat.real_dice).count()
    };
    assert_eq!(throwers(&new), 8);
    assert_eq!(throwers(&NewGame { real_dice: Some(Vec::new()), ..new }), 0);
}

#[test]
fn a_mission_is_played_from_results_alone() {
    let club = Club::open_for_missions();
    let game = club.create(&NewGame { real_dice: Some(vec![Seat(0), Seat(1)]), ..mission() });
    let mut both = club.join(&game.id, &seat_tokens(&game));
    for _ in 0..3 {
        both.play_to("command_dice", middling_result);
        both.does(both.entry(Fall::Result { values: vec![2, 0] }));
    }
    let mut both = Club::for_missions(club.close()).join(&game.id, &[]);
    assert_eq!((both.table.status.trouble.take(), both.throws_of("command_dice").len()), (None, 3));
    assert_eq!(both.throws_of("which_mission")[0].ranking, None);
}

#[test]
fn where_nothing_is_hidden_a_call_for_dice_can_be_cancelled_until_a_die_has_fallen() {
    let club = Club::open_for_missions();
    let game = club.create(&mission());
    let mut both = club.join(&game.id, &all_tokens(&game));
    both.play_to_the_battle();
    let seat = both.waiting()[0];
    both.does(Action::RealDice { seat, real: true });
    while both.call().is_none() {
        both.wait_until(|it| it.asked().is_some());
        let seat = both.waiting()[0];
        both.does(both.default_order(seat));
    }
    let giver = both.table.you.seats.iter().find(|own| own.undo.is_some()).unwrap().seat;
    both.does(Action::Undo { seat: giver });
    assert_eq!((both.call(), both.waiting()), (None, vec![giver]));
    both.does(both.default_order(giver));
    both.throw_all(2);
    both.is_refused(Action::Undo { seat: giver }, "no order to take back");
}
