//! Follows `docs/game-tutorial.md` from an empty folder.
//!
//! The words just before a block say what is done with it: "Save this as `FILE`:", "Add this at
//! the end of `FILE`:", or "In `FILE`, find" and then "and make it".

use std::fs;

use crate::desk::{Desk, repository};
use crate::manual::run_session;

#[test]
fn each_step_of_the_game_tutorial_does_as_it_says() {
    let desk = Desk::new();
    fs::create_dir(desk.path("farm")).unwrap();
    let page = fs::read_to_string(repository("docs/game-tutorial.md")).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut sought: Option<(String, &str)> = None;
    for pair in parts.chunks_exact(2) {
        let lead = pair[0].split_whitespace().collect::<Vec<_>>().join(" ");
        let (kind, block) = pair[1].split_once('\n').unwrap();
        if kind == "console" {
            run_session(&desk, block);
        } else if let Some((file, old)) = sought.take() {
            assert_eq!(lead, "and make it");
            assert_eq!(desk.read(&file).matches(old).count(), 1, "{file} must have once:\n{old}");
            desk.edit(&file, old, block);
        } else if kind != "sh" {
            match lead.rsplitn(3, '`').collect::<Vec<_>>()[..] {
                [", find", file, _] => sought = Some((file.to_owned(), block)),
                [":", file, words] if words.ends_with("Save this as ") => desk.write(file, block),
                [":", file, words] if words.ends_with("at the end of ") => {
                    desk.write(file, desk.read(file) + "\n" + block);
                }
                _ => panic!("nothing says what to do with the block after: {lead}"),
            }
        }
    }
}
