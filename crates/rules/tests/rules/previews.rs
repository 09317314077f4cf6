//! The odds in a preview, against many plays of the same order.

use sandtable_engine::scene::Piece;
use sandtable_engine::{Act, Filling, Order, Play, Seat, Setup, Viewer};

use crate::folders::load_texts;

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
