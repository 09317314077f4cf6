//! Whatever a designer types is refused with a place, or plays: it never panics or hangs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sandtable_dice::{Diagnostic, Kind};
use sandtable_engine::{Play, PlayError, Scenario, Setup, Viewer};

use crate::helpers::{FORT, MISSION, RULES, SKIRMISH, edited, load, unbounded_rules};

/// Plays so many turns, with each bot in each seat by turns. A fault in the rules ends it.
fn play(scenario: &Scenario, turns: u32) -> Result<Box<dyn Play>, Diagnostic> {
    let (about, mut game) = (scenario.about(), scenario.start(Setup::narrated(1, 0))?);
    let mut orders = 0;
    while let Some(&(seat, _)) = game.waiting().first().filter(|_| game.stage().turn <= turns) {
        orders += 1;
        let styles = about.sides[about.seats[seat.index()].side.index()].styles.len();
        let style = (seat.index() + game.stage().turn as usize / 4) % styles;
        let order = game.suggest(seat, style).unwrap();
        if orders % 7 == 0 {
            game.preview(&order).unwrap();
            game.prompt(seat).unwrap();
        }
        match game.submit(order) {
            Ok(()) => {}
            Err(PlayError::Fault(fault)) => return Err(fault),
            Err(PlayError::Refused(refusal)) => panic!("a bot is refused: {refusal}"),
        }
    }
    game.audit().unwrap();
    game.scene(Viewer::Umpire);
    assert!(game.outcome().is_some() || game.stage().turn > turns, "a dead end");
    scenario.resume(&game.save()).unwrap();
    Ok(game)
}

/// Says whether it played.
#[track_caller]
fn plays_or_is_blamed(
    what: &str,
    turns: u32,
    load: impl Fn() -> Result<Scenario, Diagnostic>,
) -> bool {
    match catch_unwind(AssertUnwindSafe(|| play(&load()?, turns))) {
        Ok(Ok(_)) => true,
        Ok(Err(error)) if error.place().is_some() => false,
        Ok(Err(error)) => panic!("{what} gives an error with no place: {error}"),
        Err(_) => panic!("{what} panics"),
    }
}

fn fort_with(rules: &str, setting: &str) -> Result<Scenario, Diagnostic> {
    load(FORT, rules, &[SKIRMISH, &[setting]].concat())
}

#[test]
fn mission_is_fought_out_with_extreme_forces_and_ranges() {
    let rules = unbounded_rules();
    let extremes: [&[&str]; 5] = [
        &["garrison=3", "tennesseans=0"],
        &["ladders_per_column=0"],
        &["sappers_per_column=0"],
        &["musket_range=0", "cannon_range=0"],
        &["musket_range=20000", "cannon_range=20000", "cannon_arc=360", "loss_reach=20000"],
    ];
    for settings in extremes {
        let scenario = load(MISSION, &rules, &[SKIRMISH, settings].concat()).unwrap();
        let mut game = scenario.start(Setup::playtest(1, 0)).unwrap();
        while let Some(&(seat, _)) = game.waiting().first() {
            assert!(game.stage().turn <= scenario.about().turn_limit, "{settings:?} has no end");
            game.submit(game.suggest(seat, 0).unwrap()).unwrap();
        }
        assert!(game.outcome().is_some(), "{settings:?}");
    }
}

#[test]
fn mission_holds_the_largest_forces() {
    let settings = ["garrison=2000", "units_per_column=20", "sappers_per_column=100"];
    assert!(plays_or_is_blamed("the largest forces", 3, || load(MISSION, RULES, &settings)));
}

#[test]
fn every_setting_at_each_end_of_its_range() {
    let scenario = load(FORT, RULES, &[]).unwrap();
    let mut refused = Vec::new();
    for constant in scenario.program().consts() {
        for value in constant.bounds.map_or(Vec::new(), |(low, high)| vec![low, high]) {
            let setting =
                format!("{}={}", constant.name, scenario.program().show(constant.kind, value));
            if !plays_or_is_blamed(&setting, 6, || fort_with(RULES, &setting)) {
                refused.push(setting);
            }
        }
    }
    let at_odds = [
        "garrison=2000",
        "tennesseans=500",
        "texian_players=16",
        "mexicans=18000",
        "minor_victory=10000",
        "major_victory=0",
    ];
    assert_eq!(refused, at_odds);
}

#[test]
fn every_setting_far_beyond_its_range() {
    let (rules, scenario) = (unbounded_rules(), load(FORT, RULES, &[]).unwrap());
    for constant in scenario.program().consts().iter().filter(|it| it.kind == Kind::Number) {
        for value in [-i64::MAX, -20_000, 0, 20_000, i64::MAX] {
            let setting = format!("{}={value}", constant.name);
            plays_or_is_blamed(&setting, 5, || fort_with(&rules, &setting));
        }
    }
}

#[test]
fn rolls_that_give_huge_or_negative_numbers() {
    let rolls = [
        ("texian_move", "dice: 0..20", "N"),
        ("column_move", "", "N"),
        ("passage", "way: Passage, opposed: bool, inches: 0..10000", "N"),
        ("musket", "firers: 0..20000, quality: Quality, scrum: bool", "{ kills: N, friendly: N }"),
        ("cannon", "gun: Gun, scrum: bool", "{ kills: N, friendly: N }"),
    ];
    for (roll, params, result) in rolls {
        for number in
            ["0", "-5", "65536", "2147483648", "9223372036854775807", "-9223372036854775807"]
        {
            let mut rules = edited(RULES, &format!("roll {roll}("), &format!("roll old_{roll}("));
            rules += &format!("roll {roll}({params}) {{ return {} }}", result.replace('N', number));
            let what = format!("{roll} giving {number}");
            assert!(plays_or_is_blamed(&what, 8, || load(FORT, &rules, SKIRMISH)), "{what}");
        }
    }
}

#[test]
fn roll_that_goes_wrong_in_play_is_blamed() {
    let rules = edited(RULES, "return column_move_dice of d6", "return 6 / (d2 - 1)");
    let error = play(&load(FORT, &rules, SKIRMISH).unwrap(), 9).err().expect("a fault").to_string();
    assert!(error.contains("rules.dice:") && error.contains("6 / (d2 - 1)"), "{error}");
}

#[test]
fn fort_with_any_line_left_out() {
    let lines: Vec<_> = FORT.lines().collect();
    for gone in (0..lines.len()).filter(|&at| !lines[at].is_empty() && !lines[at].starts_with('#'))
    {
        let map = [&lines[..gone], &lines[gone + 1..]].concat().join("\n");
        plays_or_is_blamed(&format!("losing `{}`", lines[gone]), 4, || load(&map, RULES, SKIRMISH));
    }
}

#[test]
fn fort_with_any_number_changed() {
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let starts = FORT.match_indices(is_digit).map(|(at, _)| at);
    let starts =
        starts.filter(|&at| at > FORT.find("table =").unwrap() && FORT[..at].ends_with([' ', '[']));
    let numbers = ["0", "-9999", "9999", "21.3", "47.99", "-0.25", "35"];
    for (start, number) in starts.zip(numbers.iter().cycle()) {
        let rest = FORT[start..].trim_start_matches(is_digit);
        let map = format!("{}{number}{rest}", &FORT[..start]);
        let what = format!("{number} on line {}", FORT[..start].lines().count());
        plays_or_is_blamed(&what, 4, || load(&map, RULES, SKIRMISH));
    }
}

#[test]
fn a_folder_may_widen_a_range_as_far_as_the_game_can_play() {
    let rules = unbounded_rules();
    let loads = |name: &str, value: i64| fort_with(&rules, &format!("{name}={value}")).is_ok();
    let nearby = i64::from(sandtable_table::NEARBY.whole_inches());
    for name in ["opposed_reach", "work_reach", "ladder_spacing", "flag_reach"] {
        assert!(loads(name, nearby) && !loads(name, nearby + 1), "{name}");
    }
    for (name, least) in [
        ("gun_slowness", 1),
        ("ladders_per_column", 0),
        ("deploy_reach", 0),
        ("cover_bonus", -20_000),
    ] {
        assert!(loads(name, least) && !loads(name, least - 1), "{name}");
        assert!(loads(name, 20_000) && !loads(name, 20_001), "{name}");
    }
}
