//! A choice in a roll is a question at the table, and rolls take a game's lists.

use sandtable_engine::{Scenario, Seat, Setup};

use crate::folders::load_texts;

const SCENARIO: &str = "table = [9, 9]
scenario = { format = 1, game = 'rules.dice', title = 'A duel' }
sides = { red = {}, blue = {} }";

fn duel() -> Scenario {
    let rules = r#"
        roll shot(bonuses: list of 0..9, spare: list of 0..9 = [1]) {
            firer wants most result
            target wants least result
            let dice = 2d6
            let again = ask firer for any of dice, "Which go again?"
            let bonus = ask target for one of bonuses, "Which bonus?"
            return count(reroll(dice, again), 3..6) + bonus + draw(spare)
        }
        side { hits = 0; score hits }
        game { play(); win sides[1] }
        turn play() { for s in sides { s.hits += shot([7, 4]) } }
        metric hits(s: Side) = s.hits"#;
    load_texts(SCENARIO, rules).unwrap()
}

#[test]
fn each_player_is_asked_in_turn_and_a_bot_answers_in_the_best_way() {
    let scenario = duel();
    let at = scenario.about().metrics.iter().position(|it| it.key == "hits.red").unwrap();
    for seed in 0..8 {
        let (mut game, mut asked) = (scenario.start(Setup::playtest(seed, 0)).unwrap(), Vec::new());
        while let Some(&(seat, _)) = game.waiting().first() {
            asked.push((seat, game.prompt(seat).unwrap().text));
            game = scenario.resume(&game.save()).unwrap();
            game.submit(game.suggest(seat, 0).unwrap()).unwrap();
        }
        let questions = [
            (0, "Which go again?"),
            (1, "Which bonus?"),
            (1, "Which go again?"),
            (0, "Which bonus?"),
        ];
        assert_eq!(asked, questions.map(|(seat, words)| (Seat(seat), words.to_owned())));
        assert!((5..=7).contains(&game.metrics()[at]));
    }
}

#[test]
fn real_dice_are_typed_in_once_before_a_choice_and_again_for_those_chosen() {
    let mut game = duel().start(Setup::narrated(1, 0).real_dice([Seat(0)])).unwrap();
    let mut counts = Vec::new();
    loop {
        if let Some((id, count)) = game.dice_wanted().first().map(|it| (it.id, it.count)) {
            let faces = if counts.is_empty() { [1, 6] } else { [1, 1] };
            counts.push(count);
            game.enter_dice(id, &faces[..count as usize]).unwrap();
        } else if let Some(&(seat, _)) = game.waiting().first() {
            game.submit(game.suggest(seat, 0).unwrap()).unwrap();
        } else {
            break;
        }
    }
    assert_eq!(counts[..2], [2, 1]);
}

#[test]
fn a_roll_with_a_choice_or_a_list_is_not_given_to_at_best() {
    let rolls = [
        "shot() { me wants most result\n return ask me for 1..3, \"How many?\" }",
        "shot(cards: list of 0..9 = [1, 2]) { return draw(cards) }",
    ];
    for roll in rolls {
        let rules = format!(
            "roll {roll}
            side {{ hits = 0; score hits }}
            game {{ play(); win sides[1] }}
            turn play() {{ for s in sides {{ s.hits += at_best(shot()) }} }}"
        );
        let error = load_texts(SCENARIO, &rules).err().unwrap().to_string();
        assert!(error.contains("cannot be given to `at_best`"), "{error}");
    }
}
