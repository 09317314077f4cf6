//! The suite that every game must pass.

use std::sync::LazyLock;

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use super::library::{ancients, fantasy, musket};

/// Each with how many orders it is followed for.
static BATTLES: LazyLock<[(Scenario, usize); 4]> = LazyLock::new(|| {
    let rolled = ancients().set("variable_movement=true stands=4");
    [(ancients(), 80), (musket(), 80), (fantasy(), 80), (rolled, 30)]
        .map(|(texts, orders)| (texts.load().into(), orders))
});

#[test]
fn every_scenario_passes_every_check() {
    for (seed, (scenario, orders)) in (1..).zip(&*BATTLES) {
        for &check in Check::ALL {
            Suite::new(scenario).seed(seed).most_orders(*orders).check(check).unwrap();
        }
    }
}
