//! Whatever the text, the answer is a result or a refusal: never a crash or a hang.

use sandtable_dice::{Faces, Reading, Roller, SeededFaces, SolveOptions, Source, ThrowError};

use crate::helpers::{load, try_load};

/// Texts that are `n` deep, each in a different way.
fn deep_texts(n: usize) -> Vec<String> {
    let wrap = |open: &str, close: &str| format!("{}d2{}", open.repeat(n), close.repeat(n));
    let lines = |line: fn(usize) -> String| (0..n).map(line).collect::<String>();
    let blocks = |open: &str| format!("{} return d2 {}\nreturn 0", open.repeat(n), "}".repeat(n));
    vec![
        wrap("(", ")"),
        wrap("-", ""),
        wrap("", " + 1"),
        wrap("1 of ", ""),
        wrap("abs(", ")"),
        wrap("pick(", ")"),
        wrap("highest(", ")"),
        wrap("reroll(", ", == 3)"),
        wrap("if false then 1 else ", ""),
        wrap("match 1 { _ => ", " }"),
        format!("d2{}", "kh".repeat(n)),
        blocks("if true {"),
        blocks("repeat 1 {"),
        blocks("while true {"),
        lines(|i| format!("roll r{i}() {{ return 1 + r{}() }}\n", i + 1))
            + &format!("roll r{n}() {{ return d2 }}\nroll main() {{ return r1() }}"),
    ]
}

/// Threads get 2 MB of stack unless they ask for more.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn throw_and_solve(text: &str) {
    let (program, id) = load(text);
    let thrown =
        Roller::default().throw(&program, id, &[], &mut SeededFaces::new(1)).unwrap().to_vec();
    let odds = program.solve(id, &[], &SolveOptions::default()).unwrap();
    assert!(odds.outcomes().any(|(outcome, _)| outcome == thrown));
}

#[test]
fn nesting_200_deep_is_thrown_and_solved() {
    on_a_small_stack(|| {
        for text in deep_texts(200) {
            throw_and_solve(&text);
            assert_eq!(Reading::of(&text).is_ok(), !text.contains("return"));
        }
    });
}

#[test]
fn deeper_nesting_is_refused() {
    on_a_small_stack(|| {
        for text in [deep_texts(202), deep_texts(5000)].concat() {
            let error = try_load(&text).expect_err(&text[..40]);
            assert!(error.to_string().contains("limit of 200"), "{error}");
        }
    });
}

#[test]
fn depth_is_counted_through_calls_and_rerolls() {
    on_a_small_stack(|| {
        let calls = |n: usize| {
            let roll = |i| format!("roll r{i}() {{ return {}r{}() }}\n", "-".repeat(150), i + 1);
            (0..n).map(roll).collect::<String>()
                + &format!("roll r{n}() {{ return d2 }}\nroll main() {{ return r0() }}")
        };
        let rerolls =
            |n| format!("let p = d2\n{}return p", "let p = 1 of reroll(p, == 3)\n".repeat(n));
        for (within, beyond) in [(calls(6), calls(100)), (rerolls(330), rerolls(5000))] {
            throw_and_solve(&within);
            assert!(try_load(&beyond).unwrap_err().message().contains("1,000 deep"));
        }
    });
}

#[test]
fn long_flat_texts_have_no_depth() {
    on_a_small_stack(|| {
        let consts: String =
            (0..20_000).map(|i| format!("const c{i} = c{} + 1\n", i + 1)).collect();
        throw_and_solve(&(consts + "const c20000 = 0\nroll main() { return c0 }"));
        let ladder: String =
            (0..5000).map(|i| format!("if x == {} {{ return {i} }} else ", 5000 - i)).collect();
        throw_and_solve(&format!("let x = d6\n{ladder} {{ return 0 }}"));
        throw_and_solve(&format!("max({}d6)", "1, ".repeat(50_000)));
    });
}

#[test]
fn a_file_over_a_megabyte_is_refused() {
    assert!(Source::from_bytes("x", &vec![b' '; 1 << 20]).is_ok());
    assert!(
        Source::from_bytes("x", &vec![b' '; (1 << 20) + 1]).unwrap_err().message().contains("1 MB")
    );
    assert!(try_load(&(" ".repeat(1 << 20) + "1")).unwrap_err().message().contains("1 MB"));
}

#[test]
fn a_throw_that_is_too_large_or_never_ends_is_stopped() {
    let failure = |text: &str| {
        let (program, id) = load(text);
        match Roller::with_budget(2_000_000).throw(&program, id, &[], &mut SeededFaces::new(1)) {
            Err(ThrowError::Failed(error)) => Some(error),
            _ => None,
        }
    };
    assert!(failure("100000d6").is_none());
    for text in ["100001d6", "1000000000d6", "d1!"] {
        assert!(failure(text).unwrap().message().contains("100,000 dice"), "{text}");
    }
    let endless =
        ["while true { }; return 1", "repeat 9000000000 { }; return 1", "9999 of 9999 of 9999d6"];
    for text in endless {
        assert!(failure(text).unwrap().is_over_budget(), "{text}");
    }
}

#[test]
fn mangled_files_never_panic() {
    let original: Vec<char> = include_str!("../data/cases.dice").chars().collect();
    let scraps: Vec<char> = "(){}!+-<>=,.:|#\"“\n\r\t d6é≥\u{301}\u{0}😀_%".chars().collect();
    let (mut faces, mut accepted) = (SeededFaces::new(7), 0);
    for _ in 0..5000 {
        let mut below = |n: usize| faces.face(n as u64, 1).unwrap() as usize - 1;
        let mut text = original.clone();
        let at = below(text.len() - 9);
        let scraps: Vec<char> = (0..below(3)).map(|_| scraps[below(scraps.len())]).collect();
        text.splice(at..at + below(9), scraps);
        let source = Source::new("x", text.into_iter().collect::<String>());
        match sandtable_dice::Program::compile(&source, &[]) {
            Err(error) => assert!(error.to_string().contains("--> x:"), "{error}"),
            Ok(program) => {
                accepted += 1;
                for id in program.rolls() {
                    let args: Vec<_> =
                        program.signature(id).params.iter().map(|p| p.bounds.1).collect();
                    let _ = Roller::with_budget(10_000).throw(&program, id, &args, &mut faces);
                }
            }
        }
    }
    assert!((500..4500).contains(&accepted), "{accepted}");
}
