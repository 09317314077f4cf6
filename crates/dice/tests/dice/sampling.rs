//! Generated programs with too many dice to enumerate, against seeded throws of the roller.
//!
//! Only at this size do the solver's methods for long sums and large loops come into play.

use std::collections::BTreeMap;

use sandtable_dice::{Roller, SeededFaces, SolveOptions};

use crate::generator::{self, Theme};
use crate::helpers::load;
use crate::oracle::{assert_floats_agree, programs};

const THROWS: u32 = 1000;

fn enlarged(text: &str) -> String {
    let changes = [("(2 of", "(9 of"), ("(3 of", "(14 of"), (", 0, 2)", ", 0, 12)"), ("d4", "d7")];
    changes.iter().fold(text.to_owned(), |text, (small, large)| text.replace(small, large))
}

/// Whether it could be solved.
fn agrees_with_throws(text: &str) -> bool {
    let (program, id) = load(text);
    let options = SolveOptions::default().budget(20_000_000);
    let floats = program.solve(id, &[], &options);
    let (Ok(floats), Ok(exact)) = (floats, program.solve(id, &[], &options.exact(true))) else {
        return false;
    };
    assert_floats_agree(&floats, &exact, text);
    let (mut roller, mut faces) = (Roller::default(), SeededFaces::new(7));
    let mut seen = BTreeMap::<Vec<i64>, f64>::new();
    for _ in 0..THROWS {
        let outcome = roller.throw(&program, id, &[], &mut faces);
        let outcome = outcome.unwrap_or_else(|error| panic!("missed {error} in {text}"));
        *seen.entry(outcome.to_vec()).or_default() += 1.0 / f64::from(THROWS);
    }
    // Chance alone parts the running totals by this much in fewer than one program in a billion.
    let (allowed, mut gap) = ((11.0 / f64::from(THROWS)).sqrt(), 0.0);
    for (outcome, probability) in exact.outcomes() {
        gap += probability - seen.remove(outcome).unwrap_or(0.0);
        assert!(gap.abs() < allowed, "{gap} out by {outcome:?} in {text}");
    }
    assert!(seen.is_empty(), "{seen:?} can happen in {text}");
    true
}

#[test]
fn larger_programs_agree_with_the_roller() {
    let themes = [Theme::Anything, Theme::Pools, Theme::Counts, Theme::Loops];
    let texts = (0..programs() / 10).flat_map(|seed| themes.map(|it| generator::program(seed, it)));
    let solved = texts.filter(|text| agrees_with_throws(&enlarged(text))).count() as u64;
    println!("{solved} solved");
    assert!(solved > programs() / 5, "only {solved} were solved");
}
