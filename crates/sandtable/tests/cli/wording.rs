//! What the sheets say, before they are set in type.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use sandtable_dice::{Mark, Setting, Source};
use sandtable_engine::sheet::{Line, Sheet, Span};
use sandtable_engine::{Scenario, Setup, Viewer};

use crate::desk::{gathered, has, library_scenarios, repository};

struct Folder {
    scenario: String,
    rules: String,
}

impl Folder {
    fn of(name: &str) -> Self {
        let read = |file| fs::read_to_string(repository("library/scenarios").join(name).join(file));
        Self { scenario: read("scenario.toml").unwrap(), rules: read("rules.dice").unwrap() }
    }

    fn load(&self, settings: &[Setting]) -> Option<Scenario> {
        let scenario = Source::new("scenario.toml", &*self.scenario);
        sandtable_games::load(scenario, &gathered(&self.rules), settings).ok()
    }

    fn sheet(&self, setting: &str) -> Sheet {
        let settings = Vec::from_iter(setting.parse().ok());
        self.load(&settings).unwrap().sheet().unwrap()
    }
}

fn words(line: &Line) -> String {
    let cell = |spans: &Vec<_>| String::from_iter(spans.iter().map(|it: &Span| &*it.text));
    Vec::from_iter(line.cells.iter().map(cell)).join(" | ")
}

fn rules(sheet: &Sheet) -> impl Iterator<Item = &Line> {
    sheet.bands.iter().flat_map(|band| &band.lines)
}

fn text<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    Vec::from_iter(lines.into_iter().map(words)).join("\n")
}

#[track_caller]
fn line_with<'a>(sheet: &'a Sheet, part: &str) -> &'a Line {
    rules(sheet).find(|line| words(line).contains(part)).unwrap()
}

/// The scenario with one const at a nearby value that it will take.
fn nudged(folder: &Folder, usual: &Scenario, at: usize) -> Option<Scenario> {
    let (program, item) = (usual.program(), &usual.program().consts()[at]);
    let values = [item.value + 1 + item.value / 20, item.value - 1, item.value + 400].into_iter();
    let values = values.filter(|it| item.bounds.is_none_or(|ends| (ends.0..=ends.1).contains(it)));
    let values = values.filter(|&it| it >= 0).map(|it| program.show(item.kind, it));
    let mut values = values.filter(|it| *it != program.show(item.kind, item.value));
    values.find_map(|it| folder.load(&[Setting::new(&item.name, it)]))
}

/// Consts that are no rule at a real table, so that only the list of changes has them.
const UNPRINTED: [&str; 6] = [
    "blue_lacks",
    "bots_stop_after",
    "counter_width",
    "ladder_spread",
    "playtest_moves",
    "red_lacks",
];

#[test]
fn every_const_is_listed_when_it_is_set_and_changes_the_rule_that_has_it() {
    let mut is_printed = BTreeMap::<String, bool>::new();
    for name in library_scenarios() {
        let folder = Folder::of(&name);
        let usual = folder.load(&[]).unwrap();
        let before = usual.sheet().unwrap();
        assert!(before.changes.is_empty() && !rules(&before).any(|it| it.changed), "{name}");
        // A shooting system's consts are printed only where its rolls' words name them.
        let consts = usual.program().consts().iter().enumerate();
        for (at, item) in consts.filter(|it| !it.1.name.contains('.')) {
            let printed = is_printed.entry(item.name.clone()).or_default();
            let Some(scenario) = (!*printed).then(|| nudged(&folder, &usual, at)).flatten() else {
                continue;
            };
            let after = scenario.sheet().unwrap();
            has(&text(&after.changes), &[&format!("{} is ", item.name.replace('_', " "))]);
            *printed = text(rules(&after)) != text(rules(&before));
        }
    }
    let unprinted = is_printed.iter().filter(|it| !it.1).map(|it| it.0.as_str());
    assert_eq!(BTreeSet::from_iter(unprinted), BTreeSet::from(UNPRINTED));
}

#[test]
fn a_printed_rule_whose_number_is_changed_becomes_a_house_rule() {
    let alamo = Folder::of("alamo");
    let [usual, changed] = ["", "texian_needs=3"].map(|setting| alamo.sheet(setting));
    let [usual, changed] = [&usual, &changed].map(|sheet| line_with(sheet, "Other Texians"));
    assert_eq!((usual.mark, usual.changed), (Some(Mark::Printed), false));
    assert_eq!((changed.mark, changed.changed), (Some(Mark::House), true));
    assert_eq!(words(changed), "Other Texians | 1 each | 3+");
}

#[test]
fn the_packing_list_counts_the_figures_that_the_game_sets_out() {
    let alamo = Folder::of("alamo");
    let settings = ["garrison=211", "units_per_column=5"].map(|it| it.parse().unwrap());
    let scenario = alamo.load(&settings).unwrap();
    let game = scenario.start(Setup::playtest(1, 0)).unwrap();
    let list = text(&scenario.sheet().unwrap().bands.last().unwrap().lines);
    has(&list, &["211 defenders", "336 Mexicans", "9 cannon"]);
    // Bowie is not on the table until he has been rolled for.
    assert_eq!(game.scene(Viewer::Umpire).pieces.len() + 1, 211 + 336 + 9);
}

#[test]
fn a_rewritten_roll_is_printed_as_written_and_its_old_words_are_not() {
    let mut alamo = Folder::of("alamo");
    has(&text(rules(&alamo.sheet(""))), &["needs a roll of 5+ to bring them on"]);
    let old = "d6 >= reserve_needs";
    assert!(alamo.rules.contains(old));
    alamo.rules = alamo.rules.replace(old, "d10 + 1 > reserve_needs");
    let sheet = alamo.sheet("");
    has(&text(rules(&sheet)), &["needs the roll “reserves” to bring", "For the house rules: d10"]);
    has(&text(&sheet.changes), &["Roll reserves", "d10 + 1 > 5"]);
}

#[test]
fn what_a_word_processor_does_to_code_comments_or_bullets_is_no_change() {
    let squeezed = |sheet: &Sheet| text(rules(sheet)).replace('’', "'");
    for name in library_scenarios() {
        let mut folder = Folder::of(&name);
        let usual = folder.sheet("");
        for (old, new) in [(" >= ", "\t≥  "), ("'", "’"), (" ", "\u{a0}")] {
            folder.rules = folder.rules.replace(old, new);
        }
        for (old, new) in [("- **H** ", "– **H**\u{a0}"), ("- **P**", "•\t**P**"), ("- **R", "**R")]
        {
            folder.scenario = folder.scenario.replace(old, new);
        }
        let sheet = folder.sheet("");
        assert_eq!((text(&sheet.changes), squeezed(&sheet)), (String::new(), squeezed(&usual)));
    }
}

#[test]
fn a_mission_whose_keys_are_changed_is_not_told_in_its_old_words() {
    let mut missions = Folder::of("mission");
    missions.scenario = missions.scenario.replace("end_of_turn = 2", "end_of_turn = 3");
    let said = text(rules(&missions.sheet("")));
    has(&said, &["A Delaying Action Changed from", "as Turn 3 ends", "The line is 6"]);
    assert!(!said.contains("Turn 2 ends"), "{said}");
    let scenario = missions.load(&[]).unwrap();
    let chapters = scenario.about().chapters.iter();
    let warned = chapters.filter(|it| it.clauses[0].text.contains("the words below have not"));
    assert_eq!(Vec::from_iter(warned.map(|it| &it.title)), ["A Delaying Action"]);
}

#[test]
fn the_heroes_who_shoot_well_are_those_of_the_scenario() {
    let mut alamo = Folder::of("alamo");
    assert_eq!(line_with(&alamo.sheet(""), "Crockett | 1 | 2+").mark, Some(Mark::Printed));
    alamo.scenario = alamo.scenario.replace("fires_as = \"crockett\"", "fires_as = 'tennessean'");
    alamo.scenario = alamo.scenario.replace("= \"Travis\",", "= 'Travis', fires_as = 'crockett',");
    let sheet = alamo.sheet("");
    assert_eq!(line_with(&sheet, "Travis | 1 | 2+").mark, Some(Mark::House));
    has(&text(rules(&sheet)), &["Tennesseans, Crockett | 1 each | 3+"]);
}

#[test]
fn a_spell_has_its_least_and_its_greatest_price() {
    let sheet = Folder::of("tma6-fantasy").sheet("fireball_cost=2");
    has(&text(rules(&sheet)), &["Fireball | 2 | 6 |"]);
}

#[test]
fn troop_types_of_one_name_are_told_apart_by_their_army() {
    let sheet = Folder::of("tma6-musket").sheet("");
    let [red, blue] = ["Red Foot |", "Blue Foot |"].map(|name| words(line_with(&sheet, name)));
    assert!(
        red.ends_with("Muskets | yes | yes") && blue.ends_with("Muskets | – | yes"),
        "{red}\n{blue}"
    );
}
