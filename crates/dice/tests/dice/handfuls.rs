//! What a player with real dice is told to throw.

use crate::helpers::load;

fn handfuls(text: &str, thrown: &[u64]) -> Vec<(u64, u64)> {
    let (program, id) = load(text);
    program.handfuls(id, &[], thrown).iter().map(|it| (it.count, it.sides)).collect()
}

#[test]
fn dice_that_are_sure_to_be_wanted_are_asked_for_together() {
    assert_eq!(handfuls("2d6 + d8 > d6", &[]), [(2, 6), (1, 8)]);
    assert_eq!(handfuls("d6 > d6", &[]), [(1, 6), (1, 6)]);
    assert_eq!(handfuls("d6 > d6", &[4]), [(1, 6)]);
    assert_eq!(handfuls("d6 > d6", &[4, 2]), []);
    assert_eq!(handfuls("if d20 == 7 then 0 else d6", &[]), [(1, 20)]);
    assert_eq!(handfuls("3d6!", &[6, 6, 1]), [(2, 6)]);
    assert_eq!(handfuls("10d6 + d4", &[]), [(10, 6)]);
    assert_eq!(handfuls("roll main() { while d1 == 1 { }\nreturn 0 }", &[]).len(), 6);
}

#[test]
fn a_handful_has_the_name_that_it_is_given() {
    let (program, id) =
        load("roll main() {\n let red = d6 + 1\n let blue = d6\n return red > blue + d4\n}");
    let names: Vec<_> = program.handfuls(id, &[], &[]).into_iter().map(|it| it.name).collect();
    assert_eq!(names, [Some("red".to_owned()), Some("blue".to_owned()), None]);
}

#[test]
fn a_simple_roll_is_put_into_words_and_no_other_is() {
    let volley = "roll main() { let shots = 23 of d6
        return { kills: count(shots, 4+), friendly: count(shots, == 1), spare: 0 } }";
    for (text, words) in [
        (volley, Some("4 or more kills; friendly on any 1")),
        ("count(5 of d10, <= 3)", Some("3 or less counts")),
        ("d6 + 2 >= 6", Some("yes on 4 or more")),
        ("3d6", Some("add them up")),
        (
            "match d6 { 1..2 => 8, 3..5 => 9, _ => 11 }",
            Some("2 or less gives 8, 3 to 5 gives 9, any 6 gives 11"),
        ),
        ("d6", None),
        ("3d6kh1", None),
        ("min(count(9 of d6, 4+), 3)", None),
        ("3d6!", None),
    ] {
        let (program, id) = load(text);
        assert_eq!(program.handfuls(id, &[], &[])[0].reading.as_deref(), words, "{text}");
    }
}
