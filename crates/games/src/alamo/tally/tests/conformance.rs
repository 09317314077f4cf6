//! The suite that every game must pass.

use sandtable_engine::conformance::Suite;

use super::rig::tally;

#[test]
fn tally_conforms() {
    let house = ["promote_officers=true", "reserve_roll_markers=1", "bowie_needs=7"];
    for (seed, settings) in [(2, &house[..]), (3, &[]), (4, &house[2..])] {
        Suite::new(&tally(settings)).seed(seed).most_orders(200).check_all().unwrap();
    }
}

/// After a change that is meant, run this with `INSTA_UPDATE=always` and read the diff.
#[test]
fn golden_playthrough() {
    let scenario = tally(&["reserve_roll_markers=2", "bowie_needs=7"]);
    insta::assert_snapshot!(Suite::new(&scenario).playthrough(3).unwrap());
}
