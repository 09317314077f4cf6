//! Where men end who are sent to a place by its name, and where they may be set down.

use std::sync::LazyLock;

use sandtable_engine::scene::{Look, Piece, Shape};
use sandtable_engine::{Act, Edit, Offer, Order, Play, Scenario, Seat, Setup, Viewer};
use sandtable_table::Level::{Ground, Indoors, Top};
use sandtable_table::{Length, Level, Place, Point, Polygon};

use crate::helpers::mission;

const NORTH_WALL: Seat = Seat(0);
const COS: Seat = Seat(5);

/// Long moves, doors that give at once, and no shooting.
static WALKOVER: LazyLock<Scenario> = LazyLock::new(|| {
    mission(&[
        "garrison=40",
        "units_per_column=1",
        "texian_move_dice=20",
        "column_move_dice=20",
        "infantry_breach=1",
        "musket_range=0",
        "cannon_range=0",
        "bowie_needs=1",
    ])
});

/// Each name on the map, with the level of its place and two corners of that, in half inches.
const PLACES: [(&str, Level, [i32; 4]); 13] = [
    ("North wall", Top, [48, 10, 67, 16]),
    ("Weak stretch", Ground, [67, 11, 75, 13]),
    ("West wall", Top, [48, 13, 54, 79]),
    ("South-west corner", Top, [48, 79, 61, 84]),
    ("Gatehouse", Top, [61, 79, 77, 84]),
    ("Lunette", Ground, [64, 84, 74, 90]),
    ("Palisade", Ground, [80, 72, 85, 77]),
    ("Chapel", Ground, [91, 61, 100, 71]),
    ("Cattle pen", Ground, [83, 47, 97, 60]),
    ("Corral", Ground, [83, 35, 97, 46]),
    ("Convento", Indoors, [78, 35, 82, 60]),
    ("East rooms", Top, [77, 13, 83, 34]),
    ("Plaza", Ground, [54, 16, 77, 79]),
];

/// Sends four of a seat's men, alone on the table, and says whether one of them arrives.
fn arrives(seat: Seat, to: Place, is_there: impl Fn(Place) -> bool) -> bool {
    let mut game = WALKOVER.start(Setup::playtest(1, 0)).unwrap();
    let pieces = game.scene(Viewer::Umpire).pieces;
    let figures = pieces.iter().filter(|it| it.facing.is_none());
    let men = Vec::from_iter(figures.clone().filter(|it| it.seat == seat).map(|it| it.id).take(4));
    for other in figures.filter(|it| it.seat < COS && !men.contains(&it.id)) {
        game.edit(&Edit::Remove { piece: other.id }).unwrap();
    }
    while game.stage().turn <= 8 {
        let (asked, prompt) = game.waiting()[0];
        let is_sent = |it: &&Piece| men.contains(&it.id);
        let mut acts = game.prompt(asked).unwrap().default;
        if asked == seat && matches!(game.prompt(seat).unwrap().offers[0], Offer::Move { .. }) {
            if game.scene(Viewer::Umpire).pieces.iter().filter(is_sent).any(|it| is_there(it.at)) {
                return true;
            }
            acts = vec![Act::Move { pieces: men.clone(), to, facing: None }];
        }
        game.submit(Order { seat: asked, prompt, acts }).unwrap();
    }
    false
}

#[test]
fn men_of_either_side_who_are_sent_to_a_name_end_in_or_on_its_place() {
    let labels = &WALKOVER.backdrop().labels;
    assert_eq!(Vec::from_iter(labels.iter().map(|it| &*it.text)), PLACES.map(|it| it.0));
    for (label, (name, level, corners)) in labels.iter().zip(PLACES) {
        let [left, top, right, bottom] = corners.map(|halves| halves * 500);
        let ground = Polygon::rectangle(Point::mils(left, top), Point::mils(right, bottom));
        let is_there = |at: Place| at.level == level && ground.contains(at.point);
        let to = label.leads_to.expect(name);
        for seat in [NORTH_WALL, COS] {
            assert!(arrives(seat, to, is_there), "{seat:?} never reaches {name}");
        }
    }
}

#[test]
fn men_of_either_side_reach_each_flag_and_the_far_end_of_each_way() {
    let game = WALKOVER.start(Setup::playtest(1, 0)).unwrap();
    for feature in game.scene(Viewer::Umpire).features {
        let is_aloft = matches!(feature.look, Look::Flag | Look::Stairs | Look::Ramp);
        let to = Place { point: feature.to, level: if is_aloft { Top } else { Ground } };
        let is_there = |at: Place| {
            (at.level == Top) == is_aloft && at.point.distance(to.point) <= Length::mils(500)
        };
        for seat in [NORTH_WALL, COS] {
            assert!(arrives(seat, to, is_there), "{seat:?} never reaches {}", feature.name);
        }
    }
}

fn play_to(game: &mut dyn Play, seat: Seat) -> Order {
    loop {
        let (asked, prompt) = game.waiting()[0];
        let order = Order { seat: asked, prompt, acts: game.prompt(asked).unwrap().default };
        if asked == seat {
            return order;
        }
        game.submit(order).unwrap();
    }
}

#[test]
fn any_place_within_a_deployment_zone_is_taken_and_one_well_outside_is_not() {
    let mut game = WALKOVER.start(Setup::playtest(1, 0)).unwrap();
    for (seat, outside) in [(NORTH_WALL, Point::mils(52_000, 6000)), (COS, Point::mils(7900, 7900))]
    {
        let order = play_to(&mut *game, seat);
        let Offer::Place { pieces, zone, .. } = game.prompt(seat).unwrap().offers.remove(0) else {
            panic!("the first question is where to deploy");
        };
        let takes = |point: Point| {
            let place = Act::Place { pieces: vec![pieces[0]], at: point.into(), facing: None };
            game.preview(&Order { acts: vec![place], ..order.clone() }).is_ok()
        };
        let grid = (0..24 * 16).map(|nth| Point::mils(nth % 24 * 3000, nth / 24 * 3000));
        let mut places = grid.filter(|&it| zone.contains(it)).chain(zone.corners().iter().copied());
        assert_eq!(places.find(|&point| !takes(point)), None);
        assert!(!zone.contains(outside) && !takes(outside));
    }
}

#[test]
fn rooms_are_named_on_the_map_while_bowies_is_chosen() {
    let game = mission(&["bowie_needs=7"]).start(Setup::narrated(1, 0)).unwrap();
    let prompt = game.prompt(game.waiting()[0].0).unwrap();
    let Offer::Choose { options, .. } = &prompt.offers[0] else { panic!("{prompt:?}") };
    assert_eq!(options.len(), prompt.guides.len());
    for (option, guide) in options.iter().zip(&prompt.guides) {
        assert!(option.text.to_lowercase().ends_with(&guide.text.to_lowercase()), "{guide:?}");
    }
    let sacristy = prompt.guides.iter().find(|it| it.text == "Sacristy").unwrap();
    let within = Point::mils(49_000, 29_000);
    assert!(matches!(&sacristy.shape, Shape::Area { outline } if outline.contains(within)));
}
