//! Mistakes of spelling, name or kind refuse the whole file, and say what to write instead.

use crate::helpers::{pointed, try_load};

/// Each case is a text, the part pointed at, and something that the report says.
fn refused(cases: &[(&str, &str, &str)]) {
    for &(text, place, says) in cases {
        let Err(error) = try_load(text) else { panic!("accepted {text}") };
        assert_eq!(pointed(&error), place, "{error}");
        let words = format!("{} {}", error.message(), error.advice().join(" "));
        assert!(words.contains(says), "{error}");
    }
}

#[test]
fn notation_that_other_tools_disagree_about() {
    refused(&[
        ("2d6r1", "r", "`ro` to reroll once, or `rr`"),
        ("4d6k3", "k", "`kh` to keep the highest, or `kl`"),
        ("4d6d1", "d", "`dl`"),
        ("d6!!", "!!", "explode"),
        ("d6!>4", "!>4", "explode"),
        ("d6!<2", "!<2", "explode"),
        ("d6!5", "!5", "explode"),
        ("4d6cs6kh1", "kh1", "nothing can follow"),
        ("4d6cs", "cs", "needs a number"),
        ("3(d6 + 1)", "3", "3 of (...)"),
        ("4dG", "4dG", "pick"),
        ("max(3d6)", "max(3d6)", "top(pool)"),
        ("min(3d6)", "min(3d6)", "bottom(pool)"),
    ]);
}

#[test]
fn slips_of_grammar() {
    refused(&[
        ("1 < d6 < 6", "<", "chained"),
        ("2d6 +", "", "the text ends"),
        ("(2d6", "(", "never closed"),
        ("1 + if true then 1 else 2", "if", "brackets"),
        ("if true then 1", "", "both cases"),
        ("d6 * 1.5", "1.5", "whole"),
        ("d6 = 6", "=", "=="),
        ("true && false", "&&", "`and`"),
        ("let n = 2; return n d6", "d6", "n of d6"),
        ("let n = 2; return nd6", "nd6", "n of d6"),
        ("let x = 1\n+ 2\nreturn x", "+", "end of the line before"),
        ("let x = 1 let y = 2\nreturn x", "let", "end of the line"),
        ("retrun 1; return 1", "retrun", "did you mean `return`"),
        ("let d6 = 1; return 1", "d6", "reads as dice"),
        ("require true, \"oops\nreturn 1", "\"oops", "closing quote"),
        ("cosnt x = 1\nroll main() { return 1 }", "cosnt", "did you mean `const`"),
        ("## source: prnted\nroll main() { return 1 }", " source: prnted", "`printed`"),
    ]);
}

#[test]
fn misspelt_and_clashing_names() {
    refused(&[
        ("let needs = 4; return neds", "neds", "did you mean `needs`"),
        ("cuont(3d6, 4+)", "cuont", "did you mean `count`"),
        ("{ kills: 1 }.kils", "kils", "did you mean `kills`"),
        ("if true { let x = 1 }; return x", "x", "until its block ends"),
        ("const x = 1\nroll main() { x = 2; return x }", "x", "cannot change"),
        ("enum A { x }\nenum B { x }\nroll main() { return x }", "x", "`A.x` or `B.x`"),
        ("enum Gun { light }\nroll main(g: Gnu) { return g }", "Gnu", "did you mean `Gun`"),
        ("roll main() { return 1 }\nroll main() { return 2 }", "main", "already"),
        ("roll unused() { return nothing }\nroll main() { return 1 }", "nothing", "nothing called"),
        ("roll f(a: bool) { return 1 }\nroll main() { return f() }", "f()", "a value for `a`"),
        (
            "roll f(a: bool) { return 1 }\nroll main() { return f(true, a: true) }",
            "a: true",
            "twice",
        ),
        (
            "roll f() { return main() }\nroll main() { return f() }",
            "f",
            "calls itself, by way of `main`",
        ),
        ("const a = b\nconst b = a\nroll main() { return 1 }", "a", "in terms of itself"),
    ]);
}

#[test]
fn mistakes_of_kind() {
    refused(&[
        ("if d6 then 1 else 2", "d6", "never a truth"),
        ("count(3d6, 4)", "4", "`== 4` for just that, or `4+`"),
        ("count(3d6 + 1, 4+)", "3d6 + 1", "a pool is wanted"),
        ("reroll(pick(1, 2), == 1)", "pick(1, 2)", "a pool is wanted"),
        ("size(if true then 2d6 else 1)", "if true then 2d6 else 1", "a pool is wanted"),
        ("let p = 3d6; let n = top(p); p = 1; return n", "1", "holds several"),
        ("if true then 1 else false", "false", "all of one kind"),
        ("{ a: 1 } == { a: 1 }", "{ a: 1 }", "record"),
        ("top(2 of { a: 1 })", "2 of { a: 1 }", "not compared or ranked"),
        ("let x = true; x = 1; return x", "1", "keeps the kind"),
        ("if d6 > 3 { return 1 }; return true", "true", "same kind"),
        ("if d6 > 3 { return 1 }", "}", "reach a `return`"),
        ("match d6 > 3 { true => 1 }", "match d6 > 3 { true => 1 }", "no arm for `false`"),
        ("let n = 1; return match 1 { n => 1 }", "n", "constant"),
        ("const x = d6\nroll main() { return x }", "d6", "cannot throw dice"),
        ("enum E { a }\nroll main() { return 2 of a }", "2 of a", "no total"),
        ("enum E { a }\nroll main() { return a + 1 }", "a", "a number is wanted"),
        (
            "enum E { a, b, c }\nroll main() { return match a { a => 1, c => 2 } }",
            "match a { a => 1, c => 2 }",
            "no arm for `b`",
        ),
        ("roll main(n: 1..6 = 7) { return n }", "7", "from 1 to 6"),
    ]);
}

#[test]
fn a_report_shows_the_line_and_marks_the_place() {
    let text = "# Muskets\r\nroll main(needs: 2..6) {\r\n    return d6 >= neds\r\n}\r\n";
    let report = "\
error: there is nothing called `neds` here
 --> test.dice:3:18
  |
3 |     return d6 >= neds
  |                  ^^^^
  |
  = help: did you mean `needs`?";
    assert_eq!(try_load(text).unwrap_err().to_string(), report);
}
