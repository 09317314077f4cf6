//! Reading `scenario.toml`, and what is said when it is wrong.

use sandtable_dice::{Diagnostic, Source};
use sandtable_engine::{At, Inches, Outline, ScenarioFile, Spanned};
use sandtable_table::{Length, Level, Point, Polygon};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::helpers::{inches, parts};

const HEADER: &str = "[scenario]\nformat = 1\ngame = 'siege'\ntitle = 'A siege'\n";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Siege {
    #[serde(rename = "scenario")]
    _scenario: IgnoredAny,
    reach: Option<Inches>,
    flag: Option<At>,
    keep: Option<Outline>,
    level: Option<Level>,
    holder: Option<Spanned<String>>,
}

fn open(text: &str) -> Result<ScenarioFile, Diagnostic> {
    ScenarioFile::new(Source::new("scenario.toml", text))
}

fn read(line: &str) -> Result<Siege, Diagnostic> {
    open(&format!("{line}\n{HEADER}"))?.read()
}

#[test]
fn inches_are_numbers_or_text() {
    for (written, mils) in
        [("12", 12_000), ("0.125", 125), ("1.0005001", 1001), ("'12\"'", 12_000), ("'2.5 ”'", 2500)]
    {
        assert_eq!(
            read(&format!("reach = {written}")).unwrap().reach.unwrap().0,
            Length::mils(mils)
        );
    }
}

#[test]
fn points_shapes_and_levels_are_read() {
    let siege = read("flag = [1.5, 2]\nkeep = [[1, 2], [3, 4]]\nlevel = 'top'").unwrap();
    assert_eq!(siege.flag.unwrap().0, Point::mils(1500, 2000));
    assert_eq!(siege.keep.unwrap().0, Polygon::rectangle(inches(1, 2), inches(3, 4)));
    assert_eq!(siege.level, Some(Level::Top));
    let triangle = read("keep = [[0, 0], [4, 0], [0, 3]]").unwrap().keep.unwrap().0;
    assert_eq!(triangle.corners(), [inches(0, 0), inches(4, 0), inches(0, 3)]);
}

#[test]
fn bad_value_is_pointed_at_and_explained() {
    let crowded = format!("[{}]", "[1, 1],".repeat(201));
    for (key, value, message) in [
        ("reach", "'far'", "`far` is not a number of inches, such as 12.5"),
        ("reach", "10001", "10001 inches is beyond any table"),
        ("reach", "nan", "NaN inches is beyond any table"),
        ("reach", "true", "invalid type: boolean `true`, expected a number of inches"),
        ("flag", "[1, 2, 3]", "a point is two numbers: [inches east, inches south]"),
        ("keep", "[[1, 2]]", "a shape is two opposite corners, or three or more corners in turn"),
        ("keep", &crowded, "a shape may have at most 200 corners"),
    ] {
        let error = read(&format!("{key} = {value}")).unwrap_err();
        assert_eq!(parts(&error), (message, value, String::new()));
    }
}

#[test]
fn misspelt_key_or_choice_gets_a_suggestion() {
    let error = read("raech = 1").unwrap_err();
    assert_eq!(
        parts(&error),
        ("`raech` is not a key here", "raech", "did you mean `reach`?".into())
    );
    let error = read("level = 'cellar'").unwrap_err();
    let choices = "the choices are: ground, indoors, top".to_owned();
    assert_eq!(parts(&error), ("`cellar` is not a choice here", "'cellar'", choices));
}

#[test]
fn unknown_name_gets_a_suggestion() {
    let file = open(&format!("holder = 'bleu'\n{HEADER}")).unwrap();
    let name = file.read::<Siege>().unwrap().holder.unwrap();
    assert_eq!(file.find("side", &name, ["red", "bleu"]).unwrap(), 1);
    let error = file.find("side", &name, ["red", "blue"]).unwrap_err();
    let expected = ("there is no side called `bleu`", "'bleu'", "did you mean `blue`?".to_owned());
    assert_eq!(parts(&error), expected);
}

#[test]
fn header_must_be_whole() {
    let message = |text: &str| open(text).unwrap_err().message().to_owned();
    assert_eq!(message(""), "`scenario` is missing here");
    assert_eq!(message(&HEADER.replace("title = 'A siege'", "")), "`title` is missing here");
    assert_eq!(message(&HEADER.replace("title", "titel")), "`titel` is not a key here");
    assert_eq!(message(&HEADER.replace("format", "fromat")), "`fromat` is not a key here");
    assert_eq!(message(&HEADER.replace("scenario", "Senario")), "`Senario` is not a key here");
}

#[test]
fn newer_format_is_refused_before_its_new_keys_are() {
    let error = open(&HEADER.replace("format = 1", "format = 2\nweather = 'wet'")).unwrap_err();
    let advice = "a scenario from a newer Sandtable needs that version".to_owned();
    assert_eq!(parts(&error), ("this Sandtable reads scenario format 1, not 2", "2", advice));
}

#[test]
fn broken_toml_is_shown_with_its_file_and_line() {
    let shown = open(&format!("{HEADER}summary = 'unclosed\n")).unwrap_err().to_string();
    assert!(shown.contains("scenario.toml:5:"), "{shown}");
}

#[test]
fn slips_are_named_in_plain_words() {
    for (line, cause) in [
        ("holder = Travis", "text goes in quotes, as in \"Travis\""),
        ("holder = Cos", "text goes in quotes"),
        ("holder = fannin", "text goes in quotes"),
        ("flag = [22 28]", "a comma is missing"),
        ("flag = [22.5 28]", "a comma is missing"),
        ("holder = Béxar", "text goes in quotes"),
        ("holder = TRUE", "write `true`"),
        ("flag = [22,5, 28]", "decimals take a point"),
        ("holder = yes", "write `true` or `false`"),
        ("flag = [12–18]", "as in `[12, 18]`"),
        ("flag = [.5, 1]", "as in `0.5`"),
        ("flag = [5., 1]", "as in `0.5`"),
        ("flag = [072, 1]", "cannot begin with 0"),
        (r#"holder = "C:\Users""#, "each backslash"),
        (r#"holder = "C:\games""#, "each backslash"),
        ("holder = \"Cos", "no closing quote"),
    ] {
        let error = read(line).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("scenario.toml:1:"), "{error}");
    }
    let error = open(&HEADER.replace("= 1", "= '1'")).unwrap_err().to_string();
    assert!(error.contains("expected a whole number"), "{error}");
}
