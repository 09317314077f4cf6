//! Files, their names and command lines as people really save and type them.

use std::fs;

use crate::desk::{Desk, has, library_scenarios, near};

/// The text as a word processor on a Mac would leave it. Only lines of code are changed, since
/// comments and descriptions are shown as they are written.
fn word_processed(text: &str, changes: &[(&str, &str)]) -> String {
    let mut in_prose = false;
    let line = |line: &str| {
        let fences = line.matches("\"\"\"").count();
        let is_code = !in_prose && fences == 0 && !line.contains("require ");
        in_prose ^= fences == 1;
        let (code, rest) =
            line.split_at(if is_code { line.find('#').unwrap_or(line.len()) } else { 0 });
        changes.iter().fold(code.to_owned(), |code, (old, new)| code.replace(old, new)) + rest
    };
    let lines: Vec<String> = text.lines().map(line).collect();
    lines.join("\n").replace('ñ', "n\u{303}").replace('é', "e\u{301}")
}

const IN_RULES: [(&str, &str); 9] = [
    (">=", "≥"),
    ("<=", "≤"),
    ("!=", "≠"),
    ("*", "×"),
    ("/", "÷"),
    ("-", "−"),
    ("    ", "\t"),
    ("= 12", "=\u{2009}12\u{200b}"),
    (" = ", "\u{a0}=\u{a0}"),
];

const IN_SCENARIOS: [(&str, &str); 7] = [
    ("= \"", "= “"),
    ("\" }", "” }"),
    ("5, ", "5\", "),
    ("8]", "8″]"),
    (".5]", ".5”]"),
    ("  {", "\t{"),
    (" = ", "\u{a0}=\u{200b} "),
];

type Saver = fn(&str) -> Vec<u8>;

const SAVERS: [Saver; 3] = [
    |text| format!("\u{feff}{text}").replace('\n', "\r\n").into_bytes(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| {
        format!("\u{feff}{text}")
            .replace('\n', "\r")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    },
];

#[test]
fn every_scenario_plays_the_same_as_a_word_processor_saves_it() {
    for (nth, name) in library_scenarios().iter().enumerate() {
        let desk = Desk::new();
        desk.out(&format!("new {name} mine"));
        let listed = desk.out("list mine --format csv");
        let short = if listed.contains(",turn_limit,") { "--set turn_limit=2" } else { "" };
        let replay = format!("replay mine --seed 1 --game 0 --dice {short}");
        let story = desk.out(&replay);
        let files = [("mine/rules.dice", &IN_RULES[..]), ("mine/scenario.toml", &IN_SCENARIOS)];
        for (turn, (file, changes)) in (nth..).zip(files) {
            let text = word_processed(&desk.read(file), changes);
            assert!(text.contains('\u{a0}'), "{file}");
            desk.write(file, SAVERS[turn % SAVERS.len()](&text));
        }
        assert_eq!(desk.out("list mine --format csv"), listed, "{name}");
        assert_eq!(desk.out(&replay), story, "{name}");
    }
}

#[test]
fn a_scenario_in_windows_1252_keeps_its_accents() {
    let desk = Desk::with_copy();
    desk.edit("mine/scenario.toml", "name = \"Cos\"", "name = \"Cós\"");
    let text = desk.read("mine/scenario.toml");
    desk.write(
        "mine/scenario.toml",
        Vec::from_iter(text.chars().map(|c| u8::try_from(c).unwrap())),
    );
    has(&desk.out("list mine"), &["cos mexican Cós"]);
}

#[test]
fn a_windows_title_with_one_accent_is_kept_and_its_code_page_is_named() {
    let desk = Desk::new();
    desk.out("new tma6-musket lg");
    let text = desk.read("lg/scenario.toml").replace(|c: char| !c.is_ascii(), "");
    let title = text.lines().find(|line| line.starts_with("title = ")).unwrap();
    let text = text.replacen(title, "title = \"Béxar\"", 1);
    desk.write("lg/scenario.toml", Vec::from_iter(text.chars().map(|c| c as u8)));
    let ran = desk.run("playtest lg --games 1");
    has(&ran.out, &["Béxar"]);
    has(&ran.err, &["scenario.toml is not in UTF-8, and was read as windows-1252", "`Béxar`"]);
}

#[test]
fn seats_troops_and_settings_may_have_accents_in_either_form() {
    let desk = Desk::with_copy();
    desk.edit("mine/scenario.toml", "key = \"cos\"", "key = \"co\u{301}s\"");
    has(&desk.out("list mine"), &["cós mexican Cos"]);

    desk.out("new tma6-ancients army");
    let troop = "[troops.le\u{301}gion]\nkind = 'heavy_foot'\nmove = 'pas_légion'\n[red]";
    desk.edit("army/scenario.toml", "[red]", troop);
    desk.edit("army/scenario.toml", "type = \"veterans\"", "type = \"légion\"");
    desk.write("army/rules.dice", desk.read("army/rules.dice") + "const pas_le\u{301}gion = 6\"");
    let line = "replay army --seed 1 --map start.svg --turn 0 --set pas_le\u{301}gion=4″";
    desk.out(line);
    assert!(desk.words_in("start.svg").iter().any(|words| words.contains("Légion")));
}

#[test]
fn a_file_is_found_whichever_way_its_accents_are_typed() {
    for (saved, typed) in [("Be\u{301}xar", "Béxar"), ("Béxar", "Be\u{301}xar")] {
        let desk = Desk::new();
        desk.out(&format!("new alamo {saved}"));
        has(&desk.out(&format!("check {typed}")), &["is sound"]);
        desk.write(&format!("{saved}/{saved}.dice"), "roll mêlée(côté: 0..9) { return côté }");
        let line = format!("odds {typed}/{typed}.dice:me\u{302}lée co\u{302}té=7");
        near(&desk.json(&line)["mean"], 7.0);
    }
}

#[test]
fn arguments_settings_and_conditions_are_read_as_files_are() {
    let desk = Desk::new();
    desk.write(
        "x.dice",
        "const reach = 8\nroll main(more: -9..9 = 0) { return reach + more + d2 }",
    );
    for (words, mean) in [
        ("--set 'reach=12\"'", 13.5),
        ("—set reach=12” more=−2″", 11.5),
        ("“more=–2” –set=reach=‘3’", 2.5),
        ("more=1\u{a0}--set\u{a0}reach=2", 4.5),
    ] {
        near(&desk.json(&format!("odds x.dice {words}"))["mean"], mean);
    }
    near(&desk.json("odds '2 × d6\u{a0}−\u{a0}1\" + 8″ ÷ 2'")["mean"], 10.0);
    for (typed, plain) in [
        ("more=−2″…2″:2", "more=-2..2:2"),
        ("--chance '“result ≥ 10\"”'", "--chance 10+"),
        ("--chance 10″+", "--chance 10+"),
        ("--chance ≠−1", "--chance 0+"),
    ] {
        let figures = |words| desk.csv(&format!("odds x.dice {words}")).split_off(1);
        assert_eq!(figures(typed), figures(plain), "{typed}");
    }
    let sweep = "sweep alamo musket_range=6″,8″ --games 1 --seed 1 --set turn_limit=1";
    assert_eq!(
        Vec::from_iter(desk.csv(sweep).iter().map(|row| &row[0])),
        ["musket_range", "6", "8"]
    );
}

#[test]
fn a_doubtful_number_on_the_command_line_is_never_guessed_at() {
    let desk = Desk::new();
    for (line, says) in [
        ("check alamo --set garrison=30cm", "a whole number"),
        ("check alamo --set musket_range=1,5", "may mark decimals"),
        ("check alamo --set \"musket_range=12'\"", "marked as feet"),
        ("odds alamo.musket firers=1,000", "as in `1000`"),
        ("sweep alamo garrison=100..1,000", "as in `1000`"),
        ("compare alamo garrison=1,000", "as in `1000`"),
        ("odds 2d6 --chance 'result > 1,5'", "may mark decimals"),
    ] {
        desk.refuses(line, &[says]);
    }
    let ran = desk.run("check alamo --set garrison=1,000");
    assert_eq!(ran.status, Some(2));
    has(&ran.err, &["as in `1000`"]);
}

#[test]
fn a_file_that_was_saved_under_another_name_is_pointed_out() {
    for (file, saved, cure) in [
        ("rules.dice", "rules.dice.txt", "may hide the .txt"),
        ("rules.dice", "rules (1).dice", "rename it rules.dice"),
        ("rules.dice", "Rules.docx", "save it as plain text, called rules.dice"),
        ("scenario.toml", "scenario.toml.txt", "rename it scenario.toml"),
    ] {
        let desk = Desk::with_copy();
        fs::rename(desk.path("mine").join(file), desk.path("mine").join(saved)).unwrap();
        desk.refuses("check mine", &[&format!("there is mine/{saved}"), cure]);
    }
    let desk = Desk::with_copy();
    fs::copy(desk.path("mine/scenario.toml"), desk.path("mine/other.toml")).unwrap();
    desk.refuses("check mine/other.toml", &["is not a scenario", "a folder that holds"]);
}

#[test]
fn a_code_fence_that_was_copied_with_a_file_is_named() {
    for file in ["mine/rules.dice", "mine/scenario.toml"] {
        let desk = Desk::with_copy();
        desk.write(file, format!("```\n{}```", desk.read(file)));
        desk.refuses("check mine", &[&format!("{file}:1:1"), "remove the lines of ```"]);
    }
}

#[cfg(unix)]
#[test]
fn new_writes_through_no_link_even_to_nothing() {
    let desk = Desk::new();
    for link in ["rules.dice", "x.dice", "folder"] {
        std::os::unix::fs::symlink("elsewhere", desk.path(link)).unwrap();
    }
    desk.refuses("new alamo .", &["rules.dice is already there"]);
    desk.refuses("new retinue x.dice", &["x.dice is already there"]);
    desk.refuses("new alamo folder", &["folder cannot be made a folder"]);
    assert!(!desk.path("elsewhere").exists() && !desk.path("scenario.toml").exists());
}
