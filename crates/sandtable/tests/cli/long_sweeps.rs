//! A sweep of more points than would fit in memory.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::caps::Caps;
use crate::desk::{BINARY, Desk, has};

/// Loaded all at once, these points would take over 200 MB.
#[test]
fn a_sweeps_memory_does_not_grow_with_its_points() {
    let line = "sweep alamo garrison=20..79 --games 1 --threads 1 --set turn_limit=1 --format csv";
    let ran =
        Caps { megabytes: 160, seconds: 30 }.sandtable().args(line.split(' ')).output().unwrap();
    assert_eq!(ran.status.code(), Some(0), "{}", String::from_utf8_lossy(&ran.stderr));
    assert_eq!(String::from_utf8(ran.stdout).unwrap().lines().count(), 61);
}

#[test]
fn a_bad_point_is_refused_before_many_games_are_played() {
    let desk = Desk::new();
    let line = "sweep alamo --games 100000000 --set turn_limit=1";
    desk.refuses(&format!("{line} garrison=20,21,22,5,24,25"), &["from 20 to 2000"]);
    desk.refuses(
        "sweep mission --games 100000000 most_markers=3,4,2,5,6",
        &["must be from 3 to 6"],
    );
}

/// The seed is reported once the sweep has been checked, and before its points are loaded.
#[test]
fn ctrl_c_while_the_points_are_loaded_says_how_far_it_got() {
    let mut command = Command::new(BINARY);
    command.args("sweep alamo garrison=20..219 --games 100000 --format csv".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut remarks = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    has(&remarks.next().unwrap(), &["The seed is"]);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 201);
    has(&remarks.collect::<Vec<_>>().join(" "), &["stopped after", "of 100,000 games"]);
}
