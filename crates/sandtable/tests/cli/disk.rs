//! Writing to a disk that is full. A limit on the size of files stands in for one.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::desk::{BINARY, Desk, has};

/// Runs a command that can write only 512 bytes to a file. Gives its output and its error.
fn fails_for_room(desk: &Desk, line: &str) -> (String, String) {
    let script = format!("ulimit -f 1; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    let ran = shell.args(["-c", &script, BINARY]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");
    (String::from_utf8(ran.stdout).unwrap(), String::from_utf8(ran.stderr).unwrap())
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).into_iter().flatten();
    entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_file_that_does_not_fit_leaves_the_old_one_and_nothing_else() {
    for (line, file) in [
        ("odds 3d6 --svg", "chart.svg"),
        ("sheet mission --out", "sheet.pdf"),
        ("replay mission --seed 1 --game 0 --map", "map.svg"),
        ("playtest mission --games 2 --seed 1 --report", "report.html"),
    ] {
        let (desk, line) = (Desk::new(), format!("{line} {file}"));
        has(&fails_for_room(&desk, &line).1, &[&format!("{file} cannot be written")]);
        assert_eq!(names(&desk, ""), [""; 0]);

        desk.write(file, "last week's");
        has(
            &fails_for_room(&desk, &format!("{line} --force")).1,
            &["cannot be written", "is as it was"],
        );
        assert_eq!((names(&desk, ""), &*desk.read(file)), (vec![file.to_owned()], "last week's"));
    }
}

#[test]
fn a_playtests_results_are_printed_though_its_report_does_not_fit() {
    let (desk, line) = (Desk::new(), "playtest mission --games 2 --seed 1");
    assert_eq!(fails_for_room(&desk, &format!("{line} --report r.html")).0, desk.out(line));
}

#[test]
fn a_copy_that_does_not_fit_leaves_no_part_and_can_be_made_later() {
    let desk = Desk::new();
    has(&fails_for_room(&desk, "new alamo games/mine").1, &["cannot be written"]);
    assert_eq!(names(&desk, ""), [""; 0]);
    fs::create_dir(desk.path("mine")).unwrap();
    fails_for_room(&desk, "new alamo mine");
    assert_eq!((names(&desk, ""), names(&desk, "mine").len()), (vec!["mine".to_owned()], 0));
    desk.out("new alamo mine");
}

#[test]
fn results_that_do_not_fit_are_an_error_in_every_format() {
    for format in ["text", "json", "csv"] {
        let mut command = Command::new(BINARY);
        command.args(["odds", "3d6", "--format", format]);
        let ran = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(ran.status.code(), Some(1));
        has(&String::from_utf8_lossy(&ran.stderr), &["could not be written", "No space left"]);
    }
}

#[test]
fn a_file_that_is_replaced_keeps_its_link_and_its_permissions() {
    let desk = Desk::new();
    desk.write("kept.svg", "old");
    fs::set_permissions(desk.path("kept.svg"), Permissions::from_mode(0o640)).unwrap();
    symlink("kept.svg", desk.path("link.svg")).unwrap();
    desk.out("odds d6 --svg link.svg --force");
    assert!(desk.path("link.svg").is_symlink() && desk.read("kept.svg").contains("<svg"));
    assert_eq!(desk.path("kept.svg").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
