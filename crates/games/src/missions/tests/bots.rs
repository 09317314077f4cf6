use sandtable_engine::{Scenario, Setup, Viewer};

use super::rig::*;

const RANDOM: usize = 3;

fn playtest(scenario: &Scenario, game: u64, styles: [usize; 2]) -> Box<dyn Play> {
    let mut play = scenario.start(Setup::playtest(1, game)).unwrap();
    while let Some(&(seat, _)) = play.waiting().first() {
        play.submit(play.suggest(seat, styles[seat.index()]).unwrap()).unwrap();
    }
    play
}

fn metric(scenario: &Scenario, play: &dyn Play, key: &str) -> i64 {
    play.metrics()[scenario.about().metrics.iter().position(|term| term.key == key).unwrap()]
}

#[test]
fn the_default_bot_gains_clearly_more_ground_than_random_on_either_side() {
    const GAMES: u64 = 12;
    let scenario = Scenario::from(mission(0, &["theatre=desert"]));
    assert_eq!(scenario.about().sides[0].styles[RANDOM].key, "random");
    for role in Role::BOTH {
        let [bot, random] = [0, RANDOM].map(|style| {
            let mut styles = [RANDOM; 2];
            styles[role as usize] = style;
            let key = format!("ground.{}", role.key());
            (0..GAMES)
                .map(|game| metric(&scenario, &*playtest(&scenario, game, styles), &key))
                .sum::<i64>()
        });
        assert!(bot - random > 4 * GAMES as i64, "{role}: {bot} against {random}");
    }
}

#[test]
fn a_playtest_ends_as_deployed_with_no_winner_and_measures_where_the_points_are() {
    for number in 1..=6 {
        let scenario = Scenario::from(mission(number, &[]));
        has(
            scenario.about().playtest_scope.as_ref().unwrap(),
            "only the set-up and the patrol phase",
        );
        let play = playtest(&scenario, 0, [0, 0]);
        let outcome = play.outcome().unwrap();
        assert_eq!(scenario.about().outcomes[outcome.kind].key, "deployed");
        assert_eq!((outcome.winners, outcome.points, play.stage().turn), (vec![], vec![0, 0], 0));

        let (pieces, read) =
            (play.scene(Viewer::Umpire).pieces, |key: &str| metric(&scenario, &*play, key));
        let inches = |length: Length| f64::from(length.as_mils()) / 1000.0;
        let depths = [1, 2, 3].map(|nth| {
            let id = Thing::JumpOff(Attacker, nth - 1).id();
            let Point { x, y } = pieces.iter().find(|piece| piece.id == id).unwrap().at.point;
            assert_eq!(read(&format!("point_{nth}_east.attacker")), inches(x).round() as i64);
            assert_eq!(read(&format!("point_{nth}_south.attacker")), inches(y).round() as i64);
            inches(if number == 5 { x.min(y) } else { [y, x][read("along") as usize] })
        });
        assert_eq!(read("forward.attacker"), (depths.iter().sum::<f64>() / 3.0).round() as i64);
        assert_eq!(
            read("furthest.attacker"),
            depths.into_iter().fold(0.0, f64::max).round() as i64
        );
        assert!(
            (read("forward_margin") - read("forward.attacker") + read("forward.defender")).abs()
                <= 1
        );
    }
}

#[test]
fn a_bot_keeps_its_markers_apart_even_in_a_corner() {
    let scenario = Scenario::from(mission(5, &["theatre=desert"]));
    for style in 0..RANDOM {
        let pieces = playtest(&scenario, 0, [style; 2]).scene(Viewer::Umpire).pieces;
        let markers =
            pieces.iter().filter(|it| it.seat == Defender.seat() && it.name.contains("marker"));
        let places: Vec<_> = markers.map(|it| it.at.point).collect();
        for (nth, place) in places.iter().enumerate() {
            assert!(places[..nth].iter().all(|it| it.distance(*place) >= Length::inches(4)));
        }
    }
}
