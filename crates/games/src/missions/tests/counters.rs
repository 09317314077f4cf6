use super::rig::*;

const OURS: Thing = Thing::Counter(0);
const THEIRS: Thing = Thing::Counter(1);
const THEIR_POINT: Thing = Thing::JumpOff(Defender, 0);

pub(super) fn naming(text: &str) -> Act {
    Act::Text { key: "name".to_owned(), text: text.to_owned() }
}

/// A counter each, yet to deploy. All a side's points are at one place.
fn with_counters(number: usize) -> Rig {
    let mut rig = Rig::battle(number);
    rig.press(Defender, "more.counters", &[]);
    for (role, place) in [(Attacker, at(20, 10)), (Defender, at(20, 40))] {
        rig.give(role, [naming(" 1st  Section ")], &[]);
        rig.arrange().forces[role].jump_offs.iter_mut().for_each(|point| point.at = place);
    }
    rig
}

fn send(rig: &mut Rig, to: Point) {
    if rig.place(OURS).is_none() {
        rig.give(Attacker, [placing(OURS, at(20, 10))], &[]);
    }
    rig.give(Attacker, [moving(OURS, to)], &[]);
}

#[test]
fn a_counter_has_a_name_of_its_own_and_only_its_owner_moves_it() {
    has(&Rig::battle(1).refusal(Attacker, [naming("Bren")]), "Play with counters");
    let rig = with_counters(1);
    has(&rig.refusal(Attacker, [naming("1st Section")]), "called 1st Section already");
    has(&rig.refusal(Attacker, [naming(" ")]), "from 1 to 30 letters");
    has(&rig.refusal(Attacker, [placing(THEIRS, at(20, 10))]), "not one of your counters");
}

#[test]
fn troops_deploy_within_6_inches_of_one_of_their_own_points() {
    let mut rig = with_counters(1);
    for far in [at(20, 18.1), at(20, 40)] {
        has(&rig.refusal(Attacker, [placing(OURS, far)]), "within 6\" of a Jump-Off Point");
    }
    rig.give(Attacker, [placing(OURS, at(20, 17))], &[]);
    assert_eq!(rig.place(OURS), Some(at(20, 16)));
}

#[test]
fn the_tape_measures_a_move() {
    let mut rig = with_counters(1);
    send(&mut rig, at(20, 12));
    let order = rig.order(Attacker, vec![moving(OURS, at(23, 16))]);
    assert_eq!(rig.0.preview(&order).unwrap().remarks, ["1st Section would move 5\"."]);
}

#[test]
fn an_enemy_within_4_inches_blocks_a_point() {
    let mut rig = with_counters(1);
    send(&mut rig, at(20, 36));
    has(&rig.notes(THEIR_POINT), "Blocked");
    has(&rig.refusal(Defender, [placing(THEIRS, at(20, 44))]), "is blocked");
    send(&mut rig, at(20, 35.9));
    rig.give(Defender, [placing(THEIRS, at(20, 44))], &[]);
}

#[test]
fn contact_captures_a_point_until_the_enemy_leaves() {
    let mut rig = with_counters(1);
    for (south, note) in [(37.9, "Blocked"), (38.0, "Captured"), (30.0, "8\" forward")] {
        send(&mut rig, at(20, south));
        assert!(rig.notes(THEIR_POINT).starts_with(note), "{south}");
    }
    send(&mut rig, at(20, 39));
    rig.give(Attacker, [Act::Pick { key: "remove".to_owned(), pieces: vec![OURS.id()] }], &[]);
    assert_eq!((rig.place(OURS), &*rig.notes(THEIR_POINT)), (None, "8\" forward"));
}

#[test]
fn contact_with_no_enemy_within_4_inches_offers_an_objective() {
    let mut rig = with_counters(5);
    rig.give(Defender, [placing(THEIRS, at(20, 40))], &[]);
    for (ours, theirs, offered) in [(33.9, 45.0, false), (34.0, 40.0, false), (34.0, 40.1, true)] {
        send(&mut rig, at(60, ours));
        rig.give(Defender, [moving(THEIRS, at(60, theirs))], &[]);
        assert_eq!(rig.offers(Attacker, "now.attacker_takes_objective"), offered);
    }
}

#[test]
fn a_counter_at_the_defenders_edge_offers_the_probes_victory() {
    let mut rig = with_counters(2);
    for (south, offered) in [(46, false), (47, true)] {
        send(&mut rig, at(50, south));
        assert_eq!(rig.offers(Attacker, "now.breakthrough"), offered);
    }
}

#[test]
fn the_delaying_defender_deploys_from_his_objective_while_he_holds_it() {
    let mut rig = with_counters(4);
    let deploy = [placing(THEIRS, at(66, 28))];
    assert!(rig.0.preview(&rig.order(Defender, deploy.to_vec())).is_ok());
    rig.press(Attacker, "more.attacker_takes_objective", &[]);
    has(&rig.refusal(Defender, deploy), "that you hold");
}
