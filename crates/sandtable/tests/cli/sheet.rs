//! The printed sheet and ruler, as a reader of PDFs sees them.

use crate::desk::{Desk, has, repository};
use crate::poppler::{self, Pdf};

const INCH_IN_MM: f64 = 25.4;

fn built_in_scenarios(desk: &Desk) -> Vec<String> {
    let rows = desk.csv("list").into_iter().filter(|row| row[1] == "scenario");
    // A game's variants are printed as it is, but those of Throw Me a 6 fill the page.
    let is_a_variant = |name: &String| {
        let rules = repository(&format!("library/scenarios/{name}/rules.dice"));
        std::fs::read_to_string(rules).is_ok_and(|text| text.contains("\nuse games."))
    };
    rows.map(|row| row[0].clone())
        .filter(|name| !is_a_variant(name) || name.starts_with("tma6"))
        .collect()
}

/// A setting of the scenario's game, and the words that it gives.
fn house_rule(scenario: &str) -> (&str, &str) {
    match scenario.split('-').next().unwrap() {
        "alamo" | "rorkes" => ("major_victory=93", "a major one at 93"),
        "tma6" => ("beaten_percent=63", "when it has lost 63"),
        "mission" | "platoon" => ("lock_distance=9", "Opposing markers within 9"),
        _ => ("turn_limit=3", "Turn limit: 3"),
    }
}

/// Without the spaces that a reader guesses at, round figures that are set apart.
#[track_caller]
fn prints(text: &str, parts: &[&str]) {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    for part in parts {
        assert!(squeezed(text).contains(&squeezed(part)), "no `{part}` in:\n{text}");
    }
}

#[test]
fn every_scenarios_sheet_is_within_the_margins_and_follows_its_settings() {
    if !poppler::is_installed() {
        return;
    }
    let desk = Desk::new();
    let names = built_in_scenarios(&desk);
    assert!(names.len() >= 12, "{names:?}");
    for (name, paper) in names.iter().zip(["A4", "letter"].into_iter().cycle()) {
        let (setting, words) = house_rule(name);
        let usual = Pdf::of(&desk, name).text();
        assert!(!usual.contains("House rules and changes"), "{usual}");
        let pdf = Pdf::of(&desk, &format!("{name} --set {setting} --paper {paper}"));
        has(&pdf.info(), &[&format!("({paper})")]);
        if !name.starts_with("platoon") {
            has(&pdf.info(), &["Pages: 1 "]);
        }
        prints(&pdf.text(), &[words, "House rules and changes"]);
        assert!(pdf.text().contains("Packing list"), "{name}");
        let margin = pdf.picture(72).margin() as f64 / 72.0 * INCH_IN_MM;
        assert!(margin >= 10.0, "{name} has a margin of {margin} mm");
    }
}

#[test]
fn the_rulers_marks_are_true_to_a_fifth_of_a_millimetre() {
    if !poppler::is_installed() {
        return;
    }
    const DOTS: usize = 600;
    let (desk, dot) = (Desk::new(), INCH_IN_MM / DOTS as f64);
    for paper in ["A4", "letter"] {
        let pdf = Pdf::of(&desk, &format!("alamo --ruler --paper {paper}"));
        has(&pdf.info(), &["Pages: 1 ", &format!("({paper})")]);
        let picture = pdf.picture(DOTS);
        assert!(picture.margin() as f64 * dot >= 10.0);
        // A row through a scale has 49 thin strokes over six inches, and perhaps the tab's end.
        let marks = |row| {
            let strokes = picture.strokes(row);
            let is_thin = strokes.iter().all(|(start, end)| end - start < DOTS / 50);
            let middles = strokes.iter().map(|(start, end)| (start + end) as f64 / 2.0 * dot);
            (is_thin && matches!(strokes.len(), 49 | 50)).then(|| Vec::from_iter(middles.take(49)))
        };
        let rows = Vec::from_iter((0..picture.height).step_by(2).map(marks));
        let scales = rows.chunk_by(|a, b| a == b).filter(|run| run.len() >= 8);
        let scales = Vec::from_iter(scales.filter_map(|run| run[0].as_ref()));
        assert_eq!(scales.len(), 4, "two halves of two faces");
        for marks in scales {
            for (eighths, mark) in (0..).zip(marks) {
                let error = mark - marks[0] - f64::from(eighths) / 8.0 * INCH_IN_MM;
                assert!(error.abs() <= 0.2, "mark {eighths} is out by {error} mm on {paper}");
            }
        }
    }
}

#[test]
fn the_ruler_follows_its_settings_and_only_the_alamo_has_one() {
    let desk = Desk::new();
    desk.refuses("sheet mission --ruler --out out.pdf", &["has no ruler"]);
    if poppler::is_installed() {
        for name in ["alamo", "alamo-tally"] {
            let text = Pdf::of(&desk, &format!("{name} --ruler --set musket_range=9")).text();
            prints(&text, &["Muskets reach 9\"", "musket range ▸ 9", "musket range is 9, not 12"]);
        }
    }
}

#[test]
fn a_scenarios_words_stay_words_on_its_sheet() {
    let desk = Desk::with_copy();
    let tricks = r"Béxar) Tj \ *{garrison}* [x] | $patient$ ^Ω^";
    desk.edit("mine/scenario.toml", "\"The Alamo, 1836\"", &format!("'{tricks}'"));
    desk.edit("mine/scenario.toml", "name = \"Cos\"", &format!("name = '{tricks}兵'"));
    desk.edit("mine/rules.dice", "d6 >= bowie_needs", "d6 >= bowie_needs * fog");
    desk.write(
        "mine/rules.dice",
        desk.read("mine/rules.dice") + &format!("## {tricks}\nconst fog = 1"),
    );
    has(&desk.run("sheet mine --out out.pdf").err, &["it prints 兵 as [U+5175]"]);
    if poppler::is_installed() {
        let text = Pdf::of(&desk, "mine").text();
        prints(&text, &[&format!("{tricks}[U+5175] (NW)"), &format!("fog is 1. {tricks}")]);
        has(&Pdf::of(&desk, "mine").info(), &[tricks, "JavaScript: no"]);
    }
}

#[test]
fn rules_that_cannot_be_read_on_one_page_are_refused_with_the_longest_parts() {
    let desk = Desk::with_copy();
    desk.write("out.pdf", "last week's");
    desk.edit("mine/rules.dice", "d6 >= bowie_needs", "d6 >= bowie_needs * fog");
    let rules = desk.read("mine/rules.dice");
    for words in [4_000, 100_000] {
        desk.write(
            "mine/rules.dice",
            format!("{rules}## {}\nconst fog = 1", "mist ".repeat(words)),
        );
        for flag in ["", "--ruler"] {
            let says = ["do not fit", "longest parts are “House rules and changes”"];
            desk.refuses(&format!("sheet mine {flag} --out out.pdf --force"), &says);
        }
    }
    assert_eq!(desk.read("out.pdf"), "last week's");
}

#[test]
fn a_sheet_replaces_only_a_pdf_and_is_the_same_each_time() {
    let desk = Desk::with_copy();
    let rules = desk.read("mine/rules.dice");
    desk.refuses("sheet mine --out mine/rules.dice", &["does not end in .pdf"]);
    desk.refuses("sheet mine --out mine", &["is a folder"]);
    desk.refuses("sheet mine --out nowhere/x.pdf", &["there is no folder nowhere"]);
    assert_eq!(desk.read("mine/rules.dice"), rules);
    let [first, second] = ["mine", "alamo"].map(|name| {
        desk.out(&format!("sheet {name} --out out.pdf"));
        std::fs::read(desk.path("out.pdf")).unwrap()
    });
    assert!(first == second && first.starts_with(b"%PDF-"));
}
