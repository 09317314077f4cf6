//! The shooting library, against distributions worked out here from the rules' own numbers.
//!
//! Each case says how many dice the rule gives and how many faces of each succeed. The binomial
//! formula does the rest, so nothing here shares any code or reasoning with the solver.

mod plain;
mod staged;

use std::collections::BTreeMap;

use crate::desk::Desk;

/// The chance of each count.
type Odds = BTreeMap<i64, f64>;

/// How many of `dice` succeed, if each does so with chance `p`.
fn binomial(dice: i64, p: f64) -> Odds {
    let ways = |k: i64| (0..k).map(|i| (dice - i) as f64 / (i + 1) as f64).product::<f64>();
    (0..=dice)
        .map(|k| (k, ways(k) * p.powi(k as i32) * (1.0 - p).powi((dice - k) as i32)))
        .collect()
}

/// How many of so many six-sided dice show `needs` or more.
fn d6s(dice: i64, needs: i64) -> Odds {
    binomial(dice, (7 - needs) as f64 / 6.0)
}

/// What comes of following each count with a further throw.
fn then(first: &Odds, next: impl Fn(i64) -> Odds) -> Odds {
    let mut odds = Odds::new();
    for (&count, p) in first {
        next(count).iter().for_each(|(&value, q)| *odds.entry(value).or_default() += p * q);
    }
    odds
}

fn mapped(first: &Odds, rule: impl Fn(i64) -> i64) -> Odds {
    then(first, |count| Odds::from([(rule(count), 1.0)]))
}

/// One field of one roll.
struct Field {
    desk: Desk,
    roll: &'static str,
    name: &'static str,
}

fn field(roll: &'static str, name: &'static str) -> Field {
    Field { desk: Desk::new(), roll, name }
}

impl Field {
    /// Checks the whole distribution of the field with these arguments.
    #[track_caller]
    fn is(&self, args: &str, expected: Odds) {
        let mut errors = expected.clone();
        let answer = self.desk.json(&format!("odds {} {args}", self.roll));
        for outcome in answer["outcomes"].as_array().unwrap() {
            let value = outcome["value"][self.name].as_i64().unwrap();
            *errors.entry(value).or_default() -= outcome["p"].as_f64().unwrap();
        }
        let agrees = errors.values().all(|error| error.abs() < 1e-11);
        assert!(agrees, "{} of `{} {args}` is not {expected:?}", self.name, self.roll);
    }

    #[track_caller]
    fn chance(&self, args: &str, condition: &str, expected: f64) {
        let answer = self.desk.json(&format!("odds {} {args} --chance '{condition}'", self.roll));
        crate::desk::near(&answer["chance"]["p"], expected);
    }

    #[track_caller]
    fn refuses(&self, args: &str, cause: &str) {
        self.desk.refuses(&format!("odds {} {args}", self.roll), &[cause]);
    }
}

/// Each system, with the parameters and the fields of its `shoot`, which users' scripts rely on.
const SYSTEMS: [(&str, &str, &str); 18] = [
    ("ancient_missiles", "bases bowmen distance target cover dps", "dps"),
    ("broadside", "gunnery range_deduction rake nation first_shot random_shot", "hits"),
    ("colonial", "stands firer close_range", "kills disorder"),
    ("company_fire", "companies skirmishers dps target fieldworks rifles distance moved", "dps"),
    ("d10_volley", "figures gunners short_range needs", "hits"),
    ("fire_points", "figures weapon expertise aimed", "hits"),
    ("firepower", "firepower range distance spotter_distance outpost", "hits"),
    ("formation_fire", "figures weapon target protected distance", "kills"),
    ("gunfight", "dice weapon blazing aimed citizen", "hits out_of_ammo"),
    (
        "hit_and_kill",
        "bases artillery canister dense enfilade cover difficult_ground skirmish cancelled",
        "hits kills",
    ),
    (
        "modified_pool",
        "dice point_blank dense_target sharpshooters moved long_range cover obscured shaken",
        "hits",
    ),
    ("pike_and_shot", "stands firer firelocks shaken dense_target target range", "hits unsaved"),
    ("pool_and_save", "dice needs save", "hits unsaved"),
    (
        "retinue",
        "half_strength needs long_range armour cover courage earlier_losses",
        "losses state",
    ),
    (
        "shoot_value",
        "shoot weapon distance salvo_defence artillery_defence ready reaction",
        "successes",
    ),
    ("stand_fire", "rate_of_fire quality range suppressed overwatch anti_infantry", "hits"),
    ("symbol_dice", "red black white attack_surge cover defence defence_surge", "wounds"),
    (
        "team_fire",
        "rate_of_fire concealed long_range teams small_teams vehicle firepower",
        "hits teams_hit fire_points",
    ),
];

#[test]
fn every_system_shoots_with_its_defaults_and_keeps_its_names() {
    let desk = Desk::new();
    for (system, params, fields) in SYSTEMS {
        let answer = desk.json(&format!("odds {system}.shoot"));
        assert_eq!(desk.json(&format!("odds {system}")), answer, "the bare name means `shoot`");
        assert!(answer["arguments"].as_object().unwrap().keys().eq(params.split(' ')), "{system}");
        assert!(answer["mean"].as_object().unwrap().keys().eq(fields.split(' ')), "{system}");
    }
}

#[test]
fn every_roll_and_setting_is_described_and_marked() {
    let desk = Desk::new();
    for (system, ..) in SYSTEMS {
        let list = desk.json(&format!("list {system}"));
        for item in ["settings", "rolls"].iter().flat_map(|&key| list[key].as_array().unwrap()) {
            assert!(item["source"].is_string() && item["text"] != "", "{system}: {item}");
        }
    }
}
