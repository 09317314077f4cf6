//! Step 7: recycling the dead, and bringing them on.

use sandtable_engine::{Act, Game, Play, PromptKind, Seat, Viewer};
use sandtable_table::{Length, Point};

use super::rig::*;

fn bury_units(rig: &mut Rig, units: usize, seat: Seat) {
    rig.bury(15 * units, Regular, seat);
    rig.bury(units, Officer, seat);
}

/// How many regulars, Officers and Sappers a column has on the table.
fn strength(rig: &mut Rig, seat: Seat) -> [usize; 3] {
    [Regular, Officer, Sapper].map(|rank| {
        let men = rig.battle().figures.iter().filter(|man| man.spot().is_some());
        men.filter(|man| (man.seat, man.rank) == (seat, rank)).count()
    })
}

/// Cos has two units' dead, which will bring him to this many markers.
fn bled_to(markers: usize) -> Rig {
    let mut rig = Rig::new();
    rig.column(COS).markers = markers - 2;
    bury_units(&mut rig, 2, COS);
    rig
}

#[test]
fn fifteen_men_and_an_officer_make_a_unit_and_a_marker() {
    for (men, officers, markers) in [(14, 2, 0), (15, 1, 1), (29, 2, 1), (30, 2, 2), (45, 3, 3)] {
        let mut rig = Rig::new();
        rig.bury(men, Regular, COS);
        rig.bury(officers, Officer, COS);
        assert_eq!(rig.end_turn().end_turn().metric("markers"), markers, "{men} and {officers}");
    }
}

#[test]
fn dead_go_to_their_own_column_which_counts_its_own_markers() {
    let mut rig = Rig::new();
    bury_units(&mut rig, 1, COS);
    bury_units(&mut rig, 3, ROMERO);
    for seat in [COS, DUQUE] {
        rig.bury(10, Regular, seat);
        rig.bury(1, Officer, seat);
    }
    rig.end_turn();
    let markers = ["markers.cos", "markers.duque", "markers.romero", "markers"];
    assert_eq!(markers.map(|key| rig.metric(key)), [1, 0, 3, 4]);
}

#[test]
fn men_killed_this_turn_are_recycled_this_turn() {
    let mut rig = Rig::new();
    rig.bury(14, Regular, COS);
    rig.bury(1, Officer, COS);
    rig.put(Texian, NORTH, at(30, 42));
    rig.put(Regular, COS, at(30.5, 42));
    assert_eq!(rig.script("melee", &[6, 1]).end_turn().metric("markers.cos"), 1);
}

#[test]
fn units_enter_once_a_column_has_recycled_two() {
    let mut rig = Rig::new();
    bury_units(&mut rig, 1, COS);
    bury_units(&mut rig, 1, DUQUE);
    assert_eq!(strength(rig.end_turn().end_turn(), COS), [0, 0, 0]);
    bury_units(&mut rig, 1, COS);
    rig.bury(7, Regular, COS);
    assert_eq!(strength(rig.end_turn(), COS), [30, 2, 0]);
    assert_eq!((strength(&mut rig, DUQUE), rig.metric("markers.cos")), ([0, 0, 0], 2));
}

#[test]
fn column_with_17_markers_needs_no_roll() {
    let mut rig = bled_to(17);
    rig.column(DUQUE).markers = 30;
    assert_eq!((strength(rig.end_turn(), COS), rig.metric("gate_rolls")), ([30, 2, 0], 0));
}

#[test]
fn column_with_18_markers_needs_a_five_for_reserves() {
    for markers in [18, 40] {
        let enter =
            |die| strength(bled_to(markers).script("reserves", &[die]).end_turn(), COS)[0] > 0;
        assert_eq!(needs(enter), 5);
    }
}

#[test]
fn units_that_fail_the_roll_wait_and_one_roll_next_turn_covers_them_all() {
    let mut rig = bled_to(18);
    rig.script("reserves", &[4]).end_turn().script("reserves", &[1]).end_turn();
    bury_units(&mut rig, 1, COS);
    assert_eq!(strength(rig.script("reserves", &[5]).end_turn(), COS), [45, 3, 0]);
    assert_eq!((rig.end_turn().metric("gate_rolls"), rig.metric("markers")), (3, 19));
}

#[test]
fn column_with_one_unit_waiting_makes_no_roll() {
    let mut rig = Rig::new();
    rig.column(COS).markers = 20;
    bury_units(&mut rig, 1, COS);
    assert_eq!(rig.end_turn().throws("reserves"), []);
}

#[test]
fn reserves_fill_the_free_ground_nearest_their_own_corner() {
    let mut rig = Rig::new();
    let sentry = rig.put(Sapper, COS, at(71.5, 47.5));
    bury_units(&mut rig, 2, ROMERO);
    let pieces = rig.end_turn().game.scene(Viewer::Umpire).pieces;
    let near = |piece: &&sandtable_engine::scene::Piece| {
        piece.at.point.distance(Point::mils(72_000, 48_000)) <= Length::mils(3400)
    };
    assert_eq!(pieces.iter().filter(near).filter(|piece| piece.seat == ROMERO).count(), 32);
    assert_eq!(rig.place_of(sentry), Some(at(71.5, 47.5)));
}

#[test]
fn dead_sappers_are_not_among_the_fifteen_but_come_back_with_the_units() {
    let mut rig = Rig::new();
    bury_units(&mut rig, 1, COS);
    rig.bury(14, Regular, COS);
    rig.bury(1, Officer, COS);
    rig.bury(3, Sapper, COS);
    assert_eq!((strength(rig.end_turn(), COS), rig.metric("markers")), ([0, 0, 0], 1));
    rig.bury(1, Regular, COS);
    assert_eq!(strength(rig.end_turn(), COS), [30, 2, 3]);
}

#[test]
fn officer_nearest_the_corner_is_withdrawn_to_lead_fifteen_dead() {
    let mut rig = Rig::new();
    let officers =
        [(COS, 14), (COS, 10), (DUQUE, 5)].map(|(seat, x)| rig.put(Officer, seat, at(x, 5)));
    rig.bury(14, Regular, COS);
    assert_eq!(rig.end_turn().dead(&officers), 0);
    rig.bury(1, Regular, COS);
    rig.end_turn();
    assert_eq!(officers.map(|officer| rig.lives(officer)), [true, false, true]);
    assert_eq!((rig.metric("markers.cos"), rig.metric("mexican_dead")), (1, 1));
}

#[test]
fn with_promote_officers_any_sixteen_dead_form_a_unit() {
    let mut rig = Rig::with(&[("promote_officers", "true")]);
    let officer = rig.put(Officer, COS, at(10, 5));
    rig.bury(15, Regular, COS);
    assert_eq!(rig.end_turn().metric("markers"), 0);
    rig.bury(1, Regular, COS);
    assert_eq!((rig.end_turn().metric("markers"), rig.lives(officer)), (1, true));
    rig.bury(13, Regular, COS);
    rig.bury(3, Officer, COS);
    assert_eq!(strength(rig.end_turn(), COS), [30, 3, 0]);
}

#[test]
fn orders_stand_from_turn_to_turn_but_recycled_men_know_nothing_of_them() {
    let mut rig = Rig::new();
    let mut men = rig.crowd(31, Regular, COS, at(30, 42));
    men.extend(rig.crowd(2, Officer, COS, at(30, 42)));
    rig.put(Texian, NORTH, at(22, 42));
    rig.order(MexicanMove, COS, [go(&men, at(60, 42))]).through(MexicanMove);
    men[1..].iter().for_each(|&man| rig.kill(man));
    assert!(rig.end_turn().is_asked(MexicanMove, COS));
    assert_eq!(strength(&mut rig, COS), [31, 2, 0]);
    assert_eq!(rig.game.prompt(COS).unwrap().default, [go(&men[..1], at(60, 42))]);
}

#[test]
fn units_come_on_unless_their_player_holds_them_back() {
    let mut rig = bled_to(2);
    assert!(rig.is_asked(Reserves, COS) && rig.game.prompt(DUQUE).is_none());
    let prompt = rig.game.prompt(COS).unwrap();
    assert_eq!(prompt.text, "2 fresh units may come on at your corner.");
    assert_eq!((prompt.kind, &prompt.default[..]), (PromptKind::Routine, &[reserves("enter")][..]));
    for style in 0..=rig.alamo().about().sides[1].styles.len() {
        assert_eq!(rig.game.suggest(COS, style).unwrap().acts, prompt.default);
    }
    rig.order(Reserves, COS, [reserves("hold_back")]).end_turn();
    assert_eq!((strength(&mut rig, COS), rig.metric("markers.cos")), ([0, 0, 0], 2));
    assert_eq!(strength(rig.end_turn(), COS), [30, 2, 0]);
}

#[test]
fn column_that_must_roll_is_asked_only_if_it_passes() {
    assert_eq!(needs(|die| bled_to(18).script("reserves", &[die]).is_asked(Reserves, COS)), 5);
}

fn reserves(option: &str) -> Act {
    Act::choose("reserves", option)
}
