//! `scenario.toml` as people really type it.

use sandtable_dice::{Diagnostic, Source};
use sandtable_engine::{Inches, ScenarioFile, Spanned};
use sandtable_table::Length;
use serde::Deserialize;
use toml::Table;

use crate::helpers::parts;

const HEADER: &str = "[scenario]\nformat = 1\ngame = 'siege'\ntitle = 'A siege'\n";

fn open(text: &str) -> Result<ScenarioFile, Diagnostic> {
    ScenarioFile::new(Source::new("scenario.toml", format!("{text}\n{HEADER}")))
}

/// Checks that the text means what the strict TOML does to the TOML reader alone.
#[track_caller]
fn reads_as(typed: &str, strict: &str) {
    let mut read: Table =
        open(typed).and_then(|file| file.read()).unwrap_or_else(|it| panic!("{it}"));
    read.remove("scenario");
    assert_eq!(read, strict.parse().unwrap(), "{typed}");
}

#[test]
fn strict_toml_keeps_its_meaning() {
    for text in [
        r#"a = "“Cos”, −1 # 12\" \\ \u00e9\t" # it's 12""#,
        r#"a = ['C:\a "b"', "", '', "12", "1", { "b.c" = "x", 'd'.e = "’" }]"#,
        "a = \"\"\"\n6\" or \"\"two\"\" \\\n   on \\\"\"\" 12\"\"\"\"\nb = '''\\n it's '' '''",
        "a = [1,5, 100,200,-3, 1_000, 0x1F, 1e3, +2.5, 1836-03-06, 05:30:00]\n12in = 1\n6-pdr = 2",
        "a = \"no\u{a0}break\"\n[[b . \"c d\"]]\ne = [\n[1], # “\n{},\n]",
    ] {
        reads_as(text, text);
    }
}

#[test]
fn any_space_and_any_line_end_will_do() {
    for space in ["\t", "\u{a0}", "\u{2009}", "\u{202f}", " \u{200b}", "\u{feff} "] {
        let text = " a = [ 1, { b = 'c' } ] # d";
        reads_as(&text.replace(' ', space), text);
    }
    for end in ["\r\n", "\r"] {
        let text = "a = 1 # one\nb = \"\"\"\nc\nd\"\"\"\ne = 2";
        reads_as(&text.replace('\n', end), text);
    }
}

#[test]
fn any_quotes_will_do() {
    for (typed, strict) in [
        ("“Cos”", "'Cos'"),
        ("„Cos“", "'Cos'"),
        ("«\u{a0}Cos\u{a0}»", "'Cos'"),
        ("\"Cos”", "'Cos'"),
        ("‘Travis’s room’", "'Travis’s room'"),
        ("“the “old” wall”", "'the “old” wall'"),
        ("“a \\”b\\” c”", "'a \"b\" c'"),
        ("[“”, “a”, { “b” = ‘c\\’ }]", "['', 'a', { b = 'c\\' }]"),
        ("“””\nOne, \\\n  6” off.”””", "'One, 6” off.'"),
    ] {
        reads_as(&format!("a = {typed}"), &format!("a = {strict}"));
    }
}

#[test]
fn a_minus_may_be_any_dash() {
    reads_as("a = [−1, –2.5, { b = —3 }]", "a = [-1, -2.5, { b = -3 }]");
}

#[test]
fn an_inch_mark_may_follow_a_length_or_stand_in_a_text() {
    for mark in ["\"", "”", "″", "''"] {
        let typed = "a = 12| # far\nb = [[1.5|, 2|], { c = −3|, d = \"e\" }]".replace('|', mark);
        reads_as(&typed, "a = 12\nb = [[1.5, 2], { c = -3, d = 'e' }]");
    }
    reads_as(
        r#"a = "They reach 12", or 6" by night.""#,
        r#"a = 'They reach 12", or 6" by night.'"#,
    );
    reads_as(r#"a = ["12"", “12””]"#, r#"a = ['12"', '12”']"#);
}

#[test]
fn a_key_may_have_accents_however_they_are_saved() {
    reads_as(
        "[troops.le\u{301}gion]\nnom = 'Le\u{301}gion'\n[troops.\"légion\".épée]\nдоля = 1",
        "[troops.'légion']\nnom = 'Légion'\n'épée' = { 'доля' = 1 }",
    );
}

#[derive(Debug, Deserialize)]
struct Siege {
    reach: Option<Inches>,
    holder: Option<Spanned<String>>,
}

#[test]
fn a_name_is_found_whatever_its_apostrophes_spaces_and_dashes() {
    let file = open("holder = “Travis’s\u{a0}north–west room”").unwrap();
    let name = file.read::<Siege>().unwrap().holder.unwrap();
    assert_eq!(file.find("area", &name, ["plaza", "Travis's north-west room"]).unwrap(), 1);
}

#[test]
fn an_error_points_at_what_was_written_however_much_before_it_was_put_right() {
    let file = open("é\u{a0}= [−1\", “a”] # é\nreach = “−2.5″”\nholder = “bleu” # é").unwrap();
    let siege: Siege = file.read().unwrap();
    assert_eq!(siege.reach.unwrap().0, Length::mils(-2500));
    let error = file.find("side", &siege.holder.unwrap(), ["blue"]).unwrap_err();
    assert_eq!(parts(&error).1, "“bleu”");
}

#[test]
fn what_is_doubtful_is_refused_with_its_place_cause_and_cure() {
    for (value, place, cause, cure) in [
        ("1,5", "1,5", "may mark decimals", "`1.5`"),
        ("{ b = 1,5 }", "1,5", "may mark decimals", "`1.5`"),
        ("1,500", "1,500", "may mark thousands", "`1500`"),
        ("[1,000, 2]", "1,000", "may mark thousands", "`1000`"),
        ("1\u{a0}000", "1\u{a0}000", "one number or two", "`1000`"),
        ("[6', 4']", "6'", "feet", "write `72`"),
        ("2.5 inches", "2.5 inches", "spelt out", "`2.5`"),
        ("90°", "90°", "degree sign", "`90`"),
        ("72\" × 48\"", "72\" ×", "no sums", "`[72, 48]`"),
        ("1/3", "1/", "sums", "`1.5`"),
        ("{ b = “Cos, c = “top” }", "“Cos, c = “top” }", "no closing quote", "end it"),
        ("[\"a\" \"b\"]", "\"a\" \"b\"]", "more follows it", "a comma between"),
    ] {
        let error = open(&format!("a = {value}")).unwrap_err();
        let (message, marked, advice) = parts(&error);
        assert!(marked == place && message.contains(cause) && advice.contains(cure), "{error}");
    }
    let error = open("reach = '2 ft'").unwrap().read::<Siege>().unwrap_err();
    assert!(error.message().contains("`24`"), "{error}");
}

#[test]
fn lists_tables_and_dotted_keys_count_together_towards_the_limit_on_nesting() {
    let nested = |dots: usize| {
        let (key, opening, closing) = ("b.".repeat(dots), "[".repeat(40), "]".repeat(40));
        format!("a = {opening}{{ {key}c = 1 }}{closing}")
    };
    reads_as(&nested(39), &nested(39));
    assert!(open(&nested(40)).unwrap_err().message().contains("limit of 80 deep"));
}
