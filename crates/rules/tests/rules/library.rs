//! What must hold of every game that is written as text.

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use crate::folders::{games, library, load, read};

/// Tries every game, so that one failure does not hide the next.
fn of_every_game(test: impl Fn(&Scenario) -> Result<(), String>) {
    let failures = Vec::from_iter(games().iter().filter_map(|folder| {
        Some(format!("{}: {}", folder.file_name()?.display(), test(&load(folder)).err()?))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// `SEEDS=20` tries whole games, from so many seeds.
fn conforms(checks: &[Check]) {
    let seeds = std::env::var("SEEDS").ok().map(|seeds| seeds.parse().unwrap());
    of_every_game(|scenario| {
        let is_a_variant = scenario.program().source().text().contains("\nuse games.");
        for seed in 1..=seeds.unwrap_or(1) {
            let suite = Suite::new(scenario).seed(seed);
            let suite = if seeds.is_some() {
                suite
            } else {
                suite.most_orders(if is_a_variant { 12 } else { 30 })
            };
            checks.iter().try_for_each(|&it| suite.check(it)).map_err(|it| it.to_string())?;
        }
        Ok(())
    });
}

#[test]
fn every_game_has_examples_and_they_hold() {
    let has_rules = |scenario: &Scenario| {
        let mut lines = scenario.program().source().text().lines();
        lines.any(|it| {
            it.contains('{')
                && !["roll ", "enum ", "style ", ")", " "].iter().any(|word| it.starts_with(word))
        })
    };
    of_every_game(|scenario| match scenario.run_examples() {
        Ok(0) if has_rules(scenario) => Err("it has none".to_owned()),
        ran => ran.map(drop).map_err(|error| error.to_string()),
    });
}

#[test]
fn bots_defaults_and_offers_are_legal() {
    conforms(&[Check::Bots, Check::Defaults, Check::Offers]);
}

#[test]
fn wild_orders_and_edits_are_taken_or_refused() {
    conforms(&[Check::WildOrders, Check::WildEdits]);
}

#[test]
fn a_seed_gives_one_game_whoever_answers_first_and_whoever_throws() {
    conforms(&[Check::SameSeed, Check::AnyoneFirst, Check::RealDice]);
}

#[test]
fn saves_resume_and_damaged_ones_are_refused() {
    conforms(&[Check::Resuming, Check::DamagedSaves]);
}

/// A house rule that hangs on an `open` rule would do nothing if the game no longer came to it.
#[test]
fn every_open_rule_is_reached() {
    for folder in games() {
        let text = read(&folder.join("rules.dice"));
        let open =
            text.lines().filter_map(|line| line.strip_prefix("open ")?.split([' ', '(']).nth(1));
        let (open, scenario) = (Vec::from_iter(open), load(&folder));
        // A game may have its own rule by the name of one of the basics, which is then unused.
        let is_basic =
            |name: &str| read(&library().join("basics.dice")).contains(&format!(" {name}("));
        let unused =
            scenario.unused().iter().find(|it| open.contains(&&*it.name) && !is_basic(&it.name));
        assert_eq!(unused.map(|it| &it.name), None, "{}", folder.display());
    }
}

#[test]
fn a_game_is_short_and_is_not_cramped() {
    for folder in games() {
        let (text, mut in_example) = (read(&folder.join("rules.dice")), false);
        let lines = Vec::from_iter(text.lines().filter(|line| {
            let is_of_an_example = in_example || line.starts_with("example");
            in_example = is_of_an_example && !line.starts_with('}');
            !is_of_an_example && !line.trim().is_empty() && !line.trim().starts_with('#')
        }));
        let longer = [("tma6", 900), ("platoon", 1350)];
        let most = longer.iter().find(|it| folder.ends_with(it.0)).map_or(350, |it| it.1);
        assert!(lines.len() <= most, "{} has {} lines", folder.display(), lines.len());
        let cramped = lines.iter().find(|line| line.chars().count() > 120);
        assert_eq!(cramped, None, "{}", folder.display());
    }
}
