//! `compare`, `sweep`, `--report` and Ctrl-C. The statistics are tested in the playtest crate.

use serde_json::json;

use crate::desk::{Desk, has, near};

const SHORT: &str = "--games 3 --seed 1 --set turn_limit=4";

#[test]
fn a_comparison_is_two_playtests_and_their_difference() {
    let desk = Desk::new();
    let compared = desk.json(&format!("compare alamo garrison=100 --set garrison=150 {SHORT}"));
    for (run, garrison) in [("baseline", 150), ("variant", 100)] {
        let mut alone = desk.json(&format!("playtest alamo --set garrison={garrison} {SHORT}"));
        alone
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["measure", "findings", "warnings"].contains(&&**key));
        assert_eq!(compared[run], alone);
    }
    for metric in compared["baseline"]["metrics"].as_object().unwrap().keys() {
        let mean = |run: &str| compared[run]["metrics"][metric]["mean"].as_f64().unwrap();
        near(&compared["difference"][metric]["mean"], mean("variant") - mean("baseline"));
    }
    for outcome in ["texian_major", "unfinished"] {
        assert_eq!(compared["difference"][outcome]["mean"], 0.0);
    }
}

#[test]
fn an_edited_folder_may_be_the_variant_even_with_other_seats() {
    let (desk, line) = (Desk::with_copy(), format!("compare alamo mine {SHORT}"));
    has(
        &desk.out(&line),
        &[
            "Nothing changed: with the rules in “mine”,",
            "the same as the baseline's",
            "6 of 6 games were unfinished",
        ],
    );

    let seats = desk.json("list mine")["seats"].clone();
    let column = seats.as_array().unwrap().last().unwrap()["name"].as_str().unwrap();
    desk.edit("mine/scenario.toml", &format!("key = \"{column}\""), "key = \"renamed\"");
    desk.edit("mine/rules.dice", "firers of d6", "0 of d6");
    let compared = desk.json(&format!("{line} --report r.html"));
    let edits = [
        "1 line edited in rules.dice and 1 line edited in scenario.toml",
        "<ins><code>let shots = 0 of d6",
    ];
    has(&desk.read("r.html"), &edits);
    assert!(compared["difference"]["kills.musket"]["mean"].as_f64().unwrap() < 0.0);
    assert!(compared["difference"]["vp.renamed"].is_null());
    has(&compared["warnings"].to_string(), &["only the variant has markers.renamed"]);
}

#[test]
fn across_bots_tries_each_style_of_a_side_that_is_not_named() {
    let desk = Desk::new();
    let flags = "--across-bots --bots mexican=rush --games 1 --seed 1 --set turn_limit=1";
    let rows = desk.csv(&format!("compare alamo musket_range=8 {flags}"));
    let bots: Vec<_> = rows.iter().filter(|row| row[0] == "markers").map(|row| &row[10]).collect();
    let styles = desk.json("list alamo")["sides"][0]["bots"].clone();
    let styles = styles.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let expected =
        styles.filter(|&it| it != "random").map(|it| format!("texian={it},mexican=rush"));
    assert_eq!(bots, expected.collect::<Vec<_>>().iter().collect::<Vec<_>>());
}

#[test]
fn a_sweep_gives_its_points_and_its_target_in_every_format() {
    let desk = Desk::new();
    let line = "sweep alamo turn_limit=1..3:2,2 --target turns=2.9 --games 2 --seed 1";
    let swept = desk.json(line);
    assert_eq!((&swept["setting"], &swept["settings"]), (&json!("turn_limit"), &json!({})));
    for (point, value) in swept["points"].as_array().unwrap().iter().zip([1, 3, 2]) {
        assert_eq!((&point["value"], &point["result"]["unfinished"]), (&json!(value), &json!(2)));
        near(&point["result"]["metrics"]["turns"]["mean"], value.into());
    }
    assert_eq!(swept["target"]["nearest"]["value"], 3);
    assert_eq!(swept["target"]["confirmation"]["result"]["seed"], 2);
    let rows: Vec<_> = desk.csv(line).iter().map(|row| row[..5].join(" ")).collect();
    assert_eq!(rows[0], "turn_limit seed games unfinished target");
    assert_eq!(rows[1..], ["1 1 2 2 ", "3 1 2 2 nearest", "2 1 2 2 ", "3 2 2 2 confirmation"]);
    has(
        &desk.out(line),
        &["is turn_limit=3", "2 fresh games", "100% confirmation", "3 3 3 to 3 +2 +2 to +2 0%"],
    );
}

#[test]
fn every_built_in_scenario_has_a_report_whose_commands_replay_its_games() {
    let desk = Desk::new();
    let listed = desk.json("list")["built_in"].clone();
    let scenarios = listed.as_array().unwrap().iter().filter(|it| it["kind"] == "scenario");
    for name in
        scenarios.map(|it| it["name"].as_str().unwrap()).filter(|it| !it.ends_with("-tally"))
    {
        let result = desk.json(&format!("playtest {name} --games 2 --seed 3 --report r.html"));
        let page = desk.read("r.html").replace("&quot;", "\"");
        has(&page, &["How games end", "Rules in play", "class=\"map\"", "Games to replay"]);
        assert!(!page.contains("NaN") && !page.contains("<script"), "{name}");
        assert_eq!(page.contains("Games won"), !result["wins"].is_null(), "{name}");
        has(&page, &[result["scope"].as_str().unwrap_or_default()]);

        let (_, typical) = page.split_once("class=\"command\">sandtable ").unwrap();
        let replayed = desk.json(typical.split('<').next().unwrap());
        let (metric, statistics) = result["metrics"].as_object().unwrap().iter().next().unwrap();
        assert_eq!(replayed["metrics"][metric], statistics["p50"], "{name}");
    }
}

#[test]
fn each_game_has_reports_of_comparisons_and_sweeps_that_lead_with_what_matters_in_it() {
    let desk = Desk::new();
    for (scenario, change, values, measure) in [
        ("alamo --set turn_limit=4", "musket_range=8", "musket_range=4,8", "markers"),
        ("tma6-musket --set turn_limit=4", "platoon_bonus=3", "platoon_bonus=0,3", "red"),
        ("mission-1", "patrol_move=6", "patrol_move=6,12", "forward_margin"),
    ] {
        for (command, words, own) in
            [("compare", change, "What changed"), ("sweep", values, "Point by point")]
        {
            let line = format!("{command} {scenario} {words} --games 2 --seed 1 --report r.html");
            assert_eq!(desk.json(&line)["measure"], measure);
            let page = desk.read("r.html");
            has(
                &page,
                &[
                    own,
                    "Seat by seat",
                    "class=\"map\"",
                    "Rules in play",
                    &format!("--set {change}"),
                ],
            );
            assert!(!page.contains("NaN"), "{line}");
        }
    }
}

#[test]
fn a_reports_command_carries_the_folder_the_settings_and_the_bots() {
    let desk = Desk::new();
    desk.out("new alamo 'my fort'");
    let flags = format!("--bots texian=random --report r.html {SHORT}");
    let compared = desk.json(&format!("compare alamo 'my fort' garrison=99 {flags}"));
    let page = desk.read("r.html").replace("&quot;", "\"");
    let (_, last) = page.rsplit_once("class=\"command\">sandtable ").unwrap();
    let replayed = desk.json(last.split('<').next().unwrap());
    for field in ["scenario", "seed", "settings", "bots"] {
        assert_eq!(replayed[field], compared["variant"][field]);
    }
}

#[test]
fn a_slip_is_refused_before_any_game_is_played() {
    let desk = Desk::with_copy();
    let rules = desk.read("mine/rules.dice");
    for (line, says) in [
        ("compare alamo garison=150", "did you mean `garrison`?"),
        ("compare alamo garrison=150,200", "use `sandtable sweep`"),
        ("compare alamo garrison = 150", "with no spaces"),
        ("compare alamo nowhere", "no built-in scenario or folder called `nowhere`"),
        ("sweep alamo garrison", "`range=6,8,12`"),
        ("sweep alamo garrison=5,100", "`garrison` must be from"),
        ("sweep alamo garrison=100,200 --target marker=60", "did you mean `markers`?"),
        ("compare alamo garrison=150 --measure marker", "did you mean `markers`?"),
        ("playtest alamo --report mine/rules.dice", "is not an .html file"),
        ("playtest alamo --report report.pdf", "call it report.html"),
        ("playtest alamo --report nowhere/report.html", "cannot be written"),
    ] {
        desk.refuses(&format!("{line} --games 100000000"), &[says]);
    }
    assert_eq!(desk.read("mine/rules.dice"), rules);
}

/// The seed is reported once Ctrl-C would be heard, so there is no need to guess when to send it.
#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_results_so_far_marked_as_partial() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut command = Command::new(crate::desk::BINARY);
    command.args("playtest alamo --games 100000000 --format csv --report".split(' '));
    command.arg(desk.path("r.html")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut remarks = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    has(&remarks.next().unwrap(), &["The seed is"]);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let rows = String::from_utf8(output.stdout).unwrap();
    assert!(rows.lines().next().unwrap().ends_with(",partial"), "{rows}");
    let stopped = format!("stopped after {} of 100,000,000 games", rows.lines().count() - 1);
    has(&remarks.collect::<Vec<_>>().join(" "), &[&stopped]);
    has(&desk.read("r.html"), &[&stopped]);
}
