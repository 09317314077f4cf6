//! Nothing that the Mexicans can see depends on Bowie's room, until he is found.

use sandtable_engine::{Act, Offer, Order, Play, Scenario, Seat, Setup, Viewer};

use crate::helpers::{SKIRMISH, mission};

/// A game in which Bowie has just been put to bed in one of the rooms.
fn bedded(scenario: &Scenario, seed: u64, room: usize) -> Box<dyn Play> {
    let mut game = scenario.start(Setup::narrated(seed, 0)).unwrap();
    let (seat, prompt) = game.waiting()[0];
    let Offer::Choose { key, options, .. } = &game.prompt(seat).unwrap().offers[0] else {
        panic!("the first question is Bowie's room");
    };
    let acts = vec![Act::choose(key, &options[room % options.len()].key)];
    game.submit(Order { seat, prompt, acts }).unwrap();
    game
}

fn is_found(scenario: &Scenario, game: &dyn Play) -> bool {
    let found = scenario.about().rules.iter().position(|rule| rule.key == "bowie_found").unwrap();
    game.notes().iter().any(|note| note.rule.index() == found)
}

fn assert_alike_to(seat: Seat, styles: usize, [a, b]: [&dyn Play; 2]) {
    let viewer = Viewer::Seat(seat);
    assert!(a.view(viewer) == b.view(viewer), "the views differ at {:?}", a.stage());
    assert!(a.scene(viewer) == b.scene(viewer), "the scenes differ at {:?}", a.stage());
    assert_eq!(a.prompt(seat), b.prompt(seat));
    for order in (0..styles).filter_map(|style| Some((a.suggest(seat, style)?, style))) {
        assert_eq!(Some(&order.0), b.suggest(seat, order.1).as_ref());
        assert_eq!(a.preview(&order.0), b.preview(&order.0));
    }
}

/// Plays two games with the same orders until Bowie is found in either, and gives the turn.
fn play_until_found(scenario: &Scenario, seed: u64, rooms: [usize; 2]) -> Option<u32> {
    let about = scenario.about();
    let [mut a, mut b] = rooms.map(|room| bedded(scenario, seed, room));
    let side_of = |seat: Seat| &about.sides[about.seats[seat.index()].side.index()];
    let is_mexican = |seat: &Seat| side_of(*seat).key == "mexican";
    let texian = Viewer::Seat(Seat(0));
    assert!(a.view(texian) != b.view(texian) && a.scene(texian) != b.scene(texian));
    while !is_found(scenario, &*a) && !is_found(scenario, &*b) {
        assert_eq!((a.waiting(), a.metrics()), (b.waiting(), b.metrics()));
        let &(seat, _) = a.waiting().first().filter(|_| a.stage().turn <= about.turn_limit)?;
        if is_mexican(&seat) {
            assert_alike_to(seat, side_of(seat).styles.len(), [&*a, &*b]);
            assert!(a.events(Viewer::Seat(seat)) == b.events(Viewer::Seat(seat)));
            assert!(a.view(Viewer::Spectator) == b.view(Viewer::Spectator));
        }
        let order = a.suggest(seat, 0).unwrap();
        a.submit(order.clone()).unwrap();
        b.submit(order).unwrap();
    }
    Some(a.stage().turn)
}

#[test]
fn mexicans_have_the_same_views_and_bot_orders_wherever_bowie_lies() {
    let (whole, small) = (["bowie_needs=7"], [SKIRMISH, &["bowie_needs=7"]].concat());
    let (whole, small) = (mission(&whole), mission(&small));
    let games = [(&whole, 1, [6, 11]), (&small, 2, [0, 9]), (&small, 3, [3, 7])];
    for (scenario, seed, rooms) in games {
        let turn = play_until_found(scenario, seed, rooms);
        assert!(turn.is_some_and(|turn| turn > 2), "seed {seed}: found on turn {turn:?}");
    }
}

#[test]
fn the_room_that_is_offered_first_may_be_any_of_the_twelve() {
    let scenario = mission(&["bowie_needs=7"]);
    let offered = |seed| {
        let game = scenario.start(Setup::narrated(seed, 0)).unwrap();
        format!("{:?}", game.prompt(game.waiting()[0].0).unwrap().default)
    };
    assert_eq!(std::collections::BTreeSet::from_iter((0..100).map(offered)).len(), 12);
}
