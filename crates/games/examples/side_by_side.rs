//! Plays Throw Me a 6 as Rust and as text at once, on the same orders and the same dice.
//!
//! `side_by_side FOLDER RED BLUE FIRST COUNT [TEXT]` plays so many games of a format 1 scenario folder. RED and
//! BLUE are styles of the Rust bot or, after `text:`, of the general one; they swap sides in every other game.
//! RED may be several, with commas, which take turns.
//! With `OPEN` set, every position of the Rust is also saved and opened as the text.
//! With `TELL` set, each difference comes with both games' logs.
//! TEXT is added to the text's rules. The Rust is the referee: wherever the two tables differ, that is
//! printed and counted with its cause (`BORDER` if a nudge removes it, `RIVER` if it goes when the river does,
//! `HAIR` if the Rust offers a pursuit of a hundredth of an inch or less), and the text goes on from the referee's saved game.

use itertools::Itertools;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use sandtable_dice::Source;
use sandtable_engine::scene::{Piece, Symbol};
use sandtable_engine::{Act, Filling, Order, PieceId, Play, Scenario, Seat, Setup, Target, Viewer};

/// The two rules that only the text has.
const SETTINGS: [&str; 2] = ["light_troops_retire=false", "columns_follow_bends=false"];

struct Pair<'a> {
    scenarios: &'a [Scenario; 2],
    rust: Box<dyn Play>,
    text: Box<dyn Play>,
}

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1));
    let read =
        |name| std::fs::read_to_string(format!("{}/{name}", args[0])).expect("a scenario folder");
    let (file, rules) =
        (read("scenario.toml"), read("rules.dice"));
    let (settings, added): (Vec<_>, Vec<_>) =
        args[5..].iter().map(|it| &**it).partition(|it| !it.contains(' '));
    let parsed = |it: &[&str]| Vec::from_iter(it.iter().map(|it| it.parse().expect("a setting")));
    let own = Source::new("rules.dice", format!("{rules}\n{}\n", added.join("\n")));
    let text = std::fs::read_to_string("library/scenarios/tma6/rules.dice").expect("the text");
    let load = |file: &str, text: &str| {
        let own = own.clone().using([(sandtable_rules::key_of("tma6"), Source::new("tma6/rules.dice", text))]);
        [
            sandtable_games::load_tma6(Source::new("scenario.toml", file), &Source::new("rules.dice", &*rules), &parsed(&settings)),
            sandtable_games::load(Source::new("scenario.toml", file), &own, &parsed(&[&SETTINGS[..], &settings].concat())),
        ]
        .map(|it| it.unwrap_or_else(|error| panic!("{error}")))
    };
    let scenarios = load(&file, &text);
    let dry = [
        ("RIVER", load(&file.replace("\"river\"", "\"road\""), &text)),
        ("HAIR", load(&file, &text.replace("> 0.01\" { press_on", "> 0\" { press_on"))),
    ];

    let [first, count] = [3, 4].map(|at| args[at].parse::<u64>().expect("a number"));
    let mut counts = BTreeMap::<String, i64>::new();
    let only = std::env::var("ONLY").ok();
    for game in (first..first + count).filter(|it| only.as_ref().is_none_or(|only| only.contains(&it.to_string()))) {
        let swap = (game % 2) as usize;
        let style = args[1].split(',').cycle().nth((game / 2 % 5040) as usize).expect("a style");
        let styles = [style, &args[2]];
        let pair = play(&scenarios, &dry, game, [styles[swap], styles[1 - swap]], &mut counts);
        let points = pair.rust.outcome().expect("an end").points;
        *counts.entry(format!("lead of {style}")).or_default() += points[swap] - points[1 - swap];
        let result = match pair.rust.outcome().expect("an end").winners[..] {
            [winner] if winner.index() == swap => "won",
            [_] => "lost",
            _ => "drawn",
        };
        *counts.entry(format!("games {result} by {style}")).or_default() += 1;
        *counts.entry("turns".to_owned()).or_default() += i64::from(pair.rust.stage().turn);
    }
    println!("{counts:?}");
}

fn play<'a>(
    scenarios: &'a [Scenario; 2],
    dry: &[(&'static str, [Scenario; 2])],
    game: u64,
    styles: [&str; 2],
    counts: &mut BTreeMap<String, i64>,
) -> Pair<'a> {
    let start = |it: &Scenario| {
        let setup = if std::env::var_os("TELL").is_some() { Setup::narrated(1, game) } else { Setup::playtest(1, game) };
it.start(setup.real_dice([Seat(0), Seat(1)])).expect("a start")
    };
    let mut pair = Pair { scenarios, rust: start(&scenarios[0]), text: start(&scenarios[1]) };
    let mut last = String::new();
    let mut given = None;
    for nth in 0.. {
        let thrown = [&mut pair.rust, &mut pair.text].map(|it| throw(&mut **it, (game, nth)));
        let thrown = thrown.map(|it| it.into_iter().map(|it| it.0).sorted().collect_vec());

        let (old, new) = (pair.table(0), pair.table(1));
let told = [&mut pair.rust, &mut pair.text].map(|it| it.take_events().into_iter().map(|it| it.text).join(" "));
        *counts.entry("orders".to_owned()).or_default() += 1;
        if old != new || thrown[0] != thrown[1] {
            let only = |a: &[String], b: &[String]| {
                Vec::from_iter(a.iter().filter(|it| !b.contains(it)).cloned())
            };
            let is_rounding = thrown[0] == thrown[1]
                && old.len() == new.len()
                && old.iter().zip(&new).all(|(a, b)| is_all_but(a, b, 3));
            if !is_rounding {
                let cause = match &given {
                    Some(it) if is_at_a_border(scenarios, it, (game, nth), [&old, &new]) => "BORDER",
                    Some(it) if let Some(trial) = dry.iter().find(|trial| agree(&trial.1, it, (game, nth))) => trial.0,
                    _ if is_asked_for_nothing(&pair, (game, nth)) => "HAIR",
                    _ => "OTHER",
                };
                *counts.entry(format!("differences: {cause}")).or_default() += 1;
                println!("game {game}, order {nth}: {cause} {last}");
                println!(
                    "  Rust: {:?} {:?}\n  text: {:?} {:?}",
                    only(&old, &new),
                    only(&thrown[0], &thrown[1]),
                    only(&new, &old),
                    only(&thrown[1], &thrown[0])
                );
if cause == "OTHER" && !told[0].is_empty() && let Some((saved, _)) = &given { println!("  from: {saved}"); }
if !told[0].is_empty() { println!("  Rust told: {}\n  text told: {}", told[0], told[1]); }
            }
            *counts
                .entry(if is_rounding { "roundings" } else { "differences" }.to_owned())
                .or_default() += 1;
            pair.text =
                scenarios[1].resume(&pair.rust.save()).unwrap_or_else(|error| panic!("{error} {}", pair.rust.save()));
            let migrated = pair.table(1);
            if old != migrated {
                println!("  migrated: {:?} for {:?}", only(&migrated, &old), only(&old, &migrated));
                *counts.entry("differences after migration".to_owned()).or_default() += 1;
            }
        }
        if std::env::var_os("OPEN").is_some() {
            let saved = pair.rust.save();
            match scenarios[1].resume(&saved) {
                Err(error) => println!("UNOPENED {game} {nth} {error} {saved}"),
                Ok(text) => {
                    let opened = Pair { scenarios, rust: pair.rust.fork(), text }.table(1);
                    if opened != old {
                        println!("CHANGED {game} {nth} {old:?} {opened:?}");
                    }
                }
            }
        }
        let Some(&(seat, prompt)) = pair.rust.waiting().first() else { break };
        let acts = pair.acts(seat, styles[seat.index()], counts);
        last =
            format!("{} {}", pair.rust.stage().step, serde_json::to_string(&acts).expect("JSON"));
        if std::env::var_os("KEEP").is_some() {
            keep(&pair, &Order { seat, prompt, acts: acts.clone() }, (game, nth + 1));
        }
        given = Some((pair.rust.save(), Order { seat, prompt, acts: acts.clone() }));
        pair.rust.submit(Order { seat, prompt, acts: acts.clone() }).expect("a legal order");
        let prompt = pair.text.waiting().first().map_or(prompt, |it| it.1);
        if let Err(refusal) = pair.text.submit(Order { seat, prompt, acts }) {
            last += &format!(" REFUSED: {refusal}");
        }
    }
    pair
}

/// Types in dice until none is wanted. The nth throw of a roll for a seat has the same faces in both games.
fn throw(game: &mut dyn Play, order: (u64, u32)) -> Vec<(String, Vec<u64>)> {
    let mut thrown = Vec::<(_, String, _)>::new();
    while let Some(dice) = game.dice_wanted().first().cloned() {
        let roll = format!("{} {} {:?}", dice.seat.0, dice.roll, dice.args);
        let nth = thrown.iter().filter(|it| it.1 == roll && it.0 != dice.id).count();
        let face = |die: u64| {
            let mut hasher = DefaultHasher::new();
            (order, &roll, nth, die + dice.thrown.len() as u64).hash(&mut hasher);
            1 + hasher.finish() % dice.sides
        };
        let faces = Vec::from_iter((0..dice.count).map(face));
        
game.enter_dice(dice.id, &faces).expect("faces");
        thrown.push((dice.id, roll, faces));
    }
    thrown.into_iter().map(|it| (it.1, it.2)).collect()
}

/// With `KEEP` set, prints the saved game at an order and halfway through its dice, with what then came of it.
fn keep(pair: &Pair, order: &Order, key: (u64, u32)) {
    let mut after =
        Pair { scenarios: pair.scenarios, rust: pair.rust.fork(), text: pair.text.fork() };
    after.rust.submit(order.clone()).expect("a legal order");
    let mut halted = after.rust.fork();
    let dice = throw(&mut *after.rust, key);
    for (_, faces) in &dice[..dice.len() / 2] {
        halted.enter_dice(halted.dice_wanted()[0].id, faces).expect("faces");
    }
    let kept = serde_json::json!({
    "saved": pair.rust.save(), "before": pair.table(0), "acts": order.acts, "dice": dice,
    "halfway": (dice.len() > 1).then(|| halted.save()), "after": after.table(0), "ended": after.rust.outcome().map(|_| after.rust.save()),
    });
    println!("KEEP {kept}");
}

/// Whether two lines differ only in lengths, and by no more than so many thousandths of an inch.
fn is_all_but(a: &str, b: &str, most: u64) -> bool {
    let [a, b] = [a, b].map(|it| it.split(['[', ']', ',']).collect_vec());
    let is_near = |a: &str, b: &str| {
        a.trim()
            .parse::<i64>()
            .ok()
            .zip(b.trim().parse().ok())
            .is_some_and(|(a, b)| a.abs_diff(b) <= most)
    };
    a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| a == b || is_near(a, b))
}

fn is_a_leader(piece: &Piece) -> bool {
    matches!(piece.symbol, Symbol::General | Symbol::Caster)
}

impl Pair<'_> {
    /// The pieces, the metrics that both have, and who is asked.
    fn table(&self, which: usize) -> Vec<String> {
        let game = [&self.rust, &self.text][which];
        let pieces = game.scene(Viewer::Umpire).pieces;
        let host = |at: &Piece| {
            let is_under = |it: &&Piece| {
                !is_a_leader(it)
                    && it.seat == at.seat
                    && it.at.point.distance(at.at.point) <= (it.depth + at.depth) * 21 / 40
            };
            pieces.iter().find(is_under).map_or(at.at.point, |it| it.at.point)
        };
        // The Rust numbers all of a side's summoned creatures together.
        let name = |it: &Piece| {
            if it.symbol == Symbol::Monster {
                it.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim().to_owned()
            } else {
                it.name.clone()
            }
        };
        let mils = |it: sandtable_table::Point| [it.x.as_mils(), it.y.as_mils()];
        let piece = |it: &Piece| match is_a_leader(it) {
            true => format!("{} {} at {:?}", it.seat.0, it.name, mils(host(it))),
            false => format!(
                "{} {} at {:?} facing {:?}, {} by {}",
                it.seat.0,
                name(it),
                mils(it.at.point),
                it.facing.map_or(0, i64::from),
                it.width,
                it.depth
            ),
        };
        let is_shared =
            |key: &str| self.scenarios[0].about().metrics.iter().any(|it| it.key == key);
        let metrics = self.scenarios[which]
            .about()
            .metrics
            .iter()
            .zip(game.metrics())
            .filter(|it| is_shared(&it.0.key));
        let outcome =
            game.outcome().map(|it| self.scenarios[which].about().outcomes[it.kind].key.clone());
        let asked = format!(
            "asks {:?} in turn {}; {outcome:?}",
            game.waiting().first().map(|it| it.0),
            game.stage().turn
        );
        let mut all = Vec::from_iter(
            pieces
                .iter()
                .map(piece)
                .chain(metrics.map(|(it, value)| format!("{} {value}", it.key)))
                .chain([asked]),
        );
        all.sort();
        all
    }

    /// A bot's order as the referee takes it. Any of the general bot's acts that it refuses are dropped.
    fn acts(&self, seat: Seat, style: &str, counts: &mut BTreeMap<String, i64>) -> Vec<Act> {
        let (which, style) = style.strip_prefix("text:").map_or((0, style), |it| (1, it));
        let style = self.scenarios[which].about().sides[0]
            .styles
            .iter()
            .position(|it| it.key == style)
            .expect("a style");
        let order = [&self.rust, &self.text][which].suggest(seat, style).expect("an order");
        if which == 0 {
            return order.acts;
        }
        let prompt = self.rust.waiting()[0].1;
        let is_legal =
            |acts: &[Act]| self.rust.preview(&Order { seat, prompt, acts: acts.to_vec() }).is_ok();
        let ids = self.ids();
        let all = Vec::from_iter(order.acts.iter().flat_map(|act| self.old(act, &ids, seat)));
        let hold = vec![Act::choose("pursue", "hold")];
        if let Some(legal) = [&all, &hold].into_iter().find(|it| is_legal(it)) {
            return legal.clone();
        }
        let mut acts = Vec::new();
        for act in all {
            acts.push(act);
            if !is_legal(&acts) {
                acts.pop();
                *counts.entry("acts dropped".to_owned()).or_default() += 1;
            }
        }
        acts
    }

    /// The referee's id for each of the text's pieces. Both list a side's units, and its leaders, in the same order.
    fn ids(&self) -> BTreeMap<PieceId, PieceId> {
        let [old, new] = [&self.rust, &self.text].map(|game| {
            let mut pieces = game.scene(Viewer::Umpire).pieces;
            pieces.sort_by_key(|it| (is_a_leader(it), it.id));
            pieces.into_iter().map(|it| it.id)
        });
        new.zip(old).collect()
    }

    fn old(&self, act: &Act, ids: &BTreeMap<PieceId, PieceId>, seat: Seat) -> Vec<Act> {
        let Act::Do { action, with } = act else { return Vec::new() };
        let pieces = match with.first() {
            Some(Filling::Piece(id)) => vec![ids[id]],
            Some(Filling::Pieces(group)) => group.iter().map(|id| ids[id]).collect(),
            _ => Vec::new(),
        };
        let pick = |key: &str| Act::Pick { key: key.to_owned(), pieces: pieces.clone() };
        let aimed = |at: &PieceId, option| Act::Target {
            pieces: pieces.clone(),
            target: Target::Piece(ids[at]),
            option,
        };
        let send = |to: &sandtable_table::Point, facing| Act::Move {
            pieces: pieces.clone(),
            to: (*to).into(),
            facing,
        };
        match (&**action, &with[..]) {
            ("move_then_form_line", [_, Filling::Point(to), Filling::Facing(way)]) => {
                vec![send(to, *way), pick("form_line_after")]
            }
            (_, [_, Filling::Point(to), Filling::Facing(way)]) => vec![send(to, *way)],
            (_, [_, Filling::Point(to)]) => vec![send(to, None)],
            (_, [_, Filling::Piece(at)]) => vec![aimed(at, None)],
            ("cast", [_, Filling::Choice(spell), Filling::Number(points), Filling::Piece(at)]) => {
                let ways =
                    [spell.clone(), format!("{spell}:{points}")].map(|it| aimed(at, Some(it)));
                let prompt = self.rust.waiting()[0].1;
                let is_legal = |it: &Act| {
                    self.rust.preview(&Order { seat, prompt, acts: vec![it.clone()] }).is_ok()
                };
                ways.into_iter().filter(is_legal).collect()
            }
            ("turn_about" | "form_column" | "form_line", _) => vec![pick(action)],
            ("stand_and_fire" | "countercharge", _) => vec![Act::choose("answer", action)],
            ("pursue", _) => vec![Act::choose("pursue", "all_the_way")],
            ("advance", [Filling::Number(inches)]) => {
                vec![Act::choose("pursue", &inches.to_string())]
            }
            (_, [Filling::Choice(inches)]) => {
                let saved: serde_json::Value =
                    serde_json::from_str(&self.rust.save()).expect("JSON");
                let rolled = saved["state"]["open"]["question"]["retreating"]["inches"]
                    .as_i64()
                    .expect("a retreat");
                vec![Act::choose(
                    "retreat",
                    &(inches.parse::<i64>().expect("inches") - rolled).to_string(),
                )]
            }
            _ => panic!("the referee has no such act as {act:?}"),
        }
    }
}

/// Whether the Rust now offers a pursuit that moves no piece more than a hundredth of an inch.
fn is_asked_for_nothing(pair: &Pair, key: (u64, u32)) -> bool {
    let Some(&(seat, prompt)) = pair.rust.waiting().first() else { return false };
    let places = ["hold", "all_the_way"].map(|option| {
        let mut game = pair.rust.fork();
        game.submit(Order { seat, prompt, acts: vec![Act::choose("pursue", option)] }).ok()?;
        throw(&mut *game, key);
        Some(Vec::from_iter(game.scene(Viewer::Umpire).pieces.into_iter().map(|it| it.at.point)))
    });
    let [Some(held), Some(gone)] = places else { return false };
    held.len() == gone.len() && held.iter().zip(gone).all(|(a, b)| a.distance(b).as_mils() <= 12)
}

/// Whether both give the same table from that position and order.
fn agree(scenarios: &[Scenario; 2], (saved, order): &(String, Order), key: (u64, u32)) -> bool {
    let tables = [0, 1].map(|which| {
        let mut game = scenarios[which].resume(saved).ok()?;
        game.submit(Order { prompt: game.waiting().first()?.1, ..order.clone() }).ok()?;
        throw(&mut *game, key);
        Some(Pair { scenarios, rust: game.fork(), text: game }.table(which))
    });
    let [Some(old), Some(new)] = tables else { return false };
    old.len() == new.len() && old.iter().zip(&new).all(|(a, b)| is_all_but(a, b, 3))
}

/// Whether either version gives the other's table if the units begin up to three thousandths of an inch away.
fn is_at_a_border(scenarios: &[Scenario; 2], (saved, order): &(String, Order), key: (u64, u32), tables: [&Vec<String>; 2]) -> bool {
    (0..120_u64).any(|nth| {
        let mut saved: serde_json::Value = serde_json::from_str(saved).expect("JSON");
        for (at, unit) in saved["state"]["open"]["units"].as_array_mut().expect("units").iter_mut().enumerate() {
            for axis in ["x", "y"] {
                let mut hasher = DefaultHasher::new();
                (nth, at, axis).hash(&mut hasher);
                let (value, most) = (&mut unit["block"]["centre"][axis], (nth % 4 * nth.min(1)) as i64);
                *value = (value.as_i64().expect("a length") + (hasher.finish() % (2 * most as u64 + 1)) as i64 - most).into();
            }
        }
        for (at, leader) in saved["state"]["open"]["leaders"].as_array_mut().expect("leaders").iter_mut().enumerate() {
            for axis in ["x", "y"].into_iter().filter(|_| nth >= 80) {
                let mut hasher = DefaultHasher::new();
                (nth, at, axis, 0).hash(&mut hasher);
                let value = &mut leader["at"][axis];
                *value = (value.as_i64().expect("a length") + (hasher.finish() % 7) as i64 - 3).into();
            }
        }
        (0..2).any(|which| {
            let Ok(mut game) = scenarios[which].resume(&saved.to_string()) else { return false };
            let Some(&(_, prompt)) = game.waiting().first() else { return false };
            if game.submit(Order { prompt, ..order.clone() }).is_err() {
                return false;
            }
            throw(&mut *game, key);
            let table = Pair { scenarios, rust: game.fork(), text: game }.table(which);
            let is_like = |other: &Vec<String>| table.len() == other.len() && table.iter().zip(other).all(|(a, b)| is_all_but(a, b, 20));
            is_like(tables[1 - which])
        })
    })
}
