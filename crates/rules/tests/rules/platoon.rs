//! What the platoon fight needs beyond its own examples: secret support, and generated tables.

use sandtable_engine::{Act, Filling, Order, Play, Scenario, Seat, Setup, Viewer};

use crate::folders::{library, load_texts, read};

const ATTACKER: Seat = Seat(0);
const DEFENDER: Seat = Seat(1);

/// Attack and Defend, in which the Defender may buy weapons and engineering.
fn scenario() -> Scenario {
    let folder = library().join("scenarios/platoon");
    let rules =
        read(&folder.join("rules.dice")) + "roll which_mission(missions: 1..9) { return 3 }";
    load_texts(&read(&folder.join("scenario.toml")), &rules).unwrap()
}

fn with_support(scenario: &Scenario, bought: &[&str]) -> Box<dyn Play> {
    let mut game = scenario.start(Setup::playtest(5, 0)).unwrap();
    let buy = |key: &&str| Act::Do {
        action: "buy".to_owned(),
        with: vec![Filling::Choice((*key).to_owned())],
    };
    let prompt = game.waiting().into_iter().find(|it| it.0 == DEFENDER).unwrap().1;
    game.submit(Order { seat: DEFENDER, prompt, acts: bought.iter().map(buy).collect() }).unwrap();
    game
}

#[test]
fn support_that_is_off_the_table_looks_the_same_to_the_enemy_and_his_bot() {
    let scenario = scenario();
    let mut games =
        [&["machine_gun"][..], &["wire", "mines", "mortar"]].map(|it| with_support(&scenario, it));
    let mut asked_in_battle = 0;
    while let Some(&(seat, prompt)) = games[0].waiting().first().filter(|_| asked_in_battle < 12) {
        let [first, second] = games.each_ref().map(|game| {
            let (viewer, advice) = (Viewer::Seat(ATTACKER), game.suggest(ATTACKER, 0));
            let told = Vec::from_iter(game.events(viewer).into_iter().cloned());
            (
                game.waiting(),
                game.view(viewer),
                game.scene(viewer),
                game.prompt(ATTACKER),
                told,
                advice,
            )
        });
        assert!(first == second, "they differ at {:?}", games[0].stage());
        // The Defender keeps all that he has bought off the table.
        let pass = Order { seat, prompt, acts: Vec::new() };
        let is_holding_back = seat == DEFENDER && games[0].fork().submit(pass.clone()).is_ok();
        let order = if is_holding_back { pass } else { games[0].suggest(seat, 0).unwrap() };
        asked_in_battle += usize::from(seat == ATTACKER && games[0].stage().turn > 0);
        games.iter_mut().for_each(|game| game.submit(order.clone()).unwrap());
    }
    assert_eq!(asked_in_battle, 12);
    let [first, second] = games.each_ref().map(|game| game.scene(Viewer::Seat(DEFENDER)));
    assert!(first != second, "the Defender is not shown his own support");
}

#[test]
fn each_game_has_a_table_of_its_own_which_a_save_keeps() {
    let scenario = scenario();
    let laid = |number| {
        let mut game = scenario.start(Setup::playtest(5, number)).unwrap();
        while game.scene(Viewer::Seat(ATTACKER)).terrain.is_empty() {
            game.submit(game.suggest(game.waiting()[0].0, 0).unwrap()).unwrap();
        }
        game
    };
    let terrain = |game: &dyn Play| game.scene(Viewer::Seat(ATTACKER)).terrain;
    let (first, second) = (laid(0), laid(1));
    assert!(terrain(&*first) != terrain(&*second));
    assert!(terrain(&*first) == terrain(&*scenario.resume(&first.save()).unwrap()));
}
