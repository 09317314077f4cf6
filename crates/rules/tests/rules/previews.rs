//! The odds in a preview, against many plays of the same order.

use sandtable_engine::scene::Piece;
use sandtable_engine::{Act, Filling, Order, Play, Seat, Setup, Viewer};

use crate::folders::{games, load, load_texts};

const PLAYS: u64 = 4000;

const SCENARIO: &str = r#"table = [24, 24]
scenario = { format = 1, game = "rules.dice", title = "A volley" }
sides.red.units = [{ name = "Firer", at = [5, 20], men = 7 }]
sides.blue.units = [{ name = "Target", at = [5, 5], men = 3 }]"#;

const RULES: &str = "unit Squad {
    men: 0..20 = 8
    shown pinned = false
    shape figures(men)
    strength men
}
game { play(); win sides[1] }
turn play() { repeat 2 { ask sides[1] to fire() or pass } }
";

fn piece(game: &dyn Play, name: &str) -> Option<Piece> {
    game.scene(Viewer::Umpire).pieces.into_iter().find(|it| it.name == name)
}

/// Words that follow a chance, and whether they have come true of the target.
type Claim = (&'static str, fn(Option<&Piece>) -> bool);

/// Checks each chance that the preview of `fire` gives against how often the target ends so.
fn agrees(fire: &str, claims: &[Claim]) {
    let scenario = load_texts(SCENARIO, &format!("{fire}\n{RULES}")).unwrap();
    let game = scenario.start(Setup::playtest(1, 0)).unwrap();
    let with = ["Firer", "Target"].map(|name| Filling::Piece(piece(&*game, name).unwrap().id));
    let acts = vec![Act::Do { action: "fire".to_owned(), with: with.into() }];
    let order = Order { seat: Seat(0), prompt: game.waiting()[0].1, acts };
    let said = game.preview(&order).unwrap().remarks.join(" ");
    let ends = Vec::from_iter((0..PLAYS).map(|seed| {
        let mut game = game.fork();
        game.reseed(seed);
        game.submit(order.clone()).unwrap();
        piece(&*game, "Target")
    }));
    for (claim, is_so) in claims {
        let (before, _) =
            said.split_once(&format!("% {claim}")).unwrap_or_else(|| panic!("{said}"));
        let previewed: f64 = before.rsplit(' ').next().unwrap().parse().unwrap();
        let played =
            100.0 * ends.iter().filter(|it| is_so(it.as_ref())).count() as f64 / PLAYS as f64;
        // Half a point of rounding, and three standard errors.
        assert!((previewed - played).abs() < 2.9, "{played}% {claim}, but: {said}");
    }
}

fn is_pinned(target: Option<&Piece>) -> bool {
    target.is_some_and(|it| it.marks.iter().any(|mark| mark.eq_ignore_ascii_case("pinned")))
}

fn has_lost_men(target: Option<&Piece>) -> bool {
    target.is_none_or(|it| it.figures != Some(3))
}

#[test]
fn a_library_roll_with_a_test_after_it() {
    let fire = "use shooting.pool_and_save
    action fire(u: my Squad, target: enemy Squad) {
        let dead = pool_and_save.shoot(u.men, 5, 5).unsaved
        target.men -= dead
        if target.men == 0 { remove(target) } else if dead > 0 and 2d6 > 6 { target.pinned = true }
    }";
    let is_gone = |it: Option<&Piece>| it.is_none();
    agrees(
        fire,
        &[("to lose men", has_lost_men), ("to be pinned", is_pinned), ("to be removed", is_gone)],
    );
}

#[test]
fn a_loop_of_dice_with_a_card_and_a_reaction() {
    let fire = "table { deck: list of number = [1, 2, 3, 4, 5] }
    action fire(u: my Squad, target: enemy Squad) {
        repeat draw(deck) { if d6 == 6 and target.men > 1 { target.men -= 1 } }
    }
    after fire(u, target) if target.men < 3 { target.pinned = d6 > target.men }";
    agrees(fire, &[("to lose men", has_lost_men), ("to be pinned", is_pinned)]);
}

/// Each "P% to ..." in a sentence about a piece, with a test of whether it has come true.
fn claims<'a>(
    remark: &'a str,
    before: &'a Piece,
) -> impl Iterator<Item = (f64, &'a str, impl Fn(Option<&Piece>) -> bool)> {
    remark.trim_end_matches('.').split("; ").filter_map(move |part| {
        let (chance, claim) = part.split(',').next()?.split_once("% to ")?;
        let (verb, what) = claim.split_once(' ')?;
        let count = move |it: &Piece| {
            it.counters.iter().find(|it| it.label.eq_ignore_ascii_case(what)).map(|it| it.value)
        };
        let is_so = move |now: Option<&Piece>| match (verb, now) {
            (_, None) => what == "removed",
            ("be", Some(now)) => now.marks.iter().any(|mark| mark == what),
            ("lose", Some(now)) => count(now) < count(before),
            (_, Some(now)) => count(now) > count(before),
        };
        // What becomes of the fields of a piece that has gone cannot be seen.
        let is_seen = what == "removed"
            || !remark.contains("removed")
                && !claim.contains("no longer")
                && what != "moved"
                && verb != "get";
        is_seen.then_some((chance.parse().ok()?, claim, is_so))
    })
}

/// Tries the bots' own orders, wherever one is over before anything else is thrown or asked.
#[test]
fn the_librarys_games_keep_the_odds_that_they_show() {
    const TRIES: u64 = 400;
    let mut checked = 0;
    let games = Vec::from_iter(
        games().into_iter().filter(|it| !it.file_name().unwrap().to_str().unwrap().contains('-')),
    );
    for (folder, seed) in games.iter().flat_map(|it| [(it, 3), (it, 4), (it, 5)]) {
        let (mut game, mut left) = (load(folder).start(Setup::playtest(seed, 0)).unwrap(), 12);
        let mut last = None;
        while let Some(&(seat, _)) = game.waiting().first().filter(|_| left > 0) {
            let (order, stage) = (game.suggest(seat, 0).unwrap(), game.stage());
            let remarks = game.preview(&order).unwrap().remarks;
            let is_plain = order.acts.len() <= 2
                && game.waiting().len() == 1
                && !remarks.iter().any(|it| {
                    it.contains("answers") || it.contains("go on to") || it.contains("sampled")
                });
            // A run of one side's orders may end in tests for the other, which are no part of the order.
            let is_in_a_run = last.replace(seat) == Some(seat);
            let before = game.scene(Viewer::Umpire).pieces;
            let about =
                remarks.iter().filter(|it| is_plain && it.contains('%')).filter_map(|remark| {
                    let (name, remark) = remark.split_once(": ")?;
                    let mut named = before.iter().filter(|it| it.name == name);
                    Some((named.next().filter(|_| named.next().is_none())?, remark))
                });
            let about = Vec::from_iter(about);
            let ends = (0..if about.is_empty() { 0 } else { TRIES }).map(|seed| {
                let mut game = game.fork();
                game.reseed(seed);
                game.submit(order.clone()).unwrap();
                let has_gone_on = game.stage() != stage
                    || is_in_a_run && game.waiting().iter().all(|it| it.0 != seat);
                (!has_gone_on).then(|| game.scene(Viewer::Umpire).pieces)
            });
            let ends = ends.collect::<Option<Vec<_>>>().unwrap_or_default();
            for (piece, remark) in about.into_iter().filter(|_| !ends.is_empty()) {
                for (previewed, claim, is_so) in claims(remark, piece) {
                    let came_true =
                        ends.iter().filter(|end| is_so(end.iter().find(|it| it.id == piece.id)));
                    let played = 100.0 * came_true.count() as f64 / TRIES as f64;
                    // Half a point of rounding, and four standard errors.
                    let room = 0.5
                        + 4.0 * (previewed.max(1.0) * (100.0 - previewed) / TRIES as f64).sqrt();
                    assert!(
                        (previewed - played).abs() < room,
                        "{}: {played}% to {claim}, but: {remarks:?}",
                        folder.display()
                    );
                    (checked, left) = (checked + 1, left - 1);
                }
            }
            game.submit(order).unwrap();
        }
    }
    assert!(checked >= 40, "only {checked} chances were tried");
}

#[test]
fn a_move_is_previewed_as_if_there_were_no_secret_trap() {
    let rules = "side { secret trap: point }
    before play() { sides[2].trap = at(5, 17) }
    during move(u) where reveal(distance(u, sides[2].trap) <= 1\") { stop move }
    action fire(u: my Squad, to: point) { move(u, to, 6\") }";
    let mut game = load_texts(SCENARIO, &format!("{rules}\n{RULES}"))
        .unwrap()
        .start(Setup::playtest(1, 0))
        .unwrap();
    let to = sandtable_table::Point::mils(5000, 14_000);
    let with = vec![Filling::Piece(piece(&*game, "Firer").unwrap().id), Filling::Point(to)];
    let order = Order {
        seat: Seat(0),
        prompt: game.waiting()[0].1,
        acts: vec![Act::Do { action: "fire".to_owned(), with }],
    };
    let preview = game.preview(&order).unwrap();
    assert_eq!((preview.ends[0].at.point, preview.remarks), (to, Vec::new()));
    game.submit(order).unwrap();
    assert_eq!(piece(&*game, "Firer").unwrap().at.point.y.as_mils(), 19_000);
}

#[test]
fn an_order_is_rehearsed_with_the_highest_faces() {
    let rules =
        "action fire(u: my Squad, to: point) { let thrown = faces(2d6); move(u, to, thrown[1]) }";
    let game = load_texts(SCENARIO, &format!("{rules}\n{RULES}")).unwrap();
    let game = game.start(Setup::playtest(1, 0)).unwrap();
    let firer = piece(&*game, "Firer").unwrap();
    let to = firer
        .at
        .point
        .ahead(sandtable_table::Angle::degrees(90), sandtable_table::Length::inches(12));
    let with = vec![Filling::Piece(firer.id), Filling::Point(to)];
    let acts = vec![Act::Do { action: "fire".to_owned(), with }];
    let preview =
        game.preview(&Order { seat: Seat(0), prompt: game.waiting()[0].1, acts }).unwrap();
    assert_eq!(preview.ends[0].at.point.distance(firer.at.point).as_mils(), 6000);
}
