//! A side's bots, of any style, do nothing that is banned while they have any other answer.

use sandtable_engine::{Scenario, Setup};

use crate::folders::load_texts;

const SCENARIO: &str = "table = [9, 9]
scenario = { format = 1, game = 'rules.dice', title = 'A duel' }
sides = { red = {}, blue = {} }";

/// `question` is put to each side in each of eight turns.
fn duel(question: &str) -> Scenario {
    let rules = format!(
        "enum Spell {{ spark, bolt }}
        side {{ spent = false; sparks = 0; bolts = 0; stabs = 0; score 2 * sparks + 3 * bolts + stabs }}
        game {{ repeat 8 {{ play() }}; win sides[1] }}
        turn play() {{ for s in sides {{ s.spent = false; {question} }} }}
        action cast(spell: Spell) {{
            needs not me.spent
            me.spent = true
            if spell == bolt {{ me.bolts += 1 }} else {{ me.sparks += 1 }}
        }}
        action stab() {{ needs not me.spent; me.spent = true; me.stabs += 1 }}
        metric sparks(s: Side) = s.sparks
        metric bolts(s: Side) = s.bolts
        metric stabs(s: Side) = s.stabs"
    );
    load_texts(SCENARIO, &rules).unwrap()
}

/// The sparks, bolts and stabs of red, who has these bans, and of blue.
fn tally(scenario: &Scenario, style: usize, bans: &[&str]) -> [[i64; 3]; 2] {
    let bans = [bans.iter().map(ToString::to_string).collect(), Vec::new()];
    let mut game = scenario.start(Setup::playtest(1, 0).banning(bans.into())).unwrap();
    while let Some(&(seat, _)) = game.waiting().first() {
        game.submit(game.suggest(seat, style).unwrap()).unwrap();
    }
    let metric = |key: String| {
        game.metrics()[scenario.about().metrics.iter().position(|it| it.key == key).unwrap()]
    };
    ["red", "blue"]
        .map(|side| ["sparks", "bolts", "stabs"].map(|it| metric(format!("{it}.{side}"))))
}

const QUESTIONS: [&str; 4] = [
    "ask s to cast() or stab()",
    "ask s to cast() or stab() or pass",
    "ask s for orders cast() or stab()",
    "let given = ask s for sealed orders cast() or stab() or pass; for o in given { carry_out(o) }",
];

#[test]
fn a_game_lists_its_actions_and_the_values_that_they_take() {
    let scenario = duel(QUESTIONS[0]);
    let keys = Vec::from_iter(scenario.about().actions.iter().map(|it| &it.key));
    assert_eq!(keys, ["cast", "stab", "spark", "bolt"]);
}

#[test]
fn steady_takes_the_best_that_is_left_and_the_other_side_is_free() {
    for scenario in QUESTIONS.map(duel) {
        assert_eq!(tally(&scenario, 0, &[]), [[0, 8, 0]; 2]);
        assert_eq!(tally(&scenario, 0, &["bolt"]), [[8, 0, 0], [0, 8, 0]]);
        assert_eq!(tally(&scenario, 0, &["cast"]), [[0, 0, 8], [0, 8, 0]]);
    }
}

#[test]
fn no_style_takes_what_is_banned() {
    for scenario in QUESTIONS.map(duel) {
        for style in 0..scenario.about().sides[0].styles.len() {
            let [sparks, bolts, stabs] = tally(&scenario, style, &["bolt", "stab"])[0];
            assert!(sparks > 0 && (bolts, stabs) == (0, 0), "{sparks}, {bolts}, {stabs}");
        }
    }
}

#[test]
fn a_ban_gives_way_only_where_the_rules_leave_no_other_answer() {
    for (scenario, forced) in QUESTIONS.map(duel).iter().zip([8, 0, 8, 0]) {
        for style in 0..scenario.about().sides[0].styles.len() {
            assert_eq!(tally(scenario, style, &["cast", "stab"])[0].iter().sum::<i64>(), forced);
        }
    }
}

#[test]
fn blocks_do_without_a_move_that_is_banned() {
    let scenario = crate::folders::load(&crate::folders::library().join("scenarios/tma6"));
    let marches = |banned: &[&str]| {
        let bans = vec![Vec::from_iter(banned.iter().map(|&it| it.to_owned())); 2];
        let mut game =
            scenario.start(sandtable_engine::Setup::playtest(1, 0).banning(bans.into())).unwrap();
        let mut count = 0;
        for _ in 0..6 {
            let order = game.suggest(game.waiting()[0].0, 0).unwrap();
            count += order.acts.iter().filter(|it| matches!(it, sandtable_engine::Act::Do { action, .. } if action == "march")).count();
            game.submit(order).unwrap();
        }
        count
    };
    assert!(marches(&[]) > 0);
    assert_eq!(marches(&["march"]), 0);
}
