//! The seats, the set-up and the sequence of a turn.

use sandtable_engine::{Act, PieceId, Play, Viewer};
use sandtable_table::{Length, Point};

use super::rig::*;

fn deploy(piece: PieceId, at: sandtable_table::Place) -> Act {
    Act::Place { pieces: vec![piece], at, facing: None }
}

fn hand_over(piece: PieceId, to: &str) -> Act {
    Act::Pick { key: format!("hand_to.{to}"), pieces: vec![piece] }
}

#[test]
fn dice_kept_stand_until_they_are_changed() {
    let mut rig = Rig::new();
    rig.put(Texian, NORTH, at(30, 40));
    rig.put(Regular, COS, at(10, 20));
    for (offered, kept) in [(2, 4), (4, 0), (0, 0)] {
        assert!(rig.is_asked(SplitDice, NORTH));
        assert_eq!(rig.game.prompt(NORTH).unwrap().default, [keep(offered)]);
        rig.order(SplitDice, NORTH, [keep(kept)]).end_turn();
    }
}

#[test]
fn turn_runs_through_its_seven_steps_in_order() {
    let mut rig = Rig::new();
    let firer = rig.put(Texian, NORTH, at(30, 40));
    let regulars = rig.crowd(10, Regular, COS, at(38, 40));
    rig.put(Texian, NORTH, at(10, 20));
    rig.put(Regular, COS, at(10.5, 20));
    rig.column(COS).markers = 18;
    rig.bury(30, Regular, COS);
    rig.bury(2, Officer, COS);
    rig.order(SplitDice, NORTH, [keep(1)]);
    rig.order(TexianFire, NORTH, [shoot(&[firer], regulars[0])]);
    rig.order(MexicanFire, COS, [shoot(&regulars, firer)]).end_turn();
    let events = rig.game.events(Viewer::Umpire);
    let dice = events.iter().filter_map(|event| event.dice.as_ref());
    let rolls: Vec<_> = dice.map(|dice| (dice.roll.as_str(), dice.seat)).collect();
    let expected = [
        ("texian_move", NORTH),
        ("column_move", COS),
        ("texian_move", NORTH),
        ("musket", NORTH),
        ("musket", COS),
        ("melee", COS),
        ("reserves", COS),
    ];
    assert_eq!(rolls, expected);
}

#[test]
fn man_shot_by_the_texians_is_gone_before_the_mexicans_fire() {
    for (die, may_fire) in [(3, true), (4, false)] {
        let mut rig = Rig::new();
        let firer = rig.put(Texian, NORTH, at(30, 40));
        let regulars = rig.crowd(10, Regular, COS, at(38, 40));
        rig.script("musket", &[die]).order(TexianFire, NORTH, [shoot(&[firer], regulars[0])]);
        assert_eq!(rig.allows(MexicanFire, COS, [shoot(&regulars, firer)]), may_fire);
    }
}

#[test]
fn man_shot_out_of_a_melee_does_not_fight_it() {
    let mut rig = Rig::new();
    let firer = rig.put(Texian, NORTH, at(30, 40));
    rig.put(Texian, NORTH, at(35, 40));
    let enemy = rig.put(Regular, COS, at(35.5, 40));
    rig.script("musket", &[6]).order(TexianFire, NORTH, [shoot(&[firer], enemy)]).end_turn();
    assert_eq!(rig.throws("melee"), []);
}

#[test]
fn set_up_is_bowie_then_the_texians_then_the_mexicans() {
    let mut rig = Rig::before_set_up();
    assert!(rig.is_asked(BowiesRoom, NORTH));
    let seats = |rig: &Rig| rig.game.waiting().iter().map(|asked| asked.0).collect::<Vec<_>>();
    assert!(rig.is_asked(TexianDeployment, NORTH));
    assert_eq!(seats(&rig), [NORTH, SOUTH]);
    assert!(rig.is_asked(MexicanDeployment, COS));
    assert_eq!(seats(&rig), [COS, DUQUE, ROMERO, MORALES]);
    rig.end_turn();
    assert_eq!((rig.game.stage().turn, seats(&rig)), (1, vec![NORTH]));
}

#[test]
fn columns_start_from_their_four_corners() {
    let mut rig = Rig::before_set_up();
    let pieces = rig.end_turn().game.scene(Viewer::Umpire).pieces;
    for (seat, x, y) in [(COS, 0, 0), (DUQUE, 72, 0), (ROMERO, 72, 48), (MORALES, 0, 48)] {
        let corner = Point::mils(x * 1000, y * 1000);
        let near = pieces.iter().filter(|piece| {
            piece.seat == seat && piece.at.point.distance(corner) <= Length::inches(8)
        });
        assert_eq!(near.count(), 4 * 16 + 4);
    }
}

#[test]
fn texians_deploy_within_the_walls_and_columns_near_their_corners() {
    let mut rig = Rig::before_set_up();
    assert!(!rig.allows(TexianDeployment, NORTH, [deploy(TRAVIS, at(19.5, 15))]));
    rig.order(TexianDeployment, NORTH, [deploy(TRAVIS, top(25, 10))]);
    let mexican = PieceId(60);
    assert!(!rig.allows(MexicanDeployment, COS, [deploy(mexican, at(9, 0))]));
    assert!(!rig.allows(MexicanDeployment, COS, [deploy(mexican, at(65, 0))]));
    rig.order(MexicanDeployment, COS, [deploy(mexican, at(7.5, 0))]).end_turn();
    assert_eq!(rig.place_of(TRAVIS), Some(top(25, 10)));
    assert_eq!(rig.place_of(mexican), Some(at(7.5, 0)));
}

#[test]
fn texian_figures_may_be_handed_over() {
    let mut rig = Rig::new();
    let man = rig.put(Texian, NORTH, at(30, 40));
    rig.put(Texian, SOUTH, at(30, 44));
    assert!(!rig.allows(TexianMove, SOUTH, [go(&[man], at(31, 40))]));
    assert!(!rig.allows(TexianMove, NORTH, [hand_over(man, "cos")]));
    rig.order(TexianMove, NORTH, [hand_over(man, "south")]).end_turn();
    assert!(rig.allows(TexianMove, SOUTH, [go(&[man], at(31, 40))]));
    assert!(!rig.allows(TexianMove, NORTH, [go(&[man], at(31, 40))]));
}

#[test]
fn mexican_figures_may_not_be_handed_over() {
    let mut rig = Rig::new();
    let man = rig.put(Regular, COS, at(30, 40));
    assert!(rig.allows(MexicanMove, COS, []));
    assert!(!rig.allows(MexicanMove, COS, [hand_over(man, "duque")]));
    assert!(!rig.allows(MexicanMove, COS, [hand_over(man, "north")]));
}

#[test]
fn editing_the_rules_file_changes_the_game() {
    let mut rig = Rig::with_rules("return column_move_dice of d6", "return 2d10 + 1");
    let man = rig.put(Regular, COS, at(20, 40));
    rig.script("column_move", &[10, 9]).order(MexicanMove, COS, [go(&[man], at(60, 40))]);
    assert_eq!(rig.end_turn().place_of(man), Some(at(40, 40)));
}
