//! The odds that bots and hints read.

use std::sync::Arc;

use sandtable_engine::{Basis, CERTAIN, Odds};

use crate::rulebook::probe;

/// The odds of a roll for four men whose hits are `hits`, after these statements.
fn odds(statements: &str, hits: &str) -> Arc<Odds> {
    let body = format!("{statements}\nreturn {{ hits: {hits}, rest:");
    Arc::clone(&probe(&[("return { hits: men * 10 +", &body)]).unwrap().game.odds[0])
}

#[test]
fn small_roll_is_solved() {
    let odds = odds("", "2 + count(men of d2, 2+)");
    assert_eq!(odds.basis(), Basis::Solved);
    assert_eq!(odds.mean(0).parts(), 4 * CERTAIN);
    assert_eq!(odds.chance(0, |hits| hits == 2).parts(), CERTAIN / 16);
    assert_eq!(odds.chance(0, |hits| hits >= 5).parts(), 5 * CERTAIN / 16);
    assert_eq!(odds.least(0), 2);
    assert_eq!(odds.chance(1, |jam| jam == 1).parts(), CERTAIN, "fields are in the game's order");
}

#[test]
fn roll_too_big_to_solve_is_sampled_the_same_way_each_time() {
    let sample =
        || odds("let a = d(100000)\nlet b = d(100000)", "(a * b + a) % 1000003 % 2 + a / 50001");
    let odds = sample();
    assert_eq!(odds.basis(), Basis::Sampled);
    assert_eq!(odds.chance(0, |_| true).parts(), CERTAIN);
    // Two near-even chances of 1; the standard error of 2,000 samples is 0.016.
    assert!((odds.mean(0).parts() - CERTAIN).abs() < CERTAIN / 15, "{}", odds.mean(0).parts());
    assert_eq!(odds.mean(0).parts(), sample().mean(0).parts());
}

#[test]
fn roll_that_can_fail_has_no_results() {
    let odds = odds("", "100 / (d100 - 1)");
    assert_eq!((odds.chance(0, |_| true).parts(), odds.mean(0).parts(), odds.least(0)), (0, 0, 0));
}

#[test]
fn only_solved_odds_are_worded_as_exact() {
    let words = |odds: Arc<Odds>| {
        let chances = [0, 1, 9].map(|least| odds.chance(0, |hits| hits >= least));
        format!("{:.1}, {:.1}, {:.1}; {}", chances[0], chances[1], chances[2], odds.mean(0))
    };
    assert_eq!(words(odds("", "d8 / 8")), "100%, 12.5%, 0%; 0.1");
    let too_big = "let a = d(100000)\nlet b = d(100000)";
    let sampled = words(odds(too_big, "(a * b + a) % 1000003 % 2"));
    assert!(sampled.starts_with("over 99%, about "), "{sampled}");
    assert!(sampled.ends_with("%, under 1%; about 0.5"), "{sampled}");
    assert_eq!(words(odds("", "100 / (d100 - 1)")), "?%, ?%, ?%; ?");
}

#[test]
fn odds_are_worked_out_once() {
    let loaded = probe(&[]).unwrap();
    assert!(Arc::ptr_eq(&loaded.game.odds[0], &loaded.game.odds[1]));
}
