//! Generals, near a unit or with one.

use sandtable_engine::scene::Symbol;
use sandtable_engine::{Act, Offer, PieceId, Play, Scenario, Setup, Viewer};

use super::rig::*;

fn unit_of(rig: &Rig, general: PieceId) -> Option<String> {
    rig.piece(general)?
        .notes
        .into_iter()
        .find_map(|note| Some(note.strip_prefix("With ")?.to_owned()))
}

/// The changes that Red is offered.
fn changes(rig: &Rig) -> Vec<String> {
    match rig.game.prompt(RED).map(|prompt| prompt.offers).as_deref() {
        Some([Offer::Buttons { key, options, .. }]) if key == key::RETREAT => {
            options.iter().map(|it| it.key.clone()).collect()
        }
        _ => Vec::new(),
    }
}

/// Red's spearmen charge to (20, 25), lose, and roll 4 for their retreat.
fn beaten(general: &str, joins: bool) -> (Rig, [PieceId; 2]) {
    let (mut rig, [red, blue, general]) =
        table(ancients(), &format!("red spearmen 20 30; blue spearmen 20 24; {general}"));
    let orders: Vec<_> =
        joins.then(|| aim(general, red)).into_iter().chain([aim(red, blue)]).collect();
    rig.dice("melee", &[]).dice("melee", &[6]).dice("retreat", &[4]).moves(&orders);
    (rig, [red, general])
}

/// Red's general joins spearmen, who charge.
fn leading(faces: &[u64]) -> (Rig, [PieceId; 3]) {
    let (mut rig, [red, blue, general]) =
        table(ancients(), "red spearmen 20 30; blue spearmen 20 24; red general 20 35");
    rig.dice("general_killed", faces).moves(&[aim(general, red), aim(red, blue)]);
    (rig, [red, blue, general])
}

#[test]
fn general_is_one_stand_and_moves_twelve_inches_any_way_through_friends() {
    for (goal, end) in [((20, 0), at(20, 28)), ((60, 40), at(32, 40)), ((20, 59), at(20, 52))] {
        let (mut rig, [general, _]) = table(ancients(), "red general 20 40; red spearmen 20 35");
        assert_eq!(rig.moves(&[go(general, goal.0, goal.1)]).place(general), end);
        assert_eq!(
            rig.piece(general).map(|it| (it.width.whole_inches(), it.depth.whole_inches())),
            Some((1, 1))
        );
    }
}

#[test]
fn general_keeps_the_light_cavalrys_rate_whatever_it_is() {
    let (mut rig, [general]) = table(ancients().set("light_horse_move=15"), "red general 20 40");
    assert_eq!(rig.moves(&[go(general, 20, 0)]).place(general), at(20, 25));
    let (mut rig, [general]) = table(ancients().set("variable_movement=true"), "red general 20 40");
    assert_eq!(
        rig.dice("general_rolled_move", &[1, 2, 3]).moves(&[go(general, 20, 0)]).place(general),
        at(20, 32)
    );
}

#[test]
fn general_within_four_inches_changes_a_retreat_by_one_either_way() {
    // The spearmen have lost a stand, so their flank is at 22.
    for (change, y) in [("-1", 28), ("1", 30)] {
        let (mut rig, [red, _]) = beaten("red general 26.5 25", false);
        assert_eq!(changes(&rig), ["-1", "0", "1"]);
        rig.refuses(&[Act::choose(key::RETREAT, "2")], "by at most 1");
        assert_eq!(
            (rig.choose(key::RETREAT, change).place(red), rig.noted("retreat_changed")),
            (at(20, y), 1)
        );
    }
}

#[test]
fn general_further_off_or_of_the_other_side_changes_nothing() {
    for general in ["red general 26.6 25", "blue general 25 23"] {
        let (rig, [red, _]) = beaten(general, false);
        assert_eq!((rig.place(red), changes(&rig)), (at(20, 29), vec![]));
    }
}

#[test]
fn joined_general_changes_a_retreat_by_up_to_two_and_goes_with_it() {
    let (mut rig, [red, general]) = beaten("red general 20 35", true);
    assert_eq!(changes(&rig), ["-2", "-1", "0", "1", "2"]);
    rig.choose(key::RETREAT, "2");
    assert_eq!((rig.place(red), rig.place(general)), (at(20, 31), at(20, 31)));
}

#[test]
fn retreat_that_a_general_cuts_to_nothing_still_ends_an_inch_clear() {
    let (mut rig, [red, blue, general]) =
        table(ancients(), "red spearmen 20 30; blue spearmen 20 24; red general 20 35");
    rig.dice("melee", &[])
        .dice("melee", &[6])
        .dice("retreat", &[1])
        .moves(&[aim(general, red), aim(red, blue)]);
    assert_eq!(rig.choose(key::RETREAT, "-1").place(red), at(20, 26));
}

#[test]
fn only_a_joined_general_adds_a_die_and_runs_the_risk() {
    let (rig, _) = leading(&[1]);
    assert_eq!((rig.thrown(RED, "melee"), rig.thrown(BLUE, "general_killed")), (vec![4], vec![1]));
    let (mut rig, _) = beaten("red general 26 25", false);
    assert_eq!((rig.finish().thrown(RED, "melee"), rig.noted("general_risked")), (vec![3], 0));
}

#[test]
fn enemy_kills_him_on_a_six_at_the_end_of_each_turn_in_melee() {
    let (mut rig, [_, _, general]) = leading(&[5]);
    assert!(rig.piece(general).is_some());
    rig.dice("general_killed", &[6]).until(RED, Movement);
    assert_eq!((rig.piece(general), rig.metric("generals_killed")), (None, 1));
    assert_eq!(rig.finish().thrown(RED, "melee"), [4, 4, 3]);
}

#[test]
fn joined_general_out_of_melee_runs_no_risk() {
    let (mut rig, [red, general]) = table(ancients(), "red spearmen 20 30; red general 20 35");
    rig.moves(&[aim(general, red)]).until(RED, Movement);
    assert_eq!(
        (unit_of(&rig, general).as_deref(), rig.noted("general_risked")),
        (Some("Spearmen"), 0)
    );
}

#[test]
fn lone_general_who_is_contacted_flees_to_the_nearest_unit_and_joins_it() {
    let position =
        "red heavy_cavalry 20 30; blue general 20 24; blue veterans 40 20; blue levy 10 12";
    let (mut rig, [horse, general, _, _]) = table(ancients(), position);
    rig.moves(&[aim(horse, general)]);
    assert_eq!((unit_of(&rig, general).as_deref(), rig.place(general)), (Some("Levy"), at(10, 12)));
    rig.tells("Blue General fled, and joined Blue Levy.");
}

#[test]
fn general_whose_unit_routs_flees_likewise_and_still_runs_his_risk() {
    let (mut rig, [red, blue, general, _]) = table(
        ancients(),
        "red spearmen 20 30; blue spearmen 20 24; red general 20 35; red levy 40 40",
    );
    rig.dice("melee", &[]).dice("melee", &[6, 6, 6]).moves(&[aim(general, red), aim(red, blue)]);
    assert_eq!((unit_of(&rig, general).as_deref(), rig.noted("general_risked")), (Some("Levy"), 1));
}

#[test]
fn general_cannot_leave_a_melee_even_by_an_order_given_before_it() {
    let (mut rig, [red, blue, general]) =
        table(ancients(), "red spearmen 20 30; blue spearmen 20 24; red general 20 35");
    rig.moves(&[aim(general, red)]).moves(&[aim(red, blue), go(general, 20, 35)]);
    assert_eq!(rig.place(general), at(20, 25));
    rig.until(RED, Movement).refuses(&[go(general, 20, 35)], "cannot leave a melee");
}

#[test]
fn settings_take_off_both_generals_or_one_sides() {
    for (setting, seats) in [
        ("", &[RED, BLUE][..]),
        ("generals=false", &[]),
        ("red_generals=false", &[BLUE]),
        ("blue_generals=false", &[RED]),
    ] {
        let scenario = Scenario::from(musket().set(setting).load());
        let pieces = scenario.start(Setup::playtest(1, 0)).unwrap().scene(Viewer::Umpire).pieces;
        let mut generals: Vec<_> =
            pieces.iter().filter(|it| it.symbol == Symbol::General).map(|it| it.seat).collect();
        generals.dedup();
        assert_eq!(generals, seats, "{setting}");
    }
}
