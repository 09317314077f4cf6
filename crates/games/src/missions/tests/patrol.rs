use super::rig::*;

const NORTH: &[(i32, i32)] = &[(20, 10), (26, 10), (32, 10)];
const SOUTH: &[(i32, i32)] = &[(20, 40), (26, 40), (32, 40)];

fn patrol(attacker: &[(i32, i32)], defender: &[(i32, i32)]) -> Rig {
    Rig::at(&mission(6, &[]), Step::Patrol).with_markers(attacker, defender)
}

fn send(rig: &mut Rig, role: Role, nth: usize, to: Point) -> Point {
    rig.give(role, [moving(Thing::Marker(role, nth), to)], &[]);
    rig.place(Thing::Marker(role, nth)).unwrap()
}

#[test]
fn the_higher_force_morale_moves_first_and_the_attacker_on_a_tie() {
    for (attacker, defender, first) in [(3, 1, Attacker), (3, 5, Defender), (3, 4, Attacker)] {
        let rig = Rig::opened(&mission(2, &[]), &[1, attacker, defender, 1]).on_to(Step::Patrol);
        assert_eq!(rig.asked(), first);
    }
}

#[test]
fn each_side_chooses_three_markers_or_four() {
    let mut rig = Rig::at(&mission(1, &[]), Step::Markers);
    assert_eq!(rig.buttons(Attacker), ["markers.3"]);
    rig.press(Attacker, "markers.3", &[]);
    assert_eq!(rig.buttons(Attacker), ["markers.4"]);
    let rig = rig.on_to(Step::Patrol);
    assert_eq!(Role::BOTH.map(|role| rig.now().forces[role].markers.len()), [3, 4]);
}

#[test]
fn markers_start_on_their_edge_and_a_defenders_within_12_inches_of_it_or_18_along() {
    for (number, dice, attacker, defender) in [
        (1, &[6, 1, 1, 1][..], at(36, 0), at(36, 48)),
        (2, &[1, 6, 1, 1], at(36, 0), at(36, 36)),
        (2, &[4, 6, 1, 1], at(0, 24), at(54, 24)),
    ] {
        let mut rig = Rig::opened(&mission(number, &[]), dice).on_to(Step::Markers);
        for (role, start) in [(Attacker, attacker), (Defender, defender)] {
            let all = (0..4).map(|nth| placing(Thing::Marker(role, nth), at(36, 24)));
            rig.give(role, Vec::from_iter(all), &[]);
            assert_eq!(rig.place(Thing::Marker(role, 3)), Some(start));
        }
    }
}

#[test]
fn markers_must_be_set_out_as_one_chain_and_not_as_two_pairs() {
    let mut rig = Rig::at(&mission(1, &[]), Step::Markers);
    let row = |easts: [f64; 4]| {
        [0, 1, 2, 3].map(|nth| placing(Thing::Marker(Attacker, nth), at(easts[nth], 0)))
    };
    has(&rig.refusal(Attacker, row([0.0, 12.0, 24.001, 36.0])), "breaks the chain");
    rig.give(Attacker, row([0.0, 24.0, 12.0, 36.0]), &[]);
}

#[test]
fn sides_take_turns_to_move_one_of_their_own_markers() {
    let mut rig = patrol(NORTH, SOUTH);
    let forward = |role, nth| moving(Thing::Marker(role, nth), at(26, 15));
    has(&rig.refusal(Attacker, [forward(Attacker, 0), forward(Attacker, 1)]), "just one marker");
    has(&rig.refusal(Attacker, [forward(Defender, 0)]), "not one of your");
    assert!(rig.0.prompt(Defender.seat()).is_none());
    assert_eq!(send(&mut rig, Attacker, 1, at(26, 15)), at(26, 15));
    assert_eq!(rig.asked(), Defender);
    send(&mut rig, Defender, 1, at(26, 38));
    assert_eq!(rig.asked(), Attacker);
}

#[test]
fn a_marker_moves_12_inches_at_most_whatever_the_terrain() {
    let mut rig = patrol(NORTH, SOUTH);
    let outline = Polygon::rectangle(at(22, 0), at(24, 48));
    rig.arrange().terrain.push(Terrain { surface: Surface::Water, outline });
    assert_eq!(send(&mut rig, Attacker, 0, at(60, 10)), at(32, 10));
}

#[test]
fn a_marker_stops_where_its_chain_would_break() {
    let mut rig = patrol(NORTH, SOUTH);
    let order = rig.order(Attacker, vec![moving(Thing::Marker(Attacker, 2), at(43, 10))]);
    let preview = rig.0.preview(&order).unwrap();
    assert_eq!(preview.remarks, ["It moves 6\": any further would break the chain."]);
    assert_eq!(preview.guides.len(), 3, "two links, and the path");
    assert_eq!(send(&mut rig, Attacker, 2, at(43, 10)), at(38, 10));
    rig.press(Defender, "patrol.pass", &[]);
    has(
        &rig.refusal(Attacker, [moving(Thing::Marker(Attacker, 2), at(43, 10))]),
        "breaks the chain",
    );
}

#[test]
fn the_middle_of_a_chain_may_not_leave_its_ends_apart() {
    let mut rig = patrol(&[(10, 10), (20, 10), (30, 10)], SOUTH);
    assert_eq!(send(&mut rig, Attacker, 1, at(10, 10)), at(18, 10));
}

#[test]
fn a_marker_stops_12_inches_from_an_enemy_and_both_are_locked() {
    let mut rig = patrol(NORTH, &[(20, 40), (26, 28), (32, 40), (26, 36)]);
    assert_eq!(send(&mut rig, Attacker, 1, at(26, 21)), at(26, 16));
    let notes = [(Attacker, 1), (Defender, 1), (Attacker, 0), (Defender, 3)];
    assert_eq!(
        notes.map(|(role, nth)| rig.notes(Thing::Marker(role, nth))),
        ["Locked", "Locked", "", ""]
    );
    has(&rig.refusal(Defender, [moving(Thing::Marker(Defender, 1), at(26, 30))]), "is locked");
}

#[test]
fn a_marker_cannot_slip_through_the_rim_of_an_enemys_reach() {
    let mut rig = patrol(&[(20, 17), (26, 12), (20, 10)], &[(26, 28), (26, 38), (26, 44)]);
    let end = send(&mut rig, Attacker, 0, at(32, 17));
    assert!(end.x < Length::inches(22) && end.distance(at(26, 28)) == Length::inches(12), "{end}");
}

#[test]
fn the_phase_ends_when_all_of_one_sides_markers_are_locked() {
    let mut rig =
        patrol(&[(20, 16), (26, 10), (32, 16)], &[(20, 28), (26, 28), (32, 28), (26, 40)]);
    send(&mut rig, Attacker, 1, at(26, 15.9));
    assert_eq!(rig.now().step, Step::Patrol);
    rig.press(Defender, "patrol.pass", &[]);
    send(&mut rig, Attacker, 1, at(26, 20));
    assert_eq!(rig.now().step, Step::JumpOff);
}

#[test]
fn two_passes_running_end_the_phase() {
    let mut rig = patrol(NORTH, SOUTH);
    rig.press(Attacker, "patrol.pass", &[]);
    send(&mut rig, Defender, 1, at(26, 38));
    rig.press(Attacker, "patrol.pass", &[]);
    assert_eq!(rig.now().step, Step::Patrol);
    rig.press(Defender, "patrol.pass", &[]);
    assert_eq!(rig.now().step, Step::JumpOff);
}

#[test]
fn free_moves_come_before_the_first_move_and_to_give_one_up_is_no_pass() {
    let mut rig = Rig::opened(&mission(4, &[]), &[1, 6, 1]);
    rig.press(Attacker, "terrain.accept", &[]);
    rig.press(Defender, "terrain.accept", &[6]);
    let mut rig = rig.on_to(Step::Patrol);
    send(&mut rig, Attacker, 0, at(5, 12));
    rig.press(Attacker, "patrol.pass", &[]);
    rig.press(Defender, "patrol.pass", &[]);
    assert_eq!((rig.now().step, rig.asked()), (Step::Patrol, Attacker));
}
