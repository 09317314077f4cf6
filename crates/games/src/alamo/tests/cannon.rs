//! Step 4: the Texians' guns.

use sandtable_engine::{Act, Offer, PieceId, Play, Target};
use sandtable_table::{Angle, Place};

use super::rig::*;

/// A gun that faces east, and forty Mexicans fifteen inches before it.
fn battery(gun: usize, crew: usize) -> (Rig, PieceId, Vec<PieceId>) {
    let mut rig = Rig::new();
    let piece = rig.manned(gun, NORTH, crew, at(20, 42));
    let enemy = rig.crowd(40, Regular, COS, at(35, 42));
    (rig, piece, enemy)
}

fn big_shot(gun: PieceId, target: PieceId) -> Act {
    let option = Some("big_shot".to_owned());
    Act::Target { pieces: vec![gun], target: Target::Piece(target), option }
}

fn kills(rig: &mut Rig, shot: Act, dice: &[u64]) -> i64 {
    let before = rig.metric("kills.cannon");
    rig.script("cannon", dice).order(TexianFire, NORTH, [shot]).end_turn();
    rig.metric("kills.cannon") - before
}

fn can_hit(from: Place, target: Place) -> bool {
    let mut rig = Rig::new();
    let (gun, target) = (rig.manned(LIGHT_GUN, NORTH, 2, from), rig.put(Regular, COS, target));
    rig.allows(TexianFire, NORTH, [shoot(&[gun], target)])
}

#[test]
fn light_cannon_kills_one_die_and_heavy_two() {
    for (gun, dice, dead) in [(LIGHT_GUN, &[5][..], 5), (HEAVY_GUN, &[6, 3], 9)] {
        let (mut rig, piece, enemy) = battery(gun, 3);
        assert_eq!(kills(&mut rig, shoot(&[piece], enemy[0]), dice), dead as i64);
        assert_eq!(rig.dead(&enemy), dead);
    }
}

#[test]
fn light_cannon_needs_a_crew_of_two_and_heavy_three() {
    for (gun, full) in [(LIGHT_GUN, 2), (HEAVY_GUN, 3), (EIGHTEEN_POUNDER, 3)] {
        for crew in [full - 1, full] {
            let (mut rig, piece, enemy) = battery(gun, crew);
            rig.put(Texian, NORTH, at(18.5, 42));
            assert_eq!(rig.allows(TexianFire, NORTH, [shoot(&[piece], enemy[0])]), crew == full);
        }
    }
}

#[test]
fn eighteen_pounder_has_three_shots_of_three_dice_and_is_then_a_heavy_cannon() {
    let (mut rig, gun, enemy) = battery(EIGHTEEN_POUNDER, 3);
    let nearest = rig.put(Officer, COS, at(32, 42));
    for _ in 0..3 {
        assert_eq!(kills(&mut rig, big_shot(gun, nearest), &[1, 1, 2]), 4);
    }
    assert!(rig.refusal(TexianFire, NORTH, [big_shot(gun, nearest)]).contains("no big shot"));
    assert_eq!(kills(&mut rig, shoot(&[gun], nearest), &[1, 1]), 2);
    assert_eq!(rig.dead(&enemy), 14);
}

#[test]
fn owner_chooses_when_to_use_the_big_shots() {
    let (mut rig, gun, enemy) = battery(EIGHTEEN_POUNDER, 3);
    for _ in 0..3 {
        assert_eq!(kills(&mut rig, shoot(&[gun], enemy[0]), &[1, 1]), 2);
    }
    assert_eq!(kills(&mut rig, big_shot(gun, enemy[0]), &[1, 2, 3]), 6);
}

#[test]
fn other_guns_have_no_big_shots() {
    let (mut rig, gun, enemy) = battery(HEAVY_GUN, 3);
    assert!(!rig.allows(TexianFire, NORTH, [big_shot(gun, enemy[0])]));
}

#[test]
fn any_texian_beside_a_gun_may_fill_in_and_then_fires_no_musket() {
    let (mut rig, gun, _) = battery(LIGHT_GUN, 1);
    let (neighbour, target) =
        (rig.put(Tennessean, SOUTH, at(19, 42)), rig.put(Regular, COS, at(26, 42)));
    rig.order(TexianFire, NORTH, [shoot(&[gun], target)]);
    rig.order(TexianFire, SOUTH, [shoot(&[neighbour], target)]).end_turn();
    assert_eq!((rig.throws("cannon").len(), rig.throws("musket").len()), (1, 0));
}

#[test]
fn men_beside_a_gun_who_are_not_needed_for_it_fire_their_muskets() {
    let (mut rig, gun, _) = battery(HEAVY_GUN, 0);
    let (men, target) =
        (rig.crowd(5, Texian, NORTH, at(20, 42)), rig.put(Regular, COS, at(26, 42)));
    rig.script("cannon", &[1, 1]).script("musket", &[1, 1]);
    rig.order(TexianFire, NORTH, [shoot(&men, target), shoot(&[gun], target)]).end_turn();
    assert_eq!(rig.throws("musket").len(), 1);
}

#[test]
fn one_crew_does_not_serve_two_guns() {
    let (mut rig, heavy, enemy) = battery(HEAVY_GUN, 3);
    let light = rig.gun(LIGHT_GUN, NORTH, at(20, 41.5), EAST);
    rig.order(TexianFire, NORTH, [shoot(&[heavy, light], enemy[0])]).end_turn();
    assert_eq!(rig.throws("cannon").len(), 1);
}

#[test]
fn crewman_in_a_melee_does_not_serve_his_gun() {
    let (mut rig, gun, enemy) = battery(LIGHT_GUN, 1);
    rig.put(Texian, NORTH, at(19, 42));
    rig.put(Regular, COS, at(18.5, 42));
    assert!(rig.refusal(TexianFire, NORTH, [shoot(&[gun], enemy[0])]).contains("crew of 2"));
}

#[test]
fn gun_does_not_fire_in_a_turn_when_it_moved_or_turned() {
    for step in [TexianMove, ReactionMove] {
        for (to, facing) in [(at(20, 41.5), None), (at(20, 42), Some(Angle::degrees(95)))] {
            let (mut rig, gun, enemy) = battery(LIGHT_GUN, 3);
            rig.order(SplitDice, NORTH, [keep(2)]);
            rig.order(step, NORTH, [Act::Move { pieces: vec![gun], to, facing }]);
            assert!(
                rig.refusal(TexianFire, NORTH, [shoot(&[gun], enemy[0])]).contains("has moved")
            );
            assert!(rig.end_turn().allows(TexianFire, NORTH, [shoot(&[gun], enemy[0])]));
        }
    }
}

#[test]
fn cannon_hit_beyond_their_dead_ground_and_within_their_range() {
    let hits = [22.0, 22.5, 44.0, 44.5].map(|x| can_hit(at(20, 42), at(x, 42)));
    assert_eq!(hits, [false, true, true, false]);
}

#[test]
fn cannon_hit_only_within_their_arc() {
    let targets = [at(25, 47), at(25, 37), at(24.5, 47), at(24.5, 37), at(12, 42)];
    assert_eq!(
        targets.map(|target| can_hit(at(20, 42), target)),
        [true, true, false, false, false]
    );
}

#[test]
fn cannon_do_not_fire_through_walls() {
    assert!(can_hit(at(12, 16), at(19, 16)) && !can_hit(at(12, 16), at(23, 16)));
}

#[test]
fn big_shot_is_offered_only_when_the_gun_has_a_target() {
    for (facing, offered) in [(EAST, 1), (270, 0)] {
        let (mut rig, ..) = battery(EIGHTEEN_POUNDER, 3);
        rig.battle().guns[EIGHTEEN_POUNDER].facing = Angle::degrees(facing);
        assert!(rig.is_asked(TexianFire, NORTH));
        let offer = rig.game.prompt(NORTH).unwrap().offers.remove(0);
        assert!(matches!(offer, Offer::Target { options, .. } if options.len() == offered));
    }
}
