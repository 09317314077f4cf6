use super::rig::*;

fn stroke(pen: &str, points: &[(i32, i32)]) -> Act {
    let points = points.iter().map(|&(x, y)| at(x, y)).collect();
    Act::Draw { key: "draw".to_owned(), pen: pen.to_owned(), points }
}

fn surface_at(rig: &Rig, place: Point) -> Surface {
    rig.now().terrain.iter().rfind(|shape| shape.outline.contains(place)).unwrap().surface
}

fn cleared() -> Rig {
    let mut rig = Rig::at(&mission(5, &[]), Step::Terrain);
    rig.press(Attacker, "terrain.clear", &[]);
    rig
}

#[test]
fn the_theatre_is_a_setting_and_the_players_may_choose_another() {
    let mut rig = Rig::at(&mission(1, &["theatre=desert"]), Step::Terrain);
    assert_eq!(rig.now().terrain[0].surface, Surface::Sand);
    rig.press(Defender, "generate.ardennes", &[]);
    assert_eq!(rig.now().terrain[0].surface, Surface::Snow);
}

#[test]
fn every_built_in_theatre_is_a_value_of_the_setting() {
    for (nth, theatre) in mission(1, &[]).game.theatres.iter().enumerate() {
        let setting = format!("theatre={}", theatre.key.replace('-', "_"));
        assert_eq!(mission(1, &[&setting]).game.theatre, nth);
    }
}

#[test]
fn players_draw_areas_and_lines_and_rub_out_the_topmost() {
    let mut rig = cleared();
    let wood = stroke("wood", &[(10, 10), (30, 10), (30, 20), (10, 20)]);
    rig.give(Attacker, [wood, stroke("road", &[(0, 15), (72, 15)])], &[]);
    let down = |rig: &Rig| [5.0, 12.0, 16.2, 16.3].map(|south| surface_at(rig, at(20, south)));
    assert_eq!(down(&rig), [Surface::Grass, Surface::Trees, Surface::Road, Surface::Trees]);
    rig.give(Defender, [stroke("rub_out", &[(20, 15)])], &[]);
    assert_eq!(down(&rig), [Surface::Grass, Surface::Trees, Surface::Trees, Surface::Trees]);
}

#[test]
fn a_stroke_that_draws_nothing_is_refused() {
    let rig = cleared();
    for (act, why) in [
        (stroke("wood", &[(1, 1), (2, 2), (9, 9)]), "not all in a line"),
        (stroke("hedge", &[(1, 1), (1, 1)]), "two ends"),
        (stroke("rub_out", &[(1, 1)]), "nothing there"),
        (stroke("moat", &[(1, 1), (5, 5)]), "no such pen"),
        (stroke("hedge", &[(1, 1); 101]), "100 points at most"),
    ] {
        has(&rig.refusal(Attacker, [act]), why);
    }
}

#[test]
fn both_must_agree_to_the_table_as_it_finally_stands() {
    let mut rig = cleared();
    rig.press(Attacker, "terrain.accept", &[]);
    rig.give(Defender, [stroke("wall", &[(1, 1), (9, 1)])], &[]);
    rig.press(Defender, "terrain.accept", &[]);
    assert_eq!((rig.now().step, rig.asked()), (Step::Terrain, Attacker));
    rig.press(Attacker, "terrain.accept", &[]);
    assert_eq!(rig.now().step, Step::Markers);
}
