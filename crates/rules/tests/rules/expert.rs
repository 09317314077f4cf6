//! The searching bot. `GAMES=200 ONLY=name` matches it with `steady` in the games whose names begin so.

use sandtable_engine::{EXPERT_STYLE, Play, Scenario, Setup};

use crate::folders::{games, library, load, load_texts};

/// Not one of those that the bots were tuned on.
const SEED: u64 = 31_416;

const SIDES: &str = "table = [9, 9]
scenario = { format = 1, game = 'rules.dice', title = 'A trial' }
sides = { red = {}, blue = {} }";

fn expert(scenario: &Scenario) -> usize {
    scenario.about().sides[0].styles.iter().position(|it| it.key == EXPERT_STYLE).unwrap()
}

/// One team plays `expert`, and the rest `steady`.
fn played(scenario: &Scenario, game: u64, team: usize) -> Box<dyn Play> {
    let mut game = scenario.start(Setup::playtest(SEED, game)).unwrap();
    while let Some(&(seat, _)) = game.waiting().first() {
        let is_expert = scenario.about().seats[seat.index()].side.index() == team;
        let style = if is_expert { expert(scenario) } else { 0 };
        game.submit(game.suggest(seat, style).unwrap()).unwrap();
    }
    game
}

/// Nothing but playing on can show that to sow pays better than to glean.
fn farm(question: &str) -> Scenario {
    let rules = format!(
        "enum Work {{ glean, sow }}
        side {{ corn = 0; sown = 0; worked = false; score corn }}
        game {{ repeat 4 {{ play() }}; win most(s in sides: s.corn) }}
        turn play() {{
            for s in sides {{ s.corn += 3 * s.sown; s.sown = 0; s.worked = false }}
            for s in sides {{ {question} }}
        }}
        action pick() {{ needs not me.worked; me.worked = true; me.corn += 1 }}
        action plant() {{ needs not me.worked; me.worked = true; me.sown += 1 }}
        action toil(work: Work) {{ if work == sow {{ me.sown += 1 }} else {{ me.corn += 1 }} }}"
    );
    load_texts(SIDES, &rules).unwrap()
}

#[test]
fn it_gives_up_a_little_now_for_more_later_but_not_in_the_last_turn() {
    for question in
        ["ask s to pick() or plant()", "ask s for orders pick() or plant()", "ask s to toil()"]
    {
        let scenario = farm(question);
        assert_eq!(played(&scenario, 0, 0).outcome().unwrap().points, [10, 4], "{question}");
        assert_eq!(played(&scenario, 0, 1).outcome().unwrap().points, [4, 10], "{question}");
    }
}

#[test]
fn it_says_why_and_steady_does_not() {
    let scenario = farm("ask s to pick() or plant()");
    let game = scenario.start(Setup::playtest(SEED, 0)).unwrap();
    let why = |style| game.advise(game.waiting()[0].0, style).unwrap().1;
    assert_eq!(
        why(expert(&scenario)).unwrap(),
        "This gains less at once than the usual order. Played on 4 times, it scored more than the next best."
    );
    assert_eq!(why(0), None);
}

#[test]
fn it_does_not_play_on_with_a_secret_or_with_the_dice_to_come() {
    // The one is hidden before red is asked, and the other is thrown after.
    for (before, after) in [("sides[2].hidden = d2", ""), ("", "sides[2].hidden = d2")] {
        let rules = format!(
            "enum Call {{ one, two }}
            side {{ secret hidden: 1..2 = 1; called = 0 }}
            game {{ play(); win if reveal(sides[2].hidden) == sides[1].called then sides[1] else sides[2] }}
            turn play() {{ {before}\n ask sides[1] to guess()\n {after} }}
            action guess(call: Call) {{ me.called = if call == one then 1 else 2 }}"
        );
        let scenario = load_texts(SIDES, &rules).unwrap();
        let right =
            (0..100).filter(|&game| played(&scenario, game, 0).outcome().unwrap().kind == 0);
        assert!((35..=65).contains(&right.count()));
    }
}

#[test]
fn it_gives_the_same_legal_order_whatever_it_has_thought_of_before() {
    let folder = library().join("scenarios/starter");
    let (used, fresh) = (load(&folder), load(&folder));
    played(&used, 1, 0);
    let [first, second] = [used, fresh].map(|it| played(&it, 0, 1).metrics());
    assert_eq!(first, second);
}

#[test]
#[ignore = "a game takes seconds, even in an optimised build"]
fn it_beats_steady() {
    let count = std::env::var("GAMES").map_or(100, |count| count.parse::<u64>().unwrap());
    let only = std::env::var("ONLY").unwrap_or_default();
    let mut failures = Vec::new();
    for folder in games() {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let scenario = load(&folder);
        if !format!("{name}$").starts_with(&only) || scenario.about().sides.len() != 2 {
            continue;
        }
        let [mut won, mut lost] = [0, 0];
        // Each throw of the dice is played from both sides.
        for (game, team) in (0..count).map(|nth| (nth / 2, nth as usize % 2)) {
            match played(&scenario, game, team).outcome().unwrap().winners.first() {
                Some(seat) if scenario.about().seats[seat.index()].side.index() == team => won += 1,
                Some(_) => lost += 1,
                None => {}
            }
        }
        let report = format!("{name}: won {won}, lost {lost}, of {count}");
        println!("{report}");
        failures.extend((100 * won < 65 * (won + lost)).then_some(report));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
