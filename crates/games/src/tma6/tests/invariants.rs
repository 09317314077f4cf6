//! What is true of every position, in whole games between careless and careful players.

use sandtable_engine::scene::Piece;
use sandtable_engine::{Order, Play, Session, Setup, Viewer};

use super::library::{Texts, ancients, fantasy, musket};
use crate::tma6::Tma6;
use crate::tma6::agenda::{Question, Task};
use crate::tma6::battle::{FIRST_LEADER, Step};
use crate::tma6::orders::Plan;

/// Points just inside a piece's outline, a fifth of an inch apart or less.
fn samples(piece: &Piece) -> Vec<(f64, f64)> {
    let (sine, cosine, (x, y), (wide, deep)) = frame(piece);
    let across = (0..=25).map(|nth| wide * (f64::from(nth) / 12.5 - 1.0));
    let grid = across
        .flat_map(|right| (0..=25).map(move |nth| (right, deep * (f64::from(nth) / 12.5 - 1.0))));
    grid.map(|(right, ahead)| {
        (x + right * cosine + ahead * sine, y + right * sine - ahead * cosine)
    })
    .collect()
}

fn covers(piece: &Piece, (at_x, at_y): (f64, f64)) -> bool {
    let (sine, cosine, (x, y), (wide, deep)) = frame(piece);
    let (east, south) = (at_x - x, at_y - y);
    (east * cosine + south * sine).abs() < wide && (east * sine - south * cosine).abs() < deep
}

/// In thousandths of an inch, and less a hundredth all round for rounding.
fn frame(piece: &Piece) -> (f64, f64, (f64, f64), (f64, f64)) {
    let (sine, cosine) = f64::from(piece.facing.unwrap().as_degrees()).to_radians().sin_cos();
    let [x, y, width, depth] = [piece.at.point.x, piece.at.point.y, piece.width, piece.depth]
        .map(|it| f64::from(it.as_mils()));
    (sine, cosine, (x, y), (width / 2.0 - 10.0, depth / 2.0 - 10.0))
}

/// This goes by the scene alone, and shares no geometry with the rules.
fn overlapping(game: &Session<Tma6>) -> Option<(String, String)> {
    let pieces = game.scene(Viewer::Umpire).pieces;
    let units: Vec<_> = pieces.iter().filter(|piece| piece.id.0 < FIRST_LEADER).collect();
    let pairs =
        units.iter().enumerate().flat_map(|(at, a)| units[..at].iter().map(move |b| (a, b)));
    let mut near = pairs.filter(|(a, b)| {
        a.at.point.distance(b.at.point) < (a.width + a.depth + b.width + b.depth) / 2
    });
    let found = near.find(|(a, b)| samples(a).into_iter().any(|point| covers(b, point)));
    found.map(|(a, b)| (a.name.clone(), b.name.clone()))
}

/// Plays games in which one order in three is the random bot's, and has `give` give each order.
fn play(texts: Texts, games: u64, mut give: impl FnMut(&Tma6, &mut Session<Tma6>, Order)) {
    let loaded = texts.load();
    for number in 0..games {
        let mut game = Session::start(loaded.clone(), Setup::playtest(7, number)).unwrap();
        while let Some(&(seat, prompt)) = game.waiting().first() {
            let order = game.suggest(seat, if prompt.0 % 3 == 0 { usize::MAX } else { 0 }).unwrap();
            give(&loaded.game, &mut game, order);
        }
    }
}

#[test]
fn no_two_units_ever_overlap() {
    let mut charges = 0;
    for texts in [ancients().set("variable_movement=true"), musket(), fantasy()] {
        play(texts, 2, |_, game, order| {
            game.submit(order).unwrap();
            assert_eq!((overlapping(game), game.audit()), (None, Ok(())), "{:?}", game.stage());
            charges += game.state().open.contacts.len();
        });
    }
    assert!(charges > 20, "the armies hardly met");
}

#[test]
fn overlap_is_noticed_by_this_test_and_by_the_audit() {
    let mut game = Session::start(musket().load(), Setup::playtest(1, 0)).unwrap();
    let units = &mut game.state_mut().open.units;
    units[0].block = units[1].block.turned(30);
    assert!(overlapping(&game).is_some() && game.audit().is_err());
}

#[test]
fn moves_without_dice_end_where_their_preview_showed() {
    let mut checked = 0;
    play(musket(), 2, |rules, game, order| {
        let battle = &game.state().open;
        let is_plain = |task: &Task| !matches!(task, Task::Charge { .. });
        let is_march = battle.step == Step::Movement && battle.question == Some(Question::Orders);
        let is_sure = is_march
            && matches!(rules.check_order(battle, &order.acts), Ok(Plan::Moves(tasks, _)) if tasks.iter().all(is_plain));
        let ends = if is_sure && battle.contacts.is_empty() {
            game.preview(&order).unwrap().ends
        } else {
            Vec::new()
        };
        game.submit(order).unwrap();
        let pieces = game.scene(Viewer::Umpire).pieces;
        for end in ends {
            let piece = pieces.iter().find(|piece| piece.id == end.piece).unwrap();
            assert_eq!((piece.at, piece.facing), (end.at, end.facing), "{}", piece.name);
            checked += 1;
        }
    });
    assert!(checked > 30);
}
