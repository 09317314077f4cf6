//! How many figures may pass in a turn.

use sandtable_engine::PieceId;

use super::rig::*;

/// Twenty men before the way in, which is open.
fn storming(kind: &str, width: f64) -> (Rig, Vec<PieceId>) {
    let mut rig = Rig::entered_by(kind, width);
    rig.breach(WAY_IN);
    let men = rig.crowd(20, Regular, COS, at(18, 22));
    (rig, men)
}

fn unopposed(kind: &str, width: f64, dice: &[u64]) -> usize {
    let (mut rig, men) = storming(kind, width);
    rig.script("passage", dice).march([6, 6, 6], &men, at(27, 22)).count_in("the yard", &men)
}

/// A Texian stands an inch from the far side.
fn opposed(kind: &str, width: f64) -> usize {
    let (mut rig, men) = storming(kind, width);
    rig.put(Texian, NORTH, at(22, 22));
    rig.march([6, 6, 6], &men, at(27, 22)).count_in("the yard", &men)
}

#[test]
fn window_passes_one_opposed_and_a_die_unopposed() {
    assert_eq!((opposed("window", 0.5), unopposed("window", 0.5, &[5])), (1, 5));
}

#[test]
fn door_passes_two_opposed_and_two_dice_unopposed() {
    assert_eq!((opposed("door", 1.0), unopposed("door", 1.0, &[6, 3])), (2, 9));
}

#[test]
fn gate_and_breach_pass_three_opposed_and_three_dice_unopposed() {
    for kind in ["gate", "breach"] {
        assert_eq!((opposed(kind, 2.0), unopposed(kind, 2.0, &[6, 5, 3])), (3, 14), "{kind}");
    }
}

#[test]
fn unfinished_wall_passes_one_for_each_inch_opposed_or_not() {
    for inches in [1, 4, 7] {
        let (mut rig, men) = storming("unfinished_wall", inches as f64);
        assert_eq!(rig.march([6, 6, 6], &men, at(27, 22)).count_in("the yard", &men), inches);
        assert_eq!(opposed("unfinished_wall", inches as f64), inches);
    }
}

#[test]
fn stairs_and_ramps_pass_two_opposed_and_two_dice_unopposed() {
    for kind in ["\"stairs\"", "\"ramp\""] {
        for (held, passed) in [(true, 2), (false, 7)] {
            let mut rig = Rig::with_map("\"stairs\"", kind);
            rig.column(COS).ladders = 0;
            let men = rig.crowd(12, Regular, COS, at(28, 14));
            match held {
                true => drop(rig.put(Texian, NORTH, top(29.5, 10.5))),
                false => drop(rig.script("passage", &[3, 4])),
            }
            rig.march([6, 6, 6], &men, top(22, 10));
            assert_eq!(rig.count_in("the rampart", &men), passed, "{kind}");
        }
    }
}

#[test]
fn ladder_passes_one_opposed_and_a_die_unopposed() {
    for (held, passed) in [(true, 1), (false, 4)] {
        let mut rig = Rig::new();
        rig.column(COS).ladders = 1;
        let men = rig.crowd(10, Regular, COS, at(24, 9.5));
        if held {
            rig.put(Texian, NORTH, top(25, 10));
            rig.script("place_ladder", &[6, 1]);
        } else {
            rig.script("passage", &[4]);
        }
        assert_eq!(rig.march([6, 6, 6], &men, top(24, 10)).count_in("the rampart", &men), passed);
    }
}

#[test]
fn enemy_over_an_inch_from_the_far_side_does_not_oppose() {
    let (mut rig, men) = storming("door", 1.0);
    rig.put(Texian, NORTH, at(22.5, 22));
    rig.script("passage", &[2, 3]).march([6, 6, 6], &men, at(27, 22));
    assert_eq!(rig.count_in("the yard", &men), 5);
}

#[test]
fn allowance_is_rolled_afresh_each_turn() {
    let (mut rig, men) = storming("door", 1.0);
    rig.script("passage", &[1, 2]).march([6, 6, 6], &men, at(27, 22));
    rig.script("passage", &[4, 4]).march([6, 6, 6], &men, at(27, 22));
    assert_eq!(rig.count_in("the yard", &men), 11);
}

#[test]
fn columns_share_one_allowance_and_priority_rotates() {
    let seats = [COS, DUQUE, ROMERO, MORALES];
    let mut rig = Rig::entered_by("breach", 2.0);
    let columns = seats.map(|seat| rig.crowd(5, Regular, seat, at(17, 22)));
    for turn in 0..4 {
        for _ in seats {
            rig.script("column_move", &[6, 6, 6]);
        }
        rig.script("passage", &[1, 2, 2]);
        for (seat, men) in seats.into_iter().zip(&columns) {
            rig.order(MexicanMove, seat, [go(men, at(27, 20))]);
        }
        rig.end_turn();
        let inside = columns.each_ref().map(|men| rig.count_in("the yard", men));
        assert_eq!(inside, [0, 1, 2, 3].map(|column| if column == turn { 5 } else { 0 }));
        for (nth, &man) in (0..).zip(&columns[turn]) {
            rig.place(man, at(14 - turn as i32, 20 + nth));
        }
    }
}

#[test]
fn texians_have_one_allowance_for_both_their_moves() {
    let mut rig = Rig::new();
    let men = rig.crowd(10, Texian, NORTH, at(33, 20));
    rig.script("texian_move", &[6, 6]).script("texian_move", &[6, 6]).script("passage", &[1, 2]);
    rig.order(SplitDice, NORTH, [keep(2)]).order(TexianMove, NORTH, [go(&men, at(38, 20))]);
    rig.order(ReactionMove, NORTH, [go(&men, at(38, 20))]).end_turn();
    assert_eq!(rig.count_in("the store", &men), 3);
}

#[test]
fn each_side_has_an_allowance_of_its_own() {
    let mut rig = Rig::entered_by("breach", 2.0);
    let texians = rig.crowd(3, Texian, NORTH, at(19, 22));
    let mexicans = rig.crowd(10, Regular, COS, at(12, 22));
    rig.script("texian_move", &[6, 6, 6, 6]).script("passage", &[1, 1, 1]);
    rig.order(TexianMove, NORTH, [go(&texians, at(33, 15))]);
    rig.script("passage", &[2, 2, 1]).march([6, 6, 6], &mexicans, at(25, 22));
    assert_eq!((rig.count_in("the yard", &texians), rig.count_in("the yard", &mexicans)), (3, 5));
}

#[test]
fn figure_blocked_at_a_passage_fights_its_blocker() {
    let mut rig = Rig::entered_by("window", 0.5);
    let (blocker, man) = (rig.put(Texian, NORTH, at(21, 22)), rig.put(Regular, COS, at(15, 22)));
    rig.script("melee", &[1, 6]).march([6, 6, 6], &[man], at(27, 22));
    assert_eq!((rig.place_of(man), rig.lives(blocker)), (Some(at(19.5, 22)), false));
}

#[test]
fn passage_is_opposed_on_the_way_out_by_an_enemy_outside() {
    let mut rig = Rig::entered_by("breach", 2.0);
    let men = rig.crowd(10, Texian, NORTH, at(23, 22));
    rig.put(Regular, COS, at(18.5, 22));
    assert_eq!(rig.dash([6, 6, 6, 6], &men, at(12, 22)).count_in("the yard", &men), 7);
}

#[test]
fn allowance_of_none_lets_nobody_through() {
    let mut rig = Rig::with_rules("return if opposed then width else width of d6", "return 0");
    let man = rig.put(Texian, NORTH, at(33, 20));
    assert_eq!(rig.dash([6, 6, 6, 6], &[man], at(38, 20)).count_in("the store", &[man]), 0);
}
