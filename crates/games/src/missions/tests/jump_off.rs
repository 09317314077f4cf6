use super::rig::*;

/// The Attacker's middle marker has a wedge that is 1" wide for each inch that it runs north.
const ATTACKER: &[(i32, i32)] = &[(24, 20), (36, 20), (48, 20)];
const DEFENDER: &[(i32, i32)] = &[(30, 32), (42, 32), (36, 40)];

const FIRST: Thing = Thing::JumpOff(Attacker, 0);

fn placing_points(number: usize, woods: &[[(i32, i32); 2]]) -> Rig {
    let mut rig = Rig::at(&mission(number, &[]), Step::JumpOff).with_markers(ATTACKER, DEFENDER);
    for &[(west, north), (east, south)] in woods {
        let outline = Polygon::rectangle(at(west, north), at(east, south));
        rig.arrange().terrain.push(Terrain { surface: Surface::Trees, outline });
    }
    rig
}

fn lands(rig: &Rig, thing: Thing, wanted: Point) -> Point {
    let order = rig.order(rig.asked(), vec![placing(thing, wanted)]);
    rig.0.preview(&order).unwrap().ends[0].at.point
}

fn placers(mut rig: Rig) -> Vec<Role> {
    let mut placers = Vec::new();
    while rig.now().step < Step::Battle {
        let role = rig.asked();
        placers.push(role);
        rig.0.submit(rig.order(role, rig.default(role))).unwrap();
        if !rig.0.dice_wanted().is_empty() {
            break;
        }
    }
    placers
}

#[test]
fn whoever_moved_first_places_first_and_they_alternate_for_three_each() {
    for (dice, first) in [([1, 6, 1, 1], Attacker), ([1, 1, 6, 1], Defender)] {
        let rig = Rig::opened(&mission(3, &[]), &dice).on_to(Step::JumpOff);
        assert_eq!(placers(rig), [first, first.enemy()].repeat(3));
    }
}

#[test]
fn in_a_delaying_action_the_defender_places_his_third_after_all_the_attackers() {
    let rig = Rig::opened(&mission(4, &[]), &[1, 6, 1]).on_to(Step::JumpOff);
    assert_eq!(placers(rig), [Defender, Attacker, Defender, Attacker, Attacker, Defender]);
}

#[test]
fn the_markers_are_taken_off_when_play_begins() {
    let rig = Rig::at(&mission(1, &[]), Step::JumpOff);
    assert!(rig.place(Thing::Marker(Attacker, 0)).is_some());
    let pieces = rig.on_to(Step::Battle).0.scene(sandtable_engine::Viewer::Spectator).pieces;
    assert!(pieces.len() == 6 && pieces.iter().all(|it| it.name.starts_with("Jump-Off Point")));
}

#[test]
fn a_point_goes_between_the_lines_from_the_two_nearest_enemy_markers() {
    let rig = placing_points(1, &[[(0, 0), (72, 48)]]);
    for inside in [at(36, 10), at(31.1, 10), at(40.9, 10)] {
        assert_eq!(lands(&rig, FIRST, inside), inside);
    }
    assert!(lands(&rig, FIRST, at(42, 10)).distance(at(41.2, 9.6)) < Length::mils(200));
    has(&rig.refusal(Attacker, [placing(FIRST, at(45, 14))]), "not in the wedge");
    has(&rig.refusal(Attacker, [placing(FIRST, at(36, 26))]), "not in the wedge");
}

#[test]
fn a_point_goes_at_least_6_inches_behind_its_marker() {
    let rig = placing_points(1, &[[(0, 0), (72, 48)]]);
    assert_eq!(lands(&rig, FIRST, at(36, 14)), at(36, 14));
    assert_eq!(lands(&rig, FIRST, at(36, 15)), at(36, 13.997));
    has(&rig.refusal(Attacker, [placing(FIRST, at(36, 18))]), "at least 6\" behind its marker");
}

#[test]
fn a_point_goes_in_cover_if_its_wedge_has_any() {
    let rig = placing_points(1, &[[(34, 10), (38, 12)]]);
    assert_eq!(lands(&rig, FIRST, at(36, 11)), at(36, 11));
    assert_eq!(lands(&rig, FIRST, at(36, 9)), at(36, 10));
    has(
        &rig.refusal(Attacker, [placing(FIRST, at(36, 0))]),
        "in the open, and this wedge has cover",
    );
}

#[test]
fn with_no_cover_far_enough_back_it_goes_on_the_table_edge() {
    let mut rig = placing_points(1, &[[(35, 15), (37, 19)]]);
    let outline = Polygon::rectangle(at(30, 5), at(40, 12));
    rig.arrange().terrain.push(Terrain { surface: Surface::Field, outline });
    has(&rig.refusal(Attacker, [placing(FIRST, at(36, 10))]), "goes on the table edge");
    assert_eq!(lands(&rig, FIRST, at(36, 1)), at(36, 0));
}

#[test]
fn a_marker_gives_only_one_point() {
    let mut rig = placing_points(1, &[[(0, 0), (72, 48)]]);
    rig.give(Attacker, [placing(FIRST, at(36, 10))], &[]);
    rig.give(Defender, rig.default(Defender), &[]);
    let second = placing(Thing::JumpOff(Attacker, 1), at(36, 5));
    has(&rig.refusal(Attacker, [second]), "That marker has its Jump-Off Point");
}

#[test]
fn a_wedge_with_no_room_gives_the_nearest_spot_on_its_own_edge() {
    let rig = placing_points(1, &[]).with_markers(&[(24, 2), (36, 2), (48, 2)], DEFENDER);
    assert_eq!(lands(&rig, FIRST, at(37, 1)), at(36, 0));
}

#[test]
fn the_wedges_and_the_legal_ground_are_shaded() {
    use sandtable_engine::scene::{Guide, Shape, Tone};
    let guides =
        placing_points(1, &[[(34, 10), (38, 12)]]).0.prompt(Attacker.seat()).unwrap().guides;
    let shaded = |tone, place| {
        guides.iter().any(|guide| {
            guide.tone == tone
                && matches!(&guide.shape, Shape::Area { outline } if outline.contains(place))
        })
    };
    assert!(shaded(Tone::Allowed, at(36, 11)) && !shaded(Tone::Allowed, at(36, 5)));
    assert!(shaded(Tone::Plain, at(36, 5)) && shaded(Tone::Plain, at(36, 13.9)));
    let from_enemy =
        |guide: &&Guide| matches!(&guide.shape, Shape::Line { points } if points[0] == at(30, 32));
    assert_eq!(guides.iter().filter(from_enemy).count(), 3, "a line through each marker");
    assert!(!shaded(Tone::Plain, at(36, 14.3)) && !shaded(Tone::Plain, at(45, 14)));
}

#[test]
fn the_probes_defender_places_nothing_behind_his_line_and_without_cover_places_on_it() {
    let mut rig = placing_points(2, &[[(0, 43), (72, 48)]]);
    rig.give(Attacker, rig.default(Attacker), &[]);
    let point = Thing::JumpOff(Defender, 0);
    has(&rig.refusal(Defender, [placing(point, at(30, 47))]), "behind your line");
    assert_eq!(lands(&rig, point, at(30, 44)), at(30, 42));
    assert_eq!(lands(&rig, point, at(30, 40)), at(30, 42));
}
