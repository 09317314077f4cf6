//! A faulty scenario is refused with its file, its place and the cause.

use sandtable_dice::Diagnostic;

use crate::helpers::{FORT, RULES, edited, load, unbounded_rules};

/// The error is in that file, on a line that holds `line`, and its report says `cause`.
#[track_caller]
fn assert_blames(error: Option<Diagnostic>, file: &str, line: &str, cause: &str) {
    let error = error.unwrap_or_else(|| panic!("`{line}` is not refused"));
    let (source, span) = error.place().unwrap_or_else(|| panic!("no place in {error}"));
    let number = source.text()[..span.start].matches('\n').count();
    let (report, blamed) = (error.to_string(), source.text().lines().nth(number).unwrap_or(""));
    assert!(report.contains(&format!("{file}:{}:", number + 1)), "{report}");
    assert!(blamed.contains(line), "expected a line with `{line}`: {report}");
    let words = format!("{} {}", error.message(), error.advice().join(" "));
    assert!(words.contains(cause), "expected \"{cause}\": {report}");
}

/// Each change to the fort is blamed on its own line.
#[track_caller]
fn assert_maps_refused(changes: &[(&str, &str, &str)]) {
    for (old, new, cause) in changes {
        assert_blames(load(&edited(FORT, old, new), RULES, &[]).err(), "scenario.toml", new, cause);
    }
}

#[track_caller]
fn assert_rules_refused(changes: &[(&str, &str, &str)]) {
    for (old, new, cause) in changes {
        assert_blames(load(FORT, &edited(RULES, old, new), &[]).err(), "rules.dice", new, cause);
    }
}

#[test]
fn misspelt_key_or_name() {
    assert_maps_refused(&[
        ("obstacles =", "obstacels =", "did you mean `obstacles`?"),
        ("width = 2", "widht = 2", "did you mean `width`?"),
        ("title =", "titel =", "did you mean `title`?"),
        ("\"door\"", "\"dor\"", "did you mean `door`?"),
        ("\"indoors\"", "\"indors\"", "did you mean `indoors`?"),
        ("\"heavy\"", "\"haevy\"", "did you mean `heavy`?"),
        ("sector = \"north\"", "sector = \"nort\"", "did you mean `north`?"),
        ("game = \"alamo\"", "game = \"alamoe\"", "did you mean `alamo`?"),
    ]);
}

#[test]
fn value_out_of_range() {
    assert_maps_refused(&[
        ("table = [72, 48]", "table = [72, 4]", "from 6 to 300 inches"),
        ("table = [72, 48]", "table = [1e9, 48]", "beyond any table"),
        ("table = [72, 48]", "table = [nan, 48]", "beyond any table"),
        ("width = 2", "width = 0", "at least half an inch"),
        ("width = 2", "width = -3", "at least half an inch"),
        ("width = 2", "width = 500", "wider than the table"),
        ("share = 1", "share = -1", "from 0 to 65535"),
        ("share = 1", "share = 70000", "from 0 to 65535"),
        ("corner = [72, 0]", "corner = [73, 0]", "Duque must come on in the open field"),
        ("corner = [72, 0]", "corner = [25, 20]", "Duque must come on in the open field"),
        ("format = 1", "format = 2", "reads scenario format 1, not 2"),
    ]);
}

#[test]
fn broken_file() {
    assert_maps_refused(&[
        ("\"Crockett\"", "Crockett", "text goes in quotes"),
        ("at = [22, 28]", "at = [22]", "a point is two numbers"),
        ("at = [22, 28]", "at = [22, \"far\"]", "not a number of inches"),
        ("flag\", at = [22, 28]", "flag\"", "`at` is missing"),
        ("[[36, 12], [39, 16]]", "[[36, 12]]", "two opposite corners"),
    ]);
    assert_blames(load("", RULES, &[]).err(), "scenario.toml", "", "`scenario` is missing");
}

#[test]
fn thing_that_is_nowhere_sensible() {
    assert_maps_refused(&[
        ("[[36, 18], [39, 22]]", "[[36, 18], [36.1, 22]]", "no figure can stand in this area"),
        ("to = [36.25, 14]", "to = [35.5, 14]", "nobody can stand at (35.5, 14)"),
        ("to = [36.25, 14]", "to = [33, 14]", "both ends of this passage are in one area"),
        ("at = [22, 32]", "at = [20.5, 32]", "the light gun cannot stand there"),
        ("at = [24, 15]", "at = [10, 15]", "(10, 15) is outside the walls"),
        ("to = [34, 12]", "to = [37, 12]", "nobody can stand on this post"),
        ("fires_as = \"crockett\"", "may_be_ill = true", "only one Hero may be ill"),
        ("[[50, 0], [52, 12]]", "[[80, 0], [82, 12]]", "covers none of the open field"),
        ("[[50, 0], [52, 12]]", "[[25, 20], [27, 24]]", "covers none of the open field"),
    ]);
}

#[test]
fn names_that_clash_or_lists_that_are_empty() {
    assert_maps_refused(&[
        (
            "key = \"duque\"",
            "key = \"north\", name = \"Duque\", corner = [9, 0] }, { key = \"x\"",
            "two seats",
        ),
        ("key = \"duque\"", "key = \"el duque\"", "one word"),
        ("name = \"the cellar\"", "name = 'the store'", "two areas are called `the store`"),
        ("posts = [{ from = [22, 26], to = [34, 26] }]", "posts = []", "at least one post"),
    ]);
}

#[test]
fn flag_that_nobody_can_reach() {
    assert_maps_refused(&[
        ("at = [22, 28]", "at = [20.5, 28]", "nobody can reach the first flag"),
        ("at = [22, 28]", "at = [220, 28]", "inside a wall or off the table"),
        ("at = [22, 28]", "at = [22, 28], level = \"top\"", "has no wall top or roof"),
    ]);
    let walled_up = edited(FORT, "{ kind = \"door\", from = [34.75, 20]", "# ");
    let error = load(&edited(&walled_up, "at = [25, 28]", "at = [37, 20]"), RULES, &[]).err();
    let cause = "nobody can reach the second flag: there is no way to the store";
    assert_blames(error, "scenario.toml", "the second flag", cause);
    let error = load(&walled_up, RULES, &[]).err();
    assert_blames(error, "scenario.toml", "name = \"the store\"", "there is no way to the store");
}

#[test]
fn flag_that_only_ladders_reach_is_refused_when_there_are_none() {
    let gateless = edited(FORT, "{ kind = \"gate\"", "# ");
    assert!(load(&gateless, RULES, &["ladders_per_column=1"]).is_ok());
    let error = load(&gateless, RULES, &["ladders_per_column=0"]).err();
    assert_blames(error, "scenario.toml", "the first flag", "the columns have no ladders");
}

#[test]
fn misspelt_setting_or_one_out_of_range() {
    let refusal = |setting| load(FORT, RULES, &[setting]).err().expect("an error").to_string();
    for (setting, words) in [
        ("garison=100", ["garison", "did you mean `garrison`?"]),
        ("garrison=1000000", ["garrison", "1000000"]),
        ("garrison=many", ["garrison", "many"]),
        ("promote_officers=7", ["promote_officers", "true"]),
    ] {
        let report = refusal(setting);
        assert!(words.iter().all(|word| report.contains(word)), "{report}");
    }
}

#[test]
fn settings_that_the_game_cannot_work_with() {
    let rules = unbounded_rules();
    for (settings, line, cause) in [
        (&["garrison=5", "tennesseans=12"][..], "const garrison", "must be at least 15"),
        (&["garrison=2000"], "const garrison", "no room"),
        (&["garrison=19999"], "const garrison", "a game may have 20000"),
        (&["sappers_per_column=19999"], "const sappers_per_column", "a game may have 20000"),
        (&["units_per_column=19999"], "const units_per_column", "a game may have 20000"),
        (&["units_per_column=250"], "const units_per_column", "no room"),
        (&["gun_slowness=0"], "const gun_slowness", "is 0, but must be from 1"),
        (&["flag_reach=7"], "const flag_reach", "is 7, but must be from 1 to 6"),
    ] {
        assert_blames(load(FORT, &rules, settings).err(), "rules.dice", line, cause);
    }
}

#[test]
fn rules_that_do_not_fit_the_game() {
    assert_rules_refused(&[
        ("const flag_reach", "const flag_reech", "needs a const named `flag_reach`"),
        ("roll reserves(", "roll reserve(", "needs a roll named `reserves`"),
        ("roll reserves(", "roll reserves(luck: 0..3", "needs a default for `luck`"),
        ("d6 >= reserve_needs", "d6 >= reserve_neds", "did you mean `reserve_needs`?"),
        ("const promote_officers = false", "const promote_officers = 3", "`true` or `false`"),
    ]);
    let error = load(FORT, &edited(RULES, "d6 >= reserve_needs", "d6"), &[]).err();
    assert_blames(error, "rules.dice", "roll reserves(", "must return true or false");
}

#[test]
fn minor_victory_above_the_major_is_refused_except_in_a_game_that_has_begun() {
    use sandtable_dice::{Setting, Source};
    let with_minor = |markers: &str, rules: Source| {
        let settings = [Setting::new("minor_victory", markers)];
        sandtable_games::load(Source::new("scenario.toml", FORT), &rules, &settings)
    };
    let rules = Source::new("rules.dice", RULES);
    let error = with_minor("80", rules.clone()).err().expect("an error").to_string();
    assert!(error.contains("more markers (80) than a major one (75)"), "{error}");
    assert!(error.contains("raise `major_victory` above 80"), "{error}");
    assert!(with_minor("75", rules.clone()).is_ok() && with_minor("80", rules.literal()).is_ok());
}
