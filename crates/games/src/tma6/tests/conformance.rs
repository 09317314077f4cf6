//! The suite that every game must pass.

use std::sync::LazyLock;

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use super::library::{ancients, fantasy, musket};
use super::rig::{aim, cast, go, table};

static BATTLES: LazyLock<[Scenario; 3]> =
    LazyLock::new(|| [ancients(), musket(), fantasy()].map(|texts| texts.load().into()));

fn conforms(scenario: &Scenario, seed: u64) {
    Suite::new(scenario).seed(seed).check_all().unwrap();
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
        Suite::new(&scenario).seed(4).check(check).unwrap();
    }
}

/// After a change that is meant, run this with `INSTA_UPDATE=always` and read the diff.
#[test]
fn golden_playthroughs() {
    for (name, scenario) in ["ancients", "musket", "fantasy"].into_iter().zip(&*BATTLES) {
        insta::assert_snapshot!(name, Suite::new(scenario).playthrough(1).unwrap());
    }
}

/// Saved games hold this. If its shape changes, `STATE_FORMAT` must, and the old one must still open.
#[test]
fn golden_stored_state() {
    let position = "red wizard 16 34; red general 20 34; red knights 20 30; red spearmen 10 30; blue archers 20 24";
    let (mut rig, [wizard, general, knights, spearmen, archers]) = table(fantasy(), position);
    rig.dice("casting", &[6]).give(&[cast(wizard, "haste", spearmen)]);
    rig.give(&[
        aim(general, knights),
        aim(knights, archers),
        go(spearmen, 10, 20),
        go(wizard, 28, 30),
    ]);
    insta::assert_snapshot!(serde_json::to_string(rig.battle()).unwrap().replace("},{", "},\n{"));
}

/// Run this by hand after a change to the rules.
#[test]
#[ignore = "too long for every run"]
fn whole_games_of_many_seeds_conform() {
    for (seed, scenario) in (10..40).zip(BATTLES.iter().cycle()) {
        Suite::new(scenario).seed(seed).check_all().unwrap();
    }
}

#[test]
#[ignore = "too long for every run"]
fn offers_hold_in_many_games() {
    for (seed, scenario) in (10..40).zip(BATTLES.iter().cycle()) {
        Suite::new(scenario).seed(seed).check(Check::Offers).unwrap();
    }
}
