//! The advice in a refusal works when it is followed.

use crate::desk::Desk;

/// What the advice puts in backquotes. A line that begins with them is about the slip itself.
fn advised(error: &str) -> Vec<String> {
    let advice = error.lines().filter_map(|line| Some(line.split_once("help: ")?.1));
    advice
        .filter(|line| !line.starts_with('`'))
        .flat_map(|line| line.split('`').skip(1).step_by(2))
        .map(str::to_owned)
        .collect()
}

/// Lengths that no reader takes, and the whole inches that come nearest.
const LENGTHS: [(&str, &str); 8] = [
    ("20cm", "8"),
    ("20.5 cm", "8"),
    ("150mm", "6"),
    ("1.5ft", "18"),
    ("7.5in", "8"),
    ("12 inches", "12"),
    ("7½", "8"),
    ("7¼", "7"),
];

#[test]
fn every_length_that_is_advised_is_taken_where_the_slip_stood() {
    let desk = Desk::with_copy();
    desk.out("new tma6-musket line");
    let places = [
        ("mine/rules.dice", "const musket_range: 0..400 = ", "check mine"),
        ("line/scenario.toml", "\nmove = ", "check line"),
    ];
    for (slip, whole) in LENGTHS {
        for line in [
            "check alamo --set 'tennesseans=?'",
            "odds 'd6 + ?'",
            "sweep alamo 'tennesseans=?' --games 1 --set turn_limit=1",
        ] {
            assert_eq!(advised(&desk.run(&line.replace('?', slip)).err), [whole], "{line} {slip}");
            desk.out(&line.replace('?', whole));
        }
        for (file, before, line) in places {
            let text = desk.read(file);
            let start = text.find(before).unwrap() + before.len();
            let end = start + text[start..].find('\n').unwrap();
            let with = |value| desk.write(file, [&text[..start], value, &text[end..]].concat());
            with(slip);
            // A scenario's lengths take centimetres and fractions as they are.
            if slip.contains(['m', '½', '¼']) {
                desk.out(line);
                continue;
            }
            assert_eq!(advised(&desk.run(line).err)[0], whole, "{file} {slip}");
            with(whole);
            desk.out(line);
        }
    }
}

#[test]
fn whatever_is_advised_in_place_of_a_slip_is_taken() {
    let desk = Desk::with_copy();
    for (line, slip) in [
        ("check alamo --set ?=150", "garison"),
        ("check alamo --set musket_range=?", "7,5"),
        ("check alamo --set musket_range=?", "1\\'"),
        ("check ?", "alamoo"),
        ("odds ?", "alamo.muskett"),
        ("odds alamo.musket quality=?", "texan"),
        ("odds alamo.musket firers=?", "5-20"),
        ("odds alamo.musket firers=?", "20..5"),
        ("odds alamo.musket firers=?", "20..5:5"),
        ("odds '?'", "musket"),
        ("odds '?'", "mine.musket"),
        ("odds '?'", "4d6 >= 5"),
        ("odds '?'", "highest(2d6, 2d6)"),
        ("odds '?'", "1/3d6"),
        ("odds '?'", "d88"),
        ("odds '?'", "½d6"),
        ("odds 'count(6d6, ?)'", "4"),
        ("odds 'if ? then 1 else 0'", "d6 - 1"),
        ("odds 'match d6 { ? => 1, _ => 0 }'", "5-2"),
        ("odds alamo.musket --chance '?'", ">= 3"),
        ("sweep mission --games 1 patrol_move=?", "12..10"),
        ("sweep mission --games 1 patrol_move=?", "10-12"),
        ("playtest alamo --games 1 --set turn_limit=1 --measure ?", "turn"),
    ] {
        let refused = desk.run(&line.replace('?', slip));
        let cures = advised(&refused.err);
        assert!(refused.status == Some(1) && !cures.is_empty(), "{line} {slip}: {}", refused.err);
        for cure in cures.iter().filter(|cure| !cure.starts_with("sandtable ")) {
            let cure = if slip.starts_with("alamo.") && !cure.contains('.') {
                format!("alamo.{cure}")
            } else {
                cure.clone()
            };
            desk.out(&line.replace('?', &cure));
        }
    }
}

#[test]
fn a_single_result_may_be_called_value_as_it_is_in_json() {
    let desk = Desk::new();
    let chance = |name| desk.csv(&format!("odds d4 --chance '{name} >= 3'"))[1].clone();
    assert_eq!(chance("value"), chance("result"));
    assert!(chance("value").contains(&"0.5".to_owned()));
}
