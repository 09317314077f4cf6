//! Each game's page of the manual has its rules as the game words them. `UPDATE_MANUAL=1` copies
//! them there.

use std::{env, fs};

use sandtable_engine::{Chapter, Clause};
use sandtable_text::Source;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn is_rules(paragraph: &str) -> bool {
    ["- **P** ", "- **R** ", "- **H** "].iter().any(|mark| paragraph.starts_with(mark))
}

/// A list of rules without its markup, wrapped as the manual is.
fn plain(rules: &str) -> String {
    let pieces = rules.split("<!--").map(|it| it.split_once("-->").map_or(it, |it| it.1));
    let layout = textwrap::Options::new(120).initial_indent("- ").subsequent_indent("  ");
    let layout = layout.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let layout = layout.word_separator(textwrap::WordSeparator::AsciiSpace);
    let layout = layout.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let wrapped =
        |rule: &str| textwrap::fill(&Vec::from_iter(rule.split_whitespace()).join(" "), &layout);
    Vec::from_iter(pieces.collect::<String>()[2..].split("\n- ").map(wrapped)).join("\n")
}

/// The rules of a game that is written as text, as a list for each chapter.
fn of_a_text(game: &str) -> String {
    let read = |file| {
        Source::new(
            file,
            fs::read_to_string(format!("{ROOT}/library/scenarios/{game}/{file}")).unwrap(),
        )
    };
    let scenario = sandtable_games::load(read("scenario.toml"), &read("rules.dice"), &[]).unwrap();
    let rule = |it: &Clause| format!("- **{}** {}", &format!("{:?}", it.mark)[..1], it.text);
    let list = |it: &Chapter| Vec::from_iter(it.clauses.iter().map(rule)).join("\n");
    Vec::from_iter(scenario.about().chapters.iter().take_while(|it| it.title != "Troops").map(list))
        .join("\n\n")
}

#[test]
fn the_manual_follows_each_games_wording() {
    for (game, page) in [("alamo", "alamo"), ("tma6", "throw-me-a-6"), ("missions", "missions")] {
        let path = format!("{ROOT}/docs/{page}.md");
        let wording = fs::read_to_string(format!("{ROOT}/crates/games/src/{game}/how_to_play.txt"))
            .unwrap_or_else(|_| of_a_text(game));
        let mut lists = wording.split("\n\n").filter(|it| is_rules(it)).map(plain);
        let manual = fs::read_to_string(&path).unwrap();
        let paragraphs =
            manual.trim_end().split("\n\n").map(|paragraph| match is_rules(paragraph) {
                true => lists.next().expect("the manual has a list of rules too many"),
                false => paragraph.to_owned(),
            });
        let fresh = Vec::from_iter(paragraphs).join("\n\n") + "\n";
        assert_eq!(lists.next(), None, "docs/{page}.md has no place for these rules");
        if env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == fresh,
            "docs/{page}.md is not as {game} words it"
        );
    }
}
