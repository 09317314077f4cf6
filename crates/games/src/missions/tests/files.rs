//! Mission files, sound and broken, and the manual's words.

use sandtable_dice::Mark;
use sandtable_engine::{Scenario, Setup};

use super::rig::*;
use crate::extracts::extracts;

const HOW_TO_PLAY: &str = include_str!("../how_to_play.txt");
const WRITING: &str = include_str!("../../../../../docs/writing-missions.md");
const THEATRES: &str = include_str!("../../../../../docs/theatres.md");

fn example<'a>(page: &'a str, language: &str) -> &'a str {
    page.split("```").find_map(|block| block.strip_prefix(language)).unwrap()
}

fn rules_with_pocket() -> String {
    format!("{RULES}{}", example(WRITING, "dice"))
}

#[test]
fn the_manuals_seventh_mission_plays_as_it_says() {
    let pocket = load(example(WRITING, "toml"), &rules_with_pocket(), &[]).unwrap();
    let mut rig = Rig::opened(&pocket, &[1, 6, 2]);
    assert_eq!(rig.points(), [0, 4]);
    rig.give(Defender, [placing(Thing::Objective(0), at(0, 0))], &[]);
    let rig = rig.on_to(Step::Patrol);
    let easts = rig.now().forces.attacker.markers.iter().map(|it| it.at.x.whole_inches());
    assert_eq!((rig.asked(), Vec::from_iter(easts)), (Attacker, vec![0, 0, 72, 72]));
    assert_eq!(rig.now().objective_places(), [at(30, 24)]);
    let mut rig = rig.on_to(Step::Battle);
    for next in [QUIET, QUIET, &[]] {
        rig.end_turn(&[], next);
    }
    rig.press(Defender, "answer.countdown", &[]);
    rig.press(rig.asked(), "phase.throw", THREE_SIXES);
    assert_eq!(rig.result(), Some(("defender_major", vec![0, 3])));
}

#[test]
fn it_can_be_added_to_the_six_that_are_rolled_for() {
    let (_, pocket) = example(WRITING, "toml").split_once("[[missions]]").unwrap();
    let seven = load(&format!("{ALL}[[missions]]{pocket}"), &rules_with_pocket(), &[]).unwrap();
    assert!(Rig::opened(&seven, &[7, 1, 1, 1]).notice("The Pocket").is_some());
}

#[test]
fn the_manuals_theatre_is_offered_and_can_be_made_the_first() {
    let scenario = text(1) + example(THEATRES, "toml");
    let rules = RULES.replacen("italy, ardennes", "italy, ardennes, polder", 1);
    let rig = Rig::at(&load(&scenario, &rules, &["theatre=polder"]).unwrap(), Step::Terrain);
    assert!(rig.offers(Attacker, "generate.polder"));
    assert!(rig.now().terrain.iter().any(|shape| shape.surface == Surface::Water));
    let twice = load(&(scenario + example(THEATRES, "toml")), RULES, &[]).err().unwrap();
    has(twice.message(), "two theatres have the key `polder`");
}

#[test]
fn each_extract_is_one_whole_mission_with_its_own_title_whatever_the_line_ends() {
    assert_eq!(extracts(ALL).len(), 6);
    assert_eq!(extracts(&ALL.replace('\n', "\r\n")), extracts(ALL));
    assert!(extracts(&text(3)).is_empty() && extracts("").is_empty());
    let probe = Scenario::from(mission(2, &[]));
    assert_eq!(probe.title(), "Mission 2: The Probe");
    has(probe.summary(), "reinforcements come up. The umpire keeps");
    assert_eq!(probe.about().chapters.last().unwrap().title, "The Probe");
}

/// Each is a mission, some of its text, what that is changed to, and the complaint.
const BROKEN: &[(usize, &str, &str, &str)] = &[
    (1, "table = [72, 48]", "table = [72, 4]", "from 12 to 300 inches"),
    (1, "name = \"The Patrol\"", "name = \" \"", "needs a name"),
    (1, "tie = \"dice\"", "tie = \"dise\"", "did you mean `dice`?"),
    (1, "tie = \"dice\"", "tye = \"dice\"", "did you mean `tie`?"),
    (1, "\"starting_points\"", "\"starting_point\"", "did you mean `starting_points`?"),
    (1, "[\"south\"]", "[\"north\"]", "cannot share an edge"),
    (1, "[\"south\"]", "[]", "at least one edge"),
    (1, "[\"south\"]", "[\"south\", \"south\"]", "none twice"),
    (1, "[\"south\"]", "[\"left\"]", "north, east, south, west"),
    (1, "\"\"\"\n- **P** It", "\"\"\"\nIt", "this rule has no mark: It is played"),
    (1, "defender = { edges", "objectives = {}\ndefender = { edges", "to put in this zone"),
    (2, "line = 6", "line = 60", "off the table"),
    (2, "line = 6", "line = -1", "off the table"),
    (2, "[{ south = [0, 12] }]", "[]", "from 1 to 4 chains"),
    (2, "[0, 12]", "[12, 0]", "the least and then the most"),
    (2, "[0, 12]", "[50, 60]", "holds no ground"),
    (2, "closes_turns = 2", "closes_turns = 0", "counted from 1"),
    (2, "{ closes_turns = 2 }", "\"holds_objective\"", "needs an objective"),
    (3, "count = 2", "count = 0", "from 1 to 6 objectives"),
    (3, "apart = 18", "apart = -18", "less than 0 inches"),
    (3, "[18, 18], margin = 12", "[18, 18], margin = 18.5", "holds no ground"),
    (3, "[18, 18], margin = 12", "[18, 18], middle = 17", "do not fit"),
    (4, "count = 1", "count = 2", "must be the only one"),
    (5, "markers = 3", "markers = 1", "from 2 to 6 markers"),
    (6, "defender = { points", "defender = { markers = 2, points", "needs a marker"),
];

#[test]
fn a_broken_mission_is_refused_with_its_line_and_its_cause() {
    for &(number, old, new, cause) in BROKEN {
        let sound = text(number);
        let line = sound[..sound.find(old).expect(old)].matches('\n').count() + 1;
        let error = load(&sound.replacen(old, new, 1), RULES, &[]).err().expect(new).to_string();
        has(&error, cause);
        has(&error, &format!("scenario.toml:{line}:"));
    }
}

#[test]
fn a_mission_that_lacks_something_is_refused() {
    let sound = text(6);
    for (broken, cause) in [
        (sound.split("[missions.across]").next().unwrap(), "has no ground"),
        (sound.split("[[missions]]").next().unwrap(), "`missions` is missing"),
        (
            &sound.replace("objectives = { east = [12, 18] }", ""),
            "[missions.along] needs `objectives`",
        ),
    ] {
        let error = load(broken, RULES, &[]).err().unwrap().to_string();
        has(&error, cause);
        has(&error, "scenario.toml:");
    }
}

#[test]
fn rules_that_the_umpire_cannot_use_are_refused_with_their_line() {
    for (old, new, cause) in [
        ("const most_markers: 2..6 = 4", "const most_markers = 2", "must be from 3 to 6"),
        ("roll landscape()", "roll landscapes()", "needs a roll named `landscape`"),
        ("const theatre = normandy", "const theatre = 3", "the choices are: normandy"),
        ("starting_points() {\n    return d3", "starting_points() {\n    return d1 - 2", "gave -1"),
    ] {
        let line = RULES[..RULES.find(old).expect(old)].matches('\n').count() + 1;
        let loaded = load(&text(1), &RULES.replacen(old, new, 1), &[]);
        let started = loaded.and_then(|it| Scenario::from(it).start(Setup::playtest(1, 0)));
        let error = started.err().expect(new).to_string();
        has(&error, cause);
        has(&error, &format!("rules.dice:{line}:"));
    }
}

#[test]
fn every_setting_at_either_extreme_is_refused_or_plays_on() {
    let mut played = 0;
    let usual = Scenario::from(mission(0, &[]));
    for constant in usual.program().consts() {
        let Some((least, most)) = constant.bounds else { continue };
        for (game, value) in (0..).zip([least, most]) {
            let setting =
                format!("{}={}", constant.name, usual.program().show(constant.kind, value));
            let Ok(scenario) = load(ALL, RULES, &[&setting, "theatre=desert"]) else { continue };
            let mut rig = Rig::seeded(&scenario, game + constant.span.start as u64);
            for _ in 0..30 {
                let Some(&(seat, _)) = rig.0.waiting().first() else { break };
                rig.0.submit(rig.0.suggest(seat, 1).unwrap()).expect(&setting);
                rig.0.audit().expect(&setting);
            }
            played += 1;
        }
    }
    assert!(played > 55, "{played}");
}

#[test]
fn the_lobby_shows_every_marked_rule_with_the_numbers_of_the_page() {
    let scenario = Scenario::from(mission(0, &[]));
    let shown = Vec::from_iter(scenario.about().chapters.iter().flat_map(|it| &it.clauses));
    let marks = [HOW_TO_PLAY, ALL].into_iter().flat_map(|text| text.split("\n- **").skip(1));
    let marks = marks.map(|item| match &item[..1] {
        "P" => Mark::Printed,
        "R" => Mark::Reported,
        _ => Mark::House,
    });
    // A rule whose number differed from its setting would be marked as a house rule.
    assert_eq!(Vec::from_iter(shown.iter().map(|it| it.mark)), Vec::from_iter(marks));
    has(&shown[0].text, "Fire and movement are not refereed.");
    assert!(shown.iter().all(|it| it.text.ends_with('.') && !it.text.contains(['<', '*', '\n'])));
    for (before, after) in HOW_TO_PLAY.split("<!--").zip(HOW_TO_PLAY.split("<!--").skip(1)) {
        let (name, _) = after.split_once("-->").unwrap();
        if !name.starts_with(char::is_alphabetic) {
            continue;
        }
        let item = scenario.program().consts().iter().find(|it| it.name == name).expect(name);
        let value = scenario.program().show(item.kind, item.value);
        assert_eq!(before.split_whitespace().last(), Some(&*value), "{name}");
    }
}
