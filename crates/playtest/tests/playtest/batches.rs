//! Batches and replays.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use sandtable_dice::{Diagnostic, Setting};
use sandtable_playtest::{Findings, Plan, Playtest, Record, Rules, Running, Study};

use crate::race::race;

fn play(playtest: &Playtest, games: Range<u64>, running: Running) -> Result<Findings, Diagnostic> {
    let sides = playtest.scenario().about().sides.iter().zip(playtest.styles());
    let bots = sides.map(|(side, style)| Setting::new(&side.key, &style.key)).collect();
    let rules = Rules { name: "race", settings: &[], load: &|_| Ok(playtest.scenario().clone()) };
    let study =
        Study::playtest(&rules, &Plan { seed: playtest.seed(), games, bots, bans: Vec::new() })?;
    study.run(&Running { records: true, ..running })
}

fn on<'a>(threads: usize) -> Running<'a> {
    Running { threads: NonZeroUsize::new(threads), ..Running::default() }
}

fn kept(findings: Findings) -> Vec<Record> {
    findings.runs()[0].records.as_ref().unwrap().records().collect()
}

fn records(
    playtest: &Playtest,
    games: Range<u64>,
    threads: usize,
) -> Result<Vec<Record>, Diagnostic> {
    play(playtest, games, on(threads)).map(kept)
}

#[test]
fn any_thread_count_and_any_slicing_give_the_same_games() {
    let playtest = race("runner", &[]).unwrap();
    let whole = records(&playtest, 0..2000, 1).unwrap();
    assert!(whole.iter().map(|record| record.game).eq(0..2000));
    assert_eq!(records(&playtest, 0..2000, 3).unwrap(), whole);
    let slices = [0..1, 1..700, 700..2000].map(|games| records(&playtest, games, 2).unwrap());
    assert_eq!(slices.concat(), whole);
}

#[test]
fn the_last_numbered_games_can_be_played() {
    let games = records(&race("runner", &[]).unwrap(), u64::MAX - 2..u64::MAX, 2).unwrap();
    assert!(games.iter().map(|record| record.game).eq([u64::MAX - 2, u64::MAX - 1]));
}

#[test]
fn a_long_race_ends_exactly_on_the_goal_two_times_in_seven() {
    let playtest = race("runner", &["goal=60"]).unwrap();
    let summary = play(&playtest, 0..5000, on(2)).unwrap().runs()[0].summary.clone();
    assert_eq!((summary.games, summary.unfinished), (5000, 0));
    assert!((summary.outcomes[0] as f64 / 5000.0 - 2.0 / 7.0).abs() < 0.025);
    // The last stride overshoots by 5/3 on average.
    assert!((summary.metrics[1].mean() - (60.0 + 5.0 / 3.0)).abs() < 0.08);
}

#[test]
fn a_game_may_end_on_the_last_allowed_turn_and_is_unfinished_after_it() {
    let unlimited = records(&race("runner", &[]).unwrap(), 0..300, 2).unwrap();
    let limited = records(&race("runner", &["turn_limit=6"]).unwrap(), 0..300, 2).unwrap();
    assert_eq!(limited.len(), 300);
    for (free, limited) in unlimited.iter().zip(&limited) {
        assert_eq!(limited.outcome, free.outcome.filter(|_| free.metrics[0] <= 6));
    }
    assert!([6, 7].iter().all(|&turns| unlimited.iter().any(|game| game.metrics[0] == turns)));
}

#[test]
fn a_fault_in_the_rules_names_the_first_game_that_has_it() {
    let playtest = race("runner", &["trips_on=13"]).unwrap();
    let first = (0..).find(|&game| playtest.story(game).unwrap().fault.is_some()).unwrap();
    for threads in [1, 4] {
        let error = records(&playtest, 0..2000, threads).unwrap_err().to_string();
        for part in ["the runner trips", "rules.dice:6:", &format!("game {first} of seed 7")] {
            assert!(error.contains(part), "{error}");
        }
    }
}

#[test]
fn a_bot_that_goes_wrong_is_an_error_that_names_the_game() {
    for (style, cause) in [
        ("cheat", "the `cheat` bot's order for A <Hare> was refused: No short cuts."),
        ("ditherer", "the turn never ends"),
        ("broken", "the game broke down"),
    ] {
        let error = records(&race(style, &[]).unwrap(), 5..9, 2).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("game 5 of seed 7, on turn 1"), "{error}");
    }
}

#[test]
fn progress_is_told_of_each_game() {
    let (playtest, played) = (race("runner", &[]).unwrap(), AtomicU64::new(0));
    let progress = || _ = played.fetch_add(1, Relaxed);
    play(&playtest, 0..700, Running { progress: Some(&progress), ..on(2) }).unwrap();
    assert_eq!(played.into_inner(), 700);
}

/// If one thread ever waited for another, this would never end.
#[test]
fn a_thread_that_is_held_up_keeps_no_other_waiting() {
    let (playtest, played) = (race("runner", &[]).unwrap(), AtomicU64::new(0));
    let first_and_last = Barrier::new(2);
    let progress = || {
        if matches!(played.fetch_add(1, Relaxed), 0 | 1999) {
            first_and_last.wait();
        }
    };
    let found = play(&playtest, 0..2000, Running { progress: Some(&progress), ..on(2) }).unwrap();
    assert_eq!(kept(found), records(&playtest, 0..2000, 1).unwrap());
}

#[test]
fn a_cancelled_batch_keeps_the_games_before_the_first_unplayed() {
    let playtest = race("runner", &[]).unwrap();
    let (played, cancel) = (AtomicU64::new(0), AtomicBool::new(false));
    let progress = || cancel.store(played.fetch_add(1, Relaxed) + 1 >= 10, Relaxed);
    let running = Running { progress: Some(&progress), cancel: Some(&cancel), ..on(1) };
    assert_eq!(
        kept(play(&playtest, 0..u64::MAX, running).unwrap()),
        records(&playtest, 0..10, 1).unwrap()
    );
}

#[test]
fn a_story_and_its_positions_are_of_the_game_that_the_batch_played() {
    let playtest = race("runner", &[]).unwrap();
    let story = playtest.story(3).unwrap();
    assert_eq!(story.record, records(&playtest, 3..4, 1).unwrap()[0]);

    let strides: Vec<i64> = story.events.iter().map(|event| event.text.parse().unwrap()).collect();
    for turn in 0..=strides.len() {
        let position = playtest.position(3, Some(turn as u32)).unwrap();
        assert_eq!(position.turn, turn as u32);
        assert_eq!(position.scene.counters[0].value, strides[..turn].iter().sum::<i64>());
        assert_eq!(position.outcome.is_some(), turn == strides.len());
    }
    let last = strides.len() as u32;
    assert_eq!(playtest.position(3, None).unwrap().turn, last);
    let error = playtest.position(3, Some(last + 1)).unwrap_err().to_string();
    assert!(error.contains(&format!("from 0, the deployment, to {last}")), "{error}");
}

#[test]
fn an_unfinished_game_can_be_drawn_up_to_its_turn_limit() {
    let playtest = race("runner", &["turn_limit=2"]).unwrap();
    assert_eq!(playtest.position(0, None).unwrap().turn, 2);
    assert!(playtest.position(0, Some(3)).unwrap_err().message().contains("has no turn 3"));
}
