//! Dice as other tools and rulebooks write them, and the advice that is given when they are refused.

use sandtable_dice::{Diagnostic, Program, Reading, SolveOptions};

use crate::helpers::{load, try_load};
use crate::lists::mean;

fn odds(text: &str) -> Vec<(Vec<i64>, i64)> {
    let (program, id) = load(text);
    let odds = program
        .solve(id, &[], &SolveOptions::default().tail(1e-6))
        .unwrap_or_else(|error| panic!("{text}\n{error}"));
    odds.outcomes().map(|(values, p)| (values.to_vec(), (p * 1e10).round() as i64)).collect()
}

#[test]
fn notation_with_one_meaning_is_taken() {
    for (pasted, own) in [
        ("output 3d6", "3d6"),
        ("output 2d6 + 1 named \"to hit\"", "2d6 + 1"),
        ("roll 2d6", "2d6"),
        ("Roll 2D6", "2d6"),
        ("/r 2d6+1", "2d6 + 1"),
        ("/roll 2d6[fire] + 1", "2d6 + 1"),
        ("[[2d6+1]]", "2d6 + 1"),
        ("[[d4+1]] * [[d4]]", "(d4 + 1) * d4"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ("output [lowest of d20 and d20] + 2", "2d20kl + 2"),
        ("[count {5,6} in 4d6]", "count(4d6, 5+)"),
        ("[absolute d6 - d6]", "abs(d6 - d6)"),
        ("1@3d6", "3d6kh"),
        ("2d{0,0,1}", "count(2d3, == 1)"),
        ("4dF", "4d3 - 8"),
        ("{4d6,3d8}kh1", "max(4d6, 3d8)"),
        ("{d6, d6, d6}dl1", "3d6kh2"),
        ("d6x10", "d6 * 10"),
        ("2D6 x 5", "2d6 * 5"),
        ("d6x", "d6!"),
        ("D3D6", "d3 of d6"),
        ("2W6+1", "2d6 + 1"),
        ("W6", "d6"),
        ("6d6 4+", "count(6d6, 4+)"),
        ("2d6 7+", "2d6 >= 7"),
        ("4d6 drop lowest", "4d6kh3"),
        ("5d10 keep the highest 2", "5d10kh2"),
        ("count(3d6, 4 or more)", "count(3d6, 4+)"),
        ("floor(3d6/2)", "3d6 / 2"),
        ("count(5d6+3d8, 4+)", "count(5d6, 4+) + count(3d8, 4+)"),
        ("count(6d6, 3..5)", "count(6d6, 4+)"),
    ] {
        assert_eq!(odds(pasted), odds(own), "{pasted}");
        assert!(Reading::of(pasted).is_ok_and(|it| !it.sentence.contains("  ")), "{pasted}");
    }
    assert_eq!(Reading::of("[[2d6+1]]").unwrap().hint.unwrap(), "Here that is written `2d6+1`.");
}

/// What stands in backticks after the word "write", or after "or".
fn advised(error: &Diagnostic) -> Vec<&str> {
    error.advice().iter().flat_map(|line| line.split('`').skip(1).step_by(2)).collect()
}

#[test]
fn notation_with_two_meanings_is_refused_with_both_and_both_work() {
    for pasted in ["4+/3+/5+", "10d6 3+/5+", "d6x5", "2d6 4+", "{2d6+2d8}kh1", "[explode d6]", "4+"]
    {
        let error = Program::expression(pasted).unwrap_err();
        let [a, b] = advised(&error)[..] else { panic!("{error}") };
        assert_ne!(odds(a), odds(b), "{error}");
    }
    assert_eq!(mean(advised(&Program::expression("4+/3+/5+").unwrap_err())[0]), "2/9");
}

#[test]
fn in_a_file_it_is_refused_with_the_line_as_it_should_be() {
    for (line, own) in [
        ("let n = 4d6 drop lowest", "4d6dl1"),
        ("let n = 2W6 + bonus", "2d6 + bonus"),
        ("let n = [highest 3 of 4d6] # stats", "highest(4d6, 3)"),
    ] {
        let error = try_load(&format!("let bonus = 1\n{line}\nreturn n")).unwrap_err();
        assert_eq!(advised(&error), [own], "{error}");
    }
}

#[test]
fn a_refusal_advises_floats_or_throws_only_if_they_would_do() {
    let advice = |text: &str| {
        let (program, id) = load(text);
        let error = program
            .solve(id, &[], &SolveOptions::default().exact(true).budget(4_000_000))
            .unwrap_err();
        ["--exact", "--times"].map(|flag| error.advice().iter().any(|line| line.contains(flag)))
    };
    assert_eq!(advice("count(10000d6, 4+)"), [true, true]);
    assert_eq!(advice("beats(200d20, 200d20)"), [false, true]);
    assert_eq!(
        advice("me wants most result\nreturn ask me for one of 200d20, \"?\""),
        [false, false]
    );
}
