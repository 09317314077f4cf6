//! `odds` for ranges, lists and several targets.

use serde_json::{Value, json};

use crate::desk::{has, near};
use crate::odds::desk;

fn each(answer: &Value, pointer: &str) -> Value {
    answer["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.pointer(pointer).unwrap().clone())
        .collect()
}

#[test]
fn ranges_steps_lists_and_open_ends_give_their_values_in_order() {
    for (text, values) in [
        ("2..4", json!([2, 3, 4])),
        ("0..10:4", json!([0, 4, 8])),
        ("3,1,5..6", json!([3, 1, 5, 6])),
        ("..1", json!([0, 1])),
        ("19..", json!([19, 20])),
        ("..:10", json!([0, 10, 20])),
        ("2..2", json!([2])),
        ("2...3", json!([2, 3])),
        ("2…3", json!([2, 3])),
    ] {
        let answer = desk().json(&format!("odds x.dice:volley firers={text}"));
        assert_eq!(each(&answer, "/arguments/firers"), values, "{text}");
    }
    let answer = desk().json("odds alamo.musket firers=1 quality=texian.. scrum=..");
    assert_eq!(
        each(&answer, "/arguments/quality"),
        json!(["texian", "texian", "mexican", "mexican"])
    );
    assert_eq!(each(&answer, "/arguments/scrum"), json!([false, true, false, true]));
}

#[test]
fn the_last_list_runs_across_and_the_others_down() {
    has(
        &desk().out("odds alamo.musket firers=3,6 quality=texian,mexican"),
        &[
            "alamo.musket scrum=false",
            "Mean kills firers quality=texian quality=mexican 3 1.500 1.000 6 3.000 2.000",
            "Mean friendly: 0 throughout.",
        ],
    );
    has(
        &desk().out("odds pool_and_save dice=6,12 needs=4,6 save=4,7"),
        &["Mean unsaved dice needs save=4 save=7 6 4 1.500 3.000 6 6 0.500 1.000 12 4 3.000 6.000"],
    );
}

#[test]
fn a_condition_puts_its_chance_in_place_of_the_means() {
    let (desk, line) = (desk(), "odds alamo.musket firers=2..4 --chance 'kills >= 3' --exact");
    let text = desk.out(line);
    has(&text, &["Chance that kills >= 3", "2 (0) 0%", "3 (1/8) 12.50%", "4 (5/16) 31.25%"]);
    assert!(!text.contains("Mean"));
    assert_eq!(each(&desk.json(line), "/chance/p"), json!([0.0, 0.125, 0.3125]));
}

#[test]
fn an_enum_gets_the_chance_of_each_value() {
    let (desk, line) = (desk(), "odds alamo.melee texian_bonus=0,6 --exact");
    has(&desk.out(line), &["Chance that result is draw texian_bonus 0 (1/6) 16.67%", "6 (0) 0%"]);
    let csv = desk.csv(line);
    let column = csv[0].iter().position(|name| name == "p.draw").unwrap();
    assert_eq!(csv[2][column..column + 3], ["0.0", "0", "1"]);
}

#[test]
fn csv_has_a_row_for_each_cell_and_no_column_twice() {
    let desk = desk();
    desk.write("odd.dice", "roll main(mean: 0..9, cut: bool = false) { return mean }");
    assert_eq!(
        desk.out("odds odd.dice mean=1,2 --format csv"),
        "roll,argument.mean,argument.cut,mean,sd,cut\n\
         odd.dice:main,1,false,1.0,0.0,0.0\nodd.dice:main,2,false,2.0,0.0,0.0\n"
    );
}

#[test]
fn bad_ranges_are_refused_with_the_cause() {
    let desk = desk();
    for (args, says) in [
        ("firers=5..2", "runs backwards"),
        ("firers=1..5:0", "the step in `1..5:0`"),
        ("firers=1..21", "must be from 0 to 20"),
        ("firers=1,,2", "has a gap in it"),
        ("firers=2-4", "a range is written `2..4`"),
        ("firers=1,2-4", "a range is written `2..4`"),
        ("firer=1..3", "did you mean `firers`?"),
        ("firers=1..3 firers=4", "given twice"),
    ] {
        desk.refuses(&format!("odds x.dice:volley {args}"), &[says]);
    }
    desk.write("wide.dice", "roll main(a: 0..9000000000000000000, b: 0..200 = 0) { return a }");
    desk.refuses("odds wide.dice a=..", &["10,000 cells"]);
    desk.refuses("odds wide.dice a=1..200 b=..", &["10,000 cells"]);
}

#[test]
fn a_cell_that_fails_is_named() {
    desk().refuses("odds firepower distance=2..5", &["out of range", "range=3 distance=4"]);
}

#[test]
fn targets_are_set_side_by_side() {
    let desk = desk();
    has(
        &desk.out("odds 2d6 d12 --chance 'result >= 10'"),
        &[
            "A: 2d6",
            "B: d12",
            "result A chance at least B chance at least 1 0% 100% 8.33% 100%",
            "B: Mean 6.500",
            "A: The chance that result >= 10 is 16.67%. B: The chance that result >= 10 is 25.00%.",
        ],
    );
    assert_eq!(each(&desk.json("odds 2d6 'd6==1'"), "/target"), json!(["2d6", "d6==1"]));
    let csv = desk.csv("odds -d2 x.dice:volley firers=0");
    assert_eq!(csv[0], ["roll", "field", "value", "p", "at_least", "at_most", "cut"]);
    assert_eq!(csv[1][..4], ["'-d2", "value", "-2", "0.5"]);
    assert_eq!(csv[3][..4], ["x.dice:volley firers=0", "value", "0", "1.0"]);
}

#[test]
fn arguments_go_to_the_target_before_them_and_settings_to_those_that_have_them() {
    let answer = desk().json("odds x.dice:volley firers=3 d6 x.dice:volley firers=6 --set needs=4");
    for (mean, expected) in each(&answer, "/mean").as_array().unwrap().iter().zip([1.5, 3.5, 3.0]) {
        near(mean, expected);
    }
    desk().refuses("odds d6 x.dice:volley --set need=4", &["did you mean `needs`?"]);
    desk().refuses("odds d6 d8 --set needs=4", &["an expression has no const"]);
}

#[test]
fn fields_are_compared_by_name_or_else_the_first_of_each() {
    has(&desk().out("odds hit_and_kill formation_fire"), &["kills A chance at least B chance"]);
    has(&desk().out("odds broadside formation_fire"), &["hits / kills A chance at least B chance"]);
    has(&desk().out("odds broadside d3"), &["hits A chance at least B chance"]);
}

#[test]
fn grids_with_the_same_rows_share_a_table() {
    has(
        &desk().out("odds broadside gunnery=3,6 firepower firepower=3,6 --set needs=4"),
        &["Mean hits gunnery / firepower A B 3 1.500 1.500 6 3.000 3.000"],
    );
}

#[test]
fn a_target_that_does_not_vary_runs_down_the_table_beside_one_that_does() {
    let text = desk().out("odds d3 broadside gunnery=3,6 firepower firepower=3");
    has(&text, &["Mean hits gunnery A B C 3 2.000 1.000 1.000 6 2.000 2.000 1.000"]);
    assert_eq!(text.matches("Mean").count(), 1);
}

#[test]
fn a_chart_joins_evenly_spaced_numbers_and_nothing_else() {
    let desk = desk();
    desk.out("odds alamo.musket firers=1..5 quality=texian,mexican --svg even.svg");
    assert_eq!(desk.read("even.svg").matches("<polyline").count(), 2);
    has(&desk.words_in("even.svg").join("|"), &["|Mean kills|", "|quality=mexican|", "|firers"]);
    desk.out("odds alamo.musket firers=1,2,5 --svg uneven.svg");
    assert_eq!(desk.read("uneven.svg").matches("<rect class").count(), 3);
}
