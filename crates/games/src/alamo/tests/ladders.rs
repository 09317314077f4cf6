//! Placing ladders, climbing them and throwing them down.

use sandtable_engine::PieceId;
use sandtable_table::Length;

use super::rig::*;
use crate::alamo::scenario::PassageKind;

fn standing(rig: &mut Rig) -> usize {
    rig.battle().ways.iter().filter(|way| way.ladder.is_some()).count()
}

/// Cos has put a ladder up to the rampart at x = 24, and his man has stepped back from it.
fn one_ladder_up() -> (Rig, PieceId) {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(24, 6.5));
    rig.march([1, 1, 1], &[man], top(24, 10));
    assert_eq!((standing(&mut rig), rig.place_of(man)), (1, Some(at(24, 9.5))));
    rig.place(man, at(24, 6));
    (rig, man)
}

#[test]
fn walls_are_crossed_only_by_ladders() {
    for ladders in [0, 1] {
        let mut rig = Rig::new();
        rig.column(COS).ladders = ladders;
        let man = rig.put(Regular, COS, at(24, 8));
        let up = rig.march([6, 6, 6], &[man], top(24, 10)).count_in("the rampart", &[man]);
        assert_eq!((up, rig.column(COS).ladders), (ladders, 0));
    }
}

#[test]
fn ladder_climb_uses_two_inches() {
    for (y, end) in [(7.0, at(24, 9.5)), (7.5, top(24, 10)), (8.0, top(24, 10.5))] {
        let mut rig = Rig::new();
        let man = rig.put(Regular, COS, at(24, y));
        assert_eq!(rig.march([1, 1, 2], &[man], top(24, 10.5)).place_of(man), Some(end));
    }
}

#[test]
fn unopposed_ladder_goes_up_with_no_roll() {
    let (rig, _) = one_ladder_up();
    assert_eq!((rig.throws("place_ladder"), rig.metric("ladders_placed")), (vec![], 1));
}

#[test]
fn opposed_ladder_goes_up_if_the_mexican_rolls_higher_and_he_may_climb_at_once() {
    for (dice, placed) in [([4, 3], 1), ([4, 4], 0), ([4, 5], 0)] {
        let mut rig = Rig::new();
        rig.put(Texian, NORTH, top(25, 10));
        let man = rig.put(Regular, COS, at(24, 8));
        rig.script("place_ladder", &dice).march([6, 6, 6], &[man], top(24, 10));
        assert_eq!((standing(&mut rig), rig.count_in("the rampart", &[man])), (placed, placed));
        assert_eq!(rig.column(COS).ladders, 12 - placed);
    }
}

#[test]
fn no_ladder_stands_against_a_building_that_forbids_them() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(37, 8));
    rig.march([6, 6, 6], &[man], top(37, 10));
    assert_eq!((standing(&mut rig), rig.count_in("the chapel roof", &[man])), (0, 0));
}

#[test]
fn ladders_stand_at_least_an_inch_apart() {
    let rig = Rig::new();
    let ladders = rig.alamo().map.passages.iter().filter(|way| way.kind == PassageKind::Ladder);
    let tops: Vec<_> = ladders.map(|ladder| ladder.ends[1]).collect();
    let gaps =
        tops.iter().enumerate().flat_map(|(nth, a)| tops[..nth].iter().map(|b| a.distance(*b)));
    assert_eq!(gaps.min(), Some(Length::INCH));
}

#[test]
fn any_column_may_use_a_ladder() {
    let (mut rig, _) = one_ladder_up();
    rig.column(DUQUE).ladders = 0;
    let man = rig.put(Regular, DUQUE, at(24, 9));
    assert_eq!(rig.march([1, 1, 1], &[man], top(24, 10)).place_of(man), Some(top(24, 10)));
}

#[test]
fn texians_use_no_ladders() {
    let (mut rig, _) = one_ladder_up();
    let man = rig.put(Texian, NORTH, at(24, 9));
    assert_eq!(rig.dash([1, 1, 1, 1], &[man], top(24, 10)).count_in("the rampart", &[man]), 0);
}

#[test]
fn texian_at_the_top_throws_a_ladder_down_by_rolling_higher() {
    for (dice, left) in [([4, 3], 0), ([4, 4], 1), ([4, 5], 1)] {
        let (mut rig, mexican) = one_ladder_up();
        let texian = rig.put(Texian, NORTH, top(24, 10));
        rig.script("throw_down_ladder", &dice).end_turn();
        assert_eq!((standing(&mut rig), rig.column(COS).ladders), (left, 12 - left));
        assert_eq!(rig.dead(&[texian, mexican]), 0);
    }
}

#[test]
fn ladder_thrown_down_cannot_be_climbed() {
    let (mut rig, man) = one_ladder_up();
    let texian = rig.put(Texian, NORTH, top(24, 10));
    rig.script("throw_down_ladder", &[6, 1]).end_turn().kill(texian);
    rig.column(COS).ladders = 0;
    assert_eq!(rig.march([6, 6, 6], &[man], top(24, 10)).count_in("the rampart", &[man]), 0);
}

#[test]
fn texian_away_from_the_top_or_in_a_melee_throws_no_ladder_down() {
    let (mut rig, mexican) = one_ladder_up();
    let texian = rig.put(Texian, NORTH, top(25.5, 10));
    rig.end_turn().place(texian, top(24, 10));
    rig.place(mexican, at(24, 9.5));
    rig.end_turn().script("melee", &[6, 1]).end_turn();
    assert_eq!((rig.lives(mexican), rig.throws("throw_down_ladder")), (false, vec![]));
}

#[test]
fn each_place_on_a_wall_is_tried_once_a_turn() {
    let mut rig = Rig::with(&[("ladder_spread", "1")]);
    rig.put(Texian, NORTH, top(24, 10));
    let men = rig.crowd(3, Regular, COS, at(24, 8));
    for tries in 1..=2 {
        assert_eq!(rig.march([6, 6, 6], &men, top(24, 10.5)).throws("place_ladder").len(), tries);
    }
}

#[test]
fn texian_between_two_ladders_tries_only_one() {
    let (mut rig, man) = one_ladder_up();
    rig.place(man, at(25, 6.5));
    rig.march([1, 1, 1], &[man], top(25, 10)).kill(man);
    rig.put(Texian, NORTH, top(24.5, 10));
    assert_eq!((standing(&mut rig), rig.end_turn().throws("throw_down_ladder").len()), (2, 1));
}
