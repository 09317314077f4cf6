//! `odds` for one roll.

use serde_json::json;

use crate::desk::{Desk, has, near};

const RULES: &str = "
const needs: 1..6 = 5
enum Nerve { flees, holds }
## Each firer throws a die.
roll volley(firers: 0..20 = 2) { return count(firers of d6, needs+) }
roll mixed() {
    let die = d2
    return { p: die, brave: die == 2, nerve: if die == 2 then holds else flees }
}
roll morale() { return pick(holds, holds, flees) }
";

pub(crate) fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("x.dice", RULES);
    desk
}

#[test]
fn text_has_chances_running_totals_bars_and_the_mean() {
    has(
        &Desk::new().out("odds 2d6 --exact"),
        &[
            "The total of 2 6-sided dice.",
            "result chance exactly at least at most",
            "2 2.78% 1/36 100% 2.78% █████▍ 3",
            "7 16.67% 1/6 58.33% 58.33% ████████████████████████████████ 8",
            "Mean 7.000 (exactly 7), standard deviation 2.415.",
        ],
    );
}

#[test]
fn comparing_a_total_says_so_and_points_to_counting() {
    has(&Desk::new().out("odds '3d6>=4'"), &["the total of 3", "`3d6cs>=4`", "true 99.54%"]);
}

#[test]
fn json_has_the_promised_shape() {
    let answer = Desk::new().json("odds 'max(d2, d2) - 1' --exact");
    let outcomes = json!([
        { "value": 0, "p": 0.25, "weight": "1" },
        { "value": 1, "p": 0.75, "weight": "3" },
    ]);
    assert_eq!((&answer["format"], &answer["outcomes"]), (&json!(1), &outcomes));
    assert_eq!((&answer["denominator"], &answer["cut"]), (&json!("4"), &json!(0.0)));
    near(&answer["mean"], 0.75);
    near(&answer["sd"], 0.1875_f64.sqrt());

    let floats = Desk::new().json("odds d2");
    assert_eq!(floats["outcomes"][0], json!({ "value": 1, "p": 0.5 }));
    assert!(floats.get("denominator").is_none());
}

#[test]
fn truths_enums_and_records_keep_their_kinds_in_json() {
    let record = desk().json("odds x.dice:mixed");
    assert_eq!(record["outcomes"][0]["value"], json!({ "p": 1, "brave": false, "nerve": "flees" }));
    assert_eq!(record["mean"], json!({ "p": 1.5, "brave": 0.5, "nerve": null }));
    assert_eq!(record["sd"], json!({ "p": 0.5, "brave": 0.5, "nerve": null }));
    let nerve = desk().json("odds x.dice:morale");
    assert_eq!((&nerve["outcomes"][1]["value"], &nerve["mean"]), (&json!("holds"), &json!(null)));
}

#[test]
fn text_shows_each_field_on_its_own() {
    let text = desk().out("odds x.dice:mixed");
    has(&text, &["p chance at least", "brave chance false 50.00%", "holds 50.00% 50.00% 100%"]);
    assert_eq!(text.matches("Mean").count(), 1, "only a number has a mean");
}

#[test]
fn csv_has_a_row_for_each_outcome() {
    assert_eq!(
        desk().out("odds -d2 --exact --format csv"),
        "value,p,at_least,at_most,weight,denominator,cut\n-2,0.5,1.0,0.5,1,2,0.0\n-1,0.5,0.5,1.0,1,2,0.0\n"
    );
    assert_eq!(
        desk().out("odds x.dice:mixed --format csv"),
        "value.p,brave,nerve,p,cut\n1,false,flees,0.5,0.0\n2,true,holds,0.5,0.0\n"
    );
}

#[test]
fn text_folds_a_long_tail_and_reports_the_cut_while_data_holds_everything() {
    let desk = Desk::new();
    has(&desk.out("odds d6!"), &["35 or more <0.01%", "The outcomes have no end", "--tail"]);
    let answer = desk.json("odds d6!");
    let (outcomes, cut) = (answer["outcomes"].as_array().unwrap(), answer["cut"].as_f64().unwrap());
    assert!(outcomes.len() > 70 && cut > 0.0 && cut < 1e-12);
    assert_eq!(desk.csv("odds d6!").len(), outcomes.len() + 1);
}

#[test]
fn the_tail_moves_the_cut_and_nothing_is_rescaled() {
    let answer = Desk::new().json("odds d6! --tail 0.01 --exact");
    let cut = answer["cut"].as_f64().unwrap();
    assert!(cut > 1e-9 && cut < 0.01, "{cut}");
    let number = |text: &serde_json::Value| text.as_str().unwrap().parse::<f64>().unwrap();
    let weight: f64 =
        answer["outcomes"].as_array().unwrap().iter().map(|it| number(&it["weight"])).sum();
    near(&answer["cut"], 1.0 - weight / number(&answer["denominator"]));
    assert!(!Desk::new().out("odds d6! --exact").contains("(exactly"), "a cut mean is not exact");
}

#[test]
fn a_wide_spread_is_shown_in_bands() {
    let text = Desk::new().out("odds d1000");
    has(&text, &["50 to 99 5.00% 95.10% 9.90%"]);
    assert!(text.lines().count() < 50);
}

#[test]
fn fractions_too_long_to_read_are_left_to_json() {
    let desk = Desk::new();
    has(&desk.out("odds 100d6 --exact"), &["or less", "Not every fraction fits", "(exactly 350)"]);
    has(&desk.out("odds 'count(100d6, 5+)' --exact"), &["Not every fraction fits"]);
    assert!(!desk.out("odds 100d6").contains("fraction"));
    assert_eq!(desk.json("odds 100d6 --exact")["outcomes"].as_array().unwrap().len(), 501);
}

#[test]
fn a_condition_gets_its_chance_in_every_format() {
    let (desk, line) = (desk(), "odds x.dice:volley firers=3 --chance 'result >= 2' --exact");
    has(&desk.out(line), &["The chance that result >= 2 is 25.93% (exactly 7/27)."]);
    near(&desk.json(line)["chance"]["p"], 7.0 / 27.0);
    let csv = desk.csv(line);
    let column = csv[0].iter().position(|name| name == "chance.numerator").unwrap();
    assert_eq!(csv[1][column..column + 2], ["7", "27"]);
    has(&desk.out("odds 4d6 --chance '-result == -24'"), &["about 1 in 1,296"]);
    desk.refuses("odds x.dice:mixed --chance 'bravo'", &["bravo", "did you mean `brave`?"]);
}

#[test]
fn a_bare_test_is_of_the_result_or_of_its_only_field() {
    let desk = Desk::new();
    for test in ["10+", "'>= 10'", "'>9'", "\"'result>9'\""] {
        near(&desk.json(&format!("odds 2d6 --chance {test}"))["chance"]["p"], 1.0 / 6.0);
    }
    has(&desk.out("odds broadside gunnery=2 --chance 2+"), &["that hits >= 2 is 11.11%"]);
    desk.refuses("odds 2d6 --chance 'total > 9'", &["the outcome is called `result`"]);
    desk.refuses("odds pool_and_save --chance 2+", &["which field", "`hits >= 2`"]);
}

#[test]
fn a_setting_changes_the_roll_and_is_shown() {
    let (desk, line) = (desk(), "odds x.dice:volley firers=6 --set needs=2");
    has(&desk.out(line), &["x.dice:volley firers=6 --set needs=2", "Each firer", "Mean 5.000"]);
    let answer = desk.json(line);
    assert_eq!(
        (&answer["arguments"], &answer["settings"]),
        (&json!({ "firers": 6 }), &json!({ "needs": 2 }))
    );
}

#[test]
fn an_expression_may_begin_with_a_minus_wherever_the_flags_are() {
    let desk = Desk::new();
    near(&desk.json("odds -d6+3")["mean"], -0.5);
    near(&desk.json("odds --exact '-(2d6)' --tail 0.1")["mean"], -7.0);
    near(&desk.json("odds -3")["mean"], -3.0);
    has(&desk.out("odds -- -d4"), &["Mean -2.500"]);
    assert_eq!(desk.json("roll -d1 --seed 1")["value"], -1);
}

#[test]
fn a_file_needs_no_roll_named_if_it_has_one_or_a_main() {
    let desk = desk();
    desk.write("one.dice", "roll only_one() { return d4 }");
    desk.write("Two Rolls.DICE", "roll other() { return 1 }\nroll main() { return d8 }");
    desk.write("notepad.txt", "roll main() { return d10 }");
    desk.write("2d6", "roll main() { return 0 }");
    for (target, mean) in
        [("one.dice", 2.5), ("'Two Rolls.DICE'", 4.5), ("notepad.txt", 5.5), ("2d6", 7.0)]
    {
        near(&desk.json(&format!("odds {target}"))["mean"], mean);
    }
    desk.refuses("odds x.dice", &["more than one roll", "`x.dice:volley`", "`morale`"]);
    desk.write("none.dice", "const a = 1");
    desk.refuses("odds none.dice", &["none.dice has no roll in it"]);
}

#[test]
fn a_roll_of_a_scenario_is_found_built_in_or_in_a_folder() {
    let desk = Desk::with_copy();
    for target in ["alamo.musket", "alamo:musket", "mine:musket", "mine/rules.dice:musket"] {
        near(&desk.json(&format!("odds {target} firers=4 quality=texian"))["mean"]["kills"], 2.0);
    }
    desk.refuses("odds mine.musket", &["write `mine:musket`"]);
}

#[test]
fn slips_get_a_suggestion() {
    let desk = desk();
    for (line, says) in [
        ("alamo.muskit", "did you mean `musket`?"),
        ("alamu.musket", "did you mean `alamo.musket`?"),
        ("musket", "did you mean `alamo.musket`?"),
        ("team_fir", "did you mean `team_fire`?"),
        ("alamo", "`musket`"),
        ("x.dice:voley", "did you mean `volley`?"),
        ("y.dice:volley", "there is no file y.dice"),
        ("x.dice:volley firer=3", "did you mean `firers`?"),
        ("x.dice:volley needs=3", "--set needs=3"),
        ("x.dice:volley firers=21", "must be from 0 to 20"),
        ("x.dice:volley --set need=3", "did you mean `needs`?"),
        ("x.dice:volley --set needs=true", "must be a whole number"),
        ("alamo.musket quality=texan", "did you mean `texian`?"),
        ("2d6 firers=3", "an expression takes no `firers=3`"),
        ("2d6 --set needs=3", "an expression has no const `needs`"),
    ] {
        desk.refuses(&format!("odds {line}"), &[says]);
    }
}

#[test]
fn a_problem_over_the_budget_is_refused_with_the_ways_round_it() {
    let desk = Desk::new();
    desk.refuses("odds 300d6kh150 --budget 0.000001", &["--budget", "sandtable roll"]);
    let error = desk.run("odds d1000000000 --budget 2").err;
    has(&error, &["expression:1:1", "`--budget 20` allows ten times as much"]);
    assert_eq!(error.matches("--budget").count(), 1, "{error}");
    desk.refuses("odds 1000000000d6", &["100,000 dice"]);
    desk.refuses(&format!("odds '{}1{}'", "(".repeat(5000), ")".repeat(5000)), &["200"]);
}

#[test]
fn a_chart_has_a_bar_for_each_outcome() {
    let desk = Desk::new();
    assert_eq!(desk.out("odds '2d6 < 13' --svg a.svg"), desk.out("odds '2d6 < 13'"));
    assert!(desk.words_in("a.svg").contains(&"2d6 < 13".to_owned()));
    desk.out("odds 2d6 --svg a.svg");
    assert_eq!(desk.read("a.svg").matches("<rect class").count(), 11);
    has(&desk.words_in("a.svg").join("|"), &["|16.7%|", "|20%|", "Mean 7.000"]);
}

#[test]
fn a_chart_leaves_a_gap_for_a_number_that_cannot_come_up() {
    let desk = Desk::new();
    desk.out("odds 'pick(1, 2, 4)' --svg a.svg");
    has(&desk.words_in("a.svg").join("|"), &["|33.3%|33.3%|33.3%|1|2|3|4|"]);
}

#[test]
fn a_picture_never_replaces_another_kind_of_file() {
    let desk = desk();
    desk.refuses("odds 2d6 --svg x.dice", &["x.dice is already there"]);
    assert_eq!(desk.read("x.dice"), RULES);
    desk.refuses("odds 2d6 --svg chart.png", &["drawn as SVG", "call it chart.svg"]);
    assert!(!desk.path("chart.png").exists());
    desk.refuses("odds 2d6 --svg no/such/folder.svg", &["no/such/folder.svg cannot be written"]);
}
