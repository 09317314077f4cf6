//! A stored file of each version must go on working.
//!
//! `UPDATE_FIXTURES=1` writes the newest version's files afresh. That is for a version that has not
//! been released: once it has, its files stay as they are.

use std::path::{Path, PathBuf};
use std::{env, fs};

use sandtable_engine::Seat;
use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::helpers::*;

/// The tokens of the stored database's game, which say nothing about any other.
const TOKENS: &str = "SELECT value ->> 'token' FROM games, json_each(standing, '$.chairs')";

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data")
}

fn stored(extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(data()).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// Writes a game with real dice, a series, a player's own throw, a secret, an undo, an edit, a
/// rewind and a sealed order, if that is asked for.
/// Gives the versions of the database and of an exported file.
fn newest_versions() -> (u32, u64) {
    let club = Club::open();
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

    let (db, file) = (club.database(), club.export(&game.id, &all_tokens(&game)));
    let database = db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    let export =
        serde_json::from_str::<serde_json::Value>(&file).unwrap()["sandtable_game"].as_u64();
    if env::var_os("UPDATE_FIXTURES").is_some() {
        let path = data().join(format!("version-{database}.sqlite"));
        _ = fs::remove_file(&path);
        db.execute("VACUUM INTO ?", [path.to_str()]).unwrap();
        fs::write(data().join(format!("version-{}.sandtable", export.unwrap())), file).unwrap();
    }
    (database, export.unwrap())
}

fn can_be_watched_and_played_on(club: &Club, game: &str, tokens: &[String]) {
    let (scene, log) = play_back(&club.replay(game, tokens));
    assert!(scene.pieces.len() > 400 && scene.pieces.iter().any(|piece| piece.hidden));
    assert!(log.iter().any(|event| event.text.contains("rewinds")));
    let throws = || log.iter().filter_map(|event| event.dice.as_ref());
    assert!(throws().any(|it| it.aside) && throws().any(|it| it.real && it.fortune.is_some()));
    let mut player = club.join(game, tokens);
    assert_eq!((&player.table.status.trouble, &player.table.scene), (&None, &scene));
    assert_eq!(player.waiting(), side("mexican")[1..]);
    player.does(Action::Pause { paused: false });
    player.play_until(|it| it.turn() == 3);
}

#[test]
fn every_version_of_the_stored_formats_is_read() {
    let (databases, exports) = newest_versions();
    assert_eq!(
        (stored("sqlite").len(), stored("sandtable").len()),
        (databases as usize, exports as usize)
    );
    for path in stored("sqlite") {
        let folder = TempDir::new().unwrap();
        fs::copy(path, folder.path().join("games.sqlite")).unwrap();
        let club = Club::open_with(folder, |_| {});
        let (GameEntry { id, master, .. }, db) = (club.games().remove(0), club.database());
        assert_eq!(club.get("/api/series", &[]).json::<Vec<Series>>()[0].players, ["Ann", "Bob"]);
        let mut query = db.prepare(TOKENS).unwrap();
        let seats = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap);
        can_be_watched_and_played_on(&club, &id, &Vec::from_iter(seats.chain([master])));
    }
    for path in stored("sandtable") {
        let club = Club::open();
        let game: Created = club.import(&fs::read_to_string(path).unwrap()).json();
        can_be_watched_and_played_on(&club, &game.id, &all_tokens(&game));
    }
}
