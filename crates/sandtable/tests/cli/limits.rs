//! Each limit, under caps on memory and time: what is just within it is taken, and what is beyond
//! it, by a little or by a great deal, is refused with the cause.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Output;

use crate::caps::Caps;
use crate::desk::{Desk, has};

const MEGABYTE: usize = 1 << 20;

/// Each run below takes under a second, even unoptimised, unless it has `ROOMY`.
pub(crate) const TIGHT: Caps = Caps { megabytes: 256, seconds: 5 };

/// Room for the solver's whole budget for memory.
const ROOMY: Caps = Caps { megabytes: 1024, seconds: 30 };

impl Caps {
    fn run(self, desk: &Desk, line: &str) -> Output {
        let words = shlex::split(line).unwrap();
        self.sandtable().args(words).current_dir(desk.path("")).output().unwrap()
    }

    #[track_caller]
    fn takes(self, desk: &Desk, line: &str, says: &str) {
        let ran = self.run(desk, line);
        assert!(ran.status.success(), "{}: {}", ran.status, String::from_utf8_lossy(&ran.stderr));
        has(&String::from_utf8_lossy(&ran.stdout), &[says]);
    }

    #[track_caller]
    pub(crate) fn refuses(self, desk: &Desk, line: &str, says: &str) {
        let ran = self.run(desk, line);
        let said = String::from_utf8_lossy(&ran.stderr);
        assert_eq!(ran.status.code(), Some(1), "{line}: {}: {said}", ran.status);
        assert!(said.len() < 1000, "{line}: a refusal of {} bytes", said.len());
        has(&said, &[says]);
    }
}

#[test]
fn the_caps_bite() {
    let (desk, line) = (Desk::new(), "odds d1000000 --chance 500001+");
    let starved = Caps { megabytes: 100, ..ROOMY }.run(&desk, line);
    assert!(starved.status.signal().is_some(), "{}", starved.status);
    has(&String::from_utf8_lossy(&starved.stderr), &["memory allocation"]);
    let hurried = Caps { seconds: 1, ..ROOMY }.run(&desk, "roll 1000d6 --times 1000000000");
    assert!(hurried.status.signal().is_some() && hurried.stderr.is_empty(), "{hurried:?}");
}

#[test]
fn a_file_may_be_a_megabyte() {
    for file in ["mine/rules.dice", "mine/scenario.toml"] {
        let (desk, too_large) =
            (Desk::with_copy(), format!("{file} is larger than the limit of 1 MB"));
        let text = desk.read(file);
        let padded = |bytes: usize| text.clone() + &"\n".repeat(bytes - text.len());
        desk.write(file, padded(MEGABYTE));
        Caps { seconds: 30, ..TIGHT }.takes(&desk, "check mine", "mine is sound");
        desk.write(file, padded(MEGABYTE + 1));
        TIGHT.refuses(&desk, "check mine", &too_large);
        File::create(desk.path(file)).unwrap().set_len(10 << 30).unwrap();
        TIGHT.refuses(&desk, "check mine", &too_large);
        fs::remove_file(desk.path(file)).unwrap();
        symlink("/dev/zero", desk.path(file)).unwrap();
        TIGHT.refuses(&desk, "check mine", &too_large);
    }
}

#[test]
fn a_megabyte_of_quotes_or_numbers_on_one_line_is_read_in_one_pass() {
    let desk = Desk::with_copy();
    for scrap in ["\"a\" ", "\"1\"1", "“a” ", "1 ", "e\u{301}\u{316}"] {
        let line = scrap.repeat(MEGABYTE / scrap.len() - 10);
        desk.write("x.dice", format!("roll {{ {line}"));
        TIGHT.refuses(&desk, "check x.dice", "x.dice:1:");
    }
    for scrap in ["“1\"", "\"1\"1", "''', "] {
        let line = scrap.repeat(MEGABYTE / scrap.len() - 10);
        desk.write("mine/scenario.toml", format!("a = [{line}\""));
        TIGHT.refuses(&desk, "check mine", "scenario.toml:1:");
    }
}

#[test]
fn rules_may_be_nested_200_deep() {
    let desk = Desk::new();
    let nest = |depth: usize| {
        let (opening, closing) = ("(".repeat(depth), ")".repeat(depth));
        desk.write("x.dice", format!("roll main() {{ return {opening}2d6{closing} }}"));
    };
    nest(200);
    TIGHT.takes(&desk, "odds x.dice", "Mean 7.000");
    for depth in [201, 500_000] {
        nest(depth);
        TIGHT.refuses(&desk, "odds x.dice", "limit of 200 deep");
    }
}

/// No game has a use for a tenth of this depth, so within it the key is what is refused.
#[test]
fn a_scenario_may_be_nested_80_deep() {
    let desk = Desk::with_copy();
    let text = desk.read("mine/scenario.toml");
    for (opening, closing) in [("[", "]"), ("{a=", "}"), ("", "")] {
        for (depth, says) in [(79, "`deep` is not a key"), (81, "80 deep"), (200_000, "80 deep")] {
            let key = if opening.is_empty() { ".a".repeat(depth) } else { String::new() };
            let value = format!("{}1{}", opening.repeat(depth), closing.repeat(depth));
            desk.write("mine/scenario.toml", format!("deep{key} = {value}\n{text}"));
            TIGHT.refuses(&desk, "check mine", says);
        }
    }
}

#[test]
fn a_pool_may_have_100_000_dice() {
    let desk = Desk::new();
    TIGHT.takes(&desk, "odds 100000d6cs6", "Mean 16666.667");
    TIGHT.takes(&desk, "roll 'size(100000d6)' --seed 1 --format csv", "value,dice 100000,");
    for pool in ["100001d6", "1000000000000d6", "'1000000000000 of pick(0, 1)'"] {
        for command in ["odds", "roll"] {
            TIGHT.refuses(&desk, &format!("{command} {pool}"), "100,000 dice");
        }
    }
}

#[test]
fn the_alamo_may_have_20_000_pieces() {
    let desk = Desk::with_copy();
    for bounds in ["garrison: 20..2000", "units_per_column: 1..60", "deploy_reach: 1..100"] {
        desk.edit("mine/rules.dice", bounds, bounds.split(':').next().unwrap());
    }
    desk.edit("mine/scenario.toml", "table = [72, 48]", "table = [200, 200]");
    // Four columns of units of 16 and 4 sappers each, the garrison, and 9 guns.
    let check = |units: u64, garrison: u64| {
        let forces = format!("--set units_per_column={units} --set garrison={garrison}");
        format!("check mine --set deploy_reach=100 {forces}")
    };
    Caps { seconds: 30, ..TIGHT }.takes(&desk, &check(309, 199), "mine is sound");
    TIGHT.refuses(&desk, &check(309, 200), "20001 pieces, and a game may have 20000");
    TIGHT.refuses(&desk, &check(20_000, 20_000), "a game may have 20000");
    TIGHT.refuses(&desk, &check(1_000_000_000_000, 199), "from 1 to 20000");
}

#[test]
fn a_chain_of_patrol_markers_may_have_6() {
    let desk = Desk::new();
    desk.out("new mission-1 mine");
    let text = desk.read("mine/scenario.toml");
    let lay = |markers: u64| {
        let force = format!("\nattacker = {{ markers = {markers}, ");
        desk.write("mine/scenario.toml", text.replacen("\nattacker = { ", &force, 1));
    };
    lay(6);
    TIGHT.takes(&desk, "check mine", "mine is sound");
    for markers in [7, 1_000_000_000_000] {
        lay(markers);
        TIGHT.refuses(&desk, "check mine", "from 2 to 6 markers");
    }
}

#[test]
fn solving_has_a_budget_for_work_and_one_for_memory() {
    let desk = Desk::new();
    let (work, memory) = ("more work to solve than the budget", "the budget for memory");
    TIGHT.takes(&desk, "odds 60d100kh30 --budget 0.02", "Mean 22");
    TIGHT.refuses(&desk, "odds 60d100kh30 --budget 0.01", work);
    TIGHT.refuses(&desk, "odds 1000d100kh500", work);
    ROOMY.takes(&desk, "odds d1000000 --chance 500001+", "is 50.00%");
    for roll in ["d4000000", "d20000000", "d1000000000000"] {
        ROOMY.refuses(&desk, &format!("odds {roll}"), memory);
    }
}

#[test]
fn a_throw_may_take_50_million_steps() {
    let desk = Desk::new();
    desk.write("x.dice", "roll main(n: 0..1000000000000) { repeat n { }; return 77 }");
    TIGHT.takes(&desk, "roll x.dice n=49999900", "77");
    for times in [50_000_001_u64, 1_000_000_000_000] {
        TIGHT.refuses(&desk, &format!("roll x.dice n={times}"), "after 50000000 steps");
    }
}
