//! Comparisons and sweeps, on races whose truth is known.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use sandtable_playtest::{Difference, Findings, Running, Study, Verdict};

use crate::helpers::{comparison, plan, run, says, sweep};
use crate::race::with_race;

/// Every race is stopped after three strides, so the distance is the total of three dice.
const THREE_STRIDES: &str = "goal=1000 turn_limit=3";

fn difference<'a>(findings: &'a Findings, key: &str) -> &'a Difference {
    findings.contrasts()[0].differences.iter().find(|it| it.measure.key == key).unwrap()
}

fn covers([low, high]: [f64; 2], truth: f64) -> bool {
    (low..=high).contains(&truth)
}

/// How many of 400 seeds pass. For a chance of 95%, 366 to 392 is three deviations either way.
fn seeds_that(passes: impl Fn(u64) -> bool) -> usize {
    (0..400).filter(|&seed| passes(seed)).count()
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    // Three d8 average 13.5, and three d6 10.5.
    let findings = |seed| run(&comparison(THREE_STRIDES, "sides=8", &plan(seed, 25), false));
    let mean = seeds_that(|seed| covers(findings(seed).runs()[1].summary.metrics[1].ci95(), 13.5));
    let change =
        seeds_that(|seed| covers(difference(&findings(seed), "distance").change.ci95, 3.0));
    // One stride lands exactly on a goal of 1 one time in six with a d6, and one in two with a d2.
    let share = seeds_that(|seed| {
        let findings = run(&comparison("goal=1", "sides=2", &plan(seed, 60), false));
        covers(difference(&findings, "exact").change.ci95, 1.0 / 3.0)
    });
    for covering in [mean, change, share] {
        assert!((366..=392).contains(&covering), "{mean}, {change} and {share} of 400");
    }
}

#[test]
fn a_change_of_dice_with_no_effect_is_seldom_called_clear() {
    let fooled = seeds_that(|seed| {
        let findings = run(&comparison("", "upside_down=true", &plan(seed, 40), false));
        findings.contrasts()[0].differences.iter().any(|it| it.verdict == Verdict::Clear)
    });
    assert!(fooled <= 20, "{fooled} of 400");
}

#[test]
fn a_rule_against_itself_differs_by_exactly_nothing() {
    let findings = run(&comparison("", "goal=20", &plan(1, 300), false));
    let contrast = &findings.contrasts()[0];
    assert_eq!((contrast.games_changed, contrast.differences.len()), (0, 5));
    for it in &contrast.differences {
        assert_eq!((it.change.mean, it.change.ci95, it.verdict), (0.0, [0.0; 2], Verdict::Same));
    }
    says(
        &findings,
        &["Nothing changed", "fewer than about one game in 100", "same as the baseline's"],
    );
}

#[test]
fn a_planted_effect_is_found_and_pairing_takes_the_dice_out_of_it() {
    let findings = run(&comparison(THREE_STRIDES, "tailwind=1", &plan(1, 40), false));
    let found = difference(&findings, "distance");
    assert_eq!((found.change.ci95, found.verdict), ([3.0, 3.0], Verdict::Clear));
    says(&findings, &["“distance” from", "80 of 80 games were unfinished"]);

    let findings = run(&comparison("", "tailwind=2", &plan(1, 100), false));
    says(&findings, &["With tailwind=2, “turns” falls from"]);
}

#[test]
fn the_findings_lead_with_the_measure_that_is_asked_for() {
    let study = comparison("goal=1", "sides=3", &plan(1, 2000), false);
    let findings = run(&study.clone().judged_by("exact").unwrap());
    assert!(findings.sentences()[0].text.starts_with("With sides=3, the share of “exact” rises"));
    // One stride in three is a 1, where it was one in six.
    says(&findings, &["percentage points", "That is one more in every 6 games or so."]);
    assert!(findings.conditions().ends_with("The variant has sides=3 in place of 6."));

    let findings = run(&study.judged_by("distance").unwrap());
    let (baseline, games) = (&findings.runs()[0], findings.runs()[0].notable_games());
    let highest = games.iter().find(|(why, _)| why.starts_with("Highest")).unwrap().1;
    assert_eq!(baseline.version.playtest().unwrap().story(highest).unwrap().record.metrics[1], 6);

    let alone = with_race("goal=1 sides=1", |rules| Study::playtest(rules, &plan(1, 9))).unwrap();
    for (measure, opening) in
        [("beyond", "The share of “beyond” was 0%"), ("distance", "“Distance” came to 1")]
    {
        let said = run(&alone.clone().judged_by(measure).unwrap()).sentences().remove(0).text;
        assert!(said.starts_with(opening), "{said}");
    }

    let aimed = sweep("", "goal=10,20", Some("turns=4"), 1).unwrap();
    assert!(aimed.judged_by("exact").err().unwrap().message().contains("judged by its target"));
}

#[test]
fn a_change_is_called_noise_only_if_its_range_takes_in_zero() {
    for games in 2..12 {
        let findings = run(&comparison("", "goal=200", &plan(games, games), false));
        for it in findings.contrasts()[0].differences.iter().filter(|it| it.games_changed > 0) {
            assert_eq!(it.verdict == Verdict::Noise, covers(it.change.ci95, 0.0), "{it:?}");
        }
    }
    says(&run(&comparison("", "goal=200", &plan(1, 3), false)), &["“turns” probably rises"]);
    says(&run(&comparison("", "goal=200", &plan(1, 1), false)), &["one game cannot be told"]);
}

#[test]
fn the_games_said_to_be_needed_are_enough_to_tell() {
    let findings =
        |seed, games| run(&comparison("", "upside_down=true goal=22", &plan(seed, games), false));
    // The longer race takes 4/7 of a turn more. Take a first look that is right, but unsure.
    let is_fair = |it: &Findings| {
        let turns = difference(it, "turns");
        turns.verdict == Verdict::Noise && (turns.change.mean - 4.0 / 7.0).abs() < 0.05
    };
    let first = (0..).map(|seed| findings(seed, 40)).find(is_fair).unwrap();
    let needed = difference(&first, "turns").games_needed.unwrap();
    says(&first, &["told from noise in 40 games", &format!("about {needed} games would tell")]);
    let tells =
        |&seed: &u64| difference(&findings(seed, needed), "turns").verdict == Verdict::Clear;
    let told = (1000..1050).filter(tells).count();
    assert!((30..=48).contains(&told), "{told} of 50 runs of {needed}");
}

#[test]
fn an_effect_that_depends_on_the_bots_is_warned_of() {
    let findings = run(&comparison("goal=60", "tailwind=1", &plan(1, 60), true));
    says(&findings, &["changes sign with the bots", "with field=stroller, but falls"]);
    let json = findings.json();
    assert_eq!(json["changes_sign"][0], "turns");
    assert_eq!(json["across_bots"].as_array().unwrap().len(), 2, "`random` is left out");

    let findings = run(&comparison("", "goal=60", &plan(1, 60), true));
    says(&findings, &["The bots agree on the direction"]);
    says(
        &run(&comparison("", "goal=60", &plan(1, 2), true)),
        &["is clear with any of the 2 pairings"],
    );
    assert!(findings.sentences().iter().all(|it| !it.text.contains("changes sign")));
}

#[test]
fn a_sweep_finds_the_value_nearest_a_target_and_confirms_it_on_other_games() {
    let study = sweep(THREE_STRIDES, "tailwind=0..4", Some("distance=16.5"), 300).unwrap();
    assert_eq!(study.games(), 6 * 300);
    let findings = run(&study);
    let (nearest, again) = (findings.nearest().unwrap(), findings.confirmation().unwrap());
    assert_eq!(nearest.version.value_of("tailwind").unwrap(), "2");
    assert_eq!((&again.version.settings, again.summary.games), (&nearest.version.settings, 300));
    assert_ne!(again.summary, nearest.summary);
    says(
        &findings,
        &["is tailwind=2", "on target", "As tailwind goes from 0 to 4, “distance” rises"],
    );
}

#[test]
fn a_sweep_of_names_sets_each_against_the_first() {
    let findings = |axis| run(&sweep("goal=12 sides=1", axis, None, 30).unwrap());
    let said = "Against footing=turf (12), “turns” is lower with springs (3) and boards (6). With the rest";
    let all = findings("footing=turf,boards,sand,springs");
    says(&all, &[said]);
    assert!(all.changes().map(|it| Some(it?.change.mean)).eq([
        None,
        Some(-6.0),
        Some(0.0),
        Some(-9.0)
    ]));
    assert!(all.report(&|_| None).contains("<span>springs</span>"));
    says(
        &findings("footing=boards,turf,springs"),
        &["higher with turf (12), and lower with springs (3)."],
    );
    says(&findings("footing=turf,sand"), &["exactly the same in every game"]);
}

#[test]
fn a_sweep_of_numbers_says_what_else_changes() {
    let findings = run(&sweep("sides=1", "goal=2..4", None, 30).unwrap());
    says(&findings, &["“turns” rises from 2 to 4", "to the last: “distance” from 2 to 4."]);
}

#[test]
fn a_target_may_be_a_share_and_a_miss_says_where_to_look() {
    let findings = |axis, target| run(&sweep("goal=1", axis, Some(target), 400).unwrap());
    says(&findings("sides=2,4,10", "exact=25%"), &["is sides=4"]);
    says(&findings("sides=4,10", "exact=0.9"), &["is sides=4", "Every point was under the target"]);
    says(&findings("tailwind=0,10", "distance=6.5"), &["try tailwind=3 next"]);
}

#[test]
fn each_point_of_two_settings_is_the_playtest_of_those_settings() {
    let json = run(&sweep("", "goal=10,30 upside_down=false,true", None, 20).unwrap()).json();
    let point = &json["points"][1];
    assert_eq!((&point["value"], &point["second_value"]), (&10.into(), &true.into()));
    let alone = with_race("goal=10 upside_down=true", |it| Study::playtest(it, &plan(1, 20)));
    assert_eq!(point["result"]["metrics"], run(&alone.unwrap()).json()["metrics"]);
    assert_eq!(json["points"].as_array().unwrap().len(), 4);
}

#[test]
fn a_bad_sweep_is_refused_with_its_cause() {
    for (axes, target, cause) in [
        ("goal=9..3", None, "runs backwards"),
        ("goal=3..9:0", None, "a step"),
        ("goal=3..", None, "a number at each end"),
        ("goal=3,,4", None, "a gap"),
        ("goal=-9223372036854775808..9223372036854775807", None, "limit of 200"),
        ("goal=1..20 sides=1..20", None, "limit of 200"),
        ("goal=1 goal=2", None, "swept twice"),
        ("goal=1 sides=2 tailwind=3", None, "one setting or two"),
        ("gaol=1,2", None, "`goal`"),
        ("goal=1,2", Some("turn=3"), "did you mean `turns`?"),
        ("goal=1,2", Some("turns=NaN"), "not a number"),
        ("goal=1,2", Some("turns=5%"), "not a share"),
        ("goal=1,2", Some("exact=50"), "`exact=50%`"),
    ] {
        let error = sweep("", axes, target, 1).err().unwrap().to_string();
        assert!(error.contains(cause), "{axes}: {error}");
    }
}

#[test]
fn any_thread_count_gives_the_same_findings_and_the_same_report() {
    let study = sweep("", "goal=10..30:10", Some("turns=6"), 600).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let running =
            Running { threads: NonZeroUsize::new(threads), report: true, ..<_>::default() };
        let findings = study.run(&running).unwrap();
        (findings.json(), findings.report(&|_| None))
    });
    assert!(one == three);
}

#[test]
fn a_study_that_is_stopped_gives_the_same_games_of_every_version_as_partial() {
    let study = |games| sweep("", "goal=10,20,30", Some("turns=6"), games).unwrap();
    let stopped_after = |games: u64| {
        let (played, cancel) = (AtomicU64::new(0), AtomicBool::new(games == 0));
        let progress = || cancel.store(played.fetch_add(1, Relaxed) + 1 >= games, Relaxed);
        let running = Running { threads: NonZeroUsize::new(1), report: true, ..<_>::default() };
        study(50)
            .run(&Running { progress: Some(&progress), cancel: Some(&cancel), ..running })
            .unwrap()
    };
    for (games, words) in [
        (0, "run was stopped after 0 of 50"),
        (32, "run was stopped after 10 of 50"),
        (157, "confirmation was stopped after 7 of 50"),
    ] {
        let findings = stopped_after(games);
        says(&findings, &[words]);
        assert_eq!(findings.json()["partial"], true);
        assert!(findings.report(&|_| None).contains(words));
    }
    let (stopped, short) = (stopped_after(32), run(&study(10)));
    assert!(stopped.runs().iter().zip(short.runs()).all(|(a, b)| a.summary == b.summary));
    assert!(!short.is_partial());
}

#[test]
fn an_unfinished_game_has_played_as_many_turns_as_the_limit() {
    let study = with_race(THREE_STRIDES, |rules| Study::playtest(rules, &plan(1, 5))).unwrap();
    let json = run(&study).json();
    assert_eq!((&json["unfinished"], &json["metrics"]["turns"]["mean"]), (&5.into(), &3.0.into()));
}

#[test]
fn a_fault_in_a_variant_gives_the_command_that_shows_it() {
    let study = comparison("", "trips_on=13", &plan(1, 500), false);
    let error = study.run(&Running::default()).err().unwrap().to_string();
    assert!(error.contains("the runner trips") && error.contains("--set trips_on=13"), "{error}");
}
