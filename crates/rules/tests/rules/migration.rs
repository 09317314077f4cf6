//! Games of Throw Me a 6 in state format 1: one stopped at each kind of question, and some amid real dice.
//!
//! Each line of the data has a saved game, its table, the order that was given next, the faces that were
//! thrown for it, and the table after that. All were written by the version that had that format.

use sandtable_engine::scene::Symbol;
use sandtable_engine::{Act, Order, Play, Scenario, Viewer};
use serde::Deserialize;

use crate::folders::{library, load, read};

#[derive(Deserialize)]
struct Kept {
    scenario: String,
    what: String,
    saved: String,
    before: Vec<String>,
    acts: Vec<Act>,
    dice: Vec<(String, Vec<u64>)>,
    /// Saved again with half of the dice typed in, and once the game was over.
    halfway: Option<String>,
    ended: Option<String>,
    after: Vec<String>,
}

fn kept() -> impl Iterator<Item = (Scenario, Kept)> {
    include_str!("../data/tma6-state1.jsonl").lines().map(|line| {
        let kept: Kept = serde_json::from_str(line).unwrap();
        (
            load(&library().join(format!(
                "../crates/sandtable/tests/kept/scenarios/{}-format1",
                kept.scenario
            ))),
            kept,
        )
    })
}

/// Lengths may be rounded another way, by a few thousandths of an inch.
fn has_table(scenario: &Scenario, game: &dyn Play, table: &[String], what: &str) {
    let numbers = |text: &str| {
        Vec::from_iter(
            text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<i32>().ok()),
        )
    };
    let mut pieces = game.scene(Viewer::Umpire).pieces;
    assert_eq!(pieces.len(), table.iter().filter(|it| it.contains(" at [")).count(), "{what}");
    pieces.retain(|it| !matches!(it.symbol, Symbol::General | Symbol::Caster));
    for (name, place) in
        table.iter().filter(|it| it.contains(" facing ")).filter_map(|it| it.split_once(" at "))
    {
        let [x, y, facing, width, _] = numbers(place)[..] else { panic!("{place}") };
        let is_there = pieces.iter().any(|it| {
            let is_near =
                it.at.point.x.as_mils().abs_diff(x).max(it.at.point.y.as_mils().abs_diff(y)) <= 3;
            let is_alike = (it.facing.map(i64::from), it.width.as_mils())
                == (Some(facing.into()), 1000 * width);
            is_near && is_alike && format!("{} {}", it.seat.0, it.name).starts_with(name)
        });
        assert!(is_there, "{what}: {name} is not at {place}");
    }
    let metrics = Vec::from_iter(
        scenario
            .about()
            .metrics
            .iter()
            .zip(game.metrics())
            .map(|(it, value)| format!("{} {value}", it.key)),
    );
    for metric in table.iter().filter(|it| it.split(' ').count() == 2) {
        assert!(metrics.contains(metric), "{what}: {metric} is not among {metrics:?}");
    }
    let outcome = game.outcome().map(|it| &scenario.about().outcomes[it.kind].key);
    let asked = format!(
        "asks {:?} in turn {}; {outcome:?}",
        game.waiting().first().map(|it| it.0),
        game.stage().turn
    );
    assert!(table.contains(&asked), "{what}: {asked}");
}

fn throw(game: &mut dyn Play, dice: &[(String, Vec<u64>)]) {
    let mut dice = dice.to_vec();
    while let Some(wanted) = game.dice_wanted().first().cloned() {
        let roll = format!("{} {} {:?}", wanted.seat.0, wanted.roll, wanted.args);
        let at = dice
            .iter()
            .position(|it| it.0 == roll)
            .unwrap_or_else(|| panic!("{roll} was not thrown"));
        game.enter_dice(wanted.id, &dice.remove(at).1).unwrap();
    }
    assert_eq!(dice, []);
}

fn play_out(game: &mut dyn Play) {
    while let Some(&(seat, _)) = game.waiting().first() {
        game.submit(game.suggest(seat, 0).unwrap()).unwrap();
    }
    assert!(game.outcome().is_some());
}

#[test]
fn a_game_opens_as_it_stood_at_each_question_and_the_same_order_and_dice_do_the_same() {
    let mut kinds = Vec::new();
    for (scenario, kept) in kept() {
        let mut game = scenario.resume(&kept.saved).unwrap();
        has_table(&scenario, &*game, &kept.before, &kept.what);
        has_table(&scenario, &*scenario.resume(&game.save()).unwrap(), &kept.before, &kept.what);
        let (seat, prompt) = game.waiting()[0];
        game.submit(Order { seat, prompt, acts: kept.acts }).unwrap();
        throw(&mut *game, &kept.dice);
        has_table(&scenario, &*game, &kept.after, &kept.what);
        if let Some(ended) = &kept.ended {
            has_table(&scenario, &*scenario.resume(ended).unwrap(), &kept.after, "over");
        }
        game.set_real_dice(&[]);
        play_out(&mut *game);
        kinds.push(kept.what);
    }
    for kind in [
        "orders in magic",
        "in movement",
        "in second_move",
        "in shooting",
        "charged",
        "retreating",
        "pursuing",
        "end",
    ] {
        assert!(kinds.iter().any(|it| it.contains(kind)), "{kind}");
    }
}

#[test]
fn a_question_stays_open_though_the_text_would_find_nothing_to_choose() {
    for (scenario, kept) in kept() {
        let asked = scenario.resume(&kept.saved).unwrap().waiting();
        // Nobody may fire, cast or sway a retreat.
        let mut saved: serde_json::Value = serde_json::from_str(&kept.saved).unwrap();
        let battle = &mut saved["state"]["open"];
        for (pieces, field) in [("units", "fired"), ("leaders", "gone")] {
            for piece in battle[pieces].as_array_mut().unwrap() {
                piece[field] = true.into();
            }
        }
        let opened = scenario.resume(&saved.to_string()).expect(&kept.what);
        let mut game = scenario.resume(&opened.save()).expect(&kept.what);
        assert_eq!(game.waiting(), asked, "{}", kept.what);
        game.set_real_dice(&[]);
        play_out(&mut *game);
    }
}

#[test]
fn a_game_in_the_middle_of_real_dice_keeps_those_that_were_typed_in() {
    let halted = Vec::from_iter(kept().filter(|it| it.1.halfway.is_some()));
    assert!(halted.len() > 1);
    for (scenario, kept) in halted {
        let mut game = scenario.resume(kept.halfway.as_ref().unwrap()).unwrap();
        throw(&mut *game, &kept.dice[kept.dice.len() / 2..]);
        has_table(&scenario, &*game, &kept.after, &kept.what);
    }
}

#[test]
fn a_migrated_game_keeps_the_text_that_it_was_opened_with() {
    let (scenario, kept) = kept().next().unwrap();
    let saved = scenario.resume(&kept.saved).unwrap().save();
    let folder = library()
        .join(format!("../crates/sandtable/tests/kept/scenarios/{}-format1", kept.scenario));
    let text = read(&library().join("scenarios/tma6/rules.dice"));
    let later = sandtable_text::Source::new(
        "tma6",
        format!("# Every place in this is further on.\n{text}"),
    );
    let rules = sandtable_text::Source::new("rules.dice", read(&folder.join("rules.dice")))
        .using([("games.tma6".to_owned(), later)]);
    let file = sandtable_text::Source::new("scenario.toml", read(&folder.join("scenario.toml")));
    let later =
        sandtable_rules::load(sandtable_engine::ScenarioFile::new(file).unwrap(), &rules, &[])
            .unwrap();
    has_table(&later, &*later.resume(&saved).unwrap(), &kept.before, "later");
}

#[test]
fn a_damaged_game_is_refused_and_an_old_order_cannot_move_the_enemy() {
    let (scenario, kept) = kept().find(|it| it.1.what == "orders in movement").unwrap();
    for (sound, damaged) in [
        ("\"units\":[{", "\"units\":[],\"x\":[{"),
        ("\"active\":", "\"active\":9"),
        ("\"hits\":0", "\"hits\":\"x\""),
    ] {
        assert!(scenario.resume(&kept.saved.replacen(sound, damaged, 1)).is_err(), "{damaged}");
    }
    let mut game = scenario.resume(&kept.saved).unwrap();
    let (seat, prompt) = game.waiting()[0];
    let enemy = if seat.0 == 0 { 12 } else { 2 };
    let acts =
        format!(r#"[{{"act":"target","pieces":[{enemy}],"target":{{"piece":{}}}}}]"#, 14 - enemy);
    assert!(
        game.submit(Order { seat, prompt, acts: serde_json::from_str(&acts).unwrap() }).is_err()
    );
}
