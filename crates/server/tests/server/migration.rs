//! A database of version 1 becomes one of today's, with every row of it.

use std::fs;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::ZlibDecoder;
use rusqlite::Connection;
use sandtable_server::protocol::*;
use serde_json::Value;
use tempfile::TempDir;

use crate::helpers::*;

const VERSION_1: &[u8] = include_bytes!("../data/database-1.sqlite");

/// As version 1 left a folder when it stopped, with a change to the database.
fn folder_after(sql: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("spare.sqlite"), VERSION_1).unwrap();
    fs::write(folder.path().join("games.sqlite"), VERSION_1).unwrap();
    Connection::open(folder.path().join("games.sqlite")).unwrap().execute_batch(sql).unwrap();
    folder
}

fn rows<T: rusqlite::types::FromSql>(folder: &Path, query: &str) -> Vec<T> {
    let db = Connection::open(folder.join("games.sqlite")).unwrap();
    let mut query = db.prepare(query).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn holds_all_of_version_1(club: &Club) {
    let old = folder_after("");
    let ids: Vec<String> = rows(old.path(), "SELECT id FROM games ORDER BY updated DESC");
    assert_eq!(Vec::from_iter(club.games().into_iter().map(|it| it.id)), ids);
    assert_eq!([club.server.key()], &rows::<String>(old.path(), "SELECT key FROM host")[..]);
    for id in ids {
        let of_game =
            |what: &str, order: &str| format!("SELECT {what} WHERE game = '{id}' {order}");
        let inflated = |query: String| {
            let packed: Vec<Vec<u8>> = rows(old.path(), &query);
            Vec::from_iter(
                packed.iter().map(|it| read_to_string(ZlibDecoder::new(&it[..])).unwrap()),
            )
        };
        let parsed = |texts: Vec<String>| {
            Vec::from_iter(texts.iter().map(|it| it.parse::<Value>().unwrap()))
        };
        let history = parsed(club.stored_lines("history", &id));
        let lines = |kind| Vec::from_iter(history.iter().filter_map(|it| it.get(kind).cloned()));

        let frames = parsed(inflated(of_game("frame FROM frames", "ORDER BY number")));
        assert!(frames.len() > 5 && frames.len() == lines("frame").len());
        assert!(frames.iter().zip(lines("frame")).all(|(old, new)| is_within(old, &new)));
        let journal = parsed(rows(old.path(), &of_game("deed FROM journal", "ORDER BY entry")));
        assert!(journal == lines("deed"));
        let requests: Vec<String> = rows(old.path(), &of_game("id FROM requests", ""));
        assert!(requests == lines("request"));
        let setup = parsed(rows(old.path(), &of_game("charter FROM charters", "")));
        assert!(is_within(&setup[0], &lines("charter")[0]));
        let states = club.stored_lines("snapshots", &id);
        let states = states.iter().map(|line| line.split_once(' ').unwrap().1);
        assert!(states.eq(&inflated(of_game("state FROM snapshots", "ORDER BY frame"))));
    }
    assert_eq!(club.get("/api/series", &[]).json::<Vec<Series>>()[0].players, ["Ann", "Bob"]);
}

/// Whether `new` has all that `old` has. It may have more fields.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            old.iter().all(|(key, it)| is_within(it, &new[key]))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn every_row_is_carried_over_and_the_old_file_is_kept() {
    let club = Club::try_open(folder_after("")).unwrap();
    assert!(club.server.rescue().is_none());
    holds_all_of_version_1(&club);
    let kept = club.folder.path().join("version-1-copy-1");
    assert!(fs::read(kept.join("games.sqlite")).unwrap() == VERSION_1);
    let club = club.restart();
    holds_all_of_version_1(&club);
    assert!(!club.folder.path().join("version-1-copy-2").exists());
}

#[test]
fn a_migrated_game_can_be_rewound_to_its_first_position() {
    let club = Club::try_open(folder_after("")).unwrap();
    for game in club.games() {
        let mut master = club.join(&game.id, &[game.master]);
        let first = master.table.bookmarks[0].clone();
        master.does(Action::Rewind { frame: first.frame });
        // How a step names its side may have changed.
        let gist = |stage: &sandtable_engine::Stage| {
            (stage.turn, stage.step.rsplit(' ').next().map(str::to_owned))
        };
        assert_eq!(
            (gist(&master.table.status.stage), master.table.status.trouble),
            (gist(&first.stage), None)
        );
    }
}

#[test]
fn damage_that_version_1_could_not_see_is_mended_from_its_spare() {
    for spoil in [
        "UPDATE frames SET frame = x'00ff' WHERE number = 2",
        "UPDATE snapshots SET state = x'00ff' WHERE frame = 0",
    ] {
        let club = Club::try_open(folder_after(spoil)).unwrap();
        assert!(club.server.rescue().unwrap().to_string().contains("came from the spare"));
        holds_all_of_version_1(&club);
    }
}

#[test]
fn a_game_that_version_1_deleted_after_making_its_spare_stays_deleted() {
    let club = Club::try_open(folder_after("DELETE FROM games WHERE rowid = 1")).unwrap();
    assert_eq!(club.games().len(), 3);
    assert!(club.server.rescue().is_none());
}
