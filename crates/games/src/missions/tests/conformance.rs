//! The suite that every game must pass.

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use super::rig::*;

/// Enough for the set-up, the patrol phase and dozens of phases of battle.
const ORDERS: usize = 70;

/// The desert has the fewest shapes to be saved and compared.
fn conforms(number: usize) {
    let scenario = Scenario::from(mission(number, &["theatre=desert", "points_per_die=3"]));
    let suite = Suite::new(&scenario).seed(number as u64).most_orders(ORDERS);
    suite.check_all().unwrap();
    has(&suite.playthrough(0).unwrap(), "Play begins.");
}

macro_rules! conforming {
    ($($name:ident: $number:literal,)*) => {
        $(#[test]
        fn $name() {
            conforms($number);
        })*
    };
}

conforming! {
    the_mission_that_is_rolled_for_conforms: 0,
    the_patrol_conforms: 1,
    the_probe_conforms: 2,
    attack_and_defend_conforms: 3,
    a_delaying_action_conforms: 4,
    the_flank_attack_conforms: 5,
    attack_on_an_objective_conforms: 6,
}

/// The Probe comes to an end with no report from anyone. After a change that is meant, run this
/// with `INSTA_UPDATE=always` and read the diff.
#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(Suite::new(&mission(2, &[]).into()).playthrough(1).unwrap());
}

/// Run this by hand after a change to the rules.
#[test]
#[ignore = "too long for every run"]
fn offers_hold_on_many_tables() {
    for seed in 10..80 {
        let scenario = Scenario::from(mission(seed as usize % 7, &["points_per_die=3"]));
        Suite::new(&scenario).seed(seed).most_orders(150).check(Check::Offers).unwrap();
    }
}
