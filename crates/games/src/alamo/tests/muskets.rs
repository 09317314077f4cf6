//! Steps 4 and 5: musket fire, and what can be seen.

use sandtable_engine::PieceId;
use sandtable_table::Place;

use super::rig::*;

/// The least die with which a defender kills.
fn defender_needs(firer: impl Fn(&mut Rig, Place) -> PieceId) -> usize {
    needs(|die| {
        let mut rig = Rig::new();
        let (firer, target) = (firer(&mut rig, at(20, 42)), rig.put(Regular, COS, at(28, 42)));
        rig.script("musket", &[die]).order(TexianFire, NORTH, [shoot(&[firer], target)]);
        !rig.end_turn().lives(target)
    })
}

/// Some of Cos's regulars, eight inches from six Texians.
fn firing_line(regulars: usize) -> (Rig, Vec<PieceId>, Vec<PieceId>) {
    let mut rig = Rig::new();
    let firers = rig.crowd(regulars, Regular, COS, at(28, 42));
    let texians = rig.crowd(6, Texian, NORTH, at(20, 42));
    (rig, firers, texians)
}

fn may_shoot(from: Place, to: Place) -> bool {
    let mut rig = Rig::new();
    let (firer, target) = (rig.put(Texian, NORTH, from), rig.put(Regular, COS, to));
    rig.allows(TexianFire, NORTH, [shoot(&[firer], target)])
}

#[test]
fn crockett_kills_on_a_two() {
    assert_eq!(defender_needs(|rig, place| rig.place(CROCKETT, place)), 2);
}

#[test]
fn tennesseans_kill_on_a_three() {
    assert_eq!(defender_needs(|rig, place| rig.put(Tennessean, NORTH, place)), 3);
}

#[test]
fn texians_kill_on_a_four() {
    assert_eq!(defender_needs(|rig, place| rig.put(Texian, NORTH, place)), 4);
}

#[test]
fn travis_and_bowie_fire_as_texians() {
    assert_eq!([TRAVIS, BOWIE].map(|hero| defender_needs(|rig, at| rig.place(hero, at))), [4, 4]);
}

#[test]
fn mexicans_kill_on_a_five() {
    let kills = |die| {
        let (mut rig, firers, texians) = firing_line(10);
        rig.script("musket", &[die]).order(MexicanFire, COS, [shoot(&firers, texians[0])]);
        rig.end_turn().dead(&texians) == 1
    };
    assert_eq!(needs(kills), 5);
}

#[test]
fn each_defender_has_a_die_of_his_own_quality() {
    let (mut rig, mexicans, mut firers) = firing_line(12);
    firers.extend(rig.crowd(2, Tennessean, NORTH, at(20, 42)));
    rig.script("musket", &[3, 4, 1, 6, 5, 3]).script("musket", &[3, 2]);
    rig.order(TexianFire, NORTH, [shoot(&firers, mexicans[0])]).end_turn();
    assert_eq!((rig.dead(&mexicans), rig.dead(&firers), rig.metric("kills.musket")), (4, 0, 4));
}

#[test]
fn nobody_fires_twice() {
    let (mut rig, mexicans, firers) = firing_line(2);
    let twice = [shoot(&firers, mexicans[0]), shoot(&firers[..1], mexicans[1])];
    assert!(rig.refusal(TexianFire, NORTH, twice).contains("named twice"));
}

#[test]
fn mexicans_have_a_die_for_every_full_ten_regulars() {
    for (regulars, dice) in [(10, 1), (19, 1), (20, 2), (39, 3)] {
        let (mut rig, firers, texians) = firing_line(regulars);
        rig.script("musket", &[6; 3][..dice]).order(MexicanFire, COS, [shoot(&firers, texians[0])]);
        assert_eq!(rig.end_turn().dead(&texians), dice);
    }
    let (mut rig, firers, texians) = firing_line(10);
    let nine = [shoot(&firers[..9], texians[0])];
    let remarks = rig.remarks(MexicanFire, COS, nine.clone());
    assert_eq!(remarks, "It takes 10 regulars to make a die, and that is only 9.");
    assert_eq!(rig.order(MexicanFire, COS, nine).end_turn().throws("musket"), []);
}

#[test]
fn officers_and_sappers_do_not_make_up_a_ten() {
    for rank in [Officer, Sapper] {
        let (mut rig, mut firers, texians) = firing_line(10);
        firers[0] = rig.put(rank, COS, at(25, 42));
        assert!(
            rig.refusal(MexicanFire, COS, [shoot(&firers, texians[0])]).contains("only regulars")
        );
    }
}

#[test]
fn tens_are_counted_for_each_column() {
    let (mut rig, firers, texians) = firing_line(15);
    let others = rig.crowd(15, Regular, DUQUE, at(28, 42));
    rig.script("musket", &[6]).script("musket", &[6]);
    rig.order(MexicanFire, COS, [shoot(&firers, texians[0])]);
    rig.order(MexicanFire, DUQUE, [shoot(&others, texians[0])]);
    assert_eq!(rig.end_turn().dead(&texians), 2);
}

#[test]
fn ten_may_be_made_of_men_with_different_targets() {
    let (mut rig, firers, texians) = firing_line(10);
    let shots = [shoot(&firers[..6], texians[0]), shoot(&firers[6..], texians[1])];
    assert_eq!(
        rig.script("musket", &[6]).order(MexicanFire, COS, shots).end_turn().dead(&texians),
        1
    );
}

#[test]
fn regulars_may_not_fire_in_a_turn_when_they_moved() {
    let (mut rig, firers, texians) = firing_line(11);
    rig.order(MexicanMove, COS, [go(&firers[..1], at(26, 42))]);
    assert!(rig.refusal(MexicanFire, COS, [shoot(&firers[..10], texians[0])]).contains("moved"));
    assert!(rig.allows(MexicanFire, COS, [shoot(&firers[1..], texians[0])]));
    assert!(rig.end_turn().allows(MexicanFire, COS, [shoot(&firers[..10], texians[0])]));
}

#[test]
fn texians_may_move_and_fire() {
    let (mut rig, mexicans, texians) = firing_line(1);
    rig.order(TexianMove, NORTH, [go(&texians, at(23, 42))]);
    assert!(rig.allows(TexianFire, NORTH, [shoot(&texians, mexicans[0])]));
}

#[test]
fn engaged_figures_do_not_fire() {
    let (mut rig, mut mexicans, texians) = firing_line(10);
    let texian = rig.put(Texian, NORTH, at(24, 45));
    mexicans[0] = rig.put(Regular, COS, at(24.5, 45));
    assert!(rig.refusal(TexianFire, NORTH, [shoot(&[texian], mexicans[1])]).contains("in a melee"));
    assert!(rig.refusal(MexicanFire, COS, [shoot(&mexicans, texians[0])]).contains("in a melee"));
}

#[test]
fn muskets_reach_as_far_as_their_range_and_no_further() {
    assert!(may_shoot(at(20, 42), at(32, 42)) && !may_shoot(at(20, 42), at(32, 42.5)));
}

#[test]
fn walls_and_buildings_block_sight() {
    assert!(may_shoot(at(23, 16), at(30, 16)));
    assert!(!may_shoot(at(23, 16), at(17, 16)), "through the wall");
    assert!(!may_shoot(at(18, 14), at(24, 9)), "across the corner");
    assert!(!may_shoot(at(37, 14), at(30, 14)), "out of a room");
    assert!(!may_shoot(at(37, 14), at(37, 20)), "from room to room");
}

#[test]
fn figures_do_not_block_sight() {
    let (mut rig, mexicans, texians) = firing_line(1);
    rig.crowd(9, Regular, DUQUE, at(25, 42));
    assert!(rig.allows(TexianFire, NORTH, [shoot(&texians, mexicans[0])]));
}

#[test]
fn man_on_a_wall_sees_and_is_seen_from_both_sides() {
    for (wall, below) in [(top(24, 10), at(24, 17)), (top(24, 10.5), at(24, 3))] {
        assert!(may_shoot(wall, below) && may_shoot(below, wall));
    }
}

#[test]
fn cover_does_nothing_against_fire() {
    let mut rig = Rig::new();
    let (firers, target) =
        (rig.crowd(10, Regular, COS, at(24, 5)), rig.put(Texian, NORTH, top(24, 10)));
    rig.script("musket", &[5]).order(MexicanFire, COS, [shoot(&firers, target)]);
    assert!(!rig.end_turn().lives(target));
}

#[test]
fn preview_gives_the_odds_and_does_not_round_them_to_a_certainty() {
    for (firers, odds) in
        [(2, "kills 1.0 on average: at least one 75%"), (10, "at least one over 99%")]
    {
        let mut rig = Rig::new();
        let (men, target) =
            (rig.crowd(firers, Texian, NORTH, at(30, 42)), rig.put(Regular, COS, at(36, 42)));
        let remarks = rig.remarks(TexianFire, NORTH, [shoot(&men, target)]);
        assert!(remarks.contains(odds), "{remarks}");
    }
}
