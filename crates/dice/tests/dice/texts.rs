//! How a text is laid out, and what a program says about itself.

use sandtable_dice::{Kind, Mark, Program, Reading, Setting, Source};

use crate::helpers::{load, pointed, throw};

fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn lines_go_on_only_where_stated() {
    let text = "let a =
            1 +
            2
        let b = (a
            - 1)
        let c = if a > b
            then 10
            else
                20
        let e = max(0, match a {
            3 =>
                100
            -1 => 5
            _ => 0
        })
        if false { return { sum: 0 } }
        else { return {
            sum: a + b
                + c + e,
        } }";
    assert_eq!(throw(text, &[]), [115]);
}

const SCENARIO: &str = "
roll main(
    ## How many fire.
    firers: 0..garrison = tennesseans,
    by: Quality = texian,
    scrum: bool = false,
) { return firers }

const tennesseans = garrison / 10

## Men in the fort
## at dawn.
## source: house
const garrison: 20..2000 = 189
const best = texian
enum Quality { mexican, texian }
enum Side { texian_side }
";

#[test]
fn items_carry_their_descriptions() {
    let (program, id) = load(SCENARIO);
    let garrison = &program.consts()[1];
    assert_eq!((&*garrison.doc, garrison.mark), ("Men in the fort at dawn.", Some(Mark::House)));
    assert_eq!((garrison.kind, garrison.bounds), (Kind::Number, Some((20, 2000))));
    let params = &program.signature(id).params;
    assert_eq!((&*params[0].doc, params[0].bounds), ("How many fire.", (0, 189)));
    assert_eq!(program.show(params[1].kind, 1), "texian");
}

#[test]
fn consts_follow_the_settings_they_are_built_on() {
    let source = Source::new("rules.dice", SCENARIO);
    let program = Program::compile(&source, &settings(&["garrison=300", "best=mexican"])).unwrap();
    assert_eq!(program.consts().iter().map(|item| item.value).collect::<Vec<_>>(), [30, 300, 0]);
    for (setting, place, says) in [
        ("garison=300", "garrison", "did you mean `garrison`"),
        ("garrison=5", "garrison", "from 20 to 2000"),
        ("garrison=true", "garrison", "a whole number"),
        ("best=1", "best", "a value of `Quality`"),
    ] {
        let error = Program::compile(&source, &settings(&[setting])).unwrap_err();
        assert_eq!(pointed(&error), place);
        assert!(
            error.to_string().contains(says) && error.to_string().contains("rules.dice"),
            "{error}"
        );
    }
}

#[test]
fn arguments_are_read_from_text() {
    let (program, id) = load(SCENARIO);
    let read = |texts: &[&str]| program.arguments(id, &settings(texts)).map_err(|e| e.to_string());
    assert_eq!(read(&[]), Ok(vec![18, 1, 0]));
    assert_eq!(read(&["scrum=true", "by=Quality.mexican"]), Ok(vec![18, 0, 1]));
    assert!(read(&["firer=3"]).unwrap_err().contains("did you mean `firers`"));
    assert!(read(&["firers=190"]).unwrap_err().contains("from 0 to 189"));
    assert!(read(&["scrum=1"]).unwrap_err().contains("`true` or `false`"));
    assert!(read(&["garrison=50"]).unwrap_err().contains("--set garrison=50"));
    assert!("firers".parse::<Setting>().is_err());
}

#[test]
fn conditions_see_fields_consts_and_enum_values() {
    let text = "const enough = 2\nenum State { steady, routed }
        roll main() { let kills = 3d2cs2; return { kills, state: if kills == 3 then routed else steady } }";
    let (program, id) = load(text);
    let odds =
        program.solve(id, &[], &sandtable_dice::SolveOptions::default().exact(true)).unwrap();
    let chance =
        |text| odds.chance(&program.condition(id, text).unwrap()).unwrap().fraction().unwrap();
    assert_eq!(chance("kills >= enough").to_string(), "1/2");
    assert_eq!(chance("result.kills > 0 and main.state != routed").to_string(), "3/4");
    let refusal = |text| program.condition(id, text).unwrap_err().to_string();
    assert!(refusal("kils > 1").contains("did you mean `kills`"));
    assert!(refusal("kills > d6").contains("cannot throw dice"));
    assert!(refusal("kills").contains("never a truth"));
}

#[test]
fn expressions_are_read_back_in_words() {
    for (text, sentence, hint) in [
        ("4d6kh3", "The total of 4 6-sided dice, keeping the highest 3.", false),
        ("d6!=3", "Whether one 6-sided die is not 3.", false),
        ("10d6cs>=4", "The number that are at least 4 among 10 6-sided dice.", false),
        ("2 * 3 of d4 + 1", "(2 times (the total of 3 throws of one 4-sided die)) plus 1.", false),
        ("3d6 == 6", "Whether the total of 3 6-sided dice is exactly 6.", true),
    ] {
        let reading = Reading::of(text).unwrap();
        assert_eq!((&*reading.sentence, reading.hint.is_some()), (sentence, hint));
    }
}
