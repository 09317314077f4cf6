//! What is copied from a rulebook means what it does there, or is refused with a cure that works.

use sandtable_dice::{Program, Reading, SolveOptions, Source};

use crate::helpers::{load, pointed, throw, try_load};

fn mean_of(program: &Program) -> String {
    let id = program.roll("main").or(program.rolls().next()).unwrap();
    let (args, exact) = (program.arguments(id, &[]).unwrap(), SolveOptions::default().exact(true));
    program.solve(id, &args, &exact).unwrap().exact_mean(0).unwrap().to_string()
}

fn mean(text: &str) -> String {
    mean_of(&load(text).0)
}

/// A text, its mean, and its mean when it is taken at its word.
const MEANT: [(&str, &str, &str); 22] = [
    ("match d6 { 1 => 0, 2-5 => 1, _ => 2 }", "1", "5/3"),
    ("match d6 { 1 => 0, 2–5 => 1, _ => 2 }", "1", "5/3"),
    ("match d6 { 1 => 0, 2 - 5 => 1, _ => 2 }", "1", "5/3"),
    ("match d6 { 1-2 | 5-6 => 3, _ => 0 }", "2", "0"),
    ("match d6 - 4 { -3--1 => 6, _ => 0 }", "3", "1"),
    ("match 2d6\" { 0\"-6\" => 12, _ => 0 }", "5", "0"),
    ("match d100 { 01-95 => 0, 96-00 => 20, _ => 0 }", "1", "1/5"),
    ("match d100 { 00 => 100, _ => 0 }", "1", "0"),
    ("highest(d20, d20)", "553/40", "21/2"),
    ("lowest(d20, d20)", "287/40", "21/2"),
    ("highest(d4, d2 + 2)", "29/8", "5/2"),
    ("let a = d20\nlet b = d20\nreturn sum(highest(a, b))", "553/40", "21/2"),
    ("let hits = 10d6 >= 4\nreturn count(hits of d6, 4+)", "5/2", "1/2"),
    ("10d6 >= 4", "5", "1"),
    ("12 of d6 == 6", "2", "0"),
    ("pick(3 of 1, 5 of 0)", "3/8", "3/2"),
    ("pick(1 of 2d6, 5 of 0, 7)", "2", "14/3"),
    ("1/2D6", "2", "0"),
    ("1/2 D6 + 1", "3", "1"),
    ("3 of 1/2d6", "6", "1/12"),
    ("D666", "777/2", "667/2"),
    ("d666cs>=611", "1/6", "28/333"),
];

#[test]
fn what_can_mean_one_thing_means_it_in_an_expression_and_in_a_file() {
    for (text, meant, literally) in MEANT {
        let body = if text.contains("return") { text.to_owned() } else { format!("return {text}") };
        assert_eq!([mean(text), mean(&body)], [meant; 2], "{text}");
        let source = Source::new("x", format!("roll main() {{\n{body}\n}}")).literal();
        assert_eq!(mean_of(&Program::compile(&source, &[]).unwrap()), literally, "{text}");
    }
}

#[test]
fn arithmetic_that_is_plainly_meant_is_left_alone() {
    for (text, meant) in [
        ("match d6 { (5 - 2) => 6, _ => 0 }", "1"),
        ("const n = 4\nroll main() { return match d6 { n-1 => 6, 1..n-2 => 3, _ => 0 } }", "2"),
        ("highest(4d2, d3)", "7/2"),
        ("2d6 >= 6", "13/18"),
        ("3 + (2d6 >= 7)", "43/12"),
        ("sum(10d6) >= 4", "1"),
        ("4d6 >= 24", "1/1296"),
        ("if 2d6 >= 2 then 1 else 0", "1"),
        ("pick(2 of d6, 1)", "4"),
        ("d6 * 1/2", "3/2"),
        ("24/2d2", "17/2"),
        ("1-2+d6", "5/2"),
        ("d6+2d(4)", "17/2"),
        ("d(666)", "667/2"),
        ("7 / 2 + 7%4", "6"),
    ] {
        assert_eq!(mean(text), meant, "{text}");
    }
}

#[test]
fn a_chart_may_end_in_a_row_of_so_much_or_more() {
    assert_eq!(mean("match d6 { 1-4 => 0, 5+ => 3 }"), "1");
}

#[test]
fn the_dice_are_those_that_a_player_would_throw() {
    assert_eq!(throw("D666", &[4, 1, 6]), [416]);
    assert_eq!([1, 2, 3, 6].map(|face| throw("1/2D6", &[face])[0]), [1, 1, 2, 3]);
    assert_eq!([3, 4].map(|face| throw("pick(3 of 1, 5 of 0)", &[face])[0]), [1, 0]);
    let special = "enum Face { miss, hit }\nroll main() { return count(2 of pick(2 of hit, 4 of miss), == hit) }";
    assert_eq!(throw(special, &[2, 3]), [1]);
}

#[test]
fn each_is_read_back_as_it_was_taken() {
    for (text, sentence) in [
        (
            "match d6 { 2-5 => 1, _ => 0 }",
            "A table read with one 6-sided die: 2 to 5 gives 1; anything else gives 0.",
        ),
        ("highest(d20, d20)", "The greatest of one 20-sided die, one 20-sided die."),
        ("10d6>=4", "The number that are at least 4 among 10 6-sided dice."),
        ("pick(3 of 1, 5 of 0)", "A die that shows 1 on 3, and 0 on 5 of its faces."),
        ("1/2D6", "One 6-sided die divided by 2, rounded up."),
        ("D666", "One digit-by-digit (111 to 666) die."),
    ] {
        assert_eq!(Reading::of(text).unwrap().sentence, sentence);
    }
}

/// A roll's body, the part that is refused, and the mean with each cure that may take its place.
type Doubtful = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const DOUBTFUL: [Doubtful; 21] = [
    (
        "return highest(2 of 3d2)",
        "highest(2 of 3d2)",
        &[("highest(3d2, 2)", "27/8"), ("highest(2 of 3d2, 1)", "159/32")],
    ),
    (
        "let hits = men of d6 >= 4\nreturn hits + 0",
        "men of d6 >= 4",
        &[("count(men of d6, >= 4)", "1"), ("sum(men of d6) >= 4", "11/12")],
    ),
    ("return men of d6 >= needs", "men of d6 >= needs", &[("count(men of d6, >= needs)", "1")]),
    ("let shots = 10d6\nreturn shots >= 4", "shots >= 4", &[("count(shots, >= 4)", "5")]),
    (
        "let hits = 3d6 >= 4\nreturn count(hits of d6, 4+)",
        "3d6 >= 4",
        &[("count(3d6, >= 4)", "3/4")],
    ),
    ("let hits = 3d6 >= 4\nreturn hits >= 2", "3d6 >= 4", &[("count(3d6, >= 4)", "1/2")]),
    (
        "return 6d6 + 1 >= 4",
        "6d6 + 1 >= 4",
        &[("count(6d6, >= 3)", "4"), ("sum(6d6) +1 >= 4", "1")],
    ),
    ("return if 10d6 >= 6 then 1 else 0", "10d6 >= 6", &[("(10d6 >= 6) > 0", "50700551/60466176")]),
    (
        "return highest(2d2, 2d2)",
        "highest(2d2, 2d2)",
        &[("max(2d2, 2d2)", "27/8"), ("highest(2d2, n: 2d2)", "3")],
    ),
    (
        "return highest(d6, 3)",
        "highest(d6, 3)",
        &[("max(d6, 3)", "4"), ("highest(d6, n: 3)", "7/2")],
    ),
    ("return pick(2d2)", "pick(2d2)", &[("top(2d2)", "7/4"), ("sum(2d2)", "3")]),
    ("return 1/3D6", "1/3D6", &[("d6 / 3", "5/6"), ("div_up(d6, 3)", "3/2")]),
    ("return 2/3 of 2d2", "2/3 of 2d2", &[("2d2 * 2 / 3", "7/4")]),
    ("return men/2 of d6", "men/2 of d6", &[("(men/2) of d6", "7/2")]),
    ("return men+1 of d6", "men+1 of d6", &[("(men+1) of d6", "21/2"), ("men+(1 of d6)", "11/2")]),
    ("return count(6d6, == 5-6)", "5-6", &[("(5 - 6)", "0")]),
    ("return 6d6cs5-6", "6d6cs5-6", &[("6d6cs>=5", "2"), ("6d6cs5 - 6", "-5")]),
    ("return d6ro1-2", "d6ro1-2", &[("d6ro<=2", "25/6")]),
    (
        "return match d6 { needs-6 => 2, _ => 0 }",
        "needs-6",
        &[("needs..6", "1"), ("(needs - 6)", "0")],
    ),
    ("return match d10 { 9-0 => 5, _ => 0 }", "9-0", &[("9-10", "1"), ("0-9", "9/2")]),
    ("return d44", "d44", &[("d(44)", "45/2"), ("(10 * d4 + d4)", "55/2")]),
];

fn file(body: &str) -> String {
    format!("const needs = 4\nroll main(men: 0..20 = 2) {{\n{body}\n}}")
}

#[test]
fn what_can_mean_two_things_is_refused_and_each_cure_works() {
    for (body, part, cures) in DOUBTFUL {
        let error = try_load(&file(body)).map(drop).expect_err(body);
        assert_eq!(pointed(&error), part, "{error}");
        for (cure, meant) in cures {
            assert!(error.advice().concat().contains(&format!("`{cure}`")), "{cure}: {error}");
            assert_eq!(mean(&file(&body.replace(part, cure))), *meant, "{cure}");
        }
        Program::compile(&Source::new("x", file(body)).literal(), &[]).unwrap();
    }
}

#[test]
fn a_fraction_a_percentage_or_a_range_is_not_quietly_worked_out() {
    for (text, part, cure) in [
        ("2/3 * d6", "2/3", "`x * 2 / 3`"),
        ("d6 * (1 / 2)", "1 / 2", "`div_up(x, 2)`"),
        ("3/2 * d6", "3/2", "`x * 3 / 2`"),
        ("match d6 { 5/6 => 1, _ => 0 }", "5/6", "`5 | 6`"),
        ("highest(d20 + 5, d20)", "d20 + 5", "`max(d20 + 5, d20)`"),
        ("d100 <= 30% - 10", "30% - 10", "`d100 <= 30`"),
        ("d6 == 5–6", "5–6", "`>= 5`"),
        ("match d6 { 1 => 2-7, _ => 0 }", "2-7", "`d(6) + 1`"),
        ("match d100 { 00-04 => 1, _ => 0 }", "00-04", "`d100 - 1`"),
    ] {
        let error = try_load(text).map(drop).expect_err(text);
        assert_eq!(pointed(&error), part, "{error}");
        assert!(error.advice().concat().contains(cure), "{error}");
    }
}
