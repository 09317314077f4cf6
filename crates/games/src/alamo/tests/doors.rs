//! Breaching doors and gates, and turning captured guns on them.

use sandtable_engine::PieceId;

use super::rig::*;

fn is_open(rig: &mut Rig, passage: usize) -> bool {
    rig.battle().ways[passage].open
}

/// Cos holds a gun that faces the gate from six inches off.
fn bombarding(gun: usize, crew: usize) -> (Rig, PieceId) {
    let mut rig = Rig::new();
    let piece = rig.manned(gun, COS, crew, at(13.5, 22));
    (rig, piece)
}

#[test]
fn door_or_gate_must_be_breached_before_mexicans_move_through() {
    for (kind, width) in [("door", 1.0), ("gate", 2.0)] {
        let mut rig = Rig::entered_by(kind, width);
        let men = rig.crowd(4, Regular, COS, at(15, 22));
        rig.script("batter", &[6]).march([6, 6, 6], &men, at(27, 22));
        assert_eq!(rig.count_in("the yard", &men), 0, "{kind}");
        rig.end_turn().end_turn();
        rig.script("passage", &[6; 3][..1 + width as usize]).march([6, 6, 6], &men, at(27, 22));
        assert_eq!(rig.count_in("the yard", &men), 4, "a breached {kind} stays open");
    }
}

#[test]
fn door_must_be_breached_before_mexicans_fight_through() {
    let mut rig = Rig::new();
    rig.put(Texian, NORTH, at(36, 20));
    rig.put(Regular, COS, at(34.5, 20));
    assert_eq!(rig.end_turn().throws("melee").len(), 0);
    rig.breach(STORE_DOOR);
    assert_eq!(rig.end_turn().throws("melee").len(), 1);
}

#[test]
fn empty_room_must_be_breached_too() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(30, 20));
    assert_eq!(rig.march([6, 6, 6], &[man], at(38, 20)).count_in("the store", &[man]), 0);
}

#[test]
fn texians_use_their_own_doors_freely_and_leave_them_shut() {
    let mut rig = Rig::new();
    let man = rig.put(Texian, NORTH, at(15, 22));
    assert_eq!(rig.dash([6, 6, 6, 6], &[man], at(37, 20)).count_in("the store", &[man]), 1);
    assert!(!is_open(&mut rig, WAY_IN) && !is_open(&mut rig, STORE_DOOR));
}

#[test]
fn it_takes_two_infantry_to_batter_a_door_and_four_a_gate() {
    for (kind, men, tries) in [("door", 1, 0), ("door", 2, 1), ("gate", 3, 0), ("gate", 4, 1)] {
        let mut rig = Rig::entered_by(kind, 1.0);
        rig.crowd(men, Regular, COS, at(19.5, 22));
        rig.crowd(6, Regular, COS, at(16, 22));
        assert_eq!(rig.end_turn().throws("batter").len(), tries, "{men} at a {kind}");
    }
}

#[test]
fn infantry_breach_on_a_six_with_one_added_for_each_sapper() {
    for (sappers, least) in [(0, 6), (1, 5), (3, 3)] {
        let breached = |die| {
            let mut rig = Rig::new();
            rig.crowd(sappers, Sapper, COS, at(19.5, 22));
            rig.crowd(1, Officer, COS, at(19.5, 22));
            rig.crowd(3, Regular, COS, at(19.5, 22));
            rig.put(Sapper, COS, at(16, 22));
            is_open(rig.script("batter", &[die]).end_turn(), WAY_IN)
        };
        assert_eq!(needs(breached), least);
    }
}

#[test]
fn each_door_has_one_infantry_attempt_a_turn() {
    let mut rig = Rig::new();
    for (seat, place) in [(COS, at(19.5, 22)), (DUQUE, at(19.5, 22)), (ROMERO, at(21, 22))] {
        rig.crowd(5, Regular, seat, place);
    }
    assert_eq!(rig.end_turn().throws("batter").len(), 1);
    assert_eq!(rig.end_turn().throws("batter").len(), 2);
}

#[test]
fn men_in_a_melee_do_not_batter() {
    let mut rig = Rig::new();
    rig.put(Regular, COS, at(34.5, 19.5));
    rig.put(Regular, COS, at(34.5, 20.5));
    rig.put(Texian, NORTH, at(34.5, 21));
    assert_eq!(rig.script("melee", &[1, 6]).end_turn().throws("batter").len(), 0);
    assert_eq!(rig.end_turn().throws("batter").len(), 1);
}

#[test]
fn light_cannon_breaches_on_a_four_and_heavy_on_a_three_with_one_added_for_each_sapper() {
    let guns = [(LIGHT_GUN, 0, 4), (HEAVY_GUN, 0, 3), (EIGHTEEN_POUNDER, 0, 3), (LIGHT_GUN, 2, 2)];
    for (gun, sappers, least) in guns {
        let breached = |die| {
            let (mut rig, piece) = bombarding(gun, 3);
            rig.crowd(sappers, Sapper, COS, at(13.5, 22));
            rig.script("batter", &[die]).order(MexicanFire, COS, [bombard(piece, WAY_IN)]);
            is_open(rig.end_turn(), WAY_IN)
        };
        assert_eq!(needs(breached), least);
    }
}

#[test]
fn captured_gun_fires_at_doors_and_gates_only() {
    let (mut rig, gun) = bombarding(HEAVY_GUN, 3);
    let texian = rig.put(Texian, NORTH, at(18, 22));
    assert!(rig.allows(MexicanFire, COS, [bombard(gun, WAY_IN)]));
    assert!(
        rig.refusal(MexicanFire, COS, [shoot(&[gun], texian)]).contains("doors and gates only")
    );
    assert!(rig.refusal(MexicanFire, COS, [bombard(gun, STORE_DOOR)]).contains("cannot see"));
}

#[test]
fn captured_gun_needs_its_full_crew() {
    let (mut rig, gun) = bombarding(HEAVY_GUN, 2);
    assert!(!rig.allows(MexicanFire, COS, [bombard(gun, WAY_IN)]));
}

#[test]
fn six_mans_an_abandoned_gun_with_one_added_for_each_officer_or_sapper() {
    for (officers, sappers, least) in [(0, 0, 6), (1, 0, 5), (0, 1, 5), (2, 1, 3)] {
        let manned = |die| {
            let mut rig = Rig::new();
            rig.gun(HEAVY_GUN, NORTH, at(30, 40), EAST);
            for (count, rank) in [(officers, Officer), (sappers, Sapper), (3, Regular)] {
                rig.crowd(count, rank, COS, at(30, 40));
            }
            rig.script("man_gun", &[die]).end_turn().battle().guns[HEAVY_GUN].seat == COS
        };
        assert_eq!(needs(manned), least);
    }
}

#[test]
fn gun_with_a_texian_beside_it_is_not_abandoned() {
    for (x, tries) in [(29.0, 0), (28.5, 1)] {
        let mut rig = Rig::new();
        rig.gun(HEAVY_GUN, NORTH, at(30, 40), EAST);
        rig.put(Texian, NORTH, at(x, 40));
        rig.put(Regular, COS, at(31, 40));
        assert_eq!(rig.end_turn().throws("man_gun").len(), tries);
    }
}

#[test]
fn each_gun_has_one_try_a_turn() {
    let mut rig = Rig::new();
    rig.gun(LIGHT_GUN, NORTH, at(30, 40), EAST);
    rig.crowd(3, Regular, COS, at(30, 40));
    rig.crowd(4, Regular, DUQUE, at(30, 40));
    assert_eq!(rig.end_turn().throws("man_gun").len(), 1);
    rig.script("man_gun", &[6]).end_turn().end_turn();
    assert_eq!((rig.throws("man_gun").len(), rig.battle().guns[LIGHT_GUN].seat), (2, DUQUE));
}

#[test]
fn captured_gun_is_served_only_by_the_column_that_holds_it() {
    let (mut rig, gun) = bombarding(HEAVY_GUN, 2);
    rig.crowd(3, Regular, DUQUE, at(13.5, 22));
    assert!(!rig.allows(MexicanFire, COS, [bombard(gun, WAY_IN)]));
}

#[test]
fn men_in_a_melee_do_not_try_for_a_gun() {
    let mut rig = Rig::new();
    rig.gun(HEAVY_GUN, NORTH, at(30, 40), EAST);
    rig.put(Regular, COS, at(31, 40));
    rig.put(Texian, NORTH, at(31.5, 40));
    assert_eq!(rig.script("melee", &[1, 6]).end_turn().throws("man_gun").len(), 0);
    assert_eq!(rig.end_turn().throws("man_gun").len(), 1);
}

#[test]
fn captured_gun_that_its_column_leaves_goes_to_whoever_comes_to_it() {
    for (rank, seat) in [(Texian, SOUTH), (Regular, DUQUE)] {
        let mut rig = Rig::new();
        rig.gun(HEAVY_GUN, COS, at(30, 40), EAST);
        let keeper = rig.put(Regular, COS, at(31, 40));
        rig.put(rank, seat, at(29, 40));
        assert_eq!(rig.end_turn().battle().guns[HEAVY_GUN].seat, COS);
        rig.march([1, 1, 1], &[keeper], at(34, 40));
        assert_eq!(rig.battle().guns[HEAVY_GUN].seat, seat);
    }
}

#[test]
fn men_within_reach_of_two_doors_batter_only_one() {
    let mut rig = Rig::with(&[("work_reach", "3")]);
    rig.put(Regular, COS, at(34.5, 16.5));
    rig.put(Regular, COS, at(34.5, 17));
    assert_eq!(rig.end_turn().throws("batter").len(), 1);
}
