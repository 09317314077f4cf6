//! Rules as people really type and save them.

use sandtable_dice::{Mark, Program, Setting, Source};

use crate::helpers::{load, pointed, throw, try_load};

/// The value of each const.
fn values(source: &Source, settings: &[Setting]) -> Vec<i64> {
    let program = Program::compile(source, settings).unwrap_or_else(|error| panic!("{error}"));
    program.consts().iter().map(|item| item.value).collect()
}

fn values_of(text: &str) -> Vec<i64> {
    values(&Source::new("x", text), &[])
}

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_text() {
    let clean = "# Béxar – “1836”\nconst a = 1\n";
    for end in ["\n", "\r\n", "\r"] {
        let text = clean.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let windows =
            [b"# B\xe9xar \x96 \x931836\x94", end.as_bytes(), b"const a = 1", end.as_bytes()];
        let mut files = vec![windows.concat(), text.replace('é', "e\u{301}").into_bytes()];
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.extend([text, marked].map(String::into_bytes));
        for bytes in files {
            assert_eq!(Source::from_bytes("x", &bytes).unwrap().text(), clean, "{bytes:?}");
        }
    }
}

/// A whole scenario that is plain ASCII but for its title.
fn titled(title: &[u8]) -> Source {
    let scenario = include_str!("../../../../library/scenarios/tma6-musket/scenario.toml");
    let rest = scenario.replace(|letter: char| !letter.is_ascii(), "");
    Source::from_bytes("x", &[b"title = \"", title, b"\"\r\n", rest.as_bytes()].concat()).unwrap()
}

#[test]
fn a_windows_file_is_read_in_its_own_code_page() {
    let western = "Königgrätz; Béxar; Albuera y Bailén, España";
    // These letters have the same numbers in Windows-1252 as in Unicode.
    let western = western.split("; ").map(|it| (it, Vec::from_iter(it.chars().map(|c| c as u8))));
    for (title, bytes) in western.chain([
        ("Kłuszyn", b"K\xb3uszyn".to_vec()),
        ("Бородино", b"\xc1\xee\xf0\xee\xe4\xe8\xed\xee".to_vec()),
        ("Wellington’s 2 × 12” guns", b"Wellington\x92s 2 \xd7 12\x94 guns".to_vec()),
    ]) {
        assert_eq!(titled(&bytes).text().lines().next().unwrap(), format!("title = \"{title}\""));
    }
}

#[test]
fn a_code_page_is_never_guessed_in_silence() {
    // The first is `Liège` in Windows-1252, and as good a word in Windows-1250.
    for (title, page, read) in [
        (&b"Li\xe8ge"[..], "read as windows-1250", "`Ličge`"),
        (b"B\xe9xar", "read as windows-1252", "`Béxar`"),
    ] {
        let note = titled(title).encoding_note().unwrap();
        for words in [page, "line 1", read, "save it as UTF-8"] {
            assert!(note.contains(words), "{note}");
        }
    }
    let utf16 = Vec::from_iter("\u{feff}# Kłuszyn".encode_utf16().flat_map(u16::to_le_bytes));
    for source in [titled("Kłuszyn".as_bytes()), Source::from_bytes("x", &utf16).unwrap()] {
        assert!(source.text().contains("Kłuszyn") && source.encoding_note().is_none());
    }
}

#[test]
fn what_is_not_plain_text_is_named() {
    for (bytes, cause) in [
        (&b"{\\rtf1\\ansi const a = 1}"[..], "rich text"),
        (b"PK\x03\x04\0\0", "word processor's document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word document"),
        (b"%PDF-1.4", "a PDF"),
        (b"\n<!DOCTYPE html>", "a web page"),
        (b"# a\n# b\0", "line 2 has bytes"),
        (b"\xff\xfea\0\n\0b", "line 2 has bytes that are not UTF-16LE"),
        (b"\xef\xbb\xbf# a\n# caf\xe9\n", "line 2 has bytes that are not UTF-8"),
        (b"#\0 \0a\0", "UTF-16 with no byte-order mark"),
    ] {
        let error = Source::from_bytes("x", bytes).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("save it as plain text"), "{error}");
    }
}

#[test]
fn typographic_signs_mean_what_the_plain_ones_do() {
    for minus in ['−', '–', '—', '‑'] {
        assert_eq!(values_of(&format!("const a = {minus}7 {minus} 2")), [-9]);
    }
    assert_eq!(values_of("const a = 7 × 3\nconst b = 7 ÷ 2\nconst c: 1…9 = 4"), [21, 3, 4]);
    for (sign, holds) in [
        ("≥", [0, 1, 1]),
        ("⩾", [0, 1, 1]),
        ("≤", [1, 1, 0]),
        ("⩽", [1, 1, 0]),
        ("≠", [1, 0, 1]),
        ("=\u{338}", [1, 0, 1]),
    ] {
        let text = format!("const a = 1 {sign} 2; const b = 2 {sign} 2; const c = 3 {sign} 2");
        assert_eq!(values_of(&text), holds, "{sign}");
    }
    assert_eq!(throw("3d6cs≥4", &[3, 4, 6]), [2]);
}

#[test]
fn any_space_is_a_space_and_one_of_no_width_is_nothing() {
    for space in ['\t', '\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}'] {
        assert_eq!(values_of(&"const a = 3 + 4 ".replace(' ', &space.to_string())), [7]);
    }
    for nothing in ['\u{200b}', '\u{ad}', '\u{2060}', '\u{feff}', '\u{200e}'] {
        assert_eq!(
            values_of(&"|const re|ach = 1|2|\nconst b = reach".replace('|', &nothing.to_string())),
            [12, 12]
        );
    }
    assert_eq!(values_of("const a = 1\n\u{1a}"), [1]);
}

#[test]
fn an_accent_is_the_same_whether_or_not_it_is_joined_to_its_letter() {
    let text = "enum Qualité { levée, e\u{301}lite }\nconst be\u{301}xar = élite\n\
                const b = béxar == Qualite\u{301}.leve\u{301}e\nroll me\u{302}lée() { return 1 }";
    let source = Source::new("x", text);
    assert_eq!(values(&source, &[]), [1, 0]);
    for setting in ["béxar=levée", "be\u{301}xar=leve\u{301}e"] {
        assert_eq!(values(&source, &[setting.parse().unwrap()]), [0, 1]);
    }
    assert!(Program::compile(&source, &[]).unwrap().roll("mêle\u{301}e").is_some());
}

#[test]
fn an_inch_mark_may_follow_a_length() {
    for mark in ["\"", "”", "″", "''", "\u{a0}”"] {
        let text = "const a: 6|..24| = 12| # far\nconst b = max(a, 18|) + (1 + 1)|";
        assert_eq!(values_of(&text.replace('|', mark)), [12, 20], "{mark}");
        assert_eq!(throw(&format!("2d6{mark} + 3{mark}"), &[2, 5]), [10]);
    }
}

#[test]
fn a_message_may_be_in_any_quotes_and_hold_inch_marks() {
    for (written, message) in [
        ("“too far”", "too far"),
        ("„too far“", "too far"),
        ("\"too far”", "too far"),
        ("\"a “long” shot\"", "a “long” shot"),
        ("\"over 12\" away\"", "over 12\" away"),
        ("“over 12”” # 12\" is", "over 12”"),
        ("\"over 12\" # \"far\"", "over 12"),
    ] {
        let (program, id) = load(&format!("require 13\" <= 12\", {written}\nreturn 1"));
        assert_eq!(program.solve(id, &[], &Default::default()).unwrap_err().message(), message);
    }
}

#[test]
fn a_source_is_marked_though_a_word_processor_gave_it_a_capital() {
    for (line, mark) in
        [("Source\u{a0}: Printed", Some(Mark::Printed)), ("Source: Santa Anna's letters", None)]
    {
        let source = Source::new("x", format!("## {line}\nconst a = 1"));
        assert_eq!(Program::compile(&source, &[]).unwrap().consts()[0].mark, mark);
    }
}

#[test]
fn a_misspelt_source_is_not_taken_for_a_description() {
    let compile =
        |line| Program::compile(&Source::new("x", format!("## {line}\nconst a = 1")), &[]);
    assert_eq!(compile("sorce: printed").unwrap_err().advice(), ["did you mean `source`?"]);
    assert!(compile("Cover: house").is_ok() && compile("Course: north").is_ok());
}

const DOUBTFUL: [(&str, &str, &str); 10] = [
    ("1,5", "may mark decimals", "write `2`"),
    ("1,000", "may mark thousands", "`1000`"),
    ("1,500", "may mark thousands", "`1500`"),
    ("1\u{202f}000", "one number or two", "`1000`"),
    ("12'", "feet", "`144`"),
    ("2 ft", "feet", "`24`"),
    ("30cm", "centimetres", "`12`"),
    ("254 mm", "millimetres", "`10`"),
    ("12in", "spelt out", "`12`"),
    ("1½", "fraction", "`2`"),
];

#[test]
fn a_doubtful_number_is_refused_with_its_place_cause_and_cure() {
    for (number, cause, cure) in DOUBTFUL {
        for text in [
            "const a = N\nroll main() { return a }",
            "roll main(a: 0..N) { return a }",
            "if d6 > N { return 1 }\nreturn 0",
        ] {
            let error = try_load(&text.replace('N', number)).unwrap_err();
            assert_eq!(pointed(&error), number, "{error}");
            assert!(error.message().contains(cause) && error.advice()[0].contains(cure), "{error}");
        }
    }
    assert_eq!(pointed(&try_load("max(1,000, d6)").unwrap_err()), "1,000");
    assert_eq!(throw("max(1,5) + min(100,200)", &[]), [105]);
}

#[test]
fn a_setting_is_read_as_the_file_is() {
    let source = Source::new("x", "const a = 0");
    for (typed, value) in
        [("a=12\"", 12), ("a=12”", 12), ("“a=12″”", 12), ("a\u{a0}=\u{200b}−2", -2), ("a=‘–2’", -2)]
    {
        assert_eq!(values(&source, &[typed.parse().unwrap()]), [value], "{typed}");
    }
    for (number, cause, cure) in DOUBTFUL {
        let read = format!("a={number}").parse().and_then(|it| Program::compile(&source, &[it]));
        let error = read.unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(cure), "{error}");
    }
}

#[test]
fn a_sign_that_an_editor_has_spoilt_is_put_down_to_the_editor() {
    for text in ["d6 ? 4", "d6 â‰¥ 4", "2 Ã— d6 \u{fffd}"] {
        let error = try_load(text).unwrap_err().to_string();
        assert!(error.contains("an editor"), "{error}");
    }
}

#[test]
fn a_report_passes_on_no_control_code() {
    let source = Source::new("\u{1b}[2J", "const a = 1 # \u{1b}[2J\u{9b}2J");
    let error = Program::compile(&source, &[Setting::new("a", "\u{1b}[2J")]).unwrap_err();
    let report = error.help("\u{1b}]0;\u{7}").to_string();
    assert_eq!(report.matches("2J").count(), 4, "{report}");
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report:?}");
}
