//! Exit statuses, and output that nobody reads.

use std::process::{Command, Stdio};

use crate::desk::{BINARY, Desk, has};

#[test]
fn bad_usage_has_status_2_and_no_output() {
    let desk = Desk::new();
    for line in [
        "",
        "plytest alamo",
        "odds",
        "odds d6 --format xml",
        "odds d6 -x",
        "odds d6 --tail 1",
        "odds d6 --tail nan",
        "odds d6 --budget 0",
        "roll d6 --times 0",
        "roll d6 --seed -1",
        "playtest alamo --games 0",
        "playtest alamo --threads 0",
        "playtest alamo --set garrison",
        "replay alamo --turn 3",
        "replay alamo --dice --headlines",
        "replay alamo --map a.svg --zoom 1,2,3",
        "new alamo",
    ] {
        let ran = desk.run(line);
        assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{line}\n{}", ran.err);
        assert!(!ran.err.is_empty());
    }
}

#[test]
fn game_numbers_cannot_overflow() {
    let line = format!("playtest alamo --games 2 --first-game {}", u64::MAX);
    Desk::new().refuses(&line, &["games are numbered only up to"]);
}

#[test]
fn every_command_has_help() {
    let desk = Desk::new();
    for command in
        ["serve", "odds", "roll", "playtest", "compare", "sweep", "replay", "list", "new", "check"]
    {
        has(&desk.out("--help"), &[command]);
        has(&desk.out(&format!("{command} -h")), &[&format!("Usage: sandtable {command}")]);
    }
}

/// Runs with both outputs going to a pipe whose reader has gone.
fn status_unheard(line: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.args(line.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
    command.stdin(Stdio::null()).status().unwrap().code()
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["odds d5000", "roll 9000d6", "list", "playtest alamo --games 1 --set turn_limit=1"]
    {
        for format in ["text", "json", "csv"] {
            assert_eq!(
                status_unheard(&format!("{line} --format {format}")),
                Some(0),
                "{line} {format}"
            );
        }
    }
    assert_eq!(status_unheard("--help"), Some(0));
    assert_eq!(status_unheard("odds d0"), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ran = Command::new(BINARY).args(["odds", "d6"]).stdout(full).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    has(&String::from_utf8_lossy(&ran.stderr), &["the results could not be written"]);
}
