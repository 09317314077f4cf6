//! A stored file of each version must go on working.
//!
//! A kept file's name has the versions of all the formats in it. `UPDATE_FIXTURES=1` writes those
//! of this build that are missing, and never replaces one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use sandtable_dice::{Setting, Source};
use sandtable_engine::scene::{Piece, Scene, Symbol};
use sandtable_engine::{Seat, Viewer};
use sandtable_server::ScenarioTexts;
use sandtable_server::protocol::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Browser, UNPACED, person};
use crate::helpers::*;

/// A scenario of each game but the Alamo, and how many orders take it well into its play.
const OTHERS: [(&str, usize); 4] =
    [("alamo-tally", 50), ("mission", 40), ("tma6-fantasy", 30), ("warband", 12)];

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data")
}

pub(crate) fn kept(extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(data()).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == extension)).collect();
    assert!(!paths.is_empty());
    paths
}

pub(crate) fn keep(name: &str, write: impl FnOnce(&Path)) {
    let path = data().join(name);
    if !path.exists() && env::var_os("UPDATE_FIXTURES").is_some() {
        write(&path);
    }
    assert!(path.exists(), "{name} is a new version: keep one with UPDATE_FIXTURES=1");
}

fn library(name: &str) -> ScenarioTexts {
    if name == "alamo-tally" {
        return crate::tally::tally();
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library/scenarios").join(name);
    let read = |file: &str| Source::new(file, fs::read_to_string(folder.join(file)).unwrap());
    let find = |key: &str| {
        Some(Ok(read(&match key.strip_prefix("games.") {
            Some(game) => format!("../{}/rules.dice", game.replace('.', "-")),
            None => format!("../../{}.dice", key.replace('.', "/")),
        })))
    };
    let rules = sandtable_rules::gather(&read("rules.dice"), &find, &[]).unwrap();
    ScenarioTexts { scenario: read("scenario.toml"), rules }
}

/// An Alamo with real dice, a series, a player's own throw, a secret, an undo, an edit, a rewind
/// and a sealed order.
fn eventful_alamo(club: &Club) -> Created {
    let (game, mut player) = club.real_alamo(1);
    player.throw_all(1);
    alamo()
        .about()
        .all_seats()
        .for_each(|seat| player.does(Action::RealDice { seat, real: false }));
    let mut seats = vec![Some(Player::First); player.table.status.seats.len()];
    seats[0] = Some(Player::Second);
    let series = NewSeries { players: ["Ann".into(), "Bob".into()], seats };
    club.post(&format!("/api/games/{}/series", game.id), &series).json::<Series>();
    let handful = Handful::Expression { text: "2d6".into() };
    player.does(Action::Throw { seat: Seat(0), handful, purpose: String::new() });
    let seat = player.play_one().seat;
    player.does(Action::Undo { seat });
    player.play_until(|it| it.turn() == 1);
    let piece = player.table.scene.pieces[20].id;
    player.does(Action::Edit { edit: sandtable_engine::Edit::Remove { piece } });
    player.does(Action::Rewind { frame: player.table.bookmarks.last().unwrap().frame });
    player.does(Action::Pause { paused: false });
    player.play_until(|it| it.waiting() == side("mexican")[1..]);
    game
}

fn half_played(club: &Club, scenario: &str, orders: usize) -> Created {
    let detail: ScenarioDetail =
        club.post(&format!("/api/scenarios/{scenario}"), &json!({})).json();
    let seats: Vec<_> = detail.info.about.seats.iter().map(|_| person()).collect();
    let new = json!({"scenario": scenario, "settings": [], "seats": seats, "timing": UNPACED,
        "seed": 1, "real_dice": []});
    let game: Created = club.post("/api/games", &new).json();
    let mut player = club.join(&game.id, &all_tokens(&game));
    player.take_over_all();
    play_on(&mut player, orders);
    assert!(!player.is_over());
    game
}

fn play_on(player: &mut Browser, orders: usize) {
    for _ in 0..orders {
        player.wait_until(|it| it.asked().is_some() || it.is_over());
        if !player.is_over() {
            player.play_one();
        }
    }
}

fn state_of(export: &Value) -> &str {
    export["state"].as_str().expect("a state to go on from")
}

#[test]
fn a_file_is_kept_of_each_format_that_this_build_writes() {
    let club = Club::open_with(TempDir::new().unwrap(), |config| {
        OTHERS.iter().for_each(|(name, _)| config.catalogue.add_built_in(name, library(name)));
    });
    let others = OTHERS.map(|(name, orders)| half_played(&club, name, orders));
    for game in others.into_iter().chain([eventful_alamo(&club)]) {
        let file = club.export(&game.id, &all_tokens(&game));
        let export: Value = serde_json::from_str(&file).unwrap();
        let versions = &serde_json::from_str::<Value>(state_of(&export)).unwrap()["versions"];
        let name = format!(
            "{}-file{}-save{}-state{}.sandtable",
            versions["game"].as_str().unwrap(),
            export["sandtable_game"],
            versions["format"],
            versions["state_format"]
        );
        keep(&name, |path| fs::write(path, file).unwrap());
    }
    let db = club.database();
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    keep(&format!("database-{version}.sqlite"), |path| {
        db.execute("VACUUM INTO ?", [path.to_str()]).unwrap();
    });
}

/// The stored frames were drawn by the version that wrote them. Today's must read the stored state
/// as the same table: every piece where it stood, and every counter as it was.
fn means_what_it_did(export: &str, watched: &Scene) {
    let export: Value = serde_json::from_str(export).unwrap();
    let text = |name| Source::new(name, export["charter"][name].as_str().unwrap());
    let settings: Vec<Setting> =
        serde_json::from_value(export["charter"]["settings"].clone()).unwrap();
    let used: Option<Vec<(String, String)>> =
        serde_json::from_value(export["charter"]["used"].clone()).unwrap();
    let used = used.into_iter().flatten().map(|(key, text)| (key.clone(), Source::new(&key, text)));
    let scenario =
        sandtable_games::load(text("scenario"), &text("rules").using(used), &settings).unwrap();
    is_the_same_table(scenario.resume(state_of(&export)).unwrap().scene(Viewer::Umpire), watched);
}

/// Its words may have changed.
fn is_the_same_table(resumed: Scene, watched: &Scene) {
    let is_a_leader = |it: &Piece| matches!(it.symbol, Symbol::General | Symbol::Caster);
    // Leaders were numbered apart in Throw Me a 6's first format, so where there are any, pieces go by their places.
    let goes_by_id = !watched.pieces.iter().any(is_a_leader);
    let places = |scene: &Scene| {
        let mut places = Vec::from_iter(scene.pieces.iter().map(|it| {
            (
                goes_by_id.then_some(it.id),
                it.seat,
                it.at.point.x,
                it.at.point.y,
                format!("{:?}", it.at),
            )
        }));
        places.sort();
        places
    };
    assert_eq!(places(&resumed), places(watched));
    // A caster's points were counted beside the table in that format, and are now on his piece.
    let (points, counters): (Vec<_>, Vec<_>) =
        watched.counters.iter().partition(|it| !goes_by_id && it.key.starts_with("points."));
    let on_pieces =
        resumed.pieces.iter().flat_map(|it| &it.counters).filter(|it| it.label == "Points");
    assert!(points.is_empty() || points.iter().map(|it| it.value).eq(on_pieces.map(|it| it.value)));
    for counter in counters {
        let now = resumed.counters.iter().find(|it| it.key == counter.key);
        assert_eq!(now.map(|it| it.value), Some(counter.value), "{}", counter.key);
    }
}

fn can_be_watched_and_played_on(club: &Club, game: &str, tokens: &[String]) {
    let (scene, log) = play_back(&club.replay(game, tokens));
    means_what_it_did(&club.export(game, tokens), &scene);
    let mut player = club.join(game, tokens);
    assert_eq!(player.table.status.trouble, None);
    is_the_same_table(player.table.scene.clone(), &scene);
    if player.table.info.title == alamo().title() {
        assert!(scene.pieces.len() > 400 && scene.pieces.iter().any(|piece| piece.hidden));
        assert!(log.iter().any(|event| event.text.contains("rewinds")));
        let throws = || log.iter().filter_map(|event| event.dice.as_ref());
        assert!(throws().any(|it| it.aside) && throws().any(|it| it.real && it.ranking.is_some()));
        assert_eq!(player.waiting(), side("mexican")[1..]);
        assert!(player.table.info.backdrop.labels.iter().all(|label| label.leads_to.is_some()));
    }
    player.does(Action::Pause { paused: false });
    player.take_over_all();
    play_on(&mut player, 30);
    assert!(player.table.log.len() > log.len() && !log.is_empty());
    // The first point to go back to was stored by the version that wrote the file.
    if let Some(frame) = player.table.bookmarks.first().map(|it| it.frame) {
        player.does(Action::Rewind { frame });
        player.does(Action::Pause { paused: false });
        play_on(&mut player, 3);
    }
}

#[test]
fn every_kept_database_opens_whole() {
    for path in kept("sqlite") {
        let folder = TempDir::new().unwrap();
        fs::copy(path, folder.path().join("games.sqlite")).unwrap();
        let club = Club::open_with(folder, |_| {});
        assert_eq!(club.get("/api/series", &[]).json::<Vec<Series>>()[0].players, ["Ann", "Bob"]);
        let games = club.games();
        assert!(games.len() >= 3);
        for GameEntry { id, master, .. } in games {
            let head: Value =
                club.unpacked("SELECT record FROM games WHERE id = ?", &id).parse().unwrap();
            let chairs = head["standing"]["chairs"].as_array().unwrap().iter();
            let seats = chairs.map(|chair| chair["token"].as_str().unwrap().to_owned());
            can_be_watched_and_played_on(&club, &id, &Vec::from_iter(seats.chain([master])));
        }
    }
}

#[test]
fn every_kept_export_opens_whole() {
    let club = Club::open();
    for path in kept("sandtable") {
        let file = fs::read_to_string(path).unwrap();
        let game: Created = club.import(&file).json();
        // Importing draws the table afresh, so the file's own last frame is the one to compare with.
        let mut replay = club.replay(&game.id, &all_tokens(&game));
        replay.frames.pop();
        means_what_it_did(&file, &play_back(&replay).0);
        can_be_watched_and_played_on(&club, &game.id, &all_tokens(&game));
    }
}
