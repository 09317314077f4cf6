//! Bowie, fit or bedridden.

use sandtable_engine::{Act, Play, Seat, Viewer};

use super::rig::*;

fn sees_bowie(rig: &Rig, seat: Seat) -> bool {
    rig.game.scene(Viewer::Seat(seat)).pieces.iter().any(|piece| piece.id == BOWIE)
}

/// Bowie is hidden in the sickroom, whose door and the store's are breached.
fn bedridden() -> Rig {
    let mut rig = Rig::new();
    rig.battle().bedridden = true;
    rig.game.state_mut().secrets[0].bowies_room = Some(rig.alamo().map.rooms[0]);
    rig.breach(SICKROOM_DOOR);
    rig.breach(STORE_DOOR);
    rig
}

/// The same, once he has been found.
fn found() -> Rig {
    let mut rig = bedridden();
    rig.place(BOWIE, at(37.5, 14));
    rig
}

#[test]
fn bowie_is_a_fighting_hero_on_five_or_six() {
    for die in 1..=6 {
        let mut rig = Rig::before_set_up();
        rig.script("bowie_fit", &[die]);
        assert_eq!(rig.is_asked(BowiesRoom, NORTH), die < 5);
        rig.end_turn();
        assert_eq!(sees_bowie(&rig, COS), die >= 5);
        assert_eq!(rig.allows(TexianMove, NORTH, [go(&[BOWIE], at(25, 17))]), die >= 5);
    }
}

#[test]
fn bedridden_bowie_lies_in_the_room_that_the_texians_choose() {
    let mut rig = Rig::before_set_up();
    rig.script("bowie_fit", &[4]);
    assert!(!rig.allows(BowiesRoom, NORTH, [Act::choose("room", "3")]));
    rig.order(BowiesRoom, NORTH, [Act::choose("room", "1")]).end_turn();
    let pieces = rig.game.scene(Viewer::Seat(SOUTH)).pieces;
    let bowie = pieces.iter().find(|piece| piece.id == BOWIE).unwrap();
    let (x, y) = (bowie.at.point.x.whole_inches(), bowie.at.point.y.whole_inches());
    assert!(bowie.hidden && (36..39).contains(&x) && (18..22).contains(&y), "{bowie:?}");
    let told = |seat| rig.game.events(Viewer::Seat(seat)).iter().any(|e| e.text.contains("store"));
    assert!(told(SOUTH) && !told(COS));
}

#[test]
fn bedridden_bowie_is_revealed_only_when_a_mexican_enters_his_room() {
    let mut rig = bedridden();
    let man = rig.put(Regular, COS, at(33, 20));
    assert_eq!(rig.march([6, 6, 6], &[man], at(37, 20)).count_in("the store", &[man]), 1);
    assert!(!sees_bowie(&rig, COS));
    assert_eq!(rig.march([6, 6, 6], &[man], at(34.5, 14)).place_of(man), Some(at(34.5, 14)));
    assert!(!sees_bowie(&rig, COS), "the doorway is not the room");
    rig.march([6, 6, 6], &[man], at(36, 14));
    assert!(sees_bowie(&rig, COS) && sees_bowie(&rig, DUQUE));
    assert_eq!(rig.count_in("the sickroom", &[man, BOWIE]), 2);
}

#[test]
fn texian_in_the_sickroom_does_not_give_bowie_away() {
    let mut rig = bedridden();
    let man = rig.put(Texian, NORTH, at(34, 14));
    rig.order(TexianMove, NORTH, [go(&[man], at(36, 14))]).end_turn();
    assert_eq!(rig.count_in("the sickroom", &[man]), 1);
    assert!(!sees_bowie(&rig, COS));
}

#[test]
fn bedridden_bowie_cannot_move() {
    let refusal = found().refusal(TexianMove, NORTH, [go(&[BOWIE], at(36, 14))]);
    assert_eq!(refusal, "Bowie cannot leave his bed.");
}

#[test]
fn bedridden_bowie_fights_without_the_hero_bonus() {
    let mut rig = found();
    rig.put(Regular, COS, at(38, 14));
    assert!(rig.script("melee", &[3, 3]).end_turn().lives(BOWIE));
    assert!(!rig.script("melee", &[3, 4]).end_turn().lives(BOWIE));
    assert_eq!(rig.metric("vp.cos"), 1);
}

#[test]
fn bedridden_bowie_cannot_be_hit_by_fire() {
    let mut rig = found();
    let regulars = rig.crowd(20, Regular, COS, at(26, 14));
    let sentry = rig.put(Texian, NORTH, at(33, 14));
    let refusal = rig.refusal(MexicanFire, COS, [shoot(&regulars, BOWIE)]);
    assert_eq!(refusal, "Bowie cannot be hit by fire in his bed.");
    rig.script("musket", &[6, 6]).order(MexicanFire, COS, [shoot(&regulars, sentry)]).end_turn();
    assert!(!rig.lives(sentry) && rig.lives(BOWIE));
}

#[test]
fn bedridden_bowie_does_not_fire() {
    for bedridden in [false, true] {
        let mut rig = found();
        rig.battle().bedridden = bedridden;
        let enemy = rig.put(Regular, COS, at(36, 12));
        assert_eq!(rig.allows(TexianFire, NORTH, [shoot(&[BOWIE], enemy)]), !bedridden);
    }
}

#[test]
fn bedridden_bowie_cannot_be_hit_by_his_friends_fire_either() {
    let mut rig = found();
    let (firer, enemy) = (rig.put(Texian, NORTH, at(36, 12)), rig.put(Regular, COS, at(38, 14)));
    rig.script("musket", &[1]).order(TexianFire, NORTH, [shoot(&[firer], enemy)]).end_turn();
    assert!(rig.lives(BOWIE));
}
