//! A counter's name is its owner's secret until it is deployed.

use sandtable_engine::{Edit, Viewer};

use super::counters::naming;
use super::rig::*;

const NAME: &str = "Flamethrower";
const COUNTER: Thing = Thing::Counter(0);

fn with_a_counter_named() -> Rig {
    let mut rig = Rig::battle(1);
    rig.press(Attacker, "more.counters", &[]);
    rig.give(Attacker, [naming(NAME)], &[]);
    rig
}

/// Whether the name is shown to its owner, his opponent, a spectator and the game master.
fn shown_to(rig: &Rig) -> [bool; 4] {
    let seen = |viewer| format!("{:?} {:?}", rig.0.events(viewer), rig.0.scene(viewer));
    let [owner, opponent] = Role::BOTH
        .map(|role| format!("{} {:?}", seen(Viewer::Seat(role.seat())), rig.0.prompt(role.seat())));
    let master = format!("{:?}", rig.0.edit_offers());
    [owner, opponent, seen(Viewer::Spectator), master].map(|shown| shown.contains(NAME))
}

fn taking_off() -> Act {
    Act::Pick { key: "remove".to_owned(), pieces: vec![COUNTER.id()] }
}

#[test]
fn a_counters_name_is_told_to_others_only_when_it_deploys() {
    let mut rig = with_a_counter_named();
    assert_eq!(shown_to(&rig), [true, false, false, false]);
    let point = rig.place(Thing::JumpOff(Attacker, 0)).unwrap();
    rig.give(Attacker, [placing(COUNTER, point)], &[]);
    assert_eq!(shown_to(&rig), [true, true, true, false]);
    rig.give(Attacker, [taking_off()], &[]);
    assert_eq!(shown_to(&rig), [true; 4]);
}

#[test]
fn a_counter_that_never_deploys_is_not_given_away_by_its_removal_or_by_the_game_master() {
    let mut rig = with_a_counter_named();
    let restore = Edit::Restore { piece: COUNTER.id(), at: at(20, 20).into() };
    assert!(rig.0.edit(&restore).is_err());
    rig.give(Attacker, [taking_off()], &[]);
    assert!(rig.0.edit(&restore).is_err());
    assert_eq!(shown_to(&rig), [true, false, false, false]);
}
