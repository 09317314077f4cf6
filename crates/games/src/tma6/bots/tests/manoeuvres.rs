use sandtable_table::{Angle, Length};

use super::{HEADLONG, STEADY};
use crate::tma6::tests::rig::*;

const ENEMY_LINE: &str =
    "blue spearmen 20 5; blue spearmen 26 5; blue spearmen 32 5; blue spearmen 38 5";

#[test]
fn line_waits_for_a_unit_that_has_fallen_behind() {
    let line = "red spearmen 20 50; red spearmen 26 50; red spearmen 32 50; red spearmen 38 52";
    let fronts = |style| {
        let (mut rig, [a, b, c, d, ..]) = table::<8>(ancients(), &format!("{line}; {ENEMY_LINE}"));
        rig.bot_moves(style);
        ([a, b, c, d].map(|unit| rig.place(unit).y.whole_inches()), rig.noted("group_move"))
    };
    let (steady, groups) = fronts(STEADY);
    assert_eq!(steady, [46; 4]);
    assert!(groups > 0);
    assert_eq!(fronts(HEADLONG).0, [44, 44, 44, 46]);
}

#[test]
fn line_goes_straight_in_though_a_weaker_enemy_is_off_to_one_side() {
    let red = "red spearmen 20 30; red spearmen 26 30 superior; red spearmen 32 30";
    let blue = "blue spearmen 20 19 inferior; blue spearmen 26 19; blue spearmen 32 19";
    let (mut rig, [a, b, c, ..]) = table::<6>(ancients(), &format!("{red}; {blue}"));
    rig.bot_moves(STEADY);
    assert_eq!([a, b, c].map(|unit| rig.place(unit)), [20, 26, 32].map(|x| at(x, 24)));
}

#[test]
fn light_troops_go_ahead_of_the_line() {
    let red = "red javelinmen 26 46; red spearmen 20 50; red spearmen 26 50; red spearmen 32 50";
    let (mut rig, [screen, _, behind, ..]) =
        table::<8>(ancients(), &format!("{red}; {ENEMY_LINE}"));
    rig.bot_moves(STEADY);
    let (right, ahead) = rig.unit(behind).block.locate(rig.place(screen));
    assert!(ahead > Length::inches(5) && right.max(-right) < Length::inches(6), "{right} {ahead}");
}

#[test]
fn light_troops_clear_the_front_when_the_lines_close() {
    let position = "red archers 22 27; red spearmen 22 31; red spearmen 28 31; \
        blue spearmen 22 17 heavy; blue spearmen 28 17 heavy";
    let (mut rig, [archers, left, right, ..]) = table::<5>(ancients(), position);
    rig.bot_moves(STEADY);
    assert_eq!([left, right].map(|unit| rig.place(unit)), [at(22, 25), at(28, 25)]);
    assert!(rig.place(archers).x < Length::inches(17));
}

#[test]
fn horse_ride_round_a_pinned_enemy_and_charge_its_flank() {
    let position = "red spearmen 30 30; red heavy_cavalry 40 37; blue spearmen 30 27 heavy";
    let (mut rig, [foot, _, enemy]) = table(ancients(), position);
    rig.moves(&[aim(foot, enemy)]).finish();
    for _ in 0..2 {
        rig.bot_moves(STEADY).finish();
    }
    assert_eq!((rig.metric("charges"), rig.metric("flank_charges")), (2, 1));
}

#[test]
fn unit_turns_to_meet_horse_on_its_flank() {
    let position = "red spearmen 30 30; blue heavy_cavalry 41 29 270";
    let (mut rig, [foot, horse]) = table(ancients(), position);
    rig.bot_moves(STEADY);
    assert_eq!(rig.unit(foot).block.edge_toward(rig.place(horse)), sandtable_table::Edge::Front);
}

#[test]
fn foot_take_to_the_road_in_column_and_form_line_out_of_range() {
    let position = "red rank_foot 30 52; blue rank_foot 30 6; road 29 0 31 60";
    let (mut rig, [foot, enemy]) = table(musket(), position);
    rig.bot_moves(HEADLONG).finish();
    assert!(rig.unit(foot).column);
    while rig.unit(foot).column {
        assert!(rig.unit(foot).block.gap(&rig.unit(enemy).block) > Length::mils(7900));
        rig.bot_moves(HEADLONG).finish();
    }
    assert!(rig.noted("road_march") >= 2 && rig.battle().turn <= 5);
}

#[test]
fn foot_stay_in_line_where_a_column_is_no_faster() {
    let position = "red rank_foot 30 52; blue rank_foot 30 6; road 29 0 31 60";
    let (mut rig, [foot, _]) = table(musket().set("column_move=6 road_move=6"), position);
    rig.bot_moves(HEADLONG);
    assert_eq!((rig.unit(foot).column, rig.place(foot)), (false, at(30, 46)));
}

#[test]
fn unit_finds_the_bridge() {
    let position = "red spearmen 20 42; blue spearmen 20 15; river 0 30 100 32; bridge 29 29 31 33";
    let (mut rig, [foot, _]) = table(ancients(), position);
    for _ in 0..7 {
        rig.bot_moves(STEADY).finish();
    }
    assert!(rig.place(foot).y < Length::inches(29), "{}", rig.place(foot));
}

#[test]
fn guns_stand_while_they_have_a_target_and_turn_when_they_have_none() {
    let facing_after = |position| {
        let (mut rig, [guns, _]) = table(musket(), position);
        rig.bot_moves(STEADY);
        (rig.unit(guns).moved, rig.unit(guns).block.facing == Angle::degrees(0))
    };
    assert_eq!(facing_after("red field_guns 30 40; blue rank_foot 34 18"), (false, true));
    assert_eq!(facing_after("red field_guns 30 40; blue rank_foot 50 36 270"), (true, false));
}
