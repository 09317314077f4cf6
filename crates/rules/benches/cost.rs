//! Does one piece of work so many times, for `scripts/bench-games` to count its instructions.
//!
//! It takes a game's folder, the work and the count, and prints how many units of work that was.
//! With no arguments it lists the folders.

#[path = "../tests/rules/folders.rs"]
mod folders;

use std::hint::black_box;
use std::path::Path;

use sandtable_engine::{Play, RANDOM_STYLE, Scenario, Setup};
use toml::Value;

const SEED: u64 = 9001;

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    let [folder, work, count] = &args[..] else {
        return folders::games().iter().for_each(|folder| println!("{}", folder.display()));
    };
    let (folder, count) = (Path::new(folder), count.parse().expect("a count"));
    let scenario = if work == "tenfold" { tenfold(folder) } else { folders::load(folder) };
    let games = |style| {
        let scenario = &scenario;
        (0..count).map(move |game| played(scenario, game, style, u32::MAX))
    };
    let done = match &**work {
        "random" => games(RANDOM_STYLE).map(|game| decisions(&scenario, &*game)).sum(),
        "game" | "tenfold" => games(RANDOM_STYLE).count() as u64,
        "steady" => games("steady").count() as u64,
        "check" => (0..count).inspect(|_| drop(black_box(folders::load(folder)))).map(|_| 1).sum(),
        "fork" => {
            let game = played(&scenario, 0, RANDOM_STYLE, 1);
            (0..count).inspect(|_| drop(black_box(game.fork()))).map(|_| 1).sum()
        }
        _ => panic!("there is no work called {work}"),
    };
    println!("{done}");
}

fn played(scenario: &Scenario, game: u64, style: &str, turns: u32) -> Box<dyn Play> {
    let styles = &scenario.about().sides[0].styles;
    let style = styles.iter().position(|it| it.key == style).expect("the style");
    let mut game = scenario.start(Setup::playtest(SEED, game)).expect("a start");
    while let Some(&(seat, _)) = game.waiting().first().filter(|_| game.stage().turn <= turns) {
        game.submit(game.suggest(seat, style).expect("an order")).expect("a legal order");
    }
    game
}

fn decisions(scenario: &Scenario, game: &dyn Play) -> u64 {
    let metric = scenario.about().metrics.iter().position(|it| it.key == "decisions");
    game.metrics()[metric.expect("the metric")].unsigned_abs()
}

/// Ten of each unit, on the same ground drawn three times as wide and three times as deep.
fn tenfold(folder: &Path) -> Scenario {
    let text = folders::read(&folder.join("scenario.toml"));
    let mut file = Value::Table(text.parse().expect("a scenario"));
    enlarge("", &mut file);
    let text = toml::to_string(&file).expect("a table");
    folders::load_texts(&text, &folders::read(&folder.join("rules.dice"))).expect("a larger game")
}

fn enlarge(key: &str, value: &mut Value) {
    let is_a_point = ["table", "at", "zone", "shape", "line"].contains(&key);
    match value {
        Value::Integer(number) if is_a_point => *number *= 3,
        Value::Float(number) if is_a_point => *number *= 3.0,
        Value::Table(table) => table.iter_mut().for_each(|(key, value)| enlarge(key, value)),
        Value::Array(items) => {
            items.iter_mut().for_each(|item| enlarge(key, item));
            if key == "units" {
                for unit in items.iter_mut().filter_map(Value::as_table_mut) {
                    let count = unit.get("count").and_then(Value::as_integer).unwrap_or(1);
                    unit.insert("count".to_owned(), Value::Integer(10 * count));
                }
            }
        }
        _ => {}
    }
}
