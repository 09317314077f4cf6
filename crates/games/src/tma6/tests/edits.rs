//! The game master's changes by hand.

use sandtable_engine::{Edit, Play};

use super::rig::*;

#[test]
fn moved_unit_leaves_its_melee_and_is_set_down_where_there_is_room() {
    let (mut rig, [red, blue]) = table(ancients(), "red spearmen 20 30; blue spearmen 20 24");
    rig.moves(&[aim(red, blue)]);
    rig.game.edit(&Edit::Move { piece: red, to: at(20, 24).into() }).unwrap();
    assert_eq!((rig.place(red), rig.is_engaged(blue)), (at(20, 26), false));
    rig.tells("The game master moves Red Spearmen.");
}

#[test]
fn removed_unit_counts_as_routed_and_comes_back_whole() {
    let (mut rig, [red, other]) = table(ancients(), "red spearmen 20 30; red levy 30 30");
    rig.wound(red, 2);
    rig.game.edit(&Edit::Remove { piece: red }).unwrap();
    assert_eq!(rig.metric("routed.red"), 1);
    assert!(rig.game.edit(&Edit::Restore { piece: other, at: at(9, 9).into() }).is_err());
    rig.game.edit(&Edit::Restore { piece: red, at: at(10, 10).into() }).unwrap();
    assert_eq!((rig.metric("routed.red"), rig.unit(red).hits, rig.place(red)), (0, 0, at(10, 10)));
}

#[test]
fn removing_enough_units_ends_the_battle() {
    let (mut rig, [red]) = table(ancients().set("beaten_percent=25"), "red spearmen 20 30");
    rig.game.edit(&Edit::Remove { piece: red }).unwrap();
    assert_eq!(rig.game.outcome().unwrap().winners, [BLUE]);
}

#[test]
fn pieces_stay_put_while_a_charge_waits_for_its_answer() {
    let (mut rig, [horse, foot]) = table(musket(), "red horse 20 30; blue rank_foot 20 24");
    let refusal = rig.moves(&[aim(horse, foot)]).game.edit(&Edit::Remove { piece: horse });
    assert!(refusal.unwrap_err().to_string().starts_with("Wait"));
}

#[test]
fn casters_points_can_be_set() {
    let (mut rig, [wizard]) = table(fantasy(), "red wizard 20 30");
    let set = |value| Edit::SetCounter { key: format!("points.{}", wizard.0), value };
    rig.game.edit(&set(20)).unwrap();
    assert!(rig.game.edit(&set(-1)).is_err());
    assert_eq!(rig.piece(wizard).unwrap().notes, ["20 points"]);
}

#[test]
fn units_hits_can_be_set_short_of_a_rout() {
    let (mut rig, [red]) = table(ancients(), "red spearmen 20 30");
    let key = rig.piece(red).unwrap().counters[0].key.clone();
    let set = |value| Edit::SetCounter { key: key.clone(), value };
    rig.game.edit(&set(2)).unwrap();
    assert_eq!((rig.unit(red).hits, rig.piece(red).unwrap().stands.unwrap().files), (2, 3));
    assert!(rig.game.edit(&set(3)).unwrap_err().to_string().contains("from 0 to 2"));
    rig.game.edit(&set(0)).unwrap();
    assert_eq!((rig.piece(red).unwrap().stands.unwrap().files, rig.place(red)), (5, at(20, 30)));
    rig.tells("The game master sets the hits of Red Spearmen to 0.");
}

#[test]
fn unit_in_a_melee_can_be_given_hits_but_no_stands() {
    let (mut rig, [red, blue]) = table(ancients(), "red spearmen 20 30; blue spearmen 20 24");
    rig.moves(&[aim(red, blue)]);
    let set = |value| Edit::SetCounter { key: format!("hits.{}", red.0), value };
    rig.game.edit(&set(1)).unwrap();
    assert!(rig.game.edit(&set(0)).unwrap_err().to_string().contains("in a melee"));
    assert_eq!((rig.unit(red).hits, rig.is_engaged(blue)), (1, true));
}
