//! What each part of the language gives for scripted faces.

use sandtable_dice::{Faces, Roller, SeededFaces, ThrowError};

use crate::helpers::{Script, load, pointed, throw, try_throw};

fn gives(cases: &[(&str, &[u64], i64)]) {
    for &(text, faces, value) in cases {
        assert_eq!(throw(text, faces), [value], "{text}");
    }
}

#[test]
fn division_rounds_down_and_the_remainder_matches() {
    gives(&[
        ("-7 / 2", &[], -4),
        ("-7 % 2", &[], 1),
        ("7 / -2", &[], -4),
        ("7 % -2", &[], -1),
        ("div_up(-7, 2)", &[], -3),
        ("div_up(7, 2)", &[], 4),
        ("div_up(7, -2)", &[], -3),
        ("(-9223372036854775807 - 1) % -1", &[], 0),
    ]);
}

#[test]
fn operators_bind_in_the_stated_order() {
    gives(&[
        ("2 * 2 of d4 + 1", &[1, 3], 9),
        ("2 of 2 of d2", &[1, 2, 2, 2], 7),
        ("-2d6 + 20", &[1, 2], 17),
        ("10 - 3 - 2", &[], 5),
        ("not 1 == 2 and false or true", &[], 1),
        ("1 + match 2 { 2 => 5, _ => 0 } * 2", &[], 11),
        ("if true then 1 else 2 + 5", &[], 1),
        ("d6 + true", &[3], 4),
    ]);
}

#[test]
fn choices_throw_only_the_dice_they_need() {
    gives(&[
        ("d6 > 3 and d6 > 3", &[1], 0),
        ("d6 > 3 or 1 / 0 > 3", &[4], 1),
        ("if d2 == 1 then d6 else 2d8", &[2, 7, 8], 15),
        ("pick(d6, 10, 20)", &[3], 20),
        ("match d6 { 1..4 => 1, 4 | 5 => 2, _ => d8 }", &[4], 1),
    ]);
}

#[test]
fn suffixes_apply_left_to_right() {
    gives(&[
        ("4d6kh3", &[1, 5, 3, 6], 14),
        ("4D6KL", &[2, 5, 3, 6], 2),
        ("3 d6dh", &[2, 5, 3], 5),
        ("5d6dh1dl1", &[1, 2, 3, 4, 6], 9),
        ("2d6dl5", &[1, 2], 0),
        ("2d6ro1", &[1, 4, 1], 5),
        ("2d6rr<=2", &[1, 2, 2, 5, 3], 8),
        ("2d6!", &[6, 2, 6, 1], 15),
        ("2d6!kh1", &[6, 2, 3], 6),
        ("2d6kh1!", &[6, 2, 3], 9),
        ("d6!=3", &[6], 1),
        ("d66!", &[6, 6, 1, 2], 78),
        ("3d6cs>4", &[4, 5, 6], 2),
        ("3d6cs4", &[4, 5, 6], 1),
        ("3d6>=4", &[1, 1, 2], 1),
    ]);
}

#[test]
fn functions_of_pools() {
    gives(&[
        ("size(only(4d6, 5+))", &[5, 1, 6, 4], 2),
        ("count(3d6, 2 + 2+)", &[3, 4, 5], 2),
        ("highest(3d6, n: 2)", &[3, 1, 5], 8),
        ("lowest(2d6, 9)", &[3, 1], 4),
        ("top(3d6) - bottom(2d6)", &[3, 1, 5, 6, 2], 3),
        ("size(explode(2d6, 5+, 1))", &[5, 6, 6, 6], 4),
        ("explode(d6, 5+, 0)", &[6], 6),
        ("largest_set(5d6)", &[2, 3, 2, 3, 3], 3),
        ("largest_set(0d6)", &[], 0),
        ("beats(3d6, 2d6)", &[1, 6, 3, 3, 5], 1),
        ("count(2d6, >= d6)", &[2, 5, 4], 1),
        ("count(if d2 == 1 then 2d6 else 3d8, 7+)", &[2, 7, 8, 1], 2),
        ("count(3 of (d2 == 2), == true)", &[2, 1, 2], 2),
    ]);
}

#[test]
fn a_pool_is_thrown_again_the_way_it_was_first_thrown() {
    gives(&[
        ("let b = 10; let p = 1 of (d6 + b); b = 20; return reroll(p, == 11) + b", &[1, 4], 34),
        ("reroll(d(d6), == 1)", &[3, 1, 3], 3),
        ("reroll(1 of d(d6), == 1)", &[3, 1, 5, 5], 5),
        ("reroll(highest(2 of 2d6), < 5)", &[1, 1, 1, 2, 6, 6], 12),
        ("let p = if d2 == 1 then 1 of 7 else d20; return explode(p, == 3, 1)", &[2, 3, 20], 23),
    ]);
}

#[test]
fn names_keep_their_values() {
    gives(&[
        ("let x = d6; return x - x", &[4], 0),
        ("let x = d6; return largest_set(3 of x)", &[4], 3),
        ("let x = 1; if true { let x = 2; x = 3 }; return x", &[], 1),
        ("let x = 2d6; let x = top(x); x = x + 1; return x", &[2, 5], 6),
        ("let roll = d6; let d = 4; return roll % d", &[6], 2),
        ("const n = 5\nroll main(n: 0..9 = n + 1) { return n }", &[], 6),
        ("let n = 2; let t = 0; repeat n { n = n + 1; t = t + 1 }; return t", &[], 2),
        ("while true { if d6 == 6 { return 1 } }", &[2, 6], 1),
    ]);
}

#[test]
fn calls_take_arguments_in_order_or_by_name() {
    let sub = "roll sub(a: 0..99, b: 0..99 = 1) { a = a - b; return a }\nroll main() { return ";
    assert_eq!(throw(&format!("{sub} sub(b: d6, a: d20) }}"), &[2, 20]), [18]);
    assert_eq!(throw(&format!("{sub} sub(50, sub(9)) }}"), &[]), [42]);
    let error = try_throw(&format!("{sub} sub(99 + d6) }}"), &[1]).unwrap_err();
    assert_eq!(pointed(&error), "99 + d6");
    assert_eq!(error.message(), "`a` must be from 0 to 99, but is 100");
}

#[test]
fn records_total_field_by_field_in_the_order_first_written() {
    assert_eq!(throw("2 of { hit: d6 > 3, harm: d4 }", &[4, 1, 6, 2]), [2, 3]);
    assert_eq!(throw("0 of { a: 1, b: 2 }", &[]), [0, 0]);
    assert_eq!(throw("size(3 of { a: 1, b: 2 })", &[]), [3]);
    assert_eq!(throw("if false then { a: 1, b: 2 } else { b: d4, a: d6 }", &[3, 5]), [5, 3]);
    assert_eq!(throw("let r = { a: 1, b: 2 }; r = { a: r.b, b: r.a }; return r", &[]), [2, 1]);
}

#[test]
fn enum_dice_rank_in_declared_order() {
    let text = "enum F { blank, hit, crit }
        roll main() { let p = 3 of pick(hit, blank, crit); return { best: top(p), hits: count(p, hit+) } }";
    assert_eq!(throw(text, &[2, 3, 1]), [2, 2]);
}

#[test]
fn errors_of_value_point_at_their_cause() {
    let cases: [(&str, &[u64], &str, &str); 12] = [
        ("1 + 6 / (d6 - 1)", &[1], "6 / (d6 - 1)", "divides by zero"),
        ("9223372036854775807 + d2", &[1], "9223372036854775807 + d2", "overflows"),
        ("2 of 9223372036854775807", &[], "2 of 9223372036854775807", "overflows"),
        ("1 + d0", &[], "d0", "0 sides"),
        ("(d6 - 2) of d6", &[1], "(d6 - 2) of d6", "below zero"),
        ("highest(d6, -1)", &[1], "-1", "below zero"),
        ("explode(d6, 6+, -1)", &[1], "-1", "below zero"),
        ("repeat -1 { }; return 1", &[], "-1", "below zero"),
        ("top(0d6)", &[], "0d6", "empty"),
        ("clamp(1, 3, 2)", &[], "clamp(1, 3, 2)", "lower end"),
        ("d6rr<=6", &[3], "d6rr<=6", "never end"),
        ("require d6 > 1, \"a misfire\"; return 1", &[1], "d6 > 1", "a misfire"),
    ];
    for (text, faces, place, message) in cases {
        let error = try_throw(text, faces).unwrap_err();
        assert_eq!(pointed(&error), place);
        assert!(error.message().contains(message), "{error}");
    }
    assert_eq!(try_throw("d6", &[7]).unwrap_err().message(), "a die with 6 sides cannot show 7");
}

#[test]
fn real_dice_are_asked_for_by_the_handful() {
    let wanted = |text: &str, faces: &[u64]| {
        let (program, id) = load(text);
        match Roller::default().throw(&program, id, &[], &mut Script::new(faces)) {
            Err(ThrowError::NeedsDice { sides, count }) => (sides, count),
            other => panic!("{text}: {other:?}"),
        }
    };
    assert_eq!(wanted("5d6 + d8", &[1, 2]), (6, 3));
    assert_eq!(wanted("2d6 + d8", &[1, 2]), (8, 1));
    assert_eq!(wanted("4 of pick(0, 0, 1)", &[]), (3, 4));
    assert_eq!(wanted("4 of (d10 + 1 >= 5)", &[1]), (10, 3));
    assert_eq!(wanted("4 of (d6 + d8)", &[]), (6, 1));
    assert_eq!(wanted("3d6ro1", &[1, 4, 1]), (6, 2));
    assert_eq!(wanted("3d6!", &[6, 6, 1]), (6, 2));
}

#[test]
fn a_throw_checks_its_arguments() {
    let (program, id) = load("roll main(n: 1..3) { return n }");
    let mut roller = Roller::default();
    for args in [&[][..], &[0], &[4], &[1, 1]] {
        let thrown = roller.throw(&program, id, args, &mut Script::new(&[]));
        assert!(matches!(thrown, Err(ThrowError::Failed(_))), "{args:?}");
    }
    assert_eq!(roller.throw(&program, id, &[3], &mut Script::new(&[])).unwrap(), [3]);
}

/// ChaCha8's published stream for the zero key begins 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
#[test]
fn seeded_faces_follow_the_chacha8_stream() {
    let words = [0x2fef_003e_u64, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f];
    for sides in [2, 6, 20, 100, 1 << 31] {
        let mut faces = SeededFaces::new(0);
        assert_eq!(
            words.map(|_| faces.face(sides, 1).unwrap()),
            words.map(|w| ((w * sides) >> 32) + 1)
        );
    }
    let wide = SeededFaces::new(0).face(1 << 62, 1);
    assert_eq!(wide, Some(((words[1] << 32 | words[0]) >> 2) + 1));
}

#[test]
fn seeded_faces_are_pinned() {
    let twelve = |mut faces: SeededFaces| [(); 12].map(|()| faces.face(6, 1).unwrap());
    assert_eq!(
        (twelve(SeededFaces::new(1836)), twelve(SeededFaces::keyed([7; 32], 3))),
        ([2, 3, 2, 4, 3, 3, 3, 2, 1, 2, 3, 6], [6, 1, 6, 3, 6, 2, 3, 3, 2, 3, 5, 3])
    );
}

/// With 3 * 2^30 sides, scaling alone would give every third face twice the words of the others.
#[test]
fn seeded_faces_are_unbiased_where_scaling_alone_would_not_be() {
    for sides in [3 << 30, 3 << 62] {
        let (mut faces, mut tally) = (SeededFaces::new(5), [0; 3]);
        (0..30_000).for_each(|_| tally[(faces.face(sides, 1).unwrap() % 3) as usize] += 1);
        assert!(tally.iter().all(|count| (9_600..10_400).contains(count)), "{tally:?}");
    }
}
