//! The solver against the roller, thrown with every sequence of faces.

use std::collections::{BTreeMap, BinaryHeap};

use dashu_int::UBig;
use sandtable_dice::{Distribution, Program, RollId, Roller, SolveOptions, ThrowError};

use crate::generator::{self, Theme};
use crate::helpers::{Script, load};

/// Every die has at most five sides and every list is short, so no sequence that is followed has a
/// chance finer than this.
fn unit() -> UBig {
    UBig::from(60u8).pow(64) * UBig::from(7u32 * 11 * 13 * 17 * 19 * 23).pow(16)
}

/// Weights over `unit()`.
#[derive(Default)]
struct Enumeration {
    outcomes: BTreeMap<Vec<i64>, UBig>,
    /// Sequences that were not followed to their end.
    open: UBig,
    /// The likeliest sequence that fails has one chance in this many.
    failure: Option<u64>,
}

/// Follows the likeliest sequences first, for so many throws.
fn enumerate(program: &Program, id: RollId, throws: usize) -> Enumeration {
    let (mut found, mut roller, unit) =
        (Enumeration::default(), Roller::with_budget(5_000), unit());
    let mut queue = BinaryHeap::from([(std::cmp::Reverse(1u64), Vec::new())]);
    for _ in 0..throws {
        let Some((std::cmp::Reverse(ways), faces)) = queue.pop() else { break };
        match roller.throw(program, id, &[], &mut Script::new(&faces)) {
            Ok(outcome) => *found.outcomes.entry(outcome.to_vec()).or_default() += &unit / ways,
            Err(ThrowError::Failed(error))
                if !error.is_over_budget() && !error.message().contains("100,000") =>
            {
                return Enumeration { failure: Some(ways), ..found };
            }
            Err(ThrowError::NeedsDice { sides, .. }) if ways < 1 << 40 && faces.len() < 60 => {
                let longer =
                    |face| (std::cmp::Reverse(ways * sides), [&faces[..], &[face]].concat());
                queue.extend((1..=sides).map(longer));
            }
            Err(_) => found.open += &unit / ways,
        }
    }
    found.open += queue.iter().map(|entry| &unit / entry.0.0).sum::<UBig>();
    found
}

pub(crate) fn weights(odds: &Distribution) -> (BTreeMap<Vec<i64>, UBig>, UBig) {
    let weights = odds.weights().unwrap().map(|weight| weight.parse::<UBig>().unwrap());
    let weights = odds.outcomes().map(|outcome| outcome.0.to_vec()).zip(weights).collect();
    (weights, odds.denominator().unwrap().parse().unwrap())
}

/// The same outcomes in rising order, each as likely to twelve places, and nothing unaccounted for.
pub(crate) fn assert_floats_agree(floats: &Distribution, exact: &Distribution, text: &str) {
    let total: f64 = floats.outcomes().map(|outcome| outcome.1).sum();
    assert!((total + floats.cut() - 1.0).abs() < 1e-12, "{text}");
    assert!(floats.cut() < 1e-12 && exact.cut() < 1e-12, "{text}");
    assert!(floats.outcomes().map(|outcome| outcome.0).is_sorted_by(|a, b| a < b), "{text}");
    let exact_odds: BTreeMap<_, _> = exact.outcomes().collect();
    if exact.cut() == 0.0 {
        assert_eq!(floats.cut(), 0.0, "{text}");
        assert!(
            floats.outcomes().map(|outcome| outcome.0).eq(exact_odds.keys().copied()),
            "{text}"
        );
    }
    for (outcome, p) in floats.outcomes() {
        let exact_p = exact_odds.get(outcome).copied().unwrap_or(0.0);
        let allowed =
            if exact.cut() == 0.0 { (1e-10 * exact_p + 1e-290).min(1e-12) } else { 1e-12 };
        assert!(
            p.is_sign_positive() && (p - exact_p).abs() <= allowed,
            "{outcome:?}: {p} for {exact_p} in {text}"
        );
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// Every weight is the same as the enumeration's.
    Equal,
    /// The enumeration could not finish, and every weight lies within what it left open.
    Bounded,
    BothFail,
    /// The solver refused, and the enumeration could not finish.
    Unknown,
}

pub(crate) fn compare(text: &str) -> Verdict {
    let (program, id) = load(text);
    let truth = enumerate(&program, id, 4000);
    let options = SolveOptions::default().budget(20_000_000);
    let floats = program.solve(id, &[], &options);
    let exact = match (program.solve(id, &[], &options.exact(true)), truth.failure) {
        (Ok(exact), None) => exact,
        (Ok(exact), Some(ways)) => {
            assert!(exact.cut() * ways as f64 >= 0.99, "missed an error in {text}");
            return Verdict::Unknown;
        }
        // The enumeration follows only the best play, and the solver every other too.
        (Err(error), _)
            if error.is_over_budget() && (!truth.open.is_zero() || program.has_choices(id)) =>
        {
            return Verdict::Unknown;
        }
        (Err(error), failure) => {
            assert!(failure.is_some() || !truth.open.is_zero(), "{text}\n{error}");
            assert!(
                error.place().is_some() && floats.ok().is_none_or(|odds| odds.cut() > 0.0)
                    || error.is_over_budget(),
                "{text}\n{error}"
            );
            return if failure.is_some() { Verdict::BothFail } else { Verdict::Unknown };
        }
    };
    match floats {
        Ok(floats) => assert_floats_agree(&floats, &exact, text),
        // An error beyond the cut may be seen one way and not the other.
        Err(error) => assert!(error.is_over_budget() || exact.cut() > 0.0, "{text}\n{error}"),
    }
    let ((weights, denominator), unit) = (weights(&exact), unit());
    assert!(weights.values().all(|weight| !weight.is_zero()), "{text}");
    let cut = (&denominator - weights.values().sum::<UBig>()) * &unit;
    for outcome in weights.keys().chain(truth.outcomes.keys()) {
        let solved = weights.get(outcome).unwrap_or(&UBig::ZERO) * &unit;
        let thrown = truth.outcomes.get(outcome).unwrap_or(&UBig::ZERO) * &denominator;
        assert!(thrown <= &solved + &cut, "too little of {outcome:?} in {text}");
        assert!(solved <= thrown + &truth.open * &denominator, "too much of {outcome:?} in {text}");
    }
    assert!(cut.is_zero() || !truth.open.is_zero(), "a needless cut in {text}");
    if truth.open.is_zero() { Verdict::Equal } else { Verdict::Bounded }
}

/// `SANDTABLE_PROGRAMS` sets how many programs each theme tries.
pub(crate) fn programs() -> u64 {
    std::env::var("SANDTABLE_PROGRAMS").map_or(2000, |count| count.parse().unwrap())
}

fn try_programs(theme: Theme) {
    let programs =
        if matches!(theme, Theme::Lists | Theme::Choices) { programs() / 4 } else { programs() };
    let (mut verdicts, mut wrong) = (BTreeMap::new(), Vec::new());
    for seed in 0..programs {
        match std::panic::catch_unwind(|| compare(&generator::program(seed, theme))) {
            Ok(verdict) => *verdicts.entry(verdict).or_insert(0) += 1,
            Err(_) => {
                println!("seed {seed}:\n{}", generator::program(seed, theme));
                wrong.push(seed);
            }
        }
    }
    println!("{verdicts:?}");
    assert!(wrong.is_empty(), "wrong for the seeds {wrong:?}");
    assert!(
        verdicts[&Verdict::Equal]
            > programs / if theme == Theme::Lists || theme == Theme::Choices { 3 } else { 2 },
        "{verdicts:?}"
    );
    assert!(verdicts[&Verdict::Unknown] < programs / 8, "{verdicts:?}");
}

#[test]
fn programs_of_every_kind() {
    try_programs(Theme::Anything);
}

#[test]
fn programs_that_use_pools_several_ways() {
    try_programs(Theme::Pools);
}

#[test]
fn programs_that_chain_counts() {
    try_programs(Theme::Counts);
}

/// Some of these guards change nothing, some change the odds, and some keep an error away.
#[test]
fn guards_on_a_count_are_dropped_only_where_they_change_nothing() {
    let sequels = [
        "count(hits of d2, 2+)",
        "hits + other",
        "hits * other",
        "max(hits, d2)",
        "6 / hits",
        "d(hits)",
        "highest(hits of d2)",
        "2 - hits",
    ];
    for test in ["hits == 0", "hits != 0", "hits == 2", "hits + other == 0", "hits < 2"] {
        for guarded in ["0", "2", "other", "d2 - 1"] {
            for sequel in sequels {
                for ending in [
                    format!("if {test} {{ return {guarded} }}\nreturn {sequel}"),
                    format!("if not ({test}) {{ return {sequel} }}\nreturn {guarded}"),
                    format!("return other + (if {test} then {guarded} else {sequel})"),
                    format!(
                        "if {test} {{ other = {guarded} }} else {{ hits = {sequel} }}\nreturn 9 * hits + other"
                    ),
                    format!(
                        "repeat 2 {{\nif {test} {{ return {guarded} }}\nother = {sequel}\n}}\nreturn other"
                    ),
                ] {
                    let text = format!("let hits = count(2d3, 3+)\nlet other = d2 - 1\n{ending}");
                    let verdict = compare(&text);
                    assert!(matches!(verdict, Verdict::Equal | Verdict::BothFail), "{text}");
                }
            }
        }
    }
}

#[test]
fn programs_that_loop() {
    try_programs(Theme::Loops);
}

#[test]
fn programs_with_lists_decks_and_loops_over_the_faces() {
    try_programs(Theme::Lists);
}

/// The roller makes each choice as the solver advises. That the advice is the best is tested in `play`.
#[test]
fn programs_with_choices() {
    try_programs(Theme::Choices);
}

/// What is given is set against a roll that tells whether it was so, thrown in every way.
#[test]
fn programs_with_something_given() {
    let mut equal = 0;
    for seed in 0..programs() / 5 {
        let text = generator::program(seed, [Theme::Pools, Theme::Lists][seed as usize % 2])
            .replace("roll main", "roll all");
        let (program, _) = load(&format!("{text}roll main() {{ return 1 }}"));
        let (id, width) =
            program.roll("all").map(|id| (id, program.signature(id).result.width())).unwrap();
        let (truth, value) =
            (enumerate(&program, id, 4000), if width == 1 { "all" } else { "all.a" });
        let main = format!(
            "roll main() {{\nlet deck = {}\nlet all = all()\ngiven {value} % 2 == 0\nreturn all\n}}",
            ["0", "[0]"][seed as usize / 2 % 2]
        );
        if truth.failure.is_some() || !truth.open.is_zero() {
            continue;
        }
        let (program, id) = load(&(text + &main));
        let held = BTreeMap::from_iter(truth.outcomes.into_iter().filter(|it| it.0[0] % 2 == 0));
        let Ok(exact) = program.solve(id, &[], &SolveOptions::default().exact(true)) else {
            assert!(held.is_empty(), "{}", program.source().text());
            continue;
        };
        let ((weights, denominator), whole) = (weights(&exact), held.values().sum::<UBig>());
        let solved = weights.into_iter().map(|(outcome, weight)| (outcome, weight * &whole));
        assert!(
            solved.eq(held.into_iter().map(|(outcome, weight)| (outcome, weight * &denominator))),
            "{}",
            program.source().text()
        );
        assert_floats_agree(
            &program.solve(id, &[], &SolveOptions::default()).unwrap(),
            &exact,
            &main,
        );
        equal += 1;
    }
    assert!(equal > programs() / 20, "{equal}");
}

/// The same guard, where no shortcut is taken because the count is not left as a sum of copies.
#[test]
fn a_guard_that_few_counts_take_is_allowed_for_exactly() {
    for guard in [
        "hits == 0 { return 1 }",
        "hits < 3 { return d2 + other }",
        "hits == 30 { return 99 }",
        "hits == 1 { return 0 }",
    ] {
        for sequel in [
            "count(hits of d3, 3+) + other",
            "2 * hits",
            "60 / max(hits - 1, hits)",
            "highest(hits of d2)",
        ] {
            let [quick, plain] = ["count(30d2, 2+)", "count(highest(30d2, 30), 2+)"].map(|hits| {
                let (program, id) = load(&format!(
                    "let other = d2\nlet hits = {hits}\nif {guard}\nreturn {sequel}"
                ));
                let odds = program.solve(id, &[], &SolveOptions::default().exact(true)).ok()?;
                let chances = odds
                    .outcomes()
                    .zip(odds.chances())
                    .map(|(outcome, it)| (outcome.0[0], it.fraction()));
                Some(Vec::from_iter(chances))
            });
            assert_eq!(quick, plain, "{guard} {sequel}");
        }
    }
}

/// Each has a short cut in a walk, or only seems to.
#[test]
fn what_a_walk_may_skip_makes_no_difference() {
    let deck = "let deck = [1, 2, 2, 3, 5]";
    for body in [
        "return count(p, 2+) - 3 * count(p, 2..3) + count(p, != 3) * 2",
        "let both = count(p, 2+) + count(p, 3+)\nreturn 10 * both + top(p)",
        "let k = count(p, == 1)\nreturn 100 * k + sum(p)",
        "let k = sum(p)\nreturn 10 * k + count(p, == 1)",
        "return sum(f in 1..4: (count(p, == f) + count(p, == f + 1)) / 2)",
        "let die = d4\nreturn if die == 1 then draw(deck) else die + die * size(p)",
        "return 3 of max(2, draw(deck) - 1)",
        "return top(2 of (draw(deck) * d2)) + 10 * draw(deck)",
        "return 2 of (draw(deck) * size(deck))",
        "return 2 of (if d2 == 1 then draw(deck) else 0)",
        "let a = draw(deck, 2)\nlet b = draw(deck, 2)\nreturn 10 * top(a) + bottom(b)",
        "let a = draw(deck, 1)\nlet b = draw(deck, 3)\nreturn top(a) - 10 * highest(b, 2) + top(b)",
        "let a = draw(deck, 1)\nlet b = draw(deck, 3)\nreturn top(a) - 10 * top(b) + bottom(b)",
        "return highest(draw(deck, 3), 2) * 10 + draw(deck)",
        "let total = 0\nwhile total < 5 { total += draw(deck) }\nreturn 10 * total + size(deck)",
    ] {
        let dice = if body.contains("(p") { "let p = 2d3 + 1 of pick(1, 1, 4)" } else { "" };
        let text = format!("roll main() {{\n{deck}\n{dice}\n{body}\n}}");
        assert_eq!(compare(&text), Verdict::Equal, "{body}");
    }
}
