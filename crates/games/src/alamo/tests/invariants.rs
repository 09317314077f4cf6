//! Whole games, watched from one order to the next for what no rule may ever do.

use std::sync::Arc;

use sandtable_engine::{Loaded, Play, Session, Setup, Side};

use super::rig::*;
use crate::alamo::Alamo;
use crate::alamo::battle::{Battle, MEXICAN, TEXIAN};
use crate::alamo::scenario::PassageKind;

/// Every Mexican is on the table, dead or waiting, and each marker stands for a unit's dead.
fn assert_mexicans_conserved(alamo: &Alamo, battle: &Battle, sappers_killed: usize) {
    let mexicans = || battle.figures.iter().filter(|man| man.rank.side() == MEXICAN);
    assert!(mexicans().all(|man| man.stand != Stand::Hidden));
    let dead = mexicans().filter(|man| man.stand == Stand::Dead && man.rank != Sapper).count();
    let recycled = battle.markers() * (alamo.settings.unit_men + 1);
    let killed = battle.tally.dead[MEXICAN.index()] as usize;
    assert!((dead + recycled..=dead + recycled + sappers_killed).contains(&killed));
}

fn assert_ladders_conserved(alamo: &Alamo, battle: &Battle) {
    for (index, column) in battle.columns.iter().enumerate() {
        let seat = Some(alamo.forces.seat_of(index));
        let standing = battle.ways.iter().filter(|way| way.ladder == seat).count();
        assert_eq!(column.ladders + standing, alamo.settings.ladders_per_column);
    }
}

/// Nobody leaves a melee or outruns his roll, and a gun goes at most half of it.
fn assert_moves_legal(alamo: &Alamo, before: &Battle, after: &Battle) {
    let ground = &alamo.map.ground;
    for (was, is) in before.figures.iter().zip(&after.figures) {
        if let (Some(from), Some(to)) = (was.spot(), is.spot()) {
            assert!(ground.distance(from, to) <= before.reach[was.seat.index()], "{was:?} {is:?}");
            assert!(from == to || !alamo.is_engaged(before, was.rank.side(), from), "{was:?}");
        }
    }
    for (was, is) in before.guns.iter().zip(&after.guns) {
        assert!(ground.distance(was.spot, is.spot) * 2 <= before.reach[was.seat.index()]);
    }
}

/// Whoever is in a region that he was not in has been counted through an open passage to it. Gives
/// how many there are.
fn assert_passages_used(alamo: &Alamo, before: &Battle, after: &Battle, side: Side) -> usize {
    let (map, ground) = (&alamo.map, &alamo.map.ground);
    let mut counted = vec![0; ground.regions().len()];
    for ((passage, was), is) in map.passages.iter().zip(&before.ways).zip(&after.ways) {
        let passed = usize::from(is.passed[side.index()] - was.passed[side.index()]);
        let usable = if side == TEXIAN { passage.kind != PassageKind::Ladder } else { is.open };
        assert!(passed == 0 || usable, "{:?} is not to be used", passage.kind);
        passage.lanes[0].iter().for_each(|&end| counted[ground.region(end).index()] += passed);
    }
    let moves =
        before.figures.iter().zip(&after.figures).filter(|(was, _)| was.rank.side() == side);
    let regions =
        moves.filter_map(|(was, is)| Some([was.spot()?, is.spot()?].map(|at| ground.region(at))));
    let mut crossed = 0;
    for region in regions.filter(|[from, to]| from != to).flatten() {
        let left = &mut counted[region.index()];
        *left = left.checked_sub(1).expect("nobody goes through a wall");
        crossed += 1;
    }
    crossed / 2
}

/// Gives how many men were seen to go from one region to another.
fn watch(loaded: &Arc<Loaded<Alamo>>, game: u64, style: usize) -> usize {
    let alamo = &loaded.game;
    let mut game = Session::start(Arc::clone(loaded), Setup::playtest(7, game)).unwrap();
    let (mut crossed, mut sappers_killed) = (0, 0);
    while let Some(&(seat, _)) = game.waiting().first().filter(|_| game.stage().turn <= 40) {
        let before = game.state().open.clone();
        game.submit(game.suggest(seat, style).unwrap()).unwrap();
        game.audit().unwrap();
        let after = &game.state().open;
        let sappers =
            before.figures.iter().zip(&after.figures).filter(|(was, _)| was.rank == Sapper);
        // A Sapper who dies and comes back within one order is seen only as having moved.
        let gone = sappers.filter(|(was, is)| was.spot().is_some() && was.stand != is.stand);
        let moving = matches!(before.step, TexianMove | MexicanMove | ReactionMove);
        if moving && before.turn == after.turn && (after.step as u8) <= MexicanFire as u8 {
            assert_moves_legal(alamo, &before, after);
            crossed += assert_passages_used(alamo, &before, after, before.step.side());
        } else if before.turn > 0 {
            sappers_killed += gone.count();
        }
        assert_mexicans_conserved(alamo, after, sappers_killed);
        assert_ladders_conserved(alamo, after);
    }
    crossed
}

#[test]
fn no_bot_can_make_the_rules_break_their_promises() {
    let loaded = load(MISSION, RULES, &[]);
    // A style beyond the last is the random one.
    for (game, style) in [0, 0, 1, 2, 3, usize::MAX].into_iter().enumerate() {
        assert!(watch(&loaded, game as u64, style) > 10, "style {style} went nowhere");
    }
}

#[test]
fn audit_finds_a_lost_mexican_a_man_in_a_wall_and_a_passage_over_its_allowance() {
    type Damage = fn(&mut Rig);
    let faults: [(Damage, &str); 5] = [
        (|rig| rig.battle().figures[60].seat = DUQUE, "has left his column"),
        (|rig| rig.battle().figures[60].rank = Regular, "has gained or lost"),
        (|rig| rig.battle().figures[64].rank = Regular, "has gained or lost"),
        (|rig| rig.battle().ways[WAY_IN].passed[1] = 1, "exceeded its allowance"),
        (
            |rig| {
                let open = rig.alamo().map.ground.spot_at(at(19.5, 15)).unwrap();
                let wall = serde_json::from_value((open.index() + 1).into()).unwrap();
                rig.battle().figures[60].stand = Stand::At(wall);
            },
            "inside a wall",
        ),
    ];
    for (damage, complaint) in faults {
        let mut rig = Rig::new();
        damage(&mut rig);
        assert!(rig.game.audit().unwrap_err().contains(complaint), "{complaint}");
    }
}
