//! Who dies when fire hits.

use sandtable_engine::{Act, PieceId, Seat};

use super::rig::*;

/// Regulars in a line from the first, who is eight inches east of the place where a gun can stand.
fn file<const N: usize>(rig: &mut Rig, men: [(Seat, f64); N]) -> [PieceId; N] {
    men.map(|(seat, behind)| rig.put(Regular, seat, at(28.0 + behind, 42)))
}

fn fire_light_gun(rig: &mut Rig, target: PieceId, die: u64) {
    let gun = rig.manned(LIGHT_GUN, NORTH, 2, at(20, 42));
    rig.script("cannon", &[die]).order(TexianFire, NORTH, [shoot(&[gun], target)]);
}

fn lose(pieces: &[PieceId]) -> Act {
    Act::Pick { key: "dead".to_owned(), pieces: pieces.to_vec() }
}

fn living<const N: usize>(rig: &mut Rig, men: [PieceId; N]) -> [bool; N] {
    rig.end_turn();
    men.map(|man| rig.lives(man))
}

/// Six Texians face six Mexicans, man to man, in one melee; a Texian stands by, out of it.
fn melee() -> (Rig, Vec<PieceId>, Vec<PieceId>, PieceId) {
    let mut rig = Rig::new();
    let mut rank = |rank, seat, x| {
        (0..6)
            .map(|nth| rig.put(rank, seat, at(x, 41.0 + f64::from(nth) / 2.0)))
            .collect::<Vec<_>>()
    };
    let (texians, mexicans) = (rank(Texian, NORTH, 28.0), rank(Regular, COS, 28.5));
    let bystander = rig.put(Texian, NORTH, at(31, 42));
    (rig, texians, mexicans, bystander)
}

#[test]
fn owner_may_take_his_losses_from_anywhere_within_six_inches_of_the_target() {
    let mut rig = Rig::new();
    let men = file(&mut rig, [0.0, 1.0, 3.0, 6.0, 6.5].map(|behind| (COS, behind)));
    rig.order(MexicanMove, COS, [Act::choose("losses", "ask")]);
    fire_light_gun(&mut rig, men[0], 2);
    assert!(rig.refusal(TexianFire, COS, [lose(&[men[1], men[4]])]).contains("within 6 inches"));
    for wrong in [&men[1..2], &men[1..4], &[men[1], men[1]]] {
        assert!(!rig.allows(TexianFire, COS, [lose(wrong)]));
    }
    rig.order(TexianFire, COS, [lose(&[men[1], men[3]])]);
    assert_eq!(living(&mut rig, men), [true, false, true, false, true]);
}

#[test]
fn texians_choose_their_losses_too() {
    let mut rig = Rig::new();
    let (firers, target) = (rig.crowd(10, Regular, COS, at(20, 42)), rig.place(TRAVIS, at(28, 42)));
    let [near, far] = [34.0, 34.5].map(|x| rig.put(Texian, NORTH, at(x, 42)));
    rig.order(TexianMove, NORTH, [Act::choose("losses", "ask")]);
    rig.script("musket", &[6]).order(MexicanFire, COS, [shoot(&firers, target)]);
    assert!(!rig.allows(MexicanFire, NORTH, [lose(&[far])]));
    rig.order(MexicanFire, NORTH, [lose(&[near])]);
    assert_eq!(living(&mut rig, [target, near, far]), [true, false, true]);
}

#[test]
fn standing_order_takes_the_rear_first_or_the_front_first() {
    for (order, left) in [("rear_first", [true, true, false]), ("front_first", [false, true, true])]
    {
        let mut rig = Rig::new();
        let men = file(&mut rig, [0.0, 3.0, 6.0].map(|behind| (COS, behind)));
        rig.order(MexicanMove, COS, [Act::choose("losses", order)]).end_turn();
        fire_light_gun(&mut rig, men[1], 1);
        assert_eq!(living(&mut rig, men), left);
    }
}

#[test]
fn losses_fall_on_the_owners_figures_before_others_of_his_side() {
    for (die, left) in [(2, [false, true, true, false]), (3, [false, true, false, false])] {
        let mut rig = Rig::new();
        let men = file(&mut rig, [(COS, 0.0), (DUQUE, 1.0), (DUQUE, 5.0), (COS, 2.0)]);
        fire_light_gun(&mut rig, men[0], die);
        assert_eq!(living(&mut rig, men), left);
    }
}

#[test]
fn kills_with_nobody_left_within_six_inches_are_lost() {
    let mut rig = Rig::new();
    let men = file(&mut rig, [(COS, 0.0), (DUQUE, 3.0), (ROMERO, 6.0), (COS, 6.5), (DUQUE, 7.0)]);
    let texian = rig.put(Texian, NORTH, at(28, 45));
    fire_light_gun(&mut rig, men[0], 6);
    assert_eq!(living(&mut rig, men), [false, false, false, true, true]);
    assert_eq!((rig.lives(texian), rig.metric("mexican_dead")), (true, 3));
}

#[test]
fn musket_fired_into_a_melee_kills_a_friend_on_a_one() {
    let (mut rig, texians, mexicans, bystander) = melee();
    let firers = rig.crowd(5, Texian, NORTH, at(20, 42));
    rig.script("musket", &[1, 2, 1, 3, 4]).order(TexianFire, NORTH, [shoot(&firers, mexicans[0])]);
    rig.end_turn();
    assert_eq!((rig.dead(&texians), rig.dead(&mexicans), rig.lives(bystander)), (2, 1, true));
}

#[test]
fn mexican_musket_fired_into_a_melee_kills_a_friend_on_a_one() {
    let (mut rig, texians, mexicans, _) = melee();
    let firers = rig.crowd(20, Regular, DUQUE, at(24, 42));
    rig.script("musket", &[1, 2]).order(MexicanFire, DUQUE, [shoot(&firers, texians[0])]);
    rig.end_turn();
    assert_eq!((rig.dead(&texians), rig.dead(&mexicans), rig.dead(&firers)), (0, 1, 0));
}

#[test]
fn one_is_only_a_miss_when_the_target_is_in_no_melee() {
    let (mut rig, _, _, bystander) = melee();
    let target = rig.put(Regular, COS, at(31, 44));
    rig.script("musket", &[1]).order(TexianFire, NORTH, [shoot(&[bystander], target)]).end_turn();
    assert_eq!(rig.metric("texian_dead"), 0);
}

#[test]
fn half_of_a_cannons_kills_in_a_melee_fall_on_friends_rounding_down() {
    for (die, friends, enemies) in [(1, 0, 1), (4, 2, 2), (5, 2, 3)] {
        let (mut rig, texians, mexicans, bystander) = melee();
        fire_light_gun(&mut rig, mexicans[0], die);
        rig.end_turn();
        assert_eq!((rig.dead(&texians), rig.dead(&mexicans)), (friends, enemies));
        assert!(rig.lives(bystander));
    }
}

#[test]
fn friends_are_lost_only_from_that_melee() {
    let (mut rig, texians, _, bystander) = melee();
    let (friend, target) =
        (rig.put(Texian, NORTH, at(28, 45)), rig.put(Regular, COS, at(28.5, 45)));
    fire_light_gun(&mut rig, target, 6);
    assert_eq!(living(&mut rig, [friend, bystander]), [false, true]);
    assert_eq!(rig.dead(&texians), 0);
}

#[test]
fn standing_order_gives_up_ordinary_men_first() {
    for (die, left) in [(1, [false, true, true]), (2, [false, false, true])] {
        let mut rig = Rig::new();
        let men = [(Regular, 28), (Officer, 29), (Sapper, 30)]
            .map(|(rank, x)| rig.put(rank, COS, at(x, 42)));
        fire_light_gun(&mut rig, men[2], die);
        assert_eq!(living(&mut rig, men), left);
    }
}
