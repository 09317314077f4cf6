//! The report's page.

use sandtable_dice::Setting;
use sandtable_playtest::{Plan, Rules, Running, Study};

use crate::helpers::{comparison, plan, sweep};
use crate::race::with_race;

fn report(study: &Study) -> String {
    let findings = study.run(&Running { report: true, ..Running::default() }).unwrap();
    findings.report(&|game| Some(format!("/watch?run={}&game={}", game.index, game.game)))
}

fn playtest(settings: &str, games: u64) -> Study {
    with_race(settings, |rules| Study::playtest(rules, &plan(1, games))).unwrap()
}

/// The words of one section, without its markup.
fn words_of(page: &str, id: &str) -> String {
    let (_, rest) = page.split_once(&format!("<section id=\"{id}\">")).expect(id);
    let section = rest.split("</section>").next().unwrap();
    section.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1)).collect()
}

#[test]
fn every_kind_of_report_is_whole_and_needs_nothing_else() {
    for games in [1, 2, 50] {
        for (study, own) in [
            (playtest("", games), "finding"),
            (comparison("", "tailwind=1", &plan(1, games), true), "with-other-bots"),
            (comparison("", "goal=20", &plan(1, games), false), "what-changed"),
            (sweep("", "goal=20", Some("exact=0%"), games).unwrap(), "finding"),
            (
                sweep("", "upside_down=true,false goal=20,30", None, games).unwrap(),
                "point-by-point",
            ),
        ] {
            let page = report(&study);
            let common = "how-games-end from-game-to-game seat-by-seat turn-by-turn on-the-table \
                          rules-in-play games-to-replay";
            common.split(' ').chain([own]).for_each(|id| assert!(!words_of(&page, id).is_empty()));
            for stray in ["NaN", "inf%", "inf,", "<script", "http", "src="] {
                assert!(!page.contains(stray), "`{stray}` in:\n{page}");
            }
        }
    }
}

#[test]
fn a_rule_is_counted_and_mapped_as_often_as_it_is_used_and_a_dead_one_is_called_out() {
    let page = report(&playtest("sides=1 goal=7", 20));
    let rules = words_of(&page, "rules-in-play");
    assert!(rules.contains("A stride is taken printed100% 7 times a game"), "{rules}");
    assert!(rules.contains("The hare naps houseDead0%"), "{rules}");
    assert!(words_of(&page, "finding").contains("1 rule never came into play: “the hare naps”"));
    // The track is nine inches long, so there are eight squares to an inch.
    let squares: String = (1..=7).map(|inch| format!("M{} 8h1v1h-1z", inch * 8)).collect();
    assert!(page.contains(&format!("d=\"{squares}\"")), "{page}");
}

#[test]
fn a_rule_that_only_one_version_uses_is_called_out() {
    let plan = Plan { bots: vec![Setting::new("field", "stroller")], ..plan(1, 20) };
    let finding = words_of(&report(&comparison("", "tailwind=1", &plan, false)), "finding");
    assert!(finding.contains("in one version (Baseline): “the hare naps”"), "{finding}");
}

#[test]
fn a_version_whose_games_end_sooner_keeps_its_last_figure() {
    let page = report(&comparison("sides=1 goal=4", "goal=2", &plan(1, 3), false));
    assert!(
        page.contains("points=\"0.0,100.0 25.0,75.0 50.0,50.0 75.0,50.0 100.0,50.0 \""),
        "{page}"
    );
}

#[test]
fn the_course_of_a_game_follows_each_turn() {
    let page = report(&playtest("sides=1 goal=4", 3));
    assert!(
        page.contains("points=\"0.0,100.0 25.0,75.0 50.0,50.0 75.0,25.0 100.0,0.0 \""),
        "{page}"
    );
}

#[test]
fn what_a_user_wrote_stays_text_and_a_command_quotes_it() {
    let name = "<img src=x> $HOME's";
    let study = with_race("goal=9", |it| Study::playtest(&Rules { name, ..*it }, &plan(4, 1)));
    let page = report(&study.unwrap());
    assert!(!page.contains("<img") && !page.contains("<Hare>") && page.contains("A &lt;Hare&gt;"));
    let command = r"sandtable replay '&lt;img src=x&gt; $HOME'\''s' --seed 4 --game 0 --set goal=9";
    assert!(page.contains(command) && page.contains("href=\"/watch?run=0&amp;game=0\""), "{page}");
}

#[test]
fn nobody_is_made_a_winner_and_the_scope_is_shown() {
    let page = report(&playtest("goal=1000 turn_limit=2", 5));
    assert!(!page.contains("Games won"));
    assert!(words_of(&page, "finding").contains("The tortoise is left out."));
}
