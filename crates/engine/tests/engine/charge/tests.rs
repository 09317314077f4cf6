use sandtable_engine::conformance::Suite;
use sandtable_engine::{Act, Play, Scenario, Session, Setup, Viewer};
use sandtable_table::{Angle, Length, Point};

use super::{Charge, End, RULES, Step, adjust, charge};
use crate::helpers::{BLUE, RED, give, inches, load, order, refusal, throw};

/// Red's line faces south at (36, 20), and Blue's north at (36, 26).
fn facing_lines() -> Session<Charge> {
    let setup = Setup::narrated(1, 0).real_dice([RED, BLUE]);
    Session::start(load("charge", RULES, &[]).unwrap(), setup).unwrap()
}

fn charged(answer: &str) -> Session<Charge> {
    let mut game = facing_lines();
    give(&mut game, RED, charge());
    give(&mut game, BLUE, [Act::choose("answer", answer)]);
    game
}

/// How it ended, and where the two fronts are down the table.
fn ending(game: &Session<Charge>) -> (Step, [i32; 2]) {
    let field = &game.state().open;
    (field.step, field.units.map(|unit| unit.front.y.whole_inches()))
}

#[test]
fn charge_needs_its_target_in_reach_and_to_the_front() {
    let mut game = facing_lines();
    let charge = order(&game, RED, charge());
    game.state_mut().open.units[1].front = Point::mils(36_000, 26_001);
    assert_eq!(
        refusal(game.submit(charge.clone())),
        "That is 6.1 inches away; foot in line charge 6."
    );
    game.state_mut().open.units[1].front = inches(40, 23);
    assert_eq!(refusal(game.submit(charge)), "That is not to the unit's front.");
}

#[test]
fn preview_shows_the_charge_squared_up_and_the_odds_of_being_stopped() {
    let mut game = facing_lines();
    game.state_mut().open.units[1].facing = Angle::degrees(20);
    let preview = game.preview(&order(&game, RED, charge())).unwrap();
    assert_eq!(preview.ends[0].facing, Some(Angle::degrees(200)));
    assert_eq!(preview.remarks, ["Fire would stop it 42% of the time."]);
}

#[test]
fn one_hit_halts_the_charge_which_returns_fire_a_stand_weaker() {
    let mut game = charged("fire");
    throw(&mut game, "fight", &[6, 5, 1]);
    throw(&mut game, "fight", &[6, 1]);
    assert_eq!(ending(&game), (Step::Over(End::Halted), [25, 26]));
    assert_eq!(game.scene(Viewer::Spectator).pieces[0].width, Length::inches(4));
}

#[test]
fn two_hits_break_the_charge_and_three_rout_it() {
    let mut game = charged("fire");
    throw(&mut game, "fight", &[6, 6, 1]);
    throw(&mut game, "retreat", &[4]);
    assert_eq!(ending(&game), (Step::Over(End::Retreated), [21, 26]));
    let mut game = charged("fire");
    throw(&mut game, "fight", &[6, 6, 6]);
    assert_eq!(ending(&game).0, Step::Over(End::Routed));
}

#[test]
fn countercharge_meets_halfway_and_a_tie_stays_engaged() {
    let mut game = charged("countercharge");
    assert_eq!(game.dice_wanted().len(), 2, "both sides throw at once");
    throw(&mut game, "fight", &[6, 1, 1]);
    throw(&mut game, "fight", &[1, 1, 6]);
    assert_eq!(ending(&game), (Step::Over(End::Engaged), [23, 23]));
}

#[test]
fn general_changes_a_retreat_by_one_after_seeing_the_die() {
    let mut game = charged("fire");
    for faces in [[5, 5, 5], [6, 1, 1], [1, 1, 1]] {
        throw(&mut game, "fight", &faces);
    }
    throw(&mut game, "retreat", &[3]);
    let too_much = order(&game, BLUE, adjust(2));
    assert_eq!(refusal(game.submit(too_much)), "A general changes a retreat by 1 at most.");
    give(&mut game, BLUE, adjust(-1));
    assert_eq!(ending(&game), (Step::Over(End::Retreated), [26, 28]));
}

#[test]
fn charge_conforms() {
    let scenario = Scenario::from(load::<Charge>("charge", RULES, &[]).unwrap());
    for seed in 1..=40 {
        Suite::new(&scenario).seed(seed).check_all().unwrap();
    }
    insta::assert_snapshot!(Suite::new(&scenario).playthrough(1).unwrap());
}
