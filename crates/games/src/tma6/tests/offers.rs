//! Only what can be done is offered.

use sandtable_engine::{Act, CounterRange, Edit, Offer, PieceId, Play, Target};

use super::rig::*;

fn targets(offers: &[Offer], of: PieceId) -> Vec<PieceId> {
    let own = offers.iter().flat_map(|offer| match offer {
        Offer::Target { pieces, targets, .. } if *pieces == [of] => &targets[..],
        _ => &[],
    });
    own.filter_map(|target| if let Target::Piece(id) = target { Some(*id) } else { None }).collect()
}

fn offered(rig: &Rig, of: PieceId) -> Vec<PieceId> {
    targets(&rig.game.prompt(RED).unwrap().offers, of)
}

fn opened(rig: &Rig, acts: &[Act], of: PieceId) -> Vec<PieceId> {
    targets(&rig.preview(acts).opened, of)
}

#[test]
fn charge_through_a_friend_is_offered_only_once_he_is_told_to_make_way() {
    let (rig, [horse, screen, foot]) =
        table(ancients(), "red heavy_cavalry 20 33; red light_cavalry 20 28; blue reserve 20 24");
    assert_eq!((offered(&rig, horse), offered(&rig, screen)), (vec![], vec![foot]));
    assert_eq!(opened(&rig, &[go(screen, 20, 27)], horse), []);
    assert_eq!(opened(&rig, &[go(screen, 30, 28)], horse), [foot]);
    assert_eq!(opened(&rig, &[go(horse, 10, 38), go(screen, 30, 28)], horse), [foot]);
}

#[test]
fn general_is_offered_only_the_units_that_he_can_reach() {
    let (rig, [general, near, far]) =
        table(ancients(), "red general 20 20; red spearmen 20 15; red spearmen 20 36");
    assert_eq!(offered(&rig, general), [near]);
    assert_eq!(opened(&rig, &[go(far, 20, 31)], general), [far]);
}

#[test]
fn game_master_is_offered_the_lost_and_the_counters_that_are_no_totals() {
    let (mut rig, [red, blue, spare]) =
        table(ancients(), "red spearmen 20 30; blue reserve 20 24; red spearmen 40 30");
    assert_eq!(rig.game.edit_offers().restorable, []);
    rig.game.edit(&Edit::Remove { piece: spare }).unwrap();
    rig.wound(red, 1);
    let offers = rig.moves(&[aim(red, blue)]).finish().game.edit_offers();
    assert_eq!(
        Vec::from_iter(offers.restorable.iter().map(|it| (it.id, &*it.name))),
        [(spare, "Spearmen 2")]
    );
    assert!(offers.movable.contains(&red) && !offers.movable.contains(&spare));
    assert!(offers.counters.iter().all(|counter| counter.key.starts_with("hits.")));
    // A unit in a melee cannot take a stand back.
    assert!(offers.counters.contains(&CounterRange::new(format!("hits.{}", red.0), 1..=2)));
}
