//! Command lines as people, shells and word processors really leave them.

use crate::desk::{Desk, has, near};

#[test]
fn an_expression_that_lacks_its_quotes_is_never_read_as_several_rolls() {
    let desk = Desk::new();
    for command in ["odds", "roll"] {
        for (words, whole) in [
            ("2d6 + 3", "2d6 + 3"),
            ("2d6 +3", "2d6 +3"),
            ("2d6 -1", "2d6 -1"),
            ("3 d6", "3 d6"),
            ("4 of d6", "4 of d6"),
            // As Windows' Command Prompt splits it.
            ("\"'count(4d6,\" \"5+)'\"", "count(4d6, 5+)"),
        ] {
            desk.refuses(&format!("{command} {words}"), &[&format!("in quotes: \"{whole}\"")]);
        }
    }
}

#[test]
fn a_number_is_compared_with_a_roll_only_in_brackets() {
    let desk = Desk::new();
    desk.refuses("odds broadside 3", &["`3` stands on its own", "`name=value`"]);
    desk.refuses("odds broadside gunnery=2, 4", &["`4` stands on its own", "no spaces"]);
    near(&desk.json("odds d6 '(3)'")["results"][1]["mean"], 3.0);
}

#[test]
fn a_misplaced_word_is_told_where_it_goes() {
    let desk = Desk::new();
    for command in ["odds", "roll"] {
        for (words, says) in [
            ("gunnery=3 broadside", "name the roll first"),
            ("broadside gunnery = 3", "with no spaces, as in `gunnery="),
            ("broadside first_shot", "as in `first_shot=true`"),
            ("broadside gunnery=", "no spaces around the `=`"),
            ("alamo musket", "as one word: `alamo.musket`"),
            ("gunfight wound", "as one word: `gunfight.wound`"),
            ("'alamo.musket(3)'", "each `name=value`"),
            ("'broadside(3)'", "`sandtable list broadside`"),
        ] {
            desk.refuses(&format!("{command} {words}"), &[says]);
        }
    }
}

#[test]
fn quotes_and_dashes_that_the_shell_leaves_are_understood() {
    let desk = Desk::new();
    let plain = desk.out("odds 2d6 --exact --format csv");
    for words in ["\"'2d6'\" --exact", "‘2d6’ —exact", "“2d6” –exact"] {
        assert_eq!(desk.out(&format!("odds {words} --format CSV")), plain, "{words}");
    }
    near(&desk.json("odds –d6")["mean"], -3.5);
}

#[test]
fn bad_usage_comes_with_a_way_to_put_it_right() {
    let desk = Desk::new();
    for (line, says) in [
        ("playtest alamo garrison=150", "write '--set garrison=150'"),
        ("odds broadside --gunnery 3", "is written 'gunnery=VALUE'"),
        ("odds 2d6 --exakt", "'--exact'"),
        ("playtest alamo --games 1,000", "a whole number from 1 to 100000000, in digits alone"),
    ] {
        let ran = desk.run(line);
        assert_eq!(ran.status, Some(2), "{line}");
        has(&ran.err, &[says]);
    }
}
