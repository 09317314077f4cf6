//! Sweeps of more points than are loaded at once.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use sandtable_playtest::{Running, Study};

use crate::helpers::{plan, run, sweep};
use crate::race::with_race;

#[test]
fn each_point_gives_what_it_would_beside_the_first_alone() {
    let long = run(&sweep("", "goal=20..30", None, 600).unwrap());
    for (point, contrast) in long.runs()[1..].iter().zip(long.contrasts()) {
        let goal = point.version.value_of("goal").unwrap();
        let short = run(&sweep("", &format!("goal=20,{goal}"), None, 600).unwrap());
        assert_eq!(point.summary, short.runs()[1].summary);
        assert_eq!(contrast.differences[0].change, short.contrasts()[0].differences[0].change);
    }
}

#[test]
fn each_point_has_its_own_turn_limit() {
    let found = run(&sweep("", "turn_limit=1..9", None, 3).unwrap());
    let limits = found.runs().iter().map(|run| run.version.about().turn_limit);
    assert_eq!(Vec::from_iter(limits), Vec::from_iter(1..=9));
}

#[test]
fn one_that_is_stopped_is_a_shorter_one() {
    let (played, cancel) = (AtomicU64::new(0), AtomicBool::new(false));
    let progress = || cancel.store(played.fetch_add(1, Relaxed) >= 1000, Relaxed);
    let threads = NonZeroUsize::new(1);
    let running =
        Running { threads, progress: Some(&progress), cancel: Some(&cancel), ..Running::default() };
    let stopped = sweep("", "goal=20..29", None, 5000).unwrap().run(&running).unwrap();
    assert!(stopped.is_partial() && (50..=100).contains(&stopped.games()));
    let shorter = run(&sweep("", "goal=20..29", None, stopped.games()).unwrap());
    assert!(stopped.runs().iter().zip(shorter.runs()).all(|(a, b)| a.summary == b.summary));
}

#[test]
fn the_fault_is_that_of_the_lowest_numbered_game_at_any_point() {
    let fault = |study: Study| study.run(&Running::default()).err().unwrap().to_string();
    let game = |fault: &String| {
        fault.split("in game ").nth(1).unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let alone = |face| {
        with_race(&format!("trips_on={face}"), |rules| Study::playtest(rules, &plan(1, 999)))
    };
    for first in [1, 11, 21, 31] {
        let lowest = (first..first + 10).map(|face| fault(alone(face).unwrap())).min_by_key(game);
        let axis = format!("trips_on={first}..{}", first + 9);
        assert_eq!(Some(fault(sweep("", &axis, None, 999).unwrap())), lowest);
    }
}
