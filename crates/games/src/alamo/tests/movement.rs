//! Steps 1 to 3: how far figures and guns go, and what stops them.

use sandtable_engine::{Act, Play};
use sandtable_table::{Angle, Length};

use super::rig::*;

#[test]
fn texians_have_four_dice_and_may_keep_any_for_the_reaction_move() {
    for kept in 0..=4 {
        let mut rig = Rig::new();
        let man = rig.put(Texian, NORTH, at(20, 40));
        let (moving, reacting) = [2, 3, 5, 6].split_at(4 - kept);
        let mut x = 20;
        rig.order(SplitDice, NORTH, [keep(kept as i64)]);
        for dice in [moving, reacting].into_iter().filter(|dice| !dice.is_empty()) {
            rig.script("texian_move", dice);
        }
        for (step, dice) in [(TexianMove, moving), (ReactionMove, reacting)] {
            assert_eq!(rig.is_asked(step, NORTH), !dice.is_empty());
            if !dice.is_empty() {
                rig.order(step, NORTH, [go(&[man], at(60, 40))]).through(step);
            }
            x += dice.iter().sum::<u64>() as i32;
            assert_eq!(rig.place_of(man), Some(at(x, 40)));
        }
        rig.end_turn();
    }
}

#[test]
fn north_wall_splits_the_dice_before_any_is_rolled() {
    let mut rig = Rig::new();
    rig.put(Texian, SOUTH, at(20, 40));
    assert!(rig.is_asked(SplitDice, NORTH));
    assert_eq!(rig.game.waiting().len(), 1);
    assert_eq!(rig.throws("texian_move"), []);
    assert!(!rig.allows(SplitDice, NORTH, [keep(5)]) && !rig.allows(SplitDice, NORTH, [keep(-1)]));
}

#[test]
fn one_roll_is_how_far_each_figure_of_the_garrison_may_go() {
    let mut rig = Rig::new();
    let east = rig.put(Texian, NORTH, at(30, 40));
    let west = rig.put(Texian, NORTH, at(30, 42));
    let other = rig.put(Texian, SOUTH, at(30, 44));
    rig.script("texian_move", &[1, 2, 3, 4]);
    rig.order(TexianMove, NORTH, [go(&[east], at(60, 40)), go(&[west], at(10, 42))]);
    rig.order(TexianMove, SOUTH, [go(&[other], at(60, 44))]).end_turn();
    let places = [east, west, other].map(|man| rig.place_of(man).unwrap());
    assert_eq!(places, [at(40, 40), at(20, 42), at(40, 44)]);
    assert_eq!(rig.throws("texian_move").len(), 1);
}

#[test]
fn each_column_rolls_three_dice_of_its_own() {
    let mut rig = Rig::new();
    let (first, second) = (rig.put(Regular, COS, at(20, 40)), rig.put(Regular, DUQUE, at(20, 44)));
    rig.script("column_move", &[1, 2, 4]).script("column_move", &[6, 6, 5]);
    rig.order(MexicanMove, COS, [go(&[first], at(60, 40))]);
    rig.order(MexicanMove, DUQUE, [go(&[second], at(60, 44))]).end_turn();
    assert_eq!([rig.place_of(first), rig.place_of(second)], [Some(at(27, 40)), Some(at(37, 44))]);
}

#[test]
fn move_at_a_slant_is_measured_as_a_tape_would() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(44, 30));
    assert_eq!(rig.march([1, 2, 2], &[man], at(56, 46)).place_of(man), Some(at(47, 34)));
}

#[test]
fn move_round_a_corner_is_measured_round_it() {
    for (dice, arrives) in [([2, 2, 3], false), ([3, 3, 3], true)] {
        let mut rig = Rig::new();
        let man = rig.put(Regular, COS, at(19.5, 30));
        assert_eq!(rig.march(dice, &[man], at(24, 34)).place_of(man) == Some(at(24, 34)), arrives);
    }
}

#[test]
fn figures_pass_through_friends() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(20, 40));
    rig.crowd(25, Regular, DUQUE, at(25, 40));
    assert_eq!(rig.march([3, 3, 4], &[man], at(60, 40)).place_of(man), Some(at(30, 40)));
}

#[test]
fn contact_with_an_enemy_stops_a_move() {
    // He stands in the way, a base to one side of it, and two bases to one side.
    for (y, end) in [(40.0, 24.5), (40.5, 24.5), (41.0, 30.0)] {
        let mut rig = Rig::new();
        let man = rig.put(Regular, COS, at(20, 40));
        rig.put(Texian, NORTH, at(25, y));
        assert_eq!(rig.march([3, 3, 4], &[man], at(60, 40)).place_of(man), Some(at(end, 40)));
    }
}

#[test]
fn no_two_figures_end_overlapping() {
    let mut rig = Rig::new();
    let men = rig.crowd(20, Regular, COS, at(20, 40));
    rig.march([6, 6, 6], &men, at(30, 40));
    let points: Vec<_> = men.iter().map(|&man| rig.place_of(man).unwrap().point).collect();
    for (nth, point) in points.iter().enumerate() {
        assert!(point.distance(at(30, 40).point) <= Length::inches(2));
        assert!(points[..nth].iter().all(|other| other.distance(*point) >= Length::mils(500)));
    }
}

#[test]
fn nobody_moves_out_of_a_melee() {
    let mut rig = Rig::new();
    let (texian, mexican) =
        (rig.put(Texian, NORTH, at(30, 40)), rig.put(Regular, COS, at(30.5, 40)));
    rig.put(Regular, COS, at(60, 40));
    rig.order(SplitDice, NORTH, [keep(2)]);
    let tries =
        [(TexianMove, NORTH, texian), (MexicanMove, COS, mexican), (ReactionMove, NORTH, texian)];
    for (step, seat, man) in tries {
        assert!(rig.refusal(step, seat, [go(&[man], at(30, 45))]).contains("in a melee"));
    }
}

#[test]
fn mexicans_stop_at_a_ditch_or_the_abatis_and_cross_it_next_turn() {
    for y in [6, 18] {
        let mut rig = Rig::new();
        let man = rig.put(Regular, COS, at(45, y));
        assert_eq!(rig.march([6, 6, 6], &[man], at(55, y)).place_of(man), Some(at(50, y)));
        assert_eq!(rig.march([1, 2, 2], &[man], at(55, y)).place_of(man), Some(at(55, y)));
    }
}

#[test]
fn crossing_one_ditch_does_not_carry_a_man_over_the_next() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(45, 6));
    rig.march([6, 6, 6], &[man], at(62, 6));
    assert_eq!(rig.march([6, 6, 6], &[man], at(62, 6)).place_of(man), Some(at(56, 6)));
}

#[test]
fn ditch_stops_figure_by_figure() {
    let mut rig = Rig::new();
    let men = [rig.put(Regular, COS, at(47, 6)), rig.put(Regular, COS, at(41, 6))];
    rig.march([1, 1, 2], &men, at(55, 6)).march([6, 6, 6], &men, at(55, 6));
    assert_eq!(men.map(|man| rig.place_of(man).unwrap()), [at(55, 6), at(50, 6)]);
}

#[test]
fn whole_crowd_that_a_ditch_stops_crosses_it_next_turn() {
    let mut rig = Rig::new();
    let men = rig.crowd(16, Regular, COS, at(45, 6));
    let over = |rig: &Rig| {
        men.iter().filter(|&&man| rig.place_of(man).unwrap().point.x > at(50, 6).point.x).count()
    };
    assert_eq!(over(rig.march([6, 6, 6], &men, at(54, 6))), 0);
    assert_eq!(over(rig.march([6, 6, 6], &men, at(54, 6))), 16);
}

#[test]
fn ditch_does_not_stop_texians() {
    let mut rig = Rig::new();
    let man = rig.put(Texian, NORTH, at(45, 10));
    assert_eq!(rig.dash([6, 6, 6, 6], &[man], at(60, 10)).place_of(man), Some(at(60, 10)));
}

#[test]
fn texians_may_sally_but_not_to_within_six_inches_of_a_corner() {
    let mut rig = Rig::new();
    let man = rig.put(Texian, NORTH, at(22, 22));
    assert_eq!(rig.dash([6, 6, 6, 6], &[man], at(10, 10)).place_of(man), Some(at(10, 10)));
    assert!(rig.refusal(TexianMove, NORTH, [go(&[man], at(5.5, 0))]).contains("within 6 inches"));
    rig.order(TexianMove, NORTH, [go(&[man], at(6, 0))]).end_turn();
    rig.place(man, at(6, 0));
    let end = rig.dash([1, 1, 1, 1], &[man], at(0, 6)).place_of(man).unwrap();
    assert!(end.point.distance(Default::default()) > Length::inches(6), "{end:?}");
}

#[test]
fn guns_go_at_half_rate() {
    let mut rig = Rig::new();
    let gun = rig.manned(HEAVY_GUN, NORTH, 3, at(20, 40));
    assert_eq!(rig.dash([1, 2, 4, 6], &[gun], at(60, 40)).place_of(gun), Some(at(26.5, 40)));
}

#[test]
fn captured_guns_go_at_half_rate() {
    let mut rig = Rig::new();
    let gun = rig.manned(LIGHT_GUN, COS, 2, at(20, 40));
    rig.script("column_move", &[2, 3, 5]).order(MexicanMove, COS, [go(&[gun], at(60, 40))]);
    assert_eq!(rig.end_turn().place_of(gun), Some(at(25, 40)));
}

#[test]
fn gun_moves_or_turns_only_with_its_crew() {
    for crew in [2, 3] {
        let mut rig = Rig::new();
        let gun = rig.manned(HEAVY_GUN, NORTH, crew, at(20, 40));
        let turn = Act::Move { pieces: vec![gun], to: at(20, 40), facing: Some(Angle::degrees(0)) };
        assert_eq!(rig.allows(TexianMove, NORTH, [go(&[gun], at(22, 40))]), crew == 3);
        assert_eq!(rig.allows(TexianMove, NORTH, [turn]), crew == 3);
    }
}

#[test]
fn guns_pass_only_by_ramp_gate_or_breach() {
    let ways = ["gate", "breach", "door", "window", "unfinished_wall"];
    for (kind, passes) in ways.into_iter().zip([true, true, false, false, false]) {
        let mut rig = Rig::entered_by(kind, 1.0);
        let gun = rig.manned(LIGHT_GUN, NORTH, 2, at(17, 22));
        rig.dash([6, 6, 6, 6], &[gun], at(24, 22));
        assert_eq!(rig.count_in("the yard", &[gun]), usize::from(passes), "{kind}");
    }
    for (kind, passes) in [("\"ramp\"", 1), ("\"stairs\"", 0)] {
        let mut rig = Rig::with_map("\"stairs\"", kind);
        let gun = rig.manned(LIGHT_GUN, NORTH, 2, at(28, 14));
        rig.dash([6, 6, 6, 6], &[gun], top(26, 10));
        assert_eq!(rig.count_in("the rampart", &[gun]), passes, "{kind}");
    }
}

#[test]
fn man_who_does_not_cross_a_ditch_next_turn_is_stopped_by_it_again() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(45, 6));
    rig.march([6, 6, 6], &[man], at(55, 6)).march([6, 6, 6], &[man], at(45, 6));
    assert_eq!(rig.march([6, 6, 6], &[man], at(55, 6)).place_of(man), Some(at(50, 6)));
}
