//! The suite that every game must pass.

use std::sync::LazyLock;

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use super::library::{ancients, fantasy, musket};

/// Each is followed for this many orders, which is well into the fighting.
const ORDERS: usize = 40;

static BATTLES: LazyLock<[Scenario; 3]> =
    LazyLock::new(|| [ancients(), musket(), fantasy()].map(|texts| texts.load().into()));

fn conforms(scenario: &Scenario, seed: u64) {
    Suite::new(scenario).seed(seed).most_orders(ORDERS).check_all().unwrap();
}

#[test]
fn ancients_conform() {
    conforms(&BATTLES[0], 1);
}

#[test]
fn horse_and_musket_conforms() {
    conforms(&BATTLES[1], 2);
}

#[test]
fn fantasy_conforms() {
    conforms(&BATTLES[2], 3);
}

#[test]
fn rolled_moves_and_four_stands_conform() {
    let scenario: Scenario = ancients().set("variable_movement=true stands=4").load().into();
    for check in [Check::Bots, Check::WildOrders, Check::RealDice] {
        Suite::new(&scenario).seed(4).most_orders(ORDERS / 2).check(check).unwrap();
    }
}

/// Run this by hand after a change to the rules: it takes minutes.
#[test]
#[ignore = "too long for every run"]
fn whole_games_of_many_seeds_conform() {
    for (seed, scenario) in (10..40).zip(BATTLES.iter().cycle()) {
        Suite::new(scenario).seed(seed).check_all().unwrap();
    }
}
