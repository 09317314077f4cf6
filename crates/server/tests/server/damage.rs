//! Damaged databases: what can be read is kept, and nothing damaged is thrown away.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use rusqlite::Connection;
use sandtable_server::Server;
use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::helpers::*;

const DATABASE: &str = "games.sqlite";
const LOG: &str = "games.sqlite-wal";
const SPARE: &str = "spare.sqlite";
const PAGE: usize = 4096;

type Files = BTreeMap<String, Vec<u8>>;

/// Three games, oldest first, as a server leaves them when it is stopped and when it is killed.
struct Evening {
    games: Vec<(Created, String)>,
    stopped: Files,
    killed: Files,
    /// The second copy, which the others are without.
    spare: Vec<u8>,
}

static EVENING: LazyLock<Evening> = LazyLock::new(|| {
    let club = Club::open();
    let games = Vec::from_iter((1..=3).map(|seed| {
        let (game, mut player) = club.hot_seat(seed);
        player.play_one();
        player.does(Action::Pause { paused: true });
        let export = club.export(&game.id, &all_tokens(&game));
        (game, export)
    }));
    let killed = files(club.folder.path());
    let folder = club.close();
    let spare = fs::read(folder.path().join(SPARE)).unwrap();
    Evening { games, killed, stopped: files(folder.path()), spare }
});

fn files(folder: &Path) -> Files {
    let read = |name: &str| Some((name.to_owned(), fs::read(folder.join(name)).ok()?));
    [DATABASE, LOG].into_iter().filter_map(read).filter(|it| !it.1.is_empty()).collect()
}

/// A folder with these files, one of them changed.
fn folder_with(files: &Files, name: &str, change: impl FnOnce(&mut Vec<u8>)) -> TempDir {
    let (folder, mut files) = (TempDir::new().unwrap(), files.clone());
    change(files.entry(name.to_owned()).or_default());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn folder_after(sql: &str) -> TempDir {
    let folder = folder_with(&EVENING.stopped, DATABASE, |_| {});
    Connection::open(folder.path().join(DATABASE)).unwrap().execute_batch(sql).unwrap();
    folder
}

/// Which of the games are listed, and export just as they did.
fn whole(club: &Club) -> Vec<bool> {
    let listed = club.games();
    let same = |(game, export): &(Created, String)| {
        let now = club.get(&format!("/api/games/{}/export", game.id), &all_tokens(game));
        listed.iter().any(|it| it.id == game.id && it.trouble.is_none()) && now.body == *export
    };
    EVENING.games.iter().map(same).collect()
}

/// Starts on a damaged database, and gives which games are whole and what the host is told.
fn rescued(folder: TempDir) -> (Vec<bool>, String) {
    let (before, aside) = (files(folder.path()), folder.path().join("damaged-1"));
    let club = Club::open_with(folder, |_| {});
    let news = club.get("/api/server", &[]).json::<ServerInfo>().rescue.expect("news").report;
    assert!(news.contains(&format!("{DATABASE} was damaged")), "{news}");
    assert!(news.contains(aside.to_str().unwrap()) && files(&aside) == before, "{news}");
    let whole = whole(&club);
    club.hot_seat(9).1.play_one();
    assert!(club.restart().server.rescue().is_none());
    (whole, news)
}

#[track_caller]
fn is_refused_and_left_alone(folder: &TempDir, words: &str) {
    let before = files(folder.path());
    let said = Server::start(config(folder.path())).err().expect("a refusal").to_string();
    let named = said.contains(folder.path().join(DATABASE).to_str().unwrap());
    assert!(named && said.contains(words) && said.contains("--data"), "{said}");
    assert!(files(folder.path()) == before && !folder.path().join("damaged-1").exists());
}

#[test]
fn with_the_spare_copy_no_damage_loses_a_game() {
    let length = EVENING.stopped[DATABASE].len();
    let cuts = [0, 7, PAGE + 7, length / 2, length - 3 * PAGE - 100];
    let cut = cuts.map(|at| folder_with(&EVENING.stopped, DATABASE, |bytes| bytes.truncate(at)));
    let spoilt = [1, length / PAGE / 3, length / PAGE * 2 / 3].map(|page| {
        folder_with(&EVENING.stopped, DATABASE, |bytes| bytes[page * PAGE..][..2 * PAGE].fill(0xA5))
    });
    for folder in cut.into_iter().chain(spoilt) {
        fs::write(folder.path().join(SPARE), &EVENING.spare).unwrap();
        let (whole, news) = rescued(folder);
        assert_eq!(whole, [true; 3], "{news}");
        assert!(news.contains("3 games were rescued") && !news.contains("not be read"), "{news}");
    }
}

#[test]
fn a_game_is_taken_from_the_spare_copy_only_if_its_own_is_lost() {
    let club = Club::open_with(folder_after(""), |_| {});
    let (game, _) = &EVENING.games[2];
    let mut player = club.join(&game.id, &all_tokens(game));
    player.does(Action::Pause { paused: false });
    player.play_one();
    player.does(Action::Pause { paused: true });
    let later = club.export(&game.id, &all_tokens(game));
    let folder = folder_with(&files(club.close().path()), DATABASE, |it| spoil_first_game(it));
    fs::write(folder.path().join(SPARE), &EVENING.spare).unwrap();
    let club = Club::open_with(folder, |_| {});
    let news = club.server.rescue().unwrap().to_string();
    assert!(news.contains("1 came from the spare copy"), "{news}");
    assert_eq!(whole(&club), [true, true, false]);
    assert!(club.export(&game.id, &all_tokens(game)) == later);
}

#[test]
fn a_damaged_spare_copy_does_no_harm_and_is_made_again() {
    let folder = folder_with(&EVENING.stopped, DATABASE, |it| spoil_first_game(it));
    fs::write(folder.path().join(SPARE), &EVENING.spare[..3 * PAGE]).unwrap();
    assert_eq!(rescued(folder).0, [false, true, true]);
    let club = Club::open_with(folder_with(&EVENING.stopped, SPARE, |it| it.push(1)), |_| {});
    let spare = Connection::open(club.folder.path().join(SPARE)).unwrap();
    assert_eq!(spare.query_row("SELECT count(*) FROM games", [], |row| row.get(0)), Ok(3));
}

#[test]
fn a_database_with_rubbish_for_a_header_keeps_every_game() {
    let folder = folder_with(&EVENING.stopped, DATABASE, |bytes| bytes[..100].fill(0xA5));
    assert_eq!(rescued(folder).0, [true; 3]);
    assert_eq!(rescued(folder_after("PRAGMA user_version = 0")).0, [true; 3]);
}

fn spoil_first_game(bytes: &mut [u8]) {
    let text = b"The storming of the mission";
    let first = bytes.windows(text.len()).position(|it| it == text).unwrap();
    bytes[first / PAGE * PAGE..][..PAGE].fill(0xA5);
}

#[test]
fn a_page_of_rubbish_costs_only_the_game_that_was_on_it() {
    let (whole, news) = rescued(folder_with(&EVENING.stopped, DATABASE, |it| spoil_first_game(it)));
    assert_eq!(whole, [false, true, true]);
    assert!(news.contains("could not be read: The Alamo"), "{news}");
}

#[test]
fn an_index_of_rubbish_costs_nothing() {
    let folder = folder_after("");
    let root = "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_frames_1'";
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    let page = db.query_row(root, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
    let spoil = |bytes: &mut Vec<u8>| bytes[(page - 1) * PAGE..][..PAGE].fill(0xA5);
    assert_eq!(rescued(folder_with(&EVENING.stopped, DATABASE, spoil)).0, [true; 3]);
}

#[test]
fn a_damaged_log_is_reported_and_keeps_what_came_before_the_damage() {
    let spoil = |bytes: &mut Vec<u8>| {
        let at = bytes.len() * 3 / 4;
        bytes[at] ^= 1;
    };
    let (whole, news) = rescued(folder_with(&EVENING.killed, LOG, spoil));
    assert_eq!(whole, [true, true, false]);
    assert!(news.contains("latest changes are unreadable"), "{news}");
}

#[test]
fn a_log_whose_last_write_was_cut_short_is_not_damage() {
    let torn = |bytes: &mut Vec<u8>| bytes.extend_from_within(bytes.len() - PAGE - 24..);
    let club = Club::open_with(folder_with(&EVENING.killed, LOG, torn), |_| {});
    assert!(club.server.rescue().is_none());
    assert_eq!(whole(&club), [true; 3]);
}

#[test]
fn a_log_without_its_database_is_not_thrown_away() {
    assert_eq!(rescued(folder_with(&EVENING.killed, DATABASE, Vec::clear)).0, [true; 3]);
}

#[test]
fn a_file_from_which_nothing_can_be_read_is_refused_and_left_alone() {
    let letter = |bytes: &mut Vec<u8>| *bytes = "Dear Sir, ".repeat(999).into();
    is_refused_and_left_alone(&folder_with(&EVENING.stopped, DATABASE, letter), "not a database");
    let stump = folder_with(&EVENING.stopped, DATABASE, |bytes| bytes.truncate(PAGE + 7));
    is_refused_and_left_alone(&stump, "no game in it can be read");
    let headless = folder_with(&EVENING.killed, LOG, |bytes| bytes[..32].fill(0));
    is_refused_and_left_alone(&headless, "latest changes are unreadable");
}

#[test]
fn a_newer_database_or_another_programs_is_refused_and_left_alone() {
    is_refused_and_left_alone(&folder_after("PRAGMA user_version = 99"), "a newer version");
    let folder = TempDir::new().unwrap();
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    db.execute_batch("CREATE TABLE games (name); INSERT INTO games VALUES ('chess')").unwrap();
    is_refused_and_left_alone(&folder, "another program's database");
}

#[test]
fn a_folder_has_one_server_whatever_is_in_its_lock() {
    let folder = folder_with(&EVENING.stopped, "server.lock", |bytes| bytes.extend(b"Dear Sir"));
    let club = Club::open_with(folder, |_| {});
    let said = Server::start(config(club.folder.path())).err().unwrap().to_string();
    assert!(said.contains("another `sandtable serve`"), "{said}");
    let mode = club.database().pragma_query_value(None, "journal_mode", |row| row.get(0));
    assert_eq!(mode, Ok("wal".to_owned()));
}

#[test]
fn a_damaged_game_is_reported_and_harms_no_other() {
    let game = &EVENING.games[1].0;
    for damage in [
        "UPDATE frames SET frame = x'00ff' WHERE game =",
        "DELETE FROM frames WHERE number = 0 AND game =",
        "UPDATE snapshots SET state = x'00ff' WHERE game =",
        "DELETE FROM charters WHERE game =",
        "UPDATE journal SET deed = '{' WHERE game =",
        "UPDATE games SET standing = substr(standing, 9) WHERE id =",
        "UPDATE games SET standing = json_remove(standing, '$.chairs[0]') WHERE id =",
    ] {
        let club = Club::open_with(folder_after(&format!("{damage} '{}'", game.id)), |_| {});
        let mut socket = club.socket(&game.id);
        _ = socket.send(r#"{"id": "1", "type": "hello", "tokens": []}"#.into());
        let said = socket.read().unwrap().to_string();
        let told = [&format!("{DATABASE} is damaged"), "Other games are not harmed"];
        assert!(told.iter().all(|words| said.contains(words)), "{damage}: {said}");
        assert_eq!((club.games().len(), whole(&club)), (3, vec![true, false, true]), "{damage}");
        assert_eq!(club.send(&format!("DELETE /api/games/{}", game.id), &[], b"").status, 204);
    }
}
