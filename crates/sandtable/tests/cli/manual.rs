//! Runs the examples in the manual.
//!
//! A `dice` block whose first line is `# name.dice` is saved under that name. In a `console` block
//! each line that begins `$ sandtable` is run, and must print the lines after it, where `...`
//! stands for any lines.

use std::fs;

use crate::desk::{Desk, has, repository};

fn fits(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| fits(rest, &found[skipped..])),
        [line, rest @ ..] => found.first() == Some(line) && fits(rest, &found[1..]),
    }
}

fn run_example(desk: &Desk, line: &str, expected: &[&str]) {
    let ran = desk.run(line.strip_prefix("$ sandtable ").unwrap());
    let is_error = expected.first().is_some_and(|line| line.starts_with("error"));
    assert_eq!(ran.status, Some(i32::from(is_error)), "{line}\n{}", ran.err);
    let found = if is_error { ran.err } else { ran.out };
    let lines: Vec<&str> = found.lines().map(str::trim_end).collect();
    assert!(expected.is_empty() || fits(expected, &lines), "`{line}` printed:\n{found}");
}

pub(crate) fn run_session(desk: &Desk, session: &str) {
    let lines: Vec<&str> = session.lines().collect();
    for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        run_example(desk, example[0], &example[1..]);
    }
}

fn run_page(page: &str) {
    let (desk, text) = (Desk::new(), fs::read_to_string(repository(page)).unwrap());
    let mut sessions = 0;
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("dice", rules) => {
                let name = rules.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap();
                desk.write(name, rules);
                desk.out(&format!("check {name}"));
            }
            ("console", session) => {
                run_session(&desk, session);
                sessions += 1;
            }
            _ => {}
        }
    }
    assert!(sessions > 0, "{page} has no examples");
}

#[test]
fn the_tutorial_is_true() {
    run_page("docs/dice-tutorial.md");
}

#[test]
fn the_language_reference_is_true() {
    run_page("docs/dice-language.md");
}

#[test]
fn the_command_reference_is_true() {
    run_page("docs/commands.md");
}

#[test]
fn the_shooting_page_is_true() {
    run_page("docs/shooting.md");
}

#[test]
fn the_pages_on_files_and_printing_are_true() {
    run_page("docs/files.md");
    run_page("docs/printing.md");
}

#[test]
fn a_troop_type_and_a_spell_are_added_as_the_throw_me_a_6_page_says() {
    let (desk, page) =
        (Desk::new(), fs::read_to_string(repository("docs/throw-me-a-6.md")).unwrap());
    let parts: Vec<_> = page.split("```").collect();
    for pair in parts.chunks_exact(2) {
        let (lead, (kind, block)) = (pair[0], pair[1].split_once('\n').unwrap());
        let quoted_after =
            |words| lead.rsplit_once(words).and_then(|(_, rest)| rest.split('`').next());
        if kind == "console" {
            block.lines().for_each(|line| run_example(&desk, line, &[]));
        } else if let Some(file) = quoted_after("At the end of `") {
            desk.write(file, desk.read(file) + block);
        } else {
            let line = quoted_after("on the line after `").unwrap();
            desk.edit("mine/scenario.toml", &format!("{line}\n"), &format!("{line}\n{block}"));
        }
    }
    let story = desk.out("replay mine --seed 1 --dice --set spell_range=72");
    has(&story, &["Red Dwarves", "Red Alchemist cast Rust on Blue"]);
    has(&desk.out("playtest mine --games 1 --set rust_cost=3"), &["casts.rust"]);
}

#[test]
fn an_elision_stands_for_any_lines_and_nothing_else_does() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a"], &["a", "b"]));
}
