//! Which files a sheet, a picture or a report may replace.

use std::fs;

use crate::desk::{Desk, repository};

/// A command, a file that an early Sandtable wrote with it, and how somebody else's begins.
const WRITERS: [(&str, &str, &str); 6] = [
    ("sheet mission --out", "sheet.pdf", "%PDF-1.7\n(Sandtable rules)\n%%EOF"),
    (
        "odds 2d6 --svg",
        "chart.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
    ),
    ("replay mission --seed 1 --map", "chart.svg", "<?xml version=\"1.0\"?>\n<svg/>"),
    ("playtest mission --games 1 --report", "report.html", "<!DOCTYPE html><p>My Sandtable club"),
    ("compare mission patrol_move=10 --games 1 --report", "report.html", "<html></html>"),
    ("sweep mission patrol_move=10,12 --games 1 --report", "report.html", "notes"),
];

#[test]
fn somebody_elses_file_is_replaced_only_when_told() {
    for (line, file, theirs) in WRITERS {
        let (desk, line) = (Desk::new(), format!("{line} {file}"));
        desk.write(file, theirs);
        desk.refuses(&line, &[file, "not one that Sandtable wrote", "`--force`"]);
        assert_eq!(desk.read(file), theirs);
        desk.out(&format!("{line} --force"));
        assert!(fs::read(desk.path(file)).unwrap().len() > 1000);
        desk.out(&line);
    }
}

#[test]
fn a_file_that_an_earlier_sandtable_wrote_is_replaced() {
    for (line, file, _) in WRITERS {
        let desk = Desk::new();
        let old = fs::read(repository("crates/sandtable/tests/kept/written").join(file)).unwrap();
        desk.write(file, &old);
        desk.out(&format!("{line} {file}"));
        assert_ne!(fs::read(desk.path(file)).unwrap(), old);
    }
}

#[test]
fn a_sheet_that_has_had_notes_saved_in_it_is_its_readers() {
    let desk = Desk::new();
    desk.out("sheet mission --out s.pdf");
    let update = b"\n99 0 obj\n<< /Type /Annot /Contents (Ask Bob) >>\nendobj\n%%EOF";
    desk.write("s.pdf", [&fs::read(desk.path("s.pdf")).unwrap()[..], update].concat());
    desk.refuses("sheet mission --out s.pdf", &["not one that Sandtable wrote"]);
}

#[test]
fn even_force_does_not_write_a_picture_over_rules() {
    let desk = Desk::with_copy();
    desk.refuses("odds d6 --svg mine/rules.dice --force", &["is not an .svg file"]);
}
