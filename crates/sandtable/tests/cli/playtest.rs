//! `playtest`. No test here depends on how the Alamo is balanced.

use serde_json::json;

use crate::desk::{Desk, has, near};

#[test]
fn one_thread_and_two_give_the_same_bytes() {
    let desk = Desk::new();
    for format in ["text", "json", "csv"] {
        let line = format!("playtest alamo --games 4 --seed 1 --format {format}");
        assert_eq!(
            desk.out(&format!("{line} --threads 1")),
            desk.out(&format!("{line} --threads 2"))
        );
    }
}

#[test]
fn slices_join_into_the_full_run() {
    let desk = Desk::new();
    let whole = desk.csv("playtest alamo --games 5 --seed 2");
    let mut joined = desk.csv("playtest alamo --games 2 --seed 2");
    joined.extend(desk.csv("playtest alamo --games 3 --first-game 2 --seed 2").drain(1..));
    assert_eq!(joined, whole);
    assert_ne!(whole[1][2..], whole[2][2..], "games differ from one another");
    assert_ne!(desk.csv("playtest alamo --games 1 --seed 3")[1], whole[1], "and so do seeds");
}

#[test]
fn json_sums_up_the_rows_of_the_csv() {
    let (desk, line) = (Desk::new(), "playtest alamo --games 5 --seed 4");
    let (summary, rows) = (desk.json(line), desk.csv(line));
    for (key, value) in [("format", 1), ("seed", 4), ("games", 5)] {
        assert_eq!(summary[key], value);
    }
    assert_eq!(
        (&summary["scenario"], &rows[0][..2]),
        (&json!("alamo"), &["game", "outcome"].map(String::from)[..])
    );
    for (outcome, count) in summary["outcomes"].as_object().unwrap() {
        assert_eq!(*count, rows.iter().filter(|row| row[1] == *outcome).count());
    }
    assert!(summary["metrics"].as_object().unwrap().keys().eq(&rows[0][2..]));
    for (column, name) in rows[0].iter().enumerate().skip(2) {
        let mut values: Vec<f64> =
            rows[1..].iter().map(|row| row[column].parse().unwrap()).collect();
        values.sort_by(f64::total_cmp);
        let mean = values.iter().sum::<f64>() / 5.0;
        let sd = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 4.0).sqrt();
        let metric = &summary["metrics"][name];
        near(&metric["mean"], mean);
        near(&metric["sd"], sd);
        near(&metric["ci95"][1], mean + 2.7764 * sd / 5_f64.sqrt());
        [("p10", 0), ("p50", 2), ("p90", 4)]
            .iter()
            .for_each(|&(p, at)| near(&metric[p], values[at]));
    }
}

#[test]
fn text_has_outcomes_a_histogram_and_every_metric_with_its_meaning() {
    let desk = Desk::new();
    let ran = desk.run("playtest alamo --games 3 --seed 1");
    has(&ran.out, &["3 games with seed 1.", "texian_minor", "unfinished", "markers games", "█"]);
    for metric in desk.json("list alamo")["metrics"].as_array().unwrap() {
        has(&ran.out, &[metric["name"].as_str().unwrap(), metric["text"].as_str().unwrap()]);
    }
    assert!(
        ran.err.starts_with("Played 3 games in") && ran.err.lines().count() == 1,
        "{}",
        ran.err
    );
}

#[test]
fn unfinished_games_are_counted_in_every_format() {
    let (desk, line) = (Desk::new(), "playtest alamo --games 3 --seed 1 --set turn_limit=2");
    let summary = desk.json(line);
    assert_eq!((&summary["games"], &summary["unfinished"]), (&json!(3), &json!(3)));
    assert_eq!(summary["settings"], json!({ "turn_limit": 2 }));
    assert!(desk.csv(line)[1..].iter().map(|row| &row[1]).eq(["unfinished"; 3]));
    has(
        &desk.out(line),
        &[
            "unfinished 3 100% (43.9% to 100.0%) still going after turn 2",
            "first unfinished: game 0.",
        ],
    );
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_same_games_again() {
    let (desk, line) = (Desk::new(), "playtest alamo --games 1 --set turn_limit=4");
    let first = desk.json(line);
    assert_eq!(desk.json(&format!("{line} --seed {}", first["seed"])), first);
    has(&desk.run(&format!("{line} --format csv")).err, &["The seed is"]);
}

#[test]
fn each_side_can_have_another_bot() {
    let (desk, line) = (Desk::new(), "playtest alamo --games 1 --seed 1 --set turn_limit=6");
    let usual = desk.json(line);
    for side in ["texian", "mexican"] {
        let changed = desk.json(&format!("{line} --bots {side}=random"));
        assert_eq!(changed["bots"][side], "random");
        assert_ne!(changed["metrics"], usual["metrics"]);
    }
}

#[test]
fn editing_a_copy_changes_the_game_with_no_rebuild() {
    let (desk, flags) = (Desk::with_copy(), "--games 1 --seed 1 --set turn_limit=8");
    let metrics = |scenario| desk.json(&format!("playtest {scenario} {flags}"))["metrics"].clone();
    assert_eq!(metrics("mine"), metrics("alamo"));
    assert_eq!(metrics("mine/scenario.toml"), metrics("alamo"));
    assert_ne!(metrics("mine")["kills.musket"]["mean"], 0.0);
    desk.edit("mine/rules.dice", "firers of d6", "0 of d6");
    assert_eq!(metrics("mine")["kills.musket"]["mean"], 0.0);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let desk = Desk::new();
    desk.refuses("playtest almo", &["did you mean `alamo`?"]);
    desk.refuses("playtest team_fire", &["`team_fire` is not a scenario"]);
    desk.refuses("playtest alamo --bots texan=random", &["no side called `texan`", "`texian`?"]);
    desk.refuses("playtest alamo --bots mexican=randon", &["no mexican bot", "`random`?"]);
    desk.refuses("playtest alamo --bots mexican=genius", &["the choices are", "`random`"]);
}

#[test]
fn a_misspelt_or_out_of_range_setting_names_the_file_the_place_and_the_cause() {
    let desk = Desk::with_copy();
    let place = format!(
        "mine/rules.dice:{}:",
        desk.edit("mine/rules.dice", "const garrison", "const garrison")
    );
    desk.refuses(
        "playtest mine --set garison=150",
        &[&place, "no setting called `garison`", "`garrison`?"],
    );
    desk.refuses("playtest mine --set garrison=5", &[&place, "`garrison` must be from"]);
    desk.refuses("playtest alamo --set garrison=many", &["alamo/rules.dice:", "a whole number"]);
}

#[test]
fn a_broken_scenario_file_names_the_file_the_place_and_the_cause() {
    for (file, old, new, cause) in [
        ("mine/scenario.toml", "\ntitle =", "\ntitel =", "did you mean `title`?"),
        ("mine/scenario.toml", "\ngame = \"alamo\"", "\ngame = \"alamo", "no closing quote"),
        (
            "mine/rules.dice",
            "\n    let shots = firers",
            "\n    let shots = firrs",
            "did you mean `firers`?",
        ),
    ] {
        let desk = Desk::with_copy();
        let place = format!("{file}:{}:", desk.edit(file, old, new) + 1);
        for command in ["playtest", "replay", "check", "list"] {
            desk.refuses(&format!("{command} mine"), &[&place, cause]);
        }
    }
}

#[test]
fn a_flag_that_nobody_can_reach_names_the_file_the_place_and_the_cause() {
    let (desk, file) = (Desk::with_copy(), "mine/scenario.toml");
    let tower =
        "{ name = 'the tower', level = 'top', ladders = false, shape = [[10, 10], [12, 12]] },";
    desk.edit(file, "\nwalls = [", "\nwalls = [{ shape = [[10, 10], [12, 12]] },");
    desk.edit(file, "\nareas = [", &format!("\nareas = [{tower}"));
    let flag = "\nflags = [{ name = 'the high flag', at = [11, 11], level = 'top' },";
    let place = format!("{file}:{}:", desk.edit(file, "\nflags = [", flag) + 1);
    for command in ["playtest", "check"] {
        desk.refuses(&format!("{command} mine"), &[&place, "nobody can reach the high flag"]);
    }
}

#[test]
fn a_rule_that_fails_in_play_names_the_rule_the_seed_and_the_game() {
    let desk = Desk::with_copy();
    let broken = "require false, \"the columns will not march\"\n    return column_move_dice";
    let place = format!(
        "mine/rules.dice:{}:",
        desk.edit("mine/rules.dice", "return column_move_dice", broken)
    );
    let says = [&*place, "the columns will not march", "game 6 of seed 9"];
    desk.refuses("playtest mine --seed 9 --first-game 6", &says);
    desk.refuses("replay mine --seed 9 --game 6 --format json", &says);

    let replay = desk.run("replay mine --seed 9 --game 6");
    assert_eq!(replay.status, Some(1));
    has(&replay.out, &["Setting up"]);
    has(&replay.err, &says);
}

#[test]
fn a_pace_turns_moves_and_throws_into_minutes() {
    let timing =
        Desk::new().json("playtest starter --games 3 --seed 1 --pace 6,30")["timing"].clone();
    let [moved, thrown, minutes] =
        ["figures_moved", "throws", "minutes"].map(|it| timing[it].as_f64().unwrap());
    // Each side sets down 29 figures, and they move again.
    assert!(moved > 116.0 && thrown > 5.0, "{timing}");
    assert!((minutes - (moved / 10.0 + thrown / 2.0)).abs() < 1e-6, "{timing}");
}
