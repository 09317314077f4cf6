//! What solving promises: known answers at size, the cut, errors, budgets and cancelling.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sandtable_dice::{Diagnostic, Distribution, Program, SolveOptions, Source};

use crate::helpers::{load, pointed};
use crate::oracle::{assert_floats_agree, weights};

const BENCH: &str = include_str!("../../../../benches/odds/bench.dice");
const REWORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../benches/odds/reworded");
const BEYOND: &str = include_str!("../../../../benches/odds/beyond.dice");

fn exactly() -> SolveOptions {
    SolveOptions::default().exact(true)
}

fn solve(text: &str, options: &SolveOptions) -> Result<Distribution, Diagnostic> {
    let (program, id) = load(text);
    program.solve(id, &[], options)
}

/// The exact odds, once the floats have been checked against them.
fn odds(text: &str) -> Distribution {
    let [floats, exact] = [SolveOptions::default(), exactly()]
        .map(|options| solve(text, &options).unwrap_or_else(|error| panic!("{text}\n{error}")));
    assert_floats_agree(&floats, &exact, text);
    exact
}

fn mean(text: &str) -> String {
    odds(text).exact_mean(0).unwrap().to_string()
}

fn compile(text: &str) -> Program {
    Program::compile(&Source::new("bench.dice", text), &[]).unwrap()
}

#[test]
fn the_benchmark_problems_have_their_known_means() {
    let program = compile(BENCH);
    for (name, n, known) in [
        ("total", 1000, 3500.0),
        ("chain", 200, 4900.0 / 81.0),
        ("guns", 20, 1505.0 / 18.0),
        ("keep", 100, 98.809644438714),
        ("paired", 10, 2648703698315075.0 / 914039610015744.0),
        ("joint", 60, 30.0),
        ("duel", 40, 10.980581557070),
        ("overkill", 60, 44.026239067055),
        ("matching", 20, 4.409855528043),
        ("countdown", 8, 10.889973401203),
    ] {
        let [floats, exact] = [SolveOptions::default(), exactly()]
            .map(|options| program.solve(program.roll(name).unwrap(), &[n], &options).unwrap());
        assert_floats_agree(&floats, &exact, name);
        assert!((exact.mean(0) - known).abs() < 1e-9, "{name}: {}", exact.mean(0));
    }
}

#[test]
fn a_guard_that_changes_nothing_costs_little_work() {
    let sequel = "let wounds = count(hits of d6, 3+)\nreturn wounds - count(wounds of d6, 5+)";
    let solved = |guard: &str| {
        let text = format!("let hits = count(300d6, 4+)\n{guard}\n{sequel}");
        solve(&text, &exactly().budget(1_000_000))
            .map(|odds| odds.exact_mean(0).unwrap().to_string())
    };
    for guard in ["", "if hits == 0 { return 0 }", "if hits < 1 { hits = 0 }"] {
        assert_eq!(solved(guard).unwrap(), "200/3", "{guard}");
    }
    assert!(solved("if hits == 0 { return -1 }").is_ok());
    assert!(solved("if hits < 150 { return -1 }").unwrap_err().is_over_budget());
}

#[test]
fn a_guard_may_keep_a_loop_from_never_ending() {
    let text = "let hits = count(2d2, 2+)\nif hits == 0 { return 0 }\nlet left = 4\n\
                while left != 0 { left = left - hits }\nreturn hits";
    assert_eq!(mean(text), "1");
}

#[test]
fn a_problem_in_other_words_has_the_same_odds() {
    let files = std::fs::read_dir(REWORDED).unwrap().map(|entry| entry.unwrap().path());
    let text: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let (bench, reworded) = (compile(BENCH), compile(&text));
    for id in reworded.rolls() {
        let name = &reworded.signature(id).name;
        let Some((problem, _)) = name.split_once("_as_") else { continue };
        let original = bench.solve(bench.roll(problem).unwrap(), &[21], &exactly()).unwrap();
        let other = reworded.solve(id, &[21], &exactly()).unwrap();
        let floats = reworded.solve(id, &[21], &SolveOptions::default()).unwrap();
        assert_floats_agree(&floats, &original, name);
        let [(original, whole), (other, other_whole)] = [&original, &other].map(weights);
        for (outcome, weight) in other.iter().filter(|row| original.contains_key(row.0)) {
            assert_eq!(weight * &whole, &original[outcome] * &other_whole, "{name}: {outcome:?}");
        }
        assert!(other.len() >= original.len() * 9 / 10, "{name}");
    }
}

/// Too many dice for the roller to list, so each short cut is set against adding one die at a time.
#[test]
fn long_sums_equal_their_dice_added_one_by_one() {
    let one_by_one = |count: &str, die: &str| {
        format!("repeat {count} {{ total = max(total + {die}, -9999) }}\n")
    };
    for parts in [
        [("20", "d8"), ("9", "d4")],
        [("12", "pick(0, 0, 1, 4)"), ("30", "(0 - d3)")],
        [("11", "d6"), ("14", "d6")],
        [("10", "(d6 * 1000)"), ("9", "d5")],
        [("d20", "d6"), ("0", "d2")],
        [("(d10 + d12 + 7)", "pick(0, 2, 2, 3)"), ("(d12 - 1)", "(d4 == 1)")],
        [("(2 * d12)", "d3"), ("(d9 * d2)", "d2")],
    ] {
        let short = parts.map(|(count, die)| format!("{count} of {die}")).join(" + ");
        let long = parts.map(|(count, die)| one_by_one(count, die)).concat();
        let long = format!("let total = 0\n{long}return total");
        let [short_odds, long_odds] = [&short, &long].map(|text| {
            let odds = odds(text);
            let values = odds.outcomes().map(|outcome| outcome.0[0]);
            values.zip(odds.chances().map(|chance| chance.fraction())).collect::<Vec<_>>()
        });
        assert_eq!(short_odds, long_odds, "{short}");
    }
    assert_eq!(mean("30d6 - 20d8"), "15");
}

#[test]
fn floats_agree_with_whole_numbers_at_5000_dice() {
    assert_eq!(mean("5000d6"), "17500");
    assert_eq!(mean("count(5000d6ro1, 4+)"), "8750/3");
    assert_eq!(mean("count(count(5000d6, 3+) of d6, 5+)"), "10000/9");
    assert_eq!(mean("5000 of pick(0, 0, 1, 3)"), "5000");
    assert!(odds("5000d6kh3").mean(0) > 17.999);
    assert!(odds("top(5000d1000)").mean(0) > 999.9);
}

#[test]
fn a_loop_over_finitely_many_states_leaves_nothing_open() {
    let ruin = "let purse = 3\nwhile purse > 0 and purse < 50 { purse = purse + pick(-1, 1) }";
    assert_eq!(mean(&format!("{ruin}\nreturn purse == 50")), "3/50");
    let patience = "let score = 0\nwhile score < 600 { score = 100d6 }\nreturn score";
    assert_eq!(mean(patience), "600");
    let beyond_floats = "let score = 0\nwhile score < 500 { score = 500d6cs6 }\nreturn score";
    assert_eq!(mean(beyond_floats), "500");
}

#[test]
fn the_cut_is_reported_and_follows_the_tail() {
    let turns = "let turns = 1\nwhile d6 < 6 { turns = turns + 1 }\nreturn turns";
    for text in ["d6!", "50d6!", "5d6!kh2", turns] {
        for tail in [1e-3, 1e-12, 1e-20] {
            let exact = solve(text, &exactly().tail(tail)).unwrap();
            let floats = solve(text, &SolveOptions::default().tail(tail)).unwrap();
            assert!(0.0 < exact.cut() && exact.cut() < tail, "{text} to {tail}");
            assert!((floats.cut() / exact.cut() - 1.0).abs() < 1e-6, "{text} to {tail}");
        }
    }
    let error = solve("d6!", &exactly().tail(0.0)).unwrap_err();
    assert!(error.message().contains("tail"), "{error}");
}

#[test]
fn an_error_fails_the_solve_however_unlikely_it_is() {
    for (text, cause, place) in [
        ("6 / (1000d6 - 6000)", "divides by zero", "6 / (1000d6 - 6000)"),
        ("1 + d1!", "never end", "d1!"),
        ("let x = 200d6\nwhile x == 200 { x = x * 1 }\nreturn x", "never end", "x == 200"),
        ("require 900d6cs6 < 900, \"all sixes\"\nreturn 1", "all sixes", "900d6cs6 < 900"),
    ] {
        for options in [SolveOptions::default(), exactly()] {
            let error = solve(text, &options).unwrap_err();
            assert!(error.message().contains(cause), "{error}");
            assert_eq!(pointed(&error), place);
        }
    }
}

#[test]
fn what_is_beyond_the_budget_is_refused_with_a_place_and_a_way_on() {
    let program = compile(BEYOND);
    for id in program.rolls() {
        for options in [SolveOptions::default(), exactly()] {
            let error = program.solve(id, &[1000], &options.budget(30_000_000)).unwrap_err();
            assert!(error.place().is_some(), "{error}");
            let advice = error.advice().concat();
            assert!(
                advice.contains("--budget") || error.message().contains("never end"),
                "{error}"
            );
        }
    }
    assert!(solve("1000000000d6", &exactly()).unwrap_err().message().contains("100,000 dice"));
    assert!(solve("d1000000000", &exactly()).unwrap_err().is_over_budget());
    // This fits, but would leave no room to show it.
    assert!(solve("d5000000", &SolveOptions::default()).unwrap_err().is_over_budget());
}

#[test]
fn another_thread_can_cancel() {
    let (program, flag) = (compile(BEYOND), Arc::new(AtomicBool::new(false)));
    let options = SolveOptions::default().budget(u64::MAX).cancel(flag.clone());
    let endless = program.roll("endless_repeats").unwrap();
    let error = std::thread::scope(|scope| {
        let solving = scope.spawn(|| program.solve(endless, &[1000], &options));
        flag.store(true, Ordering::Relaxed);
        solving.join().unwrap().unwrap_err()
    });
    assert_eq!(error.message(), "solving was cancelled");
}

#[test]
fn a_thin_tail_is_not_worth_listing_but_the_ends_of_a_big_die_are() {
    let likely = |length, chance: fn(i64) -> f64| {
        sandtable_dice::likely_range(&Vec::from_iter((1..=length).map(|it| (it, chance(it)))))
    };
    assert_eq!(likely(100, |it| if it <= 30 { 1.0 / 30.0 } else { 1e-10 }), Some((1, 30)));
    assert_eq!(likely(24, |it| if it == 9 { 1.0 } else { 1e-10 }), Some((1, 24)));
    assert_eq!(likely(200_000, |_| 1.0 / 200_000.0), Some((1, 200_000)));
}
