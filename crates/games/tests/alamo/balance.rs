//! A seeded slice of what `scripts/check-balance` measures over a thousand games.

use std::sync::LazyLock;

use sandtable_engine::{Scenario, Setup};

use crate::helpers::{MISSION, PRESIDIO, RULES, load, mission};

const GAMES: u64 = 12;

struct Series {
    scenario: Scenario,
    /// The metrics of each game, and its outcome if it ended in time.
    games: Vec<(Vec<i64>, Option<usize>)>,
}

impl Series {
    fn play(settings: &[&str], bots: [&str; 2], games: u64) -> Self {
        Self::play_in(mission(settings), bots, games, "")
    }

    /// The ban, if there is one, is on both sides.
    fn play_in(scenario: Scenario, bots: [&str; 2], games: u64, ban: &str) -> Self {
        let bans = Vec::from_iter((!ban.is_empty()).then(|| ban.to_owned()));
        let about = scenario.about();
        let styles = [0, 1].map(|side| {
            about.sides[side].styles.iter().position(|style| style.key == bots[side]).unwrap()
        });
        let games = (0..games).map(|game| {
            let setup = Setup::playtest(1, game).banning([bans.clone(), bans.clone()].into());
            let mut play = scenario.start(setup).unwrap();
            while let Some(&(seat, _)) = play.waiting().first()
                && play.stage().turn <= about.turn_limit
            {
                let style = styles[about.seats[seat.index()].side.index()];
                play.submit(play.suggest(seat, style).unwrap()).unwrap();
            }
            (play.metrics(), play.outcome().map(|outcome| outcome.kind))
        });
        Self { games: games.collect(), scenario }
    }

    fn sorted(&self, metric: &str) -> Vec<i64> {
        let at = self.scenario.about().metrics.iter().position(|it| it.key == metric).unwrap();
        let mut values: Vec<_> = self.games.iter().map(|game| game.0[at]).collect();
        values.sort_unstable();
        values
    }

    fn median(&self, metric: &str) -> i64 {
        self.sorted(metric)[self.games.len() / 2]
    }

    fn mean(&self, metric: &str) -> f64 {
        self.sorted(metric).iter().sum::<i64>() as f64 / self.games.len() as f64
    }

    fn assaults_completed(&self) -> usize {
        let outcomes = &self.scenario.about().outcomes;
        self.games
            .iter()
            .filter_map(|game| game.1)
            .filter(|&kind| outcomes[kind].key != "assault_failed")
            .count()
    }
}

static USUAL: LazyLock<Series> = LazyLock::new(|| Series::play(&[], ["steady", "storm"], GAMES));

#[test]
fn the_alamo_falls_for_about_the_price_of_a_minor_victory() {
    assert_eq!(USUAL.assaults_completed(), GAMES as usize);
    // The median of so few games is good only to within five markers or so.
    assert!((45..=80).contains(&USUAL.median("markers")), "{:?}", USUAL.sorted("markers"));
}

#[test]
fn ladders_doors_guns_and_reactions_all_come_into_play() {
    for metric in [
        "ladders_placed",
        "ladders_thrown_down",
        "doors_breached",
        "reaction_moves",
        "guns_captured",
    ] {
        assert!(USUAL.median(metric) > 0, "{metric}");
    }
}

#[test]
fn bigger_garrison_raises_the_price() {
    let bigger = Series::play(&["garrison=280"], ["steady", "storm"], 3);
    assert!(bigger.median("markers") > USUAL.median("markers") + 15);
}

#[test]
fn texians_who_think_exact_more_than_those_who_do_not() {
    let random = Series::play(&[], ["random", "storm"], 3);
    assert!(2 * random.median("markers") < USUAL.median("markers"));
}

#[test]
fn mexicans_who_do_not_think_pay_more_and_never_get_there() {
    let random = Series::play(&["turn_limit=50"], ["steady", "random"], 1);
    assert_eq!(random.assaults_completed(), 0);
    assert!(random.median("markers") > USUAL.median("markers"));
}

#[test]
fn a_garrison_that_cannot_move_exacts_less_on_either_map() {
    let play = |map, dice| {
        let scenario = load(map, RULES, &[dice]).unwrap();
        Series::play_in(scenario, ["steady", "storm"], 8, "").mean("markers")
    };
    // So few games show the loss, but not its size.
    assert!(play(MISSION, "texian_move_dice=0") + 3.0 < USUAL.mean("markers"));
    assert!(play(PRESIDIO, "texian_move_dice=0") + 3.0 < play(PRESIDIO, "texian_move_dice=4"));
}

#[test]
fn every_ban_changes_the_play_of_a_bot_that_did_the_thing() {
    let scenario = mission(&["garrison=80", "units_per_column=3", "turn_limit=24"]);
    for action in &scenario.about().actions {
        let bots = match &*action.key {
            "charge" | "fire_into_melee" => ["firebrand", "storm"],
            "man_guns" => ["redoubt", "siege"],
            _ => ["steady", "storm"],
        };
        let scenario = match &*action.key {
            "muster" => mission(&["units_per_column=2", "turn_limit=6"]),
            _ => scenario.clone(),
        };
        let [free, banned] =
            ["", &action.key].map(|it| Series::play_in(scenario.clone(), bots, 1, it));
        assert_ne!(free.games, banned.games, "{}", action.key);
    }
    for texian in ["steady", "random"] {
        let banned = Series::play_in(scenario.clone(), [texian, "storm"], 1, "react");
        assert_eq!(banned.median("reaction_moves"), 0, "{texian}");
    }
}
