//! The suite that every game must pass.

use std::sync::LazyLock;

use sandtable_engine::conformance::{Check, Suite};
use sandtable_engine::{Scenario, Setup};
use serde_json::{Value, json};

use crate::helpers::{FORT, RULES, SKIRMISH, load, mission};

/// Each with how many orders it is followed for: the whole battle until the walls are stormed, a
/// small one to its end, and one on other ground.
static BATTLES: LazyLock<[(Scenario, usize); 3]> = LazyLock::new(|| {
    [(mission(&[]), 200), (mission(SKIRMISH), 600), (load(FORT, RULES, SKIRMISH).unwrap(), 150)]
});

fn passes(check: Check) {
    for (seed, (scenario, orders)) in (1..).zip(&*BATTLES) {
        Suite::new(scenario).seed(seed).most_orders(*orders).check(check).unwrap();
    }
}

macro_rules! checks {
    ($($name:ident: $check:ident,)*) => {
        $(#[test]
        fn $name() {
            passes(Check::$check);
        })*

        #[test]
        fn no_check_is_left_out() {
            assert_eq!([$(Check::$check),*], Check::ALL);
        }
    };
}

checks! {
    every_bot_gives_legal_orders: Bots,
    every_default_is_legal: Defaults,
    whatever_is_offered_is_accepted: Offers,
    wild_orders_are_taken_or_change_nothing: WildOrders,
    wild_edits_are_made_or_change_nothing: WildEdits,
    same_seed_gives_the_same_game: SameSeed,
    it_does_not_matter_who_answers_first: AnyoneFirst,
    saved_game_resumes_to_the_same_game: Resuming,
    damaged_save_is_refused_or_plays_on: DamagedSaves,
    game_with_its_dice_typed_in_equals_the_seeded_game: RealDice,
}

/// After a change that is meant, run this with `INSTA_UPDATE=always` and read the diff.
#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(Suite::new(&BATTLES[0].0).playthrough(2).unwrap());
}

#[test]
fn game_that_waits_for_bowies_die_can_be_saved_and_resumed() {
    let scenario = &BATTLES[1].0;
    let game =
        scenario.start(Setup::narrated(1, 0).real_dice(scenario.about().all_seats())).unwrap();
    let mut resumed = scenario.resume(&game.save()).unwrap();
    resumed.enter_dice(game.dice_wanted()[0].id, &[6]).unwrap();
    assert_eq!(resumed.stage().step, "Texian deployment");
}

#[test]
fn save_that_asks_the_wrong_side_or_moves_a_man_twice_is_refused() {
    let scenario = &BATTLES[1].0;
    let mut game = scenario.start(Setup::narrated(1, 0)).unwrap();
    while game.stage().turn < 2 {
        game.submit(game.suggest(game.waiting()[0].0, 0).unwrap()).unwrap();
    }
    let column = scenario.about().seats.len() - 1;
    let (asked, standing) =
        ("/state/open/asked".to_owned(), format!("/state/desks/{column}/standing"));
    let saved: Value = serde_json::from_str(&game.save()).unwrap();
    let march = &saved.pointer(&standing).unwrap()[0];
    for (field, value, cause) in [
        (asked, json!([column]), "no part in this step"),
        (standing, json!([march, march]), "cannot be carried out"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(&field).unwrap() = value;
        let error = scenario.resume(&damaged.to_string()).err().expect("an error");
        assert!(error.message().contains(cause), "{error}");
    }
}
