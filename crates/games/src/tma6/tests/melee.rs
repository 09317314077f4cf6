//! Melee, and the retreats and advances that follow it.

use sandtable_engine::{Act, PieceId};
use sandtable_table::Angle;

use super::rig::*;
use crate::tma6::agenda::Question;

const CLASH: &str = "red spearmen 20 30; blue spearmen 20 24";

/// The first piece charges the second. Each side's melee dice begin with these faces.
fn fight<const N: usize>(
    position: &str,
    red: &[u64],
    blue: &[u64],
    retreat: &[u64],
) -> (Rig, [PieceId; N]) {
    let (mut rig, pieces) = table::<N>(ancients(), position);
    if !retreat.is_empty() {
        rig.dice("retreat", retreat);
    }
    rig.dice("melee", red).dice("melee", blue).moves(&[aim(pieces[0], pieces[1])]);
    (rig, pieces)
}

/// Red's dice and Blue's in the first round.
fn dice(position: &str) -> [usize; 2] {
    let (rig, [_, _]) = fight(position, &[], &[], &[]);
    [RED, BLUE].map(|seat| rig.thrown(seat, "melee")[0])
}

fn is_asked_to_pursue(rig: &Rig) -> bool {
    matches!(rig.battle().question, Some(Question::Pursuing(_)))
}

#[test]
fn melee_power_is_three_dice_less_one_for_each_hit() {
    for (hits, dice) in [(0, 3), (1, 2), (2, 1)] {
        let (mut rig, [red, blue]) = table(musket(), "red reserve 20 30; blue horse 20 24");
        rig.wound(red, hits);
        rig.moves(&[aim(red, blue)]);
        assert_eq!([RED, BLUE].map(|seat| rig.thrown(seat, "melee")), [[dice], [3]]);
    }
}

#[test]
fn each_step_of_skill_above_the_enemy_is_a_die() {
    assert_eq!(dice("red spearmen 20 30 superior; blue spearmen 20 24"), [4, 3]);
    assert_eq!(dice("red spearmen 20 30 inferior; blue spearmen 20 24 superior"), [3, 5]);
}

#[test]
fn heavy_horse_have_a_die_in_the_first_round_of_their_own_charge() {
    let (mut rig, [_, _]) =
        fight("red heavy_cavalry 20 30; blue heavy_cavalry 20 24", &[], &[], &[]);
    rig.until(RED, Movement);
    assert_eq!([RED, BLUE].map(|seat| rig.thrown(seat, "melee")), [[4, 3], [3, 3]]);
    assert_eq!(dice("red light_cavalry 20 30; blue spearmen 20 24"), [3, 3]);
}

#[test]
fn uphill_is_a_die_and_a_flank_or_rear_is_two() {
    assert_eq!(dice(&format!("{CLASH}; hill 10 20 30 24.5")), [3, 4]);
    assert_eq!(dice(&format!("{CLASH}; hill 10 20 30 40")), [3, 3]);
    assert_eq!(dice("red spearmen 20 30; blue spearmen 20 24 90"), [5, 3]);
    assert_eq!(dice("red spearmen 20 30; blue spearmen 20 24 0"), [5, 3]);
}

#[test]
fn column_loses_a_die_but_never_its_last() {
    for (hits, dice) in [(0, 2), (2, 1)] {
        let (mut rig, [column, blue]) =
            table(musket(), "red rank_foot 20 30 column; blue horse 20 24");
        rig.wound(column, hits);
        assert_eq!(rig.moves(&[aim(column, blue)]).thrown(RED, "melee"), [dice]);
    }
}

#[test]
fn tie_takes_its_hits_and_stays_engaged() {
    let (rig, [red, blue]) = fight(CLASH, &[6, 5], &[6, 4], &[]);
    assert_eq!((rig.unit(red).hits, rig.unit(blue).hits, rig.is_engaged(red)), (1, 1, true));
}

#[test]
fn loser_retreats_a_die_on_foot_and_two_on_horse() {
    for (troop, faces, y) in
        [("spearmen", &[2][..], 22), ("spearmen", &[5], 19), ("light_cavalry", &[5, 3], 16)]
    {
        let (rig, [red, blue]) =
            fight(&format!("red spearmen 20 30; blue {troop} 20 24"), &[6], &[], faces);
        assert_eq!(
            (rig.place(blue), rig.unit(blue).block.facing),
            (at(20, y), Angle::degrees(180))
        );
        assert_eq!((rig.thrown(BLUE, "retreat"), rig.is_engaged(red)), (vec![faces.len()], false));
    }
}

#[test]
fn saved_hits_do_not_win_a_melee() {
    let (mut rig, [red, blue]) = table(ancients(), &format!("{CLASH} heavy"));
    rig.dice("melee", &[6, 6]).dice("melee", &[6]).dice("saves", &[5, 6]).dice("retreat", &[3]);
    assert_eq!(rig.moves(&[aim(red, blue)]).place(red), at(20, 28));
    assert!(!is_asked_to_pursue(&rig), "a defender does not pursue");
}

#[test]
fn outnumbered_unit_splits_its_dice_and_the_totals_are_compared() {
    let (mut rig, [left, right, blue]) =
        table(ancients(), "red spearmen 17.5 30; red spearmen 22.5 30; blue spearmen 20 24");
    rig.dice("melee", &[6]).dice("melee", &[6]).dice("melee", &[]).dice("melee", &[6]);
    rig.moves(&[aim(left, blue), aim(right, blue)]);
    assert_eq!((rig.thrown(RED, "melee"), rig.thrown(BLUE, "melee")), (vec![3, 3], vec![2, 1]));
    assert_eq!([left, right, blue].map(|unit| rig.unit(unit).hits), [1, 0, 2]);
    rig.tells("Red won the melee, 2 to 1.");
}

#[test]
fn blocked_retreat_costs_a_stand_and_leaves_the_unit_engaged() {
    for obstacle in ["blue reserve 20 21", "blue reserve 40 21; river 0 20 30 22"] {
        let (rig, [_, blue, _]) = fight(&format!("{CLASH}; {obstacle}"), &[6], &[], &[3]);
        assert_eq!(
            (rig.place(blue), rig.unit(blue).hits, rig.is_engaged(blue)),
            (at(20, 24), 2, true)
        );
        assert!(!is_asked_to_pursue(&rig));
    }
}

#[test]
fn leaving_the_table_is_a_rout() {
    for (roll, routed) in [(2, 0), (3, 1)] {
        let (rig, [_, _]) = fight("red spearmen 20 8; blue spearmen 20 3", &[6], &[], &[roll]);
        assert_eq!(rig.metric("routed.blue"), routed);
    }
}

#[test]
fn winning_attacker_may_advance_up_to_half_a_move() {
    for (option, y) in [(key::HOLD, 25), ("2", 23), (key::ALL_THE_WAY, 22)] {
        let (mut rig, [red, blue]) = table(musket(), "red rank_foot 20 30; blue reserve 20 24");
        rig.dice("melee", &[6]).dice("retreat", &[6]).moves(&[aim(red, blue)]);
        rig.refuses(&[Act::choose(key::PURSUE, "4")], "may advance up to 3\"");
        assert_eq!(rig.choose(key::PURSUE, option).place(red), at(20, y));
    }
}

#[test]
fn pursuit_that_makes_contact_is_a_charge_fought_in_the_next_melee_step() {
    let (mut rig, [horse, _]) =
        fight("red heavy_cavalry 20 30; blue spearmen 20 24", &[6], &[], &[5]);
    rig.choose(key::PURSUE, key::ALL_THE_WAY);
    assert_eq!(
        (rig.place(horse), rig.is_engaged(horse), rig.thrown(RED, "melee")),
        (at(20, 20), true, vec![4])
    );
    assert_eq!(["charges", "pursuits"].map(|it| rig.metric(it)), [2, 1]);
    assert_eq!(rig.until(RED, Movement).thrown(RED, "melee"), [4, 4]);
}

#[test]
fn loser_whose_enemy_routs_stands_its_ground() {
    let (mut rig, [red, blue]) =
        table(ancients(), "red spearmen 20 30 superior; blue spearmen 20 24");
    rig.wound(red, 2);
    rig.dice("melee", &[6, 6]).dice("melee", &[6]).moves(&[aim(red, blue)]);
    assert_eq!((rig.piece(red), rig.place(blue)), (None, at(20, 24)));
}
