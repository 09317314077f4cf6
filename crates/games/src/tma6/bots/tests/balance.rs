//! A seeded slice of what `scripts/check-tma6-balance` measures over thousands of games.

use std::sync::Arc;

use sandtable_engine::{Act, Loaded, Play, Session, Setup};
use sandtable_table::Point;

use super::{HEADLONG, STEADY, WARY};
use crate::tma6::Tma6;
use crate::tma6::agenda::Question;
use crate::tma6::battle::{Battle, enemy_of};
use crate::tma6::bots::order;
use crate::tma6::bots::styles::STYLES;
use crate::tma6::tests::library::{ancients, fantasy, musket};

/// The engine adds it after the game's own styles.
const RANDOM: usize = STYLES.len();

fn play(
    loaded: &Arc<Loaded<Tma6>>,
    game: u64,
    styles: [usize; 2],
    mut look: impl FnMut(&Battle),
) -> Session<Tma6> {
    let mut game = Session::start(Arc::clone(loaded), Setup::playtest(1, game)).unwrap();
    while let Some(&(seat, _)) = game.waiting().first() {
        look(&game.state().open);
        game.submit(game.suggest(seat, styles[seat.index()]).unwrap()).unwrap();
    }
    game
}

/// The sum of a metric over some games.
fn total(loaded: &Loaded<Tma6>, games: &[Session<Tma6>], metric: &str) -> i64 {
    let at = loaded.game.describe().metrics.iter().position(|it| it.key == metric).unwrap();
    games.iter().map(|game| game.metrics()[at]).sum()
}

fn series(loaded: &Arc<Loaded<Tma6>>, games: u64, styles: [usize; 2]) -> Vec<Session<Tma6>> {
    (0..games).map(|game| play(loaded, game, styles, |_| ())).collect()
}

#[test]
fn default_games_are_fought_out_with_flank_charges_fire_and_every_spell() {
    for loaded in [ancients(), musket(), fantasy()].map(|texts| texts.load()) {
        let games = series(&loaded, 8, [STEADY; 2]);
        let spells = loaded.game.spells.iter().map(|spell| format!("casts.{}", spell.key));
        for metric in spells.chain(["flank_charges", "stand_and_fire"].map(String::from)) {
            assert!(total(&loaded, &games, &metric) > 0, "{metric}");
        }
        assert!(games.iter().all(|game| game.stage().turn < loaded.game.settings.turn_limit));
    }
}

#[test]
fn default_bot_beats_random_on_either_side() {
    let mut wins = 0;
    for loaded in [ancients(), musket(), fantasy()].map(|texts| texts.load()) {
        for (side, styles) in [[STEADY, RANDOM], [RANDOM, STEADY]].into_iter().enumerate() {
            let games = series(&loaded, 2, styles);
            wins += games.iter().filter(|game| game.outcome().unwrap().kind == side).count();
        }
    }
    assert!(wins >= 10, "{wins} of 12");
}

#[test]
fn headlong_charges_most_and_wary_takes_longest() {
    let loaded = musket().load();
    let [headlong, steady, wary] = [HEADLONG, STEADY, WARY].map(|style| {
        let games = series(&loaded, 4, [style; 2]);
        ["charges", "turns"].map(|it| total(&loaded, &games, it))
    });
    assert!(headlong[0] > steady[0].max(wary[0]), "{headlong:?} {steady:?} {wary:?}");
    assert!(wary[1] > steady[1].max(headlong[1]), "{headlong:?} {steady:?} {wary:?}");
}

/// Shares of wins cannot show a small bias. This can: with the table turned half round and the
/// sides changed, every order must be the same one.
#[test]
fn orders_are_the_same_from_either_side_of_the_table() {
    for (texts, style) in [(ancients(), STEADY), (musket(), WARY), (fantasy(), STEADY)] {
        let loaded = texts.load();
        let (game, table) = (&loaded.game, loaded.game.ground.size);
        let across = |at: Point| Point::new(table.x - at.x, table.y - at.y);
        play(&loaded, 0, [style; 2], |battle| {
            let seat = battle.asked().unwrap();
            let mut acts = order(game, &turned(battle, across), enemy_of(seat), style);
            for act in &mut acts {
                if let Act::Move { to, facing, .. } = act {
                    to.point = across(to.point);
                    *facing = facing.map(|it| (i64::from(it) + 180).into());
                }
            }
            assert_eq!(acts, order(game, battle, seat, style));
        });
    }
}

fn turned(battle: &Battle, across: impl Fn(Point) -> Point) -> Battle {
    let mut battle = battle.clone();
    (battle.active, battle.first) = (enemy_of(battle.active), enemy_of(battle.first));
    let mut blocks = Vec::new();
    for unit in &mut battle.units {
        unit.seat = enemy_of(unit.seat);
        blocks.push(&mut unit.block);
    }
    if let Some(Question::Charged(onset)) = &mut battle.question {
        blocks.push(&mut onset.contact);
    }
    for block in blocks {
        (block.centre, block.facing) = (across(block.centre), block.turned(180).facing);
    }
    for leader in &mut battle.leaders {
        (leader.seat, leader.at) = (enemy_of(leader.seat), across(leader.at));
    }
    battle
}
