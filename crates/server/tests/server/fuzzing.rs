//! A few spoilt inputs for each parser, from a seed. `scripts/fuzz` tries many more.

#[path = "../../../../fuzz/src/harness/mod.rs"]
mod harness;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use harness::{Chance, Harness, Parser, Verdict};
use tempfile::TempDir;

/// Runs so many inputs, of which some must be taken and some refused.
fn survives(parser: Parser, inputs: usize) {
    let data = TempDir::new().unwrap();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let harness = Harness::new(parser, &checkout, data.path(), &[8]);
    let (seeds, mut chance, mut taken) = (harness.seeds(), Chance::new(1836), 0);
    for number in 0..inputs {
        let seed = chance.pick(&seeds).unwrap();
        let input = harness.mutate(seed.as_bytes(), &mut chance);
        let Ok(verdict) = catch_unwind(AssertUnwindSafe(|| harness.run(&input))) else {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{parser:?}-{number}"));
            std::fs::write(&path, input).unwrap();
            panic!("the input is in {}", path.display());
        };
        taken += usize::from(verdict == Verdict::Taken);
    }
    assert!((inputs / 8..inputs).contains(&taken), "{taken} of {inputs} were taken");
}

#[test]
fn a_spoilt_dice_file_is_refused_or_throws_what_it_solves() {
    survives(Parser::Dice, 600);
}

#[test]
fn a_spoilt_scenario_is_refused_or_plays() {
    survives(Parser::Scenario, 40);
}

#[test]
fn a_spoilt_game_is_refused_or_plays() {
    survives(Parser::Game, 150);
}

#[test]
fn a_spoilt_export_is_refused_or_plays_on() {
    survives(Parser::Import, 40);
}

#[test]
fn spoilt_messages_are_each_answered_and_leave_the_game_as_it_is_saved() {
    survives(Parser::Socket, 30);
}
